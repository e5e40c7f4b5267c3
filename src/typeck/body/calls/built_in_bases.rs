//! Calls on a program's subclasses of the built-in types.

use super::arguments::Argument;
use super::select::Callee;
use crate::diagnostics::{Code, Span};
use crate::tree::types::Ty;
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{ALWAYS_REPLACEABLE, Side};
use crate::typeck::program::Action;
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// What a dispatcher does for a method that some subclass replaces, if one is needed. As under CPython, the
    /// library does not see a program's replacement of a container's method, unless it uses an operator from outside.
    pub(super) fn virtual_call(&mut self, ty: Ty, name: &str) -> Option<Action> {
        let container = self.program.types.class_of(ty).filter(|&class| self.decls.is_open_container(class));
        let Some(class) = container.filter(|_| self.program.is_added_below(ty, name)) else {
            return Some(Action::Call(name.into()));
        };
        let is_inside = self.scope().owner.is_some_and(|(own, _)| !self.decls.classes[own].params.is_empty());
        let is_unseen = self.side() == Side::Library
            && !ALWAYS_REPLACEABLE.contains(&name)
            && (is_inside || !name.ends_with("__"));
        let (built_in, own): (Vec<_>, Vec<_>) = self
            .decls
            .descendants(class)
            .into_iter()
            .partition(|&it| self.decls.is_library(self.decls.classes[it].module));
        let may_arrive = |subclass| {
            self.program.specialize_subclass(subclass, ty).is_none_or(|it| self.program.is_subtype(it, ty))
        };
        if !is_unseen && own.into_iter().any(may_arrive) {
            return Some(Action::Call(name.into()));
        }
        built_in
            .iter()
            .any(|&it| self.decls.classes[it].members.contains_key(name))
            .then(|| Action::CallBuiltIn(name.into()))
    }

    /// The library's method, for an object whose class is known.
    pub(super) fn call_built_in(
        &mut self,
        object: Expr,
        name: &str,
        args: Vec<Argument<'a>>,
        hint: Ty,
    ) -> Expr {
        let (span, mut steps) = (object.span, Vec::new());
        let base =
            self.program.ancestry(object.ty).into_iter().find(|&base| !self.program.is_own_class(base));
        let object = self.hold(object.convert(base.unwrap_or(Ty::ERROR)), &mut steps);
        if let Kind::Local(local) = object.kind {
            self.frame.exact = Some(local);
        }
        self.call_method(object, (name, span), args, Some(hint), span).after(steps)
    }

    /// What the `__new__` of `str`, `int` or `float` does for a subclass.
    pub(super) fn wrap_value(&mut self, ty: Ty, args: Vec<Argument<'a>>, span: Span) -> Option<Expr> {
        let (field, mut steps) = (self.program.mixed_in_field(ty)?, Vec::new());
        let base = self.program.field_type(field);
        let value = self.call_type(base, args, None, span);
        let value = self.coerce(value, base);
        let value = self.hold(value, &mut steps);
        let made = self.hold(Expr::apply(Op::New, [], ty, span), &mut steps);
        steps.push(self.store_field(made.clone(), field, value, span));
        Some(made.after(steps))
    }

    /// Whether a subclass of `str`, `int` or `float` goes to the library, other than into a container.
    pub(super) fn only_reads(&mut self, callee: &Callee, value: &Expr) -> bool {
        self.program.types.class_of(value.ty).and_then(|class| self.decls.value_base(class)).is_some()
            && self.decls.is_library(self.decls.defs[callee.def].module)
            && callee.owner.is_none_or(|owner| {
                let is_index = matches!(&*self.decls.defs[callee.def].name, "__getitem__" | "__getslice__")
                    && !self.has_member(owner, "keys");
                let base = self.program.mixed_in_type(value.ty).unwrap_or(Ty::ERROR);
                is_index
                    || self
                        .program
                        .types
                        .parts(owner)
                        .into_iter()
                        .all(|part| self.program.fit_type(base, part).is_none())
            })
    }

    /// A place of type `str`, `int` or `float` keeps only the value, which would show if the class replaces a method.
    pub fn as_base_value(&mut self, value: Expr) -> Expr {
        let class = self.program.types.class_of(value.ty).filter(|_| self.side() == Side::Program);
        let Some(method) = class.and_then(|class| self.decls.replaced_value_method(class)) else {
            return self.as_mixed_in(value);
        };
        let (class, base) =
            (self.program.show(value.ty), self.program.mixed_in_type(value.ty).unwrap_or(Ty::ERROR));
        let base = self.program.show(base);
        let message = format!("postc cannot keep the `{method}` of a `{class}` that is used as a `{base}`");
        let hint = format!("annotate the place as `{class}`, or convert the value with `{base}()`");
        self.error_with_hint(Code::Unsupported, value.span, message, Some(hint))
    }
}
