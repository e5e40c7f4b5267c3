//! The operations of the typed tree.

use super::builder::{Builder, Storage};
use super::layout::Record;
use crate::effect::Effect;
use crate::exact::{Crossing, stands_for_itself};
use crate::ir::{self, BinaryOp, Scalar, Terminator, UnaryOp, Value};
use crate::tree::types::{Ty, Type};
use crate::tree::{Arith, Expr, Op, Primitive};

fn machine_op(op: Arith) -> BinaryOp {
    match op {
        Arith::Add => BinaryOp::Add,
        Arith::Sub => BinaryOp::Sub,
        Arith::Mul => BinaryOp::Mul,
        Arith::Div => BinaryOp::Div,
        Arith::Rem => BinaryOp::Rem,
        Arith::And => BinaryOp::And,
        Arith::Or => BinaryOp::Or,
        Arith::Xor => BinaryOp::Xor,
        Arith::Shl => BinaryOp::Shl,
        Arith::Shr => BinaryOp::Shr,
        Arith::Eq => BinaryOp::Eq,
        Arith::Ne => BinaryOp::Ne,
        Arith::Lt => BinaryOp::Lt,
        Arith::Le => BinaryOp::Le,
    }
}

impl<'a> Builder<'_, 'a> {
    pub fn apply(&mut self, op: &Op, operands: &'a [Expr], ty: Ty) -> Vec<Value> {
        match *op {
            Op::Return => self.return_value(&operands[0]),
            Op::SetLocal(local) => self.assign(local, &operands[0]),
            Op::Unset(local) => self.replace_local(local, |builder| builder.unset(local)),
            Op::Scoped(local) => return self.scoped(local, &operands[0]),
            Op::SetGlobal(global) => {
                let stored = self.shared.global(global).map_or(Ty::NONE, |global| global.ty);
                let values = self.expr_as(&operands[0], stored);
                self.set_global(global, &values);
                self.finalize_after(stored);
            }
            Op::UnsetGlobal(global) => {
                self.clear_global(global);
                self.finalize_after(self.shared.program.globals[&global].ty);
            }
            Op::Finalize => self.finalize_program(&operands[0]),
            _ => {
                let values: Vec<_> = operands.iter().map(|operand| self.expr(operand)).collect();
                let types: Vec<_> = operands.iter().map(|operand| operand.ty).collect();
                if ty == Ty::NEVER {
                    self.keep_variables();
                }
                let results = self.operate(op, values.concat(), &types, ty);
                self.settle_operands(op, operands, &values);
                return results;
            }
        }
        Vec::new()
    }

    fn is_signed(&self, ty: Ty) -> bool {
        matches!(self.shared.program.types[ty], Type::Int(int) if int.signed)
    }

    fn unary(&mut self, op: UnaryOp, value: Value, ty: Ty) -> Vec<Value> {
        let scalar = self.shared.scalars(ty)[0];
        vec![self.emit(ir::Op::Unary(op, value), scalar)]
    }

    fn overflowing(&mut self, op: Arith, values: &[Value]) -> Vec<Value> {
        let results = [self.function.values[values[0]], Scalar::Bool];
        self.emit_many(ir::Op::Overflowing(machine_op(op), values[0], values[1]), &results)
    }

    pub fn needs_handle(&self, number: i128, ty: Ty) -> bool {
        ty == Ty::INT
            && self.shared.program.has_exact_ints
            && !self.source.is_kernel
            && !stands_for_itself(number)
    }

    pub fn big_constant(&mut self, number: i128) -> Value {
        let [high, count, low] =
            [number >> 64, 64, number].map(|part| self.constant(Scalar::I64, part as u64));
        let high = self.emit(ir::Op::Cross(Crossing::FromSigned, high), Scalar::I64);
        let low = self.emit(ir::Op::Cross(Crossing::FromUnsigned, low), Scalar::I64);
        if u64::try_from(number).is_ok() {
            return low;
        }
        let shifted = self.emit(ir::Op::Exact(BinaryOp::Shl, high, count), Scalar::I64);
        self.emit(ir::Op::Exact(BinaryOp::Add, shifted, low), Scalar::I64)
    }

    /// `values` are the scalars of all operands, in order.
    pub fn operate(&mut self, op: &Op, values: Vec<Value>, types: &[Ty], ty: Ty) -> Vec<Value> {
        let program = self.shared.program;
        match *op {
            Op::Call(instance) => self.call(instance, values),
            Op::FunctionAddress(instance) => {
                let function = self.shared.export(instance);
                let data = self.shared.data.intern(ir::Data::Function(function));
                let address = self.emit(ir::Op::Data(data), Scalar::Ptr);
                self.unary(UnaryOp::Convert { signed: false }, address, ty)
            }
            Op::Primitive(ref primitive) => self.primitive(primitive, values, types, ty),
            Op::Field(field) => {
                let storage = Storage::In(values[0], self.shared.layouts.field(field));
                let loaded = self.load(&storage);
                self.read_as(loaded, program.classes[&field.owner].fields[field.index].ty, ty)
            }
            Op::UnsetField(field) => {
                let mut zeros = self.zeros(program.classes[&field.owner].fields[field.index].ty);
                zeros.push(self.constant(Scalar::Bool, 0));
                let storage = Storage::In(values[0], self.shared.layouts.field(field));
                self.store(&storage, &zeros);
                Vec::new()
            }
            Op::FieldIsSet(field) => {
                let storage = Storage::In(values[0], self.shared.layouts.field(field));
                self.load(&storage).pop().into_iter().collect()
            }
            Op::Tuple | Op::Retype | Op::ToWord | Op::FromWord => values,
            Op::Element(at) => {
                let items = program.types.parts(types[0]);
                let start: usize = items[..at].iter().map(|&item| self.shared.scalars(item).len()).sum();
                values[start..start + self.shared.scalars(items[at]).len()].to_vec()
            }
            Op::Convert => self.convert(values, types[0], ty),
            Op::Holds(member) => vec![self.holds(&values, types[0], member)],
            Op::Test(test) => vec![self.test(values[0], types[0], test)],
            Op::Identical => vec![self.binary(BinaryOp::Eq, values[0], values[1])],
            Op::TypeName => vec![self.type_name(values[0])],
            Op::Address => self.unary(UnaryOp::Convert { signed: false }, values[0], ty),
            Op::New => vec![self.allocate(Record::Of(ty))],
            Op::NewItems(_) => {
                let class = program.types.members(ty).into_iter().find(|&member| member != Ty::NONE);
                self.new_items(class.unwrap_or(ty), values[0])
            }
            Op::LoadItem => {
                let scalars = self.item(values[0], types[0], ty, values[1]);
                scalars
                    .into_iter()
                    .map(|(address, scalar)| self.emit(ir::Op::Load(address), scalar))
                    .collect()
            }
            Op::LoadRaw => {
                let (address, scalar) = (self.raw_address(values[0], values[1]), self.shared.scalars(ty)[0]);
                vec![self.emit(ir::Op::Load(address), scalar)]
            }
            Op::Captured(at) => self.load_member(values[0], types[0], at),
            Op::Generator(op) => self.on_generator(op, values, types, ty),
            Op::Arith(op) => {
                let (op, signed) = (machine_op(op), self.is_signed(types[0]));
                let results = self.shared.scalars(ty);
                self.emit_many(ir::Op::Binary { op, signed, left: values[0], right: values[1] }, &results)
            }
            Op::Checked(op, raise) => {
                let (results, overflow) = (self.overflowing(op, &values), self.block());
                self.jump_if(results[1], overflow);
                let rest = std::mem::replace(&mut self.current, overflow);
                self.call(raise, Vec::new());
                self.current = rest;
                vec![results[0]]
            }
            Op::Exact(op) => {
                let results = self.shared.scalars(ty);
                self.emit_many(ir::Op::Exact(machine_op(op), values[0], values[1]), &results)
            }
            Op::Cross(crossing) => {
                let results = self.shared.scalars(ty);
                self.emit_many(ir::Op::Cross(crossing, values[0]), &results)
            }
            Op::Overflows(op) => vec![self.overflowing(op, &values)[1]],
            Op::Not => self.unary(UnaryOp::Not, values[0], ty),
            Op::Negate => self.unary(UnaryOp::Neg, values[0], ty),
            Op::Abs => self.unary(UnaryOp::Abs, values[0], ty),
            Op::Sqrt => self.unary(UnaryOp::Sqrt, values[0], ty),
            Op::Unlikely => self.unary(UnaryOp::Unlikely, values[0], ty),
            Op::Cast | Op::BitCast if self.shared.scalars(ty) == self.shared.scalars(types[0]) => values,
            Op::BitCast => self.unary(UnaryOp::BitCast, values[0], ty),
            Op::Cast => {
                let integer = if self.function.values[values[0]].is_float() { ty } else { types[0] };
                self.unary(UnaryOp::Convert { signed: self.is_signed(integer) }, values[0], ty)
            }
            _ => {
                self.perform(op, values, types);
                Vec::new()
            }
        }
    }

    /// The operations that have no value.
    fn perform(&mut self, op: &Op, values: Vec<Value>, types: &[Ty]) {
        let program = self.shared.program;
        match *op {
            Op::SetField(field) => {
                let stored = program.classes[&field.owner].fields[field.index].ty;
                let converted = self.convert(values[1..].to_vec(), types[1], stored);
                let storage = Storage::In(values[0], self.shared.layouts.field(field));
                self.store(&storage, &converted);
            }
            Op::SetCaptured(at) => {
                let member = self.shared.layouts.record(Record::Of(types[0])).members[at].clone();
                self.store(&Storage::In(values[0], member), &values[1..]);
            }
            Op::StoreItem => {
                let scalars = self.item(values[0], types[0], types[2], values[1]);
                for ((address, scalar), &value) in scalars.into_iter().zip(&values[2..]) {
                    self.effect(ir::Op::Store { address, value, replaces: scalar == Scalar::Ref });
                }
            }
            Op::StoreRaw => {
                let address = self.raw_address(values[0], values[1]);
                self.effect(ir::Op::Store { address, value: values[2], replaces: false });
            }
            Op::KeepAlive => values.into_iter().for_each(|value| self.effect(ir::Op::Keep(value))),
            Op::Observe(_) => {}
            Op::CopyItems(item) => self.transfer_items(item, values, false),
            Op::MoveItems(item) => self.transfer_items(item, values, true),
            Op::Throw { traced } => {
                self.effect(ir::Op::SetPending(values[0]));
                self.terminate(Terminator::Raise(self.location.filter(|_| traced)));
            }
            Op::Unreachable => self.terminate(Terminator::Unreachable),
            _ => unreachable!("{op:?} has a value"),
        }
    }

    fn load_member(&mut self, object: Value, ty: Ty, at: usize) -> Vec<Value> {
        let member = self.shared.layouts.record(Record::Of(ty)).members[at].clone();
        self.load(&Storage::In(object, member))
    }

    fn primitive(&mut self, primitive: &Primitive, args: Vec<Value>, types: &[Ty], ty: Ty) -> Vec<Value> {
        let mut declare = |ty: Ty| {
            let signed = self.is_signed(ty);
            self.shared.scalars(ty).iter().map(|&scalar| (scalar, signed)).collect::<Vec<_>>()
        };
        let params = types.iter().flat_map(|&param| declare(param)).collect();
        let result = declare(ty).first().copied();
        // Two calls that each make an object are not one call.
        let effect = match primitive.effect {
            Effect::Pure if result.is_none_or(|(scalar, _)| scalar == Scalar::Ref) => Effect::Writes,
            declared => declared,
        };
        let row = ir::Primitive::new(primitive.symbol.clone(), params, result, effect);
        let row = ir::Primitive {
            steals: primitive.steals,
            uses: primitive.uses,
            engine: primitive.engine.clone(),
            stub: primitive.stub.clone(),
            gives_size: ty == Ty::WORD,
            ..row
        };
        let (id, results) = (self.shared.primitives.intern(row), self.shared.scalars(ty));
        self.emit_many(ir::Op::Primitive(id, args), &results)
    }
}
