//! Which variables are still needed at the start of each block. They may be values or slots, in SSA form or not.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::ids::Table;
use crate::ir::graph::predecessors;
use crate::ir::{Block, BlockId, Function, Op, Slot, Value};

pub type ValueSet = BTreeSet<Value>;

pub struct Liveness<V = Value> {
    /// Without the block's own parameters.
    pub at_start: Table<BlockId, BTreeSet<V>>,
}

enum Access<V> {
    Read(V),
    Write(V),
}

impl Liveness<Value> {
    /// `kept` says which value a use of each value keeps alive, if any. One that is kept keeps itself.
    pub fn new(function: &Function, kept: &Table<Value, Option<Value>>) -> Self {
        Self::of_values(function, &predecessors(function), |value| kept[value])
    }

    /// The same, along the given edges alone.
    pub fn of_values(
        function: &Function,
        predecessors: &Table<BlockId, Vec<BlockId>>,
        kept: impl Fn(Value) -> Option<Value>,
    ) -> Self {
        let write = |&value: &Value| (kept(value) == Some(value)).then_some(Access::Write(value));
        Self::solve(function, predecessors, |block, accesses| {
            accesses.extend(block.params.iter().filter_map(write));
            for inst in &block.insts {
                inst.op.operands(|value| accesses.extend(kept(value).map(Access::Read)));
                accesses.extend(inst.results.iter().filter_map(write));
            }
            accesses.extend(block.terminator.operands().iter().filter_map(|&it| kept(it)).map(Access::Read));
        })
    }
}

impl Liveness<Slot> {
    pub fn of_slots(function: &Function, predecessors: &Table<BlockId, Vec<BlockId>>) -> Self {
        Self::solve(function, predecessors, |block, accesses| {
            accesses.extend(block.insts.iter().filter_map(|inst| match inst.op {
                Op::Get(slot) => Some(Access::Read(slot)),
                Op::Set(slot, _) => Some(Access::Write(slot)),
                _ => None,
            }));
        })
    }
}

impl<V: Copy + Ord + Hash> Liveness<V> {
    /// Follows each read back to the writes that reach it. `list` gives a block's accesses in order.
    fn solve(
        function: &Function,
        predecessors: &Table<BlockId, Vec<BlockId>>,
        list: impl Fn(&Block, &mut Vec<Access<V>>),
    ) -> Self {
        let (mut written, mut pending, mut accesses) = (FxHashSet::default(), Vec::new(), Vec::new());
        for (id, block) in function.blocks.iter() {
            list(block, &mut accesses);
            for access in accesses.drain(..) {
                match access {
                    Access::Read(read) if written.contains(&(id, read)) => {}
                    Access::Read(read) => pending.push((id, read)),
                    Access::Write(variable) => _ = written.insert((id, variable)),
                }
            }
        }
        let mut at_start = function.blocks.map(|_| BTreeSet::new());
        while let Some((id, variable)) = pending.pop() {
            if at_start[id].insert(variable) {
                // A block may leave for its handler before any of its writes.
                let passes = |from: &&BlockId| {
                    function.blocks[**from].handler == Some(id) || !written.contains(&(**from, variable))
                };
                pending.extend(predecessors[id].iter().filter(passes).map(|&from| (from, variable)));
            }
        }
        Self { at_start }
    }

    pub fn at_end(&self, block: &Block) -> BTreeSet<V> {
        block.terminator.successors().flat_map(|next| &self.at_start[next]).copied().collect()
    }
}
