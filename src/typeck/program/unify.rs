//! Solves type parameters: from a call's arguments, and from the type that is expected of it.

use std::ops::Range;

use super::Program;
use crate::tree::FieldRef;
use crate::tree::types::{ClassId, Ty, Type};
use crate::typeck::declare::{Flavor, Hook};

/// How often a function is asked again, for parameters that its own result has widened.
const MOST_FEEDBACK: usize = 5;

#[derive(Clone, Copy, Default)]
struct Bounds {
    /// From inside a container, whose item type cannot change.
    exact: Option<Ty>,
    /// What it must be able to hold.
    lower: Option<Ty>,
}

#[derive(Clone)]
pub struct Solver {
    bounds: Vec<Bounds>,
    /// A container's item type binds nothing: the question is how wide it would have to be.
    is_widening: bool,
}

impl Solver {
    pub fn new(count: usize) -> Self {
        Self { bounds: vec![Bounds::default(); count], is_widening: false }
    }

    pub fn widening(count: usize) -> Self {
        Self { is_widening: true, ..Self::new(count) }
    }

    pub fn exact_solution(&self) -> Vec<Option<Ty>> {
        self.bounds.iter().map(|bounds| bounds.exact).collect()
    }

    pub fn solution(&self) -> Vec<Option<Ty>> {
        self.bounds.iter().map(|bounds| bounds.exact.or(bounds.lower)).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Variance {
    Covariant,
    Invariant,
}

impl Program<'_> {
    pub fn type_variables(&mut self, numbers: Range<usize>) -> Vec<Ty> {
        numbers.map(|number| self.types.intern(Type::Var(number as u32))).collect()
    }

    /// A generic class with its arguments still to be solved.
    pub fn open_type(&mut self, class: ClassId) -> Ty {
        let variables = self.type_variables(0..self.decls.classes[class].params.len());
        self.class_type(class, &variables)
    }

    /// Unsolved variables stay as they are.
    pub fn substitute(&mut self, ty: Ty, solution: &[Option<Ty>]) -> Ty {
        if !self.types.is_open(ty) {
            return ty;
        }
        let mut parts: Vec<_> =
            self.types.parts(ty).into_iter().map(|part| self.substitute(part, solution)).collect();
        match self.types[ty].clone() {
            Type::Var(number) => solution.get(number as usize).copied().flatten().unwrap_or(ty),
            Type::Tuple(_) => self.types.tuple(parts),
            Type::Union(_) => self.union(&parts),
            Type::Class(class, _) | Type::Protocol(class, _) => self.class_type(class, &parts),
            Type::Callable(..) => {
                let result = parts.pop().unwrap_or(Ty::ERROR);
                self.types.intern(Type::Callable(parts.into(), result))
            }
            Type::Meta(_) => self.types.intern(Type::Meta(parts[0])),
            _ => ty,
        }
    }

    pub(super) fn solve_pairs(&mut self, count: usize, pairs: &[(Ty, Ty)]) -> Vec<Option<Ty>> {
        let mut solver = Solver::new(count);
        pairs.iter().for_each(|&(open, found)| self.unify(&mut solver, open, found, Variance::Covariant));
        solver.solution()
    }

    /// The subclass whose base is `base`, if that settles all of its arguments.
    pub fn specialize_subclass(&mut self, class: ClassId, base: Ty) -> Option<Ty> {
        let open = self.open_type(class);
        let open_base = self.ancestor(open, self.types.class_of(base)?)?;
        let solution = self.solve_pairs(self.decls.classes[class].params.len(), &[(open_base, base)]);
        Some(self.substitute(open, &solution)).filter(|&ty| !self.types.is_open(ty))
    }

    /// The type that an instance of a generic class should have had, for a field of it to be a `wanted`.
    pub fn owner_holding(&mut self, object: Ty, field: FieldRef, wanted: Ty) -> Option<Ty> {
        let (class, args) = (self.types.class_of(object)?, self.types.parts(object));
        if args.is_empty() || self.field_decl(field).annotation.is_none() {
            return None;
        }
        let open = self.open_type(class);
        let owner = self.ancestor(open, self.field_class(field))?;
        let (declared, mut solver) =
            (self.declaration_of(FieldRef { owner, ..field }).ty, Solver::widening(args.len()));
        self.unify(&mut solver, declared, wanted, Variance::Covariant);
        let wider =
            args.into_iter().zip(solver.solution()).map(|(old, new)| self.merge(old, new.unwrap_or(old)));
        let wider: Vec<_> = wider.collect();
        Some(self.class_type(class, &wider)).filter(|&ty| ty != object)
    }

    /// Learns from the type that a generic result is expected to have. Only containers are bound by it:
    /// any other result can still be converted afterwards. A protocol binds only one that is made empty.
    pub fn expect_result(&mut self, solver: &mut Solver, result: Ty, expected: Ty, is_made_empty: bool) {
        for option in self.types.members(expected) {
            let found = match self.types[option] {
                Type::Class(class, _) => self.ancestor(result, class),
                Type::Protocol(_, ref args)
                    if is_made_empty && args.len() == self.types.parts(result).len() =>
                {
                    return self.unify_all(
                        solver,
                        &self.types.parts(result),
                        &self.types.parts(option),
                        Variance::Invariant,
                    );
                }
                _ => None,
            };
            if let Some(found) = found {
                return self.unify(solver, found, option, Variance::Invariant);
            }
        }
    }

    pub fn unify(&mut self, solver: &mut Solver, open: Ty, found: Ty, variance: Variance) {
        if !self.types.is_open(open) || found == Ty::ERROR || self.types.is_open(found) {
            return;
        }
        let wanted = self.types.parts(open);
        match (self.types[open].clone(), self.types[found].clone()) {
            (Type::Var(number), _) => self.bind(solver, number as usize, found, variance),
            (Type::Union(members), _) => self.unify_union(solver, &members, found, variance),
            (_, Type::Union(members)) => {
                members.iter().for_each(|&member| self.unify(solver, open, member, Variance::Covariant))
            }
            (Type::Class(..) | Type::Tuple(_) | Type::Protocol(..), _) if found == Ty::ANY => {
                wanted.iter().for_each(|&part| self.unify(solver, part, found, Variance::Covariant))
            }
            (Type::Tuple(_), Type::Tuple(items)) if items.len() == wanted.len() => {
                self.unify_all(solver, &wanted, &items, variance)
            }
            (Type::Class(..), Type::Tuple(items)) if self.is_hook(open, Hook::Tuple) => {
                items.iter().for_each(|&item| self.unify(solver, wanted[0], item, variance));
            }
            (Type::Tuple(_) | Type::Class(..), _)
                if self.flavor(found) == Some(Flavor::NamedTuple)
                    && self.flavor(open) != Some(Flavor::NamedTuple) =>
            {
                let tuple = self.record_tuple_type(found);
                self.unify(solver, open, tuple, variance);
            }
            (Type::Class(class, _), _) => {
                let variance = if self.is_hook(open, Hook::Tuple) { variance } else { Variance::Invariant };
                if let Some(base) = self.ancestor(found, class) {
                    self.unify_all(solver, &wanted, &self.types.parts(base), variance);
                }
            }
            (Type::Protocol(class, _), _) => {
                for (&open, argument) in wanted.iter().zip(self.protocol_arguments(found, class)) {
                    argument.into_iter().for_each(|argument| self.unify(solver, open, argument, variance));
                }
            }
            (Type::Callable(..), _) if self.is_open_callable(open) => {
                self.unify_open_callable(solver, open, found)
            }
            (Type::Callable(params, result), _) => self.unify_callable(solver, &params, result, found),
            (Type::Meta(inner), Type::Meta(denoted) | Type::SubclassOf(denoted)) => {
                self.unify(solver, inner, denoted, Variance::Invariant)
            }
            _ => {}
        }
    }

    fn unify_all(&mut self, solver: &mut Solver, open: &[Ty], found: &[Ty], variance: Variance) {
        open.iter().zip(found).for_each(|(&open, &found)| self.unify(solver, open, found, variance));
    }

    pub fn bind(&mut self, solver: &mut Solver, number: usize, found: Ty, variance: Variance) {
        let Some(bounds) = solver.bounds.get_mut(number) else { return };
        let found = if found == Ty::NEVER { Ty::EMPTY } else { found };
        if variance == Variance::Invariant && !solver.is_widening && !self.types.is_incomplete(found) {
            bounds.exact.get_or_insert(found);
        } else {
            bounds.lower = Some(bounds.lower.map_or(found, |lower| self.merge(lower, found)));
        }
    }

    /// The members that the union names outright account for themselves; the rest go to its open ones.
    fn unify_union(&mut self, solver: &mut Solver, members: &[Ty], found: Ty, variance: Variance) {
        let (open, closed): (Vec<Ty>, Vec<Ty>) =
            members.iter().partition(|&&member| self.types.is_open(member));
        let closed = self.union(&closed);
        let mut rest = self.types.members(found);
        rest.retain(|&member| member.is_void() || !self.is_subtype(member, closed));
        let (variables, shapes): (Vec<Ty>, Vec<Ty>) =
            open.iter().partition(|&&member| matches!(self.types[member], Type::Var(_)));
        rest.retain(|&member| {
            let shape = shapes.iter().find(|&&shape| {
                self.types.is_dynamic(shape) || self.types.class_of(shape) == self.types.class_of(member)
            });
            shape
                .or(shapes.first().filter(|_| variables.is_empty()))
                .map(|&shape| self.unify(solver, shape, member, variance))
                .is_none()
        });
        if let (Some(&variable), false) = (variables.first(), rest.is_empty()) {
            let rest = self.union(&rest);
            self.unify(solver, variable, rest, variance);
        }
    }

    fn unify_callable(&mut self, solver: &mut Solver, params: &[Ty], result: Ty, found: Ty) {
        let solved = |this: &mut Self, solver: &Solver| {
            params.iter().map(|&param| this.substitute(param, &solver.solution())).collect::<Vec<_>>()
        };
        if let (Type::Function(def, Some(owner)), Some(&first)) =
            (self.types[found].clone(), solved(self, solver).first())
            && self.decls.defs[def].takes_receiver()
        {
            self.unify(solver, first, owner, Variance::Covariant);
        }
        if let Some(callable) = self.callable_type(found) {
            // What the function takes matters only where nothing else has said.
            let known = solved(self, solver);
            for ((&open, known), declared) in params.iter().zip(known).zip(self.types.parts(callable)) {
                let open = if self.types.is_incomplete(known) { open } else { known };
                self.unify(solver, open, declared, Variance::Covariant);
            }
        }
        // The result may widen a parameter, as `reduce`'s does.
        for _ in 0..MOST_FEEDBACK {
            let before = solved(self, solver);
            let params: Vec<_> = before
                .iter()
                .map(|&param| if self.types.is_open(param) { Ty::EMPTY } else { param })
                .collect();
            if let Some(returned) = self.call_result(found, &params, None) {
                self.unify(solver, result, returned, Variance::Covariant);
            }
            if solved(self, solver) == before {
                return;
            }
        }
    }
}
