//! Arithmetic under a constant mask. Only the low bits of `(h * p + c) & MASK` matter, and wrapping keeps
//! those exact, so it needs no checks.

use rustc_hash::FxHashMap;

use crate::tree::demanded_bits::Demand;
use crate::tree::types::{InstanceId, Ty};
use crate::tree::{Expr, IntOperator, Kind, Op, Operator, Program};

type Operators = FxHashMap<InstanceId, Operator>;

pub fn run(program: &mut Program) {
    for function in program.functions.values_mut() {
        narrow(&mut function.body, Demand::ALL, &program.operators);
    }
}

fn narrow(expr: &mut Expr, demand: Demand, operators: &Operators) {
    let mut demands = demand.on_parts(expr, &mut |callee| Some(operators.get(&callee)?.kind));
    expr.each_part_mut(|part| narrow(part, demands.next(), operators));
    if demand.lets_wrap(expr) {
        wrap(expr, operators);
    }
}

fn wrap(expr: &mut Expr, operators: &Operators) {
    match &mut expr.kind {
        Kind::Int(number) => *number = (*number as i64).into(),
        Kind::Apply(op, operands) => match *op {
            Op::Checked(arith, _) => *op = Op::Arith(arith),
            Op::Call(callee) => match operators.get(&callee) {
                Some(&Operator { wrapping: Some(wrapping), .. }) => *op = Op::Call(wrapping),
                Some(Operator { kind: IntOperator::Convert, .. }) => {
                    let value = operands.swap_remove(0);
                    *expr = if value.ty == Ty::INT { value } else { value.then_apply(Op::Cast, Ty::INT) };
                }
                _ => {}
            },
            _ => {}
        },
        _ => {}
    }
}
