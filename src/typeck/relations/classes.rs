//! Classes as a running program sees them: without type arguments, and whatever a value is declared as.

use ruff_python_ast::CmpOp;

use super::Split;
use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::declare::{Flavor, Symbol};
use crate::typeck::hooks::Hook;
use crate::typeck::program::Action;
use crate::typeck::tree::Expr;
use crate::typeck::types::{ClassId, Ty, Type};

impl Checker<'_> {
    pub fn is_own_class(&self, ty: Ty) -> bool {
        self.types.class_of(ty).is_some_and(|class| !self.is_library(self.classes[class].module))
    }

    pub fn is_class_value(&self, ty: Ty) -> bool {
        matches!(self.types[ty], Type::Meta(_) | Type::Generic(_) | Type::SubclassOf(_))
    }

    pub fn may_be_instance(&self, ty: Ty, class: ClassId) -> bool {
        let derives = |lower, upper| self.lineage(lower).any(|base| base == upper);
        self.types.is_dynamic(ty)
            || self.types.class_of(ty).is_some_and(|own| derives(own, class) || derives(class, own))
    }

    /// Whether an `other` may have a base in common with `own`.
    pub fn may_be_related(&self, own: Ty, other: Ty) -> bool {
        let root = self.types.class_of(own).and_then(|class| self.lineage(class).last());
        self.types.is_dynamic(other) || root.is_some_and(|root| self.may_be_instance(other, root))
    }

    /// Whether an `other` is an instance of the class of `ty`, but with other type arguments.
    pub fn is_kin(&mut self, ty: Ty, other: Ty) -> bool {
        self.types.class_of(ty).and_then(|class| self.ancestor(other, class)).is_some_and(|found| found != ty)
    }

    /// The subclasses that have no type arguments but those that `ty` settles.
    pub fn subclass_types(&mut self, ty: Ty) -> Vec<Ty> {
        let below = self.types.class_of(ty).map(|class| self.descendants(class)).unwrap_or_default();
        let mut found: Vec<_> =
            below.into_iter().filter_map(|class| self.specialize_subclass(class, ty)).collect();
        found.retain(|&subclass| self.is_subtype(subclass, ty));
        found
    }

    /// The nearest subclasses to which the program gives a method that the type lacks.
    pub fn subclasses_with(&mut self, ty: Ty, name: &str) -> Vec<Ty> {
        let mut found = self.subclass_types(ty);
        found.retain(|&subclass| {
            self.defines_own(subclass, name)
                && self.base_of(subclass).is_some_and(|base| !self.has_member(base, name))
        });
        found
    }

    /// The class of a value that is exactly a `ty`.
    pub fn class_of_exact(&mut self, ty: Ty, span: Span) -> Expr {
        let is_dict = self.flavor(ty) == Some(Flavor::TypedDict);
        let dict = self.hook_class(Hook::Dict);
        let ty = if is_dict { self.ancestor(ty, dict).unwrap_or(ty) } else { ty };
        self.type_value(ty, span)
    }

    /// The one class value that stands for all those which CPython cannot tell apart.
    pub fn erased(&mut self, class: Ty) -> Ty {
        let instance = match self.types[class] {
            Type::Generic(generic) => self.open_type(generic),
            Type::Meta(instance) => instance,
            _ => return class,
        };
        let bare = match self.types[instance].clone() {
            Type::Tuple(_) => Type::Generic(self.hook_class(Hook::Tuple)),
            Type::Class(id, args) | Type::Protocol(id, args) if !args.is_empty() => Type::Generic(id),
            Type::Object | Type::Protocol(..) | Type::Union(_) | Type::Callable(..) => return class,
            _ if instance.is_void() => return class,
            _ => Type::Meta(instance),
        };
        let (bare, name) = (self.types.intern(bare), self.runtime_name(instance));
        if self.is_own_class(instance)
            || self.types.is_dynamic(instance) && name != "type"
            || self.is_exception(instance)
        {
            bare
        } else if name == "object" {
            self.types.intern(Type::Meta(Ty::OBJECT))
        } else {
            // Each function has a type of its own here, and several of the library's classes may be one of CPython's.
            *self.memo.built_in_classes.entry(name).or_insert(bare)
        }
    }

    /// A class as it is compared and boxed; any other value unchanged.
    pub fn erased_value(&mut self, value: Expr) -> Expr {
        if !self.types.members(value.ty).into_iter().any(|member| self.is_class_value(member)) {
            return value;
        }
        self.per_member(value, |this, class| match this.types[class.ty].clone() {
            Type::SubclassOf(base) if base != Ty::OBJECT && !this.has_one_form(base) => {
                let (result, span) = (this.types.intern(Type::SubclassOf(Ty::OBJECT)), class.span);
                this.dispatch(class, Action::Erase, Vec::new(), result, span)
            }
            _ => match this.erased(class.ty) {
                same if same == class.ty => class,
                erased => Expr::zero(erased, class.span).after(vec![class]),
            },
        })
    }

    /// Whether the class and its subclasses are as `erased` gives them.
    fn has_one_form(&mut self, ty: Ty) -> bool {
        let Some(class) = self.types.class_of(ty) else { return false };
        let mut family = self.descendants(class).into_iter().chain([class]);
        family.all(|class| self.classes[class].params.is_empty())
            && (self.is_own_class(ty) || self.is_exception(ty))
    }

    pub fn are_of_one_class(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let is_fixed =
            |this: &Self, value: &Expr| !this.types.is_dynamic(value.ty) && !this.types.is_union(value.ty);
        if is_fixed(self, &left) && is_fixed(self, &right) && !self.may_be_related(left.ty, right.ty) {
            return Expr::bool(false, span);
        }
        let [left, right] = [left, right].map(|value| self.type_of_value(value));
        self.compare(CmpOp::Is, left, right, span)
    }

    /// `isinstance` with a protocol, of a held value that is no union.
    pub(super) fn split_protocol(&mut self, value: Expr, protocol: ClassId) -> Split {
        let (ty, span) = (value.ty, value.span);
        let class = &self.classes[protocol];
        let mut decorators = class.node.decorator_list.iter();
        if !self.is_library(class.module)
            && !decorators
                .any(|it| crate::resolve::top_level_flag(&it.expression) == Some("runtime_checkable"))
        {
            let message = format!("`{}` cannot be tested for at run time", class.name);
            let test =
                self.error_with_hint(Code::BadArguments, span, message, Some("mark it `@runtime_checkable`"));
            return Split { test, yes: Ty::ERROR, no: ty };
        }
        if let Some(passes) = self.known_to_satisfy(&value, protocol) {
            return Split::always(passes, &value);
        }
        let yes = match self.types.class_of(ty) {
            None if ty == Ty::OBJECT => self.narrowed_to(protocol).unwrap_or(ty),
            Some(class) if !self.satisfies(ty, protocol) => {
                let mut found = self.subclass_types(ty);
                let is_complete = found.len() == self.descendants(class).len();
                found.retain(|&subclass| self.satisfies(subclass, protocol));
                if is_complete { self.union(&found) } else { ty }
            }
            _ => ty,
        };
        Split {
            test: self.dispatch(value, Action::Satisfies(protocol), Vec::new(), Ty::BOOL, span),
            yes,
            no: ty,
        }
    }

    /// What an `object` is once it has passed the test.
    pub fn narrowed_to(&mut self, protocol: ClassId) -> Option<Ty> {
        (self.classes[protocol].params.is_empty() && !self.satisfies(Ty::NONE, protocol))
            .then(|| self.class_type(protocol, &[]))
    }

    /// `None` where only the value's class at run time can tell.
    pub fn known_to_satisfy(&mut self, value: &Expr, protocol: ClassId) -> Option<bool> {
        let passes = self.satisfies(value.ty, protocol);
        if !self.is_polymorphic(value) {
            return Some(passes);
        }
        let Some(class) = self.types.class_of(value.ty) else {
            return (passes && self.classes[protocol].name != "Hashable").then_some(true);
        };
        let below = self.descendants(class);
        let agrees = |subclass: ClassId| {
            let args = vec![Ty::EMPTY; self.classes[subclass].params.len()];
            let subclass = self
                .specialize_subclass(subclass, value.ty)
                .unwrap_or_else(|| self.class_type(subclass, &args));
            self.satisfies(subclass, protocol) == passes
        };
        below.into_iter().all(agrees).then_some(passes)
    }

    /// What `isinstance` says of a value that is exactly a `ty`.
    pub fn satisfies(&mut self, ty: Ty, protocol: ClassId) -> bool {
        let args = vec![Ty::OBJECT; self.classes[protocol].params.len()];
        let (wanted, name) = (self.class_type(protocol, &args), self.classes[protocol].name.clone());
        let has_members = self.missing_members(ty, wanted).is_empty();
        if !self.is_library(self.classes[protocol].module) || self.is_class_value(ty) {
            return has_members;
        }
        let lineage: Vec<_> =
            self.types.class_of(ty).into_iter().flat_map(|class| self.lineage(class)).collect();
        let is_built_in = lineage.last().is_none_or(|&root| self.is_library(self.classes[root].module))
            || self.flavor(ty) == Some(Flavor::NamedTuple);
        let methods: &[&str] = match &*name {
            "Iterable" => &["__iter__"],
            "Container" => &["__contains__"],
            "Iterator" if !is_built_in => &["__iter__", "__next__"],
            "Collection" if !is_built_in => &["__len__", "__iter__", "__contains__"],
            "Reversible" if !is_built_in => &["__iter__", "__reversed__"],
            // Having the methods is not enough for these.
            "Sequence" | "MutableSequence" | "Mapping" | "MutableMapping" | "AbstractSet" if !is_built_in => {
                return lineage.into_iter().any(|class| self.names_base(class, &name));
            }
            _ => return has_members,
        };
        methods.iter().all(|name| {
            self.has_member(ty, name) || is_built_in && self.has_member(ty, "__len__") && has_members
        })
    }

    fn names_base(&self, class: ClassId, name: &str) -> bool {
        let class = &self.classes[class];
        class.node.bases().iter().any(|base| {
            let head = base.as_subscript_expr().map_or(base, |generic| &generic.value);
            let Some(Symbol::Class(base)) = self.path_within(class.module, head, 20) else { return false };
            let base = &self.classes[base];
            self.is_library(base.module)
                && [&*base.name, base.name.trim_start_matches("Mutable")].contains(&name)
        })
    }
}
