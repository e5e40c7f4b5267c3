//! The names of each module.

use ruff_python_ast::{self as ast, Stmt};

use super::Scope;
use crate::diagnostics::{Code, Span};
use crate::ids::IndexMap;
use crate::resolve::scopes::{Scopes, Variable, Write, WriteKind};
use crate::resolve::{ModuleId, Origin, import_source};
use crate::syntax::walk_all;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::special::{Group, Special};
use crate::typeck::tree::{Expr, GlobalId};
use crate::typeck::types::{ClassId, DefId, Name, Ty};

/// Longer chains of imports and aliases than this are taken to be circular.
const LONGEST_CHAIN: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    Class(ClassId),
    Def(DefId),
    Variable(GlobalId),
    /// A `type` statement, or a variable whose one value is a type.
    Alias(GlobalId),
    TypeVar(Name),
    Module(ModuleId),
    Special(Special),
    /// A name in an extension module.
    Foreign(ModuleId, Name),
    /// Why it means nothing has been reported.
    Broken,
}

#[derive(Clone, PartialEq)]
enum Entry {
    Symbol(Symbol),
    Import(ModuleId, Name),
}

#[derive(Default)]
pub struct Namespace<'a> {
    entries: IndexMap<Name, Entry>,
    star_imports: Vec<ModuleId>,
    /// What the top level assigns, each with where its last assignment ends.
    pub variables: IndexMap<&'a str, u32>,
}

impl Namespace<'_> {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(|name| &**name)
    }
}

#[derive(Clone, PartialEq)]
pub enum GlobalSource {
    /// Set by the module's top level.
    TopLevel,
    /// Computed on first use.
    Lazy,
    /// An extension module, or a name imported from one.
    Foreign(Option<Name>),
    /// The compiler's own.
    Internal,
}

pub struct Global<'a> {
    pub name: Name,
    pub scope: Scope,
    pub source: GlobalSource,
    pub annotation: Option<&'a ast::Expr>,
    /// Its value, if it is assigned once and outside any branch or loop.
    pub value: Option<&'a ast::Expr>,
    /// Which item of the value it is, in a class's `A, B = ...`.
    pub position: Option<usize>,
    pub alias: Option<&'a ast::StmtTypeAlias>,
    pub ty: Option<Ty>,
    pub constant: Option<Expr>,
}

impl Global<'_> {
    pub fn new(name: &str, scope: Scope, source: GlobalSource) -> Self {
        Self {
            name: name.into(),
            scope,
            source,
            annotation: None,
            value: None,
            position: None,
            alias: None,
            ty: None,
            constant: None,
        }
    }
}

/// The name and value of `name = value` or `name: type = value`.
pub fn simple_assignment(statement: &Stmt) -> Option<(&ast::ExprName, &ast::Expr)> {
    match statement {
        Stmt::Assign(assign) if assign.targets.len() == 1 => {
            Some((assign.targets[0].as_name_expr()?, &assign.value))
        }
        Stmt::AnnAssign(assign) => Some((assign.target.as_name_expr()?, assign.value.as_deref()?)),
        _ => None,
    }
}

/// A definition that stands directly in its module is a declaration, and makes no variable.
fn top_level_writes<'a>(variable: &'a Variable<'a>) -> impl Iterator<Item = &'a Write<'a>> {
    let is_declaration = |write: &Write| write.kind == WriteKind::Definition && !write.is_in_block;
    variable.assignments().filter(move |write| !write.is_declared && !is_declaration(write))
}

impl<'a> Checker<'a> {
    pub fn declare_program(&mut self) {
        self.namespaces = self.modules.table.map(|_| Namespace::default());
        for module in self.modules.table.ids() {
            self.declaring(Scope::of(module), |this| this.declare_module(module));
        }
        self.find_array_class();
        for def in self.defs.ids() {
            self.declaring(Scope::of(self.defs[def].module), |this| {
                this.complete_function(def);
                this.rebind_if_wrapped(def);
            });
        }
        for class in self.classes.ids() {
            self.complete_class(class);
        }
        self.link_classes();
        self.memo.is_declared = true;
        for def in self.defs.ids().filter(|&def| self.defs[def].kernel.is_some()).collect::<Vec<_>>() {
            self.declaring(Scope::of(self.defs[def].module), |this| this.verify_kernel(def));
        }
        for (id, module) in self.modules.table.iter().filter(|(_, module)| module.origin != Origin::Extension)
        {
            self.declaring(Scope::of(id), |this| {
                walk_all(&module.body, |statement| this.verify_import(statement), |_| false)
            });
        }
    }

    fn declare_module(&mut self, id: ModuleId) {
        let module = &self.modules.table[id];
        walk_all(&module.body, |statement| self.declare_import(statement), |_| false);
        let variables = &self.scopes[id][Scopes::MODULE].variables;
        let source = if self.is_library(id) { GlobalSource::Lazy } else { GlobalSource::TopLevel };
        for (&name, variable) in variables {
            let Some(last) = top_level_writes(variable).map(|write| u32::from(write.end)).max() else {
                continue;
            };
            self.namespaces[id].variables.insert(name, last);
            let annotation = top_level_writes(variable).find_map(|write| write.annotation);
            let global = Global { annotation, ..Global::new(name, Scope::of(id), source.clone()) };
            let at = Span { file: module.file, start: last - 1, end: last };
            let symbol = Symbol::Variable(self.globals.push(global));
            self.define(name, Entry::Symbol(symbol), at);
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
                    let alias =
                        self.globals.push(Global { value: Some(&node.value), alias: Some(node), ..alias });
                    self.define(name, Entry::Symbol(Symbol::Alias(alias)), self.span(&*node.name));
                }
                _ => match simple_assignment(statement) {
                    Some((name, value)) if top_level_writes(&variables[name.id.as_str()]).count() == 1 => {
                        self.declare_value(&name.id, value)
                    }
                    _ => {}
                },
            }
        }
    }

    fn declare_module_function(&mut self, node: &'a ast::StmtFunctionDef) {
        let def = self.declare_function(node, None);
        match self.namespaces[self.scope().module].entries.get(node.name.as_str()) {
            Some(&Entry::Symbol(Symbol::Def(first))) => self.defs[first].overloads.push(def),
            _ => self.define(&node.name, Entry::Symbol(Symbol::Def(def)), self.span(&node.name)),
        }
    }

    /// The name of a function with a decorator of the program's own holds whatever that returns.
    fn rebind_if_wrapped(&mut self, def: DefId) {
        let (module, Some(node), false) =
            (self.defs[def].module, self.defs[def].node, self.defs[def].wrappers.is_empty())
        else {
            return;
        };
        let global = self.globals.push(Global::new(&node.name, Scope::of(module), GlobalSource::TopLevel));
        let (span, namespace) = (self.span(node), &mut self.namespaces[module]);
        namespace.entries.insert(node.name.as_str().into(), Entry::Symbol(Symbol::Variable(global)));
        namespace.variables.insert(&node.name, span.end);
        self.memo.wrapped_defs.insert(span, def);
    }

    fn declare_value(&mut self, name: &str, value: &'a ast::Expr) {
        let module = self.scope().module;
        let is_library = self.is_library(module);
        let entry = &mut self.namespaces[module].entries[name];
        let intrinsic = value
            .as_call_expr()
            .filter(|call| call.func.as_name_expr().is_some_and(|f| f.id == "__intrinsic__"));
        if let Some(call) = intrinsic.filter(|_| is_library) {
            let text = call.arguments.args.first().and_then(ast::Expr::as_string_literal_expr);
            let special = text.and_then(|text| Special::from_name(text.value.to_str()));
            *entry = Entry::Symbol(Symbol::Special(special.unwrap_or(Special::Unsupported)));
        } else if let Entry::Symbol(Symbol::Variable(global)) = *entry {
            self.globals[global].value = Some(value);
        }
    }

    /// An import anywhere in a module binds its names in the whole module.
    fn declare_import(&mut self, statement: &'a Stmt) {
        let module = self.scope().module;
        let as_entry = |found: Option<ModuleId>| Entry::Symbol(found.map_or(Symbol::Broken, Symbol::Module));
        match statement {
            Stmt::Import(import) => {
                for alias in &import.names {
                    let root = alias.name.split('.').next().unwrap_or_default();
                    let (name, target) =
                        alias.asname.as_ref().map_or((root, root), |name| (name, &alias.name));
                    let found = self.modules.find(module, &alias.name).and(self.modules.find(module, target));
                    self.define(name, as_entry(found), self.span(alias));
                }
            }
            Stmt::ImportFrom(import) => {
                let source = import_source(import, &self.modules.table[module].package);
                let found = self.modules.find(module, &source);
                for alias in &import.names {
                    if alias.name.as_str() == "*" {
                        self.namespaces[module].star_imports.extend(found);
                        continue;
                    }
                    let entry = match found {
                        Some(source) if source != module => Entry::Import(source, alias.name.as_str().into()),
                        _ => as_entry(self.modules.find(module, &format!("{source}.{}", alias.name))),
                    };
                    self.define(alias.asname.as_ref().unwrap_or(&alias.name), entry, self.span(alias));
                }
            }
            _ => {}
        }
    }

    fn verify_import(&mut self, statement: &Stmt) {
        let (importer, Stmt::ImportFrom(import)) = (self.scope().module, statement) else { return };
        let Some(source) =
            self.modules.find(importer, &import_source(import, &self.modules.table[importer].package))
        else {
            return;
        };
        for alias in import.names.iter().filter(|alias| alias.name.as_str() != "*") {
            let is_hidden = self.is_library(source)
                && !self.in_library()
                && alias.name.starts_with('_')
                && !alias.name.ends_with("__");
            if is_hidden || self.exported(source, &alias.name).is_none() {
                self.not_in_module(source, &alias.name, self.span(&alias.name));
            }
        }
    }

    fn define(&mut self, name: &str, entry: Entry, span: Span) {
        let module = self.scope().module;
        let old = self.namespaces[module].entries.insert(name.into(), entry.clone());
        let conflicts =
            old.is_some_and(|old| old != entry && ![&old, &entry].contains(&&Entry::Symbol(Symbol::Broken)));
        if conflicts && self.modules.table[module].origin != Origin::Extension {
            let hint = "a function, class or import keeps its name for the whole module; rename one of them";
            self.error_with_hint(Code::BadDefinition, span, format!("`{name}` is defined twice"), Some(hint));
        }
    }

    /// What `module.name` means to another module.
    pub fn exported(&self, module: ModuleId, name: &str) -> Option<Symbol> {
        self.exported_within(module, name, LONGEST_CHAIN)
    }

    fn exported_within(&self, module: ModuleId, name: &str, steps: usize) -> Option<Symbol> {
        let found = &self.modules.table[module];
        if found.origin == Origin::Extension {
            return Some(Symbol::Foreign(module, name.into()));
        }
        if found.facade.is_some() {
            return self.export_symbol(self.modules.export(module, name)?, steps);
        }
        let starred = || {
            let sources = self.namespaces[module].star_imports.iter().copied();
            let natives = sources.filter(|&source| self.modules.table[source].origin == Origin::Extension);
            self.export_symbol(self.modules.starred(&natives.collect(), name)?, steps)
        };
        let submodule = || {
            let package = if module == crate::resolve::Modules::ENTRY { &found.package } else { &found.name };
            self.modules.find(module, &format!("{package}.{name}")).map(Symbol::Module)
        };
        self.own_symbol(module, name, steps)
            .or_else(submodule)
            .or_else(starred)
            .or(found.is_broken.then_some(Symbol::Broken))
    }

    pub(super) fn own_symbol(&self, module: ModuleId, name: &str, steps: usize) -> Option<Symbol> {
        let (namespace, steps) = (&self.namespaces[module], steps.checked_sub(1)?);
        match namespace.entries.get(name) {
            Some(Entry::Symbol(Symbol::Variable(global))) => Some(self.classify(*global, steps)),
            Some(Entry::Symbol(symbol)) => Some(symbol.clone()),
            Some(Entry::Import(source, name)) => {
                Some(self.exported_within(*source, name, steps).unwrap_or(Symbol::Broken))
            }
            None if name.starts_with('_') => None,
            None => namespace
                .star_imports
                .iter()
                .rev()
                .find_map(|&source| self.starred_symbol(source, name, steps / 2)),
        }
    }

    /// The function that an extension's stub declares.
    pub fn stub_function(&self, module: ModuleId, name: &str) -> Option<DefId> {
        match self.namespaces[module].entries.get(name)? {
            Entry::Symbol(Symbol::Def(def)) => Some(*def),
            _ => None,
        }
    }

    /// A variable with one value may be another name for a definition, a type, or a type variable.
    fn classify(&self, id: GlobalId, steps: usize) -> Symbol {
        let global = &self.globals[id];
        let (module, Some(value)) = (global.scope.module, global.value) else { return Symbol::Variable(id) };
        let special = |expr| match self.path_within(module, expr, steps / 2) {
            Some(Symbol::Special(special)) => Some(special),
            _ => None,
        };
        match (global.annotation.map(special), value.as_call_expr().and_then(|call| special(&call.func))) {
            (Some(Some(Special::TypeAlias)), _) | (None, Some(Special::NewType)) => Symbol::Alias(id),
            (Some(_), _) => Symbol::Variable(id),
            (None, Some(Special::TypeVar)) => Symbol::TypeVar(global.name.clone()),
            (None, _) => match self.path_within(module, value, steps / 2) {
                Some(Symbol::Variable(_) | Symbol::Foreign(..)) => Symbol::Variable(id),
                Some(symbol) => symbol,
                None if self.is_type_within(module, value, steps / 2) => Symbol::Alias(id),
                None => Symbol::Variable(id),
            },
        }
    }

    fn is_type_within(&self, module: ModuleId, expr: &ast::Expr, steps: usize) -> bool {
        match expr {
            ast::Expr::BinOp(union) if union.op == ast::Operator::BitOr => {
                [&union.left, &union.right].iter().any(|side| self.is_type_within(module, side, steps))
            }
            ast::Expr::Subscript(generic) => match self.path_within(module, &generic.value, steps) {
                Some(Symbol::Class(class)) => !self.is_enum_definition(class),
                _ => self.is_type_within(module, &generic.value, steps),
            },
            _ => match self.path_within(module, expr, steps) {
                Some(Symbol::Special(special)) => special.group() == Group::Annotation,
                found => matches!(found, Some(Symbol::Class(_) | Symbol::Alias(_))),
            },
        }
    }

    /// What a name means in a module's own code.
    pub fn global_symbol(&self, module: ModuleId, name: &str) -> Option<Symbol> {
        if let Some(known) = self.memo.symbols.borrow().get(&module).and_then(|names| names.get(name)) {
            return known.clone();
        }
        let found = self.symbol_within(module, name, LONGEST_CHAIN);
        if self.memo.is_declared {
            self.memo.symbols.borrow_mut().entry(module).or_default().insert(name.into(), found.clone());
        }
        found
    }

    fn symbol_within(&self, module: ModuleId, name: &str, steps: usize) -> Option<Symbol> {
        self.own_symbol(module, name, steps)
            .or_else(|| self.own_symbol(self.modules.library("builtins")?, name, LONGEST_CHAIN))
    }

    /// What `name` or `module.name` means, if no local variable hides it.
    pub fn path(&self, expr: &ast::Expr) -> Option<Symbol> {
        let mut root = expr;
        while let ast::Expr::Attribute(attribute) = root {
            root = &attribute.value;
        }
        let name = &root.as_name_expr()?.id;
        let is_hidden = self.is_local(name)
            || self.scope().type_named(name).is_some()
            || self.class_body_value(name).is_some();
        if is_hidden { None } else { self.path_within(self.scope().module, expr, LONGEST_CHAIN) }
    }

    pub fn path_within(&self, module: ModuleId, expr: &ast::Expr, steps: usize) -> Option<Symbol> {
        match expr {
            ast::Expr::Name(name) if steps == LONGEST_CHAIN => self.global_symbol(module, &name.id),
            ast::Expr::Name(name) => self.symbol_within(module, &name.id, steps),
            ast::Expr::Attribute(attribute) => match self.path_within(module, &attribute.value, steps)? {
                Symbol::Module(source) => self.exported_within(source, &attribute.attr, steps),
                Symbol::Broken => Some(Symbol::Broken),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn special(&self, expr: &ast::Expr) -> Option<Special> {
        match self.path(expr)? {
            Symbol::Special(special) => Some(special),
            _ => None,
        }
    }

    /// `Broken` if the program does not load the hook's module.
    pub fn hook(&self, hook: Hook) -> Symbol {
        let find = || self.exported(self.modules.library(hook.module())?, hook.name());
        self.memo.hooks.get_or_init(hook, || find().unwrap_or(Symbol::Broken)).clone()
    }

    pub fn hook_class(&self, hook: Hook) -> ClassId {
        match self.hook(hook) {
            Symbol::Class(class) => class,
            _ => panic!("the standard library defines no class `{}`", hook.name()),
        }
    }

    pub fn hook_type(&mut self, hook: Hook, args: &[Ty]) -> Ty {
        self.class_type(self.hook_class(hook), args)
    }

    /// The type arguments of `ty`, if it is that class of the library.
    pub fn as_hook(&self, ty: Ty, hook: Hook) -> Option<Vec<Ty>> {
        self.is_hook(ty, hook).then(|| self.types.parts(ty))
    }

    pub fn is_hook(&self, ty: Ty, hook: Hook) -> bool {
        self.types.class_of(ty).is_some_and(|class| self.hook(hook) == Symbol::Class(class))
    }
}
