//! A walk of a syntax tree by callbacks.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};

/// Visits every statement and expression inside `body`, nested functions included.
pub fn walk_all<'a>(body: &'a [Stmt], statement: impl FnMut(&'a Stmt), expr: impl FnMut(&'a Expr) -> bool) {
    struct Walker<S, E>(S, E);
    impl<'a, S: FnMut(&'a Stmt), E: FnMut(&'a Expr) -> bool> Visitor<'a> for Walker<S, E> {
        fn visit_stmt(&mut self, statement: &'a Stmt) {
            self.0(statement);
            visitor::walk_stmt(self, statement);
        }
        /// The callback says whether to look inside.
        fn visit_expr(&mut self, expr: &'a Expr) {
            if self.1(expr) {
                visitor::walk_expr(self, expr);
            }
        }
    }
    Walker(statement, expr).visit_body(body);
}
