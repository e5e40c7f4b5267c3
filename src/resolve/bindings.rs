//! Which names a scope assigns, and other questions about its own statements.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Comprehension, ExceptHandler, Expr, ExprContext, Identifier, Pattern, Stmt};
use ruff_text_size::Ranged;

use crate::ids::IndexMap;

#[derive(Clone, Copy, Default)]
pub struct Binding<'a> {
    pub count: usize,
    /// Where the last one is in the text.
    pub last: u32,
    pub annotation: Option<&'a Expr>,
}

/// What a scope's statements do, leaving out nested functions and classes, and imports.
#[derive(Default)]
pub struct Bindings<'a> {
    pub names: IndexMap<&'a str, Binding<'a>>,
    /// Each `object.name = ...`, with its annotation.
    pub attributes: Vec<(&'a Expr, &'a Identifier, Option<&'a Expr>)>,
    pub yields: bool,
    /// It has `global` or `nonlocal`.
    pub reaches_out: bool,
}

impl<'a> Bindings<'a> {
    pub fn of(body: impl IntoIterator<Item = &'a Stmt>) -> Self {
        let mut bindings = Self::default();
        body.into_iter().for_each(|statement| bindings.visit_stmt(statement));
        bindings
    }

    pub fn of_target(target: &'a Expr) -> Self {
        let mut bindings = Self::default();
        bindings.visit_expr(target);
        bindings
    }

    pub fn of_patterns(patterns: impl IntoIterator<Item = &'a Pattern>) -> Self {
        let mut bindings = Self::default();
        patterns.into_iter().for_each(|pattern| bindings.visit_pattern(pattern));
        bindings
    }

    fn bind(&mut self, name: &'a str, at: &impl Ranged) {
        let binding = self.names.entry(name).or_default();
        binding.count += 1;
        binding.last = binding.last.max(at.end().into());
    }

    fn bind_optional(&mut self, name: Option<&'a Identifier>) {
        name.into_iter().for_each(|name| self.bind(name, name));
    }
}

impl<'a> Visitor<'a> for Bindings<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.bind(&function.name, statement),
            Stmt::ClassDef(class) => self.bind(&class.name, statement),
            Stmt::Global(_) | Stmt::Nonlocal(_) => self.reaches_out = true,
            Stmt::TypeAlias(_) => {}
            Stmt::Assign(_) | Stmt::AugAssign(_) | Stmt::AnnAssign(_) => {
                visitor::walk_stmt(self, statement);
                let target = match statement {
                    Stmt::Assign(assign) => &assign.targets[0],
                    Stmt::AugAssign(assign) => &assign.target,
                    Stmt::AnnAssign(assign) => &assign.target,
                    _ => return,
                };
                let annotation = statement.as_ann_assign_stmt().map(|assign| &*assign.annotation);
                // The name is bound after the value, which lies later in the text, is computed.
                for name in Self::of_target(target).names.keys() {
                    let binding = &mut self.names[name];
                    binding.last = statement.end().into();
                    binding.annotation = binding.annotation.or(annotation.filter(|_| target.is_name_expr()));
                }
                if let (Some(last), true) = (self.attributes.last_mut(), target.is_attribute_expr()) {
                    last.2 = annotation;
                }
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx == ExprContext::Store => self.bind(&name.id, name),
            Expr::Attribute(attribute) if attribute.ctx == ExprContext::Store => {
                self.attributes.push((&attribute.value, &attribute.attr, None));
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => self.yields = true,
            Expr::Lambda(_) => return,
            _ => {}
        }
        visitor::walk_expr(self, expr);
    }

    fn visit_comprehension(&mut self, comprehension: &'a Comprehension) {
        self.visit_expr(&comprehension.iter);
        comprehension.ifs.iter().for_each(|test| self.visit_expr(test));
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(parts) = handler;
        self.bind_optional(parts.name.as_ref());
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        match pattern {
            Pattern::MatchAs(pattern) => self.bind_optional(pattern.name.as_ref()),
            Pattern::MatchStar(pattern) => self.bind_optional(pattern.name.as_ref()),
            Pattern::MatchMapping(pattern) => self.bind_optional(pattern.rest.as_ref()),
            _ => {}
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// Calls `visit` on every statement and expression inside `body`, nested functions included.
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
