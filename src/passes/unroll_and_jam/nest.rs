//! Recognises a sum that later turns of the outer loop can have computed for them.

use rustc_hash::FxHashSet;

use crate::ir::{
    Address, AliasClass, BinaryOp, BlockId, Function, Inst, Op, Program, Scalar, Terminator, UnaryOp, Value,
};
use crate::passes::definitions::Definitions;
use crate::passes::effects::Effects;
use crate::passes::loops::{Loop, Loops};

/// In operations. A longer turn keeps the processor busy by itself.
const LARGEST: usize = 48;

pub struct Facts<'a> {
    pub function: &'a Function,
    pub program: &'a Program,
    pub effects: &'a Effects,
    pub loops: &'a Loops,
    pub definitions: &'a Definitions,
}

pub struct Nest {
    pub inner: Loop,
    pub outer: Loop,
    /// The expected way from the outer header to the block that enters the inner loop.
    pub path: Vec<BlockId>,
    /// Those of its blocks that every way there passes.
    pub certain: Vec<BlockId>,
    /// The outer header's parameters to which each turn adds a constant.
    pub counters: Vec<(Value, i64)>,
    /// What differs between turns of the outer loop.
    pub varying: FxHashSet<Value>,
    /// The inner loop goes on while this parameter, which counts up by one, is below the bound.
    pub position: Value,
    pub bound: Value,
    /// The inner loop's loads whose address moves by the same amount in each of its turns.
    pub steady: Vec<(Address, Scalar)>,
    /// Blocks that seldom run, and may write anything that was read.
    pub spoilers: Vec<BlockId>,
}

fn only_computes(inst: &Inst) -> bool {
    use Op::{Binary, Const, Data, Keep, Load, Overflowing, Unary};
    matches!(inst.op, Const(_) | Data(_) | Unary(..) | Binary { .. } | Overflowing(..) | Load(_) | Keep(_))
        || crate::passes::exact::is_exact(inst)
}

fn insts_of<'a>(function: &'a Function, blocks: &'a [BlockId]) -> impl Iterator<Item = &'a Inst> {
    blocks.iter().flat_map(|&id| &function.blocks[id].insts)
}

pub fn arguments(function: &Function, from: BlockId) -> &[Value] {
    function.blocks[from].terminator.operands()
}

/// A straight run of blocks that writes nothing, and carries a float and no reference from turn to turn.
pub fn is_sum(function: &Function, inner: &Loop) -> bool {
    let carried = || function.blocks[inner.header()].params.iter().map(|&param| function.values[param]);
    let is_plain = |&id: &BlockId| !matches!(function.blocks[id].terminator, Terminator::Invoke { .. });
    let operations = insts_of(function, &inner.blocks).filter(|inst| !matches!(inst.op, Op::Const(_)));
    carried().any(Scalar::is_float)
        && carried().all(|scalar| scalar != Scalar::Ref)
        && (inner.entries.len(), inner.latches.len(), inner.spine.len()) == (1, 1, inner.blocks.len())
        && inner.blocks.iter().all(is_plain)
        && insts_of(function, &inner.blocks).all(only_computes)
        && operations.count() <= LARGEST
}

impl Nest {
    pub fn of(inner: Loop, facts: &Facts) -> Option<Self> {
        let outer = facts.loops.enclosing(&inner)?;
        let path = facts.expected_path(&outer, inner.entries[0])?;
        let (position, bound) = facts.count_of(&inner)?;
        let counters = facts.counters(&outer);
        let mut nest = Self {
            varying: FxHashSet::default(),
            certain: facts.loops.above(inner.header()).take_while(|&id| id >= outer.header()).collect(),
            inner,
            outer,
            path,
            counters,
            position,
            bound,
            steady: Vec::new(),
            spoilers: Vec::new(),
        };
        let function = facts.function;
        let is_counter = |param: &Value| nest.counters.iter().any(|(counter, _)| counter == param);
        let (known, unknown): (Vec<_>, Vec<_>) =
            function.blocks[nest.outer.header()].params.iter().copied().partition(is_counter);
        let unknown = nest.dependents(function, unknown);
        // The turn that is under way may have come by another way than the expected one.
        let joined = nest.path[1..].iter().flat_map(|&id| &function.blocks[id].params);
        nest.varying = nest.dependents(function, known.iter().chain(joined).copied().collect());
        let decided = nest.path.iter().chain(&nest.inner.blocks).filter_map(|&id| {
            let terminator = &function.blocks[id].terminator;
            matches!(terminator, Terminator::Branch { .. }).then(|| &terminator.operands()[0])
        });
        let needed = decided.chain(&function.blocks[nest.inner.header()].params);
        let is_predictable = !needed.into_iter().any(|value| unknown.contains(value));
        let has_same_count = !nest.varying.contains(&position) && !nest.varying.contains(&bound);
        (is_predictable && has_same_count && !nest.leaves_early(facts) && nest.find_writes(facts))
            .then_some(nest)
    }

    /// The values of the path and the inner loop that are computed from these.
    fn dependents(&self, function: &Function, sources: Vec<Value>) -> FxHashSet<Value> {
        let mut found = FxHashSet::from_iter(sources);
        let mut known = 0;
        while std::mem::replace(&mut known, found.len()) < found.len() {
            for block in self.path.iter().chain(&self.inner.blocks).map(|&id| &function.blocks[id]) {
                for inst in &block.insts {
                    let mut depends = false;
                    inst.op.operands(|value| depends |= found.contains(&value));
                    found.extend(inst.results.iter().filter(|_| depends));
                }
                if let Terminator::Jump(target, args) = &block.terminator {
                    for (arg, &param) in args.iter().zip(&function.blocks[*target].params) {
                        found.extend(found.contains(arg).then_some(param));
                    }
                }
            }
        }
        found
    }

    /// What is computed ahead would be wasted, and could leave a floating-point flag set.
    fn leaves_early(&self, facts: &Facts) -> bool {
        let leaves = |found: &Loop, id: BlockId| match facts.function.blocks[id].terminator {
            Terminator::Branch { then, otherwise, .. } => match facts.hinted_way(id) {
                Some(next) => !found.contains(next),
                None => !found.contains(then) || !found.contains(otherwise),
            },
            _ => false,
        };
        self.inner.blocks[1..].iter().any(|&id| leaves(&self.inner, id))
            || self.outer.blocks.iter().any(|&id| !self.path.contains(&id) && leaves(&self.outer, id))
    }

    /// False if the outer loop may, in every turn, write memory that cannot be watched.
    fn find_writes(&mut self, facts: &Facts) -> bool {
        let function = facts.function;
        let loads = |blocks| {
            insts_of(function, blocks).filter_map(|inst| match inst.op {
                Op::Load(address) => Some((address, function.values[inst.results[0]])),
                _ => None,
            })
        };
        let (steady, mut others): (Vec<_>, Vec<_>) =
            loads(&self.inner.blocks).partition(|(address, _)| self.is_steady(address, facts));
        others.extend(loads(&self.path));
        for &id in &self.outer.blocks {
            let block = &function.blocks[id];
            let writes = facts.effects.of_calls(block, facts.program);
            let mut spoils =
                steady.iter().chain(&others).any(|it| facts.effects.may_change(&writes, it.0.class));
            for inst in &block.insts {
                if let Op::Store { address: Address { class, .. }, .. } = inst.op {
                    spoils |= class == AliasClass::ANY || others.iter().any(|it| it.0.class == class);
                }
            }
            // Before the inner loop, a write would come between this turn's loads and those made ahead.
            if spoils && (self.outer.spine.contains(&id) || id < self.inner.header()) {
                return false;
            }
            self.spoilers.extend(spoils.then_some(id));
        }
        self.steady = steady;
        true
    }

    fn is_steady(&self, address: &Address, facts: &Facts) -> bool {
        let defined = insts_of(facts.function, &self.inner.blocks).flat_map(|inst| &inst.results);
        let params = self.inner.blocks.iter().flat_map(|&id| &facts.function.blocks[id].params);
        let inside = defined.chain(params).copied().collect();
        let degree = |value| self.degree(value, &inside, facts.definitions);
        degree(address.base) == Some(0) && address.index.is_none_or(|(index, _)| degree(index).is_some())
    }

    /// As a polynomial in the position, if that is 0 or 1, and if no load or division is needed to compute it.
    fn degree(&self, value: Value, inside: &FxHashSet<Value>, definitions: &Definitions) -> Option<u32> {
        if value == self.position || !inside.contains(&value) {
            return Some((value == self.position).into());
        }
        let of = |value| self.degree(value, inside, definitions);
        match *definitions.of(value)? {
            Op::Const(_) => Some(0),
            Op::Unary(UnaryOp::Convert { .. }, value) => of(value).filter(|&degree| degree == 0),
            Op::Binary { op, left, right, .. } => match op {
                BinaryOp::Add | BinaryOp::Sub => Some(of(left)?.max(of(right)?)),
                BinaryOp::Mul => Some(of(left)? + of(right)?).filter(|&degree| degree <= 1),
                BinaryOp::And | BinaryOp::Shr => Some(of(left)? + of(right)?).filter(|&degree| degree == 0),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Facts<'_> {
    fn hinted_way(&self, id: BlockId) -> Option<BlockId> {
        self.definitions.expected_way(&self.function.blocks[id].terminator)
    }

    fn expected_path(&self, outer: &Loop, end: BlockId) -> Option<Vec<BlockId>> {
        let mut leads_there = FxHashSet::from_iter([end]);
        for &id in outer.blocks.iter().rev().filter(|&&id| id < end) {
            let mut successors = self.function.blocks[id].terminator.successors();
            leads_there.extend(successors.any(|next| next > id && leads_there.contains(&next)).then_some(id));
        }
        let mut path = vec![outer.header()];
        while let Some(&last) = path.last().filter(|&&last| last != end) {
            let next = match self.function.blocks[last].terminator {
                Terminator::Jump(next, _) => next,
                Terminator::Branch { then, otherwise, .. } => self
                    .hinted_way(last)
                    .unwrap_or(if leads_there.contains(&then) { then } else { otherwise }),
                _ => return None,
            };
            if !leads_there.contains(&next) || self.loops.is_header(next) {
                return None;
            }
            path.push(next);
        }
        let is_pure = insts_of(self.function, &path).all(only_computes);
        is_pure.then_some(path)
    }

    fn counters(&self, found: &Loop) -> Vec<(Value, i64)> {
        let counter = |(at, &param): (usize, &Value)| {
            let next = arguments(self.function, found.latches[0])[at];
            let is_shared = found.latches.iter().all(|&latch| arguments(self.function, latch)[at] == next);
            let (Op::Binary { op, left, right, .. } | Op::Overflowing(op, left, right)) =
                *self.definitions.of(next)?
            else {
                return None;
            };
            let step = self.definitions.constant(right)?;
            let step = match op {
                BinaryOp::Add => step,
                BinaryOp::Sub => step.wrapping_neg(),
                _ => return None,
            };
            (is_shared && left == param && self.function.values[param] == Scalar::I64)
                .then_some((param, step))
        };
        self.function.blocks[found.header()].params.iter().enumerate().filter_map(counter).collect()
    }

    fn count_of(&self, inner: &Loop) -> Option<(Value, Value)> {
        let Terminator::Branch { condition, then, otherwise } =
            self.function.blocks[inner.header()].terminator
        else {
            return None;
        };
        let condition = self.definitions.condition(condition);
        let Op::Binary { op, left, right, .. } = *self.definitions.of(condition.value)? else { return None };
        let (position, bound) = match (op, inner.contains(then) != condition.is_negated) {
            (BinaryOp::Lt | BinaryOp::Ne, true) | (BinaryOp::Eq, false) => (left, right),
            (BinaryOp::Le, false) => (right, left),
            _ => return None,
        };
        let header = &self.function.blocks[inner.header()];
        let own = header.params.iter().chain(header.insts.iter().flat_map(|inst| &inst.results));
        let is_fixed =
            !own.into_iter().any(|&value| value == bound) || self.definitions.constant(bound).is_some();
        let leaves = inner.contains(then) != inner.contains(otherwise);
        (leaves && is_fixed && self.counters(inner).contains(&(position, 1))).then_some((position, bound))
    }
}
