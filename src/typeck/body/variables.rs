//! Local variables. One with an annotation holds what that admits; any other holds whatever is assigned to it.

use super::Body;
use super::rebound::Rebound;
use crate::diagnostics::{Code, Span};
use crate::resolve::scopes;
use crate::tree::types::Ty;
use crate::tree::{Expr, Kind, LocalId, Op};
use crate::typeck::declare::{Hook, KeywordUse};
use crate::typeck::program::{Annotation, Captured};
use crate::typeck::report::Report;

/// The annotation of a variable that holds each value as the class that it has.
#[derive(Clone, Copy)]
pub struct Admits {
    pub annotation: Annotation,
    /// Among the parameters, if it is one.
    pub position: Option<usize>,
}

#[derive(Clone)]
pub struct Variable {
    pub declared: Option<Ty>,
    pub admits: Option<Admits>,
    /// A parameter whose type came from its argument, and so is no promise about later assignments.
    pub is_loose: bool,
    /// The protocol that such a parameter is declared as.
    pub protocol: Option<Ty>,
    pub is_final: bool,
    /// Declared `Literal[...]`, so comparisons may cover every case.
    pub is_literal: bool,
    /// A parameter declared as a plain `T`: a class in it is a value like any other, not a kind.
    pub is_any_value: bool,
    /// The container type that later use showed its values should have.
    pub hint: Option<Ty>,
    /// Where the last assignment ends in the text.
    pub last_binding: u32,
    /// Its type at the end of the attempt before.
    pub previous: Ty,
    /// The type that a nested function was told it has.
    pub shared_as: Option<Ty>,
    /// How the closure holds it, if it is a variable of an enclosing function, or one that a closure assigns.
    pub captured: Option<Captured>,
    /// Of the dict for `**kwargs`: the parameter that it is made from.
    pub keywords: Option<(LocalId, KeywordUse)>,
}

impl Body<'_, '_> {
    pub(super) fn add_variable(&mut self, name: &str, declared: Option<Ty>, last_binding: u32) -> LocalId {
        let id = self.temporary(declared.unwrap_or(Ty::NEVER));
        let frame = &mut self.frame;
        frame.locals[id].name = name.into();
        let variable = Variable {
            declared,
            admits: None,
            is_loose: false,
            protocol: None,
            is_final: false,
            is_literal: false,
            is_any_value: false,
            hint: None,
            last_binding,
            previous: Ty::NEVER,
            shared_as: None,
            captured: None,
            keywords: None,
        };
        frame.variables.insert(id, variable);
        id
    }

    pub(super) fn add_named(&mut self, name: &str, declared: Option<Ty>, last_binding: u32) -> LocalId {
        let id = self.add_variable(name, declared, last_binding);
        self.frame.names[0].insert(name.into(), id);
        id
    }

    /// Adds the names that a body assigns. Their annotations are read when their statements are.
    pub(super) fn add_variables(&mut self, function: &scopes::Scope) {
        let copies = &self.decls.namespaces[self.scope().module].copies;
        for (name, variable) in &function.variables {
            let copied =
                variable.writes.iter().filter(|write| copies.iter().any(|copy| copy.end == write.end));
            let Some(last) = variable.assignments().chain(copied).map(|write| write.end.into()).max() else {
                continue;
            };
            let local = self.own_local(name).unwrap_or_else(|| self.add_named(name, None, last));
            self.variable_mut(local).last_binding = last;
            if variable.is_written_by_closure {
                self.share_for_writing(local);
            }
        }
    }

    pub(super) fn variable_mut(&mut self, local: LocalId) -> &mut Variable {
        self.frame.variables.get_mut(&local).expect("a named local has a variable")
    }

    pub fn own_local(&self, name: &str) -> Option<LocalId> {
        self.frame.local(name)
    }

    /// Whether a variable of this function or an enclosing one hides the module's name.
    pub(super) fn is_local(&self, name: &str) -> bool {
        self.own_local(name).is_some_and(|local| self.frame.locals[local].global.is_none())
    }

    pub(super) fn read_local(&mut self, local: LocalId, span: Span) -> Expr {
        if let Some(name) = self.frame.constant_text(local) {
            return self.text(&name, span);
        }
        self.rebound_cell(local).and_then(|cell| self.rebound_type(cell));
        let frame = &mut self.frame;
        let (name, is_top_level) = (frame.locals[local].name.clone(), frame.is_top_level);
        let (ty, is_set) = match frame.flow.locals.get(&local) {
            Some(state) => (state.ty, state.is_set),
            None if frame.variables[&local].captured.is_some() => {
                (frame.locals[local].ty, !frame.locals[local].in_cell)
            }
            None => {
                frame.lessons.read_unsure = true;
                return self.error(
                    Code::UndefinedName,
                    span,
                    format!("`{name}` is used before it is assigned"),
                );
            }
        };
        let value =
            Expr::new(Kind::Local(local), if ty == Ty::NEVER { Ty::EMPTY } else { ty }, span).promoted();
        if is_set {
            return value;
        }
        frame.lessons.read_unsure = true;
        frame.locals[local].tracked = true;
        let hook = match frame.variables[&local].captured {
            _ if is_top_level => Hook::RaiseUnboundGlobal,
            Some(_) if frame.variables[&local].last_binding == 0 => Hook::RaiseUnboundFree,
            _ => Hook::RaiseUnboundLocal,
        };
        let name = self.text(&name, span);
        let raise = self.call_hook(hook, vec![name], span);
        value.after(vec![Expr::when(Expr::new(Kind::LocalIsSet(local), Ty::BOOL, span).negated(), raise)])
    }

    /// The type that a value assigned to a variable should preferably have.
    pub(super) fn expected_for(&self, local: LocalId) -> Option<Ty> {
        let variable = &self.frame.variables[&local];
        let admitted = variable.admits.map(|admits| variable.hint.unwrap_or(admits.annotation.ty));
        admitted.or(variable.declared).or(variable.hint)
    }

    /// Gives a variable its annotation's type.
    pub(super) fn declare_local(&mut self, local: LocalId, annotation: Annotation, span: Span) {
        if let Some(Rebound::Cell(_, id)) = self.rebound_cell(local) {
            return self.declare_cell(id, annotation);
        }
        let (ty, Variable { admits, declared, is_loose, .. }) =
            (annotation.ty, self.frame.variables[&local].clone());
        match admits.map(|admits| admits.annotation.ty).or(declared).filter(|_| !is_loose) {
            Some(known)
                if known != ty && known != Ty::ERROR && ty != Ty::ERROR && !self.dialect().is_template =>
            {
                let (name, known) = (self.frame.locals[local].name.clone(), self.program.show(known));
                self.error(Code::BadDefinition, span, format!("`{name}` is already declared as `{known}`"));
            }
            _ if admits.is_some_and(|admits| admits.position.is_some()) => {}
            _ if self.keeps_classes() && !is_loose => {
                let variable = self.variable_mut(local);
                (variable.declared, variable.admits) =
                    (Some(ty), Some(Admits { annotation, position: None }));
            }
            _ => {
                self.variable_mut(local).declared = Some(ty);
                let storage = self.program.union(&[self.frame.locals[local].ty, ty]);
                self.frame.locals[local].ty = storage;
            }
        }
    }

    pub(super) fn assign_local(&mut self, local: LocalId, mut value: Expr) -> Expr {
        let Variable { declared, is_loose, hint, protocol, .. } = self.frame.variables[&local];
        if let Some(protocol) = protocol {
            value = self.filled_for(value, protocol);
        }
        self.arrays.assigning(self, local, &value);
        // A parameter is compiled for its argument's rank, which binds no later value.
        let declared = declared.filter(|_| !(is_loose && self.program.types.is_array(value.ty)));
        let declared = declared.filter(|_| !self.frame.open_params.contains(&Some(local)));
        let declared = self.admitting_type(local, &value).or(declared);
        let (mut narrowed, given) = (value.ty, value.constant().is_some().then(|| value.clone()));
        if let Some(declared) = declared.filter(|&ty| !is_loose || self.fit(&value, ty).is_some()) {
            narrowed = self.narrowed_by(&value, declared);
            value = self.coerce(value, narrowed);
            value = self.coerce(value, declared);
        } else if let Some(hint) = hint.filter(|&hint| self.fit(&value, hint).is_some()) {
            narrowed = self.narrowed_by(&value, hint);
            value = self.coerce(value, narrowed);
        } else if let Some(hint) = hint.filter(|_| self.is_permissive() || self.forwards()) {
            self.refine(&value, hint);
        }
        if value.ty == Ty::NEVER {
            return value;
        }
        let storage = self.program.union(&[self.frame.locals[local].ty, value.ty]);
        self.frame.locals[local].ty = storage;
        self.note_global_assigned(local);
        self.set_state(local, narrowed);
        let span = value.span;
        let header = self.arrays.assigned(self, local, Expr::new(Kind::Local(local), value.ty, span));
        let stored = given.filter(|it| it.ty == narrowed).unwrap_or_else(|| Expr::zero(narrowed, span));
        let shadow = self.update_shadow(local, &stored);
        let store = value.store_in(local);
        match header.or(shadow) {
            Some(header) => Expr::statements(vec![store, header], span),
            None => store,
        }
    }

    /// What a variable whose annotation admits holds this value as.
    fn admitting_type(&mut self, local: LocalId, value: &Expr) -> Option<Ty> {
        let Variable { admits, hint, is_loose, .. } = self.frame.variables[&local];
        let annotation = admits.filter(|_| !is_loose)?.annotation;
        let found = self.arriving_type(value, annotation);
        if self.program.may_be_reciprocal(found, annotation.ty) {
            return Some(found);
        }
        let all = self.program.union(&[found, hint.unwrap_or(Ty::NEVER)]);
        let wanted = self.program.kept(all, annotation.ty);
        if self.fit(value, wanted).is_some() {
            return Some(wanted);
        }
        self.refine(value, wanted);
        Some(self.program.kept(found, annotation.ty))
    }

    /// What `del` does to a name, and any way out of an `except` clause.
    pub(super) fn unbind(&mut self, name: &str, span: Span) -> Option<Expr> {
        if let Some(Rebound::Global(global)) = self.rebound_named(name) {
            return Some(Expr::apply(Op::UnsetGlobal(global), [], Ty::NONE, span));
        }
        let (local, frame) = (self.own_local(name)?, &mut self.frame);
        let exits = frame.loops.iter_mut().flat_map(|turn| [&mut turn.breaks, &mut turn.continues]);
        let flows = frame.protected.iter_mut().chain(exits).chain([&mut frame.flow]);
        for state in flows.filter_map(|flow| flow.locals.get_mut(&local)) {
            state.is_set = false;
        }
        // No path from here has a value, so the exception's type need not join what the name is given later.
        frame.flow.locals.entry(local).and_modify(|state| state.ty = Ty::NEVER);
        Some(Expr::apply(Op::Unset(local), [], Ty::NONE, span))
    }

    /// The members of a declared union that a value may become.
    pub(super) fn narrowed_by(&mut self, value: &Expr, declared: Ty) -> Ty {
        if !self.program.types.is_union(declared) || value.ty.is_void() || self.program.is_any(value.ty) {
            return declared;
        }
        let members = match self.program.types.members(value.ty)[..] {
            [_] => vec![self.best_member(value, declared)],
            ref several => several
                .iter()
                .map(|&member| self.best_member(&Expr::zero(member, value.span), declared))
                .collect(),
        };
        members
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .map_or(declared, |members| self.program.union(&members))
    }
}
