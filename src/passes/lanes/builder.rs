//! Writes a function with a turn's parameters, in loops and conditions. Variables are slots.

use crate::ir::{
    BinaryOp, BlockId, FuncId, Function, Heat, Inlining, Inst, Op, Scalar, Slot, Terminator, Value,
};
use crate::passes::inline;

pub struct Builder {
    pub function: Function,
    current: BlockId,
    unwind: BlockId,
}

impl Builder {
    pub fn like(turn: &Function) -> Self {
        let mut function = Function::new(turn.symbol.clone(), turn.unit);
        (function.inlining, function.heat) = (Inlining::Never, Heat::Repeated);
        let params = turn.params().iter().map(|&param| function.values.push(turn.values[param]));
        function.blocks[Function::ENTRY].params = params.collect();
        let unwind = function.add_block(Vec::new(), Terminator::Unwind);
        Self { function, current: Function::ENTRY, unwind }
    }

    pub fn finish(mut self) -> Function {
        self.leave(Terminator::Return(Vec::new()));
        self.function
    }

    pub fn count(&self) -> Value {
        self.function.params()[0]
    }

    /// The parameters, with this in place of the count.
    pub fn with_index(&self, index: Value) -> Vec<Value> {
        [&[index], &self.function.params()[1..]].concat()
    }

    pub fn push(&mut self, op: Op, results: Vec<Value>) {
        self.function.blocks[self.current].insts.push(Inst { op, results, location: None });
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
        self.push(Op::Set(slot, zero), Vec::new());
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        self.value(Op::Get(slot), Scalar::I64)
    }

    pub fn update(&mut self, slot: Slot, op: BinaryOp, operand: Value) {
        let old = self.get(slot);
        let new = self.binary(op, old, operand);
        self.push(Op::Set(slot, new), Vec::new());
    }

    fn block(&mut self) -> BlockId {
        self.function.add_block(Vec::new(), Terminator::Unreachable)
    }

    fn end(&mut self, terminator: Terminator, next: BlockId) {
        self.function.blocks[self.current].terminator = terminator;
        self.current = next;
    }

    /// What follows is not reached.
    pub fn leave(&mut self, terminator: Terminator) {
        let next = self.block();
        self.end(terminator, next);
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
        let after = self.block();
        let entry = inline::copy_body(&mut self.function, callee, after, Some(self.unwind), None);
        self.end(Terminator::Jump(entry, args.to_vec()), after);
    }
}
