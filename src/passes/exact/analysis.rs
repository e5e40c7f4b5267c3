//! Value range analysis, over the whole program. A parameter, a result and an alias class each have one interval.
//! Within a function, a branch narrows what it tests.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::interval::Interval;
use super::{is_exact, transfer};
use crate::exact::Crossing;
use crate::ids::Table;
use crate::ir::graph::{Dominators, predecessors};
use crate::ir::{
    AliasClass, BinaryOp, BlockId, FuncId, Function, Inst, Op, Program, Scalar, Terminator, UnaryOp, Value,
};
use crate::passes::definitions::Definitions;

/// How often an interval grows by a plain join before it is widened.
const PATIENCE: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Parameter(FuncId, usize),
    Result(FuncId, usize),
    Memory(AliasClass),
}

#[derive(Clone, Copy)]
struct Growing {
    range: Interval,
    changes: u8,
}

impl Growing {
    const EMPTY: Self = Self { range: Interval::EMPTY, changes: 0 };

    fn add(&mut self, more: Interval, may_widen: bool) -> bool {
        if more.is_within(self.range) {
            return false;
        }
        let widens = may_widen && self.changes >= PATIENCE;
        self.range = if widens { self.range.widened(more) } else { self.range.join(more) };
        self.changes = self.changes.saturating_add(1);
        true
    }
}

/// What passes between functions.
#[derive(Default)]
pub struct Summaries(FxHashMap<Cell, Growing>);

/// Of one function's values. A value that was made later has no bounds.
#[derive(Default)]
pub struct Ranges {
    values: Table<Value, Interval>,
    /// Those of an exact operation or a comparison, where it stands, by its result.
    operands: FxHashMap<Value, [Interval; 2]>,
}

impl Ranges {
    pub fn of(&self, value: Value) -> Interval {
        self.values.get(value).copied().unwrap_or(Interval::ANY)
    }

    pub fn operands(&self, result: Value) -> [Interval; 2] {
        self.operands.get(&result).copied().unwrap_or([Interval::ANY; 2])
    }
}

impl Summaries {
    /// Blocks must be in reverse postorder.
    pub fn new(program: &Program) -> Self {
        let mut summaries = Self::default();
        let order: Vec<_> = program.call_groups().concat().into_iter().rev().collect();
        if !order.iter().any(|&id| program.functions[id].insts().any(is_exact)) {
            return summaries;
        }
        let mut readers: FxHashMap<Cell, FxHashSet<usize>> = FxHashMap::default();
        let (mut stale, mut next) = (BTreeSet::from_iter(0..order.len()), 0);
        // In rounds, so that a function waits for all that its callers have to say.
        while let Some(&at) = stale.range(next..).next().or(stale.first()) {
            stale.remove(&at);
            next = at + 1;
            let walk = Walk::settled(&program.functions[order[at]], order[at], program, &summaries);
            let Walk { read, written, .. } = walk;
            read.into_iter().for_each(|cell| _ = readers.entry(cell).or_default().insert(at));
            for (cell, range) in written {
                if summaries.0.entry(cell).or_insert(Growing::EMPTY).add(range, true) {
                    stale.extend(readers.get(&cell).into_iter().flatten());
                }
            }
        }
        summaries
    }

    pub fn ranges(&self, function: &Function, id: FuncId, program: &Program) -> Ranges {
        let walk = Walk::settled(function, id, program, self);
        Ranges { values: walk.values.map(|value| value.range), operands: walk.operands }
    }
}

/// The analysis of one function, given the summaries.
struct Walk<'a> {
    function: &'a Function,
    id: FuncId,
    program: &'a Program,
    summaries: &'a Summaries,
    definitions: Definitions,
    dominators: Dominators,
    values: Table<Value, Growing>,
    is_reached: Table<BlockId, bool>,
    is_settled: bool,
    /// The rest is found afresh in each pass. These hold in a block and in all that it dominates.
    narrowed: FxHashMap<Value, Vec<(BlockId, Interval)>>,
    operands: FxHashMap<Value, [Interval; 2]>,
    read: FxHashSet<Cell>,
    written: FxHashMap<Cell, Interval>,
}

impl<'a> Walk<'a> {
    fn settled(function: &'a Function, id: FuncId, program: &'a Program, summaries: &'a Summaries) -> Self {
        let mut walk = Self {
            function,
            id,
            program,
            summaries,
            definitions: Definitions::new(function),
            dominators: Dominators::new(function, &predecessors(function)),
            values: function.values.map(|_| Growing::EMPTY),
            is_reached: function.blocks.ids().map(|block| block == Function::ENTRY).collect(),
            is_settled: false,
            narrowed: FxHashMap::default(),
            operands: FxHashMap::default(),
            read: FxHashSet::default(),
            written: FxHashMap::default(),
        };
        let is_exported = program.exports.contains(&id);
        for (at, &param) in function.params().iter().enumerate() {
            walk.receive(param, Cell::Parameter(id, at));
            walk.values[param].add(if is_exported { Interval::ANY } else { Interval::EMPTY }, false);
        }
        while !std::mem::replace(&mut walk.is_settled, true) {
            walk.narrowed.clear();
            function.blocks.ids().for_each(|block| walk.visit(block));
        }
        walk
    }

    fn is_wide(&self, value: Value) -> bool {
        self.function.values[value] == Scalar::I64
    }

    fn range(&self, value: Value, block: BlockId) -> Interval {
        let dominates = |&&(from, _): &&(BlockId, _)| self.dominators.common(from, block) == from;
        let narrowed = self.narrowed.get(&value).and_then(|known| known.iter().rev().find(dominates));
        narrowed.map_or(self.values[value].range, |&(_, range)| range)
    }

    fn receive(&mut self, value: Value, cell: Cell) {
        if self.is_wide(value) {
            self.read.insert(cell);
            self.values[value].add(self.summaries.0.get(&cell).map_or(Interval::EMPTY, |it| it.range), false);
        }
    }

    fn send(&mut self, value: Value, block: BlockId, cell: Cell) {
        if self.is_wide(value) {
            let range = self.range(value, block);
            self.written.entry(cell).and_modify(|known| *known = known.join(range)).or_insert(range);
        }
    }

    fn call(&mut self, callee: FuncId, args: &[Value], results: &[Value], block: BlockId) {
        args.iter().enumerate().for_each(|(at, &arg)| self.send(arg, block, Cell::Parameter(callee, at)));
        results.iter().enumerate().for_each(|(at, &result)| self.receive(result, Cell::Result(callee, at)));
    }

    fn reach(&mut self, from: BlockId, to: BlockId) {
        let was_reached = std::mem::replace(&mut self.is_reached[to], true);
        self.is_settled &= was_reached || from < to;
    }

    fn visit(&mut self, id: BlockId) {
        let block = &self.function.blocks[id];
        if !self.is_reached[id] {
            let results = block.insts.iter().filter(|inst| is_exact(inst)).map(|inst| inst.results[0]);
            return self.operands.extend(results.map(|result| (result, [Interval::EMPTY; 2])));
        }
        block.insts.iter().for_each(|inst| self.step(inst, id));
        match block.terminator {
            Terminator::Jump(target, ref args) => {
                for (&param, &arg) in self.function.blocks[target].params.iter().zip(args) {
                    let (range, goes_back) = (self.range(arg, id), target <= id);
                    self.is_settled &= !(self.values[param].add(range, goes_back) && goes_back);
                }
            }
            Terminator::Branch { condition, then, otherwise } => {
                let condition = self.definitions.condition(condition);
                for (way, holds) in [(then, !condition.is_negated), (otherwise, condition.is_negated)] {
                    let learnt = self.learn(condition.value, holds, id);
                    if learnt.iter().all(|(_, range)| !range.is_empty()) {
                        learnt.into_iter().for_each(|(value, range)| {
                            self.narrowed.entry(value).or_default().push((way, range))
                        });
                        self.reach(id, way);
                    }
                }
                return;
            }
            Terminator::Invoke { callee, ref args, ok, .. } => {
                self.call(callee, args, &self.function.blocks[ok].params, id);
            }
            Terminator::Return(ref results) => {
                results
                    .iter()
                    .enumerate()
                    .for_each(|(at, &result)| self.send(result, id, Cell::Result(self.id, at)));
            }
            _ => {}
        }
        block.terminator.successors().for_each(|next| self.reach(id, next));
    }

    fn step(&mut self, inst: &Inst, block: BlockId) {
        let (words, of) = (&self.program.words, |value| self.range(value, block));
        let range = match inst.op {
            Op::Call(callee, ref args) => return self.call(callee, args, &inst.results, block),
            Op::Store { address, value, .. } => return self.send(value, block, Cell::Memory(address.class)),
            Op::Exact(op, left, right) => {
                let [left, right] = [left, right].map(of);
                self.operands.insert(inst.results[0], [left, right]);
                transfer::of_exact(op, left, right)
            }
            Op::Cross(crossing, value) => {
                let operand = of(value);
                self.operands.insert(inst.results[0], [operand; 2]);
                transfer::of_crossing(crossing, operand)
            }
            Op::Binary { op, left, right, .. } if op.compares() && self.is_wide(left) => {
                self.operands.insert(inst.results[0], [left, right].map(of));
                return;
            }
            _ if !inst.results.first().is_some_and(|&result| self.is_wide(result)) => return,
            Op::Const(bits) => Interval::point((bits as i64).into()),
            Op::Binary { op, signed, left, right } => transfer::of_machine(op, signed, of(left), of(right)),
            Op::Overflowing(op, left, right) => transfer::of_machine(op, true, of(left), of(right)),
            Op::Select { then, otherwise, .. } => of(then).join(of(otherwise)),
            Op::Unary(UnaryOp::Convert { signed }, value) => converted(self.function.values[value], signed),
            Op::Primitive(id, _) if self.program.primitives[id].gives_size => Interval::SIZE,
            Op::Load(address) if words.sizes.contains(&address.class) => Interval::SIZE,
            Op::Load(address) if !words.is_foreign(address.class) => {
                self.receive(inst.results[0], Cell::Memory(address.class));
                // Memory starts as zero.
                Interval::point(0)
            }
            _ => Interval::ANY,
        };
        self.values[inst.results[0]].add(range, false);
    }

    /// What holds of the values that a condition tests, on the way that it takes. An empty one rules that way out.
    fn learn(&self, condition: Value, holds: bool, block: BlockId) -> Vec<(Value, Interval)> {
        let of = |value| self.range(value, block);
        let (op, left, right, signed) = match self.definitions.of(condition) {
            Some(&Op::Cross(Crossing::IsSmall, value)) if holds => {
                return vec![(value, of(value).meet(Interval::SMALL))];
            }
            Some(&Op::Cross(Crossing::IsSmall, value)) if of(value).is_small() => {
                return vec![(value, Interval::EMPTY)];
            }
            Some(&Op::Exact(op, left, right)) => (op, left, right, None),
            Some(&Op::Binary { op, signed, left, right }) if self.is_wide(left) => {
                (op, left, right, Some(signed))
            }
            _ => return Vec::new(),
        };
        let (op, sides) = match op {
            _ if holds => (op, [left, right]),
            BinaryOp::Eq => (BinaryOp::Ne, [left, right]),
            BinaryOp::Ne => (BinaryOp::Eq, [left, right]),
            BinaryOp::Lt => (BinaryOp::Le, [right, left]),
            _ => (BinaryOp::Lt, [right, left]),
        };
        let [lesser, greater] = sides.map(of);
        let Some(signed) = signed else {
            return sides.into_iter().zip(transfer::of_comparison(op, lesser, greater)).collect();
        };
        let (low, high) = (lesser.as_words(), greater.as_words());
        if !signed && matches!(op, BinaryOp::Lt | BinaryOp::Le) {
            // An index is tested against a length in this way, which its own interval does not show to be positive.
            let is_length = greater.is_small() && (high.low >= 0 || op == BinaryOp::Lt && holds);
            let [index, _] = transfer::of_comparison(op, low.meet(Interval::NOT_NEGATIVE), high);
            return Vec::from_iter(is_length.then_some((sides[0], index)));
        }
        let words = transfer::of_comparison(op, low, high);
        [0, 1].map(|side| (sides[side], of(sides[side]).meet(words[side].as_numbers()))).into()
    }
}

fn converted(from: Scalar, signed: bool) -> Interval {
    let bits = 8 * from.bytes(8);
    match from {
        Scalar::Bool => Interval::new(0, 1),
        Scalar::Ptr | Scalar::Ref => Interval::SIZE,
        Scalar::I64 | Scalar::F32 | Scalar::F64 => Interval::ANY,
        _ if signed => Interval::new(-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
        _ => Interval::new(0, (1 << bits) - 1),
    }
}
