//! An exact operation on small numbers, as the machine's instructions.

use super::interval::Interval;
use crate::ir::{BinaryOp, Op, Scalar, UnaryOp, Value};
use crate::passes::builder::Builder;

pub type Operand = (Value, Interval);

/// Whether [`write_direct`] gives the right answer with no test.
pub fn is_direct(op: BinaryOp, [left, right]: [Interval; 2], result: Interval) -> bool {
    if op.compares() {
        // A handle lies beyond every number that cannot be one, on its own side of zero.
        return left.is_word() || right.is_word();
    }
    left.is_small() && right.is_small() && result.is_small()
}

pub fn write_direct(
    out: &mut Builder,
    op: BinaryOp,
    [(left, first), (right, second)]: [Operand; 2],
) -> Value {
    let power =
        second.constant().filter(|&divisor| second.is_small() && divisor > 0 && divisor.count_ones() == 1);
    match (op, power) {
        (BinaryOp::Div, Some(power)) => out.by_constant(BinaryOp::Shr, left, power.trailing_zeros().into()),
        (BinaryOp::Rem, Some(power)) => out.by_constant(BinaryOp::And, left, power as u64 - 1),
        (BinaryOp::Div | BinaryOp::Rem, _) if first.low < 0 || second.low < 0 => {
            divide_flooring(out, op, left, (right, second))
        }
        (BinaryOp::Shl | BinaryOp::Shr, _) if second.high > 63 => {
            let count = at_most_63(out, right);
            out.binary(op, left, count)
        }
        _ => out.binary(op, left, right),
    }
}

/// The count is not negative.
fn at_most_63(out: &mut Builder, count: Value) -> Value {
    let most = out.int(63);
    let room = out.binary(BinaryOp::Sub, most, count);
    let beyond = out.binary(BinaryOp::Shr, room, most);
    let saturated = out.binary(BinaryOp::Or, count, beyond);
    out.binary(BinaryOp::And, saturated, most)
}

/// The machine rounds toward zero, so a remainder whose sign is not the divisor's means one step down.
fn divide_flooring(out: &mut Builder, op: BinaryOp, dividend: Value, (divisor, range): Operand) -> Value {
    let rest = out.binary(BinaryOp::Rem, dividend, divisor);
    let step = if range.low >= 0 {
        out.by_constant(BinaryOp::Shr, rest, 63)
    } else {
        let signs = out.binary(BinaryOp::Xor, rest, divisor);
        let differs = out.by_constant(BinaryOp::Shr, signs, 63);
        let is_left = out.is_not_zero(rest);
        let is_left = out.value(Op::Unary(UnaryOp::Convert { signed: false }, is_left), Scalar::I64);
        out.binary(BinaryOp::Mul, differs, is_left)
    };
    if op == BinaryOp::Div {
        let quotient = out.binary(BinaryOp::Div, dividend, divisor);
        return out.binary(BinaryOp::Add, quotient, step);
    }
    let lent = out.binary(BinaryOp::And, step, divisor);
    out.binary(BinaryOp::Add, rest, lent)
}
