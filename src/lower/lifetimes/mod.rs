//! Which deaths a program can see, and which of its objects can form cycles.
//!
//! Most objects die at their last use, and nothing can tell. Lowering gives the others CPython's lifetimes.

mod frames;
mod heap;
mod sharing;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Record;
use crate::ir::Descriptor;
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{Class, Function, GeneratorOp, Kind, Local, Observation, Op, Program};
pub use frames::frame_variables;
use heap::{Heap, Node, held_in};

/// What a program can tell of the death of a value, or of something that only it keeps alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Death {
    #[default]
    Unseen,
    /// That it came too soon: its address is known.
    Early,
    /// When it came: a file closes.
    Timed,
    /// The order of several: an extension's code runs, or a weak reference goes.
    Ordered,
    /// The program's own code runs.
    Finalized,
}

pub struct Lifetimes {
    deaths: FxHashMap<Node, Death>,
    /// The high bits of each descriptor's id.
    flags: FxHashMap<Record, u32>,
    leading_to_cycles: FxHashSet<Node>,
    /// The library's functions that may drop the last reference to an object that has a finalizer.
    finalizing: FxHashSet<InstanceId>,
    /// Some type can hold any number of small objects.
    pub can_hoard: bool,
}

impl Lifetimes {
    pub fn new(program: &Program) -> Self {
        let mut heap = Heap::new(program, &sharing::late_stores(program));
        if let Some(python) = &program.python {
            python.proxy.iter().for_each(|&proxy| heap.add_late_edge(object(python.any), Node::Value(proxy)));
        }
        let mut flags = FxHashMap::<_, u32>::default();
        let seen = seen_deaths(program, &heap, &mut flags);
        add_tracebacks(program, &mut heap, &seen);
        let mut deaths = FxHashMap::default();
        for death in [Death::Early, Death::Timed, Death::Ordered, Death::Finalized] {
            let records = seen.iter().filter(|(_, own)| *own == death).map(|(record, _)| *record);
            deaths.extend(heap.reaching(records).into_iter().map(|node| (node, death)));
        }
        let recursive = heap.recursive_records();
        for &(record, _) in recursive.iter().filter(|(_, is_cyclic)| *is_cyclic) {
            *flags.entry(record).or_default() |= cycle_flag(program, record);
        }
        track_retyped(program, &mut flags);
        let tracked = flags.iter().filter(|&(_, flags)| flags & Descriptor::TRACKED != 0);
        let leading_to_cycles = heap.reaching(tracked.map(|(&record, _)| record));
        let holds_many = |ty: Ty| program.types.holds_references(ty);
        let can_hoard = program.classes.values().any(|class| class.items.is_some_and(holds_many))
            || recursive
                .iter()
                .any(|&(record, _)| !matches!(record, Record::Of(ty) if program.is_exception(ty)));
        let mut lifetimes =
            Self { deaths, flags, leading_to_cycles, finalizing: FxHashSet::default(), can_hoard };
        lifetimes.add_order_flags(program);
        lifetimes.find_finalizing(program);
        lifetimes
    }

    pub fn of_value(&self, ty: Ty) -> Death {
        self.deaths.get(&Node::Value(ty)).copied().unwrap_or_default()
    }

    pub fn flags(&self, record: Record) -> u32 {
        self.flags.get(&record).copied().unwrap_or_default()
    }

    pub fn needs_collector(&self) -> bool {
        self.flags.values().any(|&flags| flags != 0)
    }

    pub fn leads_to_cycles(&self, ty: Ty) -> bool {
        self.leading_to_cycles.contains(&Node::Value(ty))
    }

    pub fn may_finalize(&self, callee: InstanceId) -> bool {
        self.finalizing.contains(&callee)
    }

    /// Fields die first to last. So do a dict's items, but not those of a list or a tuple.
    fn add_order_flags(&mut self, program: &Program) {
        for (&node, &death) in &self.deaths {
            let Node::Object(record @ Record::Of(ty)) = node else { continue };
            // The flag also has the collector look sooner, before cycles use up the process's descriptors.
            let is_tracked = self.flags(record) & Descriptor::TRACKED != 0;
            if death < if is_tracked { Death::Timed } else { Death::Ordered } {
                continue;
            }
            let flags = match program.classes.get(&ty) {
                Some(class) if class.external.is_some() => 0,
                Some(class) if class.items.is_some() => Descriptor::DIES_IN_ORDER,
                Some(class) if class.collection.is_some() => 0,
                Some(_) if has_buffer(program, ty) => {
                    Descriptor::DIES_IN_ORDER | Descriptor::ITEMS_DIE_FORWARD
                }
                Some(_) => Descriptor::DIES_IN_ORDER,
                None if matches!(program.types[ty], Type::Generator(..)) => Descriptor::DIES_IN_ORDER,
                None => 0,
            };
            *self.flags.entry(record).or_default() |= flags;
        }
    }

    /// The program's own functions run finalizers themselves. An exception dies in its handler, which is theirs.
    fn find_finalizing(&mut self, program: &Program) {
        if program.finalizers.is_none() {
            return;
        }
        let (mut pending, mut callers) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        let is_library = |function: &Function| function.module.is_none() && function.result != Ty::NEVER;
        for (&id, function) in program.functions.iter().filter(|(_, function)| is_library(function)) {
            function.body.walk(&mut |expr| {
                let is_error = |&member: &Ty| member == Ty::NONE || program.is_exception(member);
                if self.of_value(expr.ty) == Death::Finalized
                    && !program.types.members(expr.ty).iter().all(is_error)
                {
                    pending.push(id);
                }
                match &expr.kind {
                    Kind::Apply(Op::Call(callee), _) => callers.entry(*callee).or_default().push(id),
                    Kind::Apply(Op::Generator(GeneratorOp::Resume), operands) => {
                        if let Type::Generator(callee, _) = program.types[operands[0].ty] {
                            callers.entry(callee).or_default().push(id);
                        }
                    }
                    _ => {}
                }
            });
        }
        while let Some(id) = pending.pop() {
            if self.finalizing.insert(id) {
                pending.extend(callers.remove(&id).unwrap_or_default());
            }
        }
    }
}

fn object(ty: Ty) -> Node {
    Node::Object(Record::Of(ty))
}

fn is_buffer(class: &Class) -> bool {
    class.items.is_some() && class.collection.is_none()
}

fn has_buffer(program: &Program, ty: Ty) -> bool {
    let mut fields = program.types.ancestry(ty).flat_map(|owner| &program.classes[&owner].fields);
    fields.any(|field| program.classes.get(&field.ty).is_some_and(is_buffer))
}

/// A buffer belongs to its container, so the collector looks through it. C makes the external classes.
fn cycle_flag(program: &Program, record: Record) -> u32 {
    let Record::Of(ty) = record else { return Descriptor::TRACKED };
    match program.classes.get(&ty) {
        Some(class) if class.external.is_some() => 0,
        Some(class) if is_buffer(class) => Descriptor::PASSIVE,
        _ => Descriptor::TRACKED,
    }
}

fn observed(program: &Program) -> FxHashSet<(Observation, Ty)> {
    let mut observed = FxHashSet::default();
    for function in program.functions.values() {
        function.body.walk(&mut |expr| {
            if let Kind::Apply(Op::Observe(observation), operands) = &expr.kind {
                observed.insert((*observation, operands[0].ty));
            }
        });
    }
    observed
}

/// A tracked object has links before it, which it can neither gain nor lose when its class changes.
fn track_retyped(program: &Program, flags: &mut FxHashMap<Record, u32>) {
    let retyped =
        observed(program).into_iter().filter(|(observation, _)| *observation == Observation::Retyped);
    let records: Vec<_> = retyped.map(|(_, ty)| Record::Of(ty)).collect();
    let shared = records.iter().filter_map(|record| flags.get(record)).fold(0, |all, own| all | own);
    flags.extend(records.into_iter().filter(|_| shared != 0).map(|record| (record, shared)));
}

/// The records whose own deaths can be seen.
fn seen_deaths(program: &Program, heap: &Heap, flags: &mut FxHashMap<Record, u32>) -> Vec<(Record, Death)> {
    let mut seen = Vec::new();
    let mut flag = |record, flag| *flags.entry(record).or_default() |= flag | Descriptor::TRACKED;
    for (&ty, class) in &program.classes {
        let is_python = program.python.as_ref().is_some_and(|python| python.any == ty);
        seen.extend(
            class
                .is_resource
                .then_some((Record::Of(ty), if is_python { Death::Ordered } else { Death::Timed })),
        );
        if class.has_finalizer {
            seen.push((Record::Of(ty), Death::Finalized));
            flag(Record::Of(ty), Descriptor::HAS_FINALIZER);
        }
    }
    for function in program.functions.values().filter(|function| function.has_finalizer()) {
        seen.push((Record::Of(function.result), Death::Finalized));
        flag(Record::Of(function.result), Descriptor::HAS_FINALIZER);
    }
    let weak_death = if program.finalizers.is_some() { Death::Finalized } else { Death::Ordered };
    for (observation, ty) in observed(program) {
        for record in heap.records_of(ty) {
            let can_be_weak = matches!(record, Record::Of(ty) if program.types.is_heap(ty))
                && cycle_flag(program, record) == Descriptor::TRACKED;
            match observation {
                Observation::Address => seen.push((record, Death::Early)),
                Observation::Retyped => {}
                Observation::WeakTarget if !can_be_weak => {}
                Observation::WeakTarget => {
                    seen.push((record, weak_death));
                    flag(record, Descriptor::WEAK_TARGET);
                }
                // One that is dead makes no callback.
                Observation::WeakReference => {
                    seen.push((record, Death::Ordered));
                    flag(record, Descriptor::WEAK_REFERENCE);
                }
            }
        }
    }
    seen
}

/// An exception keeps the variables of each frame that it leaves, where their deaths can be timed.
fn add_tracebacks(program: &Program, heap: &mut Heap, seen: &[(Record, Death)]) {
    let timed =
        heap.reaching(seen.iter().filter(|(_, death)| *death >= Death::Timed).map(|(record, _)| *record));
    let own = program.functions.values().filter(|function| function.module.is_some());
    let mut kept = FxHashSet::default();
    for function in own {
        // The name of an `except` clause is gone before its frame is left.
        let mut caught = FxHashSet::default();
        function.body.walk(&mut |expr| {
            if let Kind::Apply(Op::Unset(local), _) = expr.kind {
                caught.extend(program.is_exception(function.locals[local].ty).then_some(local));
            }
        });
        let variables =
            function.locals.iter().filter(|(id, local)| is_variable(local) && !caught.contains(id));
        kept.extend(variables.map(|(_, local)| held_in(local)).filter(|held| timed.contains(held)));
    }
    for record in heap.records_of(program.exception) {
        kept.iter().for_each(|&held| heap.add_late_edge(Node::Object(record), held));
    }
}

/// It has a name in a function's source.
pub fn is_variable(local: &Local) -> bool {
    !local.name.is_empty() && local.global.is_none()
}
