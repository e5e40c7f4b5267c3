//! Giving a value to an annotated place, in which it keeps its class. `program/admission.rs` has the rules.
//!
//! A parameter or a variable takes the value's own type, as one with no annotation does. A field or a result is a
//! fact. A container that is given another class is refined, as one that started empty is.

use ruff_python_ast as ast;

use super::Body;
use crate::tree::Expr;
use crate::tree::types::{DefId, InstanceId, Ty, Type};
use crate::typeck::program::{Annotation, Dispatch, Fact, Holder, Source};

impl<'a> Body<'_, 'a> {
    /// Whether the annotations of this code admit.
    pub fn keeps_classes(&self) -> bool {
        self.decls.is_permissive(self.scope().module) && self.program.keeps_classes(self.numerics)
    }

    /// The same, of a function that this code calls.
    pub(super) fn is_kept_by(&self, def: DefId) -> bool {
        let def = &self.decls.defs[def];
        self.decls.is_permissive(def.module)
            && def.kernel.is_none()
            && self.program.keeps_classes(self.numerics)
    }

    /// `ty` is what `written` means here.
    pub(super) fn annotated(&self, ty: Ty, written: Option<&ast::Expr>) -> Annotation {
        Annotation { ty, converts: self.decls.converts(self.scope().module, written) }
    }

    /// The type that a value brings to a place.
    pub(super) fn arriving_type(&mut self, value: &Expr, annotation: Annotation) -> Ty {
        if annotation.converts && self.fit(value, annotation.ty).is_some() { annotation.ty } else { value.ty }
    }

    /// The type of a place that is given this value alone.
    pub(super) fn admitted_type(&mut self, value: &Expr, annotation: Annotation) -> Ty {
        let found = self.arriving_type(value, annotation);
        self.program.kept(found, annotation.ty)
    }

    /// A value as such a place holds it.
    pub(super) fn admitted(&mut self, value: Expr, annotation: Annotation) -> Expr {
        let kept = self.admitted_type(&value, annotation);
        let is_refused = self.fit(&value, kept).is_none() && self.fit(&value, annotation.ty).is_some();
        self.coerce(value, if is_refused { annotation.ty } else { kept })
    }

    /// An expression as the value of a place that nothing else is stored in.
    pub(super) fn expr_admitted(
        &mut self,
        node: &'a ast::Expr,
        annotation: Annotation,
        hint: Option<Ty>,
    ) -> Expr {
        let ty = hint.map_or(annotation.ty, |hint| self.program.kept(hint, annotation.ty));
        let value = self.converting(annotation.converts, |this| this.expr(node, Some(ty)));
        if self.keeps_classes() {
            let found = self.arriving_type(&value, annotation);
            let all = self.program.union(&[found, hint.unwrap_or(Ty::NEVER)]);
            let kept = self.program.kept(all, annotation.ty);
            self.coerce(value, kept)
        } else {
            self.coerce(value, annotation.ty)
        }
    }

    /// Makes room for a value in a place that other bodies see, and gives the type of that place.
    pub(super) fn admit(&mut self, holder: Holder, annotation: Annotation, value: &Expr) -> Ty {
        let found = self.arriving_type(value, annotation);
        self.frame.lessons.refined |= self.program.admit(holder, annotation.ty, found);
        self.program.held_type(holder, annotation.ty)
    }

    /// The place that holds the result of one of the program's functions, if its annotation admits.
    pub(super) fn result_place(&mut self, id: InstanceId) -> Option<(Holder, Annotation)> {
        let (def, scope) = match &self.program.instances[id].source {
            Source::Def { def, scope, .. } => (*def, scope),
            Source::Closure(call) => (self.program.instances[id].def?, &call.scope),
            &Source::Dispatch(Dispatch { result: ty, .. }) if ty != Ty::UNKNOWN && self.keeps_classes() => {
                return Some((Holder::Result(id), Annotation { ty, converts: false }));
            }
            _ => return None,
        };
        let scope = self.is_kept_by(def).then(|| scope.clone())?;
        let signature = self.program.signature(def, &scope);
        let ty = signature.generator.map_or(signature.result, |generator| generator.result)?;
        let written = self.decls.defs[def].node?.returns.as_deref();
        let annotation = Annotation { ty, converts: self.decls.converts(scope.module, written) };
        Some((self.program.result_holder(id), annotation))
    }

    /// Makes a place able to hold the container that a use of it wants.
    pub(super) fn refine_holder(&mut self, holder: Holder, annotation: Annotation, wanted: Ty) {
        if self.may_refine(annotation) {
            let wanted = self.as_refinement_of(annotation, wanted);
            self.frame.lessons.refined |= self.program.admit(holder, annotation.ty, wanted);
        }
    }

    /// The arguments of a call anew, if one is `None` where the callee has shown that it needs a wider container.
    pub(super) fn with_wider_absent(&mut self, callee: InstanceId, args: &[Expr]) -> Option<Vec<Expr>> {
        let (at, wider) = args.iter().enumerate().find_map(|(at, arg)| {
            let given = Some(arg.before_conversion())
                .filter(|it| it.ty != arg.ty && !self.program.holds_container(it.ty))?;
            let wanted = self.program.facts.read(Fact::Passed(callee, at))?;
            let is_wider = wanted != arg.ty && self.program.is_subtype(given.ty, wanted);
            is_wider.then(|| (at, given.clone().convert(wanted)))
        })?;
        Some([&args[..at], &[wider], &args[at + 1..]].concat())
    }

    /// The same, of the items of a generator that declares them.
    pub(super) fn refine_yielded(&mut self, generator: Ty, found: Ty, wanted: Ty) {
        if let Type::Generator(id, _) = self.program.types[generator]
            && let Some(annotation) = self.item_annotation(id)
            && self.program.yielded_by(id) == found
        {
            self.refine_holder(Holder::Item(id), annotation, wanted);
        }
    }

    /// Of what one of the program's generators yields, if that admits.
    pub(super) fn item_annotation(&self, id: InstanceId) -> Option<Annotation> {
        let def = &self.decls.defs[self.program.instances[id].def.filter(|&def| self.is_kept_by(def))?];
        let converts = self.decls.converts(def.module, def.node?.returns.as_deref());
        Some(Annotation { ty: self.program.signature_of_generator(id).item?, converts })
    }

    /// A container of ints is not widened for a power that may be a float. It tests that.
    pub(super) fn as_refinement_of(&mut self, annotation: Annotation, wanted: Ty) -> Ty {
        match self.program.tested_power(wanted, annotation.ty).filter(|_| self.frame.converts) {
            Some(power) => self.program.replaced(wanted, power, Ty::INT),
            None => wanted,
        }
    }

    /// A container that converts its items is not widened merely to spare one of them that.
    pub(super) fn may_refine(&self, annotation: Annotation) -> bool {
        self.program.widens_objects() && !(annotation.converts && self.frame.converts)
    }

    /// With `converts`, the displays in this code are made as the type that is wanted, whatever their items.
    pub(super) fn converting<R>(&mut self, converts: bool, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.frame.converts, converts);
        let result = work(self);
        self.frame.converts = outer;
        result
    }

    /// Whether the target of an assignment is, or is inside, a variable or a field that converts.
    pub(super) fn is_converting_target(&mut self, target: &ast::Expr) -> bool {
        let local = |this: &Self, node: &ast::Expr| this.own_local(&node.as_name_expr()?.id);
        match target {
            ast::Expr::Subscript(item) => self.is_converting_target(&item.value),
            ast::Expr::Attribute(member) => local(self, &member.value)
                .and_then(|object| self.find_field(self.frame.locals[object].ty, &member.attr))
                .is_some_and(|field| self.program.field_annotation(field).is_some_and(|it| it.converts)),
            _ => local(self, target)
                .and_then(|local| self.frame.variables[&local].admits)
                .is_some_and(|admits| admits.annotation.converts),
        }
    }

    /// Whether a container that is made here holds its items as they are, whatever type is wanted.
    pub(super) fn displays_keep_classes(&self) -> bool {
        self.keeps_classes() && !self.frame.converts && self.program.widens_objects()
    }

    /// `hint` for the items of a display, with room for the classes of these.
    pub(super) fn kept_hint(&mut self, values: &[&Expr], hint: Ty) -> Ty {
        if !self.displays_keep_classes() {
            return hint;
        }
        let found = self.program.union(&values.iter().map(|value| value.ty).collect::<Vec<_>>());
        if self.program.may_be_reciprocal(found, hint) { found } else { self.program.kept(found, hint) }
    }

    /// As `prefer`, but the value keeps its class.
    pub(super) fn prefer_kept(&mut self, value: Expr, hint: Option<Ty>) -> Expr {
        let hint = hint.map(|hint| self.kept_hint(&[&value], hint));
        self.prefer(value, hint)
    }
}
