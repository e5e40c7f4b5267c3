//! The rules for arrays that the library in `stdlib/_array/` cannot state: ranks, indexing, fusion and kernels.

mod calls;
mod classes;
mod conversions;
mod elements;
mod fusion;
mod headers;
mod indexing;
mod kernels;
mod operators;
mod questions;
mod ranks;
mod scalars;

use std::ops::ControlFlow;

use ruff_python_ast::{self as ast, UnaryOp};

pub use kernels::{core_operand, kernel_description};

use crate::diagnostics::{Code, Span};
use crate::tree::special::Special;
use crate::tree::types::{DefId, InstanceId, Ty};
use crate::tree::{Expr, FieldRef, LocalId};
use crate::typeck::body::{Argument, Arrays, Body, Callee, Operation, Usage};
use calls::{array_method, prepare_for_arrays};
use conversions::{array_mismatch, as_array_with, as_widened_list, check_array};
use headers::{copy_header, refresh_header};
use indexing::{as_unpackable, assign_to_array, item, set_array_item, subscript_key};
use kernels::call_ufunc;
use operators::{binary, unary};
use questions::answer_of_arrays;
use ranks::{
    as_iterated, call_result, demand_array, note_assignment, note_iterated, note_loop_targets, note_returned,
    note_shown, note_stored,
};
use scalars::{is_unsigned_total, numpy_cast};

/// Arrays as NumPy has them.
pub struct NumPy;

impl Arrays for NumPy {
    fn evaluated(&self, body: &mut Body, value: Expr) -> Expr {
        let value = elements::evaluated(body, value);
        let value = as_widened_list(body, value);
        as_iterated(body, value)
    }

    fn used(&self, body: &mut Body, value: &Expr, usage: Usage) {
        match usage {
            Usage::Array => demand_array(body, value),
            Usage::Shown => note_shown(body, value),
        }
    }

    fn receiver(&self, body: &mut Body, value: Expr, member: &str) -> Expr {
        as_array_with(body, value, member)
    }

    fn convert(&self, body: &mut Body, value: Expr, to: Ty) -> Expr {
        check_array(body, value, to)
    }

    fn casts_to(&self, body: &mut Body, value: &Expr, to: Ty) -> bool {
        is_unsigned_total(body, value, to)
    }

    fn mismatch(&self, body: &mut Body, value: &Expr, wanted: Ty) -> Option<(Code, String)> {
        array_mismatch(body, value, wanted)
    }

    fn unary(&self, body: &mut Body, op: UnaryOp, value: Expr, span: Span) -> ControlFlow<Expr, Expr> {
        unary(body, op, value, span)
    }

    fn binary(
        &self,
        body: &mut Body,
        operation: Operation,
        operands: [Expr; 2],
        span: Span,
    ) -> ControlFlow<Expr, [Expr; 2]> {
        binary(body, operation, operands, span)
    }

    fn key<'a>(&self, body: &mut Body<'_, 'a>, container: &Expr, node: &'a ast::Expr) -> Option<Expr> {
        subscript_key(body, container, node)
    }

    fn item(
        &self,
        body: &mut Body,
        container: Expr,
        key: Vec<Expr>,
        span: Span,
    ) -> ControlFlow<Expr, (Expr, Vec<Expr>)> {
        item(body, container, key, span)
    }

    fn set_item(&self, body: &mut Body, container: Expr, key: Vec<Expr>, value: Expr, span: Span) -> Expr {
        set_array_item(body, container, key, value, span)
    }

    fn assign<'a>(&self, body: &mut Body<'_, 'a>, target: &'a ast::Expr, value: &Expr) -> Option<Expr> {
        assign_to_array(body, target, value)
    }

    fn unpacking(&self, body: &mut Body, value: Expr, count: usize) -> Expr {
        as_unpackable(body, value, count)
    }

    fn tested_classes<'a>(&self, body: &mut Body<'_, 'a>, node: &'a ast::Expr) -> Option<Expr> {
        classes::tested(body, node)
    }

    fn call_cast<'a>(
        &self,
        body: &mut Body<'_, 'a>,
        node: &'a ast::ExprCall,
        args: &mut [Argument<'a>],
    ) -> Option<Expr> {
        numpy_cast(body, node, args)
    }

    fn call_ufunc<'a>(
        &self,
        body: &mut Body<'_, 'a>,
        callee: &Callee,
        args: &mut [Argument<'a>],
        span: Span,
    ) -> Option<Expr> {
        call_ufunc(body, callee, args, span)
    }

    fn method(&self, body: &mut Body, receiver: &mut Expr, name: &str, hint: Option<Ty>) -> Option<DefId> {
        array_method(body, receiver, name, hint)
    }

    fn prepare_call<'a>(&self, body: &mut Body<'_, 'a>, def: DefId, args: &mut [Argument<'a>]) -> bool {
        prepare_for_arrays(body, def, args)
    }

    fn called(&self, body: &mut Body, call: Expr, instance: InstanceId) -> Expr {
        call_result(body, call, instance)
    }

    fn intrinsic(&self, body: &mut Body, question: Special, args: Vec<Expr>, span: Span) -> Option<Expr> {
        answer_of_arrays(body, question, args, span)
    }

    fn iterating(&self, body: &mut Body, source: &ast::Expr) {
        note_iterated(body, source);
    }

    fn loop_targets(&self, body: &mut Body, source: &ast::Expr, target: &ast::Expr) {
        note_loop_targets(body, source, target);
    }

    fn assigning(&self, body: &mut Body, local: LocalId, value: &Expr) {
        note_assignment(body, local, value);
    }

    fn assigned(&self, body: &mut Body, local: LocalId, value: Expr) -> Option<Expr> {
        refresh_header(body, local, value)
    }

    fn held(&self, body: &mut Body, local: LocalId, value: &Expr) -> Option<Expr> {
        note_assignment(body, local, value);
        copy_header(body, local, value)
    }

    fn stored(&self, body: &mut Body, field: FieldRef, value: &Expr) {
        note_stored(body, field, value);
    }

    fn returning(&self, body: &mut Body, value: &mut Expr) {
        note_returned(body, value);
    }
}
