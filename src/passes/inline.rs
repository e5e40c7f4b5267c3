//! Inlines small functions, across modules. This is what lets iterators and other short-lived objects
//! become registers, and what shows `borrows` that a loop frees nothing.

use super::recursion::is_recursive;
use crate::ids::{Id, Table};
use crate::ir::graph::components;
use crate::ir::{Block, BlockId, FuncId, Function, Inlining, Location, Op, Program, Terminator, Value};

/// The largest callee that is inlined, in instructions: in cold code; anywhere else; in a loop; and when it has one caller or
/// is handed a new object that it may let us keep in registers.
const TRIVIAL: usize = 4;
const ANYWHERE: usize = 16;
const IN_LOOP: usize = 60;
const FAVOURED: usize = 160;
/// A caller stops taking optional callees here, which bounds the C compiler's time.
const CALLER_LIMIT: usize = 6000;

pub struct Inliner {
    /// The size of each finished function that may be inlined.
    sizes: Table<FuncId, Option<usize>>,
    call_sites: Table<FuncId, usize>,
}

fn size(function: &Function) -> usize {
    function.insts().filter(|inst| !matches!(inst.op, Op::Const(_) | Op::Data(_) | Op::Trace(_))).count()
        + function
            .blocks
            .values()
            .filter(|block| matches!(block.terminator, Terminator::Invoke { .. }))
            .count()
            * 2
}

impl Inliner {
    pub fn new(program: &Program) -> Self {
        let mut call_sites = program.functions.map(|_| 0);
        for id in program.call_groups().concat() {
            program.functions[id].callees().for_each(|callee| call_sites[callee] += 1);
        }
        Self { sizes: program.functions.map(|_| None), call_sites }
    }

    pub fn finished(&mut self, group: &[FuncId], program: &Program) {
        let function = &program.functions[group[0]];
        if !is_recursive(group, program) && !function.diverges {
            self.sizes[group[0]] = match function.inlining {
                Inlining::Always => Some(0),
                Inlining::BySize => Some(size(function)),
                Inlining::Never => None,
            };
        }
    }

    pub fn inline_calls(&self, function: &mut Function, program: &Program) -> bool {
        let mut in_loop = function.blocks.map(|_| false);
        let successors = |id: BlockId| function.blocks[id].terminator.successors().collect();
        for component in components(function.blocks.len(), &[Function::ENTRY], successors) {
            component.iter().for_each(|&block| in_loop[block] = component.len() > 1);
        }
        let mut fresh = function.values.map(|_| false);
        for inst in function.insts().filter(|inst| matches!(inst.op, Op::New { .. })) {
            fresh[inst.results[0]] = true;
        }
        let (mut total, mut changed) = (size(function), false);
        let usual = program.usual_blocks(function);
        for original in in_loop.ids() {
            let is_cold = function.is_cold || !usual[original];
            let mut wanted = |callee: FuncId, args: &[Value], results: &[Value]| {
                let Some(size) = self.sizes[callee] else { return false };
                // A function with one caller is left whole unless it is the library's, for profiles and build times.
                let only_use = self.call_sites[callee] == 1 && program.functions[callee].location.is_none();
                let limit = match () {
                    () if total > CALLER_LIMIT || is_cold => TRIVIAL,
                    () if only_use || args.iter().any(|&arg| fresh[arg]) && in_loop[original] => FAVOURED,
                    () if in_loop[original] || returns_new_object(&program.functions[callee]) => IN_LOOP,
                    () => ANYWHERE,
                };
                if size <= limit {
                    total += size;
                    if returns_new_object(&program.functions[callee]) {
                        results.iter().for_each(|&result| fresh[result] = true);
                    }
                }
                size <= limit
            };
            let mut current = original;
            while let Some(at) = function.blocks[current].insts.iter().position(
                |inst| matches!(&inst.op, Op::Call(callee, args) if wanted(*callee, args, &inst.results)),
            ) {
                current = inline_call(function, current, at, program);
                changed = true;
            }
            if let Terminator::Invoke { callee, args, ok, failed, location } =
                function.blocks[current].terminator.clone()
                && wanted(callee, &args, &function.blocks[ok].params)
            {
                let entry = copy_body(function, &program.functions[callee], ok, Some(failed), location);
                function.blocks[current].terminator = Terminator::Jump(entry, args);
                changed = true;
            }
        }
        changed
    }
}

fn returns_new_object(function: &Function) -> bool {
    let is_new =
        |value| function.insts().any(|inst| matches!(inst.op, Op::New { .. }) && inst.results == [value]);
    function.blocks.values().any(|block| matches!(&block.terminator, Terminator::Return(values) if values.len() == 1 && is_new(values[0])))
}

/// Returns the block that holds what followed the call.
fn inline_call(function: &mut Function, block: BlockId, at: usize, program: &Program) -> BlockId {
    let insts = function.blocks[block].insts.split_off(at + 1);
    let call = function.blocks[block].insts.remove(at);
    let Op::Call(callee, args) = call.op else { unreachable!("the caller found a call here") };
    let terminator = std::mem::take(&mut function.blocks[block].terminator);
    let rest = function.blocks.push(Block { params: call.results, insts, terminator, handler: None });
    let entry = copy_body(function, &program.functions[callee], rest, None, call.location);
    function.blocks[block].terminator = Terminator::Jump(entry, args);
    rest
}

fn copy_body(
    caller: &mut Function,
    callee: &Function,
    returned: BlockId,
    failed: Option<BlockId>,
    call_site: Option<Location>,
) -> BlockId {
    let first_block = caller.blocks.len();
    let mut renamed = callee.values.map(|_| None);
    let mut rename = |value: &mut Value| {
        *value = *renamed[*value].get_or_insert_with(|| caller.values.push(callee.values[*value]));
    };
    for block in callee.blocks.values() {
        let mut block = block.clone();
        block.params.iter_mut().for_each(&mut rename);
        for inst in &mut block.insts {
            inst.op.operands_mut(&mut rename);
            inst.results.iter_mut().for_each(&mut rename);
            inst.location = inst.location.or(call_site);
        }
        block.terminator.operands_mut().iter_mut().for_each(&mut rename);
        block.terminator.retarget(|target| BlockId::new(first_block + target.index()));
        match &mut block.terminator {
            Terminator::Return(values) => {
                block.terminator = Terminator::Jump(returned, std::mem::take(values))
            }
            Terminator::Unwind => {
                block.terminator =
                    failed.map_or(Terminator::Unreachable, |to| Terminator::Jump(to, Vec::new()));
            }
            Terminator::Invoke { location, .. } => *location = location.or(call_site),
            _ => {}
        }
        caller.blocks.push(block);
    }
    BlockId::new(first_block)
}
