//! Estimates how often each function runs, so that effort and code size go where the time does.

use crate::ir::{Heat, Program};

pub fn estimate_heat(program: &mut Program) {
    let mut heat = program.functions.map(|_| Heat::Cold);
    program.exports.iter().for_each(|&id| heat[id] = Heat::Repeated);
    for group in program.call_groups().into_iter().rev() {
        let is_reached = group.iter().any(|&id| heat[id] > Heat::Cold);
        let repeats = is_reached
            && (super::recursion::is_recursive(&group, program) || program.functions[group[0]].is_turn);
        for &id in &group {
            let function = &mut program.functions[id];
            function.heat = function.heat.min(if repeats { Heat::Repeated } else { heat[id] });
            let function = &program.functions[id];
            for (block, &block_heat) in program.block_heat(function).iter() {
                function.blocks[block]
                    .callees()
                    .for_each(|callee| heat[callee] = heat[callee].max(block_heat.min(Heat::Repeated)));
            }
        }
    }
}
