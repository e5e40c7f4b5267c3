//! Truth, `and`, `or`, `not` and conditional expressions, with what each outcome shows about types.

use ruff_python_ast::{self as ast, CmpOp};

use super::answers::Wanted;
use super::narrowing::Split;
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind};
use crate::typeck::body::{Body, Flow, Place};
use crate::typeck::declare::{Flavor, Hook};

/// A value, and the flow when it is true and when it is false. It leaves no current flow.
pub struct Condition {
    pub value: Expr,
    pub yes: Flow,
    pub no: Flow,
}

impl<'a> Body<'_, 'a> {
    pub fn truth(&mut self, value: Expr) -> Expr {
        let span = value.span;
        self.per_member(value, |this, member| match (member.ty, member.constant()) {
            (Ty::BOOL, _) => member,
            (ty, _) if ty.is_void() => Expr::zero(Ty::BOOL, span).after(vec![member]),
            (Ty::NONE, _) => Expr::bool(false, span).after(vec![member]),
            (_, Some(Kind::Str(text))) => Expr::bool(!text.is_empty(), span),
            (ty, _) if this.program.types.is_number(ty) => {
                this.compare_numbers(CmpOp::NotEq, member, Expr::int(0, span), span)
            }
            (ty, _) if matches!(this.program.types[ty], Type::Scalar(_)) => {
                let number = this.as_plain_number(member);
                this.truth(number)
            }
            (ty, _) if let Type::Tuple(items) = &this.program.types[ty] => {
                Expr::bool(!items.is_empty(), span).after(vec![member])
            }
            (ty, _) if this.is_always_true(ty) => Expr::bool(true, span).after(vec![member]),
            _ => {
                let member = if this.program.defines_own(member.ty, "__bool__") {
                    member
                } else {
                    this.as_mixed_in(member)
                };
                let result = this.method(member, "__bool__", Vec::new(), span);
                this.coerce(result, Ty::BOOL)
            }
        })
    }

    fn is_always_true(&mut self, ty: Ty) -> bool {
        let is_default = self.find_member(ty, "__bool__").is_some_and(|found| found.is_default);
        let is_plain = is_default
            && !self.has_member(ty, "__len__")
            && !self.is_overridden(ty, "__bool__")
            && self.program.mixed_in_type(ty).is_none();
        is_plain && !self.program.types.is_number(ty) && ty != Ty::NONE && !ty.is_void()
            || matches!(self.program.types[ty], Type::SubclassOf(_))
            || matches!(self.program.types[ty], Type::Callable(..)) && !self.decls.has_callable_with_truth()
    }

    /// The types that a value can have when it is true, and when it is false.
    fn by_truth(&mut self, ty: Ty) -> (Ty, Ty) {
        let mut falsy = self.program.types.members(ty);
        falsy.retain(|&member| !self.is_always_true(member));
        (self.program.without(ty, Ty::NONE), self.program.union(&falsy))
    }

    /// The condition's `value` is a bool.
    pub fn condition(&mut self, node: &'a ast::Expr) -> Condition {
        match node {
            ast::Expr::BoolOp(chain) => self.short_circuit(chain.op, &chain.values, None, true),
            ast::Expr::Compare(chain) => self.comparison_chain(chain, Wanted::Truth),
            _ => {
                let tested = self.tested(node, None);
                Condition { value: self.truth(tested.value), ..tested }.pruned()
            }
        }
    }

    /// The condition's `value` is the expression's own.
    fn tested(&mut self, node: &'a ast::Expr, hint: Option<Ty>) -> Condition {
        match node {
            ast::Expr::UnaryOp(unary) if unary.op == ast::UnaryOp::Not => {
                let Condition { value, yes, no } = self.condition(&unary.operand);
                Condition { value: value.negated(), yes: no, no: yes }
            }
            ast::Expr::BoolOp(chain) => self.short_circuit(chain.op, &chain.values, hint, false),
            ast::Expr::Compare(chain) => {
                let wants_bool = hint.is_some_and(|hint| self.program.unless_declined(hint) == Ty::BOOL);
                let wanted =
                    if wants_bool && self.dialect().is_template { Wanted::Truth } else { Wanted::Value };
                let mut condition = self.comparison_chain(chain, wanted);
                // Through `object`, a method that gives something else is possible and seldom meant.
                if wants_bool && self.program.types.members(condition.value.ty).contains(&Ty::BOOL) {
                    condition.value = self.narrow_checked(condition.value, Ty::BOOL);
                }
                condition
            }
            ast::Expr::Call(call)
                if self.special(&call.func) == Some(Special::IsInstance)
                    && call.arguments.args.len() == 2 =>
            {
                self.instance_test(call)
            }
            _ => {
                let value = self.tested_value(node, hint);
                let (yes, no) = self.by_truth(value.ty);
                let is_informative = self.program.types.is_union(value.ty) || value.ty == Ty::NONE;
                let mut condition = self.outcomes(value, is_informative.then_some((node, yes, no)));
                self.apply_type_guard(node, &mut condition.yes);
                self.apply_callable_test(node, &mut condition);
                self.apply_attribute_test(node, &mut condition);
                if condition.value.ty == Ty::BOOL {
                    self.apply_tag(node, &Expr::bool(true, condition.value.span), &mut condition);
                }
                condition
            }
        }
        .pruned()
    }

    /// A value whose presence is in question. The library may keep a wider form of an attribute for that.
    fn tested_value(&mut self, node: &'a ast::Expr, hint: Option<Ty>) -> Expr {
        let attribute = node.as_attribute_expr().filter(|attribute| attribute.value.is_name_expr());
        if let Some(attribute) = attribute.filter(|_| self.narrowed_place(node).is_none()) {
            let (object, name) = (self.expr(&attribute.value, None), format!("_tested_{}", attribute.attr));
            if !object.ty.is_void() && self.as_library(|this| this.has_member(object.ty, &name)) {
                let span = self.span(node);
                return self.as_library(|this| this.attribute(object, (&name, span)));
            }
        }
        self.as_declared(node, hint)
    }

    fn outcomes(&mut self, mut value: Expr, narrowing: Option<(&ast::Expr, Ty, Ty)>) -> Condition {
        let mut no = self.take_flow();
        let mut yes = no.clone();
        if let Some((node, if_true, if_false)) = narrowing {
            self.narrow(&mut yes, node, if_true);
            self.narrow(&mut no, node, if_false);
            // No code is made for an outcome that the types rule out, so the test is held to that.
            if value.ty == Ty::BOOL
                && yes.is_reached != no.is_reached
                && value.known_truth() != Some(yes.is_reached)
            {
                let (span, is_contrary) = (value.span, if yes.is_reached { value.negated() } else { value });
                let check = Expr::when(is_contrary, self.call_hook(Hook::RaiseUnreachable, Vec::new(), span));
                value = Expr::bool(yes.is_reached, span).after(vec![check]);
            }
        }
        Condition { value, yes, no }
    }

    pub(super) fn logical_value(&mut self, node: &'a ast::Expr, hint: Option<Ty>) -> Expr {
        let before = self.flow();
        let tested = self.tested(node, hint);
        self.rejoin(tested, &before)
    }

    /// Goes on whichever way the condition came out.
    pub fn rejoin(&mut self, condition: Condition, before: &Flow) -> Expr {
        self.set_flow(condition.yes);
        self.join_flow(condition.no);
        self.frame.flow.is_doubtful = before.is_doubtful;
        condition.value
    }

    /// `only_truth`: the value is wanted only as a bool.
    fn short_circuit(
        &mut self,
        op: ast::BoolOp,
        operands: &'a [ast::Expr],
        hint: Option<Ty>,
        only_truth: bool,
    ) -> Condition {
        let first = if only_truth { self.condition(&operands[0]) } else { self.tested(&operands[0], hint) };
        let is_and = op == ast::BoolOp::And;
        let (goes_on, stops) = if is_and { (&first.yes, &first.no) } else { (&first.no, &first.yes) };
        if operands.len() == 1 || !goes_on.is_reached {
            return first;
        }
        let (stops, (truthy, _)) = (stops.clone(), self.by_truth(first.value.ty));
        self.set_flow(goes_on.clone());
        let rest_hint = hint.or(self.same_kind_hint(&first.value, &operands[1]).map(|_| truthy));
        let rest = self.short_circuit(op, &operands[1..], rest_hint, only_truth);
        self.connect(is_and, first.value, stops, rest)
    }

    /// `first and rest`, or else `first or rest`. `stops` is the flow when `first` settles it.
    fn connect(&mut self, is_and: bool, first: Expr, stops: Flow, rest: Condition) -> Condition {
        let (truthy, falsy) = self.by_truth(first.ty);
        let value = if !stops.is_reached {
            rest.value.after(vec![self.truth(first)])
        } else if first.ty == Ty::BOOL && rest.value.ty == Ty::BOOL {
            if is_and { first.and(rest.value) } else { first.or(rest.value) }
        } else {
            let mut steps = Vec::new();
            let held = self.hold(first, &mut steps);
            let test = self.truth(held.clone());
            let (kept, other, ty) =
                self.either(held.convert(if is_and { falsy } else { truthy }), rest.value);
            if is_and { Expr::choose(test, other, kept, ty) } else { Expr::choose(test, kept, other, ty) }
                .after(steps)
        };
        if is_and {
            Condition { value, yes: rest.yes, no: self.joined(stops, rest.no) }
        } else {
            Condition { value, yes: self.joined(stops, rest.yes), no: rest.no }
        }
    }

    pub(super) fn conditional(&mut self, node: &'a ast::ExprIf, hint: Option<Ty>) -> Expr {
        let is_doubtful = self.frame.flow.is_doubtful;
        let Condition { value, yes, no } = self.condition(&node.test);
        let arm = |this: &mut Self, flow: Flow, source: &'a ast::Expr| {
            this.set_flow(flow);
            let value =
                if this.is_reached() { this.expr(source, hint) } else { Expr::zero(Ty::NEVER, value.span) };
            (value, this.take_flow())
        };
        let ((then, first), (otherwise, second)) = (arm(self, yes, &node.body), arm(self, no, &node.orelse));
        self.frame.flow = Flow { is_doubtful, ..self.joined(first, second) };
        let (then, otherwise, ty) = self.either(then, otherwise);
        Expr::choose(value, then, otherwise, ty)
    }

    pub fn instance_test(&mut self, call: &'a ast::ExprCall) -> Condition {
        let (source, mut steps) = (&call.arguments.args[0], Vec::new());
        let value = self.as_declared(source, None);
        let value = self.hold(value, &mut steps);
        let classes = self.tested_classes(&call.arguments.args[1]);
        let classes = self.hold(classes, &mut steps);
        let Split { test, yes, no } = self.split_instance(&value, &classes);
        self.outcomes(test.after(steps), Some((source, yes, no))).pruned()
    }

    fn tested_classes(&mut self, node: &'a ast::Expr) -> Expr {
        self.arrays.tested_classes(self, node).unwrap_or_else(|| self.expr(node, None))
    }

    fn comparison_chain(&mut self, node: &'a ast::ExprCompare, wanted: Wanted) -> Condition {
        let left = if node.comparators[0].is_none_literal_expr() {
            self.tested_value(&node.left, None)
        } else if matches!(node.ops[0], CmpOp::Eq | CmpOp::NotEq) {
            self.as_declared(&node.left, None)
        } else {
            self.expr(&node.left, None)
        };
        self.compare_from(node, 0, &node.left, left, wanted)
    }

    fn compare_from(
        &mut self,
        node: &'a ast::ExprCompare,
        at: usize,
        left_source: &'a ast::Expr,
        mut left: Expr,
        wanted: Wanted,
    ) -> Condition {
        let (op, source, span, mut steps) =
            (node.ops[at], &node.comparators[at], self.span(node), Vec::new());
        let is_last = at + 1 == node.ops.len();
        let items =
            source.as_list_expr().map(|list| &list.elts).or(source.as_set_expr().map(|set| &set.elts));
        let mut right = match items.filter(|_| is_last && matches!(op, CmpOp::In | CmpOp::NotIn)) {
            // Searched as a tuple, which needs no allocation.
            Some(items) => self.tuple_display(items, None, self.span(source)),
            None if left_source
                .as_call_expr()
                .is_some_and(|call| self.special(&call.func) == Some(Special::Type)) =>
            {
                self.tested_classes(source)
            }
            None => self.expr(source, self.same_kind_hint(&left, source)),
        };
        if !is_last {
            (left, right) = (self.hold(left, &mut steps), self.hold(right, &mut steps));
        }
        let narrowing = self.comparison_narrowing(op, left_source, &left, &right);
        let is_certain = narrowing.is_none() || !self.is_only_likely(op, left.ty, right.ty);
        let may_be_exhaustive =
            [left.ty, right.ty].iter().any(|&ty| self.program.flavor(ty) == Some(Flavor::Enum))
                || self.is_literal_typed(left_source);
        let tag = (matches!(op, CmpOp::Eq | CmpOp::Is | CmpOp::NotEq | CmpOp::IsNot)
            && right.constant().is_some())
        .then(|| right.clone());
        let next = (!is_last).then(|| right.clone());
        let test = self.comparison(op, left, right, wanted, span);
        let test = if wanted == Wanted::Truth { self.truth(test) } else { test }.after(steps);
        let mut first = self.outcomes(test, narrowing.filter(|_| is_certain)).pruned();
        if let Some((source, yes, no)) = narrowing.filter(|_| !is_certain) {
            for (flow, ty) in [(&mut first.yes, yes), (&mut first.no, no)] {
                Place::of(source)
                    .into_iter()
                    .filter(|_| !ty.is_void())
                    .for_each(|place| flow.assume(place, ty));
            }
        }
        if let Some(tag) = tag {
            let is_negated = matches!(op, CmpOp::NotEq | CmpOp::IsNot);
            first = first.swapped_if(is_negated);
            self.apply_tag(left_source, &tag, &mut first);
            first = first.swapped_if(is_negated);
        }
        first.no.is_doubtful |= may_be_exhaustive && matches!(op, CmpOp::Eq | CmpOp::Is | CmpOp::In);
        let Some(middle) = next.filter(|_| first.yes.is_reached) else { return first };
        self.set_flow(first.yes);
        let rest = self.compare_from(node, at + 1, source, middle, wanted);
        self.connect(true, first.value, first.no, rest)
    }

    /// A program's own method may find anything equal to `None`, and a class says nothing of type arguments.
    /// What such a comparison narrows is checked where it is used.
    fn is_only_likely(&mut self, op: CmpOp, left: Ty, right: Ty) -> bool {
        let class = self.program.erased(right);
        if self.program.is_class_value(right) {
            return matches!(self.program.types[class], Type::Generic(_))
                && self
                    .program
                    .types
                    .members(left)
                    .into_iter()
                    .any(|it| self.program.types[it] == Type::SubclassOf(Ty::OBJECT));
        }
        let compared = match op {
            CmpOp::Eq | CmpOp::NotEq if right == Ty::NONE => left,
            CmpOp::Eq | CmpOp::NotEq => right,
            CmpOp::In | CmpOp::NotIn if self.program.defines_own(right, "__contains__") => return true,
            CmpOp::In | CmpOp::NotIn => self.program.element_type(right).unwrap_or(Ty::NONE),
            _ => return false,
        };
        ["__eq__", "__ne__"].into_iter().any(|name| self.program.may_have_own(compared, name))
    }

    fn is_literal_typed(&self, node: &ast::Expr) -> bool {
        let local = node.as_name_expr().and_then(|name| self.own_local(&name.id));
        local.is_some_and(|local| self.frame.variables[&local].is_literal)
    }

    fn comparison_narrowing(
        &mut self,
        op: CmpOp,
        source: &'a ast::Expr,
        left: &Expr,
        right: &Expr,
    ) -> Option<(&'a ast::Expr, Ty, Ty)> {
        let present = self.program.without(left.ty, Ty::NONE);
        let is_never_none = |this: &mut Self, ty: Ty| {
            !ty.is_void()
                && !this.program.types.is_dynamic(ty)
                && !this.program.is_any(ty)
                && !this.program.types.members(ty).contains(&Ty::NONE)
        };
        let type_call = source.as_call_expr().filter(|call| self.special(&call.func) == Some(Special::Type));
        let (source, yes, no) = match op {
            CmpOp::In | CmpOp::NotIn => {
                let element = (present != left.ty && present != Ty::NEVER)
                    .then(|| self.program.element_type(right.ty))??;
                is_never_none(self, element).then_some((source, present, left.ty))?
            }
            CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE => return None,
            _ if right.ty == Ty::NONE
                && (matches!(op, CmpOp::Is | CmpOp::IsNot) || self.program.types.is_union(left.ty)) =>
            {
                let Split { yes, no, .. } = self.split_none(&self.placeholder(left.ty));
                (source, yes, no)
            }
            CmpOp::Is | CmpOp::IsNot
                if right.ty == self.program.not_implemented() && self.program.may_decline(left.ty) =>
            {
                (source, right.ty, self.program.unless_declined(left.ty))
            }
            _ if let (Some([inner]), Type::Meta(_) | Type::Generic(_)) =
                (type_call.map(|call| &call.arguments.args[..]), &self.program.types[right.ty]) =>
            {
                let ty =
                    Place::of(inner).filter(|_| !inner.is_named_expr()).map(|_| self.expr(inner, None).ty)?;
                let class =
                    if self.dialect().is_template { self.erased_value(right.clone()) } else { right.clone() };
                (inner, self.split_instance(&self.placeholder(ty), &class).yes, ty)
            }
            _ if present != left.ty && present != Ty::NEVER && is_never_none(self, right.ty) => {
                (source, present, left.ty)
            }
            _ => return None,
        };
        Some(if matches!(op, CmpOp::IsNot | CmpOp::NotEq | CmpOp::NotIn) {
            (source, no, yes)
        } else {
            (source, yes, no)
        })
    }
}

impl Condition {
    fn swapped_if(self, is_swapped: bool) -> Self {
        if is_swapped { Self { yes: self.no, no: self.yes, ..self } } else { self }
    }

    /// An outcome that cannot happen is not reached.
    fn pruned(mut self) -> Self {
        match self.value.known_truth() {
            Some(true) => self.no = Flow::default(),
            Some(false) => self.yes = Flow::default(),
            None => {}
        }
        self
    }
}
