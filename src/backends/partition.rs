//! Which unit holds what, and what another unit can see of it.

use rustc_hash::FxHashSet;

use super::Unit;
use crate::ids::IndexSet;
use crate::ir::{Data, DataId, FuncId, Op, Program, UnitId};

/// Each unit has its own literals. The rest is defined once, by the first unit.
pub fn is_shared(data: &Data) -> bool {
    matches!(
        data,
        Data::Descriptor(_)
            | Data::Singleton { .. }
            | Data::Variable { .. }
            | Data::Site { symbol: Some(_), .. }
    )
}

/// The symbol of data that has one. A literal is named by its place among the unit's.
pub fn data_symbol(program: &Program, data: &Data, place: usize) -> String {
    match data {
        Data::Descriptor(descriptor) => descriptor.symbol.clone(),
        Data::External(symbol)
        | Data::Singleton { symbol, .. }
        | Data::Variable { symbol, .. }
        | Data::Site { symbol: Some(symbol), .. } => symbol.clone(),
        &Data::Function(function) => program.functions[function].symbol.clone(),
        Data::Str(..) | Data::Bytes(_) | Data::Site { .. } => format!("d{place}"),
    }
}

/// What one unit defines.
pub struct Part<'a> {
    pub unit: UnitId,
    /// In an order that an edit elsewhere does not change.
    pub functions: Vec<FuncId>,
    pub data: &'a [DataId],
    /// The functions that another unit, or C, calls.
    pub visible: &'a FxHashSet<FuncId>,
}

/// Calls `emit` for each unit that has something in it.
pub fn emit_units(program: &Program, emit: impl Fn(&Part) -> String) -> Vec<Unit> {
    let functions = program.call_groups().concat();
    let mut visible: FxHashSet<FuncId> = program.exports.iter().copied().collect();
    let mut shared = IndexSet::default();
    for function in functions.iter().map(|&id| &program.functions[id]) {
        visible.extend(function.callees().filter(|&callee| program.functions[callee].unit != function.unit));
        shared.extend(function.insts().filter_map(|inst| match inst.op {
            Op::Data(id) | Op::Trace(id) | Op::New { descriptor: id, .. } if is_shared(&program.data[id]) => {
                Some(id)
            }
            _ => None,
        }));
    }
    let shared: Vec<_> = shared.into_iter().collect();
    let emit = |(unit, name): (UnitId, &String)| {
        let mut own: Vec<_> =
            functions.iter().copied().filter(|&id| program.functions[id].unit == unit).collect();
        own.sort_by_key(|&id| &program.functions[id].symbol);
        let is_first = unit == Program::SHARED_UNIT;
        let part =
            Part { unit, functions: own, data: if is_first { &shared } else { &[] }, visible: &visible };
        (is_first || !part.functions.is_empty()).then(|| Unit { name: name.clone(), text: emit(&part) })
    };
    program.units.iter().filter_map(emit).collect()
}

/// Where the runtime keeps things, as `runtime/include/post_core.h` lays them out.
pub mod runtime {
    pub const GRAIN: u32 = 16;
    pub const SMALL_MAX: u32 = 512;
    /// These three count pointers from the start of the thread's context.
    pub const PENDING: u32 = 0;
    pub const STACK_LIMIT: u32 = 2;
    const FREE_BLOCKS: u32 = 3;

    /// Where the list of free blocks of this size is, likewise. `None` for a size that has no fast path.
    pub fn free_list(size: u32) -> Option<u32> {
        (size <= SMALL_MAX).then(|| FREE_BLOCKS + size.div_ceil(GRAIN))
    }
}
