//! NumPy's scalars as types of their own, so that an element behaves as one wherever it goes.
//!
//! A `Type::Scalar` is held as its plain number. The array library deals only in plain numbers: it is given them,
//! and what it gives to other code becomes a scalar. A kernel's own code and a library have none; see `scalars.rs`.

use ruff_python_ast::{CmpOp, Operator};

use crate::diagnostics::Span;
use crate::exact::stands_for_itself;
use crate::options::Numerics;
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Arith, Expr, Op};
use crate::typeck::body::{Body, Operation};
use crate::typeck::declare::{Hook, Side};
use crate::typeck::program::Program;

/// Whether this is the array library or a kernel.
fn has_plain_numbers(body: &Body) -> bool {
    body.decls.is_array_module(body.scope().module) || body.side() == Side::Program && !body.keeps_classes()
}

/// A number, or a tuple of them, as NumPy would give it to this code; anything else unchanged.
pub fn as_element(body: &mut Body, value: Expr) -> Expr {
    if has_plain_numbers(body) || !body.program.widens_objects() {
        return value;
    }
    let program = &mut *body.program;
    let element = |program: &mut Program, ty: Ty| {
        let number = program.types.plain_number(ty);
        program.is_scalar(number).then(|| program.types.intern(Type::Scalar(number)))
    };
    let ty = match program.types[value.ty].clone() {
        Type::Tuple(items) => {
            let items: Option<Vec<_>> = items.iter().map(|&item| element(program, item)).collect();
            items.map(|items| program.types.tuple(items))
        }
        _ => element(program, value.ty),
    };
    match ty.filter(|&ty| ty != value.ty) {
        Some(ty) => value.then_apply(Op::Retype, ty),
        None => value,
    }
}

pub fn result_of(body: &mut Body, def: DefId, call: Expr) -> Expr {
    let declared = &body.decls.defs[def];
    let is_numpys =
        body.decls.is_array_function(def) && declared.class.is_none() && !declared.gives_python_scalar;
    if is_numpys { as_element(body, call) } else { call }
}

/// Of each expression, once it is checked.
pub fn evaluated(body: &mut Body, value: Expr) -> Expr {
    if body.program.types.array_class.is_none() {
        value
    } else if body.frame.undecided.casts.contains(&value.span) {
        let value = as_word(body, value);
        as_element(body, value)
    } else if has_plain_numbers(body) {
        body.as_plain_number(value)
    } else {
        value
    }
}

pub fn is_element(body: &Body, ty: Ty) -> bool {
    matches!(body.program.types[ty], Type::Scalar(_))
}

/// A Python `int` as an `int64`, which it must fit; anything else unchanged.
fn as_word(body: &mut Body, value: Expr) -> Expr {
    let is_small = value.constant_int().is_some_and(stands_for_itself);
    if value.ty != Ty::INT || is_small || !body.has_exact_ints() {
        return value;
    }
    let span = value.span;
    body.call_hook(Hook::AsWord, vec![value], span)
}

/// How the machine does an operator on two numbers of one type.
enum Step {
    Arith(Arith),
    Call(Hook),
    Compare(CmpOp),
}

fn step_for(operation: Operation, is_float: bool) -> Option<Step> {
    Some(match operation {
        Operation::Binary(Operator::Add) => Step::Arith(Arith::Add),
        Operation::Binary(Operator::Sub) => Step::Arith(Arith::Sub),
        Operation::Binary(Operator::Mult) => Step::Arith(Arith::Mul),
        Operation::Binary(Operator::FloorDiv) => Step::Call(Hook::ElementFloorDivide),
        Operation::Binary(Operator::Mod) => Step::Call(Hook::ElementRemainder),
        Operation::Compare(op) => Step::Compare(op),
        Operation::Binary(Operator::Div) if is_float => Step::Arith(Arith::Div),
        _ if is_float => return None,
        Operation::Binary(Operator::BitAnd) => Step::Arith(Arith::And),
        Operation::Binary(Operator::BitOr) => Step::Arith(Arith::Or),
        Operation::Binary(Operator::BitXor) => Step::Arith(Arith::Xor),
        Operation::Binary(Operator::LShift) => Step::Call(Hook::ElementLeftShift),
        Operation::Binary(Operator::RShift) => Step::Call(Hook::ElementRightShift),
        _ => return None,
    })
}

/// The common operations on an element and a real number, in line. The functions of arrays have all the others.
pub fn machine_operation(
    body: &mut Body,
    operation: Operation,
    operands: [&Expr; 2],
    span: Span,
) -> Option<Expr> {
    let ty = common_type(body, operands[0].ty, operands[1].ty)?;
    let is_float = matches!(body.program.types[ty], Type::Float(_));
    if matches!(operation, Operation::Binary(Operator::Pow)) && operands[1].constant_int() == Some(2) {
        let mut steps = Vec::new();
        let base = body.hold(operands[0].clone(), &mut steps);
        return Some(
            machine_operation(body, Operation::Binary(Operator::Mult), [&base, &base], span)?.after(steps),
        );
    }
    let step = step_for(operation, is_float)?;
    let is_exact = matches!(step, Step::Compare(_)) && !is_float;
    let may_be_big = |operand: &&Expr| {
        body.program.types.has_member(operand.ty, Ty::INT)
            && !operand.constant_int().is_some_and(stands_for_itself)
    };
    let has_big = is_exact && operands.iter().any(may_be_big);
    let [left, right] = operands.map(|operand| {
        if has_big {
            return body.per_member(operand.clone(), Body::as_mixed_in);
        } else if is_exact {
            return body.as_plain_number(operand.clone());
        }
        let operand = if ty == Ty::INT { operand.clone() } else { body.as_plain_number(operand.clone()) };
        body.per_member(operand, |body, number| {
            let number = if ty == Ty::INT { as_word(body, number) } else { number };
            let number = body.as_plain_number(number);
            body.cast_number(number, ty)
        })
    });
    let result = match step {
        Step::Compare(op) if has_big => body.compare(op, left, right, span),
        Step::Compare(op) => {
            let numerics = std::mem::replace(&mut body.numerics, Numerics::Native);
            let truth = body.compare(op, left, right, span);
            body.numerics = numerics;
            truth
        }
        // A literal that does not fit is an error when it runs.
        _ if body.misfit(&left).or(body.misfit(&right)).is_some() => return None,
        Step::Arith(machine) => Expr::apply(Op::Arith(machine), [left, right], ty, span),
        Step::Call(hook) => body.call_hook(hook, vec![left, right], span),
    };
    Some(as_element(body, result))
}

/// The type in which NumPy combines the two, where one is an element of that type and the machine has it. The other
/// may be a union, such as a total that starts as `0.0`.
fn common_type(body: &mut Body, left: Ty, right: Ty) -> Option<Ty> {
    let types = &body.program.types;
    let absorbs = |element: Ty, other: Ty| {
        let Type::Scalar(ty) = types[element] else { return None };
        let takes = |other: Ty| match (&types[ty], &types[types.plain_number(other)]) {
            (Type::Float(16) | Type::Bool, _) => false,
            (Type::Float(64), _) => types.is_number(types.plain_number(other)),
            (Type::Float(_), _) if other == Ty::FLOAT => true,
            (Type::Int(own), Type::Int(other)) if own.holds(*other) => true,
            _ => types.is_number(ty) && (other == element || other == Ty::INT || other == Ty::BOOL),
        };
        types.members(other).into_iter().all(takes).then_some(ty)
    };
    absorbs(left, right).or_else(|| absorbs(right, left))
}
