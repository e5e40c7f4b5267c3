//! The functions of `runtime/vectors/`.

use crate::effect::Effect;
use crate::ir::{FuncId, Op, Primitive, PrimitiveId, Program, Scalar, graph};

const PREFIX: &str = "post_vector_";
/// Each has a form for one number and a form for a block, which give the same bits.
const MATHEMATICS: [(&str, &[&str]); 2] = [
    ("circular.c", &["sin", "cos", "tan"]),
    (
        "exponential.c",
        &["exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "pow", "sinh", "cosh", "tanh"],
    ),
];
const OTHERS: [(&str, &[&str]); 2] = [("queues.c", &["pack"]), ("strides.c", &["move"])];
/// It holds the rest, which the other files need too.
const BASE_FILE: &str = "machine.c";
/// In columns.
pub const PACKED_AT_ONCE: usize = 3;
/// The C compiler has vector instructions for these.
const BUILT_IN: [&str; 5] = ["floor", "ceil", "trunc", "rint", "copysign"];

fn mathematics() -> impl Iterator<Item = &'static str> {
    MATHEMATICS.iter().flat_map(|(_, names)| names.iter().copied())
}

/// Only those that the program uses, since some are compiled for three instruction sets.
pub fn runtime_files(program: &Program) -> Vec<&'static str> {
    let used = program.primitives.values().filter_map(|primitive| primitive.symbol.strip_prefix(PREFIX));
    let used: Vec<_> = used.map(|name| name.trim_end_matches("_block")).collect();
    let files =
        MATHEMATICS.iter().chain(&OTHERS).filter(|(_, names)| names.iter().any(|name| used.contains(name)));
    files.map(|&(file, _)| file).chain((!used.is_empty()).then_some(BASE_FILE)).collect()
}

fn declare(
    program: &mut Program,
    name: &str,
    params: &[Scalar],
    result: Option<Scalar>,
    effect: Effect,
) -> PrimitiveId {
    let signed = |scalar| (scalar, true);
    let params = params.iter().copied().map(signed).collect();
    let primitive = Primitive::new(format!("{PREFIX}{name}"), params, result.map(signed), effect);
    let known = program.primitives.iter().find(|(_, known)| **known == primitive).map(|(id, _)| id);
    known.unwrap_or_else(|| program.primitives.push(primitive))
}

/// In all that a turn reaches, so that an element is the same however it comes to be computed.
pub fn use_own_mathematics(program: &mut Program) {
    let turns: Vec<_> = program.functions.iter().filter(|(_, it)| it.is_turn).map(|(id, _)| id).collect();
    let callees = |id: FuncId| program.functions[id].callees().collect();
    let reached = graph::components(program.functions.len(), &turns, callees).concat();
    for id in reached {
        let mut blocks = std::mem::take(&mut program.functions[id].blocks);
        for inst in blocks.values_mut().flat_map(|block| &mut block.insts) {
            let Op::Primitive(callee, args) = &mut inst.op else { continue };
            if let Some(name) = mathematics().find(|&name| name == program.primitives[*callee].symbol) {
                *callee =
                    declare(program, name, &vec![Scalar::F64; args.len()], Some(Scalar::F64), Effect::Pure);
            }
        }
        program.functions[id].blocks = blocks;
    }
}

pub fn has_block_form(primitive: &Primitive) -> bool {
    primitive.symbol.strip_prefix(PREFIX).is_some_and(|own| mathematics().any(|name| name == own))
}

pub fn is_built_in(primitive: &Primitive) -> bool {
    BUILT_IN.contains(&primitive.symbol.as_str())
}

/// It takes how many results are wanted, the count, the results' address and each argument's.
pub fn block_form(scalar: PrimitiveId, program: &mut Program) -> PrimitiveId {
    let Primitive { symbol, params, .. } = &program.primitives[scalar];
    let params = [vec![Scalar::I64; 2], vec![Scalar::Ptr; 1 + params.len()]].concat();
    declare(program, &format!("{}_block", &symbol[PREFIX.len()..]), &params, None, Effect::Writes)
}

/// It takes the queue's length, the count, the column of who goes, and for each column its target and source.
pub fn pack(program: &mut Program) -> PrimitiveId {
    let params = [vec![Scalar::I64; 2], vec![Scalar::Ptr; 1 + 2 * PACKED_AT_ONCE]].concat();
    declare(program, "pack", &params, Some(Scalar::I64), Effect::Writes)
}

/// It takes the first address and the one past the last, as numbers.
pub fn prefetch(program: &mut Program) -> PrimitiveId {
    declare(program, "prefetch", &[Scalar::I64; 2], None, Effect::Writes)
}

pub fn level(program: &mut Program) -> PrimitiveId {
    declare(program, "level", &[], Some(Scalar::I64), Effect::Writes)
}

pub fn flags(program: &mut Program) -> PrimitiveId {
    declare(program, "flags", &[], Some(Scalar::I64), Effect::Writes)
}

pub fn restore_flags(program: &mut Program) -> PrimitiveId {
    declare(program, "restore_flags", &[Scalar::I64], Some(Scalar::I64), Effect::Writes)
}
