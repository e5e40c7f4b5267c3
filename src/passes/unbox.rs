//! Passes the fields of a small object between blocks in place of the object, as in `total = total + v`.
//! Scalar replacement can then remove its allocation. Nothing may write those fields while the function runs.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::definitions::Definitions;
use super::effects::{Effects, Writes};
use crate::ir::graph::components;
use crate::ir::{
    Address, AliasClass, BinaryOp, BlockId, DataId, Function, Inst, Op, Scalar, Slot, Terminator, Value,
};

const MOST_FIELDS: usize = 8;

/// By offset.
type Fields = BTreeMap<u32, (AliasClass, Scalar)>;

/// Block parameters that are passed to one another, and so are replaced together.
struct Web {
    fields: Fields,
    descriptor: DataId,
    size: u32,
}

/// How a function uses its references.
#[derive(Default)]
struct Uses {
    fields: FxHashMap<Value, Fields>,
    /// The arguments of each parameter.
    sources: FxHashMap<Value, Vec<Value>>,
    /// The parameters that each value is passed to.
    targets: FxHashMap<Value, Vec<Value>>,
    returned: FxHashSet<Value>,
    escaping: FxHashSet<Value>,
}

impl Uses {
    fn new(function: &Function) -> Self {
        let mut uses = Self::default();
        for block in function.blocks.values() {
            for inst in &block.insts {
                let (address, value) = match inst.op {
                    Op::Load(address @ Address { index: None, .. }) => (address, inst.results[0]),
                    Op::Store { address: address @ Address { index: None, .. }, value, .. } => {
                        uses.escaping.insert(value);
                        (address, value)
                    }
                    _ => {
                        inst.op.operands(|value| _ = uses.escaping.insert(value));
                        continue;
                    }
                };
                let field = (address.class, function.values[value]);
                if uses
                    .fields
                    .entry(address.base)
                    .or_default()
                    .insert(address.offset, field)
                    .is_some_and(|old| old != field)
                {
                    uses.escaping.insert(address.base);
                }
            }
            match &block.terminator {
                Terminator::Jump(target, args) => {
                    for (&param, &arg) in function.blocks[*target].params.iter().zip(args) {
                        if function.values[param] == Scalar::Ref {
                            uses.sources.entry(param).or_default().push(arg);
                            uses.targets.entry(arg).or_default().push(param);
                        }
                    }
                }
                Terminator::Return(values) if values.len() == 1 => _ = uses.returned.insert(values[0]),
                other => uses.escaping.extend(other.operands()),
            }
        }
        uses
    }

    /// The parameters that this one is passed to or from.
    fn neighbours(&self, param: Value) -> Vec<Value> {
        let linked = self.sources[&param].iter().chain(self.targets.get(&param).into_iter().flatten());
        linked.copied().filter(|value| self.sources.contains_key(value)).collect()
    }

    fn web(&self, params: &[Value], definitions: &Definitions) -> Option<Web> {
        let members: FxHashSet<_> = params.iter().copied().collect();
        let sources =
            params.iter().flat_map(|param| &self.sources[param]).filter(|value| !members.contains(value));
        let is_private = |value: &&Value| {
            matches!(definitions.of(**value), Some(Op::New { .. }))
                && !self.escaping.contains(value)
                && self.targets[value].iter().all(|target| members.contains(target))
        };
        let made = *sources.clone().find(is_private)?;
        let &Op::New { descriptor, size } = definitions.of(made)? else { return None };
        // A result is made again where it is returned, so no one else may know the object that it stands for.
        let is_returned = params.iter().any(|param| self.returned.contains(param));
        if params.iter().any(|param| self.escaping.contains(param))
            || is_returned && !sources.clone().all(|source| is_private(&source))
        {
            return None;
        }
        let mut fields = Fields::new();
        for value in params.iter().chain(sources.filter(|_| is_returned)) {
            for (&offset, &field) in self.fields.get(value).into_iter().flatten() {
                if *fields.entry(offset).or_insert(field) != field {
                    return None;
                }
            }
        }
        (1..=MOST_FIELDS).contains(&fields.len()).then_some(Web { fields, descriptor, size })
    }
}

/// Leaves slots to promote if it returns true.
pub fn unbox_parameters(function: &mut Function, effects: &Effects, writes: &Writes) -> bool {
    if !function.insts().any(|inst| matches!(inst.op, Op::New { .. })) {
        return false;
    }
    let (uses, definitions) = (Uses::new(function), Definitions::new(function));
    let params = function.blocks.values().flat_map(|block| &block.params).copied();
    let params: Vec<_> = params.filter(|param| uses.sources.contains_key(param)).collect();
    let mut changed = false;
    for params in components(function.values.len(), &params, |param| uses.neighbours(param)) {
        let Some(web) = uses.web(&params, &definitions) else { continue };
        let is_plain = |&(class, scalar): &(AliasClass, Scalar)| {
            scalar != Scalar::Ref
                && effects.only_owner(class) == Some(web.descriptor)
                && !effects.may_change(writes, class)
        };
        if web.fields.values().all(is_plain) {
            let slots = params.iter().map(|&param| (param, web.new_slots(function))).collect();
            Rewriter { function, web, slots, definitions: &definitions }.run();
            changed = true;
        }
    }
    changed
}

impl Web {
    fn new_slots(&self, function: &mut Function) -> Vec<Slot> {
        self.fields.values().map(|&(_, scalar)| function.slots.push(scalar)).collect()
    }

    fn addresses(&self, base: Value) -> Vec<(Address, Scalar)> {
        let locate = |(&offset, &(class, scalar))| (Address { base, offset, index: None, class }, scalar);
        self.fields.iter().map(locate).collect()
    }
}

struct Rewriter<'a> {
    function: &'a mut Function,
    web: Web,
    slots: FxHashMap<Value, Vec<Slot>>,
    definitions: &'a Definitions,
}

impl Rewriter<'_> {
    /// The parameters themselves are left for `simplify`, with no uses.
    fn run(mut self) {
        for id in self.function.blocks.ids() {
            for inst in &mut self.function.blocks[id].insts {
                if let Op::Load(address) = inst.op
                    && let Some(slots) = self.slots.get(&address.base)
                {
                    inst.op = Op::Get(slots[self.web.fields.range(..address.offset).count()]);
                }
            }
            let (mut terminator, mut end) = (std::mem::take(&mut self.function.blocks[id].terminator), id);
            match &mut terminator {
                Terminator::Jump(target, args) => self.pass_fields(&mut end, *target, args),
                Terminator::Return(values) if values.iter().any(|value| self.slots.contains_key(value)) => {
                    values[0] = self.make_again(id, values[0]);
                }
                _ => {}
            }
            self.function.blocks[end].terminator = terminator;
        }
    }

    fn pass_fields(&mut self, block: &mut BlockId, target: BlockId, args: &[Value]) {
        // All are read before any is set, since an argument may be another of the parameters.
        let mut passed = Vec::new();
        for (param, &arg) in self.function.blocks[target].params.clone().iter().zip(args) {
            if let Some(slots) = self.slots.get(param).cloned() {
                passed.push((slots, self.read(block, arg)));
            }
        }
        passed.iter().for_each(|(slots, values)| self.set(*block, slots, values));
    }

    fn make_again(&mut self, block: BlockId, param: Value) -> Value {
        let values = self.get(block, &self.slots[&param].clone());
        let new = Op::New { descriptor: self.web.descriptor, size: self.web.size };
        let object = self.function.emit(block, new, Scalar::Ref);
        for ((address, _), value) in self.web.addresses(object).into_iter().zip(values) {
            let store = Op::Store { address, value, replaces: false };
            self.function.blocks[block].insts.push(Inst::effect(store, None));
        }
        object
    }

    fn read(&mut self, block: &mut BlockId, object: Value) -> Vec<Value> {
        match (self.slots.get(&object).cloned(), self.definitions.of(object)) {
            (Some(slots), _) => self.get(*block, &slots),
            (_, Some(&Op::New { descriptor, .. })) if descriptor == self.web.descriptor => {
                self.load(*block, object)
            }
            _ => self.load_if_instance(block, object),
        }
    }

    /// Null, or an object of another type, gives zeros: the program would not have read its fields.
    fn load_if_instance(&mut self, block: &mut BlockId, object: Value) -> Vec<Value> {
        let slots = self.web.new_slots(self.function);
        let function = &mut *self.function;
        let zeros: Vec<_> =
            slots.iter().map(|&slot| function.emit(*block, Op::Const(0), function.slots[slot])).collect();
        self.set(*block, &slots, &zeros);
        let function = &mut *self.function;
        let done = function.add_block(Vec::new(), Terminator::Unreachable);
        let skip_if = |function: &mut Function, block, op, left, right| {
            let condition = function.emit(block, Op::Binary { op, signed: false, left, right }, Scalar::Bool);
            let [then, otherwise] =
                [(); 2].map(|()| function.add_block(Vec::new(), Terminator::Jump(done, Vec::new())));
            function.blocks[block].terminator = Terminator::Branch { condition, then, otherwise };
            otherwise
        };
        let null = function.emit(*block, Op::Const(0), Scalar::Ref);
        let present = skip_if(function, *block, BinaryOp::Eq, object, null);
        let found = function.emit(present, Op::Descriptor(object), Scalar::Ptr);
        let wanted = function.emit(present, Op::Data(self.web.descriptor), Scalar::Ptr);
        let instance = skip_if(function, present, BinaryOp::Ne, found, wanted);
        let values = self.load(instance, object);
        self.set(instance, &slots, &values);
        *block = done;
        self.get(done, &slots)
    }

    fn load(&mut self, block: BlockId, object: Value) -> Vec<Value> {
        let addresses = self.web.addresses(object).into_iter();
        addresses.map(|(address, scalar)| self.function.emit(block, Op::Load(address), scalar)).collect()
    }

    fn get(&mut self, block: BlockId, slots: &[Slot]) -> Vec<Value> {
        slots
            .iter()
            .map(|&slot| self.function.emit(block, Op::Get(slot), self.function.slots[slot]))
            .collect()
    }

    fn set(&mut self, block: BlockId, slots: &[Slot], values: &[Value]) {
        let sets = slots.iter().zip(values).map(|(&slot, &value)| Inst::effect(Op::Set(slot, value), None));
        self.function.blocks[block].insts.extend(sets);
    }
}
