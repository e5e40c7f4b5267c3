//! SSE2 has no instruction that rounds to a whole number, so `floor` and its kin become arithmetic.

use crate::ir::{BinaryOp, Function, Op, Program, Scalar, UnaryOp, Value};
use crate::passes::builder::Builder;
use crate::passes::fold::Replacements;

/// From here on every double is whole, so adding it drops a smaller one's fraction.
const WHOLE: f64 = (1_u64 << 52) as f64;

pub fn expand_rounding(function: &mut Function, program: &Program) {
    let mut replacements = Replacements::default();
    for id in function.blocks.ids() {
        let insts = std::mem::take(&mut function.blocks[id].insts);
        Builder::extend(function, id, |out| {
            for inst in insts {
                match &inst.op {
                    Op::Primitive(callee, args)
                        if let [x] = args[..]
                            && let Some(whole) = rounded(out, &program.primitives[*callee].symbol, x) =>
                    {
                        replacements.insert(inst.results[0], whole)
                    }
                    _ => out.push(inst.op, inst.results),
                }
            }
        });
    }
    replacements.apply(function);
}

fn rounded(out: &mut Builder, name: &str, x: Value) -> Option<Value> {
    if !matches!(name, "rint" | "floor" | "ceil" | "trunc") {
        return None;
    }
    let [whole, one, zero] =
        [WHOLE, 1.0, 0.0].map(|number| out.value(Op::Const(number.to_bits()), Scalar::F64));
    let size = out.value(Op::Unary(UnaryOp::Abs, x), Scalar::F64);
    let has_fraction = out.binary(BinaryOp::Lt, size, whole);
    let rounder = out.select(has_fraction, whole, zero);
    let shifted = out.binary(BinaryOp::Add, size, rounder);
    let nearest = out.binary(BinaryOp::Sub, shifted, rounder);
    let signed = with_sign_of(out, nearest, x);
    let (lesser, greater, step, start) = match name {
        "floor" => (x, signed, BinaryOp::Sub, signed),
        "ceil" => (signed, x, BinaryOp::Add, signed),
        "trunc" => (size, nearest, BinaryOp::Sub, nearest),
        _ => return Some(signed),
    };
    let went_too_far = out.binary(BinaryOp::Lt, lesser, greater);
    let amount = out.select(went_too_far, one, zero);
    let corrected = out.binary(step, start, amount);
    // A result of zero keeps the sign too.
    Some(with_sign_of(out, corrected, x))
}

/// `value` is not negative unless `source` is.
fn with_sign_of(out: &mut Builder, value: Value, source: Value) -> Value {
    let [bits, source] = [value, source].map(|it| out.value(Op::Unary(UnaryOp::BitCast, it), Scalar::I64));
    let mask = out.int(1 << 63);
    let sign = out.binary(BinaryOp::And, source, mask);
    let signed = out.binary(BinaryOp::Or, bits, sign);
    out.value(Op::Unary(UnaryOp::BitCast, signed), Scalar::F64)
}
