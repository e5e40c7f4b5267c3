//! The functions that stand between a library's callers and its exports.
//!
//! Each takes the address of a call, so every backend gives it the same C signature. The classes in
//! `stdlib/_export/` read the arguments there and leave the result.

use super::{Exporter, documentation};
use crate::diagnostics::Span;
use crate::tree::interface::{Loop, ParamKind, Ufunc};
use crate::tree::types::{DefId, InstanceId, Ty};
use crate::tree::{Expr, Function, Kind, Op};
use crate::typeck::arrays::{core_operand, kernel_description};
use crate::typeck::body::{Argument, Body, Callee};
use crate::typeck::declare::{Hook, Kernel, Scope, Symbol};
use crate::typeck::program::{Adapter, Caller, Param, Program, Source};

/// The instance of a hook that takes one value.
pub fn service(body: &mut Body, hook: Hook, param: Ty) -> InstanceId {
    hook_call_instance(body, hook, vec![body.placeholder(param)], body.decls.nowhere())
}

fn hook_call_instance(body: &mut Body, hook: Hook, args: Vec<Expr>, span: Span) -> InstanceId {
    let call = body.call_hook(hook, args, span);
    match call.last().kind {
        Kind::Apply(Op::Call(instance), _) => instance,
        _ => body.instance(Source::Entry),
    }
}

pub fn adapter(body: &mut Body, adapter: Adapter) -> Function {
    let Adapter { def, owner, caller } = adapter;
    let (scope, span) = (exported_scope(body.program, def, owner), body.decls.def_span(def));
    let signature = body.program.signature(def, &scope);

    let (address, mut steps) = (body.temporary(Ty::WORD), Vec::new());
    let class = if caller == Caller::C { Hook::CallFromC } else { Hook::CallFromPython };
    let call = body.call_hook(class, vec![Expr::new(Kind::Local(address), Ty::WORD, span).promoted()], span);
    let call = body.hold(call, &mut steps);
    let is_constructor = owner.is_some() && &*body.decls.defs[def].name == "__init__";
    let mut callee = Callee::new(def, scope.owner.map(|(_, declarer)| declarer));
    if let Some(owner) = owner.filter(|_| body.decls.defs[def].takes_receiver()) {
        let kind = body.type_value(owner, span);
        let receiver =
            body.method(call.clone(), if is_constructor { "unfilled" } else { "take" }, vec![kind], span);
        callee.receiver = Some(body.hold(receiver, &mut steps));
    }
    let mut args = Vec::new();
    for (at, param) in signature.params.iter().enumerate() {
        let value = incoming(body, &call, adapter, at, param);
        let name = (param.kind == ParamKind::KeywordOnly).then(|| param.name.clone());
        args.push(Argument { name, ..body.hold(value, &mut steps).into() });
    }
    let [begin, end] = ["begin", "end"].map(|name| body.method(call.clone(), name, Vec::new(), span));
    let made = callee.receiver.clone().filter(|_| is_constructor);
    let work = body.call_def(callee, args, None, span);
    let work = match made {
        Some(made) => made.after(vec![work]),
        None => {
            let is_held =
                |&ty: &Ty| body.program.loses_class(work.ty, ty) || body.program.is_unchecked(work.ty);
            signature.result.filter(is_held).into_iter().fold(work, |work, ty| body.coerce(work, ty))
        }
    };
    let (mut working, (caught, error)) = (Vec::new(), body.exception_variable(span));
    let result = body.hold(work, &mut working);
    let handler = error.propagate().after(vec![end.clone()]);
    steps.extend([begin, Expr::protect(Expr::statements(working, span), Some(end), caught, handler)]);
    if !result.ty.is_void() {
        steps.push(body.method(call, if is_constructor { "fill" } else { "give" }, vec![result], span));
    }
    let code = Expr::none(span).then_apply(Op::Return, Ty::NEVER).after(steps);
    body.finish_function("adapter", span, vec![address], Ty::NONE, code)
}

/// The next argument of a call, or from Python its default.
pub fn incoming<'a>(
    body: &mut Body<'_, 'a>,
    call: &Expr,
    adapter: Adapter,
    at: usize,
    param: &Param<'a>,
) -> Expr {
    let span = call.span;
    let kernel = body.program.kernel(adapter.def);
    if let Some(kernel) = kernel.filter(|_| body.program.types.array_element(param.ty).is_some()) {
        let (kind, core) = core_operand(body, kernel, at, param.ty, span);
        return body.method(call.clone(), "take_core", vec![kind, core], span);
    }
    let kind = body.type_value(param.ty, span);
    let given = body.method(call.clone(), "take", vec![kind], span);
    let Some(default) = param.default.as_ref().filter(|_| adapter.caller == Caller::Python) else {
        return given;
    };
    let is_omitted = body.method(call.clone(), "skip_omitted", Vec::new(), span);
    let default = body.default_argument(default, param.ty, span);
    let ty = if body.program.is_specializable(param.ty) {
        body.program.union(&[given.ty, default.ty])
    } else {
        param.ty
    };
    let [default, given] = [default, given].map(|value| body.coerce(value, ty));
    Expr::choose(is_omitted, default, given, ty)
}

/// A loop for each type signature, and for the annotations if none has their types.
pub fn ufunc(body: &mut Body, def: DefId, kernel: &Kernel) -> Ufunc {
    let (types, span) = (body.program.operand_types(def, kernel), body.decls.def_span(def));
    let own: Vec<_> = types.iter().filter_map(|&ty| body.program.operand_dtype(ty)).collect();
    let listed = kernel.signatures.iter().map(|(signature, _)| {
        let result = signature.result.or(own.last().copied()).filter(|_| !kernel.is_general);
        signature.params.iter().copied().chain(result).collect::<Vec<_>>()
    });
    let mut all = Vec::new();
    let is_for_numpy = body.program.artifact == crate::options::Artifact::Extension;
    for dtypes in listed.filter(|_| is_for_numpy).chain([own.clone()]) {
        if !all.contains(&dtypes) {
            all.push(dtypes);
        }
    }
    let own_loop = all.iter().position(|dtypes| *dtypes == own).unwrap_or(0);
    let make_loop = |dtypes: Vec<_>| {
        let stored = dtypes.iter().map(|&dtype| body.program.dtype_type(dtype)).collect::<Vec<_>>();
        let stored = stored.into_iter().map(|ty| body.type_value(ty, span)).collect();
        let mut args = vec![body.placeholder(Ty::INT)];
        args.extend(kernel_description(body, def, kernel, span));
        args.push(body.tuple_of(stored, span));
        let hook = if kernel.is_general { Hook::GeneralLoop } else { Hook::ElementwiseLoop };
        Loop { dtypes, adapter: hook_call_instance(body, hook, args, span) }
    };
    let loops = all.into_iter().map(make_loop).collect();
    Ufunc {
        layout: kernel.layout.clone(),
        identity: kernel.identity,
        is_parallel: kernel.is_parallel,
        loops,
        own_loop,
    }
}

/// Puts the classes and constants in the module that Python is importing.
pub fn publish_python_names(body: &mut Body, span: Span) -> Vec<Expr> {
    let mut exporter = Exporter::new(body.program);
    let mut published = Vec::new();
    for (name, symbol) in exporter.public_names() {
        match symbol {
            Symbol::Class(class) if exporter.python_classes.contains(&class) => {
                published.push((Hook::PublishClass, name, symbol))
            }
            _ if exporter.constant_type(&symbol).is_some() => {
                published.push((Hook::PublishConstant, name, symbol))
            }
            _ => {}
        }
    }
    let mut steps = Vec::new();
    for (position, class) in exporter.python_classes.into_iter().enumerate() {
        let (ty, doc) =
            (body.program.class_type(class, &[]), documentation(&body.decls.classes[class].node.body));
        let doc = doc.map_or(Expr::none(span), |doc| body.text(&doc, span));
        let args = vec![body.type_value(ty, span), Expr::int(position as i128, span), doc];
        steps.push(body.call_hook(Hook::CompleteClass, args, span));
    }
    for (hook, name, symbol) in published {
        let args = vec![body.text(&name, span), body.symbol_value(&symbol, span)];
        steps.push(body.call_hook(hook, args, span));
    }
    steps
}

/// Python may pass anything for a type parameter.
pub fn exported_scope(program: &mut Program, def: DefId, owner: Option<Ty>) -> Scope {
    let (own, any) = (program.decls.defs[def].type_params.clone(), program.hook_type(Hook::PyObject, &[]));
    let owner =
        owner.zip(program.decls.defs[def].class).and_then(|(owner, class)| program.ancestor(owner, class));
    program.def_scope(def, owner).with_types(&own, &vec![any; own.len()])
}
