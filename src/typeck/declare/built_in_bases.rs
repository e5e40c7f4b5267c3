//! What a program's class may do with a base from the library, whose methods call each other where CPython's do not.

use ruff_python_ast as ast;

use super::classes::{FieldDecl, Flavor, Member};
use super::declarer::Declarer;
use super::hooks::Hook;
use super::{Declarations, Side};
use crate::diagnostics::Code;
use crate::tree::types::{ClassId, DefId};
use crate::typeck::report::Report;

/// The field that holds the value of a subclass of `str`, `int` or `float`. No program can name it.
pub const BASE_VALUE: &str = "base value";

/// The library always asks the object's own class for these.
pub const ALWAYS_REPLACEABLE: [&str; 4] = ["__init__", "__repr__", "__str__", "__missing__"];
/// The library goes round these wherever it knows the container.
const ITERATION: [&str; 6] = ["__iter__", "__reversed__", "__len__", "keys", "values", "items"];
const LIST_ITEMS: [&str; 3] = ["__getitem__", "__setitem__", "__delitem__"];

impl Declarations<'_> {
    /// A `list`, `dict` or `set`, whose other methods a subclass may replace.
    pub fn is_open_container(&self, class: ClassId) -> bool {
        [Hook::List, Hook::Dict, Hook::Set].into_iter().any(|hook| self.hook_class(hook) == class)
    }

    /// The `str`, `int` or `float` that a class derives from.
    pub fn value_base(&self, class: ClassId) -> Option<ClassId> {
        self.lineage(class).find_map(|base| self.classes[base].value_base)
    }

    /// A method by which such a class behaves otherwise than its value does.
    pub fn replaced_value_method(&self, class: ClassId) -> Option<&str> {
        let base = self.value_base(class).filter(|_| self.classes[class].flavor != Flavor::Enum)?;
        let family = self.lineage(class).chain(self.descendants(class));
        let methods =
            family.flat_map(|it| &self.classes[it].members).filter(|(_, it)| matches!(it, Member::Method(_)));
        let is_special = |name: &str| name.ends_with("__") && !matches!(name, "__new__" | "__init__");
        methods
            .map(|(name, _)| &**name)
            .find(|&name| is_special(name) || self.has_own_member(base, name) && !name.ends_with("__"))
    }

    fn has_own_member(&self, class: ClassId, name: &str) -> bool {
        let mut inherited = self.lineage(class).flat_map(|class| self.with_mixins(class));
        inherited.any(|class| self.classes[class].members.contains_key(name))
    }

    /// One that makes its objects in `__new__` has no room for a subclass's fields.
    pub(super) fn can_be_extended(&self, base: ClassId) -> bool {
        self.has_own_member(base, "__init__") && !self.has_own_member(base, "__new__")
    }
}

impl<'a> Declarer<'a> {
    /// Returns whether `base` is `str`, `int` or `float`. The class then holds such a value, and is used as it.
    pub(super) fn add_value_base(&mut self, id: ClassId, base: ClassId, expr: &'a ast::Expr) -> bool {
        let kinds = [
            (Hook::Str, Hook::MixedInStr, Hook::DerivedStr),
            (Hook::Int, Hook::MixedInInt, Hook::DerivedNumber),
            (Hook::Float, Hook::MixedInFloat, Hook::DerivedNumber),
        ];
        let Some((_, mixed_in, derived)) =
            kinds.into_iter().find(|kind| self.decls.hook_class(kind.0) == base)
        else {
            return false;
        };
        self.decls.classes[id].value_base = Some(base);
        self.add_mixin(id, mixed_in);
        if !self.decls.is_enum_definition(id) {
            self.add_mixin(id, derived);
            self.add_field(id, FieldDecl::new(BASE_VALUE, Some(expr)));
        }
        true
    }

    /// An object of the parent's type would be used as its value, and this method would not run.
    fn refuse_late_value_method(&mut self, id: ClassId) {
        let decls = &self.decls;
        let mut parents = decls.classes[id].bases.iter().map(|&(base, _)| base);
        let Some((parent, base)) = parents.find_map(|parent| Some((parent, decls.value_base(parent)?)))
        else {
            return;
        };
        let is_late = |&def: &DefId| {
            let name = &*decls.defs[def].name;
            (name.ends_with("__") || decls.has_own_member(base, name))
                && !decls.has_own_member(parent, name)
                && !matches!(name, "__new__" | "__init__" | "__init_subclass__" | "__str__" | "__del__")
        };
        if let Some(def) = decls.methods(id).into_iter().find(is_late) {
            let (name, parent) = (&decls.defs[def].name, &decls.classes[parent].name);
            let message = format!("postc cannot compile `{name}` here unless `{parent}` defines it too");
            let hint = format!("define `{name}` in `{parent}`, as a call of `super()`");
            self.error_with_hint(Code::Unsupported, decls.def_span(def), message, Some(hint));
        }
    }

    pub(super) fn refuse_replaced_methods(&mut self, id: ClassId) {
        self.refuse_late_value_method(id);
        let decls = &self.decls;
        let (own, built_in): (Vec<_>, Vec<_>) =
            decls.lineage(id).partition(|&it| !decls.is_library(decls.classes[it].module));
        let Some(&base) =
            built_in.first().filter(|_| !built_in.contains(&decls.hook_class(Hook::BaseException)))
        else {
            return;
        };
        if decls.classes[base].is_overridable {
            return;
        }
        let is_list = base == decls.hook_class(Hook::List);
        let is_fixed = |name: &str| {
            !decls.is_open_container(base)
                || ITERATION.contains(&name)
                || is_list && LIST_ITEMS.contains(&name)
        };
        let is_joined = !decls.classes[id].order.is_empty();
        let methods =
            own.iter().filter(|&&class| class == id || is_joined).flat_map(|&class| decls.methods(class));
        let mut replaced = methods.filter(|&def| {
            let name = &*decls.defs[def].name;
            !ALWAYS_REPLACEABLE.contains(&name)
                && decls.is_visible(Side::Program, base, name)
                && decls.has_own_member(base, name)
                && is_fixed(name)
        });
        if let Some(def) = replaced.next() {
            let (class, name) = (&decls.classes[base].name, &decls.defs[def].name);
            let message = format!("postc cannot compile a subclass of `{class}` that replaces `{name}`");
            let hint = format!("keep the `{class}` in a field instead, or give the method another name");
            self.error_with_hint(Code::Unsupported, decls.def_span(def), message, Some(hint));
        }
    }
}
