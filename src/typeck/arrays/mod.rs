//! Array types. The arrays themselves are library code, in `stdlib/_array/`.
//!
//! All arrays of one dtype are the same kind of object, and a type only says how much is known of its shape.
//! Each is a subclass of the next: a declared shape, its rank alone, any rank, and any dtype.

mod annotations;
mod calls;
mod fields;
mod fusion;
mod headers;
mod indexing;
mod kernels;
mod operators;
mod questions;
mod ranks;
mod scalars;

use std::rc::Rc;

pub use fields::FieldRanks;
pub use ranks::Undecided;

use super::Checker;
use super::declare::Symbol;
use super::hooks::Hook;
use super::relations::Fit;
use super::tree::Expr;
use super::types::{ClassId, Layout, Shape, Ty, Type};
use crate::diagnostics::{Code, Span};

impl Checker<'_> {
    pub fn find_array_class(&mut self) {
        if let Symbol::Class(class) = self.hook(Hook::Ndarray) {
            self.types.array_class = Some(class);
        }
    }

    pub fn is_ndarray(&self, class: ClassId) -> bool {
        self.types.array_class == Some(class)
    }

    pub fn is_array(&self, ty: Ty) -> bool {
        self.types.as_array(ty).is_some()
    }

    /// `None` for an array of any rank, and for what is no array.
    pub fn rank(&self, ty: Ty) -> Option<usize> {
        self.types.as_array(ty)?.1.rank()
    }

    pub fn is_rankless(&self, ty: Ty) -> bool {
        self.is_array(ty) && self.rank(ty).is_none()
    }

    fn shaped_array(&mut self, dtype: Ty, shape: Shape) -> Ty {
        let shape = self.types.intern(Type::Shape(Rc::new(shape)));
        self.types.array_class.map_or(Ty::ERROR, |class| self.class_type(class, &[dtype, shape]))
    }

    /// The dtype is `object` where any will do.
    pub fn array_type(&mut self, dtype: Ty, rank: Option<usize>) -> Ty {
        self.shaped_array(dtype, Shape::of_rank(rank))
    }

    /// An array type without its declared extents and layout; any other type unchanged.
    pub fn plain_array(&mut self, ty: Ty) -> Ty {
        self.types.as_array(ty).map_or(ty, |(dtype, shape)| self.array_type(dtype, shape.rank()))
    }

    /// The type that an array has at run time; any other type unchanged.
    pub fn without_rank(&mut self, ty: Ty) -> Ty {
        self.types.as_array(ty).map_or(ty, |(dtype, _)| self.array_type(dtype, None))
    }

    /// The array type that says one thing less.
    pub fn array_base(&mut self, ty: Ty) -> Option<Ty> {
        self.types.as_array(ty)?;
        [self.plain_array(ty), self.without_rank(ty), self.array_type(Ty::OBJECT, None)]
            .into_iter()
            .find(|&base| base != ty)
    }

    /// What two arrays of one dtype have in common.
    pub fn common_array(&mut self, first: Ty, second: Ty) -> Option<Ty> {
        let ((dtype, _), (other, _)) = (self.types.as_array(first)?, self.types.as_array(second)?);
        let rank = self.rank(first).filter(|&rank| self.rank(second) == Some(rank));
        (dtype == other).then(|| self.array_type(dtype, rank))
    }

    /// Makes one member of a union's arrays of each dtype, since nothing tells them apart at run time.
    pub fn join_arrays(&mut self, members: &mut Vec<Ty>) {
        if members.iter().filter(|&&member| self.is_array(member)).count() < 2 {
            return;
        }
        for member in std::mem::take(members) {
            let mut earlier = members.iter().enumerate();
            match earlier.find_map(|(at, &other)| Some((at, self.common_array(other, member)?))) {
                Some((at, common)) => members[at] = common,
                None => members.push(member),
            }
        }
        members.sort_unstable();
    }

    /// The arrays of a union whose other members are numbers, such as a total that starts at zero.
    pub fn arrays_among_numbers(&mut self, ty: Ty) -> Option<Ty> {
        self.types.array_class.filter(|_| self.types.is_union(ty))?;
        let (arrays, others): (Vec<Ty>, Vec<Ty>) =
            self.types.members(ty).into_iter().partition(|&member| self.is_array(member));
        let is_mixed =
            !arrays.is_empty() && !others.is_empty() && others.into_iter().all(|other| self.is_scalar(other));
        is_mixed.then(|| self.union(&arrays))
    }

    /// Such a union as an array, if it is asked for a member that a number lacks. Any other value unchanged.
    pub fn as_array_with(&mut self, value: Expr, member: &str) -> Expr {
        match self.arrays_among_numbers(value.ty).filter(|_| !self.has_member(value.ty, member)) {
            Some(arrays) => self.narrow_checked(value, arrays),
            None => value,
        }
    }

    /// A number of any dtype.
    pub fn is_scalar(&mut self, ty: Ty) -> bool {
        self.types.is_number(ty) || self.is_hook(ty, Hook::Complex) || self.is_hook(ty, Hook::Complex64)
    }

    /// Whether an array may turn out, at run time, to be a `to`. One of unknown rank may stand for a number.
    pub fn array_fit(&mut self, from: Ty, to: Ty) -> Option<Fit> {
        let (dtype, found) = self.types.as_array(from)?;
        let Some((wanted_dtype, wanted)) = self.types.as_array(to) else {
            let may_be_number = found.rank().unwrap_or(0) == 0 && self.is_scalar(to);
            return self.fit_type(dtype, to).filter(|_| may_be_number).map(|_| Fit::Converted);
        };
        let is_same_dtype = dtype == wanted_dtype || dtype == Ty::OBJECT;
        (is_same_dtype && !found.contradicts(&wanted)).then_some(Fit::Converted)
    }

    /// The conversion that `array_fit` allows.
    pub fn check_array(&mut self, value: Expr, to: Ty) -> Expr {
        let span = value.span;
        let Some((dtype, wanted)) = self.types.as_array(to) else {
            return self.call_hook(Hook::ArrayAsNumber, vec![value], span);
        };
        let is_rank_known = self.rank(value.ty).is_some();
        let rankless = self.array_type(dtype, None);
        let value = self.narrow_checked(value, rankless);
        let extents = wanted.extents.as_deref().unwrap_or_default();
        if wanted.extents.is_none() || is_rank_known && extents.iter().all(Option::is_none) {
            return value.convert(to);
        }
        let extents = self.optional_numbers(extents, span);
        self.call_hook(Hook::ArrayWithShape, vec![value, extents], span).convert(to)
    }

    fn optional_numbers(&mut self, numbers: &[Option<i64>], span: Span) -> Expr {
        let item = |number: &Option<i64>| number.map_or(Expr::none(span), |n| Expr::int(n.into(), span));
        self.tuple_of(numbers.iter().map(item).collect(), span)
    }

    /// The code and hint for a value that is not the array that is wanted.
    pub fn array_mismatch(&mut self, value: &Expr, wanted: Ty) -> Option<(Code, String)> {
        let wanted = self.types.members(wanted).into_iter().find_map(|member| self.types.as_array(member))?;
        self.demand_array(value);
        let (dtype, _) = self.types.as_array(value.ty)?;
        Some(if dtype == wanted.0 {
            (Code::ShapeMismatch, "reshape it, or declare a shape that it has".into())
        } else {
            let name = self.dtype_name(wanted.0);
            (Code::DtypeMismatch, format!("convert it with `.astype(np.{name})`"))
        })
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

    pub fn spell_array(&self, dtype: Ty, shape: &Shape) -> String {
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
}
