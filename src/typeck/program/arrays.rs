//! How the types of arrays relate to others.

use super::Program;
use super::conversions::Fit;
use crate::tree::types::{Layout, Shape, Ty, Type};
use crate::typeck::declare::Hook;

impl Program<'_> {
    /// The arrays of a union whose other members are numbers, such as a total that starts at zero.
    pub fn arrays_among_numbers(&mut self, ty: Ty) -> Option<Ty> {
        self.types.array_class.filter(|_| self.types.is_union(ty))?;
        let (arrays, others): (Vec<Ty>, Vec<Ty>) =
            self.types.members(ty).into_iter().partition(|&member| self.types.is_array(member));
        let is_mixed =
            !arrays.is_empty() && !others.is_empty() && others.into_iter().all(|other| self.is_scalar(other));
        is_mixed.then(|| self.union(&arrays))
    }

    /// A number of any dtype.
    pub fn is_scalar(&mut self, ty: Ty) -> bool {
        let ty = self.types.plain_number(ty);
        self.types.is_number(ty) || self.is_hook(ty, Hook::Complex) || self.is_hook(ty, Hook::Complex64)
    }

    /// Whether an array may turn out, at run time, to be a `to`. One of unknown rank may stand for a number.
    pub(super) fn array_fit(&mut self, from: Ty, to: Ty) -> Option<Fit> {
        let (dtype, found) = self.types.as_array(from)?;
        let Some((wanted_dtype, wanted)) = self.types.as_array(to) else {
            let may_be_number = found.rank().unwrap_or(0) == 0 && self.is_scalar(to);
            return self.fit_type(dtype, to).filter(|_| may_be_number).map(|_| Fit::Converted);
        };
        let is_same_dtype = dtype == wanted_dtype || dtype == Ty::OBJECT;
        (is_same_dtype && !found.contradicts(&wanted)).then_some(Fit::Converted)
    }

    /// As NumPy names it.
    pub fn dtype_name(&self, dtype: Ty) -> String {
        match &*self.runtime_name(dtype) {
            "int" => "int64".into(),
            "float" => "float64".into(),
            "complex" => "complex128".into(),
            name => name.into(),
        }
    }

    pub(super) fn spell_array(&self, dtype: Ty, shape: &Shape) -> String {
        let list = |numbers: &[Option<i64>]| {
            let numbers = numbers.iter().map(|number| number.map_or("None".into(), |n| n.to_string()));
            numbers.collect::<Vec<_>>().join(", ")
        };
        let mut parts = vec![self.show(dtype)];
        parts.extend(shape.extents.as_deref().map(|extents| match extents {
            [] => "Shape[()]".into(),
            _ => format!("Shape[{}]", list(extents)),
        }));
        parts.extend(shape.layout.as_ref().map(|layout| match layout {
            Layout::C => "COrder".into(),
            Layout::Fortran => "FOrder".into(),
            Layout::Strides(strides) => format!("Strides[{}]", list(strides)),
        }));
        if dtype == Ty::OBJECT { "ndarray".into() } else { format!("Array[{}]", parts.join(", ")) }
    }

    /// `declared`, with the ranks that a `found` has.
    pub fn with_ranks_of(&mut self, declared: Ty, found: Ty) -> Ty {
        match (self.types[declared].clone(), self.types[found].clone()) {
            _ if !self.types.leaves_rank_open(declared) => declared,
            _ if found.is_void() => found,
            (Type::Tuple(wanted), Type::Tuple(items)) if wanted.len() == items.len() => {
                let items: Vec<_> =
                    wanted.iter().zip(items.iter()).map(|(&a, &b)| self.with_ranks_of(a, b)).collect();
                self.types.tuple(items)
            }
            _ => {
                let members: Vec<_> =
                    self.types.members(declared).into_iter().map(|ty| self.types.plain_array(ty)).collect();
                let whole = self.union(&members);
                if self.is_subtype(found, whole) { self.types.plain_array(found) } else { declared }
            }
        }
    }
}
