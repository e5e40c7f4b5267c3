//! Fuses whole-array expressions.
//!
//! A `@fused` function returns a formula, which its call evaluates at once. When that call is itself an
//! argument of a `@fused` function the evaluation is taken off again, so only the outermost has a loop.

use super::calls::callee_of;
use super::questions::formula_result;
use super::ranks::suggest_array;
use super::scalars::is_numpy_scalar;
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::{Argument, Body};
use crate::typeck::declare::{Hook, Symbol};
use crate::typeck::program::Source;

pub fn prepare_operands<'a>(body: &mut Body<'_, 'a>, args: &mut [Argument<'a>]) {
    let arrays: Vec<_> = args
        .iter()
        .map(|arg| formula_result(body, arg.value.ty).unwrap_or(arg.value.ty))
        .filter(|&ty| body.program.types.is_array(ty))
        .collect();
    let is_sized = |arg: &Argument| {
        let ty = body.program.types.plain_number(arg.value.ty);
        body.program.is_scalar(ty)
            && ![Ty::BOOL, Ty::INT, Ty::FLOAT].contains(&ty)
            && !body.program.is_hook(ty, Hook::Complex)
    };
    let is_narrow = args.len() > 1 && args.iter().any(is_sized)
        || arrays.iter().any(|&ty| body.program.types.parts(ty)[0] != Ty::FLOAT);
    for value in args.iter_mut().map(|arg| &mut arg.value) {
        if !arrays.is_empty() {
            suggest_array(body, value);
        }
        let is_strong = is_narrow && is_numpy_scalar(body, value);
        *value = body.as_plain_number(value.clone());
        if is_strong {
            *value = body.call_hook(Hook::ArrayStrong, vec![value.clone()], value.span);
        }
    }
    if arrays.is_empty() {
        return;
    }
    let may_broadcast = arrays.len() > 1 && arrays.iter().any(|&ty| body.program.types.rank(ty) != Some(1));
    let mut may_change = false;
    for value in args.iter_mut().rev().map(|arg| &mut arg.value) {
        // What is slow is not computed again for each element that it is broadcast to.
        let would_repeat = may_broadcast && is_costly(body, value);
        if !may_change && !would_repeat {
            defer(body, value);
        }
        may_change |= runs_own_code(body, value);
    }
}

fn formula_in<'e>(body: &Body, value: &'e Expr) -> Option<&'e Expr> {
    let is_evaluation = callee_of(body, value).map(Symbol::Def) == Some(body.decls.hook(Hook::ArrayEvaluate));
    match &value.last().kind {
        Kind::Apply(_, operands) if is_evaluation => operands.first(),
        _ => None,
    }
}

fn is_costly(body: &Body, value: &Expr) -> bool {
    let module = body.decls.modules.library("_array.transcendental");
    let is_slow =
        |part: &Type| matches!(*part, Type::Function(def, _) if Some(body.decls.defs[def].module) == module);
    formula_in(body, value).is_some_and(|formula| body.program.types.mentions(formula.ty, is_slow))
}

/// Takes the evaluation off an array expression. Returns whether it was one.
pub fn defer(body: &Body, value: &mut Expr) -> bool {
    let Some(ty) = formula_in(body, value).map(|formula| formula.ty) else { return false };
    match &mut value.kind {
        Kind::Block(steps) => _ = steps.last_mut().map(|last| defer(body, last)),
        Kind::Apply(_, operands) => value.kind = operands.swap_remove(0).kind,
        _ => {}
    }
    value.ty = ty;
    true
}

/// Whether evaluating this might change an array.
pub fn runs_own_code(body: &Body, value: &Expr) -> bool {
    let is_own = |instance: InstanceId| match body.program.instances[instance].source {
        Source::Def { def, .. } => {
            !body.decls.is_library(body.decls.defs[def].module)
                || body.decls.is_hook_function(def, Hook::Next)
        }
        Source::Lazy(_) => false,
        _ => true,
    };
    let mut found = false;
    value.walk(&mut |part| {
        let has_out = body.program.types.is_array(part.ty)
            && callee_of(body, part).is_some_and(|def| body.decls.defs[def].is_fused);
        found |= has_out || matches!(part.kind, Kind::Apply(Op::Call(callee), _) if is_own(callee))
    });
    found
}

/// The array that a formula describes; any other value unchanged.
pub fn evaluated(body: &mut Body, value: Expr) -> Expr {
    let span = value.span;
    if formula_result(body, value.ty).is_some() {
        body.call_hook(Hook::ArrayEvaluate, vec![value], span)
    } else {
        value
    }
}
