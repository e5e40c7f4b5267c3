//! A loop that is sure to end soon leaves polling to the code round it, and so can be vectorised.

use crate::ir::{Function, Inst, Op, Program, Scalar, Value};
use crate::passes::loops::Loop;

/// In instructions: a fraction of a second.
const LONGEST_WAIT: i64 = 1 << 31;
const COST_OF_ROUTINE: i64 = 50;

pub struct Polls {
    pub results: Vec<Value>,
    /// That may pass with no poll. `None` if a turn may take long, or use up the reserve of memory.
    pub most_turns: Option<i64>,
}

impl Polls {
    pub fn of(function: &Function, found: &Loop, program: &Program) -> Self {
        let blocks = || found.blocks.iter().map(|&id| &function.blocks[id]);
        let insts = || blocks().flat_map(|block| &block.insts);
        let is_poll =
            |inst: &&Inst| matches!(inst.op, Op::Primitive(id, _) if program.primitives[id].is_poll());
        let cost = |inst: &Inst| match inst.op {
            Op::Primitive(id, _) if !is_poll(&inst) => {
                let primitive = &program.primitives[id];
                let takes_numbers = primitive.params.iter().all(|param| param.0 != Scalar::Ref);
                (primitive.pure && takes_numbers).then_some(COST_OF_ROUTINE)
            }
            Op::New { .. } => None,
            _ => Some(1),
        };
        let calls = blocks().any(|block| block.callees().next().is_some());
        let turn = insts().map(cost).sum::<Option<i64>>().filter(|_| !calls);
        Self {
            results: insts().filter(is_poll).map(|inst| inst.results[0]).collect(),
            most_turns: turn.map(|turn| LONGEST_WAIT / turn.max(1)),
        }
    }
}
