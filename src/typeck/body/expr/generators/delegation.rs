//! `yield from` and `await`, which pass each turn on to another iterator. `stdlib/_builtins/delegation.py` gives
//! every such iterator the same methods.

use super::emit;
use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, GeneratorKind, Kind, Op, Port};
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Side};
use crate::typeck::report::Report;

impl Body<'_, '_> {
    pub(super) fn yield_from(&mut self, items: Expr, is_used: bool, span: Span) -> Expr {
        let may_await = self.own_generator().signature.kind == GeneratorKind::AwaitableGenerator;
        let mut is_shared = false;
        let delegate = self.per_member(items, |this, items| {
            let mut items = this.as_iterable(items);
            if may_await && !this.has_member(items.ty, "__iter__") && this.has_member(items.ty, "__await__") {
                is_shared |= !this.is_new_generator(&items);
                return this.call_hook(Hook::BeginAwait, vec![items], span);
            }
            if !this.has_member(items.ty, "__iter__") {
                items = this.iterator(items);
            } else if !this.has_member(items.ty, "__advance__") {
                items = this.method(items, "__iter__", Vec::new(), span);
            }
            is_shared |= this.can_be_closed(items.ty) && !this.is_new_generator(&items);
            if items.ty.is_void() { items } else { this.call_hook(Hook::Delegate, vec![items], span) }
        });
        self.own_generator().closes_delegate |= is_shared;
        self.delegate_to(delegate, Port::Yielded, is_used, span)
    }

    pub fn await_value(&mut self, awaitable: Expr, is_used: bool, span: Span) -> Expr {
        if !self.frame.generator.is_some_and(|own| own.signature.kind.is_async()) || self.frame.is_isolated {
            return self.error(Code::Syntax, span, "only an `async def` can wait like this");
        }
        let (whole, mut is_shared) = (awaitable.ty, false);
        let delegate = self.per_member(awaitable, |this, mut awaitable| {
            if awaitable.ty.is_void() {
                return awaitable;
            } else if !this.has_member(awaitable.ty, "__await__") {
                let message = format!("`{}` cannot be awaited", this.program.show(whole));
                let hint = this.program.none_hint(whole).unwrap_or("await a call of an `async def`");
                return this.error_with_hint(Code::BadOperand, span, message, Some(hint));
            }
            if this.program.defines_own(awaitable.ty, "__await__")
                && !this.program.types.is_dynamic(awaitable.ty)
            {
                awaitable = this.method(awaitable, "__await__", Vec::new(), span);
                is_shared |= this.can_be_closed(awaitable.ty) && !this.is_new_generator(&awaitable);
                return this.call_hook(Hook::AwaitIterator, vec![awaitable], span);
            }
            is_shared |= !this.is_new_generator(&awaitable) && !this.is_async_turn(awaitable.ty);
            this.call_hook(Hook::BeginAwait, vec![awaitable], span)
        });
        self.own_generator().closes_delegate |= is_shared;
        self.delegate_to(delegate, Port::Signal, is_used, span)
    }

    fn can_be_closed(&mut self, ty: Ty) -> bool {
        let mut members = self.program.types.members(ty).into_iter();
        members.any(|member| {
            self.program.types.is_dynamic(member)
                || self.has_member(member, "close")
                || self.program.has_member(Side::Library, member, "_adapted")
        })
    }

    /// Nothing else holds it, so dropping it does all that closing it would.
    fn is_new_generator(&self, value: &Expr) -> bool {
        matches!(
            (&value.last().kind, &self.program.types[value.ty]),
            (Kind::Apply(Op::Call(callee), _), Type::Generator(instance, _)) if callee == instance
        )
    }

    /// Closing what an asynchronous generator's methods give leaves the generator as it is.
    fn is_async_turn(&self, ty: Ty) -> bool {
        let mixin = self.decls.hook_class(Hook::AsyncTurn);
        self.program.types.class_of(ty).is_some_and(|class| self.decls.classes[class].mixins.contains(&mixin))
    }

    /// `out` is the port through which its items leave.
    fn delegate_to(&mut self, delegate: Expr, out: Port, is_used: bool, span: Span) -> Expr {
        if delegate.ty.is_void() {
            return delegate;
        }
        let (own, ended, mut steps) = (*self.own_generator(), self.label(), Vec::new());
        let delegate = self.hold(delegate, &mut steps);
        let call = |this: &mut Self, name, args| this.library_method(delegate.clone(), name, args, span);

        let mut turn =
            vec![Expr::when(call(self, "_take_turn", Vec::new()).negated(), Expr::leave(ended, span))];
        let item = call(self, "_item", Vec::new());
        if out == Port::Yielded {
            turn.push(self.emit_item(item));
        } else {
            self.program.widen_port(own.instance, out, item.ty);
            let signal = self.program.port_type(own.instance, out);
            turn.push(emit(out, self.coerce(item, signal)));
        }
        if own.signature.kind == GeneratorKind::AsyncGenerator {
            turn.push(emit(Port::AtYield, Expr::bool(false, span)));
        }
        let thrown = self.suspend(span);
        turn.push(self.per_member(thrown, |this, thrown| match thrown.ty {
            Ty::NONE => thrown,
            _ => call(this, "_interrupt", vec![thrown]),
        }));
        let sent =
            self.receive(own.instance, if out == Port::Yielded { Port::Sent } else { Port::Reply }, span);
        if sent.ty != Ty::NONE {
            turn.push(call(self, "_offer", vec![sent]));
        }

        let mut turns = vec![Expr::statements(turn, span).repeated().labeled(ended)];
        let result = if is_used {
            let outcome = call(self, "_outcome", Vec::new());
            self.hold(outcome, &mut turns)
        } else {
            turns.push(call(self, "_drop_result", Vec::new()));
            Expr::none(span)
        };
        let Kind::Local(held) = delegate.kind else { unreachable!("an iterator is no constant") };
        steps.push(Expr::statements(turns, span).scope_of(held));
        result.after(steps)
    }

    /// The iterator of an `async for`.
    pub fn async_iterator(&mut self, items: Expr) -> Expr {
        let (span, whole) = (items.span, items.ty);
        if whole.is_void() || self.has_member(whole, "__aiter__") {
            return self.method(items, "__aiter__", Vec::new(), span);
        }
        let message = format!("`{}` is not an asynchronous iterable", self.program.show(whole));
        let hint = self.program.none_hint(whole).unwrap_or("use a plain `for`, or give it `__aiter__`");
        self.error_with_hint(Code::BadOperand, span, message, Some(hint))
    }

    /// Code that waits for the next item of a held iterator and says whether there is one, and that item.
    pub fn async_turn(&mut self, iterator: Expr) -> (Expr, Expr) {
        let (span, has_item, mut steps) = (iterator.span, self.temporary(Ty::BOOL), Vec::new());
        let next = self.method(iterator, "__anext__", Vec::new(), span);
        let item = self.await_value(next, true, span);
        let item = if item.ty == Ty::NEVER { Expr::zero(Ty::EMPTY, span).after(vec![item]) } else { item };
        let item = self.hold(item, &mut steps);
        steps.push(Expr::bool(true, span).store_in(has_item));
        let (caught, error) = self.exception_variable(span);
        let is_end = self.call_hook(Hook::EndsAsyncLoop, vec![error.clone()], span);
        let handler =
            Expr::choose(is_end, Expr::bool(false, span).store_in(has_item), error.propagate(), Ty::NONE);
        let attempt = Expr::protect(Expr::statements(steps, span), None, caught, handler);
        (Expr::new(Kind::Local(has_item), Ty::BOOL, span).after(vec![attempt]), item)
    }
}
