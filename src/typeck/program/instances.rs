//! Instances: each body at each set of types, checked on demand and again when it is stale.

use rustc_hash::FxHashMap;

use super::facts::{Fact, Reading};
use super::sources::{Question, Source};
use super::{FirstCall, Program};
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::ids::{IndexSet, Table};
use crate::options::Numerics;
use crate::tree::special::Special;
use crate::tree::types::{DefId, InstanceId, Ty, Type};
use crate::tree::{Expr, Function, Inlining, IntOperator};
use crate::typeck::declare::{Hook, Scope, Symbol};

/// Past this many parts, a type that is built from itself is given up on.
pub const LARGEST_TYPE: usize = 4000;
/// Checks in a row of a body that changes what it reads, before its types are taken to grow without end.
pub const MOST_ATTEMPTS: usize = 32;

/// Of one body in all. The other limits multiply where functions call one another.
const MOST_CHECKS: usize = 120;

/// Checks an instance's body.
pub type Check<'a> = fn(&mut Program<'a>, InstanceId) -> Outcome;

/// All that is kept of a body.
#[derive(Default)]
pub struct Outcome {
    pub function: Option<Function>,
    /// Its result, where the body says more than the signature. Of a generator, what it yields.
    pub inferred: Option<Ty>,
    /// Reported only if the program turns out to reach the instance.
    pub diagnostics: Vec<Diagnostic>,
    /// It is tentative and did not check, so its function only raises.
    pub is_refused: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unchecked,
    Checking,
    Checked,
}

pub struct Instance {
    pub source: Source,
    pub numerics: Numerics,
    pub def: Option<DefId>,
    pub outcome: Outcome,
    /// A method for an operand that it is not annotated to take. If it does not check, it raises when called.
    pub is_tentative: bool,
    pub first_call: Option<FirstCall>,
    /// Of a dispatcher: the exact types that it has a case for, and a call that needs it.
    pub cases: Option<(Vec<Ty>, Span)>,
    state: State,
    readings: Vec<Reading>,
    /// Its result was asked for while it was being checked.
    is_recursive: bool,
    /// The recursive type that its result was last wanted as.
    tree: Option<Ty>,
    checks: usize,
}

#[derive(Default)]
pub struct Instances {
    table: Table<InstanceId, Instance>,
    ids: FxHashMap<(Source, Numerics), InstanceId>,
    by_def: FxHashMap<DefId, Vec<InstanceId>>,
    /// Those that are being checked, outermost first.
    pub(super) in_progress: Vec<InstanceId>,
}

impl std::ops::Index<InstanceId> for Instances {
    type Output = Instance;

    fn index(&self, id: InstanceId) -> &Instance {
        &self.table[id]
    }
}

impl std::ops::IndexMut<InstanceId> for Instances {
    fn index_mut(&mut self, id: InstanceId) -> &mut Self::Output {
        &mut self.table[id]
    }
}

impl Instance {
    pub fn is_being_checked_again(&self) -> bool {
        self.checks > 0 && self.state == State::Checking
    }

    /// A dispatcher is written again when its cases change.
    pub fn set_cases(&mut self, types: Vec<Ty>, span: Span) {
        if self.cases.as_ref().is_none_or(|(known, _)| *known != types) {
            (self.cases, self.state) = (Some((types, span)), State::Unchecked);
        }
    }
}

impl Instances {
    /// Those that calls have asked for with the types that the function is annotated to take.
    pub fn of(&self, def: DefId) -> impl Iterator<Item = InstanceId> {
        self.by_def.get(&def).into_iter().flatten().copied().filter(|&id| !self[id].is_tentative)
    }
}

impl Program<'_> {
    /// For a caller with the program's usual numerics.
    pub fn instance(&mut self, source: Source) -> InstanceId {
        self.instance_for(source, self.usual_numerics())
    }

    pub fn instance_for(&mut self, source: Source, caller: Numerics) -> InstanceId {
        let numerics = self.numerics_of(&source, caller);
        let Instances { table, ids, by_def, .. } = &mut self.instances;
        *ids.entry((source, numerics)).or_insert_with_key(|(source, _)| {
            let def = match source {
                Source::Def { def, .. } => Some(*def),
                Source::Closure(call) => self.closures[call.closure.0 as usize].def(),
                _ => None,
            };
            self.chains.add(def, matches!(source, Source::Def { def, .. } if !by_def.contains_key(def)));
            let id = table.push(Instance {
                source: source.clone(),
                numerics,
                def,
                outcome: Outcome::default(),
                is_tentative: false,
                first_call: None,
                cases: None,
                state: State::Unchecked,
                readings: Vec::new(),
                is_recursive: false,
                tree: None,
                checks: 0,
            });
            def.into_iter().for_each(|def| by_def.entry(def).or_default().push(id));
            id
        })
    }

    /// A callee has its caller's numerics, but for what holds state or only reports errors.
    fn numerics_of(&self, source: &Source, caller: Numerics) -> Numerics {
        let (decls, usual) = (self.decls, self.usual_numerics());
        match *source {
            Source::Closure(ref call) => self.closure(call.closure).numerics,
            Source::Def { def, .. } if decls.defs[def].is_native => Numerics::Native,
            // The bookkeeping of arrays is compiled once, and checks its own sizes.
            Source::Def { def, ref scope, .. } if scope.types.is_empty() && decls.is_array_function(def) => {
                Numerics::Native
            }
            _ if caller == usual => usual,
            Source::Def { def, .. } => {
                let def = &decls.defs[def];
                let returns = def.node.and_then(|node| node.returns.as_deref());
                let raises = returns.and_then(|it| decls.special(def.module, it)) == Some(Special::Never);
                let reports = decls.is_library(def.module) && (raises || def.inlining == Inlining::Cold);
                if def.is_cached || reports { usual } else { caller }
            }
            Source::Dispatch(_) => caller,
            Source::TopLevel(_)
            | Source::Lazy(_)
            | Source::Adapter(_)
            | Source::Entry
            | Source::Question(_) => usual,
        }
    }

    /// Of a hook that takes nothing.
    pub fn hook_instance(&mut self, hook: Hook) -> InstanceId {
        self.hook_instance_for(hook, Vec::new(), self.usual_numerics())
    }

    /// Of a hook that is not generic.
    pub fn hook_instance_for(&mut self, hook: Hook, params: Vec<Ty>, caller: Numerics) -> InstanceId {
        let Symbol::Def(def) = self.decls.hook(hook) else {
            panic!("the standard library defines no function `{}`", hook.name())
        };
        self.instance_for(Source::Def { def, scope: Scope::of(self.decls.defs[def].module), params }, caller)
    }

    fn is_instance_of_hook(&self, instance: InstanceId, hook: Hook) -> bool {
        self.instances[instance].def.is_some_and(|def| self.decls.is_hook_function(def, hook))
    }

    /// Which operator it is, among those that overflow.
    pub fn int_operator(&self, instance: InstanceId) -> Option<IntOperator> {
        if self.has_exact_ints() && self.instances[instance].numerics == Numerics::Python {
            return None;
        }

        let operators = [
            (Hook::Modulo, IntOperator::Modulo),
            (Hook::Power, IntOperator::Power),
            (Hook::ShiftLeft, IntOperator::ShiftLeft),
            (Hook::ShiftRight, IntOperator::ShiftRight),
            (Hook::ConvertChecked, IntOperator::Convert),
        ];
        operators.into_iter().find(|&(hook, _)| self.is_instance_of_hook(instance, hook)).map(|found| found.1)
    }

    pub fn is_parametric(&self, id: InstanceId) -> bool {
        self.instances[id].def.is_some_and(|def| self.decls.defs[def].is_parametric)
    }

    /// A parametric function may call only its like, and what does not depend on the program's types.
    pub fn assert_parametric(&self, function: &Function) {
        let is_foreign = |part: &Type| match *part {
            Type::Class(class, _) => !self.decls.is_library(self.decls.classes[class].module),
            _ => false,
        };
        let check = |callee: InstanceId| {
            let Source::Def { def, scope, params } = &self.instances[callee].source else { return };
            let mut types = scope.owner.iter().map(|owner| &owner.1).chain(params);
            assert!(
                self.is_parametric(callee) || !types.any(|&ty| self.types.mentions(ty, is_foreign)),
                "`{}` is parametric, but calls `{}`",
                function.name,
                self.decls.defs[*def].name
            );
        };
        function.body.walk(&mut |expr| expr.each_callee(&self.types, check));
    }

    pub fn is_stale(&self, id: InstanceId) -> bool {
        self.instances[id].state == State::Checked && !self.facts.still_hold(&self.instances[id].readings)
    }

    /// Checks an instance unless that has been begun before.
    pub fn start(&mut self, id: InstanceId) {
        if self.instances[id].state == State::Unchecked {
            self.update(id);
        }
    }

    /// Checks an instance if it is new or stale, until it agrees with the facts.
    pub fn update(&mut self, id: InstanceId) {
        if let (State::Unchecked, Source::Def { scope: Scope { owner: Some((_, owner)), .. }, .. }) =
            (self.instances[id].state, &self.instances[id].source)
        {
            // The constructor has the first word on its fields, whichever method is reached first.
            self.infer_fields(*owner);
        }
        for _ in 0..MOST_ATTEMPTS {
            if self.instances[id].state != State::Unchecked && !self.is_stale(id) {
                return;
            }
            if self.instances[id].checks >= MOST_CHECKS && self.instances[id].cases.is_none() {
                break;
            }
            self.instances[id].state = State::Checking;
            let (mark, cause) = (self.facts.mark(), self.chains.set_cause(Some(id), &self.types));
            let wanted = self.facts.peek(Fact::Returned(id));
            // Its earlier results would otherwise live on inside its later ones.
            if let Some(tree) = wanted.filter(|&ty| self.is_tree(ty) && self.instances[id].tree != Some(ty)) {
                self.instances[id].tree = Some(tree);
                self.facts.set(Fact::Result(id), tree);
            }
            self.instances.in_progress.push(id);
            let mut outcome = (self.check)(self, id);
            self.instances.in_progress.pop();
            self.show_calls(id, &mut outcome.diagnostics);
            self.chains.set_cause(cause, &self.types);
            if self.instances[id].is_recursive
                && let Some(result) = outcome.inferred.filter(|&ty| ty != Ty::ERROR)
            {
                self.facts.set(Fact::Result(id), result);
            }
            let instance = &mut self.instances[id];
            (instance.outcome, instance.readings) = (outcome, self.facts.take_since(mark));
            (instance.state, instance.checks) = (State::Checked, instance.checks + 1);
        }
        if self.is_stale(id) {
            self.give_up(id);
        }
    }

    /// Ends the checking of an instance whose facts never settle.
    fn give_up(&mut self, id: InstanceId) {
        let instance = &mut self.instances[id];
        let span = instance.outcome.function.as_ref().map_or(self.decls.nowhere(), |function| function.span);
        instance.outcome.diagnostics = vec![unsettled(span)];
        instance.readings.clear();
    }

    /// What checking an instance gives, for a caller that goes on to depend on it. `None` during its own check.
    pub fn outcome(&mut self, id: InstanceId) -> Option<&Outcome> {
        self.update(id);
        let instance = &self.instances[id];
        (instance.state == State::Checked).then(|| {
            self.facts.replay(&instance.readings);
            &instance.outcome
        })
    }

    /// The result that an instance's body gives, or its first error. A recursive call is first taken to give nothing.
    pub fn inferred_result(&mut self, id: InstanceId) -> Result<Ty, Diagnostic> {
        if let Some(outcome) = self.outcome(id) {
            return outcome
                .diagnostics
                .first()
                .cloned()
                .map_or(Ok(outcome.inferred.unwrap_or(Ty::ERROR)), Err);
        }
        self.instances[id].is_recursive = true;
        // The code that follows may hold the only `return` that does not recurse.
        let first = if self.infers_result(id) { Ty::EMPTY } else { Ty::NEVER };
        Ok(self.facts.read(Fact::Result(id)).unwrap_or(first))
    }

    /// The result of a dispatcher that infers it, given those of its cases. Each search of the program finds the cases
    /// anew, so it only widens; but a container that was empty gives way to one that is not.
    pub fn widen_dispatched(&mut self, id: InstanceId, results: &[Ty]) -> Ty {
        let mut members = self.types.members(self.facts.peek(Fact::Result(id)).unwrap_or(Ty::EMPTY));
        members.extend(results.iter().filter(|&&ty| ty != Ty::ERROR).flat_map(|&ty| self.types.members(ty)));
        let all = members.clone();
        members.retain(|&old| {
            !self.types.is_incomplete(old)
                || old.is_void()
                || results.contains(&old)
                || all.iter().all(|&other| other == old || self.merge(old, other) != other)
        });
        let result = self.union(&members);
        if result != Ty::EMPTY {
            self.facts.set(Fact::Result(id), result);
        }
        result
    }

    /// An error in a generic function that some code calls, or in one that this calls in turn.
    pub fn error_in_callees(&mut self, code: &Expr) -> Option<Diagnostic> {
        let (mut found, mut next) = (IndexSet::default(), 0);
        code.walk(&mut |expr| expr.each_callee(&self.types, |callee| _ = found.insert(callee)));
        while let Some(&id) = found.get_index(next) {
            next += 1;
            if self.instances[id].def.is_none_or(|def| self.decls.defs[def].type_params.is_empty()) {
                continue;
            }
            if let Some(error) = self.outcome(id).and_then(|outcome| outcome.diagnostics.first()) {
                return Some(error.clone());
            }
            if let Some(function) = &self.instances[id].outcome.function {
                function
                    .body
                    .walk(&mut |expr| expr.each_callee(&self.types, |callee| _ = found.insert(callee)));
            }
        }
        None
    }

    /// `None` if the operation does not check.
    pub fn answer(&mut self, question: Question) -> Option<Ty> {
        let id = self.instance(Source::Question(question));
        self.inferred_result(id).ok()
    }
}

pub fn unsettled(span: Span) -> Diagnostic {
    Diagnostic::new(Code::CannotInfer, span, "the types of the variables here keep growing")
        .with_hint("annotate the variable that is built from its own earlier value")
}
