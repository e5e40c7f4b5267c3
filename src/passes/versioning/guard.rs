//! Builds the tests that stand before a loop. Each that fails leads to the original loop.

use crate::ir::{BinaryOp, Block, BlockId, Crossing, Function, Inst, Op, Scalar, Terminator, UnaryOp, Value};

pub struct Guard<'a> {
    pub function: &'a mut Function,
    /// Its parameters are the first values of the header's.
    pub entry: BlockId,
    /// Where every test so far has passed.
    pub current: BlockId,
    failed: BlockId,
}

impl<'a> Guard<'a> {
    pub fn new(function: &'a mut Function, header: BlockId) -> Self {
        let mirror = |&param: &Value| function.values.push(function.values[param]);
        let params: Vec<_> = function.blocks[header].params.iter().map(mirror).collect();
        let failed = function.add_block(Vec::new(), Terminator::Jump(header, params.clone()));
        let entry = function.blocks.push(Block { params, ..Block::default() });
        Self { function, entry, current: entry, failed }
    }

    pub fn emit(&mut self, op: Op, scalar: Scalar) -> Value {
        self.function.emit(self.current, op, scalar)
    }

    pub fn emit_many(&mut self, op: Op, scalars: impl IntoIterator<Item = Scalar>) -> Vec<Value> {
        let results: Vec<_> = scalars.into_iter().map(|scalar| self.function.values.push(scalar)).collect();
        self.function.blocks[self.current].insts.push(Inst { op, results: results.clone(), location: None });
        results
    }

    pub fn integer(&mut self, number: i64) -> Value {
        self.emit(Op::Const(number as u64), Scalar::I64)
    }

    pub fn signed(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let scalar = if op.compares() { Scalar::Bool } else { Scalar::I64 };
        self.emit(Op::Binary { op, signed: true, left, right }, scalar)
    }

    pub fn require(&mut self, value: Value, wanted: bool) {
        let fails = if wanted { self.emit(Op::Unary(UnaryOp::Not, value), Scalar::Bool) } else { value };
        let condition = self.emit(Op::Unary(UnaryOp::Unlikely, fails), Scalar::Bool);
        let then = self.function.add_block(Vec::new(), Terminator::Jump(self.failed, Vec::new()));
        let otherwise = self.function.blocks.push(Block::default());
        self.function.blocks[self.current].terminator = Terminator::Branch { condition, then, otherwise };
        self.current = otherwise;
    }

    pub fn require_that(&mut self, left: Value, op: BinaryOp, right: Value) {
        let holds = self.signed(op, left, right);
        self.require(holds, true);
    }

    pub fn require_at_least(&mut self, value: Value, least: i64) {
        let least = self.integer(least);
        self.require_that(least, BinaryOp::Le, value);
    }

    pub fn require_small(&mut self, value: Value) {
        let is_small = self.emit(Op::Cross(Crossing::IsSmall, value), Scalar::Bool);
        self.require(is_small, true);
    }

    pub fn require_object(&mut self, reference: Value) {
        let null = self.emit(Op::Const(0), Scalar::Ref);
        let is_null = self
            .emit(Op::Binary { op: BinaryOp::Eq, signed: false, left: reference, right: null }, Scalar::Bool);
        self.require(is_null, false);
    }

    /// The true sum, difference or product.
    pub fn exact(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let results = self.emit_many(Op::Overflowing(op, left, right), [Scalar::I64, Scalar::Bool]);
        self.require(results[1], false);
        results[0]
    }
}
