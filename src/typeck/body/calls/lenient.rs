//! Calls of which only the run time can tell whether they are right: a function that is one of several, or
//! arguments that are passed on. What would be an error in a plain call is checked, or raised, as the program runs.

use super::arguments::Argument;

use crate::diagnostics::{Code, Diagnostic, Span};
use crate::tree::Expr;
use crate::tree::types::Ty;
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;

impl<'a> Body<'_, 'a> {
    /// The code, or its errors, which are not reported.
    pub fn attempt(&mut self, code: impl FnOnce(&mut Self) -> Expr) -> Result<Expr, Vec<Diagnostic>> {
        let before = self.diagnostics.len();
        self.frame.attempts += 1;
        let value = code(self);
        self.frame.attempts -= 1;
        if self.diagnostics.len() == before { Ok(value) } else { Err(self.diagnostics.split_off(before)) }
    }

    /// The same, with the errors that these arguments cause in what is called.
    pub fn attempt_call(&mut self, code: impl FnOnce(&mut Self) -> Expr) -> Result<Expr, Vec<Diagnostic>> {
        let call = self.attempt(code)?;
        self.program.error_in_callees(&call).map_or(Ok(call), |error| Err(vec![error]))
    }

    /// The call at `span` narrows its arguments to its parameters, and raises if they do not pair.
    pub fn leniently(&mut self, span: Span, call: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.frame.lenient_calls.push(span);
        let call = call(self);
        self.frame.lenient_calls.pop();
        call
    }

    pub(super) fn is_lenient(&self, span: Span) -> bool {
        self.frame.lenient_calls.last() == Some(&span)
    }

    /// A value as one that fits a parameter, if it may be such at run time.
    pub fn narrowed_for(&mut self, value: Expr, wanted: Ty) -> Option<Expr> {
        if self.fit(&value, wanted).is_some() {
            return Some(value);
        }
        let mut possible = Vec::new();
        for member in self.program.types.members(value.ty) {
            if self.program.fit_type(member, wanted).is_some() {
                possible.push(member);
                continue;
            }
            for target in self.program.types.members(wanted) {
                let is_inside = member == Ty::OBJECT
                    || self.program.types.is_dynamic(member) && self.program.fits_unchanged(target, member);
                if !self.program.types.is_dynamic(target)
                    && !self.program.is_any(target)
                    && (is_inside || self.program.is_subtype(target, member))
                {
                    possible.push(target);
                }
            }
        }
        let possible = Some(self.program.union(&possible)).filter(|ty| !ty.is_void())?;
        Some(self.narrow_checked(value, possible)).filter(|value| self.fit(value, wanted).is_some())
    }

    /// A call of one among the functions that a value may be. The operands are held.
    pub fn call_or_raise(
        &mut self,
        callee: Expr,
        args: &[Argument<'a>],
        result: Option<Ty>,
        span: Span,
    ) -> Expr {
        let call = |this: &mut Self| {
            let call = this.leniently(span, |this| this.call_value(callee, args.to_vec(), result, span));
            result.filter(|&ty| ty != Ty::NONE).into_iter().fold(call, |call, ty| this.coerce(call, ty))
        };
        self.attempt_or_raise(span, call).0
    }

    /// As `per_member`, of a held union that `getattr` gave. A member that the code does not suit raises.
    pub fn per_unchecked_member(
        &mut self,
        value: Expr,
        code: &mut dyn FnMut(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let (mut arms, mut refused, mut is_suited) = (Vec::new(), Vec::new(), false);
        for member in self.program.types.members(value.ty) {
            if self.program.is_unchecked_mark(member) {
                continue;
            }
            let (arm, error) =
                self.attempt_or_raise(value.span, |this| code(this, value.clone().convert(member)));
            is_suited |= error.is_none();
            refused.extend(error.map(|error| self.decls.blamed_on(error, value.span)));
            arms.push((member, arm));
        }
        self.diagnostics.extend(refused.into_iter().take(usize::from(!is_suited)));
        let ty = self.program.union(&arms.iter().map(|(_, arm)| arm.ty).collect::<Vec<_>>());
        let ty = self.program.unchecked(ty);
        Self::choose_member(&value, arms, ty)
    }

    /// The code, or code that raises in its place, with the error that stands in the way.
    pub fn attempt_or_raise(
        &mut self,
        span: Span,
        code: impl FnOnce(&mut Self) -> Expr,
    ) -> (Expr, Option<Diagnostic>) {
        let (mut errors, is_in_own_callee) = match self.attempt(code) {
            Ok(call) => {
                let Some(error) = self.program.error_in_callees(&call) else { return (call, None) };
                let is_own = !self.decls.is_library_span(error.span);
                (vec![error], is_own)
            }
            // Only an error in a function that takes its types from its calls says which those are.
            Err(errors) => {
                let is_own = !errors[0].notes.is_empty();
                (errors, is_own)
            }
        };

        // These are wrong whatever the values.
        let is_certain = |error: &&Diagnostic| {
            matches!(
                error.code,
                Code::UndefinedName
                    | Code::UnresolvedCall
                    | Code::Unsupported
                    | Code::Limit
                    | Code::CannotInfer
            )
        };
        self.diagnostics.extend(errors.iter().find(is_certain).cloned());
        let error = errors.swap_remove(0);
        // CPython would run the callee and might never reach the fault, or have an attribute that the library lacks.
        let may_differ = is_in_own_callee || error.code == Code::NoAttribute;
        let message = self.text(&error.message, span);
        let hook = if may_differ { Hook::RaiseNotCompiled } else { Hook::RaiseTypeError };
        (self.call_hook(hook, vec![message], span), Some(error))
    }

    /// A member that does not take the arguments raises, so long as some other takes them.
    pub(super) fn call_union(
        &mut self,
        callee: Expr,
        args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let mut steps = Vec::new();
        let callee = self.hold(callee, &mut steps);
        let args = self.hold_arguments(args, &mut steps);
        // A computed name may stand for none of them when the arguments have these types.
        let mut is_taken = self.program.is_unchecked(callee.ty) && self.is_duck_typed();
        let mut refused = Vec::new();
        let call = self.per_member(callee, |this, member| {
            let plain = this.attempt_call(|this| this.call_value(member.clone(), args.clone(), hint, span));
            let errors = match plain {
                Ok(call) => {
                    is_taken = true;
                    return call;
                }
                Err(errors) => errors,
            };
            refused.extend(errors.into_iter().map(|error| this.decls.blamed_on(error, span)));
            let call = this.call_or_raise(member, &args, None, span);
            is_taken |= call.ty != Ty::NEVER;
            call
        });
        if !is_taken {
            self.diagnostics.extend(refused);
        }
        call.after(steps)
    }
}
