//! `__getattr__`, `__setattr__`, `__delattr__` and descriptors. The first three are compiled for each constant name.

use super::Key;
use crate::diagnostics::{Code, Span};
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, LocalId};
use crate::typeck::body::Body;
use crate::typeck::body::calls::{ATTRIBUTE, Argument};
use crate::typeck::declare::{Hook, Member, Side};
use crate::typeck::program::{Access, Found};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// Whether `value.name` may be more than the member that the type declares.
    pub fn is_intercepted(&mut self, ty: Ty, name: &str) -> bool {
        if matches!(self.program.types[ty], Type::Callable(..))
            && self.decls.reflection.assigned.contains(name)
        {
            return true;
        }
        if name == "__class__" || name == "__dict__" || self.is_library_state(ty, name) {
            return false;
        }
        let owner = self.program.table_owner(ty);
        if owner.is_some_and(|owner| self.program.in_table(owner, Some(name)).is_some()) {
            return !matches!(self.find_member(ty, name), Some(Found { member: Member::Method(_), .. }));
        }
        // Its table is filled by code that may not have been reached yet.
        if self.program.derives_from(ty, Hook::SimpleNamespace) && self.has_member(ty, "__getattr__") {
            return !self.has_member(ty, name);
        }
        if !self.decls.reflection.is_used || self.program.types.is_union(ty) {
            return false;
        }
        let is_tested = self.program.types.is_dynamic(ty)
            && self.decls.reflection.tested.contains(name)
            && !self.has_member(ty, name);
        let may_fail = match self.find_member(ty, name).map(|found| found.member) {
            Some(Member::Field(_)) => {
                self.find_field(ty, name).is_some_and(|field| self.program.field_decl(field).tracked)
            }
            Some(Member::Method(_) | Member::Value(_)) => false,
            Some(Member::Property(..)) | None => true,
        };
        let family: Vec<_> = self.program.subclass_types(ty).into_iter().chain([ty]).collect();
        is_tested
            || family.into_iter().any(|class| {
                may_fail && self.program.defines_own(class, "__getattr__")
                    || self.program.descriptor(class, name).is_some()
            })
    }

    /// The library's use of its own fields stands for C's, which nothing intercepts.
    fn is_library_state(&mut self, ty: Ty, name: &str) -> bool {
        self.side() == Side::Library
            && self.find_field(ty, name).is_some_and(|field| !self.program.is_own_class(field.owner))
    }

    /// `value.name`, for one that `is_intercepted`.
    pub fn intercepted_attribute(&mut self, object: Expr, (name, span): (&str, Span)) -> Expr {
        let mut steps = Vec::new();
        let (object, key) = (self.hold(object, &mut steps), self.constant_key(name, span));
        self.required(object, &key, span).after(steps)
    }

    pub(super) fn intercepted_value(&mut self, object: Expr, name: (&str, Span)) -> Expr {
        let catches = self.program.defines_own(object.ty, "__getattr__");
        let (found, key) = (self.find(object.clone(), name, catches), self.constant_key(name.0, name.1));
        let missing = self.program.missing();
        let declared = self.program.without(found.ty, missing);
        self.or_else(found, |this| {
            let value = this.last_resort(Access::Require, object, &key, name.1);
            if declared.is_void() || value.ty.is_void() {
                return value;
            }
            // What stands in for an attribute that is not set yet is held to that one's type.
            this.narrowed_for(value.clone(), declared).unwrap_or_else(|| {
                let message =
                    format!("`__getattr__` gives '{}' another type than it has when it is set", name.0);
                this.raise_type_error(&message, name.1).after(vec![value])
            })
        })
    }

    /// For an attribute that was not found.
    pub(super) fn last_resort(&mut self, access: Access, object: Expr, key: &Key, span: Span) -> Expr {
        match (self.call_interceptor("__getattr__", &object, key, None), access) {
            (Some(value), Access::Require) => value,
            (Some(value), _) => self.unless_attribute_error(value),
            (None, Access::Require) => self.raise_missing(object, key.text.clone(), span),
            (None, _) => self.missing(span),
        }
    }

    fn call_interceptor(
        &mut self,
        method: &str,
        object: &Expr,
        key: &Key,
        value: Option<Expr>,
    ) -> Option<Expr> {
        let found =
            self.find_member(object.ty, method).filter(|_| self.program.defines_own(object.ty, method))?;
        let mut callee = self.method_callee(object.clone(), found, method);
        callee.attribute = key.pattern.name().map(Into::into);
        let args = [key.text.clone()].into_iter().chain(value).map(Argument::from).collect();
        Some(self.call_def(callee, args, None, key.text.span))
    }

    /// In an instance for one name, the parameter is that constant unless it is assigned.
    pub fn fix_attribute_name(&mut self, def: DefId, params: &[LocalId]) {
        let name = self.scope().type_named(ATTRIBUTE).filter(|_| !self.decls.defs[def].is_nested);
        if let (Some(Type::Keyword(name)), Some(&local)) =
            (name.map(|ty| &self.program.types[ty]), params.first())
            && self.frame.variables[&local].last_binding == 0
            && self.decls.defs[def]
                .node
                .is_some_and(|node| node.parameters.args.len() + node.parameters.posonlyargs.len() > 1)
        {
            self.frame.constant_names.push((local, name.clone()));
        }
    }

    pub(super) fn intercept_change(
        &mut self,
        access: Access,
        object: &Expr,
        key: &Key,
        value: Option<Expr>,
    ) -> Option<Expr> {
        let method = match access {
            Access::Set => "__setattr__",
            Access::Delete => "__delattr__",
            _ => return None,
        };
        let call = self.call_interceptor(method, object, key, value)?;
        Some(Expr::statements(vec![call], key.text.span))
    }

    /// What a descriptor gives an instance.
    pub(super) fn described_value(&mut self, object: Expr, name: (&str, Span)) -> Option<Expr> {
        let (global, ty) = self.program.descriptor(object.ty, name.0)?;
        let mut value = self.global_value(global, name.1);
        if self.has_member(ty, "__get__") {
            let args = vec![object.clone(), self.type_of_value(object.clone())];
            value = self.method(value, "__get__", args, name.1);
            if self.has_member(ty, "__set__") || self.has_member(ty, "__delete__") {
                return Some(value);
            }
        }
        Some(self.unless_in_table(object, name, value))
    }

    /// What a descriptor gives its class.
    pub fn described_for_class(&mut self, class: Ty, name: (&str, Span)) -> Option<Expr> {
        let (global, _) =
            self.program.descriptor(class, name.0).filter(|&(_, ty)| self.has_member(ty, "__get__"))?;
        let (value, args) =
            (self.global_value(global, name.1), vec![Expr::none(name.1), self.type_value(class, name.1)]);
        Some(self.method(value, "__get__", args, name.1))
    }

    /// `value.name = ...` or `del value.name`, if that is more than a change to a declared member.
    pub fn intercepted_change(
        &mut self,
        object: &Expr,
        (name, span): (&str, Span),
        value: Option<&Expr>,
    ) -> Option<Expr> {
        let (access, method) =
            if value.is_some() { (Access::Set, "__setattr__") } else { (Access::Delete, "__delattr__") };
        let ty = object.ty;
        let is_function =
            self.program.is_function(self.program.unwrapped(ty)) && self.program.table_owner(ty).is_some();
        let is_in_table = self.find_field(ty, name).is_none()
            && self
                .program
                .table_owner(ty)
                .is_some_and(|owner| self.program.in_table(owner, Some(name)).is_some());
        let is_namespace = self.program.derives_from(ty, Hook::SimpleNamespace) && !self.has_member(ty, name);
        let mut family =
            self.program.subclass_types(ty).into_iter().chain([ty]).filter(|_| self.decls.reflection.is_used);
        let is_intercepted = is_function
            || is_namespace
            || is_in_table
            || matches!(self.program.types[ty], Type::Callable(..))
            || family.any(|class| {
                self.program.defines_own(class, method) || self.program.descriptor(class, name).is_some()
            });
        if !is_intercepted || self.is_library_state(ty, name) {
            return None;
        }
        let mut steps = Vec::new();
        let (object, key) = (self.hold(object.clone(), &mut steps), self.constant_key(name, span));
        let value = value.map(|value| self.hold(value.clone(), &mut steps));
        Some(self.reflect(access, object, &key, value, span).after(steps))
    }

    pub(super) fn assign_by_name(
        &mut self,
        access: Access,
        object: Expr,
        name: (&str, Span),
        value: Expr,
    ) -> Expr {
        let (ty, span, key) = (object.ty, name.1, self.constant_key(name.0, name.1));
        if let Some(call) = self.intercept_change(access, &object, &key, Some(value.clone())) {
            return call;
        }
        let descriptor = self.program.descriptor(ty, name.0);
        if let Some((global, _)) =
            descriptor.filter(|&(_, ty)| access != Access::SetOwn && self.has_member(ty, "__set__"))
        {
            let descriptor = self.global_value(global, span);
            return Expr::statements(
                vec![self.method(descriptor, "__set__", vec![object, value], span)],
                span,
            );
        }
        let member = self
            .find_member(ty, name.0)
            .map(|found| found.member)
            .filter(|_| self.program.unwrapped(ty) == ty);
        match (self.own_field(ty, name.0), member) {
            (Some(field), _)
                if access == Access::SetOwn
                    || access == Access::Store && !matches!(member, Some(Member::Property(..))) =>
            {
                self.assign_field(object, field, name, value)
            }
            _ if self.program.types.is_static(ty) && !self.program.is_function(ty) => {
                self.assign_declared(object, name, value)
            }
            (Some(_), _) | (_, Some(Member::Property(..))) => self.assign_declared(object, name, value),
            (_, Some(Member::Method(_))) => {
                let message =
                    format!("the method `{}` of `{}` cannot be replaced", name.0, self.program.show(ty));
                self.error_with_hint(
                    Code::ReadOnly,
                    span,
                    message,
                    Some("keep the function in a field of another name"),
                )
            }
            _ => self.store_in_table(object, &key, value, span),
        }
    }

    pub(super) fn delete_by_name(&mut self, access: Access, object: Expr, name: (&str, Span)) -> Expr {
        let (ty, span, key) = (object.ty, name.1, self.constant_key(name.0, name.1));
        if let Some(call) = self.intercept_change(access, &object, &key, None) {
            return call;
        }
        match self.program.descriptor(ty, name.0).filter(|_| access != Access::DeleteOwn) {
            Some((global, descriptor)) if self.has_member(descriptor, "__delete__") => {
                let descriptor = self.global_value(global, span);
                Expr::statements(vec![self.method(descriptor, "__delete__", vec![object], span)], span)
            }
            Some((_, descriptor)) if self.has_member(descriptor, "__set__") => self.error(
                Code::ReadOnly,
                span,
                format!("`{}` has no `__delete__`", self.program.show(descriptor)),
            ),
            _ if self.own_field(ty, name.0).is_some()
                || matches!(
                    self.find_member(ty, name.0),
                    Some(Found { member: Member::Property(..), .. })
                )
                || matches!(self.program.types[ty], Type::Module(_)) =>
            {
                self.delete_declared(object, name)
            }
            _ => self.delete_from_table(object, &key, span),
        }
    }

    /// `object.__setattr__` or `__delattr__`, by name or through `super()`. The first argument is
    /// the object.
    pub fn call_on_object(&mut self, method: &str, args: Vec<Argument<'a>>, span: Span) -> Option<Expr> {
        let access = match (method, args.len()) {
            _ if args.iter().any(|arg| arg.name.is_some() || arg.is_spread) => return None,
            ("__setattr__", 3) => Access::Store,
            ("__delattr__", 2) => Access::Discard,
            _ => return None,
        };
        Some(self.reflective_call(access, args, None, span))
    }
}
