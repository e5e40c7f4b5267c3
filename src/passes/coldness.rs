//! Marks as cold the functions that run only when something has gone wrong, so that they are made small.

use crate::ir::Program;

pub fn mark_cold_functions(program: &mut Program) {
    let mut is_hot = program.functions.map(|_| false);
    let mut pending = program.exports.clone();
    while let Some(id) = pending.pop() {
        let function = &program.functions[id];
        if !function.is_cold && !std::mem::replace(&mut is_hot[id], true) {
            let usual = program.usual_blocks(function);
            let blocks = function.blocks.iter().filter(|(block, _)| usual[*block]);
            pending.extend(blocks.flat_map(|(_, block)| block.callees()));
        }
    }
    is_hot.iter().for_each(|(id, &is_hot)| program.functions[id].is_cold = !is_hot);
}
