//! Calls of the array library: its methods, and the arguments that the compiler adapts.

use super::fusion::prepare_operands;
use super::ranks::{demand_array, note_builtin_argument, with_rank_for_list};
use super::scalars::is_numpy_scalar;
use crate::diagnostics::{Code, Span};
use crate::tree::special::Special;
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::{Argument, Body, pair};
use crate::typeck::declare::{Hook, Scope, Symbol};
use crate::typeck::program::Param;
use crate::typeck::report::Report;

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

/// The function that an array's method is, with the array as its first argument. NumPy's scalars have
/// the same methods.
pub fn array_method(body: &mut Body, receiver: &mut Expr, name: &str, hint: Option<Ty>) -> Option<DefId> {
    body.program.types.array_class?;
    let is_ufunc =
        matches!(body.program.types[receiver.ty], Type::Function(def, _) if body.decls.defs[def].is_fused);
    let Symbol::Module(module) =
        body.decls.hook(if is_ufunc { Hook::UfuncMethods } else { Hook::ArrayMethods })
    else {
        return None;
    };
    let Symbol::Def(def) = body.decls.exported(module, name)? else {
        return None;
    };
    if is_ufunc {
        return Some(def).filter(|&def| body.decls.defs[def].module == module && !name.starts_with('_'));
    }
    let is_scalar = is_numpy_scalar(body, receiver) && !body.has_member(receiver.ty, name);
    if is_scalar {
        demand_array(body, receiver);
    }
    let def = (is_scalar || body.program.types.is_array(receiver.ty)).then_some(def)?;
    if body.decls.is_hook_function(def, Hook::ArrayTolist) {
        *receiver = with_rank_for_list(body, receiver.clone(), hint);
    }
    Some(def)
}

pub fn callee_of(body: &Body, value: &Expr) -> Option<DefId> {
    match value.last().kind {
        Kind::Apply(Op::Call(instance), _) => body.program.instances[instance].def,
        _ => None,
    }
}

/// Adapts the arguments of a call before its overload is chosen. Returns whether one is a union that the
/// function must be compiled for member by member.
pub fn prepare_for_arrays<'a>(body: &mut Body<'_, 'a>, def: DefId, args: &mut [Argument<'a>]) -> bool {
    if body.program.types.array_class.is_none() {
        return false;
    }
    args.iter_mut().for_each(|arg| note_builtin_argument(body, def, &mut arg.value));
    if !body.decls.is_array_function(def) || body.decls.defs[def].class.is_some() {
        return false;
    }
    // Beside doubles and Python's numbers, it makes no difference whose a double is.
    let is_wide = |body: &Body, ty: Ty| {
        let types = &body.program.types;
        ty == Ty::INT || types.array_element(ty).unwrap_or(types.plain_number(ty)) == Ty::FLOAT
    };
    let mut members = args.iter().flat_map(|arg| body.program.types.members(arg.value.ty));
    if !body.decls.defs[def].is_fused || members.all(|member| is_wide(body, member)) {
        args.iter_mut().for_each(|arg| arg.value = body.as_plain_number(arg.value.clone()));
    }
    let is_split = body.decls.defs[def].is_fused || !body.dialect().defines_arrays;
    if is_split
        && !body.decls.defs[def].type_params.is_empty()
        && args.iter().any(|arg| body.program.types.is_union(arg.value.ty))
    {
        return true;
    }
    if !body.dialect().defines_arrays {
        prepare_written_arguments(body, def, args);
    }
    for arg in args.iter_mut() {
        if body.program.types.as_array(arg.value.ty).is_some_and(|(dtype, _)| dtype == Ty::OBJECT) {
            arg.value = unknown_dtype(body, arg.value.span);
        }
    }
    if body.decls.defs[def].is_fused {
        prepare_operands(body, args);
    }
    false
}

fn unknown_dtype(body: &mut Body, span: Span) -> Expr {
    let hint = "say it where the array is declared, as in `NDArray[np.float64]`";
    body.error_with_hint(Code::BadArrayType, span, "the dtype of this array is not known", Some(hint))
}

fn prepare_written_arguments<'a>(body: &mut Body<'_, 'a>, def: DefId, args: &mut [Argument<'a>]) {
    let own = body.decls.defs[def].type_params.clone();
    let variables = body.program.type_variables(0..own.len());
    let signature =
        body.program.signature(def, &Scope::of(body.decls.defs[def].module).with_types(&own, &variables));
    let paired = pair(&signature.params, args).unwrap_or_default();
    for (arg, param) in args.iter_mut().zip(paired) {
        let (Param { name, marker, .. }, span) = (&signature.params[param], arg.value.span);
        match marker {
            Some(Special::Flag) => match arg.value.constant() {
                Some(Kind::Bool(true)) => {}
                Some(Kind::Bool(false)) => arg.value = Expr::none(span),
                _ => arg.value = body.unsupported(span, &format!("a `{name}` that is not a constant")),
            },
            Some(Special::ArrayLike) => demand_array(body, &arg.value),
            Some(Special::DtypeLike) if let Some(text) = arg.value.constant_str() => {
                arg.value = named_dtype(body, text, span);
            }
            Some(Special::DtypeLike) if let Type::Meta(class) = body.program.types[arg.value.ty] => {
                let number = body.program.types.plain_number(class);
                if number != class {
                    arg.value = body.type_value(number, span).after(vec![arg.value.clone()]);
                }
            }
            _ => {}
        }
    }
}

fn named_dtype(body: &mut Body, text: &str, span: Span) -> Expr {
    let name = DTYPE_CODES.iter().find(|(code, _)| *code == text).map_or(text, |(_, name)| name);
    let is_known = DTYPE_CODES.iter().any(|(_, known)| *known == name);
    match body
        .decls
        .modules
        .library("numpy")
        .and_then(|numpy| body.decls.exported(numpy, name))
        .filter(|_| is_known)
    {
        Some(symbol) => body.symbol_value(&symbol, span),
        None => body.unsupported(span, &format!("the dtype {text:?}")),
    }
}
