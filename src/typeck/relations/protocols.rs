//! What a type can do: be iterated, be called, or stand for a protocol.

use crate::diagnostics::Span;
use crate::resolve::Modules;
use crate::typeck::Checker;
use crate::typeck::calls::Argument;
use crate::typeck::declare::{DefKind, Member, ParamKind};
use crate::typeck::hooks::Hook;
use crate::typeck::relations::Fit;
use crate::typeck::tree::{Expr, Kind};
use crate::typeck::types::{ClassId, DefId, Name, Ty, Type};

impl Checker<'_> {
    /// For code that exists only to be asked its type.
    pub fn nowhere(&self) -> Span {
        Span { file: self.modules.table[Modules::ENTRY].file, start: 0, end: 0 }
    }

    pub fn placeholder(&self, ty: Ty) -> Expr {
        Expr::zero(ty, self.nowhere())
    }

    pub fn element_type(&mut self, ty: Ty) -> Option<Ty> {
        if let Some(&known) = self.memo.element_types.get(&ty) {
            return known;
        }
        let element = match self.types[ty] {
            Type::Tuple(_) => Some(self.union(&self.types.parts(ty))),
            _ => self.probe(|this| {
                let iterator = this.iterator(this.placeholder(ty));
                this.method(iterator, "__current__", Vec::new(), this.nowhere())
            }),
        };
        let element = element.map(|element| if element == Ty::NEVER { Ty::EMPTY } else { element });
        *self.memo.element_types.entry(ty).or_insert(element)
    }

    /// What calling a `callee` with arguments of these types gives, if it can be done.
    pub fn call_result(&mut self, callee: Ty, params: &[Ty], hint: Option<Ty>) -> Option<Ty> {
        let key = (callee, params.iter().copied().chain([hint.unwrap_or(Ty::UNKNOWN)]).collect());
        if let Some(&known) = self.memo.call_results.get(&key) {
            return known;
        }
        let result = self.probe(|this| {
            let args = params.iter().map(|&param| Argument::from(this.placeholder(param))).collect();
            this.call_value(this.placeholder(callee), args, hint, this.nowhere())
        });
        *self.memo.call_results.entry(key).or_insert(result)
    }

    /// The `Callable` that describes a function with one signature.
    pub fn callable_type(&mut self, ty: Ty) -> Option<Ty> {
        let (def, scope, receiver) = match self.types[ty].clone() {
            Type::Callable(..) => return Some(ty),
            Type::Function(def, owner) => {
                (def, self.def_scope(def, owner), owner.filter(|_| self.defs[def].takes_receiver()))
            }
            Type::Closure(instance) => (self.instances[instance].def?, self.nested_scope(instance), None),
            Type::Bound(receiver, name) => {
                let found = self.find_member(receiver, &name)?;
                let Member::Method(def) = found.member else { return None };
                (def, self.def_scope(def, Some(found.owner)), None)
            }
            _ => return None,
        };
        let [def] = self.defs[def].overloads[..] else { return None };
        let signature = self.defs[def].type_params.is_empty().then(|| self.signature(def, &scope))?;
        let positional = signature
            .params
            .iter()
            .filter(|param| matches!(param.kind, ParamKind::PositionalOnly | ParamKind::Either));
        let params = receiver.into_iter().chain(positional.map(|param| param.ty)).collect();
        Some(self.types.intern(Type::Callable(params, signature.result?)))
    }

    /// The type for a field or container that is first given a `ty`: one function or iterator stands for its kind.
    pub fn generalized(&mut self, ty: Ty) -> Ty {
        let has_defaults = |this: &Self, def: Option<DefId>| {
            def.and_then(|def| this.defs[def].node)
                .is_some_and(|node| node.parameters.iter().any(|param| param.default().is_some()))
        };
        let def = match self.types[ty].clone() {
            _ if self.in_library() => return ty,
            Type::Function(def, _) => Some(def),
            Type::Closure(instance) => self.instances[instance].def,
            Type::Bound(receiver, name) => {
                match self.find_member(receiver, &name).map(|found| found.member) {
                    Some(Member::Method(def)) => Some(def),
                    _ => None,
                }
            }
            _ if !ty.is_void()
                && self.has_member(ty, "__advance__")
                && self.has_member(ty, "__next__")
                && !self.has_member(ty, "close") =>
            {
                return self.element_type(ty).map_or(ty, |item| self.hook_type(Hook::Iterator, &[item]));
            }
            _ => return ty,
        };
        self.callable_type(ty).filter(|_| !has_defaults(self, def)).unwrap_or(ty)
    }

    /// A parameter of such a type takes its argument's own type.
    pub fn is_specializable(&self, ty: Ty) -> bool {
        self.types.members(ty).into_iter().any(|member| matches!(self.types[member], Type::Protocol(..)))
    }

    /// An empty display takes its item types from the protocol that it is meant for.
    pub fn filled_for(&mut self, value: Expr, protocol: Ty) -> Expr {
        let protocol = self.without(protocol, Ty::NONE);
        let wanted = self.types.parts(protocol);
        let class = match &self.types[value.ty] {
            Type::Tuple(items) if items.is_empty() => Some(self.hook_class(Hook::Tuple)),
            _ => self
                .types
                .class_of(value.ty)
                .filter(|_| matches!(value.kind, Kind::Display(..)) && self.types.is_incomplete(value.ty)),
        };
        let class = class.filter(|&class| {
            self.classes[class].params.len() == wanted.len() && !self.types.is_open(protocol)
        });
        let filled = class.map(|class| self.class_type(class, &wanted));
        self.prefer(value, filled)
    }

    fn required_members(&self, protocol: ClassId) -> Vec<Name> {
        let classes = self.with_mixins(protocol);
        classes.flat_map(|class| self.classes[class].members.keys().cloned()).collect()
    }

    pub fn missing_members(&mut self, ty: Ty, protocol: Ty) -> Vec<Name> {
        let Type::Protocol(class, _) = self.types[protocol] else { return Vec::new() };
        let mut names = self.required_members(class);
        names.retain(|name| match &**name {
            "__advance__" | "__current__" => !self.has_member(ty, name) && !self.has_member(ty, "__next__"),
            "__hash__" => {
                let found = self.find_member(ty, name).map(|found| found.member);
                let unhashable = Some(self.hook_class(Hook::Unhashable));
                matches!(found, Some(Member::Method(def)) if self.defs[def].class == unhashable)
            }
            "__call__" if self.is_function(ty) => false,
            "__iter__" => self.element_type(ty).is_none(),
            "__contains__" => !self.has_member(ty, name) && self.element_type(ty).is_none(),
            _ => !self.has_member(ty, name),
        });
        names
    }

    /// The type arguments with which `ty` is this protocol, each `None` where nothing shows it.
    pub fn protocol_arguments(&mut self, ty: Ty, class: ClassId) -> Vec<Option<Ty>> {
        let count = self.classes[class].params.len();
        if matches!(self.types[ty], Type::Protocol(own, _) if own == class) {
            return self.types.parts(ty).into_iter().map(Some).collect();
        }
        if count == 0 || !self.is_library(self.classes[class].module) {
            return self.arguments_from_methods(ty, class);
        }
        // The library's protocols are of items, or of keys and values.
        let item = self.element_type(ty);
        let value = item.filter(|_| count == 2).and_then(|key| {
            self.probe(|this| {
                this.method(this.placeholder(ty), "__getitem__", vec![this.placeholder(key)], this.nowhere())
            })
        });
        [item, value][..count].to_vec()
    }

    fn arguments_from_methods(&mut self, ty: Ty, class: ClassId) -> Vec<Option<Ty>> {
        let count = self.classes[class].params.len();
        let variables = self.type_variables(0..count);
        let open = self.class_type(class, &variables);
        let mut pairs = Vec::new();
        for name in self.required_members(class).into_iter().filter(|_| count > 0) {
            if let (Some(wanted), Some(found)) =
                (self.member_shape(open, &name), self.member_shape(ty, &name))
            {
                pairs.push((wanted, found));
            }
        }
        self.solve_pairs(count, &pairs)
    }

    /// A member's type; for a method, its parameters and result as a tuple.
    fn member_shape(&mut self, ty: Ty, name: &Name) -> Option<Ty> {
        let found = self.find_member(ty, name)?;
        match found.member {
            Member::Method(_) => {
                let bound = self.types.intern(Type::Bound(ty, name.clone()));
                let callable = self.callable_type(bound)?;
                Some(self.types.tuple(self.types.parts(callable)))
            }
            _ => self.described_attribute(ty, name),
        }
    }

    /// The declared type of a field or property.
    pub fn described_attribute(&mut self, ty: Ty, name: &str) -> Option<Ty> {
        let found = self.find_member(ty, name)?;
        match (found.member, &self.types[found.owner]) {
            (Member::Property(getter, _), _) if self.defs[getter].kind == DefKind::Getter => {
                let scope = self.def_scope(getter, Some(found.owner));
                self.signature(getter, &scope).result
            }
            (Member::Field(index), &Type::Protocol(class, _)) => {
                let annotation = self.classes[class].fields.get(index)?.annotation?;
                Some(self.declaring(self.class_scope(class, found.owner), |this| this.annotation(annotation)))
            }
            (Member::Field(_), _) => self.find_field(ty, name).map(|field| self.field_type(field)),
            (Member::Value(global), _) => Some(self.global_type(global)),
            _ => None,
        }
    }

    /// Members are matched by name here; their types are checked where they are used.
    pub fn conformance(&mut self, ty: Ty, protocol: Ty) -> Option<Fit> {
        let Type::Protocol(class, wanted) = self.types[protocol].clone() else { return None };
        if !self.missing_members(ty, protocol).is_empty() {
            return None;
        }
        let pairs = self.protocol_arguments(ty, class).into_iter().zip(wanted.iter());
        pairs
            .map(|(found, &wanted)| found.map_or(Some(Fit::Exact), |found| self.fit_type(found, wanted)))
            .fold(Some(Fit::Exact), Option::min)
    }
}
