//! Replaces slots by values and block parameters. Needless parameters are left to `simplify`.

use rustc_hash::FxHashMap;

use super::fold::Replacements;
use crate::ids::Table;
use crate::ir::graph::predecessors;
use crate::ir::{BlockId, Function, Inst, Op, Slot, Terminator, Value};

/// Every block must be reachable.
pub fn promote_slots(function: &mut Function) {
    let mut replacements = Replacements::default();
    let mut at_end = FxHashMap::default();
    let mut incoming_reads = Vec::new();
    for id in function.blocks.ids() {
        function.blocks[id].insts.retain(|inst| {
            match inst.op {
                Op::Set(slot, value) => _ = at_end.insert((id, slot), value),
                Op::Get(slot) => match at_end.get(&(id, slot)) {
                    Some(&value) => replacements.insert(inst.results[0], value),
                    None => incoming_reads.push((id, slot, inst.results[0])),
                },
                _ => return true,
            }
            false
        });
    }
    let predecessors = predecessors(function);
    let mut promoter =
        Promoter { function, predecessors, at_end, at_start: FxHashMap::default(), unfilled: Vec::new() };
    for (block, slot, read) in incoming_reads {
        let value = promoter.value_at_start(block, slot);
        replacements.insert(read, value);
    }
    promoter.fill_parameters();
    function.slots = Table::default();
    replacements.apply(function);
}

struct Promoter<'a> {
    function: &'a mut Function,
    predecessors: Table<BlockId, Vec<BlockId>>,
    at_end: FxHashMap<(BlockId, Slot), Value>,
    at_start: FxHashMap<(BlockId, Slot), Value>,
    /// New parameters, in the order of their creation, which is also the order of the arguments.
    unfilled: Vec<(BlockId, Slot)>,
}

impl Promoter<'_> {
    fn value_at_start(&mut self, mut block: BlockId, slot: Slot) -> Value {
        let mut passed = Vec::new();
        let value = loop {
            if let Some(&value) = self.at_start.get(&(block, slot)) {
                break value;
            }
            passed.push(block);
            let [only] = self.predecessors[block][..] else { break self.define(block, slot) };
            if let Some(&value) = self.at_end.get(&(only, slot)) {
                break value;
            }
            block = only;
        };
        self.at_start.extend(passed.into_iter().map(|block| ((block, slot), value)));
        value
    }

    fn define(&mut self, block: BlockId, slot: Slot) -> Value {
        let value = self.function.values.push(self.function.slots[slot]);
        if block == Function::ENTRY {
            let zero = Inst { op: Op::Const(0), results: vec![value], location: None };
            self.function.blocks[block].insts.insert(0, zero);
        } else {
            self.function.blocks[block].params.push(value);
            self.unfilled.push((block, slot));
        }
        value
    }

    fn fill_parameters(&mut self) {
        let mut next = 0;
        while let Some(&(block, slot)) = self.unfilled.get(next) {
            next += 1;
            for from in self.predecessors[block].clone() {
                let known = self.at_end.get(&(from, slot)).copied();
                let value = known.unwrap_or_else(|| self.value_at_start(from, slot));
                if let Terminator::Jump(_, args) = &mut self.function.blocks[from].terminator {
                    args.push(value);
                }
            }
        }
    }
}
