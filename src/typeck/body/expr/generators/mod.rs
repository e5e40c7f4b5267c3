//! The body of a generator or a coroutine: `yield`, and what surrounds the whole.

mod delegation;
mod intrinsics;

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::tree::types::{InstanceId, Ty};
use crate::tree::{Clause, Expr, Function, Generator, GeneratorKind, GeneratorOp, Kind, Op, Port};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::program::{GeneratorSignature, Holder};
use crate::typeck::report::Report;

/// What a body that suspends knows of itself.
#[derive(Clone, Copy)]
pub struct GeneratorFrame {
    instance: InstanceId,
    signature: GeneratorSignature,
    /// The union of what it has yielded.
    yielded: Ty,
    /// It passes `close` on to something that others may hold too.
    closes_delegate: bool,
    /// It has taken the value of a `yield` as one that may be `None`, which is what `next` sends.
    allows_for_none: bool,
    /// That did not check, so a `None` raises `TypeError` instead.
    rejects_none: bool,
}

impl GeneratorFrame {
    pub fn begin_attempt(&mut self) {
        (self.yielded, self.closes_delegate, self.allows_for_none) = (Ty::EMPTY, false, false);
    }
}

fn emit(port: Port, value: Expr) -> Expr {
    value.then_apply(Op::Generator(GeneratorOp::Emit(port)), Ty::NONE)
}

impl<'a> Body<'_, 'a> {
    pub fn begin_generator(&mut self, signature: GeneratorSignature) {
        let instance = self.frame.instance.expect("a generator is an instance");
        self.program.generator_type(instance, signature);
        self.frame.result = signature.result;
        self.frame.generator = Some(GeneratorFrame {
            instance,
            signature,
            yielded: Ty::EMPTY,
            closes_delegate: false,
            allows_for_none: false,
            rejects_none: false,
        });
    }

    /// What a call of the instance gives. Where its types are inferred, the body's errors become the call's.
    pub fn generator_result(&mut self, id: InstanceId, signature: GeneratorSignature, span: Span) -> Ty {
        let ty = self.program.generator_type(id, signature);
        let is_inferred = signature.item.is_none()
            || signature.kind == GeneratorKind::Coroutine && signature.result.is_none();
        if is_inferred && self.inferred_call_result(id, span) == Ty::ERROR { Ty::ERROR } else { ty }
    }

    /// An iterator whose type would grow without end, as its protocol; anything else unchanged.
    pub fn boxed_if_nested(&mut self, value: Expr) -> Expr {
        // A dispatcher has just taken it out of its box.
        let is_kept = self.dialect().is_template || self.frame.exact.is_some();
        let protocol = if is_kept {
            None
        } else {
            self.program.boxed_iterator(value.ty).or_else(|| self.program.boxed_callable(value.ty))
        };
        self.prefer(value, protocol)
    }

    /// `body` as all that a generator does, if this is one.
    pub fn as_generator(&mut self, body: Expr) -> Expr {
        let Some(GeneratorFrame { instance, signature, .. }) = self.frame.generator else { return body };
        if signature.kind == GeneratorKind::Iterator && self.program.instances[instance].def.is_some() {
            return body;
        }
        // A `StopIteration` that leaves it must not look like its end.
        let (span, (caught, error)) = (body.span, self.exception_variable(body.span));
        let hook = match signature.kind {
            GeneratorKind::Coroutine => Hook::LeaveCoroutine,
            GeneratorKind::AsyncGenerator => Hook::LeaveAsyncGenerator,
            _ => Hook::LeaveGenerator,
        };
        let error = self.call_hook(hook, vec![error], span);
        let thrown = self.receive(instance, Port::Thrown, span);
        let steps = vec![self.raise_thrown(thrown), Expr::protect(body, None, caught, error.propagate())];
        Expr::apply(Op::Unreachable, [], Ty::NEVER, span).after(steps)
    }

    /// Completes what `finish_function` gave, if it is a generator.
    pub fn finish_generator(&mut self, function: Function) -> Function {
        let Some(GeneratorFrame { instance, signature, yielded, closes_delegate, .. }) = self.frame.generator
        else {
            return function;
        };
        let returned = if self.frame.returned == Ty::NEVER { Ty::NONE } else { self.frame.returned };
        let held = self.program.held_signature(instance);
        let (item, result) = (held.item.unwrap_or(yielded), held.result.unwrap_or(returned));
        self.frame.inferred = Some(self.program.types.tuple([item, result]));
        let mut ports = [Ty::EMPTY; Port::ALL.len()];
        function.body.walk(&mut |expr| match &expr.kind {
            Kind::Apply(Op::Generator(GeneratorOp::Receive(port)), _) => ports[*port as usize] = expr.ty,
            Kind::Apply(Op::Generator(GeneratorOp::Emit(port)), value) => ports[*port as usize] = value[0].ty,
            _ => {}
        });
        ports[Port::Yielded as usize] = item;
        ports[Port::Result as usize] = self.program.union(&[result, Ty::NONE]);
        let has_finalizer = signature.kind != GeneratorKind::Iterator
            && (closes_delegate || self.could_notice_closing(&function.body));
        if has_finalizer {
            let exception = self.program.hook_type(Hook::BaseException, &[]);
            self.program.widen_port(instance, Port::Thrown, exception);
        }
        let generator = Some(Generator { kind: signature.kind, ports, has_finalizer });
        Function { generator, result: self.program.generator_type(instance, signature), ..function }
    }

    /// Whether some of its code would run if `GeneratorExit` were raised where it is suspended.
    fn could_notice_closing(&mut self, body: &Expr) -> bool {
        let exit = self.program.hook_type(Hook::GeneratorExit, &[]);
        let bases = self.program.ancestry(exit);
        let is_fixed = |class: &Ty| self.program.types.class_of(*class).is_some();
        body.contains(|expr| {
            let Kind::Try(parts) = &expr.kind else { return false };
            let intervenes = match &parts.clause {
                Some(Clause::Except(classes)) => classes.iter().any(|it| bases.contains(it) || !is_fixed(it)),
                clause => clause.is_some(),
            };
            intervenes && parts.body.suspends()
        })
    }

    /// For after an attempt. Returns whether another should take the value of each `yield` not to be `None`.
    pub fn reject_sent_none(&mut self) -> bool {
        let has_failed = !self.diagnostics.is_empty();
        let Some(own) = self.frame.generator.as_mut().filter(|own| own.allows_for_none && has_failed) else {
            return false;
        };
        (own.rejects_none, self.frame.lessons.refined) = (true, true);
        true
    }

    /// An expression that stands as a statement.
    pub fn discarded(&mut self, node: &'a ast::Expr) -> Expr {
        match node {
            ast::Expr::Yield(_) | ast::Expr::YieldFrom(_) | ast::Expr::Await(_) => {
                self.suspension(node, false)
            }
            _ => self.expr(node, None),
        }
    }

    /// `yield`, `yield from` or `await`. `is_used`: its value is.
    pub fn suspension(&mut self, node: &'a ast::Expr, is_used: bool) -> Expr {
        let span = self.span(node);
        let own = self.frame.generator.filter(|_| !self.frame.is_isolated);
        match (node, own) {
            (ast::Expr::Await(node), _) => {
                let awaitable = self.expr(&node.value, None);
                self.await_value(awaitable, is_used, span)
            }
            (ast::Expr::Yield(node), Some(own)) => {
                let item = match &node.value {
                    Some(value) => {
                        let hint = self.program.held_signature(own.instance).item;
                        self.expr_for(value, hint)
                    }
                    None => Expr::none(span),
                };
                self.yield_value(item, is_used, span)
            }
            (ast::Expr::YieldFrom(node), Some(own)) if !own.signature.kind.is_async() => {
                let items = own.signature.item.map(|item| self.program.hook_type(Hook::Iterable, &[item]));
                let items = self.expr(&node.value, items);
                self.yield_from(items, is_used, span)
            }
            _ => self.error(Code::Syntax, span, "`yield` cannot be used here"),
        }
    }

    fn own_generator(&mut self) -> &mut GeneratorFrame {
        self.frame.generator.as_mut().expect("the caller found that this body suspends")
    }

    pub fn yield_value(&mut self, item: Expr, is_used: bool, span: Span) -> Expr {
        if item.ty == Ty::NEVER {
            return item;
        }
        let GeneratorFrame { instance, signature, rejects_none, .. } = *self.own_generator();
        let mut steps = vec![self.emit_item(item)];
        if signature.kind == GeneratorKind::AsyncGenerator {
            steps.push(emit(Port::AtYield, Expr::bool(true, span)));
        }
        let thrown = self.suspend(span);
        steps.push(self.raise_thrown(thrown));
        let mut sent = self.receive(instance, Port::Sent, span);
        let wanted = self.program.port_value(instance, Port::Sent);
        if is_used && rejects_none {
            sent = self.narrow_checked(sent, wanted);
        }
        self.own_generator().allows_for_none |= is_used && !rejects_none && sent.ty != wanted;
        sent.after(steps)
    }

    fn emit_item(&mut self, item: Expr) -> Expr {
        let own = *self.own_generator();
        let item = match own.signature.item {
            _ if let Some(annotation) = self.item_annotation(own.instance) => {
                let held = self.admit(Holder::Item(own.instance), annotation, &item);
                self.coerce(item, held)
            }
            Some(declared) => self.coerce(item, declared),
            None => item,
        };
        self.own_generator().yielded = self.program.union(&[own.yielded, item.ty]);
        emit(Port::Yielded, item)
    }

    /// Gives what was thrown in.
    fn suspend(&mut self, span: Span) -> Expr {
        let instance = self.own_generator().instance;
        let thrown = self.program.port_type(instance, Port::Thrown);
        Expr::apply(Op::Generator(GeneratorOp::Suspend), [], thrown, span)
    }

    fn receive(&mut self, instance: InstanceId, port: Port, span: Span) -> Expr {
        match self.program.port_type(instance, port) {
            Ty::NONE => Expr::none(span),
            ty => Expr::apply(Op::Generator(GeneratorOp::Receive(port)), [], ty, span),
        }
    }

    fn raise_thrown(&mut self, thrown: Expr) -> Expr {
        let span = thrown.span;
        let raise = self.per_member(thrown, |_, member| match member.ty {
            Ty::NONE => member,
            _ => member.then_apply(Op::Throw { traced: true }, Ty::NEVER),
        });
        Expr::statements(vec![raise], span)
    }

    /// `code` is a handler's. While it is suspended, the exception being handled is again the one in `previous`.
    pub fn swap_handled_at_suspensions(&mut self, code: &mut Expr, previous: &Expr) {
        if self.frame.generator.is_none() {
            return;
        }
        code.each_part_mut(|part| self.swap_handled_at_suspensions(part, previous));
        let (Kind::Apply(Op::Generator(GeneratorOp::Suspend), _), &Kind::Local(outer)) =
            (&code.kind, &previous.kind)
        else {
            return;
        };
        let (span, mut steps) = (code.span, Vec::new());
        let own = self.call_hook(Hook::SuspendHandling, vec![previous.clone()], span);
        let own = self.hold(own, &mut steps);
        let thrown = self.hold(code.clone(), &mut steps);
        steps.push(self.call_hook(Hook::ResumeHandling, vec![own, thrown.clone()], span).store_in(outer));
        *code = thrown.after(steps);
    }

    /// Where `except StopIteration as name` follows `body`, `name.value` is taken to be the result of what `body`
    /// resumed. That is checked where it is used.
    pub fn assume_stop_value(&mut self, name: &str, caught: Ty, body: &Expr) {
        if !self.program.is_hook(caught, Hook::StopIteration) {
            return;
        }
        let mut resumed = Vec::new();
        body.walk(&mut |expr| {
            if let Kind::Apply(Op::Call(callee), operands) = &expr.kind
                && matches!(self.program.called_name(*callee), Some("next" | "__next__" | "send" | "throw"))
            {
                resumed.extend(operands.first().map(|first| first.ty));
            }
        });
        let results: Vec<_> = resumed.into_iter().filter_map(|ty| self.program.stop_value(ty)).collect();
        let result = self.program.union(&results);
        let members = self.program.types.members(result);
        if result != Ty::NEVER && !members.into_iter().any(|member| self.program.types.is_dynamic(member)) {
            self.frame.flow.places.push((crate::typeck::body::Place::named(name).attribute("value"), result));
        }
    }
}
