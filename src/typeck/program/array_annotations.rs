//! `Array[...]`, its shapes and layouts, and NumPy's spellings of it.

use ruff_python_ast::{self as ast, UnaryOp};

use super::annotations::Annotator;
use super::folding::fold_integers;
use crate::diagnostics::{Code, Span};
use crate::tree::Expr;
use crate::tree::special::Special;
use crate::tree::types::{Layout, Shape, Ty, Type};
use crate::typeck::report::Report;

impl<'a> Annotator<'_, 'a> {
    pub(super) fn array_annotation(
        &mut self,
        special: Special,
        args: Option<&'a [ast::Expr]>,
        span: Span,
    ) -> Ty {
        let with_layout = |layout| Shape { extents: None, layout: Some(layout) };
        let shape = match (special, args) {
            (Special::Array, _) if self.program.types.array_class.is_none() => {
                return self.unsupported(span, "an array here");
            }
            (Special::Array, None) => return self.program.types.array_type(Ty::OBJECT, None),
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
                return self.unsupported(span, "a family of dtypes anywhere but in `NDArray[...]`");
            }
            _ => return self.bad_array(span, &format!("`{}` cannot be used like this", special.name())),
        };
        self.program.types.intern(Type::Shape(shape.into()))
    }

    /// `np.ndarray`, alone or as `np.ndarray[SHAPE, np.dtype[T]]`.
    pub(super) fn ndarray_annotation(&mut self, args: &'a [ast::Expr], span: Span) -> Ty {
        match args {
            [] => self.program.types.array_type(Ty::OBJECT, None),
            [_, ast::Expr::Subscript(dtype)] => self.declared_array(&dtype.slice, &[], span),
            _ => self.bad_array(span, "write this as `NDArray[DTYPE]`"),
        }
    }

    fn bad_array(&mut self, span: Span, message: &str) -> Ty {
        let hint = "an array is declared as in `Array[Float64, Shape[None, 3], COrder]`";
        self.error_with_hint(Code::BadArrayType, span, message, Some(hint))
    }

    fn sizes(&mut self, sources: &'a [ast::Expr], least: i64) -> Option<Vec<Option<i64>>> {
        let size = |source: &'a ast::Expr| {
            if source.is_none_literal_expr() {
                return Some(None);
            }

            match self.constant_size(source) {
                Ok(number) if let Some(size) = i64::try_from(number).ok().filter(|&size| size >= least) => {
                    Some(Some(size))
                }
                Err(Ty::NONE) => Some(None),
                Err(Ty::ERROR) => None,

                _ => {
                    self.bad_array(self.span(source), "this is neither a constant size nor `None`");
                    None
                }
            }
        };
        sources.iter().map(size).collect()
    }

    /// Arithmetic on integers and on the names of constant ones. Of anything else, gives what is known of its type.
    fn constant_size(&mut self, source: &ast::Expr) -> Result<i128, Ty> {
        let number = match source {
            ast::Expr::NumberLiteral(number) => {
                number.value.as_int().and_then(|int| int.as_u64()).map(i128::from)
            }
            ast::Expr::UnaryOp(unary) if unary.op == UnaryOp::USub => {
                self.constant_size(&unary.operand)?.checked_neg()
            }
            ast::Expr::BinOp(sum) => {
                fold_integers(sum.op, self.constant_size(&sum.left)?, self.constant_size(&sum.right)?)
            }
            _ if let Some(global) = self.global_named(source) => {
                let ty = self.program.global_type(global);
                return self.program.constant(global).and_then(Expr::constant_int).ok_or(ty);
            }
            _ if self.decls.path(self.scope.module, source).is_none()
                && let Some(error) = self.unresolved(source) =>
            {
                return Err(self.report(error));
            }
            _ => None,
        };
        number.ok_or(Ty::UNKNOWN)
    }

    fn declared_dtype(&mut self, source: &'a ast::Expr) -> Ty {
        let head = source.as_subscript_expr().map_or(source, |family| &family.value);
        if self.special(head) == Some(Special::AnyDtype) {
            return Ty::OBJECT;
        }
        let dtype = self.annotation(source);
        if self.program.is_any(dtype) {
            Ty::OBJECT
        } else if self.program.is_scalar(dtype)
            || dtype.is_void()
            || self.program.types.is_open(dtype)
            || self.dialect().defines_arrays
        {
            dtype
        } else {
            let message = format!("an array holds numbers or bools, not `{}`", self.program.show(dtype));
            self.bad_array(self.span(source), &message)
        }
    }

    fn declared_array(&mut self, dtype: &'a ast::Expr, details: &'a [ast::Expr], span: Span) -> Ty {
        let (dtype, mut shape) = (self.declared_dtype(dtype), Shape::default());
        for detail in details {
            let ty = self.annotation(detail);
            match &self.program.types[ty] {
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
        self.program.types.shaped_array(dtype, if dtype == Ty::OBJECT { Shape::default() } else { shape })
    }
}
