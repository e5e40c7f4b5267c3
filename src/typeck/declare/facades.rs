//! Names that reach an extension through `*` or through its package's Python half.

use super::Declarations;
use super::symbols::Symbol;
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::ids::IndexSet;
use crate::resolve::{Export, ModuleId, Origin, did_you_mean};

/// A longer list of names is cut short in a hint.
const MOST_LISTED: usize = 40;

impl Declarations<'_> {
    pub(super) fn export_symbol(&self, export: Export, steps: usize) -> Option<Symbol> {
        match export {
            Export::Native(module, name) => Some(Symbol::Foreign(module, name.into())),
            Export::Module(module) => Some(Symbol::Module(module)),
            Export::Constant(module, name) => self.own_symbol(module, &name, steps),
            Export::PythonOnly => None,
        }
    }

    /// What `from source import *` brings. Of an extension, that is the names that it is known to have.
    pub(super) fn starred_symbol(&self, source: ModuleId, name: &str, steps: usize) -> Option<Symbol> {
        let found = &self.modules.table[source];
        if found.origin != Origin::Extension && found.facade.is_none() {
            return self.own_symbol(source, name, steps);
        }
        let export = self.modules.export(source, name)?;
        let is_listed = found.facade.as_ref().is_some_and(|facade| facade.names.contains_key(name));
        let is_known = matches!(&export, Export::Native(id, _) if self.native_names(*id).contains(name));
        self.export_symbol(export, steps).filter(|_| is_listed || is_known)
    }

    fn native_names(&self, extension: ModuleId) -> IndexSet<&str> {
        let found = &self.modules.table[extension];
        let in_stub = found.body.iter().filter_map(|statement| {
            let function = statement.as_function_def_stmt().map(|node| node.name.as_str());
            function.or(statement.as_class_def_stmt().map(|node| node.name.as_str()))
        });
        found.offers.iter().map(String::as_str).chain(in_stub).collect()
    }

    /// The error for a name that a package has only in its Python half, or not at all.
    pub(super) fn not_in_facade(&self, module: ModuleId, name: &str, span: Span) -> Option<Diagnostic> {
        let modules = self.modules;
        let (shown, facade) = (&modules.table[module].name, modules.table[module].facade.as_ref()?);
        let usable = facade.names.iter().filter(|(_, export)| **export != Export::PythonOnly);
        if !facade.names.contains_key(name) {
            let hint = did_you_mean(name, usable.map(|(name, _)| name.as_str()));
            let message = format!("module `{shown}` has no `{name}`");
            return Some(Diagnostic { hint, ..Diagnostic::new(Code::NoAttribute, span, message) });
        }
        let top = shown.split('.').next().unwrap_or_default();
        let in_package = modules.table.iter().filter(|(_, other)| {
            other.origin == Origin::Extension && other.name.split('.').next() == Some(top)
        });
        let natives: IndexSet<_> =
            facade.natives.iter().copied().chain(in_package.map(|(id, _)| id)).collect();
        let describe = |&id: &ModuleId| {
            let names = self.native_names(id);
            let mut listed: Vec<_> =
                names.iter().filter(|name| !name.starts_with("__")).map(|name| format!("`{name}`")).collect();
            if listed.len() > MOST_LISTED {
                listed.splice(MOST_LISTED.., ["and more".to_owned()]);
            }
            let offers = if listed.is_empty() {
                String::new()
            } else {
                format!(", which offers {}", listed.join(", "))
            };
            format!("`{}`{offers}", modules.table[id].name)
        };
        let natives: Vec<_> = natives.iter().map(describe).collect();
        let hint = (!natives.is_empty()).then(|| format!("the native module is {}", natives.join("; or ")));
        let message = format!(
            "`{shown}.{name}` exists only in the package's Python half, which postc does not compile"
        );
        Some(Diagnostic { hint, ..Diagnostic::new(Code::Unsupported, span, message) })
    }
}
