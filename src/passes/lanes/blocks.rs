//! Runs a plan on one block of elements after another. A value that outlives a loop has a column on the stack.
//!
//! Each stop has a queue, in which the lanes that wait there are packed, so a region computes no idle lane.
//! Results are stored last and in order, when no turn can still need what they replace.

use rustc_hash::FxHashMap;

use super::columns::{Column, Columns, GROUP, convert};
use super::regions::{Exit, Plan, Region, Stage};
use super::{frame, routines};
use crate::ir::{
    Address, BinaryOp, FuncId, Function, Inst, Op, Program, Scalar, Slot, Terminator, UnaryOp, Value,
};
use crate::passes::builder::Builder;

struct Queue {
    count: Slot,
    /// Each one's place in the block.
    lanes: Column,
    values: Vec<Column>,
}

/// The new function's name for each of the plan's values.
type Names = FxHashMap<Value, Value>;

/// Where each of the plan's values is kept between loops.
type Homes = FxHashMap<Value, Column>;

/// The body of a loop over lanes, as it is written.
struct Lane<'a> {
    region: &'a Region,
    lane: Value,
    names: Names,
    homes: &'a mut Homes,
}

struct Emitter<'a> {
    plan: &'a Plan,
    program: &'a mut Program,
    /// The turn as a function, for the lanes that are set aside.
    single: FuncId,
    uniform: Names,
    columns: Columns,
    /// One for each stop. The first has no values, and its lanes are in order.
    queues: Vec<Queue>,
    results: Vec<Column>,
    set_aside: Option<(Column, Slot)>,
}

pub fn emit(plan: &Plan, turn: &Function, single: FuncId, program: &mut Program) -> Function {
    frame::like(turn, |out| {
        let own = out.function.params().iter().copied();
        let mut emitter = Emitter {
            plan,
            program,
            single,
            uniform: turn.params().iter().copied().zip(own).skip(1).collect(),
            columns: Columns::new(plan.regions.len() > 1),
            queues: Vec::new(),
            results: Vec::new(),
            set_aside: None,
        };
        emitter.all_blocks(out);
    })
}

fn whole_groups(out: &mut Builder, count: Value) -> Value {
    let mask = out.int(u64::from(GROUP).wrapping_neg());
    out.binary(BinaryOp::And, count, mask)
}

fn least(out: &mut Builder, first: Value, second: Value) -> Value {
    let is_first = out.binary(BinaryOp::Lt, first, second);
    out.select(is_first, first, second)
}

impl Emitter<'_> {
    fn all_blocks(&mut self, out: &mut Builder) {
        let mut names = self.uniform.clone();
        self.plan.shape.uniform.iter().for_each(|inst| self.copy(out, inst, &mut names));
        self.uniform = names;
        self.add_queues(out);
        let (count, width) = (frame::count(out), out.function.values.push(Scalar::I64));
        let in_lanes = whole_groups(out, count);
        if let Some(first) = self.queues.first() {
            let used = least(out, in_lanes, width);
            out.for_each(used, |out, lane| first.lanes.store(out, lane, lane));
        }
        let flags = out.variable();
        self.read_flags(out, flags);
        out.while_below(in_lanes, |out, start| {
            let left = out.binary(BinaryOp::Sub, in_lanes, start);
            let lanes = least(out, left, width);
            let lanes = whole_groups(out, lanes);
            self.block(out, start, lanes, flags);
            lanes
        });
        let rest = out.binary(BinaryOp::Sub, count, in_lanes);
        out.for_each(rest, |out, at| {
            let index = out.binary(BinaryOp::Add, in_lanes, at);
            out.invoke(self.single, frame::with_index(out, index));
        });
        self.columns.reserve(out.function, width);
    }

    /// Only a library's caller can see the floating-point flags, which paths not taken may raise.
    fn read_flags(&mut self, out: &mut Builder, flags: Slot) {
        if self.program.machine.is_library {
            let now = out.value(Op::Primitive(routines::flags(self.program), Vec::new()), Scalar::I64);
            out.set(flags, now);
        }
    }

    fn type_of(&self, value: Value) -> Scalar {
        self.plan.shape.flat.values[value]
    }

    fn columns_for(&mut self, out: &mut Builder, values: &[Value]) -> Vec<Column> {
        values.iter().map(|&value| self.columns.add(out, self.type_of(value))).collect()
    }

    fn add_queues(&mut self, out: &mut Builder) {
        let regions = &self.plan.regions;
        for (at, region) in regions.iter().enumerate().filter(|_| regions.len() > 1) {
            let queue = Queue {
                count: out.variable(),
                lanes: self.columns.add(out, Scalar::I64),
                values: self.columns_for(out, if at == 0 { &[] } else { &region.inputs }),
            };
            self.queues.push(queue);
        }
        let way_to = |exit| regions.iter().find_map(|region| region.exits.get(&exit));
        self.results = self.columns_for(out, way_to(Exit::Done).map_or(&[], |way| &way.values));
        self.set_aside =
            way_to(Exit::SetAside).map(|_| (self.columns.add(out, Scalar::Bool), out.variable()));
    }

    fn copy(&self, out: &mut Builder, inst: &Inst, names: &mut Names) {
        let mut op = inst.op.clone();
        op.operands_mut(|value| *value = names[value]);
        let results: Vec<_> =
            inst.results.iter().map(|&result| out.function.values.push(self.type_of(result))).collect();
        names.extend(inst.results.iter().copied().zip(results.iter().copied()));
        out.push(op, results);
    }

    fn block(&mut self, out: &mut Builder, start: Value, count: Value, flags: Slot) {
        self.set_aside.inspect(|&(_, any)| out.clear(any));
        self.prefetch(out, start, count);
        self.region(out, 0, start, count);
        let choose = out.label();
        for at in 1..self.plan.regions.len() {
            let waiting = out.get(self.queues[at].count);
            let has_lanes = out.is_not_zero(waiting);
            out.when(has_lanes, |out| {
                out.clear(self.queues[at].count);
                self.region(out, at, start, waiting);
                out.leave(Terminator::Jump(choose, Vec::new()));
            });
        }
        let mut raised = out.get(flags);
        if self.program.machine.is_library {
            raised =
                out.value(Op::Primitive(routines::restore_flags(self.program), vec![raised]), Scalar::I64);
        }
        let any = self.set_aside.map_or(raised, |(_, any)| out.get(any));
        let any = out.binary(BinaryOp::Or, any, raised);
        let needs_care = out.is_not_zero(any);
        out.either(needs_care, |out, needs_care| {
            out.for_each(count, |out, lane| {
                let index = out.binary(BinaryOp::Add, start, lane);
                if !needs_care {
                    return self.store(out, lane, index);
                }
                let is_redone = self.is_redone(out, lane, raised);
                out.either(is_redone, |out, is_redone| match is_redone {
                    true => out.invoke(self.single, frame::with_index(out, index)),
                    false => self.store(out, lane, index),
                });
            });
            if needs_care {
                self.read_flags(out, flags);
            }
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

    /// Where these of the turn's accesses go for an element.
    fn addresses(&self, out: &mut Builder, accesses: &[Address], index: Value) -> Vec<Address> {
        let (shape, mut names) = (&self.plan.shape, self.uniform.clone());
        names.insert(shape.flat.params()[0], index);
        shape.addressing.iter().for_each(|inst| self.copy(out, inst, &mut names));
        let rename = |address: &Address| {
            let index = address.index.map(|(index, stride)| (names[&index], stride));
            Address { base: names[&address.base], index, ..*address }
        };
        accesses.iter().map(rename).collect()
    }

    fn store(&self, out: &mut Builder, lane: Value, index: Value) {
        for (address, column) in
            self.addresses(out, &self.plan.shape.stores, index).into_iter().zip(&self.results)
        {
            let value = column.load(out, lane);
            out.push(Op::Store { address, value, replaces: false }, Vec::new());
        }
    }

    /// The processor cannot foresee accesses that come in bursts, so it is told of the next ones.
    fn prefetch(&mut self, out: &mut Builder, start: Value, count: Value) {
        let (shape, next) = (&self.plan.shape, out.binary(BinaryOp::Add, start, count));
        for (accesses, first) in [(&shape.stores, start), (&shape.loads, next)] {
            let past = out.binary(BinaryOp::Add, first, count);
            for (low, high) in
                self.addresses(out, accesses, first).into_iter().zip(self.addresses(out, accesses, past))
            {
                let args = vec![out.location(low), out.location(high)];
                out.push(Op::Primitive(routines::prefetch(self.program), args), Vec::new());
            }
        }
    }

    /// `count` lanes wait at this stop.
    fn region(&mut self, out: &mut Builder, at: usize, start: Value, count: Value) {
        let region = &self.plan.regions[at];
        let waiting = self.queues.get(at).map_or(&[][..], |queue| &queue.values).to_vec();
        let mut homes: Homes = region.inputs.iter().copied().zip(waiting.iter().copied()).collect();
        let filling = out.int((GROUP - 1).into());
        let filled = out.binary(BinaryOp::Add, count, filling);
        let filled = whole_groups(out, filled);
        let (last_uses, again, mut staying) = (last_uses(region), out.label(), None);
        for (number, stage) in region.stages.iter().enumerate() {
            let counted = out.variable();
            out.for_each(filled, |out, lane| {
                let mut body = Lane { region, lane, names: self.uniform.clone(), homes: &mut homes };
                if at == 0 {
                    body.names.insert(region.inputs[0], out.binary(BinaryOp::Add, start, lane));
                }
                self.stage(out, &mut body, stage, |value| {
                    last_uses.get(value).is_some_and(|&last| last > number)
                });
                if let Some(call) = &stage.call {
                    self.tally(out, &mut body, call.is_wanted, counted);
                } else if number + 1 == region.stages.len() {
                    self.leave(out, &mut body, at);
                    staying = self.go_round(out, &mut body, at, counted);
                }
            });
            if let Some(call) = &stage.call {
                let results = self.columns.add(out, Scalar::F64);
                homes.insert(call.result, results);
                let mut args = vec![out.get(counted), filled, results.start];
                args.extend(call.args.iter().map(|arg| homes[arg].start));
                out.push(Op::Primitive(routines::block_form(call.callee, self.program), args), Vec::new());
            } else if staying.is_some() {
                let (quarters, four) = (out.int(4 - region.quarters_before_packing()), out.int(4));
                let (counted, fewest) = (out.get(counted), out.binary(BinaryOp::Mul, filled, quarters));
                let counted = out.binary(BinaryOp::Mul, counted, four);
                let are_many = out.binary(BinaryOp::Lt, fewest, counted);
                out.when(are_many, |out| out.leave(Terminator::Jump(again, Vec::new())));
            }
        }
        if at > 0 && region.exits.keys().any(|exit| !matches!(exit, Exit::Stop(_))) {
            out.for_each(count, |out, position| {
                let lane = self.queues[at].lanes.load(out, position);
                self.settle(out, region, lane, false, |out, value| homes[&value].load(out, position));
            });
        }
        for (&exit, way) in &region.exits {
            if let Exit::Stop(next) = exit
                && next != at
            {
                let sources: Vec<_> = way.values.iter().map(|value| homes[value]).collect();
                self.pass_on(out, [at, next], count, homes[&way.is_taken], &sources);
            }
        }
        // Last, since it writes over the columns that the others read.
        staying.inspect(|&stays| self.pass_on(out, [at, at], count, stays, &waiting));
        let mut used: Vec<_> =
            homes.into_values().chain(staying).filter(|it| !waiting.contains(it)).collect();
        used.sort_by_key(|column| column.start);
        self.columns.spare.extend(used);
    }

    /// Computes a stage for one lane, and keeps what `lasts` beyond it.
    fn stage(&mut self, out: &mut Builder, lane: &mut Lane, stage: &Stage, lasts: impl Fn(&Value) -> bool) {
        let computed = stage.insts.iter().filter(|inst| !matches!(inst.op, Op::Const(_)));
        for inst in computed.clone() {
            inst.op.operands(|value| _ = self.fetch(out, lane, value));
            self.copy(out, inst, &mut lane.names);
        }
        let kept = computed.flat_map(|inst| &inst.results).filter(|value| lasts(value));
        kept.chain(stage.call.iter().flat_map(|call| &call.args))
            .for_each(|&value| self.keep(out, lane, value));
    }

    fn keep(&mut self, out: &mut Builder, lane: &mut Lane, value: Value) {
        if !lane.homes.contains_key(&value) {
            let (column, own) = (self.columns.add(out, self.type_of(value)), self.fetch(out, lane, value));
            column.store(out, lane.lane, own);
            lane.homes.insert(value, column);
        }
    }

    fn tally(&self, out: &mut Builder, lane: &mut Lane, truth: Value, total: Slot) {
        let truth = self.fetch(out, lane, truth);
        let one_or_none = convert(out, truth, Scalar::I64);
        out.update(total, BinaryOp::Add, one_or_none);
    }

    /// Keeps what a lane takes to another stop. In the first region, where lanes are in order, it also ends.
    fn leave(&mut self, out: &mut Builder, lane: &mut Lane, at: usize) {
        let is_kept = |exit: Exit| exit != Exit::Stop(at) && (at > 0 || matches!(exit, Exit::Stop(_)));
        for (_, way) in lane.region.exits.iter().filter(|&(&exit, _)| is_kept(exit)) {
            way.values.iter().chain([&way.is_taken]).for_each(|&value| self.keep(out, lane, value));
        }
        if at == 0 {
            self.settle(out, lane.region, lane.lane, true, |out, value| self.fetch(out, lane, value));
        }
    }

    /// A lane that comes back to this stop gets its new values in place. Returns the column of those that do.
    fn go_round(&mut self, out: &mut Builder, lane: &mut Lane, at: usize, total: Slot) -> Option<Column> {
        let way = lane.region.exits.get(&Exit::Stop(at))?;
        let (stays, staying) = (self.fetch(out, lane, way.is_taken), self.columns.add(out, Scalar::Bool));
        let changed = way.values.iter().zip(&lane.region.inputs).filter(|(new, old)| new != old);
        let choose = |(&new, &old)| {
            let [then, otherwise] = [new, old].map(|value| self.fetch(out, lane, value));
            (lane.homes[&old], out.select(stays, then, otherwise))
        };
        for (column, value) in Vec::from_iter(changed.map(choose)) {
            column.store(out, lane.lane, value);
        }
        staying.store(out, lane.lane, stays);
        self.tally(out, lane, way.is_taken, total);
        Some(staying)
    }

    /// A constant of an earlier stage is made again, and any other of its values is loaded.
    fn fetch(&self, out: &mut Builder, lane: &mut Lane, value: Value) -> Value {
        if !lane.names.contains_key(&value) {
            let mut insts = lane.region.stages.iter().flat_map(|stage| &stage.insts);
            match insts.find(|inst| matches!(inst.op, Op::Const(_)) && inst.results[0] == value) {
                Some(constant) => self.copy(out, constant, &mut lane.names),
                None => _ = lane.names.insert(value, lane.homes[&value].load(out, lane.lane)),
            }
        }
        lane.names[&value]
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
            let is_set_aside = convert(out, is_set_aside, Scalar::I64);
            out.update(any, BinaryOp::Or, is_set_aside);
        }
    }

    /// Appends to one stop's queue the lanes of another that go there.
    fn pass_on(
        &mut self,
        out: &mut Builder,
        [from, to]: [usize; 2],
        count: Value,
        goes: Column,
        values: &[Column],
    ) {
        let (queue, lanes) = (&self.queues[to], self.queues[from].lanes);
        let moves = queue.values.iter().zip(values).chain([(&queue.lanes, &lanes)]);
        let moves: Vec<_> = moves.map(|(target, source)| [target.start, source.start]).collect();
        let end = out.get(queue.count);
        for some in moves.chunks(routines::PACKED_AT_ONCE) {
            let mut args = vec![end, count, goes.start];
            args.extend(some.iter().cycle().take(routines::PACKED_AT_ONCE).flatten());
            let length = out.value(Op::Primitive(routines::pack(self.program), args), Scalar::I64);
            out.set(queue.count, length);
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
