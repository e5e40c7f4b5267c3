//! Finds the ranks that a program does not declare.
//!
//! A function is compiled for the ranks of its arguments, and its result has the rank that it returns. Where
//! a rank stays unknown, `a[i]` is taken for an element, which is checked at run time, unless the body
//! goes on to use it as an array.

use ruff_python_ast as ast;

use super::calls::callee_of;
use super::conversions::as_array_with;
use super::elements::result_of;
use super::fusion::{defer, evaluated};
use super::scalars::{arithmetic_operands, is_numpy_scalar};
use crate::diagnostics::Span;
use crate::tree::types::{DefId, InstanceId, Ty};
use crate::tree::{Expr, FieldRef, Kind, LocalId, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::program::Source;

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

/// Whether this site is known to give an array. If not, it is noted as one that may.
pub fn is_subarray(body: &mut Body, site: Span) -> bool {
    let undecided = &mut body.frame.undecided;
    undecided.sites.insert(site);
    undecided.subarrays.contains(&site)
}

pub fn is_assumed_element(body: &Body, value: &Expr) -> bool {
    body.frame.undecided.sites.contains(&value.span) && !body.program.types.is_array(value.ty)
}

fn sites_of(body: &Body, value: &Expr) -> Vec<Span> {
    let undecided = &body.frame.undecided;
    match value.last().kind {
        _ if undecided.sites.is_empty() || body.program.types.is_array(value.ty) => Vec::new(),
        _ if is_assumed_element(body, value) => vec![value.span],
        Kind::Local(local) => {
            let local = body.frame.origins.get(&local).unwrap_or(&local);
            undecided.sources.get(local).into_iter().flatten().copied().collect()
        }
        _ => arithmetic_operands(body, value).iter().flat_map(|operand| sites_of(body, operand)).collect(),
    }
}

/// Has the body checked again, if this number comes from something that may have been an array.
pub fn demand_array(body: &mut Body, value: &Expr) {
    for site in sites_of(body, value) {
        let frame = &mut body.frame;
        frame.lessons.refined |= frame.undecided.subarrays.insert(site);
    }
}

pub fn demand_container(body: &mut Body, value: &Expr) {
    let sites = sites_of(body, value);
    body.frame.undecided.containers.extend(sites);
    demand_array(body, value);
}

pub fn may_be_number(body: &Body, site: Span) -> bool {
    let undecided = &body.frame.undecided;
    undecided.subarrays.contains(&site) && !undecided.containers.contains(&site)
}

/// For a value that may as well be an array, since one of rank zero would do for a number.
pub fn suggest_array(body: &mut Body, value: &Expr) {
    if !body.dialect().defines_arrays {
        demand_array(body, value);
    }
}

/// An item that is only shown may as well be a row.
pub fn note_shown(body: &mut Body, value: &Expr) {
    if is_assumed_element(body, value) {
        suggest_array(body, value);
    }
}

/// The built-in functions that need an array, or would show one.
pub fn note_builtin_argument(body: &mut Body, def: DefId, value: &mut Expr) {
    match &*body.decls.defs[def].name {
        _ if !body.decls.is_library(body.decls.defs[def].module) => {}
        "len" | "sum" | "sorted" => {
            demand_array(body, value);
            *value = as_array_with(body, value.clone(), "__len__");
        }
        "print" | "repr" | "str" | "format" if let Some(array) = rankless_tolist(body, value) => {
            *value = body.call_hook(Hook::ArrayNestedList, vec![array], value.span);
        }
        "print" | "repr" => note_shown(body, value),
        _ => {}
    }
}

pub fn note_assignment(body: &mut Body, local: LocalId, value: &Expr) {
    if body.program.types.array_class.is_none() {
        return;
    }
    let (sites, is_numpy_scalar) = (sites_of(body, value), is_numpy_scalar(body, value));
    let undecided = &mut body.frame.undecided;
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
fn rankless_tolist(body: &Body, value: &Expr) -> Option<Expr> {
    callee_of(body, value).filter(|&def| body.decls.is_hook_function(def, Hook::ArrayTolist))?;
    let Kind::Apply(_, operands) = &value.kind else { return None };
    operands.first().filter(|array| body.program.types.is_rankless(array.ty)).cloned()
}

/// The depth of a list that is expected of `tolist()` is the rank of its array.
pub fn with_rank_for_list(body: &mut Body, array: Expr, hint: Option<Ty>) -> Expr {
    let (mut depth, mut item) = (0, hint);
    while let Some(parts) = item
        .filter(|ty| !body.program.types.names.contains_key(ty))
        .and_then(|ty| body.program.as_hook(ty, Hook::List))
    {
        (depth, item) = (depth + 1, Some(parts[0]));
    }
    if depth < 2 || !body.program.types.is_rankless(array.ty) {
        return array;
    }
    let ty = body.program.types.array_type(body.program.types.parts(array.ty)[0], Some(depth));
    body.coerce(array, ty)
}

/// Notes what a loop is about to run through.
pub fn note_iterated(body: &mut Body, source: &ast::Expr) {
    for part in iterated_parts(source)
        .into_iter()
        .flatten()
        .filter(|_| body.program.types.array_class.is_some())
        .collect::<Vec<_>>()
    {
        let span = body.span(part);
        body.frame.undecided.iterated.entry(span).or_insert(false);
    }
}

/// Any value unchanged, unless a loop runs through it and takes its items for rows.
pub fn as_iterated(body: &mut Body, items: Expr) -> Expr {
    let span = items.span;
    if !body.frame.undecided.iterated.contains_key(&span) {
        return items;
    }
    let is_array = body.program.types.is_array(items.ty);
    body.frame.undecided.iterated.insert(span, is_array);
    demand_container(body, &items);
    if body.program.types.is_rankless(items.ty) && is_subarray(body, loop_site(span)) {
        body.call_hook(Hook::ArrayRows, vec![items], span)
    } else {
        items
    }
}

/// Notes which of a loop's variables come from arrays.
pub fn note_loop_targets(body: &mut Body, source: &ast::Expr, target: &ast::Expr) {
    let parts = iterated_parts(source);
    let targets = match target {
        ast::Expr::Tuple(tuple) if parts.len() > 1 => &tuple.elts,
        _ => std::slice::from_ref(target),
    };
    for (part, target) in parts.into_iter().zip(targets) {
        let Some(span) = part.map(|part| body.span(part)) else { continue };
        let local = target.as_name_expr().and_then(|name| body.own_local(&name.id));
        let frame = &mut body.frame;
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

/// The type that a value had before it, or its items, were converted to what was expected.
fn own_type(body: &mut Body, value: &Expr) -> Ty {
    match &value.last().kind {
        Kind::Apply(Op::Convert, inner) if body.program.is_subtype(inner[0].ty, value.ty) => {
            own_type(body, &inner[0])
        }
        Kind::Apply(Op::Tuple, items) => {
            let items: Vec<_> = items.iter().map(|item| own_type(body, item)).collect();
            body.program.types.tuple(items)
        }
        _ => value.ty,
    }
}

pub fn note_stored(body: &mut Body, field: FieldRef, value: &Expr) {
    if body.program.types.array_class.is_some() {
        let (declared, found) = (body.program.field_type(field), own_type(body, value));
        body.program.note_stored_rank(field, declared, found);
    }
}

/// Notes the ranks in a value that is returned. A `@fused` function returns a formula.
pub fn note_returned(body: &mut Body, value: &mut Expr) {
    let def = body.frame.instance.and_then(|instance| body.program.instances[instance].def);
    if def.is_some_and(|def| body.decls.defs[def].is_fused) {
        defer(body, value);
    }
    if let Some(declared) = body.frame.result.filter(|&ty| body.program.types.leaves_rank_open(ty)) {
        let found = own_type(body, value);
        let found = body.program.arrays_among_numbers(found).unwrap_or(found);
        let found = body.program.with_ranks_of(declared, found);
        body.frame.returned = body.program.merge(body.frame.returned, found);
    }
}

/// The array that a `@fused` function describes, or what one of the program's returns, with its ranks.
pub fn call_result(body: &mut Body, call: Expr, instance: InstanceId) -> Expr {
    let Source::Def { def, .. } = body.program.instances[instance].source else { return call };
    if body.decls.is_array_function(def) {
        let call = if body.decls.defs[def].is_fused { evaluated(body, call) } else { call };
        return result_of(body, def, call);
    }
    if !body.program.types.leaves_rank_open(call.ty) || body.decls.is_library(body.decls.defs[def].module) {
        return call;
    }
    let returned = body.program.inferred_result(instance).unwrap_or(call.ty);
    if returned == Ty::ERROR {
        // It returns what it has from a fact that is still to come.
        return Expr { ty: returned, ..call };
    }
    let ty = body.program.with_ranks_of(call.ty, returned);
    // A result that may be `None` stays as it is declared, so that testing it is no error.
    let is_usable = !ty.is_void() && !body.program.types.is_union(call.ty) && body.fit(&call, ty).is_some();
    if is_usable { body.coerce(call, ty) } else { call }
}
