//! Turns arithmetic on [exact integers](crate::exact) into the machine's.
//!
//! Value range analysis over the whole program shows most of them small, and those need no test. Numbers of 64
//! unsigned bits stay in registers. Each other operation gets a test, and calls the runtime where that fails.

mod analysis;
mod expansion;
mod interval;
mod machine;
mod transfer;
mod unsigned;

use super::builder::Builder;
use super::simplify::simplify;
use crate::exact::Crossing;
use crate::ir::{BinaryOp, FuncId, Function, Inst, Op, Program};
pub use analysis::{Ranges, Summaries};
pub use expansion::expand_all;
pub use interval::Interval;
pub use machine::{is_direct, write_direct};
pub use transfer::evaluate;

pub fn is_exact(inst: &Inst) -> bool {
    matches!(inst.op, Op::Exact(..) | Op::Cross(..))
}

/// Replaces the operations that need no test. What it returns holds for the values that remain.
pub fn narrow(function: &mut Function, id: FuncId, program: &Program, summaries: &Summaries) -> Ranges {
    if !function.insts().any(is_exact) {
        return Ranges::default();
    }
    let ranges = summaries.ranges(function, id, program);
    unsigned::keep_in_registers(function, &ranges);
    Builder::rewrite(function, |out, inst| {
        let [result] = inst.results[..] else { return Some(inst) };
        let [first, second] = ranges.operands(result);
        let number = match inst.op {
            Op::Exact(op, left, right) if is_direct(op, [first, second], ranges.of(result)) => {
                write_direct(out, op, [(left, first), (right, second)])
            }
            Op::Cross(Crossing::IsSmall, _) if first.is_small() => {
                return Some(Inst { op: Op::Const(1), ..inst });
            }
            Op::Cross(Crossing::LowBits, value) if first.is_word() => value,
            Op::Cross(Crossing::FromSigned | Crossing::FromUnsigned, word) if ranges.of(result).is_word() => {
                word
            }
            _ => return Some(inst),
        };
        out.replace(result, number);
        None
    });
    simplify(function, program);
    ranges
}

/// Whether the result may need more room than either operand.
pub fn may_grow(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl)
}
