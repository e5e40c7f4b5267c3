//! Which memory a piece of code may change, in objects that existed before it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::effect::Effect;
use crate::ids::{Id, Table};
use crate::ir::graph::predecessors;
use crate::ir::{AliasClass, Block, BlockId, Data, DataId, FuncId, Function, Op, Program, Terminator};

#[derive(Clone, Default)]
pub struct Writes {
    /// A bit for each.
    classes: Vec<u64>,
    /// What C can reach: items, and the fields of objects that it makes.
    runtime_memory: bool,
    everything: bool,
    /// A reference may be dropped.
    releases: bool,
}

impl Writes {
    fn add(&mut self, other: &Self) {
        self.runtime_memory |= other.runtime_memory;
        self.everything |= other.everything;
        self.releases |= other.releases;
        self.classes.resize(self.classes.len().max(other.classes.len()), 0);
        self.classes.iter_mut().zip(&other.classes).for_each(|(word, more)| *word |= more);
    }

    fn insert(&mut self, class: AliasClass) {
        self.classes.resize(self.classes.len().max(class.index() / 64 + 1), 0);
        self.classes[class.index() / 64] |= 1 << (class.index() % 64);
    }

    fn contains(&self, class: AliasClass) -> bool {
        self.classes.get(class.index() / 64).is_some_and(|word| word >> (class.index() % 64) & 1 != 0)
    }
}

pub struct Effects {
    /// By a call that returns, and by any call.
    returning: Table<FuncId, Writes>,
    any: Table<FuncId, Writes>,
    /// By the functions that an extension's destructor may call.
    by_releases: Writes,
    /// The classes that only generated code writes, each with its object's descriptor if there is one only.
    fields: FxHashMap<AliasClass, Option<DataId>>,
}

/// Must run while every `New` is still followed by the stores that clear it.
pub fn find_fields(program: &Program) -> FxHashMap<AliasClass, Option<DataId>> {
    let mut fields = FxHashMap::default();
    for function in program.functions.values() {
        let mut made = FxHashMap::default();
        for inst in function.insts() {
            let (class, descriptor) = match inst.op {
                Op::New { descriptor, .. } => {
                    made.insert(inst.results[0], Some(descriptor));
                    continue;
                }
                Op::Data(id) if matches!(program.data[id], Data::Variable { .. }) => {
                    made.insert(inst.results[0], None);
                    continue;
                }
                Op::Store { address, .. } if made.contains_key(&address.base) => {
                    (address.class, made[&address.base])
                }
                _ => continue,
            };
            let known = fields.entry(class).or_insert(descriptor);
            *known = known.filter(|&known| Some(known) == descriptor);
        }
    }
    fields
}

impl Effects {
    pub fn new(program: &Program, fields: FxHashMap<AliasClass, Option<DataId>>) -> Self {
        let nothing = program.functions.map(|_| Writes::default());
        let mut effects =
            Self { returning: nothing.clone(), any: nothing, by_releases: Writes::default(), fields };
        for group in program.call_groups() {
            let mut any = Writes::default();
            for function in group.iter().map(|&id| &program.functions[id]) {
                any.add(&effects.of_region(function, |_| true, function.blocks.ids(), program));
            }

            for &id in &group {
                (effects.any[id], effects.returning[id]) = (any.clone(), any.clone());
            }
            if let [id] = group[..] {
                let function = &program.functions[id];
                let returns = blocks_that_return(function);
                let blocks = function.blocks.ids().filter(|&block| returns[block]);
                effects.returning[id] = effects.of_region(function, |block| returns[block], blocks, program);
            }
        }
        for data in program.data.values().filter(|_| program.lifetimes.releases_call_back) {
            if let Data::Function(callback) = *data {
                effects.by_releases.add(&effects.any[callback]);
            }
        }
        effects
    }

    pub fn of_function(&self, id: FuncId) -> &Writes {
        &self.any[id]
    }

    /// What has been written when control is still, or again, in the region. Blocks must be in
    /// reverse postorder.
    pub fn of_region(
        &self,
        function: &Function,
        contains: impl Fn(BlockId) -> bool,
        blocks: impl Iterator<Item = BlockId> + Clone,
        program: &Program,
    ) -> Writes {
        let mut writes = Writes::default();
        let back_edges =
            |id: BlockId| function.blocks[id].terminator.successors().filter(move |&next| next <= id);
        let loop_heads: FxHashSet<_> = blocks.clone().flat_map(back_edges).collect();
        // New objects that nothing else can know of yet.
        let mut fresh = FxHashSet::default();
        for id in blocks {
            let block = &function.blocks[id];
            if loop_heads.contains(&id) {
                fresh.clear();
            }
            for inst in &block.insts {
                writes.releases |= matches!(inst.op, Op::Store { replaces: true, .. });
                match inst.op {
                    Op::Load(_) => {}
                    Op::Store { value, .. } => _ = fresh.remove(&value),
                    _ => inst.op.operands(|value| _ = fresh.remove(&value)),
                }
                match inst.op {
                    Op::New { .. } => _ = fresh.insert(inst.results[0]),
                    Op::Store { address, .. } if fresh.contains(&address.base) => {}
                    Op::Store { address, .. } if address.class == AliasClass::ANY => {
                        writes.runtime_memory = true
                    }
                    Op::Store { address, .. } => writes.insert(address.class),
                    _ => self.add_call(&mut writes, &inst.op, program),
                }
            }
            block.terminator.operands().iter().for_each(|value| _ = fresh.remove(value));
            if let Terminator::Invoke { callee, failed, .. } = block.terminator {
                writes.add(if contains(failed) { &self.any[callee] } else { &self.returning[callee] });
            }
        }
        writes
    }

    /// What a block's calls may write, whether or not they return.
    pub fn of_calls(&self, block: &Block, program: &Program) -> Writes {
        let mut writes = Writes::default();
        block.insts.iter().for_each(|inst| self.add_call(&mut writes, &inst.op, program));
        block.callees().for_each(|callee| writes.add(&self.any[callee]));
        writes
    }

    fn add_call(&self, writes: &mut Writes, op: &Op, program: &Program) {
        match *op {
            Op::Call(callee, _) if program.functions[callee].diverges => writes.add(&self.any[callee]),
            Op::Call(callee, _) => writes.add(&self.returning[callee]),
            // An allocation may collect.
            Op::Keep(_) | Op::Invalidate(_) | Op::New { .. } => writes.releases = true,
            Op::Primitive(id, _) => {
                let primitive = &program.primitives[id];
                writes.everything |= matches!(primitive.effect, Effect::RunsPython | Effect::ReadsCounts);
                writes.everything |= program.may_switch(primitive);
                writes.runtime_memory |= primitive.writes();
            }
            _ => {}
        }
    }

    pub fn may_change(&self, writes: &Writes, class: AliasClass) -> bool {
        writes.everything
            || class == AliasClass::ANY
            || writes.contains(class)
            || (writes.releases || writes.runtime_memory) && self.by_releases.contains(class)
            || writes.runtime_memory && !self.fields.contains_key(&class)
    }

    /// The descriptor of every object that has this field.
    pub fn only_owner(&self, class: AliasClass) -> Option<DataId> {
        *self.fields.get(&class)?
    }
}

fn blocks_that_return(function: &Function) -> Table<BlockId, bool> {
    let predecessors = predecessors(function);
    let mut returns = function.blocks.map(|_| false);
    let is_exit = |&id: &BlockId| matches!(function.blocks[id].terminator, Terminator::Return(_));
    let mut pending: Vec<_> = function.blocks.ids().filter(is_exit).collect();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut returns[id], true) {
            pending.extend(&predecessors[id]);
        }
    }
    returns
}
