//! Copies regions of a function, and then restores SSA for the code that either copy may reach.

use rustc_hash::FxHashMap;

use super::simplify::remove_unreachable_blocks;
use super::ssa::promote_slots;
use crate::ir::{Block, BlockId, Function, Inst, Op, Terminator, Value};

/// What stands in a copy for each block and value of its region.
pub struct Copy {
    pub blocks: FxHashMap<BlockId, BlockId>,
    pub values: FxHashMap<Value, Value>,
}

/// Until `finish`, a use of a copied value outside its region may not be dominated by it.
#[derive(Default)]
pub struct Copier {
    /// For an original or a copy, the first block of the original region.
    regions: FxHashMap<BlockId, BlockId>,
    /// For an original or a copy, the original value and its region.
    originals: FxHashMap<Value, (Value, BlockId)>,
}

impl Copier {
    /// Regions must be the same or disjoint. Nothing jumps to the copy yet.
    pub fn copy(&mut self, function: &mut Function, region: &[BlockId]) -> Copy {
        let mut region = region.to_vec();
        Self::route_exits(function, &mut region);
        let mut copy = Copy { blocks: FxHashMap::default(), values: FxHashMap::default() };
        for &id in &region {
            let mut block = function.blocks[id].clone();
            let results = block.insts.iter_mut().flat_map(|inst| &mut inst.results);
            for value in block.params.iter_mut().chain(results) {
                let twin = function.values.push(function.values[*value]);
                self.originals.extend([*value, twin].map(|either| (either, (*value, region[0]))));
                copy.values.insert(std::mem::replace(value, twin), twin);
            }
            let twin = function.blocks.push(block);
            self.regions.extend([(id, region[0]), (twin, region[0])]);
            copy.blocks.insert(id, twin);
        }
        let rename = |value: &mut Value| *value = copy.values.get(value).copied().unwrap_or(*value);
        for &twin in copy.blocks.values() {
            let block = &mut function.blocks[twin];
            block.insts.iter_mut().for_each(|inst| inst.op.operands_mut(rename));
            block.terminator.operands_mut().iter_mut().for_each(rename);
            block.terminator.retarget(|target| copy.blocks.get(&target).copied().unwrap_or(target));
        }
        copy
    }

    /// Makes every way out a jump, since only a jump's target may have several predecessors.
    fn route_exits(function: &mut Function, region: &mut Vec<BlockId>) {
        for id in region.clone() {
            let mut terminator = std::mem::take(&mut function.blocks[id].terminator);
            if !matches!(terminator, Terminator::Jump(..)) {
                terminator.retarget(|target| {
                    if region.contains(&target) {
                        return target;
                    }
                    let outer = &function.blocks[target].params;
                    let params: Vec<_> =
                        outer.iter().map(|&param| function.values.push(function.values[param])).collect();
                    let terminator = Terminator::Jump(target, params.clone());
                    let exit = function.blocks.push(Block { params, terminator, ..Block::default() });
                    region.push(exit);
                    exit
                });
            }
            function.blocks[id].terminator = terminator;
        }
    }

    /// Carries each value that is used outside its region in a slot, which every copy sets.
    pub fn finish(self, function: &mut Function) -> bool {
        if self.regions.is_empty() {
            return false;
        }
        let mut slots = FxHashMap::default();
        for id in function.blocks.ids() {
            let here = self.regions.get(&id);
            let mut read = |value: &mut Value, insts: &mut Vec<Inst>| match self.originals.get(value) {
                Some((original, home)) if Some(home) != here => {
                    let scalar = function.values[*value];
                    let slot = *slots.entry(*original).or_insert_with(|| function.slots.push(scalar));
                    *value = function.values.push(scalar);
                    insts.push(Inst { op: Op::Get(slot), results: vec![*value], location: None });
                }
                _ => {}
            };
            let Block { insts, terminator, .. } = &mut function.blocks[id];
            for mut inst in std::mem::take(insts) {
                inst.op.operands_mut(|value| read(value, insts));
                insts.push(inst);
            }
            terminator.operands_mut().iter_mut().for_each(|value| read(value, insts));
        }
        for &id in self.regions.keys() {
            let Block { params, insts, .. } = &mut function.blocks[id];
            let defined = params.iter().chain(insts.iter().flat_map(|inst| &inst.results));
            let set = |value: &Value| {
                let slot = slots.get(&self.originals.get(value)?.0)?;
                Some(Inst::effect(Op::Set(*slot, *value), None))
            };
            let sets: Vec<_> = defined.filter_map(set).collect();
            insts.extend(sets);
        }
        remove_unreachable_blocks(function);
        promote_slots(function);
        true
    }
}
