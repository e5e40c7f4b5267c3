//! Arrays on the stack that hold one value for each lane of a block.

use crate::ir::{Address, AliasClass, Function, Inst, Op, Scalar, UnaryOp, Value};
use crate::passes::builder::Builder;

/// Loops run on whole groups of lanes, so that they need no remainder. `runtime/vectors/vectors.h` agrees.
pub const GROUP: u32 = 8;
const MOST_LANES: u32 = 256;
/// The columns stay in the first cache, and within a small thread's stack.
const MOST_BYTES: u32 = 24 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Column {
    pub start: Value,
    pub scalar: Scalar,
    held: Scalar,
}

pub struct Columns {
    all: Vec<Column>,
    /// Those that a region has finished with.
    pub spare: Vec<Column>,
    /// Lanes are moved between queues as 8 bytes.
    are_moved: bool,
}

pub fn convert(out: &mut Builder, value: Value, to: Scalar) -> Value {
    out.value(Op::Unary(UnaryOp::Convert { signed: false }, value), to)
}

impl Columns {
    pub fn new(are_moved: bool) -> Self {
        Self { all: Vec::new(), spare: Vec::new(), are_moved }
    }

    pub fn add(&mut self, out: &mut Builder, scalar: Scalar) -> Column {
        if let Some(at) = self.spare.iter().position(|column| column.scalar == scalar) {
            return self.spare.swap_remove(at);
        }
        // A bool is as wide as a double, so that a loop has one number of lanes throughout.
        let is_widened = scalar == Scalar::Bool || self.are_moved && scalar.bytes(8) < 8;
        let held = if is_widened { Scalar::I64 } else { scalar };
        let column = Column { start: out.function.values.push(Scalar::Ptr), scalar, held };
        self.all.push(column);
        column
    }

    /// Defines each column's address, and `width` as the number of lanes in a block.
    pub fn reserve(&self, function: &mut Function, width: Value) {
        let lanes = (MOST_BYTES / 8 / self.all.len().max(1) as u32 / 16 * 16).clamp(16, MOST_LANES);
        let reserve = |column: &Column| (Op::Stack((lanes + GROUP) * column.held.bytes(8)), column.start);
        let first = self.all.iter().map(reserve).chain([(Op::Const(lanes.into()), width)]);
        let first = first.map(|(op, result)| Inst { op, results: vec![result], location: None });
        function.blocks[Function::ENTRY].insts.splice(..0, first);
    }
}

impl Column {
    fn at(self, index: Value) -> Address {
        let index = Some((index, self.held.bytes(8)));
        Address { base: self.start, offset: 0, index, class: AliasClass::LANES }
    }

    pub fn load(self, out: &mut Builder, index: Value) -> Value {
        let held = out.value(Op::Load(self.at(index)), self.held);
        match self.scalar {
            scalar if scalar == self.held => held,
            Scalar::Bool => out.is_not_zero(held),
            Scalar::F32 => {
                let bits = convert(out, held, Scalar::I32);
                out.value(Op::Unary(UnaryOp::BitCast, bits), Scalar::F32)
            }
            narrow => convert(out, held, narrow),
        }
    }

    pub fn store(self, out: &mut Builder, index: Value, mut value: Value) {
        if self.scalar != self.held {
            if self.scalar == Scalar::F32 {
                value = out.value(Op::Unary(UnaryOp::BitCast, value), Scalar::I32);
            }
            value = convert(out, value, self.held);
        }
        out.push(Op::Store { address: self.at(index), value, replaces: false }, Vec::new());
    }
}
