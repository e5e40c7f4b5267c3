//! Whether other threads may run the program's code. Only then does it let go of the global lock.

use super::settings;
use crate::effect::{Service, Threads};
use crate::tree::{Expr, Kind, Op, Program, Setting};

/// `are_possible`: the system has threads, and the lock is ours and not CPython's.
pub fn run(program: &mut Program, are_possible: bool) {
    let starts = |expr: &Expr| matches!(&expr.kind, Kind::Apply(Op::Primitive(primitive), _) if primitive.uses == Some(Service::Threads));
    program.threads = if program.functions.values().any(|function| function.body.contains(starts)) {
        Threads::Own
    } else if are_possible && program.python.as_ref().is_some_and(|python| python.has_extensions) {
        Threads::Foreign
    } else {
        Threads::None
    };
    for function in program.functions.values_mut() {
        settings::decide(function, Setting::HasThreads, program.threads != Threads::None);
        settings::decide(function, Setting::HasFinalizers, program.finalizers.is_some());
    }
}
