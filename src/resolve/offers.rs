//! The compiled modules that interpreted ones import. A generated module gives the interpreter a function for each,
//! which runs it and reads the names that interpreted code mentions.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::Module;
use super::scopes::{Scopes, WriteKind};

pub const NAME: &str = "<offers>";
/// What the generated module calls the interpreter's side, and the real name of that.
pub const REGISTRY: (&str, &str) = ("_postc_modules", "_postc.modules");

/// Each module comes with the names that are wanted of it, among which `*` stands for all that are public.
pub fn source<'a>(modules: impl Iterator<Item = (&'a Module, &'a BTreeSet<String>)>) -> String {
    let mut text = format!("from typing import Any\nimport {}\n", REGISTRY.0);
    for (index, (module, wanted)) in modules.enumerate() {
        let scopes = Scopes::analyse(&module.body);
        let is_offered = |name: &&str| {
            let writes = &scopes[Scopes::MODULE].variables[*name].writes;
            let is_defined =
                writes.iter().any(|it| matches!(it.kind, WriteKind::Assignment | WriteKind::Definition));
            wanted.contains(*name) || wanted.contains("*") && is_defined && !name.starts_with('_')
        };
        let names: Vec<_> = scopes[Scopes::MODULE].variables.keys().copied().filter(is_offered).collect();
        let (path, alias) = (&module.name, format!("module_{index}"));
        _ = writeln!(text, "def read_{index}(name: str) -> Any:\n    import {path} as {alias}");
        names.iter().for_each(|name| _ = writeln!(text, "    if name == '{name}': return {alias}.{name}"));
        _ = writeln!(
            text,
            "    return None\n{}.offer('{path}', read_{index}, '{}')",
            REGISTRY.0,
            names.join(" ")
        );
    }
    text
}
