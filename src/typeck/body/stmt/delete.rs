//! `del`.

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, GlobalId, Op};
use crate::typeck::body::rebound::Rebound;
use crate::typeck::body::{Body, Place};
use crate::typeck::declare::{Hook, Member, Symbol, deleter_of};
use crate::typeck::program::{Action, Use};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub(super) fn delete(&mut self, targets: &'a [ast::Expr], span: Span) -> Expr {
        let steps = targets.iter().map(|target| self.delete_target(target)).collect();
        Expr::statements(steps, span)
    }

    fn delete_target(&mut self, target: &'a ast::Expr) -> Expr {
        let span = self.span(target);
        let (step, stale) = match target {
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                return self.delete(elts, span);
            }
            ast::Expr::Name(name) => (self.delete_name(&name.id, span), Place::of(target)),
            ast::Expr::Attribute(attribute) => {
                let object = self.expr(&attribute.value, None);
                (
                    self.delete_attribute(object, (&attribute.attr, self.span(&attribute.attr))),
                    Place::of(target),
                )
            }
            ast::Expr::Subscript(item) => {
                let container = self.expr(&item.value, None);
                let key = self.subscript_key(&container, &item.slice);
                // The later items of a list move down.
                Place::of(&item.value).iter().for_each(|place| self.frame.flow.forget_inside(place));
                (self.delete_item(container, key, span), None)
            }
            _ => (self.unsupported(span, "this target"), None),
        };
        stale.iter().for_each(|place| self.forget(place));
        step
    }

    fn delete_name(&mut self, name: &str, span: Span) -> Expr {
        if let Some(Rebound::Global(global)) = self.rebound_named(name) {
            return self.delete_global(global, span);
        }
        let Some(local) = self.own_local(name) else { return self.name(name, span) };
        let check = self.read_local(local, span).without_value();
        Expr::statements([check].into_iter().chain(self.unbind(name, span)).collect(), span)
    }

    fn delete_global(&mut self, global: GlobalId, span: Span) -> Expr {
        let check = self.global_value(global, span).without_value();
        Expr::apply(Op::UnsetGlobal(global), [], Ty::NONE, span).after(vec![check])
    }

    pub fn delete_attribute(&mut self, object: Expr, name: (&str, Span)) -> Expr {
        let object = self.thread_storage(object, Some(name.0));
        self.intercepted_change(&object, name, None).unwrap_or_else(|| self.delete_declared(object, name))
    }

    pub fn delete_declared(&mut self, object: Expr, (name, span): (&str, Span)) -> Expr {
        let ty = object.ty;
        match self.program.types[ty] {
            _ if ty.is_void() => return object,
            Type::Union(_) => {
                return self.per_member(object, |this, member| this.delete_attribute(member, (name, span)));
            }
            Type::Module(module)
                if let Some(Symbol::Variable(global)) = self.decls.exported(module, name)
                    && self.program.global(global).is_rebound =>
            {
                return self.delete_global(global, span);
            }
            _ if ty == Ty::ANY => {
                return self.use_any(object, Use::Delete(name.into()), Vec::new(), Ty::NONE, span);
            }
            _ if self.program.is_hook(ty, Hook::PyObject) => {
                let name = self.text(name, span);
                return self.library_method(object, "_delattr", vec![name], span);
            }
            _ if self.is_polymorphic(&object)
                && (self.program.types.is_dynamic(ty) || self.is_overridden(ty, name)) =>
            {
                return self.dispatch(object, Action::Delete(name.into()), Vec::new(), Ty::NONE, span);
            }
            _ => {}
        }
        let is_frozen =
            self.program.types.class_of(ty).is_some_and(|class| self.decls.classes[class].is_frozen);
        match (self.find_member(ty, name).map(|found| found.member), self.find_field(ty, name)) {
            (Some(Member::Property(getter, _)), _) if self.decls.defs[getter].is_cached => {
                self.delete_field(object, &format!("cached {name}"), name, span)
            }
            (Some(Member::Property(..)), _) if self.has_member(ty, &deleter_of(name)) => {
                self.method(object, &deleter_of(name), Vec::new(), span)
            }
            (_, Some(field)) if self.program.field_decl(field).tracked && !is_frozen => {
                self.delete_field(object, name, name, span)
            }
            (None, _) if !self.program.is_class_value(ty) => self.no_attribute(ty, (name, span)),
            _ => {
                let message = format!("`{name}` of `{}` cannot be deleted", self.program.show(ty));
                let hint = "`del` removes an instance's own field, or calls a property's deleter; assign `None` instead";
                self.error_with_hint(Code::ReadOnly, span, message, Some(hint))
            }
        }
    }

    fn delete_field(&mut self, object: Expr, field: &str, shown: &str, span: Span) -> Expr {
        let Some(field) = self.find_field(object.ty, field) else { return Expr::error(span) };
        let mut steps = Vec::new();
        let (object, name) = (self.hold(object, &mut steps), self.text(shown, span));
        let raise = self.call_hook(Hook::RaiseUnsetAttribute, vec![object.clone(), name], span);
        steps.push(Expr::when(object.clone().then_apply(Op::FieldIsSet(field), Ty::BOOL).negated(), raise));
        object.then_apply(Op::UnsetField(field), Ty::NONE).after(steps)
    }
}
