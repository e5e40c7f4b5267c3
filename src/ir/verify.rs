//! The IR's rules:
//!
//! 1. A value is defined once, and its definition dominates its uses.
//! 2. Operands and results have the types that their instruction, callee or target block asks for.
//! 3. A successor of anything but a jump has one predecessor, and the entry block has none.
//! 4. What a pass has settled does not come back: see [`Stage`].
//! 5. Once references are counted, each owned one is consumed once on every path: see [`ownership`].

mod ownership;

use rustc_hash::FxHashSet;

use super::graph::{Dominators, predecessors, reverse_postorder};
use super::{BlockId, Function, Inst, Op, Program, Scalar, Terminator, UnaryOp, Value};
use crate::ids::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Lowered,
    /// No handler and no `raise`.
    ErrorsExplicit,
    /// No slot.
    Ssa,
    /// No store leaves a reference to release.
    Counted,
}

type Verdict = Result<(), String>;

fn require(holds: bool, problem: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(problem()) }
}

pub fn verify(program: &Program, stage: Stage) -> Verdict {
    program.call_groups().concat().into_iter().try_for_each(|id| {
        let function = &program.functions[id];
        let verifier = Verifier { program, function, stage };
        verifier.run().map_err(|problem| format!("in {}: {problem}", function.symbol))
    })
}

struct Verifier<'a> {
    program: &'a Program,
    function: &'a Function,
    stage: Stage,
}

impl Verifier<'_> {
    fn run(&self) -> Verdict {
        let predecessors = predecessors(self.function);
        require(predecessors[Function::ENTRY].is_empty(), || "the entry block has a predecessor".into())?;
        for (id, block) in self.function.blocks.iter() {
            let implicit = block.handler.is_some() || matches!(block.terminator, Terminator::Raise(_));
            require(!implicit || self.stage == Stage::Lowered, || {
                format!("{id} has an implicit error path")
            })?;
            if !matches!(block.terminator, Terminator::Jump(..)) {
                for next in block.terminator.successors() {
                    require(predecessors[next].len() == 1, || format!("{next} has several predecessors"))?;
                }
            }
            for inst in &block.insts {
                require(self.is_well_typed(inst), || format!("{id} has the ill-typed {:?}", inst.op))?;
                let in_time = Self::settled_at(&inst.op).is_none_or(|settled| self.stage < settled);
                require(in_time, || format!("{id} still has {:?}", inst.op))?;
            }
            require(self.ends_well(&block.terminator), || {
                format!("{id} ends in the ill-typed {:?}", block.terminator)
            })?;
        }
        self.check_dominance(&predecessors)?;
        match self.stage {
            Stage::Counted => ownership::check(self.program, self.function, &predecessors),
            _ => Ok(()),
        }
    }

    fn settled_at(op: &Op) -> Option<Stage> {
        match op {
            Op::Get(_) | Op::Set(..) => Some(Stage::Ssa),
            Op::Store { replaces: true, .. } | Op::Keep(_) | Op::Exact(..) | Op::Cross(..) => {
                Some(Stage::Counted)
            }
            _ => None,
        }
    }

    fn types(&self, values: &[Value]) -> Vec<Scalar> {
        values.iter().map(|&value| self.function.values[value]).collect()
    }

    fn accepts(&self, callee: &Function, args: &[Value], results: &[Value]) -> bool {
        callee.params().iter().map(|&param| callee.values[param]).eq(self.types(args))
            && callee.results == self.types(results)
    }

    fn is_well_typed(&self, inst: &Inst) -> bool {
        let of = |value: &Value| self.function.values[*value];
        let addressable = |address: &super::Address| {
            matches!(of(&address.base), Scalar::Ref | Scalar::Ptr)
                && address.index.is_none_or(|(index, _)| of(&index) == Scalar::I64)
        };
        let results = self.types(&inst.results);
        match &inst.op {
            Op::Const(_) | Op::Unary(UnaryOp::Convert { .. } | UnaryOp::BitCast, _) => results.len() == 1,
            Op::Data(_) => results == [Scalar::Ref] || results == [Scalar::Ptr],
            Op::Unary(_, value) => results == [of(value)],
            Op::Binary { op, left, right, .. } => {
                of(left) == of(right) && results == [if op.compares() { Scalar::Bool } else { of(left) }]
            }
            Op::Overflowing(_, left, right) => of(left) == of(right) && results == [of(left), Scalar::Bool],
            Op::Exact(op, left, right) => {
                [of(left), of(right)] == [Scalar::I64; 2]
                    && results == [if op.compares() { Scalar::Bool } else { Scalar::I64 }]
            }
            Op::Cross(crossing, value) => {
                let is_test = *crossing == super::Crossing::IsSmall;
                of(value) == Scalar::I64 && results == [if is_test { Scalar::Bool } else { Scalar::I64 }]
            }
            Op::Select { condition, then, otherwise } => {
                of(condition) == Scalar::Bool && of(then) == of(otherwise) && results == [of(then)]
            }
            Op::Stack(_) => results == [Scalar::Ptr],
            Op::Get(slot) => results == [self.function.slots[*slot]],
            Op::Set(slot, value) => of(value) == self.function.slots[*slot],
            Op::Load(address) => addressable(address) && results.len() == 1,
            Op::Store { address, value, replaces } => {
                addressable(address) && (!replaces || of(value) == Scalar::Ref)
            }
            Op::New { .. } | Op::TakePending => results == [Scalar::Ref],
            Op::Descriptor(value) => of(value) == Scalar::Ref && results == [Scalar::Ptr],
            Op::Call(callee, args) => self.accepts(&self.program.functions[*callee], args, &inst.results),
            Op::Primitive(id, args) => {
                let primitive = &self.program.primitives[*id];
                primitive.params.iter().map(|param| param.0).eq(self.types(args))
                    && primitive.result.iter().map(|result| result.0).eq(results)
            }
            Op::StackExhausted => results == [Scalar::Bool],
            Op::SetPending(value) | Op::Retain(value) | Op::Release(value) => of(value) == Scalar::Ref,
            Op::Invalidate(_) | Op::Keep(_) | Op::Trace(_) | Op::Show(..) => results.is_empty(),
        }
    }

    fn ends_well(&self, terminator: &Terminator) -> bool {
        let params = |block: &BlockId| &self.function.blocks[*block].params;
        match terminator {
            Terminator::Jump(target, args) => self.types(args) == self.types(params(target)),
            Terminator::Branch { condition, then, otherwise } => {
                self.function.values[*condition] == Scalar::Bool
                    && params(then).is_empty()
                    && params(otherwise).is_empty()
            }
            Terminator::Switch { value, cases, .. } => {
                self.function.values[*value].is_integer()
                    && cases.iter().map(|&(bits, _)| bits).collect::<FxHashSet<_>>().len() == cases.len()
                    && terminator.successors().all(|next| params(&next).is_empty())
            }
            Terminator::Invoke { callee, args, ok, failed, .. } => {
                self.accepts(&self.program.functions[*callee], args, params(ok)) && params(failed).is_empty()
            }
            Terminator::Suspend(resumed) => self.function.coroutine.is_some() && params(resumed).is_empty(),
            Terminator::Return(values) if self.function.coroutine.is_some() => values.is_empty(),
            Terminator::Return(values) => self.types(values) == self.function.results,
            Terminator::Raise(_) | Terminator::Unwind | Terminator::Unreachable => true,
        }
    }

    fn check_dominance(&self, predecessors: &Table<BlockId, Vec<BlockId>>) -> Verdict {
        // Before the errors pass a handler has no edge into it, and so no place in the dominator tree.
        if self.stage == Stage::Lowered {
            return Ok(());
        }
        let dominators = Dominators::new(self.function, predecessors);
        let mut defined_in = self.function.values.map(|_| None);
        for id in reverse_postorder(self.function) {
            let block = &self.function.blocks[id];
            let steps = std::iter::once((Vec::new(), &block.params[..]))
                .chain(block.insts.iter().map(|inst| {
                    let mut used = Vec::new();
                    inst.op.operands(|value| used.push(value));
                    (used, &inst.results[..])
                }))
                .chain([(block.terminator.operands().to_vec(), &[][..])]);
            for (used, defined) in steps {
                for value in used {
                    let dominates = defined_in[value].is_some_and(|home| dominators.common(home, id) == home);
                    require(dominates, || format!("{value} does not dominate its use in {id}"))?;
                }
                for &value in defined {
                    require(defined_in[value].replace(id).is_none(), || format!("{value} is defined twice"))?;
                }
            }
        }
        Ok(())
    }
}
