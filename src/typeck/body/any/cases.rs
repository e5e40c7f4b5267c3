//! The dispatcher for one use of an `Any`.

use ruff_python_ast::{CmpOp, Operator};

use crate::diagnostics::{Diagnostic, Span};
use crate::ids::IndexSet;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::expr::Wanted;
use crate::typeck::body::{Argument, Body};
use crate::typeck::declare::Hook;
use crate::typeck::program::Use;

/// A method that wraps its object would otherwise add a larger type for each that arrives.
const LARGEST_CASE: usize = 100;

impl<'a> Body<'_, 'a> {
    /// A test for each type that has the operation, and then what the rest do.
    pub fn any_dispatcher(
        &mut self,
        usage: &Use,
        receiver: &Expr,
        args: &[Argument<'a>],
        arrivals: &[Ty],
        result: Ty,
    ) -> Expr {
        let (span, mut tested, mut steps) = (receiver.span, receiver.clone(), Vec::new());
        let own = self.frame.instance.expect("a dispatcher is an instance");
        let returning = |value: Expr| value.then_apply(Op::Return, Ty::NEVER);
        for &ty in arrivals {
            self.program.begin_case(own, ty);
            let exact = self.temporary(ty);
            self.frame.exact = Some(exact);
            let value = Expr::new(Kind::Local(exact), ty, span);
            let Some(code) = self.watching(|this| this.case(usage, value, args, result)).0 else { continue };
            let test = tested.clone().then_apply(Op::Case { declared: receiver.ty, exact: ty }, Ty::BOOL);
            steps.push(Expr::when(
                test,
                returning(code).after(vec![receiver.clone().convert(ty).store_in(exact)]),
            ));
            if ty == Ty::NONE {
                tested =
                    tested.then_apply(Op::Retype, self.program.types.intern(Type::SubclassOf(Ty::NEVER)));
            }
        }
        self.frame.exact = None;
        let operands = args.iter().map(|arg| arg.value.clone()).collect();
        let rest = self.without_case(usage, receiver.clone(), operands, result);
        returning(self.coerce(rest, result)).after(steps)
    }

    /// `None` if the type lacks the operation.
    fn case(&mut self, usage: &Use, value: Expr, args: &[Argument<'a>], result: Ty) -> Option<Expr> {
        let (ty, span) = (value.ty, value.span);
        if self.program.types.is_larger_than(ty, LARGEST_CASE) && *usage != Use::As {
            let message = self.text("postc has not compiled this use of so deeply nested a type", span);
            return Some(self.call_hook(Hook::RaiseNotCompiled, vec![message], span));
        }
        if !self.may_suit(usage, &value, args) {
            return None;
        }
        let mut args = args.to_vec();
        let value = self.prepare_for_container(usage, value, &mut args);
        let code = self.checked_throughout(|this| {
            let code = this.code_for(usage, value, args, result);
            if result == Ty::NONE { Expr::statements(vec![code], span) } else { this.coerce(code, result) }
        });
        match (code, usage) {
            (Ok(code), Use::IsInstance) => Some(code).filter(|code| code.known_truth() != Some(false)),
            (Ok(code), _) => Some(code),
            (Err((error, true)), _) => {
                let message = self.text(&error.message, span);
                Some(self.call_hook(Hook::RaiseNotCompiled, vec![message], span))
            }
            (Err(_), Use::Call(name)) => {
                let name = self.program.runtime_name(ty) + "." + name;
                Some(self.raise_type_error(&format!("{name}() cannot take these arguments"), span))
            }
            (Err((error, _)), Use::Set(name)) if self.has_member(ty, name) => {
                Some(self.raise_type_error(&error.message, span))
            }
            (Err((error, _)), Use::Invoke) => Some(self.raise_type_error(&error.message, span)),
            (Err(_), _) => None,
        }
    }

    /// The code, or an error in it or in a generic that it calls, with whether that is in the program's own.
    pub fn checked_throughout(
        &mut self,
        code: impl FnOnce(&mut Self) -> Expr,
    ) -> Result<Expr, (Diagnostic, bool)> {
        let nowhere = self.decls.nowhere();
        let (error, here) = match self.attempt(code) {
            Ok(code) => match self.error_behind(&code) {
                Some(error) => (error, nowhere),
                None => return Ok(code),
            },
            Err(mut errors) => (errors.swap_remove(0), self.dispatch_span()),
        };
        let is_own = !self.decls.is_library_span(error.span) && error.span != here && error.span != nowhere;
        Err((error, is_own))
    }

    fn error_behind(&mut self, code: &Expr) -> Option<Diagnostic> {
        let (mut passed, mut next) = (IndexSet::default(), 0);
        let mut error = self.program.error_in_generics(code, &mut passed);
        while let (None, Some(&(function, callable))) = (&error, passed.get_index(next)) {
            next += 1;
            if let (Type::Callable(params, result), false) =
                (self.program.types[callable].clone(), self.program.is_open_callable(callable))
            {
                let args = params.iter().map(|&param| self.placeholder(param).into()).collect();
                let call = self.attempt(|this| {
                    this.call_value(this.placeholder(function), args, Some(result), code.span)
                });
                error = call.ok().and_then(|call| self.program.error_in_generics(&call, &mut passed));
            }
        }
        error
    }

    fn dispatch_span(&self) -> Span {
        let cases = self.frame.instance.and_then(|own| self.program.instances[own].cases.as_ref());
        cases.map_or(self.decls.nowhere(), |(_, span)| *span)
    }

    /// `false` where a case would only repeat what happens without one.
    fn may_suit(&mut self, usage: &Use, value: &Expr, args: &[Argument<'a>]) -> bool {
        let (ty, span) = (value.ty, value.span);
        let may_answer = |this: &mut Self, names: &[&str], reflected: &str| {
            let mut classes = this.decls.classes.values();
            classes.any(|class| !this.decls.is_library(class.module) && class.members.contains_key(reflected))
                || names.iter().any(|name| this.has_member(ty, name))
                || this.program.types.is_number(ty)
                || this.program.types.array_class.is_some()
                || this.program.mixed_in_type(ty).is_some()
                || matches!(this.program.types[ty], Type::Bound(..))
        };
        let other = args.first().map(|arg| &arg.value);
        match (usage, other) {
            (Use::Call(name), _) => {
                self.has_member(ty, name) && !self.program.is_class_value(ty)
                    || self.attempt(|this| this.attribute(value.clone(), (name, span))).is_ok()
            }
            (Use::Invoke, _) => {
                self.program.is_function(ty)
                    || self.program.is_class_value(ty)
                    || self.has_member(ty, "__call__")
            }
            (Use::Binary { op, .. }, Some(other)) if other.ty == Ty::ANY => {
                may_answer(self, &[op.dunder(), op.in_place_dunder(), "__mul__"], op.reflected_dunder())
            }
            (Use::Compare { op: CmpOp::Eq | CmpOp::NotEq, .. }, Some(other)) if other.ty == Ty::ANY => {
                may_answer(self, &["__eq__", "__ne__"], "__eq__")
            }
            (&Use::Compare { op: op @ (CmpOp::Eq | CmpOp::NotEq), .. }, Some(other)) => {
                let (name, declined) =
                    (if op == CmpOp::Eq { "__eq__" } else { "__ne__" }, self.program.not_implemented());
                [(value, other), (other, value)].into_iter().any(|(own, other)| {
                    let answer = self.attempt(|this| this.ask(own.clone(), name, other, Wanted::Truth));
                    !answer.is_ok_and(|answer| answer.ty == declined)
                })
            }
            _ => true,
        }
    }

    fn code_for(&mut self, usage: &Use, value: Expr, args: Vec<Argument<'a>>, result: Ty) -> Expr {
        let span = value.span;
        let mut operands: Vec<_> = args.iter().map(|arg| arg.value.clone()).collect();
        match *usage {
            Use::Get(ref name) => self.attribute(value, (name, span)),
            Use::Set(ref name) => self.set_attribute(value, (name, span), operands.remove(0)),
            Use::Delete(ref name) => self.delete_attribute(value, (name, span)),
            Use::Call(ref name) => {
                self.leniently(span, |this| this.call_method(value, (name, span), args, Some(Ty::ANY), span))
            }
            Use::Invoke => self.leniently(span, |this| this.call_value(value, args, Some(Ty::ANY), span)),
            Use::Item => self.item(value, operands, span),
            Use::SetItem => {
                let item = operands.pop().expect("the item comes last");
                self.set_item(value, operands, item, span)
            }
            Use::DeleteItem => self.delete_item(value, operands, span),
            Use::Contains => self.contains(operands.remove(0), value, span),
            Use::Unary(op) => self.unary(op, value, span),
            Use::Binary { op, in_place: true, .. } if self.has_member(value.ty, op.in_place_dunder()) => {
                self.in_place(op, value, operands.remove(0), span)
            }
            Use::Binary { op, is_right, .. } => {
                let operands = self.as_one_kind(in_order(value, operands.remove(0), is_right), false);
                if op == Operator::Pow
                    && let Some(power) = self.power_of_signed([true; 2], &operands, span)
                {
                    return power;
                }
                let [left, right] = operands;
                self.binary(op, left, right, span)
            }
            Use::Compare { op, is_right } if self.are_dict_views([value.ty, operands[0].ty]) => {
                self.compare_as_sets(op, in_order(value, operands.remove(0), is_right))
            }
            Use::Compare { op, is_right } => {
                let [left, right] = self.as_one_kind(in_order(value, operands.remove(0), is_right), true);
                let wanted = if result == Ty::BOOL { Wanted::Truth } else { Wanted::Value };
                let answer = self.comparison(op, left, right, wanted, span);
                if result == Ty::BOOL { self.truth(answer) } else { answer }
            }
            Use::As => self.exactly_as(value, result),
            Use::Argument { at, .. } => {
                let mut args = args;
                let function = std::mem::replace(&mut args[at].value, value);
                self.call_value(function, args, Some(result), span)
            }
            Use::IsInstance => self.split_instance(&value, &operands[0]).test,
            Use::HasInstance => self.split_instance(&operands[0], &value).test,
            Use::Visit(_) => {
                // An `IntEnum` has the methods of its value, but the library asks for them by name.
                let args =
                    [value.clone()].into_iter().chain(operands[1..].iter().cloned()).map(Argument::from);
                let call = |this: &mut Self| {
                    this.call_value(operands[0].clone(), args.collect(), Some(result), span)
                };
                let is_plain =
                    self.program.mixed_in_type(value.ty).is_none() || self.checked_throughout(call).is_ok();
                let value = if is_plain { value } else { self.as_mixed_in(value) };
                let function = std::mem::replace(&mut operands[0], value);
                self.call_value(
                    function,
                    operands.into_iter().map(Argument::from).collect(),
                    Some(result),
                    span,
                )
            }
        }
    }

    fn without_case(&mut self, usage: &Use, value: Expr, operands: Vec<Expr>, result: Ty) -> Expr {
        let span = value.span;
        let problem = match *usage {
            Use::Call(ref name) if &**name == "__enter__" => {
                "'{}' object does not support the context manager protocol".to_owned()
            }
            Use::Get(ref name) | Use::Set(ref name) | Use::Delete(ref name) | Use::Call(ref name) => {
                let name = self.text(name, span);
                return self.call_hook(Hook::RaiseUnsetAttribute, vec![value, name], span);
            }
            Use::IsInstance => return Expr::bool(false, span),
            Use::Compare { op: op @ (CmpOp::Eq | CmpOp::NotEq), .. } => {
                let is_same = self.same_object(value, operands[0].clone(), span);
                return if op == CmpOp::Eq { is_same } else { is_same.negated() };
            }
            Use::Compare { op, is_right } => {
                return self.raise_unsupported(op.as_str(), in_order(value, operands[0].clone(), is_right));
            }
            Use::Binary { op, in_place, is_right } => {
                let symbol = format!("{}{}", op.as_str(), if in_place { "=" } else { "" });
                return self.raise_unsupported(&symbol, in_order(value, operands[0].clone(), is_right));
            }
            Use::Item | Use::SetItem | Use::DeleteItem => {
                let lack = match usage {
                    Use::Item => "is not subscriptable",
                    Use::SetItem => "does not support item assignment",
                    _ => "doesn't support item deletion",
                };
                let item = operands.last().cloned().filter(|_| *usage == Use::SetItem);
                let key = if operands.len() < 3 {
                    self.type_name(operands[0].clone())
                } else {
                    self.text("slice", span)
                };
                let item = if let Some(item) = item { self.type_name(item) } else { self.text("", span) };
                let args = vec![self.type_name(value), key, item, self.text(lack, span)];
                return self.call_hook(Hook::RaiseBadSubscript, args, span);
            }
            Use::HasInstance => "isinstance() arg 2 must be a type, a tuple of types, or a union".to_owned(),
            Use::Invoke => "'{}' object is not callable".to_owned(),
            Use::Contains => {
                let args = vec![self.type_name(value), self.type_name(operands[0].clone())];
                return self.call_hook(Hook::RaiseNotContainer, args, span);
            }
            Use::Unary(op) => format!("bad operand type for unary {}: '{{}}'", op.as_str()),
            Use::Argument { ref name, .. } => format!("{name}() cannot take '{{}}' here"),
            Use::Visit(ref problem) => problem.to_string(),
            Use::As => {
                let members = self.program.types.members(result).into_iter();
                let mut names: Vec<_> = members.map(|member| self.program.show(member)).collect();
                names.sort_by_key(|name| name == "None");
                format!("expected {}, not {{}}", names.join(" or "))
            }
        };
        let Some((before, after)) = problem.rsplit_once("{}") else {
            return self.raise_type_error(&problem, span);
        };
        let args = vec![self.text(before, span), value, self.text(after, span)];
        self.call_hook(Hook::RaiseUnsuited, args, span)
    }

    fn raise_unsupported(&mut self, symbol: &str, operands: [Expr; 2]) -> Expr {
        let span = operands[0].span;
        let [left, right] = operands.map(|operand| self.type_name(operand));
        let args = vec![self.text(symbol, span), left, right];
        self.call_hook(Hook::RaiseUnsupported, args, span)
    }
}

fn in_order(value: Expr, other: Expr, is_right: bool) -> [Expr; 2] {
    if is_right { [other, value] } else { [value, other] }
}
