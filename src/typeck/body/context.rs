//! The declarations and the program as this body sees them: from its module, its side and its numerics.

use ruff_python_ast as ast;

use super::Body;
use crate::tree::FieldRef;
use crate::tree::special::Special;
use crate::tree::types::{DefId, InstanceId, Ty};
use crate::typeck::declare::{Dialect, Scope, Side, Symbol};
use crate::typeck::program::{Annotator, Found, Source};

impl<'a> Body<'_, 'a> {
    /// What `name` or `module.name` means, if no local variable hides it.
    pub fn path(&self, expr: &ast::Expr) -> Option<Symbol> {
        let mut root = expr;
        while let ast::Expr::Attribute(attribute) = root {
            root = &attribute.value;
        }
        let name = &root.as_name_expr()?.id;
        let is_hidden = self.is_local(name)
            || self.scope().type_named(name).is_some()
            || self.class_body_value(name).is_some();
        if is_hidden { None } else { self.decls.path(self.scope().module, expr) }
    }

    pub fn special(&self, expr: &ast::Expr) -> Option<Special> {
        match self.path(expr)? {
            Symbol::Special(special) => Some(special),
            _ => None,
        }
    }

    pub fn is_tentative(&self) -> bool {
        self.frame.instance.is_some_and(|instance| self.program.instances[instance].is_tentative)
    }

    /// Whether it is compiled for the number of its arguments.
    pub(super) fn has_packs(&self) -> bool {
        self.frame
            .instance
            .and_then(|id| self.program.instances[id].def)
            .is_some_and(|def| self.decls.has_packs(def))
    }

    /// Whether it is a function of the library that may pass its arguments on to one of the program's.
    pub(super) fn forwards(&self) -> bool {
        self.frame.instance.is_some_and(|id| self.program.forwards(id))
    }

    pub fn source(&self) -> Option<&Source> {
        self.frame.instance.map(|instance| &self.program.instances[instance].source)
    }

    pub fn instance(&mut self, source: Source) -> InstanceId {
        self.program.instance_for(source, self.numerics)
    }

    pub(super) fn def_instance(&mut self, def: DefId, scope: Scope, params: Vec<Ty>) -> InstanceId {
        self.instance(Source::Def { def, scope, params })
    }

    pub fn side(&self) -> Side {
        self.decls.side(self.scope().module)
    }

    pub fn dialect(&self) -> Dialect {
        self.decls.dialect(self.scope().module)
    }

    pub fn find_member(&mut self, ty: Ty, name: &str) -> Option<Found> {
        self.program.find_member(self.side(), ty, name)
    }

    pub fn has_member(&mut self, ty: Ty, name: &str) -> bool {
        self.program.has_member(self.side(), ty, name)
    }

    pub fn find_field(&mut self, ty: Ty, name: &str) -> Option<FieldRef> {
        self.program.find_field(self.side(), ty, name)
    }

    pub(super) fn is_overridden(&self, ty: Ty, name: &str) -> bool {
        self.program.is_overridden(self.side(), ty, name)
    }

    /// The type for a field or container that is first given a `ty`. The library keeps each function's own.
    pub(super) fn generalized(&mut self, ty: Ty) -> Ty {
        if self.dialect().is_template { ty } else { self.program.generalized(ty) }
    }

    /// Reads an annotation that stands in this body.
    pub fn annotating<R>(&mut self, work: impl FnOnce(&mut Annotator<'_, 'a>) -> R) -> R {
        self.annotating_with(&[], work)
    }

    /// `calls` are those in it, each with the type of its value.
    fn annotating_with<R>(
        &mut self,
        calls: &[(&ast::Expr, Ty)],
        work: impl FnOnce(&mut Annotator<'_, 'a>) -> R,
    ) -> R {
        let frame = &self.frame;
        let values = |expr: &ast::Expr| match expr {
            ast::Expr::Name(name) => {
                let local = frame.local(&name.id)?;
                Some(frame.flow.locals.get(&local).map_or(frame.locals[local].ty, |state| state.ty))
            }
            _ => calls.iter().find(|(call, _)| std::ptr::eq(*call, expr)).map(|&(_, ty)| ty),
        };
        let (result, errors) = self.program.annotating_in_body(&frame.scope, &values, work);
        self.diagnostics.extend(errors);
        result
    }

    /// A generic class with its arguments. The library may compute those, as in `Map[type_of(source), T]`.
    pub(super) fn applied_type(&mut self, whole: &'a ast::Expr, args: &'a [ast::Expr]) -> Ty {
        let computed =
            if self.dialect().computes_types { args } else { &[] }.iter().filter(|arg| arg.is_call_expr());
        let calls: Vec<_> = computed.map(|call| (call, self.expr(call, None).ty)).collect();
        self.annotating_with(&calls, |annotator| annotator.annotation(whole))
    }

    pub fn annotation(&mut self, expr: &'a ast::Expr) -> Ty {
        self.annotating(|annotator| annotator.annotation(expr))
    }

    pub fn variable_annotation(&mut self, expr: &'a ast::Expr) -> Option<Ty> {
        self.annotating(|annotator| annotator.variable_annotation(expr))
    }
}
