//! Where Ctrl-C, and a lack of memory for a small object, are raised. Each sets a flag that loops and
//! recursive functions poll, as does a thread that wants its turn. That costs time, so only a program that could
//! tell has any polls.

use super::settings;
use crate::effect::Threads;
use crate::tree::types::{InstanceId, Ty};
use crate::tree::{Clause, Expr, Interrupts, Kind, Op, Program, Setting, Try};

pub fn run(program: &mut Program) {
    let noticed = program.interrupts.filter(|interrupts| could_notice(program, interrupts));
    let has_handlers = noticed.is_some_and(|interrupts| interrupts.has_handlers);
    if let Some(interrupts) = noticed.filter(|_| !has_handlers && program.threads == Threads::None) {
        program.stack_overflow = interrupts.stack_overflow;
    }
    for function in program.functions.values_mut() {
        // A kernel must stay fit for lanes.
        let poll = noticed.filter(|_| !function.is_kernel).map(|interrupts| interrupts.poll);
        settings::decide(function, Setting::Polls, poll.is_some());
        // The library polls by hand, where its data is in order.
        if let Some(poll) = poll.filter(|_| function.module.is_some()) {
            poll_in_loops(&mut function.body, poll);
            if has_handlers {
                let (span, body) = (function.body.span, &mut function.body);
                let call = Expr::apply(Op::Call(poll), [], Ty::NONE, span);
                *body = std::mem::replace(body, Expr::none(span)).after(vec![call]);
            }
        }
    }
}

/// Whether some code that is not the library's would run between such an exception and the program's end.
fn could_notice(program: &Program, interrupts: &Interrupts) -> bool {
    let intervenes =
        |expr: &Expr| matches!(&expr.kind, Kind::Try(parts) if intervenes(program, parts, interrupts));
    let mut own = program.functions.values().filter(|function| function.module.is_some());
    interrupts.has_handlers
        || program.threads != Threads::None
        || program.finalizers.is_some()
        || program.python.as_ref().is_some_and(|python| python.has_extensions)
        || own.any(|function| function.body.contains(intervenes))
}

fn intervenes(program: &Program, attempt: &Try, interrupts: &Interrupts) -> bool {
    match &attempt.clause {
        None => false,
        Some(Clause::Finally) => true,
        Some(Clause::Except(classes)) => {
            let mut ancestors = interrupts.errors.iter().flat_map(|&error| program.types.ancestry(error));
            ancestors.any(|class| classes.contains(&class))
        }
        // A manager of the library's only tidies up what the end of the process does too.
        Some(Clause::With) => {
            let mut callees = Vec::new();
            attempt.handler.walk(&mut |expr| expr.each_callee(&program.types, |id| callees.push(id)));
            attempt.handler.may_finish()
                || program.called_from(callees, |_| true).any(|function| function.module.is_some())
        }
    }
}

fn poll_in_loops(expr: &mut Expr, poll: InstanceId) {
    expr.each_part_mut(|part| poll_in_loops(part, poll));
    let span = expr.span;
    if let Kind::Loop(body) = &mut expr.kind
        && body.may_finish()
    {
        let turn = std::mem::replace(&mut **body, Expr::none(span));
        **body = Expr::statements(vec![turn, Expr::apply(Op::Call(poll), [], Ty::NONE, span)], span);
    }
}
