//! Walks one turn of a loop, to choose the checks that the guard takes over and the loads that it makes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::guard::Guard;
use super::polls::Polls;
use super::ranges::Ranges;
use crate::ir::{
    Address, AliasClass, BinaryOp, BlockId, Crossing, Function, Inst, Op, Scalar, Terminator, UnaryOp, Value,
};
use crate::passes::definitions::{Condition, Definitions};
use crate::passes::exact::{self, Interval};
use crate::passes::loops::Loop;

pub struct Plan {
    /// The guard's first block, and the one that it reaches when every test has passed.
    pub entry: BlockId,
    pub passed: BlockId,
    /// Branches, each with the value of its condition in every turn.
    pub decided: Vec<(BlockId, bool)>,
    /// The flags of operations that cannot overflow.
    pub exact: Vec<Value>,
    /// The exact operations on numbers that are small, with what is known of those.
    pub direct: Vec<(Value, [Interval; 2])>,
    /// What would be added to an index that is negative, where none is; and the polls that can wait.
    pub zeros: Vec<Value>,
    /// Loads and exact operations, each with the guard's.
    pub hoisted: Vec<(Value, Value)>,
}

/// Whether the guard may make a block's loads. The type checker allows a load by the tests on every
/// path to it, so one path that shows it safe is enough.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Safety {
    /// A test of type, or one that may stand for it, is in the way.
    Unsafe,
    /// Comparisons of numbers that vary are in the way. They say nothing of a type that does not vary,
    /// but the library uses them to know that a container has a buffer.
    UnlessNull,
    Safe,
}

/// The edges into a block that remain once the decided checks are gone.
struct Arrival {
    sources: Vec<BlockId>,
    safety: Safety,
    /// Every whole turn comes here. A check elsewhere may be there because it would fail in some turns.
    always: bool,
}

/// What a copy of the loop must save, where a check of an index is worth two of any other.
const LEAST_GAIN: usize = 2;

struct Planner<'a> {
    ranges: Ranges<'a>,
    found: &'a Loop,
    definitions: &'a Definitions,
    is_stable: &'a dyn Fn(AliasClass) -> bool,
    polls: &'a Polls,
    arrivals: FxHashMap<BlockId, Arrival>,
    /// The loads that the guard has made, and the indexes that it has checked.
    loads: Vec<(Address, Scalar, Value)>,
    checked: FxHashSet<Value>,
    /// For an overflow flag, the number that it goes with, if that was computed past the loop's test.
    flagged: FxHashMap<Value, Value>,
    /// A number may grow from turn to turn, and so make a turn take any time.
    may_grow: bool,
    plan: Plan,
    gain: usize,
}

/// Adds blocks that nothing reaches yet. `is_stable` says that the loop writes no memory of a class.
pub fn plan(
    function: &mut Function,
    found: &Loop,
    definitions: &Definitions,
    known: &exact::Ranges,
    is_stable: &dyn Fn(AliasClass) -> bool,
    polls: &Polls,
) -> Option<Plan> {
    let guard = Guard::new(function, found.header());
    let entry = guard.entry;
    let start = Arrival { sources: Vec::new(), safety: Safety::Safe, always: true };
    let mut planner = Planner {
        ranges: Ranges::new(guard, found, definitions, known),
        found,
        definitions,
        is_stable,
        polls,
        arrivals: FxHashMap::from_iter([(found.header(), start)]),
        loads: Vec::new(),
        checked: FxHashSet::default(),
        flagged: FxHashMap::default(),
        may_grow: false,
        plan: Plan {
            entry,
            passed: entry,
            decided: Vec::new(),
            exact: Vec::new(),
            direct: Vec::new(),

            zeros: Vec::new(),
            hoisted: Vec::new(),
        },
        gain: 0,
    };
    found.blocks.iter().for_each(|&id| planner.visit(id));
    // Of those that are computed past the loop's test.
    planner.plan.zeros.retain(|value| planner.ranges.zeros.contains(value));
    (planner.gain >= LEAST_GAIN).then_some(Plan { passed: planner.ranges.guard.current, ..planner.plan })
}

impl Planner<'_> {
    fn scalar(&self, value: Value) -> Scalar {
        self.ranges.guard.function.values[value]
    }

    fn visit(&mut self, id: BlockId) {
        let Some(Arrival { sources, safety, always }) = self.arrivals.remove(&id) else { return };
        let always = always && sources.len() == 1 || self.found.spine.contains(&id);
        let block = self.ranges.guard.function.blocks[id].clone();
        if let [source] = sources[..]
            && let Terminator::Jump(_, args) = &self.ranges.guard.function.blocks[source].terminator
        {
            let args: Vec<_> = args.iter().map(|&arg| self.ranges.resolve(arg)).collect();
            self.ranges.aliases.extend(block.params.iter().copied().zip(args));
        }
        for inst in &block.insts {
            self.hoist(inst, if always { safety } else { Safety::Unsafe });
            if matches!(inst.op, Op::Binary { op: BinaryOp::And, .. })
                && self.ranges.is_ranged(inst.results[0])
            {
                self.plan.zeros.push(inst.results[0]);
            }
            if let Op::Overflowing(op, ..) = inst.op
                && (always || op != BinaryOp::Mul)
                && self.ranges.is_ranged(inst.results[0])
            {
                self.flagged.insert(inst.results[1], inst.results[0]);
            }
            if let Op::Exact(op, left, right) = inst.op
                && self.ranges.invariant(inst.results[0]).is_none()
            {
                let is_direct =
                    (always || op != BinaryOp::Mul) && self.make_direct(op, [left, right], inst.results[0]);
                self.may_grow |= !is_direct && exact::may_grow(op);
            }
        }
        match block.terminator {
            Terminator::Jump(target, _) => self.arrive(id, target, safety, always),
            Terminator::Invoke { ok, failed, .. } => {
                // A call that returns may have proved a type.
                [ok, failed].into_iter().for_each(|next| self.arrive(id, next, Safety::Unsafe, false));
            }
            Terminator::Branch { condition, then, otherwise } => {
                let condition = self.definitions.condition(condition);
                if let Some(value) = self.decide(condition, always) {
                    let taken = value != condition.is_negated;
                    self.plan.decided.push((id, taken));
                    return self.arrive(id, if taken { then } else { otherwise }, safety, always);
                }
                let leaves = self.found.contains(then) != self.found.contains(otherwise);
                let stays_if = self.found.contains(then) != condition.is_negated;
                let is_counted = always && leaves && self.count_turns(condition, stays_if);
                let safety = if is_counted { safety } else { safety.min(self.safety_past(condition.value)) };
                [then, otherwise]
                    .into_iter()
                    .for_each(|next| self.arrive(id, next, safety, always && leaves));
            }
            _ => {}
        }
    }

    /// Has the guard show that an exact operation needs no test, if it can.
    fn make_direct(&mut self, op: BinaryOp, operands: [Value; 2], result: Value) -> bool {
        let mut known = self.ranges.known.operands(result);
        if exact::may_grow(op) || op == BinaryOp::Div && self.ranges.is_ranged(result) {
            if !self.ranges.is_ranged(result) {
                return false;
            }
            self.ranges.range(result);
            known[0] =
                known[0].meet(if op == BinaryOp::Div { Interval::NOT_NEGATIVE } else { Interval::ANY });
        } else {
            let mut tested: Vec<_> =
                operands.into_iter().filter(|&it| self.ranges.can_be_small(it)).collect();
            let needed = if op.compares() { 1 } else { 2 };
            if tested.len() < needed {
                return false;
            }
            tested.drain(..needed).for_each(|operand| self.ranges.require_small(operand));
        }
        self.plan.direct.push((result, known));
        self.gain += 1;
        true
    }

    fn arrive(&mut self, source: BlockId, target: BlockId, safety: Safety, always: bool) {
        let arrival = self.arrivals.entry(target).or_insert(Arrival { sources: Vec::new(), safety, always });
        arrival.sources.push(source);
        arrival.safety = arrival.safety.max(safety);
    }

    fn safety_past(&self, condition: Value) -> Safety {
        match self.definitions.of(condition) {
            Some(Op::Overflowing(..) | Op::Cross(..)) => Safety::Safe,
            _ if self.polls.results.contains(&condition) => Safety::Safe,
            Some(&(Op::Binary { left, .. } | Op::Exact(_, left, _)))
                if matches!(self.scalar(left), Scalar::I64 | Scalar::F32 | Scalar::F64)
                    && self.ranges.invariant(condition).is_none() =>
            {
                Safety::UnlessNull
            }
            _ => Safety::Unsafe,
        }
    }

    /// Repeats an instruction in the guard, if it gives the same in every turn and cannot go wrong there.
    fn hoist(&mut self, inst: &Inst, safety: Safety) {
        let (mut op, mut is_invariant) = (inst.op.clone(), true);
        op.operands_mut(|value| match self.ranges.invariant(*value) {
            Some(early) => *value = early,
            None => is_invariant = false,
        });
        let results = match op {
            _ if !is_invariant => return,
            Op::Load(address) => {
                let Some(early) = self.load(address, self.scalar(inst.results[0]), safety) else { return };
                self.plan.hoisted.push((inst.results[0], early));
                vec![early]
            }
            _ if self.is_total(&inst.op) => {
                let scalars: Vec<_> = inst.results.iter().map(|&result| self.scalar(result)).collect();
                let early = self.ranges.guard.emit_many(op, scalars);
                self.plan.hoisted.extend(exact::is_exact(inst).then(|| (inst.results[0], early[0])));
                early
            }
            _ => return,
        };
        self.ranges.inner.extend(inst.results.iter().copied().zip(results.into_iter().map(Some)));
    }

    /// Defined for all operands. Float arithmetic is not, since it sets flags that NumPy reports.
    fn is_total(&self, op: &Op) -> bool {
        match *op {
            Op::Const(_) | Op::Data(_) | Op::Overflowing(..) | Op::Cross(..) => true,
            Op::Exact(BinaryOp::Div | BinaryOp::Rem | BinaryOp::Shl | BinaryOp::Shr, _, right) => {
                matches!(self.definitions.constant(right), Some(1..64))
            }
            Op::Exact(..) => true,
            Op::Unary(UnaryOp::Not | UnaryOp::Unlikely, _) => true,
            Op::Unary(UnaryOp::Convert { .. }, value) => {
                matches!(self.scalar(value), Scalar::Bool | Scalar::I8 | Scalar::I16 | Scalar::I32)
            }
            Op::Binary { op, left, .. } if self.scalar(left).is_float() => {
                matches!(op, BinaryOp::Eq | BinaryOp::Ne)
            }
            Op::Binary {
                op: BinaryOp::Div | BinaryOp::Rem | BinaryOp::Shl | BinaryOp::Shr,
                left,
                right,
                ..
            } => self.scalar(left) == Scalar::I64 && matches!(self.definitions.constant(right), Some(1..64)),
            Op::Binary { .. } => true,
            _ => false,
        }
    }

    fn load(&mut self, address: Address, scalar: Scalar, safety: Safety) -> Option<Value> {
        if let Some(&(.., early)) = self.loads.iter().find(|load| (load.0, load.1) == (address, scalar)) {
            return Some(early);
        }
        let is_in_bounds = address.index.is_none_or(|(index, _)| self.checked.contains(&index));
        if safety == Safety::Unsafe || !is_in_bounds || !(self.is_stable)(address.class) {
            return None;
        }
        if safety == Safety::UnlessNull && self.scalar(address.base) == Scalar::Ref {
            self.ranges.guard.require_object(address.base);
        }
        let early = self.ranges.guard.emit(Op::Load(address), scalar);
        self.loads.push((address, scalar, early));
        Some(early)
    }

    /// The value that a check's condition has in every turn, if the guard now makes sure of it.
    fn decide(&mut self, Condition { value, expected, .. }: Condition, always: bool) -> Option<bool> {
        let (mut expected, definition) = (expected?, self.definitions.of(value));
        if let Some(early) = self.ranges.invariant(value) {
            match definition {
                Some(Op::Overflowing(..) | Op::Cross(..)) => {}

                _ if !always => return None,
                Some(&Op::Binary { op: BinaryOp::Lt, signed: false, left, .. }) if expected => {
                    // As in `items[-1]`, which takes the unlikely way every time.
                    expected = self.definitions.constant(left).is_none_or(|index| index >= 0);
                    self.checked.extend(self.ranges.invariant(left).filter(|_| expected));
                    self.gain += 1;
                }
                _ => {}
            }
            self.ranges.guard.require(early, expected);
            return Some(expected);
        }
        match *definition? {
            _ if self.polls.results.contains(&value) => {
                self.polls.most_turns.filter(|&most| !self.may_grow && self.ranges.limit_turns(most))?;
                self.ranges.zeros.push(value);
                self.plan.zeros.push(value);
                self.gain += LEAST_GAIN;
            }
            Op::Overflowing(..) => {
                self.ranges.range(*self.flagged.get(&value)?);
                self.plan.exact.push(value);
                self.gain += 1;
            }
            Op::Cross(Crossing::IsSmall, tested) if expected && self.ranges.can_be_small(tested) => {
                self.ranges.require_small(tested);
                self.gain += 1;
            }
            Op::Binary { op: op @ (BinaryOp::Lt | BinaryOp::Le), signed, left, right }
                if always && self.ranges.is_ranged(left) && self.ranges.is_ranged(right) =>
            {
                let (lesser, op, greater) =
                    if expected { (left, op, right) } else { (right, opposite(op), left) };
                let (lesser, greater) = (self.ranges.range(lesser), self.ranges.range(greater));
                if !signed {
                    self.ranges.guard.require_at_least(lesser.low, 0);
                }
                self.ranges.guard.require_that(lesser.high, op, greater.low);
                self.gain += 2;
            }
            _ => return None,
        }
        Some(expected)
    }

    /// The loop goes on while the condition's value is `stays_if`.
    fn count_turns(&mut self, condition: Condition, stays_if: bool) -> bool {
        let (op, signed, left, right, is_exact) = match self.definitions.of(condition.value) {
            Some(&Op::Binary { op, signed, left, right }) => (op, signed, left, right, false),
            Some(&Op::Exact(op, left, right)) => (op, true, left, right, true),
            _ => return false,
        };
        let (lesser, op, greater) = match (op, stays_if) {
            _ if self.scalar(left) != Scalar::I64 => return false,
            (BinaryOp::Ne, true) | (BinaryOp::Eq, false) => (left, BinaryOp::Ne, right),
            (BinaryOp::Lt | BinaryOp::Le, true) if signed => (left, op, right),
            (BinaryOp::Lt | BinaryOp::Le, false) if signed => (right, opposite(op), left),
            _ => return false,
        };
        let is_counted = self.ranges.count_turns(lesser, op, greater, is_exact);
        self.plan.direct.extend((is_counted && is_exact).then_some((condition.value, [Interval::SMALL; 2])));
        is_counted
    }
}

/// `not a op b` is `b opposite a`.
fn opposite(op: BinaryOp) -> BinaryOp {
    if op == BinaryOp::Lt { BinaryOp::Le } else { BinaryOp::Lt }
}
