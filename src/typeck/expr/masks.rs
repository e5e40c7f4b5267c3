//! Arithmetic under a constant mask. Only the low bits of `(h * p + c) & MASK` matter, and wrapping keeps
//! those exact, so it cannot overflow.

use ruff_python_ast::Operator;

use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Arith, Expr, Kind, Op};
use crate::typeck::types::{Ty, Type};

impl Checker<'_> {
    /// Takes the checks out of the operand that a mask, or `%` by a power of two, applies to.
    pub(super) fn unmask(&mut self, op: Operator, left: Expr, right: Expr, ty: Ty) -> (Expr, Expr) {
        let bits = |mask: i128| (mask >= 0).then_some(128 - mask.leading_zeros());
        let power =
            |modulus: i128| (modulus > 0 && modulus.count_ones() == 1).then_some(modulus.trailing_zeros());
        match (op, left.constant_int(), right.constant_int()) {
            _ if ty != Ty::INT => (left, right),
            (Operator::BitAnd, _, Some(mask)) if let Some(bits) = bits(mask) => {
                (self.low_bits(left, bits), right)
            }
            (Operator::BitAnd, Some(mask), _) if let Some(bits) = bits(mask) => {
                (left, self.low_bits(right, bits))
            }
            (Operator::Mod, _, Some(modulus)) if let Some(bits) = power(modulus) => {
                (self.low_bits(left, bits), right)
            }
            _ => (left, right),
        }
    }

    /// `value & mask` for a mask with bit 63, which only a `UInt64` can hold, if one went into the value.
    pub(super) fn unsigned_mask(&mut self, value: &Expr, mask: &Expr) -> Option<Expr> {
        mask.constant_int().filter(|&mask| {
            value.ty == Ty::INT && u64::try_from(mask).is_ok() && i64::try_from(mask).is_err()
        })?;
        let (unsigned, mut is_unsigned) = (self.types.intern(Type::UINT64), false);
        value.walk(&mut |part| is_unsigned |= part.ty == unsigned);
        let wrapped = is_unsigned.then(|| self.low_bits(value.clone(), 64))?;
        let operands = [wrapped, mask.last().clone()].map(|operand| self.raw_cast(operand, unsigned));
        Some(Expr::apply(Op::Arith(Arith::And), operands, unsigned, value.span))
    }

    /// An expression whose lowest `bits` bits are those of `value`, computed without checks.
    fn low_bits(&mut self, value: Expr, bits: u32) -> Expr {
        let Expr { kind, ty, span } = value;
        let kind = match kind {
            kind if ty != Ty::INT || bits > 64 => kind,
            Kind::Int(number) => Kind::Int((number as i64).into()),
            Kind::Apply(
                Op::Checked(op, _)
                | Op::Arith(op @ (Arith::Add | Arith::Sub | Arith::Mul | Arith::And | Arith::Or | Arith::Xor)),
                operands,
            ) => Kind::Apply(
                Op::Arith(op),
                operands.into_iter().map(|operand| self.low_bits(operand, bits)).collect(),
            ),
            Kind::Apply(Op::Call(callee), mut operands) => {
                let count =
                    operands.last().and_then(Expr::constant_int).and_then(|count| u32::try_from(count).ok());
                for (hook, wrapping) in
                    [(Hook::ShiftLeft, Hook::WrappingShiftLeft), (Hook::Power, Hook::WrappingPower)]
                {
                    if self.is_instance_of_hook(callee, hook) {
                        operands[0] = self.low_bits(operands[0].clone(), bits);
                        return self.call_hook(wrapping, operands, span);
                    }
                }
                if self.is_instance_of_hook(callee, Hook::ConvertChecked) {
                    return self.raw_cast(operands.swap_remove(0), ty);
                }
                if let Some(count) = count.filter(|_| self.is_instance_of_hook(callee, Hook::ShiftRight)) {
                    operands[0] = self.low_bits(operands[0].clone(), bits.saturating_add(count));
                }
                Kind::Apply(Op::Call(callee), operands)
            }
            Kind::Block(mut steps) => {
                let last = steps.pop().map(|last| self.low_bits(last, bits));
                Kind::Block(steps.into_iter().chain(last).collect())
            }
            Kind::If(parts) => {
                let [condition, then, otherwise] = *parts;
                Kind::If(Box::new([condition, self.low_bits(then, bits), self.low_bits(otherwise, bits)]))
            }
            kind => kind,
        };
        Expr { kind, ty, span }
    }
}
