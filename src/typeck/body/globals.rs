//! Module variables, class attributes and default arguments, as seen from outside the top level.

use ruff_python_ast as ast;

use super::Body;
use crate::diagnostics::Span;
use crate::options::Artifact;
use crate::resolve::{ModuleId, Origin};
use crate::tree::types::{Name, Ty, Type};
use crate::tree::{Expr, Function, GlobalId, Inlining, Kind, Op};
use crate::typeck::declare::{Global, GlobalSource, Hook, Scope, Symbol};
use crate::typeck::program::Fact;
use crate::typeck::report::Report;

pub fn is_set(global: GlobalId, span: Span) -> Expr {
    Expr::new(Kind::GlobalIsSet(global), Ty::BOOL, span)
}

impl<'a> Body<'_, 'a> {
    pub(super) fn global_value(&mut self, id: GlobalId, span: Span) -> Expr {
        let value = self.stored_value(id, span);
        if !self.is_shared(id) || value.ty.is_void() {
            return value;
        }
        let name = self.text(&self.decls.globals[id].name, span);
        self.call_hook(Hook::ReadShared, vec![name, value], span)
    }

    /// Whether the interpreter has this variable too.
    pub(super) fn is_shared(&self, id: GlobalId) -> bool {
        (id.0 as usize) < self.decls.globals.len() && self.decls.is_shared_with_interpreter(id)
    }

    /// What follows a store to such a variable.
    pub(super) fn share_stored(&mut self, id: GlobalId, span: Span) -> Expr {
        let args = vec![self.text(&self.decls.globals[id].name, span), self.stored_value(id, span)];
        self.call_hook(Hook::WriteShared, args, span)
    }

    fn stored_value(&mut self, id: GlobalId, span: Span) -> Expr {
        if let Some(Some(value)) = self.frame.unfinished.get(&id) {
            return match value.constant() {
                Some(_) => Expr { span, ..value.clone() },
                None => {
                    self.unsupported(span, "the use of a member that is not a constant in its enum's body")
                }
            };
        }
        match self.program.global(id).source {
            GlobalSource::Unbound => return self.raise_unbound(id, span),
            GlobalSource::Class(class) => return self.symbol_value(&Symbol::Class(class), span),
            _ => {}
        }
        let ty = self.program.global_type(id);
        if let Some(constant) = self.program.constant(id) {
            return Expr { span, ..constant.clone() };
        }
        if ty == Ty::ERROR {
            return Expr::error(span);
        }
        if self.program.global(id).typed_as.is_some() {
            return self.inherited_value(id, ty, span);
        }
        let otherwise = if self.program.global(id).source == GlobalSource::TopLevel {
            self.raise_unbound(id, span)
        } else {
            Expr::apply(Op::Call(self.instance(self.program.initializer(id))), [], Ty::NONE, span)
        };
        Expr::new(Kind::Global(id), ty, span).after(vec![Expr::when(is_set(id, span).negated(), otherwise)])
    }

    fn raise_unbound(&mut self, id: GlobalId, span: Span) -> Expr {
        let name = self.text(&self.program.global(id).name.clone(), span);
        let Global { scope: Scope { class_body: Some(class), .. }, value: None, .. } =
            *self.program.global(id)
        else {
            return self.call_hook(Hook::RaiseUnboundGlobal, vec![name], span);
        };
        let class = self.text(&self.decls.classes[class].name, span);
        self.call_hook(Hook::RaiseUnsetClassAttribute, vec![class, name], span)
    }

    /// A variable that is assigned once, to a literal, is that literal wherever it is read.
    pub(super) fn note_constant(&mut self, id: GlobalId, value: &Expr) -> bool {
        let declared = self.program.global(id).annotation.filter(|_| self.program.has_declared_type(id));
        let is_exact = declared.is_none_or(|written| {
            let ty = self.annotation(written);
            let annotation = self.annotated(ty, Some(written));
            value.ty == if self.keeps_classes() { self.admitted_type(value, annotation) } else { ty }
        });
        if self.program.global(id).value.is_none()
            || value.constant().is_none()
            || value.ty.is_void()
            || !is_exact
        {
            return false;
        }
        let constant = if declared.is_some() { value.clone().with_fixed_type() } else { value.clone() };
        if declared.is_some() {
            self.check_literals(value);
        }
        self.program.set_constant(id, constant);
        true
    }

    /// The value of a global with one assignment, as its annotation's type if it has one.
    pub(super) fn initial_value(&mut self, id: GlobalId, source: &'a ast::Expr) -> Expr {
        if let Some(at) = self.program.global(id).position {
            let (span, counted) =
                (self.span(source), source.as_call_expr().filter(|call| call.arguments.len() == 1));
            let is_counted =
                counted.is_some_and(|call| self.path(&call.func) == Some(self.decls.hook(Hook::Range)));
            let (all, index) = (self.expr(source, None), Expr::int(at as i128, span));
            return if is_counted { index } else { self.item(all, vec![index], span) };
        }
        let written = self.program.global(id).annotation;
        match written.and_then(|annotation| self.variable_annotation(annotation)) {
            Some(ty) => {
                let wanted =
                    self.keeps_classes().then(|| self.program.facts.read(Fact::Wanted(id))).flatten();
                let value = self.expr_admitted(source, self.annotated(ty, written), wanted);
                if value.ty.is_void() { value.convert(ty) } else { value }
            }
            None => self.expr(source, None),
        }
    }

    /// What gives a global its value, and so its type.
    pub(super) fn store_global(&mut self, id: GlobalId, value: Expr) -> Expr {
        self.program.facts.set(Fact::Global(id), value.ty);
        value.then_apply(Op::SetGlobal(id), Ty::NONE)
    }

    pub fn lazy_initializer(&mut self, id: GlobalId) -> Function {
        let Global { source, value, scope, .. } = self.program.global(id);
        let (source, value, module) = (source.clone(), *value, scope.module);
        let span = value.map_or(self.decls.nowhere(), |value| self.span(value));
        let body = self.until_settled(span, |this| {
            if let Some(class) = this.program.enum_of(id) {
                let (ty, mut steps) = (this.program.class_type(class, &[]), Vec::new());
                this.define_enum(class, ty, &mut steps);
                return this.return_value(Expr::none(span)).after(steps);
            }
            let value = match (&source, value) {
                (GlobalSource::Foreign(name), _) => this.import_foreign(module, name.as_deref(), span),
                (_, Some(value)) => this.initial_value(id, value),
                (_, None) => this.unsupported(
                    span,
                    &format!("`{}`, which is not assigned exactly once", this.program.global_name(id)),
                ),
            };
            let store = match this.rebound_global(id) {
                Some(variable) => this.store_alone(variable, value).0,
                None if this.note_constant(id, &value) => Expr::none(span),
                None => this.store_global(id, value),
            };
            this.return_value(Expr::none(span)).after(vec![store])
        });
        Function {
            inlining: Inlining::Cold,
            ..self.finish_function("<module>", span, Vec::new(), Ty::NONE, body)
        }
    }

    pub(super) fn import_foreign(&mut self, module: ModuleId, name: Option<&str>, span: Span) -> Expr {
        let is_embedded =
            self.decls.modules.table[module].is_interpreted && self.program.artifact != Artifact::Extension;
        let Some(name) = name else {
            let name = self.text(&self.decls.modules.table[module].name, span);
            let hook = if is_embedded { Hook::ImportInterpreted } else { Hook::ImportExtension };
            return self.call_hook(hook, vec![name], span);
        };
        let args = vec![self.foreign_value(module, None, span), self.text(name, span)];
        let is_package = self.decls.modules.table[module].is_interpreted;
        self.call_hook(if is_package { Hook::ImportFromInterpreted } else { Hook::ImportFrom }, args, span)
    }

    /// An extension module, or a name in one.
    pub(super) fn foreign_value(&mut self, module: ModuleId, name: Option<Name>, span: Span) -> Expr {
        let global = self.program.foreign_variable(module, name);
        self.global_value(global, span)
    }

    pub(super) fn module_value(&mut self, module: ModuleId, span: Span) -> Expr {
        match self.decls.modules.table[module].origin {
            Origin::Extension => self.foreign_value(module, None, span),
            _ => Expr::zero(self.program.types.intern(Type::Module(module)), span),
        }
    }
}
