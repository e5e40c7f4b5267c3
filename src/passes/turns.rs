//! Where one thread's turn may end, and which references the others may replace before its next.

use std::collections::BTreeSet;

use super::borrows::overwritten;
use crate::effect::Threads;
use crate::ids::Table;
use crate::ir::graph::components;
use crate::ir::{AliasClass, Data, FuncId, Op, PrimitiveId, Program};

pub struct Turns {
    pub are_own: bool,
    pub may_pass_in: Table<FuncId, bool>,
    may_pass_at: Table<PrimitiveId, bool>,
    /// Some thread but the main one may run it.
    is_shared: Table<FuncId, bool>,
    by_shared: BTreeSet<AliasClass>,
    by_all: BTreeSet<AliasClass>,
}

impl Turns {
    pub fn new(program: &Program) -> Self {
        let mut turns = Self {
            are_own: program.threads == Threads::Own,
            may_pass_in: program.functions.map(|_| false),
            may_pass_at: program.primitives.map(|primitive| program.may_switch(primitive)),
            is_shared: program.functions.map(|_| program.machine.is_library),
            by_shared: BTreeSet::new(),
            by_all: BTreeSet::new(),
        };
        if !turns.may_pass_at.values().any(|&may_pass| may_pass) {
            return turns;
        }
        let callback = |data: &Data| if let Data::Function(id) = *data { Some(id) } else { None };
        let starts: Vec<_> = program.data.values().filter_map(callback).collect();
        let callees = |id: FuncId| program.functions[id].callees().collect();
        for id in components(program.functions.len(), &starts, callees).concat() {
            turns.is_shared[id] = true;
        }
        for group in program.call_groups() {
            let mut may_pass = false;
            for &id in &group {
                let function = &program.functions[id];
                may_pass |= function.insts().any(|inst| turns.may_pass_at(&inst.op))
                    || function.callees().any(|callee| turns.may_pass_in[callee]);
                // A new object counts too: another thread may have met it since.
                for class in function.insts().filter_map(|inst| overwritten(&inst.op)) {
                    turns.by_all.insert(class);
                    turns.by_shared.extend(turns.is_shared[id].then_some(class));
                }
            }
            group.iter().for_each(|&id| turns.may_pass_in[id] = may_pass);
        }
        turns
    }

    pub fn may_pass_at(&self, op: &Op) -> bool {
        matches!(op, Op::Primitive(id, _) if self.may_pass_at[*id])
    }

    /// By other threads than one that runs this function.
    pub fn overwritten_beside(&self, id: FuncId) -> &BTreeSet<AliasClass> {
        if self.is_shared[id] { &self.by_all } else { &self.by_shared }
    }
}
