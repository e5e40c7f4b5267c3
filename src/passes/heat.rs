//! Estimates how often each function runs, so that effort and code size go where the time does.

use crate::ir::graph::components;
use crate::ir::{FuncId, Heat, Program};

pub fn estimate_heat(program: &mut Program) {
    let limits = program.functions.map(|function| function.heat);
    // A cycle through a function that seldom runs makes nothing hot.
    let successors = |id: FuncId| {
        program.functions[id].callees().filter(|_| limits[id] > Heat::Compact).collect::<Vec<_>>()
    };
    let mut repeats = program.functions.map(|function| function.is_turn);
    for group in components(limits.len(), &program.call_groups().concat(), successors) {
        if super::recursion::is_recursive(&group, program) {
            group.iter().for_each(|&id| repeats[id] = true);
        }
    }
    program.call_groups().concat().into_iter().for_each(|id| program.functions[id].heat = Heat::Cold);
    let mut calls: Vec<_> = program.exports.iter().map(|&id| (id, Heat::Repeated)).collect();
    while let Some((id, caller)) = calls.pop() {
        let function = &mut program.functions[id];
        // What the program hands to compact code may be where it does its work.
        let heat = if caller == Heat::Compact && function.location.is_some() { Heat::Once } else { caller };
        let heat = limits[id].min(if repeats[id] && heat >= Heat::Once { Heat::Repeated } else { heat });
        if heat > function.heat {
            function.heat = heat;
            let function = &program.functions[id];
            for (block, &heat) in program.block_heat(function).iter() {
                calls.extend(function.blocks[block].callees().map(|callee| (callee, heat)));
            }
        }
    }
}
