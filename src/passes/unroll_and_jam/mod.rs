//! Unroll-and-jam: runs an inner sum for several turns of the loop round it at once.
//!
//! A float sum must be added in order, so alone it waits for each addition; several can run side by side.
//! The outer loop stays as it is. When it comes to the inner one, that is computed for this turn and the next
//! few, and those turns then take their results. Whatever goes wrong ahead, or a store to memory that was read
//! ahead, only means that the inner loop runs as written.

mod ahead;
mod nest;

use super::definitions::Definitions;
use super::effects::Effects;
use super::loops::Loops;
use super::simplify::remove_unreachable_blocks;
use super::ssa::promote_slots;
use crate::ir::{Function, Program};
use nest::Nest;

/// Blocks must be in reverse postorder. If it returns true, `simplify` must clear away what is unused.
pub fn jam_sums(function: &mut Function, program: &Program, effects: &Effects) -> bool {
    if !program.machine.has_vectors {
        return false;
    }
    let loops = Loops::new(function);
    let mut sums = loops.innermost();
    sums.retain(|inner| nest::is_sum(function, inner));
    if sums.is_empty() {
        return false;
    }
    let definitions = Definitions::new(function);
    let facts = nest::Facts { function, program, effects, loops: &loops, definitions: &definitions };
    let nests: Vec<_> = sums.into_iter().filter_map(|inner| Nest::of(inner, &facts)).collect();
    if nests.is_empty() {
        return false;
    }
    let original = function.clone();
    nests.iter().for_each(|nest| ahead::add(function, &original, nest, &definitions, program));
    remove_unreachable_blocks(function);
    promote_slots(function);
    true
}
