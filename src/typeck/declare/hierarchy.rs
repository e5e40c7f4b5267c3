//! What a class has through its bases and mixins, whatever its type arguments.

use ruff_python_ast as ast;

use super::classes::{FieldDecl, Member};
use super::hooks::Hook;
use super::symbols::Symbol;
use super::{Declarations, Scope, Side};
use crate::ids::IndexSet;
use crate::resolve::ModuleId;
use crate::tree::GlobalId;
use crate::tree::types::{ClassId, DefId, Name};

#[derive(Clone)]
pub enum DefaultValue<'a> {
    Expr(&'a ast::Expr, Scope),
    /// A dataclass field's `default_factory`.
    Factory(&'a ast::Expr, Scope),
}

pub fn mentions_attribute(code: &[ast::Stmt], name: &str) -> bool {
    let mut is_found = false;
    let look = |expr: &ast::Expr| {
        is_found |= expr.as_attribute_expr().is_some_and(|it| &it.attr == name);
        !is_found
    };
    crate::syntax::walk_all(code, |_| {}, look);
    is_found
}

impl<'a> Declarations<'a> {
    /// The class and its bases, in the order in which they are searched.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        let only_base = |&class: &ClassId| match self.classes[class].bases[..] {
            [(base, _)] => Some(base),
            _ => None,
        };
        let chain = std::iter::successors(Some(class), only_base);
        chain.flat_map(|class| [class].into_iter().chain(self.classes[class].order.iter().copied()))
    }

    pub fn descendants(&self, class: ClassId) -> Vec<ClassId> {
        let (mut found, mut waiting) = (IndexSet::default(), vec![class]);
        while let Some(next) = waiting.pop() {
            if next == class || found.insert(next) {
                waiting.extend(self.classes[next].subclasses.iter().rev());
            }
        }
        found.into_iter().collect()
    }

    pub fn common_descendants(&self, first: ClassId, second: ClassId) -> Vec<ClassId> {
        let mut found = self.descendants(first);
        found.retain(|&class| self.lineage(class).any(|base| base == second));
        found
    }

    /// The classes that an instance may have beyond the lineage of this one: its subclasses, and their other bases.
    pub fn added_below(&self, class: ClassId) -> Vec<ClassId> {
        let below = self.descendants(class);
        let joined = below.iter().flat_map(|&subclass| &self.classes[subclass].order).copied();
        let others: Vec<_> = joined.filter(|&other| self.lineage(class).all(|base| base != other)).collect();
        [below, others].concat()
    }

    pub fn with_mixins(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        let own = &self.classes[class];
        [class].into_iter().chain(own.mixins.iter().chain(&own.late_mixins).copied())
    }

    /// The type parameters that a class gets from a generic base which it names with no arguments.
    pub fn implied_params(&self, base: ClassId) -> Vec<Name> {
        self.classes[base]
            .params
            .iter()
            .map(|param| format!("{param} of {}", self.classes[base].name).into())
            .collect()
    }

    pub fn mentions_attribute(&self, class: ClassId, name: &str) -> bool {
        !self.is_library(self.classes[class].module)
            && mentions_attribute(&self.classes[class].node.body, name)
    }

    pub fn field_index(&self, class: ClassId, name: &str) -> Option<usize> {
        self.classes[class].fields.iter().position(|field| &*field.name == name)
    }

    /// Where a field that this class declares is kept.
    pub fn field_holder(&self, class: ClassId, name: &str) -> Option<(ClassId, usize)> {
        let index = self.field_index(class, name)?;
        self.classes[class].fields[index]
            .held_by
            .map_or(Some((class, index)), |other| self.field_holder(other, name))
    }

    /// Whether the class, or a base, has an `@exposed` member of this name.
    fn exposes(&self, class: ClassId, name: &str) -> bool {
        self.lineage(class).map(|base| &self.classes[base]).any(|base| match base.members.get(name) {
            Some(&(Member::Method(def) | Member::Property(def, _))) => {
                base.is_exposed || self.defs[def].is_exposed
            }
            member => base.is_exposed && member.is_some(),
        })
    }

    /// Whether code on this side sees that member of the class.
    pub fn is_visible(&self, side: Side, class: ClassId, name: &str) -> bool {
        let is_private = name.starts_with('_') && !name.ends_with('_') && !self.exposes(class, name);
        !is_private
            || self.side(self.classes[class].module) == side
            || self.hook(Hook::NamedTupleMethods) == Symbol::Class(class)
    }

    pub fn is_total_ordering(&self, mixin: ClassId) -> bool {
        self.hook(Hook::TotalOrdering) == Symbol::Class(mixin)
    }

    pub fn methods(&self, id: ClassId) -> Vec<DefId> {
        let defs = self.classes[id].members.values().flat_map(|member| match *member {
            Member::Method(def) => self.defs[def].overloads.clone(),
            Member::Property(getter, setter) => [getter].into_iter().chain(setter).collect(),
            Member::Field(_) | Member::Value(_) => Vec::new(),
        });
        let written = defs.filter(|&def| self.defs[def].forwards_to.is_none());
        written.chain(self.classes[id].wrapped.iter().filter_map(|&(_, def)| def)).collect()
    }

    /// With `__init__` first.
    pub fn methods_with_receiver(&self, id: ClassId) -> Vec<DefId> {
        let mut defs = self.methods(id);
        defs.retain(|&def| self.defs[def].takes_receiver());
        defs.sort_by_key(|&def| !matches!(&*self.defs[def].name, "__init__" | "__post_init__"));
        defs
    }

    /// The fields of a dataclass or NamedTuple in order, each with the class whose body last declared it.
    pub fn listed_fields(&self, class: ClassId) -> Vec<(ClassId, FieldDecl<'a>)> {
        let mut listed: Vec<(ClassId, FieldDecl)> = Vec::new();
        for class in self.lineage(class).collect::<Vec<_>>().into_iter().rev() {
            let own = &self.classes[class];
            for field in own.redeclared.iter().chain(&own.fields).filter(|field| field.is_listed) {
                match listed.iter_mut().find(|(_, known)| known.name == field.name) {
                    Some(known) => *known = (class, field.clone()),
                    None => listed.push((class, field.clone())),
                }
            }
        }
        listed
    }

    pub fn field_default(&self, declarer: ClassId, field: &FieldDecl<'a>) -> Option<DefaultValue<'a>> {
        let scope = Scope { class_body: Some(declarer), ..Scope::of(self.classes[declarer].module) };
        match field.factory() {
            Some(factory) => Some(DefaultValue::Factory(factory, scope)),
            None => field.default.map(|value| DefaultValue::Expr(value, scope)),
        }
    }

    /// Usable before the class is complete.
    pub(super) fn is_enum_definition(&self, class: ClassId) -> bool {
        let (mut found, mut next) = (IndexSet::from_iter([class]), 0);
        while let Some(class) = found.get_index(next).map(|&class| &self.classes[class]) {
            next += 1;
            for base in class.node.bases() {
                match self.path_within(class.module, base, 20) {
                    Some(Symbol::Class(base)) if self.is_enum_base(base) => return true,
                    Some(Symbol::Class(base)) => _ = found.insert(base),
                    _ => {}
                }
            }
        }
        false
    }

    pub(super) fn is_enum_base(&self, class: ClassId) -> bool {
        self.modules.library("enum") == Some(self.classes[class].module)
    }

    /// The class of the `enum` module that an enum derives from.
    pub fn enum_base(&self, class: ClassId) -> Option<ClassId> {
        let mut mixins = self.lineage(class).flat_map(|class| self.with_mixins(class).skip(1));
        mixins.find(|&mixin| self.is_enum_base(mixin))
    }

    pub fn member_globals(&self, class: ClassId) -> Vec<GlobalId> {
        let values = self.classes[class].members.iter().filter(|(name, _)| !name.starts_with('_'));
        values
            .filter_map(|(_, member)| if let Member::Value(global) = *member { Some(global) } else { None })
            .collect()
    }

    /// `__module__`. The library's private modules hold built-in types, or parts of the public module that they are named after.
    pub fn module_name(&self, class: Option<ClassId>) -> &str {
        class.map_or("builtins", |class| self.public_name(self.classes[class].module))
    }

    pub fn public_name(&self, module: ModuleId) -> &str {
        let name = &self.modules.table[module].name;
        if !self.is_library(module) {
            return name;
        }
        match name.split('.').next().unwrap_or_default().trim_start_matches('_') {
            "python" => "builtins",
            public => public,
        }
    }

    pub fn names_base(&self, class: ClassId, name: &str) -> bool {
        let class = &self.classes[class];
        class.node.bases().iter().any(|base| {
            let head = base.as_subscript_expr().map_or(base, |generic| &generic.value);
            let Some(Symbol::Class(base)) = self.path_within(class.module, head, 20) else { return false };
            let base = &self.classes[base];
            self.is_library(base.module)
                && [&*base.name, base.name.trim_start_matches("Mutable")].contains(&name)
        })
    }

    pub fn required_members(&self, protocol: ClassId) -> Vec<Name> {
        let classes = self.with_mixins(protocol);
        classes.flat_map(|class| self.classes[class].members.keys().cloned()).collect()
    }

    pub fn has_callable_with_truth(&self) -> bool {
        self.classes.ids().filter(|&class| !self.is_library(self.classes[class].module)).any(|class| {
            let has = |name| self.lineage(class).any(|base| self.classes[base].members.contains_key(name));
            has("__call__") && (has("__bool__") || has("__len__"))
        })
    }

    /// `name = None` in a class's body, which says nothing of what instances will hold.
    pub fn is_placeholder_value(&self, global: GlobalId) -> bool {
        self.globals[global].annotation.is_none()
            && self.globals[global].value.is_some_and(|value| value.is_none_literal_expr())
    }
}
