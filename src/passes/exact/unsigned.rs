//! Keeps a number that fits 64 unsigned bits in a register, as a hash under a mask does. Such a number is its own low
//! bits, and those of a sum or a product follow from its operands' alone, however large the whole would be. It
//! becomes an exact `int` again at each place that needs one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Ranges;
use super::interval::Interval;
use super::machine::is_direct;
use crate::exact::{Crossing, SMALL};
use crate::ids::Table;
use crate::ir::{BinaryOp, Function, Inst, Op, Scalar, Terminator, UnaryOp, Value};
use crate::passes::builder::Builder;
use crate::passes::definitions::Definitions;

/// How many operations deep the search for low bits goes.
const DEEPEST: u32 = 32;

struct Words<'a> {
    ranges: &'a Ranges,
    definitions: Definitions,
    uses: Table<Value, u32>,
    /// The values that now hold their number as an unsigned word, and would be misread as an `int`.
    raw: FxHashSet<Value>,
    /// The operations that are computed on words, whether or not their result is raw.
    rewritten: FxHashSet<Value>,
}

fn is_unsigned(range: Interval) -> bool {
    range.is_within(Interval::UNSIGNED)
}

fn mask_of_modulus(modulus: Interval) -> Option<u64> {
    u64::try_from(modulus.constant().filter(|modulus| modulus.count_ones() == 1)? - 1).ok()
}

/// Whether the low bits of the result follow from those of the operands.
fn has_low_bits(op: BinaryOp, [left, right]: [Interval; 2]) -> bool {
    match op {
        BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => true,
        BinaryOp::Shl => right.is_small(),
        BinaryOp::Shr => is_unsigned(left) && right.is_small(),
        BinaryOp::Rem if mask_of_modulus(right).is_some() => true,
        BinaryOp::Div | BinaryOp::Rem => is_unsigned(left) && is_unsigned(right),
        _ => false,
    }
}

pub fn keep_in_registers(function: &mut Function, ranges: &Ranges) {
    let words = Words::new(function, ranges);
    let wants_low_bits = |inst: &Inst| matches!(inst.op, Op::Cross(Crossing::LowBits, _));
    if words.rewritten.is_empty() && !function.insts().any(wants_low_bits) {
        return;
    }
    let params = function.blocks.map(|block| block.params.clone());
    Builder::rewrite(function, |out, inst| words.rewrite(out, inst));
    for id in function.blocks.ids() {
        let mut terminator = std::mem::take(&mut function.blocks[id].terminator);
        let receivers = if let Terminator::Jump(target, _) = terminator { &params[target][..] } else { &[] };
        Builder::extend(function, id, |out| {
            for (at, value) in terminator.operands_mut().iter_mut().enumerate() {
                let stays_raw = receivers.get(at).is_some_and(|param| words.raw.contains(param));
                *value = if stays_raw { words.low_bits(out, *value, 0) } else { words.as_int(out, *value) };
            }
        });
        function.blocks[id].terminator = terminator;
    }
}

impl<'a> Words<'a> {
    fn new(function: &Function, ranges: &'a Ranges) -> Self {
        let mut uses = function.values.map(|_| 0);
        let mut rewritten = FxHashSet::default();
        for inst in function.insts().filter(|inst| !matches!(inst.op, Op::Show(..))) {
            inst.op.operands(|value| uses[value] += 1);
            let [result] = inst.results[..] else { continue };
            let (operands, range) = (ranges.operands(result), ranges.of(result));
            let is_rewritten = match inst.op {
                Op::Exact(op, ..) => has_low_bits(op, operands) && !is_direct(op, operands, range),
                Op::Cross(crossing, _) => crossing == Crossing::FromUnsigned && !range.is_word(),
                _ => false,
            };
            rewritten.extend((is_rewritten && is_unsigned(range)).then_some(result));
        }
        let mut passed_to: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
        for block in function.blocks.values() {
            block.terminator.operands().iter().for_each(|&value| uses[value] += 1);
            if let Terminator::Jump(target, args) = &block.terminator {
                let pairs = args.iter().zip(&function.blocks[*target].params);
                pairs.for_each(|(&arg, &param)| passed_to.entry(arg).or_default().push(param));
            }
        }
        let (mut raw, mut pending) = (FxHashSet::default(), Vec::from_iter(rewritten.iter().copied()));
        while let Some(value) = pending.pop() {
            if is_unsigned(ranges.of(value)) && !ranges.of(value).is_word() && raw.insert(value) {
                pending.extend(passed_to.remove(&value).unwrap_or_default());
            }
        }
        Self { ranges, definitions: Definitions::new(function), uses, raw, rewritten }
    }

    /// A result keeps its name, so that its interval is still known.
    fn rewrite(&self, out: &mut Builder, mut inst: Inst) -> Option<Inst> {
        let result = inst.results.first().copied();
        let operands = result.map_or([Interval::ANY; 2], |result| self.ranges.operands(result));
        let unsigned = |op, left, right| Op::Binary { op, signed: false, left, right };

        inst.op = match inst.op {
            Op::Exact(..) | Op::Cross(..)
                if let Some(result) = result.filter(|it| self.rewritten.contains(it)) =>
            {
                let word = self.compute(out, result, 0);
                out.copy_of(word)
            }
            Op::Exact(op, left, right) | Op::Binary { op, left, right, .. }
                if op.compares()
                    && operands.into_iter().all(is_unsigned)
                    && [left, right].iter().any(|side| self.raw.contains(side)) =>
            {
                unsigned(op, self.low_bits(out, left, 0), self.low_bits(out, right, 0))
            }
            Op::Cross(Crossing::IsSmall, word) if self.raw.contains(&word) => {
                unsigned(BinaryOp::Lt, word, out.int(SMALL as u64))
            }
            Op::Cross(Crossing::LowBits, value) => {
                let word = self.low_bits(out, value, 0);
                out.copy_of(word)
            }
            Op::Show(_, value) if self.raw.contains(&value) => return None,
            mut other => {
                other.operands_mut(|value| *value = self.as_int(out, *value));
                other
            }
        };
        Some(inst)
    }

    fn as_int(&self, out: &mut Builder, value: Value) -> Value {
        if self.raw.contains(&value) {
            out.value(Op::Cross(Crossing::FromUnsigned, value), Scalar::I64)
        } else {
            value
        }
    }

    fn low_bits(&self, out: &mut Builder, value: Value, depth: u32) -> Value {
        let range = self.ranges.of(value);
        if range.is_word() || self.raw.contains(&value) {
            return value;
        }
        let is_only_use = self.uses[value] == 1 && depth < DEEPEST;
        match self.definitions.of(value) {
            _ if let Some(number) = range.constant() => out.int(number as u64),
            Some(&Op::Cross(Crossing::FromSigned, word)) => word,
            Some(&Op::Exact(op, ..)) if is_only_use && has_low_bits(op, self.ranges.operands(value)) => {
                self.compute(out, value, depth + 1)
            }
            _ => out.value(Op::Cross(Crossing::LowBits, value), Scalar::I64),
        }
    }

    /// The low bits of an operation, from those of its operands.
    fn compute(&self, out: &mut Builder, value: Value, depth: u32) -> Value {
        let (op, left, right) = match self.definitions.of(value) {
            Some(&Op::Exact(op, left, right)) => (op, left, right),
            Some(&Op::Cross(_, word)) => return word,
            _ => unreachable!("only exact operations are rewritten"),
        };
        let [first, second] = self.ranges.operands(value);
        let mut operand = |value: Value, range: Interval| {
            if range.is_word() { value } else { self.low_bits(out, value, depth) }
        };
        let (left, right) = (operand(left, first), operand(right, second));
        let unsigned =
            |out: &mut Builder, right| out.value(Op::Binary { op, signed: false, left, right }, Scalar::I64);
        match op {
            BinaryOp::Rem if let Some(mask) = mask_of_modulus(second) => {
                out.by_constant(BinaryOp::And, left, mask)
            }
            BinaryOp::Shl | BinaryOp::Shr if second.high > 63 => {
                let count = out.by_constant(BinaryOp::And, right, 63);
                let (shifted, is_short) = (unsigned(out, count), out.binary(BinaryOp::Eq, count, right));
                let kept = out.value(Op::Unary(UnaryOp::Convert { signed: false }, is_short), Scalar::I64);
                out.binary(BinaryOp::Mul, shifted, kept)
            }
            _ => unsigned(out, right),
        }
    }
}
