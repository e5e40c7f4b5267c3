//! A generator as a coroutine of the IR. Only the head of its frame is laid out here: `passes::coroutines` adds
//! what is live across a `yield`.

use super::Routine;
use super::builder::{Builder, Storage};
use super::layout::{FRAME_PORTS, FRAME_STATE, Record, used_locals};
use super::lifetimes::{Death, frame_variables, is_variable};
use crate::ir::{self, Coroutine, Scalar, Terminator, Value};
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{GeneratorKind, GeneratorOp, Port};

/// A generator's object, and its type.
type Frame = (Value, Ty);

impl Builder<'_, '_> {
    /// For when the arguments are in their variables. The body waits for the first resumption.
    pub fn begin_generator(&mut self, instance: InstanceId, frame: Value) {
        let source = self.source;
        let (mut variables, mut kept) = (frame_variables(source), Vec::new());
        for &local in &variables {
            if let Storage::Slots(slots) = &self.locals[&local]
                && self.death(source.locals[local].ty) > Death::Unseen
            {
                kept.extend(slots.iter().filter(|&&slot| self.function.slots[slot] == Scalar::Ref));
            }
        }
        let state = self.shared.layouts.record(Record::Of(source.result)).members[FRAME_STATE].clone();
        self.function.coroutine = Some(Coroutine {
            resumer: self.shared.function(Routine::Resume(instance)),
            state: self.address(frame, &state, 0),
            kept,
            ends: Vec::new(),
            releases_promptly: self.death(source.result) >= Death::Timed,
        });
        self.suspend();
        if self.shows_state() {
            let captures = source.captures.as_deref().unwrap_or_default();
            variables.retain(|local| is_variable(&source.locals[*local]) && !captures.contains(local));
            self.guard(|builder| {
                builder.give_to_exception(variables);
                builder.clear_frame();
            });
        }
    }

    /// Whether anything can tell a generator that has ended from one that is running.
    fn shows_state(&self) -> bool {
        self.source.generator.is_some_and(|generator| generator.kind != GeneratorKind::Iterator)
    }

    fn own_frame(&self) -> Frame {
        let coroutine = self.function.coroutine.as_ref().expect("only a generator has a frame");
        (coroutine.state.base, self.source.result)
    }

    fn head(&mut self, (frame, ty): Frame, at: usize) -> Storage {
        Storage::In(frame, self.shared.layouts.record(Record::Of(ty)).members[at].clone())
    }

    fn instance_of(&self, generator: Ty) -> InstanceId {
        let Type::Generator(instance, _) = self.shared.program.types[generator] else {
            unreachable!("the checker resumes only generators")
        };
        instance
    }

    fn port(&mut self, frame: Frame, port: Port) -> (Storage, Ty) {
        let function = &self.shared.program.functions[&self.instance_of(frame.1)];
        let ty = function.generator.map_or(Ty::EMPTY, |generator| generator.port(port));
        (self.head(frame, FRAME_PORTS + port as usize), ty)
    }

    fn suspend(&mut self) {
        let resumed = self.block();
        self.function.blocks[self.current].terminator = Terminator::Suspend(resumed);
        self.current = resumed;
    }

    /// `values` are the scalars of all operands, in order.
    pub fn on_generator(&mut self, op: GeneratorOp, values: Vec<Value>, types: &[Ty], ty: Ty) -> Vec<Value> {
        match op {
            GeneratorOp::Emit(port) => self.put(self.own_frame(), port, values, types[0]),
            GeneratorOp::Put(port) => self.put((values[0], types[0]), port, values[1..].to_vec(), types[1]),
            GeneratorOp::Receive(port) => return self.take(self.own_frame(), port, ty),
            GeneratorOp::Take(port) => return self.take((values[0], types[0]), port, ty),
            GeneratorOp::Suspend => {
                self.suspend();
                return self.take(self.own_frame(), Port::Thrown, ty);
            }
            GeneratorOp::Resume => {
                let resumer = self.shared.function(Routine::Resume(self.instance_of(types[0])));
                return vec![self.emit(ir::Op::Call(resumer, values), Scalar::Bool)];
            }
            GeneratorOp::State => {
                let state = self.head((values[0], types[0]), FRAME_STATE);
                return self.load(&state);
            }
        }
        Vec::new()
    }

    fn put(&mut self, frame: Frame, port: Port, values: Vec<Value>, ty: Ty) {
        let (storage, stored) = self.port(frame, port);
        let values = self.convert(values, ty, stored);
        self.store(&storage, &values);
    }

    fn take(&mut self, frame: Frame, port: Port, ty: Ty) -> Vec<Value> {
        let (storage, stored) = self.port(frame, port);
        let values = self.load(&storage);
        if port.is_optional() || self.death(stored) >= Death::Timed {
            self.vacate(&storage);
        }
        self.convert(values, stored, ty)
    }

    /// For a return, which is outside every handler.
    pub fn finish_generator(&mut self, result: Vec<Value>, ty: Ty) {
        let outside = self.block_under(None);
        self.continue_in(outside);
        self.put(self.own_frame(), Port::Result, result, ty);
        if self.clear_frame() == Death::Finalized {
            self.run_finalizers();
        }
        self.terminate(Terminator::Return(Vec::new()));
    }

    /// Drops the locals whose deaths can be seen, and gives the most that can be seen of one.
    fn clear_frame(&mut self) -> Death {
        if self.shows_state() {
            let state = self.head(self.own_frame(), FRAME_STATE);
            let finished = self.constant(Scalar::I32, Coroutine::FINISHED);
            self.store(&state, &[finished]);
            self.function.coroutine.iter_mut().for_each(|coroutine| coroutine.ends.push(self.current));
        }
        let mut most = Death::Unseen;
        for local in used_locals(self.source) {
            let death = self.death(self.source.locals[local].ty);
            if death >= Death::Timed {
                self.vacate(&self.locals[&local].clone());
            }
            most = most.max(death);
        }
        most
    }

    /// All bits zero are `None` in any type that has it.
    fn vacate(&mut self, storage: &Storage) {
        let scalars: Vec<_> = match storage {
            Storage::Slots(slots) => slots.iter().map(|&slot| self.function.slots[slot]).collect(),
            Storage::In(_, member) => member.scalars.iter().map(|&(_, scalar)| scalar).collect(),
        };
        let zeros: Vec<_> = scalars.into_iter().map(|scalar| self.constant(scalar, 0)).collect();
        self.store(storage, &zeros);
    }
}
