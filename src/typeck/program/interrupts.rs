//! Where Ctrl-C is raised. A test in a loop costs time, so only a program that could tell has any.

use ruff_python_ast::{self as ast, ExceptHandler, Stmt};

use crate::diagnostics::Span;
use crate::options::{Artifact, Numerics};
use crate::resolve::bindings::walk_all;
use crate::resolve::{Modules, Origin};
use crate::typeck::Checker;
use crate::typeck::tree::Expr;

/// What the program's own code would do with a `KeyboardInterrupt`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    None,
    /// A `finally`, an `__exit__` or a handler of everything would run.
    CleansUp,
    NamesIt,
}

pub fn interest(modules: &Modules, artifact: Artifact) -> Interest {
    if artifact != Artifact::Executable {
        return Interest::None;
    }
    let (mut cleans_up, mut names_it) = (false, false);
    let is_named = |expr: &ast::Expr, name: &str| expr.as_name_expr().is_some_and(|own| own.id == name);
    let catches_all = |ExceptHandler::ExceptHandler(handler): &ExceptHandler| {
        handler.type_.as_deref().is_none_or(|class| is_named(class, "BaseException"))
    };
    for module in modules.table.values().filter(|module| module.origin == Origin::Program) {
        let statement = |statement: &Stmt| {
            cleans_up |= match statement {
                Stmt::Try(node) => !node.finalbody.is_empty() || node.handlers.iter().any(catches_all),
                Stmt::FunctionDef(node) => node.name.id == "__exit__",
                _ => false,
            }
        };
        walk_all(&module.body, statement, |expr| {
            names_it |= is_named(expr, "KeyboardInterrupt");
            true
        });
    }
    match (names_it, cleans_up) {
        (true, _) => Interest::NamesIt,
        (false, true) => Interest::CleansUp,
        (false, false) => Interest::None,
    }
}

impl Checker<'_> {
    /// For the start of the program.
    pub(super) fn defer_interrupts(&mut self, span: Span) -> Option<Expr> {
        let is_patient = self.interrupts == Interest::NamesIt && self.numerics != Numerics::Native;
        (self.interrupts != Interest::None)
            .then(|| self.call_hook("defer_interrupts", vec![Expr::bool(is_patient, span)], span))
    }

    /// For the start of a loop's turn. Kernels have native numerics, and must stay fit for lanes.
    pub fn check_interrupt(&mut self, is_endless: bool, span: Span) -> Option<Expr> {
        let is_wanted = match self.interrupts {
            Interest::None => false,
            Interest::CleansUp => is_endless || !self.frame().protected.is_empty(),
            Interest::NamesIt => true,
        };
        (is_wanted && !self.in_library() && self.numerics != Numerics::Native)
            .then(|| self.call_hook("check_interrupt", Vec::new(), span))
    }
}
