//! Runs a plan on one block of elements after another. A value that outlives a loop has a column on the stack.
//!
//! Results are stored last and in order, when no turn can still need what they replace.

use rustc_hash::FxHashMap;

use super::columns::{Column, Columns, GROUP};
use super::regions::{Exit, Plan};
use super::{frame, routines};
use crate::ir::{
    Address, BinaryOp, FuncId, Function, Inst, Op, Program, Scalar, Slot, Terminator, UnaryOp, Value,
};
use crate::passes::builder::Builder;

pub struct Queue {
    pub count: Slot,
    /// Each one's place in the block.
    pub lanes: Column,
    pub values: Vec<Column>,
}

/// The new function's name for each of the plan's values.
pub type Names = FxHashMap<Value, Value>;

pub struct Emitter<'a> {
    pub plan: &'a Plan,
    pub program: &'a mut Program,
    /// The turn as a function, for the lanes that are set aside.
    single: FuncId,
    pub uniform: Names,
    pub columns: Columns,
    /// One for each stop. The first has no values, and its lanes are in order.
    pub queues: Vec<Queue>,
    pub results: Vec<Column>,
    pub set_aside: Option<(Column, Slot)>,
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

pub fn whole_groups(out: &mut Builder, count: Value) -> Value {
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

    pub(super) fn type_of(&self, value: Value) -> Scalar {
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

    pub(super) fn copy(&self, out: &mut Builder, inst: &Inst, names: &mut Names) {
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
}
