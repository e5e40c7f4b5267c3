//! CPython's lifetimes, for the values whose deaths a program can see.
//!
//! A variable is kept until it is assigned again or its function ends; if an exception ends that, the exception
//! takes the variable over. Finalizers run where the program's own code asks for them, which it does after
//! everything that may drop a last reference. So no release runs the program's code, and the passes see the calls.

use rustc_hash::FxHashSet;

use super::builder::{Builder, Scope};
use super::layout::used_locals;
use super::lifetimes::{Death, is_variable};
use super::routines::Routine;
use crate::ir::{self, BlockId, Scalar, Terminator, Value};
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{self, Expr, GeneratorOp, Kind, LocalId, Op};

#[derive(Default)]
pub struct Keeping {
    /// In the order in which they die.
    variables: Vec<LocalId>,
    /// The locals whose ends the tree marks, such as a loop's iterator.
    scoped: FxHashSet<LocalId>,
    runs_finalizers: bool,
    /// The temporaries in scope that have finalizers. Any branch may be their end.
    temporaries: usize,
}

/// The program's own function takes over an argument whose death can be timed, as a frame does under CPython.
fn owns_arguments(function: &tree::Function) -> bool {
    function.module.is_some() && function.generator.is_none()
}

/// CPython calls a special method with references of the caller's.
fn is_special(function: &tree::Function) -> bool {
    function.name.starts_with("__") && function.name.ends_with("__")
}

impl<'a> Builder<'_, 'a> {
    pub fn death(&self, ty: Ty) -> Death {
        self.shared.lifetimes.of_value(ty)
    }

    fn is_own(&self) -> bool {
        self.source.module.is_some()
    }

    pub fn begin_keeping(&mut self, instance: InstanceId) {
        let (source, program) = (self.source, self.shared.program);
        self.keeping.runs_finalizers =
            program.finalizers.is_some() && (self.is_own() || program.exports.contains(&instance));
        if program.finalizers.is_some() {
            source.body.walk(&mut |expr| {
                if let Kind::Apply(Op::Scoped(local), _) = expr.kind {
                    self.keeping.scoped.insert(local);
                }
            });
        }
        if owns_arguments(source) {
            let captures = source.captures.as_deref().unwrap_or_default();
            let is_kept = |local: &LocalId| {
                let declared = &source.locals[*local];
                is_variable(declared) && !captures.contains(local) && self.death(declared.ty) > Death::Unseen
            };
            let mut variables: Vec<_> = used_locals(source).into_iter().filter(is_kept).collect();
            variables.sort_by_key(|&local| source.locals[local].in_cell);
            self.keeping.variables = variables;
        }
    }

    pub fn add_argument(&mut self, ty: Ty) -> Vec<Value> {
        let (scalars, first) = (self.shared.scalars(ty), self.function.params().len());
        if owns_arguments(self.source) && self.death(ty) >= Death::Timed {
            self.function
                .owned_params
                .extend((first..).zip(&*scalars).filter(|(_, s)| **s == Scalar::Ref).map(|(at, _)| at));
        }
        self.add_params(&scalars)
    }

    /// Goes on under a handler that gives the variables to an exception that leaves the function.
    pub fn guard_variables(&mut self) {
        let variables = self.keeping.variables.clone();
        if variables.iter().any(|&local| self.death(self.source.locals[local].ty) >= Death::Timed) {
            self.guard(|builder| builder.give_to_exception(variables));
        }
    }

    /// Goes on under a handler that does `cleanup`, and lets the exception go on.
    pub fn guard(&mut self, cleanup: impl FnOnce(&mut Self)) {
        let handler = self.block();
        let body = self.block_under(Some(handler));
        self.continue_in(body);
        self.current = handler;
        cleanup(self);
        self.terminate(Terminator::Raise(None));
        self.current = body;
    }

    pub fn give_to_exception(&mut self, mut variables: Vec<LocalId>) {
        variables.retain(|&local| self.death(self.source.locals[local].ty) >= Death::Timed);
        for local in variables {
            for value in self.references_in(local) {
                self.call_runtime(Routine::KeepTrace, vec![value], None);
            }
        }
    }

    /// Last first, as a tuple's items die.
    fn references(&self, values: &[Value]) -> Vec<Value> {
        values.iter().rev().copied().filter(|&value| self.function.values[value] == Scalar::Ref).collect()
    }

    fn references_in(&mut self, local: LocalId) -> Vec<Value> {
        let values = self.load(&self.locals[&local].clone());
        self.references(&values)
    }

    pub fn keep(&mut self, values: &[Value]) {
        self.references(values).into_iter().for_each(|value| self.effect(ir::Op::Keep(value)));
    }

    /// For a point from which no return may be reached. The handler keeps the rest.
    pub fn keep_variables(&mut self) {
        for local in self.keeping.variables.clone() {
            let values = self.load(&self.locals[&local].clone());
            self.keep(&values);
        }
    }

    /// For a return, which is outside every handler.
    pub fn drop_variables(&mut self) {
        let outside = self.block_under(None);
        self.continue_in(outside);
        for local in self.keeping.variables.clone() {
            let values = self.load(&self.locals[&local].clone());
            self.keep(&values);
            self.finalize_after(self.source.locals[local].ty);
        }
        if !self.is_own() {
            self.run_finalizers();
        }
    }

    pub fn run_finalizers(&mut self) {
        if let Some(finalizers) = self.shared.program.finalizers.filter(|_| self.keeping.runs_finalizers) {
            self.call(finalizers.run_waiting, Vec::new());
        }
    }

    /// For when a value of this type has been dropped.
    pub fn finalize_after(&mut self, ty: Ty) {
        if self.death(ty) == Death::Finalized {
            self.run_finalizers();
        }
    }

    /// Does `change` to a local, whose old value lives until then.
    pub fn replace_local(&mut self, local: LocalId, change: impl FnOnce(&mut Self)) {
        let declared = &self.source.locals[local];
        let is_kept = self.keeping.variables.contains(&local) && !declared.in_cell;
        let old = if is_kept { self.references_in(local) } else { Vec::new() };
        change(self);
        old.into_iter().for_each(|value| self.effect(ir::Op::Keep(value)));
        if !declared.name.is_empty() {
            self.finalize_after(declared.ty);
        }
    }

    pub fn assign(&mut self, local: LocalId, value: &'a Expr) {
        let declared = &self.source.locals[local];
        // `text += more` works in place only if nothing else holds the text.
        if let Kind::Apply(op @ Op::Primitive(primitive), operands) = &value.kind
            && primitive.steals
            && matches!(operands[0].last().kind, Kind::Local(read) if read == local)
        {
            let args = operands.iter().flat_map(|operand| self.expr(operand)).collect();
            if let Some(global) = declared.global {
                self.clear_global(global);
            }
            let types: Vec<_> = operands.iter().map(|operand| operand.ty).collect();
            let values = self.operate(op, args, &types, value.ty);
            let values = self.convert(values, value.ty, declared.ty);
            return self.set_local(local, &values);
        }
        let values = self.expr_as(value, declared.ty);
        self.replace_local(local, |builder| builder.set_local(local, &values));
    }

    pub fn scoped(&mut self, local: LocalId, body: &'a Expr) -> Vec<Value> {
        let Some(declared) = self.locals.contains_key(&local).then(|| &self.source.locals[local]) else {
            return self.expr(body);
        };
        if !self.is_own() || declared.in_cell || self.death(declared.ty) < Death::Timed {
            return self.expr(body);
        }
        self.scopes.push(Scope::Of(local));
        let values = self.expr(body);
        self.scopes.pop();
        self.end_scope(local);
        values
    }

    pub fn end_scope(&mut self, local: LocalId) {
        let old = self.references_in(local);
        self.unset(local);
        old.into_iter().for_each(|value| self.effect(ir::Op::Keep(value)));
        self.finalize_after(self.source.locals[local].ty);
    }

    /// Nothing else is known to hold it.
    fn is_temporary(&self, operand: &Expr) -> bool {
        match &operand.kind {
            Kind::Local(local) => self.source.locals[*local].name.is_empty(),
            Kind::Apply(Op::Convert, operands) => self.is_temporary(&operands[0]),
            _ => !operand.last().is_literal() && !matches!(operand.last().kind, Kind::Global(_)),
        }
    }

    /// For after an operation, with each operand's values.
    pub fn settle_operands(&mut self, op: &Op, operands: &[Expr], values: &[Vec<Value>]) {
        let (program, lifetimes) = (self.shared.program, self.shared.lifetimes);
        if !self.is_own() {
            return;
        }
        let (is_call, mut finalizes) = match *op {
            Op::Convert | Op::Retype | Op::Tuple | Op::Throw { .. } => return,
            Op::Call(callee) => {
                let function = &program.functions[&callee];
                (!owns_arguments(function) || is_special(function), lifetimes.may_finalize(callee))
            }
            Op::SetField(field) | Op::UnsetField(field) => {
                (false, self.death(program.classes[&field.owner].fields[field.index].ty) == Death::Finalized)
            }
            Op::Generator(GeneratorOp::Resume) => {
                let is_library =
                    |ty| matches!(program.types[ty], Type::Generator(id, _) if lifetimes.may_finalize(id));
                (true, is_library(operands[0].ty))
            }
            _ => (false, false),
        };
        for (operand, values) in operands.iter().zip(values) {
            let death = if self.is_temporary(operand) { self.death(operand.ty) } else { Death::Unseen };
            finalizes |= death == Death::Finalized;
            if is_call && death >= Death::Timed {
                self.keep(values);
            }
        }
        if finalizes {
            self.run_finalizers();
        }
    }

    /// Whether a step puts in a temporary something that has a finalizer.
    pub fn holds_finalized(&self, steps: &[Expr]) -> bool {
        steps.iter().any(|step| {
            let Kind::Apply(Op::SetLocal(local), _) = step.kind else { return false };
            let declared = &self.source.locals[local];
            declared.name.is_empty()
                && self.death(declared.ty) == Death::Finalized
                && !self.keeping.scoped.contains(&local)
        })
    }

    pub fn steps(
        &mut self,
        steps: &'a [Expr],
        last: impl FnOnce(&mut Self, &'a Expr) -> Vec<Value>,
    ) -> Vec<Value> {
        let (Some((result, effects)), outer) = (steps.split_last(), self.keeping.temporaries) else {
            return Vec::new();
        };
        for step in effects {
            let dropped = self.expr(step);
            // It outlives the operands that it came from.
            if self.is_own() && self.death(step.ty) >= Death::Timed {
                self.keep(&dropped);
            }
            self.keeping.temporaries += usize::from(self.holds_finalized(std::slice::from_ref(step)));
            self.finalize_after(step.ty);
        }
        let values = last(self, result);
        if std::mem::replace(&mut self.keeping.temporaries, outer) > outer {
            self.run_finalizers();
        }
        values
    }

    pub fn enter_arm(&mut self, block: BlockId) {
        self.current = block;
        if self.keeping.temporaries > 0 {
            self.run_finalizers();
        }
    }

    /// The end of an executable. `flush` is for what finalizers print.
    pub fn finalize_program(&mut self, flush: &'a Expr) {
        let (program, lifetimes) = (self.shared.program, self.shared.lifetimes);
        let has_python = program.python.is_some();
        let is_seen = has_python || program.finalizers.is_some();
        // Files are flushed wherever they are, so only a search for leaks needs the rest freed.
        if !is_seen && !self.shared.has_debug_info {
            return;
        }
        let mut globals: Vec<_> = program.globals.iter().map(|(&id, global)| (id, global.ty)).collect();
        globals.sort_unstable();
        if let Some(finalizers) = program.finalizers {
            self.call(finalizers.run_exit_tasks, Vec::new());
            for &(id, _) in globals.iter().filter(|&&(_, ty)| lifetimes.of_value(ty) == Death::Finalized) {
                let values: Vec<_> = self.global(id).iter().flat_map(|storage| self.load(storage)).collect();
                for value in self.references(&values) {
                    self.call_runtime(Routine::Condemn, vec![value], None);
                }
            }
            self.call_runtime(Routine::CondemnAll, Vec::new(), None);
            self.call(finalizers.run_waiting, Vec::new());
        }
        for (id, ty) in globals {
            let is_checked = self.shared.has_debug_info && program.types.holds_references(ty);
            if is_checked || has_python && self.death(ty) >= Death::Ordered {
                self.clear_global(id);
            }
        }
        if has_python {
            self.call_runtime(Routine::FinalizePython, Vec::new(), None);
        }
        program
            .finalizers
            .into_iter()
            .for_each(|finalizers| _ = self.call(finalizers.run_waiting, Vec::new()));
        if self.shared.has_debug_info && lifetimes.needs_collector() {
            self.call_runtime(Routine::CollectAll, Vec::new(), Some(Scalar::I64));
        }
        if is_seen {
            self.expr(flush);
        }
    }
}
