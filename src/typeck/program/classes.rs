//! Classes as a running program sees them: without type arguments, and whatever a value is declared as.

use super::{Fact, Program};
use crate::tree::FieldRef;
use crate::tree::types::{ClassId, Ty, Type};
use crate::typeck::declare::{BASE_VALUE, Flavor, Hook, Side};

impl Program<'_> {
    pub fn is_own_class(&self, ty: Ty) -> bool {
        self.types.class_of(ty).is_some_and(|class| !self.decls.is_library(self.decls.classes[class].module))
    }

    /// The type of the class itself, as a value.
    pub fn class_value(&mut self, class: ClassId) -> Ty {
        let is_generic = !self.decls.classes[class].params.is_empty();
        let kind = if is_generic { Type::Generic(class) } else { Type::Meta(self.class_type(class, &[])) };
        self.types.intern(kind)
    }

    pub fn is_class_value(&self, ty: Ty) -> bool {
        matches!(self.types[ty], Type::Meta(_) | Type::Generic(_) | Type::SubclassOf(_))
    }

    pub fn may_be_instance(&self, ty: Ty, class: ClassId) -> bool {
        let derives = |lower, upper| self.decls.lineage(lower).any(|base| base == upper);
        self.types.is_dynamic(ty)
            || self.types.class_of(ty).is_some_and(|own| {
                derives(own, class) || !self.decls.common_descendants(own, class).is_empty()
            })
    }

    /// Whether an `other` may have a base in common with `own`.
    pub fn may_be_related(&self, own: Ty, other: Ty) -> bool {
        let lineage = self.types.class_of(own).into_iter().flat_map(|class| self.decls.lineage(class));
        let mut roots = lineage.filter(|&class| self.decls.classes[class].bases.is_empty());
        self.types.is_dynamic(other) || roots.any(|root| self.may_be_instance(other, root))
    }

    /// `__mro__` or `__bases__`, unless it would show a class that is no base here, such as `ABC` or `Enum`.
    pub fn visible_bases(&mut self, ty: Ty, is_whole_order: bool) -> Option<Vec<Ty>> {
        let unsolved = vec![Some(Ty::EMPTY); self.types.parts(ty).len()];
        let ty = self.substitute(ty, &unsolved);
        let class = self.home_class(ty)?;
        let is_built_in = |class| self.decls.module_name(Some(class)) == "builtins";
        if is_built_in(class) && self.decls.classes[class].bases.is_empty() && !self.types.is_dynamic(ty) {
            let bases = (ty == Ty::BOOL).then_some(Ty::INT).into_iter().chain([Ty::OBJECT]);
            return Some(if is_whole_order {
                [ty].into_iter().chain(bases).collect()
            } else {
                bases.take(1).collect()
            });
        }
        let is_exception = self.is_exception(ty);
        let is_as_written = |id: ClassId| {
            let class = &self.decls.classes[id];
            let names_object = |base: &&_| crate::resolve::top_level_flag(base) == Some("object");
            let is_plain = class.node.bases().len()
                == class.bases.len() + class.node.bases().iter().filter(names_object).count()
                && class.node.type_params.is_none()
                && class.node.bases().iter().all(|base| !base.is_subscript_expr())
                && class.flavor != Flavor::TypedDict;
            if self.decls.is_library(class.module) && !is_exception {
                self.decls.is_open_container(id)
            } else {
                is_plain
            }
        };
        self.decls.lineage(self.types.class_of(ty)?).all(is_as_written).then(|| {
            let mut found = if is_whole_order { self.ancestry(ty) } else { self.bases_of(ty) };
            found.extend((is_whole_order || found.is_empty()).then_some(Ty::OBJECT));
            found
        })
    }

    /// For a class whose only type parameters are a bare base's: the arguments that its methods store.
    pub fn as_its_methods_need(&mut self, ty: Ty) -> Option<Ty> {
        let class = self.types.class_of(ty).filter(|_| self.types.is_open(ty))?;
        let decls = self.decls;
        let is_implied = |&class: &ClassId| matches!(decls.classes[class].bases[..], [(base, _)] if decls.implied_params(base) == decls.classes[class].params);
        let mut needed = None;
        for base in decls.lineage(class).take_while(is_implied) {
            if let Some(wanted) = self.facts.read(Fact::Made(base)) {
                let wanted = self.class_type(class, &self.types.parts(wanted));
                needed = Some(needed.map_or(wanted, |known| self.merge(known, wanted)));
            }
        }
        needed
    }

    /// Whether some subclass has several bases.
    pub fn is_joined_below(&self, ty: Ty) -> bool {
        let below = self.types.class_of(ty).map(|class| self.decls.descendants(class)).unwrap_or_default();
        below.into_iter().any(|class| !self.decls.classes[class].order.is_empty())
    }

    /// Whether an `other` is an instance of the class of `ty`, but with other type arguments.
    pub fn is_kin(&mut self, ty: Ty, other: Ty) -> bool {
        self.types.class_of(ty).and_then(|class| self.ancestor(other, class)).is_some_and(|found| found != ty)
    }

    /// The subclasses that have no type arguments but those that `ty` settles.
    pub fn subclass_types(&mut self, ty: Ty) -> Vec<Ty> {
        let below = self.types.class_of(ty).map(|class| self.decls.descendants(class)).unwrap_or_default();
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
                && !self
                    .bases_of(subclass)
                    .into_iter()
                    .any(|base| self.is_subtype(base, ty) && self.has_member(Side::Program, base, name))
        });
        found
    }

    /// The one class value that stands for all those which CPython cannot tell apart.
    pub fn erased(&mut self, class: Ty) -> Ty {
        let instance = match self.types[class] {
            Type::Generic(generic) => self.open_type(generic),
            Type::Meta(instance) if !self.is_exact_generic(instance) => instance,
            _ => return class,
        };
        let bare = match self.types[instance].clone() {
            Type::Tuple(_) => Type::Generic(self.decls.hook_class(Hook::Tuple)),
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

    /// Whether the class and its subclasses are as `erased` gives them.
    pub fn has_one_form(&mut self, ty: Ty) -> bool {
        let Some(class) = self.types.class_of(ty) else { return false };
        let mut family = self.decls.descendants(class).into_iter().chain([class]);
        family.all(|class| self.decls.classes[class].params.is_empty())
            && (self.is_own_class(ty) || self.is_exception(ty))
    }

    /// What an `object` is once it has passed the test.
    pub fn narrowed_to(&mut self, protocol: ClassId) -> Option<Ty> {
        (self.decls.classes[protocol].params.is_empty() && !self.satisfies(Ty::NONE, protocol))
            .then(|| self.class_type(protocol, &[]))
    }

    /// What `isinstance` says of a value that is exactly a `ty`.
    pub fn satisfies(&mut self, ty: Ty, protocol: ClassId) -> bool {
        let args = vec![Ty::OBJECT; self.decls.classes[protocol].params.len()];
        let (wanted, name) = (self.class_type(protocol, &args), self.decls.classes[protocol].name.clone());
        let has_members = self.missing_members(ty, wanted).is_empty();
        if !self.decls.is_library(self.decls.classes[protocol].module) || self.is_class_value(ty) {
            return has_members;
        }
        let lineage: Vec<_> =
            self.types.class_of(ty).into_iter().flat_map(|class| self.decls.lineage(class)).collect();
        let is_built_in = lineage.is_empty()
            || lineage.iter().any(|&base| self.decls.is_library(self.decls.classes[base].module))
            || self.flavor(ty) == Some(Flavor::NamedTuple);
        let methods: &[&str] = match &*name {
            "Iterable" => &["__iter__"],
            "Container" => &["__contains__"],
            "Iterator" if !is_built_in => &["__iter__", "__next__"],
            "Collection" if !is_built_in => &["__len__", "__iter__", "__contains__"],
            "Reversible" if !is_built_in => &["__iter__", "__reversed__"],
            // Having the methods is not enough for these.
            "Sequence" | "MutableSequence" | "Mapping" | "MutableMapping" | "AbstractSet" if !is_built_in => {
                return lineage.into_iter().any(|class| self.decls.names_base(class, &name));
            }
            _ => return has_members,
        };
        methods.iter().all(|name| {
            self.has_member(Side::Program, ty, name)
                || is_built_in && self.has_member(Side::Program, ty, "__len__") && has_members
        })
    }

    /// The type that a type used as a value stands for; for any other value, its own type.
    pub fn denoted_type(&mut self, ty: Ty) -> Ty {
        match self.types[ty] {
            Type::Meta(denoted) => denoted,
            _ => ty,
        }
    }

    pub fn is_exception(&mut self, ty: Ty) -> bool {
        let exception = self.hook_type(Hook::BaseException, &[]);
        self.is_subtype(ty, exception)
    }

    pub fn is_record(&mut self, ty: Ty) -> bool {
        matches!(self.flavor(ty), Some(Flavor::Dataclass | Flavor::NamedTuple)) && !self.is_exception(ty)
    }

    pub fn direct_subclasses(&mut self, class: ClassId) -> Vec<Ty> {
        let mut subclasses = self.decls.classes[class].subclasses.clone();
        subclasses.retain(|&subclass| self.decls.classes[subclass].params.is_empty());
        subclasses.into_iter().map(|subclass| self.class_type(subclass, &[])).collect()
    }

    /// The int of an `IntEnum`, or the str of a `StrEnum` or of a subclass of `str`, which it can be used as.
    pub fn mixed_in_type(&mut self, ty: Ty) -> Option<Ty> {
        if let Type::Scalar(number) = self.types[ty] {
            return Some(number);
        }
        self.mixed_in_field(ty).map(|field| self.field_type(field))
    }

    pub fn mixed_in_field(&mut self, ty: Ty) -> Option<FieldRef> {
        let name = match self.flavor(ty)? {
            Flavor::Enum if self.has_member(Side::Program, ty, "__mixed_in__") => "value",
            _ => self.decls.value_base(self.types.class_of(ty)?).map(|_| BASE_VALUE)?,
        };
        self.find_field(Side::Program, ty, name)
    }
}
