//! Gives every function that can reach itself a check of the stack's limit, which also polls if the program does.

use crate::effect::Threads;
use crate::ir::{
    BinaryOp, Block, FuncId, Function, Inlining, Inst, Op, PrimitiveId, Program, Scalar, Terminator, UnaryOp,
};

pub fn is_recursive(group: &[FuncId], program: &Program) -> bool {
    group.len() > 1 || program.functions[group[0]].callees().any(|callee| callee == group[0])
}

/// The members of a recursive group that are always inlined and on no cycle of such members, callees
/// first. They can be treated as if they did not recur, since every cycle passes through another.
pub fn inlined_members(group: &[FuncId], program: &Program) -> Vec<FuncId> {
    let is_inlined = |&id: &FuncId| program.functions[id].inlining == Inlining::Always;
    let members: Vec<FuncId> = group.iter().copied().filter(is_inlined).collect();
    if members.is_empty() || group.len() == 1 {
        return Vec::new();
    }
    let successors =
        |id: FuncId| program.functions[id].callees().filter(|callee| members.contains(callee)).collect();
    let parts = crate::ir::graph::components(program.functions.len(), &members, successors);
    parts.into_iter().filter(|part| !is_recursive(part, program)).flatten().collect()
}

pub fn insert_stack_checks(program: &mut Program) {
    let raise = program.stack_overflow;
    let poll = program.primitives.ids().find(|&id| program.primitives[id].is_poll());
    let poll = poll.filter(|_| !program.has_signal_handlers && program.threads == Threads::None);
    // What builds the error runs inside the margin below the limit, and must not be checked itself.
    let successors = |id: FuncId| program.functions[id].callees().collect();
    let exempt = crate::ir::graph::components(program.functions.len(), &[raise], successors).concat();
    for group in program.call_groups() {
        if is_recursive(&group, program) && !exempt.contains(&group[0]) {
            let inlined = inlined_members(&group, program);
            for &id in group.iter().filter(|id| !inlined.contains(id)) {
                let function = &mut program.functions[id];
                if let (Some(poll), location @ Some(_)) = (program.switching_poll, function.location) {
                    function.blocks[Function::ENTRY]
                        .insts
                        .insert(0, Inst::effect(Op::Call(poll, Vec::new()), location));
                }
                insert_check(function, raise, poll);
            }
        }
    }
}

fn insert_check(function: &mut Function, raise: FuncId, poll: Option<PrimitiveId>) {
    let location = function.location;
    let mut body = std::mem::take(&mut function.blocks[Function::ENTRY]);
    let params = std::mem::take(&mut body.params);
    let otherwise = function.blocks.push(body);
    let call = Inst::effect(Op::Call(raise, Vec::new()), location);
    let then = function.add_block(vec![call], Terminator::Unreachable);
    let mut insts = Vec::new();
    let mut test = |op| {
        let result = function.values.push(Scalar::Bool);
        insts.push(Inst { op, results: vec![result], location });
        result
    };
    let mut must_raise = test(Op::StackExhausted);
    if let Some(poll) = poll {
        let right = test(Op::Primitive(poll, Vec::new()));
        must_raise = test(Op::Binary { op: BinaryOp::Or, signed: false, left: must_raise, right });
    }
    let condition = test(Op::Unary(UnaryOp::Unlikely, must_raise));
    let terminator = Terminator::Branch { condition, then, otherwise };
    function.blocks[Function::ENTRY] = Block { params, insts, terminator, handler: None };
}
