//! Whether other threads may run the program's code. Only then does it let go of the global lock.

use super::settings;
use crate::c_abi::Stub;
use crate::effect::{Service, Threads};
use crate::tree::{Expr, Kind, Op, Primitive, Program, Setting};

/// How the names start of the C library's functions that call back on another thread.
const STARTERS: [&str; 6] =
    ["pthread_create", "thrd_create", "timer_create", "mq_notify", "aio_", "lio_listio"];

/// `are_possible`: the system has threads, and the lock is ours and not CPython's. `has_other_c`: `ctypes` may reach
/// more than the C library.
pub fn run(program: &mut Program, are_possible: bool, has_other_c: bool) {
    let has_extensions = program.python.as_ref().is_some_and(|python| python.has_extensions);
    program.threads = if calls(program, |it| it.uses == Some(Service::Threads)) {
        Threads::Own
    } else if are_possible && (has_extensions || is_called_back(program, has_other_c)) {
        Threads::Foreign
    } else {
        Threads::None
    };
    for function in program.functions.values_mut() {
        settings::decide(function, Setting::HasThreads, program.threads != Threads::None);
        settings::decide(function, Setting::HasFinalizers, program.finalizers.is_some());
    }
}

fn is_called_back(program: &Program, has_other_c: bool) -> bool {
    let starts = |name: &str| STARTERS.iter().any(|starter| name.starts_with(starter));
    calls(program, |it| matches!(it.stub, Some(Stub::Callback(_))))
        && (has_other_c || calls(program, |it| it.stub.as_ref().and_then(Stub::wanted).is_some_and(starts)))
}

fn calls(program: &Program, is_sought: impl Fn(&Primitive) -> bool) -> bool {
    let is_call = |expr: &Expr| matches!(&expr.kind, Kind::Apply(Op::Primitive(it), _) if is_sought(it));
    program.functions.values().any(|function| function.body.contains(is_call))
}
