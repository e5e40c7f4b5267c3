//! Names that change what they mean as a program runs: variables that other code than their module's top level
//! assigns, and imports that must copy a value where others only name it.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::TextSize;
use rustc_hash::{FxHashMap, FxHashSet};

use super::declarer::Declarer;
use super::hooks::Hook;
use super::symbols::{Entry, Global, GlobalSource, Symbol};
use super::{Declarations, Scope};
use crate::resolve::scopes::{Scopes, WriteKind};
use crate::resolve::{Modules, Origin, top_level_flag};
use crate::syntax::walk_all;
use crate::tree::GlobalId;

/// A name that an import binds.
#[derive(Clone)]
pub struct Binding<'a> {
    pub name: &'a str,
    /// Where it ends in the text, as its `Write` does.
    pub end: TextSize,
    pub(super) source: Entry,
}

/// For each name that a function assigns through `global` or `nonlocal`, the names whose calls may lead there.
pub type Writers<'a> = FxHashMap<&'a str, FxHashSet<&'a str>>;

impl Declarations<'_> {
    /// `None` if that is an error of the import.
    pub fn imported(&self, binding: &Binding) -> Option<Symbol> {
        match &binding.source {
            Entry::Symbol(symbol) => Some(symbol.clone()),
            Entry::Import(module, name) => self.exported(*module, name),
        }
        .filter(|symbol| *symbol != Symbol::Broken)
    }

    /// For a variable of the library's that a program may assign, the names of the functions that do so for it.
    fn assigners(&self, global: GlobalId) -> Option<&[ast::Expr]> {
        let Global { value, scope, .. } = &self.globals[global];
        let call = value.filter(|_| self.is_library(scope.module))?.as_call_expr()?;
        let marker = self.path(scope.module, &call.func)?;
        let is_marked =
            [Hook::Assignable, Hook::InBothTiers].into_iter().any(|hook| marker == self.hook(hook));
        call.arguments.args.get(1..).filter(|_| is_marked)
    }

    /// Whether a variable can be given another value after an import has taken one from it.
    fn may_change(&self, id: GlobalId) -> bool {
        let global = &self.globals[id];
        global.is_rebound
            || self.is_shared_with_interpreter(id)
            || global.value.is_none() && self.modules.table[global.scope.module].is_used_unfinished
    }
}

impl<'a> Declarer<'a> {
    /// An import in a function binds its name in the whole module, where that has no other use for it.
    pub(super) fn bind_inner_imports(&mut self) {
        for Binding { name, source, .. } in self.decls.namespaces[self.module].imports.clone() {
            if self.is_free(name) {
                self.decls.namespaces[self.module].entries.insert(name.into(), source);
            }
        }
    }

    /// Finds each `module.name = ...` and `del module.name`, and each use of what assigns a variable of the library's.
    pub(super) fn mark_assigned_from_outside(&mut self) {
        let (modules, module, decls) = (self.decls.modules, self.module, &mut self.decls);
        let mut named = FxHashSet::default();
        let look = |expr: &'a ast::Expr| {
            if let Some(target) = expr.as_attribute_expr().filter(|target| !target.ctx.is_load())
                && let Some(Symbol::Module(owner)) = decls.path(module, &target.value)
            {
                if decls.modules.table[owner].origin == Origin::Program
                    && let Some(&Entry::Symbol(Symbol::Variable(global))) =
                        decls.namespaces[owner].entries.get(target.attr.as_str())
                {
                    (decls.globals[global].is_rebound, decls.globals[global].value) = (true, None);
                } else if let Some(Symbol::Variable(global)) = decls.exported(owner, &target.attr) {
                    decls.globals[global].is_rebound |= decls.assigners(global).is_some();
                }
            }
            named.extend(top_level_flag(expr));
            true
        };
        walk_all(&modules.table[module].body, |_| {}, look);
        named.extend(self.decls.namespaces[module].imports.iter().filter_map(
            |binding| match &binding.source {
                Entry::Import(_, name) => Some(&**name),
                Entry::Symbol(_) => None,
            },
        ));
        let is_named = |name: &ast::Expr| {
            name.as_string_literal_expr().is_some_and(|it| named.contains(it.value.to_str()))
        };
        let mut assigned: Vec<_> = self.decls.globals.ids().collect();
        assigned
            .retain(|&global| self.decls.assigners(global).is_some_and(|names| names.iter().any(is_named)));
        assigned.into_iter().for_each(|global| self.decls.globals[global].is_rebound = true);
    }

    /// An import copies its value if that may change, or if the name has other values too.
    pub(super) fn find_copying_imports(&mut self) {
        let (module, scopes) = (self.module, &self.decls.scopes[self.module]);
        let variables =
            scopes.iter().flat_map(|scope| scope.variables.values().map(move |variable| (scope, variable)));
        // For each import, whether its name is the module's, and whether anything else binds that.
        let places: FxHashMap<_, _> = variables
            .flat_map(|(scope, variable)| {
                let is_mixed = variable.writes.iter().any(|write| write.kind != WriteKind::Import);
                variable
                    .writes
                    .iter()
                    .filter(|write| write.kind == WriteKind::Import)
                    .map(move |write| (write.end, (scope.parent.is_none(), is_mixed)))
            })
            .collect();
        let bindings = std::mem::take(&mut self.decls.namespaces[module].imports);
        let (outer, inner): (Vec<_>, Vec<_>) =
            bindings.into_iter().partition(|binding| places.get(&binding.end).is_some_and(|place| place.0));
        for binding in &outer {
            if self.must_copy(binding) {
                self.make_variable(binding.name);
            }
        }
        let mut copies = outer;
        copies.retain(|binding| self.decls.namespaces[module].variables.contains_key(binding.name));
        for binding in inner {
            let is_live = matches!(binding.source, Entry::Import(source, _) if self.decls.modules.table[source].is_interpreted);
            if places.get(&binding.end).is_some_and(|place| place.1) || is_live || self.must_copy(&binding) {
                copies.push(binding);
            }
        }
        for (source, end) in self.decls.namespaces[module].star_imports.clone() {
            for (name, _) in self.decls.namespaces[source].variables.clone() {
                let binding = Binding { name, end, source: Entry::Import(source, name.into()) };
                let is_own = self.decls.namespaces[module].variables.contains_key(name);
                let is_free = !self.decls.namespaces[module].entries.contains_key(name);
                let changes = matches!(self.decls.imported(&binding), Some(Symbol::Variable(it)) if self.decls.may_change(it));
                if !name.starts_with('_') && changes && (is_own || is_free) {
                    self.make_variable(name);
                    copies.push(binding);
                }
            }
        }
        for binding in &copies {
            if let Some(last) = self.decls.namespaces[module].variables.get_mut(binding.name) {
                *last = (*last).max(binding.end.into());
            }
        }
        self.decls.namespaces[module].copies = copies;
    }

    fn is_free(&self, name: &str) -> bool {
        match self.decls.global_symbol(self.module, name) {
            Some(Symbol::Variable(global)) => self.decls.globals[global].source == GlobalSource::Unbound,
            found => found.is_none(),
        }
    }

    fn must_copy(&self, binding: &Binding) -> bool {
        match self.decls.imported(binding) {
            Some(Symbol::Variable(global)) if self.decls.may_change(global) => true,
            source => source.is_some() && source != self.decls.global_symbol(self.module, binding.name),
        }
    }

    fn make_variable(&mut self, name: &'a str) {
        let (namespace, globals) = (&mut self.decls.namespaces[self.module], &mut self.decls.globals);
        match namespace.entries.get(name) {
            Some(&Entry::Symbol(Symbol::Variable(global))) => globals[global].value = None,
            // That it is defined twice has been reported.
            Some(Entry::Symbol(Symbol::Class(_) | Symbol::Def(_) | Symbol::Alias(_))) => {}
            _ => {
                let variable = self.decls.scopes[self.module][Scopes::MODULE].variables.get(name);
                let is_rebound = variable.is_some_and(|variable| variable.is_written_by_closure);
                let global = Global {
                    is_rebound,
                    ..Global::new(name, Scope::of(self.module), GlobalSource::TopLevel)
                };
                namespace.entries.insert(name.into(), Entry::Symbol(Symbol::Variable(globals.push(global))));
                namespace.variables.insert(name, 0);
            }
        }
    }
}

/// Goes by names alone. What it misses costs a `TypeError`, where a narrowed variable turns out to have changed.
pub fn find_writers<'a>(modules: &'a Modules) -> Writers<'a> {
    let (mut writers, mut definitions) = (Writers::default(), Vec::new());
    for module in modules.table.values().filter(|module| module.origin == Origin::Program) {
        let note = |statement: &'a Stmt| match statement {
            Stmt::FunctionDef(ast::StmtFunctionDef { name, body, .. })
            | Stmt::ClassDef(ast::StmtClassDef { name, body, .. }) => definitions.push((name.as_str(), body)),
            _ => {}
        };
        walk_all(&module.body, note, |_| false);
    }
    let mut users = FxHashMap::<&str, Vec<&str>>::default();
    for &(definition, body) in &definitions {
        let declare = |statement: &'a Stmt| {
            if let Stmt::Global(ast::StmtGlobal { names, .. })
            | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) = statement
            {
                names.iter().for_each(|name| _ = writers.entry(name).or_default().insert(definition));
            }
        };
        let mut stored = Vec::new();
        let mention = |expr: &'a ast::Expr| {
            top_level_flag(expr).into_iter().for_each(|name| users.entry(name).or_default().push(definition));
            stored.extend(expr.as_attribute_expr().filter(|target| target.ctx.is_store()));
            true
        };
        walk_all(body, declare, mention);
        // `module.name = ...`, as far as the text can tell.
        let is_module =
            |name: &str| modules.table.values().any(|module| module.name.rsplit('.').next() == Some(name));
        stored.retain(|target| top_level_flag(&target.value).is_some_and(|it| it != "self" && is_module(it)));
        stored.into_iter().for_each(|target| _ = writers.entry(&target.attr).or_default().insert(definition));
    }
    for found in writers.values_mut() {
        let mut waiting: Vec<_> = found.iter().copied().collect();
        while let Some(name) = waiting.pop() {
            waiting.extend(users.get(name).into_iter().flatten().filter(|&&user| found.insert(user)));
        }
    }
    writers
}
