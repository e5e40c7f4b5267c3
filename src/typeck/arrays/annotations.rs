//! `Array[...]`, its shapes and layouts, and NumPy's spellings of it.

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::special::Special;
use crate::typeck::types::{Layout, Shape, Ty, Type};

impl<'a> Checker<'a> {
    pub fn array_annotation(&mut self, special: Special, args: Option<&'a [ast::Expr]>, span: Span) -> Ty {
        let with_layout = |layout| Shape { extents: None, layout: Some(layout) };
        let shape = match (special, args) {
            (Special::Array, _) if self.types.array_class.is_none() => {
                return self.unsupported(span, "an array here").ty;
            }
            (Special::Array, None) => return self.array_type(Ty::OBJECT, None),
            (Special::Array, Some([dtype, details @ ..])) => {
                return self.declared_array(dtype, details, span);
            }
            (Special::AnyShape, None) | (Special::Shape, Some([ast::Expr::EllipsisLiteral(_)] | [])) => {
                Shape::default()
            }
            (Special::Shape, Some(extents)) => match self.sizes(extents, 0) {
                Some(extents) => Shape { extents: Some(extents), layout: None },
                None => return Ty::ERROR,
            },
            (Special::Strides, Some(strides)) => match self.sizes(strides, i64::MIN) {
                Some(strides) => with_layout(Layout::Strides(strides)),
                None => return Ty::ERROR,
            },
            (Special::COrder, None) => with_layout(Layout::C),
            (Special::FOrder, None) => with_layout(Layout::Fortran),
            (Special::AnyDtype, _) => {
                return self.unsupported(span, "a family of dtypes anywhere but in `NDArray[...]`").ty;
            }
            _ => return self.bad_array(span, &format!("`{}` cannot be used like this", special.name())),
        };
        self.types.intern(Type::Shape(shape.into()))
    }

    /// `np.ndarray`, alone or as `np.ndarray[SHAPE, np.dtype[T]]`.
    pub fn ndarray_annotation(&mut self, args: &'a [ast::Expr], span: Span) -> Ty {
        match args {
            [] => self.array_type(Ty::OBJECT, None),
            [_, ast::Expr::Subscript(dtype)] => self.declared_array(&dtype.slice, &[], span),
            _ => self.bad_array(span, "write this as `NDArray[DTYPE]`"),
        }
    }

    fn bad_array(&mut self, span: Span, message: &str) -> Ty {
        let hint = "an array is declared as in `Array[Float64, Shape[None, 3], COrder]`";
        self.error_with_hint(Code::BadArrayType, span, message, Some(hint)).ty
    }

    fn sizes(&mut self, sources: &'a [ast::Expr], least: i64) -> Option<Vec<Option<i64>>> {
        let size = |source: &'a ast::Expr| {
            let value = self.expr(source, None);
            let number = value.constant_int().and_then(|number| i64::try_from(number).ok());
            match (number.filter(|&number| number >= least), value.ty) {
                (None, Ty::ERROR) => None,
                (None, ty) if ty != Ty::NONE => {
                    self.bad_array(value.span, "this is neither a constant size nor `None`");
                    None
                }
                (number, _) => Some(number),
            }
        };
        sources.iter().map(size).collect()
    }

    fn declared_dtype(&mut self, source: &'a ast::Expr) -> Ty {
        let head = source.as_subscript_expr().map_or(source, |family| &family.value);
        if self.special(head) == Some(Special::AnyDtype) {
            return Ty::OBJECT;
        }
        let dtype = self.annotation(source);
        if self.is_hook(dtype, Hook::Any) {
            Ty::OBJECT
        } else if self.is_scalar(dtype) || dtype.is_void() || self.types.is_open(dtype) || self.in_library() {
            dtype
        } else {
            let message = format!("an array holds numbers or bools, not `{}`", self.show(dtype));
            self.bad_array(self.span(source), &message)
        }
    }

    fn declared_array(&mut self, dtype: &'a ast::Expr, details: &'a [ast::Expr], span: Span) -> Ty {
        let (dtype, mut shape) = (self.declared_dtype(dtype), Shape::default());
        for detail in details {
            let ty = self.annotation(detail);
            match &self.types[ty] {
                Type::Error => return ty,
                Type::Shape(part) if shape.layout.is_none() && part.extents.is_none() => {
                    shape.layout = part.layout.clone();
                }
                Type::Shape(part) if shape == Shape::default() => shape = Shape::clone(part),
                _ => return self.bad_array(self.span(detail), "expected a shape and then a layout"),
            }
        }
        if let Some(Layout::Strides(strides)) = &shape.layout
            && shape.extents.get_or_insert(vec![None; strides.len()]).len() != strides.len()
        {
            return self.bad_array(span, "the shape and the strides differ in rank");
        }
        self.shaped_array(dtype, if dtype == Ty::OBJECT { Shape::default() } else { shape })
    }
}
