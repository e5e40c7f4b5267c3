//! Proves that the counts balance, with no knowledge of how they were placed.
//!
//! A function holds a count for each reference that it makes, is given by a call or a jump, retains, or takes out
//! of memory to replace it. It gives one up with each release, store, jump, return or `set_pending`, and to a
//! primitive that steals or a parameter that owns. It never gives up what it does not hold, uses no object of its own after the last count,
//! holds the same on every way into a block, and holds nothing when it leaves.

use std::collections::BTreeMap;

use super::{Verdict, require};
use crate::ids::Table;
use crate::ir::{BlockId, Function, Inst, Op, Program, Scalar, Terminator, Value};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Not a reference, or null, or a literal.
    Uncounted,
    /// A parameter that the function does not own, or a load: something else keeps it alive.
    Borrowed,
    Owned,
}

/// No count in it is zero.
type Held = BTreeMap<Value, u32>;

pub fn check(program: &Program, function: &Function, predecessors: &Table<BlockId, Vec<BlockId>>) -> Verdict {
    let kinds = kinds(function);
    let mut at_joins: Table<BlockId, Option<Held>> = function.blocks.map(|_| None);
    let mut pending = vec![(Function::ENTRY, Held::new())];
    while let Some((id, held)) = pending.pop() {
        if let Some(earlier) = &at_joins[id] {
            let differs = |value: &&Value| held.get(value) != earlier.get(value);
            match held.keys().chain(earlier.keys()).find(differs) {
                Some(value) => return Err(format!("the ways into {id} differ in their counts of {value}")),
                None => continue,
            }
        }
        at_joins[id] = (predecessors[id].len() > 1).then(|| held.clone());
        let mut path = Path { kinds: &kinds, held };
        path.run(program, function, id).map_err(|problem| format!("{id} {problem}"))?;
        let mut successors = function.blocks[id].terminator.successors();
        if let Some(first) = successors.next() {
            pending.extend(successors.map(|next| (next, path.held.clone())));
            pending.push((first, path.held));
        }
    }
    Ok(())
}

fn kinds(function: &Function) -> Table<Value, Kind> {
    let mut kinds =
        function.values.map(|&scalar| if scalar == Scalar::Ref { Kind::Owned } else { Kind::Uncounted });
    let loads = function.insts().filter(|inst| matches!(inst.op, Op::Load(_))).flat_map(|inst| &inst.results);
    let lent = function.params().iter().enumerate().filter(|(at, _)| !function.owned_params.contains(at));
    for &value in
        loads.chain(lent.map(|(_, param)| param)).filter(|&&value| function.values[value] == Scalar::Ref)
    {
        kinds[value] = Kind::Borrowed;
    }
    for inst in function.insts().filter(|inst| matches!(inst.op, Op::Const(_) | Op::Data(_))) {
        kinds[inst.results[0]] = Kind::Uncounted;
    }
    kinds
}

/// Whether the first instruction loads a reference that the second overwrites and the third releases.
fn starts_replacement(insts: &[Inst]) -> bool {
    let [load, store, release, ..] = insts else { return false };
    matches!((&load.op, &store.op), (Op::Load(from), Op::Store { address, .. }) if from == address)
        && release.op == Op::Release(load.results[0])
}

struct Path<'a> {
    kinds: &'a Table<Value, Kind>,
    held: Held,
}

impl Path<'_> {
    fn run(&mut self, program: &Program, function: &Function, id: BlockId) -> Verdict {
        let block = &function.blocks[id];
        self.define(&block.params);
        for (at, inst) in block.insts.iter().enumerate() {
            let mut verdict = Ok(());
            inst.op.operands(|value| verdict = verdict.clone().and(self.read(value)));
            verdict?;
            match inst.op {
                Op::Retain(value) => self.gain(value),
                Op::Load(_) if starts_replacement(&block.insts[at..]) => self.gain(inst.results[0]),
                Op::Release(value) | Op::SetPending(value) | Op::Store { value, .. } => {
                    self.give_up(value)?
                }
                Op::Primitive(id, ref args) if program.primitives[id].steals => self.give_up(args[0])?,
                Op::Call(callee, ref args) => self.hand_over(&program.functions[callee], args)?,
                _ => {}
            }
            self.define(&inst.results);
        }
        let operands = block.terminator.operands();
        operands.iter().try_for_each(|&value| self.read(value))?;
        match block.terminator {
            Terminator::Jump(..) | Terminator::Return(_) => {
                operands.iter().try_for_each(|&value| self.give_up(value))?
            }
            Terminator::Invoke { callee, .. } => self.hand_over(&program.functions[callee], operands)?,
            _ => {}
        }
        match (&block.terminator, self.held.keys().next()) {
            (Terminator::Return(_) | Terminator::Unwind, Some(value)) => Err(format!("leaks {value}")),
            _ => Ok(()),
        }
    }

    fn hand_over(&mut self, callee: &Function, args: &[Value]) -> Verdict {
        callee.owned_params.iter().try_for_each(|&at| self.give_up(args[at]))
    }

    fn define(&mut self, values: &[Value]) {
        values.iter().filter(|&&value| self.kinds[value] == Kind::Owned).for_each(|&value| self.gain(value));
    }

    fn read(&self, value: Value) -> Verdict {
        let is_alive = self.kinds[value] != Kind::Owned || self.held.contains_key(&value);
        require(is_alive, || format!("uses {value} after its last count"))
    }

    fn gain(&mut self, value: Value) {
        if self.kinds[value] != Kind::Uncounted {
            *self.held.entry(value).or_default() += 1;
        }
    }

    fn give_up(&mut self, value: Value) -> Verdict {
        match self.held.get_mut(&value) {
            None if self.kinds[value] == Kind::Uncounted => {}
            None => return Err(format!("gives up {value}, which it does not own")),
            Some(1) => _ = self.held.remove(&value),
            Some(count) => *count -= 1,
        }
        Ok(())
    }
}
