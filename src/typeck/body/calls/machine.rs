//! The intrinsics for machine arithmetic. `stdlib/_intrinsics.py` describes each.

use crate::diagnostics::Span;
use crate::exact::Crossing;
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Arith, Expr, Kind, Op};
use crate::typeck::body::Body;

impl Body<'_, '_> {
    pub(super) fn machine_operation(
        &mut self,
        operation: Special,
        mut args: Vec<Expr>,
        span: Span,
    ) -> Option<Expr> {
        if let Some(void) = args.iter().position(|arg| arg.ty.is_void()) {
            return Some(args.swap_remove(void));
        }
        let (second, first) = if args.len() == 2 { (args.pop(), args.pop()?) } else { (None, args.pop()?) };
        // A test for `int` lets `bool` and its other subclasses through, and unions of them.
        if self.program.types.is_union(first.ty) && operation != Special::Unlikely {
            let mut is_possible = true;
            let result = self.per_member(first, |this, member| {
                let result = this.machine_operation(
                    operation,
                    [member].into_iter().chain(second.clone()).collect(),
                    span,
                );
                is_possible &= result.is_some();
                result.unwrap_or_else(|| Expr::error(span))
            });
            return is_possible.then_some(result);
        }
        let first = self.as_mixed_in(first);
        let ty = first.ty;
        let (op, result) = match (operation, &second) {
            (Special::RawSqrt, None) => return Some(first.then_apply(Op::Sqrt, ty)),
            (Special::RawAbs, None) => return Some(first.then_apply(Op::Abs, ty)),
            (Special::Unlikely, None) if first.known_truth().is_some() => return Some(first),
            (Special::Unlikely, None) => return Some(self.truth(first).then_apply(Op::Unlikely, Ty::BOOL)),
            (Special::IsSmall, None) if ty != Ty::INT || !self.program.has_exact_ints() => {
                return Some(Expr::bool(true, span));
            }
            (Special::IsSmall, None) => {
                return Some(first.then_apply(Op::Cross(Crossing::IsSmall), Ty::BOOL));
            }
            (Special::LowBits, Some(kind)) => {
                let to = self.program.denoted_type(kind.ty);
                return Some(self.wrapped(first, to));
            }
            (Special::FromWord, None) if !self.program.has_exact_ints() => {
                return Some(self.raw_cast(first, Ty::INT));
            }
            (Special::FromWord, None) => {
                let is_unsigned = self.program.types[ty] == Type::UINT64;
                let crossing = if is_unsigned { Crossing::FromUnsigned } else { Crossing::FromSigned };
                return Some(self.raw_cast(first, Ty::INT).then_apply(Op::Cross(crossing), Ty::INT));
            }
            (Special::ExactDivide, _) => (Op::Exact(Arith::Div), None),
            (Special::ExactModulo, _) => (Op::Exact(Arith::Rem), None),
            (Special::ExactShiftLeft, _) => (Op::Exact(Arith::Shl), None),
            (Special::ExactShiftRight, _) => (Op::Exact(Arith::Shr), None),
            (Special::RawConvert, Some(kind)) => {
                let to = self.program.denoted_type(kind.ty);
                return Some(self.raw_cast(first, to));
            }
            (Special::BitCast, Some(kind))
                if let (Some(bits), Ty::FLOAT) =
                    (first.constant_int(), self.program.denoted_type(kind.ty)) =>
            {
                return Some(Expr::new(Kind::Float(f64::from_bits(bits as u64)), Ty::FLOAT, span));
            }
            (Special::BitCast, Some(kind)) => {
                return Some(first.then_apply(Op::BitCast, self.program.denoted_type(kind.ty)));
            }
            (Special::WrappingAdd, _) => (Op::Arith(Arith::Add), None),
            (Special::WrappingSub, _) => (Op::Arith(Arith::Sub), None),
            (Special::WrappingMul, _) => (Op::Arith(Arith::Mul), None),
            (Special::RawDivide, _) => (Op::Arith(Arith::Div), None),
            (Special::RawRemainder, _) => (Op::Arith(Arith::Rem), None),
            (Special::RawShiftLeft, _) => (Op::Arith(Arith::Shl), None),
            (Special::RawShiftRight, _) => (Op::Arith(Arith::Shr), None),
            (Special::AddOverflows, _) => (Op::Overflows(Arith::Add), Some(Ty::BOOL)),
            (Special::MulOverflows, _) => (Op::Overflows(Arith::Mul), Some(Ty::BOOL)),
            (Special::UnsignedLess, _) => (Op::Arith(Arith::Lt), Some(Ty::BOOL)),
            _ => return None,
        };
        let second = second?;
        let is_shift = matches!(op, Op::Arith(Arith::Shl | Arith::Shr) | Op::Exact(_));
        let ty = match self.program.types[ty] {
            _ if operation == Special::UnsignedLess => self.program.types.intern(Type::UINT64),
            _ if matches!(first.kind, Kind::Int(_) | Kind::Float(_)) && !is_shift => second.ty,
            _ => ty,
        };
        let operands = [first, second].map(|operand| self.raw_cast(operand, ty));
        Some(Expr::apply(op, operands, result.unwrap_or(ty), span))
    }
}
