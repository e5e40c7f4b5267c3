//! Has the collector allocate the objects that it tracks. Until now they were plain, so that those that do not
//! escape could become registers.

use crate::effect::{Effect, Service};
use crate::ir::{Data, Descriptor, Inst, Op, Primitive, Program, Scalar};

pub fn track_allocations(program: &mut Program) {
    let mut allocate = None;
    for id in program.call_groups().concat() {
        let function = &mut program.functions[id];
        for block in function.blocks.values_mut() {
            for mut inst in std::mem::take(&mut block.insts) {
                if let Op::New { descriptor, .. } = inst.op
                    && matches!(&program.data[descriptor], Data::Descriptor(own) if own.has(Descriptor::TRACKED))
                {
                    let address = function.values.push(Scalar::Ptr);
                    block.insts.push(Inst { op: Op::Data(descriptor), results: vec![address], ..inst });
                    let primitive = *allocate.get_or_insert_with(|| program.primitives.push(allocator()));
                    inst.op = Op::Primitive(primitive, vec![address]);
                }
                block.insts.push(inst);
            }
        }
    }
}

fn allocator() -> Primitive {
    let (descriptor, object) = ((Scalar::Ptr, true), (Scalar::Ref, true));
    let new = Primitive::new("post_gc_new".into(), vec![descriptor], Some(object), Effect::Writes);
    Primitive { uses: Some(Service::Collector), ..new }
}
