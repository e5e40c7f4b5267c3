//! What a type can do: be iterated, be called, or stand for a protocol.

use super::Program;
use super::conversions::Fit;
use super::sources::{Question, Source};
use crate::diagnostics::Diagnostic;

use crate::tree::types::{ClassId, DefId, Name, Ty, Type};
use crate::typeck::declare::{DefKind, Hook, Member, Side};

impl Program<'_> {
    pub fn element_type(&mut self, ty: Ty) -> Option<Ty> {
        let element = match self.types[ty] {
            Type::Tuple(_) => self.union(&self.types.parts(ty)),
            _ => self.answer(Question::Element(ty))?,
        };
        Some(if element == Ty::NEVER { Ty::EMPTY } else { element })
    }

    /// What calling a `callee` with arguments of these types gives, if it can be done.
    pub fn call_result(&mut self, callee: Ty, args: &[Ty], hint: Option<Ty>) -> Option<Ty> {
        self.answer(Question::Call { callee, args: args.to_vec(), hint })
    }

    /// Why a function is no `wanted`, if the reason lies in its body.
    pub fn error_in_callee(&mut self, callee: Ty, wanted: Ty) -> Option<Diagnostic> {
        let is_callable =
            |&member: &Ty| matches!(self.types[member], Type::Callable(..)) && !self.is_open_callable(member);
        let mut args = self.types.parts(self.types.members(wanted).into_iter().find(is_callable)?);
        let hint = args.pop();
        let question = self.instance(Source::Question(Question::Call { callee, args, hint }));
        self.inferred_result(question).err().filter(|error| error.span != self.decls.nowhere())
    }

    /// The `Callable` that describes a function with one signature.
    pub fn callable_type(&mut self, ty: Ty) -> Option<Ty> {
        let (def, scope, receiver) = match self.types[ty].clone() {
            Type::Callable(..) => return Some(ty).filter(|_| !self.is_open_callable(ty)),
            Type::Function(def, owner) => {
                (def, self.def_scope(def, owner), owner.filter(|_| self.decls.defs[def].takes_receiver()))
            }
            Type::Closure(id) => (self.closure(id).def()?, self.closure(id).scope.clone(), None),
            Type::Bound(receiver, name) => {
                let (def, scope) = self.method_of(receiver, &name)?;
                (def, scope, None)
            }
            _ => return None,
        };
        let [def] = self.decls.defs[def].overloads[..] else { return None };
        let signature = self.decls.defs[def].type_params.is_empty().then(|| self.signature(def, &scope))?;
        if signature.params.iter().any(|param| param.is_variadic()) {
            return None;
        }
        let positional = signature.params.iter().filter(|param| param.is_positional());
        let params = receiver.into_iter().chain(positional.map(|param| param.ty)).collect();
        Some(self.types.intern(Type::Callable(params, signature.result?)))
    }

    /// The type for a field or container that is first given a `ty`: one function or iterator stands for its kind.
    pub fn generalized(&mut self, ty: Ty) -> Ty {
        let has_defaults = |this: &Self, def: Option<DefId>| {
            def.and_then(|def| this.decls.defs[def].node)
                .is_some_and(|node| node.parameters.iter().any(|param| param.default().is_some()))
        };
        let def = match self.types[ty].clone() {
            Type::Function(def, _) => Some(def),
            Type::Closure(id) => self.closure(id).def(),
            // A call of `items.append` may yet refine the list.
            Type::Bound(receiver, _)
                if self.types.is_incomplete(receiver)
                    || self.is_hook(receiver, Hook::List) && !self.semantics.is_standard =>
            {
                return ty;
            }
            Type::Bound(receiver, name) => self.method_of(receiver, &name).map(|(def, _)| def),
            _ if !ty.is_void()
                && self.has_member(Side::Program, ty, "__advance__")
                && self.has_member(Side::Program, ty, "__next__")
                && (self.is_generator_expression(ty) || !self.has_member(Side::Program, ty, "close")) =>
            {
                return self.element_type(ty).map_or(ty, |item| self.hook_type(Hook::Iterator, &[item]));
            }
            _ => return ty,
        };
        self.callable_type(ty).filter(|_| !has_defaults(self, def)).unwrap_or(ty)
    }

    fn is_generator_expression(&self, ty: Ty) -> bool {
        matches!(self.types[ty], Type::Generator(id, _) if self.instances[id].def.is_none())
    }

    /// A parameter of such a type takes its argument's own type.
    pub fn is_specializable(&self, ty: Ty) -> bool {
        self.types
            .members(ty)
            .into_iter()
            .any(|member| matches!(self.types[member], Type::Protocol(..)) || self.is_open_callable(member))
    }

    pub fn missing_members(&mut self, ty: Ty, protocol: Ty) -> Vec<Name> {
        let Type::Protocol(class, _) = self.types[protocol] else { return Vec::new() };
        let (mut names, side) =
            (self.decls.required_members(class), self.decls.side(self.decls.classes[class].module));
        names.retain(|name| match &**name {
            "__advance__" | "__current__" => {
                !self.has_member(Side::Program, ty, name) && !self.has_member(Side::Program, ty, "__next__")
            }
            "__hash__" => {
                let found = self.find_member(Side::Program, ty, name).map(|found| found.member);
                let unhashable = Some(self.decls.hook_class(Hook::Unhashable));
                matches!(found, Some(Member::Method(def)) if self.decls.defs[def].class == unhashable)
            }
            "__call__" if self.is_function(ty) => false,
            "__iter__" => self.element_type(ty).is_none(),
            "__contains__" => !self.has_member(Side::Program, ty, name) && self.element_type(ty).is_none(),
            _ => !self.has_member(side, ty, name),
        });
        names
    }

    /// The type arguments with which `ty` is this protocol, each `None` where nothing shows it.
    pub fn protocol_arguments(&mut self, ty: Ty, class: ClassId) -> Vec<Option<Ty>> {
        let count = self.decls.classes[class].params.len();
        if matches!(self.types[ty], Type::Protocol(own, _) if own == class) {
            return self.types.parts(ty).into_iter().map(Some).collect();
        }
        if count == 0 || !self.decls.is_library(self.decls.classes[class].module) {
            return self.arguments_from_methods(ty, class);
        }
        if let Some(arguments) = self.generator_protocol_arguments(ty, class) {
            return arguments;
        }
        // The library's other protocols are of items, or of keys and values.
        let item = self.element_type(ty);
        let value =
            item.filter(|_| count == 2).and_then(|key| self.answer(Question::Item { container: ty, key }));
        [item, value][..count].to_vec()
    }

    fn arguments_from_methods(&mut self, ty: Ty, class: ClassId) -> Vec<Option<Ty>> {
        let count = self.decls.classes[class].params.len();
        let variables = self.type_variables(0..count);
        let open = self.class_type(class, &variables);
        let mut pairs = Vec::new();
        for name in self.decls.required_members(class).into_iter().filter(|_| count > 0) {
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
        let found = self.find_member(Side::Program, ty, name)?;
        match found.member {
            Member::Method(_) => {
                let bound = self.types.intern(Type::Bound(ty, name.clone()));
                let callable = self.callable_type(bound)?;
                Some(self.types.tuple(self.types.parts(callable)))
            }
            _ => self.described_attribute(Side::Program, ty, name),
        }
    }

    /// The declared type of a field or property.
    pub fn described_attribute(&mut self, side: Side, ty: Ty, name: &str) -> Option<Ty> {
        let found = self.find_member(side, ty, name)?;
        match (found.member, &self.types[found.owner]) {
            (Member::Property(getter, _), _) if self.decls.defs[getter].kind == DefKind::Getter => {
                let scope = self.def_scope(getter, Some(found.owner));
                let inferred = self.decls.defs[getter].infers_result.then_some(Ty::UNKNOWN);
                self.signature(getter, &scope).result.or(inferred)
            }
            (Member::Field(index), &Type::Protocol(class, _)) => {
                let annotation = self.decls.classes[class].fields.get(index)?.annotation?;
                Some(
                    self.annotating(&self.class_scope(class, found.owner), |this| {
                        this.annotation(annotation)
                    }),
                )
            }
            (Member::Field(_), _) => {
                self.find_field(side, ty, name).map(|field| self.declaration_of(field).ty)
            }
            (Member::Value(global), _) => {
                let declared = self.global_annotation(global).filter(|_| self.widens_objects());
                Some(declared.map_or_else(|| self.global_type(global), |annotation| annotation.ty))
            }
            _ => None,
        }
    }

    /// Members are matched by name here; their types are checked where they are used.
    pub(super) fn conformance(&mut self, ty: Ty, protocol: Ty) -> Option<Fit> {
        let Type::Protocol(class, wanted) = self.types[protocol].clone() else { return None };
        if !self.missing_members(ty, protocol).is_empty() {
            return None;
        }
        let mut found = self.protocol_arguments(ty, class);
        // What a generator is sent is checked where it is sent.
        if self.is_protocol(protocol, Hook::Generator) || self.is_protocol(protocol, Hook::AsyncGenerator) {
            found[1] = None;
        }
        let pairs = found.into_iter().zip(wanted.iter());
        pairs
            .map(|(found, &wanted)| {
                let Some(found) = found else { return Some(Fit::Exact) };
                let admitted = |this: &mut Self| this.is_admitted(found, wanted).then_some(Fit::Converted);
                self.fit_type(found, wanted).or_else(|| admitted(self))
            })
            .fold(Some(Fit::Exact), Option::min)
    }
}
