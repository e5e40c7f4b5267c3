//! A generator as a coroutine of the IR. Only the head of its frame is laid out here: `passes::coroutines` adds
//! what is live across a `yield`.

use super::Routine;
use super::builder::{Builder, Storage};
use super::layout::{FRAME_STATE, FRAME_YIELDED, Member, Record, used_locals};
use super::lifetimes::{Death, frame_variables};
use crate::ir::{self, Coroutine, Scalar, Terminator, Value};
use crate::tree::types::{InstanceId, Ty, Type};

impl Builder<'_, '_> {
    /// For when the arguments are in their variables. The body waits for the first resumption.
    pub fn begin_generator(&mut self, instance: InstanceId, frame: Value) {
        let source = self.source;
        let mut kept = Vec::new();
        for local in frame_variables(source) {
            if let Storage::Slots(slots) = &self.locals[&local]
                && self.death(source.locals[local].ty) > Death::Unseen
            {
                kept.extend(slots.iter().filter(|&&slot| self.function.slots[slot] == Scalar::Ref));
            }
        }
        let state = self.frame_member(source.result, FRAME_STATE);
        self.function.coroutine = Some(Coroutine {
            resumer: self.shared.function(Routine::Resume(instance)),
            state: self.address(frame, &state, 0),
            kept,
            restarts: source.restarts,
        });
        self.suspend();
    }

    fn frame_member(&mut self, generator: Ty, at: usize) -> Member {
        self.shared.layouts.record(Record::Of(generator)).members[at].clone()
    }

    fn suspend(&mut self) {
        let resumed = self.block();
        self.function.blocks[self.current].terminator = Terminator::Suspend(resumed);
        self.current = resumed;
    }

    pub fn yield_values(&mut self, values: &[Value]) {
        let frame = self.function.coroutine.as_ref().expect("only a generator yields").state.base;
        let yielded = self.frame_member(self.source.result, FRAME_YIELDED);
        self.store(&Storage::In(frame, yielded), values);
        self.suspend();
    }

    pub fn finish_generator(&mut self) {
        for local in used_locals(self.source) {
            self.vacate(&self.locals[&local].clone(), self.source.locals[local].ty);
        }
        self.terminate(Terminator::Return(Vec::new()));
    }

    /// Gives whether the generator has yielded.
    pub fn resume(&mut self, frame: Value, generator: Ty) -> Value {
        let Type::Generator(instance, _) = self.shared.program.types[generator] else {
            unreachable!("the checker resumes only generators")
        };
        let resumer = self.shared.function(Routine::Resume(instance));
        self.emit(ir::Op::Call(resumer, vec![frame]), Scalar::Bool)
    }

    pub fn take_yielded(&mut self, frame: Value, generator: Ty, item: Ty) -> Vec<Value> {
        let yielded = Storage::In(frame, self.frame_member(generator, FRAME_YIELDED));
        let values = self.load(&yielded);
        self.vacate(&yielded, item);
        values
    }

    /// Drops what the frame holds there, if that can be seen.
    fn vacate(&mut self, storage: &Storage, ty: Ty) {
        if self.death(ty) >= Death::Timed {
            let scalars: Vec<_> = match storage {
                Storage::Slots(slots) => slots.iter().map(|&slot| self.function.slots[slot]).collect(),
                Storage::In(_, member) => member.scalars.iter().map(|&(_, scalar)| scalar).collect(),
            };
            let zeros: Vec<_> = scalars.into_iter().map(|scalar| self.constant(scalar, 0)).collect();
            self.store(storage, &zeros);
        }
    }
}
