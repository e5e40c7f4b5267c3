//! Inlines small functions, across modules. This is what lets iterators and other short-lived objects
//! become registers, and what shows `borrows` that a loop frees nothing.

use rustc_hash::FxHashSet;

use super::idioms::character_code;
use super::recursion::is_recursive;
use crate::ids::{Id, Table};
use crate::ir::{
    Block, BlockId, FuncId, Function, Heat, Inlining, Inst, Location, Op, Program, Terminator, Value,
};

/// The largest callee that is inlined, in instructions, by how often the call runs.
const RARELY: usize = 4;
const REPEATEDLY: usize = 16;
const IN_LOOP: usize = 60;
/// In a loop, for a callee with no other caller, or one that may let us keep its argument or result in registers.
const FAVOURED: usize = 160;
/// For a generator and what consumes it. Only in the function that makes it does it become a plain loop.
const GENERATOR: usize = 400;
/// From this size on a caller treats every call as rare, which bounds the C compiler's time.
const CALLER_LIMIT: usize = 6000;

pub struct Inliner {
    /// The size of each finished function that may be inlined.
    sizes: Table<FuncId, Option<usize>>,
    call_sites: Table<FuncId, usize>,
    makes_object: Table<FuncId, bool>,
    makes_character: Table<FuncId, bool>,
}

fn size(function: &Function) -> usize {
    function
        .insts()
        .filter(|inst| !matches!(inst.op, Op::Const(_) | Op::Data(_) | Op::Trace(_) | Op::Keep(_)))
        .count()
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
        let none = program.functions.map(|_| false);
        Self {
            sizes: program.functions.map(|_| None),
            call_sites,
            makes_object: none.clone(),
            makes_character: none,
        }
    }

    pub fn finished(&mut self, group: &[FuncId], program: &Program) {
        let function = &program.functions[group[0]];
        if !is_recursive(group, program) && !function.diverges {
            self.makes_object[group[0]] = returns_result_of(function, |op| matches!(op, Op::New { .. }));
            self.makes_character[group[0]] =
                returns_result_of(function, |op| character_code(op, program).is_some());
            self.sizes[group[0]] = match function.inlining {
                Inlining::Always | Inlining::BySize => Some(size(function)),
                Inlining::Never => None,
            };
        }
    }

    pub fn inline_calls(&self, function: &mut Function, program: &Program) -> bool {
        let heat = program.block_heat(function);
        let mut fresh = function.values.map(|_| false);
        for inst in function.insts().filter(|inst| matches!(inst.op, Op::New { .. })) {
            fresh[inst.results[0]] = true;
        }
        let (mut total, mut changed) = (size(function), false);
        let (is_library, mut resumes) = (function.location.is_none(), function.resumes);
        // A generator that resumes another may in turn be inlined where both are made.
        let is_stage = function.resumes;
        for (original, &heat) in heat.iter() {
            let mut wanted = |id: FuncId, args: &[Value], results: &[Value]| {
                let (Some(size), callee) = (self.sizes[id], &program.functions[id]) else { return false };
                // The program's own functions are left whole, for profiles and for the object cache.
                let is_only_use = self.call_sites[id] == 1 && callee.location.is_none();
                let (takes_object, makes_object) =
                    (args.iter().any(|&arg| fresh[arg]), self.makes_object[id]);
                let limit = match heat {
                    // `min` and `max` take their first item apart.
                    _ if callee.resumes && heat > Heat::Compact => match self.call_sites[id] {
                        _ if total > CALLER_LIMIT || !(is_library || is_stage || takes_object) => RARELY,
                        1 | 2 => GENERATOR,
                        _ if heat == Heat::InLoop && !is_library => FAVOURED,
                        _ => RARELY,
                    },
                    Heat::Repeated | Heat::InLoop if callee.inlining == Inlining::Always => usize::MAX,
                    _ if total > CALLER_LIMIT => RARELY,
                    Heat::Cold | Heat::Compact => RARELY,
                    Heat::Repeated | Heat::InLoop if self.makes_character[id] => FAVOURED,
                    Heat::InLoop if is_only_use || takes_object => FAVOURED,
                    Heat::InLoop => IN_LOOP,
                    _ if makes_object || takes_object && callee.inlining == Inlining::Always => IN_LOOP,
                    Heat::Repeated => REPEATEDLY,
                    Heat::Once if takes_object => REPEATEDLY,
                    Heat::Once => RARELY,
                };
                if size <= limit {
                    total += size;
                    resumes |= is_library && callee.resumes;
                    results.iter().for_each(|&result| fresh[result] = makes_object);
                }
                size <= limit
            };
            let is_chosen = |(_, inst): &(usize, &Inst)| matches!(&inst.op, Op::Call(callee, args) if wanted(*callee, args, &inst.results));
            let insts = function.blocks[original].insts.iter().enumerate();
            let chosen: Vec<_> = insts.filter(is_chosen).map(|(at, _)| at).collect();
            // From the last, so that no instruction is moved twice.
            let rests: Vec<_> =
                chosen.iter().rev().map(|&at| inline_call(function, original, at, program)).collect();
            let current = rests.first().copied().unwrap_or(original);
            changed |= !chosen.is_empty();
            if let Terminator::Invoke { callee, args, ok, failed, location } =
                function.blocks[current].terminator.clone()
                && wanted(callee, &args, &function.blocks[ok].params)
            {
                let entry = copy_body(function, &program.functions[callee], ok, Some(failed), location);
                function.blocks[current].terminator = Terminator::Jump(entry, args);
                changed = true;
            }
        }
        function.resumes = resumes;
        changed
    }
}

fn returns_result_of(function: &Function, is_wanted: impl Fn(&Op) -> bool) -> bool {
    let made = function.insts().filter(|inst| is_wanted(&inst.op));
    let made: FxHashSet<_> = made.map(|inst| &inst.results).collect();
    let returns_it =
        |block: &Block| matches!(&block.terminator, Terminator::Return(values) if made.contains(values));
    function.blocks.values().any(returns_it)
}

/// Returns the block that holds what followed the call.
pub fn inline_call(function: &mut Function, block: BlockId, at: usize, program: &Program) -> BlockId {
    let insts = function.blocks[block].insts.split_off(at + 1);
    let call = function.blocks[block].insts.remove(at);
    let Op::Call(callee, args) = call.op else { unreachable!("the caller found a call here") };
    let terminator = std::mem::take(&mut function.blocks[block].terminator);
    let rest = function.blocks.push(Block { params: call.results, insts, terminator, handler: None });
    let entry = copy_body(function, &program.functions[callee], rest, None, call.location);
    function.blocks[block].terminator = Terminator::Jump(entry, args);
    rest
}

pub fn copy_body(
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
