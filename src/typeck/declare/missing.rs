//! The errors for names that mean nothing.

use ruff_python_ast as ast;

use super::Declarations;
use super::symbols::Symbol;
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::resolve::{ModuleId, Modules, did_you_mean};
use crate::tree::types::Name;
use crate::typeck::report::unsupported;

/// Built-in names of CPython that the library does not have.
const LACKING: [&str; 2] = ["help", "__spec__"];
/// Each suggestion looks at every name, which for a file full of errors is quadratic.
const MOST_SUGGESTIONS: usize = 100;

impl Declarations<'_> {
    /// `locals` are the other names in sight, and `earlier` counts the caller's errors so far.
    pub fn undefined(
        &self,
        module: ModuleId,
        name: &str,
        span: Span,
        locals: &[Name],
        earlier: usize,
    ) -> Diagnostic {
        if LACKING.contains(&name) {
            return unsupported(span, &format!("`{name}`"));
        }
        let error = Diagnostic::new(Code::UndefinedName, span, format!("`{name}` is not defined"));
        if earlier > MOST_SUGGESTIONS {
            return error;
        } else if Modules::is_standard(name) {
            return error.with_hint(format!("add `import {name}`"));
        }
        let modules = [Some(module), self.modules.library("builtins")].into_iter().flatten();
        let known = modules
            .flat_map(|module| self.namespaces[module].names())
            .chain(locals.iter().map(|name| &**name));
        error.with_hint(did_you_mean(name, known).unwrap_or_else(|| "define it, or import it".to_owned()))
    }

    pub fn not_in_module(&self, module: ModuleId, name: &str, span: Span) -> Diagnostic {
        let hint = did_you_mean(name, self.namespaces[module].names().filter(|name| !name.starts_with('_')));
        let shown = &self.modules.table[module].name;
        if hint.is_none() && self.is_library(module) {
            return Diagnostic::new(Code::Unsupported, span, format!("postc's `{shown}` has no `{name}`"));
        }
        Diagnostic {
            notes: Vec::new(),
            code: Code::NoAttribute,
            span,
            message: format!("module `{shown}` has no `{name}`"),
            hint,
        }
    }

    /// For an expression that `path` gives nothing for, if that is because one of its names is missing.
    pub fn unresolved(&self, module: ModuleId, expr: &ast::Expr, earlier: usize) -> Option<Diagnostic> {
        match expr {
            ast::Expr::Name(name) => {
                Some(self.undefined(module, &name.id, self.span(module, name), &[], earlier))
            }
            ast::Expr::Attribute(ast::ExprAttribute { value, attr, .. }) => match self.path(module, value) {
                Some(Symbol::Module(source)) => {
                    Some(self.not_in_module(source, attr, self.span(module, attr)))
                }
                Some(_) => None,
                None => self.unresolved(module, value, earlier),
            },
            _ => None,
        }
    }
}
