//! Unary and binary operators, through the special methods of their operands.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use ruff_python_ast::{self as ast, Operator};

use super::answers::Wanted;
use super::negotiation::Methods;
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind};
use crate::typeck::body::{Body, Operation};
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::program::Use;
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub(super) fn binary_expr(&mut self, node: &'a ast::ExprBinOp, hint: Option<Ty>) -> Expr {
        if let Some(text) = self.percent_as_f_string(node) {
            return text;
        }
        let left = self.expr(&node.left, hint.filter(|_| !node.left.is_call_expr()));
        let is_repetition = node.op == Operator::Mult;
        let right = self.expr(
            &node.right,
            if is_repetition {
                hint.filter(|_| node.right.is_list_expr())
            } else {
                self.same_kind_hint(&left, &node.right)
                    .or(hint.filter(|&hint| self.program.is_same_container(hint, left.ty)))
            },
        );
        let left = if is_repetition || !self.program.types.is_incomplete(left.ty) {
            left
        } else {
            self.prefer(left, Some(right.ty).filter(|ty| !ty.is_void()))
        };
        let (span, operands) = (self.span(node), [left, right]);
        let is_power = node.op == Operator::Pow && self.is_permissive();
        if is_power && let Some(power) = self.varying_power([&node.left, &node.right], &operands, span) {
            return power;
        }
        let [left, right] = operands;
        self.binary(node.op, left, right, span)
    }

    /// Only what is empty takes its type from the other operand; anything else keeps its own items.
    pub(super) fn same_kind_hint(&self, other: &Expr, node: &ast::Expr) -> Option<Ty> {
        let is_empty = match node {
            ast::Expr::List(list) => list.is_empty(),
            ast::Expr::Dict(dict) => dict.is_empty(),
            ast::Expr::Call(call) => call.arguments.is_empty(),
            _ => false,
        };
        is_empty.then_some(other.ty)
    }

    /// Compiles an operation for each pair of members, when an operand is a union.
    pub(super) fn per_pair(
        &mut self,
        left: Expr,
        right: Expr,
        mut code: impl FnMut(&mut Self, Expr, Expr) -> Expr,
    ) -> Expr {
        let mut steps = Vec::new();
        let (left, right) = (self.hold(left, &mut steps), self.hold(right, &mut steps));
        self.per_member(left, |this, left| {
            this.per_member(right.clone(), |this, right| code(this, left.clone(), right))
        })
        .after(steps)
    }

    /// Under the standard, a program must rule out `None` before it uses an operator.
    pub(super) fn may_split(&self, types: [Ty; 2]) -> bool {
        self.dialect().is_template
            || self.is_permissive()
            || types.iter().all(|&ty| self.program.none_hint(ty).is_none())
    }

    /// A pair that lacks an operator raises as in CPython, provided that some other pair has it. Under the standard
    /// that is only so in the library, which cannot narrow what it is given.
    pub(super) fn per_operand_pair(
        &mut self,
        op: &str,
        left: Expr,
        right: Expr,
        mut code: impl FnMut(&mut Self, Expr, Expr) -> Expr,
    ) -> Expr {
        if !self.dialect().is_template
            && !self.is_permissive()
            && !self.program.is_unpacked_value(left.ty)
            && !self.program.is_unpacked_value(right.ty)
        {
            return self.per_pair(left, right, code);
        }
        let (types, span, mut is_possible) = ([left.ty, right.ty], left.span, false);
        let end = span.end.max(right.span.end);
        let result = self.per_pair(left, right, |this, left, right| {
            let (pair, before) = ([left.ty, right.ty], this.diagnostics.len());
            let result = code(this, left, right);
            // An error inside one of the program's methods is no reason to say that there is none.
            let is_missing = |error: &Diagnostic| {
                this.dialect().is_template
                    || error.span.file == span.file && error.span.start < end && span.start < error.span.end
            };
            if this.diagnostics.len() == before
                || this.is_permissive() && this.program.is_same_container(pair[0], pair[1]) && op == "+"
                || !this.diagnostics[before..].iter().all(is_missing)
            {
                is_possible = true;
                return result;
            }
            this.diagnostics.truncate(before);
            this.raise_bad_operands(op, pair, span)
        });
        if is_possible { result } else { self.bad_operands(op, types, span) }
    }

    fn raise_bad_operands(&mut self, op: &str, types: [Ty; 2], span: Span) -> Expr {
        let [left, right] = types.map(|ty| self.program.runtime_name(ty));
        let message = match (op, left.as_str()) {
            ("<" | "<=" | ">" | ">=", _) => {
                format!("'{op}' not supported between instances of '{left}' and '{right}'")
            }
            ("+", "str" | "list" | "tuple") => {
                format!("can only concatenate {left} (not \"{right}\") to {left}")
            }
            ("**", _) => format!("unsupported operand type(s) for ** or pow(): '{left}' and '{right}'"),
            ("*", "str" | "list" | "tuple" | "bytes") => {
                format!("can't multiply sequence by non-int of type '{right}'")
            }
            ("*", _) if matches!(&*right, "str" | "list" | "tuple" | "bytes") => {
                format!("can't multiply sequence by non-int of type '{left}'")
            }
            ("+", "bytes" | "bytearray") => format!("can't concat {right} to {left}"),
            ("in", _) => format!("argument of type '{right}' is not iterable"),
            _ => {
                let sign = if self.frame.is_updating { "=" } else { "" };
                format!("unsupported operand type(s) for {op}{sign}: '{left}' and '{right}'")
            }
        };
        self.raise_type_error(&message, span)
    }

    /// An operation on something that has no value has none either.
    pub(super) fn void_operand(left: &Expr, right: &Expr) -> Option<Expr> {
        let ty = left.ty.min(right.ty);
        ty.is_void().then(|| Expr::zero(ty, left.span).after(vec![left.clone(), right.clone()]))
    }

    pub fn binary(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        let [left, right] = [left, right].map(|operand| self.assume_answered(operand));
        if let Some(void) = Self::void_operand(&left, &right) {
            return void;
        }
        if let Some(product) = self.c_product(op, [&left, &right], span) {
            return product;
        }
        let [left, right] = self.beside_float(op, [left, right]);
        let types = [left.ty, right.ty];
        // The library's `%` has a way of its own with each argument.
        if types.contains(&Ty::ANY) && !(op == Operator::Mod && self.program.is_hook(left.ty, Hook::Str)) {
            return self.binary_on_any(op, false, [left, right], span);
        }
        let [left, right] = match self.arrays.binary(self, Operation::Binary(op), [left, right], span) {
            Break(result) => return result,
            Continue(operands) => operands,
        };
        if types.iter().all(|&ty| self.program.types.is_number(ty)) {
            return self
                .arithmetic(op, left, right, span)
                .unwrap_or_else(|| self.bad_operands(op.as_str(), types, span));
        }
        let is_formatting = op == Operator::Mod && self.program.is_hook(left.ty, Hook::Str);
        // `{} | defaultdict(int)` is a `defaultdict`.
        let is_richer_dict = op == Operator::BitOr
            && self.program.is_hook(left.ty, Hook::Dict)
            && !self.program.is_own_class(right.ty)
            && self.program.is_subtype(right.ty, left.ty)
            && self.has_member(right.ty, "__ror__");
        let is_reflected_first = is_richer_dict
            || self.program.is_hook(right.ty, Hook::PyObject) && left.ty != right.ty && !is_formatting;
        let (left, right) = match self.structural(op, left, right, span) {
            Break(result) => return result,
            Continue(operands) => operands,
        };
        if !is_reflected_first {
            let methods = Self::methods_of(op, None);
            if self.is_negotiated(methods, &left, &right) {
                return self.negotiate(methods, left, right, Wanted::Value, span);
            }
            if self.accepts(&left, op.dunder(), &[&right]) {
                return self.method(left, op.dunder(), vec![right], span);
            }
        }
        let may_split = types.iter().any(|&ty| self.program.types.is_union(ty)) && self.may_split(types);
        let is_asked_first =
            may_split && !is_reflected_first && self.program.may_define(left.ty, op.dunder());
        if !is_asked_first && self.accepts(&right, op.reflected_dunder(), &[&left]) {
            return self.reflected(left, op.reflected_dunder(), right, span);
        }
        if may_split {
            return self.per_operand_pair(op.as_str(), left, right, |this, left, right| {
                this.binary(op, left, right, span)
            });
        }
        let [left, right] = [left, right].map(|operand| self.as_mixed_in(operand));
        if [left.ty, right.ty] == types {
            self.refine_together(&left, &right);
            self.bad_operands(op.as_str(), types, span)
        } else {
            self.binary(op, left, right, span)
        }
    }

    /// `in_place` is the operator as it is written then.
    fn methods_of(op: Operator, in_place: Option<&str>) -> Methods<'_> {
        Methods {
            symbol: in_place.unwrap_or(if op == Operator::Pow { "** or pow()" } else { op.as_str() }),
            in_place: in_place.map(|_| op.in_place_dunder()),
            forward: op.dunder(),
            reflected: op.reflected_dunder(),
        }
    }

    /// The library's methods never decline, so between them the operands' types choose one.
    fn is_negotiated(&mut self, methods: Methods, left: &Expr, right: &Expr) -> bool {
        let mut own = methods.in_place.into_iter().chain([methods.forward]);
        (own.any(|name| self.program.may_define(left.ty, name))
            || self.program.may_define(right.ty, methods.reflected))
            && !(self.program.types.is_union(left.ty) && self.may_split([left.ty, right.ty]))
            && self.is_offered(methods, left, right)
    }

    /// `right.name(left)`, with `left` still evaluated first.
    pub(super) fn reflected(&mut self, left: Expr, name: &str, right: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let left = self.hold(left, &mut steps);
        self.method(right, name, vec![left], span).after(steps)
    }

    /// The operations whose result is the compiler's to work out: on types, fixed tuples and constant text.
    fn structural(
        &mut self,
        op: Operator,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> ControlFlow<Expr, (Expr, Expr)> {
        let is_type = |ty| ty == Ty::NONE || matches!(self.program.types[ty], Type::Meta(_));
        let is_classes = |ty| {
            is_type(ty)
                || self.program.types.is_static(ty)
                || matches!(&self.program.types[ty], Type::Tuple(items) if items.iter().any(|&item| self.program.types.is_static(item)))
        };
        let is_fixed = |this: &mut Self, value: &Expr| {
            let is_record = this.program.flavor(value.ty) == Some(Flavor::NamedTuple)
                && !this.program.defines_own(value.ty, "__add__");
            is_record || matches!(this.program.types[value.ty], Type::Tuple(_))
        };
        match (op, left.constant(), right.constant()) {
            (Operator::BitOr, ..) if is_type(left.ty) && is_type(right.ty) => {
                let members = [self.program.denoted_type(left.ty), self.program.denoted_type(right.ty)];
                let union = self.program.union(&members);
                Break(self.type_value(union, span))
            }
            // With a bare generic class it is of use only to `isinstance`, which takes a tuple as well.
            (Operator::BitOr, ..) if is_classes(left.ty) && is_classes(right.ty) => {
                let classes = [left, right]
                    .map(|side| if side.ty == Ty::NONE { self.type_value(Ty::NONE, span) } else { side });
                Break(self.tuple_of(classes.into(), span))
            }
            (Operator::Add, Some(Kind::Str(first)), Some(Kind::Str(second))) => {
                Break(Expr::new(Kind::Str([&first[..], second].concat().into()), left.ty, span))
            }
            (Operator::Add, ..) if is_fixed(self, &left) && is_fixed(self, &right) => {
                let mut steps = Vec::new();
                let may_recur = self.is_duck_typed();
                let items = [left, right].map(|tuple| self.tuple_items(tuple, &mut steps)).concat();
                let item = items
                    .first()
                    .map(|first| first.ty)
                    .filter(|&ty| may_recur && items.iter().all(|it| it.ty == ty));
                // A path that each call makes longer would otherwise need an instance for each length.
                let any_length = item.map(|item| self.program.hook_type(Hook::Tuple, &[item]));
                let joined = self.tuple_of(items, span);
                Break(self.prefer(joined, any_length).after(steps))
            }
            (Operator::Mod, ..) if self.program.is_hook(left.ty, Hook::Str) => {
                Continue((left, self.as_plain_tuple(right)))
            }
            _ => Continue((left, right)),
        }
    }

    /// `left op= right`, before it is stored.
    pub fn in_place(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        let outer = std::mem::replace(&mut self.frame.is_updating, true);
        let result = self.updated(op, left, right, span);
        self.frame.is_updating = outer;
        result
    }

    fn updated(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        let is_changed = right.ty == Ty::ANY && self.has_member(left.ty, op.in_place_dunder());
        if (left.ty == Ty::ANY || right.ty == Ty::ANY)
            && !is_changed
            && Self::void_operand(&left, &right).is_none()
            && !self.program.types.is_union(left.ty)
        {
            return self.binary_on_any(op, true, [left, right], span);
        }
        if self.program.types.is_union(left.ty) && self.may_split([left.ty, right.ty]) {
            if self.program.types.members(left.ty).into_iter().all(|member| self.program.is_scalar(member)) {
                return self.binary(op, left, right, span);
            }
            return self.per_operand_pair(op.as_str(), left, right, |this, left, right| {
                this.in_place(op, left, right, span)
            });
        }
        let [left, right] = match self.arrays.binary(self, Operation::InPlace(op), [left, right], span) {
            Break(result) => return result,
            Continue(operands) => operands,
        };
        let (name, symbol) = (op.in_place_dunder(), format!("{}=", op.as_str()));
        let (methods, is_own) =
            (Self::methods_of(op, Some(&symbol)), self.program.defines_own(left.ty, name));
        let has_method = self.has_member(left.ty, name) && !left.ty.is_void();
        // A sequence is extended only once the right operand has declined.
        if op == Operator::Add
            && self.program.is_hook(left.ty, Hook::List)
            && self.program.defines_own(right.ty, "__radd__")
        {
            let methods = Methods { in_place: None, forward: name, ..methods };
            return self.negotiate(methods, left, right, Wanted::Value, span);
        }
        let is_plain = right.ty.is_void()
            || self.program.is_any(right.ty) && !is_own
            || self.program.types.is_array(right.ty) && !is_own;
        let is_refused = has_method && !self.accepts(&left, name, &[&right]);
        if (is_own || !has_method || is_refused) && !is_plain && self.is_negotiated(methods, &left, &right) {
            return self.negotiate(methods, left, right, Wanted::Value, span);
        }
        if has_method {
            return self.method(left, name, vec![right], span);
        }
        if op == Operator::Add && left.ty == right.ty && self.program.is_hook(left.ty, Hook::Str) {
            return self.call_hook(Hook::AppendStr, vec![left, right], span);
        }
        self.binary(op, left, right, span)
    }

    pub fn unary(&mut self, op: ast::UnaryOp, value: Expr, span: Span) -> Expr {
        let (ty, name) = match op {
            ast::UnaryOp::USub => (value.ty, "__neg__"),
            ast::UnaryOp::UAdd => (value.ty, "__pos__"),
            ast::UnaryOp::Invert | ast::UnaryOp::Not => (value.ty, "__invert__"),
        };
        let value = self.assume_answered(value);
        let value = self.having_method(
            value,
            &[name, "__float__", "__index__"],
            &format!("bad operand type for unary {}: '{{}}'", op.as_str()),
        );
        self.per_member(value, |this, member| {
            if member.ty == Ty::ANY {
                return this.use_any(member, Use::Unary(op), Vec::new(), Ty::ANY, span);
            }
            let member = match this.arrays.unary(this, op, member, span) {
                Break(result) => return result,
                Continue(member) => member,
            };
            let member = if this.has_member(member.ty, name) { member } else { this.as_mixed_in(member) };
            let result = match member.ty {
                void if void.is_void() => Some(member),

                number if this.program.types.is_number(number) => this.numeric_unary(op, member, span),
                other => this.has_member(other, name).then(|| this.method(member, name, Vec::new(), span)),
            };
            result.unwrap_or_else(|| {
                if this.may_lack(ty, "TypeError", span) {
                    let class = this.program.runtime_name(ty);
                    return this.raise_type_error(
                        &format!("bad operand type for unary {}: '{class}'", op.as_str()),
                        span,
                    );
                }
                let message =
                    format!("unary `{}` cannot be applied to `{}`", op.as_str(), this.program.show(ty));
                this.error_with_hint(Code::BadOperand, span, message, this.program.none_hint(ty))
            })
        })
    }

    pub(super) fn bad_operands(&mut self, op: &str, [left, right]: [Ty; 2], span: Span) -> Expr {
        if (left == Ty::NONE || right == Ty::NONE) && self.checks_none(Ty::NONE)
            || self.is_never_defined(op, [left, right]) && self.may_fail("TypeError", span)
        {
            return self.raise_bad_operands(op, [left, right], span);
        }
        let message = format!(
            "`{op}` cannot be applied to `{}` and `{}`",
            self.program.show(left),
            self.program.show(right)
        );
        let mixes_text = op == "+"
            && [(left, right), (right, left)].into_iter().any(|(text, other)| {
                self.program.is_hook(text, Hook::Str) && self.program.types.is_number(other)
            });
        let hint = self
            .program
            .none_hint(left)
            .or(self.program.none_hint(right))
            .or(mixes_text.then_some("convert one side with `str()` or `int()`"));
        self.error_with_hint(Code::BadOperand, span, message, hint)
    }
}
