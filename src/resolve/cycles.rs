//! Imports that lead back to the module that makes them.

use super::scopes::Scopes;
use super::{ModuleId, Modules};
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::ids::Table;

/// An import that runs when its module does.
pub struct Edge {
    pub module: ModuleId,
    pub span: Span,
    /// What it takes from the module.
    pub names: Vec<String>,
    /// It runs a package only because that holds the module which it names.
    pub is_implied: bool,
}

pub type Edges = Table<ModuleId, Vec<Edge>>;

/// Follows the imports in the order in which they run, and marks the modules that are used before their end.
/// The standard refuses every cycle; otherwise one is an error only where CPython would raise `ImportError`.
pub fn find_cycles(modules: &mut Modules, edges: &Edges, is_standard: bool) -> Vec<Diagnostic> {
    let mut seen = edges.map(|_| false);
    let mut found = Vec::new();
    for root in edges.ids() {
        // Each module that is running, with how many of its imports have begun.
        let mut path = Vec::new();
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, 0));
        }
        while let Some((module, begun)) = path.last_mut() {
            let Some(edge) = edges[*module].get(*begun) else {
                path.pop();
                continue;
            };
            *begun += 1;
            if is_standard && edge.is_implied {
                continue;
            }
            let Some(start) = path.iter().position(|&(module, _)| module == edge.module) else {
                path.extend((!std::mem::replace(&mut seen[edge.module], true)).then_some((edge.module, 0)));
                continue;
            };
            modules.table[edge.module].is_used_unfinished |= !edge.is_implied;
            let cycle = path[start..].iter().map(|&(module, _)| module).chain([edge.module]);
            let cycle =
                cycle.map(|module| modules.table[module].name.as_str()).collect::<Vec<_>>().join(" -> ");
            let (source, reached) = (&modules.table[edge.module], edges[edge.module][path[start].1 - 1].span);
            let (message, hint) = if is_standard {
                (
                    format!("circular import: {cycle}"),
                    "move what the modules share into a module of its own".to_owned(),
                )
            } else if let Some(name) = first_unbound(&Scopes::analyse(&source.body), &edge.names, reached) {
                let module = &source.name;
                (
                    format!("`{name}` is imported before `{module}` has defined it: {cycle}"),
                    format!("write `import {module}` here, and `{module}.{name}` where it is used"),
                )
            } else {
                continue;
            };
            found.push(Diagnostic::new(Code::CircularImport, edge.span, message).with_hint(hint));
        }
    }
    found
}

/// The first of `names` that a module binds only after the import that it has `reached`.
fn first_unbound<'n>(scopes: &Scopes, names: &'n [String], reached: Span) -> Option<&'n String> {
    names.iter().find(|name| {
        scopes[Scopes::MODULE].variables.get(name.as_str()).is_some_and(|variable| {
            variable.writes.iter().all(|write| !write.is_declared && u32::from(write.end) > reached.start)
        })
    })
}
