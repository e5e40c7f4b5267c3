//! Cuts a long stage into several loops.
//!
//! A processor sees only so far ahead. In a long loop it waits for one vector's chain of operations, where in
//! a short one it overlaps the chains of several. A cut costs a store and a load for each value that crosses it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::regions::Stage;
use crate::ids::Table;
use crate::ir::{BinaryOp, Inst, Op, Scalar, UnaryOp, Value};

/// A model of a processor: the operations that can wait for their operands, and those that start in a cycle.
const WINDOW: f64 = 96.0;
const PER_CYCLE: f64 = 3.0;
/// In cycles for each vector.
const LOOP_COST: f64 = 3.0;
const STORE_COST: f64 = 1.5;
const LOAD_COST: f64 = 0.5;
/// Bounds the search.
const LONGEST: usize = 200;

fn delay(inst: &Inst, types: &Table<Value, Scalar>) -> f64 {
    match inst.op {
        Op::Const(_) => 0.0,
        Op::Unary(UnaryOp::Sqrt, _) => 20.0,
        Op::Binary { op: BinaryOp::Div | BinaryOp::Rem, .. } => 13.0,
        Op::Binary { .. } | Op::Primitive(..) if types[inst.results[0]].is_float() => 3.0,
        _ => 1.0,
    }
}

pub fn cut(stage: Stage, types: &Table<Value, Scalar>) -> Vec<Stage> {
    let (constants, mut insts): (Vec<_>, Vec<_>) =
        stage.insts.into_iter().partition(|inst| matches!(inst.op, Op::Const(_)));
    let free = constants.iter().map(|inst| inst.results[0]).collect();
    let starts = cheapest_starts(&insts, &free, types);
    let mut stages =
        Vec::from_iter(starts.iter().map(|&at| Stage { insts: insts.split_off(at), call: None }));
    stages[0].call = stage.call;
    stages.reverse();
    stages[0].insts.splice(..0, constants);
    stages
}

/// From the last loop's to the first's, which is zero.
fn cheapest_starts(insts: &[Inst], free: &FxHashSet<Value>, types: &Table<Value, Scalar>) -> Vec<usize> {
    let mut last_use = FxHashMap::default();
    for (at, inst) in insts.iter().enumerate() {
        inst.op.operands(|value| _ = last_use.insert(value, at));
    }
    // For each place, the least cost of all before it, and where the last loop then starts.
    let mut best = vec![(f64::INFINITY, 0); insts.len() + 1];
    best[0].0 = 0.0;
    for start in 0..insts.len() {
        let (mut ready, mut loaded) = (FxHashMap::<Value, f64>::default(), FxHashSet::default());
        let (mut chain, mut crossing) = (0_f64, FxHashSet::default());
        for (at, inst) in insts.iter().enumerate().skip(start).take(LONGEST) {
            let mut begins = 0_f64;
            inst.op.operands(|value| {
                match ready.get(&value) {
                    Some(&time) => begins = begins.max(time),
                    None => loaded.extend((!free.contains(&value)).then_some(value)),
                }
                if last_use[&value] == at {
                    crossing.remove(&value);
                }
            });
            let ends = begins + delay(inst, types);
            ready.extend(inst.results.iter().map(|&result| (result, ends)));
            crossing.extend(inst.results.iter().copied().filter(|result| last_use.contains_key(result)));
            chain = chain.max(ends);
            let operations = (at + 1 - start) as f64;
            let waiting = chain * (operations / WINDOW).min(1.0);
            let traffic = crossing.len() as f64 * STORE_COST + loaded.len() as f64 * LOAD_COST;
            let cost = best[start].0 + waiting.max(operations / PER_CYCLE) + traffic + LOOP_COST;
            if cost < best[at + 1].0 {
                best[at + 1] = (cost, start);
            }
        }
    }
    let before = |&start: &usize| (start > 0).then(|| best[start].1);
    std::iter::successors(Some(best[insts.len()].1), before).collect()
}
