//! Splits each coroutine in two: the ramp, which makes the frame, and the resumer, which goes on from where
//! the frame's state says. What is live across a suspension becomes a field of the frame.
//!
//! A field stands for its slot everywhere, so a frame that is dropped holds what the variables held, and its
//! descriptor releases that. A temporary whose death can be seen is instead spilled at each suspension. Where the frame does not escape, scalar replacement makes slots of it again.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::Builder;
use super::liveness::Liveness;
use crate::ids::Table;
use crate::ir::{
    Address, BinaryOp, Block, BlockId, Coroutine, Data, FuncId, Function, Inst, Op, Program, Scalar, Slot,
    Terminator, Value,
};

type Fields = BTreeMap<Slot, Address>;

pub fn split_coroutines(program: &mut Program) {
    for id in program.functions.ids() {
        if let Some(coroutine) = program.functions[id].coroutine.take() {
            split(program, id, &coroutine);
        }
    }
}

fn split(program: &mut Program, id: FuncId, coroutine: &Coroutine) {
    let mut function = program.functions[id].clone();
    clear_unreachable_blocks(&mut function);
    let resumed = |block: &Block| match block.terminator {
        Terminator::Suspend(resumed) => Some(resumed),
        _ => None,
    };
    let points: Vec<_> = function.blocks.values().filter_map(resumed).collect();
    let mut predecessors = function.blocks.map(|_| Vec::new());
    for (id, block) in function.blocks.iter() {
        exits(block).for_each(|next| predecessors[next].push(id));
    }

    forward_arguments(&mut function, &coroutine.kept);
    let is_spilled = |value| (value != coroutine.state.base).then_some(value);
    let values = Liveness::of_values(&function, &predecessors, is_spilled);
    demote_values(&mut function, &live_at(&points, &values));
    let liveness = Liveness::of_slots(&function, &predecessors);
    let mut slots = live_at(&points, &liveness);
    slots.extend(&coroutine.kept);
    let fields = extend_frame(program, &mut function, coroutine, &slots);
    let (spilled, fields): (Fields, Fields) = fields.into_iter().partition(|(slot, _)| {
        coroutine.releases_promptly && function.slots[*slot] == Scalar::Ref && !coroutine.kept.contains(slot)
    });
    use_fields(&mut function, &fields);
    clear_at_ends(&mut function, &fields, &coroutine.ends);
    spill_at_suspensions(&mut function, &spilled, &liveness);

    let declared = &program.functions[coroutine.resumer];
    let resumer = Function {
        symbol: declared.symbol.clone(),
        results: declared.results.clone(),
        resumes: function.location.is_some(),
        ..function.clone()
    };
    program.functions[coroutine.resumer] = make_resumer(resumer, coroutine, &points);
    program.functions[id] = make_ramp(function, coroutine.state.base);
}

fn live_at<V: Copy + Ord>(points: &[BlockId], liveness: &Liveness<V>) -> BTreeSet<V> {
    points.iter().flat_map(|&point| &liveness.at_start[point]).copied().collect()
}

/// Error paths are still implicit.
fn exits(block: &Block) -> impl Iterator<Item = BlockId> {
    block.terminator.successors().chain(block.handler)
}

fn clear_unreachable_blocks(function: &mut Function) {
    let (mut seen, mut pending) = (function.blocks.map(|_| false), vec![Function::ENTRY]);
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut seen[id], true) {
            pending.extend(exits(&function.blocks[id]));
        }
    }
    seen.ids().filter(|&id| !seen[id]).for_each(|id| function.blocks[id] = Block::default());
}

/// Reads an argument's slot in place of one that only ever holds a copy of it, such as a loop's iterator. The copy
/// would be null until the first turn, which would hide from scalar replacement that it is always the same object.
fn forward_arguments(function: &mut Function, kept: &[Slot]) {
    let (mut reads, mut sources) = (BTreeMap::new(), BTreeMap::<Slot, BTreeSet<Option<Slot>>>::new());
    let mut arguments = BTreeSet::new();
    for (id, block) in function.blocks.iter() {
        for inst in &block.insts {
            match inst.op {
                Op::Get(slot) => _ = reads.insert(inst.results[0], slot),
                Op::Set(slot, _) if id == Function::ENTRY => _ = arguments.insert(slot),
                Op::Set(slot, value) => {
                    _ = sources.entry(slot).or_default().insert(reads.get(&value).copied())
                }
                _ => {}
            }
        }
    }
    let original = |copy: Slot| {
        let only = sources.get(&copy).filter(|all| all.len() == 1)?.first().copied()??;
        let is_fixed = arguments.contains(&only) && !sources.contains_key(&only);
        let is_plain_copy =
            function.slots[copy] == Scalar::Ref && !arguments.contains(&copy) && !kept.contains(&copy);
        (is_fixed && is_plain_copy).then_some((copy, only))
    };
    let originals: BTreeMap<_, _> = sources.keys().copied().filter_map(original).collect();
    for inst in function.blocks.values_mut().flat_map(|block| &mut block.insts) {
        if let Op::Get(slot) = &mut inst.op {
            *slot = originals.get(slot).copied().unwrap_or(*slot);
        }
    }
}

/// Gives each value a slot, which is set where the value is defined and read before each use.
fn demote_values(function: &mut Function, demoted: &BTreeSet<Value>) {
    let Function { values, slots, blocks, .. } = function;
    let slots: BTreeMap<_, _> = demoted.iter().map(|&value| (value, slots.push(values[value]))).collect();
    let save = |value: &Value| slots.get(value).map(|&slot| Inst::effect(Op::Set(slot, *value), None));
    let reload = |value: &mut Value, values: &mut Table<Value, Scalar>| {
        let op = Op::Get(*slots.get(value)?);
        *value = values.push(values[*value]);
        Some(Inst { op, results: vec![*value], location: None })
    };
    for block in blocks.values_mut() {
        let mut insts: Vec<_> = block.params.iter().filter_map(save).collect();
        for mut inst in std::mem::take(&mut block.insts) {
            inst.op.operands_mut(|value| insts.extend(reload(value, values)));
            let saves: Vec<_> = inst.results.iter().filter_map(save).collect();
            insts.push(inst);
            insts.extend(saves);
        }
        insts.extend(block.terminator.operands_mut().iter_mut().filter_map(|value| reload(value, values)));
        block.insts = insts;
    }
}

/// Adds a field for each slot to the frame's descriptor, and clears it where the frame is made.
fn extend_frame(
    program: &mut Program,
    function: &mut Function,
    coroutine: &Coroutine,
    slots: &BTreeSet<Slot>,
) -> Fields {
    let Coroutine { state, ref kept, .. } = *coroutine;
    let entry = &mut function.blocks[Function::ENTRY].insts;
    let Op::New { descriptor, size } = &mut entry[0].op else { unreachable!("the frame is made first") };
    let mut fields = Fields::new();
    for &slot in slots {
        let bytes = function.slots[slot].bytes(program.machine.pointer_bytes);
        let offset = size.next_multiple_of(bytes);
        *size = offset + bytes;
        fields.insert(slot, Address { offset, class: program.add_alias_class_like(state.class), ..state });
    }
    let Data::Descriptor(descriptor) = &mut program.data[*descriptor] else {
        unreachable!("a frame has a descriptor of its own")
    };
    descriptor.size = *size;
    // CPython unwinds a dropped generator's stack, and then clears its variables.
    let dying = slots.iter().rev().filter(|slot| !kept.contains(slot)).chain(kept);
    let references = dying.filter(|&&slot| function.slots[slot] == Scalar::Ref);
    descriptor.ref_offsets.extend(references.map(|slot| fields[slot].offset));

    let (rest, location) = (entry.split_off(1), entry[0].location);
    for (&slot, &address) in &fields {
        let value = function.values.push(function.slots[slot]);
        entry.push(Inst { op: Op::Const(0), results: vec![value], location });
        entry.push(Inst::effect(Op::Store { address, value, replaces: false }, location));
    }
    entry.extend(rest);
    fields
}

fn use_fields(function: &mut Function, fields: &Fields) {
    for inst in function.blocks.values_mut().flat_map(|block| &mut block.insts) {
        let (Op::Get(slot) | Op::Set(slot, _)) = inst.op else { continue };
        let Some(&address) = fields.get(&slot) else { continue };
        inst.op = match inst.op {
            Op::Set(_, value) => Op::Store { address, value, replaces: function.slots[slot] == Scalar::Ref },
            _ => Op::Load(address),
        };
    }
}

/// A frame that has finished may be held for long, and by a parent that has finished too.
fn clear_at_ends(function: &mut Function, fields: &Fields, ends: &[BlockId]) {
    for (&slot, &address) in fields {
        for &end in ends {
            // An end that nothing reaches is empty.
            if function.slots[slot] == Scalar::Ref && !function.blocks[end].insts.is_empty() {
                let value = function.emit(end, Op::Const(0), Scalar::Ref);
                function.blocks[end]
                    .insts
                    .push(Inst::effect(Op::Store { address, value, replaces: true }, None));
            }
        }
    }
}

/// Moves each slot to its field before a suspension across which it is live, and back after it.
fn spill_at_suspensions(function: &mut Function, fields: &Fields, liveness: &Liveness<Slot>) {
    for id in function.blocks.ids() {
        let Terminator::Suspend(resumed) = function.blocks[id].terminator else { continue };
        let live = liveness.at_start[resumed].iter().filter_map(|slot| Some((*slot, *fields.get(slot)?)));
        for (slot, address) in live {
            let [saved, restored, null] = [(); 3].map(|()| function.values.push(Scalar::Ref));
            let define = |op, value| Inst { op, results: vec![value], location: None };
            let store = |value| Inst::effect(Op::Store { address, value, replaces: true }, None);
            function.blocks[id].insts.extend([define(Op::Get(slot), saved), store(saved)]);
            let set = Inst::effect(Op::Set(slot, restored), None);
            let reload = [define(Op::Load(address), restored), set, define(Op::Const(0), null), store(null)];
            function.blocks[resumed].insts.splice(0..0, reload);
        }
    }
}

fn make_ramp(mut function: Function, frame: Value) -> Function {
    function.blocks[Function::ENTRY].terminator = Terminator::Return(vec![frame]);
    clear_unreachable_blocks(&mut function);
    // A debugger finds them in the resumer.
    function.variables.clear();
    function.blocks[Function::ENTRY].insts.retain(|inst| !matches!(inst.op, Op::Show(..)));
    function
}

fn make_resumer(mut function: Function, coroutine: &Coroutine, points: &[BlockId]) -> Function {
    let set_state = |out: &mut Builder, number| {
        let value = out.value(Op::Const(number), Scalar::I32);
        out.push(Op::Store { address: coroutine.state, value, replaces: false }, Vec::new());
    };
    let answer = |out: &mut Builder, is_suspended: bool| {
        let answer = out.value(Op::Const(is_suspended.into()), Scalar::Bool);
        out.leave(Terminator::Return(vec![answer]));
    };
    // The ramp's suspension is number 0, which is what a new frame holds.
    let mut number = 0;
    for id in function.blocks.ids().skip(1) {
        match function.blocks[id].terminator {
            Terminator::Suspend(_) => Builder::replace_end(&mut function, id, |out| {
                number += 1;
                set_state(out, number);
                answer(out, true);
            }),
            Terminator::Return(_) => Builder::replace_end(&mut function, id, |out| answer(out, false)),
            _ => {}
        }
    }
    function.blocks[Function::ENTRY] = Block { params: vec![coroutine.state.base], ..Block::default() };
    Builder::replace_end(&mut function, Function::ENTRY, |out| {
        let state = out.value(Op::Load(coroutine.state), Scalar::I32);
        set_state(out, Coroutine::RUNNING);
        for (number, &point) in points.iter().enumerate().rev() {
            let right = out.value(Op::Const(number as u64), Scalar::I32);
            let is_next =
                out.value(Op::Binary { op: BinaryOp::Eq, signed: false, left: state, right }, Scalar::Bool);
            out.require(is_next, false, point);
        }
        out.push(Op::Store { address: coroutine.state, value: state, replaces: false }, Vec::new());
        answer(out, false);
    });
    let location = function.location;
    function.blocks[Function::ENTRY].insts.iter_mut().for_each(|inst| inst.location = location);
    function
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_is_used_after_a_suspension_passes_through_a_slot() {
        let mut function = Function::new("f".into(), Program::SHARED_UNIT);
        let [waiting, _brief] =
            [1, 2].map(|bits| function.emit(Function::ENTRY, Op::Const(bits), Scalar::I64));
        let resumed =
            function.add_block(vec![Inst::effect(Op::Keep(waiting), None)], Terminator::Unreachable);
        function.blocks[Function::ENTRY].terminator = Terminator::Suspend(resumed);
        let predecessors = crate::ir::graph::predecessors(&function);
        let live = live_at(&[resumed], &Liveness::of_values(&function, &predecessors, Some));
        demote_values(&mut function, &live);
        let ops: Vec<_> = function.insts().map(|inst| inst.op.clone()).collect();
        let (slot, reloaded) = (Slot(0), Value(2));
        assert_eq!(
            ops,
            [Op::Const(1), Op::Set(slot, waiting), Op::Const(2), Op::Get(slot), Op::Keep(reloaded)]
        );
        assert_eq!(live_at(&[resumed], &Liveness::of_slots(&function, &predecessors)), [slot].into());
    }
}
