//! The one seam between a body and the rules for arrays, which are in `typeck/arrays/`.
//!
//! A body calls these at fixed points, whatever its types. `None` and `Continue` mean that no array is involved,
//! and hand the work back.

use std::ops::ControlFlow;

use ruff_python_ast::{self as ast, CmpOp, Operator, UnaryOp};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Body;
use crate::diagnostics::{Code, Span};
use crate::tree::special::Special;
use crate::tree::types::{DefId, InstanceId, Ty};
use crate::tree::{Expr, FieldRef, LocalId};
use crate::typeck::body::calls::{Argument, Callee};

pub trait Arrays {
    /// Of each expression, once it is checked.
    fn evaluated(&self, body: &mut Body, value: Expr) -> Expr;
    /// A value is used in a way that only an array could be, or that one could be.
    fn used(&self, body: &mut Body, value: &Expr, usage: Usage);
    /// A value whose `member` is wanted.
    fn receiver(&self, body: &mut Body, value: Expr, member: &str) -> Expr;
    /// A value as an array type that it may turn out to have, or an array as a number.
    fn convert(&self, body: &mut Body, value: Expr, to: Ty) -> Expr;
    /// Whether a number may be cast to `to` only because it is one of NumPy's.
    fn casts_to(&self, body: &mut Body, value: &Expr, to: Ty) -> bool;
    /// The code and hint for a value that is not the array that is wanted.
    fn mismatch(&self, body: &mut Body, value: &Expr, wanted: Ty) -> Option<(Code, String)>;

    fn unary(&self, body: &mut Body, op: UnaryOp, value: Expr, span: Span) -> ControlFlow<Expr, Expr>;
    fn binary(
        &self,
        body: &mut Body,
        operation: Operation,
        operands: [Expr; 2],
        span: Span,
    ) -> ControlFlow<Expr, [Expr; 2]>;

    /// The key that a subscript of this container stands for.
    fn key<'a>(&self, body: &mut Body<'_, 'a>, container: &Expr, node: &'a ast::Expr) -> Option<Expr>;
    fn item(
        &self,
        body: &mut Body,
        container: Expr,
        key: Vec<Expr>,
        span: Span,
    ) -> ControlFlow<Expr, (Expr, Vec<Expr>)>;
    /// `container` is an array.
    fn set_item(&self, body: &mut Body, container: Expr, key: Vec<Expr>, value: Expr, span: Span) -> Expr;
    /// `target = value`, if the target is a part of an array.
    fn assign<'a>(&self, body: &mut Body<'_, 'a>, target: &'a ast::Expr, value: &Expr) -> Option<Expr>;
    /// A value that is unpacked into so many targets.
    fn unpacking(&self, body: &mut Body, value: Expr, count: usize) -> Expr;

    /// What `isinstance` takes these classes for, if one of them is a class of NumPy's scalars.
    fn tested_classes<'a>(&self, body: &mut Body<'_, 'a>, node: &'a ast::Expr) -> Option<Expr>;
    /// A call such as `np.float64(x)`.
    fn call_cast<'a>(
        &self,
        body: &mut Body<'_, 'a>,
        node: &'a ast::ExprCall,
        args: &mut [Argument<'a>],
    ) -> Option<Expr>;
    /// A call of a kernel that broadcasts.
    fn call_ufunc<'a>(
        &self,
        body: &mut Body<'_, 'a>,
        callee: &Callee,
        args: &mut [Argument<'a>],
        span: Span,
    ) -> Option<Expr>;
    /// The function that a method is, with its receiver as the first argument.
    fn method(&self, body: &mut Body, receiver: &mut Expr, name: &str, hint: Option<Ty>) -> Option<DefId>;
    /// Adapts checked arguments. Returns whether one is a union that the call must be made for member by member.
    fn prepare_call<'a>(&self, body: &mut Body<'_, 'a>, def: DefId, args: &mut [Argument<'a>]) -> bool;
    /// The value of a direct call.
    fn called(&self, body: &mut Body, call: Expr, instance: InstanceId) -> Expr;
    fn intrinsic(&self, body: &mut Body, question: Special, args: Vec<Expr>, span: Span) -> Option<Expr>;

    /// A loop is about to run through this.
    fn iterating(&self, body: &mut Body, source: &ast::Expr);
    fn loop_targets(&self, body: &mut Body, source: &ast::Expr, target: &ast::Expr);
    /// A variable is about to be given this value, not yet converted.
    fn assigning(&self, body: &mut Body, local: LocalId, value: &Expr);
    /// What must follow the assignment of a variable, which `value` reads back.
    fn assigned(&self, body: &mut Body, local: LocalId, value: Expr) -> Option<Expr>;
    /// Both of those, for a temporary.
    fn held(&self, body: &mut Body, local: LocalId, value: &Expr) -> Option<Expr>;
    fn stored(&self, body: &mut Body, field: FieldRef, value: &Expr);
    fn returning(&self, body: &mut Body, value: &mut Expr);
}

#[derive(Clone, Copy)]
pub enum Operation {
    Binary(Operator),
    InPlace(Operator),
    Compare(CmpOp),
}

#[derive(Clone, Copy)]
pub enum Usage {
    Array,
    /// As text.
    Shown,
}

/// What a body has shown of the items that it takes from arrays.
#[derive(Default)]
pub struct Undecided {
    /// The subscripts and loops whose array has no known rank.
    pub sites: FxHashSet<Span>,
    /// Those of them that are used as arrays.
    pub subarrays: FxHashSet<Span>,
    /// Those that are indexed in turn, and so cannot be numbers.
    pub containers: FxHashSet<Span>,
    /// What loops run through, and whether each is an array.
    pub iterated: FxHashMap<Span, bool>,
    /// The sites that each variable is computed from.
    pub sources: FxHashMap<LocalId, FxHashSet<Span>>,
    pub numpy_scalars: FxHashSet<LocalId>,
    /// The calls of NumPy's scalar types.
    pub casts: FxHashSet<Span>,
    /// The variables of loops over arrays.
    pub loop_items: FxHashSet<LocalId>,
    /// Where each variable's header is kept.
    pub headers: FxHashMap<LocalId, LocalId>,
}
