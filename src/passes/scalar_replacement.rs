//! Scalar replacement: keeps an object in slots when nothing but its own fields' loads and stores ever sees it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Address, Function, Op};

pub fn replace_local_objects(function: &mut Function) -> bool {
    let allocations = function.insts().filter(|inst| matches!(inst.op, Op::New { .. }));
    let mut local: FxHashSet<_> = allocations.map(|inst| inst.results[0]).collect();
    for block in function.blocks.values() {
        let mut escapes = |value| _ = local.remove(&value);
        for inst in &block.insts {
            match &inst.op {
                Op::Load(Address { index: None, .. }) => {}
                Op::Store { address: Address { index: None, .. }, value, .. } => escapes(*value),
                other => other.operands(&mut escapes),
            }
        }
        block.terminator.operands().iter().copied().for_each(escapes);
    }
    if local.is_empty() {
        return false;
    }
    let mut slots = FxHashMap::default();
    for block in function.blocks.values_mut() {
        block.insts.retain_mut(|inst| {
            let mut slot = |address: Address, value| {
                let key = (address.base, address.offset, function.values[value]);
                *slots.entry(key).or_insert_with(|| function.slots.push(key.2))
            };
            match inst.op {
                Op::New { .. } => return !local.contains(&inst.results[0]),
                Op::Load(address) if local.contains(&address.base) => {
                    inst.op = Op::Get(slot(address, inst.results[0]))
                }
                Op::Store { address, value, .. } if local.contains(&address.base) => {
                    inst.op = Op::Set(slot(address, value), value);
                }
                _ => {}
            }
            true
        });
    }
    true
}
