//! Finds the loops that hold no other.

use std::collections::BTreeSet;

use crate::ir::graph::{Dominators, predecessors};
use crate::ir::{BlockId, Function};

pub struct Loop {
    /// In reverse postorder, so the header is first and every other edge goes forward.
    pub blocks: Vec<BlockId>,
    /// The blocks that jump to the header, from outside and from inside.
    pub entries: Vec<BlockId>,
    pub latches: Vec<BlockId>,
    /// The blocks that every whole turn passes.
    pub spine: Vec<BlockId>,
}

impl Loop {
    pub fn header(&self) -> BlockId {
        self.blocks[0]
    }

    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }
}

/// Blocks must be in reverse postorder.
pub fn innermost(function: &Function) -> Vec<Loop> {
    let predecessors = predecessors(function);
    let is_header = |id: BlockId| predecessors[id].iter().any(|&from| from >= id);
    let dominators = Dominators::new(function, &predecessors);
    let body = |header: BlockId| {
        let (latches, entries): (Vec<_>, Vec<_>) =
            predecessors[header].iter().partition(|&&from| from >= header);
        let (mut blocks, mut pending) = (BTreeSet::from([header]), latches.clone());
        while let Some(id) = pending.pop() {
            if blocks.insert(id) {
                // A second way in, or a loop within.
                if id < header || is_header(id) {
                    return None;
                }
                pending.extend(&predecessors[id]);
            }
        }
        let mut spine = vec![latches.iter().copied().reduce(|a, b| dominators.common(a, b))?];
        while let Some(&last) = spine.last().filter(|&&last| last > header) {
            spine.push(dominators.immediate(last));
        }
        Some(Loop { blocks: blocks.into_iter().collect(), entries, latches, spine })
    };
    function.blocks.ids().filter(|&id| is_header(id)).filter_map(body).collect()
}
