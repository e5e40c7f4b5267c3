//! Local variables. One with an annotation keeps that type; any other holds whatever is assigned to it.

use crate::diagnostics::{Code, Span};
use crate::resolve::scopes;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Kind, LocalId, Op};
use crate::typeck::types::{Name, Ty};

#[derive(Clone)]
pub struct Variable {
    pub declared: Option<Ty>,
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
    /// The variable of the enclosing function that this one is captured from.
    pub outer: Option<LocalId>,
}

impl<'a> Checker<'a> {
    pub fn add_variable(&mut self, name: &str, declared: Option<Ty>, last_binding: u32) -> LocalId {
        let id = self.temporary(declared.unwrap_or(Ty::NEVER));
        let frame = self.frame_mut();
        frame.locals[id].name = name.into();
        let variable = Variable {
            declared,
            is_loose: false,
            protocol: None,
            is_final: false,
            is_literal: false,
            is_any_value: false,
            hint: None,
            last_binding,
            previous: Ty::NEVER,
            shared_as: None,
            outer: None,
        };
        frame.variables.insert(id, variable);
        id
    }

    pub fn add_named(&mut self, name: &str, declared: Option<Ty>, last_binding: u32) -> LocalId {
        let id = self.add_variable(name, declared, last_binding);
        self.frame_mut().names[0].insert(name.into(), id);
        id
    }

    /// Adds the names that a body assigns. Their annotations are read when their statements are.
    pub fn add_variables(&mut self, function: &scopes::Scope) {
        for (name, variable) in &function.variables {
            let Some(last) = variable.assignments().map(|write| write.end.into()).max() else { continue };
            match self.own_local(name) {
                Some(param) => self.variable_mut(param).last_binding = last,
                None => _ = self.add_named(name, None, last),
            }
        }
    }

    pub fn variable_mut(&mut self, local: LocalId) -> &mut Variable {
        self.frame_mut().variables.get_mut(&local).expect("a named local has a variable")
    }

    pub fn own_local(&self, name: &str) -> Option<LocalId> {
        let frame = self.frame();
        frame
            .names
            .iter()
            .skip(usize::from(frame.is_isolated))
            .rev()
            .find_map(|names| names.get(name))
            .copied()
    }

    /// Whether a variable of this function or an enclosing one hides the module's name.
    pub fn is_local(&self, name: &str) -> bool {
        let is_function_scope =
            |frame: &super::Frame, depth| depth > 0 || !frame.is_top_level && !frame.is_isolated;
        let frames = self.frames.iter().rev().take(if self.frame().is_isolated { 1 } else { usize::MAX });
        frames.into_iter().any(|frame| {
            frame
                .names
                .iter()
                .enumerate()
                .any(|(depth, names)| is_function_scope(frame, depth) && names.contains_key(name))
        })
    }

    pub fn read_local(&mut self, local: LocalId, span: Span) -> Expr {
        let frame = self.frame_mut();
        let (name, is_top_level) = (frame.locals[local].name.clone(), frame.is_top_level);
        let (ty, is_set) = match frame.flow.locals.get(&local) {
            Some(state) => (state.ty, state.is_set),
            None if frame.variables[&local].outer.is_some() => {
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
        let value = Expr::new(Kind::Local(local), if ty == Ty::NEVER { Ty::EMPTY } else { ty }, span);
        if is_set {
            return value;
        }
        frame.lessons.read_unsure = true;
        frame.locals[local].tracked = true;
        let hook = match frame.variables[&local].outer {
            _ if is_top_level => Hook::RaiseUnboundGlobal,
            Some(_) => Hook::RaiseUnboundFree,
            None => Hook::RaiseUnboundLocal,
        };
        let name = self.text(&name, span);
        let raise = self.call_hook(hook, vec![name], span);
        value.after(vec![Expr::when(Expr::new(Kind::LocalIsSet(local), Ty::BOOL, span).negated(), raise)])
    }

    /// The type that a value assigned to a variable should preferably have.
    pub fn expected_for(&self, local: LocalId) -> Option<Ty> {
        let variable = &self.frame().variables[&local];
        variable.declared.or(variable.hint)
    }

    /// Gives a variable its annotation's type.
    pub fn declare_local(&mut self, local: LocalId, ty: Ty, span: Span) {
        let variable = self.variable_mut(local);
        match variable.declared.filter(|_| !variable.is_loose) {
            Some(known) if known != ty && known != Ty::ERROR && ty != Ty::ERROR && !self.in_library() => {
                let (name, known) = (self.frame().locals[local].name.clone(), self.show(known));
                self.error(Code::BadDefinition, span, format!("`{name}` is already declared as `{known}`"));
            }
            _ => {
                self.variable_mut(local).declared = Some(ty);
                let storage = self.union(&[self.frame().locals[local].ty, ty]);
                self.frame_mut().locals[local].ty = storage;
            }
        }
    }

    pub fn assign_local(&mut self, local: LocalId, mut value: Expr) -> Expr {
        let Variable { declared, is_loose, hint, protocol, .. } = self.frame().variables[&local];
        if let Some(protocol) = protocol {
            value = self.filled_for(value, protocol);
        }
        if self.types.array_class.is_some() {
            self.note_assignment(local, &value);
        }
        // A parameter is compiled for its argument's rank, which binds no later value.
        let declared = declared.filter(|_| !(is_loose && self.is_array(value.ty)));
        let mut narrowed = value.ty;
        if let Some(declared) = declared.filter(|&ty| !is_loose || self.fit(&value, ty).is_some()) {
            narrowed = self.narrowed_by(&value, declared);
            value = self.coerce(value, narrowed);
            value = self.coerce(value, declared);
        } else if let Some(hint) = hint.filter(|&hint| self.fit(&value, hint).is_some()) {
            narrowed = self.narrowed_by(&value, hint);
            value = self.coerce(value, narrowed);
        }
        if value.ty == Ty::NEVER {
            return value;
        }
        let storage = self.union(&[self.frame().locals[local].ty, value.ty]);
        self.frame_mut().locals[local].ty = storage;
        if let Some(global) = self.frame().locals[local].global {
            self.globals[global].ty = Some(storage);
        }
        self.set_state(local, narrowed);
        let span = value.span;
        let header = self.refresh_header(local, Expr::new(Kind::Local(local), value.ty, span));
        let store = value.store_in(local);
        match header {
            Some(header) => Expr::statements(vec![store, header], span),
            None => store,
        }
    }

    /// What any way out of an `except` clause does to its name.
    pub fn unbind(&mut self, name: &str, span: Span) -> Option<Expr> {
        let (local, frame) = (self.own_local(name)?, self.frame_mut());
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
    pub fn narrowed_by(&mut self, value: &Expr, declared: Ty) -> Ty {
        if !self.types.is_union(declared) || value.ty.is_void() || self.is_hook(value.ty, Hook::Any) {
            return declared;
        }
        let members = match self.types.members(value.ty)[..] {
            [_] => vec![self.best_member(value, declared)],
            ref several => several
                .iter()
                .map(|&member| self.best_member(&Expr::zero(member, value.span), declared))
                .collect(),
        };
        members.into_iter().collect::<Option<Vec<_>>>().map_or(declared, |members| self.union(&members))
    }

    /// Notes that the container in `value` should have been made as a `wanted`, if it is in a variable or field
    /// whose type is ours to choose.
    pub fn refine(&mut self, value: &Expr, wanted: Ty) {
        let wanted = self
            .types
            .members(wanted)
            .into_iter()
            .find(|&member| self.types.class_of(member) == self.types.class_of(value.ty));
        let Some(wanted) =
            wanted.filter(|&wanted| wanted != value.ty && self.types.class_of(wanted).is_some())
        else {
            return;
        };
        match value.last().kind {
            Kind::Local(local) => self.refine_local(local, value.ty, wanted),
            Kind::Apply(Op::Field(field), _) if self.is_being_inferred(field) => {
                _ = self.memo.field_types.insert(field, wanted)
            }
            // An item of a container that is itself ours to choose.
            Kind::Apply(Op::Call(_), ref operands)
                if let Some(container) = operands.first().map(Expr::before_conversion) =>
            {
                let mut args = self.types.parts(container.ty);
                if let (Some(class), Some(item)) =
                    (self.types.class_of(container.ty), args.iter_mut().rfind(|arg| **arg == value.ty))
                {
                    *item = wanted;
                    let wanted = self.class_type(class, &args);
                    self.refine(container, wanted);
                }
            }
            _ => {}
        }
    }

    fn refine_local(&mut self, mut local: LocalId, current: Ty, wanted: Ty) {
        let mut depth = self.frames.len() - 1;
        while let Some(&origin) = self.frames[depth].origins.get(&local) {
            local = origin;
        }
        while let Some(outer) = self.frames[depth].variables.get(&local).and_then(|variable| variable.outer) {
            (local, depth) = (outer, depth - 1);
        }
        let Some(Variable { declared: None, hint, .. }) = self.frames[depth].variables.get(&local).cloned()
        else {
            return;
        };
        if hint.is_none() && !self.is_natural_widening(current, wanted) {
            return;
        }
        let hint_now = Some(hint.map_or(wanted, |hint| self.merge(hint, wanted)));
        let frame = &mut self.frames[depth];
        frame.lessons.refined |= hint_now != hint;
        frame.variables.entry(local).and_modify(|variable| variable.hint = hint_now);
    }

    /// Filling what was empty or `None`, or mixing numbers or classes; not putting a str among ints.
    fn is_natural_widening(&mut self, from: Ty, to: Ty) -> bool {
        let is_own_class = |this: &Self, ty| {
            this.types.class_of(ty).is_some_and(|class| !this.is_library(this.classes[class].module))
        };
        let kin = |this: &mut Self, added: Ty| {
            added == Ty::NONE
                || this.types.is_dynamic(added)
                || this.types.members(from).into_iter().any(|old| {
                    let (old_parts, new_parts) = (this.types.parts(old), this.types.parts(added));
                    old == added
                        || this.common_array(old, added).is_some()
                        || this.types.is_number(old) && this.types.is_number(added)
                        || is_own_class(this, old) && is_own_class(this, added)
                        || !old_parts.is_empty()
                            && old_parts.len() == new_parts.len()
                            && old_parts
                                .into_iter()
                                .zip(new_parts)
                                .all(|(a, b)| this.is_natural_widening(a, b))
                })
        };
        from == to
            || from.is_void()
            || from == Ty::NONE
            || self.types.members(to).into_iter().all(|added| kin(self, added))
    }

    pub fn local_names(&self) -> Vec<Name> {
        self.frames.iter().flat_map(|frame| &frame.names).flat_map(|names| names.keys().cloned()).collect()
    }
}
