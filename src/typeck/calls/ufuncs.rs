use crate::diagnostics::Span;
use crate::typeck::{Checker, declare::Kernel, tree::Expr, types::*};
impl Checker<'_> {
    pub fn array_element(&mut self, _ty: Ty) -> Option<Ty> {
        None
    }
    pub fn array_rank(&mut self, _ty: Ty) -> Option<usize> {
        None
    }
    pub fn core_operand(&mut self, _k: &Kernel, _at: usize, _ty: Ty, span: Span) -> (Expr, Expr) {
        (Expr::none(span), Expr::none(span))
    }
    pub fn kernel_description(&mut self, _def: DefId, _k: &Kernel, span: Span) -> Vec<Expr> {
        vec![Expr::none(span)]
    }
}
