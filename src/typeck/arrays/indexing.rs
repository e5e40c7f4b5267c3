//! Subscripts of arrays: which kind of indexing each is, and the rank of what it selects.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use ruff_python_ast as ast;

use super::calls::callee_of;
use super::conversions::as_array_with;
use super::fusion::{defer, evaluated, runs_own_code};
use super::headers::header_of;
use super::questions::nested_items;
use super::ranks::{
    demand_array, demand_container, is_assumed_element, is_subarray, may_be_number, suggest_array,
};
use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::report::Report;

/// What stands between two commas.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Integer,
    Slice,
    NewAxis,
    Ellipsis,
    /// With the rank of the array.
    Indices(Option<usize>),
    Mask(Option<usize>),
}

/// A subscript as the library takes it: a fixed tuple.
struct Key {
    value: Expr,
    parts: Vec<Part>,
}

impl Key {
    fn is_integers(&self) -> bool {
        self.parts.iter().all(|&part| part == Part::Integer)
    }

    fn has_arrays(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Indices(_) | Part::Mask(_)))
    }

    /// How many of the array's axes it names.
    fn consumed(&self) -> Option<usize> {
        let axes = self.parts.iter().map(|part| match *part {
            Part::NewAxis | Part::Ellipsis => Some(0),
            Part::Mask(rank) => rank,
            _ => Some(1),
        });
        axes.sum()
    }

    fn result_rank(&self, rank: Option<usize>) -> Option<usize> {
        let kept = self.parts.iter().filter(|part| matches!(part, Part::Slice | Part::NewAxis)).count();
        let picked = self.parts.iter().try_fold(0, |widest, part| match *part {
            Part::Indices(rank) => Some(rank?.max(widest)),
            Part::Mask(_) => Some(widest.max(1)),
            _ => Some(widest),
        });
        Some(rank?.checked_sub(self.consumed()?)? + kept + picked?)
    }
}

/// A subscript with several parts, or with `...`, as a tuple.
fn array_subscript<'a>(body: &mut Body<'_, 'a>, node: &'a ast::Expr) -> Expr {
    let span = body.span(node);
    match node {
        ast::Expr::Tuple(tuple) => {
            let parts = tuple.elts.iter().map(|part| array_subscript(body, part)).collect();
            body.tuple_of(parts, span)
        }
        ast::Expr::Slice(slice) => {
            let bounds = [&slice.lower, &slice.upper, &slice.step]
                .map(|bound| bound.as_deref().map_or(Expr::none(span), |bound| body.expr(bound, None)));
            slice_part(body, bounds.into(), span)
        }
        ast::Expr::EllipsisLiteral(_) => body.hook_value(Hook::ArrayEllipsis, span),
        _ => body.expr(node, None),
    }
}

pub fn subscript_key<'a>(body: &mut Body<'_, 'a>, container: &Expr, node: &'a ast::Expr) -> Option<Expr> {
    let types = &body.program.types;
    types.array_class?;
    let is_array = types.members(container.ty).into_iter().any(|member| types.is_array(member));
    demand_container(body, container);
    is_array.then(|| array_subscript(body, node))
}

pub fn item(
    body: &mut Body,
    container: Expr,
    key: Vec<Expr>,
    span: Span,
) -> ControlFlow<Expr, (Expr, Vec<Expr>)> {
    if let Some(extent) = array_extent(body, &container, &key, span) {
        return Break(extent);
    }
    let container = as_array_with(body, container, "__getitem__");
    if body.program.types.is_array(container.ty) {
        Break(array_item(body, container, key, span))
    } else {
        Continue((container, key))
    }
}

fn slice_part(body: &mut Body, bounds: Vec<Expr>, span: Span) -> Expr {
    let (optional, mut items) =
        (body.program.union(&[Ty::INT, Ty::NONE]), vec![body.hook_value(Hook::ArraySlice, span)]);
    for bound in bounds {
        let bound = body.as_plain_number(bound);
        let bound = if body.program.is_castable(bound.ty, Ty::INT) {
            body.cast_number(bound, Ty::INT)
        } else {
            bound
        };
        items.push(body.coerce(bound, optional));
    }
    body.tuple_of(items, span)
}

fn is_marker(body: &Body, ty: Ty, marker: Hook) -> bool {
    matches!(body.program.types[ty], Type::Meta(class) if body.program.is_hook(class, marker))
}

fn is_slice_part(body: &Body, ty: Ty) -> bool {
    matches!(&body.program.types[ty], Type::Tuple(items) if items.len() == 4 && is_marker(body, items[0], Hook::ArraySlice))
}

fn key_part(body: &mut Body, value: Expr) -> Option<(Part, Expr)> {
    let value = body.as_plain_number(value);
    let is_int = body.program.types.is_union(value.ty) && body.fit(&value, Ty::INT).is_some();
    let value = if is_int { body.coerce(value, Ty::INT) } else { body.as_mixed_in(value) };
    let (ty, span) = (value.ty, value.span);
    Some(match body.program.types.as_array(ty) {
        Some((Ty::BOOL, shape)) => {
            (Part::Mask(shape.rank()), value.convert(body.program.types.without_rank(ty)))
        }
        Some((dtype, shape)) if matches!(body.program.types[dtype], Type::Int(_)) => {
            (Part::Indices(shape.rank()), body.call_hook(Hook::ArrayAsIndices, vec![value], span))
        }
        _ if ty == Ty::ERROR => return None,
        _ if ty.is_void() || body.program.is_castable(ty, Ty::INT) => {
            (Part::Integer, body.cast_number(value, Ty::INT))
        }
        _ if ty == Ty::NONE => (Part::NewAxis, value),
        _ if is_marker(body, ty, Hook::ArrayEllipsis) => (Part::Ellipsis, value),
        _ if is_slice_part(body, ty) => (Part::Slice, value),
        _ if body.program.is_hook(ty, Hook::Slice) => {
            (Part::Slice, body.call_hook(Hook::ArraySlicePart, vec![value], span))
        }
        _ if nested_items(body, ty).is_some() => {
            let array = body.call_hook(Hook::ArrayIndexArray, vec![value], span);
            return key_part(body, array);
        }
        _ => {
            let message = format!("an array cannot be indexed with `{}`", body.program.show(ty));
            let hint = "an index is an int, a slice, `...`, `None`, or an array of ints or bools";
            body.error_with_hint(Code::BadIndex, span, message, Some(hint));
            return None;
        }
    })
}

fn checked_key(body: &mut Body, mut written: Vec<Expr>, span: Span) -> Option<Key> {
    let mut steps = Vec::new();
    let whole = if written.len() == 3 { slice_part(body, written, span) } else { written.pop()? };
    let whole = body.as_plain_tuple(whole);
    let items = match whole.kind {
        _ if is_slice_part(body, whole.ty) => vec![whole],
        Kind::Apply(Op::Tuple, items) => items,
        _ if matches!(body.program.types[whole.ty], Type::Tuple(_)) => body.tuple_items(whole, &mut steps),
        _ if body.program.is_hook(whole.ty, Hook::Tuple) => {
            body.unsupported(span, "an index that is a tuple of unknown length");
            return None;
        }
        _ => vec![whole],
    };
    let (parts, values): (Vec<_>, Vec<_>) =
        items.into_iter().map(|item| key_part(body, item)).collect::<Option<_>>()?;
    if parts.iter().filter(|&&part| part == Part::Ellipsis).count() > 1 {
        body.error(Code::BadIndex, span, "an index can have only one `...`");
        return None;
    }
    Some(Key { value: body.tuple_of(values, span).after(steps), parts })
}

/// What the array's type shows to be wrong with a key.
fn key_problem(body: &Body, array: Ty, key: &Key) -> Option<String> {
    let extents = body.program.types.as_array(array)?.1.extents.clone()?;
    if let Some(count) = key.consumed().filter(|&count| count > extents.len()) {
        return Some(format!("this array has rank {}, but is given {count} indexes", extents.len()));
    }
    let Kind::Apply(Op::Tuple, values) = &key.value.kind else { return None };
    let leading = key.parts.iter().take_while(|part| matches!(part, Part::Integer | Part::Slice));
    leading.zip(values).zip(extents).enumerate().find_map(|(axis, ((_, value), extent))| {
        let (index, extent) = (value.constant_int()?, i128::from(extent?));
        let message = format!("index {index} is out of bounds for axis {axis}, which has size {extent}");
        (!(-extent..extent).contains(&index)).then_some(message)
    })
}

/// An error is left to run time where the program may mean to catch it: inside a `try`, and where the rank
/// is that of some caller's argument.
fn indexed(body: &mut Body, array: Expr, written: Vec<Expr>, span: Span) -> Option<(Expr, Key)> {
    let key = checked_key(body, written, span)?;
    let is_callers_rank = has_callers_ranks(body) && array.ty == body.program.types.plain_array(array.ty);
    let ty = match key_problem(body, array.ty, &key) {
        Some(problem) if body.frame.protected.is_empty() && !is_callers_rank => {
            body.error(Code::BadIndex, span, problem);
            return None;
        }
        Some(_) => body.program.types.without_rank(array.ty),
        None => body.program.types.plain_array(array.ty),
    };
    Some((array.convert(ty), key))
}

fn array_item(body: &mut Body, array: Expr, written: Vec<Expr>, span: Span) -> Expr {
    let Some((array, key)) = indexed(body, array, written, span) else { return Expr::error(span) };
    let (dtype, rank) =
        (body.program.types.parts(array.ty)[0], key.result_rank(body.program.types.rank(array.ty)));
    let is_element = key.is_integers() && rank.map_or_else(|| !is_subarray(body, span), |rank| rank == 0);
    let function = match key.parts[..] {
        _ if is_element => Hook::ArrayElement,
        [Part::Integer] => Hook::ArrayRow,
        _ if key.has_arrays() => Hook::ArrayPick,
        _ => Hook::ArrayView,
    };
    let mut args = with_header(body, array, key.value);
    match function {
        Hook::ArrayRow => {
            args.push(if may_be_number(body, span) { Expr::bool(true, span) } else { Expr::none(span) })
        }
        Hook::ArrayElement => {}
        _ => _ = args.remove(1),
    }
    let item = body.call_hook(function, args, span);
    if is_element || item.ty.is_void() {
        item
    } else {
        item.convert(body.program.types.array_type(dtype, rank))
    }
}

pub fn set_array_item(body: &mut Body, array: Expr, written: Vec<Expr>, value: Expr, span: Span) -> Expr {
    let Some((array, key)) = indexed(body, array, written, span) else { return Expr::error(span) };
    let rank = key.result_rank(body.program.types.rank(array.ty));
    let is_number =
        body.program.types.members(value.ty).into_iter().all(|member| body.program.is_scalar(member));
    if key.is_integers() && rank.map_or(is_number, |rank| rank == 0) {
        // An `int64` is stored as its bits, where an `int` would be tested.
        let is_word = body.program.types[value.ty] == Type::Scalar(Ty::INT)
            && body.program.types.parts(array.ty)[0] == Ty::INT;
        let value = if is_word {
            value.then_apply(Op::Retype, body.program.types.intern(Type::UINT64))
        } else {
            value
        };
        let args = [with_header(body, array, key.value), vec![value]].concat();
        return body.call_hook(Hook::ArraySetElement, args, span);
    }
    let function = if key.has_arrays() { Hook::ArraySetPicked } else { Hook::ArraySetView };
    let array = array.clone().convert(body.program.types.without_rank(array.ty));
    body.call_hook(function, vec![array, key.value, value], span)
}

/// `target = value`, if the target is a part of an array.
pub fn assign_to_array<'a>(body: &mut Body<'_, 'a>, target: &'a ast::Expr, value: &Expr) -> Option<Expr> {
    let (node, span) =
        (target.as_subscript_expr().filter(|_| body.program.types.array_class.is_some())?, body.span(target));
    let (flow, before) = (body.flow(), body.diagnostics.len());
    let array = body.expr(&node.value, None);
    if !body.program.types.is_array(array.ty) {
        body.set_flow(flow);
        body.diagnostics.truncate(before);
        return None;
    }
    let key = body.subscript_key(&array, &node.slice);
    let (mut value, mut steps) = (value.clone(), Vec::new());
    let selected = probe_item(body, &array, &key, span);
    if selected.is_some_and(|ty| body.program.types.is_array(ty)) {
        suggest_array(body, &value);
    } else if let Some(source) = element_source(body, &value)
        .filter(|_| body.program.types.is_rankless(array.ty) && !has_effects(body, &array, &key))
    {
        // Neither side shows whether this copies a number or a row.
        let (array, key) = indexed(body, array, key, span)?;
        let source = body.tuple_of(source, span);
        let args = [vec![source], with_header(body, array, key.value)].concat();
        return Some(body.call_hook(Hook::ArrayCopyItem, args, span));
    }
    if !has_effects(body, &array, &key) {
        defer(body, &mut value);
    }
    let value = body.hold(value, &mut steps);
    let value = evaluated(body, value);
    Some(Expr::statements(vec![set_array_item(body, array, key, value, span)], span).after(steps))
}

fn with_header(body: &Body, array: Expr, key: Expr) -> Vec<Expr> {
    let header = header_of(body, &array).unwrap_or(Expr::none(array.span));
    vec![array, header, key]
}

fn has_effects(body: &Body, array: &Expr, key: &[Expr]) -> bool {
    key.iter().chain([array]).any(|part| runs_own_code(body, part))
}

fn probe_item(body: &mut Body, array: &Expr, key: &[Expr], span: Span) -> Option<Ty> {
    let before = body.diagnostics.len();
    let key = checked_key(body, key.to_vec(), span);
    body.diagnostics.truncate(before);
    let (key, dtype) = (key?, body.program.types.parts(array.ty)[0]);
    let rank = key.result_rank(body.program.types.rank(array.ty));
    Some(if key.is_integers() && rank.unwrap_or(0) == 0 {
        dtype
    } else {
        body.program.types.array_type(dtype, rank)
    })
}

/// The array and key of a value that is only assumed to be an element.
fn element_source(body: &Body, value: &Expr) -> Option<Vec<Expr>> {
    match &value.kind {
        Kind::Apply(Op::Retype, number) => {
            element_source(body, &Expr { span: value.span, ..number[0].clone() })
        }
        Kind::Apply(Op::Call(_), operands) if is_assumed_element(body, value) && operands.len() == 3 => {
            Some(operands.clone())
        }
        _ => None,
    }
}

/// Whether this body is compiled for the ranks of one caller's arguments.
pub fn has_callers_ranks(body: &Body) -> bool {
    !body.dialect().defines_arrays && body.frame.variables.values().any(|variable| variable.is_loose)
}

/// The array in `array.shape`.
fn shape_owner<'e>(body: &Body, shape: &'e Expr) -> Option<&'e Expr> {
    let def = callee_of(body, shape)
        .filter(|&def| body.decls.is_array_function(def) && &*body.decls.defs[def].name == "shape")?;
    let Kind::Apply(_, operands) = &shape.kind else { return None };
    operands
        .first()
        .filter(|array| body.decls.defs[def].class.is_some() && body.program.types.is_array(array.ty))
}

/// `array.shape[index]`, without the tuple that an array of unknown rank would have to allocate.
fn array_extent(body: &mut Body, shape: &Expr, key: &[Expr], span: Span) -> Option<Expr> {
    let (array, [index]) = (shape_owner(body, shape)?, key) else { return None };
    let is_late = body.program.types.is_rankless(array.ty) || has_callers_ranks(body);
    (is_late && index.ty == Ty::INT)
        .then(|| body.call_hook(Hook::ArrayExtentAt, vec![array.clone(), index.clone()], span))
}

/// A value that is unpacked into `count` targets. A caller's shape of another length raises when it is.
pub fn as_unpackable(body: &mut Body, value: Expr, count: usize) -> Expr {
    demand_array(body, &value);
    let rank = shape_owner(body, &value).and_then(|array| body.program.types.rank(array.ty));
    if rank.is_none_or(|rank| rank == count) || !has_callers_ranks(body) {
        return value;
    }
    let any_length = body.program.hook_type(Hook::Tuple, &[Ty::INT]);
    body.coerce(value, any_length)
}
