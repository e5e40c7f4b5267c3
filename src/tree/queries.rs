//! What the form of an expression tells, and walks over its parts.

use super::types::{InstanceId, Ty, Type, Types};
use super::{Capture, Expr, GeneratorOp, Kind, Label, Op};

impl Expr {
    /// The value that was put in a union or a box.
    pub fn before_conversion(&self) -> &Self {
        match &self.kind {
            Kind::Apply(Op::Convert, operands) => &operands[0],
            _ => self,
        }
    }

    /// The steps of a block, without the expression that gives its value.
    pub fn without_value(self) -> Self {
        let Kind::Block(mut steps) = self.kind else { return Self::none(self.span) };
        steps.pop();
        Self::statements(steps, self.span)
    }

    /// The expression that gives a block its value.
    pub fn last(&self) -> &Self {
        match &self.kind {
            Kind::Block(steps) => steps.last().map_or(self, Self::last),
            _ => self,
        }
    }

    pub fn known_truth(&self) -> Option<bool> {
        match self.last().kind {
            Kind::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// A value that is the same whenever it is evaluated, and costs nothing.
    pub fn is_literal(&self) -> bool {
        matches!(
            self.kind,
            Kind::Zero | Kind::Bool(_) | Kind::Int(_) | Kind::Float(_) | Kind::Str(_) | Kind::Bytes(_)
        )
    }

    /// Evaluating it has no effect.
    pub fn is_inert(&self) -> bool {
        match &self.kind {
            Kind::Local(_) | Kind::Global(_) => true,
            Kind::Block(steps) => steps.iter().all(Self::is_inert),
            _ => self.is_literal(),
        }
    }

    /// The literal that this is, perhaps as a constant with a declared type.
    pub fn constant(&self) -> Option<&Kind> {
        (self.is_inert() && self.last().is_literal()).then(|| &self.last().kind)
    }

    /// Equal for equal constants of one kind.
    pub fn constant_key(&self) -> Option<String> {
        self.constant().map(|kind| format!("{kind:?}"))
    }

    pub fn constant_int(&self) -> Option<i128> {
        match self.constant()? {
            Kind::Int(value) => Some(*value),
            _ => None,
        }
    }

    pub fn constant_str(&self) -> Option<&str> {
        match self.constant()? {
            Kind::Str(text) => std::str::from_utf8(text).ok(),
            _ => None,
        }
    }

    /// Whether control can reach its end, going by its form alone.
    pub fn may_finish(&self) -> bool {
        self.finishes(&mut Vec::new())
    }

    /// `left` gains the labels that it may break to.
    fn finishes(&self, left: &mut Vec<Label>) -> bool {
        match &self.kind {
            Kind::Block(steps) => steps.iter().all(|step| step.finishes(left)),
            Kind::Apply(op, operands) => {
                let stops = self.ty == Ty::NEVER && !matches!(op, Op::Convert | Op::Retype);
                operands.iter().all(|operand| operand.finishes(left)) && !stops
            }
            Kind::If(parts) => parts[0].finishes(left) && parts[1].finishes(left) | parts[2].finishes(left),
            Kind::Loop(body) => {
                body.finishes(left);
                false
            }
            Kind::Labeled(label, body) => body.finishes(left) || left.contains(label),
            Kind::Break(label) => {
                left.push(*label);
                false
            }
            Kind::Try(parts) => {
                let exits = parts.on_exit.as_ref().is_none_or(|code| code.finishes(left));
                (parts.body.finishes(left) && exits) | parts.handler.finishes(left)
            }
            _ => true,
        }
    }

    /// Visits this expression and all that it contains.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.each_part(|part| part.walk(visit));
    }

    /// Whether this expression or one inside it is wanted.
    pub fn contains(&self, is_wanted: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |expr| found = found || is_wanted(expr));
        found
    }

    pub fn suspends(&self) -> bool {
        self.contains(|part| matches!(part.kind, Kind::Apply(Op::Generator(GeneratorOp::Suspend), _)))
    }

    /// Visits the functions that this expression needs, apart from those of its parts.
    pub fn each_callee(&self, types: &Types, mut visit: impl FnMut(InstanceId)) {
        match &self.kind {
            Kind::Apply(Op::Call(callee) | Op::Checked(_, callee) | Op::FunctionAddress(callee), _) => {
                visit(*callee)
            }
            Kind::Display(_, steps) => steps.iter().for_each(|&(add, _)| visit(add)),
            Kind::Apply(Op::Generator(GeneratorOp::Put(_) | GeneratorOp::Take(_)), operands)
            | Kind::Apply(Op::Generator(GeneratorOp::Resume | GeneratorOp::State), operands) => {
                if let Type::Generator(callee, _) = types[operands[0].ty] {
                    visit(callee);
                }
            }
            _ => {}
        }
    }

    /// Visits the expressions that this one is directly made of.
    pub fn each_part<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match &self.kind {
            Kind::Apply(_, parts) | Kind::Block(parts) => parts.iter().for_each(visit),
            Kind::If(parts) => parts.iter().for_each(visit),
            Kind::Loop(body) | Kind::Labeled(_, body) => visit(body),
            Kind::Display(container, steps) => {
                visit(container);
                steps.iter().flat_map(|(_, args)| args).for_each(visit);
            }
            Kind::Closure(_, captures) => {
                for capture in captures {
                    if let Capture::Value(value) = capture {
                        visit(value);
                    }
                }
            }
            Kind::Try(parts) => {
                [&parts.body, &parts.handler].into_iter().chain(&parts.on_exit).for_each(visit)
            }
            _ => {}
        }
    }

    /// In the order of `each_part`.
    pub fn each_part_mut(&mut self, mut visit: impl FnMut(&mut Self)) {
        match &mut self.kind {
            Kind::Apply(_, parts) | Kind::Block(parts) => parts.iter_mut().for_each(visit),
            Kind::If(parts) => parts.iter_mut().for_each(visit),
            Kind::Loop(body) | Kind::Labeled(_, body) => visit(body),
            Kind::Display(container, steps) => {
                visit(container);
                steps.iter_mut().flat_map(|(_, args)| args).for_each(visit);
            }
            Kind::Closure(_, captures) => {
                for capture in captures {
                    if let Capture::Value(value) = capture {
                        visit(value);
                    }
                }
            }
            Kind::Try(parts) => {
                [&mut parts.body, &mut parts.handler].into_iter().chain(&mut parts.on_exit).for_each(visit)
            }
            _ => {}
        }
    }
}
