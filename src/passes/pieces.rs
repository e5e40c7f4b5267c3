//! Divides a large unit into pieces, which are compiled side by side and cached one by one.
//!
//! A function's piece comes from its symbol, so an edit changes the pieces of the functions that it touches.
//! Lines that only move change none: the sites of tracebacks go with the shared data, in a unit of its own.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ids::Table;
use crate::ir::{Data, FuncId, Heat, Op, Program, UnitId};

/// In instructions, of which a C compiler optimises some 5,000 a second.
const LARGEST_WHOLE: usize = 8000;
const USUAL_PIECE: usize = 4000;

pub fn divide_large_units(program: &mut Program) {
    // Those builds are quick, and a debugger needs the lines; or the literals that pieces repeat would matter.
    if program.machine.has_debug_info || program.machine.prefers_size {
        return;
    }
    let functions = program.call_groups().concat();
    let mut sizes = program.units.map(|_| 0);
    for function in functions.iter().map(|&id| &program.functions[id]) {
        sizes[function.unit] += function.insts().count();
    }
    if sizes.values().all(|&size| size <= LARGEST_WHOLE) {
        return;
    }
    let leaders = leaders(program, &functions);
    let mut pieces = FxHashMap::<(UnitId, u64), UnitId>::default();
    for &id in &functions {
        let unit = program.functions[id].unit;
        let count = match sizes[unit] {
            size if size > LARGEST_WHOLE => (size / USUAL_PIECE).next_power_of_two(),
            _ if unit == Program::SHARED_UNIT => 1,
            _ => continue,
        };
        let number = FxBuildHasher.hash_one(&program.functions[leaders[id]].symbol) % count as u64;
        let add = || program.units.push(format!("{}-{}", program.units[unit], number + 1));
        program.functions[id].unit = *pieces.entry((unit, number)).or_insert_with(add);
        program.functions[id].is_in_piece = true;
        share_sites(program, id);
    }
}

/// A function that repeats stays with its only caller, into which the C compiler may inline it.
fn leaders(program: &Program, callees_first: &[FuncId]) -> Table<FuncId, FuncId> {
    let mut leaders: Table<FuncId, FuncId> = program.functions.ids().collect();
    let mut wanted_by = program.functions.map(|_| Vec::new());
    for &id in callees_first.iter().rev() {
        let function = &program.functions[id];
        if let [first, rest @ ..] = &wanted_by[id][..]
            && rest.iter().all(|other| other == first)
            && function.heat >= Heat::Repeated
            && program.functions[*first].heat >= Heat::Repeated
            && !program.exports.contains(first)
        {
            leaders[id] = *first;
        }
        let neighbours = function.callees().filter(|&callee| program.functions[callee].unit == function.unit);
        neighbours.for_each(|callee| wanted_by[callee].push(leaders[id]));
    }
    leaders
}

fn share_sites(program: &mut Program, id: FuncId) {
    let (function, mut shared) = (&mut program.functions[id], FxHashMap::default());
    for inst in function.blocks.values_mut().flat_map(|block| &mut block.insts) {
        let Op::Trace(site) = &mut inst.op else { continue };
        let place = shared.len();
        *site = *shared.entry(*site).or_insert_with(|| {
            let mut own = program.data[*site].clone();
            if let Data::Site { symbol, .. } = &mut own {
                // The function's whole symbol would make it too long for QBE.
                *symbol = Some(format!("site_{:016x}_{place}", FxBuildHasher.hash_one(&function.symbol)));
            }
            program.data.push(own)
        });
    }
}
