//! Nested functions and generator expressions.
//!
//! A variable that cannot change once the closure is made is copied into it. Any other is shared in a cell.

use ruff_python_ast as ast;

use super::{Frame, Place};
use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::declare::{DefaultValue, Scope, is_constant};
use crate::typeck::hooks::Hook;
use crate::typeck::program::Source;
use crate::typeck::tree::{Capture, Expr, Function, Kind, LocalId, Op};
use crate::typeck::types::{DefId, InstanceId, Ty, Type};

/// What a nested function's frame knows of its making.
#[derive(Clone)]
pub struct NestedDef<'a> {
    /// The name by which it calls itself.
    pub name: Option<&'a str>,
    pub own_closure: LocalId,
    /// A variable whose last assignment ends before this point is final by the time the closure is made.
    pub settled_before: u32,
    pub cache: Option<LocalId>,
}

impl<'a> Checker<'a> {
    /// The local for a name in the frame at `depth`, capturing it from enclosing frames if need be.
    pub fn visible_local(&mut self, depth: usize, name: &str, span: Span) -> Option<LocalId> {
        let inner = self.frames.split_off(depth + 1);
        let found = self.own_local(name).or_else(|| self.capture(name, span));
        self.frames.extend(inner);
        found
    }

    fn capture(&mut self, name: &str, span: Span) -> Option<LocalId> {
        let nested = self.frame().nested.clone().filter(|_| !self.frame().is_isolated)?;
        let depth = self.frames.len() - 2;
        let outer = self.visible_local(depth, name, span)?;
        let inner = self.frames.pop()?;
        let frame = self.frame();
        let variable = &frame.variables[&outer];
        let is_set = frame.flow.locals.get(&outer).map_or(variable.outer.is_some(), |state| state.is_set);
        let is_shared = variable.outer.is_some() && frame.locals[outer].in_cell;
        let (capture, ty) = if nested.name == Some(name)
            && variable.last_binding <= self.definition_end(&inner)
        {
            self.frames.push(inner);
            self.frame_mut().names[0].insert(name.into(), nested.own_closure);
            return Some(nested.own_closure);
        } else if is_set && !is_shared && variable.last_binding <= nested.settled_before {
            let assumed =
                frame.flow.narrowed(&Place::named(name)).filter(|_| frame.flow.locals.contains_key(&outer));
            let value = self.read_local(outer, span);
            let value = assumed.into_iter().fold(value, |value, ty| self.narrow_checked(value, ty));
            let ty = value.ty;
            (Capture::Value(value), ty)
        } else {
            let (current, previous) = (frame.locals[outer].ty, variable.previous);
            let ty = if previous == Ty::NEVER || is_shared { current } else { previous };
            self.variable_mut(outer).shared_as = Some(ty);
            self.frame_mut().locals[outer].in_cell = true;
            (Capture::Cell(outer), ty)
        };
        self.frames.push(inner);
        let local = self.add_capture(name, ty, capture);
        self.variable_mut(local).outer = Some(outer);
        self.frame_mut().names[0].insert(name.into(), local);
        Some(local)
    }

    /// Where the definition of a nested function ends.
    fn definition_end(&self, frame: &Frame) -> u32 {
        frame.nested.as_ref().map_or(0, |nested| frame.variables[&nested.own_closure].last_binding)
    }

    fn add_capture(&mut self, name: &str, ty: Ty, capture: Capture) -> LocalId {
        let local = self.add_variable(name, Some(ty), 0);
        let frame = self.frame_mut();
        frame.locals[local].in_cell = matches!(capture, Capture::Cell(_));
        frame.captures.push((local, capture));
        local
    }

    fn enter_nested(
        &mut self,
        span: Span,
        name: Option<&'a str>,
        settled_before: u32,
    ) -> (InstanceId, LocalId) {
        let scope = Scope { class_body: None, ..self.scope().clone() };
        let instance = self.instance(Source::Nested {
            parent: self.frame().instance,
            site: self.site(span),
            scope: scope.clone(),
        });
        let ty = self.types.intern(Type::Closure(instance));
        self.frames.push(Frame::new(scope, Some(instance)));
        let own_closure = self.add_variable(name.unwrap_or_default(), Some(ty), span.end);
        self.frame_mut().nested = Some(NestedDef { name, own_closure, settled_before, cache: None });
        (instance, own_closure)
    }

    fn leave_nested(&mut self, instance: InstanceId, function: Function, span: Span) -> Expr {
        let (locals, captures) =
            self.frames.pop().map(|frame| frame.captures).unwrap_or_default().into_iter().unzip();
        self.instances[instance].function = Some(Function { captures: Some(locals), ..function });
        Expr::new(Kind::Closure(instance, captures), self.types.intern(Type::Closure(instance)), span)
    }

    fn before_loops(&self, span: Span) -> u32 {
        self.frame().loop_start.unwrap_or(span.start).min(span.start)
    }

    pub fn nested_def(&mut self, node: &'a ast::StmtFunctionDef) -> DefId {
        let span = self.span(node);
        self.memo.nested_defs.get(&span).copied().unwrap_or_else(|| {
            self.declaring(self.scope().clone(), |this| {
                let def = this.declare_function(node, None);
                this.complete_function(def);
                *this.memo.nested_defs.entry(span).or_insert(def)
            })
        })
    }

    pub fn nested_function(&mut self, def: DefId, node: &'a ast::StmtFunctionDef) -> Expr {
        let span = self.span(node);
        if !self.defs[def].type_params.is_empty() {
            return self.unsupported(self.span(&node.name), "a generic function inside another function");
        }
        let signature = self.signature(def, &Scope { class_body: None, ..self.scope().clone() });
        let mut stored = Vec::new();
        for param in &signature.params {
            if let Some(DefaultValue::Expr(value, _)) =
                param.default.as_ref().filter(|default| is_stored(default))
            {
                stored.push(self.expr_as(value, param.ty));
            }
        }
        let types: Vec<_> = signature.params.iter().map(|param| param.ty).collect();
        let cache = self.defs[def].is_cached.then(|| {
            let key = self.key_type(def, &types);
            self.new_cache(def, key, signature.result.unwrap_or(Ty::ERROR), span)
        });
        let (instance, closure) = self.enter_nested(
            span,
            self.defs[def].wrappers.is_empty().then_some(&node.name),
            self.before_loops(span),
        );
        self.instances[instance].def = Some(def);
        for value in stored {
            self.add_capture("", value.ty, Capture::Value(value));
        }
        let cache = cache.map(|table| self.add_capture("", table.ty, Capture::Value(table)));
        self.frame_mut().nested.iter_mut().for_each(|nested| nested.cache = cache);
        let function = self.function_body(instance, def, Some(closure), &types);
        self.leave_nested(instance, function, span)
    }

    /// `is_consumed`: it runs to its end, or is dropped, before any more of this function does.
    pub fn generator_expression(
        &mut self,
        node: &'a ast::ExprGenerator,
        item_hint: Option<Ty>,
        is_consumed: bool,
    ) -> Expr {
        let span = self.span(node);
        let items = self.expr(&node.generators[0].iter, None);
        let iterator = self.iterator(items);
        if iterator.ty == Ty::ERROR {
            return iterator;
        }
        let (instance, closure) =
            self.enter_nested(span, None, if is_consumed { u32::MAX } else { self.before_loops(span) });
        let source = self.add_variable("", Some(iterator.ty), 0);
        self.frame_mut().result = None;
        let body = self.until_settled(span, |this| {
            this.set_state(closure, this.frame().locals[closure].ty);
            let first = Expr::new(Kind::Local(source), iterator.ty, span);
            let loops = this.comprehension(&node.generators, Some(first), |this| {
                let item = this.expr(&node.elt, item_hint);
                let item = this.prefer(item, item_hint);
                this.yield_value(item)
            });
            let loops = this.guard_generator(loops);
            let loops = if is_consumed { loops } else { this.forbid_reentry(loops) };
            Expr::none(span).then_apply(Op::Return, Ty::NEVER).after(vec![loops])
        });
        let item = Some(self.frame().returned).filter(|&ty| ty != Ty::NEVER).unwrap_or(Ty::EMPTY);
        let result = self.types.intern(Type::Generator(instance, item));
        let function = self.finish_function("<genexpr>", span, vec![closure, source], result, body);
        let function = Function { yields: Some(item), restarts: !is_consumed, ..function };
        let closure = self.leave_nested(instance, function, span);
        let mut steps = Vec::new();
        let iterator = self.hold(iterator, &mut steps);
        let ty = if item == Ty::ERROR { item } else { result };
        Expr::apply(Op::Call(instance), [closure, iterator], ty, span).after(steps)
    }

    /// For a generator that `restarts`: its body runs once, and to come back before its end is an error.
    fn forbid_reentry(&mut self, body: Expr) -> Expr {
        let span = body.span;
        let [has_started, has_ended] = [(); 2].map(|()| self.temporary(Ty::BOOL));
        let get = |flag| Expr::new(Kind::Local(flag), Ty::BOOL, span);
        let set = |flag| Expr::bool(true, span).store_in(flag);
        let (caught, error) = self.exception_variable(span);
        let handler = Expr::propagate(error).after(vec![set(has_ended)]);
        let run = vec![set(has_started), Expr::protect(body, None, caught, handler), set(has_ended)];
        let refuse = Expr::when(
            get(has_ended).negated(),
            self.call_hook(Hook::RaiseGeneratorRunning, Vec::new(), span),
        );
        Expr::choose(get(has_started), refuse, Expr::statements(run, span), Ty::NONE)
    }

    pub fn yield_value(&mut self, mut value: Expr) -> Expr {
        match self.frame().result {
            Some(item) => value = self.coerce(value, item),
            None => self.frame_mut().returned = self.union(&[self.frame().returned, value.ty]),
        }
        value.then_apply(Op::Yield, Ty::NONE)
    }
}

/// Whether a nested function keeps this default in its closure. Those that it does come first there.
pub fn is_stored(default: &DefaultValue) -> bool {
    matches!(default, DefaultValue::Expr(value, _) if !is_constant(value))
}
