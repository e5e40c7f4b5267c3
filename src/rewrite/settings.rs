//! Replaces a [`Setting`] with its value, and drops the code that this rules out.

use crate::tree::types::Ty;
use crate::tree::{Expr, Function, Kind, Op, Setting};

pub fn asks(function: &Function, setting: Setting) -> bool {
    function.body.contains(|expr| matches!(expr.kind, Kind::Apply(Op::Setting(asked), _) if asked == setting))
}

pub fn decide(function: &mut Function, setting: Setting, value: bool) {
    if asks(function, setting) {
        fold(&mut function.body, setting, value);
    }
}

fn fold(expr: &mut Expr, setting: Setting, value: bool) {
    expr.each_part_mut(|part| fold(part, setting, value));
    let (ty, span) = (expr.ty, expr.span);
    *expr = match std::mem::replace(&mut expr.kind, Kind::Zero) {
        Kind::Apply(Op::Setting(asked), _) if asked == setting => Expr::bool(value, span),
        Kind::Apply(Op::Not, mut operands) => Expr { span, ..operands.remove(0).negated() },
        Kind::If(parts) => {
            let [condition, then, otherwise] = *parts;
            Expr { span, ..Expr::choose(condition, then, otherwise, ty) }
        }
        Kind::Block(mut steps) if matches!(ty, Ty::NONE | Ty::NEVER) => {
            if let Some(last) = steps.iter().position(|step| !step.may_finish()) {
                steps.truncate(last + 1);
                steps.push(Expr::apply(Op::Unreachable, [], Ty::NEVER, span));
            }
            Expr::new(Kind::Block(steps), ty, span)
        }
        kind => Expr::new(kind, ty, span),
    };
}
