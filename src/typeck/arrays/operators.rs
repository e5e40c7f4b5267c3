//! The operators of arrays, each of which is a function of the library.

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::tree::{Expr, Kind};
use crate::typeck::types::Ty;

fn function_of(op: Operator) -> &'static str {
    match op {
        Operator::Add => "add",
        Operator::Sub => "subtract",
        Operator::Mult => "multiply",
        Operator::MatMult => "matmul",
        Operator::Div => "divide",
        Operator::Mod => "remainder",
        Operator::Pow => "power",
        Operator::LShift => "left_shift",
        Operator::RShift => "right_shift",
        Operator::BitOr => "bitwise_or",
        Operator::BitXor => "bitwise_xor",
        Operator::BitAnd => "bitwise_and",
        Operator::FloorDiv => "floor_divide",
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
            (Operator::Pow, Some(Kind::Int(2))) => self.call_array("square", vec![left], span),
            (Operator::Pow, Some(Kind::Float(0.5)))
                if self.types.as_array(left.ty).is_some_and(|(dtype, _)| dtype == Ty::FLOAT) =>
            {
                self.call_array("sqrt", vec![left], span)
            }
            _ => self.call_array(function_of(op), vec![left, right], span),
        }
    }

    pub fn array_in_place(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(op == Operator::MatMult, [left.ty, right.ty], span);
        let (ty, mut steps) = (left.ty, Vec::new());
        let target = self.hold(left, &mut steps);
        let old = match op {
            Operator::MatMult => target.clone(),
            _ => self.call_array("old_value", vec![target.clone()], span),
        };
        // Were it evaluated by itself, it would have no target to read.
        let mut new = self.call_array(function_of(op), vec![old, right], span);
        self.defer(&mut new);
        let name = self.text(function_of(op), span);
        let updated = self.call_array("update", vec![target, new, name], span);
        if updated.ty.is_void() { updated } else { updated.convert(ty) }.after(steps)
    }

    pub fn array_unary(&mut self, op: UnaryOp, value: Expr, span: Span) -> Expr {
        let name = match op {
            UnaryOp::USub => "negative",
            UnaryOp::UAdd => "positive",
            UnaryOp::Invert | UnaryOp::Not => "invert",
        };
        self.call_array(name, vec![value], span)
    }

    /// The function that compares these operands element by element, if they are arrays.
    pub fn array_comparison(&mut self, op: CmpOp, left: &Expr, right: &Expr) -> Option<&'static str> {
        let name = match op {
            CmpOp::Eq => "equal",
            CmpOp::NotEq => "not_equal",
            CmpOp::Lt => "less",
            CmpOp::LtE => "less_equal",
            CmpOp::Gt => "greater",
            CmpOp::GtE => "greater_equal",
            _ => return None,
        };
        self.are_array_operands(left, right).then_some(name)
    }

    pub fn compare_arrays(&mut self, function: &str, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(false, [left.ty, right.ty], span);
        self.call_array(function, vec![left, right], span)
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
