//! Keeps a shadow stack of the program's lines, along only the calls that can lead to a look at it. A log record
//! needs the line that called the library; a warning may need those that led there.

use rustc_hash::FxHashMap;

use crate::effect::{Effect, Service};
use crate::ids::Table;
use crate::ir::{
    Data, FuncId, Function, Inlining, Inst, Location, Op, Primitive, Program, Scalar, Terminator,
};

/// Error paths must be explicit, and each block that an invoke leads to its own.
pub fn note_callers(program: &mut Program) {
    let is_noted = noted_callees(program);
    if !is_noted.values().any(|&noted| noted) {
        return;
    }
    let site = (Scalar::Ptr, false);
    let mut declare = |symbol: &str, result| {
        program.primitives.push(Primitive::new(symbol.into(), vec![site], result, Effect::Writes))
    };
    let (enter, leave) = (declare("post_enter_site", Some(site)), declare("post_leave_site", None));
    for id in program.call_groups().concat() {
        let Function { name, values, blocks, .. } = &mut program.functions[id];
        let mut sites = FxHashMap::default();
        // Gives what goes before a call at this line, and what goes after.
        let mut bracket = |at: Location| {
            let site = Data::Site { location: at, function: name.clone(), symbol: None };
            let site = *sites.entry(at).or_insert_with(|| program.data.push(site));
            let (address, hidden, location) = (values.push(Scalar::Ptr), values.push(Scalar::Ptr), Some(at));
            let before = [(Op::Data(site), address), (Op::Primitive(enter, vec![address]), hidden)];
            let before = before.map(|(op, result)| Inst { op, results: vec![result], location });
            (before, Inst::effect(Op::Primitive(leave, vec![hidden]), location))
        };
        for block in blocks.ids() {
            let mut insts = Vec::new();
            for inst in std::mem::take(&mut blocks[block].insts) {
                if let (&Op::Call(callee, _), Some(at)) = (&inst.op, inst.location)
                    && is_noted[callee]
                {
                    let (before, after) = bracket(at);
                    insts.extend(before.into_iter().chain([inst, after]));
                } else {
                    insts.push(inst);
                }
            }
            if let Terminator::Invoke { callee, ok, failed, location: Some(at), .. } =
                blocks[block].terminator
                && is_noted[callee]
            {
                let (before, after) = bracket(at);
                insts.extend(before);
                [ok, failed].into_iter().for_each(|next| blocks[next].insts.insert(0, after.clone()));
            }
            blocks[block].insts = insts;
        }
    }
}

/// The functions that look, or reach one that does. A look at the last line alone ends at the program's own code.
fn noted_callees(program: &Program) -> Table<FuncId, bool> {
    let reaching = |service, passes: fn(&Function) -> bool| {
        let mut found = program.functions.map(|_| false);
        if program.primitives.values().all(|primitive| primitive.uses != Some(service)) {
            return found;
        }
        let looks = |inst: &Inst| matches!(inst.op, Op::Primitive(id, _) if program.primitives[id].uses == Some(service));
        for group in program.call_groups() {
            let is_new = |id: FuncId, found: &Table<FuncId, bool>| {
                let function = &program.functions[id];
                !found[id]
                    && passes(function)
                    && (function.insts().any(looks) || function.callees().any(|it| found[it]))
            };
            while let Some(&id) = group.iter().find(|&&id| is_new(id, &found)) {
                found[id] = true;
            }
        }
        found
    };
    let near = reaching(Service::Caller, |function| function.location.is_none());
    // A poll and a look for finalizers are inlined into every loop, and no line of theirs says who called.
    let far = reaching(Service::Callers, |function| function.inlining != Inlining::Always);
    program.functions.ids().map(|id| near[id] || far[id]).collect()
}
