//! What an instance is made from. Equal sources give one instance, so each holds all that its body depends on,
//! apart from facts.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use ruff_python_ast as ast;

use super::facts::SharedId;
use crate::resolve::ModuleId;
use crate::tree::GlobalId;
use crate::tree::types::{ClassId, DefId, Name, Ty};
use crate::typeck::declare::Scope;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source<'a> {
    Def {
        def: DefId,
        scope: Scope,
        params: Vec<Ty>,
    },
    Closure(Rc<Closure<'a>>),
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

/// A nested function or a generator expression, with the types of what it captures.
#[derive(PartialEq, Eq, Hash)]
pub struct Closure<'a> {
    pub code: Nested<'a>,
    pub scope: Scope,
    /// In the order of the closure's fields. Those that are no variables have no name.
    pub captures: Vec<(Name, Captured)>,
    /// The capture that `super()` means.
    pub receiver: Option<Name>,
}

#[derive(PartialEq, Eq, Hash)]
pub enum Nested<'a> {
    Def {
        def: DefId,
        /// Its name means the closure itself, and not a variable.
        names_itself: bool,
    },
    Generator {
        node: GeneratorNode<'a>,
        /// What its first loop runs through, which is its parameter.
        iterator: Captured,
        item_hint: Option<Ty>,
        /// It runs to its end, or is dropped, before any more of its maker does.
        is_consumed: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Captured {
    Value(Ty),
    /// Its type is a fact, since it may come to include the closure's own.
    Shared(SharedId),
}

/// Compared by where it is.
#[derive(Clone, Copy)]
pub struct GeneratorNode<'a>(pub &'a ast::ExprGenerator);

impl PartialEq for GeneratorNode<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for GeneratorNode<'_> {}

impl Hash for GeneratorNode<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.range.hash(state);
    }
}

/// An operation on a value whose exact type is known only at run time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dispatch {
    pub receiver: Ty,
    pub action: Action,
    pub args: Vec<(Option<Name>, Ty)>,
    pub result: Ty,
    /// A module on the caller's side of the library, for private names.
    pub viewpoint: ModuleId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Call(Name),
    Get(Name),
    Set(Name),
    /// Calls the value itself.
    Invoke,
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
    /// Gives a class without its type arguments.
    Erase,
    IsSubclass,
    HasSubclass,
    Satisfies(ClassId),
    HasInstance,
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
