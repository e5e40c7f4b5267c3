//! The intrinsics about arrays. `stdlib/_intrinsics.py` describes each.

use super::conversions::optional_numbers;
use crate::diagnostics::Span;
use crate::tree::Expr;
use crate::tree::special::Special;
use crate::tree::types::{Layout, Ty, Type};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;

/// It stays negative whatever axes the library adds.
const UNKNOWN_RANK: i128 = -(1 << 20);

pub fn answer_of_arrays(body: &mut Body, question: Special, mut args: Vec<Expr>, span: Span) -> Option<Expr> {
    let types: Vec<_> = args.iter().map(|arg| body.program.denoted_type(arg.ty)).collect();
    let rank = args.last().and_then(Expr::constant_int).map(|rank| usize::try_from(rank).ok());
    Some(match (question, &types[..]) {
        (Special::IsArray, &[ty]) => Expr::bool(body.program.types.is_array(ty), span),
        (Special::IsComplex, &[ty]) => {
            let ty = body.program.types.plain_number(ty);
            Expr::bool(body.program.is_scalar(ty) && !body.program.types.is_number(ty), span)
        }
        (Special::IsFormula, &[ty]) => Expr::bool(formula_result(body, ty).is_some(), span),
        (Special::RankOf, _) => {
            let ranks: Option<Vec<_>> = types.iter().map(|&ty| depth(body, ty)).collect();
            let widest = ranks.map(|ranks| ranks.into_iter().max().unwrap_or(0) as i128);
            Expr::int(widest.unwrap_or(UNKNOWN_RANK), span)
        }
        (Special::DtypeOf, &[ty]) => {
            let dtype = number_type(body, ty).unwrap_or(Ty::FLOAT);
            body.type_value(dtype, span)
        }
        (Special::ArrayType, &[dtype, _]) => {
            let ty = body.program.types.array_type(dtype, rank?);
            body.type_value(ty, span)
        }
        (Special::Ranked, &[_, dtype, _]) => {
            args.swap_remove(0).convert(body.program.types.array_type(dtype, rank?))
        }
        (Special::DeclaredShape, &[ty]) => match &body.program.types.as_array(ty)?.1.extents {
            Some(extents) => optional_numbers(body, extents, span),
            None => Expr::none(span),
        },
        (Special::DeclaredLayout, &[ty]) => match &body.program.types.as_array(ty)?.1.layout {
            Some(Layout::C) => body.text("C", span),
            Some(Layout::Fortran) => body.text("F", span),
            Some(Layout::Strides(strides)) => optional_numbers(body, strides, span),
            None => Expr::none(span),
        },
        _ => return None,
    })
}

/// The array that a formula would make. See `stdlib/_array/formula.py`.
pub fn formula_result(body: &Body, ty: Ty) -> Option<Ty> {
    let Type::Tuple(parts) = &body.program.types[ty] else { return None };
    match (&body.program.types[*parts.first()?], &body.program.types[*parts.get(1)?]) {
        (&Type::Meta(marker), &Type::Meta(result)) if body.program.is_hook(marker, Hook::ArrayFormula) => {
            Some(result)
        }
        _ => None,
    }
}

/// The types of the items, if this is a sequence that NumPy would make an array of.
pub fn nested_items(body: &mut Body, ty: Ty) -> Option<Vec<Ty>> {
    if body.program.is_hook(ty, Hook::Range) {
        return Some(vec![Ty::INT]);
    }
    let is_sequence = matches!(body.program.types[ty], Type::Tuple(_))
        || body.program.is_hook(ty, Hook::List)
        || body.program.is_hook(ty, Hook::Tuple)
        || body.program.types.class_of(ty).is_some_and(|class| {
            body.decls.is_library(body.decls.classes[class].module)
                && &*body.decls.classes[class].name == "deque"
        });
    let parts = body.program.types.parts(ty).into_iter();
    is_sequence.then(|| parts.flat_map(|part| body.program.types.members(part)).collect())
}

pub fn depth(body: &mut Body, ty: Ty) -> Option<usize> {
    let ty = formula_result(body, ty).unwrap_or(ty);
    if body.program.types.is_array(ty) || body.program.types.names.contains_key(&ty) {
        return body.program.types.rank(ty);
    }
    let Some(items) = nested_items(body, ty) else { return Some(0) };
    let depths: Vec<_> = items.into_iter().map(|item| depth(body, item)).collect::<Option<_>>()?;
    Some(1 + depths.into_iter().max().unwrap_or(0))
}

/// `None` for a sequence that holds nothing. Items of several types count as the widest of their kinds.
fn number_type(body: &mut Body, ty: Ty) -> Option<Ty> {
    let ty = formula_result(body, ty).unwrap_or(ty);
    if body.program.types.is_array(ty) || body.program.is_hook(ty, Hook::ArrayDtype) {
        return Some(body.program.types.parts(ty)[0]);
    }
    let Some(items) = nested_items(body, ty).filter(|_| !body.program.types.names.contains_key(&ty)) else {
        return Some(body.program.types.plain_number(ty)).filter(|ty| !ty.is_void());
    };
    let dtypes: Vec<_> = items.into_iter().filter_map(|item| number_type(body, item)).collect();
    dtypes.into_iter().reduce(|first, second| {
        let args =
            vec![body.type_value(first, body.decls.nowhere()), body.type_value(second, body.decls.nowhere())];
        let promoted = body.probe(|body| body.call_hook(Hook::ArrayPromoted, args, body.decls.nowhere()));
        body.program.denoted_type(promoted.unwrap_or(Ty::OBJECT))
    })
}
