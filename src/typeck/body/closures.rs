//! Nested functions, lambdas and generator expressions. Each has a type of its own, for the types that it captures.
//!
//! A variable that cannot change once the closure is made is copied into it. Any other is shared in a cell.

use ruff_python_ast as ast;

use super::Body;
use super::flow::Place;
use super::variables::Variable;
use crate::diagnostics::Span;
use crate::ids::IndexSet;
use crate::resolve::scopes::ScopeKind;
use crate::tree::types::{ClosureId, DefId, InstanceId, Name, Ty, Type};
use crate::tree::{Capture, Expr, Function, GeneratorKind, Kind, LocalId, Op};
use crate::typeck::declare::{DefaultValue, Scope};
use crate::typeck::program::{
    Captured, Closure, ClosureCall, Fact, GeneratorNode, GeneratorSignature, Nested, Signature, Source,
    is_constant,
};

/// What a closure is being given, and how its body will see that.
#[derive(Default)]
struct Environment {
    values: Vec<Capture>,
    types: Vec<(Name, Captured)>,
}

impl Environment {
    fn add_value(&mut self, name: &str, value: Expr) {
        self.types.push((name.into(), Captured::Value(value.ty)));
        self.values.push(Capture::Value(value));
    }
}

/// Making a closure.
impl<'a> Body<'_, 'a> {
    /// `is_consumed`: it is dropped before any more of this function runs.
    pub(super) fn lambda(&mut self, node: &ast::ExprLambda, is_consumed: bool) -> Expr {
        self.nested_function(self.decls.def_statements[&self.span(node)], is_consumed)
    }

    pub(super) fn nested_function(&mut self, def: DefId, is_consumed: bool) -> Expr {
        let declared = &self.decls.defs[def];
        let node = declared.node.expect("a nested function is written");
        let (span, own) = (self.span(node), &declared.type_params);
        let scope = Scope { class_body: None, ..self.scope().with_types(own, &vec![Ty::UNKNOWN; own.len()]) };
        let signature = self.program.signature(def, &scope);
        let mut environment = Environment::default();
        for param in &signature.params {
            if let Some(DefaultValue::Expr(value, _)) =
                param.default.as_ref().filter(|default| is_stored(default))
            {
                let is_open = self.program.types.is_open(param.ty);
                environment.add_value(
                    "",
                    if is_open {
                        self.expr(value, None)
                    } else {
                        self.expr_admitted(value, param.annotation(), None)
                    },
                );
            }
        }
        if declared.is_cached {
            let (params, result) = self.cached_types(def, &signature);
            let key = if own.is_empty() { self.key_type(def, &params) } else { Ty::OBJECT };
            let result = result.filter(|&ty| !self.program.types.is_open(ty)).unwrap_or(Ty::OBJECT);
            environment.add_value("", self.new_cache(def, key, result, span));
        }
        let names = self.scopes().of(node);
        let is_last = |local| self.frame.variables[&local].last_binding <= span.end;
        let names_itself = declared.wrappers.is_empty()
            && names.outer_names().any(|name| name == node.name.id)
            && self.own_local(&node.name).is_some_and(is_last);
        let captured = names.outer_names().filter(|&name| !names_itself || name != node.name.id);
        let code = Nested::Def { def, names_itself };
        let settled_before = if is_consumed { u32::MAX } else { self.before_loops(span) };
        self.closure(code, environment, captured, settled_before, span).1
    }

    /// `is_consumed`: it runs to its end, or is dropped, before any more of this function does.
    pub(super) fn generator_expression(
        &mut self,
        node: &'a ast::ExprGenerator,
        item_hint: Option<Ty>,
        is_consumed: bool,
    ) -> Expr {
        let span = self.span(node);
        let items = self.expr(&node.generators[0].iter, None);
        let items = self.boxed_if_nested(items);
        let first =
            if node.generators[0].is_async { self.async_iterator(items) } else { self.iterator(items) };
        if first.ty == Ty::ERROR {
            return first;
        }
        // In a loop it may run through what it gave on the turn before.
        let iterator = if self.frame.loop_start.is_some() && !is_consumed {
            let id = self.program.facts.shared(self.frame.instance, self.site(span), "".into());
            self.program.facts.set(Fact::Shared(id), first.ty);
            Captured::Shared(id)
        } else {
            Captured::Value(first.ty)
        };
        let code = Nested::Generator { node: GeneratorNode(node), iterator, item_hint, is_consumed };
        let settled_before = if is_consumed { u32::MAX } else { self.before_loops(span) };
        let captured = self.scopes().of(node).outer_names();
        let (id, closure) = self.closure(code, Environment::default(), captured, settled_before, span);
        let instance = self.sole_instance(id).expect("a generator expression has no type parameters");
        let ty = self.program.generator_type(instance, self.expression_signature(node, is_consumed));
        let ty = if self.program.yielded_by(instance) == Ty::ERROR { Ty::ERROR } else { ty };
        let mut steps = Vec::new();
        let first = self.hold(first, &mut steps);
        Expr::apply(Op::Call(instance), [closure, first], ty, span).after(steps)
    }

    fn expression_signature(&self, node: &ast::ExprGenerator, is_consumed: bool) -> GeneratorSignature {
        let kind = match (self.scopes().of(node).awaits, is_consumed) {
            (true, _) => GeneratorKind::AsyncGenerator,
            (false, true) => GeneratorKind::Iterator,
            (false, false) => GeneratorKind::Generator,
        };
        GeneratorSignature { result: Some(Ty::NONE), ..GeneratorSignature::inferred(kind) }
    }

    fn before_loops(&self, span: Span) -> u32 {
        self.frame.loop_start.unwrap_or(span.start).min(span.start)
    }

    /// A variable whose last assignment ends before `settled_before` is final by the time the closure is made.
    fn closure(
        &mut self,
        code: Nested<'a>,
        mut environment: Environment,
        names: impl Iterator<Item = &'a str>,
        settled_before: u32,
        span: Span,
    ) -> (ClosureId, Expr) {
        let mut names: IndexSet<_> = names.map(Name::from).collect();
        let receiver = self.frame.receiver.filter(|_| names.contains("super"));
        let receiver = receiver.map(|local| self.frame.locals[local].name.clone());
        names.extend(receiver.clone());
        for name in names {
            if let Some(local) = self.own_local(&name).filter(|&local| !self.is_read_as_global(local)) {
                self.capture(local, settled_before, &mut environment, span);
            }
        }
        if let Nested::Def { def, .. } = code {
            self.widen_own_kind(def, &mut environment, span);
        }
        let scope = Scope { class_body: None, ..self.scope().without_implicit_types() };
        let closure = Closure { code, scope, numerics: self.numerics, captures: environment.types, receiver };
        let id = self.program.add_closure(closure);
        self.frame.lessons.closures.push(id);
        let ty = self.program.types.intern(Type::Closure(id));
        (id, Expr::new(Kind::Closure(id, environment.values), ty, span))
    }

    /// The body of a closure that does not take its types from its calls.
    fn sole_instance(&mut self, id: ClosureId) -> Option<InstanceId> {
        let (scope, mut params) = (self.program.closure(id).scope.clone(), Vec::new());
        if let Some(def) = self.program.closure(id).def() {
            let signature =
                self.decls.defs[def].type_params.is_empty().then(|| self.program.signature(def, &scope))?;
            params = self.cached_types(def, &signature).0;
        }
        if params.iter().any(|&ty| self.program.may_be_open_callable(ty)) {
            return None;
        }
        Some(self.instance(Source::Closure(ClosureCall { closure: id, scope, params, hint: None })))
    }

    /// The body for a call. The hint makes an instance of its own only where the result needs it.
    pub(super) fn closure_instance(&mut self, mut call: ClosureCall) -> InstanceId {
        let hint = call
            .hint
            .take()
            .filter(|&hint| !hint.is_void() && hint != Ty::NONE && !self.program.types.is_open(hint));
        let plain = self.instance(Source::Closure(call.clone()));
        let Some(wanted) = hint else { return plain };
        match self.program.inferred_result(plain) {
            Ok(result)
                if self.program.types.is_incomplete(result)
                    || self.program.fit_type(result, wanted).is_none() =>
            {
                self.instance(Source::Closure(ClosureCall { hint, ..call }))
            }
            _ => plain,
        }
    }

    /// Which of a closure's fields holds the default of a parameter, and its type.
    pub(super) fn stored_default(
        &mut self,
        id: ClosureId,
        signature: &Signature,
        param: usize,
    ) -> (usize, Ty) {
        let at = signature.params[..param]
            .iter()
            .filter(|param| param.default.as_ref().is_some_and(is_stored))
            .count();
        (at, self.program.captured_type(self.program.closure(id).captures[at].1))
    }

    /// A closure that holds another of its own `def`, as a composed function does, would have ever larger types.
    fn widen_own_kind(&mut self, def: DefId, environment: &mut Environment, span: Span) {
        for ((name, how), capture) in environment.types.iter_mut().zip(&mut environment.values) {
            let Capture::Value(value) = capture else { continue };
            if self.program.holds_closure_of(value.ty, def) {
                let id = self.program.facts.shared(None, (span.start, vec![def.0 as usize]), name.clone());
                let known = self.program.facts.peek(Fact::Shared(id)).unwrap_or(Ty::NEVER);
                let widened = self.program.union(&[known, value.ty]);
                self.program.facts.set(Fact::Shared(id), widened);
                *how = Captured::Widened(id);
                *value = value.clone().convert(self.program.captured_type(*how));
            }
        }
    }

    /// A module's variable with one assignment is read as any function reads it, until it has been assigned here.
    /// A constant never is.
    fn is_read_as_global(&self, local: LocalId) -> bool {
        self.frame.locals[local].global.is_some_and(|global| self.program.global(global).value.is_some())
            && !self.frame.flow.locals.contains_key(&local)
    }

    fn capture(&mut self, local: LocalId, settled_before: u32, environment: &mut Environment, span: Span) {
        let (name, state) = (self.frame.locals[local].name.clone(), self.frame.flow.locals.get(&local));
        let Variable { captured, last_binding, previous, .. } = self.frame.variables[&local];
        let id = match captured {
            Some(Captured::Shared(id)) => id,
            _ if state.map_or(captured.is_some(), |state| state.is_set) && last_binding <= settled_before => {
                let assumed = self.frame.flow.narrowed(&Place::named(&name)).filter(|_| state.is_some());
                let value = self.read_local(local, span);
                let value = assumed.into_iter().fold(value, |value, ty| self.narrow_checked(value, ty));
                return environment.add_value(&name, value);
            }
            _ => {
                let ty = if previous == Ty::NEVER { self.frame.locals[local].ty } else { previous };
                let id =
                    self.program.facts.shared(self.frame.instance, (last_binding, Vec::new()), name.clone());
                self.program.facts.set(Fact::Shared(id), ty);
                self.variable_mut(local).shared_as = Some(ty);
                self.frame.locals[local].in_cell = true;
                id
            }
        };
        environment.types.push((name, Captured::Shared(id)));
        environment.values.push(Capture::Cell(local));
    }

    /// Checks the closures of this attempt, whose errors count as its own. Returns whether one has shown that a
    /// container here should be made as another type.
    pub(super) fn learn_from_closures(&mut self) -> bool {
        for id in std::mem::take(&mut self.frame.lessons.closures) {
            if let Some(outcome) = self.sole_instance(id).and_then(|instance| self.program.outcome(instance))
            {
                self.diagnostics.extend(outcome.diagnostics.iter().cloned());
            }
            for (at, (name, how)) in self.program.closure(id).captures.clone().into_iter().enumerate() {
                let Some(wanted) = self.program.facts.read(Fact::Refined(id, at)) else { continue };
                let found = self.program.captured_type(how);
                let comprehended =
                    self.frame.comprehension_locals.iter().filter(|((_, own), _)| *own == name);
                let local = self.own_local(&name).or(comprehended.map(|(_, &local)| local).max());
                local.into_iter().for_each(|local| self.refine_local(local, found, wanted));
            }
        }
        self.frame.lessons.refined
    }
}

/// A closure's own body.
impl<'a> Body<'_, 'a> {
    pub fn closure_body(&mut self, call: &ClosureCall) -> Function {
        let (closure, ty) = (
            self.program.closure(call.closure).clone(),
            self.program.types.intern(Type::Closure(call.closure)),
        );
        self.frame.result_hint = call.hint;
        let own = match closure.code {
            Nested::Def { def, names_itself: true } => {
                self.add_named(&self.decls.defs[def].name, Some(ty), 0)
            }
            _ => self.add_variable("", Some(ty), 0),
        };
        let captures: Vec<_> =
            closure.captures.iter().map(|(name, how)| self.add_capture(name, *how)).collect();
        self.frame.receiver = closure.receiver.as_ref().and_then(|name| self.own_local(name));
        let function = match closure.code {
            Nested::Def { def, .. } => {
                let unnamed = closure.captures.iter().take_while(|(name, _)| name.is_empty()).count();
                self.frame.captured_cache = self.decls.defs[def].is_cached.then(|| captures[unnamed - 1]);
                self.function_body(def, Some(own), &call.params)
            }
            Nested::Generator { node, iterator, item_hint, is_consumed } => {
                self.generator_body(node.0, own, iterator, item_hint, is_consumed)
            }
        };
        Function { captures: Some(captures), ..function }
    }

    /// Tells the function that made this closure that a container should have been made as a `wanted`.
    pub(super) fn refine_capture(&mut self, local: LocalId, wanted: Ty) {
        let Some(&Source::Closure(ClosureCall { closure, .. })) = self.source() else { return };
        let name = &self.frame.locals[local].name;
        let Some(at) = self.program.closure(closure).captures.iter().position(|(own, _)| own == name) else {
            return;
        };
        let fact = Fact::Refined(closure, at);
        let widened = self.program.facts.peek(fact).map_or(wanted, |known| self.program.merge(known, wanted));
        self.program.facts.set(fact, widened);
    }

    fn add_capture(&mut self, name: &str, how: Captured) -> LocalId {
        let ty = self.program.captured_type(how);
        let local = self.add_named(name, Some(ty), 0);
        self.variable_mut(local).captured = Some(how);
        self.frame.locals[local].in_cell = matches!(how, Captured::Shared(_));
        local
    }

    fn generator_body(
        &mut self,
        node: &'a ast::ExprGenerator,
        closure: LocalId,
        iterator: Captured,
        item_hint: Option<Ty>,
        is_consumed: bool,
    ) -> Function {
        let (span, iterator) = (self.span(node), self.program.captured_type(iterator));
        let source = self.add_variable("", Some(iterator), 0);
        self.begin_generator(self.expression_signature(node, is_consumed));
        let body = self.until_settled(span, |this| {
            this.set_state(closure, this.frame.locals[closure].ty);
            let first = Expr::new(Kind::Local(source), iterator, span);
            let loops = this.comprehension(&node.generators, Some(first), |this| {
                let item = this.expr(&node.elt, item_hint);
                let item = this.prefer_kept(item, item_hint);
                this.yield_value(item, false, span)
            });
            this.as_generator(Expr::none(span).then_apply(Op::Return, Ty::NEVER).after(vec![loops]))
        });
        let function = self.finish_function("<genexpr>", span, vec![closure, source], Ty::NONE, body);
        self.finish_generator(function)
    }

    /// The variables of the functions around this one, for a suggestion.
    pub(super) fn outer_names(&self) -> Vec<Name> {
        let Some(Source::Closure(call)) = self.source() else { return Vec::new() };
        let range = match self.program.closure(call.closure).code {
            Nested::Def { def, .. } => self.decls.defs[def].node.map(|node| node.range),
            Nested::Generator { node, .. } => Some(node.0.range),
        };
        let scopes = self.scopes();
        let outer =
            std::iter::successors(range.and_then(|range| scopes.of(&range).parent), |&id| scopes[id].parent);
        let functions = outer.map(|id| &scopes[id]).filter(|scope| scope.kind != ScopeKind::Class);
        functions.flat_map(|scope| scope.variables.keys().map(|&name| name.into())).collect()
    }
}

/// Whether a nested function keeps this default in its closure. Those that it does come first there.
pub fn is_stored(default: &DefaultValue) -> bool {
    matches!(default, DefaultValue::Expr(value, _) if !is_constant(value))
}
