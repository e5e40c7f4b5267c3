//! The transfer functions: what each operation makes of its operands' intervals.

use super::interval::Interval;
use crate::exact::Crossing;
use crate::ir::BinaryOp;

/// An exact operation on constants, where a comparison gives 0 or 1.
pub fn evaluate(op: BinaryOp, left: i128, right: i128) -> Option<i128> {
    let floor = || {
        let is_rounded_up = left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
        Some(left / right - i128::from(is_rounded_up))
    };
    match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Sub => left.checked_sub(right),
        BinaryOp::Mul => left.checked_mul(right),
        BinaryOp::Div => floor(),
        BinaryOp::Rem => Some(left - floor()? * right),
        BinaryOp::And => Some(left & right),
        BinaryOp::Or => Some(left | right),
        BinaryOp::Xor => Some(left ^ right),
        BinaryOp::Shl => left.checked_mul(2i128.checked_pow(right.try_into().ok()?)?),
        BinaryOp::Shr => (right >= 0).then(|| left >> right.clamp(0, 127)),
        BinaryOp::Eq => Some((left == right).into()),
        BinaryOp::Ne => Some((left != right).into()),
        BinaryOp::Lt => Some((left < right).into()),
        BinaryOp::Le => Some((left <= right).into()),
    }
}

pub fn of_exact(op: BinaryOp, left: Interval, right: Interval) -> Interval {
    if left.is_empty() || right.is_empty() {
        return Interval::EMPTY;
    }
    if let Some(number) = left.constant().zip(right.constant()).and_then(|(a, b)| evaluate(op, a, b)) {
        return Interval::point(number);
    }
    let either_sign = |bound: Interval| Interval::new(-bound.magnitude(), bound.magnitude());
    let up_to = |bound: Interval| if bound.low < 0 { Interval::ANY } else { Interval::new(0, bound.high) };
    match op {
        BinaryOp::Add => left.sum(right),
        BinaryOp::Sub => left.sum(right.negated()),
        BinaryOp::Mul => left.product(right),
        BinaryOp::Div if right.low >= 0 => left.quotient(right),
        BinaryOp::Div => either_sign(left),
        BinaryOp::Rem if right.low >= 0 => Interval::new(0, right.high.max(1) - 1).meet(up_to(left)),
        BinaryOp::Rem => either_sign(right),
        BinaryOp::And => left.join(right).filled().meet(up_to(left)).meet(up_to(right)),
        BinaryOp::Or | BinaryOp::Xor => left.join(right).filled(),
        BinaryOp::Shl => left.product(right.powers()),
        BinaryOp::Shr => left.quotient(right.powers()),
        BinaryOp::Eq | BinaryOp::Ne | BinaryOp::Lt | BinaryOp::Le => Interval::new(0, 1),
    }
}

/// On words of 64 bits.
pub fn of_machine(op: BinaryOp, signed: bool, left: Interval, right: Interval) -> Interval {
    let (left, right) = (left.as_words(), right.as_words());
    let words = match op {
        _ if left.is_empty() || right.is_empty() => Interval::EMPTY,
        BinaryOp::Shr if !signed && left.low < 0 => Interval::UNSIGNED.quotient(right.powers()),
        BinaryOp::Rem if !signed && right.low >= 0 => of_exact(op, Interval::UNSIGNED, right),
        BinaryOp::Div | BinaryOp::Rem if !signed && left.join(right).low < 0 => Interval::ANY,
        // These round toward zero.
        BinaryOp::Div if left.join(right).low < 0 => left.join(left.negated()),
        BinaryOp::Rem if left.join(right).low < 0 => right.join(right.negated()),
        _ => of_exact(op, left, right),
    };
    words.as_numbers()
}

pub fn of_crossing(crossing: Crossing, operand: Interval) -> Interval {
    let words = operand.as_words();
    match crossing {
        _ if operand.is_empty() => operand,
        Crossing::IsSmall => Interval::new(0, 1),
        Crossing::LowBits if operand.is_word() => operand,
        Crossing::LowBits => Interval::ANY,
        Crossing::FromSigned => words,
        Crossing::FromUnsigned if let Some(word) = operand.constant() => {
            Interval::point((word as u64).into())
        }
        Crossing::FromUnsigned if words.low >= 0 => words,
        Crossing::FromUnsigned => Interval::UNSIGNED,
    }
}

/// What each side is, given that the comparison holds.
pub fn of_comparison(op: BinaryOp, left: Interval, right: Interval) -> [Interval; 2] {
    let without = |range: Interval, other: Interval| match other.constant() {
        Some(number) if number == range.low => Interval::new(number + 1, range.high),
        Some(number) if number == range.high => Interval::new(range.low, number - 1),
        _ => range,
    };
    let gap = i128::from(op == BinaryOp::Lt);
    match op {
        BinaryOp::Eq => [left.meet(right); 2],
        BinaryOp::Ne => [without(left, right), without(right, left)],
        _ => [left.meet(Interval::at_most(right.high - gap)), right.meet(Interval::at_least(left.low + gap))],
    }
}
