//! The forms of expressions.

use std::rc::Rc;

use super::types::{ClassId, ClosureId, InstanceId, Ty};
use super::{GeneratorOp, GlobalId, Label, LocalId, Observation, Primitive, Setting};
use crate::diagnostics::Span;
use crate::exact::Crossing;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub ty: Ty,
    pub span: Span,
}

/// A field, by the class that declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldRef {
    pub owner: Ty,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub enum Capture {
    Value(Expr),
    Cell(LocalId),
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// The only value of its type, or all bits zero.
    Zero,
    Bool(bool),
    Int(i128),
    Float(f64),
    /// UTF-8, in which a lone surrogate takes three bytes.
    Str(Rc<[u8]>),
    Bytes(Rc<[u8]>),
    /// Read as the expression's type, which may be narrower than the variable's.
    Local(LocalId),
    Global(GlobalId),
    LocalIsSet(LocalId),
    GlobalIsSet(GlobalId),
    Closure(ClosureId, Vec<Capture>),
    /// A container, and the calls that fill it; each takes the container and then its own arguments.
    Display(Box<Expr>, Vec<(InstanceId, Vec<Expr>)>),
    /// Evaluates its operands in order.
    Apply(Op, Vec<Expr>),
    /// Has the value of its last expression.
    Block(Vec<Expr>),
    If(Box<[Expr; 3]>),
    Loop(Box<Expr>),
    Labeled(Label, Box<Expr>),
    /// Goes to the end of the labelled expression.
    Break(Label),
    Try(Box<Try>),
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Expr,
    /// Runs, unprotected, however the body is left except by an exception.
    pub on_exit: Option<Expr>,
    pub caught: LocalId,
    pub handler: Expr,
    /// `None` for the compiler's own bookkeeping.
    pub clause: Option<Clause>,
}

/// What in the source a handler stands for.
#[derive(Clone, Debug)]
pub enum Clause {
    /// With the classes that it may catch.
    Except(Vec<Ty>),
    Finally,
    With,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arith {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
}

/// A question about an object's type at run time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    Exactly(Ty),
    Subtype(Ty),
    /// An instance of the class, with any type arguments.
    Class(ClassId),
    FixedTuple,
}

#[derive(Clone, Debug)]
pub enum Op {
    Call(InstanceId),
    /// Where C can call the instance.
    FunctionAddress(InstanceId),
    Primitive(Rc<Primitive>),
    SetLocal(LocalId),
    Unset(LocalId),
    SetGlobal(GlobalId),
    /// This and `UnsetField` follow a store, or a test that it is set.
    UnsetGlobal(GlobalId),
    /// Evaluates its operand, at any end of which the local dies.
    Scoped(LocalId),
    /// Ends the lives that the program could see end. If there are any, it then evaluates its operand.
    Finalize,
    /// Does nothing but say this of its operand's type.
    Observe(Observation),
    Field(FieldRef),
    /// The object, then the value.
    SetField(FieldRef),
    UnsetField(FieldRef),
    FieldIsSet(FieldRef),
    Tuple,
    Element(usize),
    /// Changes how a value is held: into or out of a union or a box. Narrowing is not checked.
    Convert,
    /// The same scalars as another type.
    Retype,
    /// Between an `int` and a `Word`.
    ToWord,
    FromWord,
    /// Whether a union holds this member, or an `object` holds `None`.
    Holds(Ty),
    Test(Test),
    /// The condition of one step of a dispatcher: whether its operand, of which `declared` is known, has the
    /// exact type. One of them holds. `rewrite` replaces it.
    Case {
        declared: Ty,
        exact: Ty,
    },
    /// A `bool` that `rewrite` decides. Both branches of a test of it are checked.
    Setting(Setting),
    /// Whether two references are the same.
    Identical,
    TypeName,
    Address,
    /// An instance with zero fields.
    New,
    NewItems(Ty),
    LoadItem,
    StoreItem,
    CopyItems(Ty),
    MoveItems(Ty),
    /// A number at an address and an offset in bytes.
    LoadRaw,
    StoreRaw,
    /// Keeps what an object owns from being freed before this point.
    KeepAlive,
    /// A closure's capture, by position.
    Captured(usize),
    /// The closure, then the value.
    SetCaptured(usize),
    Generator(GeneratorOp),
    /// Machine arithmetic on two operands of one type.
    Arith(Arith),
    /// Signed arithmetic that calls the function when it overflows.
    Checked(Arith, InstanceId),
    Overflows(Arith),
    /// Python's operator on ints of any size. A divisor is not zero, and a count not negative.
    Exact(Arith),
    Cross(Crossing),

    Not,
    Negate,
    Abs,
    Sqrt,
    Cast,
    BitCast,
    Unlikely,
    Return,
    /// `traced`: this line joins the traceback.
    Throw {
        traced: bool,
    },
    Unreachable,
}
