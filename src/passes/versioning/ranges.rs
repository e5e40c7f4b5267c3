//! The least and greatest value that an integer takes in a loop, as code in the guard.
//!
//! Each bound is computed exactly or fails the guard, so a value that has a range never wraps. The guard computes on
//! words, so whatever goes into an exact operation or comes out of one must be small.

use rustc_hash::{FxHashMap, FxHashSet};

use super::guard::Guard;
use crate::ir::{BinaryOp, BlockId, Op, Scalar, Terminator, Value};
use crate::passes::definitions::Definitions;
use crate::passes::exact;
use crate::passes::loops::Loop;

/// A loop whose counter has less far to go is quicker with its checks than with the guard, unless the guard
/// is computed at compile time.
const FEWEST_TURNS: i64 = 6;

#[derive(Clone, Copy)]
pub struct Range {
    pub low: Value,
    pub high: Value,
}

/// A parameter of the header to which each turn adds the same amount.
#[derive(Clone, Copy)]
struct Counter {
    first: Value,
    /// Whether `first` is a constant.
    fixed: bool,
    step: Step,
    is_exact: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Constant(i64),
    /// Taken to be positive.
    Variable(Value),
}

/// How a value's range follows from its operands'.
#[derive(Clone, Copy)]
enum Rule {
    Invariant(Value),
    Counter(Counter),
    Arithmetic(BinaryOp, Value, Value),
    /// A division or a shift by a constant, which keeps order.
    Scaled(BinaryOp, Value, i64),
    Masked(Value),
    /// `extent & (index >> 63)`, which an array adds to an index. The guard rules out a negative one.
    Wrap(Value),
}

pub struct Ranges<'a> {
    pub guard: Guard<'a>,
    definitions: &'a Definitions,
    pub known: &'a exact::Ranges,
    /// The guard's values that it has shown to be small.
    small: FxHashSet<Value>,
    /// Each value that the loop defines, with the guard's own if it is the same in every turn.
    pub inner: FxHashMap<Value, Option<Value>>,
    /// Parameters that receive one value only, once the checks are gone.
    pub aliases: FxHashMap<Value, Value>,
    /// The values that the guard has shown to be zero.
    pub zeros: Vec<Value>,
    counters: FxHashMap<Value, Counter>,
    /// Counted from zero. It is known from the loop's test on, and ranges hold only past that test.
    last_turn: Option<Value>,
    rules: FxHashMap<Value, Option<Rule>>,
    ranges: FxHashMap<Value, Range>,
}

impl<'a> Ranges<'a> {
    pub fn new(
        guard: Guard<'a>,
        found: &Loop,
        definitions: &'a Definitions,
        known: &'a exact::Ranges,
    ) -> Self {
        let blocks = found.blocks.iter().map(|&id| &guard.function.blocks[id]);
        let defined = blocks
            .flat_map(|block| block.params.iter().chain(block.insts.iter().flat_map(|inst| &inst.results)));
        let mut ranges = Self {
            inner: defined.map(|&value| (value, None)).collect(),
            guard,
            definitions,
            known,
            small: FxHashSet::default(),
            aliases: FxHashMap::default(),
            zeros: Vec::new(),
            counters: FxHashMap::default(),
            last_turn: None,
            rules: FxHashMap::default(),
            ranges: FxHashMap::default(),
        };
        ranges.find_counters(found);
        ranges
    }

    fn find_counters(&mut self, found: &Loop) {
        let function = &*self.guard.function;
        let firsts = &function.blocks[self.guard.entry].params;
        for (at, (&param, &first)) in function.blocks[found.header()].params.iter().zip(firsts).enumerate() {
            let mut nexts = found.latches.iter().map(|&latch| match &function.blocks[latch].terminator {
                Terminator::Jump(_, args) => Some(args[at]),
                _ => None,
            });
            if let Some(Some(next)) = nexts.next()
                && nexts.all(|other| other == Some(next))
                && let Some(step) = self.step(param, next)
            {
                let is_constant = |&entry: &BlockId| {
                    self.definitions.constant(function.blocks[entry].terminator.operands()[at]).is_some()
                };
                let (fixed, is_exact) = (found.entries.iter().all(is_constant), self.is_exact(next));
                self.counters.insert(param, Counter { first, fixed, step, is_exact });
            }
        }
    }

    fn step(&self, param: Value, next: Value) -> Option<Step> {
        let (op, _, amount) = self.arithmetic(next).filter(|&(_, left, _)| left == param)?;
        match (op, self.definitions.constant(amount)) {
            (BinaryOp::Add, Some(step)) => Some(Step::Constant(step)),
            (BinaryOp::Sub, Some(step)) => Some(Step::Constant(step.checked_neg()?)),
            (BinaryOp::Add, None) if !self.inner.contains_key(&amount) => Some(Step::Variable(amount)),
            _ => None,
        }
    }

    /// Unsigned division and shifts are left out; the other operations do not care.
    fn arithmetic(&self, value: Value) -> Option<(BinaryOp, Value, Value)> {
        match *self.definitions.of(value).filter(|_| self.guard.function.values[value] == Scalar::I64)? {
            Op::Binary { op: BinaryOp::Div | BinaryOp::Shr, signed: false, .. } => None,
            Op::Binary { op, left, right, .. }
            | Op::Overflowing(op, left, right)
            | Op::Exact(op, left, right) => Some((op, left, right)),
            _ => None,
        }
    }

    fn is_exact(&self, value: Value) -> bool {
        matches!(self.definitions.of(value), Some(Op::Exact(..)))
    }

    fn require_small_bound(&mut self, bound: Value) {
        if self.small.insert(bound) {
            self.guard.require_small(bound);
        }
    }

    /// Whether the guard can make sure that the value is small in every turn.
    pub fn can_be_small(&mut self, value: Value) -> bool {
        self.known.of(value).is_small() || self.is_ranged(value)
    }

    pub fn require_small(&mut self, value: Value) {
        if !self.known.of(value).is_small() {
            let Range { low, high } = self.range(value);
            [low, high].into_iter().for_each(|bound| self.require_small_bound(bound));
        }
    }

    pub fn resolve(&self, value: Value) -> Value {
        self.aliases.get(&value).copied().unwrap_or(value)
    }

    /// The same value in the guard, if no turn changes it.
    pub fn invariant(&self, value: Value) -> Option<Value> {
        let value = self.resolve(value);
        self.inner.get(&value).copied().unwrap_or(Some(value))
    }

    fn step_value(&mut self, step: Step) -> Value {
        match step {
            Step::Constant(step) => self.guard.integer(step),
            Step::Variable(step) => step,
        }
    }

    /// Learns the number of turns from a test that each must pass: `left op right`, for `<`, `<=` or `!=`.
    /// The guard then requires some turns.
    pub fn count_turns(&mut self, mut left: Value, op: BinaryOp, mut right: Value, is_exact: bool) -> bool {
        let falls = |counter: &Counter| matches!(counter.step, Step::Constant(..0));
        if op == BinaryOp::Ne && self.counters.get(&left).is_some_and(falls) {
            (left, right) = (right, left);
        }
        let side = |value| {
            let still = || {
                let fixed = self.definitions.constant(value).is_some();
                Some(Counter { first: self.invariant(value)?, fixed, step: Step::Constant(0), is_exact })
            };
            self.counters.get(&self.resolve(value)).copied().or_else(still)
        };
        let (None, Some(low), Some(high)) = (self.last_turn, side(left), side(right)) else { return false };
        match (low.step, high.step) {
            (Step::Constant(up), Step::Constant(down))
                if op == BinaryOp::Ne && up.checked_sub(down) != Some(1) =>
            {
                return false;
            }
            (Step::Constant(up), Step::Constant(down)) if up > down => {}
            (Step::Variable(_), Step::Constant(_)) if op != BinaryOp::Ne => {}
            _ => return false,
        }
        let (up, down) = (self.step_value(low.step), self.step_value(high.step));
        let closing = self.guard.exact(BinaryOp::Sub, up, down);
        self.guard.require_at_least(closing, 1);
        let strictness = i64::from(op != BinaryOp::Le);
        let gap = self.guard.exact(BinaryOp::Sub, high.first, low.first);
        let is_fixed = [low.fixed, high.fixed] == [true; 2];
        self.guard.require_at_least(gap, if is_fixed { strictness } else { FEWEST_TURNS });
        let strictness = self.guard.integer(strictness);
        let room = self.guard.signed(BinaryOp::Sub, gap, strictness);
        let last_turn = self.guard.signed(BinaryOp::Div, room, closing);
        // A counter that wrapped after the last turn would pass the test again.
        for (counter, step) in [(low, up), (high, down)] {
            let mut past = counter.first;
            if !matches!(counter.step, Step::Constant(0)) {
                let last = self.value_in_turn(counter.first, step, last_turn);
                past = self.guard.exact(BinaryOp::Add, last, step);
            }
            if is_exact || counter.is_exact {
                [counter.first, past].into_iter().for_each(|bound| self.require_small_bound(bound));
            }
        }
        self.last_turn = Some(last_turn);
        true
    }

    fn value_in_turn(&mut self, first: Value, step: Value, turn: Value) -> Value {
        let distance = self.guard.exact(BinaryOp::Mul, turn, step);
        self.guard.exact(BinaryOp::Add, first, distance)
    }

    /// False if the turns are not counted.
    pub fn limit_turns(&mut self, most: i64) -> bool {
        let Some(last_turn) = self.last_turn else { return false };
        let most = self.guard.integer(most);
        self.guard.require_that(last_turn, BinaryOp::Lt, most);
        true
    }

    pub fn is_ranged(&mut self, value: Value) -> bool {
        self.last_turn.is_some() && self.rule(value).is_some()
    }

    fn rule(&mut self, value: Value) -> Option<Rule> {
        let value = self.resolve(value);
        if let Some(&known) = self.rules.get(&value) {
            return known;
        }
        let rule = self.find_rule(value);
        *self.rules.entry(value).or_insert(rule)
    }

    fn find_rule(&mut self, value: Value) -> Option<Rule> {
        if self.guard.function.values[value] != Scalar::I64 {
            return None;
        }
        if let Some(fixed) = self.invariant(value) {
            return Some(Rule::Invariant(fixed));
        }
        if let Some(&counter) = self.counters.get(&value) {
            return Some(Rule::Counter(counter));
        }
        let (op, left, right) = self.arithmetic(value)?;
        let constants = [left, right].map(|operand| self.definitions.constant(operand));
        match (op, constants) {
            (BinaryOp::Mul | BinaryOp::And, [Some(..0), _] | [_, Some(..0)]) => None,
            (BinaryOp::And, _) if self.is_exact(value) => None,
            (BinaryOp::And, _) => match self.arithmetic(self.resolve(right)) {
                Some((BinaryOp::Shr, index, by)) if self.definitions.constant(by) == Some(63) => {
                    self.rule(index).map(|_| Rule::Wrap(index))
                }
                _ => self.invariant(right).map(Rule::Masked),
            },
            (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul, _) => {
                self.rule(left).and(self.rule(right)).map(|_| Rule::Arithmetic(op, left, right))
            }
            (BinaryOp::Div, [_, Some(by @ 1..)]) | (BinaryOp::Shr, [_, Some(by @ 0..64)]) => {
                self.rule(left).map(|_| Rule::Scaled(op, left, by))
            }
            _ => None,
        }
    }

    /// The value must be ranged. The guard gains the tests that the range rests on.
    pub fn range(&mut self, value: Value) -> Range {
        let value = self.resolve(value);
        if let Some(&known) = self.ranges.get(&value) {
            return known;
        }
        let is_exact = self.is_exact(value) && self.invariant(value).is_none();
        if let Some((_, left, right)) = self.arithmetic(value).filter(|_| is_exact) {
            [left, right].into_iter().for_each(|operand| self.require_small(operand));
        }
        let range = match self.rule(value).expect("the caller found it ranged") {
            Rule::Invariant(fixed) => Range { low: fixed, high: fixed },
            Rule::Counter(counter) => self.counter_range(counter),
            Rule::Arithmetic(op, left, right) => self.combine(op, left, right),
            Rule::Scaled(op, value, by) => {
                let (Range { low, high }, by) = (self.range(value), self.guard.integer(by));
                if is_exact && op == BinaryOp::Div {
                    // The machine would round a negative one the other way.
                    self.guard.require_at_least(low, 0);
                }
                Range { low: self.guard.signed(op, low, by), high: self.guard.signed(op, high, by) }
            }
            Rule::Wrap(index) => {
                let least = self.range(index).low;
                self.guard.require_at_least(least, 0);
                self.zeros.push(value);
                let zero = self.guard.integer(0);
                Range { low: zero, high: zero }
            }
            Rule::Masked(mask) => {
                self.guard.require_at_least(mask, 0);
                Range { low: self.guard.integer(0), high: mask }
            }
        };
        if is_exact {
            [range.low, range.high].into_iter().for_each(|bound| self.require_small_bound(bound));
        }
        *self.ranges.entry(value).or_insert(range)
    }

    fn counter_range(&mut self, Counter { first, step, is_exact, .. }: Counter) -> Range {
        let amount = self.step_value(step);
        let last = self.value_in_turn(first, amount, self.last_turn.expect("the caller found it ranged"));
        if is_exact {
            [first, last].into_iter().for_each(|bound| self.require_small_bound(bound));
        }

        match step {
            Step::Constant(..0) => return Range { low: last, high: first },
            Step::Constant(_) => {}
            Step::Variable(_) => self.guard.require_at_least(amount, 0),
        }
        Range { low: first, high: last }
    }

    fn combine(&mut self, op: BinaryOp, left: Value, right: Value) -> Range {
        let (left, right) = (self.range(left), self.range(right));
        if op == BinaryOp::Mul {
            self.guard.require_at_least(left.low, 0);
            self.guard.require_at_least(right.low, 0);
        }
        let (for_low, for_high) =
            if op == BinaryOp::Sub { (right.high, right.low) } else { (right.low, right.high) };
        Range {
            low: self.guard.exact(op, left.low, for_low),
            high: self.guard.exact(op, left.high, for_high),
        }
    }
}
