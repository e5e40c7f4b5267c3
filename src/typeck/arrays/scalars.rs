//! The numbers that would be NumPy's scalars, where that changes a result.
//!
//! They have the types of ordinary numbers, so they are known only by where they come from.

use ruff_python_ast::ExprCall;

use crate::resolve::top_level_flag;
use crate::typeck::Checker;
use crate::typeck::calls::Argument;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{Ty, Type};

use super::calls::DTYPE_CODES;

impl<'a> Checker<'a> {
    /// NumPy's bools are logical under `~`, `+` and `*`, where Python's count as ints.
    pub fn are_numpy_bools(&mut self, operands: &[&Expr]) -> bool {
        operands.iter().all(|operand| operand.ty == Ty::BOOL)
            && operands.iter().any(|operand| self.is_numpy_scalar(operand))
    }

    /// The sum of an unsigned array is a `UInt64`, which programs use as an `int`. It is checked to fit.
    pub fn is_unsigned_total(&mut self, value: &Expr, to: Ty) -> bool {
        to == Ty::INT && self.types[value.ty] == Type::UINT64 && self.is_numpy_scalar(value)
    }

    /// A call such as `np.float64(x)`. These types are Python's own here, but cast as NumPy's do.
    pub fn numpy_cast(&mut self, node: &'a ExprCall, args: &mut [Argument<'a>]) -> Option<Expr> {
        let name =
            top_level_flag(&node.func).filter(|_| self.types.array_class.is_some() && !self.in_library())?;
        let is_dtype =
            name == "bool_" || name != "bool" && DTYPE_CODES.iter().any(|(_, known)| *known == name);
        let symbol = self.path(&node.func).filter(|_| is_dtype)?;
        let [only] = args else { return None };
        if self.exported(self.modules.library("numpy")?, name)? != symbol {
            return None;
        }
        let span = self.span(node);
        self.check_argument(only, None);
        self.frame_mut().undecided.casts.insert(span);
        let ty = only.value.ty;
        let wraps = ty == Ty::INT && self.is_numpy_scalar(&only.value);
        let function = if self.nested_items(ty).is_some() {
            Hook::MakeArray
        } else {
            (wraps || self.is_array(ty)).then_some(Hook::ArrayAstype)?
        };
        let args = vec![only.value.clone(), self.symbol_value(&symbol, span)];
        Some(self.call_hook(function, args, span))
    }

    /// Whether this number would be one of NumPy's, which keeps its width beside a narrower array.
    pub fn is_numpy_scalar(&mut self, value: &Expr) -> bool {
        if self.types.array_class.is_none() || self.in_library() || !self.is_scalar(value.ty) {
            return false;
        }
        if self.frame().undecided.casts.contains(&value.span) {
            return true;
        }
        match (&value.last().kind, self.callee_of(value)) {
            (Kind::Local(local), _) => {
                let undecided = &self.frame().undecided;
                undecided.numpy_scalars.contains(local) || undecided.loop_items.contains(local)
            }
            (_, Some(def)) if self.is_array_function(def) => {
                self.defs[def].class.is_none() && !self.defs[def].gives_python_scalar
            }
            _ => self.arithmetic_operands(value).iter().any(|operand| self.is_numpy_scalar(operand)),
        }
    }

    /// The operands, if the value is made by an operator on numbers.
    pub(super) fn arithmetic_operands<'e>(&self, value: &'e Expr) -> &'e [Expr] {
        let Kind::Apply(op, operands) = &value.last().kind else { return &[] };
        let is_operator = self.callee_of(value).is_some_and(|def| {
            self.modules.library("_builtins.arithmetic") == Some(self.defs[def].module)
                || self.is_library(self.defs[def].module) && &*self.defs[def].name == "abs"
                || self.defs[def].is_fused
        });
        match op {
            Op::Arith(_) | Op::Checked(..) | Op::Negate | Op::Cast | Op::Not => operands,
            _ if is_operator => operands,
            _ => &[],
        }
    }
}
