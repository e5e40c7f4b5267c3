//! Finds loops. Blocks must be in reverse postorder.

use std::collections::BTreeSet;

use crate::ids::Table;
use crate::ir::graph::{Dominators, predecessors};
use crate::ir::{BlockId, Function};

pub struct Loop {
    /// In reverse postorder, so the header is first.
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

pub struct Loops {
    predecessors: Table<BlockId, Vec<BlockId>>,
    dominators: Dominators,
}

impl Loops {
    pub fn new(function: &Function) -> Self {
        let predecessors = predecessors(function);
        Self { dominators: Dominators::new(function, &predecessors), predecessors }
    }

    pub fn is_header(&self, id: BlockId) -> bool {
        self.predecessors[id].iter().any(|&from| from >= id)
    }

    /// Those that hold no other, so that every edge in one goes forward or to its header.
    pub fn innermost(&self) -> Vec<Loop> {
        let headers = self.predecessors.ids().filter(|&id| self.is_header(id));
        headers.filter_map(|header| self.at(header, |id| !self.is_header(id))).collect()
    }

    /// The other blocks that every way to this one passes, nearest first.
    pub fn above(&self, id: BlockId) -> impl Iterator<Item = BlockId> {
        let above = |&id: &BlockId| (id != Function::ENTRY).then(|| self.dominators.immediate(id));
        std::iter::successors(above(&id), above)
    }

    /// The nearest loop round this one.
    pub fn enclosing(&self, inner: &Loop) -> Option<Loop> {
        let headers = self.above(inner.header()).filter(|&id| self.is_header(id));
        headers.filter_map(|header| self.at(header, |_| true)).find(|outer| outer.contains(inner.header()))
    }

    /// `None` if there is a second way in, or a block that is not allowed.
    fn at(&self, header: BlockId, is_allowed: impl Fn(BlockId) -> bool) -> Option<Loop> {
        let (latches, entries): (Vec<_>, Vec<_>) =
            self.predecessors[header].iter().partition(|&&from| from >= header);
        let (mut blocks, mut pending) = (BTreeSet::from([header]), latches.clone());
        while let Some(id) = pending.pop() {
            if blocks.insert(id) {
                if id < header || !is_allowed(id) {
                    return None;
                }
                pending.extend(&self.predecessors[id]);
            }
        }
        let mut spine = vec![latches.iter().copied().reduce(|a, b| self.dominators.common(a, b))?];
        while let Some(&last) = spine.last().filter(|&&last| last > header) {
            spine.push(self.dominators.immediate(last));
        }
        Some(Loop { blocks: blocks.into_iter().collect(), entries, latches, spine })
    }
}
