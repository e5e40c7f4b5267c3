//! Making expressions. A test whose answer is known is folded as it is made.

use super::types::Ty;
use super::{Clause, Expr, Kind, Label, LocalId, Op, Setting, Try};
use crate::diagnostics::Span;

impl Expr {
    pub fn new(kind: Kind, ty: Ty, span: Span) -> Self {
        Self { kind, ty, span }
    }

    pub fn zero(ty: Ty, span: Span) -> Self {
        Self::new(Kind::Zero, ty, span)
    }

    pub fn none(span: Span) -> Self {
        Self::zero(Ty::NONE, span)
    }

    pub fn error(span: Span) -> Self {
        Self::zero(Ty::ERROR, span)
    }

    pub fn bool(value: bool, span: Span) -> Self {
        Self::new(Kind::Bool(value), Ty::BOOL, span)
    }

    pub fn int(value: i128, span: Span) -> Self {
        Self::new(Kind::Int(value), Ty::INT, span)
    }

    pub fn apply(op: Op, operands: impl Into<Vec<Self>>, ty: Ty, span: Span) -> Self {
        Self::new(Kind::Apply(op, operands.into()), ty, span)
    }

    /// Applies an operation to this expression alone.
    pub fn then_apply(self, op: Op, ty: Ty) -> Self {
        let span = self.span;
        Self::apply(op, [self], ty, span)
    }

    pub fn convert(self, ty: Ty) -> Self {
        if self.ty == ty { self } else { self.then_apply(Op::Convert, ty) }
    }

    /// A `Word` as the `int` that reading it gives; anything else unchanged.
    pub fn promoted(self) -> Self {
        if self.ty == Ty::WORD { self.then_apply(Op::FromWord, Ty::INT) } else { self }
    }

    pub fn store_in(self, local: LocalId) -> Self {
        self.then_apply(Op::SetLocal(local), Ty::NONE)
    }

    /// Statements, outside which the local is not used.
    pub fn scope_of(self, local: LocalId) -> Self {
        self.then_apply(Op::Scoped(local), Ty::NONE)
    }

    /// A constant that, unlike a literal, keeps its type beside a narrower number.
    pub fn with_fixed_type(self) -> Self {
        let (ty, span) = (self.ty, self.span);
        Self::new(Kind::Block(vec![self]), ty, span)
    }

    /// This value, once `steps` have run.
    pub fn after(self, mut steps: Vec<Self>) -> Self {
        steps.retain(|step| !step.is_inert());
        if steps.is_empty() {
            return self;
        }
        let (ty, span) = (self.ty, self.span);
        steps.reserve_exact(1);
        steps.push(self);
        steps.shrink_to_fit();
        Self::new(Kind::Block(steps), ty, span)
    }

    pub fn statements(steps: Vec<Self>, span: Span) -> Self {
        Self::none(span).after(steps)
    }

    /// The branches are converted to `ty`, and dropped if that is `None`.
    pub fn choose(condition: Self, then: Self, otherwise: Self, ty: Ty) -> Self {
        let span = condition.span;
        match condition.known_truth() {
            Some(truth) => if truth { then } else { otherwise }.convert(ty).after(vec![condition]),
            None => Self::new(Kind::If(Box::new([condition, then, otherwise])), ty, span),
        }
    }

    pub fn when(condition: Self, then: Self) -> Self {
        let span = condition.span;
        Self::choose(condition, then, Self::none(span), Ty::NONE)
    }

    pub fn negated(self) -> Self {
        match self.known_truth() {
            Some(truth) => Self::bool(!truth, self.span).after(vec![self]),
            None => self.then_apply(Op::Not, Ty::BOOL),
        }
    }

    pub fn and(self, other: Self) -> Self {
        let no = Self::bool(false, self.span);
        match other.known_truth() {
            Some(true) if other.is_inert() => self,
            Some(false) => no.after(vec![Self::when(self, other)]),
            _ => Self::choose(self, other, no, Ty::BOOL),
        }
    }

    pub fn or(self, other: Self) -> Self {
        self.negated().and(other.negated()).negated()
    }

    pub fn labeled(self, label: Label) -> Self {
        let span = self.span;
        Self::new(Kind::Labeled(label, Box::new(self)), Ty::NONE, span)
    }

    pub fn protect(body: Self, on_exit: Option<Self>, caught: LocalId, handler: Self) -> Self {
        let span = body.span;
        Self::new(Kind::Try(Box::new(Try { body, on_exit, caught, handler, clause: None })), Ty::NONE, span)
    }

    /// Marks what `protect` gave.
    pub fn for_clause(mut self, clause: Clause) -> Self {
        if let Kind::Try(parts) = &mut self.kind {
            parts.clause = Some(clause);
        }
        self
    }

    pub fn setting(setting: Setting, span: Span) -> Self {
        Self::apply(Op::Setting(setting), [], Ty::BOOL, span)
    }

    /// Lets this exception go on its way, with no new line in its traceback.
    pub fn propagate(self) -> Self {
        self.then_apply(Op::Throw { traced: false }, Ty::NEVER)
    }

    pub fn repeated(self) -> Self {
        let span = self.span;
        Self::new(Kind::Loop(Box::new(self)), Ty::NEVER, span)
    }

    pub fn leave(label: Label, span: Span) -> Self {
        Self::new(Kind::Break(label), Ty::NEVER, span)
    }
}
