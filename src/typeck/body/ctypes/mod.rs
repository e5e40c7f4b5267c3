//! The parts of `ctypes` that need the compiler: fields, symbols, and lists of types. `stdlib/_ctypes/` has the rest.

mod intrinsics;
mod names;

use ruff_python_ast::{self as ast, Operator};

pub(super) use names::constant_param;

use super::calls::ATTRIBUTE;
use super::{Argument, Body};
use crate::diagnostics::Span;
use crate::tree::Expr;
use crate::tree::types::{Ty, Type};
use crate::typeck::declare::{CType, Field, Hook, Member, Side};
use crate::typeck::program::Source;

/// A list of types that is repeated to more than this is no prototype.
const MOST_PARAMETERS: i128 = 1024;

impl<'a> Body<'_, 'a> {
    /// Reads what `is_c_member`.
    pub(super) fn c_member(&mut self, object: Expr, (name, span): (&str, Span)) -> Expr {
        if let Some(field) = self.program.c_field(object.ty, name) {
            return self.use_c_field(object, &field, None, span);
        }
        // The case of an `Any` for a library is compiled for every name that any `Any` is asked for.
        let is_optional =
            self.is_handled("AttributeError", span) || matches!(self.source(), Some(Source::Dispatch(_)));
        self.c_symbol(object, (name, span), is_optional)
    }

    pub(super) fn is_c_symbol(&mut self, library: Ty, name: &str) -> bool {
        self.program.is_c_library(library)
            && self.find_member(library, name).is_some_and(|found| self.program.is_c_member(found.member))
    }

    /// One that `is_optional` raises `AttributeError` if no library has it. Any other then fails the link.
    pub(super) fn c_symbol(&mut self, library: Expr, (name, span): (&str, Span), is_optional: bool) -> Expr {
        let key = self.program.types.intern(Type::Keyword(name.into()));
        let is_optional = if is_optional || self.stands_in_for_member() {
            Expr::bool(true, span)
        } else {
            Expr::none(span)
        };
        let args = vec![library, self.type_value(key, span), is_optional];
        self.call_hook(Hook::CFindSymbol, args, span)
    }

    /// Whether this is a `__getattr__`, compiled in case a field of its class is not set yet.
    fn stands_in_for_member(&mut self) -> bool {
        let name = self.scope().type_named(ATTRIBUTE).and_then(|key| self.c_name(key));
        self.scope().owner.zip(name).is_some_and(|((_, owner), name)| self.has_member(owner, &name))
    }

    /// Reads the field, or with a value writes it.
    pub(super) fn use_c_field(
        &mut self,
        record: Expr,
        field: &Field,
        value: Option<Expr>,
        span: Span,
    ) -> Expr {
        let (ty, number) = (self.program.of_c_type(&field.ty), |it: u64| Expr::int(it.into(), span));
        let mut args = vec![record, self.type_value(ty, span), number(field.offset)];
        // CPython reads and writes the whole byte of a bool.
        let hooks = match field.bits.filter(|_| self.decls.c_code(&field.ty) != '?') {
            Some((shift, width)) => {
                args.extend([shift, width].map(number));
                [Hook::CReadBits, Hook::CWriteBits]
            }
            None => {
                args.push(self.c_lengths(&field.ty, span));
                [Hook::CReadField, Hook::CWriteField]
            }
        };
        let hook = hooks[usize::from(value.is_some())];
        args.extend(value);
        self.call_hook(hook, args, span)
    }

    fn c_lengths(&mut self, ty: &CType, span: Span) -> Expr {
        let class = self.program.hook_type(Hook::CLengths, &[]);
        let link =
            |inner, length: u64| self.construct(class, vec![Expr::int(length.into(), span), inner], span);
        ty.lengths().into_iter().rev().fold(Expr::none(span), link)
    }

    /// A C type as the program has it: a class, or an object if there is an array's length to hold.
    fn c_type_value(&mut self, ty: &CType, span: Span) -> Expr {
        let instance = self.program.of_c_type(ty);
        if ty.lengths().is_empty() {
            return self.type_value(instance, span);
        }
        let (class, lengths) = (self.program.hook_type(Hook::CShaped, &[instance]), self.c_lengths(ty, span));
        self.construct(class, vec![lengths], span)
    }

    /// `Point.x`, and `c_int.__ctype_be__`.
    pub(super) fn c_class_attribute(&mut self, class: Ty, (name, span): (&str, Span)) -> Option<Expr> {
        if let Some(field) = self.program.c_field(class, name) {
            let whole = self.decls.c_extent(&field.ty).ok()?.size;
            let (shift, width) = field.bits.unwrap_or_default();
            let mut args = vec![self.c_type_value(&field.ty, span)];
            args.extend([field.offset, whole, shift, width].map(|it| Expr::int(it.into(), span)));
            return Some(self.call_hook(Hook::CDescribeField, args, span));
        }
        let ty = self.program.c_type(class).filter(|_| matches!(name, "__ctype_be__" | "__ctype_le__"))?;
        let is_native = (name == "__ctype_be__") == self.decls.ctypes.model.is_big_endian;
        let swapped = self.decls.swapped(&ty)?;
        Some(self.c_type_value(if is_native { &ty } else { &swapped }, span))
    }

    /// What is read back from such a place says nothing of what may be stored there.
    pub(super) fn converts_for_c(&mut self, target: &'a ast::Expr) -> bool {
        let (object, name) = match target {
            _ if !self.decls.uses_ctypes() || self.side() == Side::Library => return false,
            ast::Expr::Attribute(stored) => (&stored.value, Some(&stored.attr)),
            ast::Expr::Subscript(stored) => (&stored.value, None),
            _ => return false,
        };
        let object = self.expr(object, None).ty;
        self.program.types.members(object).into_iter().any(|ty| {
            (self.program.c_type(ty).is_some() || self.program.is_hook(ty, Hook::CSymbol))
                && name.is_none_or(|name| {
                    self.find_member(ty, name).is_some_and(|it| matches!(it.member, Member::Property(..)))
                })
        })
    }

    /// Whether a list of such values may become some function's `argtypes`.
    pub(super) fn are_c_types(&mut self, types: Vec<Ty>) -> bool {
        self.side() == Side::Program
            && !types.is_empty()
            && types.into_iter().all(|ty| {
                let owner = self.program.denoted_type(ty);
                self.program.is_c_type_value(ty)
                    || owner != ty && self.program.defines_own(owner, "from_param")
            })
    }

    /// It keeps their order in its type.
    pub(super) fn c_type_list(&mut self, items: Vec<Expr>, span: Span) -> Expr {
        let items = self.tuple_of(items, span);
        let class = self.program.hook_type(Hook::CTypeList, &[items.ty]);
        if class == Ty::ERROR { items } else { self.construct(class, vec![items], span) }
    }

    /// The items of such a list as a tuple; anything else unchanged.
    pub(super) fn c_type_list_items(&mut self, value: Expr) -> Expr {
        let span = value.span;
        if self.program.is_hook(value.ty, Hook::CTypeList) {
            self.as_library(|this| this.attribute(value, ("_types", span)))
        } else {
            value
        }
    }

    /// `c_int * 3`, and `[c_int] * 3`.
    pub(super) fn c_product(&mut self, op: Operator, operands: [&Expr; 2], span: Span) -> Option<Expr> {
        let [left, right] = operands.map(|it| self.program.is_c_type_value(it.ty));
        if op != Operator::Mult {
            return None;
        }
        if left != right {
            let mut steps = Vec::new();
            let mut args: Vec<_> = operands.map(|it| self.hold(it.clone(), &mut steps)).into();
            args.rotate_left(usize::from(right));
            return Some(self.call_hook(Hook::CArrayType, args, span).after(steps));
        }
        let [list, times] = operands;
        let times = times
            .constant_int()
            .filter(|it| *it <= MOST_PARAMETERS && self.program.is_hook(list.ty, Hook::CTypeList))?;
        let (items, mut steps) = (self.c_type_list_items(list.clone()), Vec::new());
        let items = self.tuple_items(items, &mut steps);
        let repeated = (0..times).flat_map(|_| items.clone()).collect();
        Some(self.c_type_list(repeated, span).after(steps))
    }

    /// `prototype(("name", library))` is the symbol, as a function of that type.
    pub(super) fn find_prototyped_symbol(&mut self, class: Ty, args: &mut [Argument<'a>]) {
        if let Some(Argument { source: Some(ast::Expr::Tuple(pair)), .. }) = args.first()
            && let [name, library] = &pair.elts[..]
            && self.program.is_hook(class, Hook::CFunction)
        {
            let (name, library, span) = (self.constant_text(name), self.expr(library, None), self.span(pair));
            args[0] = match name {
                Some(name) if self.program.is_c_library(library.ty) => {
                    self.c_symbol(library, (&name, span), false)
                }
                _ => self.computed_symbol(span),
            }
            .into();
        }
    }
}
