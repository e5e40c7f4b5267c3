//! The types of attributes that no class declares, and of class attributes that are functions or descriptors.

use super::sources::Access;
use super::{Fact, LARGEST_TYPE, Param, Program, Signature};
use crate::tree::GlobalId;
use crate::tree::interface::ParamKind;
use crate::tree::special::Special;
use crate::tree::types::{DefId, Name, Ty, Type};
use crate::typeck::declare::{
    Declarations, DefKind, FieldDecl, Hook, Member, Scope, Side, implicit_type_param,
};

/// What is known of a name that is computed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub prefix: Name,
    pub suffix: Name,
    /// The prefix is all of it.
    pub is_exact: bool,
}

impl Pattern {
    pub fn exactly(name: &str) -> Self {
        Self { prefix: name.into(), is_exact: true, ..Self::default() }
    }

    pub fn name(&self) -> Option<&str> {
        self.is_exact.then_some(&self.prefix)
    }

    pub fn allows(&self, name: &str) -> bool {
        name.strip_prefix(&*self.prefix).is_some_and(|rest| rest.ends_with(&*self.suffix))
    }
}

impl<'a> Program<'a> {
    /// What a lookup gives for an attribute that does not exist.
    pub fn missing(&mut self) -> Ty {
        self.types.intern(Type::Special(Special::Missing))
    }

    /// A union whose use is checked at run time, since only a name tells which member it holds. No value has the
    /// member that says so.
    pub fn unchecked(&mut self, ty: Ty) -> Ty {
        let mark = self.types.intern(Type::Special(Special::Unchecked));
        if ty.is_void() { ty } else { self.union(&[ty, mark]) }
    }

    pub fn is_unchecked_mark(&self, ty: Ty) -> bool {
        self.types[ty] == Type::Special(Special::Unchecked)
    }

    pub fn is_unchecked(&self, ty: Ty) -> bool {
        matches!(&self.types[ty], Type::Union(members) if members.iter().any(|&it| self.is_unchecked_mark(it)))
    }

    /// The type whose table holds a value's other attributes.
    pub fn table_owner(&mut self, ty: Ty) -> Option<Ty> {
        match self.types[ty] {
            Type::Closure(_) => Some(ty),
            Type::Function(def, _) if !self.decls.is_library(self.decls.defs[def].module) => {
                Some(self.types.intern(Type::Function(def, None)))
            }
            _ if self.decls.reflection.is_used || self.has_table_of_library(ty) => {
                Some(self.find_field(Side::Program, ty, FieldDecl::TABLE)?.owner)
            }
            _ => None,
        }
    }

    pub fn derives_from(&self, ty: Ty, hook: Hook) -> bool {
        let base = self.decls.hook_class(hook);
        self.types.class_of(ty).is_some_and(|class| self.decls.lineage(class).any(|it| it == base))
    }

    pub fn has_table_of_library(&self, ty: Ty) -> bool {
        self.is_hook(ty, Hook::Wrapper)
            || [Hook::SimpleNamespace, Hook::ThreadLocal].into_iter().any(|base| self.derives_from(ty, base))
    }

    /// `None` until something is stored.
    pub fn table_type(&mut self, owner: Ty) -> Ty {
        let Some(value) = self.facts.read(Fact::Table(owner)) else { return Ty::NONE };
        let text = self.hook_type(Hook::Str, &[]);
        let dict = self.hook_type(Hook::Dict, &[text, value]);
        self.union(&[dict, Ty::NONE])
    }

    fn attribute_fact(&mut self, owner: Ty, name: Option<&str>) -> Fact {
        Fact::Attribute(owner, name.map(|name| self.types.intern(Type::Keyword(name.into()))))
    }

    /// Notes that a table is given a value, under a constant name or a computed one.
    pub fn add_to_table(&mut self, owner: Ty, name: Option<&str>, value: Ty) {
        let missing = self.missing();
        let facts = [
            (self.attribute_fact(owner, name), value),
            (Fact::Table(owner), value),
            (Fact::Table(owner), missing),
        ];
        for (fact, ty) in facts {
            let widened = self.union(&[self.facts.peek(fact).unwrap_or(ty), ty]);
            if widened != Ty::ERROR && !self.types.is_larger_than(widened, LARGEST_TYPE) {
                self.facts.set(fact, widened);
            }
        }
    }

    pub fn has_in_table(&mut self, owner: Ty, name: &str) -> bool {
        let fact = self.attribute_fact(owner, Some(name));
        self.facts.read(fact).is_some()
    }

    /// What a table may hold under this name, or under any.
    pub fn in_table(&mut self, owner: Ty, name: Option<&str>) -> Option<Ty> {
        let (missing, computed) = (self.missing(), self.attribute_fact(owner, None));
        let found = match name {
            Some(_) => {
                let named = self.attribute_fact(owner, name);
                let computed = self.facts.read(computed).map(|ty| self.unchecked(ty));
                let all: Vec<_> = computed.into_iter().chain(self.facts.read(named)).collect();
                self.union(&all)
            }
            None => self.facts.read(Fact::Table(owner))?,
        };
        Some(self.without(found, missing)).filter(|ty| !ty.is_void())
    }

    /// Whether an instance that reads such a value from its class gets a method.
    pub fn binds(&mut self, ty: Ty) -> bool {
        self.types.members(ty).into_iter().all(|member| match self.types[member] {
            Type::Function(def, _) => {
                !self.decls.is_library(self.decls.defs[def].module) && !self.is_bound_to_class(def)
            }
            Type::Closure(_) | Type::Callable(..) => true,
            _ => self.is_hook(member, Hook::Wrapper),
        })
    }

    /// A decorator is given a class method that is not.
    pub fn is_bound_to_class(&self, def: DefId) -> bool {
        self.decls.defs[def].kind == DefKind::ClassMethod && self.decls.defs[def].wrappers.is_empty()
    }

    /// A member as the type of its value makes it: see `declare/wrapped_methods.rs`.
    pub(super) fn as_valued(&mut self, member: Member, owner: Ty, name: &str) -> Member {
        match member {
            Member::Method(def)
                if let (Some(global), DefKind::Method) =
                    (self.decls.defs[def].forwards_to, self.decls.defs[def].kind) =>
            {
                let ty = self.global_type(global);
                if ty.is_void() || self.binds(ty) { member } else { Member::Value(global) }
            }
            Member::Value(global)
                if let Some(def) = self.global(global).forwarder
                    && self.find_field(Side::Program, owner, name).is_none() =>
            {
                let ty = self.global_type(global);
                if self.binds(ty) { Member::Method(def) } else { member }
            }
            _ => member,
        }
    }

    pub(super) fn forwarder_signature(&mut self, scope: &Scope) -> Signature<'a> {
        let pack = |(name, kind): (&str, _)| Param {
            converts: false,
            name: name.into(),
            ty: scope.type_named(&implicit_type_param(name)).unwrap_or(Ty::ERROR),
            kind,
            item: None,
            default: None,
            literals: None,
            marker: None,
        };
        let params = Declarations::FORWARDED
            .into_iter()
            .zip([ParamKind::Rest, ParamKind::Keywords])
            .map(pack)
            .collect();
        Signature { params, result: None, returns_self: false, generator: None }
    }

    /// The class attribute of this name and its type, in a program that may have descriptors.
    pub fn class_variable(&mut self, ty: Ty, name: &str) -> Option<(GlobalId, Ty)> {
        let classes = self
            .types
            .class_of(ty)
            .filter(|_| self.decls.reflection.is_used)
            .map(|class| self.decls.lineage(class));
        let member = classes?.find_map(|class| {
            self.decls.classes[class].members.get(name).filter(|it| !matches!(it, Member::Field(_)))
        })?;
        let global = match *member {
            Member::Value(global) => global,
            Member::Method(def) => {
                self.decls.defs[def].forwards_to.filter(|_| self.decls.defs[def].kind == DefKind::Method)?
            }
            _ => return None,
        };
        Some((global, self.global_type(global)))
    }

    pub fn descriptor(&mut self, ty: Ty, name: &str) -> Option<(GlobalId, Ty)> {
        self.class_variable(ty, name).filter(|&(_, value)| {
            ["__get__", "__set__", "__delete__"].into_iter().any(|method| self.defines_own(value, method))
                || !self.is_any(value)
                    && self.types.class_of(value).is_some()
                    && self.has_member(Side::Program, value, "__get__")
        })
    }
}

impl Access {
    pub fn result(self) -> Ty {
        match self {
            Self::Get | Self::Require | Self::GetOwn | Self::Names => Ty::UNKNOWN,
            Self::Has | Self::HasOwn => Ty::BOOL,
            _ => Ty::NONE,
        }
    }
}
