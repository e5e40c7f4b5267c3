//! Gives an innermost loop a second version without its checks, and a guard that picks it when no check
//! can fail in any turn. Otherwise the original runs, so an error comes at the same turn as ever.

mod guard;
mod plan;
mod polls;
mod ranges;
mod strip_mining;

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::copies::Copier;
use super::definitions::Definitions;
use super::effects::Effects;
use super::exact;
use super::fold::Replacements;
use super::loops::{Loop, Loops};
use super::simplify::simplify;
use crate::ir::{BlockId, Function, Heat, Inst, Op, Program, Terminator, Value};
use plan::Plan;
use polls::Polls;

/// In instructions. A larger loop gains too little for the time that compiling it twice takes.
const LARGEST: usize = 400;

/// Blocks must be in reverse postorder. If it returns true, `simplify` must clear away what is unused.
pub fn version_loops(
    function: &mut Function,
    program: &Program,
    effects: &Effects,
    known: &exact::Ranges,
) -> bool {
    if strip_mining::divide_loops(function, program) {
        simplify(function, program);
    }
    let heat = program.block_heat(function);
    let mut loops = Loops::new(function).innermost();
    loops.retain(|found| {
        let size: usize = found.blocks.iter().map(|&id| function.blocks[id].insts.len()).sum();
        heat[found.header()] == Heat::InLoop && size <= LARGEST
    });
    if loops.is_empty() {
        return false;
    }
    let definitions = Definitions::new(function);
    let (mut copier, mut direct) = (Copier::default(), FxHashMap::default());
    for found in &loops {
        let polls = Polls::of(function, found, &definitions, program);
        let mut plan_for = |blocks: &[BlockId]| {
            let writes =
                effects.of_region(function, |id| found.contains(id), blocks.iter().copied(), program);
            let is_stable = |class| !effects.may_change(&writes, class);
            plan::plan(function, found, &definitions, known, &is_stable, &polls)
        };
        // What a handler or another thread may write counts only in a version that still polls.
        let is_quiet =
            |plan: &Plan| polls.returning.iter().all(|id| plan.decided.iter().any(|(own, _)| own == id));
        let plan = plan_for(&polls.quiet)
            .and_then(|plan| if is_quiet(&plan) { Some(plan) } else { plan_for(&found.blocks) });
        if let Some(plan) = plan {
            direct.extend(add_version(function, found, plan, &mut copier));
        }
    }
    if !direct.is_empty() {
        Builder::rewrite(function, |out, inst| {
            match (&inst.op, inst.results.first().and_then(|it| direct.get(it))) {
                (&Op::Exact(op, left, right), Some(&[first, second])) => {
                    let number = exact::write_direct(out, op, [(left, first), (right, second)]);
                    Some(Inst { op: out.copy_of(number), ..inst })
                }
                _ => Some(inst),
            }
        });
    }
    copier.finish(function);
    true
}

/// Gives the copy's exact operations that need no test, with what is known of their operands.
fn add_version(
    function: &mut Function,
    found: &Loop,
    plan: Plan,
    copier: &mut Copier,
) -> Vec<(Value, [exact::Interval; 2])> {
    let copy = copier.copy(function, &found.blocks);
    found.entries.iter().for_each(|&from| function.blocks[from].terminator.retarget(|_| plan.entry));
    let first_values = function.blocks[plan.entry].params.clone();
    function.blocks[plan.passed].terminator = Terminator::Jump(copy.blocks[&found.header()], first_values);
    for (id, taken) in plan.decided {
        let terminator = &mut function.blocks[copy.blocks[&id]].terminator;
        if let Terminator::Branch { then, otherwise, .. } = *terminator {
            *terminator = Terminator::Jump(if taken { then } else { otherwise }, Vec::new());
        }
    }
    let mut hoisted = Replacements::default();
    plan.hoisted.iter().for_each(|&(load, early)| hoisted.insert(copy.values[&load], early));
    let zeros: Vec<_> = plan.zeros.iter().map(|sign| copy.values[sign]).collect();
    let exact: Vec<_> = plan.exact.iter().map(|flag| copy.values[flag]).collect();
    for id in &found.blocks {
        let block = &mut function.blocks[copy.blocks[id]];
        for mut inst in std::mem::take(&mut block.insts) {
            inst.op.operands_mut(|value| *value = hoisted.resolve(*value));
            if let Op::Overflowing(op, left, right) = inst.op
                && exact.contains(&inst.results[1])
            {
                block.insts.push(Inst { op: Op::Const(0), results: inst.results.split_off(1), ..inst });
                inst.op = Op::Binary { op, signed: true, left, right };
            }
            if inst.results.iter().any(|result| zeros.contains(result)) {
                inst.op = Op::Const(0);
            }
            block.insts.push(inst);
        }
        block.terminator.operands_mut().iter_mut().for_each(|value| *value = hoisted.resolve(*value));
    }
    plan.direct.into_iter().map(|(result, operands)| (copy.values[&result], operands)).collect()
}
