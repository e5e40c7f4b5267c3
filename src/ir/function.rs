//! Functions, blocks and instructions.

use super::{AliasClass, DataId, FuncId, Location, PrimitiveId, Scalar, UnitId};
use crate::exact::Crossing;
use crate::ids::{Table, ids};

ids! {
    Value = "v";
    BlockId = "b";
    /// A mutable local scalar, zero at start.
    Slot = "s";
}

/// Integer arithmetic wraps. The `signed` flag of [`Op::Binary`] matters to `Div`, `Rem`, `Shr` and order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
}

impl BinaryOp {
    pub fn compares(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// Of a bool.
    Not,
    /// This and the next two are of floats.
    Neg,
    Abs,
    Sqrt,
    /// To the result's type. `signed` describes the integer side, or the source if both are integers.
    Convert {
        signed: bool,
    },
    BitCast,
    /// The same bool, with the hint that it is false.
    Unlikely,
}

/// `base + offset + index * stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Value,
    pub offset: u32,
    pub index: Option<(Value, u32)>,
    pub class: AliasClass,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// The bits of the result, zero-extended; a float's are those of its `f64` value.
    Const(u64),
    Data(DataId),
    Unary(UnaryOp, Value),
    Binary {
        op: BinaryOp,
        signed: bool,
        left: Value,
        right: Value,
    },
    /// Signed `Add`, `Sub` or `Mul`, giving the wrapped result and whether it overflowed.
    Overflowing(BinaryOp, Value, Value),
    /// On [exact integers](crate::exact). `Div` rounds down, a divisor is not zero, and a count is not negative.
    Exact(BinaryOp, Value, Value),
    Cross(Crossing, Value),
    /// This and the next only where the machine `has_vectors`.
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    /// The address of so many bytes of the function's frame. It is in the entry block.
    Stack(u32),
    Get(Slot),
    Set(Slot, Value),
    Load(Address),
    /// `replaces`: the memory holds a reference that is still to be released.
    Store {
        address: Address,
        value: Value,
        replaces: bool,
    },
    /// Says that the next call moves references out of memory of this class.
    Invalidate(AliasClass),
    /// Uses a value and does nothing, so that a reference is not released before this point.
    Keep(Value),
    /// An object with one reference and no field set.
    New {
        descriptor: DataId,
        size: u32,
    },
    /// The address of an object's descriptor.
    Descriptor(Value),
    /// After the errors pass, the callee either cannot raise or always does.
    Call(FuncId, Vec<Value>),
    Primitive(PrimitiveId, Vec<Value>),
    StackExhausted,
    /// Makes an object the pending exception.
    SetPending(Value),
    /// Clears the pending exception and gives it.
    TakePending,
    /// Adds a site to the pending exception's traceback.
    Trace(DataId),
    Retain(Value),
    Release(Value),
    /// Only with debug information: the variable at this position in [`Function::variables`] now has
    /// this value. A backend may ignore it.
    Show(usize, Value),
}

/// Implements `operands` over shared and over mutable references from one list.
macro_rules! op_operands {
    ($op:expr, $visit:ident) => {
        match $op {
            Op::Const(_) | Op::Data(_) | Op::Get(_) | Op::Invalidate(_) | Op::New { .. } => {}
            Op::StackExhausted | Op::TakePending | Op::Trace(_) | Op::Stack(_) => {}
            Op::Select { condition, then, otherwise } => {
                $visit(condition);
                $visit(then);
                $visit(otherwise);
            }
            Op::Cross(_, value) => $visit(value),
            Op::Unary(_, value) | Op::Set(_, value) | Op::Descriptor(value) | Op::Keep(value) => {
                $visit(value)
            }
            Op::SetPending(value) | Op::Retain(value) | Op::Release(value) | Op::Show(_, value) => {
                $visit(value)
            }
            Op::Binary { left, right, .. } | Op::Overflowing(_, left, right) | Op::Exact(_, left, right) => {
                $visit(left);
                $visit(right);
            }
            Op::Load(Address { base, index, .. }) => {
                $visit(base);
                if let Some((index, _)) = index {
                    $visit(index);
                }
            }
            Op::Store { address: Address { base, index, .. }, value, .. } => {
                $visit(base);
                if let Some((index, _)) = index {
                    $visit(index);
                }
                $visit(value);
            }
            Op::Call(_, args) | Op::Primitive(_, args) => {
                for arg in args {
                    $visit(arg);
                }
            }
        }
    };
}

impl Op {
    pub fn operands(&self, mut visit: impl FnMut(Value)) {
        let mut visit = |value: &Value| visit(*value);
        op_operands!(self, visit);
    }

    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        op_operands!(self, visit);
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inst {
    pub op: Op,
    pub results: Vec<Value>,
    pub location: Option<Location>,
}

impl Inst {
    pub fn effect(op: Op, location: Option<Location>) -> Self {
        Self { op, results: Vec::new(), location }
    }
}

/// Only a `Jump` shares its successor with other blocks, so code for any other edge goes at the successor's start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Terminator {
    Jump(BlockId, Vec<Value>),
    Branch {
        condition: Value,
        then: BlockId,
        otherwise: BlockId,
    },
    /// On an integer, whose cases are distinct and zero-extended. Only where the machine `has_switches`.
    Switch {
        value: Value,
        cases: Vec<(u64, BlockId)>,
        otherwise: BlockId,
    },
    /// A call that may raise. Its results are the parameters of `ok`.
    Invoke {
        callee: FuncId,
        args: Vec<Value>,
        ok: BlockId,
        failed: BlockId,
        location: Option<Location>,
    },
    Return(Vec<Value>),
    /// An exception is pending: go to the block's handler. A location joins the traceback.
    Raise(Option<Location>),
    /// Only in a [`Coroutine`]: it goes on in this block when it is resumed.
    Suspend(BlockId),
    /// Return with the exception pending.
    Unwind,
    #[default]
    Unreachable,
}

impl Terminator {
    pub fn operands(&self) -> &[Value] {
        match self {
            Self::Jump(_, values) | Self::Invoke { args: values, .. } | Self::Return(values) => values,
            Self::Branch { condition: value, .. } | Self::Switch { value, .. } => std::slice::from_ref(value),
            Self::Raise(_) | Self::Suspend(_) | Self::Unwind | Self::Unreachable => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Jump(_, values) | Self::Invoke { args: values, .. } | Self::Return(values) => values,
            Self::Branch { condition: value, .. } | Self::Switch { value, .. } => std::slice::from_mut(value),
            Self::Raise(_) | Self::Suspend(_) | Self::Unwind | Self::Unreachable => &mut [],
        }
    }

    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> {
        let cases = if let Self::Switch { cases, .. } = self { &cases[..] } else { &[] };
        let (first, second) = match *self {
            Self::Jump(target, _) | Self::Suspend(target) => (Some(target), None),
            Self::Branch { then, otherwise, .. } => (Some(then), Some(otherwise)),
            Self::Invoke { ok, failed, .. } => (Some(ok), Some(failed)),
            Self::Switch { otherwise, .. } => (Some(otherwise), None),
            _ => (None, None),
        };
        cases.iter().map(|&(_, target)| target).chain(first).chain(second)
    }

    pub fn retarget(&mut self, mut rename: impl FnMut(BlockId) -> BlockId) {
        match self {
            Self::Jump(target, _) | Self::Suspend(target) => *target = rename(*target),
            Self::Branch { then: first, otherwise: second, .. }
            | Self::Invoke { ok: first, failed: second, .. } => {
                (*first, *second) = (rename(*first), rename(*second));
            }
            Self::Switch { cases, otherwise, .. } => {
                let targets = cases.iter_mut().map(|(_, target)| target).chain([otherwise]);
                targets.for_each(|target| *target = rename(*target));
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Block {
    pub params: Vec<Value>,
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
    /// Until the errors pass: where an exception raised in this block goes.
    pub handler: Option<BlockId>,
}

impl Block {
    pub fn callees(&self) -> impl Iterator<Item = FuncId> {
        let called = self.insts.iter().filter_map(|inst| match inst.op {
            Op::Call(callee, _) => Some(callee),
            _ => None,
        });
        called.chain(match self.terminator {
            Terminator::Invoke { callee, .. } => Some(callee),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    BySize,
    Always,
    Never,
}

/// What a function may use beyond the target's own. It is called only on a machine that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstructionSet {
    Baseline,
    Avx2,
    Avx512,
}

impl InstructionSet {
    /// As C compilers name them.
    pub fn features(self) -> &'static [&'static str] {
        match self {
            Self::Baseline => &[],
            Self::Avx2 => &["avx2"],
            Self::Avx512 => &["avx512f", "avx512dq", "avx512vl", "avx512bw"],
        }
    }
}

/// How often code is taken to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    /// Only when something has gone wrong.
    Cold,
    /// So briefly, loops and all, that only its size matters.
    Compact,
    /// Outside every loop.
    Once,
    Repeated,
    /// Of a block only: in a loop of its own function.
    InLoop,
}

/// What makes a function a coroutine, until the coroutines pass splits it.
///
/// Its entry block starts with the `New` of the frame and ends in a `Suspend`, at which a call returns the frame. A
/// `Return` has no values: what goes in or out, such as an item, passes through fields at the frame's head.
#[derive(Clone, Debug)]
pub(crate) struct Coroutine {
    /// So far only declared. It takes the frame, runs on, and says whether it stopped at a `Suspend`.
    pub resumer: FuncId,
    /// An `I32` of the frame: the number of the suspension at which it waits, starting with zero, or one of the two below.
    pub state: Address,
    /// The slots that belong in the frame even where they are dead, since a program could see their objects die.
    /// A frame that is dropped releases them last, in this order.
    pub kept: Vec<Slot>,
    /// The other references are in the frame only while it is suspended, so that each dies at its last use.
    pub releases_promptly: bool,
    /// The blocks at whose end it has finished, and lets go of every reference.
    pub ends: Vec<BlockId>,
}

impl Coroutine {
    /// It stays so at its end, unless its own code stores the next.
    pub const RUNNING: u64 = -2_i32 as u32 as u64;
    pub const FINISHED: u64 = -1_i32 as u32 as u64;
}

/// Parameters are borrowed, but for `owned_params`, and results owned. The entry block has no predecessor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    pub symbol: String,
    /// As a traceback shows it.
    pub name: String,
    pub unit: UnitId,
    pub location: Option<Location>,
    pub results: Vec<Scalar>,
    /// The positions of the references that a caller hands over.
    pub(crate) owned_params: Vec<usize>,
    /// It always raises.
    pub diverges: bool,
    pub heat: Heat,
    pub inlining: Inlining,
    /// Until the lanes pass: a call runs the body for each index below its first argument.
    pub(crate) is_turn: bool,
    pub(crate) coroutine: Option<Coroutine>,
    /// It runs a generator of the program's, or is library code into which that was inlined.
    pub(crate) resumes: bool,
    /// Its unit is part of a larger one, and should not change when its lines only move.
    pub(crate) is_in_piece: bool,
    pub instructions: InstructionSet,
    pub values: Table<Value, Scalar>,
    pub slots: Table<Slot, Scalar>,
    /// For a debugger: each number or bool of the source, by name, and whether it is signed.
    pub variables: Vec<(String, Scalar, bool)>,
    pub blocks: Table<BlockId, Block>,
}

impl Function {
    pub const ENTRY: BlockId = BlockId(0);

    /// A function with no parameters, whose entry block is empty.
    pub fn new(symbol: String, unit: UnitId) -> Self {
        Self {
            name: symbol.clone(),
            symbol,
            unit,
            location: None,
            results: Vec::new(),
            owned_params: Vec::new(),
            diverges: false,
            heat: Heat::Repeated,
            inlining: Inlining::default(),
            is_turn: false,
            coroutine: None,
            resumes: false,
            is_in_piece: false,
            instructions: InstructionSet::Baseline,
            values: Table::default(),
            slots: Table::default(),
            variables: Vec::new(),
            blocks: [Block::default()].into_iter().collect(),
        }
    }

    /// Where it starts, if a backend should mark its lines.
    pub(crate) fn marked_location(&self) -> Option<Location> {
        self.location.filter(|_| !self.is_in_piece)
    }

    pub fn params(&self) -> &[Value] {
        &self.blocks[Self::ENTRY].params
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|block| &block.insts)
    }

    pub fn callees(&self) -> impl Iterator<Item = FuncId> {
        self.blocks.values().flat_map(Block::callees)
    }

    pub fn add_block(&mut self, insts: Vec<Inst>, terminator: Terminator) -> BlockId {
        self.blocks.push(Block { insts, terminator, ..Block::default() })
    }

    /// Adds an instruction with one result to the end of a block.
    pub(crate) fn emit(&mut self, block: BlockId, op: Op, result: Scalar) -> Value {
        let result = self.values.push(result);
        self.blocks[block].insts.push(Inst { op, results: vec![result], location: None });
        result
    }

    pub fn rewrite_operands(&mut self, mut rewrite: impl FnMut(&mut Value)) {
        for block in self.blocks.values_mut() {
            block.insts.iter_mut().for_each(|inst| inst.op.operands_mut(&mut rewrite));
            block.terminator.operands_mut().iter_mut().for_each(&mut rewrite);
        }
    }
}
