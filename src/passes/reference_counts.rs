//! Inserts retains and releases. An owned reference is handed on at its last use if that use takes it
//! (a store, a return, a block argument, an owned parameter), and released there otherwise. Error paths are ordinary edges.

use rustc_hash::FxHashMap;

use super::borrows::{find_overwrites, find_owners};
use super::liveness::{Liveness, ValueSet};
use crate::ids::Table;
use crate::ir::graph::reverse_postorder;
use crate::ir::{
    BlockId, FuncId, Function, Inst, Location, Op, Primitive, PrimitiveId, Program, Scalar, Terminator, Value,
};

pub fn insert_reference_counts(program: &mut Program) {
    let overwrites = find_overwrites(program);
    let owned_params = &program.functions.map(|function| function.owned_params.clone());
    for id in program.call_groups().concat() {
        let function = &mut program.functions[id];
        let owners = find_owners((id, function), &overwrites, &program.lifetimes);
        let liveness = Liveness::new(function, &owners);
        let mut immortal = function.values.map(|_| false);
        for inst in function.insts().filter(|inst| matches!(inst.op, Op::Const(_) | Op::Data(_))) {
            immortal[inst.results[0]] = true;
        }
        let primitives = &program.primitives;
        Counter {
            function,
            primitives,
            owned_params,
            owners,
            immortal,
            liveness,
            chains: FxHashMap::default(),
        }
        .run();
    }
}

struct Counter<'a> {
    function: &'a mut Function,
    primitives: &'a Table<PrimitiveId, Primitive>,
    owned_params: &'a Table<FuncId, Vec<usize>>,
    owners: Table<Value, Option<Value>>,
    immortal: Table<Value, bool>,
    liveness: Liveness,
    /// The block that releases a value and then goes to a target.
    chains: FxHashMap<(Value, BlockId), BlockId>,
}

fn release(value: Value, location: Option<Location>) -> Inst {
    Inst::effect(Op::Release(value), location)
}

/// Numbers the values in the order in which the code makes them, which inlining has taken from their ids.
fn order_of_definition(function: &Function) -> Table<Value, usize> {
    let mut order = function.values.map(|_| 0);
    let values = reverse_postorder(function).into_iter().flat_map(|id| {
        let block = &function.blocks[id];
        block.params.iter().chain(block.insts.iter().flat_map(|inst| &inst.results))
    });
    values.enumerate().for_each(|(at, &value)| order[value] = at);
    order
}

impl Counter<'_> {
    fn run(mut self) {
        let (mut dropped_on_entry, ages) =
            (self.function.blocks.map(|_| Vec::new()), order_of_definition(self.function));
        for id in self.function.blocks.ids() {
            let held = self.rewrite_block(id);
            let terminator = &self.function.blocks[id].terminator;
            for next in terminator.successors().filter(|_| !matches!(terminator, Terminator::Jump(..))) {
                dropped_on_entry[next] = held.difference(&self.liveness.at_start[next]).copied().collect();
                dropped_on_entry[next].sort_by_key(|&value| ages[value]);
            }
        }
        for (id, values) in dropped_on_entry.iter() {
            self.release_on_entry(id, values);
        }
    }

    /// Returns what is still owned when the terminator runs.
    fn rewrite_block(&mut self, id: BlockId) -> ValueSet {
        let block = &mut self.function.blocks[id];
        let insts = std::mem::take(&mut block.insts);
        let mut live = self.liveness.at_end(block);
        let operands = block.terminator.operands().to_vec();
        // Built last instruction first.
        let mut reversed = Vec::new();
        let (taken, read) = match block.terminator {
            Terminator::Jump(..) | Terminator::Return(_) => (operands, Vec::new()),
            Terminator::Invoke { callee, .. } => self.split_arguments(callee, operands),
            _ => (Vec::new(), operands),
        };
        let mut held = live.clone();
        let (retained, released) = self.settle(&taken, &read, &mut live);
        if matches!(self.function.blocks[id].terminator, Terminator::Jump(..) | Terminator::Return(_)) {
            reversed.extend(released.into_iter().map(|value| release(value, None)));
        } else {
            held.extend(released);
        }
        reversed.extend(retained.into_iter().map(|value| Inst::effect(Op::Retain(value), None)));
        for inst in insts.into_iter().rev() {
            self.rewrite_inst(inst, &mut live, &mut reversed);
        }
        for &param in &self.function.blocks[id].params {
            if self.is_owned(param) && !live.contains(&param) {
                reversed.push(release(param, None));
            }
        }
        reversed.reverse();
        self.function.blocks[id].insts = reversed;
        held
    }

    /// Those that the callee takes, and those that it reads.
    fn split_arguments(&self, callee: FuncId, mut args: Vec<Value>) -> (Vec<Value>, Vec<Value>) {
        (self.owned_params[callee].iter().rev().map(|&at| args.remove(at)).collect(), args)
    }

    fn is_owned(&self, value: Value) -> bool {
        self.owners[value] == Some(value)
    }

    fn rewrite_inst(&mut self, mut inst: Inst, live: &mut ValueSet, reversed: &mut Vec<Inst>) {
        let location = inst.location;
        let mut read = Vec::new();
        inst.op.operands(|value| read.push(value));
        let (taken, read) = match inst.op {
            Op::Store { .. } | Op::SetPending(_) => (Vec::from_iter(read.pop()), read),
            Op::Primitive(id, _) if self.primitives[id].steals => (vec![read.remove(0)], read),
            Op::Call(callee, _) => self.split_arguments(callee, read),
            _ => (Vec::new(), read),
        };
        let owned_results: Vec<_> =
            inst.results.iter().copied().filter(|&result| self.is_owned(result)).collect();
        reversed.extend(
            owned_results
                .iter()
                .filter(|result| !live.remove(result))
                .map(|&result| release(result, location)),
        );
        let (retained, released) = self.settle(&taken, &read, live);
        reversed.extend(released.into_iter().map(|value| release(value, location)));
        match &mut inst.op {
            Op::Load(_) => {
                reversed
                    .extend(owned_results.iter().map(|&result| Inst::effect(Op::Retain(result), location)));
                reversed.push(inst);
            }
            Op::Store { address, replaces: replaces @ true, .. } => {
                *replaces = false;
                let old = self.function.values.push(Scalar::Ref);
                let load = Inst { op: Op::Load(*address), results: vec![old], location };
                reversed.extend([release(old, location), inst, load]);
            }
            Op::Invalidate(_) | Op::Keep(_) => {}
            _ => reversed.push(inst),
        }
        reversed.extend(retained.into_iter().map(|value| Inst::effect(Op::Retain(value), location)));
    }

    /// For a step that takes some values and reads others, gives what to retain before and release after it.
    /// `live` goes from what is needed after the step to what is needed before.
    fn settle(&self, taken: &[Value], read: &[Value], live: &mut ValueSet) -> (Vec<Value>, Vec<Value>) {
        let (handed, lent): (Vec<Value>, Vec<Value>) = taken.iter().partition(|&&value| self.is_owned(value));
        let kept = lent.iter().chain(read).filter_map(|&value| self.owners[value]);
        let released = kept.filter(|&owner| live.insert(owner)).collect();
        let needs_count =
            |value: &Value| self.function.values[*value] == Scalar::Ref && !self.immortal[*value];
        let mut retained: Vec<_> = lent.into_iter().filter(needs_count).collect();
        retained.extend(handed.into_iter().filter(|&value| !live.insert(value)));
        (retained, released)
    }

    /// The newest goes first, as CPython unwinds its stack. Error paths drop much the same values, so those that
    /// only report and leave share their releases.
    fn release_on_entry(&mut self, id: BlockId, values: &[Value]) {
        let block = &mut self.function.blocks[id];
        let reports = block.insts.iter().any(|inst| matches!(inst.op, Op::Trace(_)));
        let sharable = reports || block.insts.is_empty();
        match &block.terminator {
            Terminator::Jump(target, args) if args.is_empty() && sharable => {
                let first = values.iter().fold(*target, |next, &value| {
                    let link = || {
                        self.function
                            .add_block(vec![release(value, None)], Terminator::Jump(next, Vec::new()))
                    };
                    *self.chains.entry((value, next)).or_insert_with(link)
                });
                self.function.blocks[id].terminator = Terminator::Jump(first, Vec::new());
            }
            _ => _ = block.insts.splice(0..0, values.iter().rev().map(|&value| release(value, None))),
        }
    }
}
