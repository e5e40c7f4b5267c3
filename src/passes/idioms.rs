//! Idiom recognition: rewrites what only inlining shows: a str whose one character is at hand, and floor division
//! by a power of two.

use super::definitions::Definitions;
use super::fold::Replacements;
use crate::ir::{BinaryOp, Data, Function, Inst, Op, Program, Scalar, Value};

/// The library's questions to this pass. The runtime has no such functions.
const IS_KNOWN_CHARACTER: &str = "post_is_known_character";
const KNOWN_CHARACTER: &str = "post_known_character";

enum Character {
    Literal(u32),
    Computed(Value),
}

pub fn rewrite_idioms(function: &mut Function, program: &Program) -> bool {
    let definitions = Definitions::new(function);
    let (mut replacements, mut changed) = (Replacements::default(), false);
    for block in function.blocks.values_mut() {
        for mut inst in std::mem::take(&mut block.insts) {
            match inst.op {
                Op::Primitive(id, ref args) if program.primitives[id].symbol == IS_KNOWN_CHARACTER => {
                    inst.op = Op::Const(character(args[0], &definitions, program).is_some().into());
                    changed = true;
                }
                Op::Primitive(id, ref args) if program.primitives[id].symbol == KNOWN_CHARACTER => {
                    match character(args[0], &definitions, program) {
                        Some(Character::Computed(point)) => replacements.insert(inst.results[0], point),
                        Some(Character::Literal(point)) => inst.op = Op::Const(point.into()),
                        None => inst.op = Op::Const(0),
                    }
                    changed = true;
                }
                Op::Binary { op: BinaryOp::Add, left, right, .. } if function.values[left] == Scalar::I64 => {
                    if let Some((dividend, power)) = floor_division(left, right, &definitions) {
                        let right = function.values.push(Scalar::I64);
                        block.insts.push(Inst { op: Op::Const(power.into()), results: vec![right], ..inst });
                        inst.op = Op::Binary { op: BinaryOp::Shr, signed: true, left: dividend, right };
                        changed = true;
                    }
                }
                _ => {}
            }
            block.insts.push(inst);
        }
    }
    replacements.apply(function);
    changed
}

fn character(text: Value, definitions: &Definitions, program: &Program) -> Option<Character> {
    match definitions.of(text)? {
        Op::Data(id) => match &program.data[*id] {
            Data::Str(bytes, 1) => {
                Some(Character::Literal(str::from_utf8(bytes).ok()?.chars().next()?.into()))
            }
            _ => None,
        },
        other => character_code(other, program).map(Character::Computed),
    }
}

/// The code point, if this makes a str from one.
pub fn character_code(op: &Op, program: &Program) -> Option<Value> {
    match op {
        Op::Primitive(id, args) if program.primitives[*id].symbol == "post_str_from_point" => Some(args[0]),
        _ => None,
    }
}

/// Matches `a / 2**n + (a % 2**n >> 63)`, and gives `a` and `n`.
fn floor_division(quotient: Value, borrow: Value, definitions: &Definitions) -> Option<(Value, u32)> {
    let by_constant = |value, wanted| match *definitions.of(value)? {
        Op::Binary { op, signed: true, left, right } if op == wanted => {
            Some((left, definitions.constant(right)?))
        }
        _ => None,
    };
    let (dividend, divisor) = by_constant(quotient, BinaryOp::Div)?;
    let (rest, shift) = by_constant(borrow, BinaryOp::Shr)?;
    let matches = shift == 63 && by_constant(rest, BinaryOp::Rem)? == (dividend, divisor);
    (matches && divisor > 0 && divisor.count_ones() == 1).then(|| (dividend, divisor.trailing_zeros()))
}
