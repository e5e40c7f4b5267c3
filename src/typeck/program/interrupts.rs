//! Where Ctrl-C, and a lack of memory for a small object, are raised. Each sets a flag that loops and
//! recursive functions poll. That costs time, so only a program that could tell has any polls.

use ruff_python_ast::{self as ast, ExceptHandler, Stmt};

use crate::diagnostics::Span;
use crate::options::{Artifact, Numerics};
use crate::resolve::{Modules, Origin};
use crate::syntax::walk_all;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::Expr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    None,
    /// Some code would run between such an exception and the program's end.
    Notices,
}

pub fn interest(modules: &Modules, artifact: Artifact) -> Interest {
    let catches = |ExceptHandler::ExceptHandler(handler): &ExceptHandler| {
        handler.type_.as_deref().is_none_or(includes_them)
    };
    let runs_code = |statement: &Stmt| match statement {
        Stmt::Try(node) => !node.finalbody.is_empty() || node.handlers.iter().any(catches),
        Stmt::FunctionDef(node) => matches!(node.name.as_str(), "__exit__" | "__del__"),
        Stmt::Assign(node) => includes_them(&node.value),
        Stmt::AnnAssign(node) => node.value.as_deref().is_some_and(includes_them),
        // A callback may wait for an object's end.
        Stmt::Import(node) => node.names.iter().any(|alias| alias.name.id == "weakref"),
        Stmt::ImportFrom(node) => node.module.as_ref().is_some_and(|name| name.id == "weakref"),
        _ => false,
    };
    let mut found = false;
    for module in modules.table.values() {
        found |= module.origin == Origin::Extension;
        if module.origin == Origin::Program {
            let mut is_named = false;
            let expression = |expr: &ast::Expr| {
                is_named |= matches!(last_name(expr), Some("KeyboardInterrupt" | "MemoryError"));
                true
            };
            walk_all(&module.body, |statement| found |= runs_code(statement), expression);
            found |= is_named;
        }
    }
    if found && artifact == Artifact::Executable { Interest::Notices } else { Interest::None }
}

fn last_name(expr: &ast::Expr) -> Option<&str> {
    match expr {
        ast::Expr::Name(name) => Some(&name.id),
        ast::Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}

/// A class that one of the two exceptions derives from, or a tuple with one.
fn includes_them(classes: &ast::Expr) -> bool {
    match classes {
        ast::Expr::Tuple(tuple) => tuple.iter().any(includes_them),
        _ => matches!(last_name(classes), Some("BaseException" | "Exception")),
    }
}

impl Checker<'_> {
    /// A kernel has numerics of its own, and must stay fit for lanes.
    pub fn polls(&self) -> bool {
        let is_kernel = self.numerics == Numerics::Native
            && self.semantics.numerics_in(self.artifact) != Numerics::Native;
        self.interrupts == Interest::Notices && !is_kernel
    }

    /// For the end of a loop's turn. The library polls by hand, where its data is in order.
    pub fn poll(&mut self, span: Span) -> Option<Expr> {
        (self.polls() && !self.in_library()).then(|| self.call_hook(Hook::Poll, Vec::new(), span))
    }
}
