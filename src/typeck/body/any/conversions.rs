//! Putting a value in an `Any`, and taking it out as some type.

use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::program::{Action, Fact, Source, Use};

/// Containers that nest more deeply than this keep their inferred types.
const DEEPEST_WIDENING: usize = 6;
/// The alias of `Any` by which a `@typed_by_use` function names the type of its result.
const WANTED: &str = "Wanted";

impl Body<'_, '_> {
    pub fn boxed_as_any(&mut self, value: Expr) -> Expr {
        let value = self.fit_for_any(value);
        self.per_member(value, |this, value| match this.program.types[value.ty] {
            _ if value.ty == Ty::ANY || value.ty.is_void() => value,
            _ if this.program.types.is_dynamic(value.ty) => {
                let span = value.span;
                this.dispatch(value, Action::Erase, Vec::new(), Ty::ANY, span)
            }
            // One type for every length and mixture, which keeps the cases of each operation few.
            Type::Tuple(_) => {
                let tuple = this.program.hook_type(Hook::Tuple, &[Ty::ANY]);
                this.coerce(value, tuple).convert(Ty::ANY)
            }
            _ => {
                this.program.note_boxed(value.ty);
                this.erased_value(value).convert(Ty::ANY)
            }
        })
    }

    /// A value whose containers, where their types are ours to choose, take what is stored through an `Any`.
    pub fn fit_for_any(&mut self, value: Expr) -> Expr {
        let wanted = self.program.as_stored_through_any(value.ty, DEEPEST_WIDENING);
        if wanted == value.ty {
            value
        } else if matches!(value.kind, Kind::Display(..)) {
            self.prefer(value, Some(wanted))
        } else {
            self.refine(&value, wanted);
            value
        }
    }

    /// `value` is an `Any`, or a container of them.
    pub fn unboxed_as(&mut self, value: Expr, wanted: Ty) -> Expr {
        let span = value.span;
        self.made_as(&value, wanted).unwrap_or_else(|| self.use_any(value, Use::As, Vec::new(), wanted, span))
    }

    /// A call of a `@typed_by_use` function, compiled to make the container that its result was to be converted to.
    fn made_as(&mut self, value: &Expr, wanted: Ty) -> Option<Expr> {
        let Kind::Apply(Op::Call(callee), operands) = &value.kind else { return None };
        let Source::Def { def, scope, params } = self.program.instances[*callee].source.clone() else {
            return None;
        };
        let container = self.program.without(wanted, Ty::NONE);
        let is_suited = self.decls.defs[def].is_typed_by_use
            && value.ty == Ty::ANY
            && (self.program.is_container(container)
                || self.program.flavor(container) == Some(Flavor::TypedDict))
            && !self.program.types.is_incomplete(wanted);
        is_suited.then(|| {
            let scope = scope.with_types(&[WANTED.into()], &[wanted]);
            let callee = self.program.instance_for(Source::Def { def, scope, params }, self.numerics);
            Expr::apply(Op::Call(callee), operands.clone(), wanted, value.span)
        })
    }

    /// What was in an `Any` as a `wanted`. Its type may be less precise than the one that it was made with.
    pub(super) fn exactly_as(&mut self, value: Expr, wanted: Ty) -> Expr {
        if self.fit(&value, wanted).is_some() {
            return self.coerce(value, wanted);
        }
        let span = value.span;
        for member in self.program.types.members(wanted) {
            let converted = match self.program.types[member] {
                Type::Tuple(_) if self.program.is_hook(value.ty, Hook::Tuple) => {
                    let kind = self.type_value(member, span);
                    self.call_hook(Hook::AsFixedTuple, vec![value, kind], span)
                }
                _ if self.program.is_castable(value.ty, member) => self.cast_number(value, member),
                _ => continue,
            };
            return self.coerce(converted, wanted);
        }
        match self.program.container_base(value.ty) {
            Some(base)
                if self
                    .program
                    .types
                    .members(wanted)
                    .iter()
                    .any(|&it| self.program.is_same_container(base, it)) =>
            {
                // Where the two differ only in the classes of their numbers, its maker can allow for those.
                for member in self.program.types.members(wanted) {
                    let admits = self.program.is_same_container(base, member)
                        && self.program.kept(member, base) == member;
                    if admits {
                        self.program.widen_fact(Fact::Mixed(base), member);
                    }
                }
                let (expected, found) = (self.program.show(wanted), self.program.show(value.ty));
                self.raise_type_error(&format!("expected {expected}, not {found}"), span)
            }
            _ => self.mismatch(&value, wanted, ""),
        }
    }
}
