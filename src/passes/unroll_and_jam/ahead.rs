//! Writes the code that computes a nest's sums ahead, and keeps them until their turns.
//!
//! A sum is handed over by entering the inner loop with its last values, so that it leaves at once.

use rustc_hash::FxHashMap;

use super::nest::{Nest, arguments};
use crate::ir::{
    Address, AliasClass, BinaryOp, BlockId, Function, Inst, Op, Program, Scalar, Slot, Terminator, Value,
};
use crate::passes::builder::Builder;
use crate::passes::definitions::Definitions;

/// Enough to cover the delay of an addition, and few enough for the registers of x86-64.
const TURNS: usize = 8;
/// A shorter sum does not repay the preparation.
const FEWEST_TERMS: u64 = 16;
/// In place of the number of sums that wait: one was spoilt by a store, so none is computed ahead again.
const GIVEN_UP: u64 = u64::MAX;

/// What stands for a value in one of the turns. One that has no entry stands for itself.
type Names = FxHashMap<Value, Value>;

struct Jam<'a> {
    original: &'a Function,
    nest: &'a Nest,
    definitions: &'a Definitions,
    pointer_bytes: u32,
    waiting: Slot,
    /// For each turn, the parameters of the inner header while the sums are computed.
    states: Vec<Vec<Slot>>,
    /// For each of those parameters, an array of its last values, in the order of the turns as a vector has them.
    results: Vec<Value>,
    /// For each steady load, the first address that it read and the one past the last.
    ranges: Vec<[Slot; 2]>,
}

/// `original` is the function before any nest was changed.
pub fn add(
    function: &mut Function,
    original: &Function,
    nest: &Nest,
    definitions: &Definitions,
    program: &Program,
) {
    let params = &original.blocks[nest.inner.header()].params;
    let mut state = || params.iter().map(|&param| function.slots.push(original.values[param])).collect();
    let states = (0..TURNS).map(|_| state()).collect();
    let mut integer = || function.slots.push(Scalar::I64);
    let (waiting, ranges) = (integer(), nest.steady.iter().map(|_| [integer(), integer()]).collect());
    let results: Vec<_> = params.iter().map(|_| function.values.push(Scalar::Ptr)).collect();
    let reserve =
        |&array: &Value| Inst { op: Op::Stack(8 * TURNS as u32), results: vec![array], location: None };
    function.blocks[Function::ENTRY].insts.splice(..0, results.iter().map(reserve));
    let pointer_bytes = program.machine.pointer_bytes;
    let jam = Jam { original, nest, definitions, pointer_bytes, waiting, states, results, ranges };
    for &id in nest.outer.entries.iter().chain(&nest.spoilers) {
        Builder::extend(function, id, |out| out.clear(waiting));
    }
    nest.outer.blocks.iter().for_each(|&id| jam.watch_stores(function, id));
    Builder::extend(function, nest.inner.entries[0], |out| jam.enter(out));
}

fn name(names: &Names, value: Value) -> Value {
    names.get(&value).copied().unwrap_or(value)
}

fn renamed(address: Address, names: &Names) -> Address {
    let index = address.index.map(|(index, stride)| (name(names, index), stride));
    Address { base: name(names, address.base), index, ..address }
}

fn copy(out: &mut Builder, inst: &Inst, names: &mut Names) {
    let mut op = inst.op.clone();
    op.operands_mut(|value| *value = name(names, *value));
    let results: Vec<_> =
        inst.results.iter().map(|&old| out.function.values.push(out.function.values[old])).collect();
    names.extend(inst.results.iter().copied().zip(results.iter().copied()));
    out.push(op, results);
}

fn item(array: Value, place: Value) -> Address {
    Address { base: array, offset: 0, index: Some((place, 8)), class: AliasClass::LANES }
}

fn below(out: &mut Builder, left: Value, right: Value) -> Value {
    out.value(Op::Binary { op: BinaryOp::Lt, signed: false, left, right }, Scalar::Bool)
}

impl Jam<'_> {
    fn params(&self) -> &[Value] {
        &self.original.blocks[self.nest.inner.header()].params
    }

    /// Between turns. An instruction with no result is taken to.
    fn differs(&self, values: &[Value]) -> bool {
        values.is_empty() || values.iter().any(|value| self.nest.varying.contains(value))
    }

    fn moves(&self, address: Address) -> bool {
        self.differs(&[address.base]) || address.index.is_some_and(|(index, _)| self.differs(&[index]))
    }

    fn past(&self, out: &mut Builder, start: Value, scalar: Scalar) -> Value {
        let size = out.int(scalar.bytes(self.pointer_bytes).into());
        out.binary(BinaryOp::Add, start, size)
    }

    fn watch_stores(&self, function: &mut Function, id: BlockId) {
        for inst in &self.original.blocks[id].insts {
            let Op::Store { address, value, .. } = inst.op else { continue };
            let watched = self.nest.steady.iter().zip(&self.ranges);
            for (_, &[low, high]) in watched.filter(|((load, _), _)| load.class == address.class) {
                Builder::extend(function, id, |out| {
                    let (start, low, high) = (out.location(address), out.get(low), out.get(high));
                    let end = self.past(out, start, self.original.values[value]);
                    let (waiting, zero, given_up) = (out.get(self.waiting), out.int(0), out.int(GIVEN_UP));
                    let tests = [
                        below(out, low, end),
                        below(out, start, high),
                        out.binary(BinaryOp::Lt, zero, waiting),
                    ];
                    let is_hit = tests.into_iter().reduce(|a, b| out.binary(BinaryOp::And, a, b));
                    let waiting = out.select(is_hit.expect("there are three"), given_up, waiting);
                    out.set(self.waiting, waiting);
                });
            }
        }
    }

    /// What is left to fall through enters the inner loop as written.
    fn enter(&self, out: &mut Builder) {
        let first = arguments(self.original, self.nest.inner.entries[0]);
        let (waiting, zero) = (out.get(self.waiting), out.int(0));
        let has_one = out.binary(BinaryOp::Lt, zero, waiting);
        out.when(has_one, |out| self.hand_over(out));
        let bound = match self.definitions.constant(self.nest.bound) {
            Some(bound) => out.int(bound as u64),
            None => self.nest.bound,
        };
        let start = first[self.params().iter().position(|&it| it == self.nest.position).expect("it is one")];
        let (terms, fewest) = (out.binary(BinaryOp::Sub, bound, start), out.int(FEWEST_TERMS));
        let as_written = out.block();
        for (op, left, right) in
            [(BinaryOp::Le, fewest, terms), (BinaryOp::Lt, start, bound), (BinaryOp::Eq, waiting, zero)]
        {
            let holds = out.binary(op, left, right);
            out.require(holds, true, as_written);
        }
        let turns: Vec<_> = (0..TURNS).map(|turn| self.follow_path(out, turn, as_written)).collect();
        for (names, state) in turns.iter().zip(&self.states) {
            state.iter().zip(first).for_each(|(&slot, &value)| out.set(slot, name(names, value)));
        }
        let (one, finished) = (out.int(1), out.block());
        let last = out.binary(BinaryOp::Sub, bound, one);
        let are_adjacent = self.survey(out, &turns, [start, last]);
        out.either(are_adjacent, |out, are_adjacent| {
            self.run_together(out, &mut turns.clone(), are_adjacent, [finished, as_written]);
        });
        out.leave(Terminator::Unreachable);
        out.resume(finished);
        for (place, state) in self.states.iter().enumerate() {
            let place = out.int(place as u64);
            for (&slot, &array) in state.iter().zip(&self.results) {
                let value = out.get(slot);
                out.push(Op::Store { address: item(array, place), value, replaces: false }, Vec::new());
            }
        }
        let all = out.int(TURNS as u64);
        out.set(self.waiting, all);
        self.hand_over(out);
        out.resume(as_written);
    }

    fn hand_over(&self, out: &mut Builder) {
        let (one, all, waiting) = (out.int(1), out.int(TURNS as u64), out.get(self.waiting));
        let place = out.binary(BinaryOp::Sub, all, waiting);
        out.update(self.waiting, BinaryOp::Sub, one);
        let load = |(&param, &array)| out.value(Op::Load(item(array, place)), self.original.values[param]);
        let values = self.params().iter().zip(&self.results).map(load).collect();
        out.leave(Terminator::Jump(self.nest.inner.header(), values));
    }

    /// Does what a later turn will do before it comes to the inner loop.
    fn follow_path(&self, out: &mut Builder, turn: usize, failed: BlockId) -> Names {
        let mut names = Names::default();
        if turn == 0 {
            return names;
        }
        for &(counter, step) in &self.nest.counters {
            let distance = out.int((step as u64).wrapping_mul(turn as u64));
            names.insert(counter, out.binary(BinaryOp::Add, counter, distance));
        }
        for (at, &id) in self.nest.path.iter().enumerate() {
            // What this turn is sure to have done, and is the same in all, is not done again.
            let (block, is_certain) = (&self.original.blocks[id], |id| self.nest.certain.contains(&id));
            let insts = block.insts.iter().filter(|inst| !is_certain(id) || self.differs(&inst.results));
            insts.for_each(|inst| copy(out, inst, &mut names));
            if let Some(&next) = self.nest.path.get(at + 1)
                && (!is_certain(id) || !is_certain(next) || self.differs(block.terminator.operands()))
            {
                self.go_on(out, id, next, &mut names, failed);
            }
        }
        names
    }

    fn go_on(&self, out: &mut Builder, from: BlockId, to: BlockId, names: &mut Names, otherwise: BlockId) {
        match self.original.blocks[from].terminator {
            Terminator::Branch { condition, then, .. } => {
                out.require(name(names, condition), then == to, otherwise)
            }
            ref jump => {
                let values: Vec<_> = jump.operands().iter().map(|&value| name(names, value)).collect();
                names.extend(self.original.blocks[to].params.iter().copied().zip(values));
            }
        }
    }

    /// What is the same in all turns is computed for the first only. If the turns read items that `are_adjacent`,
    /// so are their addresses, and the backend's compiler makes one vector's load of several.
    fn run_together(
        &self,
        out: &mut Builder,
        turns: &mut [Names],
        are_adjacent: bool,
        [finished, failed]: [BlockId; 2],
    ) {
        let (blocks, head) = (&self.nest.inner.blocks, out.label());
        let varies = |value: &Value| self.nest.varying.contains(value);
        for turn in 0..TURNS {
            for (param, &slot) in self.params().iter().zip(&self.states[turn]) {
                let value = if turn == 0 || varies(param) { out.get(slot) } else { turns[0][param] };
                turns[turn].insert(*param, value);
            }
        }
        for (at, &id) in blocks.iter().enumerate() {
            let block = &self.original.blocks[id];
            for inst in &block.insts {
                for turn in 0..TURNS {
                    if let Op::Load(address) = inst.op
                        && let scalar = self.original.values[inst.results[0]]
                        && are_adjacent
                        && self.nest.steady.contains(&(address, scalar))
                        && self.moves(address)
                    {
                        let first = renamed(address, &turns[0]);
                        let offset = first.offset + turn as u32 * scalar.bytes(self.pointer_bytes);
                        turns[turn].insert(
                            inst.results[0],
                            out.value(Op::Load(Address { offset, ..first }), scalar),
                        );
                    } else if turn == 0 || self.differs(&inst.results) {
                        copy(out, inst, &mut turns[turn]);
                    } else {
                        let shared: Vec<_> =
                            inst.results.iter().map(|result| (*result, turns[0][result])).collect();
                        turns[turn].extend(shared);
                    }
                }
            }
            match blocks.get(at + 1) {
                Some(&next) if at == 0 => self.go_on(out, id, next, &mut turns[0], finished),
                Some(&next) => turns.iter_mut().for_each(|names| self.go_on(out, id, next, names, failed)),
                None => {}
            }
        }
        let next = arguments(self.original, self.nest.inner.latches[0]);
        for (names, state) in turns.iter().zip(&self.states) {
            state.iter().zip(next).for_each(|(&slot, &value)| out.set(slot, name(names, value)));
        }
        out.leave(Terminator::Jump(head, Vec::new()));
    }

    /// Notes the memory that each steady load will read, and returns whether each that moves between turns reads
    /// the next item. An address is linear in the position, so the two `ends` settle both.
    fn survey(&self, out: &mut Builder, turns: &[Names], ends: [Value; 2]) -> Value {
        let mut are_adjacent = out.value(Op::Const(1), Scalar::Bool);
        for (&(address, scalar), &[low, high]) in self.nest.steady.iter().zip(&self.ranges) {
            let (mut least, mut greatest) = (out.int(u64::MAX), out.int(0));
            for end in ends {
                let mut next = None;
                for names in &turns[..if self.moves(address) { TURNS } else { 1 }] {
                    let mut names = names.clone();
                    names.insert(self.nest.position, end);
                    Op::Load(address).operands(|operand| self.recompute(out, operand, &mut names));
                    let place = out.location(renamed(address, &names));
                    if let Some(expected) = next.replace(self.past(out, place, scalar)) {
                        let is_next = out.binary(BinaryOp::Eq, place, expected);
                        are_adjacent = out.binary(BinaryOp::And, are_adjacent, is_next);
                    }
                    let (is_least, is_greatest) = (below(out, place, least), below(out, greatest, place));
                    (least, greatest) =
                        (out.select(is_least, place, least), out.select(is_greatest, place, greatest));
                }
            }
            let end = self.past(out, greatest, scalar);
            out.set(low, least);
            out.set(high, end);
        }
        are_adjacent
    }

    fn recompute(&self, out: &mut Builder, value: Value, names: &mut Names) {
        let mut insts = self.nest.inner.blocks.iter().flat_map(|&id| &self.original.blocks[id].insts);
        if let Some(inst) = insts.find(|inst| inst.results == [value] && !names.contains_key(&value)) {
            inst.op.operands(|operand| self.recompute(out, operand, names));
            copy(out, inst, names);
        }
    }
}
