//! A call of a `functools.singledispatch` function: tests of the first argument's class, each before a direct call.

use super::{Argument, Callee};
use crate::diagnostics::Span;
use crate::tree::types::{DefId, Ty};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Registration;
use crate::typeck::program::Fact;
use crate::typeck::report::Report;

/// Its operands are held.
struct Call<'a> {
    callee: Callee,
    args: Vec<Argument<'a>>,
    hint: Option<Ty>,
    span: Span,
}

impl<'a> Body<'_, 'a> {
    pub(super) fn call_registered(
        &mut self,
        mut callee: Callee,
        args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        if args.first().is_none_or(|first| first.is_spread || first.name.is_some()) {
            return self.unsupported(span, "a `singledispatch` call whose first argument is not a plain one");
        }
        let (registrations, mut steps) = (&self.decls.defs[callee.def].registrations, Vec::new());
        callee.receiver = callee.receiver.map(|receiver| self.hold(receiver, &mut steps));
        let call = Call { callee, args: self.hold_arguments(args, &mut steps), hint, span };
        let first = call.args[0].value.clone();
        if first.ty.is_void() {
            return first.after(steps);
        }
        self.per_member(first, |this, value| this.call_first_of(registrations, value, &call)).after(steps)
    }

    fn call_first_of(&mut self, registrations: &[Registration], value: Expr, call: &Call<'a>) -> Expr {
        let Some((&Registration { class, def }, rest)) = registrations.split_first() else {
            return self.call_implementation(call.callee.def, value, call);
        };
        let class = Expr::zero(self.program.class_value(class), call.span);
        let split = self.split_instance(&value, &class);
        if split.yes == Ty::NEVER {
            return self.call_first_of(rest, value, call);
        }
        let matched = value.clone().convert(split.yes);
        let mut chosen = self.call_implementation(def, matched.clone(), call);
        if let Some(flag) = self.decls.defs[def].is_registered {
            let (earlier, _) =
                self.attempt_or_raise(call.span, |this| this.call_first_of(rest, matched, call));
            let ty = self.program.union(&[chosen.ty, earlier.ty]);
            self.program.facts.set(Fact::Global(flag), Ty::BOOL);
            chosen = Expr::choose(Expr::new(Kind::Global(flag), Ty::BOOL, call.span), chosen, earlier, ty);
        }
        if split.no == Ty::NEVER {
            return chosen;
        }
        let otherwise = self.call_first_of(rest, value, call);
        let ty = self.program.union(&[chosen.ty, otherwise.ty]);
        Expr::choose(split.test, chosen, otherwise, ty)
    }

    fn call_implementation(&mut self, def: DefId, first: Expr, call: &Call<'a>) -> Expr {
        let mut args = call.args.clone();
        args[0].value = first;
        self.call_as_written(Callee { def, ..call.callee.clone() }, args, call.hint, call.span)
    }

    /// What the `def` of a registered function does, if a call could come before it.
    pub fn note_registered(&mut self, def: DefId, span: Span) -> Option<Expr> {
        let flag = self.decls.defs[def].is_registered?;
        self.program.facts.set(Fact::Global(flag), Ty::BOOL);
        Some(Expr::bool(true, span).then_apply(Op::SetGlobal(flag), Ty::NONE))
    }
}
