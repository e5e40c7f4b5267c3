//! Module variables, class attributes and default arguments, as seen from outside the top level.

use ruff_python_ast as ast;

use super::Source;
use crate::diagnostics::Span;
use crate::resolve::{ModuleId, Origin};
use crate::typeck::Checker;
use crate::typeck::body::Frame;
use crate::typeck::declare::{Global, GlobalSource, Scope};
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Function, GlobalId, Inlining, Kind, Op};
use crate::typeck::types::{InstanceId, Name, Ty, Type};

pub fn is_set(global: GlobalId, span: Span) -> Expr {
    Expr::new(Kind::GlobalIsSet(global), Ty::BOOL, span)
}

impl<'a> Checker<'a> {
    pub fn global_name(&self, id: GlobalId) -> String {
        format!("{}.{}", self.modules.table[self.globals[id].scope.module].name, self.globals[id].name)
    }

    pub fn global_type(&mut self, id: GlobalId) -> Ty {
        match self.globals[id].source {
            GlobalSource::TopLevel => self.check_top_level(self.globals[id].scope.module),
            GlobalSource::Lazy | GlobalSource::Foreign(_) => {
                let initializer = self.instance(Source::Lazy(id));
                self.check_instance(initializer);
                self.declaration_errors.append(&mut self.instances[initializer].diagnostics);
            }
            GlobalSource::Internal => {}
        }
        let Global { ty, annotation, ref scope, .. } = self.globals[id];
        let scope = scope.clone();
        ty.or_else(|| self.declaring(scope, |this| this.variable_annotation(annotation?)))
            .unwrap_or(Ty::ERROR)
    }

    pub fn global_value(&mut self, id: GlobalId, span: Span) -> Expr {
        let ty = self.global_type(id);
        if let Some(constant) = &self.globals[id].constant {
            return Expr { span, ..constant.clone() };
        }
        if ty == Ty::ERROR {
            return Expr::error(span);
        }
        self.globals[id].ty = Some(ty);
        let otherwise = if self.globals[id].source == GlobalSource::TopLevel {
            let name = self.text(&self.globals[id].name.clone(), span);
            self.call_hook(Hook::RaiseUnboundGlobal, vec![name], span)
        } else {
            Expr::apply(Op::Call(self.instance(Source::Lazy(id))), [], Ty::NONE, span)
        };
        Expr::new(Kind::Global(id), ty, span).after(vec![Expr::when(is_set(id, span).negated(), otherwise)])
    }

    /// A variable that is assigned once, to a literal, is that literal wherever it is read.
    pub fn note_constant(&mut self, id: GlobalId, value: &Expr) -> bool {
        let global = &self.globals[id];
        let declared = global
            .annotation
            .filter(|&annotation| self.special(annotation).is_none_or(|special| special.name() != "Final"));
        let is_exact = declared.is_none_or(|annotation| self.annotation(annotation) == value.ty);
        if self.globals[id].value.is_none() || value.constant().is_none() || value.ty.is_void() || !is_exact {
            return false;
        }
        let constant = if declared.is_some() { value.clone().with_fixed_type() } else { value.clone() };
        if declared.is_some() {
            self.check_literals(value);
        }
        (self.globals[id].ty, self.globals[id].constant) = (Some(value.ty), Some(constant));
        true
    }

    /// The value of a global with one assignment, as its annotation's type if it has one.
    pub(super) fn initial_value(&mut self, id: GlobalId, source: &'a ast::Expr) -> Expr {
        if let Some(at) = self.globals[id].position {
            let (span, counted) =
                (self.span(source), source.as_call_expr().filter(|call| call.arguments.len() == 1));
            let is_counted =
                counted.is_some_and(|call| self.path(&call.func) == Some(self.hook(Hook::Range)));
            let (all, index) = (self.expr(source, None), Expr::int(at as i128, span));
            return if is_counted { index } else { self.item(all, vec![index], span) };
        }
        match self.globals[id].annotation.and_then(|annotation| self.variable_annotation(annotation)) {
            Some(ty) => self.expr_as(source, ty).convert(ty),
            None => self.expr(source, None),
        }
    }

    pub(super) fn lazy_initializer(&mut self, instance: InstanceId, id: GlobalId) -> Function {
        let (scope, source) = (self.globals[id].scope.clone(), self.globals[id].source.clone());
        let (module, hooks) = (scope.module, self.modules.library("builtins").unwrap_or(scope.module));
        let scope = if source == GlobalSource::Lazy { scope } else { Scope::of(hooks) };
        self.in_frame(Frame::new(scope, Some(instance)), |this| {
            let span = this.globals[id].value.map_or(this.nowhere(), |value| this.span(value));
            let body = this.until_settled(span, |this| {
                let value = match (&source, this.globals[id].value) {
                    (GlobalSource::Foreign(name), _) => this.import_foreign(module, name.as_deref(), span),
                    (_, Some(value)) => this.initial_value(id, value),
                    (_, None) => this.unsupported(
                        span,
                        &format!("`{}`, which is not assigned exactly once", this.global_name(id)),
                    ),
                };
                this.globals[id].ty = Some(value.ty);
                let store = if this.note_constant(id, &value) {
                    Expr::none(span)
                } else {
                    value.then_apply(Op::SetGlobal(id), Ty::NONE)
                };
                this.return_value(Expr::none(span)).after(vec![store])
            });
            Function {
                inlining: Inlining::Cold,
                ..this.finish_function("<module>", span, Vec::new(), Ty::NONE, body)
            }
        })
    }

    fn import_foreign(&mut self, module: ModuleId, name: Option<&str>, span: Span) -> Expr {
        let Some(name) = name else {
            let name = self.text(&self.modules.table[module].name, span);
            return self.call_hook(Hook::ImportExtension, vec![name], span);
        };
        let args = vec![self.foreign_value(module, None, span), self.text(name, span)];
        self.call_hook(Hook::ImportFrom, args, span)
    }

    /// An extension module, or a name in one.
    pub fn foreign_value(&mut self, module: ModuleId, name: Option<Name>, span: Span) -> Expr {
        let global = *self.memo.foreign.entry((module, name.clone())).or_insert_with(|| {
            self.globals.push(Global::new(
                name.as_deref().unwrap_or("module"),
                Scope::of(module),
                GlobalSource::Foreign(name.clone()),
            ))
        });
        self.global_value(global, span)
    }

    pub fn module_value(&mut self, module: ModuleId, span: Span) -> Expr {
        match self.modules.table[module].origin {
            Origin::Extension => self.foreign_value(module, None, span),
            _ => Expr::zero(self.types.intern(Type::Module(module)), span),
        }
    }

    pub fn default_variable(&mut self, value: &'a ast::Expr, scope: &Scope) -> GlobalId {
        let span = crate::resolve::span(self.modules.table[scope.module].file, value);
        *self.memo.defaults.entry(span).or_insert_with(|| {
            self.globals.push(Global {
                value: Some(value),
                ..Global::new("default", Scope::of(scope.module), GlobalSource::TopLevel)
            })
        })
    }

    pub fn internal_variable(&mut self, owner: InstanceId, name: &str, ty: Ty) -> GlobalId {
        let global = Global {
            ty: Some(ty),
            ..Global::new(name, Scope::of(self.scope().module), GlobalSource::Internal)
        };
        *self.memo.internal_variables.entry(owner).or_insert_with(|| self.globals.push(global))
    }
}
