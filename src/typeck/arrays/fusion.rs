//! Fuses whole-array expressions.
//!
//! A `@fused` function returns a formula, which its call evaluates at once. When that call is itself an
//! argument of a `@fused` function the evaluation is taken off again, so only the outermost has a loop.

use crate::typeck::Checker;
use crate::typeck::calls::Argument;
use crate::typeck::declare::Symbol;
use crate::typeck::hooks::Hook;
use crate::typeck::program::Source;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{InstanceId, Ty, Type};

impl<'a> Checker<'a> {
    pub(super) fn prepare_operands(&mut self, args: &mut [Argument<'a>]) {
        let arrays: Vec<_> = args
            .iter()
            .map(|arg| self.formula_result(arg.value.ty).unwrap_or(arg.value.ty))
            .filter(|&ty| self.is_array(ty))
            .collect();
        if arrays.is_empty() {
            return;
        }
        let may_broadcast = arrays.len() > 1 && arrays.iter().any(|&ty| self.rank(ty) != Some(1));
        let is_narrow = arrays.iter().any(|&ty| self.types.parts(ty)[0] != Ty::FLOAT);
        let mut may_change = false;
        for value in args.iter_mut().rev().map(|arg| &mut arg.value) {
            self.suggest_array(value);
            if is_narrow && self.is_numpy_scalar(value) {
                *value = self.call_hook(Hook::ArrayStrong, vec![value.clone()], value.span);
            }
            // What is slow is not computed again for each element that it is broadcast to.
            let would_repeat = may_broadcast && self.is_costly(value);
            if !may_change && !would_repeat {
                self.defer(value);
            }
            may_change |= self.runs_own_code(value);
        }
    }

    fn formula_in<'e>(&self, value: &'e Expr) -> Option<&'e Expr> {
        let is_evaluation = self.callee_of(value).map(Symbol::Def) == Some(self.hook(Hook::ArrayEvaluate));
        match &value.last().kind {
            Kind::Apply(_, operands) if is_evaluation => operands.first(),
            _ => None,
        }
    }

    fn is_costly(&self, value: &Expr) -> bool {
        let module = self.modules.library("_array.transcendental");
        let is_slow =
            |part: &Type| matches!(*part, Type::Function(def, _) if Some(self.defs[def].module) == module);
        self.formula_in(value).is_some_and(|formula| self.types.mentions(formula.ty, is_slow))
    }

    /// Takes the evaluation off an array expression. Returns whether it was one.
    pub fn defer(&self, value: &mut Expr) -> bool {
        let Some(ty) = self.formula_in(value).map(|formula| formula.ty) else { return false };
        match &mut value.kind {
            Kind::Block(steps) => _ = steps.last_mut().map(|last| self.defer(last)),
            Kind::Apply(_, operands) => value.kind = operands.swap_remove(0).kind,
            _ => {}
        }
        value.ty = ty;
        true
    }

    /// Whether evaluating this might change an array.
    pub(super) fn runs_own_code(&self, value: &Expr) -> bool {
        let is_own = |instance: InstanceId| match self.instances[instance].source {
            Source::Def { def, .. } => {
                !self.is_library(self.defs[def].module) || &*self.defs[def].name == "next"
            }
            Source::Lazy(_) => false,
            _ => true,
        };
        let mut found = false;
        value.walk(&mut |part| {
            let has_out =
                self.is_array(part.ty) && self.callee_of(part).is_some_and(|def| self.defs[def].is_fused);
            found |= has_out || matches!(part.kind, Kind::Apply(Op::Call(callee), _) if is_own(callee))
        });
        found
    }

    /// The array that a formula describes; any other value unchanged.
    pub fn evaluated(&mut self, value: Expr) -> Expr {
        let span = value.span;
        if self.formula_result(value.ty).is_some() {
            self.call_hook(Hook::ArrayEvaluate, vec![value], span)
        } else {
            value
        }
    }
}
