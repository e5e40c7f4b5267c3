//! The types that pass in and out of generators and coroutines.
//!
//! A generator's type names only its instance, so calling one needs nothing of its body. What it yields and returns
//! is declared or inferred; what it is sent and thrown are facts, so one that gets neither has no code for them.

use super::annotations::Annotator;
use super::closures::{Captured, Nested};
use super::sources::{Action, Dispatch, Source};
use super::{Fact, Holder, Program};
use crate::tree::types::{ClassId, ClosureId, DefId, InstanceId, Ty, Type};
use crate::tree::{GeneratorKind, Port};
use crate::typeck::declare::{Hook, Side, Symbol};

/// An iterator that wraps this many of its own kind may be one of an endless series.
const DEEPEST_NESTING: usize = 3;

/// Each type is `None` when it is inferred.
#[derive(Clone, Copy)]
pub struct GeneratorSignature {
    pub kind: GeneratorKind,
    pub item: Option<Ty>,
    pub sent: Option<Ty>,
    pub result: Option<Ty>,
}

impl GeneratorSignature {
    pub fn inferred(kind: GeneratorKind) -> Self {
        let item = (kind == GeneratorKind::Coroutine).then_some(Ty::EMPTY);
        let has_no_result = matches!(kind, GeneratorKind::Iterator | GeneratorKind::AsyncGenerator);
        Self { kind, item, sent: None, result: has_no_result.then_some(Ty::NONE) }
    }
}

/// What makes an iterator, whatever it is made from.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Function(DefId),
    Expression(ruff_text_size::TextRange),
    Class(ClassId),
}

impl<'a> Annotator<'_, 'a> {
    /// For a function that suspends: the type that describes a call of it, and what its annotation says of its body.
    pub(super) fn generator_signature(&mut self, def: DefId) -> Option<(Option<Ty>, GeneratorSignature)> {
        let declared = &self.decls.defs[def];
        let (node, module) = (declared.node?, declared.module);
        let yields = self.decls.scopes[module].of(node).yields;
        if !yields && !node.is_async {
            return None;
        }
        let returns = node.returns.as_deref().filter(|returns| !self.is_left_to_infer(returns));
        let annotated = returns.map(|returns| self.annotation(returns));
        if !yields {
            let signature = GeneratorSignature::inferred(GeneratorKind::Coroutine);
            let described = annotated.map(|result| self.program.hook_type(Hook::Coroutine, &[result]));
            return Some((described, GeneratorSignature { result: annotated, ..signature }));
        }
        let protocols = match node.is_async {
            true => [Hook::AsyncGenerator, Hook::AsyncIterator, Hook::AsyncIterable],
            false => [Hook::Generator, Hook::Iterator, Hook::Iterable],
        };
        let is = |hook| annotated.is_some_and(|ty| self.program.is_protocol(ty, hook));
        let (is_whole, is_described) = (is(protocols[0]), protocols.into_iter().any(is));
        let kind = match node.is_async {
            true => GeneratorKind::AsyncGenerator,
            false if declared.is_awaitable => GeneratorKind::AwaitableGenerator,
            false if self.decls.is_library(module) && !is_whole => GeneratorKind::Iterator,
            false => GeneratorKind::Generator,
        };
        let described = annotated.filter(|_| is_described);
        let parts = described.map(|ty| self.program.types.parts(ty)).unwrap_or_default();
        // `Any` says nothing, and in `Generator[...]` it has become `object`.
        let is_any = |ty| self.program.is_any(ty) && !self.dialect().wraps_python;
        let part =
            |at: usize| parts.get(at).copied().filter(|&ty| !(is_any(ty) || is_whole && ty == Ty::OBJECT));
        let signature = GeneratorSignature {
            kind,
            item: part(0),
            sent: part(1).filter(|&ty| ty != Ty::NONE),
            result: part(2).or(GeneratorSignature::inferred(kind).result),
        };
        Some((described.filter(|_| kind != GeneratorKind::AwaitableGenerator), signature))
    }

    fn is_left_to_infer(&self, returns: &ruff_python_ast::Expr) -> bool {
        self.special(returns) == Some(crate::tree::special::Special::Auto)
            || self.decls.is_bare(self.scope.module, returns)
            || self.decls.path(self.scope.module, returns) == Some(self.decls.hook(Hook::Any))
    }

    /// The arguments of a class that has others here than in `typing`. `None` for any other class.
    pub(super) fn adjusted_arguments(
        &mut self,
        class: ClassId,
        written: &'a [ruff_python_ast::Expr],
    ) -> Option<Vec<Ty>> {
        let is = |hook| self.decls.hook(hook) == Symbol::Class(class);
        if is(Hook::BaseExceptionGroup) || is(Hook::ExceptionGroup) {
            // Their members are declared as any exceptions.
            return Some(Vec::new());
        }
        if let ([key], true) = (written, is(Hook::Counter)) {
            // Its second argument is the type of its counts.
            return Some(vec![self.annotation(key), Ty::INT]);
        }
        let written = match written {
            // All coroutines pass the same types up and down.
            [_, _, result] if is(Hook::Coroutine) => std::slice::from_ref(result),
            _ if [Hook::Coroutine, Hook::Awaitable, Hook::Generator, Hook::AsyncGenerator]
                .into_iter()
                .any(is) =>
            {
                written
            }
            _ => return None,
        };
        let mut args = self.annotations(written);
        args.iter_mut().filter(|ty| self.program.is_any(**ty)).for_each(|ty| *ty = Ty::OBJECT);
        let missing = if args.is_empty() { Ty::OBJECT } else { Ty::NONE };
        let wanted = self.decls.classes[class].params.len();
        (args.len() <= wanted).then(|| {
            args.resize(wanted, missing);
            args
        })
    }
}

impl Program<'_> {
    pub fn is_protocol(&self, ty: Ty, hook: Hook) -> bool {
        matches!(self.types[ty], Type::Protocol(class, _) if self.decls.hook(hook) == Symbol::Class(class))
    }

    pub fn generator_type(&mut self, id: InstanceId, signature: GeneratorSignature) -> Ty {
        self.generators.insert(id, signature);
        self.types.intern(Type::Generator(id, signature.kind))
    }

    pub fn signature_of_generator(&self, id: InstanceId) -> GeneratorSignature {
        self.generators[&id]
    }

    /// The same, with what it yields and returns as they are held.
    pub fn held_signature(&mut self, id: InstanceId) -> GeneratorSignature {
        let declared = self.generators[&id];
        let item = declared.item.map(|ty| self.held_type(Holder::Item(id), ty));
        let result = declared.result.map(|ty| self.held_type(self.result_holder(id), ty));
        GeneratorSignature { item, result, ..declared }
    }

    /// The outcome of a generator's body is a pair: what it yields, and what it returns.
    fn inferred_part(&mut self, id: InstanceId, at: usize) -> Ty {
        let pair = match self.outcome(id) {
            Some(outcome) => outcome.inferred.unwrap_or(Ty::ERROR),
            None => self.inferred_result(id).unwrap_or(Ty::ERROR),
        };
        self.types.parts(pair).get(at).copied().unwrap_or(if pair == Ty::ERROR { pair } else { Ty::EMPTY })
    }

    pub fn yielded_by(&mut self, id: InstanceId) -> Ty {
        self.held_signature(id).item.unwrap_or_else(|| self.inferred_part(id, 0))
    }

    /// The value that a generator or a coroutine ends with, if `ty` is one.
    pub fn final_value(&mut self, ty: Ty) -> Option<Ty> {
        match self.types[ty] {
            Type::Generator(id, _) => {
                Some(self.held_signature(id).result.unwrap_or_else(|| self.inferred_part(id, 1)))
            }
            _ if [Hook::Generator, Hook::Coroutine, Hook::Awaitable]
                .iter()
                .any(|&it| self.is_protocol(ty, it)) =>
            {
                self.types.parts(ty).pop()
            }
            _ => None,
        }
    }

    /// The same, of any iterator that the library resumes.
    pub fn stop_value(&mut self, ty: Ty) -> Option<Ty> {
        let is_resumable = self.has_member(Side::Library, ty, "_outcome");
        self.final_value(ty).or_else(|| is_resumable.then(|| self.hook_result(Hook::OutcomeOf, ty))?)
    }

    /// The name of the function or method that a call of the instance runs.
    pub fn called_name(&self, id: InstanceId) -> Option<&str> {
        match &self.instances[id].source {
            Source::Dispatch(Dispatch { action: Action::Call(name), .. }) => Some(name),
            _ => self.instances[id].def.map(|def| &*self.decls.defs[def].name),
        }
    }

    /// The fact that has the type of a port, for those that have one.
    fn port_fact(&self, id: InstanceId, port: Port) -> Option<Fact> {
        match port {
            Port::Sent if self.signature_of_generator(id).sent.is_none() => Some(Fact::Sent(id)),
            Port::Signal => Some(Fact::Signal),
            Port::Reply => Some(Fact::Reply),
            Port::Thrown => Some(Fact::Thrown(id)),
            _ => None,
        }
    }

    /// What may be put in a port, which is `Empty` if nothing ever is.
    pub fn port_value(&mut self, id: InstanceId, port: Port) -> Ty {
        let signature = self.held_signature(id);
        match (port, self.port_fact(id, port)) {
            (_, Some(fact)) => self.facts.read(fact).unwrap_or(Ty::EMPTY),
            (Port::Sent, _) => signature.sent.unwrap_or(Ty::EMPTY),
            (Port::Result, _) => signature.result.unwrap_or_else(|| self.inferred_part(id, 1)),
            (Port::AtYield, _) => Ty::BOOL,
            _ => self.yielded_by(id),
        }
    }

    pub fn port_type(&mut self, id: InstanceId, port: Port) -> Ty {
        let value = self.port_value(id, port);
        if port.is_optional() { self.union(&[value, Ty::NONE]) } else { value }
    }

    /// Makes room for a `ty` in a port whose type is not declared.
    pub fn widen_port(&mut self, id: InstanceId, port: Port, ty: Ty) {
        self.port_fact(id, port).into_iter().for_each(|fact| self.widen_passed(fact, ty));
    }

    pub fn widen_passed(&mut self, fact: Fact, ty: Ty) {
        let known = self.facts.peek(fact).unwrap_or(Ty::EMPTY);
        if !self.is_subtype(ty, known) {
            let all = if [known, ty].contains(&Ty::OBJECT) { Ty::OBJECT } else { self.union(&[known, ty]) };
            self.facts.set(fact, all);
        }
    }

    /// As `protocol_arguments`, for the protocols of generators and coroutines.
    pub(super) fn generator_protocol_arguments(&mut self, ty: Ty, class: ClassId) -> Option<Vec<Option<Ty>>> {
        let is = |hook| self.decls.hook(hook) == Symbol::Class(class);
        let sent = match self.types[ty] {
            Type::Generator(id, _) => self.signature_of_generator(id).sent,
            _ => None,
        };
        Some(if is(Hook::Generator) {
            vec![self.element_type(ty), sent, self.final_value(ty)]
        } else if is(Hook::Coroutine) || is(Hook::Awaitable) {
            vec![self.hook_result(Hook::Awaited, ty)]
        } else if is(Hook::AsyncGenerator) {
            vec![self.hook_result(Hook::AsyncItem, ty), sent]
        } else if is(Hook::AsyncIterable) || is(Hook::AsyncIterator) {
            vec![self.hook_result(Hook::AsyncItem, ty)]
        } else {
            return None;
        })
    }

    fn hook_result(&mut self, hook: Hook, arg: Ty) -> Option<Ty> {
        let Symbol::Def(def) = self.decls.hook(hook) else { return None };
        let function = self.types.intern(Type::Function(def, None));
        self.call_result(function, &[arg], None)
    }

    /// The protocol for an iterator or a coroutine that is wrapped again and again, as in `numbers = sift(numbers)`. Its own type
    /// would grow without end.
    pub fn boxed_iterator(&mut self, ty: Ty) -> Option<Ty> {
        if !self.is_deeply_nested(ty, &mut Vec::new()) {
            return None;
        }
        let results: Option<Vec<_>> =
            self.types.members(ty).into_iter().map(|it| self.final_value(it)).collect();
        let result = results.map(|results| self.union(&results));
        let [advances, sends, sends_async] =
            ["__advance__", "send", "asend"].map(|name| self.has_member(Side::Program, ty, name));
        let (protocol, args) = match result.filter(|_| sends) {
            Some(result) if advances => (Hook::Generator, vec![self.element_type(ty)?, Ty::NONE, result]),
            Some(result) => (Hook::Coroutine, vec![result]),
            None if advances => (Hook::Iterator, vec![self.element_type(ty)?]),
            None if sends_async => {
                (Hook::AsyncGenerator, vec![self.hook_result(Hook::AsyncItem, ty)?, Ty::NONE])
            }
            None => return None,
        };
        Some(self.hook_type(protocol, &args))
    }

    fn is_deeply_nested(&self, ty: Ty, path: &mut Vec<Maker>) -> bool {
        let (maker, parts) = match self.types[ty] {
            Type::Generator(id, _) => match &self.instances[id].source {
                Source::Def { def, params, .. } => (Some(Maker::Function(*def)), params.clone()),
                Source::Closure(call) => self.made_from(call.closure, &call.params),
                _ => return false,
            },
            Type::Closure(id) => self.made_from(id, &[]),
            Type::Class(class, _) if self.decls.classes[class].members.contains_key("__advance__") => {
                (Some(Maker::Class(class)), self.types.parts(ty))
            }
            Type::Union(_) | Type::Tuple(_) => (None, self.types.parts(ty)),
            _ => return false,
        };
        let depth = path.len();
        path.extend(maker);
        let is_deep = path.iter().filter(|&&outer| Some(outer) == maker).count() >= DEEPEST_NESTING
            || parts.into_iter().any(|part| self.is_deeply_nested(part, path));
        path.truncate(depth);
        is_deep
    }

    fn made_from(&self, id: ClosureId, params: &[Ty]) -> (Option<Maker>, Vec<Ty>) {
        let closure = self.closure(id);
        let (maker, iterator) = match closure.code {
            Nested::Def { def, .. } => (Maker::Function(def), None),
            Nested::Generator { node, iterator, .. } => (Maker::Expression(node.0.range), Some(iterator)),
        };
        let held = closure.captures.iter().map(|&(_, captured)| captured).chain(iterator);
        let values =
            held.filter_map(|captured| if let Captured::Value(ty) = captured { Some(ty) } else { None });
        (Some(maker), values.chain(params.iter().copied()).collect())
    }

    /// As a program would write it, as far as it is known.
    pub(super) fn spell_generator(&self, id: InstanceId) -> String {
        let signature = self.signature_of_generator(id);
        let inferred =
            self.instances[id].outcome.inferred.map(|pair| self.types.parts(pair)).unwrap_or_default();
        let part =
            |declared: Option<Ty>, at| self.show(declared.or(inferred.get(at).copied()).unwrap_or(Ty::ERROR));
        let (item, result) = (part(signature.item, 0), part(signature.result, 1));
        let sent = self.show(signature.sent.unwrap_or(Ty::NONE));
        match signature.kind {
            GeneratorKind::Coroutine => format!("Coroutine[Any, Any, {result}]"),
            GeneratorKind::AsyncGenerator => format!("AsyncGenerator[{item}, {sent}]"),
            _ if signature.sent.is_none() && matches!(&*result, "None" | "?") => format!("Iterator[{item}]"),
            _ => format!("Generator[{item}, {sent}, {result}]"),
        }
    }
}
