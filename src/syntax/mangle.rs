//! Renames `__name` inside a class to `_Class__name`, as CPython's compiler does.

use ruff_python_ast::name::Name;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, Alias, ExceptHandler, Expr, Parameter, Pattern, Stmt};

pub fn apply(body: &mut [Stmt]) {
    Mangler(String::new()).visit_body(body);
}

/// The enclosing class's name without leading underscores; empty outside any class.
struct Mangler(String);

impl Mangler {
    fn rename(&self, name: &mut Name) {
        if !self.0.is_empty() && name.starts_with("__") && !name.ends_with("__") {
            *name = Name::new(format!("_{}{name}", self.0));
        }
    }
}

impl Transformer for Mangler {
    fn visit_stmt(&self, statement: &mut Stmt) {
        match statement {
            Stmt::ClassDef(class) => {
                Self(class.name.trim_start_matches('_').into()).visit_body(&mut class.body);
                class.decorator_list.iter_mut().for_each(|decorator| self.visit_decorator(decorator));
                class.arguments.iter_mut().for_each(|bases| self.visit_arguments(bases));
                return self.rename(&mut class.name.id);
            }
            Stmt::FunctionDef(function) => self.rename(&mut function.name.id),
            Stmt::Global(ast::StmtGlobal { names, .. }) | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                names.iter_mut().for_each(|name| self.rename(&mut name.id));
            }
            _ => {}
        }
        transformer::walk_stmt(self, statement);
    }

    fn visit_expr(&self, expr: &mut Expr) {
        match expr {
            Expr::Name(name) => self.rename(&mut name.id),
            Expr::Attribute(attribute) => self.rename(&mut attribute.attr.id),
            _ => {}
        }
        transformer::walk_expr(self, expr);
    }

    fn visit_alias(&self, alias: &mut Alias) {
        self.rename(&mut alias.asname.as_mut().unwrap_or(&mut alias.name).id);
    }

    fn visit_except_handler(&self, handler: &mut ExceptHandler) {
        let ExceptHandler::ExceptHandler(parts) = handler;
        parts.name.iter_mut().for_each(|name| self.rename(&mut name.id));
        transformer::walk_except_handler(self, handler);
    }

    fn visit_pattern(&self, pattern: &mut Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
        | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) = pattern
        {
            self.rename(&mut name.id);
        }
        transformer::walk_pattern(self, pattern);
    }

    fn visit_parameter(&self, parameter: &mut Parameter) {
        self.rename(&mut parameter.name.id);
        transformer::walk_parameter(self, parameter);
    }
}
