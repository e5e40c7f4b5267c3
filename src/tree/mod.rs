//! The typed tree: what type checking makes of a program, and all that lowering needs.
//!
//! Every generic is instantiated and every operator, loop and pattern is spelled out in calls and a few
//! forms of control. Statements are expressions of type `None`.

mod arrays;
mod builders;
pub mod demanded_bits;
mod expr;
mod generators;
pub mod interface;
mod queries;
pub mod special;
pub mod types;

use rustc_hash::FxHashMap;

pub use self::expr::{Arith, Capture, Clause, Expr, FieldRef, Kind, Op, Test, Try};
pub use self::generators::{Generator, GeneratorKind, GeneratorOp, Port};
use self::types::{ClosureId, InstanceId, Name, Ty, Types};
use crate::c_abi::Stub;
use crate::diagnostics::Span;
use crate::effect::{Effect, Service, Threads};
use crate::ids::{IndexSet, Table, ids};

ids! {
    LocalId = "l";
    GlobalId = "g";
    Label = "label";
}

pub struct Program {
    pub types: Types,
    /// What the entry reaches. Until `rewrite` has run, also what it may come to reach.
    pub functions: FxHashMap<InstanceId, Function>,
    pub entry: InstanceId,
    /// What a library's callers reach it through.
    pub exports: Vec<InstanceId>,
    pub stack_overflow: InstanceId,
    pub globals: FxHashMap<GlobalId, Global>,
    pub classes: FxHashMap<Ty, Class>,
    pub closures: Table<ClosureId, ClosureLayout>,
    /// The types that objects can have at run time, each class directly before its subclasses.
    pub runtime_types: Vec<RuntimeType>,
    /// An array may have the bytes of a bytearray as its elements.
    pub shares_bytes: bool,
    /// The types that are converted to each dynamic type.
    pub flows: FxHashMap<Ty, Vec<Ty>>,
    /// `BaseException`.
    pub exception: Ty,
    pub finalizers: Option<Finalizers>,
    pub python: Option<Python>,
    /// `None` in a library, which leaves signals to its host.
    pub interrupts: Option<Interrupts>,
    pub operators: FxHashMap<InstanceId, Operator>,
    pub has_exact_ints: bool,
    /// `rewrite` finds this.
    pub threads: Threads,
}

impl Program {
    pub fn is_exception(&self, ty: Ty) -> bool {
        self.types.ancestry(ty).any(|base| base == self.exception)
    }

    /// The classes whose fields an instance has.
    pub fn field_owners(&self, class: Ty) -> IndexSet<Ty> {
        let lenders =
            self.types.ancestry(class).filter_map(|base| self.classes.get(&base)).flat_map(|it| &it.lenders);
        self.types.ancestry(class).chain(lenders.copied()).collect()
    }

    /// The functions that are called although no expression names them.
    pub fn roots(&self) -> impl Iterator<Item = InstanceId> {
        let finalizers = self.finalizers.into_iter().flat_map(Finalizers::both);
        let others = self.exports.iter().copied().chain(finalizers).chain(self.switching_poll());
        [self.entry, self.stack_overflow].into_iter().chain(others)
    }

    /// What a recursive function calls to let other threads run, unless every function polls.
    pub fn switching_poll(&self) -> Option<InstanceId> {
        self.interrupts.filter(|it| self.threads != Threads::None && !it.has_handlers).map(|it| it.poll)
    }

    /// These functions and all that they may call, short of any that `includes` refuses.
    pub fn called_from(
        &self,
        roots: impl IntoIterator<Item = InstanceId>,
        includes: impl Fn(&Function) -> bool,
    ) -> impl Iterator<Item = &Function> {
        let (mut found, mut visited) = (IndexSet::from_iter(roots), 0);
        std::iter::from_fn(move || {
            loop {
                let function = &self.functions[found.get_index(visited)?];
                visited += 1;
                if includes(function) {
                    function.body.walk(&mut |expr| expr.each_callee(&self.types, |id| _ = found.insert(id)));
                    return Some(function);
                }
            }
        })
    }
}

/// What a program that polls needs of the library: see `stdlib/_builtins/interrupts.py`.
#[derive(Clone, Copy)]
pub struct Interrupts {
    pub poll: InstanceId,
    /// Takes the place of the program's, since a check of the stack also polls.
    pub stack_overflow: InstanceId,
    /// The classes that a poll raises.
    pub errors: [Ty; 2],
    /// A poll may run a signal's handler and return, which a failed check of the stack cannot.
    pub has_handlers: bool,
}

/// A function of the library that is an operator of numbers.
#[derive(Clone, Copy)]
pub struct Operator {
    pub kind: IntOperator,
    /// The same modulo 2**64, for one that raises when an `int` overflows.
    pub wrapping: Option<InstanceId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IntOperator {
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    /// To an integer type that may not hold the value.
    Convert,
}

/// A fact about the whole program that the library can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    ErrorsArePlain,
    HasFinalizers,
    HasThreads,
    Polls,
}

/// For a program that has any: see `stdlib/_builtins/finalizers.py`.
#[derive(Clone, Copy)]
pub struct Finalizers {
    pub run_waiting: InstanceId,
    pub run_exit_tasks: InstanceId,
    /// The dynamic type that `run_waiting` is given each object as.
    pub waiting: Ty,
}

impl Finalizers {
    pub fn both(self) -> [InstanceId; 2] {
        [self.run_waiting, self.run_exit_tasks]
    }
}

/// For a program that holds Python's objects.
pub struct Python {
    pub any: Ty,
    /// The class through which they hold native values, if the collector can follow that.
    pub proxy: Option<Ty>,
    pub has_extensions: bool,
}

pub struct ClosureLayout {
    pub captures: Vec<Local>,
    /// The type of its last field, which holds the attributes that the program gives it.
    pub attributes: Ty,
}

pub struct Global {
    pub name: String,
    pub ty: Ty,
    /// Outside its module's top level.
    pub is_read: bool,
}

pub struct Class {
    /// Without those of the bases.
    pub fields: Vec<Field>,
    /// Other classes whose fields it has too, since a subclass of both needs one field for a name in each.
    pub lenders: Vec<Ty>,
    /// It is not the library's.
    pub is_own: bool,
    /// The C descriptor, when the runtime makes the instances.
    pub external: Option<String>,
    /// The type of the items that follow the fields.
    pub items: Option<Ty>,
    pub collection: Option<Collection>,
    /// A program can see an instance die.
    pub is_resource: bool,
    /// It has `__del__`.
    pub has_finalizer: bool,
}

/// The containers whose items die last first. Those of a tuple never change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collection {
    List,
    Tuple,
}

/// How an object's life can be seen from outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Observation {
    Address,
    WeakTarget,
    WeakReference,
    /// An object may change its class to or from this one.
    Retyped,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub ty: Ty,
    /// It records whether it has been assigned.
    pub tracked: bool,
}

pub struct RuntimeType {
    pub ty: Ty,
    /// Its `__name__`.
    pub name: String,
    /// Tells it from every other type.
    pub full_name: String,
    /// A fixed tuple or a NamedTuple.
    pub is_fixed_tuple: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Inlining {
    #[default]
    BySize,
    Always,
    Never,
    Cold,
    Compact,
    /// `@for_each_index`.
    Turn,
}

#[derive(Clone, Debug, Default)]
pub struct Primitive {
    pub symbol: String,
    pub effect: Effect,
    pub uses: Option<Service>,
    /// The folder of `runtime/engines/` that has it.
    pub engine: Option<String>,
    /// What its C does, if postc is to write that.
    pub stub: Option<Stub>,
    pub steals: bool,
}

pub struct Function {
    pub name: String,
    /// Tells it from every other instance.
    pub full_name: String,
    /// The module whose object file holds it; `None` for the library's and the compiler's own.
    pub module: Option<String>,
    pub span: Span,
    pub inlining: Inlining,
    /// It has native numerics in a program that has not: a kernel, or what serves one.
    pub is_kernel: bool,
    pub locals: Table<LocalId, Local>,
    pub params: Vec<LocalId>,
    /// A nested function's first parameter is its closure, from which these locals are filled.
    pub captures: Option<Vec<LocalId>>,
    pub result: Ty,
    pub generator: Option<Generator>,
    pub body: Expr,
}

impl Function {
    /// Whether it makes a generator that must be closed when it is dropped.
    pub fn has_finalizer(&self) -> bool {
        self.generator.is_some_and(|generator| generator.has_finalizer)
    }
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub ty: Ty,
    /// Shared with a nested function that must see later assignments.
    pub in_cell: bool,
    /// It records whether it has been assigned.
    pub tracked: bool,
    pub global: Option<GlobalId>,
}
