//! The typed tree: what type checking makes of a program, and all that lowering needs.
//!
//! Every generic is instantiated and every operator, loop and pattern is spelled out in calls and a few
//! forms of control. Statements are expressions of type `None`.

mod arrays;
pub mod demanded_bits;
pub mod interface;
pub mod special;
pub mod types;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::types::{ClassId, InstanceId, Name, Ty, Type, Types};
use crate::diagnostics::Span;
use crate::effect::{Effect, Service};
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
}

impl Program {
    pub fn is_exception(&self, ty: Ty) -> bool {
        self.types.ancestry(ty).any(|base| base == self.exception)
    }

    /// The functions that are called although no expression names them.
    pub fn roots(&self) -> impl Iterator<Item = InstanceId> {
        let finalizers = self.finalizers.into_iter().flat_map(Finalizers::both);
        [self.entry, self.stack_overflow].into_iter().chain(self.exports.iter().copied()).chain(finalizers)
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

pub struct Global {
    pub name: String,
    pub ty: Ty,
    /// Outside its module's top level.
    pub is_read: bool,
}

pub struct Class {
    /// Without those of the base.
    pub fields: Vec<Field>,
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
    /// `@for_each_index`.
    Turn,
}

#[derive(Clone, Debug, Default)]
pub struct Primitive {
    pub symbol: String,
    pub effect: Effect,
    pub uses: Option<Service>,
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
    pub yields: Option<Ty>,
    /// A generator that is resumed while it runs, or after its end, goes to its start rather than ending.
    pub restarts: bool,
    pub body: Expr,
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
    Closure(InstanceId, Vec<Capture>),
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
    Primitive(Primitive),
    SetLocal(LocalId),
    Unset(LocalId),
    SetGlobal(GlobalId),
    /// Evaluates its operand, at any end of which the local dies.
    Scoped(LocalId),
    /// Ends the lives that the program could see end. If there are any, it then evaluates its operand.
    Finalize,
    /// Does nothing but say this of its operand's type.
    Observe(Observation),
    Field(FieldRef),
    /// The object, then the value.
    SetField(FieldRef),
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
    Resume,
    Yielded,
    /// Machine arithmetic on two operands of one type.
    Arith(Arith),
    /// Signed arithmetic that calls the function when it overflows.
    Checked(Arith, InstanceId),
    Overflows(Arith),
    Not,
    Negate,
    Abs,
    Sqrt,
    Cast,
    BitCast,
    Unlikely,
    Return,
    Yield,
    /// `traced`: this line joins the traceback.
    Throw {
        traced: bool,
    },
    Unreachable,
}

impl Expr {
    pub fn new(kind: Kind, ty: Ty, span: Span) -> Self {
        Self { kind, ty, span }
    }

    pub fn zero(ty: Ty, span: Span) -> Self {
        Self::new(Kind::Zero, ty, span)
    }

    pub fn none(span: Span) -> Self {
        Self::zero(Ty::NONE, span)
    }

    pub fn error(span: Span) -> Self {
        Self::zero(Ty::ERROR, span)
    }

    pub fn bool(value: bool, span: Span) -> Self {
        Self::new(Kind::Bool(value), Ty::BOOL, span)
    }

    pub fn int(value: i128, span: Span) -> Self {
        Self::new(Kind::Int(value), Ty::INT, span)
    }

    pub fn apply(op: Op, operands: impl Into<Vec<Self>>, ty: Ty, span: Span) -> Self {
        Self::new(Kind::Apply(op, operands.into()), ty, span)
    }

    /// Applies an operation to this expression alone.
    pub fn then_apply(self, op: Op, ty: Ty) -> Self {
        let span = self.span;
        Self::apply(op, [self], ty, span)
    }

    pub fn convert(self, ty: Ty) -> Self {
        if self.ty == ty { self } else { self.then_apply(Op::Convert, ty) }
    }

    /// A `Word` as the `int` that reading it gives; anything else unchanged.
    pub fn promoted(self) -> Self {
        if self.ty == Ty::WORD { self.then_apply(Op::FromWord, Ty::INT) } else { self }
    }

    pub fn store_in(self, local: LocalId) -> Self {
        self.then_apply(Op::SetLocal(local), Ty::NONE)
    }

    /// Statements, outside which the local is not used.
    pub fn scope_of(self, local: LocalId) -> Self {
        self.then_apply(Op::Scoped(local), Ty::NONE)
    }

    /// A constant that, unlike a literal, keeps its type beside a narrower number.
    pub fn with_fixed_type(self) -> Self {
        let (ty, span) = (self.ty, self.span);
        Self::new(Kind::Block(vec![self]), ty, span)
    }

    /// This value, once `steps` have run.
    pub fn after(self, mut steps: Vec<Self>) -> Self {
        steps.retain(|step| !step.is_inert());
        if steps.is_empty() {
            return self;
        }
        let (ty, span) = (self.ty, self.span);
        steps.push(self);
        Self::new(Kind::Block(steps), ty, span)
    }

    pub fn statements(steps: Vec<Self>, span: Span) -> Self {
        Self::none(span).after(steps)
    }

    /// The branches are converted to `ty`, and dropped if that is `None`.
    pub fn choose(condition: Self, then: Self, otherwise: Self, ty: Ty) -> Self {
        let span = condition.span;
        match condition.known_truth() {
            Some(truth) => if truth { then } else { otherwise }.convert(ty).after(vec![condition]),
            None => Self::new(Kind::If(Box::new([condition, then, otherwise])), ty, span),
        }
    }

    pub fn when(condition: Self, then: Self) -> Self {
        let span = condition.span;
        Self::choose(condition, then, Self::none(span), Ty::NONE)
    }

    pub fn negated(self) -> Self {
        match self.known_truth() {
            Some(truth) => Self::bool(!truth, self.span).after(vec![self]),
            None => self.then_apply(Op::Not, Ty::BOOL),
        }
    }

    pub fn and(self, other: Self) -> Self {
        let no = Self::bool(false, self.span);
        match other.known_truth() {
            Some(true) if other.is_inert() => self,
            Some(false) => no.after(vec![Self::when(self, other)]),
            _ => Self::choose(self, other, no, Ty::BOOL),
        }
    }

    pub fn or(self, other: Self) -> Self {
        self.negated().and(other.negated()).negated()
    }

    pub fn labeled(self, label: Label) -> Self {
        let span = self.span;
        Self::new(Kind::Labeled(label, Box::new(self)), Ty::NONE, span)
    }

    pub fn protect(body: Self, on_exit: Option<Self>, caught: LocalId, handler: Self) -> Self {
        let span = body.span;
        Self::new(Kind::Try(Box::new(Try { body, on_exit, caught, handler, clause: None })), Ty::NONE, span)
    }

    /// Marks what `protect` gave.
    pub fn for_clause(mut self, clause: Clause) -> Self {
        if let Kind::Try(parts) = &mut self.kind {
            parts.clause = Some(clause);
        }
        self
    }

    pub fn setting(setting: Setting, span: Span) -> Self {
        Self::apply(Op::Setting(setting), [], Ty::BOOL, span)
    }

    /// Lets this exception go on its way, with no new line in its traceback.
    pub fn propagate(self) -> Self {
        self.then_apply(Op::Throw { traced: false }, Ty::NEVER)
    }

    pub fn repeated(self) -> Self {
        let span = self.span;
        Self::new(Kind::Loop(Box::new(self)), Ty::NEVER, span)
    }

    pub fn leave(label: Label, span: Span) -> Self {
        Self::new(Kind::Break(label), Ty::NEVER, span)
    }

    /// The value that was put in a union or a box.
    pub fn before_conversion(&self) -> &Self {
        match &self.kind {
            Kind::Apply(Op::Convert, operands) => &operands[0],
            _ => self,
        }
    }

    /// The expression that gives a block its value.
    pub fn last(&self) -> &Self {
        match &self.kind {
            Kind::Block(steps) => steps.last().map_or(self, Self::last),
            _ => self,
        }
    }

    pub fn known_truth(&self) -> Option<bool> {
        match self.last().kind {
            Kind::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// A value that is the same whenever it is evaluated, and costs nothing.
    pub fn is_literal(&self) -> bool {
        matches!(
            self.kind,
            Kind::Zero | Kind::Bool(_) | Kind::Int(_) | Kind::Float(_) | Kind::Str(_) | Kind::Bytes(_)
        )
    }

    /// Evaluating it has no effect.
    pub fn is_inert(&self) -> bool {
        match &self.kind {
            Kind::Local(_) | Kind::Global(_) => true,
            Kind::Block(steps) => steps.iter().all(Self::is_inert),
            _ => self.is_literal(),
        }
    }

    /// The literal that this is, perhaps as a constant with a declared type.
    pub fn constant(&self) -> Option<&Kind> {
        (self.is_inert() && self.last().is_literal()).then(|| &self.last().kind)
    }

    /// Equal for equal constants of one kind.
    pub fn constant_key(&self) -> Option<String> {
        self.constant().map(|kind| format!("{kind:?}"))
    }

    pub fn constant_int(&self) -> Option<i128> {
        match self.constant()? {
            Kind::Int(value) => Some(*value),
            _ => None,
        }
    }

    pub fn constant_str(&self) -> Option<&str> {
        match self.constant()? {
            Kind::Str(text) => std::str::from_utf8(text).ok(),
            _ => None,
        }
    }

    /// Whether control can reach its end, going by its form alone.
    pub fn may_finish(&self) -> bool {
        self.finishes(&mut Vec::new())
    }

    /// `left` gains the labels that it may break to.
    fn finishes(&self, left: &mut Vec<Label>) -> bool {
        match &self.kind {
            Kind::Block(steps) => steps.iter().all(|step| step.finishes(left)),
            Kind::Apply(op, operands) => {
                let stops = self.ty == Ty::NEVER && !matches!(op, Op::Convert | Op::Retype);
                operands.iter().all(|operand| operand.finishes(left)) && !stops
            }
            Kind::If(parts) => parts[0].finishes(left) && parts[1].finishes(left) | parts[2].finishes(left),
            Kind::Loop(body) => {
                body.finishes(left);
                false
            }
            Kind::Labeled(label, body) => body.finishes(left) || left.contains(label),
            Kind::Break(label) => {
                left.push(*label);
                false
            }
            Kind::Try(parts) => {
                let exits = parts.on_exit.as_ref().is_none_or(|code| code.finishes(left));
                (parts.body.finishes(left) && exits) | parts.handler.finishes(left)
            }
            _ => true,
        }
    }

    /// Visits this expression and all that it contains.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.each_part(|part| part.walk(visit));
    }

    /// Whether this expression or one inside it is wanted.
    pub fn contains(&self, is_wanted: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |expr| found = found || is_wanted(expr));
        found
    }

    /// Visits the functions that this expression needs, apart from those of its parts.
    pub fn each_callee(&self, types: &Types, mut visit: impl FnMut(InstanceId)) {
        match &self.kind {
            Kind::Closure(callee, _)
            | Kind::Apply(Op::Call(callee) | Op::Checked(_, callee) | Op::FunctionAddress(callee), _) => {
                visit(*callee)
            }
            Kind::Display(_, steps) => steps.iter().for_each(|&(add, _)| visit(add)),
            Kind::Apply(Op::Resume | Op::Yielded | Op::Captured(_), operands) => {
                if let Type::Generator(callee, _) | Type::Closure(callee) = types[operands[0].ty] {
                    visit(callee);
                }
            }
            _ => {}
        }
    }

    /// Visits the expressions that this one is directly made of.
    pub fn each_part<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match &self.kind {
            Kind::Apply(_, parts) | Kind::Block(parts) => parts.iter().for_each(visit),
            Kind::If(parts) => parts.iter().for_each(visit),
            Kind::Loop(body) | Kind::Labeled(_, body) => visit(body),
            Kind::Display(container, steps) => {
                visit(container);
                steps.iter().flat_map(|(_, args)| args).for_each(visit);
            }
            Kind::Closure(_, captures) => {
                for capture in captures {
                    if let Capture::Value(value) = capture {
                        visit(value);
                    }
                }
            }
            Kind::Try(parts) => {
                [&parts.body, &parts.handler].into_iter().chain(&parts.on_exit).for_each(visit)
            }
            _ => {}
        }
    }

    /// In the order of `each_part`.
    pub fn each_part_mut(&mut self, mut visit: impl FnMut(&mut Self)) {
        match &mut self.kind {
            Kind::Apply(_, parts) | Kind::Block(parts) => parts.iter_mut().for_each(visit),
            Kind::If(parts) => parts.iter_mut().for_each(visit),
            Kind::Loop(body) | Kind::Labeled(_, body) => visit(body),
            Kind::Display(container, steps) => {
                visit(container);
                steps.iter_mut().flat_map(|(_, args)| args).for_each(visit);
            }
            Kind::Closure(_, captures) => {
                for capture in captures {
                    if let Capture::Value(value) = capture {
                        visit(value);
                    }
                }
            }
            Kind::Try(parts) => {
                [&mut parts.body, &mut parts.handler].into_iter().chain(&mut parts.on_exit).for_each(visit)
            }
            _ => {}
        }
    }
}
