//! What a call from outside must arrange before a function runs, found from all that the function reaches.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::effect::{Effect, Service};
use crate::ids::Table;
use crate::ir::{
    Block, BlockId, Data, Descriptor, FuncId, Function, Heat, Inst, Op, Primitive, Program, Scalar,
    Terminator, graph,
};

/// The functions of libm that need not round correctly.
const TRANSCENDENTAL: &str = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 hypot \
    lgamma log log10 log1p log2 pow sin sinh tan tanh tgamma";

#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// It changes a module's variable, or counts references to what one holds.
    lock: bool,
    streams: bool,
    /// It works on Python objects.
    python: bool,
    /// It works on objects that the collector may look at.
    collects: bool,
    recurses: bool,
    loops: bool,
    pub is_transcendental: bool,
}

impl Needs {
    fn add(&mut self, other: Self) {
        self.lock |= other.lock;
        self.streams |= other.streams;
        self.python |= other.python;
        self.collects |= other.collects;
        self.recurses |= other.recurses;
        self.loops |= other.loops;
        self.is_transcendental |= other.is_transcendental;
    }

    pub fn takes_lock(self) -> bool {
        self.lock || self.streams || self.python || self.collects
    }

    /// As the flags of `runtime/library/library.h`. `shares_objects`: Python can see the arguments change.
    pub fn flags(self, shares_objects: bool) -> String {
        // Python may drop a native object at any time, with the GIL alone.
        let keeps_gil = self.python || self.collects || shares_objects;
        let flags = [
            (self.takes_lock() || shares_objects, "POST_NEEDS_LOCK"),
            (self.streams, "POST_NEEDS_STREAMS"),
            (self.recurses, "POST_NEEDS_STACK"),
            ((self.loops || self.recurses) && !keeps_gil, "POST_IS_LONG"),
        ];
        let names: Vec<_> = flags.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect();
        if names.is_empty() { "0".into() } else { names.join(" | ") }
    }
}

/// Unless the program `holds_python` objects itself, a dispatcher's case for one is never taken.
pub fn of_functions(program: &Program, holds_python: bool) -> Table<FuncId, Needs> {
    let mut all = program.functions.map(|_| Needs::default());
    // Until the passes split it, a generator's code is all in the function that makes it.
    let makers: FxHashMap<_, _> = program
        .functions
        .iter()
        .filter_map(|(id, function)| Some((function.coroutine.as_ref()?.resumer, id)))
        .collect();
    let callees =
        |id: FuncId| program.functions[id].callees().chain(makers.get(&id).copied()).collect::<Vec<_>>();
    for group in graph::components(all.len(), &program.call_groups().concat(), callees) {
        let mut needs = Needs::default();
        for (id, function) in group.iter().map(|&id| (id, &program.functions[id])) {
            needs.add(own_needs(function, program));
            needs.python &= holds_python;
            for callee in callees(id) {
                needs.recurses |= group.contains(&callee);
                needs.add(all[callee]);
            }
        }
        for id in group {
            // Making an error's message is no reason to let go of the interpreter.
            let is_usual = program.functions[id].heat != Heat::Cold;
            all[id] = Needs { loops: needs.loops && is_usual, recurses: needs.recurses && is_usual, ..needs };
        }
    }
    all
}

/// The symbols of the optimised functions that only compute: they cannot raise, and use nothing of the thread's.
pub fn pure_functions(program: &Program) -> FxHashSet<&str> {
    let mut pure = FxHashSet::default();
    for id in program.call_groups().concat() {
        let function = &program.functions[id];
        let only_computes = |inst: &Inst| match inst.op {
            Op::Primitive(id, _) => program.primitives[id].pure,
            Op::Call(callee, _) => pure.contains(program.functions[callee].symbol.as_str()),
            Op::StackExhausted | Op::Trace(_) => false,
            _ => true,
        };
        let goes_on = |block: &Block| {
            matches!(
                block.terminator,
                Terminator::Jump(..)
                    | Terminator::Branch { .. }
                    | Terminator::Switch { .. }
                    | Terminator::Return(_)
            )
        };
        let mut results = function.insts().flat_map(|inst| &inst.results).chain(function.params());
        if function.insts().all(only_computes)
            && function.blocks.values().all(goes_on)
            && results.all(|&value| function.values[value] != Scalar::Ref)
        {
            pure.insert(function.symbol.as_str());
        }
    }
    pure
}

/// An adapter for Python converts values with the GIL held, so only the program's own functions count.
pub fn of_work(adapter: FuncId, program: &Program, all: &Table<FuncId, Needs>) -> Needs {
    let function = &program.functions[adapter];
    let mut needs = own_needs(function, program);
    let own = function.callees().filter(|&callee| program.functions[callee].location.is_some());
    own.for_each(|callee| needs.add(all[callee]));
    needs
}

/// Of all the functions whose addresses the program takes.
pub fn of_callbacks(program: &Program, all: &Table<FuncId, Needs>) -> Needs {
    let mut needs = Needs::default();
    for data in program.data.values() {
        if let Data::Function(id) = *data {
            needs.add(all[id]);
        }
    }
    needs
}

fn own_needs(function: &Function, program: &Program) -> Needs {
    let (mut needs, mut variables) = (Needs::default(), FxHashSet::default());
    for inst in function.insts() {
        match inst.op {
            Op::Data(id) if let Data::Variable { scalar, .. } = program.data[id] => {
                needs.lock |= scalar == Scalar::Ref;
                variables.insert(inst.results[0]);
            }
            Op::Primitive(id, _) => {
                let Primitive { symbol, effect, uses, .. } = &program.primitives[id];
                needs.streams |= *uses == Some(Service::Streams);
                needs.lock |= *uses == Some(Service::Lock);
                needs.collects |= *uses == Some(Service::Collector);
                needs.python |= *effect == Effect::RunsPython;
                needs.is_transcendental |= TRANSCENDENTAL.split(' ').any(|name| name == symbol);
            }
            Op::New { descriptor, .. } if let Data::Descriptor(made) = &program.data[descriptor] => {
                needs.collects |= made.has(Descriptor::TRACKED);
            }
            // An error's arguments could be anything.
            Op::Load(address) | Op::Store { address, .. } if function.heat != Heat::Cold => {
                needs.collects |= program.lifetimes.leading_to_cycles.contains(&address.class);
            }
            _ => {}
        }
    }
    needs.lock |= function
        .insts()
        .any(|inst| matches!(inst.op, Op::Store { address, .. } if variables.contains(&address.base)));
    let successors = |id: BlockId| function.blocks[id].terminator.successors().collect();
    needs.loops = graph::components(function.blocks.len(), &[Function::ENTRY], successors)
        .iter()
        .any(|part| part.len() > 1);
    needs
}
