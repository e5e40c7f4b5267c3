//! Inlines all that a turn calls. Equal calls on paths that exclude each other become one first, since every
//! lane pays for every path.
//!
//! Afterwards a value need not dominate its uses: it is defined on each path that can really be taken.

use rustc_hash::FxHashSet;

use super::routines;
use crate::ids::Table;
use crate::ir::graph::{self, reverse_postorder};
use crate::ir::{Block, BlockId, FuncId, Function, Heat, Inst, Op, Program, Scalar, Terminator, Value};
use crate::passes::{inline, simplify};

const MOST_INSTRUCTIONS: usize = 4000;

pub fn flatten(turn: &Function, program: &Program) -> Option<Function> {
    let mut flat = turn.clone();
    let roots: Vec<_> = turn.callees().collect();
    let callees = |id: FuncId| program.functions[id].callees().collect();
    // Callers first, and each once: a call that is left is recursive.
    for id in graph::components(program.functions.len(), &roots, callees).concat().into_iter().rev() {
        let callee = &program.functions[id];
        let mut types =
            callee.params().iter().map(|&param| callee.values[param]).chain(callee.results.iter().copied());
        if callee.heat == Heat::Cold || callee.diverges || types.any(|scalar| scalar == Scalar::Ref) {
            continue;
        }
        ignore_failures(&mut flat, program);
        let is_call = |op: &Op| matches!(op, Op::Call(own, _) if *own == id);
        merge_exclusive(&mut flat, is_call);
        for (block, at) in sites(&flat, is_call).into_iter().rev() {
            inline::inline_call(&mut flat, block, at, program);
        }
        if flat.insts().count() > MOST_INSTRUCTIONS {
            return None;
        }
    }
    ignore_failures(&mut flat, program);
    for (id, _) in program.primitives.iter().filter(|(_, primitive)| routines::has_block_form(primitive)) {
        merge_exclusive(&mut flat, |op| matches!(op, Op::Primitive(own, _) if *own == id));
    }
    simplify::remove_unreachable_blocks(&mut flat);
    Some(flat)
}

/// A lane is set aside before it can raise or recurse.
fn ignore_failures(flat: &mut Function, program: &Program) {
    let is_check = |op: &Op| match *op {
        Op::Primitive(id, _) => program.primitives[id].is_poll(),
        _ => *op == Op::StackExhausted,
    };
    for id in flat.blocks.ids() {
        for inst in flat.blocks[id].insts.iter_mut().filter(|inst| is_check(&inst.op)) {
            inst.op = Op::Const(0);
        }
        if let Terminator::Invoke { callee, args, ok, location, .. } = flat.blocks[id].terminator.clone() {
            let results = fresh_like(flat, &flat.blocks[ok].params.clone());
            flat.blocks[id].insts.push(Inst {
                op: Op::Call(callee, args),
                results: results.clone(),
                location,
            });
            flat.blocks[id].terminator = Terminator::Jump(ok, results);
        }
    }
}

fn fresh_like(flat: &mut Function, values: &[Value]) -> Vec<Value> {
    values.iter().map(|&value| flat.values.push(flat.values[value])).collect()
}

type Site = (BlockId, usize);

fn sites(flat: &Function, is_call: impl Fn(&Op) -> bool) -> Vec<Site> {
    let places = reverse_postorder(flat)
        .into_iter()
        .flat_map(|id| (0..flat.blocks[id].insts.len()).map(move |at| (id, at)));
    places.filter(|&(id, at)| is_call(&flat.blocks[id].insts[at].op)).collect()
}

fn reach(flat: &Function, from: BlockId) -> FxHashSet<BlockId> {
    let successors = |id: BlockId| flat.blocks[id].terminator.successors().collect();
    graph::components(flat.blocks.len(), &[from], successors).concat().into_iter().collect()
}

fn merge_exclusive(flat: &mut Function, is_call: impl Fn(&Op) -> bool + Copy) {
    loop {
        let mut repeats: Table<BlockId, bool> = flat.blocks.map(|_| false);
        let successors = |id: BlockId| flat.blocks[id].terminator.successors().collect();
        for part in graph::components(flat.blocks.len(), &[Function::ENTRY], successors) {
            part.iter().for_each(|&id| repeats[id] = part.len() > 1);
        }
        let all = sites(flat, is_call).into_iter().filter(|site| !repeats[site.0]);
        let all: Vec<_> = all.map(|site| (site, reach(flat, site.0))).collect();
        let mut pairs = all
            .iter()
            .enumerate()
            .flat_map(|(at, first)| all[at + 1..].iter().map(move |second| (first, second)));
        let Some((first, second)) = pairs.find(|(a, b)| !a.1.contains(&b.0.0) && !b.1.contains(&a.0.0))
        else {
            return;
        };
        merge(flat, [first.0, second.0]);
    }
}

/// Both paths go through one call, and part again after it.
fn merge(flat: &mut Function, sites: [Site; 2]) {
    let shared = flat.blocks.push(Block::default());
    let mut call = flat.blocks[sites[0].0].insts[sites[0].1].clone();
    call.results = fresh_like(flat, &call.results);
    let mut params = vec![flat.values.push(Scalar::Bool)];
    call.op.operands_mut(|arg| {
        *arg = flat.values.push(flat.values[*arg]);
        params.push(*arg);
    });
    let [then, otherwise] = [(sites[0], 1), (sites[1], 0)].map(|((block, at), is_first)| {
        let insts = flat.blocks[block].insts.split_off(at + 1);
        let own = flat.blocks[block].insts.remove(at);
        let mut args = vec![flat.values.push(Scalar::Bool)];
        flat.blocks[block].insts.push(Inst {
            op: Op::Const(is_first),
            results: args.clone(),
            location: None,
        });
        own.op.operands(|arg| args.push(arg));
        let terminator =
            std::mem::replace(&mut flat.blocks[block].terminator, Terminator::Jump(shared, args));
        let rest = flat.blocks.push(Block { params: own.results, insts, terminator, handler: None });
        flat.add_block(Vec::new(), Terminator::Jump(rest, call.results.clone()))
    });
    let terminator = Terminator::Branch { condition: params[0], then, otherwise };
    flat.blocks[shared] = Block { params, insts: vec![call], terminator, handler: None };
}
