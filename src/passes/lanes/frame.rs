//! A function with a turn's parameters, of which the first is the count in place of the index.

use crate::ir::{Function, Heat, Inlining, Terminator, Value};
use crate::passes::builder::Builder;

pub fn like(turn: &Function, write: impl FnOnce(&mut Builder)) -> Function {
    let mut function = Function::new(turn.symbol.clone(), turn.unit);
    (function.inlining, function.heat) = (Inlining::Never, Heat::Repeated);
    let params = turn.params().iter().map(|&param| function.values.push(turn.values[param])).collect();
    let entry = &mut function.blocks[Function::ENTRY];
    (entry.params, entry.terminator) = (params, Terminator::Return(Vec::new()));
    Builder::extend(&mut function, Function::ENTRY, write);
    function
}

pub fn count(out: &Builder) -> Value {
    out.function.params()[0]
}

/// The parameters, with this in place of the count.
pub fn with_index(out: &Builder, index: Value) -> Vec<Value> {
    [&[index], &out.function.params()[1..]].concat()
}
