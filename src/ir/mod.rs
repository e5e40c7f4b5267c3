//! The typed SSA IR. It knows scalars, memory, calls and blocks, and nothing of Python.
//!
//! Lowering leaves local variables in slots, coroutines whole, error paths implicit and references uncounted;
//! the passes settle each in turn, so a backend meets no [`Op::Get`], [`Op::Set`], [`Terminator::Suspend`] or
//! [`Terminator::Raise`].

mod function;
pub mod graph;
mod json;
mod print;
mod switch;
#[cfg(test)]
mod tests;
mod verify;

pub use function::*;
pub(crate) use verify::{Stage, verify};

use rustc_hash::FxHashSet;

use crate::c_abi::Stub;
use crate::effect::{Effect, Service, Threads};
pub use crate::exact::Crossing;
use crate::ids::ids;
pub use crate::ids::{Id, Table};

ids! {
    FuncId = "f";
    PrimitiveId = "p";
    DataId = "d";
    UnitId = "u";
    FileRef = "file";
    /// Accesses of different classes never touch the same memory.
    AliasClass = "a";
}

impl AliasClass {
    /// The exception: bytes that may be those of any class.
    pub const ANY: Self = Self(u32::MAX);
    /// Arrays that passes keep on the stack, such as the columns of a loop over lanes.
    pub(crate) const LANES: Self = Self(u32::MAX - 1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
    /// An address that is not counted.
    Ptr,
    /// A counted object, or null.
    Ref,
}

impl Scalar {
    /// Size, which is also alignment.
    pub fn bytes(self, pointer_bytes: u32) -> u32 {
        match self {
            Self::Bool | Self::I8 => 1,
            Self::I16 => 2,
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 => 8,
            Self::Ptr | Self::Ref => pointer_bytes,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

/// A line of the program's own source. Library code has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
pub struct Location {
    pub file: FileRef,
    pub line: u32,
}

/// A C function of the runtime. It borrows its arguments, returns an owned result and never raises.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Primitive {
    pub symbol: String,
    /// Each with whether C declares it signed, which decides how a narrow integer is extended.
    pub params: Vec<(Scalar, bool)>,
    pub result: Option<(Scalar, bool)>,
    pub pure: bool,
    /// It takes over the reference to its first argument.
    pub steals: bool,
    pub(crate) effect: Effect,
    pub(crate) uses: Option<Service>,
    /// The folder of `runtime/engines/` that has it.
    pub(crate) engine: Option<String>,
    /// What its C does, if postc is to write that.
    pub(crate) stub: Option<Stub>,
    /// Its result is a length, an offset or an address, and so never large.
    pub(crate) gives_size: bool,
}

impl Primitive {
    pub(crate) fn new(
        symbol: String,
        params: Vec<(Scalar, bool)>,
        result: Option<(Scalar, bool)>,
        effect: Effect,
    ) -> Self {
        Self {
            symbol,
            params,
            result,
            pure: effect == Effect::Pure,
            steals: false,
            effect,
            uses: None,
            engine: None,
            stub: None,
            gives_size: false,
        }
    }

    /// An operation on a Python object may run a function whose address the program has taken.
    pub fn may_call_back(&self) -> bool {
        self.effect == Effect::RunsPython
    }

    pub(crate) fn takes_addresses(&self) -> bool {
        self.params.iter().any(|param| matches!(param.0, Scalar::Ptr | Scalar::Ref))
    }

    /// Whether a call changes what other code can read.
    pub(crate) fn writes(&self) -> bool {
        !matches!(self.effect, Effect::Pure | Effect::Allocates | Effect::Polls)
    }

    /// It says whether [`Self::POLLED`] is not zero.
    pub(crate) fn is_poll(&self) -> bool {
        self.effect == Effect::Polls
    }

    pub(crate) const POLLED: &str = "post_interrupt_is_pending";
}

/// The layout of a kind of object: `post_type` in the runtime.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Descriptor {
    pub symbol: String,
    pub id: u32,
    pub size: u32,
    pub item_size: u32,
    pub ref_offsets: Vec<u32>,
    pub item_ref_offsets: Vec<u32>,
    pub name: Option<DataId>,
}

/// The high bits of an id, as `runtime/include/post_core.h` describes them.
impl Descriptor {
    pub(crate) const PASSIVE: u32 = 1 << 24;
    pub(crate) const TRACKED: u32 = 1 << 25;
    pub(crate) const HAS_FINALIZER: u32 = 1 << 26;
    pub(crate) const WEAK_TARGET: u32 = 1 << 27;
    pub(crate) const WEAK_REFERENCE: u32 = 1 << 28;
    pub(crate) const DIES_IN_ORDER: u32 = 1 << 29;
    pub(crate) const ITEMS_DIE_FORWARD: u32 = 1 << 30;

    pub(crate) fn has(&self, flag: u32) -> bool {
        self.id & flag != 0
    }
}

/// What lowering found out about the lives of the program's objects.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lifetimes {
    /// The memory of objects whose deaths can be timed, and so must not be put off.
    pub timed: FxHashSet<AliasClass>,
    /// The memory of objects from which the collector's can be reached.
    pub leading_to_cycles: FxHashSet<AliasClass>,
    /// A release may run an extension's code, and so any function that C has the address of.
    pub releases_call_back: bool,
    /// Some type can hold any number of small objects, so that freeing them may leave much memory idle.
    pub can_hoard: bool,
}

/// What lowering knows of the 64-bit integers in memory. Any other class holds only what the program stores.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    /// Lengths, offsets and addresses.
    pub sizes: FxHashSet<AliasClass>,
    /// C may write them.
    pub foreign: FxHashSet<AliasClass>,
}

impl Words {
    pub fn is_foreign(&self, class: AliasClass) -> bool {
        [AliasClass::ANY, AliasClass::LANES].contains(&class) || self.foreign.contains(&class)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Data {
    /// An immortal str: its UTF-8 and its length in code points.
    Str(Vec<u8>, usize),
    Bytes(Vec<u8>),
    /// A traceback line.
    Site {
        location: Location,
        function: String,
        /// With one, it exists once in the program, so that a unit's text need not hold its line.
        symbol: Option<String>,
    },
    Descriptor(Descriptor),
    /// A descriptor that the runtime defines.
    External(String),
    /// An immortal object with no fields.
    Singleton {
        symbol: String,
        descriptor: DataId,
    },
    /// The code of a function in [`Program::exports`].
    Function(FuncId),
    /// A mutable scalar, zero at start.
    Variable {
        symbol: String,
        scalar: Scalar,
    },
}

/// What the code is for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Machine {
    /// One of `postc targets`.
    pub target: String,
    /// As in `x86_64`.
    pub arch: String,
    pub pointer_bytes: u32,
    /// It must be position-independent, and reach thread data as a shared library does.
    pub is_library: bool,
    /// There is no operating system, and no thread data.
    pub is_bare: bool,
    pub has_debug_info: bool,
    /// Float arithmetic may be fused and reordered.
    pub allows_fast_math: bool,
    /// The backend will put simple loops on vector instructions.
    pub has_vectors: bool,
    /// The backend takes a [`Terminator::Switch`].
    pub has_switches: bool,
    /// Small code matters more than fast code.
    pub prefers_size: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    pub machine: Machine,
    /// Names of the object files. The first holds the library's instances and all shared data.
    pub units: Table<UnitId, String>,
    pub files: Table<FileRef, String>,
    pub functions: Table<FuncId, Function>,
    pub primitives: Table<PrimitiveId, Primitive>,
    pub data: Table<DataId, Data>,
    /// Functions that C calls. All else is removed unless one of them reaches it.
    pub exports: Vec<FuncId>,
    /// Raises `RecursionError`, or what a poll has found.
    pub stack_overflow: FuncId,
    /// Functions poll on entry, so their checks of the stack do not.
    pub(crate) has_signal_handlers: bool,
    /// For a recursive function to call, since a failed check of the stack cannot let a thread run and go on.
    pub(crate) switching_poll: Option<FuncId>,
    pub(crate) threads: Threads,
    pub(crate) lifetimes: Lifetimes,
    pub(crate) words: Words,

    /// How many are numbered.
    pub(crate) alias_classes: u32,
}

impl Program {
    pub const SHARED_UNIT: UnitId = UnitId(0);

    /// For another field of the objects that have a field of this class.
    pub(crate) fn add_alias_class_like(&mut self, sibling: AliasClass) -> AliasClass {
        let class = AliasClass(self.alias_classes);
        self.alias_classes += 1;
        for classes in [&mut self.lifetimes.timed, &mut self.lifetimes.leading_to_cycles] {
            classes.extend(classes.contains(&sibling).then_some(class));
        }
        class
    }

    /// Whether another thread may run the program's code during a call. A library's callers wait for its lock.
    pub(crate) fn may_switch(&self, primitive: &Primitive) -> bool {
        match primitive.effect {
            Effect::Switches if self.machine.is_library && primitive.uses == Some(Service::Lock) => true,
            Effect::Switches | Effect::Blocks | Effect::RunsPython => self.threads != Threads::None,
            _ => false,
        }
    }

    pub(crate) fn needs_collector(&self) -> bool {
        let is_special = |data: &Data| matches!(data, Data::Descriptor(own) if own.id >= Descriptor::PASSIVE);
        self.data.values().any(is_special)
            || self.primitives.values().any(|primitive| primitive.uses == Some(Service::Collector))
    }

    /// Those that code which can run calls, once for each call.
    pub(crate) fn called_primitives(&self) -> impl Iterator<Item = &Primitive> {
        let insts = self.call_groups().into_iter().flatten().flat_map(|id| self.functions[id].insts());
        insts.filter_map(
            |inst| if let Op::Primitive(id, _) = inst.op { Some(&self.primitives[id]) } else { None },
        )
    }

    pub(crate) fn uses(&self, service: Service) -> bool {
        self.called_primitives().any(|primitive| primitive.uses == Some(service))
    }

    /// Error paths must be explicit.
    pub fn block_heat(&self, function: &Function) -> Table<BlockId, Heat> {
        let mut heat = function.blocks.map(|_| Heat::Cold);
        let usual = self.usual_blocks(function);
        let successors = |id: BlockId| function.blocks[id].terminator.successors().collect();
        for component in graph::components(function.blocks.len(), &[Function::ENTRY], successors) {
            let loops = component.len() > 1 && function.heat > Heat::Compact;
            for &block in component.iter().filter(|&&block| usual[block]) {
                heat[block] = if loops { Heat::InLoop } else { function.heat };
            }
        }
        heat
    }

    /// Which blocks can run with no exception raised.
    fn usual_blocks(&self, function: &Function) -> Table<BlockId, bool> {
        let raises = |inst: &Inst| match inst.op {
            Op::Call(callee, _) => self.functions[callee].diverges,
            _ => matches!(inst.op, Op::SetPending(_)),
        };
        let mut usual = function.blocks.map(|_| false);
        let mut pending = vec![Function::ENTRY];
        while let Some(id) = pending.pop() {
            let block = &function.blocks[id];
            if !std::mem::replace(&mut usual[id], true) && !block.insts.iter().any(raises) {
                match block.terminator {
                    Terminator::Invoke { ok, .. } => pending.push(ok),
                    _ => pending.extend(block.terminator.successors()),
                }
            }
        }
        usual
    }

    /// The functions that the exports reach, in groups that call each other, callees first.
    pub fn call_groups(&self) -> Vec<Vec<FuncId>> {
        graph::components(self.functions.len(), &self.exports, |id| self.functions[id].callees().collect())
    }
}
