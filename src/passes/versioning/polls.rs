//! A loop that is sure to end soon leaves polling to the code round it, and so can be vectorised.

use rustc_hash::FxHashSet;

use crate::effect::Threads;
use crate::ir::{BlockId, Function, Inst, Op, Program, Scalar, Terminator, Value};
use crate::passes::definitions::Definitions;
use crate::passes::loops::Loop;

/// In instructions: a fraction of a second, or some milliseconds where threads take turns.
const LONGEST_WAIT: i64 = 1 << 31;
const LONGEST_TURN_OF_THREAD: i64 = 1 << 26;
const COST_OF_ROUTINE: i64 = 50;

pub struct Polls {
    pub results: Vec<Value>,
    /// The blocks that test a poll which may come back, having run a handler or another thread.
    pub returning: Vec<BlockId>,
    /// The blocks of a turn in which no poll finds anything.
    pub quiet: Vec<BlockId>,
    /// That may pass with no poll. `None` if a turn may take long, or use up the reserve of memory.
    pub most_turns: Option<i64>,
}

impl Polls {
    pub fn of(function: &Function, found: &Loop, definitions: &Definitions, program: &Program) -> Self {
        let is_poll =
            |inst: &&Inst| matches!(inst.op, Op::Primitive(id, _) if program.primitives[id].is_poll());
        let all = found.blocks.iter().flat_map(|&id| &function.blocks[id].insts);
        let results: Vec<_> = all.filter(is_poll).map(|inst| inst.results[0]).collect();
        let (mut reached, mut returning) = (FxHashSet::from_iter([found.header()]), Vec::new());
        for &id in &found.blocks {
            match function.blocks[id].terminator {
                _ if !reached.contains(&id) => {}
                Terminator::Branch { condition, then, otherwise }
                    if let condition = definitions.condition(condition)
                        && results.contains(&condition.value) =>
                {
                    let (waiting, idle) =
                        if condition.is_negated { (otherwise, then) } else { (then, otherwise) };
                    reached.insert(idle);
                    returning.extend(found.contains(waiting).then_some(id));
                }
                ref other => reached.extend(other.successors()),
            }
        }
        let quiet: Vec<_> = found.blocks.iter().copied().filter(|id| reached.contains(id)).collect();
        let blocks = || quiet.iter().map(|&id| &function.blocks[id]);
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
        let turn = blocks().flat_map(|block| &block.insts).map(cost).sum::<Option<i64>>().filter(|_| !calls);
        let longest = if program.threads == Threads::Own { LONGEST_TURN_OF_THREAD } else { LONGEST_WAIT };
        Self { results, returning, quiet, most_turns: turn.map(|turn| longest / turn.max(1)) }
    }
}
