//! The state of the body being checked.
//!
//! A variable's type may depend on code further down: on a later turn of a loop, or on what is put in a list
//! that starts empty. A body is therefore checked again until an attempt learns nothing new.

mod closures;
mod flow;
mod functions;
mod variables;

use rustc_hash::FxHashMap;

pub use closures::{NestedDef, is_stored};
pub use flow::{Flow, Place};
pub use variables::Variable;

use super::Checker;
use super::arrays::Undecided;
use super::declare::Scope;
use super::tree::{Capture, Expr, FieldRef, Kind, Label, Local, LocalId};
use super::types::{InstanceId, Name, Ty};
use crate::diagnostics::{Code, Span};
use crate::ids::Table;

/// Attempts at one body before its types are taken to grow without end.
const MOST_ATTEMPTS: usize = 24;
/// Past this many parts, a type that a loop builds from itself is given up on.
pub const LARGEST_TYPE: usize = 4000;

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

/// A piece of source, and the turn of each unrolled loop around it.
pub type Site = (u32, Vec<usize>);

pub struct Frame<'a> {
    pub scope: Scope,
    pub instance: Option<InstanceId>,
    pub is_top_level: bool,
    /// The code is from elsewhere, such as a default argument, and sees no local variable.
    pub is_isolated: bool,
    pub locals: Table<LocalId, Local>,
    pub variables: FxHashMap<LocalId, Variable>,
    /// The function's names, then those of each comprehension.
    pub names: Vec<FxHashMap<Name, LocalId>>,
    pub comprehension_locals: FxHashMap<(u32, Name), LocalId>,
    /// The variable that a temporary is a copy of.
    pub origins: FxHashMap<LocalId, LocalId>,
    pub captures: Vec<(LocalId, Capture)>,
    pub nested: Option<NestedDef<'a>>,
    /// `self` or `cls`.
    pub receiver: Option<LocalId>,
    /// `None` when it is inferred, as `returned`.
    pub result: Option<Ty>,
    pub returned: Ty,
    pub cache: Option<Cache>,
    /// A cached function's last parameter, which says how the call gave its arguments.
    pub spelling: Option<LocalId>,

    /// In a dispatcher, the local whose type is exact.
    pub exact: Option<LocalId>,

    pub flow: Flow,
    pub loops: Vec<Loop>,
    /// Where the outermost loop around this code starts.
    pub loop_start: Option<u32>,
    /// For each `try` around this code, every state that its body has been in.
    pub protected: Vec<Flow>,
    pub turns: Vec<usize>,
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
}

impl Frame<'_> {
    pub fn new(scope: Scope, instance: Option<InstanceId>) -> Self {
        Self {
            scope,
            instance,
            is_top_level: false,
            is_isolated: false,
            locals: Table::default(),
            variables: FxHashMap::default(),
            names: vec![FxHashMap::default()],
            comprehension_locals: FxHashMap::default(),
            origins: FxHashMap::default(),
            captures: Vec::new(),
            nested: None,
            receiver: None,
            result: Some(Ty::NONE),
            returned: Ty::NEVER,
            cache: None,
            spelling: None,
            exact: None,
            flow: Flow::start(),
            loops: Vec::new(),
            loop_start: None,
            protected: Vec::new(),
            turns: Vec::new(),
            labels: 0,
            back_edges: FxHashMap::default(),
            lessons: Lessons::default(),
            undecided: Undecided::default(),
        }
    }

    fn begin_attempt(&mut self) {
        let refined = std::mem::take(&mut self.lessons).refined;
        if refined {
            self.back_edges.clear();
        }
        for (&id, variable) in self.variables.iter_mut().filter(|(_, variable)| variable.outer.is_none()) {
            let ty = std::mem::replace(&mut self.locals[id].ty, variable.declared.unwrap_or(Ty::NEVER));
            variable.previous = if refined { Ty::NEVER } else { ty };
            (variable.shared_as, variable.is_final) = (None, false);
        }
        (self.flow, self.returned) = (Flow::start(), Ty::NEVER);
    }

    fn has_learned(&self) -> bool {
        let Lessons { widened, refined, new_in_loop, read_unsure } = self.lessons;
        let is_outdated = |(&id, variable): (&LocalId, &Variable)| {
            variable.shared_as.is_some_and(|ty| ty != self.locals[id].ty)
        };
        widened || refined || new_in_loop && read_unsure || self.variables.iter().any(is_outdated)
    }
}

impl<'a> Checker<'a> {
    pub fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("checking happens in a frame")
    }

    pub fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("checking happens in a frame")
    }

    pub fn scope(&self) -> &Scope {
        &self.frame().scope
    }

    pub fn site(&self, span: Span) -> Site {
        (span.start, self.frame().turns.clone())
    }

    /// Puts the current body aside to work in another.
    pub fn in_frame<R>(&mut self, frame: Frame<'a>, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.frames, vec![frame]);
        let result = work(self);
        self.frames = outer;
        result
    }

    /// Evaluates a declaration, whose errors stand whatever becomes of the body that asked.
    pub fn declaring<R>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.diagnostics.len();
        let result = self.in_frame(Frame::new(scope, None), work);
        self.declaration_errors.extend(self.diagnostics.drain(before..));
        result
    }

    /// The type of some code, or `None` if it does not check.
    pub fn probe(&mut self, code: impl FnOnce(&mut Self) -> Expr) -> Option<Ty> {
        let before = self.diagnostics.len();
        let ty = self.in_frame(Frame::new(Scope::of(self.scope().module), None), code).ty;
        (self.diagnostics.drain(before..).count() == 0).then_some(ty)
    }

    /// Checks code from another scope as part of this body.
    pub fn in_scope<R>(&mut self, scope: Scope, is_isolated: bool, work: impl FnOnce(&mut Self) -> R) -> R {
        let frame = self.frame_mut();
        let outer = (
            std::mem::replace(&mut frame.scope, scope),
            std::mem::replace(&mut frame.is_isolated, is_isolated),
        );
        let result = work(self);
        let frame = self.frame_mut();
        (frame.scope, frame.is_isolated) = outer;
        result
    }

    pub fn until_settled(&mut self, span: Span, mut attempt: impl FnMut(&mut Self) -> Expr) -> Expr {
        let before = self.diagnostics.len();
        for _ in 0..MOST_ATTEMPTS {
            self.frame_mut().begin_attempt();
            let body = attempt(self);
            if !self.frame().has_learned() {
                return body;
            }
            self.diagnostics.truncate(before);
            if self.frame().locals.values().any(|local| self.types.is_larger_than(local.ty, LARGEST_TYPE)) {
                break;
            }
        }
        self.report_unsettled(span)
    }

    fn report_unsettled(&mut self, span: Span) -> Expr {
        let hint = "annotate the variable that is built from its own earlier value";
        self.error_with_hint(
            Code::CannotInfer,
            span,
            "the types of the variables here keep growing",
            Some(hint),
        )
    }

    pub fn label(&mut self) -> Label {
        self.frame_mut().labels += 1;
        Label(self.frame().labels)
    }

    /// A local that the source does not name.
    pub fn temporary(&mut self, ty: Ty) -> LocalId {
        let local = Local { name: "".into(), ty, in_cell: false, tracked: false, global: None };
        self.frame_mut().locals.push(local)
    }

    /// Evaluates a value now, in `steps`, and gives an expression that can be used for it many times.
    pub fn hold(&mut self, value: Expr, steps: &mut Vec<Expr>) -> Expr {
        if value.constant().is_some() {
            return value;
        }
        let (ty, span) = (value.ty, value.span);
        let local = self.temporary(ty);
        if let Kind::Local(origin) = value.kind {
            self.frame_mut().origins.insert(local, origin);
        }
        if self.types.array_class.is_some() {
            self.note_assignment(local, &value);
        }
        let header = self.copy_header(local, &value);
        steps.push(value.store_in(local));
        steps.extend(header);
        Expr::new(Kind::Local(local), ty, span)
    }
}
