//! Whether an executable needs exceptions as objects. If nothing can catch one, and each that can be raised
//! has a form that is only its report, then classes, arguments and chains need not be compiled.

use super::settings;
use crate::tree::types::Type;
use crate::tree::{Expr, Function, Kind, Op, Program, Setting};

pub fn run(program: &mut Program, is_allowed: bool) {
    // Python's objects and finalizers both outlast the report.
    let are_plain =
        is_allowed && program.python.is_none() && program.finalizers.is_none() && !needs_objects(program);
    for function in program.functions.values_mut() {
        settings::decide(function, Setting::ErrorsArePlain, are_plain);
    }
}

fn needs_objects(program: &Program) -> bool {
    let needs = |expr: &Expr| match &expr.kind {
        // A handler that looks at its exception, or stops it, begins with a call.
        Kind::Try(parts) => parts.handler.contains(|part| matches!(part.kind, Kind::Apply(Op::Call(_), _))),
        Kind::Apply(Op::Throw { traced }, _) => *traced,
        _ => matches!(program.types[expr.ty], Type::Generator(..)),
    };
    // A function that asks promises a plain form for all that it raises.
    let has_one_form = |function: &Function| !settings::asks(function, Setting::ErrorsArePlain);
    program.called_from([program.entry], has_one_form).any(|function| function.body.contains(needs))
}
