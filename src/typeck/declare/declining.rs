//! Which functions may give `NotImplemented`. Annotations leave that out, so their bodies are read.

use ruff_python_ast::{self as ast, Stmt};
use rustc_hash::FxHashSet;

use super::Declarations;
use crate::resolve::{Modules, Origin};
use crate::syntax::walk_all;
use crate::tree::types::DefId;

/// Every class has these, and the ones that it is given decline.
const COMPARISONS: [&str; 6] = ["__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"];

fn may_be_not_implemented(value: &ast::Expr) -> bool {
    match value {
        ast::Expr::Name(name) => name.id == "NotImplemented",
        ast::Expr::If(choice) => {
            may_be_not_implemented(&choice.body) || may_be_not_implemented(&choice.orelse)
        }
        ast::Expr::BoolOp(chain) => chain.values.iter().any(may_be_not_implemented),
        _ => false,
    }
}

fn returns_not_implemented(node: &ast::StmtFunctionDef) -> bool {
    let mut found = false;
    let look = |statement: &Stmt| {
        found |=
            statement.as_return_stmt().and_then(|it| it.value.as_deref()).is_some_and(may_be_not_implemented)
    };
    walk_all(&node.body, look, |_| false);
    found
}

/// A special method may also pass on what it has from a variable, or from another function that declines.
fn declines(node: &ast::StmtFunctionDef, others: &FxHashSet<&str>) -> bool {
    let is_operator =
        node.name.starts_with("__") && node.parameters.len() > 1 && node.name.as_str() != "__init__";
    let mut passes_on = false;
    let look = |expr: &ast::Expr| {
        let name = match expr {
            ast::Expr::Name(name) => name.id.as_str(),
            ast::Expr::Attribute(attribute) => attribute.attr.as_str(),
            _ => return true,
        };
        passes_on |= name == "NotImplemented" || COMPARISONS.contains(&name) || others.contains(name);
        true
    };
    walk_all(if is_operator { &node.body } else { &[] }, |_| {}, look);
    passes_on || returns_not_implemented(node)
}

/// The names of the program's functions that decline.
pub fn declining_names(modules: &Modules) -> FxHashSet<&str> {
    let (mut functions, mut names) = (Vec::new(), FxHashSet::default());
    for module in modules.table.values().filter(|module| module.origin == Origin::Program) {
        walk_all(&module.body, |statement| functions.extend(statement.as_function_def_stmt()), |_| false);
    }
    loop {
        let found: Vec<_> = functions.extract_if(.., |node| declines(node, &names)).collect();
        if found.is_empty() {
            return names;
        }
        names.extend(found.into_iter().map(|node| node.name.as_str()));
    }
}

impl Declarations<'_> {
    pub fn declines(&self, def: DefId, node: &ast::StmtFunctionDef) -> bool {
        self.declining.contains(node.name.as_str())
            && !self.is_library(self.defs[def].module)
            && declines(node, &self.declining)
    }
}
