//! What a body knows of its own variables and control flow.

use rustc_hash::{FxHashMap, FxHashSet};

use super::accumulators::Accumulator;
use super::arrays::Undecided;
use super::expr::GeneratorFrame;
use super::flow::Flow;
use super::variables::Variable;
use crate::diagnostics::Span;
use crate::ids::Table;
use crate::tree::types::{ClosureId, InstanceId, Name, Ty};
use crate::tree::{Expr, FieldRef, GlobalId, Label, Local, LocalId};
use crate::typeck::declare::Scope;
use crate::typeck::program::{Annotation, Holder, Site};

pub struct Loop {
    pub end: Label,
    pub next_turn: Label,
    pub breaks: Flow,
    pub continues: Flow,
}

/// Where a cached function keeps each result.
#[derive(Clone)]
pub enum Cache {
    Table { table: Expr, key: Expr },
    Field(Expr, FieldRef),
}

pub struct Frame {
    pub scope: Scope,
    pub instance: Option<InstanceId>,
    pub is_top_level: bool,
    /// It is one of the program's functions, and is compiled for the ranks of its arguments.
    pub has_callers_ranks: bool,
    /// The code is from elsewhere, such as a default argument, and sees no local variable.
    pub is_isolated: bool,
    /// The code gives a value to a place whose annotation converts.
    pub converts: bool,
    pub locals: Table<LocalId, Local>,
    pub variables: FxHashMap<LocalId, Variable>,
    pub accumulators: FxHashMap<LocalId, Accumulator>,
    /// The function's names, then those of each comprehension.
    pub names: Vec<FxHashMap<Name, LocalId>>,
    pub comprehension_locals: FxHashMap<(u32, Name), LocalId>,
    /// The variable that a temporary is a copy of.
    pub origins: FxHashMap<LocalId, LocalId>,
    /// Where the container in a temporary came from, for one whose item is being updated.
    pub containers: FxHashMap<LocalId, Expr>,
    /// What later use has shown that some expressions should be made as.
    pub hints: FxHashMap<Span, Ty>,
    /// For each parameter, its local if it takes its type from the call.
    pub open_params: Vec<Option<LocalId>>,
    /// In the library: its receiver, if any, and its parameters.
    pub template_params: Vec<LocalId>,
    /// The attributes of the class whose body is running that are not yet what they will be. An enum's member
    /// stands for its value there.
    pub unfinished: FxHashMap<GlobalId, Option<Expr>>,
    /// `self` or `cls`.
    pub receiver: Option<LocalId>,
    /// `None` when it is inferred, as `returned`.
    pub result: Option<Ty>,
    /// Where that is a fact, since its annotation admits.
    pub admitting_result: Option<(Holder, Annotation)>,
    pub returned: Ty,
    pub generator: Option<GeneratorFrame>,
    /// What the caller would like an inferred result to be.
    pub result_hint: Option<Ty>,
    /// What callers have shown that a container which it returns should be made as.
    pub wanted_result: Option<Ty>,
    /// See `Outcome`.
    pub inferred: Option<Ty>,
    pub cache: Option<Cache>,
    /// The table that a nested function with a cache has captured.
    pub captured_cache: Option<LocalId>,
    /// A cached function's last parameter, which says how the call gave its arguments.
    pub spelling: Option<LocalId>,

    /// In a dispatcher, or a method that is compiled for each class, the local whose type is exact.
    pub exact: Option<LocalId>,

    pub flow: Flow,
    pub loops: Vec<Loop>,
    /// Where the outermost loop around this code starts.
    pub loop_start: Option<u32>,
    /// For each `try` around this code, every state that its body has been in.
    pub protected: Vec<Flow>,
    pub turns: Vec<usize>,
    /// The calls around this code that `lenient.rs` is for.
    pub lenient_calls: Vec<Span>,

    /// The variables that hold a known str: in every call of this instance, or in this turn of an unrolled loop.
    pub constant_names: Vec<(LocalId, Name)>,
    /// The operator at hand is that of an augmented assignment.
    pub is_updating: bool,
    /// The call of a method that is being compiled for each member of its receiver.
    pub call_on_union: Option<Span>,
    /// How many calls of `attempt` are round this code.
    pub attempts: usize,
    /// It is asking which items a function of the library can work with, so none is narrowed for it.
    pub is_testing_items: bool,
    /// It has read a field with no annotation that holds several types.
    pub reads_inferred_union: bool,
    pub labels: u32,

    /// What earlier attempts found at the end of each loop's body.
    pub back_edges: FxHashMap<Site, Flow>,
    pub lessons: Lessons,
    pub undecided: Undecided,
}

/// What an attempt learned.
#[derive(Default)]
pub struct Lessons {
    /// A loop's head had too narrow a type.
    pub widened: bool,
    /// A container's item type changed, which outdates all that followed from the old one.
    pub refined: bool,
    /// A loop assigns a new variable, which matters only with the next.
    pub new_in_loop: bool,
    pub read_unsure: bool,
    /// The temporaries that refinement has gone through, each with what it held and should have.
    pub followed: FxHashSet<(LocalId, Ty, Ty)>,
    /// The closures that it made, whose bodies may have more to teach.
    pub closures: Vec<ClosureId>,
    /// The inferred fields that refused a value, each with the type that would have held it.
    pub refusals: Vec<(FieldRef, Ty)>,
}

impl Frame {
    pub fn new(scope: Scope, instance: Option<InstanceId>) -> Self {
        Self {
            scope,
            instance,
            is_top_level: false,
            has_callers_ranks: false,
            is_isolated: false,
            converts: false,
            locals: Table::default(),
            variables: FxHashMap::default(),
            accumulators: FxHashMap::default(),
            names: vec![FxHashMap::default()],
            comprehension_locals: FxHashMap::default(),
            origins: FxHashMap::default(),
            containers: FxHashMap::default(),
            hints: FxHashMap::default(),
            open_params: Vec::new(),
            template_params: Vec::new(),
            unfinished: FxHashMap::default(),
            receiver: None,
            result: Some(Ty::NONE),
            admitting_result: None,
            returned: Ty::NEVER,
            generator: None,
            inferred: None,
            result_hint: None,
            wanted_result: None,
            cache: None,
            captured_cache: None,
            spelling: None,
            exact: None,
            flow: Flow::start(),
            loops: Vec::new(),
            loop_start: None,
            protected: Vec::new(),
            turns: Vec::new(),
            lenient_calls: Vec::new(),
            constant_names: Vec::new(),
            is_updating: false,
            call_on_union: None,
            attempts: 0,
            is_testing_items: false,
            reads_inferred_union: false,
            labels: 0,
            back_edges: FxHashMap::default(),
            lessons: Lessons::default(),
            undecided: Undecided::default(),
        }
    }

    pub fn constant_text(&self, local: LocalId) -> Option<Name> {
        self.constant_names.iter().rfind(|(own, _)| *own == local).map(|(_, text)| text.clone())
    }

    pub fn local(&self, name: &str) -> Option<LocalId> {
        let visible = self.names.iter().skip(usize::from(self.is_isolated));
        visible.rev().find_map(|names| names.get(name)).copied()
    }

    pub(super) fn begin_attempt(&mut self) {
        let refined = std::mem::take(&mut self.lessons).refined;
        if refined {
            self.back_edges.clear();
        }
        for (&id, variable) in self.variables.iter_mut().filter(|(_, variable)| variable.captured.is_none()) {
            let first = variable.declared.filter(|_| variable.admits.is_none_or(|it| it.position.is_some()));
            let ty = std::mem::replace(&mut self.locals[id].ty, first.unwrap_or(Ty::NEVER));
            variable.previous = if refined { Ty::NEVER } else { ty };
            (variable.shared_as, variable.is_final) = (None, false);
        }
        (self.flow, self.returned) = (Flow::start(), Ty::NEVER);
        self.generator.iter_mut().for_each(GeneratorFrame::begin_attempt);
    }

    pub(super) fn has_learned(&self) -> bool {
        let Lessons { widened, refined, new_in_loop, read_unsure, .. } = self.lessons;
        let is_outdated = |(&id, variable): (&LocalId, &Variable)| {
            variable.shared_as.is_some_and(|ty| ty != self.locals[id].ty)
        };
        widened || refined || new_in_loop && read_unsure || self.variables.iter().any(is_outdated)
    }
}
