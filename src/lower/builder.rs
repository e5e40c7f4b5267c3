//! Appends instructions and blocks to the function being lowered.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::keeping::Keeping;
use super::layout::{Member, Memory};
use crate::ir::{
    self, Address, BinaryOp, Block, BlockId, DataId, Inst, Location, Op, Scalar, Slot, Terminator, Value,
};
use crate::tree::types::Ty;
use crate::tree::{self, Expr, Label, LocalId};

/// Where a variable's scalars are.
#[derive(Clone)]
pub enum Storage {
    Slots(Vec<Slot>),
    In(Value, Member),
}

/// What encloses the code being lowered.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Label(Label, BlockId),
    /// A local that dies on the way out.
    Of(LocalId),
    /// Code to run on the way out, and the handler that it runs under.
    Protected(Option<&'a Expr>, Option<BlockId>),
}

pub struct Builder<'l, 'a> {
    pub shared: &'l mut Lowering<'a>,
    pub source: &'a tree::Function,
    pub function: ir::Function,
    pub current: BlockId,
    pub location: Option<Location>,
    pub locals: FxHashMap<LocalId, Storage>,
    pub scopes: Vec<Scope<'a>>,
    pub keeping: Keeping,
}

impl Builder<'_, '_> {
    pub fn emit_many(&mut self, op: Op, results: &[Scalar]) -> Vec<Value> {
        let results: Vec<_> = results.iter().map(|&scalar| self.function.values.push(scalar)).collect();
        let inst = Inst { op, results: results.clone(), location: self.location };
        self.function.blocks[self.current].insts.push(inst);
        results
    }

    pub fn emit(&mut self, op: Op, result: Scalar) -> Value {
        self.emit_many(op, &[result])[0]
    }

    pub fn effect(&mut self, op: Op) {
        self.emit_many(op, &[]);
    }

    pub fn constant(&mut self, scalar: Scalar, bits: u64) -> Value {
        self.emit(Op::Const(bits), scalar)
    }

    pub fn zeros(&mut self, ty: Ty) -> Vec<Value> {
        self.shared.scalars(ty).iter().map(|&scalar| self.constant(scalar, 0)).collect()
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let result = if op.compares() { Scalar::Bool } else { self.function.values[left] };
        self.emit(Op::Binary { op, signed: false, left, right }, result)
    }

    pub fn binary_constant(&mut self, op: BinaryOp, left: Value, bits: u64) -> Value {
        let right = self.constant(self.function.values[left], bits);
        self.binary(op, left, right)
    }

    pub fn object(&mut self, data: DataId) -> Value {
        self.emit(Op::Data(data), Scalar::Ref)
    }

    pub fn add_params(&mut self, scalars: &[Scalar]) -> Vec<Value> {
        let params: Vec<_> = scalars.iter().map(|&scalar| self.function.values.push(scalar)).collect();
        self.function.blocks[ir::Function::ENTRY].params.extend(&params);
        params
    }

    pub fn handler(&self) -> Option<BlockId> {
        self.function.blocks[self.current].handler
    }

    pub fn block_under(&mut self, handler: Option<BlockId>) -> BlockId {
        self.function.blocks.push(Block { handler, ..Block::default() })
    }

    pub fn block(&mut self) -> BlockId {
        self.block_under(self.handler())
    }

    /// Ends the current block. What follows goes to a block that nothing reaches.
    pub fn terminate(&mut self, terminator: Terminator) {
        self.function.blocks[self.current].terminator = terminator;
        self.current = self.block();
    }

    pub fn jump(&mut self, target: BlockId) {
        self.terminate(Terminator::Jump(target, Vec::new()));
    }

    pub fn continue_in(&mut self, target: BlockId) {
        self.function.blocks[self.current].terminator = Terminator::Jump(target, Vec::new());
        self.current = target;
    }

    /// Goes to `target` if the condition holds, and carries on otherwise.
    pub fn jump_if(&mut self, condition: Value, target: BlockId) {
        let (then, otherwise) = (self.block(), self.block());
        self.function.blocks[then].terminator = Terminator::Jump(target, Vec::new());
        self.function.blocks[self.current].terminator = Terminator::Branch { condition, then, otherwise };
        self.current = otherwise;
    }

    pub fn slots(&mut self, scalars: &[Scalar]) -> Storage {
        Storage::Slots(scalars.iter().map(|&scalar| self.function.slots.push(scalar)).collect())
    }

    pub fn address(&mut self, base: Value, member: &Member, at: usize) -> Address {
        let is_shared = self.shared.program.shares_bytes
            && matches!(member.memory, Memory::Items(_))
            && member.scalars[at].1 == Scalar::I8;
        let class = if is_shared {
            ir::AliasClass::ANY
        } else {
            self.shared.alias_classes.intern((member.memory, at))
        };
        Address { base, offset: member.scalars[at].0, index: None, class }
    }

    pub fn load(&mut self, storage: &Storage) -> Vec<Value> {
        match storage {
            Storage::Slots(slots) => {
                slots.iter().map(|&slot| self.emit(Op::Get(slot), self.function.slots[slot])).collect()
            }
            Storage::In(base, member) => (0..member.scalars.len())
                .map(|at| {
                    let address = self.address(*base, member, at);
                    self.emit(Op::Load(address), member.scalars[at].1)
                })
                .collect(),
        }
    }

    /// A scalar past the end of `values` is the flag that says that the variable is set.
    pub fn store(&mut self, storage: &Storage, values: &[Value]) {
        self.write(storage, values, true);
    }

    /// `replaces`: the memory already holds a value.
    pub fn write(&mut self, storage: &Storage, values: &[Value], replaces: bool) {
        let count = match storage {
            Storage::Slots(slots) => slots.len(),
            Storage::In(_, member) => member.scalars.len(),
        };
        for at in 0..count {
            let value = values.get(at).copied().unwrap_or_else(|| self.constant(Scalar::Bool, 1));
            let op = match storage {
                Storage::Slots(slots) => Op::Set(slots[at], value),
                Storage::In(base, member) => {
                    let replaces = replaces && member.scalars[at].1 == Scalar::Ref;
                    Op::Store { address: self.address(*base, member, at), value, replaces }
                }
            };
            self.effect(op);
        }
    }

    /// The value of the first case whose test holds. The last case is taken untested.
    pub fn select_case<C: Copy>(
        &mut self,
        cases: &[C],
        ty: Ty,
        mut test: impl FnMut(&mut Self, C) -> Value,
        mut value: impl FnMut(&mut Self, C) -> Vec<Value>,
    ) -> Vec<Value> {
        let Some((&last, others)) = cases.split_last() else { return self.zeros(ty) };
        if others.is_empty() {
            return value(self, last);
        }
        let scalars = self.shared.scalars(ty);
        let (result, done) = (self.slots(&scalars), self.block());
        let mut arms = Vec::new();
        for &case in others {
            let (condition, arm) = (test(self, case), self.block());
            self.jump_if(condition, arm);
            arms.push((case, arm));
        }
        for (case, arm) in [(last, self.current)].into_iter().chain(arms) {
            self.current = arm;
            let values = value(self, case);
            self.store(&result, &values);
            self.continue_in(done);
        }
        self.load(&result)
    }
}
