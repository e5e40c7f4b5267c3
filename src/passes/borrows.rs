//! Finds the references that need no count of their own.
//!
//! A reference loaded from an object is borrowed when, for as long as it is needed, nothing overwrites a
//! field on the path that it was loaded through. The object at the start of the path is then kept instead,
//! unless that would put off a death that the program can time.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::liveness::{Liveness, ValueSet};
use super::turns::Turns;
use crate::ids::Table;
use crate::ir::{
    AliasClass, BlockId, Data, FuncId, Function, Lifetimes, Op, Primitive, PrimitiveId, Program, Scalar,
    Terminator, Value,
};

/// The classes of memory in which a call may replace a reference that existed before it.
pub struct Overwrites {
    by_function: Table<FuncId, BTreeSet<AliasClass>>,
    /// By any function that C has the address of.
    by_callbacks: BTreeSet<AliasClass>,
    calls_back: Table<PrimitiveId, bool>,
    turns: Turns,
}

impl Overwrites {
    fn calls_back(&self, op: &Op) -> bool {
        matches!(op, Op::Primitive(id, _) if self.calls_back[*id])
    }

    fn fill_table(&mut self, program: &Program) {
        for group in program.call_groups() {
            let mut classes = BTreeSet::new();
            for function in group.iter().map(|&id| &program.functions[id]) {
                let mut fresh = FxHashSet::default();
                for inst in function.insts() {
                    match inst.op {
                        Op::New { .. } => _ = fresh.insert(inst.results[0]),
                        Op::Store { address, .. } if fresh.contains(&address.base) => {}
                        _ if self.calls_back(&inst.op) => classes.extend(&self.by_callbacks),
                        _ => classes.extend(overwritten(&inst.op)),
                    }
                }
                function.callees().for_each(|callee| classes.extend(&self.by_function[callee]));
            }
            group.iter().for_each(|&id| self.by_function[id] = classes.clone());
        }
    }
}

pub fn find_overwrites(program: &Program) -> Overwrites {
    let mut overwrites = Overwrites {
        by_function: program.functions.map(|_| BTreeSet::new()),
        by_callbacks: BTreeSet::new(),
        calls_back: program.primitives.map(Primitive::may_call_back),
        turns: Turns::new(program),
    };
    overwrites.fill_table(program);
    for data in program.data.values() {
        if let Data::Function(callback) = data {
            overwrites.by_callbacks.extend(&overwrites.by_function[*callback]);
        }
    }
    if !overwrites.by_callbacks.is_empty() {
        overwrites.fill_table(program);
    }
    overwrites
}

pub fn overwritten(op: &Op) -> Option<AliasClass> {
    match op {
        Op::Store { address, replaces: true, .. } => Some(address.class),
        Op::Invalidate(class) => Some(*class),
        _ => None,
    }
}

/// For each value, the owned reference that a use of it keeps alive: itself if it is owned.
/// Blocks must be in reverse postorder.
pub fn find_owners(
    (id, function): (FuncId, &Function),
    overwrites: &Overwrites,
    lifetimes: &Lifetimes,
) -> Table<Value, Option<Value>> {
    let mut owners: Table<_, _> =
        function.values.iter().map(|(value, &scalar)| (scalar == Scalar::Ref).then_some(value)).collect();
    let outlivers = (!lifetimes.timed.is_empty()).then(|| Outlivers::new(function, &owners));
    for (at, &param) in function.params().iter().enumerate() {
        owners[param].take_if(|_| !function.owned_params.contains(&at));
    }
    let (hazards, by_others) = (find_hazards(function, overwrites), overwrites.turns.overwritten_beside(id));
    let by_releases = if overwrites.turns.are_own { by_others } else { &overwrites.by_callbacks };
    let mut paths: FxHashMap<Value, Vec<AliasClass>> = FxHashMap::default();
    for inst in function.insts() {
        match (&inst.op, &inst.results[..]) {
            (Op::Const(_) | Op::Data(_), &[result]) => owners[result] = None,
            (Op::Load(address), &[result]) if owners[result].is_some() => {
                let mut path = paths.get(&address.base).cloned().unwrap_or_default();
                path.push(address.class);
                let met = hazards.get(&result);
                let is_overwritten = met.is_some_and(|met| {
                    path.iter().any(|&class| {
                        met.overwrite(class, overwrites) || met.switches && by_others.contains(&class)
                    })
                }) || lifetimes.releases_call_back
                    && by_releases.contains(&address.class);
                let delays_death = path.iter().any(|class| lifetimes.timed.contains(class))
                    && owners[address.base]
                        .zip(outlivers.as_ref())
                        .is_some_and(|(root, all)| !all.outlives(root, result));
                if !is_overwritten && !delays_death {
                    owners[result] = owners[address.base];
                    paths.insert(result, path);
                }
            }
            _ => {}
        }
    }
    owners
}

/// Tells whether one reference is needed after every use of another.
struct Outlivers<'a> {
    function: &'a Function,
    liveness: Liveness,
    users: Table<Value, Vec<BlockId>>,
}

impl<'a> Outlivers<'a> {
    fn new(function: &'a Function, references: &Table<Value, Option<Value>>) -> Self {
        let mut users = function.values.map(|_| Vec::new());
        for (id, block) in function.blocks.iter() {
            block.insts.iter().for_each(|inst| inst.op.operands(|value| users[value].push(id)));
            block.terminator.operands().iter().for_each(|&value| users[value].push(id));
        }
        Self { function, liveness: Liveness::new(function, references), users }
    }

    fn outlives(&self, longer: Value, shorter: Value) -> bool {
        self.users[shorter].iter().all(|&id| {
            self.function.blocks[id]
                .terminator
                .successors()
                .any(|next| self.liveness.at_start[next].contains(&longer))
        })
    }
}

/// What runs while a loaded reference is needed.
#[derive(Default)]
struct Hazards {
    stores: FxHashSet<AliasClass>,
    calls: FxHashSet<FuncId>,
    calls_back: bool,
    /// Another thread may run.
    switches: bool,
}

impl Hazards {
    fn overwrite(&self, class: AliasClass, overwrites: &Overwrites) -> bool {
        self.stores.contains(&class)
            || self.calls_back && overwrites.by_callbacks.contains(&class)
            || self.calls.iter().any(|&callee| overwrites.by_function[callee].contains(&class))
    }
}

fn find_hazards(function: &Function, overwrites: &Overwrites) -> FxHashMap<Value, Hazards> {
    let mut loaded = function.values.map(|_| None);
    for inst in function.insts().filter(|inst| matches!(inst.op, Op::Load(_))) {
        let result = inst.results[0];
        loaded[result] = (function.values[result] == Scalar::Ref).then_some(result);
    }
    let liveness = Liveness::new(function, &loaded);
    let mut hazards: FxHashMap<Value, Hazards> = FxHashMap::default();
    let call = |hazards: &mut FxHashMap<Value, Hazards>, live: &ValueSet, callee: FuncId| {
        if !overwrites.by_function[callee].is_empty() {
            live.iter().for_each(|&value| _ = hazards.entry(value).or_default().calls.insert(callee));
        }
        if overwrites.turns.may_pass_in[callee] {
            live.iter().for_each(|&value| hazards.entry(value).or_default().switches = true);
        }
    };
    for block in function.blocks.values() {
        let mut live = liveness.at_end(block);
        live.extend(block.terminator.operands().iter().filter_map(|&value| loaded[value]));
        if let Terminator::Invoke { callee, .. } = block.terminator {
            call(&mut hazards, &live, callee);
        }
        for inst in block.insts.iter().rev() {
            inst.results.iter().for_each(|result| _ = live.remove(result));
            // A store releases the old reference last, so its own operands are safe; a callee's are not.
            if let Some(class) = overwritten(&inst.op) {
                live.iter().for_each(|&value| _ = hazards.entry(value).or_default().stores.insert(class));
            }
            inst.op.operands(|value| live.extend(loaded[value]));
            if let Op::Call(callee, _) = inst.op {
                call(&mut hazards, &live, callee);
            }
            if !overwrites.by_callbacks.is_empty() && overwrites.calls_back(&inst.op) {
                live.iter().for_each(|&value| hazards.entry(value).or_default().calls_back = true);
            }
            if overwrites.turns.may_pass_at(&inst.op) {
                live.iter().for_each(|&value| hazards.entry(value).or_default().switches = true);
            }
        }
    }
    hazards
}
