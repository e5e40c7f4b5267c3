//! Runs a plan on one block of elements after another. A value that outlives a loop has a column on the stack.
//!
//! Each stop has a queue, in which the lanes that wait there are packed, so a region computes no idle lane.
//! Results are stored last and in order, when no turn can still need what they replace.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::regions::{Exit, Plan, Region};
use super::routines;
use crate::ir::{
    Address, AliasClass, BinaryOp, FuncId, Function, Inst, Op, Program, Scalar, Slot, Terminator, UnaryOp,
    Value,
};

const MOST_LANES: u32 = 128;
/// The columns stay in the first cache, and within a small thread's stack.
const MOST_BYTES: u32 = 24 << 10;

#[derive(Clone, Copy)]
struct Column {
    start: Value,
    scalar: Scalar,
}

struct Queue {
    count: Slot,
    /// Each one's place in the block.
    lanes: Column,
    values: Vec<Column>,
}

/// The new function's name for each of the plan's values.
type Names = FxHashMap<Value, Value>;

struct Emitter<'a> {
    plan: &'a Plan,
    program: &'a mut Program,
    uniform: Names,
    columns: Vec<Column>,
    /// Columns that a region has finished with.
    spare: Vec<Column>,
    /// The first stop has none.
    queues: Vec<Queue>,
    results: Vec<Column>,
    set_aside: Option<(Column, Slot)>,
}

/// A bool is as wide as a double, so that a loop has one number of lanes throughout.
fn held_as(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::I64 } else { scalar }
}

fn widened(out: &mut Builder, truth: Value) -> Value {
    out.value(Op::Unary(UnaryOp::Convert { signed: false }, truth), Scalar::I64)
}

impl Column {
    fn at(self, index: Value) -> Address {
        Address {
            base: self.start,
            offset: 0,
            index: Some((index, held_as(self.scalar).bytes(8))),
            class: AliasClass::LANES,
        }
    }

    fn load(self, out: &mut Builder, index: Value) -> Value {
        let held = out.value(Op::Load(self.at(index)), held_as(self.scalar));
        if self.scalar == Scalar::Bool { out.is_not_zero(held) } else { held }
    }

    fn store(self, out: &mut Builder, index: Value, value: Value) {
        let value = if self.scalar == Scalar::Bool { widened(out, value) } else { value };
        out.push(Op::Store { address: self.at(index), value, replaces: false }, Vec::new());
    }
}

/// `single` is the turn as a function, for the lanes that are set aside.
pub fn emit(plan: &Plan, turn: &Function, single: FuncId, program: &mut Program) -> Function {
    let mut out = Builder::like(turn);
    let uniform = turn.params().iter().copied().zip(out.function.params().iter().copied()).skip(1).collect();
    let mut emitter = Emitter {
        plan,
        program,
        uniform,
        columns: Vec::new(),
        spare: Vec::new(),
        queues: Vec::new(),
        results: Vec::new(),
        set_aside: None,
    };
    let mut names = emitter.uniform.clone();
    plan.shape.uniform.iter().for_each(|inst| emitter.copy(&mut out, inst, &mut names));
    emitter.uniform = names;
    emitter.add_queues(&mut out);
    let (count, width) = (out.count(), out.function.values.push(Scalar::I64));
    out.while_below(count, |out, start| {
        let left = out.binary(BinaryOp::Sub, count, start);
        let condition = out.binary(BinaryOp::Lt, left, width);
        let lanes = out.value(Op::Select { condition, then: left, otherwise: width }, Scalar::I64);
        emitter.block(out, start, lanes, single);
        lanes
    });
    let mut function = out.finish();
    let lanes = (MOST_BYTES / 8 / emitter.columns.len().max(1) as u32 / 16 * 16).clamp(16, MOST_LANES);
    let reserve = |column: &Column| (Op::Stack(lanes * held_as(column.scalar).bytes(8)), column.start);
    let first = emitter.columns.iter().map(reserve).chain([(Op::Const(lanes.into()), width)]);
    function.blocks[Function::ENTRY]
        .insts
        .splice(..0, first.map(|(op, result)| Inst { op, results: vec![result], location: None }));
    function
}

impl Emitter<'_> {
    fn type_of(&self, value: Value) -> Scalar {
        self.plan.shape.flat.values[value]
    }

    fn column(&mut self, out: &mut Builder, scalar: Scalar) -> Column {
        if let Some(at) = self.spare.iter().position(|column| column.scalar == scalar) {
            return self.spare.swap_remove(at);
        }
        let column = Column { start: out.function.values.push(Scalar::Ptr), scalar };
        self.columns.push(column);
        column
    }

    fn columns_for(&mut self, out: &mut Builder, values: &[Value]) -> Vec<Column> {
        values.iter().map(|&value| self.column(out, self.type_of(value))).collect()
    }

    fn add_queues(&mut self, out: &mut Builder) {
        let regions = &self.plan.regions;
        for region in &regions[1..] {
            let queue = Queue {
                count: out.variable(),
                lanes: self.column(out, Scalar::I64),
                values: self.columns_for(out, &region.inputs),
            };
            self.queues.push(queue);
        }
        let way_to = |exit| regions.iter().find_map(|region| region.exits.get(&exit));
        self.results = self.columns_for(out, way_to(Exit::Done).map_or(&[], |way| &way.values));
        self.set_aside = way_to(Exit::SetAside).map(|_| (self.column(out, Scalar::Bool), out.variable()));
    }

    fn copy(&self, out: &mut Builder, inst: &Inst, names: &mut Names) {
        let mut op = inst.op.clone();
        op.operands_mut(|value| *value = names[value]);
        let results: Vec<_> =
            inst.results.iter().map(|&result| out.function.values.push(self.type_of(result))).collect();
        names.extend(inst.results.iter().copied().zip(results.iter().copied()));
        out.push(op, results);
    }

    fn block(&mut self, out: &mut Builder, start: Value, count: Value, single: FuncId) {
        // Only a library's caller can see the floating-point flags, which paths not taken may raise.
        let flags = self
            .program
            .machine
            .is_library
            .then(|| out.value(Op::Primitive(routines::flags(self.program), Vec::new()), Scalar::I64));
        self.set_aside.inspect(|&(_, any)| out.clear(any));
        self.region(out, 0, start, count);
        let choose = out.label();
        for at in 1..self.plan.regions.len() {
            let waiting = out.get(self.queues[at - 1].count);
            let has_lanes = out.is_not_zero(waiting);
            out.when(has_lanes, |out| {
                out.clear(self.queues[at - 1].count);
                self.region(out, at, start, waiting);
                out.leave(Terminator::Jump(choose, Vec::new()));
            });
        }
        let raised = match flags {
            Some(flags) => {
                out.value(Op::Primitive(routines::restore_flags(self.program), vec![flags]), Scalar::I64)
            }
            None => out.int(0),
        };
        let any = self.set_aside.map_or(raised, |(_, any)| out.get(any));
        let any = out.binary(BinaryOp::Or, any, raised);
        let needs_care = out.is_not_zero(any);
        out.either(needs_care, |out, needs_care| {
            out.for_each(count, |out, lane| {
                let index = out.binary(BinaryOp::Add, start, lane);
                let is_redone = if needs_care {
                    self.is_redone(out, lane, raised)
                } else {
                    out.value(Op::Const(0), Scalar::Bool)
                };
                out.either(is_redone, |out, is_redone| match is_redone {
                    true => out.invoke(single, out.with_index(index)),
                    false => self.store(out, lane, index),
                });
            });
        });
    }

    /// A result that is not finite is computed again, so that it raises the flags that are its own.
    fn is_redone(&self, out: &mut Builder, lane: Value, raised: Value) -> Value {
        let mut is_odd = out.value(Op::Const(0), Scalar::Bool);
        for column in self.results.iter().filter(|column| column.scalar.is_float()) {
            let (result, bytes) = (column.load(out, lane), column.scalar.bytes(8));
            let (scalar, exponent) =
                if bytes == 8 { (Scalar::I64, 0x7FF << 52) } else { (Scalar::I32, 0xFF << 23) };
            let (bits, mask) = (
                out.value(Op::Unary(UnaryOp::BitCast, result), scalar),
                out.value(Op::Const(exponent), scalar),
            );
            let masked = out.binary(BinaryOp::And, bits, mask);
            let is_special = out.binary(BinaryOp::Eq, masked, mask);
            is_odd = out.binary(BinaryOp::Or, is_odd, is_special);
        }
        let has_raised = out.is_not_zero(raised);
        let is_odd = out.binary(BinaryOp::And, is_odd, has_raised);
        let Some((column, _)) = self.set_aside else { return is_odd };
        let (condition, then) = (column.load(out, lane), out.value(Op::Const(1), Scalar::Bool));
        out.value(Op::Select { condition, then, otherwise: is_odd }, Scalar::Bool)
    }

    fn store(&self, out: &mut Builder, lane: Value, index: Value) {
        let (shape, mut names) = (&self.plan.shape, self.uniform.clone());
        names.insert(shape.flat.params()[0], index);
        shape.addressing.iter().for_each(|inst| self.copy(out, inst, &mut names));
        for (address, column) in shape.stores.iter().zip(&self.results) {
            let index = address.index.map(|(index, stride)| (names[&index], stride));
            let (address, value) =
                (Address { base: names[&address.base], index, ..*address }, column.load(out, lane));
            out.push(Op::Store { address, value, replaces: false }, Vec::new());
        }
    }

    fn region(&mut self, out: &mut Builder, at: usize, start: Value, count: Value) {
        let region = &self.plan.regions[at];
        let waiting = at.checked_sub(1).map_or(&[][..], |at| &self.queues[at].values);
        let mut homes: FxHashMap<Value, Column> =
            region.inputs.iter().copied().zip(waiting.iter().copied()).collect();
        let (mut used, needed_after) = (Vec::new(), last_uses(region));
        let constants: FxHashMap<_, _> = region
            .stages
            .iter()
            .flat_map(|it| &it.insts)
            .filter(|it| matches!(it.op, Op::Const(_)))
            .map(|it| (it.results[0], it))
            .collect();
        for (number, stage) in region.stages.iter().enumerate() {
            let (any, mut arguments) = (out.variable(), Vec::new());
            out.for_each(count, |out, lane| {
                let mut names = self.uniform.clone();
                if at == 0 {
                    names.insert(region.inputs[0], out.binary(BinaryOp::Add, start, lane));
                }
                let fetch = |this: &Self,
                             out: &mut Builder,
                             names: &mut Names,
                             homes: &FxHashMap<Value, Column>,
                             value: Value| {
                    if let Some(inst) = constants.get(&value) {
                        this.copy(out, inst, names);
                    }
                    *names.entry(value).or_insert_with(|| homes[&value].load(out, lane))
                };
                for inst in &stage.insts {
                    inst.op.operands(|value| _ = fetch(self, out, &mut names, &homes, value));
                    self.copy(out, inst, &mut names);
                }
                let lasts = |value: &Value| {
                    needed_after.get(value).is_some_and(|&last| last > number)
                        && !constants.contains_key(value)
                };
                let mut kept: Vec<_> =
                    stage.insts.iter().flat_map(|inst| &inst.results).copied().filter(lasts).collect();
                if let Some(call) = &stage.call {
                    let is_wanted = fetch(self, out, &mut names, &homes, call.is_wanted);
                    let is_wanted = widened(out, is_wanted);
                    out.update(any, BinaryOp::Or, is_wanted);
                    kept.extend(&call.args);
                } else {
                    let ways =
                        region.exits.iter().filter(|&(exit, _)| at > 0 || matches!(exit, Exit::Stop(_)));
                    kept.extend(ways.flat_map(|(_, way)| way.values.iter().chain([&way.is_taken])));
                }
                for value in kept {
                    if !homes.contains_key(&value) {
                        let (column, own) = (
                            self.column(out, self.type_of(value)),
                            fetch(self, out, &mut names, &homes, value),
                        );
                        column.store(out, lane, own);
                        homes.insert(value, column);
                        used.push(column);
                    }
                }
                arguments.extend(stage.call.iter().flat_map(|call| &call.args).map(|arg| homes[arg].start));
                if at == 0 && stage.call.is_none() {
                    self.settle(out, region, lane, true, |out, value| {
                        fetch(self, out, &mut names, &homes, value)
                    });
                }
            });
            if let Some(call) = &stage.call {
                let results = self.column(out, Scalar::F64);
                homes.insert(call.result, results);
                used.push(results);
                let args = [vec![out.get(any), count, results.start], arguments].concat();
                out.push(Op::Primitive(routines::block_form(call.callee, self.program), args), Vec::new());
            }
        }
        if self.plan.regions.len() > 1 {
            out.for_each(count, |out, position| self.pass_on(out, at, position, &homes));
        }
        self.spare.extend(used);
    }

    /// Notes how a lane has ended. One that goes on is noted too, and again when it does end.
    fn settle(
        &self,
        out: &mut Builder,
        region: &Region,
        lane: Value,
        is_first: bool,
        mut fetch: impl FnMut(&mut Builder, Value) -> Value,
    ) {
        for (column, &value) in
            self.results.iter().zip(region.exits.get(&Exit::Done).map_or(&[][..], |way| &way.values))
        {
            let value = fetch(out, value);
            column.store(out, lane, value);
        }
        let way = region.exits.get(&Exit::SetAside);
        if let Some((column, any)) = self.set_aside.filter(|_| is_first || way.is_some()) {
            let is_set_aside = match way {
                Some(way) => fetch(out, way.is_taken),
                None => out.value(Op::Const(0), Scalar::Bool),
            };
            column.store(out, lane, is_set_aside);
            let is_set_aside = widened(out, is_set_aside);
            out.update(any, BinaryOp::Or, is_set_aside);
        }
    }

    /// Writes a lane at the end of every queue that it might join, and lengthens the one that it does join.
    fn pass_on(&self, out: &mut Builder, at: usize, position: Value, homes: &FxHashMap<Value, Column>) {
        let region = &self.plan.regions[at];
        let lane = at.checked_sub(1).map_or(position, |at| self.queues[at].lanes.load(out, position));
        let fetch = |out: &mut Builder, value: Value| homes[&value].load(out, position);
        if at > 0 {
            self.settle(out, region, lane, false, fetch);
        }
        // All is read first, since a loop's lanes rejoin the queue that they are in.
        let mut moves = Vec::new();
        for (exit, way) in &region.exits {
            if let Exit::Stop(next) = exit {
                let values: Vec<_> = way.values.iter().map(|&value| fetch(out, value)).collect();
                let step = out.value(Op::Load(homes[&way.is_taken].at(position)), Scalar::I64);
                moves.push((&self.queues[next - 1], values, step));
            }
        }
        for (queue, values, step) in moves {
            let end = out.get(queue.count);
            queue.lanes.store(out, end, lane);
            queue.values.iter().zip(values).for_each(|(column, value)| column.store(out, end, value));
            out.update(queue.count, BinaryOp::Add, step);
        }
    }
}

/// The last stage that uses each value.
fn last_uses(region: &Region) -> FxHashMap<Value, usize> {
    let mut last = FxHashMap::default();
    for (number, stage) in region.stages.iter().enumerate() {
        stage.insts.iter().for_each(|inst| inst.op.operands(|value| _ = last.insert(value, number)));
        last.extend(
            stage
                .call
                .iter()
                .flat_map(|call| call.args.iter().chain([&call.is_wanted]))
                .map(|&value| (value, number)),
        );
    }
    let ways = region.exits.values().flat_map(|way| way.values.iter().chain([&way.is_taken]));
    last.extend(ways.map(|&value| (value, region.stages.len() - 1)));
    last
}
