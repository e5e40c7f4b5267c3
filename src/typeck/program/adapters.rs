//! The functions that stand between a library's callers and its exports.
//!
//! Each takes the address of a call, so every backend gives it the same C signature. The classes in
//! `stdlib/_export/` read the arguments there and leave the result.

use super::Source;
use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::body::Frame;
use crate::typeck::calls::{Argument, Callee};
use crate::typeck::declare::{Kernel, Param, ParamKind, Scope};
use crate::typeck::hooks::Hook;
use crate::typeck::interface::{Loop, Ufunc};
use crate::typeck::tree::{Expr, Function, Kind, Op};
use crate::typeck::types::{DefId, InstanceId, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    C,
    Python,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Adapter {
    pub def: DefId,
    /// The class of a method.
    pub owner: Option<Ty>,
    pub caller: Caller,
}

impl<'a> Checker<'a> {
    /// The instance of a hook that takes one value.
    pub(super) fn service(&mut self, hook: Hook, param: Ty) -> InstanceId {
        self.hook_call_instance(hook, vec![self.placeholder(param)], self.nowhere())
    }

    fn hook_call_instance(&mut self, hook: Hook, args: Vec<Expr>, span: Span) -> InstanceId {
        let call = self.as_library(|this| this.call_hook(hook, args, span));
        match call.last().kind {
            Kind::Apply(Op::Call(instance), _) => instance,
            _ => self.instance(Source::Entry),
        }
    }

    pub(super) fn adapter(&mut self, instance: InstanceId, adapter: Adapter) -> Function {
        let Adapter { def, owner, caller } = adapter;
        let (scope, span) = (self.exported_scope(def, owner), self.def_span(def));
        let signature = self.signature(def, &scope);
        let library = Scope::of(self.modules.library("builtins").unwrap_or(scope.module));
        self.in_frame(Frame::new(library, Some(instance)), |this| {
            let (address, mut steps) = (this.temporary(Ty::INT), Vec::new());
            let class = if caller == Caller::C { Hook::CallFromC } else { Hook::CallFromPython };
            let call = this.call_hook(class, vec![Expr::new(Kind::Local(address), Ty::INT, span)], span);
            let call = this.hold(call, &mut steps);
            let is_constructor = owner.is_some() && &*this.defs[def].name == "__init__";
            let mut callee = Callee::new(def, scope.owner.map(|(_, declarer)| declarer));
            if let Some(owner) = owner.filter(|_| this.defs[def].takes_receiver()) {
                let kind = this.type_value(owner, span);
                let receiver = this.method(
                    call.clone(),
                    if is_constructor { "unfilled" } else { "take" },
                    vec![kind],
                    span,
                );
                callee.receiver = Some(this.hold(receiver, &mut steps));
            }
            let mut args = Vec::new();
            for (at, param) in signature.params.iter().enumerate() {
                let value = this.incoming(&call, adapter, at, param);
                let name = (param.kind == ParamKind::KeywordOnly).then(|| param.name.clone());
                args.push(Argument { name, ..this.hold(value, &mut steps).into() });
            }
            let [begin, end] = ["begin", "end"].map(|name| this.method(call.clone(), name, Vec::new(), span));
            let made = callee.receiver.clone().filter(|_| is_constructor);
            let work = this.call_def(callee, args, None, span);
            let work = match made {
                Some(made) => made.after(vec![work]),
                None => work,
            };
            let (mut working, (caught, error)) = (Vec::new(), this.exception_variable(span));
            let result = this.hold(work, &mut working);
            let handler = error.propagate().after(vec![end.clone()]);
            steps.extend([begin, Expr::protect(Expr::statements(working, span), Some(end), caught, handler)]);
            if !result.ty.is_void() {
                steps.push(this.method(
                    call,
                    if is_constructor { "fill" } else { "give" },
                    vec![result],
                    span,
                ));
            }
            let body = Expr::none(span).then_apply(Op::Return, Ty::NEVER).after(steps);
            this.finish_function("adapter", span, vec![address], Ty::NONE, body)
        })
    }

    /// The next argument of a call, or from Python its default.
    fn incoming(&mut self, call: &Expr, adapter: Adapter, at: usize, param: &Param<'a>) -> Expr {
        let span = call.span;
        let kernel = self.defs[adapter.def].kernel.clone();
        if let Some(kernel) = kernel.filter(|_| self.array_element(param.ty).is_some()) {
            let (kind, core) = self.core_operand(&kernel, at, param.ty, span);
            return self.method(call.clone(), "take_core", vec![kind, core], span);
        }
        let kind = self.type_value(param.ty, span);
        let given = self.method(call.clone(), "take", vec![kind], span);
        let Some(default) = param.default.as_ref().filter(|_| adapter.caller == Caller::Python) else {
            return given;
        };
        let is_omitted = self.method(call.clone(), "skip_omitted", Vec::new(), span);
        let default = self.default_argument(default, param.ty, span);
        let ty = if self.is_specializable(param.ty) { self.union(&[given.ty, default.ty]) } else { param.ty };
        let [default, given] = [default, given].map(|value| self.coerce(value, ty));
        Expr::choose(is_omitted, default, given, ty)
    }

    /// A loop for each type signature, and for the annotations if none has their types.
    pub(super) fn ufunc(&mut self, def: DefId, kernel: &Kernel) -> Ufunc {
        let (types, span) = (self.operand_types(def, kernel), self.def_span(def));
        let own: Vec<_> = types.iter().filter_map(|&ty| self.operand_dtype(ty)).collect();
        let listed = kernel.signatures.iter().map(|(signature, _)| {
            let result = signature.result.or(own.last().copied()).filter(|_| !kernel.is_general);
            signature.params.iter().copied().chain(result).collect::<Vec<_>>()
        });
        let mut all = Vec::new();
        let is_for_numpy = self.artifact == crate::options::Artifact::Extension;
        for dtypes in listed.filter(|_| is_for_numpy).chain([own.clone()]) {
            if !all.contains(&dtypes) {
                all.push(dtypes);
            }
        }
        let own_loop = all.iter().position(|dtypes| *dtypes == own).unwrap_or(0);
        let make_loop = |dtypes: Vec<_>| {
            let stored = dtypes.iter().map(|&dtype| self.dtype_type(dtype)).collect::<Vec<_>>();
            let stored = stored.into_iter().map(|ty| self.type_value(ty, span)).collect();
            let mut args = vec![self.placeholder(Ty::INT)];
            args.extend(self.kernel_description(def, kernel, span));
            args.push(self.tuple_of(stored, span));
            let hook = if kernel.is_general { Hook::GeneralLoop } else { Hook::ElementwiseLoop };
            Loop { dtypes, adapter: self.hook_call_instance(hook, args, span) }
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
}
