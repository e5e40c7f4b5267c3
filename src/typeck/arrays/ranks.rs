//! Finds the ranks that a program does not declare.
//!
//! A function is compiled for the ranks of its arguments, and its result has the rank that it returns. Where
//! a rank stays unknown, `a[i]` is taken for an element, which is checked at run time, unless the body
//! goes on to use it as an array.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::program::Source;
use crate::typeck::tree::{Expr, Kind, LocalId, Op};
use crate::typeck::types::{DefId, InstanceId, Ty, Type};

/// What a body has shown of the items that it takes from arrays.
#[derive(Default)]
pub struct Undecided {
    /// The subscripts and loops whose array has no known rank.
    sites: FxHashSet<Span>,
    /// Those of them that are used as arrays.
    subarrays: FxHashSet<Span>,
    /// The sites that each variable is computed from.
    sources: FxHashMap<LocalId, FxHashSet<Span>>,
    pub(super) numpy_scalars: FxHashSet<LocalId>,
}

impl Checker<'_> {
    /// Whether this site is known to give an array. If not, it is noted as one that may.
    pub(super) fn is_subarray(&mut self, site: Span) -> bool {
        let undecided = &mut self.frame_mut().undecided;
        undecided.sites.insert(site);
        undecided.subarrays.contains(&site)
    }

    pub(super) fn is_assumed_element(&self, value: &Expr) -> bool {
        self.frame().undecided.sites.contains(&value.span) && !self.is_array(value.ty)
    }

    fn sites_of(&self, value: &Expr) -> Vec<Span> {
        let undecided = &self.frame().undecided;
        match value.last().kind {
            _ if undecided.sites.is_empty() || self.is_array(value.ty) => Vec::new(),
            _ if self.is_assumed_element(value) => vec![value.span],
            Kind::Local(local) => {
                let local = self.frame().origins.get(&local).unwrap_or(&local);
                undecided.sources.get(local).into_iter().flatten().copied().collect()
            }
            _ => self.arithmetic_operands(value).iter().flat_map(|operand| self.sites_of(operand)).collect(),
        }
    }

    /// Has the body checked again, if this number comes from something that may have been an array.
    pub fn demand_array(&mut self, value: &Expr) {
        for site in self.sites_of(value) {
            let frame = self.frame_mut();
            frame.lessons.refined |= frame.undecided.subarrays.insert(site);
        }
    }

    /// For a value that may as well be an array, since one of rank zero would do for a number.
    pub fn suggest_array(&mut self, value: &Expr) {
        if !self.in_library() {
            self.demand_array(value);
        }
    }

    /// The built-in functions that need an array, or would show one.
    pub fn note_builtin_argument(&mut self, def: DefId, value: &Expr) {
        match &*self.defs[def].name {
            _ if !self.is_library(self.defs[def].module) => {}
            "len" | "sum" | "sorted" | "enumerate" | "zip" => self.demand_array(value),
            "print" | "repr" if self.is_assumed_element(value) => self.suggest_array(value),
            _ => {}
        }
    }

    pub fn note_assignment(&mut self, local: LocalId, value: &Expr) {
        let (sites, is_numpy_scalar) = (self.sites_of(value), self.is_numpy_scalar(value));
        let undecided = &mut self.frame_mut().undecided;
        if !sites.is_empty() {
            undecided.sources.entry(local).or_default().extend(sites);
        }
        if is_numpy_scalar {
            undecided.numpy_scalars.insert(local);
        } else {
            undecided.numpy_scalars.remove(&local);
        }
    }

    /// What a loop over `items` runs through, and the site that its variable comes from.
    pub fn array_turns(&mut self, items: Expr) -> (Expr, Option<Span>) {
        let site = Span { end: items.span.start, ..items.span };
        if !self.is_rankless(items.ty) {
            self.demand_array(&items);
            (items, None)
        } else if self.is_subarray(site) {
            (self.call_array("rows", vec![items.clone()], items.span), None)
        } else {
            (items, Some(site))
        }
    }

    /// Whether a type has an array of any rank where a value could be known to have one rank.
    pub fn leaves_rank_open(&self, ty: Ty) -> bool {
        match &self.types[ty] {
            _ if self.types.array_class.is_none() || self.types.names.contains_key(&ty) => false,
            Type::Tuple(parts) | Type::Union(parts) => parts.iter().any(|&part| self.leaves_rank_open(part)),
            _ => self.is_rankless(ty),
        }
    }

    /// `declared`, with the ranks that a `found` has.
    pub fn with_ranks_of(&mut self, declared: Ty, found: Ty) -> Ty {
        match (self.types[declared].clone(), self.types[found].clone()) {
            _ if !self.leaves_rank_open(declared) => declared,
            _ if found.is_void() => found,
            (Type::Tuple(wanted), Type::Tuple(items)) if wanted.len() == items.len() => {
                let items: Vec<_> =
                    wanted.iter().zip(items.iter()).map(|(&a, &b)| self.with_ranks_of(a, b)).collect();
                self.types.tuple(items)
            }
            _ => {
                let members: Vec<_> =
                    self.types.members(declared).into_iter().map(|ty| self.plain_array(ty)).collect();
                let whole = self.union(&members);
                if self.is_subtype(found, whole) { self.plain_array(found) } else { declared }
            }
        }
    }

    /// The type that a value had before it, or its items, were converted to what was expected.
    pub(super) fn own_type(&mut self, value: &Expr) -> Ty {
        match &value.last().kind {
            Kind::Apply(Op::Convert, inner) if self.is_subtype(inner[0].ty, value.ty) => {
                self.own_type(&inner[0])
            }
            Kind::Apply(Op::Tuple, items) => {
                let items: Vec<_> = items.iter().map(|item| self.own_type(item)).collect();
                self.types.tuple(items)
            }
            _ => value.ty,
        }
    }

    /// Notes the ranks in a value that is returned as a `declared`.
    pub fn note_returned(&mut self, value: &Expr, declared: Ty) {
        let found = self.own_type(value);
        let found = self.with_ranks_of(declared, found);
        self.frame_mut().returned = self.merge(self.frame().returned, found);
    }

    /// A call of one of the program's functions, with the ranks that it turns out to return.
    pub fn with_returned_ranks(&mut self, call: Expr, instance: InstanceId) -> Expr {
        let Source::Def { def, scope, params, .. } = self.instances[instance].source.clone() else {
            return call;
        };
        if !self.leaves_rank_open(call.ty)
            || self.is_library(scope.module)
            || self.is_runaway(def, &scope, &params)
        {
            return call;
        }
        if !self.memo.returned_ranks.contains_key(&instance) {
            // Only a rehearsal: what the body needs of globals and fields may not be settled yet.
            self.memo.returned_ranks.insert(instance, Ty::NEVER);
            let before = self.diagnostics.len();
            self.check_def(instance, def, &scope, &params);
            if self.diagnostics.drain(before..).count() > 0 {
                self.memo.returned_ranks.insert(instance, call.ty);
            }
        }
        let returned = self.memo.returned_ranks[&instance];
        let ty = self.with_ranks_of(call.ty, returned);
        // A result that may be `None` stays as it is declared, so that testing it is no error.
        let is_usable = !ty.is_void() && !self.types.is_union(call.ty) && self.fit(&call, ty).is_some();
        if is_usable { self.coerce(call, ty) } else { call }
    }
}
