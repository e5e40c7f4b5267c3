//! The numbers that would be NumPy's scalars, where that changes a result.
//!
//! In a kernel, in a library and under the standard they have the types of ordinary numbers, so they are known only
//! by where they come from. Elsewhere they have types of their own: see `elements.rs`.

use ruff_python_ast::ExprCall;

use super::calls::{DTYPE_CODES, callee_of};
use super::questions::nested_items;
use crate::resolve::top_level_flag;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::{Argument, Body};
use crate::typeck::declare::Hook;

/// NumPy's bools are logical under `~`, `+` and `*`, where Python's count as ints.
pub fn are_numpy_bools(body: &mut Body, operands: &[&Expr]) -> bool {
    operands.iter().all(|operand| operand.ty == Ty::BOOL)
        && operands.iter().any(|operand| is_numpy_scalar(body, operand))
}

/// The sum of an unsigned array is a `UInt64`, which programs use as an `int`. It is checked to fit.
pub fn is_unsigned_total(body: &mut Body, value: &Expr, to: Ty) -> bool {
    to == Ty::INT && body.program.types[value.ty] == Type::UINT64 && is_numpy_scalar(body, value)
}

/// A call such as `np.float64(x)`. These types are Python's own here, but cast as NumPy's do.
pub fn numpy_cast<'a>(
    body: &mut Body<'_, 'a>,
    node: &'a ExprCall,
    args: &mut [Argument<'a>],
) -> Option<Expr> {
    let name = top_level_flag(&node.func)
        .filter(|_| body.program.types.array_class.is_some() && !body.dialect().defines_arrays)?;
    let is_dtype = name == "bool_" || name != "bool" && DTYPE_CODES.iter().any(|(_, known)| *known == name);
    let symbol = body.path(&node.func).filter(|_| is_dtype)?;
    let [only] = args else { return None };
    if body.decls.exported(body.decls.modules.library("numpy")?, name)? != symbol {
        return None;
    }
    let span = body.span(node);
    body.check_argument(only, None);
    body.frame.undecided.casts.insert(span);
    let ty = only.value.ty;
    let wraps = body.program.types.plain_number(ty) == Ty::INT && is_numpy_scalar(body, &only.value);
    only.value = body.as_plain_number(only.value.clone());
    let function = if nested_items(body, ty).is_some() {
        Hook::MakeArray
    } else {
        (wraps || body.program.types.is_array(ty)).then_some(Hook::ArrayAstype)?
    };
    let args = vec![only.value.clone(), body.symbol_value(&symbol, span)];
    Some(body.call_hook(function, args, span))
}

/// Whether this number would be one of NumPy's, which keeps its width beside a narrower array.
pub fn is_numpy_scalar(body: &mut Body, value: &Expr) -> bool {
    if matches!(body.program.types[value.ty], Type::Scalar(_)) {
        return true;
    }
    if body.program.types.array_class.is_none()
        || body.program.widens_objects() && body.keeps_classes()
        || body.dialect().defines_arrays
        || !body.program.is_scalar(value.ty)
    {
        return false;
    }
    if body.frame.undecided.casts.contains(&value.span) {
        return true;
    }
    match (&value.last().kind, callee_of(body, value)) {
        (Kind::Local(local), _) => {
            let undecided = &body.frame.undecided;
            undecided.numpy_scalars.contains(local) || undecided.loop_items.contains(local)
        }
        (_, Some(def)) if body.decls.is_array_function(def) => {
            body.decls.defs[def].class.is_none() && !body.decls.defs[def].gives_python_scalar
        }
        _ => arithmetic_operands(body, value).iter().any(|operand| is_numpy_scalar(body, operand)),
    }
}

/// The operands, if the value is made by an operator on numbers.
pub fn arithmetic_operands<'e>(body: &Body, value: &'e Expr) -> &'e [Expr] {
    let Kind::Apply(op, operands) = &value.last().kind else { return &[] };
    let is_operator = callee_of(body, value).is_some_and(|def| {
        body.decls.modules.library("_builtins.arithmetic") == Some(body.decls.defs[def].module)
            || body.decls.is_library(body.decls.defs[def].module) && &*body.decls.defs[def].name == "abs"
            || body.decls.defs[def].is_fused
    });
    match op {
        Op::Arith(_) | Op::Checked(..) | Op::Exact(_) | Op::Negate | Op::Cast | Op::Not => operands,
        _ if is_operator || matches!(op, Op::Retype | Op::Convert) => operands,
        _ => &[],
    }
}
