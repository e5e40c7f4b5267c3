//! Calls of ufuncs, and the descriptions of their operands that `stdlib/_array/kernels.py` works from.

use super::questions::{depth, nested_items};
use super::ranks::demand_array;
use crate::diagnostics::{Code, Span};
use crate::tree::Expr;
use crate::tree::types::{DefId, Ty, Type};
use crate::typeck::body::{Argument, Body, Callee};
use crate::typeck::declare::{Hook, Kernel};
use crate::typeck::report::Report;

/// A call that broadcasts. `None` for one that is a plain call of the kernel.
pub fn call_ufunc<'a>(
    body: &mut Body<'_, 'a>,
    callee: &Callee,
    args: &mut [Argument<'a>],
    span: Span,
) -> Option<Expr> {
    let kernel = body.program.kernel(callee.def).filter(|_| !body.dialect().defines_arrays)?;
    let types = body.program.operand_types(callee.def, kernel);
    for (arg, &ty) in args.iter_mut().zip(&types) {
        let hint = body.program.is_scalar(ty).then_some(ty);
        body.check_argument(arg, hint);
    }
    body.check_arguments(args);
    args.iter_mut().for_each(|arg| arg.value = body.as_plain_number(arg.value.clone()));
    let (name, inputs) = (body.decls.defs[callee.def].name.clone(), kernel.layout.inputs.len());
    let broadcasts = args
        .iter()
        .any(|arg| body.program.types.is_array(arg.value.ty) || nested_items(body, arg.value.ty).is_some());
    if args.iter().any(|arg| arg.value.ty == Ty::ERROR) {
        return Some(Expr::error(span));
    }
    if args.iter().any(|arg| arg.name.is_some()) {
        return Some(body.error(
            Code::BadArguments,
            span,
            format!("the ufunc `{name}` takes its operands by position"),
        ));
    }
    if !kernel.is_general && !broadcasts {
        let may_be_big = body.has_exact_ints();
        for (arg, _) in
            args.iter_mut().zip(&types).filter(|(arg, ty)| may_be_big && [arg.value.ty, **ty] == [Ty::INT; 2])
        {
            arg.value = body.call_hook(Hook::AsWord, vec![arg.value.clone()], arg.value.span);
        }
        return None;
    }
    if args.len() != inputs && args.len() != types.len() {
        let message =
            format!("the ufunc `{name}` takes its inputs, {inputs} in all, then every output or none");
        return Some(body.error(Code::BadArguments, span, message));
    }
    let mut steps = Vec::new();
    let values: Vec<_> = args.iter().map(|arg| body.hold(arg.value.clone(), &mut steps)).collect();
    let cores: Vec<_> = kernel.layout.operands().map(<[String]>::len).collect();
    for (value, _) in values.iter().zip(&cores).filter(|&(_, &core)| core > 0) {
        demand_array(body, value);
    }
    let mut call_args = kernel_description(body, callee.def, kernel, span);
    let (given, outputs) = values.split_at(inputs);
    let batch: Option<Vec<_>> = given
        .iter()
        .zip(&cores)
        .map(|(value, &core)| Some(depth(body, value.ty)?.saturating_sub(core)))
        .collect();
    let batch = batch.and_then(|ranks| ranks.into_iter().max());
    let result = |(&ty, &core): (&Ty, &usize)| {
        let dtype = body.program.types.array_element(ty).unwrap_or(ty);
        let ty = body.program.types.array_type(dtype, batch.map(|batch| batch + core));
        body.type_value(ty, span)
    };
    let results = types.iter().zip(&cores).skip(inputs).map(result).collect();
    call_args.extend([given.to_vec(), outputs.to_vec(), results].map(|items| body.tuple_of(items, span)));
    let function = if kernel.is_general { Hook::CallGeneral } else { Hook::CallElementwise };
    Some(body.call_hook(function, call_args, span).after(steps))
}

/// The type that a kernel's operand is passed as, and the number of each of its core dimensions.
pub fn core_operand(body: &mut Body, kernel: &Kernel, at: usize, ty: Ty, span: Span) -> (Expr, Expr) {
    let (names, core) = (kernel.layout.dimensions(), kernel.layout.operands().nth(at).unwrap_or_default());
    let number = |name: &String| names.iter().position(|known| known == name).unwrap_or_default();
    let numbers = core.iter().map(|name| Expr::int(number(name) as i128, span)).collect();
    let ty = body
        .program
        .types
        .array_element(ty)
        .map_or(ty, |dtype| body.program.types.array_type(dtype, Some(core.len().max(1))));
    (body.type_value(ty, span), body.tuple_of(numbers, span))
}

/// The kernel, the types of its inputs and those of its outputs. Each type is paired with one item for
/// each of its core dimensions.
pub fn kernel_description(body: &mut Body, def: DefId, kernel: &Kernel, span: Span) -> Vec<Expr> {
    let types = body.program.operand_types(def, kernel);
    let describe = |(at, ty): (usize, Ty)| {
        let (kind, core) = core_operand(body, kernel, at, ty, span);
        body.tuple_of(vec![kind, core], span)
    };
    let mut inputs: Vec<_> = types.into_iter().enumerate().map(describe).collect();
    let outputs = inputs.split_off(kernel.layout.inputs.len());
    let function = Expr::zero(body.program.types.intern(Type::Function(def, None)), span);
    vec![function, body.tuple_of(inputs, span), body.tuple_of(outputs, span)]
}
