//! Jump threading: sends a jump that decides its target's branch straight to the outcome. An inlined iterator
//! returns a flag that its caller tests at once; this turns the two into a loop with one test. An inlined generator
//! starts each turn by testing where it stopped, which every way there knows.

use super::copies::Copier;
use super::definitions::Definitions;
use crate::ir::graph::predecessors;
use crate::ir::{BinaryOp, BlockId, Function, Heat, Op, Program, Scalar, Terminator};

/// The most instructions that are copied for one jump.
const LARGEST: usize = 4;

/// Blocks must be in reverse postorder. `simplify` then removes the branches that became known.
pub fn thread_jumps(function: &mut Function, program: &Program) -> bool {
    let (heat, predecessors) = (program.block_heat(function), predecessors(function));
    let definitions = Definitions::new(function);
    // The parameter that decides the next branch, which may be some jumps on.
    let mut deciding = function.blocks.map(|_| None::<usize>);
    let mut jumps = Vec::new();
    for id in function.blocks.ids().rev() {
        let block = &function.blocks[id];
        let is_loop_head = predecessors[id].iter().any(|&from| from >= id);
        let size = block.insts.iter().filter(|inst| !matches!(inst.op, Op::Const(_) | Op::Data(_))).count();
        if heat[id] < Heat::InLoop || size > LARGEST {
            continue;
        }
        let tested = match &block.terminator {
            Terminator::Branch { condition, .. } => {
                let condition = definitions.condition(*condition).value;
                match definitions.of(condition) {
                    Some(&Op::Binary { op: BinaryOp::Eq, left, right, .. })
                        if function.values[left] == Scalar::I32 && definitions.constant(right).is_some() =>
                    {
                        Some(left)
                    }
                    _ => Some(condition),
                }
            }
            Terminator::Jump(target, args) => deciding[*target].map(|at| args[at]),
            _ => None,
        };
        deciding[id] = block.params.iter().position(|&param| Some(param) == tested);
        let Some(at) = deciding[id] else { continue };
        let is_known = |from: &&BlockId| matches!(&function.blocks[**from].terminator, Terminator::Jump(_, args) if definitions.constant(args[at]).is_some());
        let known: Vec<_> = predecessors[id].iter().filter(is_known).map(|&from| (from, id)).collect();
        // A loop's head is passed by all or by none, or the loop would have two ways in.
        if !is_loop_head
            || known.len() == predecessors[id].len() && function.values[block.params[at]] == Scalar::I32
        {
            jumps.extend(known);
        }
        deciding[id].take_if(|_| is_loop_head);
    }
    let mut copier = Copier::default();
    for (from, target) in jumps {
        let twin = copier.copy(function, &[target]).blocks[&target];
        function.blocks[from].terminator.retarget(|_| twin);
    }
    copier.finish(function)
}
