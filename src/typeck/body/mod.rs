//! One body being checked: statements and expressions in, the typed tree out.
//!
//! A variable's type may depend on code further down: on a later turn of a loop, or on what is put in a list
//! that starts empty. A body is therefore checked again until an attempt learns nothing new.

mod accumulators;
mod admission;
mod any;
mod arrays;
mod caches;
mod calls;
mod class_statements;
mod closures;
mod context;
mod ctypes;
mod enums;
mod expr;
mod failures;
mod flow;
mod frame;
mod functions;
mod globals;
mod keywords;
mod rebound;
mod refinement;
mod stmt;
mod top_level;
mod variables;
mod wrapped_methods;

use ruff_text_size::Ranged;

pub use arrays::{Arrays, Operation, Usage};
pub use calls::{Argument, Callee, pair};
pub use closures::is_stored;
pub use flow::{Flow, Place};
pub use frame::Loop;

use crate::diagnostics::{Diagnostic, Span};
use crate::options::Numerics;
use crate::resolve::scopes::Scopes;
use crate::tree::types::{InstanceId, Ty};
use crate::tree::{Expr, Function, Kind, Label, Local, LocalId};
use crate::typeck::declare::{Declarations, Scope};
use crate::typeck::program::{LARGEST_TYPE, MOST_ATTEMPTS, Outcome, Program, Site, Source, unsettled};
use crate::typeck::report::Report;
use frame::Frame;

/// Nothing of it outlasts the check but its [`Outcome`], the instances that it asks for and the facts that it sets.
pub struct Body<'p, 'a> {
    pub decls: &'a Declarations<'a>,
    pub program: &'p mut Program<'a>,
    pub arrays: &'static dyn Arrays,
    /// It passes them on to what it calls.
    pub numerics: Numerics,
    pub frame: Frame,
    /// Of the current attempt.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report for Body<'_, '_> {
    type Failed = Expr;

    fn report(&mut self, error: Diagnostic) -> Expr {
        let span = error.span;
        self.diagnostics.push(error);
        Expr::error(span)
    }
}

impl<'p, 'a> Body<'p, 'a> {
    /// With no `instance`, its code is only to be looked at.
    pub fn new(
        program: &'p mut Program<'a>,
        arrays: &'static dyn Arrays,
        scope: Scope,
        instance: Option<InstanceId>,
    ) -> Self {
        let numerics = instance.map_or(program.usual_numerics(), |id| program.instances[id].numerics);
        Self {
            decls: program.decls,
            program,
            arrays,
            numerics,
            frame: Frame::new(scope, instance),
            diagnostics: Vec::new(),
        }
    }

    pub fn into_outcome(mut self, mut function: Function) -> Outcome {
        let is_refused = self.is_tentative() && self.diagnostics.drain(..).count() > 0;
        if is_refused && let Some(Source::Def { def, params, .. }) = self.source() {
            let (def, operand) = (*def, params[0]);
            function.body =
                self.aside(self.scope().clone(), |body| body.refuse_operand(def, operand, function.span));
        }
        let inferred = self.frame.inferred;
        Outcome { function: Some(function), inferred, diagnostics: self.diagnostics, is_refused }
    }

    pub fn scope(&self) -> &Scope {
        &self.frame.scope
    }

    pub fn site(&self, span: Span) -> Site {
        (span.start, self.frame.turns.clone())
    }

    /// The type of some code, or `None` if it does not check. It is checked in a body of its own, which is dropped.
    pub fn probe(&mut self, code: impl FnOnce(&mut Body<'_, 'a>) -> Expr) -> Option<Ty> {
        self.aside(Scope::of(self.scope().module), |body| {
            Some(code(body).ty).filter(|_| body.diagnostics.is_empty())
        })
    }

    /// Works in a body that is then dropped, with its errors.
    fn aside<R>(&mut self, scope: Scope, work: impl FnOnce(&mut Body<'_, 'a>) -> R) -> R {
        work(&mut Body { numerics: self.numerics, ..Body::new(self.program, self.arrays, scope, None) })
    }

    /// Checks code from another scope as part of this body.
    fn in_scope<R>(&mut self, scope: Scope, is_isolated: bool, work: impl FnOnce(&mut Self) -> R) -> R {
        let frame = &mut self.frame;
        let outer = (
            std::mem::replace(&mut frame.scope, scope),
            std::mem::replace(&mut frame.is_isolated, is_isolated),
        );
        let result = work(self);
        (self.frame.scope, self.frame.is_isolated) = outer;
        result
    }

    fn until_settled(&mut self, span: Span, mut attempt: impl FnMut(&mut Self) -> Expr) -> Expr {
        let (errors, readings) = (self.diagnostics.len(), self.program.facts.mark());
        for _ in 0..MOST_ATTEMPTS {
            self.frame.begin_attempt();
            let body = attempt(self);
            // The last three would act on types that an earlier lesson is about to change.
            if !self.frame.has_learned()
                && !self.learn_from_closures()
                && !self.reject_sent_none()
                && !self.widen_refusing_fields()
            {
                return body;
            }
            self.diagnostics.truncate(errors);
            self.program.facts.forget_since(readings);
            if self.is_permissive() {
                self.fold_deep_variables();
            }
            if self
                .frame
                .locals
                .values()
                .any(|local| self.program.types.is_larger_than(local.ty, LARGEST_TYPE))
            {
                break;
            }
        }
        self.report(unsettled(span))
    }

    fn label(&mut self) -> Label {
        self.frame.labels += 1;
        Label(self.frame.labels)
    }

    /// A local that the source does not name.
    pub fn temporary(&mut self, ty: Ty) -> LocalId {
        let local = Local { name: "".into(), ty, in_cell: false, tracked: false, global: None };
        self.frame.locals.push(local)
    }

    /// Evaluates a value now, in `steps`, and gives an expression that can be used for it many times.
    pub fn hold(&mut self, value: Expr, steps: &mut Vec<Expr>) -> Expr {
        if value.constant().is_some() {
            return value;
        }
        let (ty, span) = (value.ty, value.span);
        let local = self.temporary(ty);
        if let Kind::Local(origin) = value.kind {
            self.frame.origins.insert(local, origin);
        } else if self.program.holds_container(ty) && (self.is_permissive() || self.forwards()) {
            self.frame.containers.insert(local, self.outline(&value));
        }
        let header = self.arrays.held(self, local, &value);
        steps.push(value.store_in(local));
        steps.extend(header);
        Expr::new(Kind::Local(local), ty, span)
    }

    /// Of the module whose code is being checked.
    pub fn scopes(&self) -> &'a Scopes<'a> {
        &self.decls.scopes[self.scope().module]
    }

    pub fn span(&self, node: &impl Ranged) -> Span {
        self.decls.span(self.scope().module, node)
    }

    pub fn placeholder(&self, ty: Ty) -> Expr {
        Expr::zero(ty, self.decls.nowhere())
    }
}
