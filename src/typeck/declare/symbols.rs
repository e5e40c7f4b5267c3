//! What each name of a module means.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{TextRange, TextSize};
use rustc_hash::FxHashSet;

use super::hooks::Hook;
use super::rebinding::Binding;
use super::{Declarations, Scope};
use crate::ids::IndexMap;
use crate::resolve::scopes::ScopeId;
use crate::resolve::{ModuleId, Origin};
use crate::tree::GlobalId;
use crate::tree::special::{Group, Special};
use crate::tree::types::{ClassId, DefId, Name};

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
pub enum Entry {
    Symbol(Symbol),
    Import(ModuleId, Name),
}

#[derive(Default)]
pub struct Namespace<'a> {
    pub(super) entries: IndexMap<Name, Entry>,
    pub(super) star_imports: Vec<(ModuleId, TextSize)>,
    /// What a program's imports bind, until it is known which of them are `copies`.
    pub(super) imports: Vec<Binding<'a>>,
    /// The imports that assign a variable.
    pub copies: Vec<Binding<'a>>,
    /// It imports `*` from a module that was not found.
    pub(super) is_incomplete: bool,
    /// What the top level assigns, each with where its last assignment ends.
    pub variables: IndexMap<&'a str, u32>,
    /// The classes that a function or class defines, by name, each with the scope that has it.
    pub(super) inner_classes: IndexMap<&'a str, Vec<(ScopeId, ClassId)>>,
    /// The variables of a function that the methods of a class inside it use.
    pub(super) captures: Vec<(ScopeId, ClassId, GlobalId)>,
    /// The annotations that admit `None` although they do not say so.
    pub given_none: FxHashSet<TextRange>,
    /// The names that only code which never runs would bind.
    pub(super) unbound: IndexMap<&'a str, GlobalId>,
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
    /// A class in a class.
    Class(ClassId),
    /// Only code that never runs would set it.
    Unbound,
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
    /// The method that a class attribute is, if its value is a function.
    pub forwarder: Option<DefId>,
    pub alias: Option<&'a ast::StmtTypeAlias>,
    /// Other code than its module's top level assigns it.
    pub is_rebound: bool,
    /// Of a class attribute that has a base's value until it is assigned: the one whose type it shares.
    pub typed_as: Option<GlobalId>,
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
            forwarder: None,
            alias: None,
            is_rebound: false,
            typed_as: None,
        }
    }
}

/// The names that an annotation mentions, in its strings too.
pub fn names_in(annotation: &ast::Expr) -> Vec<Name> {
    let names = std::cell::RefCell::new(Vec::new());
    any_over_expr(annotation, &|part| {
        match part {
            ast::Expr::Name(name) => names.borrow_mut().push(name.id.as_str().into()),
            ast::Expr::StringLiteral(text) => {
                let words = text.value.to_str().split(|c: char| !c.is_alphanumeric() && c != '_');
                names.borrow_mut().extend(words.map(Name::from));
            }
            _ => {}
        }
        false
    });
    names.into_inner()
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

impl Declarations<'_> {
    /// What `module.name` means to another module.
    pub fn exported(&self, module: ModuleId, name: &str) -> Option<Symbol> {
        self.exported_within(module, name, LONGEST_CHAIN)
    }

    /// Whether `module.name` is private to the library, and `user` is outside that.
    pub fn is_hidden(&self, user: ModuleId, module: ModuleId, name: &str) -> bool {
        self.is_library(module)
            && !self.is_library(user)
            && name.starts_with('_')
            && !name.ends_with("__")
            && !match self.exported(module, name) {
                Some(Symbol::Class(class)) => self.classes[class].is_exposed,
                Some(Symbol::Def(def)) => self.defs[def].is_exposed,
                _ => false,
            }
    }

    fn exported_within(&self, module: ModuleId, name: &str, steps: usize) -> Option<Symbol> {
        let found = &self.modules.table[module];
        if found.origin == Origin::Extension {
            return Some(Symbol::Foreign(module, name.into()));
        }
        // What an extension offers is known only in part.
        let starred = || {
            let mut sources = self.namespaces[module].star_imports.iter().rev().map(|&(source, _)| source);
            let source = sources.find(|&source| self.modules.table[source].origin == Origin::Extension)?;
            (!name.starts_with('_')).then(|| Symbol::Foreign(source, name.into()))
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
            Some(&Entry::Symbol(Symbol::Class(class))) if self.classes[class].is_broken => {
                Some(Symbol::Broken)
            }
            Some(Entry::Symbol(symbol)) => Some(symbol.clone()),
            Some(Entry::Import(source, name)) => {
                Some(self.exported_within(*source, name, steps).unwrap_or(Symbol::Broken))
            }
            None if name.starts_with('_') => None,
            None => namespace
                .star_imports
                .iter()
                .rev()
                .find_map(|&(source, _)| self.starred_symbol(source, name, steps / 2)),
        }
    }

    /// What `from source import *` brings. Of an extension, that is the names that it is known to have.
    fn starred_symbol(&self, source: ModuleId, name: &str, steps: usize) -> Option<Symbol> {
        let found = &self.modules.table[source];
        if found.origin != Origin::Extension {
            return self.own_symbol(source, name, steps);
        }
        let in_stub = found.body.iter().filter_map(|statement| {
            let function = statement.as_function_def_stmt().map(|node| node.name.as_str());
            function.or(statement.as_class_def_stmt().map(|node| node.name.as_str()))
        });
        let mut known = found.offers.iter().map(String::as_str).chain(in_stub);
        known.any(|each| each == name).then(|| Symbol::Foreign(source, name.into()))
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
            (None, Some(Special::SizedAs)) => {
                let chosen = value.as_call_expr().and_then(|call| self.sized_alternative(call));
                chosen.and_then(|it| self.path_within(module, it, steps / 2)).unwrap_or(Symbol::Broken)
            }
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
        let known = self.symbols.as_ref().map(|symbols| &symbols[module]);
        if let Some(found) = known.and_then(|known| known.borrow().get(name).cloned()) {
            return found;
        }
        let found = self.symbol_within(module, name, LONGEST_CHAIN);
        if let Some(known) = known {
            known.borrow_mut().insert(name.into(), found.clone());
        }
        found
    }

    fn symbol_within(&self, module: ModuleId, name: &str, steps: usize) -> Option<Symbol> {
        self.own_symbol(module, name, steps)
            .or_else(|| self.own_symbol(self.modules.library("builtins")?, name, LONGEST_CHAIN))
            .or_else(|| self.namespaces[module].unbound.get(name).map(|&global| Symbol::Variable(global)))
            .or_else(|| self.namespaces[module].is_incomplete.then_some(Symbol::Broken))
    }

    /// What `name` or `package.name` means in a module's own code.
    pub fn path(&self, module: ModuleId, expr: &ast::Expr) -> Option<Symbol> {
        self.path_within(module, expr, LONGEST_CHAIN)
    }

    pub fn special(&self, module: ModuleId, expr: &ast::Expr) -> Option<Special> {
        match self.path(module, expr)? {
            Symbol::Special(special) => Some(special),
            _ => None,
        }
    }

    pub(super) fn path_within(&self, module: ModuleId, expr: &ast::Expr, steps: usize) -> Option<Symbol> {
        match expr {
            ast::Expr::Name(name)
                if let Some(inner) = self.inner_symbol(module, &name.id, name.range.start()) =>
            {
                Some(inner)
            }
            ast::Expr::Name(name) if steps == LONGEST_CHAIN => self.global_symbol(module, &name.id),
            ast::Expr::Name(name) => self.symbol_within(module, &name.id, steps),
            ast::Expr::Attribute(attribute) => match self.path_within(module, &attribute.value, steps)? {
                Symbol::Module(source) => self.exported_within(source, &attribute.attr, steps),
                Symbol::Class(outer) => self.member_class(outer, &attribute.attr).map(Symbol::Class),
                Symbol::Broken => Some(Symbol::Broken),
                _ => None,
            },
            _ => None,
        }
    }

    /// `Broken` if the program does not load the hook's module.
    pub fn hook(&self, hook: Hook) -> Symbol {
        let find = || self.exported(self.modules.library(hook.module())?, hook.name());
        self.hooks.get_or_init(hook, || find().unwrap_or(Symbol::Broken)).clone()
    }

    /// Whether this is the hook, or one of its overloads.
    pub fn is_hook_function(&self, def: DefId, hook: Hook) -> bool {
        matches!(self.hook(hook), Symbol::Def(first) if self.defs[first].overloads.contains(&def))
    }

    pub fn hook_class(&self, hook: Hook) -> ClassId {
        match self.hook(hook) {
            Symbol::Class(class) => class,
            _ => panic!("the standard library defines no class `{}`", hook.name()),
        }
    }

    /// Adds the `TypeVar`s that an annotation mentions.
    pub fn find_type_variables(&self, module: ModuleId, annotation: &ast::Expr, found: &mut Vec<Name>) {
        for name in names_in(annotation) {
            if let Some(Symbol::TypeVar(variable)) = self.global_symbol(module, &name)
                && !found.contains(&variable)
            {
                found.push(variable);
            }
        }
    }

    pub fn builtin(&self, name: &str) -> Option<Symbol> {
        self.exported(self.modules.library("builtins")?, name)
    }

    /// Whether an annotation leaves the type to be inferred: a `Final`, `ClassVar` or generic class alone.
    pub fn is_bare(&self, module: ModuleId, annotation: &ast::Expr) -> bool {
        match self.path(module, annotation) {
            _ if self.is_permissive(module) && self.has_bare_generic(module, annotation) => true,
            Some(Symbol::Class(class)) => !self.classes[class].params.is_empty() && !self.is_ndarray(class),
            found => matches!(
                found,
                Some(Symbol::Special(Special::Final | Special::ClassVar | Special::NamedTuple))
            ),
        }
    }

    pub fn is_final(&self, module: ModuleId, annotation: &ast::Expr) -> bool {
        self.special(module, annotation.as_subscript_expr().map_or(annotation, |generic| &generic.value))
            == Some(Special::Final)
    }

    pub fn is_literal_annotation(&self, module: ModuleId, annotation: &ast::Expr) -> bool {
        match (annotation, self.path(module, annotation)) {
            (ast::Expr::Subscript(generic), _) => {
                self.special(module, &generic.value) == Some(Special::Literal)
            }
            (_, Some(Symbol::Alias(alias))) => {
                let head = self.globals[alias].value.and_then(ast::Expr::as_subscript_expr);
                head.is_some_and(|generic| crate::resolve::top_level_flag(&generic.value) == Some("Literal"))
            }
            _ => false,
        }
    }

    /// A parameter's marker, and its annotation without that.
    pub fn marked_annotation<'a>(
        &self,
        module: ModuleId,
        param: &'a ast::Parameter,
    ) -> (Option<Special>, Option<&'a ast::Expr>) {
        if let Some(ast::Expr::Subscript(outer)) = param.annotation()
            && let Some(marker) =
                self.special(module, &outer.value).filter(|special| special.group() == Group::Marker)
        {
            return (Some(marker), Some(&outer.slice));
        }
        (None, param.annotation())
    }

    pub fn is_ndarray(&self, class: ClassId) -> bool {
        self.hook(Hook::Ndarray) == Symbol::Class(class)
    }

    pub fn is_array_function(&self, def: DefId) -> bool {
        self.is_array_module(self.defs[def].module)
    }

    pub fn is_array_module(&self, module: ModuleId) -> bool {
        let name = &self.modules.table[module].name;
        self.is_library(module) && (name.starts_with("_array") || name.starts_with("numpy"))
    }
}
