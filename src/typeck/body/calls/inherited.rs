//! `super()`, which looks on from the method's class in the order of the object's.

use ruff_python_ast as ast;

use super::arguments::Argument;
use super::select::Callee;
use crate::diagnostics::{Code, Span};
use crate::resolve::did_you_mean;
use crate::tree::Expr;
use crate::tree::types::Ty;
use crate::typeck::body::Body;
use crate::typeck::body::expr::comparison_named;
use crate::typeck::declare::{DefKind, Hook, Member, Symbol};
use crate::typeck::program::{Action, Found};
use crate::typeck::report::Report;

const TOO_MANY_FOR_OBJECT: &str = "object.__init__() takes exactly one argument (the instance to initialize)";

impl<'a> Body<'_, 'a> {
    /// Aims a call of a method that is compiled for each class at the instance for its object's.
    pub(super) fn follow_final_class(&mut self, callee: &mut Callee) {
        if !self.decls.is_per_class(callee.def) {
            return;
        }
        if let Some(owner) = callee.owner {
            let as_one = |this: &mut Self, it: Expr| {
                if this.program.types.is_union(it.ty) { this.coerce(it, owner) } else { it }
            };
            callee.receiver = callee.receiver.take().map(|receiver| as_one(self, receiver));
        }
        let (Some(class), Some(receiver)) = (self.decls.defs[callee.def].class, &callee.receiver) else {
            return callee.owner = callee.makes.or(callee.owner);
        };
        if self.program.ancestor(receiver.ty, class).is_some() {
            callee.owner = Some(receiver.ty);
            if self.is_polymorphic(receiver) {
                callee.dispatch.get_or_insert(Action::Run(callee.def));
            }
        }
    }

    /// The receiver of the method that this code is in, and what `super()` finds for it.
    pub fn inherited(&mut self, node: &ast::ExprAttribute) -> Result<(Expr, Option<Found>), Expr> {
        let (name, span) = (&node.attr, self.span(&node.attr));
        let receiver = self.frame.receiver.map(|local| self.frame.locals[local].name.clone());
        let (Some((class, owner)), Some(receiver)) = (self.scope().owner, receiver) else {
            return Err(self.error(Code::BadDefinition, span, "`super()` is only for methods"));
        };
        let class = match node.value.as_call_expr().map_or(&[][..], |call| &call.arguments.args) {
            [] => class,
            [named, ast::Expr::Name(object)]
                if *object.id == *receiver
                    && let Some(Symbol::Class(named)) = self.decls.path(self.scope().module, named)
                    && self.decls.lineage(class).any(|base| base == named) =>
            {
                named
            }
            _ => return Err(self.unsupported(self.span(&*node.value), "`super()` with these arguments")),
        };
        Ok((self.name(&receiver, span), self.program.find_inherited(self.side(), owner, class, name)))
    }

    pub(super) fn call_inherited(
        &mut self,
        node: &ast::ExprAttribute,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let name = &node.attr;
        match self.inherited(node) {
            Ok((receiver, _))
                if !self.dialect().defines_builtins
                    && args.len() == 1
                    && comparison_named(name).is_some() =>
            {
                self.check_arguments(&mut args);
                self.inherited_comparison(receiver, name, args.remove(0).value)
            }
            Ok((receiver, Some(Found { member: Member::Method(def), owner, .. }))) => {
                let is_on_class = self.decls.defs[def].kind == DefKind::ClassMethod;
                let owner = if is_on_class { self.program.denoted_type(receiver.ty) } else { owner };
                self.call_def(
                    Callee { receiver: Some(receiver), ..Callee::new(def, Some(owner)) },
                    args,
                    hint,
                    span,
                )
            }
            Ok(_)
                if matches!(name.as_str(), "__init__" | "__init_subclass__")
                    && (args.is_empty() || self.is_lenient(span)) =>
            {
                self.refuse_arguments(args, TOO_MANY_FOR_OBJECT, span)
            }
            Ok((receiver, _)) if self.program.mixed_in_type(receiver.ty).is_some() => {
                let value = self.as_mixed_in(receiver);
                self.call_method(value, (name, span), args, hint, span)
            }
            Ok((receiver, None))
                if let Some(call) = self.call_on_object(
                    name,
                    [vec![receiver.clone().into()], args.clone()].concat(),
                    span,
                ) =>
            {
                call
            }
            // A mixin counts on the classes that follow it in a subclass.
            Ok(_) if self.scope().owner.is_some_and(|(_, owner)| self.program.is_joined_below(owner)) => {
                self.check_arguments(&mut args);
                let (hook, message) = match name.as_str() {
                    "__init__" => (Hook::RaiseTypeError, TOO_MANY_FOR_OBJECT),
                    other => (Hook::RaiseNoInherited, other),
                };
                let message = self.text(message, span);
                let raise = self.call_hook(hook, vec![message], span);
                Expr::zero(Ty::EMPTY, span)
                    .after(args.into_iter().map(|arg| arg.value).chain([raise]).collect())
            }
            Ok((receiver, _)) => {
                let hint = did_you_mean(
                    name,
                    self.program.member_names(self.side(), receiver.ty).iter().map(String::as_str),
                );
                self.error_with_hint(
                    Code::NoAttribute,
                    self.span(name),
                    format!("no base class has a method `{name}`"),
                    hint,
                )
            }
            Err(error) => error,
        }
    }
}
