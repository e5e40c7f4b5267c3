//! Makes the loop of a `@for_each_index` function, whose body (a turn) computes one element.
//!
//! Where it pays, the loop takes a block of elements at a time, as lanes. `flatten` inlines all that the turn
//! calls, `regions` turns its branches into selects, and `blocks` and `stops` run each region as loops with no branch,
//! which the backend's compiler puts on vector instructions. A lane that takes a path on which that cannot be
//! done is set aside, and its turn is called afterwards.

mod blocks;
mod columns;
mod cuts;
mod flatten;
mod frame;
mod regions;
mod rounding;
mod routines;
mod shape;
mod stops;

use super::{simplify, ssa};
use crate::ir::{BinaryOp, FuncId, Function, InstructionSet, Op, Program, Scalar, Terminator};

pub use routines::{runtime_files, use_own_mathematics};

/// In operations. A turn with fewer, and no call, waits for memory whatever the instructions.
const WORTH_WIDENING: usize = 12;

/// The program must be optimised. A turn is never inlined, so its callers need no change.
pub fn expand_all(program: &mut Program) {
    for id in program.call_groups().concat() {
        if program.functions[id].is_turn {
            expand(id, program);
        }
    }
}

fn expand(id: FuncId, program: &mut Program) {
    let turn = Function { is_turn: false, ..program.functions[id].clone() };
    let flat = program.machine.has_vectors.then(|| flatten::flatten(&turn, program)).flatten();
    let shape = flat.and_then(|flat| shape::Shape::of(flat, program));
    let plan = shape.and_then(|shape| regions::Plan::of(shape, program));
    let Some(plan) = plan.filter(|plan| plan.operations() >= WORTH_WIDENING || plan.has_calls()) else {
        program.functions[id] = finish(plain_loop(&turn), program);
        return;
    };
    let named = |suffix: &str, function: Function| Function {
        symbol: format!("{}_{suffix}", turn.symbol),
        ..function
    };
    let single = program.functions.push(named("turn", turn.clone()));
    let body =
        if plan.suits_plain_loop() { plain_loop(&turn) } else { blocks::emit(&plan, &turn, single, program) };
    let body = finish(body, program);
    if program.machine.arch != "x86_64" || plan.operations() < WORTH_WIDENING {
        program.functions[id] = body;
        return;
    }
    let versions = [
        ("sse2", InstructionSet::Baseline),
        ("avx2", InstructionSet::Avx2),
        ("avx512", InstructionSet::Avx512),
    ];
    let versions = versions.map(|(name, instructions)| {
        let mut version = named(name, Function { instructions, ..body.clone() });
        // Only blocks hide the flags that it raises, and fast mathematics would cancel it out.
        if instructions == InstructionSet::Baseline
            && !plan.suits_plain_loop()
            && !program.machine.allows_fast_math
        {
            rounding::expand_rounding(&mut version, program);
        }
        program.functions.push(version)
    });
    let dispatcher = dispatch(&turn, versions, program);
    program.functions[id] = finish(dispatcher, program);
}

fn finish(mut function: Function, program: &Program) -> Function {
    simplify::remove_unreachable_blocks(&mut function);
    ssa::promote_slots(&mut function);
    simplify::simplify(&mut function, program);
    function
}

fn plain_loop(turn: &Function) -> Function {
    frame::like(turn, |out| {
        out.for_each(frame::count(out), |out, index| out.inline(turn, &frame::with_index(out, index)));
    })
}

/// `versions` are in the order of `post_vector_level`.
fn dispatch(turn: &Function, versions: [FuncId; 3], program: &mut Program) -> Function {
    frame::like(turn, |out| {
        let level = out.value(Op::Primitive(routines::level(program), Vec::new()), Scalar::I64);
        for (at, version) in versions.into_iter().enumerate() {
            let own = out.int(at as u64);
            let is_chosen = out.binary(BinaryOp::Eq, level, own);
            out.when(is_chosen, |out| {
                out.invoke(version, out.function.params().to_vec());
                out.leave(Terminator::Return(Vec::new()));
            });
        }
    })
}
