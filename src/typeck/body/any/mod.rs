//! Operations on `Any`. Each is a dispatcher with a case for every type that the program puts in one and that has
//! the operation. A case is the ordinary code for that type; the other types raise, as under CPython.

mod cases;
mod containers;
mod conversions;

use ruff_python_ast::{CmpOp, Operator};

use super::expr::{Split, Wanted, comparison_named};
use super::{Argument, Body};
use crate::diagnostics::Span;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::declare::{Flavor, Hook, Member};
use crate::typeck::program::{Action, Use};

impl<'a> Body<'_, 'a> {
    pub fn use_any(&mut self, value: Expr, usage: Use, operands: Vec<Expr>, result: Ty, span: Span) -> Expr {
        self.call_any(value, usage, operands.into_iter().map(Argument::from).collect(), result, span)
    }

    pub fn call_any(
        &mut self,
        value: Expr,
        usage: Use,
        mut args: Vec<Argument<'a>>,
        result: Ty,
        span: Span,
    ) -> Expr {
        for arg in &mut args {
            self.check_argument(arg, Some(Ty::ANY));
            if !arg.is_spread && self.program.types.is_incomplete(arg.value.ty) {
                arg.value = self.fit_for_any(arg.value.clone());
            }
        }
        self.dispatch(value, Action::Use(usage), args, result, span)
    }

    /// An operator of which at least one operand is an `Any`.
    fn operate_on_any(
        &mut self,
        usage: impl Fn(bool) -> Use,
        operands: [Expr; 2],
        result: Ty,
        span: Span,
    ) -> Expr {
        let ([left, right], mut steps) = (operands, Vec::new());
        if left.ty == Ty::ANY {
            return self.use_any(left, usage(false), vec![right], result, span);
        }
        let left = self.fit_for_any(left);
        let left = self.hold(left, &mut steps);
        self.use_any(right, usage(true), vec![left], result, span).after(steps)
    }

    pub fn binary_on_any(&mut self, op: Operator, in_place: bool, operands: [Expr; 2], span: Span) -> Expr {
        self.operate_on_any(|is_right| Use::Binary { op, in_place, is_right }, operands, Ty::ANY, span)
    }

    pub fn compare_any(&mut self, op: CmpOp, operands: [Expr; 2], wanted: Wanted, span: Span) -> Expr {
        let is_bool = wanted == Wanted::Truth || !self.may_compare_as_other();
        let result = if is_bool { Ty::BOOL } else { Ty::ANY };
        self.operate_on_any(|is_right| Use::Compare { op, is_right }, operands, result, span)
    }

    /// Whether some comparison in the program may give something else than a bool.
    fn may_compare_as_other(&self) -> bool {
        let is_loose = |(name, member): (&crate::tree::types::Name, &Member)| match *member {
            Member::Method(def) if comparison_named(name).is_some() => {
                let def = &self.decls.defs[def];
                let returns = def.node.and_then(|node| node.returns.as_deref());
                returns.and_then(|it| self.decls.path(def.module, it)) != Some(self.decls.hook(Hook::Bool))
            }
            _ => false,
        };
        let mut own = self.decls.classes.values().filter(|class| !self.decls.is_library(class.module));
        self.program.types.array_class.is_some() || own.any(|class| class.members.iter().any(is_loose))
    }

    /// `isinstance`, of a held `Any`. A generic class says nothing of its items, so its instances stay `Any`.
    pub fn split_any(&mut self, value: Expr, class: Expr) -> Split {
        if class.ty == Ty::ANY {
            return Split { test: self.has_instance(class, value), yes: Ty::ANY, no: Ty::ANY };
        }
        let tested = match self.program.types[class.ty] {
            Type::Generic(class) => Some(class),
            Type::Meta(ty) if !self.is_one_of_a_kind(ty) => self.program.types.class_of(ty),
            _ => None,
        };
        let is_in_descriptor = match tested.map(|class| &self.decls.classes[class]) {
            Some(tested) => !matches!(tested.flavor, Flavor::Protocol | Flavor::Mixin),
            None => {
                matches!(self.program.types[class.ty], Type::Meta(ty) if ty == Ty::NONE || self.program.types.is_number(ty))
            }
        };
        if !is_in_descriptor {
            let span = value.span;
            let test = self.use_any(value, Use::IsInstance, vec![class], Ty::BOOL, span);
            return Split { test, yes: Ty::ANY, no: Ty::ANY };
        }
        let class = match tested.filter(|&class| !self.decls.classes[class].params.is_empty()) {
            Some(generic) => Expr::zero(self.program.class_value(generic), class.span),
            None => class,
        };
        let object = value.then_apply(Op::Retype, Ty::OBJECT);
        let split =
            self.in_scope(self.decls.library_scope(), true, |this| this.split_instance(&object, &class));
        Split {
            test: split.test,
            yes: if split.yes == Ty::OBJECT { Ty::ANY } else { split.yes },
            no: Ty::ANY,
        }
    }

    /// `isinstance`, where it is the class that is an `Any`.
    pub fn has_instance(&mut self, class: Expr, value: Expr) -> Expr {
        let span = value.span;
        self.use_any(class, Use::HasInstance, vec![value], Ty::BOOL, span)
    }

    /// Whether a held `Any` is a sequence or a mapping, as a pattern sees it.
    pub fn is_any_shaped(&mut self, value: &Expr, protocol: Hook) -> Expr {
        let is = |this: &mut Self, hook| {
            let class = Expr::zero(this.program.class_value(this.decls.hook_class(hook)), value.span);
            this.split_any(value.clone(), class).test
        };
        let texts =
            [Hook::Str, Hook::Bytes, Hook::Bytearray].into_iter().filter(|_| protocol == Hook::Sequence);
        let test = is(self, protocol);
        texts.fold(test, |test, text| test.and(is(self, text).negated()))
    }
}
