//! The operation that gives each value, for passes that match patterns.

use crate::ids::Table;
use crate::ir::{BlockId, Function, Op, Terminator, UnaryOp, Value};

/// Calls are left out, as are block parameters and values that are added later.
pub struct Definitions(Table<Value, Option<Op>>);

/// A bool seen through `Not` and `Unlikely`.
#[derive(Clone, Copy)]
pub struct Condition {
    pub value: Value,
    pub is_negated: bool,
    /// What `value` usually is, if a hint says.
    pub expected: Option<bool>,
}

impl Definitions {
    pub fn new(function: &Function) -> Self {
        let mut table = function.values.map(|_| None);
        for inst in function.insts().filter(|inst| !matches!(inst.op, Op::Call(..))) {
            inst.results.iter().for_each(|&result| table[result] = Some(inst.op.clone()));
        }
        Self(table)
    }

    pub fn of(&self, value: Value) -> Option<&Op> {
        self.0.get(value)?.as_ref()
    }

    /// Only a 64-bit constant can be negative.
    pub fn constant(&self, value: Value) -> Option<i64> {
        match self.of(value)? {
            Op::Const(bits) => Some(*bits as i64),
            _ => None,
        }
    }

    /// Where a branch usually goes, if a hint says.
    pub fn expected_way(&self, terminator: &Terminator) -> Option<BlockId> {
        let Terminator::Branch { condition, then, otherwise } = *terminator else { return None };
        let condition = self.condition(condition);
        Some(if condition.expected? != condition.is_negated { then } else { otherwise })
    }

    pub fn condition(&self, value: Value) -> Condition {
        let mut found = Condition { value, is_negated: false, expected: None };
        loop {
            found = match self.of(found.value) {
                Some(&Op::Unary(UnaryOp::Not, value)) => {
                    Condition { value, is_negated: !found.is_negated, expected: found.expected.map(|is| !is) }
                }
                Some(&Op::Unary(UnaryOp::Unlikely, value)) => {
                    Condition { value, expected: Some(false), ..found }
                }
                Some(Op::Overflowing(..)) => return Condition { expected: Some(false), ..found },
                _ => return found,
            };
        }
    }
}
