//! Keeps a square root behind the test that guards it.
//!
//! A C compiler turns a short branch into straight code, and then takes the root in every turn, which costs
//! more than the branch did. It leaves a branch alone if it is told which way that goes.

use super::definitions::Definitions;
use crate::ir::{BlockId, Function, Op, Scalar, Terminator, UnaryOp};

/// In operations. A longer way is never made straight, and must not be taken for a rare one.
const SHORT: usize = 8;

pub fn guard_roots(function: &mut Function) {
    if !function.insts().any(|inst| matches!(inst.op, Op::Unary(UnaryOp::Sqrt, _))) {
        return;
    }
    let definitions = Definitions::new(function);
    for id in function.blocks.ids() {
        let Terminator::Branch { condition, then, otherwise } = function.blocks[id].terminator else {
            continue;
        };
        let ways = [then, otherwise].map(|way| is_short_with_root(function, way, &definitions));
        if definitions.condition(condition).expected.is_some() || ways[0] == ways[1] {
            continue;
        }
        let (test, then, otherwise) = match ways[0] {
            true => (condition, then, otherwise),
            false => (function.emit(id, Op::Unary(UnaryOp::Not, condition), Scalar::Bool), otherwise, then),
        };
        let condition = function.emit(id, Op::Unary(UnaryOp::Unlikely, test), Scalar::Bool);
        function.blocks[id].terminator = Terminator::Branch { condition, then, otherwise };
    }
}

/// Follows the way past its checks, until it joins another.
fn is_short_with_root(function: &Function, mut id: BlockId, definitions: &Definitions) -> bool {
    let (mut operations, mut has_root) = (0, false);
    while operations <= SHORT {
        let block = &function.blocks[id];
        for inst in &block.insts {
            match inst.op {
                Op::Unary(UnaryOp::Sqrt, _) => has_root = true,
                Op::Const(_) | Op::Unary(UnaryOp::Not | UnaryOp::Unlikely, _) => {}
                Op::Unary(..) | Op::Binary { .. } | Op::Exact(..) | Op::Cross(..) => operations += 1,
                _ => return false,
            }
        }
        let Some(next) = definitions.expected_way(&block.terminator) else {
            return has_root && operations <= SHORT && !matches!(block.terminator, Terminator::Branch { .. });
        };
        (id, operations) = (next, operations + 1);
    }
    false
}
