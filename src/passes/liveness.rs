//! Which of some chosen values are still needed at the start of each block.

use std::collections::BTreeSet;

use crate::ids::Table;
use crate::ir::graph::predecessors;
use crate::ir::{Block, BlockId, Function, Value};

pub type ValueSet = BTreeSet<Value>;

pub struct Liveness {
    /// Without the block's own parameters.
    pub at_start: Table<BlockId, ValueSet>,
}

impl Liveness {
    /// `kept` says which value a use of each value keeps alive, if any.
    pub fn new(function: &Function, kept: &Table<Value, Option<Value>>) -> Self {
        let predecessors = predecessors(function);
        let mut home = function.values.map(|_| Function::ENTRY);
        for (id, block) in function.blocks.iter() {
            let results = block.insts.iter().flat_map(|inst| &inst.results);
            block.params.iter().chain(results).for_each(|&value| home[value] = id);
        }
        let mut at_start = function.blocks.map(|_| ValueSet::new());
        let mut pending = Vec::new();
        for (id, block) in function.blocks.iter() {
            let mut used = |value: Value| pending.extend(kept[value].map(|value| (id, value)));
            block.insts.iter().for_each(|inst| inst.op.operands(&mut used));
            block.terminator.operands().iter().copied().for_each(used);
            while let Some((block, value)) = pending.pop() {
                if home[value] != block && at_start[block].insert(value) {
                    pending.extend(predecessors[block].iter().map(|&from| (from, value)));
                }
            }
        }
        Self { at_start }
    }

    pub fn at_end(&self, block: &Block) -> ValueSet {
        block.terminator.successors().flat_map(|next| &self.at_start[next]).copied().collect()
    }
}
