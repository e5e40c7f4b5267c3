//! Equality, order, identity and membership.

use std::ops::ControlFlow::{Break, Continue};

use ruff_python_ast::CmpOp;

use super::answers::{COMPARISONS, Wanted};
use super::negotiation::Methods;
use crate::diagnostics::Span;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op, Test};
use crate::typeck::body::{Body, Operation};
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::program::{Action, Use};
use crate::typeck::report::Report;

impl Body<'_, '_> {
    /// Always a bool.
    pub fn compare(&mut self, op: CmpOp, left: Expr, right: Expr, span: Span) -> Expr {
        let result = self.comparison(op, left, right, Wanted::Truth, span);
        self.truth(result)
    }

    /// Whatever the operands' methods give.
    pub fn comparison(&mut self, op: CmpOp, left: Expr, right: Expr, wanted: Wanted, span: Span) -> Expr {
        if let Some(void) = Self::void_operand(&left, &right) {
            return Expr::zero(Ty::BOOL, span).after(vec![void]);
        }
        match op {
            CmpOp::Is => self.identical(left, right, span),
            CmpOp::In => self.contains(left, right, span),
            CmpOp::IsNot | CmpOp::NotIn => self.compare(op.negate(), left, right, span).negated(),
            _ if left.ty == Ty::ANY || right.ty == Ty::ANY => {
                self.compare_any(op, [left, right], wanted, span)
            }
            _ if self.program.types.is_number(left.ty) && self.program.types.is_number(right.ty) => {
                self.compare_numbers(op, left, right, span)
            }
            _ => match self.arrays.binary(self, Operation::Compare(op), [left, right], span) {
                Break(result) => self.answer_as(result, wanted),
                Continue([left, right]) => self.rich_comparison(op, left, right, wanted, span),
            },
        }
    }

    fn rich_comparison(&mut self, op: CmpOp, left: Expr, right: Expr, wanted: Wanted, span: Span) -> Expr {
        let is_equality = matches!(op, CmpOp::Eq | CmpOp::NotEq);
        let [left, right] = [left, right].map(|it| if is_equality { it } else { self.assume_answered(it) });
        let types = [left.ty, right.ty];
        if types.iter().any(|&ty| self.program.types.is_union(ty)) && (is_equality || self.may_split(types)) {
            let code = |this: &mut Self, left, right| this.comparison(op, left, right, wanted, span);
            return if is_equality {
                self.per_pair(left, right, code)
            } else {
                self.per_operand_pair(op.as_str(), left, right, code)
            };
        }
        let number = COMPARISONS.iter().position(|(found, ..)| *found == op).expect("the rest are done");
        let (_, forward, reflected) = COMPARISONS[number];
        let methods = Methods { symbol: op.as_str(), in_place: None, forward, reflected };
        let is_own = self.program.defines_own(left.ty, forward)
            || op == CmpOp::NotEq && self.program.defines_own(left.ty, "__eq__");
        if let Some(any) =
            types.into_iter().find(|&ty| self.program.is_hook(ty, Hook::PyObject)).filter(|_| !is_own)
        {
            let left = self.coerce(left, any);
            return match wanted {
                Wanted::Truth => {
                    self.library_method(left, "_holds", vec![Expr::int(number as i128, span), right], span)
                }
                _ => self.method(left, forward, vec![right], span),
            };
        }
        if is_equality && let Some(is_same) = self.is_identity_enough(&left, &right, span) {
            return if op == CmpOp::Eq { is_same } else { is_same.negated() };
        }
        let has_own = types
            .iter()
            .any(|&ty| self.program.may_define(ty, forward) || self.program.may_define(ty, reflected));
        let has_own = has_own || is_equality && types.iter().any(|&ty| self.program.may_define(ty, "__eq__"));
        // Members of an `IntEnum` compare as ints, and NamedTuples as tuples, unless a class says otherwise.
        let [left, right] = [left, right].map(|operand| {
            let operand = if has_own { return operand } else { self.as_mixed_in(operand) };
            self.as_plain_tuple(operand)
        });
        if [left.ty, right.ty] != types {
            self.comparison(op, left, right, wanted, span)
        } else if op == CmpOp::NotEq && !has_own {
            self.compare(CmpOp::Eq, left, right, span).negated()
        } else if is_equality || self.is_offered(methods, &left, &right) {
            self.negotiate(methods, left, right, wanted, span)
        } else {
            self.bad_operands(op.as_str(), types, span)
        }
    }

    /// Equality of constant texts, of classes, and of the members of one enum.
    fn is_identity_enough(&mut self, left: &Expr, right: &Expr, span: Span) -> Option<Expr> {
        if let (Some(Kind::Str(first)), Some(Kind::Str(second))) = (left.constant(), right.constant()) {
            return Some(Expr::bool(first == second, span));
        }
        let is_same_enum = left.ty == right.ty
            && self.program.mixed_in_type(left.ty).is_some()
            && !["__eq__", "__ne__"].into_iter().any(|name| self.has_member(left.ty, name));
        (is_same_enum || self.program.is_class_value(left.ty) && self.program.is_class_value(right.ty))
            .then(|| self.identical(left.clone(), right.clone(), span))
    }

    /// `is`, where a value that has no identity is no other. Both are held.
    pub fn same_object(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let has_identity = |this: &Self, ty| {
            ty == Ty::NONE || this.program.types.is_heap(ty) || this.program.types.is_static(ty)
        };
        let test = |this: &mut Self, left: Expr, right: Expr| {
            if this.program.is_hook(left.ty, Hook::PyObject) && left.ty == right.ty {
                this.library_method(left, "_is", vec![right], span)
            } else if has_identity(this, left.ty) && has_identity(this, right.ty) {
                this.identical(left, right, span)
            } else {
                Expr::bool(false, span)
            }
        };
        self.per_pair(left, right, test)
    }

    fn identical(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let is_as_given = |ty| matches!(self.program.types[ty], Type::Callable(..) | Type::Protocol(..));
        let is_as_given = is_as_given(left.ty) || is_as_given(right.ty);
        let [left, right] = [left, right].map(|operand| {
            let operand = if is_as_given { operand } else { self.erased_value(operand) };
            self.hold(operand, &mut steps)
        });
        let (left, right) = if self.program.types.is_heap(right.ty) && !self.program.types.is_heap(left.ty)
            || left.ty == Ty::NONE
        {
            (right, left)
        } else {
            (left, right)
        };
        let is_dynamic = self.program.types.is_boxing(left.ty);
        let result = match (left.ty, right.ty) {
            (_, Ty::NONE) => self.split_none(&left).test,
            (first, second) if self.program.types.is_union(first) || self.program.types.is_union(second) => {
                self.per_pair(left, right, |this, left, right| this.identical(left, right, span))
            }
            (first, second)
                if let Some(any) = [first, second]
                    .into_iter()
                    .find(|&ty| self.program.is_hook(ty, Hook::PyObject))
                    .filter(|_| !self.dialect().wraps_python) =>
            {
                let [left, right] = [left, right].map(|operand| self.coerce(operand, any));
                self.library_method(left, "_is", vec![right], span)
            }
            (Ty::ANY, Ty::ANY) if !self.dialect().is_template => {
                self.library_method(left, "_is", vec![right], span)
            }
            (Ty::BOOL, Ty::BOOL) => self.compare_numbers(CmpOp::Eq, left, right, span),
            (_, Ty::BOOL) if is_dynamic => {
                let is_bool = left.clone().then_apply(Op::Test(Test::Exactly(Ty::BOOL)), Ty::BOOL);
                is_bool.and(self.compare_numbers(CmpOp::Eq, left.convert(Ty::BOOL), right, span))
            }
            (_, ty)
                if is_dynamic
                    && (self.program.types.is_number(ty)
                        || matches!(self.program.types[ty], Type::Tuple(_))) =>
            {
                let is_alike = left.clone().then_apply(Op::Test(Test::Exactly(ty)), Ty::BOOL);
                is_alike.and(self.compare(CmpOp::Eq, left.convert(ty), right, span))
            }
            (_, only) if is_dynamic && self.program.types.is_static(only) => {
                left.then_apply(Op::Test(Test::Exactly(only)), Ty::BOOL)
            }
            (first, second) if self.program.types.is_heap(first) && self.program.types.is_heap(second) => {
                Expr::apply(Op::Identical, [left, right], Ty::BOOL, span)
            }
            (first, second) if self.program.types.is_static(first) || first != second && !is_dynamic => {
                Expr::bool(first == second, span)
            }
            // Whether equal numbers are one object is unspecified, and code for any type may well ask.
            (Ty::INT, Ty::INT) | (Ty::FLOAT, Ty::FLOAT) if self.is_duck_typed() => {
                self.compare_numbers(CmpOp::Eq, left, right, span)
            }
            (_, ty) => self.unsupported(
                span,
                &format!("`is` on `{}`, which has no identity; use `==`", self.program.show(ty)),
            ),
        };
        result.after(steps)
    }

    pub fn contains(&mut self, item: Expr, container: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let item = self.hold(item, &mut steps);
        let container = self.iterable(container, "argument of type '{}' is not iterable");
        if container.ty.is_void() {
            return Expr::zero(Ty::BOOL, span).after([steps, vec![container]].concat());
        }
        let is_one_of_several = self.program.types.is_union(container.ty);
        let test = |this: &mut Self, container: Expr| {
            if container.ty == Ty::ANY {
                return this.use_any(container, Use::Contains, vec![item.clone()], Ty::BOOL, span);
            }
            if let Type::Meta(class) = this.program.types[container.ty]
                && this.program.flavor(class) == Some(Flavor::Enum)
            {
                return this.enum_operation(class, "__class_contains__", vec![item.clone()], span);
            }
            let mut item = item.clone();
            if this.program.is_hook(container.ty, Hook::Str) && this.is_permissive() {
                let mut texts = this.program.types.members(item.ty);
                texts.retain(|&ty| {
                    ty.is_void()
                        || this.program.types.is_dynamic(ty)
                        || this.program.fit_type(ty, container.ty).is_some()
                });
                let problem = "'in <string>' requires string as left operand, not {}";
                if texts.is_empty() && (is_one_of_several || this.may_fail("TypeError", span)) {
                    return this
                        .raise_type_error(&problem.replace("{}", &this.program.runtime_name(item.ty)), span);
                }
                let texts = this.program.union(&texts);
                item = this.narrowed_or_raise(item, texts, problem);
            }
            let is_lenient = this
                .program
                .types
                .class_of(container.ty)
                .is_some_and(|class| !this.decls.classes[class].params.is_empty())
                && !this.program.defines_own(container.ty, "__contains__");
            let result = if this.accepts(&container, "__contains__", &[&item]) {
                this.method(container, "__contains__", vec![item.clone()], span)
            } else if !is_lenient
                && this.is_overridden(container.ty, "__contains__")
                && !this.is_exact(&container)
            {
                this.dispatch(container, Action::Contains, vec![item.clone().into()], Ty::BOOL, span)
            } else if this.program.types.is_union(item.ty) && is_lenient {
                let mut steps = Vec::new();
                let container = this.hold(container, &mut steps);
                this.per_member(item.clone(), |this, item| this.contains(item, container.clone(), span))
                    .after(steps)
            } else if (is_lenient || !this.has_member(container.ty, "__contains__"))
                && this.program.element_type(container.ty).is_some()
            {
                this.call_hook(Hook::Contains, vec![container, item.clone()], span)
            } else {
                this.bad_operands("in", [item.ty, container.ty], span)
            };
            this.truth(result)
        };
        self.per_member(container, test).after(steps)
    }
}
