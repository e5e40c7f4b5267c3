//! Arithmetic on constants.

use ruff_python_ast::Operator;

fn floor_divmod(left: i128, right: i128) -> Option<(i128, i128)> {
    let (quotient, remainder) = (left.checked_div(right)?, left.checked_rem(right)?);
    Some(if remainder != 0 && (remainder < 0) != (right < 0) {
        (quotient - 1, remainder + right)
    } else {
        (quotient, remainder)
    })
}

/// Constants have 128 bits until they are used, so that `(1 << 64) - 1` and `-2 ** 63` can be written.
pub fn fold_integers(op: Operator, left: i128, right: i128) -> Option<i128> {
    match op {
        Operator::Add => left.checked_add(right),
        Operator::Sub => left.checked_sub(right),
        Operator::Mult => left.checked_mul(right),
        Operator::FloorDiv => Some(floor_divmod(left, right)?.0),
        Operator::Mod => Some(floor_divmod(left, right)?.1),
        Operator::Pow => left.checked_pow(right.try_into().ok()?),
        Operator::LShift => left.checked_mul(2i128.checked_pow(right.try_into().ok()?)?),
        Operator::RShift => Some(left >> u32::try_from(right).ok()?.min(127)),
        Operator::BitAnd => Some(left & right),
        Operator::BitOr => Some(left | right),
        Operator::BitXor => Some(left ^ right),
        Operator::Div | Operator::MatMult => None,
    }
}

pub fn fold_floats(op: Operator, left: f64, right: f64) -> Option<f64> {
    match op {
        Operator::Add => Some(left + right),
        Operator::Sub => Some(left - right),
        Operator::Mult => Some(left * right),
        Operator::Div if right != 0.0 => Some(left / right),
        _ => None,
    }
}
