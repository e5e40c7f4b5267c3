//! Arithmetic on numbers: literals, promotion, and which operations are checked.

use ruff_python_ast::{self as ast, Operator};

use crate::diagnostics::{Code, Span};
use crate::exact::Crossing;
use crate::options::Numerics;
use crate::tree::demanded_bits::Demand;
use crate::tree::types::{IntType, Ty, Type};
use crate::tree::{Arith, Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::program::{fold_floats, fold_integers};
use crate::typeck::report::Report;

fn is_literal(value: &Expr) -> bool {
    matches!((&value.kind, value.ty), (Kind::Int(_), Ty::INT) | (Kind::Float(_), Ty::FLOAT))
}

impl Body<'_, '_> {
    /// A kernel's have 64 bits, whatever the program's have.
    pub fn has_exact_ints(&self) -> bool {
        self.program.has_exact_ints() && self.numerics == Numerics::Python
    }

    pub(super) fn number_literal(&mut self, number: &ast::Number, span: Span) -> Expr {
        let float = |value| Expr::new(Kind::Float(value), Ty::FLOAT, span);
        match number {
            ast::Number::Float(value) => float(*value),
            ast::Number::Complex { real, imag } => {
                let complex = self.program.hook_type(Hook::Complex, &[]);
                self.construct(complex, vec![float(*real), float(*imag)], span)
            }
            ast::Number::Int(value) => {
                let digits = value.to_string().replace('_', "").to_lowercase();
                let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
                    .into_iter()
                    .find_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix)));
                let (digits, radix) = prefixed.unwrap_or((&digits, 10));
                match i128::from_str_radix(digits, radix) {
                    Ok(value) => Expr::int(value, span),
                    Err(_) if self.has_exact_ints() => {
                        let args = vec![self.text(digits, span), Expr::int(radix.into(), span)];
                        self.construct(Ty::INT, args, span)
                    }
                    Err(_) => {
                        self.error(Code::LiteralOutOfRange, span, "this integer does not fit in 64 bits")
                    }
                }
            }
        }
    }

    pub(super) fn literal_out_of_range(&mut self, number: i128, ty: Ty, span: Span) -> Expr {
        let hint = match self.program.types[ty] {
            _ if ty == Ty::INT && u64::try_from(number).is_ok() => {
                "`int` has 64 bits with a sign; use `UInt64` from postyp".to_owned()
            }
            Type::Int(int) => format!("it holds {} to {}", int.range().start(), int.range().end()),
            _ => String::new(),
        };
        self.error_with_hint(
            Code::LiteralOutOfRange,
            span,
            format!("{number} does not fit in `{}`", self.program.show(ty)),
            Some(hint),
        )
    }

    /// A literal's type is final only once its whole expression is.
    pub fn check_literals(&mut self, body: &Expr) {
        if body.contains(|expr| self.misfit(expr).is_some()) {
            self.report_misfits(body, Demand::ALL);
        }
    }

    /// The value of a literal that its type cannot hold.
    pub fn misfit(&self, expr: &Expr) -> Option<i128> {
        let (&Kind::Int(number), Type::Int(int)) = (&expr.kind, &self.program.types[expr.ty]) else {
            return None;
        };
        let fits = int.range().contains(&number) || expr.ty == Ty::INT && self.has_exact_ints();
        (!fits).then_some(number)
    }

    fn report_misfits(&mut self, expr: &Expr, demand: Demand) {
        if let Some(number) = self.misfit(expr).filter(|_| !demand.lets_wrap(expr)) {
            self.literal_out_of_range(number, expr.ty, expr.span);
        }
        let mut demands = demand.on_parts(expr, &mut |callee| self.program.int_operator(callee));
        expr.each_part(|part| self.report_misfits(part, demands.next()));
    }

    /// `value & mask` for a mask with bit 63, which only a `UInt64` can hold, if one went into the value.
    fn unsigned_mask(&mut self, value: &Expr, mask: &Expr) -> Option<Expr> {
        mask.constant_int().filter(|&mask| {
            value.ty == Ty::INT && u64::try_from(mask).is_ok() && i64::try_from(mask).is_err()
        })?;
        let unsigned = self.program.types.intern(Type::UINT64);
        value.contains(|part| part.ty == unsigned).then(|| {
            let operands = [value, mask.last()].map(|operand| self.wrapped(operand.clone(), unsigned));
            Expr::apply(Op::Arith(Arith::And), operands, unsigned, value.span)
        })
    }

    fn promote(&mut self, left: Ty, right: Ty) -> Ty {
        let kind = match (&self.program.types[left], &self.program.types[right]) {
            (Type::Bool, Type::Bool) => return Ty::INT,
            (Type::Float(a), Type::Float(b)) => Type::Float(*a.max(b)),
            (Type::Float(_), _) | (_, Type::Bool) => return left,
            (Type::Int(a), Type::Int(b)) if a.signed == b.signed => {
                Type::Int(IntType { bits: a.bits.max(b.bits), ..*a })
            }
            (Type::Int(a), Type::Int(b)) => {
                let needed = |int: &IntType| if int.signed { int.bits } else { (2 * int.bits).min(64) };
                Type::Int(IntType { bits: needed(a).max(needed(b)), signed: true })
            }
            _ => return right,
        };
        self.program.types.intern(kind)
    }

    /// A literal takes the other operand's type.
    fn operand_type(&mut self, left: &Expr, right: &Expr) -> Ty {
        let takes = |literal: &Expr, other: &Expr| {
            is_literal(literal)
                && other.ty != Ty::BOOL
                && (literal.ty == Ty::INT || matches!(self.program.types[other.ty], Type::Float(_)))
        };
        match (takes(left, right), takes(right, left)) {
            (true, false) => right.ty,
            (false, true) => left.ty,
            _ => self.promote(left.ty, right.ty),
        }
    }

    /// The low bits of an integer of any size, as an integer type.
    pub fn wrapped(&mut self, value: Expr, to: Ty) -> Expr {
        let may_be_big = value.ty == Ty::INT && !matches!(value.kind, Kind::Int(_)) && self.has_exact_ints();
        let value = if may_be_big { value.then_apply(Op::Cross(Crossing::LowBits), Ty::INT) } else { value };
        self.raw_cast(value, to)
    }

    /// C's conversion, but that an `int` of any size can become a float.
    pub fn raw_cast(&mut self, value: Expr, to: Ty) -> Expr {
        let may_be_big = value.ty == Ty::INT && !matches!(value.kind, Kind::Int(_)) && self.has_exact_ints();
        if may_be_big && matches!(self.program.types[to], Type::Float(_)) {
            let span = value.span;
            let converted = self.call_hook(Hook::IntToFloat, vec![value], span);
            return self.machine_cast(converted, to);
        }
        self.machine_cast(value, to)
    }

    /// Integers wrap, and an `int` is taken for its word.
    fn machine_cast(&mut self, value: Expr, to: Ty) -> Expr {
        let span = value.span;

        match (&value.kind, &self.program.types[value.ty], &self.program.types[to]) {
            _ if value.ty == to || value.ty.is_void() => value,
            (Kind::Int(number), _, Type::Int(int)) => {
                let (first, size) = (*int.range().start(), 1i128 << int.bits);
                Expr::new(Kind::Int(number.wrapping_sub(first).rem_euclid(size) + first), to, span)
            }
            (Kind::Int(number), _, Type::Float(_)) => Expr::new(Kind::Float(*number as f64), to, span),
            (Kind::Float(number), Type::Float(64), Type::Float(_)) => {
                Expr::new(Kind::Float(*number), to, span)
            }
            (_, Type::Float(16), _) => {
                let bits = value.then_apply(
                    Op::Retype,
                    self.program.types.intern(Type::Int(IntType { bits: 16, signed: false })),
                );
                let widened = self.call_hook(Hook::HalfToFloat, vec![bits], span);
                self.raw_cast(widened, to)
            }
            (_, _, Type::Float(16)) => {
                let wide = self.raw_cast(value, Ty::FLOAT);
                self.call_hook(Hook::FloatToHalf, vec![wide], span).then_apply(Op::Retype, to)
            }
            (_, _, Type::Bool) => self.truth(value),
            _ => value.then_apply(Op::Cast, to),
        }
    }

    /// Converts between number types, and raises if an integer does not fit.
    pub fn cast_number(&mut self, value: Expr, to: Ty) -> Expr {
        let span = value.span;
        match (&value.kind, &self.program.types[value.ty], &self.program.types[to]) {
            (Kind::Int(number), _, Type::Int(_)) => Expr::new(Kind::Int(*number), to, span),
            (_, Type::Int(from), Type::Int(wanted)) if !wanted.holds(*from) => {
                let kind = self.type_value(to, span);
                self.call_hook(Hook::ConvertChecked, vec![value, kind], span)
            }
            _ => self.raw_cast(value, to),
        }
    }

    pub fn operand(&mut self, value: Expr, ty: Ty) -> Expr {
        let wraps = self.numerics == Numerics::Native && !is_literal(&value);
        if wraps { self.raw_cast(value, ty) } else { self.cast_number(value, ty) }
    }

    pub fn fold(&mut self, op: Operator, left: &Expr, right: &Expr, span: Span) -> Option<Expr> {
        let as_float = |value: &Expr| match value.constant()? {
            Kind::Float(number) => Some(*number),
            // A larger int is not divided as a float would be.
            Kind::Int(number) if left.ty != right.ty || number.unsigned_abs() < 1 << 53 => {
                Some(*number as f64)
            }
            _ => None,
        };
        if ![left.ty, right.ty].iter().all(|ty| matches!(*ty, Ty::INT | Ty::FLOAT)) {
            return None;
        }
        let folded = match (left.constant_int(), right.constant_int()) {
            (Some(left), Some(right)) if op != Operator::Div => {
                Expr::int(fold_integers(op, left, right)?, span)
            }
            _ => Expr::new(Kind::Float(fold_floats(op, as_float(left)?, as_float(right)?)?), Ty::FLOAT, span),
        };
        Some(if is_literal(left) && is_literal(right) { folded } else { folded.with_fixed_type() })
    }

    /// `None` if the operator does not apply to these numbers.
    pub fn arithmetic(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Option<Expr> {
        if let Some(folded) = self.fold(op, &left, &right, span) {
            return Some(folded);
        }
        if let Some(masked) = (op == Operator::BitAnd).then(|| self.unsigned_mask(&left, &right)).flatten() {
            return Some(masked);
        }
        let is_bitwise = matches!(op, Operator::BitAnd | Operator::BitOr | Operator::BitXor);
        let is_shift = matches!(op, Operator::LShift | Operator::RShift);
        let mut ty = if is_bitwise && left.ty == Ty::BOOL && right.ty == Ty::BOOL {
            Ty::BOOL
        } else {
            self.operand_type(&left, &right)
        };
        let is_float = matches!(self.program.types[ty], Type::Float(_));
        if op == Operator::MatMult || is_float && (is_bitwise || is_shift) {
            return None;
        }
        let is_exact = ty == Ty::INT && self.has_exact_ints();
        let is_huge = |value: &Expr| {
            !is_exact && value.constant_int().is_some_and(|number| i64::try_from(number).is_err())
        };
        let is_reciprocal = op == Operator::Pow && right.constant_int().is_some_and(|exponent| exponent < 0);
        if !is_float && (is_reciprocal || op == Operator::Div && ty == Ty::INT && is_huge(&right)) {
            ty = Ty::FLOAT;
        }
        let [left, right] = [left, right].map(|operand| self.operand(operand, ty));
        if self.program.types[ty] == Type::Float(16) {
            let single = self.program.types.intern(Type::Float(32));
            let [left, right] = [left, right].map(|operand| self.raw_cast(operand, single));
            return self.arithmetic(op, left, right, span).map(|result| self.raw_cast(result, ty));
        }
        let machine = match op {
            Operator::Add => Arith::Add,
            Operator::Sub => Arith::Sub,
            Operator::Mult => Arith::Mul,
            Operator::BitAnd => Arith::And,
            Operator::BitOr => Arith::Or,
            Operator::BitXor => Arith::Xor,
            Operator::Div => return Some(self.call_hook(Hook::TrueDivide, vec![left, right], span)),
            Operator::FloorDiv => return Some(self.call_hook(Hook::FloorDivide, vec![left, right], span)),
            Operator::Mod => return Some(self.call_hook(Hook::Modulo, vec![left, right], span)),
            Operator::Pow => return Some(self.call_hook(Hook::Power, vec![left, right], span)),
            Operator::LShift => return Some(self.call_hook(Hook::ShiftLeft, vec![left, right], span)),
            Operator::RShift => return Some(self.call_hook(Hook::ShiftRight, vec![left, right], span)),
            Operator::MatMult => return None,
        };
        let is_checked = ty == Ty::INT
            && !is_bitwise
            && (self.numerics == Numerics::Python || self.program.semantics.debug);
        let op = if is_exact {
            Op::Exact(machine)
        } else if is_checked {
            Op::Checked(machine, self.program.hook_instance(Hook::RaiseOverflow))
        } else {
            Op::Arith(machine)
        };
        Some(Expr::apply(op, [left, right], ty, span))
    }

    pub(super) fn numeric_unary(&mut self, op: ast::UnaryOp, value: Expr, span: Span) -> Option<Expr> {
        let value = if value.ty == Ty::BOOL { self.raw_cast(value, Ty::INT) } else { value };
        let (ty, all_ones) = (value.ty, Expr::int(-1, span));
        match (op, &value.kind, &self.program.types[ty]) {
            (ast::UnaryOp::UAdd, ..) => Some(value),
            (ast::UnaryOp::USub, Kind::Float(number), _) => Some(Expr::new(Kind::Float(-number), ty, span)),
            (ast::UnaryOp::USub, _, Type::Float(16)) => {
                self.arithmetic(Operator::Mult, all_ones, value, span)
            }
            (ast::UnaryOp::USub, _, Type::Float(_)) => Some(value.then_apply(Op::Negate, ty)),
            (ast::UnaryOp::USub, ..) => self.arithmetic(Operator::Sub, Expr::int(0, span), value, span),
            (_, _, Type::Float(_)) => None,
            _ => {
                let all_ones = self.raw_cast(all_ones, ty);
                self.arithmetic(Operator::BitXor, value, all_ones, span)
            }
        }
    }

    /// `op` is one of the six comparisons. It is exact, whatever the two types.
    pub(super) fn compare_numbers(&mut self, op: ast::CmpOp, left: Expr, right: Expr, span: Span) -> Expr {
        let (machine, is_swapped) = match op {
            ast::CmpOp::Eq => (Arith::Eq, false),
            ast::CmpOp::NotEq => (Arith::Ne, false),
            ast::CmpOp::Lt | ast::CmpOp::Gt => (Arith::Lt, op == ast::CmpOp::Gt),
            _ => (Arith::Le, op == ast::CmpOp::GtE),
        };
        let mut steps = Vec::new();
        let (left, right) = if is_swapped { (right, self.hold(left, &mut steps)) } else { (left, right) };
        if let (Some(left), Some(right)) = (left.constant_int(), right.constant_int()) {
            let holds = match machine {
                Arith::Eq => left == right,
                Arith::Ne => left != right,
                Arith::Lt => left < right,
                _ => left <= right,
            };
            return Expr::bool(holds, span);
        }
        let operands = self.comparable(left, right, &mut steps, span);
        let is_exact = operands.iter().all(|operand| operand.ty == Ty::INT) && self.has_exact_ints();
        let op = if is_exact { Op::Exact(machine) } else { Op::Arith(machine) };
        Expr::apply(op, operands, Ty::BOOL, span).after(steps)
    }

    /// Two numbers of one type that compare as these do.
    fn comparable(&mut self, left: Expr, right: Expr, steps: &mut Vec<Expr>, span: Span) -> [Expr; 2] {
        let mut ty = self.operand_type(&left, &right);
        if matches!(self.program.types[ty], Type::Int(_))
            && [&left, &right].iter().any(|value| is_literal(value) && self.fit(value, ty).is_none())
        {
            ty = self.promote(left.ty, right.ty);
        }
        let loses = |value: &Expr| match (
            &self.program.types[value.ty],
            &self.program.types[ty],
            value.constant_int(),
        ) {
            (Type::Int(_), Type::Float(64), Some(number)) => {
                number.unsigned_abs() > 1 << 53 && (i64::try_from(number).is_ok() || self.has_exact_ints())
            }
            (Type::Int(from), Type::Float(64), None) => from.bits == 64,
            (Type::Int(from), Type::Int(to), None) => {
                !(to.holds(*from) || ty == Ty::INT && self.has_exact_ints())
            }
            _ => false,
        };
        let is_small = |value: &Expr| matches!(value.constant(), Some(Kind::Float(number)) if number.abs() < 2f64.powi(53));
        let (left_loses, right_loses) = (loses(&left), loses(&right));
        if !left_loses && !right_loses || is_small(&left) || is_small(&right) {
            let ty = if self.program.types[ty] == Type::Float(16) {
                self.program.types.intern(Type::Float(32))
            } else {
                ty
            };
            // Beside a small float, a handle compares as its number does.
            let is_float = matches!(self.program.types[ty], Type::Float(_));
            return [left, right].map(|operand| {
                if is_float { self.machine_cast(operand, ty) } else { self.cast_number(operand, ty) }
            });
        }
        let (wide, other) = if left_loses { (left, right) } else { (right, self.hold(left, steps)) };
        let other = self.raw_cast(other, ty);
        let sign = self.call_hook(
            if ty == Ty::FLOAT { Hook::CompareIntFloat } else { Hook::CompareUnsignedSigned },
            vec![wide, other],
            span,
        );
        let zero = self.raw_cast(Expr::int(0, span), sign.ty);
        if left_loses { [sign, zero] } else { [zero, sign] }
    }
}
