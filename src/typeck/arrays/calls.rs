//! Calls of the array library: its methods, and the arguments that the compiler adapts.

use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::calls::{Argument, pair};
use crate::typeck::declare::{Param, Scope, Symbol};
use crate::typeck::hooks::Hook;
use crate::typeck::special::Special;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{DefId, Ty, Type};

/// NumPy's short names for dtypes, in the byte order of the machine.
pub(super) const DTYPE_CODES: [(&str, &str); 17] = [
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

impl<'a> Checker<'a> {
    /// The function that an array's method is, with the array as its first argument. NumPy's scalars have
    /// the same methods.
    pub fn array_method(&mut self, receiver: &Expr, name: &str) -> Option<DefId> {
        self.types.array_class?;
        let is_ufunc = matches!(self.types[receiver.ty], Type::Function(def, _) if self.defs[def].is_fused);
        let Symbol::Module(module) =
            self.hook(if is_ufunc { Hook::UfuncMethods } else { Hook::ArrayMethods })
        else {
            return None;
        };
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
            let (Param { name, marker, .. }, span) = (&signature.params[param], arg.value.span);
            match marker {
                Some(Special::Flag) => match arg.value.constant() {
                    Some(Kind::Bool(true)) => {}
                    Some(Kind::Bool(false)) => arg.value = Expr::none(span),
                    _ => arg.value = self.unsupported(span, &format!("a `{name}` that is not a constant")),
                },
                Some(Special::ArrayLike) => self.demand_array(&arg.value),
                Some(Special::DtypeLike) if let Some(text) = arg.value.constant_str() => {
                    arg.value = self.named_dtype(text, span);
                }
                _ => {}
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
}
