//! Finds imports that lead back to the module that makes them.

use super::{ModuleId, Modules};
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::ids::Table;

pub type Edges = Table<ModuleId, Vec<(ModuleId, Span)>>;

pub fn find_cycles(modules: &Modules, edges: &Edges) -> Vec<Diagnostic> {
    let mut seen = edges.map(|_| false);
    let mut found = Vec::new();
    for root in edges.ids() {
        let mut path = Vec::new();
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, edges[root].iter()));
        }
        while let Some((_, rest)) = path.last_mut() {
            let Some(&(next, span)) = rest.next() else {
                path.pop();
                continue;
            };
            if let Some(start) = path.iter().position(|(module, _)| *module == next) {
                let cycle = path[start..].iter().map(|(module, _)| *module).chain([next]);
                let names: Vec<_> = cycle.map(|module| modules.table[module].name.as_str()).collect();
                let message = format!("circular import: {}", names.join(" -> "));
                let hint = "move what the modules share into a module of its own";
                found.push(Diagnostic::new(Code::CircularImport, span, message).with_hint(hint));
            } else if !std::mem::replace(&mut seen[next], true) {
                path.push((next, edges[next].iter()));
            }
        }
    }
    found
}
