//! Variables that more than one function assigns, through `global` or `nonlocal`.
//!
//! The type of one is its annotation's, or else a fact that each store may widen. Any call may change its value,
//! so it narrows as an attribute does, and is checked where it is used.

use ruff_python_ast as ast;

use super::{Body, Place};
use crate::diagnostics::{Code, Span};
use crate::resolve::top_level_flag;
use crate::tree::types::Ty;
use crate::tree::{Expr, GlobalId, LocalId, Op};
use crate::typeck::declare::{GlobalSource, Symbol};
use crate::typeck::program::{Annotation, Captured, Fact, Fit, LARGEST_TYPE, SharedId};
use crate::typeck::report::Report;

#[derive(Clone, Copy)]
pub enum Rebound {
    Global(GlobalId),
    Cell(LocalId, SharedId),
}

impl Rebound {
    fn fact(self) -> Fact {
        match self {
            Self::Global(global) => Fact::Global(global),
            Self::Cell(_, id) => Fact::Shared(id),
        }
    }
}

impl Body<'_, '_> {
    pub(super) fn rebound_named(&self, name: &str) -> Option<Rebound> {
        if let Some(global) = self.class_body_value(name).filter(|_| self.frame.names.len() == 1) {
            return self.rebound_global(global);
        }
        match (self.own_local(name), self.decls.global_symbol(self.scope().module, name)) {
            (Some(local), _) => self.rebound_cell(local),
            (None, Some(Symbol::Variable(global))) => self.rebound_global(global),
            (None, _) => None,
        }
    }

    pub(super) fn rebound_global(&self, global: GlobalId) -> Option<Rebound> {
        self.program.global(global).is_rebound.then_some(Rebound::Global(global))
    }

    pub(super) fn rebound_cell(&self, local: LocalId) -> Option<Rebound> {
        match self.frame.variables.get(&local)?.captured? {
            Captured::Shared(id) if self.program.facts.rebound.contains(&id) => {
                Some(Rebound::Cell(local, id))
            }
            _ => None,
        }
    }

    /// Puts a variable of this function in a cell, for the closures that assign it.
    pub(super) fn share_for_writing(&mut self, local: LocalId) {
        let (variable, name) = (self.frame.variables[&local].clone(), self.frame.locals[local].name.clone());
        let id = self.program.facts.shared(self.frame.instance, (variable.last_binding, Vec::new()), name);
        self.program.facts.rebound.insert(id);
        self.variable_mut(local).captured = Some(Captured::Shared(id));
        self.frame.locals[local].in_cell = true;
        match variable.declared {
            Some(argument) if variable.is_loose => self.widen_rebound(Rebound::Cell(local, id), argument),
            Some(ty) => {
                let exact = Annotation { ty, converts: true };
                self.declare_cell(id, variable.admits.map_or(exact, |admits| admits.annotation));
                self.widen_rebound(Rebound::Cell(local, id), ty);
            }
            None => {}
        }
        self.rebound_type(Rebound::Cell(local, id));
    }

    pub(super) fn declare_cell(&mut self, id: SharedId, Annotation { ty, converts }: Annotation) {
        let facts = &mut self.program.facts;
        facts.converting.extend(converts.then_some(id));
        if facts.peek(Fact::Declared(id)) != Some(ty) {
            [Fact::Shared(id), Fact::Declared(id)].into_iter().for_each(|fact| facts.set(fact, ty));
        }
    }

    fn rebound_annotation(&mut self, variable: Rebound) -> Option<Annotation> {
        match variable {
            Rebound::Global(global) => self.program.global_annotation(global),
            Rebound::Cell(_, id) => {
                let converts = self.program.facts.converting.contains(&id);
                self.program.facts.read(Fact::Declared(id)).map(|ty| Annotation { ty, converts })
            }
        }
    }

    /// `None` until a store has been seen.
    pub(super) fn rebound_type(&mut self, variable: Rebound) -> Option<Ty> {
        match variable {
            Rebound::Global(global) => Some(self.program.global_type(global)).filter(|&ty| ty != Ty::ERROR),
            Rebound::Cell(local, id) => {
                let ty = self.program.facts.read(Fact::Shared(id));
                self.frame.locals[local].ty = ty.unwrap_or(Ty::NEVER);
                ty
            }
        }
    }

    pub(super) fn widen_rebound(&mut self, variable: Rebound, ty: Ty) {
        let variable = match variable {
            Rebound::Global(global) => {
                Rebound::Global(self.program.global(global).typed_as.unwrap_or(global))
            }
            cell => cell,
        };
        let known = self.program.facts.peek(variable.fact());
        let widened = match self.rebound_annotation(variable) {
            Some(annotation) if annotation.converts || !self.keeps_classes() => return,
            Some(annotation) => {
                let all = self.program.union(&[known.unwrap_or(Ty::NEVER), ty]);
                self.program.kept(all, annotation.ty)
            }
            None => known.map_or(ty, |known| self.program.merge(known, ty)),
        };
        if ty != Ty::ERROR && !widened.is_void() && !self.program.types.is_larger_than(widened, LARGEST_TYPE)
        {
            self.program.facts.set(variable.fact(), widened);
        }
    }

    /// Whether a variable of type `ty` would give the value back as it is.
    fn keeps(&mut self, ty: Ty, value: &Expr) -> bool {
        let has_number =
            self.program.types.members(value.ty).into_iter().any(|it| self.program.types.is_number(it));
        self.program.is_subtype(value.ty, ty)
            || !has_number
                && self.fit(value, ty) > Some(Fit::Converted)
                && !self.program.loses_class(value.ty, ty)
    }

    /// Gives the store, and the part of the variable's type that the value has.
    pub(super) fn store_rebound(&mut self, variable: Rebound, value: Expr) -> (Expr, Option<Ty>) {
        let (store, ty) = self.store_alone(variable, value);
        match variable {
            Rebound::Global(global) if self.is_shared(global) && !store.ty.is_void() => {
                (self.share_stored(global, store.span).after(vec![store]), None)
            }
            _ => (store, ty),
        }
    }

    pub(super) fn store_alone(&mut self, variable: Rebound, value: Expr) -> (Expr, Option<Ty>) {
        if value.ty.is_void() {
            return (value, None);
        }
        let is_first =
            self.program.facts.peek(variable.fact()).is_none() && self.rebound_annotation(variable).is_some();
        if !self.rebound_type(variable).is_some_and(|ty| self.keeps(ty, &value)) || is_first {
            let ty = self.generalized(value.ty);
            self.widen_rebound(variable, ty);
        }
        let ty = self.rebound_type(variable).unwrap_or(Ty::ERROR);
        let narrowed = self.narrowed_by(&value, ty);
        let value = self.coerce(value, narrowed);
        let value = self.coerce(value, ty);
        let store = match variable {
            Rebound::Global(global) => value.then_apply(Op::SetGlobal(global), Ty::NONE),
            Rebound::Cell(local, _) => value.store_in(local),
        };
        (store, (narrowed != ty).then_some(narrowed))
    }

    pub(super) fn assign_rebound(&mut self, variable: Rebound, name: &str, value: Expr, span: Span) -> Expr {
        if let Rebound::Global(global) = variable
            && !self.frame.is_top_level
            && self
                .program
                .global(global)
                .annotation
                .is_some_and(|it| self.decls.is_final(self.scope().module, it))
        {
            self.error(Code::ReadOnly, span, format!("`{name}` is `Final` and cannot be assigned again"));
        }
        let (store, narrowed) = self.store_rebound(variable, value);
        self.forget(&Place::named(name));
        narrowed.into_iter().for_each(|ty| self.frame.flow.assume(Place::named(name), ty));
        store
    }

    /// Drops what was known of the variables that a call may assign.
    pub(super) fn forget_rebound_by(&mut self, call: &ast::ExprCall) {
        if !self.frame.flow.has_places() {
            return;
        }
        let is_indirect = match &*call.func {
            ast::Expr::Name(name) if self.is_local(&name.id) => true,
            ast::Expr::Name(_) => matches!(self.path(&call.func), Some(Symbol::Variable(_))),
            other => !other.is_attribute_expr(),
        };
        for (&name, writers) in &self.decls.writers {
            let leads_there = |expr: &ast::Expr| top_level_flag(expr).is_some_and(|it| writers.contains(it));
            let mut parts = call.arguments.arguments_source_order().map(|it| it.value()).chain([&*call.func]);
            let is_reached = parts.any(|part| ast::helpers::any_over_expr(part, &leads_there));
            if (is_reached || is_indirect) && self.rebound_named(name).is_some() {
                self.forget(&Place::named(name));
            }
        }
    }

    /// Notes that the container in a global should have been made as a `wanted`.
    pub(super) fn refine_global(&mut self, global: GlobalId, found: Ty, wanted: Ty) {
        let is_ours = self.program.global(global).source == GlobalSource::TopLevel
            && self.program.global_annotation(global).is_none_or(|annotation| self.may_refine(annotation));
        if !is_ours || !self.may_widen(found, wanted) {
            return;
        }
        let annotation = self.program.global_annotation(global);
        let wanted = annotation.map_or(wanted, |annotation| self.as_refinement_of(annotation, wanted));
        match self.rebound_global(global) {
            Some(variable) => self.widen_rebound(variable, wanted),
            None => {
                let known = self.program.facts.peek(Fact::Wanted(global));
                let wanted = known.map_or(wanted, |known| self.program.merge(known, wanted));
                self.program.facts.set(Fact::Wanted(global), wanted);
            }
        }
    }
}
