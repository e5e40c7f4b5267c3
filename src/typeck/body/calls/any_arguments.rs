//! Calls of the library with an argument whose class is known only at run time.
//!
//! Most of its functions take an `Any` as it is. Where overloads or a template go by the class, the call is
//! compiled for each that the argument may have.

use super::arguments::Argument;
use super::select::Callee;
use crate::diagnostics::Span;
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Side};
use crate::typeck::program::{Fit, Use};

impl<'a> Body<'_, 'a> {
    /// As `call_def`. `function` is the type of what is called, as a value.
    pub(super) fn call_named(
        &mut self,
        function: Type,
        mut callee: Callee,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let def = &self.decls.defs[callee.def];
        let is_plain = self.decls.is_library(def.module)
            && !self.decls.is_array_function(callee.def)
            && !self.decls.is_per_class(callee.def)
            && !def.is_typed_by_format
            && def.registrations.is_empty();
        if is_plain && let Some(call) = self.seek_any(&callee, &mut args, hint, span) {
            return call;
        }
        if !is_plain || self.side() == Side::Library || args.iter().any(|arg| arg.is_spread) {
            return self.call_def(callee, args, hint, span);
        }
        self.check_against(&callee, &mut args, hint);
        self.make_room_for_any(&callee, &args);
        self.read_python_arguments(&callee, &mut args, hint);
        let Some(at) = args.iter().position(|arg| arg.value.ty == Ty::ANY) else {
            return self.call_def(callee, args, hint, span);
        };
        let plain = self.checked_throughout(|this| this.call_def(callee.clone(), args.clone(), hint, span));
        let result = match plain {
            Ok(call) if !self.goes_by_class(&callee, &args, hint) => return call,
            Ok(call) => call.ty,
            Err(_) => match self.select(&callee, &args, hint) {
                Ok(choice) => choice.makes.or(choice.signature.result).unwrap_or(Ty::ANY),
                Err(_) => return self.call_def(callee, args, hint, span),
            },
        };
        let (function, mut steps) = (self.program.types.intern(function), Vec::new());
        let function = match callee.receiver.take() {
            Some(receiver) => self.hold(receiver, &mut steps).then_apply(Op::Retype, function),
            None => Expr::zero(function, span),
        };
        let mut args = self.hold_arguments(args, &mut steps);
        let value = std::mem::replace(&mut args[at].value, function);
        let usage = Use::Argument { at, name: self.callee_name(&callee).into() };
        self.call_any(value, usage, args, result, span).after(steps)
    }

    /// A key that is only looked for stays an `Any`: if it has another type than the dict's keys, it is missing.
    fn seek_any(
        &mut self,
        callee: &Callee,
        args: &mut [Argument<'a>],
        hint: Option<Ty>,
        span: Span,
    ) -> Option<Expr> {
        let (receiver, owner) = callee.receiver.as_ref().zip(callee.owner)?;
        self.program.ancestor(owner, self.decls.hook_class(Hook::Dict))?;
        let signature = self.open_signature(callee, self.decls.defs[callee.def].overloads[0]);
        if signature.params.first()?.marker != Some(Special::Sought) || args.iter().any(|arg| arg.is_spread) {
            return None;
        }
        self.check_against(callee, args, hint);
        args.first().filter(|key| key.value.ty == Ty::ANY)?;
        let choice = self.select(callee, args, hint).ok()?;
        let (key, result) = (choice.signature.params[0].ty, choice.signature.result?);
        if key == Ty::ANY || choice.signature.params.len() != args.len() {
            return None;
        }
        // A `defaultdict` keeps the key.
        if self.has_member(receiver.ty, "default_factory")
            && &*self.decls.defs[callee.def].name == "__getitem__"
        {
            self.refine_receiver(callee, args);
        }
        let params = choice.signature.params.iter().skip(1);
        let rest: Vec<_> = args[1..]
            .iter()
            .zip(params)
            .map(|(arg, param)| self.coerce(arg.value.clone(), param.ty))
            .collect();
        let values = [vec![args[0].value.clone()], rest].concat();
        if let Some(action) = callee.dispatch.clone() {
            let args = values.into_iter().map(Argument::from).collect();
            return Some(self.dispatch(receiver.clone(), action, args, result, span));
        }
        let instance =
            self.def_instance(choice.def, choice.scope, values.iter().map(|value| value.ty).collect());
        let receiver = self.coerce(receiver.clone(), owner);
        Some(Expr::apply(Op::Call(instance), [vec![receiver], values].concat(), result, span))
    }

    pub(super) fn class_as_called(&self, ty: Ty) -> Type {
        let generic = self.program.types.class_of(ty).filter(|_| self.program.types.is_open(ty));
        generic.map_or(Type::Meta(ty), Type::Generic)
    }

    /// An `Any` suits every overload that it would be converted for.
    fn goes_by_class(&mut self, callee: &Callee, args: &[Argument<'a>], hint: Option<Ty>) -> bool {
        let mut wanted = Vec::new();
        for &def in &self.decls.defs[callee.def].overloads {
            let Ok(choice) = self.select_among(&[def], callee, args, hint) else { continue };
            if choice.fit > Fit::Converted {
                return false;
            }
            let params = args.iter().zip(&choice.paired).filter(|(arg, _)| arg.value.ty == Ty::ANY);
            wanted.push(params.map(|(_, &at)| choice.signature.params[at].ty).collect::<Vec<_>>());
        }
        wanted.iter().any(|types| *types != wanted[0])
    }

    /// The library reads the value of a Python subclass of `str` or a number, unless it would keep it.
    fn read_python_arguments(&mut self, callee: &Callee, args: &mut [Argument<'a>], hint: Option<Ty>) {
        let is_python = |this: &Self, arg: &Argument| this.program.is_hook(arg.value.ty, Hook::PyObject);
        if !args.iter().any(|arg| is_python(self, arg)) || self.keeps_argument(callee) {
            return;
        }
        let Ok(choice) = self.select(callee, args, hint) else { return };
        for (arg, &at) in args.iter_mut().zip(&choice.paired) {
            let (param, span) = (&choice.signature.params[at], arg.value.span);
            let is_scalar = |&ty: &Ty| {
                matches!(ty, Ty::INT | Ty::FLOAT)
                    || [Hook::Str, Hook::Bytes].iter().any(|&it| self.program.is_hook(ty, it))
            };
            let is_read =
                !param.is_variadic() && (param.marker.is_none() || param.marker == Some(Special::Sought));
            if is_read && is_python(self, arg) && self.program.types.members(param.ty).iter().any(is_scalar) {
                let kind = self.type_value(param.ty, span);
                arg.value = self.call_hook(Hook::ReadAs, vec![arg.value.clone(), kind], span);
            }
        }
    }
}
