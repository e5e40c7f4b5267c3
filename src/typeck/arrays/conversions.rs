//! Values that are used as arrays, or as arrays of another shape, than their types promise.

use super::calls::callee_of;
use super::ranks::demand_array;
use crate::diagnostics::{Code, Span};
use crate::tree::Expr;
use crate::tree::types::Ty;
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;

/// Such a union as an array, if it is asked for a member that a number lacks. Any other value unchanged.
pub fn as_array_with(body: &mut Body, value: Expr, member: &str) -> Expr {
    match body.program.arrays_among_numbers(value.ty).filter(|_| !body.has_member(value.ty, member)) {
        Some(arrays) => body.narrow_checked(value, arrays),
        None => value,
    }
}

/// The conversion that `array_fit` allows.
pub fn check_array(body: &mut Body, value: Expr, to: Ty) -> Expr {
    let span = value.span;
    let Some((dtype, wanted)) = body.program.types.as_array(to) else {
        return body.call_hook(Hook::ArrayAsNumber, vec![value], span);
    };
    let is_rank_known = body.program.types.rank(value.ty).is_some();
    let rankless = body.program.types.array_type(dtype, None);
    let value = body.narrow_checked(value, rankless);
    let extents = wanted.extents.as_deref().unwrap_or_default();
    if wanted.extents.is_none() || is_rank_known && extents.iter().all(Option::is_none) {
        return value.convert(to);
    }
    let extents = optional_numbers(body, extents, span);
    body.call_hook(Hook::ArrayWithShape, vec![value, extents], span).convert(to)
}

/// The list that `tolist()` gave, as later use has shown that it should be made; anything else unchanged.
pub fn as_widened_list(body: &mut Body, value: Expr) -> Expr {
    let Some(&wanted) = body.frame.hints.get(&value.span) else { return value };
    let is_new =
        callee_of(body, &value).is_some_and(|def| body.decls.is_hook_function(def, Hook::ArrayTolist));
    if !is_new || wanted == value.ty || body.program.merge(value.ty, wanted) != wanted {
        return value;
    }
    let (span, kind) = (value.span, body.type_value(wanted, value.span));
    body.call_hook(Hook::ArrayWidenedList, vec![value, kind], span)
}

pub fn optional_numbers(body: &mut Body, numbers: &[Option<i64>], span: Span) -> Expr {
    let item = |number: &Option<i64>| number.map_or(Expr::none(span), |n| Expr::int(n.into(), span));
    body.tuple_of(numbers.iter().map(item).collect(), span)
}

/// The code and hint for a value that is not the array that is wanted.
pub fn array_mismatch(body: &mut Body, value: &Expr, wanted: Ty) -> Option<(Code, String)> {
    let wanted = body
        .program
        .types
        .members(wanted)
        .into_iter()
        .find_map(|member| body.program.types.as_array(member))?;
    demand_array(body, value);
    let (dtype, _) = body.program.types.as_array(value.ty)?;
    Some(if dtype == wanted.0 {
        (Code::ShapeMismatch, "reshape it, or declare a shape that it has".into())
    } else {
        let name = body.program.dtype_name(wanted.0);
        (Code::DtypeMismatch, format!("convert it with `.astype(np.{name})`"))
    })
}
