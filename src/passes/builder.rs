//! Writes straight code, loops and conditions into a function. Variables are slots.

use super::fold::Replacements;
use super::inline;
use crate::ir::{
    Address, BinaryOp, BlockId, FuncId, Function, Inst, Location, Op, Scalar, Slot, Terminator, UnaryOp,
    Value,
};

pub struct Builder<'a> {
    pub function: &'a mut Function,
    current: BlockId,
    location: Option<Location>,
    replacements: Replacements,
}

impl<'a> Builder<'a> {
    fn at(function: &'a mut Function, current: BlockId) -> Self {
        Self { function, current, location: None, replacements: Replacements::default() }
    }

    /// Offers each instruction to `write`, which may put code before it, and returns it if it is to stay.
    pub fn rewrite(function: &mut Function, mut write: impl FnMut(&mut Builder, Inst) -> Option<Inst>) {
        let (ids, mut out) = (function.blocks.ids(), Builder::at(function, Function::ENTRY));
        for id in ids {
            let block = &mut out.function.blocks[id];
            let (insts, terminator) =
                (std::mem::take(&mut block.insts), std::mem::take(&mut block.terminator));
            out.current = id;
            for inst in insts {
                out.location = inst.location;
                let kept = write(&mut out, inst);
                out.function.blocks[out.current].insts.extend(kept);
            }
            out.function.blocks[out.current].terminator = terminator;
        }
        out.replacements.apply(out.function);
    }

    /// In a rewrite, from its end on.
    pub fn replace(&mut self, old: Value, new: Value) {
        self.replacements.insert(old, new);
    }

    /// Adds code at the end of a block. The block's terminator follows that code.
    pub fn extend(function: &mut Function, block: BlockId, write: impl FnOnce(&mut Builder)) {
        let terminator = std::mem::take(&mut function.blocks[block].terminator);
        let mut out = Builder::at(function, block);
        write(&mut out);
        out.function.blocks[out.current].terminator = terminator;
    }

    /// Writes code in place of a block's terminator. It must leave.
    pub fn replace_end(function: &mut Function, block: BlockId, write: impl FnOnce(&mut Builder)) {
        write(&mut Builder::at(function, block));
    }

    pub fn push(&mut self, op: Op, results: Vec<Value>) {
        self.function.blocks[self.current].insts.push(Inst { op, results, location: self.location });
    }

    pub fn value(&mut self, op: Op, scalar: Scalar) -> Value {
        let result = self.function.values.push(scalar);
        self.push(op, vec![result]);
        result
    }

    pub fn int(&mut self, number: u64) -> Value {
        self.value(Op::Const(number), Scalar::I64)
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let scalar = if op.compares() { Scalar::Bool } else { self.function.values[left] };
        self.value(Op::Binary { op, signed: true, left, right }, scalar)
    }

    pub fn by_constant(&mut self, op: BinaryOp, left: Value, right: u64) -> Value {
        let right = self.int(right);
        self.binary(op, left, right)
    }

    /// An operation that gives this integer or bool again, until `simplify` sees through it.
    pub fn copy_of(&mut self, value: Value) -> Op {
        let zero = self.value(Op::Const(0), self.function.values[value]);
        Op::Binary { op: BinaryOp::Or, signed: false, left: value, right: zero }
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.value(Op::Select { condition, then, otherwise }, self.function.values[then])
    }

    /// An address as a number.
    pub fn location(&mut self, address: Address) -> Value {
        let base = self.value(Op::Unary(UnaryOp::Convert { signed: false }, address.base), Scalar::I64);
        let mut offset = self.int(address.offset.into());
        if let Some((index, stride)) = address.index {
            let stride = self.int(stride.into());
            let distance = self.binary(BinaryOp::Mul, index, stride);
            offset = self.binary(BinaryOp::Add, offset, distance);
        }
        self.binary(BinaryOp::Add, base, offset)
    }

    pub fn is_not_zero(&mut self, value: Value) -> Value {
        let zero = self.int(0);
        self.binary(BinaryOp::Ne, value, zero)
    }

    /// An integer that is zero here.
    pub fn variable(&mut self) -> Slot {
        let slot = self.function.slots.push(Scalar::I64);
        self.clear(slot);
        slot
    }

    pub fn clear(&mut self, slot: Slot) {
        let zero = self.int(0);
        self.set(slot, zero);
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        self.push(Op::Set(slot, value), Vec::new());
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        self.value(Op::Get(slot), self.function.slots[slot])
    }

    pub fn update(&mut self, slot: Slot, op: BinaryOp, operand: Value) {
        let old = self.get(slot);
        let new = self.binary(op, old, operand);
        self.set(slot, new);
    }

    /// One to jump to, and to `resume` later.
    pub fn block(&mut self) -> BlockId {
        self.function.add_block(Vec::new(), Terminator::Unreachable)
    }

    fn end(&mut self, terminator: Terminator, next: BlockId) {
        self.function.blocks[self.current].terminator = terminator;
        self.current = next;
    }

    /// What was being written must have been left.
    pub fn resume(&mut self, block: BlockId) {
        self.current = block;
    }

    pub fn require(&mut self, condition: Value, wanted: bool, failed: BlockId) {
        let (next, away) =
            (self.block(), self.function.add_block(Vec::new(), Terminator::Jump(failed, Vec::new())));
        let (then, otherwise) = if wanted { (next, away) } else { (away, next) };
        self.end(Terminator::Branch { condition, then, otherwise }, next);
    }

    /// What follows is not reached.
    pub fn leave(&mut self, terminator: Terminator) {
        let next = self.block();
        self.end(terminator, next);
    }

    pub fn jump(&mut self, target: BlockId, args: Vec<Value>) {
        self.leave(Terminator::Jump(target, args));
    }

    /// A place to jump back to.
    pub fn label(&mut self) -> BlockId {
        let next = self.block();
        self.end(Terminator::Jump(next, Vec::new()), next);
        next
    }

    pub fn either(&mut self, condition: Value, mut each: impl FnMut(&mut Self, bool)) {
        let [then, otherwise, after] = [(); 3].map(|()| self.block());
        self.end(Terminator::Branch { condition, then, otherwise }, then);
        each(self, true);
        self.end(Terminator::Jump(after, Vec::new()), otherwise);
        each(self, false);
        self.end(Terminator::Jump(after, Vec::new()), after);
    }

    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        let mut then = Some(then);
        self.either(condition, |out, _| then.take().into_iter().for_each(|then| then(out)));
    }

    /// `body` returns the step.
    pub fn while_below(&mut self, end: Value, body: impl FnOnce(&mut Self, Value) -> Value) {
        let (position, head) = (self.variable(), self.label());
        let index = self.get(position);
        let goes_on = self.binary(BinaryOp::Lt, index, end);
        self.when(goes_on, |out| {
            let step = body(out, index);
            out.update(position, BinaryOp::Add, step);
            out.leave(Terminator::Jump(head, Vec::new()));
        });
    }

    pub fn for_each(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        self.while_below(count, |out, index| {
            body(out, index);
            out.int(1)
        });
    }

    pub fn invoke(&mut self, callee: FuncId, args: Vec<Value>) {
        let (ok, failed) = (self.block(), self.function.add_block(Vec::new(), Terminator::Unwind));
        self.end(Terminator::Invoke { callee, args, ok, failed, location: None }, ok);
    }

    pub fn inline(&mut self, callee: &Function, args: &[Value]) {
        let (after, unwind) = (self.block(), self.function.add_block(Vec::new(), Terminator::Unwind));
        let entry = inline::copy_body(self.function, callee, after, Some(unwind), None);
        self.end(Terminator::Jump(entry, args.to_vec()), after);
    }
}
