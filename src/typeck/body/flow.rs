//! What is known at a point in a body: whether it is reached, and the narrowed types.
//!
//! The narrowed type of a local that only its own function assigns is certain. A narrowed attribute, or a variable
//! of `rebound.rs`, may be changed by any call, so reading one is checked.

use ruff_python_ast as ast;
use rustc_hash::FxHashMap;

use super::Body;
use crate::diagnostics::Span;
use crate::tree::LocalId;
use crate::tree::types::{Name, Ty};

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub ty: Ty,
    pub is_set: bool,
}

/// A name, then attributes and constant subscripts.
#[derive(Clone, Debug, PartialEq)]
pub struct Place(Vec<Name>);

/// The default is a point that is not reached.
#[derive(Clone, Default)]
pub struct Flow {
    pub is_reached: bool,
    /// Reached only if a `match` or a chain of comparisons missed a case, which we cannot always rule out.
    pub is_doubtful: bool,
    pub locals: FxHashMap<LocalId, State>,
    pub places: Vec<(Place, Ty)>,
}

impl Flow {
    pub fn start() -> Self {
        Self { is_reached: true, ..Self::default() }
    }

    pub(super) fn has_places(&self) -> bool {
        !self.places.is_empty()
    }

    pub(super) fn narrowed(&self, place: &Place) -> Option<Ty> {
        self.places.iter().find(|(known, _)| known == place).map(|(_, ty)| *ty)
    }

    pub(super) fn assume(&mut self, place: Place, ty: Ty) {
        self.places.retain(|(known, _)| *known != place);
        // Nothing is gained by knowing that an attribute is `None`, and a call may well have filled it.
        self.places.extend((ty != Ty::NONE).then_some((place, ty)));
    }

    /// Drops what was known of a place's items and attributes.
    pub(super) fn forget_inside(&mut self, place: &Place) {
        self.places.retain(|(known, _)| known == place || !known.0.starts_with(&place.0));
    }

    pub(super) fn forget(&mut self, place: &Place) {
        let is_stale = |known: &Place| {
            known.0.starts_with(&place.0)
                || place.0.len() == 1 && known.0.contains(&format!("[{}]", place.0[0]).into())
        };
        self.places.retain(|(known, _)| !is_stale(known));
    }
}

impl Place {
    pub fn named(name: &str) -> Self {
        Self(vec![name.into()])
    }

    pub fn attribute(mut self, name: &str) -> Self {
        self.0.push(format!(".{name}").into());
        self
    }

    pub fn of(expr: &ast::Expr) -> Option<Self> {
        let (base, step) = match expr {
            ast::Expr::Name(name) => return Some(Self::named(&name.id)),
            ast::Expr::Named(walrus) => return Self::of(&walrus.target),
            ast::Expr::Attribute(attribute) => (&attribute.value, format!(".{}", attribute.attr)),
            ast::Expr::Subscript(item) => match &*item.slice {
                ast::Expr::NumberLiteral(number) => (&item.value, format!("[{}]", number.value.as_int()?)),
                ast::Expr::StringLiteral(text) => (&item.value, format!("[{:?}]", text.value.to_str())),
                ast::Expr::Name(name) => (&item.value, format!("[{}]", name.id)),
                _ => return None,
            },
            _ => return None,
        };
        let mut place = Self::of(base)?;
        place.0.push(step.into());
        Some(place)
    }
}

impl Body<'_, '_> {
    pub fn flow(&self) -> Flow {
        self.frame.flow.clone()
    }

    pub(super) fn is_reached(&self) -> bool {
        self.frame.flow.is_reached
    }

    /// Returns the flow that it replaces.
    pub fn set_flow(&mut self, flow: Flow) -> Flow {
        std::mem::replace(&mut self.frame.flow, flow)
    }

    /// Ends the current path, and gives its flow.
    pub(super) fn take_flow(&mut self) -> Flow {
        self.set_flow(Flow::default())
    }

    pub(super) fn join_flow(&mut self, other: Flow) {
        let own = self.take_flow();
        let joined = self.joined(own, other);
        self.set_flow(joined);
    }

    pub(super) fn joined(&mut self, mut first: Flow, second: Flow) -> Flow {
        if !first.is_reached || !second.is_reached {
            return if first.is_reached { first } else { second };
        }
        first.is_doubtful &= second.is_doubtful;
        for (id, state) in &mut first.locals {
            state.is_set &= second.locals.contains_key(id);
        }
        let places = std::mem::take(&mut first.places).into_iter();
        first.places = places
            .filter_map(|(place, ty)| Some((self.program.union(&[ty, second.narrowed(&place)?]), place)))
            .map(|(ty, place)| (place, ty))
            .collect();
        for (id, other) in second.locals {
            let state = first.locals.entry(id).or_insert(State { is_set: false, ..other });
            let mut ty = self.program.union(&[state.ty, other.ty]);
            // A test takes an unchecked union apart, and must not leave a checked one behind.
            if state.ty != other.ty && self.program.is_unchecked(self.frame.locals[id].ty) {
                ty = self.program.unchecked(ty);
            }
            *state = State { ty, is_set: state.is_set && other.is_set };
        }
        first
    }

    /// Records in `flow` that an expression has this type. An impossible type means that it is not reached.
    pub(super) fn narrow(&mut self, flow: &mut Flow, expr: &ast::Expr, ty: Ty) {
        if ty == Ty::NEVER {
            *flow = Flow::default();
        }
        let Some(place) = Place::of(expr) else { return };
        let local = if let [name] = &place.0[..] { self.own_local(name) } else { None };
        match local.and_then(|local| flow.locals.get_mut(&local)) {
            Some(state) => state.ty = ty,
            None => {
                // The test was of the declared type, and adds to what was assumed unless it contradicts that.
                let assumed = flow.narrowed(&place).unwrap_or(ty);
                let both = self.program.intersection(assumed, ty);
                flow.is_doubtful |= both == Ty::NEVER;
                flow.assume(place, if both == Ty::NEVER { ty } else { both });
            }
        }
    }

    /// `flow`, with the narrower types of `promised` as assumptions, which are checked where they are used.
    pub(super) fn assuming(&self, mut flow: Flow, promised: &Flow) -> Flow {
        flow.is_doubtful |= !promised.is_reached;
        let locals = promised
            .locals
            .iter()
            .filter(|(id, state)| flow.locals.get(id).is_some_and(|old| old.ty != state.ty));
        let locals: Vec<_> =
            locals.map(|(&id, state)| (Place::named(&self.frame.locals[id].name), state.ty)).collect();
        promised.places.iter().cloned().chain(locals).for_each(|(place, ty)| flow.assume(place, ty));
        flow
    }

    /// Drops what was known of a place that is assigned.
    pub(super) fn forget(&mut self, place: &Place) {
        let frame = &mut self.frame;
        frame.protected.iter_mut().chain([&mut frame.flow]).for_each(|flow| flow.forget(place));
    }

    pub(super) fn set_state(&mut self, local: LocalId, ty: Ty) {
        self.forget(&Place::named(&self.frame.locals[local].name));
        if self.rebound_cell(local).is_some() {
            return;
        }
        self.frame.flow.locals.insert(local, State { ty, is_set: true });
        for depth in 0..self.frame.protected.len() {
            let old = self.frame.protected[depth].locals.get(&local).copied();
            let ty = old.map_or(ty, |old| self.program.union(&[old.ty, ty]));
            self.frame.protected[depth]
                .locals
                .insert(local, State { ty, is_set: old.is_some_and(|old| old.is_set) });
        }
    }

    /// Adds what earlier attempts found at the end of this loop's body, and gives the result.
    pub(super) fn enter_loop(&mut self, span: Span) -> Flow {
        if let Some(mut back) = self.frame.back_edges.get(&self.site(span)).cloned() {
            // An error of an earlier attempt may be gone by now.
            let entry = &self.frame.flow.locals;
            for (id, state) in back.locals.iter_mut().filter(|(_, state)| state.ty == Ty::ERROR) {
                state.ty = entry.get(id).map_or(Ty::ERROR, |known| known.ty);
            }
            back.is_doubtful = true;
            self.join_flow(back);
        }
        self.flow()
    }

    /// Compares the end of a loop's body with what its head assumed.
    pub(super) fn close_loop(&mut self, span: Span, head: &Flow, mut back: Flow) {
        if !back.is_reached {
            return;
        }
        let site = self.site(span);
        let earlier = self.frame.back_edges.remove(&site).unwrap_or_default();
        let mut widened = head
            .places
            .iter()
            .any(|(place, ty)| back.narrowed(place).is_none_or(|found| !self.program.is_subtype(found, *ty)));
        let mut is_new = false;
        for (id, state) in &mut back.locals {
            match head.locals.get(id) {
                Some(assumed) if assumed.ty == Ty::ERROR => {
                    widened |=
                        state.ty != Ty::ERROR && earlier.locals.get(id).is_some_and(|old| old.ty == Ty::ERROR)
                }
                Some(assumed) => {
                    widened |=
                        !self.program.is_subtype(state.ty, assumed.ty) || assumed.is_set && !state.is_set
                }
                None => is_new = true,
            }
            if let Some(old) = earlier.locals.get(id).filter(|old| old.ty != Ty::ERROR) {
                state.ty =
                    if state.ty == Ty::ERROR { old.ty } else { self.program.union(&[old.ty, state.ty]) };
            }
        }
        if earlier.is_reached {
            back.places.retain(|(place, _)| earlier.narrowed(place).is_some());
        }
        let frame = &mut self.frame;
        frame.lessons.widened |= widened;
        frame.lessons.new_in_loop |= is_new;
        frame.back_edges.insert(site, back);
    }
}
