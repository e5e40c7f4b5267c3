//! Operators and methods of arrays, and the fusing of whole-array expressions.
//!
//! A `@fused` function returns a formula, which its call evaluates at once. When that call is itself an
//! argument of a `@fused` function the evaluation is taken off again, so only the outermost has a loop.

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::calls::{Argument, pair};
use crate::typeck::declare::{Scope, Symbol};
use crate::typeck::program::Source;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{DefId, InstanceId, Ty, Type};

/// Parameters that decide the type of the result: a constant `False` is passed as `None`.
const FLAGS: [&str; 5] = ["density", "keepdims", "return_counts", "return_index", "return_inverse"];
/// Parameters that are meant for arrays, although they would take a number.
const OPERANDS: [&str; 4] = ["a", "b", "v", "m"];

/// NumPy's short names for dtypes, in the byte order of the machine.
const DTYPE_CODES: [(&str, &str); 17] = [
    ("?", "bool"),
    ("i1", "int8"),
    ("i2", "int16"),
    ("i4", "int32"),
    ("i8", "int64"),
    ("u1", "uint8"),
    ("u2", "uint16"),
    ("u4", "uint32"),
    ("u8", "uint64"),
    ("f2", "float16"),
    ("f4", "float32"),
    ("f8", "float64"),
    ("c8", "complex64"),
    ("c16", "complex128"),
    ("int", "int64"),
    ("float", "float64"),
    ("complex", "complex128"),
];

fn function_of(op: Operator) -> &'static str {
    match op {
        Operator::Add => "add",
        Operator::Sub => "subtract",
        Operator::Mult => "multiply",
        Operator::MatMult => "matmul",
        Operator::Div => "divide",
        Operator::Mod => "remainder",
        Operator::Pow => "power",
        Operator::LShift => "left_shift",
        Operator::RShift => "right_shift",
        Operator::BitOr => "bitwise_or",
        Operator::BitXor => "bitwise_xor",
        Operator::BitAnd => "bitwise_and",
        Operator::FloorDiv => "floor_divide",
    }
}

impl<'a> Checker<'a> {
    fn is_array_like(&mut self, ty: Ty) -> bool {
        self.is_array(ty) || self.is_scalar(ty) || self.nested_items(ty).is_some()
    }

    pub fn are_array_operands(&mut self, left: &Expr, right: &Expr) -> bool {
        (self.is_array(left.ty) || self.is_array(right.ty))
            && self.is_array_like(left.ty)
            && self.is_array_like(right.ty)
    }

    pub fn array_binary(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(op == Operator::MatMult, [left.ty, right.ty], span);
        // As in NumPy, these two powers are cheaper functions.
        match (op, right.constant()) {
            (Operator::Pow, Some(Kind::Int(2))) => self.call_array("square", vec![left], span),
            (Operator::Pow, Some(Kind::Float(0.5)))
                if self.types.as_array(left.ty).is_some_and(|(dtype, _)| dtype == Ty::FLOAT) =>
            {
                self.call_array("sqrt", vec![left], span)
            }
            _ => self.call_array(function_of(op), vec![left, right], span),
        }
    }

    pub fn array_in_place(&mut self, op: Operator, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(op == Operator::MatMult, [left.ty, right.ty], span);
        let (ty, mut steps) = (left.ty, Vec::new());
        let target = self.hold(left, &mut steps);
        let old = match op {
            Operator::MatMult => target.clone(),
            _ => self.call_array("old_value", vec![target.clone()], span),
        };
        // Were it evaluated by itself, it would have no target to read.
        let mut new = self.call_array(function_of(op), vec![old, right], span);
        self.defer(&mut new);
        let name = self.text(function_of(op), span);
        let updated = self.call_array("update", vec![target, new, name], span);
        if updated.ty.is_void() { updated } else { updated.convert(ty) }.after(steps)
    }

    pub fn array_unary(&mut self, op: UnaryOp, value: Expr, span: Span) -> Expr {
        let name = match op {
            UnaryOp::USub => "negative",
            UnaryOp::UAdd => "positive",
            UnaryOp::Invert | UnaryOp::Not => "invert",
        };
        self.call_array(name, vec![value], span)
    }

    /// NumPy's bools are logical under `~`, `+` and `*`, where Python's count as ints.
    pub fn are_numpy_bools(&mut self, operands: &[&Expr]) -> bool {
        operands.iter().all(|operand| operand.ty == Ty::BOOL)
            && operands.iter().any(|operand| self.is_numpy_scalar(operand))
    }

    /// The function that compares these operands element by element, if they are arrays.
    pub fn array_comparison(&mut self, op: CmpOp, left: &Expr, right: &Expr) -> Option<&'static str> {
        let name = match op {
            CmpOp::Eq => "equal",
            CmpOp::NotEq => "not_equal",
            CmpOp::Lt => "less",
            CmpOp::LtE => "less_equal",
            CmpOp::Gt => "greater",
            CmpOp::GtE => "greater_equal",
            _ => return None,
        };
        self.are_array_operands(left, right).then_some(name)
    }

    pub fn compare_arrays(&mut self, function: &str, left: Expr, right: Expr, span: Span) -> Expr {
        self.check_declared_shapes(false, [left.ty, right.ty], span);
        self.call_array(function, vec![left, right], span)
    }

    /// Inside a `try` the program may mean to catch the error, so there it is left to run time.
    fn check_declared_shapes(&mut self, is_product: bool, types: [Ty; 2], span: Span) {
        let [Some(left), Some(right)] = types.map(|ty| self.types.as_array(ty)?.1.extents.clone()) else {
            return;
        };
        let (clashes, verb) = if is_product {
            let inner = left.last().zip(right.get(right.len().saturating_sub(2)));
            (matches!(inner, Some((Some(a), Some(b))) if a != b), "multiplied")
        } else {
            let mut pairs = left.iter().rev().zip(right.iter().rev());
            let clash = |pair| matches!(pair, (&Some(a), &Some(b)) if a != b && a != 1 && b != 1);
            (pairs.any(clash), "broadcast together")
        };
        if clashes && self.frame().protected.is_empty() {
            let [left, right] = types.map(|ty| self.show(ty));
            self.error(Code::ShapeMismatch, span, format!("`{left}` and `{right}` cannot be {verb}"));
        }
    }

    /// The function that an array's method is, with the array as its first argument. NumPy's scalars have
    /// the same methods.
    pub fn array_method(&mut self, receiver: &Expr, name: &str) -> Option<DefId> {
        self.types.array_class?;
        let is_ufunc = matches!(self.types[receiver.ty], Type::Function(def, _) if self.defs[def].is_fused);
        let module =
            self.modules.library(if is_ufunc { "_array.ufunc_methods" } else { "_array.methods" })?;
        let Symbol::Def(def) = self.exported(module, name)? else {
            return None;
        };
        if is_ufunc {
            return Some(def).filter(|&def| self.defs[def].module == module && !name.starts_with('_'));
        }
        let is_scalar = self.is_numpy_scalar(receiver) && !self.has_member(receiver.ty, name);
        if is_scalar {
            self.demand_array(receiver);
        }
        (is_scalar || self.is_array(receiver.ty)).then_some(def)
    }

    pub fn is_array_function(&self, def: DefId) -> bool {
        let module = &self.modules.table[self.defs[def].module];
        self.is_library(self.defs[def].module)
            && (module.name.starts_with("_array") || module.name.starts_with("numpy"))
    }

    pub(super) fn callee_of(&self, value: &Expr) -> Option<DefId> {
        match value.last().kind {
            Kind::Apply(Op::Call(instance), _) => self.instances[instance].def,
            _ => None,
        }
    }

    /// Whether this number would be one of NumPy's, which keeps its width beside a narrower array.
    pub fn is_numpy_scalar(&mut self, value: &Expr) -> bool {
        if self.types.array_class.is_none() || self.in_library() || !self.is_scalar(value.ty) {
            return false;
        }
        let written =
            self.sources.file(value.span.file).text.get(value.span.start as usize..value.span.end as usize);
        let called = written.and_then(|text| text.split_once('(')?.0.rsplit('.').next());
        if matches!(called, Some("int64" | "float64" | "complex128")) {
            return true;
        }
        match (&value.last().kind, self.callee_of(value)) {
            (Kind::Local(local), _) => {
                let undecided = &self.frame().undecided;
                undecided.numpy_scalars.contains(local) || undecided.loop_items.contains(local)
            }
            (_, Some(def)) if self.is_array_function(def) => {
                self.defs[def].class.is_none()
                    && !matches!(
                        &*self.defs[def].name,
                        "item" | "size" | "ndim" | "extent_at" | "allclose" | "array_equal"
                    )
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

    /// Adapts the arguments of a call before its overload is chosen. Returns whether one is a union that the
    /// function must be compiled for member by member.
    pub fn prepare_for_arrays(&mut self, def: DefId, args: &mut [Argument<'a>]) -> bool {
        if self.types.array_class.is_none() {
            return false;
        }
        args.iter_mut().for_each(|arg| self.note_builtin_argument(def, &mut arg.value));
        if !self.is_array_function(def) || self.defs[def].class.is_some() {
            return false;
        }
        let is_split = self.defs[def].is_fused || !self.in_library();
        if is_split
            && !self.defs[def].type_params.is_empty()
            && args.iter().any(|arg| self.types.is_union(arg.value.ty))
        {
            return true;
        }
        if !self.in_library() {
            self.prepare_written_arguments(def, args);
        }
        for arg in args.iter_mut() {
            if self.types.as_array(arg.value.ty).is_some_and(|(dtype, _)| dtype == Ty::OBJECT) {
                arg.value = self.unknown_dtype(arg.value.span);
            }
        }
        if self.defs[def].is_fused {
            self.prepare_operands(args);
        }
        false
    }

    pub(super) fn unknown_dtype(&mut self, span: Span) -> Expr {
        let hint = "say it where the array is declared, as in `NDArray[np.float64]`";
        self.error_with_hint(Code::BadArrayType, span, "the dtype of this array is not known", Some(hint))
    }

    fn prepare_written_arguments(&mut self, def: DefId, args: &mut [Argument<'a>]) {
        let own = self.defs[def].type_params.clone();
        let variables = self.type_variables(0..own.len());
        let signature = self.signature(def, &Scope::of(self.defs[def].module).with_types(&own, &variables));
        let paired = pair(&signature.params, args).unwrap_or_default();
        for (arg, param) in args.iter_mut().zip(paired) {
            let (name, span) = (&*signature.params[param].name, arg.value.span);
            if FLAGS.contains(&name) {
                match arg.value.constant() {
                    Some(Kind::Bool(true)) => {}
                    Some(Kind::Bool(false)) => arg.value = Expr::none(span),
                    _ => arg.value = self.unsupported(span, &format!("a `{name}` that is not a constant")),
                }
            } else if OPERANDS.contains(&name) {
                self.demand_array(&arg.value);
            } else if let ("dtype", Some(text)) = (name, arg.value.constant_str()) {
                arg.value = self.named_dtype(&text.to_owned(), span);
            }
        }
    }

    fn named_dtype(&mut self, text: &str, span: Span) -> Expr {
        let name = DTYPE_CODES.iter().find(|(code, _)| *code == text).map_or(text, |(_, name)| name);
        let is_known = DTYPE_CODES.iter().any(|(_, known)| *known == name);
        match self.modules.library("numpy").and_then(|numpy| self.exported(numpy, name)).filter(|_| is_known)
        {
            Some(symbol) => self.symbol_value(&symbol, span),
            None => self.unsupported(span, &format!("the dtype {text:?}")),
        }
    }

    fn prepare_operands(&mut self, args: &mut [Argument<'a>]) {
        let arrays: Vec<_> = args
            .iter()
            .map(|arg| self.formula_result(arg.value.ty).unwrap_or(arg.value.ty))
            .filter(|&ty| self.is_array(ty))
            .collect();
        if arrays.is_empty() {
            return;
        }
        let may_broadcast = arrays.len() > 1 && arrays.iter().any(|&ty| self.rank(ty) != Some(1));
        let is_narrow = arrays.iter().any(|&ty| self.types.parts(ty)[0] != Ty::FLOAT);
        let mut may_change = false;
        for value in args.iter_mut().rev().map(|arg| &mut arg.value) {
            self.suggest_array(value);
            if is_narrow && self.is_numpy_scalar(value) {
                *value = self.call_array("strong", vec![value.clone()], value.span);
            }
            // What is slow is not computed again for each element that it is broadcast to.
            if !may_change && !(may_broadcast && self.is_costly(value)) {
                self.defer(value);
            }
            may_change |= self.runs_own_code(value);
        }
    }

    fn formula_in<'e>(&self, value: &'e Expr) -> Option<&'e Expr> {
        let is_evaluation = self.callee_of(value).map(Symbol::Def) == self.array_symbol("evaluate");
        match &value.last().kind {
            Kind::Apply(_, operands) if is_evaluation => operands.first(),
            _ => None,
        }
    }

    fn is_costly(&self, value: &Expr) -> bool {
        let module = self.modules.library("_array.transcendental");
        let is_slow =
            |part: &Type| matches!(*part, Type::Function(def, _) if Some(self.defs[def].module) == module);
        self.formula_in(value).is_some_and(|formula| self.types.mentions(formula.ty, is_slow))
    }

    /// Takes the evaluation off an array expression. Returns whether it was one.
    pub fn defer(&self, value: &mut Expr) -> bool {
        let Some(ty) = self.formula_in(value).map(|formula| formula.ty) else { return false };
        match &mut value.kind {
            Kind::Block(steps) => _ = steps.last_mut().map(|last| self.defer(last)),
            Kind::Apply(_, operands) => value.kind = operands.swap_remove(0).kind,
            _ => {}
        }
        value.ty = ty;
        true
    }

    /// Whether evaluating this might change an array.
    pub(super) fn runs_own_code(&self, value: &Expr) -> bool {
        let is_own = |instance: InstanceId| match self.instances[instance].source {
            Source::Def { def, .. } => {
                !self.is_library(self.defs[def].module) || &*self.defs[def].name == "next"
            }
            Source::Lazy(_) => false,
            _ => true,
        };
        let mut found = false;
        value.walk(&mut |part| {
            let has_out =
                self.is_array(part.ty) && self.callee_of(part).is_some_and(|def| self.defs[def].is_fused);
            found |= has_out || matches!(part.kind, Kind::Apply(Op::Call(callee), _) if is_own(callee))
        });
        found
    }

    /// The array that a formula describes; any other value unchanged.
    pub fn evaluated(&mut self, value: Expr) -> Expr {
        let span = value.span;
        if self.formula_result(value.ty).is_some() {
            self.call_array("evaluate", vec![value], span)
        } else {
            value
        }
    }
}
