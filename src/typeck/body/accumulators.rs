//! Totals that start as `0` and go on as floats.
//!
//! Such a variable is a union, since a loop may not turn at all. It gets a shadow that always has its value as a float,
//! and arithmetic with a float reads that. So the loop tests no tag, as if its first turn had been peeled.

use ruff_python_ast::Operator;

use super::Body;
use crate::tree::types::Ty;
use crate::tree::{Expr, Kind, LocalId};

/// What is known of a variable that has been assigned.
#[derive(Clone, Copy)]
pub enum Accumulator {
    /// Each value so far was a float or a small literal.
    Possible,
    Shadowed(LocalId),
    Impossible,
}

impl Body<'_, '_> {
    /// For an assignment of `value`: what must follow it.
    pub(super) fn update_shadow(&mut self, local: LocalId, value: &Expr) -> Option<Expr> {
        let literal = value.constant_int().filter(|number| number.unsigned_abs() < 1 << 53);
        let is_float = self.program.types.plain_number(value.ty) == Ty::FLOAT;
        let known = self.frame.accumulators.entry(local).or_insert(Accumulator::Possible);
        match *known {
            _ if value.ty.is_void() => None,
            _ if literal.is_none() && !is_float => {
                self.frame.lessons.refined |= matches!(known, Accumulator::Shadowed(_));
                *known = Accumulator::Impossible;
                None
            }
            Accumulator::Shadowed(shadow) => {
                let kind = literal.map_or(Kind::Local(local), |number| Kind::Float(number as f64));
                let ty = if literal.is_some() { Ty::FLOAT } else { value.ty };
                Some(self.as_plain_number(Expr::new(kind, ty, value.span)).store_in(shadow))
            }
            _ => None,
        }
    }

    /// The operands, with a union of real numbers as the float that the other operand would make of it.
    pub(super) fn beside_float(&mut self, op: Operator, [left, right]: [Expr; 2]) -> [Expr; 2] {
        use Operator::{Add, Div, FloorDiv, Mod, Mult, Sub};
        if !matches!(op, Add | Sub | Mult | Div | FloorDiv | Mod) {
            return [left, right];
        }
        let types = [left.ty, right.ty];
        [self.as_float_beside(left, types[1]), self.as_float_beside(right, types[0])]
    }

    fn as_float_beside(&mut self, value: Expr, other: Ty) -> Expr {
        let types = &self.program.types;
        // One of NumPy's would have made the result NumPy's.
        let is_absorbed = |member| matches!(member, Ty::INT | Ty::FLOAT) || member == other;
        if types.plain_number(other) != Ty::FLOAT
            || !types.has_member(value.ty, Ty::INT)
            || !types.is_union(value.ty)
            || !types.members(value.ty).into_iter().all(is_absorbed)
        {
            return value;
        }
        match self.shadow_of(&value) {
            Some(shadow) => Expr::new(Kind::Local(shadow), Ty::FLOAT, value.span),
            None => self.coerce(value, Ty::FLOAT),
        }
    }

    fn shadow_of(&mut self, value: &Expr) -> Option<LocalId> {
        let Kind::Local(local) = value.kind else { return None };
        let variable = self.frame.variables.get(&local)?;
        if variable.captured.is_some() {
            return None;
        }
        match *self.frame.accumulators.get(&local)? {
            Accumulator::Possible => {
                let shadow = self.temporary(Ty::FLOAT);
                self.frame.accumulators.insert(local, Accumulator::Shadowed(shadow));
                self.frame.lessons.refined = true;
                Some(shadow)
            }
            Accumulator::Shadowed(shadow) => Some(shadow),
            Accumulator::Impossible => None,
        }
    }
}
