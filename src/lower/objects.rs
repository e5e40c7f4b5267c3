//! Heap objects: descriptors, allocation, boxes, items and tests of type.

use super::Lowering;
use super::builder::{Builder, Storage};
use super::layout::{Member, Memory, Record};
use super::routines::Routine;
use crate::ir::{self, Address, BinaryOp, Data, DataId, Descriptor, Op, Scalar, Value};
use crate::tree::types::Ty;
use crate::tree::{RuntimeType, Test};

/// `POST_ID_OPAQUE` and `POST_ID_FIRST_FREE` in the runtime.
const OPAQUE_ID: u32 = 1;
const FIRST_ID: u32 = 16;

fn reference_offsets<'m>(members: impl IntoIterator<Item = &'m Member>) -> Vec<u32> {
    let scalars = members.into_iter().flat_map(|member| &member.scalars);
    scalars.filter(|(_, scalar)| *scalar == Scalar::Ref).map(|(offset, _)| *offset).collect()
}

impl Lowering<'_> {
    fn is_external(&self, ty: Ty) -> bool {
        self.program.classes.get(&ty).is_some_and(|class| class.external.is_some())
    }

    fn descriptor(&mut self, record: Record) -> DataId {
        if let Some(&known) = self.descriptors.get(&record) {
            return known;
        }
        let data = self.describe(record);
        let id = self.data.intern(data);
        *self.descriptors.entry(record).or_insert(id)
    }

    fn describe(&mut self, record: Record) -> Data {
        let program = self.program;
        let ty = match record {
            Record::Of(ty) => Some(ty),
            Record::Cell(_) => None,
        };
        let class = ty.and_then(|ty| program.classes.get(&ty));
        if let Some(symbol) = class.and_then(|class| class.external.clone()) {
            return Data::External(symbol);
        }
        let layout = self.layouts.record(record);
        let runtime = program.runtime_types.iter().zip(FIRST_ID..).find(|(found, _)| Some(found.ty) == ty);
        let flags = self.lifetimes.flags(record);
        let mut descriptor = Descriptor {
            symbol: self.symbols.unique("t", runtime.map_or("cell", |(found, _)| &found.full_name)),
            id: runtime.map_or(OPAQUE_ID, |(_, id)| id) | flags,
            size: layout.size,
            ref_offsets: match flags & Descriptor::DIES_IN_ORDER {
                0 => reference_offsets(&layout.members),
                // The items of a tuple die last first.
                _ => layout
                    .members
                    .iter()
                    .flat_map(|member| reference_offsets([member]).into_iter().rev())
                    .collect(),
            },
            name: runtime.map(|(found, _)| self.string(found.name.as_bytes())),
            ..Descriptor::default()
        };
        if let Some(item) = class.and_then(|class| class.items) {
            let (member, stride) = self.layouts.item(item);
            descriptor.size = layout.items_offset();
            descriptor.item_size = stride;
            descriptor.item_ref_offsets = reference_offsets([&member]);
        }
        Data::Descriptor(descriptor)
    }

    fn passes(&self, runtime: &RuntimeType, test: Test) -> bool {
        let (types, ty) = (&self.program.types, runtime.ty);
        match test {
            Test::Exactly(wanted) => ty == wanted,
            Test::Subtype(wanted) => types.ancestry(ty).any(|base| base == wanted),
            Test::Class(class) => types.ancestry(ty).any(|base| types.class_of(base) == Some(class)),
            Test::FixedTuple => runtime.is_fixed_tuple,
        }
    }
}

impl Builder<'_, '_> {
    /// A new object with every scalar zero.
    pub fn allocate(&mut self, record: Record) -> Value {
        let (descriptor, layout) = (self.shared.descriptor(record), self.shared.layouts.record(record));
        let object = self.emit(Op::New { descriptor, size: layout.size }, Scalar::Ref);
        for member in &layout.members {
            let zeros: Vec<_> = member.scalars.iter().map(|&(_, scalar)| self.constant(scalar, 0)).collect();
            self.write(&Storage::In(object, member.clone()), &zeros, false);
        }
        // It must exist, to die, even if nothing uses it.
        if self.shared.lifetimes.flags(record) & Descriptor::HAS_FINALIZER != 0 {
            self.keep(&[object]);
        }
        object
    }

    pub fn boxed(&mut self, values: &[Value], ty: Ty) -> Value {
        let record = Record::Of(ty);
        let (descriptor, layout) = (self.shared.descriptor(record), self.shared.layouts.record(record));
        if let (Data::Descriptor(described), []) = (&self.shared.data.table[descriptor], values) {
            let symbol = format!("only_{}", described.symbol);
            let singleton = self.shared.data.intern(Data::Singleton { symbol, descriptor });
            return self.object(singleton);
        }
        let object = self.emit(Op::New { descriptor, size: layout.size }, Scalar::Ref);
        self.write(&Storage::In(object, layout.members[0].clone()), values, false);
        object
    }

    fn descriptor_field(&mut self, descriptor: Value, offset: u32, scalar: Scalar) -> Value {
        let member = Member { memory: Memory::Descriptor, scalars: vec![(offset, scalar)] };
        self.load(&Storage::In(descriptor, member))[0]
    }

    pub fn type_name(&mut self, object: Value) -> Value {
        // `name` follows five 32-bit fields and one pointer.
        let pointer = self.shared.layouts.pointer_bytes();
        let descriptor = self.emit(Op::Descriptor(object), Scalar::Ptr);
        self.descriptor_field(descriptor, 20u32.next_multiple_of(pointer) + pointer, Scalar::Ref)
    }

    /// `held_as` says whether the reference may be null.
    pub fn test(&mut self, object: Value, held_as: Ty, test: Test) -> Value {
        let cases: &[bool] = if held_as.is_top() { &[true, false] } else { &[false] };
        let is_null = |builder: &mut Self, _| builder.binary_constant(BinaryOp::Eq, object, 0);
        self.select_case(cases, Ty::BOOL, is_null, |builder, is_null| {
            vec![if is_null {
                builder.constant(Scalar::Bool, 0)
            } else {
                builder.test_descriptor(object, test)
            }]
        })[0]
    }

    fn test_descriptor(&mut self, object: Value, test: Test) -> Value {
        let descriptor = self.emit(Op::Descriptor(object), Scalar::Ptr);
        let mut answers = Vec::new();
        let mut ranges: Vec<(u32, u32)> = Vec::new();
        for (runtime, id) in self.shared.program.runtime_types.iter().zip(FIRST_ID..) {
            let id = id | self.shared.lifetimes.flags(Record::Of(runtime.ty));
            match ranges.last_mut() {
                _ if !self.shared.passes(runtime, test) => {}
                _ if self.shared.is_external(runtime.ty) => {
                    let external = self.shared.descriptor(Record::Of(runtime.ty));
                    let external = self.emit(Op::Data(external), Scalar::Ptr);
                    answers.push(self.binary(BinaryOp::Eq, descriptor, external));
                }
                Some((_, last)) if *last + 1 == id => *last = id,
                _ => ranges.push((id, id)),
            }
        }
        let id = self.descriptor_field(descriptor, 0, Scalar::I32);
        for (first, last) in ranges {
            answers.push(if first == last {
                self.binary_constant(BinaryOp::Eq, id, first.into())
            } else {
                let distance = self.binary_constant(BinaryOp::Sub, id, first.into());
                self.binary_constant(BinaryOp::Le, distance, (last - first).into())
            });
        }
        let any = answers.into_iter().reduce(|left, right| self.binary(BinaryOp::Or, left, right));
        any.unwrap_or_else(|| self.constant(Scalar::Bool, 0))
    }

    /// The address and type of each scalar of an item.
    pub fn item(&mut self, object: Value, class: Ty, item: Ty, index: Value) -> Vec<(Address, Scalar)> {
        let start = self.shared.layouts.record(Record::Of(class)).items_offset();
        let (member, stride) = self.shared.layouts.item(item);
        let locate = |at| {
            let address = self.address(object, &member, at);
            (
                Address { offset: start + address.offset, index: Some((index, stride)), ..address },
                member.scalars[at].1,
            )
        };
        (0..member.scalars.len()).map(locate).collect()
    }

    pub fn raw_address(&mut self, base: Value, offset: Value) -> Address {
        let base = self.emit(Op::Unary(ir::UnaryOp::Convert { signed: false }, base), Scalar::Ptr);
        let class = self.shared.alias_classes.intern((Memory::Raw, 0));
        Address { base, offset: 0, index: Some((offset, 1)), class }
    }

    pub fn call_runtime(&mut self, routine: Routine, args: Vec<Value>, result: Option<Scalar>) -> Vec<Value> {
        let params = args.iter().map(|&arg| (self.function.values[arg], true)).collect();
        let primitive =
            self.shared.primitives.intern(routine.primitive(params, result.map(|scalar| (scalar, true))));
        self.emit_many(Op::Primitive(primitive, args), result.as_slice())
    }

    pub fn new_items(&mut self, class: Ty, count: Value) -> Vec<Value> {
        let descriptor = self.shared.descriptor(Record::Of(class));
        let descriptor = self.emit(Op::Data(descriptor), Scalar::Ptr);
        let is_tracked = self.shared.lifetimes.flags(Record::Of(class)) & Descriptor::TRACKED != 0;
        self.call_runtime(
            if is_tracked { Routine::NewTrackedItems } else { Routine::NewItems },
            vec![descriptor, count],
            Some(Scalar::Ref),
        )
    }

    pub fn transfer_items(&mut self, item: Ty, mut args: Vec<Value>, moves: bool) {
        let (member, stride) = self.shared.layouts.item(item);
        for at in (0..member.scalars.len()).filter(|&at| moves && member.scalars[at].1 == Scalar::Ref) {
            let class = self.shared.alias_classes.intern((member.memory, at));
            self.effect(Op::Invalidate(class));
        }
        args.push(self.constant(Scalar::I64, stride.into()));
        self.call_runtime(if moves { Routine::MoveItems } else { Routine::CopyItems }, args, None);
    }
}
