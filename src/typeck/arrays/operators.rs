//! The operators of arrays, each of which is a function of the library.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use super::elements::{is_element, machine_operation};
use super::fusion::defer;
use super::questions::nested_items;
use super::ranks::{demand_array, suggest_array};
use super::scalars::are_numpy_bools;
use crate::diagnostics::{Code, Span};
use crate::tree::types::Ty;
use crate::tree::{Expr, Kind};
use crate::typeck::body::{Body, Operation};
use crate::typeck::declare::Hook;
use crate::typeck::report::Report;

fn function_of(op: Operator) -> Hook {
    match op {
        Operator::Add => Hook::ArrayAdd,
        Operator::Sub => Hook::ArraySubtract,
        Operator::Mult => Hook::ArrayMultiply,
        Operator::MatMult => Hook::ArrayMatmul,
        Operator::Div => Hook::ArrayDivide,
        Operator::Mod => Hook::ArrayRemainder,
        Operator::Pow => Hook::ArrayPower,
        Operator::LShift => Hook::ArrayLeftShift,
        Operator::RShift => Hook::ArrayRightShift,
        Operator::BitOr => Hook::ArrayBitwiseOr,
        Operator::BitXor => Hook::ArrayBitwiseXor,
        Operator::BitAnd => Hook::ArrayBitwiseAnd,
        Operator::FloorDiv => Hook::ArrayFloorDivide,
    }
}

fn is_array_like(body: &mut Body, ty: Ty) -> bool {
    body.program.types.is_array(ty) || body.program.is_scalar(ty) || nested_items(body, ty).is_some()
}

fn are_array_operands(body: &mut Body, left: &Expr, right: &Expr) -> bool {
    let has_element = is_element(body, left.ty) || is_element(body, right.ty);
    if has_element && body.program.is_scalar(left.ty) && body.program.is_scalar(right.ty) {
        return true;
    }
    (body.program.types.is_array(left.ty) || body.program.types.is_array(right.ty))
        && is_array_like(body, left.ty)
        && is_array_like(body, right.ty)
}

pub fn binary(
    body: &mut Body,
    operation: Operation,
    [left, right]: [Expr; 2],
    span: Span,
) -> ControlFlow<Expr, [Expr; 2]> {
    match operation {
        _ if body.program.types.array_class.is_none() => {}
        _ if let Some(result) = machine_operation(body, operation, [&left, &right], span) => {
            return Break(result);
        }
        Operation::Binary(op) => {
            if op == Operator::MatMult {
                [&left, &right].into_iter().for_each(|operand| demand_array(body, operand));
            }
            let is_logical =
                matches!(op, Operator::Add | Operator::Mult) && are_numpy_bools(body, &[&left, &right]);
            if is_logical || are_array_operands(body, &left, &right) {
                return Break(array_binary(body, op, left, right, span));
            }
        }
        Operation::InPlace(op) if body.program.types.is_array(left.ty) && !right.ty.is_void() => {
            return Break(array_in_place(body, op, left, right, span));
        }
        Operation::InPlace(_) if body.program.types.is_array(right.ty) => suggest_array(body, &left),
        Operation::Compare(op) if let Some(function) = array_comparison(body, op, &left, &right) => {
            check_declared_shapes(body, false, [left.ty, right.ty], span);
            return Break(body.call_hook(function, vec![left, right], span));
        }
        Operation::InPlace(_) | Operation::Compare(_) => {}
    }
    Continue([left, right])
}

fn array_binary(body: &mut Body, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
    check_declared_shapes(body, op == Operator::MatMult, [left.ty, right.ty], span);
    // As in NumPy, these two powers are cheaper functions.
    match (op, right.constant()) {
        (Operator::Pow, Some(Kind::Int(2))) => body.call_hook(Hook::ArraySquare, vec![left], span),
        (Operator::Pow, Some(Kind::Float(0.5)))
            if body.program.types.as_array(left.ty).is_some_and(|(dtype, _)| dtype == Ty::FLOAT) =>
        {
            body.call_hook(Hook::ArraySqrt, vec![left], span)
        }
        _ => body.call_hook(function_of(op), vec![left, right], span),
    }
}

fn array_in_place(body: &mut Body, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
    check_declared_shapes(body, op == Operator::MatMult, [left.ty, right.ty], span);
    let (ty, mut steps) = (left.ty, Vec::new());
    let target = body.hold(left, &mut steps);
    let old = match op {
        Operator::MatMult => target.clone(),
        _ => body.call_hook(Hook::ArrayOldValue, vec![target.clone()], span),
    };
    // Were it evaluated by itself, it would have no target to read.
    let mut new = body.call_hook(function_of(op), vec![old, right], span);
    defer(body, &mut new);
    let name = body.text(function_of(op).name(), span);
    let updated = body.call_hook(Hook::ArrayUpdate, vec![target, new, name], span);
    if updated.ty.is_void() { updated } else { updated.convert(ty) }.after(steps)
}

pub fn unary(body: &mut Body, op: UnaryOp, value: Expr, span: Span) -> ControlFlow<Expr, Expr> {
    let is_numpys = body.program.types.is_array(value.ty) || is_element(body, value.ty);
    if !(is_numpys || op == UnaryOp::Invert && are_numpy_bools(body, &[&value])) {
        return Continue(value);
    }
    let function = match op {
        UnaryOp::USub if is_element(body, value.ty) => Hook::ElementNegative,
        UnaryOp::Invert if is_element(body, value.ty) => Hook::ElementInvert,
        UnaryOp::USub => Hook::ArrayNegative,
        UnaryOp::UAdd => Hook::ArrayPositive,
        UnaryOp::Invert | UnaryOp::Not => Hook::ArrayInvert,
    };
    Break(body.call_hook(function, vec![value], span))
}

/// The function that compares these operands element by element, if they are arrays.
fn array_comparison(body: &mut Body, op: CmpOp, left: &Expr, right: &Expr) -> Option<Hook> {
    let function = match op {
        CmpOp::Eq => Hook::ArrayEqual,
        CmpOp::NotEq => Hook::ArrayNotEqual,
        CmpOp::Lt => Hook::ArrayLess,
        CmpOp::LtE => Hook::ArrayLessEqual,
        CmpOp::Gt => Hook::ArrayGreater,
        CmpOp::GtE => Hook::ArrayGreaterEqual,
        _ => return None,
    };
    are_array_operands(body, left, right).then_some(function)
}

/// Inside a `try` the program may mean to catch the error, so there it is left to run time.
fn check_declared_shapes(body: &mut Body, is_product: bool, types: [Ty; 2], span: Span) {
    let [Some(left), Some(right)] = types.map(|ty| body.program.types.as_array(ty)?.1.extents.clone()) else {
        return;
    };
    let (clashes, verb) = if is_product {
        let inner = left.last().zip(right.get(right.len().saturating_sub(2)));
        (matches!(inner, Some((Some(a), Some(b))) if a != b), "multiplied")
    } else {
        let mut pairs = left.iter().rev().zip(right.iter().rev());
        let clash = |pair| matches!(pair, (&Some(a), &Some(b)) if a != b && a != 1 && b != 1);
        (pairs.any(clash), "broadcast together")
    };
    if clashes && body.frame.protected.is_empty() {
        let [left, right] = types.map(|ty| body.program.show(ty));
        body.error(Code::ShapeMismatch, span, format!("`{left}` and `{right}` cannot be {verb}"));
    }
}
