//! Python's scopes: which variable each name means, who writes it, and what each closure captures.
//!
//! The rules are CPython's, but for what postc settles as it compiles: an annotation or the value of a `type`
//! statement reads nothing, a type parameter is no variable, and `super()` captures no `__class__`.

mod collect;
#[cfg(test)]
mod tests;

use std::ops::Index;

use ruff_python_ast::{Expr, ExprAttribute, Stmt, TypeParams};
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::FxHashMap;

use crate::ids::{IndexMap, IndexSet, Table, ids};

ids! {
    ScopeId = "s";
}

/// The scopes of one module.
pub struct Scopes<'a> {
    table: Table<ScopeId, Scope<'a>>,
    by_node: FxHashMap<TextRange, ScopeId>,
    /// Where each variable is written, with its owner. This and the next are in the order of the text.
    targets: Vec<(TextSize, &'a str, ScopeId)>,
    attributes: Vec<AttributeStore<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Class,
    /// A `def` or a `lambda`.
    Function,
    /// A list, set or dict comprehension, which runs in the frame around it.
    Comprehension,
    Generator,
}

pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    range: TextRange,
    /// The part of that which runs in the scope around it, such as defaults or the first iterable.
    header: TextRange,
    type_params: Option<&'a TypeParams>,
    /// Those that it owns, in the order in which its code first binds them.
    pub variables: IndexMap<&'a str, Variable<'a>>,
    /// The variables of enclosing functions that it uses or passes on to an inner scope, each with its owner.
    /// Its own come first, and the order depends only on the text.
    pub free: IndexMap<&'a str, ScopeId>,
    /// The other names that it or an inner scope reads without `global`, if it is made as a closure. One that the top level makes may
    /// capture the module's variables, and any may need the receiver for `super`.
    pub globals: IndexSet<&'a str>,
    /// The names in its `global` and `nonlocal` statements.
    pub declarations: IndexMap<&'a str, Declaration>,
    pub yields: bool,
    /// It, or a comprehension that runs in its frame, has `await` or `async for`.
    pub awaits: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Local,
    /// A local that a closure captures.
    Cell,
    Free,
    /// In no frame: the module's, a builtin or a type parameter.
    Global,
}

#[derive(Clone, Copy)]
pub struct Declaration {
    pub is_global: bool,
    pub range: TextRange,
}

#[derive(Default)]
pub struct Variable<'a> {
    pub is_cell: bool,
    /// A closure writes it, so any call may change it.
    pub is_written_by_closure: bool,
    pub writes: Vec<Write<'a>>,
}

#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub kind: WriteKind,
    /// The scope that it stands in.
    pub scope: ScopeId,
    /// It reaches the variable through `global` or `nonlocal`.
    pub is_declared: bool,
    /// It is inside a compound statement of its scope, so it may run never or often.
    pub is_in_block: bool,
    /// Where in the text it has taken effect: after the value, which may follow the name.
    pub end: TextSize,
    pub annotation: Option<&'a Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteKind {
    Parameter,
    /// By `=`, `+=`, `:=`, `for`, `with` or a pattern.
    Assignment,
    /// `name: type`, with no value.
    Annotation,
    /// `except ... as name`, which also deletes it at the end of the clause.
    Handler,
    /// By `def` or `class`.
    Definition,
    TypeAlias,
    Import,
    Deletion,
}

/// `object.name = ...`
#[derive(Clone, Copy)]
pub struct AttributeStore<'a> {
    pub target: &'a ExprAttribute,
    pub annotation: Option<&'a Expr>,
    scope: ScopeId,
}

impl AttributeStore<'_> {
    pub fn is_to(&self, object: &str) -> bool {
        self.target.value.as_name_expr().is_some_and(|name| name.id == object)
    }
}

impl<'a> Variable<'a> {
    /// The writes that are statements to run. postc resolves imports and `type` statements as it compiles.
    pub fn assignments(&self) -> impl Iterator<Item = &Write<'a>> + Clone {
        let is_run = |kind| !matches!(kind, WriteKind::Parameter | WriteKind::Import | WriteKind::TypeAlias);
        self.writes.iter().filter(move |write| is_run(write.kind))
    }
}

impl<'a> Scope<'a> {
    /// All that a closure reads from outside itself.
    pub fn outer_names(&self) -> impl Iterator<Item = &'a str> {
        self.free.keys().chain(&self.globals).copied()
    }

    /// Of a name that its code mentions.
    pub fn storage(&self, name: &str) -> Storage {
        match self.variables.get(name) {
            _ if self.kind == ScopeKind::Module || self.declares_global(name) => Storage::Global,
            Some(variable) if variable.is_cell => Storage::Cell,
            Some(_) => Storage::Local,
            None if self.free.contains_key(name) => Storage::Free,
            None => Storage::Global,
        }
    }

    fn declares_global(&self, name: &str) -> bool {
        self.declarations.get(name).is_some_and(|declaration| declaration.is_global)
    }

    fn has_type_param(&self, name: &str) -> bool {
        self.type_params.is_some_and(|params| params.iter().any(|param| param.name() == name))
    }
}

impl<'a> Scopes<'a> {
    pub const MODULE: ScopeId = ScopeId(0);

    pub fn analyse(body: &'a [Stmt]) -> Self {
        let collect::Collected { table, bindings, reads, mut attributes } = collect::collect(body);
        attributes.sort_by_key(|store| store.target.start());
        let by_node = table.iter().skip(1).map(|(id, scope)| (scope.range, id)).collect();
        let mut scopes = Self { table, by_node, targets: Vec::with_capacity(bindings.len()), attributes };

        // What `nonlocal` means is known only once every scope has its own variables.
        let (declared, direct): (Vec<_>, Vec<_>) = bindings.iter().partition(|binding| {
            binding.write.kind != WriteKind::Parameter
                && scopes[binding.binder].declarations.contains_key(binding.name)
        });
        direct.into_iter().for_each(|binding| scopes.add_write(binding, binding.binder));
        for binding in declared {
            let is_global = scopes[binding.binder].declares_global(binding.name);
            let owner =
                if is_global { Some(Self::MODULE) } else { scopes.owner(binding.binder, binding.name) };
            owner.into_iter().for_each(|owner| scopes.add_write(binding, owner));
        }
        scopes.targets.sort_by_key(|&(at, ..)| at);
        for (scope, names) in reads.iter() {
            names.iter().for_each(|name| scopes.capture(scope, name));
        }
        scopes
    }

    /// The scope of a `def`, `lambda`, `class`, comprehension or generator expression of this module.
    pub fn of(&self, node: &impl Ranged) -> &Scope<'a> {
        &self[self.by_node[&node.range()]]
    }

    /// The scope of the code at a place in the text. It looks at every scope.
    pub fn at(&self, place: TextSize) -> ScopeId {
        let around =
            self.table.iter().filter(|(_, it)| it.range.contains(place) && !it.header.contains(place));
        around.min_by_key(|(_, scope)| scope.range.len()).map_or(Self::MODULE, |(id, _)| id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Scope<'a>> {
        self.table.values()
    }

    /// The variables that some code writes, apart from those of the scopes inside it. A name may repeat.
    pub fn written_in(&self, code: TextRange) -> impl Iterator<Item = &'a str> {
        let targets = within(&self.targets, code, |&(at, ..)| at);
        targets.filter(move |&&(.., owner)| !self.is_inside(owner, code)).map(|&(_, name, _)| name)
    }

    /// The stores to attributes in some code, apart from those in the scopes inside it.
    pub fn attributes_in(&self, code: TextRange) -> impl Iterator<Item = &AttributeStore<'a>> {
        let stores = within(&self.attributes, code, |store| store.target.start());
        stores.filter(move |store| !self.is_inside(store.scope, code))
    }

    /// The function or comprehension whose variable a name in `scope` means; or `scope` itself, if a class.
    pub fn owner(&self, scope: ScopeId, name: &str) -> Option<ScopeId> {
        for id in self.outwards(scope).take_while(|&id| id != Self::MODULE) {
            let is_visible = id == scope || self[id].kind != ScopeKind::Class;
            if is_visible && self[id].variables.contains_key(name) {
                return Some(id);
            }
            if is_visible && self[id].declares_global(name) || self[id].has_type_param(name) {
                break;
            }
        }
        None
    }

    fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&id| self[id].parent)
    }

    fn is_inside(&self, scope: ScopeId, code: TextRange) -> bool {
        scope != Self::MODULE && code.contains_range(self[scope].range)
    }

    /// Whether `inner` runs in another frame than the scope `outer` around it.
    fn is_closure_of(&self, inner: ScopeId, outer: ScopeId) -> bool {
        self.outwards(inner).take_while(|&id| id != outer).any(|id| self[id].kind != ScopeKind::Comprehension)
    }

    fn add_write(&mut self, binding: &collect::Binding<'a>, owner: ScopeId) {
        let write = Write { is_declared: owner != binding.binder, ..binding.write };
        let is_by_closure = self.is_closure_of(write.scope, owner);
        let variable = self.table[owner].variables.entry(binding.name).or_default();
        variable.is_written_by_closure |= is_by_closure;
        variable.writes.push(write);
        self.targets.push((binding.at, binding.name, owner));
    }

    /// Makes a name that `user` mentions free in each scope from there to its owner.
    fn capture(&mut self, user: ScopeId, name: &'a str) {
        let Some(owner) = self.owner(user, name) else {
            let around = Vec::from_iter(self.outwards(user).take_while(|&id| id != Self::MODULE));
            if !around.iter().any(|&id| self[id].declares_global(name)) {
                around.into_iter().for_each(|id| _ = self.table[id].globals.insert(name));
            }
            return;
        };
        if owner == user {
            return;
        }
        let is_captured = self.is_closure_of(user, owner);
        self.table[owner].variables[name].is_cell |= is_captured;
        for id in Vec::from_iter(self.outwards(user).take_while(|&id| id != owner)) {
            self.table[id].free.insert(name, owner);
        }
    }
}

impl<'a> Index<ScopeId> for Scopes<'a> {
    type Output = Scope<'a>;

    fn index(&self, id: ScopeId) -> &Scope<'a> {
        &self.table[id]
    }
}

/// From the first of some statements to the last.
pub fn range_of(body: &[Stmt]) -> TextRange {
    body.first().zip(body.last()).map(|(first, last)| first.range().cover(last.range())).unwrap_or_default()
}

fn within<T>(sorted: &[T], code: TextRange, at: fn(&T) -> TextSize) -> impl Iterator<Item = &T> {
    let first = sorted.partition_point(|item| at(item) < code.start());
    sorted[first..].iter().take_while(move |item| at(item) < code.end())
}
