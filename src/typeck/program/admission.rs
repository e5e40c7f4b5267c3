//! An annotation admits values; it does not convert them. `3` in a `float` is still an `int`.
//!
//! So an annotated place is held as a type of its own: the annotation's, with each part replaced by the classes that
//! arrive there. Where only floats arrive, the two are the same.

use super::{Fact, Program, Source};
use crate::options::{Artifact, Numerics};
use crate::tree::FieldRef;
use crate::tree::types::{DefId, InstanceId, Ty, Type};
use crate::typeck::declare::{Flavor, Hook};

/// What an annotation says.
#[derive(Clone, Copy)]
pub struct Annotation {
    pub ty: Ty,
    /// It names a type of `postyp`, so a value that can be converted is.
    pub converts: bool,
}

/// An annotated place that several bodies see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Field(FieldRef),
    Result(InstanceId),
    /// What a generator yields.
    Item(InstanceId),
    /// A parameter, by its `Keyword`, or the result of a cached function. Its calls share one table.
    Cached(DefId, Option<Ty>),
}

impl Program<'_> {
    /// Whether annotations admit in code with these numerics. Under the standard and in kernels they convert.
    pub fn keeps_classes(&self, numerics: Numerics) -> bool {
        !self.semantics.is_standard && numerics == Numerics::Python
    }

    /// The same, of fields and the items of mutable containers. A library's callers rely on their layouts.
    pub fn widens_objects(&self) -> bool {
        self.artifact == Artifact::Executable && self.keeps_classes(self.usual_numerics())
    }

    pub fn held_type(&mut self, holder: Holder, declared: Ty) -> Ty {
        self.facts.read(Fact::Held(holder, declared)).unwrap_or(declared)
    }

    /// Makes room in a place for a `found`. Returns whether that changed it.
    pub fn admit(&mut self, holder: Holder, declared: Ty, found: Ty) -> bool {
        let fact = Fact::Held(holder, declared);
        let known = self.facts.peek(fact);
        // Until now the place has had its declared type. Whoever stored that is stale, and will add it.
        let all = self.union(&[known.unwrap_or(Ty::NEVER), found]);
        let held = match holder {
            Holder::Result(_) if self.may_be_reciprocal(all, declared) => all,
            Holder::Result(id) if self.is_promoted(id, all, declared) => self.types.without_rank(all),
            _ => self.kept(all, declared),
        };
        let is_changed = held != known.unwrap_or(declared) && all != Ty::ERROR;
        if is_changed {
            self.facts.set(fact, held);
        }
        is_changed
    }

    /// Whether a `found` is a power of ints, which may be a float, where an `int` is declared. A result or a variable
    /// holds it as it is. Any other place tests it, so that the union does not spread.
    pub fn may_be_reciprocal(&self, found: Ty, declared: Ty) -> bool {
        let is_part = |ty| matches!(ty, Ty::BOOL | Ty::INT | Ty::FLOAT) || self.is_unchecked_mark(ty);
        declared == Ty::INT && self.is_unchecked(found) && self.types.members(found).into_iter().all(is_part)
    }

    /// The power of ints in a `found`, or in its items, that a `wanted` would test.
    pub fn tested_power(&self, found: Ty, wanted: Ty) -> Option<Ty> {
        if self.may_be_reciprocal(found, Ty::INT) {
            let members = self.types.members(wanted);
            return (members.contains(&Ty::INT) && !members.contains(&Ty::FLOAT)).then_some(found);
        }
        let is_flat = self.types.is_union(found) || self.types.names.contains_key(&found);
        let mut parts =
            self.types.parts(found).into_iter().zip(self.types.parts(wanted)).filter(|_| !is_flat);
        parts.find_map(|(found, wanted)| self.tested_power(found, wanted))
    }

    /// Whether a `found` is an array of another dtype than is declared, in a function that was given one of NumPy's
    /// scalars for a Python number. Only the former widens an array, so the annotation did not foresee it.
    pub fn is_promoted(&self, id: InstanceId, found: Ty, declared: Ty) -> bool {
        let Source::Def { params, .. } = &self.instances[id].source else { return false };
        let dtypes = self.types.members(found).into_iter().map(|member| self.types.array_element(member));
        let (Some(dtypes), Some(wanted)) =
            (dtypes.collect::<Option<Vec<_>>>(), self.types.array_element(declared))
        else {
            return false;
        };
        wanted != Ty::OBJECT
            && dtypes.iter().any(|&dtype| dtype != wanted)
            && params.iter().any(|&ty| self.types.mentions(ty, |part| matches!(part, Type::Scalar(_))))
    }

    /// The place for what an instance returns.
    pub fn result_holder(&self, id: InstanceId) -> Holder {
        match self.instances[id].def.filter(|&def| self.decls.defs[def].is_cached) {
            Some(def) => Holder::Cached(def, None),
            None => Holder::Result(id),
        }
    }

    /// Whether a `found`, or some item or result of it, would change its class by becoming a `wanted`.
    pub fn loses_class(&mut self, found: Ty, wanted: Ty) -> bool {
        match self.types[wanted].clone() {
            Type::Callable(params, result) if !found.is_void() && !self.is_open_callable(wanted) => {
                let returned = self.call_result(found, &params, Some(result));
                returned.is_some_and(|returned| self.kept(returned, result) != result)
            }
            _ => self.kept(found, wanted) != wanted,
        }
    }

    /// The type that holds a `found` unchanged in a place that is declared so. A part of `declared` that nothing
    /// arrives in, or that does not admit what does, stays as it is.
    pub fn kept(&mut self, found: Ty, declared: Ty) -> Ty {
        let is_settled = found == declared || found.is_void() || declared.is_void();
        if is_settled || self.types.names.contains_key(&declared) || self.is_unpacked_value(found) {
            return declared;
        }
        let members = self.types.members(declared);
        let mut arrivals = vec![Vec::new(); members.len()];
        for arrival in self.with_classes_in_any(found, &members) {
            if let Some(at) = self.admitting_member(arrival, &members) {
                arrivals[at].push(arrival);
            }
        }
        let kept: Vec<_> =
            members.iter().zip(&arrivals).map(|(&member, found)| self.kept_in(found, member)).collect();
        if kept == members { declared } else { self.union(&kept) }
    }

    /// Which member of a union takes a `found`: the one that it is, or else the nearest.
    fn admitting_member(&mut self, found: Ty, members: &[Ty]) -> Option<usize> {
        if self.is_unchecked_mark(found) {
            return None;
        }
        if members.len() == 1 {
            return Some(0);
        }
        members.iter().position(|&member| self.is_subtype(found, member)).or_else(|| {
            let fits = members.iter().enumerate().rev().filter_map(|(at, &member)| {
                let fit = self.fit_type(found, member);
                let class = self.types.class_of(member).filter(|_| self.holds_container(member));
                let is_alike = class.is_some_and(|class| self.ancestor(found, class).is_some())
                    || self.is_same_container(found, member);
                (fit.is_some() || is_alike).then_some((fit, at))
            });
            fits.max_by_key(|&(fit, _)| fit).map(|(_, at)| at)
        })
    }

    /// As `kept`, for types that are no unions.
    fn kept_in(&mut self, arrivals: &[Ty], declared: Ty) -> Ty {
        let wanted = self.types.parts(declared);
        let (mut kept, mut items) = (Vec::new(), None);
        for &found in arrivals {
            // What may be `None` is admitted, and checked where it is used.
            let is_optional =
                found == Ty::NONE && arrivals.len() > 1 && self.fit_type(found, declared).is_none();
            if is_optional || self.stands_in_for(found, declared) {
                kept.push(found);
                continue;
            }
            let found = self.arriving_items(found, declared).unwrap_or_else(|| wanted.clone());
            let known = items.unwrap_or_else(|| vec![Ty::NEVER; wanted.len()]);
            items = Some(known.into_iter().zip(found).map(|(a, b)| self.union(&[a, b])).collect::<Vec<_>>());
        }
        if let Some(items) = items {
            let is_tuple = matches!(self.types[declared], Type::Tuple(_));
            let items: Vec<_> = items
                .into_iter()
                .zip(&wanted)
                .map(|(it, &ty)| {
                    // A container that exists cannot test its items.
                    let is_shared = self.is_unchecked(it) && !is_tuple && self.fit_type(it, ty).is_some();
                    if is_shared { it } else { self.kept(it, ty) }
                })
                .collect();
            kept.push(match self.types[declared] {
                _ if items == wanted => declared,
                Type::Class(class, _) | Type::Protocol(class, _) => self.class_type(class, &items),
                _ => self.types.tuple(items),
            });
        }
        if kept.is_empty() { declared } else { self.union(&kept) }
    }

    /// What a tuple or a container brings to each part of `declared`.
    fn arriving_items(&mut self, found: Ty, declared: Ty) -> Option<Vec<Ty>> {
        let is_tuple = self.is_hook(declared, Hook::Tuple);
        match (self.types[found].clone(), self.types[declared].clone()) {
            (Type::Tuple(items), Type::Tuple(wanted)) if items.len() == wanted.len() => Some(items.to_vec()),
            (Type::Tuple(items), _) if is_tuple => Some(vec![self.union(&items)]),
            (Type::Class(..), Type::Class(class, args))
                if !args.is_empty()
                    && !self.types.is_array(declared)
                    && (is_tuple || self.widens_objects()) =>
            {
                self.ancestor(found, class).map(|base| self.types.parts(base))
            }
            (_, Type::Protocol(class, args)) if self.decls.is_library(self.decls.classes[class].module) => {
                let found = self.protocol_arguments(found, class).into_iter().zip(args.iter());
                Some(found.map(|(found, &wanted)| found.unwrap_or(wanted)).collect())
            }
            _ => None,
        }
    }

    /// Whether a class that is held in another way may be used as a `declared`, and could be told from one.
    pub(super) fn stands_in_for(&mut self, found: Ty, declared: Ty) -> bool {
        if self.flavor(found) == Some(Flavor::NamedTuple) {
            let is_tuple =
                matches!(self.types[declared], Type::Tuple(_)) || self.is_hook(declared, Hook::Tuple);
            let items = is_tuple.then(|| self.record_tuple_type(found));
            return items.is_some_and(|items| self.is_admitted(items, declared));
        }
        let rank = |this: &Self, ty| {
            let is_complex = this.is_hook(ty, Hook::Complex);
            [Ty::BOOL, Ty::INT, Ty::FLOAT].iter().position(|&it| it == ty).or(is_complex.then_some(3))
        };
        let Some(wanted) = rank(self, declared) else {
            return self.is_hook(declared, Hook::Str) && self.mixed_in_type(found) == Some(declared);
        };
        let value = self.mixed_in_type(found).unwrap_or(found);
        let value = match (&self.types[found], &self.types[value]) {
            (Type::Scalar(_), Type::Int(_)) => Ty::INT,
            (Type::Scalar(_), Type::Float(_)) => Ty::FLOAT,
            _ => value,
        };
        found != declared && rank(self, value).is_some_and(|own| own <= wanted)
    }

    /// What an `@overload` describes of a result that is `held` otherwise than it is `declared`.
    pub fn described_part(&mut self, held: Ty, declared: Option<Ty>, described: Ty) -> Ty {
        if declared.is_none_or(|declared| declared == held) {
            return described;
        }
        let mut members = self.types.members(held);
        members.retain(|&member| self.is_admitted(member, described));
        let admitted = self.union(&members);
        self.kept(admitted, described)
    }

    /// Whether a place that is declared so takes a `found`, converted or not.
    pub fn is_admitted(&mut self, found: Ty, declared: Ty) -> bool {
        self.fit_type(found, declared).is_some() || {
            let kept = self.kept(found, declared);
            kept != declared
                && self.keeps_classes(self.usual_numerics())
                && self.fit_type(found, kept).is_some()
        }
    }
}
