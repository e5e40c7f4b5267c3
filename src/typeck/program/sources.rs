//! What an instance is made from. Equal sources give one instance, so each holds all that its body depends on,
//! apart from facts.

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use super::Pattern;
use crate::resolve::ModuleId;
use crate::tree::GlobalId;
use crate::tree::types::{ClassId, ClosureId, DefId, Name, Ty};
use crate::typeck::declare::Scope;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    Def {
        def: DefId,
        scope: Scope,
        params: Vec<Ty>,
    },
    Closure(ClosureCall),
    TopLevel(ModuleId),
    /// Computes a global on first use.
    Lazy(GlobalId),
    Dispatch(Dispatch),
    Adapter(Adapter),
    Entry,
    /// Has a result and no code.
    Question(Question),
}

/// A piece of source, and the turn of each unrolled loop around it.
pub type Site = (u32, Vec<usize>);

/// The body of a closure, for one set of arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ClosureCall {
    pub closure: ClosureId,
    /// The closure's, with its own type parameters.
    pub scope: Scope,
    pub params: Vec<Ty>,
    /// What the caller would like an inferred result to be, which settles what `lambda: []` gives.
    pub hint: Option<Ty>,
}

/// An operation on a value whose exact type is known only at run time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dispatch {
    pub receiver: Ty,
    pub action: Action,
    /// The name of a spread one is its stars.
    pub args: Vec<(Option<Name>, Ty)>,
    /// `UNKNOWN` for the union of what the cases give, which is a fact.
    pub result: Ty,
    /// A module on the caller's side of the library, for private names.
    pub viewpoint: ModuleId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Call(Name),
    /// The same, passing over the program's classes.
    CallBuiltIn(Name),
    Get(Name),
    Set(Name),
    Delete(Name),
    /// Calls this very method, as compiled for the value's class.
    Run(DefId),
    /// Calls the value itself.
    Invoke,
    /// The same, but raises if the value cannot take the arguments.
    Try,
    /// The same, without the first argument unless the value is a function that becomes a method.
    TryAsMethod,
    /// Gives the function behind this method.
    FunctionOf(Name),
    /// The arguments are the name, and any value to assign.
    Reflect(Access, Pattern),
    /// Passes the value to the function that is the first argument.
    Visit,
    /// Calls an operator's method, which may decline.
    Ask {
        name: Name,
        only_truth: bool,
    },
    /// Is the other operand for that method of the first argument.
    Answer {
        name: Name,
        /// The caller has tested that the value is an instance of this class.
        only: Option<ClassId>,
    },
    /// Whether the right operand, with this reflected method, is asked first.
    Yields(Name),
    Contains,
    TypeOf,
    Replace,
    /// What `object.__new__` does for a class, and `__init__` for what some `__new__` gave.
    Allocate,
    Initialize,
    /// Gives a class without its type arguments.
    Erase,
    IsSubclass,
    HasSubclass,
    Satisfies(ClassId),
    HasInstance,
    /// The types that lack the operation have no case.
    Use(Use),
}

/// What is done with an `Any`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    Get(Name),
    Set(Name),
    Delete(Name),
    Call(Name),
    Invoke,
    /// The arguments of these three are an index or the parts of a slice, and then any item to store.
    Item,
    SetItem,
    DeleteItem,
    Contains,
    Unary(UnaryOp),
    /// The argument is the other operand.
    Binary {
        op: Operator,
        in_place: bool,
        is_right: bool,
    },
    Compare {
        op: CmpOp,
        is_right: bool,
    },
    /// Gives the value as the dispatcher's result.
    As,
    /// Passes the value to a function of the library, which stands in its place among the arguments.
    Argument {
        at: usize,
        name: Name,
    },
    IsInstance,
    HasInstance,
    /// As `Action::Visit`. The types that the function does not suit raise `TypeError` with this message.
    Visit(Name),
}

/// A use of an attribute by its name. The `Own` ones see only what `vars` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Gives the missing value if there is none.
    Get,
    /// Raises if there is none.
    Require,
    Has,
    Set,
    /// Without a call of `__setattr__`.
    Store,
    Delete,
    /// Without a call of `__delattr__`.
    Discard,
    GetOwn,
    HasOwn,
    SetOwn,
    DeleteOwn,
    Names,
}

/// Stands between a library's callers and one of its exports.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Adapter {
    pub def: DefId,
    /// The class of a method.
    pub owner: Option<Ty>,
    pub caller: Caller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    C,
    Python,
}

/// What an operation gives for operands of these types, which can take overloads and inferred results to tell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Question {
    /// A turn of a loop over it.
    Element(Ty),
    Item {
        container: Ty,
        key: Ty,
    },
    Call {
        callee: Ty,
        args: Vec<Ty>,
        hint: Option<Ty>,
    },
}
