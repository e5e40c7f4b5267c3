//! Functions whose types are left to inference, and the calls that led to each of their instances.

use super::ClosureCall;
use super::{Dispatch, Fact, Program, Source};
use crate::diagnostics::{Diagnostic, Span};
use crate::ids::IndexSet;
use crate::tree::special::Special;
use crate::tree::types::{DefId, InstanceId, Ty, Type};
use crate::typeck::declare::Hook;

/// An error shows no more of the calls that led to it than this.
const MOST_CALLS_SHOWN: usize = 6;

/// A recursion that has changed an argument's type this many times is taken to go on doing so.
const GROWING_LEVELS: usize = 3;

/// A call that first asked for an instance.
#[derive(Clone, Copy)]
pub struct FirstCall {
    pub span: Span,
    pub caller: Option<InstanceId>,
}

impl Program<'_> {
    /// Whether it is the program's own code, with a result that no annotation gives.
    pub fn infers_result(&self, id: InstanceId) -> bool {
        match &self.instances[id] {
            instance if let Some(def) = instance.def => self.decls.defs[def].infers_result,
            instance => matches!(instance.source, Source::Dispatch(Dispatch { result: Ty::UNKNOWN, .. })),
        }
    }

    /// Whether it is a function of the library that takes any arguments, or a function, and infers its result.
    pub fn forwards(&self, id: InstanceId) -> bool {
        let (Source::Def { params, .. } | Source::Closure(ClosureCall { params, .. })) =
            &self.instances[id].source
        else {
            return false;
        };
        let def = self.instances[id].def.map(|def| &self.decls.defs[def]);
        let Some((module, node)) = def.and_then(|def| Some((def.module, def.node?))) else { return false };
        self.decls.is_library(module)
            && !self.semantics.is_standard
            && (node.parameters.vararg.is_some() || params.iter().any(|&ty| self.is_function(ty)))
            && node.returns.as_deref().and_then(|it| self.decls.special(module, it)) == Some(Special::Auto)
    }

    /// The types of the parameters of each instance of a function that is being checked, outermost first.
    pub fn arguments_in_progress(&self, def: DefId) -> Vec<Vec<Ty>> {
        let open = self.instances.in_progress.iter().filter(|&&id| self.instances[id].def == Some(def));
        let params = |&id: &InstanceId| match &self.instances[id].source {
            Source::Def { params, .. } => Some(params.clone()),
            Source::Closure(call) => Some(call.params.clone()),
            _ => None,
        };
        open.filter_map(params).collect()
    }

    /// For an argument that has been larger at each level of a recursion: a type that it will stay within.
    pub fn widened_argument(&mut self, earlier: &[Ty], given: Ty) -> Option<Ty> {
        let size = |ty| (1..).map(|step| 1 << step).find(|&limit| !self.types.is_larger_than(ty, limit));
        let is_tuple = |ty: Ty| matches!(self.types[ty], Type::Tuple(_)) || self.is_hook(ty, Hook::Tuple);
        let latest = *earlier.last()?;
        if is_tuple(given)
            && is_tuple(latest)
            && earlier.len() > 1
            && self.types.parts(given).len() > self.types.parts(latest).len()
            || self.is_hook(latest, Hook::Tuple) && is_tuple(given)
        {
            let items = [self.types.parts(latest), self.types.parts(given)].concat();
            let item = items.into_iter().fold(Ty::EMPTY, |merged, item| self.merge(merged, item));
            return Some(self.hook_type(Hook::Tuple, &[item]));
        }
        if earlier.len() < GROWING_LEVELS || earlier.contains(&given) || size(given) < size(latest) {
            return None;
        }
        let all = earlier.iter().fold(given, |merged, &ty| self.merge(merged, ty));
        Some(self.tree_for(all).unwrap_or(all))
    }

    pub fn widen_fact(&mut self, fact: Fact, ty: Ty) {
        let widened = self.facts.peek(fact).map_or(ty, |known| self.merge(known, ty));
        let widened = self.unless_too_deep(widened);
        if widened != Ty::ERROR && !self.types.is_larger_than(widened, super::LARGEST_TYPE) {
            self.facts.set(fact, widened);
        }
    }

    /// Whether two types differ at most in what they hold.
    pub fn is_same_container(&self, first: Ty, second: Ty) -> bool {
        match (&self.types[first], &self.types[second]) {
            (&Type::Class(class, ref args), &Type::Class(other, _)) => {
                class == other && !args.is_empty() && !self.decls.is_exact_class(class)
            }
            (Type::Bound(first, name), Type::Bound(second, other)) => {
                name == other && self.is_same_container(*first, *second)
            }
            (Type::Tuple(items), Type::Tuple(others)) => {
                items.len() == others.len() && self.holds_container(first)
            }
            _ => false,
        }
    }

    /// Whether a type is what another was before inference had filled it in.
    pub(super) fn gives_way_to(&mut self, old: Ty, new: Ty) -> bool {
        let is_outdated = |this: &mut Self, old: Ty| {
            let is_generator =
                matches!(this.types[old], Type::Generator(..)) && !this.types.has_member(new, old);
            is_generator && this.merge(new, old) == new
        };
        old == new
            || old.is_void()
            || self.is_same_container(old, new) && self.merge(old, new) == new
            || self.types.members(old).into_iter().any(|member| is_outdated(self, member))
                && self.merge(new, old) == new
    }

    /// Of two instances of one function, the one whose arguments have since been filled in.
    pub(super) fn later_instance(&mut self, first: InstanceId, second: InstanceId) -> Option<InstanceId> {
        let mut pairs = [(first, second), (second, first)].into_iter();
        let found = pairs.find(|&(earlier, later)| {
            let sources = [earlier, later].map(|id| self.instances[id].source.clone());
            let [Source::Def { def, params: old, .. }, Source::Def { def: other, params: new, .. }] = sources
            else {
                return false;
            };
            def == other
                && old.iter().any(|&ty| self.types.is_incomplete(ty))
                && old.into_iter().zip(new).all(|(old, new)| self.gives_way_to(old, new))
        });
        found.map(|(_, later)| later)
    }

    pub fn holds_container(&self, ty: Ty) -> bool {
        self.types.mentions(ty, |part| matches!(part, Type::Class(_, args) if !args.is_empty()))
    }

    /// What the operand of an operation should have been, for its result to be a `wanted` and not a `found`.
    pub fn refined_alike(&mut self, operand: Ty, found: Ty, wanted: Ty) -> Ty {
        let replaced = self.replaced(operand, found, wanted);
        if replaced != operand || !self.is_same_container(found, wanted) {
            return replaced;
        }
        let pairs = self.types.parts(found).into_iter().zip(self.types.parts(wanted));
        pairs.fold(operand, |operand, (found, wanted)| match self.holds_container(found) && found != wanted {
            true => self.refined_alike(operand, found, wanted),
            false => operand,
        })
    }

    /// `ty`, with each container that is a member of `old` as its like in `new`.
    pub fn with_refined_containers(&mut self, mut ty: Ty, old: Ty, new: Ty) -> Ty {
        for member in self.types.members(old) {
            let mut options = self.types.members(new).into_iter();
            if let Some(wider) = options
                .find(|&it| self.is_same_container(member, it))
                .filter(|_| !self.types.has_member(new, member))
            {
                ty = self.replaced(ty, member, wider);
            }
        }
        ty
    }

    pub fn replaced(&mut self, ty: Ty, old: Ty, new: Ty) -> Ty {
        if ty == old {
            return new;
        }
        if self.types.names.contains_key(&ty) || !self.holds_container(ty) {
            return ty;
        }
        let parts: Vec<_> =
            self.types.parts(ty).into_iter().map(|part| self.replaced(part, old, new)).collect();
        match self.types[ty] {
            _ if parts == self.types.parts(ty) => ty,
            Type::Class(class, _) => self.class_type(class, &parts),
            Type::Tuple(_) => self.types.tuple(parts),
            Type::Union(_) => self.union(&parts),
            _ => ty,
        }
    }

    /// Whether one of these has an error, or a function of the library that they hand their values on to.
    pub fn fails_within(&mut self, callees: Vec<InstanceId>) -> bool {
        let (mut found, mut next) = (IndexSet::from_iter(callees), 0);
        while let Some(&id) = found.get_index(next) {
            next += 1;
            let Source::Def { scope, .. } = &self.instances[id].source else { continue };
            if scope.types.is_empty()
                || self.is_parametric(id)
                || !self.decls.is_library(scope.module)
                || self.outcome(id).is_none()
            {
                continue;
            }
            let outcome = &self.instances[id].outcome;
            if !outcome.diagnostics.is_empty() {
                return true;
            }
            if let Some(function) = &outcome.function {
                function
                    .body
                    .walk(&mut |expr| expr.each_callee(&self.types, |callee| _ = found.insert(callee)));
            }
        }
        false
    }

    /// An error in a function that takes its types from its callers says who those are.
    pub(super) fn show_calls(&self, id: InstanceId, errors: &mut [Diagnostic]) {
        if errors.is_empty()
            || !self.instances[id].def.is_some_and(|def| self.decls.defs[def].infers_params())
        {
            return;
        }
        let callers = std::iter::successors(Some(id), |&id| {
            self.instances[id].first_call?.caller.filter(|&caller| caller != id)
        });
        let mut notes = Vec::new();
        let mut callee = None;
        for instance in callers.take(8 * MOST_CALLS_SHOWN).map(|id| &self.instances[id]) {
            if let Some(def) = instance.def.filter(|&def| !self.decls.is_library(self.decls.defs[def].module))
            {
                if !self.decls.defs[def].infers_params() {
                    break;
                }
                let types = match &instance.source {
                    Source::Def { params, .. } => params,
                    Source::Closure(call) => &call.params,
                    _ => continue,
                };
                let types: Vec<_> = types.iter().map(|&ty| self.show(ty)).collect();
                callee = callee.or(Some(format!("{}({})", self.decls.defs[def].name, types.join(", "))));
            }
            let is_shown = |span| span != self.decls.nowhere() && !self.decls.is_library_span(span);
            let is_dispatched = |call: &FirstCall| {
                call.caller.is_some_and(|it| matches!(self.instances[it].source, Source::Dispatch(_)))
            };
            if let Some(call) = instance.first_call.filter(|call| is_shown(call.span) && !is_dispatched(call))
                && let Some(callee) = callee.take()
            {
                let file = self.decls.sources.file(call.span.file);
                notes.push(format!(
                    "in `{callee}`, called at {}:{}",
                    file.path.display(),
                    file.line(call.span.start)
                ));
            }
        }
        notes.truncate(MOST_CALLS_SHOWN);
        errors
            .iter_mut()
            .filter(|error| error.notes.is_empty())
            .for_each(|error| error.notes = notes.clone());
    }
}
