//! Removes what a function does not need, and leaves its blocks in reverse postorder.

use super::fold::{fold_constants, remove_trivial_parameters};
use crate::effect::Effect;
use crate::ir::graph::{predecessors, reverse_postorder};
use crate::ir::{Function, Op, Program, Terminator, Value};

pub fn simplify(function: &mut Function, program: &Program) {
    loop {
        remove_unreachable_blocks(function);
        remove_trivial_parameters(function);
        if !fold_constants(function, program) {
            break;
        }
    }
    remove_dead_values(function, program);
    merge_blocks(function);
    remove_unreachable_blocks(function);
}

pub fn remove_unreachable_blocks(function: &mut Function) {
    let order = reverse_postorder(function);
    let mut renamed = function.blocks.map(|_| Function::ENTRY);
    order.iter().zip(function.blocks.ids()).for_each(|(&old, new)| renamed[old] = new);
    let blocks = order.into_iter().map(|id| std::mem::take(&mut function.blocks[id])).collect();
    function.blocks = blocks;
    function.blocks.values_mut().for_each(|block| block.terminator.retarget(|target| renamed[target]));
}

fn has_effect(op: &Op, program: &Program) -> bool {
    match op {
        Op::Const(_) | Op::Data(_) | Op::Unary(..) | Op::Binary { .. } | Op::Overflowing(..) => false,
        Op::Get(_) | Op::Load(_) | Op::New { .. } | Op::Descriptor(_) | Op::StackExhausted => false,
        Op::Select { .. } | Op::Stack(_) | Op::Exact(..) | Op::Cross(..) => false,
        Op::Primitive(id, _) => !matches!(program.primitives[*id].effect, Effect::Pure | Effect::Allocates),
        _ => true,
    }
}

fn remove_dead_values(function: &mut Function, program: &Program) {
    let mut sources = function.values.map(|_| Vec::<Value>::new());
    let mut needed = function.params().to_vec();
    for block in function.blocks.values() {
        for inst in &block.insts {
            if has_effect(&inst.op, program) {
                inst.op.operands(|operand| needed.push(operand));
            } else {
                inst.results
                    .iter()
                    .for_each(|&result| inst.op.operands(|operand| sources[result].push(operand)));
            }
        }
        match &block.terminator {
            Terminator::Jump(target, args) => {
                function.blocks[*target]
                    .params
                    .iter()
                    .zip(args)
                    .for_each(|(&param, &arg)| sources[param].push(arg));
            }
            Terminator::Invoke { args, ok, .. } => {
                needed.extend(args.iter().chain(&function.blocks[*ok].params))
            }
            other => needed.extend(other.operands()),
        }
    }
    let mut live = function.values.map(|_| false);
    while let Some(value) = needed.pop() {
        if !std::mem::replace(&mut live[value], true) {
            needed.append(&mut sources[value]);
        }
    }
    let params = function.blocks.map(|block| block.params.clone());
    for block in function.blocks.values_mut() {
        block.params.retain(|&param| live[param]);
        block
            .insts
            .retain(|inst| has_effect(&inst.op, program) || inst.results.iter().any(|&result| live[result]));
        if let Terminator::Jump(target, args) = &mut block.terminator {
            let mut params = params[*target].iter();
            args.retain(|_| params.next().is_some_and(|&param| live[param]));
        }
    }
}

fn merge_blocks(function: &mut Function) {
    let predecessors = predecessors(function);
    for id in function.blocks.ids() {
        while let Terminator::Jump(next, args) = &function.blocks[id].terminator
            && args.is_empty()
            && predecessors[*next].len() == 1
        {
            let next = *next;
            let mut absorbed = std::mem::take(&mut function.blocks[next]);
            function.blocks[id].insts.append(&mut absorbed.insts);
            function.blocks[id].terminator = absorbed.terminator;
        }
    }
}
