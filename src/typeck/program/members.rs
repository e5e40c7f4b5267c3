//! Finding a member of a type: in its class, the class's mixins, its bases, and last the defaults.

use std::rc::Rc;

use ruff_python_ast as ast;

use super::Program;
use crate::diagnostics::{Code, Diagnostic};
use crate::ids::IndexSet;
use crate::tree::GeneratorKind;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId, Ty, Type};
use crate::typeck::declare::{Flavor, Hook, Member, Scope, Side};

#[derive(Clone, Copy)]
pub struct Found {
    pub member: Member,
    /// The type that has the member, itself or through a mixin.
    pub owner: Ty,
    /// It is one of the methods that every type has.
    pub is_default: bool,
}

const PRIMITIVES: [(Hook, Ty); 5] = [
    (Hook::Int, Ty::INT),
    (Hook::Float, Ty::FLOAT),
    (Hook::Bool, Ty::BOOL),
    (Hook::NoneType, Ty::NONE),
    (Hook::Object, Ty::OBJECT),
];

impl<'a> Program<'a> {
    pub fn flavor(&self, ty: Ty) -> Option<Flavor> {
        self.types.class_of(ty).map(|class| self.decls.classes[class].flavor)
    }

    pub fn class_type(&mut self, class: ClassId, args: &[Ty]) -> Ty {
        if self.memo.primitive_classes.is_empty() {
            self.memo.primitive_classes =
                PRIMITIVES.map(|(hook, ty)| (self.decls.hook_class(hook), ty)).into();
        }
        if let Some(&(_, ty)) = self.memo.primitive_classes.iter().find(|(own, _)| *own == class) {
            return ty;
        }
        // A container of arrays knows only their rank, so that one list serves every declared shape.
        let args: Rc<[Ty]> = args.iter().map(|&arg| self.types.plain_array(arg)).collect();
        self.types.intern(match self.decls.classes[class].flavor {
            _ if args.contains(&Ty::ERROR) => Type::Error,
            Flavor::Protocol => Type::Protocol(class, args),
            _ => Type::Class(class, args),
        })
    }

    /// The scope of a class's body, with the arguments of `ty`.
    pub(super) fn class_scope(&self, class: ClassId, ty: Ty) -> Scope {
        let scope = Scope::of(self.decls.classes[class].module)
            .with_types(&self.decls.classes[class].params, &self.types.parts(ty));
        Scope { owner: Some((class, ty)), ..scope }
    }

    pub fn base_of(&mut self, ty: Ty) -> Option<Ty> {
        let class = self.types.class_of(ty)?;
        if let Some(&known) = self.types.bases.get(&ty) {
            return known;
        }
        self.types.bases.insert(ty, None);
        let &first = self.decls.classes[class].bases.first()?;
        self.memo.unknown_bases += 1;
        let base = if let Some(base) = self.types.array_base(ty) {
            base
        } else if self.decls.classes[class].flavor == Flavor::TypedDict {
            let values: Vec<_> = if self.facts.open_records.contains(&class) {
                vec![Ty::ANY]
            } else {
                self.typed_keys(ty).into_iter().map(|(_, value)| value).collect()
            };
            let args = [self.hook_type(Hook::Str, &[]), self.union(&values)];
            self.hook_type(Hook::Dict, &args)
        } else {
            self.listed_base(class, ty, first)
        };
        self.memo.unknown_bases -= 1;
        let base = self.types.class_of(base).map(|_| base);
        self.types.bases.insert(ty, base);
        if !self.decls.classes[class].order.is_empty() {
            self.linearize(class, ty);
        }
        base
    }

    fn listed_base(&mut self, class: ClassId, ty: Ty, (base, expr): (ClassId, &'a ast::Expr)) -> Ty {
        let scope = self.class_scope(class, ty);
        let implied: Option<Vec<_>> =
            self.decls.implied_params(base).iter().map(|it| scope.type_named(it)).collect();
        match implied.filter(|args| !args.is_empty()) {
            Some(args) => self.class_type(base, &args),
            None => self.annotating(&scope, |this| this.annotation(expr)),
        }
    }

    pub fn bases_of(&mut self, ty: Ty) -> Vec<Ty> {
        let listed = self.types.class_of(ty).map_or(&[][..], |class| &self.decls.classes[class].bases);
        listed.iter().filter_map(|&(base, _)| self.ancestor(ty, base)).collect()
    }

    /// Gives the order of a class with several bases its type arguments.
    fn linearize(&mut self, class: ClassId, ty: Ty) {
        let (declared, mut found) = (&self.decls.classes[class], IndexSet::default());
        self.memo.unknown_bases += 1;
        for &listed in &declared.bases {
            let base = self.listed_base(class, ty, listed);
            found.extend(self.ancestry(base));
        }
        self.memo.unknown_bases -= 1;
        let of = |base| found.iter().copied().find(|&it| self.types.class_of(it) == Some(base));
        let order: Vec<_> = declared.order.iter().copied().filter_map(of).collect();
        if let Some(&other) = found.iter().find(|&&it| it != Ty::ERROR && !order.contains(&it)) {
            let message = format!(
                "`{}` inherits from `{}` with other type arguments too",
                declared.name,
                self.show(other)
            );
            self.errors.push(Diagnostic::new(Code::BadDefinition, self.decls.class_span(class), message));
        }
        self.types.orders.insert(ty, order);
    }

    /// The type and its bases, in the order in which they are searched.
    pub fn ancestry(&mut self, ty: Ty) -> Vec<Ty> {
        self.find_bases(ty);
        self.types.ancestry(ty).collect()
    }

    pub(super) fn find_bases(&mut self, ty: Ty) {
        std::iter::successors(Some(ty), |&ty| self.base_of(ty)).for_each(drop);
    }

    pub fn ancestor(&mut self, ty: Ty, class: ClassId) -> Option<Ty> {
        self.ancestry(ty).into_iter().find(|&base| self.types.class_of(base) == Some(class))
    }

    /// The class that holds the methods of a type.
    pub(super) fn home_class(&mut self, ty: Ty) -> Option<ClassId> {
        let hook = match self.types[ty] {
            Type::Class(class, _) | Type::Protocol(class, _) => return Some(class),
            _ if let Some((hook, _)) = PRIMITIVES.into_iter().find(|(_, primitive)| *primitive == ty) => hook,
            Type::Int(_) => Hook::SizedInt,
            Type::Float(_) => Hook::SizedFloat,
            Type::Scalar(_) => Hook::ScalarMethods,
            Type::Tuple(_) => Hook::FixedTuple,
            Type::Generator(_, GeneratorKind::Iterator) => Hook::FrameIteratorMethods,
            Type::Generator(_, GeneratorKind::Generator) => Hook::GeneratorMethods,
            Type::Generator(_, GeneratorKind::AwaitableGenerator) => Hook::AwaitableGeneratorMethods,
            Type::Generator(_, GeneratorKind::Coroutine) => Hook::CoroutineMethods,
            Type::Generator(_, GeneratorKind::AsyncGenerator) => Hook::AsyncGeneratorMethods,
            Type::Meta(_) | Type::Generic(_) => Hook::TypeMethods,
            Type::Special(Special::NotImplemented) => Hook::NotImplementedMethods,
            _ => return None,
        };
        Some(self.decls.hook_class(hook))
    }

    /// Each class to look in, with the type that it serves.
    fn search_order(&mut self, ty: Ty) -> Rc<[(ClassId, Ty)]> {
        if let Some(known) = self.memo.search_orders.get(&ty) {
            return known.clone();
        }
        let plain = self.types.plain_array(ty);
        let mut hosts = self.ancestry(plain);
        let number = self.types.plain_number(ty);
        hosts.extend((number != ty).then_some(number));
        hosts.extend((number == Ty::BOOL).then_some(Ty::INT));
        hosts.extend((ty != Ty::OBJECT && self.types.is_dynamic(ty)).then_some(Ty::OBJECT));
        let mut order = Vec::new();
        for host in hosts {
            let class = self.home_class(host);
            order.extend(
                class.iter().flat_map(|&class| self.decls.with_mixins(class)).map(|class| (class, host)),
            );
        }
        let is_late = |&mut (class, host): &mut (ClassId, Ty)| {
            self.types
                .class_of(host)
                .is_some_and(|host| self.decls.classes[host].late_mixins.contains(&class))
        };
        let late: Vec<_> = order.extract_if(.., is_late).collect();
        order.extend(late);
        if self.flavor(ty) == Some(Flavor::NamedTuple) {
            let tuple = self.record_tuple_type(ty);
            order.extend(self.search_order(tuple).iter());
        }
        // `total_ordering` adds only what the class neither defines nor inherits.
        let derived: Vec<_> =
            order.extract_if(.., |(class, _)| self.decls.is_total_ordering(*class)).collect();
        order.extend(derived.into_iter().rev());
        let order = Rc::<[_]>::from(order);
        // A recursive type is `Error` until it is defined, and a record's fields may not be known yet.
        let may_change = self.types[ty] == Type::Error || self.flavor(ty) == Some(Flavor::NamedTuple);
        if self.memo.unknown_bases == 0 && !may_change {
            self.memo.search_orders.insert(ty, order.clone());
        }
        order
    }

    pub fn find_member(&mut self, side: Side, ty: Ty, name: &str) -> Option<Found> {
        let order = self.search_order(ty);
        self.find_in(side, &order, ty, name).or_else(|| self.c_symbol(side, ty, name))
    }

    /// As `super()` does, in a method of `class`.
    pub fn find_inherited(&mut self, side: Side, ty: Ty, class: ClassId, name: &str) -> Option<Found> {
        let order = self.search_order(ty);
        let after = order.iter().position(|(found, _)| *found == class).map_or(order.len(), |at| at + 1);
        self.find_in(side, &order[after..], ty, name)
    }

    fn find_in(&mut self, side: Side, order: &[(ClassId, Ty)], ty: Ty, name: &str) -> Option<Found> {
        let defaults = self.decls.hook_class(Hook::DefaultMethods);
        let found = order
            .iter()
            .copied()
            .chain([(defaults, ty)])
            .filter(|&(class, _)| self.decls.is_visible(side, class, name))
            .find_map(|(class, owner)| {
                let member = *self.decls.classes[class].members.get(name)?;
                // A protocol's fields describe an explicit subclass, and add nothing to it.
                let is_described = matches!(member, Member::Field(_))
                    && self.types.class_of(owner).is_some_and(|own| own != class);
                (!is_described).then_some(Found { member, owner, is_default: class == defaults })
            })?;
        Some(Found { member: self.as_valued(found.member, ty, name), ..found })
    }

    /// Whether it is a function of any kind, which answers to `__call__` with no such member.
    pub fn is_function(&self, ty: Ty) -> bool {
        matches!(self.types[ty], Type::Function(..) | Type::Closure(_) | Type::Bound(..) | Type::Callable(..))
    }

    pub fn has_member(&mut self, side: Side, ty: Ty, name: &str) -> bool {
        match self.types[ty].clone() {
            Type::Union(members) => {
                members.iter().all(|&member| self.find_member(side, member, name).is_some())
            }
            _ => self.find_member(side, ty, name).is_some(),
        }
    }

    pub fn member_names(&mut self, side: Side, ty: Ty) -> Vec<String> {
        let order = self.search_order(ty);
        let names = order
            .iter()
            .flat_map(|&(class, _)| self.decls.classes[class].members.keys().map(move |name| (class, name)));
        names
            .filter(|(class, name)| self.decls.is_visible(side, *class, name))
            .map(|(_, name)| name.to_string())
            .collect()
    }

    pub fn has_subclasses(&self, ty: Ty) -> bool {
        self.types.class_of(ty).is_some_and(|class| !self.decls.classes[class].subclasses.is_empty())
    }

    /// Whether some subclass gives the name a meaning of its own.
    pub fn is_overridden(&self, side: Side, ty: Ty, name: &str) -> bool {
        let Some(class) =
            self.types.class_of(ty).filter(|&class| !self.decls.classes[class].subclasses.is_empty())
        else {
            return false;
        };
        let own = self.decls.lineage(class).find_map(|base| self.decls.classes[base].members.get(name));
        let has_field = matches!(own, Some(Member::Field(_))) && self.is_joined_below(ty);
        let mut others =
            self.decls.added_below(class).into_iter().flat_map(|class| self.decls.with_mixins(class));
        others.any(|class| {
            let members = &self.decls.classes[class].members;
            // Fields of one name are one field, whichever bases declare them.
            let is_shared = has_field && matches!(members.get(name), Some(Member::Field(_)));
            self.decls.is_visible(side, class, name) && members.contains_key(name) && !is_shared
                || name == "__bool__" && members.contains_key("__len__")
        })
    }

    /// The scope of a method's body, apart from the method's own type parameters.
    pub fn def_scope(&mut self, def: DefId, owner: Option<Ty>) -> Scope {
        let module = self.decls.defs[def].module;
        let (Some(class), Some(owner)) = (self.decls.defs[def].class, owner) else {
            return Scope::of(module);
        };
        let host = self
            .search_order(owner)
            .iter()
            .find(|(found, _)| *found == class)
            .map_or(owner, |&(_, host)| host);
        let types = match self.types[host] {
            Type::Class(host_class, _) | Type::Protocol(host_class, _)
                if self.decls.is_library(self.decls.classes[host_class].module)
                    == self.decls.is_library(module) =>
            {
                self.class_scope(host_class, host).types
            }
            _ => Rc::default(),
        };
        Scope { module, types, owner: Some((class, owner)), class_body: None }
    }

    /// Whether the program, rather than the library, gives a type this method.
    pub fn defines_own(&mut self, ty: Ty, name: &str) -> bool {
        let found = self.find_member(Side::Program, ty, name).map(|found| found.member);
        matches!(found, Some(Member::Method(def)) if !self.decls.is_library(self.decls.defs[def].module))
    }

    pub fn is_added_below(&self, ty: Ty, name: &str) -> bool {
        let below = self.types.class_of(ty).map(|class| self.decls.added_below(class)).unwrap_or_default();
        below.into_iter().filter(|&class| !self.decls.is_library(self.decls.classes[class].module)).any(
            |class| {
                self.decls
                    .with_mixins(class)
                    .any(|class| self.decls.classes[class].members.contains_key(name))
            },
        )
    }

    /// Whether the program has a say in `own`'s method, so that more than the library's types decide.
    pub fn may_define(&mut self, own: Ty, name: &str) -> bool {
        self.types.members(own).into_iter().any(|member| {
            self.types.is_dynamic(member)
                || self.defines_own(member, name)
                || self.is_added_below(member, name)
        })
    }

    /// Whether the program itself wrote the method, for the type or a subclass.
    pub fn may_have_own(&mut self, ty: Ty, name: &str) -> bool {
        self.types.members(ty).into_iter().any(|member| {
            let below =
                self.types.class_of(member).map(|class| self.decls.added_below(class)).unwrap_or_default();
            self.types.is_dynamic(member)
                || self.defines_own(member, name)
                || below
                    .into_iter()
                    .map(|class| &self.decls.classes[class])
                    .any(|class| !self.decls.is_library(class.module) && class.members.contains_key(name))
        })
    }

    /// The method that a `Bound` type names, and its scope. It was found from one side or the other.
    pub fn method_of(&mut self, ty: Ty, name: &str) -> Option<(DefId, Scope)> {
        let found =
            [Side::Program, Side::Library].into_iter().find_map(|side| self.find_member(side, ty, name))?;
        let Member::Method(def) = found.member else { return None };
        Some((def, self.def_scope(def, Some(found.owner))))
    }

    pub fn has_finalizer(&mut self, class: Ty) -> bool {
        self.find_member(Side::Program, class, "__del__").is_some()
    }
}
