//! Equality, order, identity and membership.

use ruff_python_ast::CmpOp;

use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::declare::Flavor;
use crate::typeck::program::Action;
use crate::typeck::tree::{Expr, Kind, Op, Test};
use crate::typeck::types::{Ty, Type};

impl Checker<'_> {
    /// Always a bool.
    pub fn compare(&mut self, op: CmpOp, left: Expr, right: Expr, span: Span) -> Expr {
        if let Some(void) = Self::void_operand(&left, &right) {
            return Expr::zero(Ty::BOOL, span).after(vec![void]);
        }
        let result = match op {
            CmpOp::Is => self.identical(left, right, span),
            CmpOp::In => self.contains(left, right, span),
            CmpOp::IsNot | CmpOp::NotIn => return self.compare(op.negate(), left, right, span).negated(),
            _ if self.types.is_number(left.ty) && self.types.is_number(right.ty) => {
                self.compare_numbers(op, left, right, span)
            }
            _ if let Some(function) = self.array_comparison(op, &left, &right) => {
                self.compare_arrays(function, left, right, span)
            }
            CmpOp::NotEq if self.defines_own(left.ty, "__ne__") => {
                self.method(left, "__ne__", vec![right], span)
            }
            CmpOp::NotEq if self.is_overridden(left.ty, "__ne__") && !self.is_exact(&left) => {
                self.dispatch(left, Action::NotEquals, vec![right.into()], Ty::BOOL, span)
            }
            CmpOp::NotEq => self.compare(CmpOp::Eq, left, right, span).negated(),
            CmpOp::Eq => self.equal(left, right, span),
            _ => self.order(op, left, right, span),
        };
        self.truth(result)
    }

    /// As `compare`, but arrays give an array.
    pub(super) fn compare_elements(&mut self, op: CmpOp, left: Expr, right: Expr, span: Span) -> Expr {
        if let Some(function) = self.array_comparison(op, &left, &right) {
            return self.compare_arrays(function, left, right, span);
        }
        let types = [left.ty, right.ty];
        let has_array =
            types.iter().any(|&ty| self.types.members(ty).into_iter().any(|member| self.is_array(member)));
        let is_elementwise = has_array && !matches!(op, CmpOp::Is | CmpOp::IsNot | CmpOp::In | CmpOp::NotIn);
        if is_elementwise && types.iter().any(|&ty| self.types.is_union(ty)) && self.may_split(types) {
            return self
                .per_pair(left, right, |this, left, right| this.compare_elements(op, left, right, span));
        }
        self.compare(op, left, right, span)
    }

    /// Members of an `IntEnum` compare as ints, and NamedTuples as tuples, unless the class says otherwise.
    fn comparison_operand(&mut self, value: Expr, method: &str) -> Expr {
        if self.defines_own(value.ty, method) {
            return value;
        }
        let value = self.as_mixed_in(value);
        self.as_plain_tuple(value)
    }

    fn order(&mut self, op: CmpOp, left: Expr, right: Expr, span: Span) -> Expr {
        let (name, mirrored) = match op {
            CmpOp::Lt => ("__lt__", "__gt__"),
            CmpOp::Gt => ("__gt__", "__lt__"),
            CmpOp::LtE => ("__le__", "__ge__"),
            _ => ("__ge__", "__le__"),
        };
        let types = [left.ty, right.ty];
        if types.iter().any(|&ty| self.types.is_union(ty)) && self.may_split(types) {
            return self.per_operand_pair(op.as_str(), left, right, |this, left, right| {
                this.compare(op, left, right, span)
            });
        }
        let keeps = types.iter().any(|&ty| self.defines_own(ty, name) || self.defines_own(ty, mirrored));
        let [left, right] =
            [left, right].map(|operand| if keeps { operand } else { self.comparison_operand(operand, name) });
        if [left.ty, right.ty] != types {
            self.compare(op, left, right, span)
        } else if left.ty != right.ty && self.is_hook(right.ty, "Any") && !self.defines_own(left.ty, name) {
            let left = self.coerce(left, right.ty);
            self.method(left, name, vec![right], span)
        } else if self.accepts(&left, name, &[&right]) {
            self.by_priority(
                [left, right],
                mirrored,
                |this, left, right| this.reflected(left, mirrored, right, span),
                |this, left, right| this.method(left, name, vec![right], span),
            )
        } else if self.accepts(&right, mirrored, &[&left]) {
            self.reflected(left, mirrored, right, span)
        } else {
            self.bad_operands(op.as_str(), types, span)
        }
    }

    fn equal(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let types = [left.ty, right.ty];
        if let (Some(Kind::Str(first)), Some(Kind::Str(second))) = (left.constant(), right.constant()) {
            return Expr::bool(first == second, span);
        }
        if types.iter().any(|&ty| self.types.is_union(ty)) {
            return self
                .per_pair(left, right, |this, left, right| this.compare(CmpOp::Eq, left, right, span));
        }
        if types
            .iter()
            .all(|&ty| matches!(self.types[ty], Type::Meta(_) | Type::Generic(_) | Type::SubclassOf(_)))
        {
            return self.identical(left, right, span);
        }
        let is_same_enum = left.ty == right.ty && self.mixed_in_type(left.ty).is_some();
        let [left, right] = [left, right]
            .map(|operand| if is_same_enum { operand } else { self.comparison_operand(operand, "__eq__") });
        if [left.ty, right.ty] != types {
            return self.compare(CmpOp::Eq, left, right, span);
        }
        let mut steps = Vec::new();
        let (mut left, mut right) = (self.hold(left, &mut steps), self.hold(right, &mut steps));
        let is_open = |this: &mut Self, ty| this.types.is_dynamic(ty) || this.is_hook(ty, "Any");
        let knows = |this: &mut Self, own: &Expr, other: &Expr| {
            this.accepts(own, "__eq__", &[other]) || this.is_overridden(own.ty, "__eq__")
        };
        let defers =
            is_open(self, right.ty) && !is_open(self, left.ty) && !self.defines_own(left.ty, "__eq__");
        if defers || !knows(self, &left, &right) && knows(self, &right, &left) {
            std::mem::swap(&mut left, &mut right);
        }
        let forward = |this: &mut Self, left: Expr, right: Expr| {
            if this.is_overridden(left.ty, "__eq__") && !this.is_exact(&left) {
                this.dispatch(left, Action::Equals { reflects: true }, vec![right.into()], Ty::BOOL, span)
            } else {
                this.equal_by_left(left, right, span)
            }
        };
        let reflected = |this: &mut Self, left, right| this.equal_by_left(right, left, span);
        self.by_priority([left, right], "__eq__", reflected, forward).after(steps)
    }

    /// What the left operand's own `__eq__` says, or else identity. Both are held.
    pub fn equal_by_left(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        if self.accepts(&left, "__eq__", &[&right]) {
            let result = self.method(left, "__eq__", vec![right], span);
            return self.truth(result);
        }
        let owner = self.find_member(left.ty, "__eq__").map(|found| found.owner);
        match owner.filter(|&owner| {
            owner != right.ty && (self.is_subtype(owner, right.ty) || self.types.is_dynamic(right.ty))
        }) {
            Some(owner) => {
                let is_kin = right.clone().then_apply(Op::Test(Test::Subtype(owner)), Ty::BOOL);
                is_kin.and(self.equal_by_left(left, right.convert(owner), span))
            }
            None if let (true, &Type::Bound(receiver, _)) = (left.ty == right.ty, &self.types[left.ty]) => {
                let [left, right] = [left, right].map(|method| method.then_apply(Op::Retype, receiver));
                self.compare(
                    if self.types.is_heap(receiver) { CmpOp::Is } else { CmpOp::Eq },
                    left,
                    right,
                    span,
                )
            }
            None => self.identical(left, right, span),
        }
    }

    fn identical(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let (left, right) = (self.hold(left, &mut steps), self.hold(right, &mut steps));
        let (left, right) =
            if self.types.is_heap(right.ty) && !self.types.is_heap(left.ty) || left.ty == Ty::NONE {
                (right, left)
            } else {
                (left, right)
            };
        let (right, is_dynamic) = (self.as_class_among(right, left.ty), self.types.is_dynamic(left.ty));
        let result = match (left.ty, right.ty) {
            (_, Ty::NONE) => self.split_none(&left).test,
            (first, second) if self.types.is_union(first) || self.types.is_union(second) => {
                self.per_pair(left, right, |this, left, right| this.identical(left, right, span))
            }
            (first, second)
                if let Some(any) = [first, second]
                    .into_iter()
                    .find(|&ty| self.is_hook(ty, "Any"))
                    .filter(|_| !self.in_library()) =>
            {
                let [left, right] = [left, right].map(|operand| self.coerce(operand, any));
                self.library_method(left, "_is", vec![right], span)
            }
            (Ty::BOOL, Ty::BOOL) => self.compare_numbers(CmpOp::Eq, left, right, span),
            (_, Ty::BOOL) if is_dynamic => {
                let is_bool = left.clone().then_apply(Op::Test(Test::Exactly(Ty::BOOL)), Ty::BOOL);
                is_bool.and(self.compare_numbers(CmpOp::Eq, left.convert(Ty::BOOL), right, span))
            }
            (_, only) if is_dynamic && self.types.is_static(only) => {
                left.then_apply(Op::Test(Test::Exactly(only)), Ty::BOOL)
            }
            (first, second) if self.types.is_heap(first) && self.types.is_heap(second) => {
                Expr::apply(Op::Identical, [left, right], Ty::BOOL, span)
            }
            (first, second) if self.types.is_static(first) || first != second && !is_dynamic => {
                Expr::bool(self.is_same_value(first, second), span)
            }
            (_, ty) => self
                .unsupported(span, &format!("`is` on `{}`, which has no identity; use `==`", self.show(ty))),
        };
        result.after(steps)
    }

    /// For types with one value. A class is the same whatever its arguments.
    fn is_same_value(&self, first: Ty, second: Ty) -> bool {
        let class = |ty| match self.types[ty] {
            Type::Generic(class) => Some(class),
            Type::Meta(denoted) if !self.in_library() => self.types.class_of(denoted),
            _ => None,
        };
        first == second || class(first).is_some() && class(first) == class(second)
    }

    fn contains(&mut self, item: Expr, container: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let item = self.hold(item, &mut steps);
        let test = |this: &mut Self, container: Expr| {
            if let Type::Meta(class) = this.types[container.ty]
                && this.flavor(class) == Some(Flavor::Enum)
            {
                return this.enum_operation(class, "__class_contains__", vec![item.clone()], span);
            }
            let is_lenient =
                this.types.class_of(container.ty).is_some_and(|class| !this.classes[class].params.is_empty())
                    && !this.defines_own(container.ty, "__contains__");
            let result = if this.accepts(&container, "__contains__", &[&item]) {
                this.method(container, "__contains__", vec![item.clone()], span)
            } else if !is_lenient
                && this.is_overridden(container.ty, "__contains__")
                && !this.is_exact(&container)
            {
                this.dispatch(container, Action::Contains, vec![item.clone().into()], Ty::BOOL, span)
            } else if this.types.is_union(item.ty) && is_lenient {
                let mut steps = Vec::new();
                let container = this.hold(container, &mut steps);
                this.per_member(item.clone(), |this, item| this.contains(item, container.clone(), span))
                    .after(steps)
            } else if (is_lenient || !this.has_member(container.ty, "__contains__"))
                && this.element_type(container.ty).is_some()
            {
                this.call_hook("contains", vec![container, item.clone()], span)
            } else {
                this.bad_operands("in", [item.ty, container.ty], span)
            };
            this.truth(result)
        };
        self.per_member(container, test).after(steps)
    }
}
