//! `raise`, `try` and `with`.

use ruff_python_ast::{self as ast};

use crate::diagnostics::{Code, Span};
use crate::resolve::scopes::range_of;
use crate::tree::types::{Ty, Type};
use crate::tree::{Clause, Expr, Kind, LocalId, Op};
use crate::typeck::body::{Body, Flow};
use crate::typeck::declare::Hook;
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// A local for a caught exception, and an expression that reads it.
    pub fn exception_variable(&mut self, span: Span) -> (LocalId, Expr) {
        let ty = self.program.hook_type(Hook::BaseException, &[]);
        let local = self.temporary(ty);
        (local, Expr::new(Kind::Local(local), ty, span))
    }

    /// An exception, from an instance or a class. A cause may also be `None`.
    fn exception_value(&mut self, source: &'a ast::Expr, is_cause: bool) -> Expr {
        let (value, base) = (self.expr(source, None), self.program.hook_type(Hook::BaseException, &[]));
        let value = if is_cause {
            value
        } else {
            self.unless_none(value, "exceptions must derive from BaseException")
        };
        let span = value.span;
        self.per_member(value, |this, mut member| {
            if matches!(this.program.types[member.ty], Type::Meta(_) | Type::SubclassOf(_)) {
                member = this.call_value(member, Vec::new(), None, span);
            }
            match member.ty {
                Ty::NONE if is_cause => member,
                ty if this.program.fit_type(ty, base).is_some() => this.coerce(member, base),
                ty if !is_cause && this.is_unannotated() && this.program.is_hook(ty, Hook::Str) => {
                    let raise = this.raise_type_error("exceptions must derive from BaseException", span);
                    raise.after(vec![member])
                }
                ty => this.error(
                    Code::TypeMismatch,
                    span,
                    format!("only an exception can be raised, not `{}`", this.program.show(ty)),
                ),
            }
        })
    }

    pub(super) fn raise_statement(&mut self, node: &'a ast::StmtRaise) -> Expr {
        let Some(source) = &node.exc else {
            return Expr::propagate(self.call_hook(Hook::HandledException, Vec::new(), self.span(node)));
        };
        let error = self.exception_value(source, false);
        let cause = node.cause.as_ref().map(|cause| self.exception_value(cause, true));
        self.throw(error, cause)
    }

    pub(super) fn throw(&mut self, error: Expr, cause: Option<Expr>) -> Expr {
        let (span, mut steps) = (error.span, Vec::new());
        let base = self.program.hook_type(Hook::BaseException, &[]);
        let error = self.hold(error.convert(base), &mut steps);
        if let Some(cause) = cause {
            steps.push(self.call_hook(Hook::SetCause, vec![error.clone(), cause], span));
        }
        steps.push(self.call_hook(Hook::PrepareRaise, vec![error.clone()], span));
        error.then_apply(Op::Throw { traced: true }, Ty::NEVER).after(steps)
    }

    /// Checks code from any point of which control may leave, and gives every state that it passes through.
    pub fn watching<R>(&mut self, code: impl FnOnce(&mut Self) -> R) -> (R, Flow) {
        let start = self.flow();
        self.frame.protected.push(start);
        let result = code(self);
        (result, self.frame.protected.pop().unwrap_or_default())
    }

    /// Runs `code` with `error` as the exception being handled.
    fn handling(&mut self, error: &Expr, mut code: Expr) -> Expr {
        let (span, mut steps) = (error.span, Vec::new());
        let previous = self.call_hook(Hook::BeginHandling, vec![error.clone()], span);
        let previous = self.hold(previous, &mut steps);
        self.swap_handled_at_suspensions(&mut code, &previous);
        let restore = self.call_hook(Hook::EndHandling, vec![previous], span);
        let (caught, next) = self.exception_variable(span);
        Expr::protect(code, Some(restore.clone()), caught, Expr::propagate(next).after(vec![restore]))
            .after(steps)
    }

    pub(super) fn try_statement(&mut self, node: &'a ast::StmtTry) -> Expr {
        if node.finalbody.is_empty() {
            return self.try_except(node);
        }
        let (body, any_state) = self.watching(|this| this.try_except(node));
        // The clause is checked twice: for what follows when all went well, and for code that serves every exit.
        let before = self.diagnostics.len();
        self.block(&node.finalbody);
        self.diagnostics.truncate(before);
        let after = self.set_flow(any_state);
        let (cleanup, any_state) = self.watching(|this| this.block(&node.finalbody));
        if self.scopes().written_in(range_of(&node.finalbody)).next().is_some() {
            self.widen_loop_exits(&any_state);
        }
        self.set_flow(after);
        let (caught, error) = self.exception_variable(self.span(node));
        let handler = self.handling(&error, cleanup.clone());
        Expr::protect(body, Some(cleanup), caught, Expr::propagate(error).after(vec![handler]))
            .for_clause(Clause::Finally)
    }

    /// A `break` or `continue` that has already been seen may pass through assignments on its way out.
    fn widen_loop_exits(&mut self, states: &Flow) {
        let Some(mut turn) = self.frame.loops.pop() else { return };
        for exits in [&mut turn.breaks, &mut turn.continues].into_iter().filter(|exits| exits.is_reached) {
            *exits = self.joined(std::mem::take(exits), states.clone());
        }
        self.frame.loops.push(turn);
    }

    fn try_except(&mut self, node: &'a ast::StmtTry) -> Expr {
        if node.handlers.is_empty() {
            return self.block(&node.body);
        }
        let (span, handled) = (self.span(node), self.label());
        let (body, any_state) = self.watching(|this| this.block(&node.body));
        let orelse = self.block(&node.orelse);
        let after = self.take_flow();
        let (caught, error) = self.exception_variable(span);
        let (handler, classes) = if node.is_star && !self.program.semantics.is_standard {
            self.star_clauses(&node.handlers, &error, any_state)
        } else {
            self.plain_clauses(&node.handlers, &error, any_state, &body)
        };
        self.join_flow(after);
        let handler = Expr::leave(handled, span).after(vec![handler]);
        let attempt = Expr::protect(body, None, caught, handler).for_clause(Clause::Except(classes));
        Expr::statements(vec![attempt, orelse], span).labeled(handled)
    }

    /// The handler for `error`, and the classes that it may catch. `any_state` is that of `body`.
    fn plain_clauses(
        &mut self,
        clauses: &'a [ast::ExceptHandler],
        error: &Expr,
        any_state: Flow,
        body: &Expr,
    ) -> (Expr, Vec<Ty>) {
        let (span, matched) = (error.span, self.label());
        let (mut steps, mut classes, mut after) = (Vec::new(), Vec::new(), Flow::default());
        for ast::ExceptHandler::ExceptHandler(clause) in clauses {
            self.set_flow(any_state.clone());
            let mut any = None;
            let (test, ty) = clause.type_.as_ref().map_or((Expr::bool(true, span), error.ty), |source| {
                let (classes, mut steps) = (self.expr(source, None), Vec::new());
                let mut named = self.program.types.parts(classes.ty).into_iter().chain([classes.ty]);
                any = named.find(|&ty| self.program.is_hook(ty, Hook::PyObject));
                let classes = self.hold(classes, &mut steps);
                let (test, ty) = self.matches_classes(error, &classes);
                (test.after(steps), ty)
            });
            classes.extend(self.program.types.members(ty));
            // An instance of an interpreted class is an `Any`, wherever it is met.
            let ty =
                any.filter(|_| self.decls.modules.has_interpreter).unwrap_or_else(|| self.caught_type(ty));
            let code = self.handler_clause(clause, error, ty, Some(body));
            let end = self.take_flow();
            after = self.joined(after, end);
            steps.push(Expr::when(test, Expr::leave(matched, span).after(vec![code])));
        }
        self.set_flow(after);
        (error.clone().propagate().after(steps).labeled(matched), classes)
    }

    /// Runs a clause for `error`, which is a `ty` and came from `body`.
    pub(super) fn handler_clause(
        &mut self,
        clause: &'a ast::ExceptHandlerExceptHandler,
        error: &Expr,
        ty: Ty,
        body: Option<&Expr>,
    ) -> Expr {
        let (span, mut bind) = (error.span, Vec::new());
        if let Some(name) = &clause.name {
            let is_python = self.program.is_hook(ty, Hook::PyObject);
            let caught = if is_python { self.coerce(error.clone(), ty) } else { error.clone().convert(ty) };
            bind.push(self.assign_name(name, caught, span));
            body.into_iter().for_each(|body| self.assume_stop_value(name, ty, body));
        }
        let mut code = self.block(&clause.body).after(bind);
        if let Some(unbind) = clause.name.as_ref().and_then(|name| self.unbind(name, span)) {
            let (caught, next) = self.exception_variable(span);
            code = Expr::protect(code, Some(unbind.clone()), caught, next.propagate().after(vec![unbind]));
        }
        self.handling(error, code)
    }

    /// The test of an `except` clause, whose `classes` are held, and those that pass it.
    pub(super) fn matches_classes(&mut self, error: &Expr, classes: &Expr) -> (Expr, Ty) {
        let split = self.split_instance(error, classes);
        if split.yes == Ty::NEVER {
            return (
                self.error(
                    Code::TypeMismatch,
                    classes.span,
                    "`except` needs a class of exceptions, or a tuple of them",
                ),
                Ty::ERROR,
            );
        }
        (split.test, split.yes)
    }

    /// The type of the name in an `except` clause for these classes.
    fn caught_type(&mut self, classes: Ty) -> Ty {
        let members = self.program.types.members(classes);
        if members.len() > 1 && self.shares_every_field(&members) {
            members.into_iter().fold(Ty::NEVER, |common, member| self.program.merge(common, member))
        } else {
            classes
        }
    }

    /// Whether naming the exceptions' common base loses nothing that the program could ask of them.
    fn shares_every_field(&self, members: &[Ty]) -> bool {
        members.iter().any(|&member| {
            self.program.types.class_of(member).is_some_and(|class| {
                self.decls.classes[class].members.is_empty()
                    && self.decls.is_library(self.decls.classes[class].module)
            })
        })
    }

    /// Enters or leaves a held context manager.
    fn manage(&mut self, manager: &Expr, verb: &str, args: Vec<Expr>, is_async: bool) -> Expr {
        let span = manager.span;
        if !is_async {
            return self.method(manager.clone(), &format!("__{verb}__"), args, span);
        }
        let awaitable = self.method(manager.clone(), &format!("__a{verb}__"), args, span);
        self.await_value(awaitable, true, span)
    }

    /// `items` are those of the statement that are not yet entered.
    pub(super) fn with_statement(&mut self, node: &'a ast::StmtWith, items: &'a [ast::WithItem]) -> Expr {
        let Some((item, rest)) = items.split_first() else { return self.block(&node.body) };
        let (span, mut steps) = (self.span(item), Vec::new());
        let manager = self.expr(&item.context_expr, None);
        let manager = Expr { span, ..self.hold(manager, &mut steps) };
        let entered = self.manage(&manager, "enter", Vec::new(), node.is_async);
        let entered = self.hold(entered, &mut steps);
        let (body, any_state) = self.watching(|this| {
            let bind = item.optional_vars.iter().map(|target| this.assign(target, entered.clone())).collect();
            this.with_statement(node, rest).after(bind)
        });
        if entered.ty == Ty::ERROR {
            return body.after(steps);
        }
        let on_exit = self.manage(&manager, "exit", vec![Expr::none(span); 3], node.is_async);
        let (caught, error) = self.exception_variable(span);
        // The library's managers do not look at the class, and naming it would link every exception's.
        let is_own = self.program.types.members(manager.ty).into_iter().any(|ty| {
            self.program.types.is_dynamic(ty)
                || self.program.defines_own(ty, if node.is_async { "__aexit__" } else { "__exit__" })
        });
        let [class, trace] = if is_own {
            let trace = self.program.hook_type(Hook::TracebackType, &[]);
            [self.type_of_value(error.clone()), self.construct(trace, vec![error.clone()], span)]
        } else {
            [Expr::none(span), Expr::none(span)]
        };
        let verdict = self.manage(&manager, "exit", vec![class, error.clone(), trace], node.is_async);
        let is_swallowed = self.truth(verdict);
        if is_swallowed.known_truth() != Some(false) {
            self.join_flow(Flow { is_doubtful: true, ..any_state });
        }
        let handler =
            self.handling(&error, Expr::when(is_swallowed.negated(), Expr::propagate(error.clone())));
        Expr::protect(body, Some(on_exit), caught, handler).for_clause(Clause::With).after(steps)
    }
}
