//! The operators of arrays, each of which is a function of the library.

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Kind};
use crate::typeck::types::Ty;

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

impl Checker<'_> {
    fn is_array_like(&mut self, ty: Ty) -> bool {
        self.is_array(ty) || self.is_scalar(ty) || self.nested_items(ty).is_some()
    }

    pub fn are_array_operands(&mut self, left: &Expr, right: &Expr) -> bool {
        (self.is_array(left.ty) || self.is_array(right.ty))
            && self.is_array_like(left.ty)
            && self.is_array_like(right.ty)
    }

    pub fn array_binary(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(op == Operator::MatMult, [left.ty, right.ty], span);
        // As in NumPy, these two powers are cheaper functions.
        match (op, right.constant()) {
            (Operator::Pow, Some(Kind::Int(2))) => self.call_hook(Hook::ArraySquare, vec![left], span),
            (Operator::Pow, Some(Kind::Float(0.5)))
                if self.types.as_array(left.ty).is_some_and(|(dtype, _)| dtype == Ty::FLOAT) =>
            {
                self.call_hook(Hook::ArraySqrt, vec![left], span)
            }
            _ => self.call_hook(function_of(op), vec![left, right], span),
        }
    }

    pub fn array_in_place(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(op == Operator::MatMult, [left.ty, right.ty], span);
        let (ty, mut steps) = (left.ty, Vec::new());
        let target = self.hold(left, &mut steps);
        let old = match op {
            Operator::MatMult => target.clone(),
            _ => self.call_hook(Hook::ArrayOldValue, vec![target.clone()], span),
        };
        // Were it evaluated by itself, it would have no target to read.
        let mut new = self.call_hook(function_of(op), vec![old, right], span);
        self.defer(&mut new);
        let name = self.text(function_of(op).name(), span);
        let updated = self.call_hook(Hook::ArrayUpdate, vec![target, new, name], span);
        if updated.ty.is_void() { updated } else { updated.convert(ty) }.after(steps)
    }

    pub fn array_unary(&mut self, op: UnaryOp, value: Expr, span: Span) -> Expr {
        let function = match op {
            UnaryOp::USub => Hook::ArrayNegative,
            UnaryOp::UAdd => Hook::ArrayPositive,
            UnaryOp::Invert | UnaryOp::Not => Hook::ArrayInvert,
        };
        self.call_hook(function, vec![value], span)
    }

    /// The function that compares these operands element by element, if they are arrays.
    pub fn array_comparison(&mut self, op: CmpOp, left: &Expr, right: &Expr) -> Option<Hook> {
        let function = match op {
            CmpOp::Eq => Hook::ArrayEqual,
            CmpOp::NotEq => Hook::ArrayNotEqual,
            CmpOp::Lt => Hook::ArrayLess,
            CmpOp::LtE => Hook::ArrayLessEqual,
            CmpOp::Gt => Hook::ArrayGreater,
            CmpOp::GtE => Hook::ArrayGreaterEqual,
            _ => return None,
        };
        self.are_array_operands(left, right).then_some(function)
    }

    pub fn compare_arrays(&mut self, function: Hook, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(false, [left.ty, right.ty], span);
        self.call_hook(function, vec![left, right], span)
    }

    /// Inside a `try` the program may mean to catch the error, so there it is left to run time.
    fn check_declared_shapes(&mut self, is_product: bool, types: [Ty; 2], span: Span) {
        let [Some(left), Some(right)] = types.map(|ty| self.types.as_array(ty)?.1.extents.clone()) else {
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
        if clashes && self.frame().protected.is_empty() {
            let [left, right] = types.map(|ty| self.show(ty));
            self.error(Code::ShapeMismatch, span, format!("`{left}` and `{right}` cannot be {verb}"));
        }
    }
}
