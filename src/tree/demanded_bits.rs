//! How many of an integer's low bits its users look at. The language makes arithmetic under a constant mask
//! exact: the checker lets a literal there be of any size, and `rewrite/masks.rs` takes out the checks.

use super::types::{InstanceId, Ty};
use super::{Arith, Expr, IntOperator, Kind, Op};

/// Says which operator a function of the library is.
type Operators<'a> = dyn FnMut(InstanceId) -> Option<IntOperator> + 'a;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand(u32);

/// The demands on an expression's parts, in the order of [`Expr::each_part`].
pub struct Demands(std::vec::IntoIter<Demand>);

impl Demands {
    pub fn next(&mut self) -> Demand {
        self.0.next().unwrap_or(Demand::ALL)
    }
}

impl Demand {
    /// The whole value, however large.
    pub const ALL: Self = Self(u32::MAX);

    /// Whether computing `expr` modulo 2**64 meets this demand.
    pub fn lets_wrap(self, expr: &Expr) -> bool {
        self.0 <= 64 && expr.ty == Ty::INT
    }

    /// What this demand on `expr` asks of its parts.
    pub fn on_parts(self, expr: &Expr, operators: &mut Operators) -> Demands {
        let passed = if self.lets_wrap(expr) { self } else { Self::ALL };
        let demands = match &expr.kind {
            Kind::Apply(Op::Arith(Arith::And), operands) => {
                let mut under = |mask| passed.min(Self::of_mask(constant(mask, operators)));
                vec![under(&operands[1]), under(&operands[0])]
            }
            // A mask with bit 63 is a `UInt64`, to which the value is cast.
            Kind::Apply(Op::Cast, operands) if operands[0].ty == Ty::INT && self != Self::ALL => vec![self],
            Kind::Apply(Op::Call(callee), operands) if expr.ty == Ty::INT => match operators(*callee) {
                Some(IntOperator::Modulo) => {
                    let power =
                        constant(&operands[1], operators).filter(|&it| it > 0 && it.count_ones() == 1);
                    vec![Self::of_mask(power.map(|power| power - 1))]
                }
                Some(IntOperator::ShiftLeft | IntOperator::Power) => vec![passed],
                Some(IntOperator::ShiftRight) => {
                    let count = operands[1].constant_int().and_then(|count| u32::try_from(count).ok());
                    vec![count.map_or(Self::ALL, |count| Self(passed.0.saturating_add(count)))]
                }
                Some(IntOperator::Convert) | None => Vec::new(),
            },
            _ if passed == Self::ALL => Vec::new(),
            Kind::Apply(
                Op::Checked(..) | Op::Arith(Arith::Add | Arith::Sub | Arith::Mul | Arith::Or | Arith::Xor),
                _,
            ) => vec![passed; 2],
            Kind::Block(steps) => steps.iter().skip(1).map(|_| Self::ALL).chain([passed]).collect(),
            Kind::If(_) => vec![Self::ALL, passed, passed],
            _ => Vec::new(),
        };
        Demands(demands.into_iter())
    }

    fn of_mask(mask: Option<i128>) -> Self {
        mask.filter(|&mask| mask >= 0).map_or(Self::ALL, |mask| Self(128 - mask.leading_zeros()))
    }
}

/// A constant may be declared with another integer type than the one that it is used as.
fn constant(operand: &Expr, operators: &mut Operators) -> Option<i128> {
    match &operand.kind {
        Kind::Apply(Op::Cast, inner) if operand.ty == Ty::INT => inner[0].constant_int(),
        Kind::Apply(Op::Call(callee), inner) if operators(*callee) == Some(IntOperator::Convert) => {
            inner[0].constant_int()
        }
        _ => operand.constant_int(),
    }
}
