//! Subtypes, unions, and the common type of a container's items.

use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Kind};
use crate::typeck::types::{Ty, Type};

impl Checker<'_> {
    /// Whether every `from` is a `to` as it is, with no conversion and no box.
    pub fn is_subtype(&mut self, from: Ty, to: Ty) -> bool {
        from == to
            || from.is_void()
            || to == Ty::ERROR
            || self.types.members(from).into_iter().all(|member| {
                let targets = self.types.members(to);
                member == Ty::NONE && targets.contains(&Ty::OBJECT)
                    || self.ancestry(member).iter().any(|base| targets.contains(base))
            })
    }

    pub fn union(&mut self, types: &[Ty]) -> Ty {
        if let [first, second] = *types
            && first == second
        {
            return first;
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
            let is_covered = member == Ty::NONE && all.contains(&Ty::OBJECT);
            !member.is_void()
                && !is_covered
                && !self.ancestry(member)[1..].iter().any(|base| all.contains(base))
        });
        self.join_arrays(&mut members);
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
                    .filter(|&member| other == Ty::OBJECT || self.is_subtype(member, other)),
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
        let mut members = self.types.members(first);
        for added in self.types.members(second) {
            match members.iter().enumerate().find_map(|(at, &member)| Some((at, self.common(member, added)?)))
            {
                Some((at, common)) => members[at] = common,
                None => members.push(added),
            }
        }
        self.union(&members)
    }

    fn common(&mut self, first: Ty, second: Ty) -> Option<Ty> {
        if self.is_array(first) || self.is_array(second) {
            return self.common_array(first, second);
        }
        let bases = self.ancestry(second);
        if let Some(base) = self.ancestry(first).into_iter().find(|base| bases.contains(base)) {
            // The library's containers share bases that are no types to a program.
            let is_hidden = self.types.class_of(base).is_some_and(|class| {
                self.is_library(self.classes[class].module) && !self.classes[class].params.is_empty()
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
                Some(self.class_type(class, &args))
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

    /// The type of a container made of these values.
    pub fn item_type(&mut self, values: &[&Expr], hint: Option<Ty>) -> Ty {
        if let Some(hint) = hint.filter(|&hint| values.iter().all(|value| self.fit(value, hint).is_some())) {
            return hint;
        }
        let (literals, others): (Vec<&Expr>, Vec<&Expr>) =
            values.iter().partition(|value| matches!(value.kind, Kind::Int(_) | Kind::Float(_)));
        let mut merged = others.iter().fold(Ty::EMPTY, |merged, value| self.merge(merged, value.ty));
        for literal in literals {
            merged = if self.adopts(literal, merged) { merged } else { self.merge(merged, literal.ty) };
        }
        if self.is_function(merged) {
            merged = self.generalized(merged);
        }
        for value in values {
            if self.fit(value, merged).is_none() {
                self.refine(value, merged);
                return self.union(&values.iter().map(|value| value.ty).collect::<Vec<_>>());
            }
        }
        merged
    }

    /// Whether a literal takes this type when it meets a value of it. Beside a plain float, an int stays an int.
    pub fn adopts(&self, literal: &Expr, other: Ty) -> bool {
        match (&literal.kind, &self.types[other]) {
            (Kind::Int(_), Type::Int(_)) => literal.ty == Ty::INT,
            (Kind::Int(_) | Kind::Float(_), Type::Float(bits)) => {
                *bits < 64 && matches!(literal.ty, Ty::INT | Ty::FLOAT)
            }
            _ => false,
        }
    }

    /// The two sides of a conditional expression, or of `or`, and the type of the whole.
    pub fn either(&mut self, first: Expr, second: Expr) -> (Expr, Expr, Ty) {
        let adapt = |this: &mut Self, value: Expr, other: Ty| {
            let is_flexible =
                this.adopts(&value, other) || this.types.is_incomplete(value.ty) && !value.ty.is_void();
            if is_flexible && !other.is_void() && this.fit(&value, other).is_some() {
                this.coerce(value, other)
            } else {
                value
            }
        };
        let second = adapt(self, second, first.ty);
        let first = adapt(self, first, second.ty);
        let ty = self.union(&[first.ty, second.ty]);
        (first, second, ty)
    }
}
