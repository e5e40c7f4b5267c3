//! Powers whose type depends on their operands' values: `2 ** -1` is a float, and `(-1) ** 0.5` is complex.
//!
//! Such a power is an unchecked union, so it can be used as its usual type, and is tested when it is.

use ruff_python_ast::{self as ast, CmpOp, Operator};

use crate::diagnostics::Span;
use crate::tree::types::Ty;
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;

impl<'a> Body<'_, 'a> {
    /// `pow(base, exponent)` as the operator. The library's own `**` never changes the type, but its `pow` may.
    pub fn power_call(&mut self, node: &'a ast::ExprCall) -> Option<Expr> {
        let ([base, exponent], []) = (&node.arguments.args[..], &node.arguments.keywords[..]) else {
            return None;
        };
        let is_plain = !base.is_starred_expr() && !exponent.is_starred_expr();
        if !is_plain || self.path(&node.func)? != self.decls.hook(Hook::Pow) {
            return None;
        }
        let (span, operands) = (self.span(node), [base, exponent].map(|operand| self.expr(operand, None)));
        Some(self.varying_power([base, exponent], &operands, span).unwrap_or_else(|| {
            let [base, exponent] = operands;
            self.binary(Operator::Pow, base, exponent, span)
        }))
    }

    /// `None` for a power whose type follows from those of its operands.
    pub fn varying_power(
        &mut self,
        nodes: [&'a ast::Expr; 2],
        operands: &[Expr; 2],
        span: Span,
    ) -> Option<Expr> {
        let is_signed = nodes.map(|node| !self.decls.is_never_negative(self.scope().module, node));
        self.power_of_signed(is_signed, operands, span)
    }

    /// The same, given which operands may be negative.
    pub fn power_of_signed(
        &mut self,
        is_signed: [bool; 2],
        operands: &[Expr; 2],
        span: Span,
    ) -> Option<Expr> {
        let [base, exponent] = operands;
        let has = |value: &Expr, ty| self.program.types.has_member(value.ty, ty);
        let is_number = |value: &Expr| {
            let mut members = self.program.types.members(value.ty).into_iter();
            members.all(|ty| {
                self.program.types.is_number(ty)
                    || self.program.is_unchecked_mark(ty)
                    || self.program.is_hook(ty, Hook::Complex)
            })
        };
        if !self.program.keeps_classes(self.numerics) || !is_number(base) || !is_number(exponent) {
            return None;
        }
        let may_be_negative = |at: usize| match operands[at].constant() {
            Some(&Kind::Int(number)) => number < 0,
            Some(&Kind::Float(number)) => number < 0.0,
            _ => is_signed[at],
        };
        let may_be_float = (has(base, Ty::INT) || has(base, Ty::BOOL))
            && has(exponent, Ty::INT)
            && exponent.constant().is_none()
            && may_be_negative(1);
        let may_be_complex = (has(base, Ty::INT) || has(base, Ty::FLOAT))
            && has(exponent, Ty::FLOAT)
            && !matches!(exponent.constant(), Some(Kind::Float(number)) if number.fract() == 0.0)
            && may_be_negative(0);
        (may_be_float || may_be_complex).then(|| {
            self.per_pair(base.clone(), exponent.clone(), |this, base, exponent| {
                let operands = vec![base.clone(), exponent.clone()];
                let (test, hook) = match (base.ty, exponent.ty) {
                    (Ty::INT | Ty::BOOL, Ty::INT) if may_be_float => (
                        this.compare(CmpOp::Lt, exponent.clone(), Expr::int(0, span), span),
                        Hook::NegativePower,
                    ),
                    (Ty::INT | Ty::FLOAT, Ty::FLOAT) if may_be_complex => {
                        (this.call_hook(Hook::IsComplexPower, operands.clone(), span), Hook::ComplexPower)
                    }
                    _ => return this.binary(Operator::Pow, base, exponent, span),
                };
                let (rare, usual) =
                    (this.call_hook(hook, operands, span), this.binary(Operator::Pow, base, exponent, span));
                let either = this.program.union(&[rare.ty, usual.ty]);
                Expr::choose(
                    test.then_apply(Op::Unlikely, Ty::BOOL),
                    rare,
                    usual,
                    this.program.unchecked(either),
                )
            })
        })
    }
}
