//! Calls into extension modules. A stub checks the arguments and gives the result its type.

use super::arguments::{Argument, pair};
use super::select::{Callee, Refusal};
use crate::diagnostics::Span;
use crate::resolve::ModuleId;
use crate::typeck::Checker;
use crate::typeck::declare::{ParamKind, Scope};
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{DefId, Ty, Type};

impl<'a> Checker<'a> {
    pub(super) fn call_foreign(
        &mut self,
        module: ModuleId,
        name: &str,
        source: &'a ruff_python_ast::Expr,
        mut args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        let function = self.expr(source, None);
        let stub = self
            .stub_function(module, name)
            .filter(|&def| self.defs[def].overloads.len() == 1 && self.defs[def].type_params.is_empty());
        let result = match stub.map(|def| self.check_against_stub(def, &mut args, span)) {
            Some(Ty::ERROR) => return Expr::error(span),
            result => result,
        };
        let value = self.call_python(function, args, span);
        match result {
            Some(Ty::NEVER) | None => value,
            Some(result) => self.coerce(value, result),
        }
    }

    /// Gives the result's type. What holds an int stays a Python object, since it may not fit in 64 bits.
    fn check_against_stub(&mut self, def: DefId, args: &mut [Argument<'a>], span: Span) -> Ty {
        let signature = self.signature(def, &Scope::of(self.defs[def].module));
        let paired = match pair(&signature.params, args) {
            Ok(paired) => paired,
            Err(misfit) => {
                return self.refuse(&Callee::new(def, None), args, Refusal::Misfit(misfit), span).ty;
            }
        };
        for (at, index) in paired.into_iter().enumerate() {
            let param = &signature.params[index];
            let is_typed = !matches!(param.kind, ParamKind::Rest | ParamKind::Keywords);
            self.check_argument(&mut args[at], is_typed.then_some(param.ty));
            // To a stub, `bytes` has long meant any of the three.
            let is_buffer = ["bytearray", "memoryview"].contains(&&*self.runtime_name(args[at].value.ty))
                && self.is_hook(param.ty, "bytes");
            let is_wide = param.ty == Ty::INT && matches!(self.types[args[at].value.ty], Type::Int(_));
            if is_typed && !is_buffer && !is_wide && self.fit(&args[at].value, param.ty).is_none() {
                return self
                    .refuse(
                        &Callee::new(def, None),
                        args,
                        Refusal::Argument(at, param.name.to_string(), param.ty),
                        span,
                    )
                    .ty;
            }
        }
        let any = self.hook_type("Any", &[]);
        let keeps_object = |ty| {
            self.types.members(ty).contains(&Ty::INT)
                || matches!(self.types[ty], Type::Tuple(_)) && self.types.parts(ty).contains(&Ty::INT)
        };
        signature.result.filter(|&ty| !keeps_object(ty)).unwrap_or(any)
    }

    /// A mutable argument is converted once however often it is passed, and written back afterwards.
    pub(super) fn call_python(&mut self, callee: Expr, mut args: Vec<Argument<'a>>, span: Span) -> Expr {
        let (any, mut steps) = (callee.ty, Vec::new());
        let callee = self.hold(callee, &mut steps);
        let names =
            args.iter().filter_map(|arg| arg.name.clone()).map(|name| self.text(&name, span)).collect();
        let mut shared: Vec<(Expr, Expr)> = Vec::new();
        args.iter_mut().for_each(|arg| self.check_argument(arg, Some(any)));
        let values: Vec<_> = args
            .into_iter()
            .map(|arg| (self.is_written_back(&arg.value), self.hold(arg.value, &mut steps)))
            .collect();
        let mut converted = Vec::new();
        for (is_mutable, value) in values {
            let mut object = self.coerce(value.clone(), any);
            if is_mutable {
                for (earlier, same) in shared.iter().filter(|(earlier, _)| earlier.ty == value.ty) {
                    let is_same =
                        Expr::apply(Op::Identical, [earlier.clone(), value.clone()], Ty::BOOL, span);
                    object = Expr::choose(is_same, same.clone(), object, any);
                }
                object = self.hold(object, &mut steps);
                shared.push((value, object.clone()));
            }
            converted.push(object);
        }
        let args = vec![self.tuple_of(converted, span), self.tuple_of(names, span)];
        let call = self.library_method(callee, "_call", args, span);
        self.writing_back(call, shared).after(steps)
    }

    fn is_written_back(&mut self, value: &Expr) -> bool {
        let is_fresh = matches!(value.kind, Kind::Display(..));
        !is_fresh && ["list", "dict", "set", "bytearray"].into_iter().any(|name| self.is_hook(value.ty, name))
    }

    fn writing_back(&mut self, call: Expr, shared: Vec<(Expr, Expr)>) -> Expr {
        if shared.is_empty() || call.ty == Ty::ERROR {
            return call;
        }
        let span = call.span;
        let writes = shared
            .into_iter()
            .map(|(original, object)| self.call_hook("write_back", vec![original, object], span))
            .collect();
        let (writes, mut body) = (Expr::statements(writes, span), Vec::new());
        let result = self.hold(call, &mut body);
        let (caught, error) = self.exception_variable(span);
        let handler = error.propagate().after(vec![writes.clone()]);
        result.after(vec![Expr::protect(Expr::statements(body, span), Some(writes), caught, handler)])
    }
}
