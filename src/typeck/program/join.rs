//! Subtypes, unions, and the common type of a container's items.

use super::{Program, Retry};
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::typeck::declare::Hook;

/// The most parts that a type may have, when each occurrence is counted.
const LARGEST_LAYOUT: usize = 20_000;

impl Program<'_> {
    /// Whether every `from` is a `to` as it is, with no conversion and no box.
    pub fn is_subtype(&mut self, from: Ty, to: Ty) -> bool {
        from == to
            || from.is_void()
            || to == Ty::ERROR
            || match self.types[from].clone() {
                Type::Union(members) => members.iter().all(|&member| self.is_subtype(member, to)),
                _ => {
                    self.find_bases(from);
                    self.types.ancestry(from).any(|base| self.types.has_member(to, base))
                        || from == Ty::NONE && self.types.members(to).into_iter().any(Ty::is_top)
                }
            }
    }

    pub fn union(&mut self, types: &[Ty]) -> Ty {
        match *types {
            [first, second] if first == second => return first,
            [void, other] | [other, void] if void != Ty::ERROR && void.is_void() && !other.is_void() => {
                return other;
            }
            _ => {}
        }
        let mut members: Vec<_> = types.iter().flat_map(|&ty| self.types.members(ty)).collect();
        members.sort_unstable();
        members.dedup();
        let void = members.iter().copied().filter(|member| member.is_void()).max().unwrap_or(Ty::NEVER);
        if members.contains(&Ty::ERROR) {
            return Ty::ERROR;
        }
        let all = members.clone();
        members.retain(|&member| {
            let is_covered = member == Ty::NONE && all.iter().any(|member| member.is_top());
            !member.is_void()
                && !is_covered
                && !self.ancestry(member)[1..].iter().any(|base| all.contains(base))
        });
        self.types.join_arrays(&mut members);
        if members.len() <= 2 {
            members.retain(|&member| !self.is_unchecked_mark(member));
        }
        match members[..] {
            [] => void,
            [only] => only,
            _ => self.types.intern(Type::Union(members.into())),
        }
    }

    /// The members of either that the other covers.
    pub fn intersection(&mut self, first: Ty, second: Ty) -> Ty {
        let mut members = Vec::new();
        for (own, other) in [(first, second), (second, first)] {
            members.extend(
                self.types
                    .members(own)
                    .into_iter()
                    .filter(|&member| other.is_top() || self.is_subtype(member, other)),
            );
        }
        self.union(&members)
    }

    pub fn without(&mut self, ty: Ty, removed: Ty) -> Ty {
        let mut members = self.types.members(ty);
        members.retain(|&member| member != removed);
        self.union(&members)
    }

    /// The type that a reader would give a container that holds both: a base class rather than a union.
    pub fn merge(&mut self, first: Ty, second: Ty) -> Ty {
        if first == second || first.is_void() || second.is_void() || self.is_subtype(second, first) {
            return self.union(&[first, second]);
        }
        if self.is_tree(first) && self.is_tree(second)
            || self.is_inferred_tree(first)
            || self.is_inferred_tree(second)
        {
            return self.folded(&[first, second]);
        }
        let mut members = self.types.members(first);
        for added in self.types.members(second) {
            if members.contains(&added) {
                continue;
            }
            match members.iter().enumerate().find_map(|(at, &member)| Some((at, self.common(member, added)?)))
            {
                Some((at, common)) => members[at] = common,
                None => members.push(added),
            }
        }
        // A type that is open to many, such as a protocol, stands for those that fit it.
        let is_open = |&ty: &Ty| self.types.is_dynamic(ty) && ty != Ty::OBJECT || self.is_any(ty);
        if let Some(open) = members.iter().copied().find(is_open).filter(|_| !self.semantics.is_standard) {
            members.retain(|&member| {
                member == open || member == Ty::NONE || self.fit_type(member, open).is_none()
            });
        }
        self.union(&members)
    }

    fn common(&mut self, first: Ty, second: Ty) -> Option<Ty> {
        if self.is_exact_generic(first) || self.is_exact_generic(second) {
            return None;
        }
        if self.types.is_array(first) || self.types.is_array(second) {
            return self.types.common_array(first, second);
        }
        if let (&Type::Generator(a, ..), &Type::Generator(b, ..)) = (&self.types[first], &self.types[second])
            && let Some(later) = self.later_instance(a, b)
        {
            return Some(if later == a { first } else { second });
        }
        if let (&Type::Closure(first), &Type::Closure(second)) = (&self.types[first], &self.types[second])
            && let Some(later) = self.later_closure(first, second)
        {
            return Some(self.types.intern(Type::Closure(later)));
        }
        let bases = self.ancestry(second);
        if let Some(base) = self.ancestry(first).into_iter().find(|base| bases.contains(base)) {
            // The library's containers share bases that are no types to a program.
            let is_hidden = self.types.class_of(base).is_some_and(|class| {
                self.decls.is_library(self.decls.classes[class].module)
                    && !self.decls.classes[class].params.is_empty()
            });
            if !is_hidden || base == first || base == second {
                return Some(base);
            }
        }
        let (left, right) = (self.types.parts(first), self.types.parts(second));
        let pairwise =
            |this: &mut Self| left.iter().zip(&right).map(|(&a, &b)| this.merge(a, b)).collect::<Vec<_>>();
        let is_tuple =
            |this: &mut Self, ty| matches!(this.types[ty], Type::Tuple(_)) || this.is_hook(ty, Hook::Tuple);
        match (self.types[first].clone(), self.types[second].clone()) {
            (Type::Class(class, _), Type::Class(other, _)) if class == other => {
                let args = pairwise(self);
                let both = self.class_type(class, &args);
                let is_settled = |ty| ty != both && !self.types.is_incomplete(ty);
                (!(is_settled(first) && is_settled(second) && self.facts.retry == Some(Retry::Apart)))
                    .then_some(both)
            }
            (Type::Bound(_, name), _) if self.is_same_container(first, second) => {
                let receiver = pairwise(self)[0];
                (!self.types.is_union(receiver)).then(|| self.types.intern(Type::Bound(receiver, name)))
            }
            (Type::Tuple(_), Type::Tuple(_)) if left.len() == right.len() => {
                let items = pairwise(self);
                Some(self.types.tuple(items))
            }
            _ if is_tuple(self, first) && is_tuple(self, second) => {
                let item = self.union(&[left, right].concat());
                (!self.types.is_union(item)).then(|| self.hook_type(Hook::Tuple, &[item]))
            }
            _ => {
                let callable = self.callable_type(first)?;
                (self.callable_type(second)? == callable).then_some(callable)
            }
        }
    }

    pub fn not_implemented(&mut self) -> Ty {
        self.types.intern(Type::Special(Special::NotImplemented))
    }

    pub fn may_decline(&self, ty: Ty) -> bool {
        let is_it = |ty: Ty| self.types[ty] == Type::Special(Special::NotImplemented);
        is_it(ty) || matches!(&self.types[ty], Type::Union(members) if members.iter().copied().any(is_it))
    }

    pub fn or_declined(&mut self, ty: Ty) -> Ty {
        let declined = self.not_implemented();
        self.union(&[ty, declined])
    }

    pub fn unless_declined(&mut self, ty: Ty) -> Ty {
        let declined = self.not_implemented();
        if self.may_decline(ty) { self.without(ty, declined) } else { ty }
    }

    /// Filling what was empty or `None`, or mixing numbers or classes; not putting a str among ints.
    pub fn is_natural_widening(&mut self, from: Ty, to: Ty) -> bool {
        let is_own_class = |this: &Self, ty| {
            this.types
                .class_of(ty)
                .is_some_and(|class| !this.decls.is_library(this.decls.classes[class].module))
        };
        let kin = |this: &mut Self, added: Ty| {
            added == Ty::NONE
                || this.types.is_boxing(added)
                || this.types.members(from).into_iter().any(|old| {
                    let (old_parts, new_parts) = (this.types.parts(old), this.types.parts(added));
                    old == added
                        || this.types.common_array(old, added).is_some()
                        || this.types.is_number(old) && this.types.is_number(added)
                        || [old, added].iter().all(|&it| matches!(this.types[it], Type::Generator(..)))
                        || is_own_class(this, old) && is_own_class(this, added)
                        || this.is_function(old) && this.is_function(added)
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

    pub fn none_hint(&self, ty: Ty) -> Option<&'static str> {
        let is_optional = self.types.is_union(ty) && self.types.members(ty).contains(&Ty::NONE);
        is_optional.then_some("it may be `None`: test it with `is not None` first")
    }

    /// For a type that is too large to lay out or to show, as one that doubles at each step soon is.
    pub fn size_error(&self, ty: Ty, span: Span) -> Option<Diagnostic> {
        self.types.is_larger_than(ty, LARGEST_LAYOUT).then(|| {
            Diagnostic::new(Code::Limit, span, format!("this type has more than {LARGEST_LAYOUT} parts"))
                .with_hint("use a list or a class in place of nested tuples")
        })
    }
}
