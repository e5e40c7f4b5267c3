//! The intrinsics about arrays. `stdlib/_intrinsics.py` describes each.

use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::special::Special;
use crate::typeck::tree::Expr;
use crate::typeck::types::{Layout, Ty, Type};

/// It stays negative whatever axes the library adds.
const UNKNOWN_RANK: i128 = -(1 << 20);

impl Checker<'_> {
    pub fn answer_of_arrays(&mut self, question: Special, mut args: Vec<Expr>, span: Span) -> Option<Expr> {
        let types: Vec<_> = args.iter().map(|arg| self.denoted_type(arg.ty)).collect();
        let rank = args.last().and_then(Expr::constant_int).map(|rank| usize::try_from(rank).ok());
        Some(match (question, &types[..]) {
            (Special::IsArray, &[ty]) => Expr::bool(self.is_array(ty), span),
            (Special::IsComplex, &[ty]) => Expr::bool(self.is_scalar(ty) && !self.types.is_number(ty), span),
            (Special::IsFormula, &[ty]) => Expr::bool(self.formula_result(ty).is_some(), span),
            (Special::RankOf, _) => {
                let ranks: Option<Vec<_>> = types.iter().map(|&ty| self.depth(ty)).collect();
                let widest = ranks.map(|ranks| ranks.into_iter().max().unwrap_or(0) as i128);
                Expr::int(widest.unwrap_or(UNKNOWN_RANK), span)
            }
            (Special::DtypeOf, &[ty]) => {
                let dtype = self.number_type(ty).unwrap_or(Ty::FLOAT);
                self.type_value(dtype, span)
            }
            (Special::ArrayType, &[dtype, _]) => {
                let ty = self.array_type(dtype, rank?);
                self.type_value(ty, span)
            }
            (Special::Ranked, &[_, dtype, _]) => args.swap_remove(0).convert(self.array_type(dtype, rank?)),
            (Special::DeclaredShape, &[ty]) => match &self.types.as_array(ty)?.1.extents {
                Some(extents) => self.optional_numbers(extents, span),
                None => Expr::none(span),
            },
            (Special::DeclaredLayout, &[ty]) => match &self.types.as_array(ty)?.1.layout {
                Some(Layout::C) => self.text("C", span),
                Some(Layout::Fortran) => self.text("F", span),
                Some(Layout::Strides(strides)) => self.optional_numbers(strides, span),
                None => Expr::none(span),
            },
            _ => return None,
        })
    }

    /// The array that a formula would make. See `stdlib/_array/formula.py`.
    pub(super) fn formula_result(&self, ty: Ty) -> Option<Ty> {
        let Type::Tuple(parts) = &self.types[ty] else { return None };
        match (&self.types[*parts.first()?], &self.types[*parts.get(1)?]) {
            (&Type::Meta(marker), &Type::Meta(result)) if self.is_hook(marker, Hook::ArrayFormula) => {
                Some(result)
            }
            _ => None,
        }
    }

    /// The types of the items, if this is a sequence that NumPy would make an array of.
    pub(super) fn nested_items(&mut self, ty: Ty) -> Option<Vec<Ty>> {
        if self.is_hook(ty, Hook::Range) {
            return Some(vec![Ty::INT]);
        }
        let is_sequence = matches!(self.types[ty], Type::Tuple(_))
            || self.is_hook(ty, Hook::List)
            || self.is_hook(ty, Hook::Tuple)
            || self.types.class_of(ty).is_some_and(|class| {
                self.is_library(self.classes[class].module) && &*self.classes[class].name == "deque"
            });
        let parts = self.types.parts(ty).into_iter();
        is_sequence.then(|| parts.flat_map(|part| self.types.members(part)).collect())
    }

    pub(super) fn depth(&mut self, ty: Ty) -> Option<usize> {
        let ty = self.formula_result(ty).unwrap_or(ty);
        if self.is_array(ty) || self.types.names.contains_key(&ty) {
            return self.rank(ty);
        }
        let Some(items) = self.nested_items(ty) else { return Some(0) };
        let depths: Vec<_> = items.into_iter().map(|item| self.depth(item)).collect::<Option<_>>()?;
        Some(1 + depths.into_iter().max().unwrap_or(0))
    }

    /// `None` for a sequence that holds nothing. Items of several types count as the widest of their kinds.
    fn number_type(&mut self, ty: Ty) -> Option<Ty> {
        let ty = self.formula_result(ty).unwrap_or(ty);
        if self.is_array(ty) || self.is_hook(ty, Hook::ArrayDtype) {
            return Some(self.types.parts(ty)[0]);
        }
        let Some(items) = self.nested_items(ty).filter(|_| !self.types.names.contains_key(&ty)) else {
            return Some(ty).filter(|ty| !ty.is_void());
        };
        let dtypes: Vec<_> = items.into_iter().filter_map(|item| self.number_type(item)).collect();
        dtypes.into_iter().reduce(|first, second| {
            let args = vec![self.type_value(first, self.nowhere()), self.type_value(second, self.nowhere())];
            let promoted = self.probe(|this| this.call_hook(Hook::ArrayPromoted, args, this.nowhere()));
            self.denoted_type(promoted.unwrap_or(Ty::OBJECT))
        })
    }
}
