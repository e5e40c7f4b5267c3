//! What only some subclasses of a value's type have.

use super::narrowing::Split;
use crate::diagnostics::Span;
use crate::tree::types::{ClassId, Ty};
use crate::tree::{Expr, Op, Test};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;

impl Body<'_, '_> {
    /// `isinstance` with a class that is neither above nor below the value's, but has a subclass in common with it.
    pub(super) fn split_across(&mut self, value: &Expr, class: ClassId, test: Test) -> Option<Split> {
        let own = self.program.types.class_of(value.ty).filter(|_| !self.is_exact(value))?;
        let below = self.decls.common_descendants(own, class);
        let types: Option<Vec<_>> =
            below.iter().map(|&it| self.program.specialize_subclass(it, value.ty)).collect();
        let yes = match (types, test) {
            _ if below.is_empty() => return None,
            (Some(types), _) => self.program.union(&types),
            (None, Test::Subtype(wanted)) => wanted,
            (None, _) => value.ty,
        };
        Some(Split { test: value.clone().then_apply(Op::Test(test), Ty::BOOL), yes, no: value.ty })
    }

    /// The nearest subclasses that have a member which the program's class lacks, as a mixin's hosts do.
    pub fn subclasses_having(&mut self, ty: Ty, name: &str) -> Option<Ty> {
        if self.program.semantics.is_standard || !self.program.is_own_class(ty) {
            return None;
        }
        let mut found = self.program.subclass_types(ty);
        found.retain(|&subclass| self.has_member(subclass, name));
        (!found.is_empty()).then(|| self.program.union(&found))
    }

    /// The object as one of `subclasses`. Any other raises `AttributeError` for the member that it lacks.
    pub fn as_subclass(&mut self, object: Expr, subclasses: Ty, (name, span): (&str, Span)) -> Expr {
        let (is_exact, mut steps) = (self.is_exact(&object), Vec::new());
        let (object, name) = (self.hold(object, &mut steps), self.text(name, span));
        let raise = self.call_hook(Hook::RaiseUnsetAttribute, vec![object.clone(), name], span);
        if is_exact {
            return raise.after(steps);
        }
        let is = |subclass| object.clone().then_apply(Op::Test(Test::Subtype(subclass)), Ty::BOOL);
        let test = self
            .program
            .types
            .members(subclasses)
            .into_iter()
            .map(is)
            .fold(Expr::bool(false, span), Expr::or);
        steps.push(Expr::when(test.negated(), raise));
        object.convert(subclasses).after(steps)
    }
}
