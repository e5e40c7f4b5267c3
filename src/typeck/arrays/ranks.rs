//! Finds the ranks that a program does not declare.
//!
//! A function is compiled for the ranks of its arguments, and its result has the rank that it returns. Where
//! a rank stays unknown, `a[i]` is taken for an element, which is checked at run time, unless the body
//! goes on to use it as an array.

use ruff_python_ast as ast;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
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
    /// Those that are indexed in turn, and so cannot be numbers.
    containers: FxHashSet<Span>,
    /// What loops run through, and whether each is an array.
    iterated: FxHashMap<Span, bool>,
    /// The sites that each variable is computed from.
    sources: FxHashMap<LocalId, FxHashSet<Span>>,
    pub(super) numpy_scalars: FxHashSet<LocalId>,
    /// The calls of NumPy's scalar types.
    pub(super) casts: FxHashSet<Span>,
    /// The variables of loops over arrays.
    pub(super) loop_items: FxHashSet<LocalId>,
    /// Where each variable's header is kept.
    pub(super) headers: FxHashMap<LocalId, LocalId>,
}

/// What gives each part of a loop's item: the loop's own iterable, or those of `zip` or `enumerate`.
fn iterated_parts(source: &ast::Expr) -> Vec<Option<&ast::Expr>> {
    let call = source
        .as_call_expr()
        .and_then(|call| Some((call.func.as_name_expr()?.id.as_str(), &call.arguments.args[..])));
    match call {
        Some(("enumerate", [items, ..])) => vec![None, Some(items)],
        Some(("zip", all @ [_, _, ..])) => all.iter().map(Some).collect(),
        _ => vec![Some(source)],
    }
}

/// Stands for the items of an expression, which may itself be a site.
fn loop_site(items: Span) -> Span {
    Span { end: items.start, ..items }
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

    pub fn demand_container(&mut self, value: &Expr) {
        let sites = self.sites_of(value);
        self.frame_mut().undecided.containers.extend(sites);
        self.demand_array(value);
    }

    pub(super) fn may_be_number(&self, site: Span) -> bool {
        let undecided = &self.frame().undecided;
        undecided.subarrays.contains(&site) && !undecided.containers.contains(&site)
    }

    /// For a value that may as well be an array, since one of rank zero would do for a number.
    pub fn suggest_array(&mut self, value: &Expr) {
        if !self.in_library() {
            self.demand_array(value);
        }
    }

    /// An item that is only shown may as well be a row.
    pub fn note_shown(&mut self, value: &Expr) {
        if self.is_assumed_element(value) {
            self.suggest_array(value);
        }
    }

    /// The built-in functions that need an array, or would show one.
    pub fn note_builtin_argument(&mut self, def: DefId, value: &mut Expr) {
        match &*self.defs[def].name {
            _ if !self.is_library(self.defs[def].module) => {}
            "len" | "sum" | "sorted" => {
                self.demand_array(value);
                *value = self.as_array_with(value.clone(), "__len__");
            }
            "print" | "repr" | "str" | "format" if let Some(array) = self.rankless_tolist(value) => {
                *value = self.call_hook(Hook::ArrayNestedList, vec![array], value.span);
            }
            "print" | "repr" => self.note_shown(value),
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

    /// The array in `array.tolist()`, if the depth of that list is only assumed.
    fn rankless_tolist(&self, value: &Expr) -> Option<Expr> {
        let def = self.callee_of(value).filter(|&def| self.is_array_function(def))?;
        let Kind::Apply(_, operands) = &value.kind else { return None };
        operands
            .first()
            .filter(|array| &*self.defs[def].name == "tolist" && self.is_rankless(array.ty))
            .cloned()
    }

    /// The depth of a list that is expected of `tolist()` is the rank of its array.
    pub fn with_rank_for_list(&mut self, array: Expr, hint: Option<Ty>) -> Expr {
        let (mut depth, mut item) = (0, hint);
        while let Some(parts) =
            item.filter(|ty| !self.types.names.contains_key(ty)).and_then(|ty| self.as_hook(ty, Hook::List))
        {
            (depth, item) = (depth + 1, Some(parts[0]));
        }
        if depth < 2 || !self.is_rankless(array.ty) {
            return array;
        }
        let ty = self.array_type(self.types.parts(array.ty)[0], Some(depth));
        self.coerce(array, ty)
    }

    /// Notes what a loop is about to run through.
    pub fn note_iterated(&mut self, source: &ast::Expr) {
        for part in iterated_parts(source)
            .into_iter()
            .flatten()
            .filter(|_| self.types.array_class.is_some())
            .collect::<Vec<_>>()
        {
            let span = self.span(part);
            self.frame_mut().undecided.iterated.entry(span).or_insert(false);
        }
    }

    /// Any value unchanged, unless a loop runs through it and takes its items for rows.
    pub fn as_iterated(&mut self, items: Expr) -> Expr {
        let span = items.span;
        if !self.frame().undecided.iterated.contains_key(&span) {
            return items;
        }
        let is_array = self.is_array(items.ty);
        self.frame_mut().undecided.iterated.insert(span, is_array);
        self.demand_container(&items);
        if self.is_rankless(items.ty) && self.is_subarray(loop_site(span)) {
            self.call_hook(Hook::ArrayRows, vec![items], span)
        } else {
            items
        }
    }

    /// Notes which of a loop's variables come from arrays.
    pub fn note_loop_targets(&mut self, source: &ast::Expr, target: &ast::Expr) {
        let parts = iterated_parts(source);
        let targets = match target {
            ast::Expr::Tuple(tuple) if parts.len() > 1 => &tuple.elts,
            _ => std::slice::from_ref(target),
        };
        for (part, target) in parts.into_iter().zip(targets) {
            let Some(span) = part.map(|part| self.span(part)) else { continue };
            let local = target.as_name_expr().and_then(|name| self.own_local(&name.id));
            let frame = self.frame_mut();
            let (undecided, site) = (&mut frame.undecided, loop_site(span));
            if undecided.iterated.get(&span) == Some(&true) {
                undecided.loop_items.extend(local);
            }
            match local {
                _ if !undecided.sites.contains(&site) => {}
                Some(local) => _ = undecided.sources.entry(local).or_default().insert(site),
                None => frame.lessons.refined |= undecided.subarrays.insert(site),
            }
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
        let found = self.arrays_among_numbers(found).unwrap_or(found);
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
