//! The names that a module defines and imports.

use ruff_python_ast::{self as ast, Stmt};

use super::Scope;
use super::declarer::Declarer;
use super::rebinding::Binding;
use super::symbols::{Entry, Global, GlobalSource, Symbol, simple_assignment};
use crate::diagnostics::{Code, Span};
use crate::resolve::scopes::{Scopes, Variable, Write, WriteKind};
use crate::resolve::top_level_flag;
use crate::resolve::{ModuleId, Origin, import_source};
use crate::syntax::walk_all;
use crate::tree::special::Special;
use crate::tree::types::DefId;
use crate::typeck::report::Report;
use rustc_hash::FxHashSet;

/// A definition that stands directly in its module is a declaration, and makes no variable.
fn top_level_writes<'a>(
    variable: &'a Variable<'a>,
    is_redefined: bool,
) -> impl Iterator<Item = &'a Write<'a>> {
    let is_declaration =
        |write: &Write| write.kind == WriteKind::Definition && !write.is_in_block && !write.is_declared;
    variable.assignments().filter(move |write| is_redefined || !is_declaration(write))
}

/// The names that several `def` statements give a function, other than as its overloads.
fn redefined_functions(body: &[Stmt]) -> FxHashSet<&str> {
    let is_overload = |it: &ast::Decorator| top_level_flag(&it.expression) == Some("overload");
    let defs = body.iter().filter_map(Stmt::as_function_def_stmt);
    let names =
        defs.filter(|node| !node.decorator_list.iter().any(is_overload)).map(|node| node.name.as_str());
    let mut seen = FxHashSet::default();
    names.filter(|&name| !seen.insert(name)).collect()
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_module(&mut self, id: ModuleId) {
        let module = &self.decls.modules.table[id];
        let variables = &self.decls.scopes[id][Scopes::MODULE].variables;
        let source = if self.dialect().is_lazy { GlobalSource::Lazy } else { GlobalSource::TopLevel };
        let redefined = redefined_functions(if self.decls.is_permissive(id) { &module.body } else { &[] });
        for (&name, variable) in variables {
            let writes = || top_level_writes(variable, redefined.contains(name));
            let Some(last) = writes().map(|write| u32::from(write.end)).max() else {
                continue;
            };
            self.decls.namespaces[id].variables.insert(name, last);
            let annotation = writes().find_map(|write| write.annotation);
            let is_rebound = variable.is_written_by_closure;
            let global =
                Global { annotation, is_rebound, ..Global::new(name, Scope::of(id), source.clone()) };
            let at = Span { file: module.file, start: last - 1, end: last };
            let symbol = Symbol::Variable(self.decls.globals.push(global));
            self.define(name, Entry::Symbol(symbol), at);
        }
        walk_all(&module.body, |statement| self.declare_import(statement), |_| false);
        for name in &module.settled.unbound {
            let global = self.decls.globals.push(Global::new(name, Scope::of(id), GlobalSource::Unbound));
            self.decls.namespaces[id].unbound.insert(name, global);
        }
        for statement in &module.body {
            match statement {
                Stmt::FunctionDef(node) => self.declare_module_function(node),
                Stmt::ClassDef(node) if module.origin != Origin::Extension => {
                    let class = self.declare_class(node);
                    self.define(&node.name, Entry::Symbol(Symbol::Class(class)), self.span(&node.name));
                }
                Stmt::TypeAlias(node) => {
                    let name = node.name.as_name_expr().map_or("", |name| &name.id);
                    let alias = Global::new(name, Scope::of(id), GlobalSource::Internal);
                    let alias = self.decls.globals.push(Global {
                        value: Some(&node.value),
                        alias: Some(node),
                        ..alias
                    });
                    self.define(name, Entry::Symbol(Symbol::Alias(alias)), self.span(&*node.name));
                }
                _ => match simple_assignment(statement) {
                    Some((name, value)) if variables[name.id.as_str()].writes.len() == 1 => {
                        self.declare_value(&name.id, value)
                    }
                    _ => {}
                },
            }
        }
        if module.origin == Origin::Program {
            self.declare_inner_classes();
        }
        self.find_implicit_optionals();
    }

    fn declare_module_function(&mut self, node: &'a ast::StmtFunctionDef) {
        let def = self.declare_function(node, None);
        let (span, namespace) = (self.span(node), &mut self.decls.namespaces[self.module]);
        if let Some(last) = namespace.variables.get_mut(node.name.as_str()) {
            *last = span.end.max(*last);
            self.decls.def_statements.insert(span, def);
            return;
        }
        match namespace.entries.get(node.name.as_str()) {
            Some(&Entry::Symbol(Symbol::Def(first))) => self.decls.defs[first].overloads.push(def),
            _ => self.define(&node.name, Entry::Symbol(Symbol::Def(def)), self.span(&node.name)),
        }
    }

    /// The name of a function with a decorator of the program's own holds whatever that returns.
    pub(super) fn rebind_if_wrapped(&mut self, def: DefId) {
        let (module, Some(node), false) = (
            self.decls.defs[def].module,
            self.decls.defs[def].node,
            self.decls.defs[def].wrappers.is_empty(),
        ) else {
            return;
        };
        if self.decls.def_statements.contains_key(&self.span(node)) {
            return;
        }
        let global =
            self.decls.globals.push(Global::new(&node.name, Scope::of(module), GlobalSource::TopLevel));
        let (span, namespace) = (self.span(node), &mut self.decls.namespaces[module]);
        namespace.entries.insert(node.name.as_str().into(), Entry::Symbol(Symbol::Variable(global)));
        namespace.variables.insert(&node.name, span.end);
        self.decls.def_statements.insert(span, def);
    }

    fn declare_value(&mut self, name: &str, value: &'a ast::Expr) {
        let module = self.module;
        let is_library = self.decls.is_library(module);
        let entry = &mut self.decls.namespaces[module].entries[name];
        let intrinsic = value
            .as_call_expr()
            .filter(|call| call.func.as_name_expr().is_some_and(|f| f.id == "__intrinsic__"));
        if let Some(call) = intrinsic.filter(|_| is_library) {
            let text = call.arguments.args.first().and_then(ast::Expr::as_string_literal_expr);
            let special = text.and_then(|text| Special::from_name(text.value.to_str()));
            *entry = Entry::Symbol(Symbol::Special(special.unwrap_or(Special::Unsupported)));
        } else if let Entry::Symbol(Symbol::Variable(global)) = *entry {
            self.decls.globals[global].value = Some(value);
        }
    }

    /// `rebinding.rs` sees to a program's imports that are in a function, or whose name has other values.
    fn bind_import(&mut self, name: &'a str, source: Entry, alias: &ast::Alias) {
        if self.decls.modules.table[self.module].origin != Origin::Program {
            return self.define(name, source, self.span(alias));
        }
        let variable = self.decls.scopes[self.module][Scopes::MODULE].variables.get(name);
        let (namespace, end) = (&mut self.decls.namespaces[self.module], alias.range.end());
        if variable.is_some_and(|variable| variable.writes.iter().any(|write| write.end == end)) {
            namespace.entries.entry(name.into()).or_insert(source.clone());
        }
        namespace.imports.push(Binding { name, end, source });
    }

    fn declare_import(&mut self, statement: &'a Stmt) {
        let module = self.module;
        let as_entry = |found: Option<ModuleId>| Entry::Symbol(found.map_or(Symbol::Broken, Symbol::Module));
        match statement {
            Stmt::Import(import) => {
                for alias in &import.names {
                    let root = alias.name.split('.').next().unwrap_or_default();
                    let (name, target) =
                        alias.asname.as_ref().map_or((root, root), |name| (name, &alias.name));
                    let found = self
                        .decls
                        .modules
                        .find(module, &alias.name)
                        .and(self.decls.modules.find(module, target));
                    self.bind_import(name, as_entry(found), alias);
                }
            }
            Stmt::ImportFrom(import) => {
                let source = import_source(import, &self.decls.modules.table[module].package);
                let found = self.decls.modules.find(module, &source);
                for alias in &import.names {
                    if alias.name.as_str() == "*" {
                        self.decls.namespaces[module]
                            .star_imports
                            .extend(found.map(|source| (source, alias.range.end())));
                        self.decls.namespaces[module].is_incomplete |=
                            found.is_none() && self.decls.is_flawed;
                        continue;
                    }
                    let entry = match found {
                        Some(source) if source != module => Entry::Import(source, alias.name.as_str().into()),
                        _ => as_entry(self.decls.modules.find(module, &format!("{source}.{}", alias.name))),
                    };
                    self.bind_import(alias.asname.as_ref().unwrap_or(&alias.name), entry, alias);
                }
            }
            _ => {}
        }
    }

    pub(super) fn verify_import(&mut self, statement: &Stmt) {
        let (importer, Stmt::ImportFrom(import)) = (self.module, statement) else { return };
        let Some(source) = self
            .decls
            .modules
            .find(importer, &import_source(import, &self.decls.modules.table[importer].package))
        else {
            return;
        };
        for alias in import.names.iter().filter(|alias| alias.name.as_str() != "*") {
            if self.decls.is_hidden(importer, source, &alias.name)
                || self.decls.exported(source, &alias.name).is_none()
            {
                self.report(self.decls.not_in_module(source, &alias.name, self.span(&alias.name)));
            }
        }
    }

    pub fn define(&mut self, name: &str, entry: Entry, span: Span) {
        let module = self.module;
        let old = self.decls.namespaces[module].entries.insert(name.into(), entry.clone());
        let conflicts =
            old.is_some_and(|old| old != entry && ![&old, &entry].contains(&&Entry::Symbol(Symbol::Broken)));
        if conflicts && self.decls.modules.table[module].origin != Origin::Extension {
            let hint = "a function, class or import keeps its name for the whole module; rename one of them";
            self.error_with_hint(Code::BadDefinition, span, format!("`{name}` is defined twice"), Some(hint));
        }
    }
}
