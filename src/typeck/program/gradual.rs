//! `Any`, and the containers whose items it describes.
//!
//! A `list[Any]` is any list, and reads and writes its buffer as the type that this really has. So a `list[int]` is
//! one as it stands. The other way round, a list that was made to hold anything is retyped in place, once.

use super::{Fact, Program, Source};
use crate::diagnostics::Diagnostic;
use crate::ids::IndexSet;
use crate::options::Artifact;
use crate::tree::types::{InstanceId, Ty, Type, Types};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::declare::{Flavor, Hook};

const CONTAINERS: [Hook; 3] = [Hook::List, Hook::Dict, Hook::Set];

impl Program<'_> {
    pub(super) fn define_any(&mut self) {
        let containers = CONTAINERS.into_iter().chain([Hook::Buffer]);
        let classes = containers.flat_map(|hook| self.decls.lineage(self.decls.hook_class(hook))).collect();
        self.types.define_any(self.decls.hook_class(Hook::Any), classes);
        if self.decls.has_extensions() || self.artifact == Artifact::Extension {
            self.types.any = self.hook_type(Hook::PyObject, &[]);
        }
    }

    /// Whether only the run time can tell what a value of this type can do.
    pub fn is_any(&self, ty: Ty) -> bool {
        ty == Ty::ANY || self.is_hook(ty, Hook::PyObject)
    }

    /// The list, dict or set that a type is or extends.
    pub fn container_base(&mut self, ty: Ty) -> Option<Ty> {
        self.ancestry(ty).into_iter().find(|&base| self.is_container(base))
    }

    pub fn is_container(&self, ty: Ty) -> bool {
        CONTAINERS.into_iter().any(|hook| self.is_hook(ty, hook))
    }

    /// The type that a `from` must really have to serve as the container `to`, where `Any` is all that they differ in.
    pub fn shared_type(&mut self, from: Ty, to: Ty) -> Option<Ty> {
        let is_keyed = self.flavor(to) == Some(Flavor::TypedDict);
        if !is_keyed && !self.is_container(to) {
            return None;
        }
        let wanted = self.container_base(to)?;
        let class = self.types.class_of(wanted)?;
        let base = self.ancestor(from, class)?;
        let (found, wanted) = (self.types.parts(base), self.types.parts(wanted));
        let mut columns = Vec::new();
        for (&found, &wanted) in found.iter().zip(&wanted) {
            let (is_vague, wants_vague) = (self.types.mentions_any(found), self.types.mentions_any(wanted));
            let is_consistent = (is_vague || wants_vague) && self.fit_type(found, wanted).is_some();
            if found != wanted && !is_consistent || self.types.is_open(wanted) {
                return None;
            }
            columns.push(if wants_vague && !is_keyed { found } else { wanted });
        }
        match (columns == found && !is_keyed, from == base) {
            (true, _) => Some(from),
            (false, true) if is_keyed => self.types.is_gradual(from).then_some(to),
            (false, true) => Some(self.class_type(class, &columns)),
            (false, false) => None,
        }
    }

    /// An error in whatever is compiled for the types that some code gives it. `passed` gains each function that
    /// becomes a `Callable` on the way, with that type.
    pub fn error_in_generics(&mut self, code: &Expr, passed: &mut IndexSet<(Ty, Ty)>) -> Option<Diagnostic> {
        let (mut found, mut next) = (IndexSet::default(), 0);
        let mut scan = |types: &Types, code: &Expr, found: &mut IndexSet<InstanceId>| {
            code.walk(&mut |expr| {
                expr.each_callee(types, |callee| _ = found.insert(callee));
                if let (Kind::Apply(Op::Convert, function), Type::Callable(..)) =
                    (&expr.kind, &types[expr.ty])
                    && matches!(
                        types[function[0].ty],
                        Type::Function(..) | Type::Closure(_) | Type::Bound(..)
                    )
                {
                    passed.insert((function[0].ty, expr.ty));
                }
            })
        };
        scan(&self.types, code, &mut found);
        while let Some(&id) = found.get_index(next) {
            next += 1;
            let is_generic = match &self.instances[id].source {
                Source::Def { scope, .. } => {
                    !scope.types.is_empty() || self.decls.is_library(scope.module) && scope.owner.is_some()
                }
                source => matches!(source, Source::Closure(_)),
            };
            if !is_generic || self.is_parametric(id) {
                continue;
            }
            if let Some(error) = self.outcome(id).and_then(|outcome| outcome.diagnostics.first()) {
                return Some(error.clone());
            }
            if let Some(function) = &self.instances[id].outcome.function {
                scan(&self.types, &function.body, &mut found);
            }
        }
        None
    }

    /// Notes a type that is put in an `Any`.
    pub fn note_boxed(&mut self, ty: Ty) {
        if matches!(ty, Ty::BOOL | Ty::INT | Ty::FLOAT) || self.mixed_in_type(ty).is_some() {
            let all = self.union(&[self.facts.peek(Fact::Boxed).unwrap_or(Ty::NEVER), ty]);
            self.facts.set(Fact::Boxed, all);
        }
    }

    /// The members of `found`. An `Any` gives way to those declared, and the classes in it that they admit.
    pub(super) fn with_classes_in_any(&mut self, found: Ty, declared: &[Ty]) -> Vec<Ty> {
        let mut members = self.types.members(found);
        let is_scalar = |this: &Self, ty| matches!(ty, Ty::INT | Ty::FLOAT) || this.is_hook(ty, Hook::Str);
        let python = members.iter().position(|&ty| self.is_hook(ty, Hook::PyObject));
        if let Some(at) = python.filter(|&at| !declared.contains(&members[at])) {
            members.remove(at);
            for &ty in declared {
                let arriving = self.with_narrower_numbers(ty, false);
                members.extend(self.types.members(arriving));
            }
        }
        if !members.contains(&Ty::ANY) || declared.contains(&Ty::ANY) {
            return members;
        }
        members.retain(|&member| member != Ty::ANY);
        for &ty in declared {
            // A container of floats may turn out to hold ints too.
            let has_floats = |part: &Ty| self.types.mentions(*part, |it| *it == self.types[Ty::FLOAT]);
            let parts: Vec<_> =
                self.types.parts(ty).iter().map(|it| if has_floats(it) { Ty::ANY } else { *it }).collect();
            members.push(match self.types[ty] {
                Type::Tuple(_) => self.types.tuple(parts),
                Type::Class(class, _) if self.is_container(ty) || self.is_hook(ty, Hook::Tuple) => {
                    self.class_type(class, &parts)
                }
                _ => ty,
            });
        }
        if declared.iter().any(|&ty| is_scalar(self, ty)) {
            let boxed = self.facts.read(Fact::Boxed).map(|all| self.types.members(all)).unwrap_or_default();
            members.extend(
                boxed.into_iter().filter(|&ty| declared.iter().any(|&it| self.stands_in_for(ty, it))),
            );
        }
        members
    }

    /// The type in which a Python object that suits `ty` keeps the classes of its numbers. A container that can change
    /// makes room only for ints among floats, and so must those of the program's own that Python could give back.
    fn with_narrower_numbers(&mut self, ty: Ty, is_shared: bool) -> Ty {
        let (parts, is_container) = (self.types.parts(ty), self.is_container(ty));
        let widened = |this: &mut Self| -> Vec<_> {
            parts.iter().map(|&it| this.with_narrower_numbers(it, is_shared || is_container)).collect()
        };
        let flag = if is_shared { Ty::NEVER } else { Ty::BOOL };
        match self.types[ty] {
            _ if self.types.names.contains_key(&ty) => ty,
            _ if ty == Ty::INT || ty == Ty::FLOAT => self.union(&[flag, Ty::INT, ty]),
            Type::Union(_) => {
                let members = widened(self);
                self.union(&members)
            }
            Type::Tuple(_) => {
                let items = widened(self);
                self.types.tuple(items)
            }
            Type::Class(class, _)
                if is_container && self.widens_objects() || self.is_hook(ty, Hook::Tuple) =>
            {
                let items = widened(self);
                let wider = self.class_type(class, &items);
                if is_container && wider != ty {
                    self.widen_fact(Fact::Mixed(ty), wider);
                }
                wider
            }
            _ => ty,
        }
    }

    /// What the containers in a value should be made as, given what the program stores in them through `Any`.
    pub fn as_stored_through_any(&mut self, ty: Ty, depth: usize) -> Ty {
        let parts = self.types.parts(ty);
        let is_own = self.is_own_class(ty);
        if parts.is_empty() || depth == 0 || self.types.is_array(ty) {
            return ty;
        }
        let is_dict = self.ancestor(ty, self.decls.hook_class(Hook::Dict)).is_some();
        let mut parts: Vec<_> =
            parts.into_iter().map(|it| self.as_stored_through_any(it, depth - 1)).collect();
        match self.types[ty] {
            Type::Tuple(_) => self.types.tuple(parts),
            Type::Union(_) => self.union(&parts),
            Type::Class(class, _) => {
                for (at, part) in parts.iter_mut().enumerate().filter(|(_, part)| **part == Ty::EMPTY) {
                    *part =
                        if is_dict && at == 0 && !is_own { self.hook_type(Hook::Str, &[]) } else { Ty::ANY };
                }
                let filled = self.class_type(class, &parts);
                let mut widened = filled;
                for known in [ty, filled] {
                    if let Some(wider) = self.facts.read(Fact::Mixed(known)) {
                        widened = self.merge(widened, wider);
                    }
                }
                widened
            }
            _ => ty,
        }
    }
}
