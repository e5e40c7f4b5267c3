//! The functions of `runtime/vectors/`.

use crate::ir::{FuncId, Op, Primitive, PrimitiveId, Program, Scalar, graph};

const PREFIX: &str = "post_vector_";
/// Each has a form for one number and a form for a block, which give the same bits.
const MATHEMATICS: [&str; 14] = [
    "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "pow", "sin", "cos", "tan", "sinh", "cosh",
    "tanh",
];
/// The C compiler has vector instructions for these.
const BUILT_IN: [&str; 5] = ["floor", "ceil", "trunc", "rint", "copysign"];

fn declare(
    program: &mut Program,
    name: &str,
    params: &[Scalar],
    result: Option<Scalar>,
    pure: bool,
) -> PrimitiveId {
    let primitive = Primitive {
        symbol: format!("{PREFIX}{name}"),
        params: params.iter().map(|&param| (param, true)).collect(),
        result: result.map(|result| (result, true)),
        pure,
        steals: false,
    };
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
            if let Some(name) = MATHEMATICS.iter().find(|&&name| name == program.primitives[*callee].symbol) {
                *callee = declare(program, name, &vec![Scalar::F64; args.len()], Some(Scalar::F64), true);
            }
        }
        program.functions[id].blocks = blocks;
    }
}

pub fn has_block_form(primitive: &Primitive) -> bool {
    primitive.symbol.strip_prefix(PREFIX).is_some_and(|name| MATHEMATICS.contains(&name))
}

pub fn is_built_in(primitive: &Primitive) -> bool {
    BUILT_IN.contains(&primitive.symbol.as_str())
}

/// It takes whether any result is wanted, the count, the results' address and each argument's.
pub fn block_form(scalar: PrimitiveId, program: &mut Program) -> PrimitiveId {
    let Primitive { symbol, params, .. } = &program.primitives[scalar];
    let params = [vec![Scalar::I64; 2], vec![Scalar::Ptr; 1 + params.len()]].concat();
    declare(program, &format!("{}_block", &symbol[PREFIX.len()..]), &params, None, false)
}

pub fn level(program: &mut Program) -> PrimitiveId {
    declare(program, "level", &[], Some(Scalar::I64), false)
}

pub fn flags(program: &mut Program) -> PrimitiveId {
    declare(program, "flags", &[], Some(Scalar::I64), false)
}

pub fn restore_flags(program: &mut Program) -> PrimitiveId {
    declare(program, "restore_flags", &[Scalar::I64], Some(Scalar::I64), false)
}
