//! Calls into extension modules. A stub checks the arguments and gives the result its type.

use super::arguments::{Argument, pair};
use super::select::{Callee, Refusal};
use crate::diagnostics::Span;
use crate::options::Artifact;
use crate::resolve::{ModuleId, Origin};
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, Kind};
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Scope};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub(super) fn call_foreign(
        &mut self,
        module: ModuleId,
        name: &str,
        source: &'a ruff_python_ast::Expr,
        mut args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        let function = self.expr(source, None);
        let stub = self.decls.stub_function(module, name).filter(|&def| {
            !args.iter().any(|arg| arg.is_spread)
                && self.decls.defs[def].overloads.len() == 1
                && self.decls.defs[def].type_params.is_empty()
        });
        let result = match stub.map(|def| self.check_against_stub(def, &mut args, span)) {
            Some(Ty::ERROR) => return Expr::error(span),
            result => result,
        };
        let value = self.call_python(function, args, span);
        match result {
            Some(Ty::NEVER) | None => value,
            Some(result) if self.keeps_classes() => {
                let kept = self.program.kept(value.ty, result);
                self.coerce(value, kept)
            }
            Some(result) => self.coerce(value, result),
        }
    }

    /// Gives the result's type. What holds an int stays a Python object, since it may not fit in 64 bits.
    fn check_against_stub(&mut self, def: DefId, args: &mut [Argument<'a>], span: Span) -> Ty {
        let signature = self.program.signature(def, &Scope::of(self.decls.defs[def].module));
        let paired = match pair(&signature.params, args) {
            Ok(paired) => paired,
            Err(misfit) => {
                return self.refuse(&Callee::new(def, None), args, Refusal::Misfit(misfit), span).ty;
            }
        };
        for (at, index) in paired.into_iter().enumerate() {
            let param = &signature.params[index];
            let is_typed = !param.is_variadic();
            self.check_argument(&mut args[at], is_typed.then_some(param.ty));
            // To a stub, `bytes` has long meant any of the three.
            let is_buffer = ["bytearray", "memoryview"]
                .contains(&&*self.program.runtime_name(args[at].value.ty))
                && self.program.is_hook(param.ty, Hook::Bytes);
            let is_wide =
                param.ty == Ty::INT && matches!(self.program.types[args[at].value.ty], Type::Int(_));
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
        let any = self.program.hook_type(Hook::PyObject, &[]);
        let keeps_object = |ty| {
            self.program.types.members(ty).contains(&Ty::INT)
                || matches!(self.program.types[ty], Type::Tuple(_))
                    && self.program.types.parts(ty).contains(&Ty::INT)
        };
        signature.result.filter(|&ty| !keeps_object(ty)).unwrap_or(any)
    }

    /// Under CPython, arguments that hold mutable containers are lent, and take over what the call does to them.
    pub(super) fn call_python(&mut self, callee: Expr, mut args: Vec<Argument<'a>>, span: Span) -> Expr {
        let (any, mut steps) = (callee.ty, Vec::new());
        let callee = self.hold(callee, &mut steps);
        args.iter_mut().for_each(|arg| self.check_argument(arg, Some(any)));
        let is_lent: Vec<_> = args
            .iter()
            .map(|arg| {
                let given = Expr::zero(self.given_type(arg), span);
                self.is_lent(if arg.is_spread { &given } else { &arg.value })
            })
            .collect();
        if args.iter().zip(&is_lent).any(|(arg, &is_lent)| arg.is_spread && is_lent) {
            return self.unsupported(span, "`*` or `**` that passes mutable containers to a Python object");
        }
        let Some(mut args) = self.gather(args, "function", &mut steps) else { return Expr::error(span) };
        let is_lent: Vec<_> =
            args.iter().zip(is_lent).map(|(arg, is_lent)| is_lent && !arg.is_spread).collect();
        let loans = is_lent.contains(&true).then(|| {
            let class = self.program.hook_type(Hook::Loans, &[]);
            let loans = self.construct(class, Vec::new(), span);
            self.hold(loans, &mut steps)
        });
        // `_call` takes a lone str as it is.
        let takes_text = matches!(&args[..], [only] if only.name.is_none() && self.program.is_hook(only.value.ty, Hook::Str));
        for (arg, is_lent) in args.iter_mut().zip(is_lent).filter(|(arg, _)| !arg.is_spread && !takes_text) {
            arg.value = match loans.clone().filter(|_| is_lent) {
                Some(loans) => self.library_method(loans, "lend", vec![arg.value.clone()], span),
                None => self.coerce(arg.value.clone(), any),
            };
        }
        let call = if args.iter().any(|arg| arg.is_spread) {
            let (named, positional): (Vec<_>, Vec<_>) = args.into_iter().partition(|arg| arg.name.is_some());
            let items = if positional.is_empty() {
                self.tuple_of(Vec::new(), span)
            } else {
                self.join_arguments(&positional, Some(any))
            };
            let names = if named.is_empty() {
                self.keyword_dict(&[], any, span)
            } else {
                self.join_keywords(&named, Some(any), Some("function"))
            };
            self.library_method(callee, "_call_spread", vec![items, names], span)
        } else {
            let names =
                args.iter().filter_map(|arg| arg.name.as_ref()).map(|name| self.text(name, span)).collect();
            let values = args.into_iter().map(|arg| arg.value).collect();
            let operands = vec![self.tuple_of(values, span), self.tuple_of(names, span)];
            self.library_method(callee, "_call", operands, span)
        };
        match loans.filter(|_| call.ty != Ty::ERROR) {
            Some(loans) => self.settling(call, loans).after(steps),
            None => call.after(steps),
        }
    }

    /// Nothing else can see a display of Python objects.
    fn is_lent(&mut self, value: &Expr) -> bool {
        let mutable =
            [Hook::List, Hook::Dict, Hook::Set, Hook::Bytearray].map(|hook| self.decls.hook_class(hook));
        let is_mutable = |ty: &Type| match ty {
            Type::Class(class, _) => self.decls.lineage(*class).any(|class| mutable.contains(&class)),
            other => matches!(other, Type::Object | Type::Protocol(..)),
        };
        self.program.artifact == Artifact::Extension
            && !matches!(value.kind, Kind::Display(..))
            && self.program.types.mentions(value.ty, is_mutable)
    }

    fn settling(&mut self, call: Expr, loans: Expr) -> Expr {
        let (span, mut body) = (call.span, Vec::new());
        let settle = self.library_method(loans, "settle", Vec::new(), span);
        let result = self.hold(call, &mut body);
        let (caught, error) = self.exception_variable(span);
        let handler = error.propagate().after(vec![settle.clone()]);
        result.after(vec![Expr::protect(Expr::statements(body, span), Some(settle), caught, handler)])
    }

    /// An exception's native class is only the nearest built-in one, if it came from an extension.
    pub fn python_exception_attribute(&mut self, error: &Expr, name: &str, span: Span) -> Option<Expr> {
        let has_extensions =
            self.decls.modules.table.values().any(|module| module.origin == Origin::Extension);
        let is_built_in = self
            .program
            .types
            .class_of(error.ty)
            .is_some_and(|class| self.decls.is_library(self.decls.classes[class].module));
        (has_extensions && is_built_in && !self.dialect().wraps_python && self.program.is_exception(error.ty))
            .then(|| {
                let args = vec![error.clone(), self.text(name, span)];
                self.call_hook(Hook::ExceptionAttribute, args, span)
            })
    }
}
