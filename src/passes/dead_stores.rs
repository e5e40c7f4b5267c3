//! Dead store elimination: drops the zero that a new object's field gets when its real value follows before
//! anything sees it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Address, Function, Op, Value};

pub fn drop_initial_zeros(function: &mut Function) {
    let zeros = function.insts().filter(|inst| inst.op == Op::Const(0));
    let zeros: FxHashSet<_> = zeros.map(|inst| inst.results[0]).collect();
    for block in function.blocks.values_mut() {
        // For each object that has only been stored to: the offsets that hold their zero, and its store.
        let mut unseen: FxHashMap<Value, FxHashMap<u32, usize>> = FxHashMap::default();
        let mut dropped = FxHashSet::default();
        for (at, inst) in block.insts.iter_mut().enumerate() {
            match &mut inst.op {
                Op::New { .. } => _ = unseen.insert(inst.results[0], FxHashMap::default()),
                Op::Store { address: Address { base, offset, index: None, .. }, value, replaces } => {
                    unseen.remove(value);
                    let Some(fields) = unseen.get_mut(base) else { continue };
                    if let Some(earlier) = fields.remove(offset) {
                        dropped.insert(earlier);
                        *replaces = false;
                    }
                    if zeros.contains(value) && !*replaces {
                        fields.insert(*offset, at);
                    }
                }
                other => other.operands(|value| _ = unseen.remove(&value)),
            }
        }
        let mut positions = 0..;
        block.insts.retain(|_| positions.next().is_some_and(|at| !dropped.contains(&at)));
    }
}
