//! The class that a value has at run time.

use ruff_python_ast::CmpOp;

use super::narrowing::Split;
use crate::diagnostics::{Code, Span};
use crate::tree::Expr;
use crate::tree::types::{ClassId, Ty, Type};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::program::Action;
use crate::typeck::report::Report;

impl Body<'_, '_> {
    /// The class of a value that is exactly a `ty`.
    pub fn class_of_exact(&mut self, ty: Ty, span: Span) -> Expr {
        let is_dict = self.program.flavor(ty) == Some(Flavor::TypedDict);
        let dict = self.decls.hook_class(Hook::Dict);
        let ty = if is_dict { self.program.ancestor(ty, dict).unwrap_or(ty) } else { ty };
        self.type_value(ty, span)
    }

    /// A class as it is compared and boxed; any other value unchanged.
    pub fn erased_value(&mut self, value: Expr) -> Expr {
        if !self.program.types.members(value.ty).into_iter().any(|member| self.program.is_class_value(member))
        {
            return value;
        }
        self.per_member(value, |this, class| match this.program.types[class.ty].clone() {
            Type::SubclassOf(base) if base != Ty::OBJECT && !this.program.has_one_form(base) => {
                let (result, span) = (this.program.types.intern(Type::SubclassOf(Ty::OBJECT)), class.span);
                this.dispatch(class, Action::Erase, Vec::new(), result, span)
            }
            _ => match this.program.erased(class.ty) {
                same if same == class.ty => class,
                erased => Expr::zero(erased, class.span).after(vec![class]),
            },
        })
    }

    pub(super) fn are_of_one_class(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let is_fixed = |this: &Self, value: &Expr| {
            !this.program.types.is_dynamic(value.ty) && !this.program.types.is_union(value.ty)
        };
        if is_fixed(self, &left) && is_fixed(self, &right) && !self.program.may_be_related(left.ty, right.ty)
        {
            return Expr::bool(false, span);
        }
        let [left, right] = [left, right].map(|value| self.type_of_value(value));
        self.compare(CmpOp::Is, left, right, span)
    }

    /// `isinstance` with a protocol, of a held value that is no union.
    pub(super) fn split_protocol(&mut self, value: Expr, protocol: ClassId) -> Split {
        let (ty, span) = (value.ty, value.span);
        let class = &self.decls.classes[protocol];
        let mut decorators = class.node.decorator_list.iter();
        if !self.decls.is_library(class.module)
            && !decorators
                .any(|it| crate::resolve::top_level_flag(&it.expression) == Some("runtime_checkable"))
        {
            let message = format!("`{}` cannot be tested for at run time", class.name);
            let test =
                self.error_with_hint(Code::BadArguments, span, message, Some("mark it `@runtime_checkable`"));
            return Split { test, yes: Ty::ERROR, no: ty };
        }
        if let Some(passes) = self.known_to_satisfy(&value, protocol) {
            return Split::always(passes, &value);
        }
        let yes = match self.program.types.class_of(ty) {
            None if ty == Ty::OBJECT => self.program.narrowed_to(protocol).unwrap_or(ty),
            Some(class) if !self.program.satisfies(ty, protocol) => {
                let mut found = self.program.subclass_types(ty);
                let is_complete = found.len() == self.decls.descendants(class).len();
                found.retain(|&subclass| self.program.satisfies(subclass, protocol));
                if is_complete { self.program.union(&found) } else { ty }
            }
            _ => ty,
        };
        Split {
            test: self.dispatch(value, Action::Satisfies(protocol), Vec::new(), Ty::BOOL, span),
            yes,
            no: ty,
        }
    }

    /// `None` where only the value's class at run time can tell.
    pub fn known_to_satisfy(&mut self, value: &Expr, protocol: ClassId) -> Option<bool> {
        let passes = self.program.satisfies(value.ty, protocol);
        if !self.is_polymorphic(value) {
            return Some(passes);
        }
        let Some(class) = self.program.types.class_of(value.ty) else {
            return (passes && self.decls.classes[protocol].name != "Hashable").then_some(true);
        };
        let below = self.decls.descendants(class);
        let agrees = |subclass: ClassId| {
            let args = vec![Ty::EMPTY; self.decls.classes[subclass].params.len()];
            let subclass = self
                .program
                .specialize_subclass(subclass, value.ty)
                .unwrap_or_else(|| self.program.class_type(subclass, &args));
            self.program.satisfies(subclass, protocol) == passes
        };
        below.into_iter().all(agrees).then_some(passes)
    }
}
