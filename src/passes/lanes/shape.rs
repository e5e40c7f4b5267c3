//! What in a flattened turn can run in lanes: which blocks, what is the same for all, and where loops are.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::routines;
use crate::ids::Table;
use crate::ir::graph::{self, predecessors};
use crate::ir::{Address, BinaryOp, BlockId, Function, Inst, Op, Program, Scalar, Terminator, Value};
use crate::passes::liveness::Liveness;

pub struct Shape {
    /// Its entry block starts with the loads. The block that returns gives what was to be stored.
    pub flat: Function,
    /// They do not depend on the index, and are computed once.
    pub uniform: Vec<Inst>,
    /// What the addresses need that does depend on it.
    pub addressing: Vec<Inst>,
    pub loads: Vec<Address>,
    pub stores: Vec<Address>,
    /// A lane that comes to any other block is set aside.
    pub is_usable: Table<BlockId, bool>,
    /// Where lanes wait until others are there too: the entry, then each loop's body before what follows it.
    pub stops: Vec<BlockId>,
    /// What each block needs from those before it, beside its parameters and what is uniform.
    pub live: Table<BlockId, BTreeSet<Value>>,
}

fn operands(inst: &Inst) -> Vec<Value> {
    let mut all = Vec::new();
    inst.op.operands(|value| all.push(value));
    all
}

impl Shape {
    /// `flat` has its blocks in reverse postorder.
    pub fn of(flat: Function, program: &Program) -> Option<Self> {
        let (is_usable, live) = (flat.blocks.map(|_| false), flat.blocks.map(|_| BTreeSet::new()));
        let mut shape = Self {
            flat,
            uniform: Vec::new(),
            addressing: Vec::new(),
            loads: Vec::new(),
            stores: Vec::new(),
            is_usable,
            stops: Vec::new(),
            live,
        };
        let safe_divisors = shape.safe_divisors();
        let is_harmless = |inst: &Inst, types: &Table<Value, Scalar>| {
            let is_plain =
                operands(inst).iter().chain(&inst.results).all(|&value| types[value] != Scalar::Ref);
            is_plain
                && match inst.op {
                    Op::Binary { op: BinaryOp::Div | BinaryOp::Rem, right, .. } => {
                        types[right].is_float() || safe_divisors.contains(&right)
                    }
                    Op::Const(_) | Op::Data(_) | Op::Unary(..) | Op::Binary { .. } | Op::Overflowing(..) => {
                        true
                    }
                    Op::Primitive(id, _) => routines::is_built_in(&program.primitives[id]),
                    _ => false,
                }
        };
        let (loads, last) = shape.hoist(&is_harmless)?;
        let runs_in_lanes = |inst: &Inst| {
            is_harmless(inst, &shape.flat.values)
                || matches!(inst.op, Op::Primitive(id, _) if routines::has_block_form(&program.primitives[id]))
        };
        let (before, mut pending) = (predecessors(&shape.flat), vec![last]);
        while let Some(id) = pending.pop() {
            if !shape.is_usable[id] && shape.flat.blocks[id].insts.iter().all(runs_in_lanes) {
                shape.is_usable[id] = true;
                pending.extend(&before[id]);
            }
        }
        shape.flat.blocks[Function::ENTRY].insts.splice(..0, shape.addressing.iter().cloned().chain(loads));
        shape.find_live_values(&before);
        shape.find_stops(&before);
        shape.is_usable[Function::ENTRY].then_some(shape)
    }

    /// Constants that are not zero, nor -1 in any width.
    fn safe_divisors(&self) -> FxHashSet<Value> {
        let is_safe = |inst: &&Inst| matches!(inst.op, Op::Const(bits) if bits != 0 && ![8, 16, 32, 64].contains(&bits.trailing_ones()));
        self.flat.insts().filter(is_safe).map(|inst| inst.results[0]).collect()
    }

    /// Takes out all that the parameters alone decide. Returns each lane's loads, and the block that returns.
    fn hoist(
        &mut self,
        is_harmless: &impl Fn(&Inst, &Table<Value, Scalar>) -> bool,
    ) -> Option<(Vec<Inst>, BlockId)> {
        let mut given: FxHashSet<_> = self.flat.params().iter().copied().collect();
        let mut varying = FxHashSet::from_iter([self.flat.params()[0]]);
        let (mut loads, mut last) = (Vec::new(), None);
        for id in self.flat.blocks.ids() {
            let returns = matches!(self.flat.blocks[id].terminator, Terminator::Return(_));
            if returns && last.replace(id).is_some() {
                return None;
            }
            let mut stored = Vec::new();
            for inst in std::mem::take(&mut self.flat.blocks[id].insts) {
                let mut inputs = operands(&inst);
                if let Op::Store { .. } = inst.op {
                    inputs.pop();
                }
                let (is_given, varies) = (
                    inputs.iter().all(|it| given.contains(it)),
                    inputs.iter().any(|it| varying.contains(it)),
                );
                let has_reference =
                    inputs.iter().chain(&inst.results).any(|&it| self.flat.values[it] == Scalar::Ref);
                match inst.op {
                    Op::Store { address, value, .. } if is_given && varies && returns && !has_reference => {
                        self.stores.push(address);
                        stored.push(value);
                    }
                    // An operand's element, or a module's variable: both are there on every path.
                    Op::Load(address) if is_given && !has_reference => {
                        self.loads.extend(varies.then_some(address));
                        if varies { &mut loads } else { &mut self.uniform }.push(inst)
                    }
                    _ if is_given && is_harmless(&inst, &self.flat.values) => {
                        given.extend(&inst.results);
                        varying.extend(inst.results.iter().filter(|_| varies));
                        if varies { &mut self.addressing } else { &mut self.uniform }.push(inst);
                    }
                    _ => self.flat.blocks[id].insts.push(inst),
                }
            }
            if returns {
                self.flat.blocks[id].terminator = Terminator::Return(stored);
            }
        }
        Some((loads, last?))
    }

    fn usable_successors(&self, id: BlockId) -> Vec<BlockId> {
        self.flat.blocks[id].terminator.successors().filter(|&next| self.is_usable[next]).collect()
    }

    /// Only usable blocks count.
    fn find_live_values(&mut self, before: &Table<BlockId, Vec<BlockId>>) {
        let results = self.uniform.iter().flat_map(|inst| &inst.results);
        let uniform: FxHashSet<_> = results.chain(&self.flat.params()[1..]).copied().collect();
        let mut edges = before.clone();
        for id in edges.ids() {
            edges[id].retain(|&from| self.is_usable[from] && self.is_usable[id]);
        }
        let varying = |value| (!uniform.contains(&value)).then_some(value);
        self.live = Liveness::of_values(&self.flat, &edges, varying).at_start;
        edges.ids().filter(|&id| !self.is_usable[id]).for_each(|id| self.live[id].clear());
    }

    fn find_stops(&mut self, before: &Table<BlockId, Vec<BlockId>>) {
        let mut stops = FxHashSet::from_iter([Function::ENTRY]);
        for head in self.flat.blocks.ids().filter(|&id| self.is_usable[id]) {
            let mut pending: Vec<_> = before[head].iter().copied().filter(|&from| from >= head).collect();
            let mut body = FxHashSet::from_iter([head]);
            while let Some(id) = pending.pop() {
                pending.extend(
                    before[id].iter().filter(|&&from| from > head && id != head && !body.contains(&from)),
                );
                body.insert(id);
            }
            if !before[head].iter().any(|&from| from >= head && self.is_usable[from]) {
                continue;
            }
            let leads =
                body.iter().filter(|&&id| self.is_usable[id]).flat_map(|&id| self.usable_successors(id));
            stops.extend(leads.filter(|next| !body.contains(next)));
            // After the test, so that a lane does not go through the body once more only to leave.
            let inside: Vec<_> =
                self.usable_successors(head).into_iter().filter(|next| body.contains(next)).collect();
            stops.insert(if let [only] = inside[..] { only } else { head });
        }
        let mut parts =
            graph::components(self.flat.blocks.len(), &[Function::ENTRY], |id| self.usable_successors(id));
        parts.iter_mut().for_each(|part| part.sort());
        self.stops = parts.into_iter().rev().flatten().filter(|id| stops.contains(id)).collect();
    }

    /// What a lane brings to a block.
    pub fn state(&self, id: BlockId) -> Vec<Value> {
        let params = &self.flat.blocks[id].params;
        if id == Function::ENTRY {
            vec![params[0]]
        } else {
            params.iter().chain(&self.live[id]).copied().collect()
        }
    }

    /// Whether every lane goes round each loop equally often.
    pub fn has_uniform_loops(&self) -> bool {
        let mut varying = FxHashSet::from_iter([self.flat.params()[0]]);
        let mut known = 0;
        while std::mem::replace(&mut known, varying.len()) < varying.len() {
            for block in self.flat.blocks.values() {
                for inst in &block.insts {
                    if operands(inst).iter().any(|value| varying.contains(value)) {
                        varying.extend(&inst.results);
                    }
                }
                if let Terminator::Jump(target, args) = &block.terminator {
                    let passed = args
                        .iter()
                        .zip(&self.flat.blocks[*target].params)
                        .filter(|(arg, _)| varying.contains(*arg));
                    varying.extend(passed.map(|(_, &param)| param).collect::<Vec<_>>());
                }
            }
        }
        !self.flat.blocks.values().any(|block| {
            matches!(block.terminator, Terminator::Branch { condition, then, otherwise }
                if varying.contains(&condition) && (self.stops.contains(&then) || self.stops.contains(&otherwise)))
        })
    }
}
