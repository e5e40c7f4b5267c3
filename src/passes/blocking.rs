//! Lets go of the global lock round each primitive that blocks. It comes after the reference counts, so that
//! none of those is changed without the lock.

use crate::effect::{Effect, Service, Threads};
use crate::ir::{Inst, Op, Primitive, Program, Scalar};

pub fn release_lock(program: &mut Program) {
    if program.threads == Threads::None {
        return;
    }
    let mut declare = |symbol: &str, params, result| {
        let row = Primitive::new(symbol.into(), params, result, Effect::Writes);
        program.primitives.push(Primitive { uses: Some(Service::Lock), ..row })
    };
    let flag = (Scalar::Bool, false);
    let pause = declare("post_lock_pause", Vec::new(), Some(flag));
    let resume = declare("post_lock_resume", vec![flag], None);
    for id in program.call_groups().concat() {
        let function = &mut program.functions[id];
        for block in function.blocks.values_mut() {
            for inst in std::mem::take(&mut block.insts) {
                if matches!(inst.op, Op::Primitive(id, _) if program.primitives[id].effect == Effect::Blocks)
                {
                    let (was_held, location) = (function.values.push(Scalar::Bool), inst.location);
                    let before =
                        Inst { op: Op::Primitive(pause, Vec::new()), results: vec![was_held], location };
                    block.insts.extend([
                        before,
                        inst,
                        Inst::effect(Op::Primitive(resume, vec![was_held]), location),
                    ]);
                } else {
                    block.insts.push(inst);
                }
            }
        }
    }
}
