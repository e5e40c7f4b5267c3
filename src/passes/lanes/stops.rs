//! Runs a region on the lanes that wait at its stop, and passes each on.
//!
//! Each stop has a queue, in which those lanes are packed, so a region computes few idle ones.

use rustc_hash::FxHashMap;

use super::blocks::{Emitter, Names, whole_groups};
use super::columns::{Column, GROUP, convert};
use super::regions::{Exit, Region, Stage};
use super::routines;
use crate::ir::{BinaryOp, Op, Scalar, Slot, Terminator, Value};
use crate::passes::builder::Builder;

/// Where each of the plan's values is kept between loops.
type Homes = FxHashMap<Value, Column>;

/// The body of a loop over lanes, as it is written.
struct Lane<'a> {
    region: &'a Region,
    lane: Value,
    names: Names,
    homes: &'a mut Homes,
}

impl Emitter<'_> {
    /// `count` lanes wait at this stop.
    pub(super) fn region(&mut self, out: &mut Builder, at: usize, start: Value, count: Value) {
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
