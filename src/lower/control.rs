//! Expressions that are not plain operations: literals, variables and control flow.

use super::Routine;
use super::builder::{Builder, Scope, Storage};
use super::layout::Record;
use crate::ir::{BlockId, Data, Op, Scalar, Terminator, Value};
use crate::tree::types::{ClosureId, InstanceId, Ty, Type};
use crate::tree::{self, Capture, Expr, Kind, Port, Try};

impl<'a> Builder<'_, 'a> {
    pub fn expr(&mut self, expr: &'a Expr) -> Vec<Value> {
        let outer = self.location;
        if outer.is_some() && expr.span.file == self.source.span.file {
            self.location = Some(self.shared.location(expr.span));
        }
        let values = self.expr_here(expr);
        self.location = outer;
        values
    }

    pub fn expr_as(&mut self, expr: &'a Expr, ty: Ty) -> Vec<Value> {
        let values = self.expr(expr);
        self.convert(values, expr.ty, ty)
    }

    fn expr_here(&mut self, expr: &'a Expr) -> Vec<Value> {
        match &expr.kind {
            Kind::Zero => self.zeros(expr.ty),
            Kind::Bool(value) => vec![self.constant(Scalar::Bool, u64::from(*value))],
            Kind::Int(value) if self.needs_handle(*value, expr.ty) => vec![self.big_constant(*value)],
            Kind::Int(value) => {
                let scalar = self.shared.scalars(expr.ty)[0];
                vec![self.constant(scalar, *value as u64 & u64::MAX >> (64 - 8 * scalar.bytes(8)))]
            }
            Kind::Float(value) => vec![match self.shared.program.types[expr.ty] {
                Type::Float(16) => self.constant(Scalar::I16, half::f16::from_f64(*value).to_bits().into()),
                Type::Float(32) => self.constant(Scalar::F32, f64::from(*value as f32).to_bits()),
                _ => self.constant(Scalar::F64, value.to_bits()),
            }],
            Kind::Str(text) => {
                let data = self.shared.string(text);
                vec![self.object(data)]
            }
            Kind::Bytes(bytes) => {
                let data = self.shared.data.intern(Data::Bytes(bytes.to_vec()));
                vec![self.object(data)]
            }
            Kind::Local(local) => {
                let storage = self.local(*local);
                let values = self.load(&storage);
                self.read_as(values, self.source.locals[*local].ty, expr.ty)
            }
            Kind::LocalIsSet(local) => {
                let storage = self.local(*local);
                self.load(&storage).pop().into_iter().collect()
            }
            Kind::Global(global) => {
                let values = self.global(*global).iter().flat_map(|storage| self.load(storage)).collect();
                self.read_as(values, self.shared.program.globals[global].ty, expr.ty)
            }
            Kind::GlobalIsSet(global) => {
                self.global(*global).last().map(|flag| self.load(flag)).unwrap_or_default()
            }
            Kind::Closure(id, captures) => vec![self.closure(*id, captures, expr.ty)],
            Kind::Display(container, steps) => {
                let container = self.expr(container);
                for (add, args) in steps {
                    let args: Vec<_> = args.iter().flat_map(|arg| self.expr(arg)).collect();
                    self.call(*add, [container.clone(), args].concat());
                }
                container
            }
            Kind::Apply(op, operands) => self.apply(op, operands, expr.ty),
            Kind::Block(steps) => self.steps(steps, Self::expr),
            Kind::If(parts) => self.choose(parts, expr.ty),
            Kind::Loop(body) => {
                let head = self.block();
                self.continue_in(head);
                self.expr(body);
                self.keep_variables();
                self.jump(head);
                Vec::new()
            }
            Kind::Labeled(label, body) => {
                let end = self.block();
                self.scopes.push(Scope::Label(*label, end));
                self.expr(body);
                self.scopes.pop();
                self.continue_in(end);
                Vec::new()
            }
            Kind::Break(label) => {
                let target = self.scopes.iter().enumerate().rev().find_map(|(depth, scope)| match *scope {
                    Scope::Label(found, end) if found == *label => Some((depth, end)),
                    _ => None,
                });
                let (depth, end) = target.expect("a break is inside its label");
                self.leave_to(depth, |builder| builder.jump(end));
                Vec::new()
            }
            Kind::Try(parts) => {
                self.protect(parts);
                Vec::new()
            }
        }
    }

    /// Drops the flag that may follow a variable's scalars.
    pub fn read_as(&mut self, mut values: Vec<Value>, stored: Ty, wanted: Ty) -> Vec<Value> {
        values.truncate(self.shared.scalars(stored).len());
        self.convert(values, stored, wanted)
    }

    pub fn call(&mut self, instance: InstanceId, args: Vec<Value>) -> Vec<Value> {
        let callee = self.shared.function(Routine::Body(instance));
        let results = self.shared.scalars(self.shared.program.functions[&instance].result);
        self.emit_many(Op::Call(callee, args), &results)
    }

    fn closure(&mut self, id: ClosureId, captures: &'a [Capture], ty: Ty) -> Value {
        let fields = &self.shared.program.closures[id].captures;
        let closure = self.allocate(Record::Of(ty));
        let layout = self.shared.layouts.record(Record::Of(ty));
        for ((capture, member), field) in captures.iter().zip(&layout.members).zip(fields) {
            let values = match capture {
                Capture::Value(value) => self.expr_as(value, field.ty),
                Capture::Cell(outer) => self.load(&self.locals[outer].clone()),
            };
            self.write(&Storage::In(closure, member.clone()), &values, false);
        }
        closure
    }

    fn choose(&mut self, [condition, then, otherwise]: &'a [Expr; 3], ty: Ty) -> Vec<Value> {
        let scalars = self.shared.scalars(ty);
        let (result, yes, no, done) = (self.slots(&scalars), self.block(), self.block(), self.block());
        self.condition(condition, yes, no);
        for (block, arm) in [(yes, then), (no, otherwise)] {
            self.enter_arm(block);
            let values = self.expr_as(arm, ty);
            self.store(&result, &values);
            self.continue_in(done);
        }
        self.load(&result)
    }

    /// Lowers `and`, `or` and `not` as jumps, so that no bool is made only to be tested.
    fn condition(&mut self, condition: &'a Expr, yes: BlockId, no: BlockId) {
        match &condition.kind {
            Kind::Bool(value) => self.jump(if *value { yes } else { no }),
            Kind::Apply(tree::Op::Not, operands) => self.condition(&operands[0], no, yes),
            Kind::Block(steps) if !steps.is_empty() && !self.holds_finalized(steps) => {
                self.steps(steps, |builder, last| {
                    builder.condition(last, yes, no);
                    Vec::new()
                });
            }
            Kind::If(parts) if condition.ty == Ty::BOOL => {
                let (first, second) = (self.block(), self.block());
                self.condition(&parts[0], first, second);
                for (block, arm) in [(first, &parts[1]), (second, &parts[2])] {
                    self.enter_arm(block);
                    self.condition(arm, yes, no);
                }
            }
            _ => {
                let value = self.expr_as(condition, Ty::BOOL)[0];
                self.jump_if(value, yes);
                self.jump(no);
            }
        }
    }

    /// Runs the exit code of every scope from `depth` inwards, then `leave`.
    pub fn leave_to(&mut self, depth: usize, leave: impl FnOnce(&mut Self)) {
        let (scopes, handler) = (self.scopes.clone(), self.handler());
        while self.scopes.len() > depth {
            match self.scopes.pop() {
                Some(Scope::Protected(on_exit, outer)) => self.exit_protection(on_exit, outer),
                Some(Scope::Of(local)) => self.end_scope(local),
                _ => {}
            }
        }
        leave(self);
        self.scopes = scopes;
        self.current = self.block_under(handler);
    }

    fn exit_protection(&mut self, on_exit: Option<&'a Expr>, outer: Option<BlockId>) {
        let outside = self.block_under(outer);
        self.continue_in(outside);
        on_exit.into_iter().for_each(|code| _ = self.expr(code));
    }

    fn protect(&mut self, parts: &'a Try) {
        let (outer, handler, done) = (self.handler(), self.block(), self.block());
        let body = self.block_under(Some(handler));
        self.continue_in(body);
        self.scopes.push(Scope::Protected(parts.on_exit.as_ref(), outer));
        self.expr(&parts.body);
        self.scopes.pop();
        self.exit_protection(parts.on_exit.as_ref(), outer);
        self.continue_in(done);

        self.current = handler;
        let caught = self.emit(Op::TakePending, Scalar::Ref);
        self.set_local(parts.caught, &[caught]);
        self.run_finalizers();
        self.expr(&parts.handler);
        self.continue_in(done);
    }

    pub fn return_value(&mut self, value: &'a Expr) {
        if let Some(generator) = self.source.generator {
            let ty = generator.port(Port::Result);
            let result = self.expr_as(value, ty);
            return self.leave_to(0, |builder| builder.finish_generator(result, ty));
        }
        let values = self.expr_as(value, self.source.result);
        self.leave_to(0, |builder| {
            builder.drop_variables();
            builder.terminate(Terminator::Return(values));
        });
    }
}
