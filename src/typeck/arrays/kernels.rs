//! Calls of ufuncs, and the descriptions of their operands that `stdlib/_array/kernels.py` works from.

use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::calls::{Argument, Callee};
use crate::typeck::declare::Kernel;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::Expr;
use crate::typeck::types::{DefId, Ty, Type};

impl<'a> Checker<'a> {
    /// A call that broadcasts. `None` for one that is a plain call of the kernel.
    pub fn call_ufunc(&mut self, callee: &Callee, args: &mut [Argument<'a>], span: Span) -> Option<Expr> {
        let kernel = self.defs[callee.def].kernel.clone().filter(|_| !self.in_library())?;
        let types = self.operand_types(callee.def, &kernel);
        for (arg, &ty) in args.iter_mut().zip(&types) {
            let hint = self.is_scalar(ty).then_some(ty);
            self.check_argument(arg, hint);
        }
        self.check_arguments(args);
        let (name, inputs) = (self.defs[callee.def].name.clone(), kernel.layout.inputs.len());
        let broadcasts =
            args.iter().any(|arg| self.is_array(arg.value.ty) || self.nested_items(arg.value.ty).is_some());
        if args.iter().any(|arg| arg.value.ty == Ty::ERROR) {
            return Some(Expr::error(span));
        }
        if args.iter().any(|arg| arg.name.is_some()) {
            return Some(self.error(
                Code::BadArguments,
                span,
                format!("the ufunc `{name}` takes its operands by position"),
            ));
        }
        if !kernel.is_general && !broadcasts {
            return None;
        }
        if args.len() != inputs && args.len() != types.len() {
            let message =
                format!("the ufunc `{name}` takes its inputs, {inputs} in all, then every output or none");
            return Some(self.error(Code::BadArguments, span, message));
        }
        let mut steps = Vec::new();
        let values: Vec<_> = args.iter().map(|arg| self.hold(arg.value.clone(), &mut steps)).collect();
        let cores: Vec<_> = kernel.layout.operands().map(<[String]>::len).collect();
        for (value, _) in values.iter().zip(&cores).filter(|&(_, &core)| core > 0) {
            self.demand_array(value);
        }
        let mut call_args = self.kernel_description(callee.def, &kernel, span);
        let (given, outputs) = values.split_at(inputs);
        let batch: Option<Vec<_>> = given
            .iter()
            .zip(&cores)
            .map(|(value, &core)| Some(self.depth(value.ty)?.saturating_sub(core)))
            .collect();
        let batch = batch.and_then(|ranks| ranks.into_iter().max());
        let result = |(&ty, &core): (&Ty, &usize)| {
            let dtype = self.array_element(ty).unwrap_or(ty);
            let ty = self.array_type(dtype, batch.map(|batch| batch + core));
            self.type_value(ty, span)
        };
        let results = types.iter().zip(&cores).skip(inputs).map(result).collect();
        call_args.extend([given.to_vec(), outputs.to_vec(), results].map(|items| self.tuple_of(items, span)));
        let function = if kernel.is_general { Hook::CallGeneral } else { Hook::CallElementwise };
        Some(self.call_hook(function, call_args, span).after(steps))
    }

    pub fn array_element(&self, ty: Ty) -> Option<Ty> {
        self.types.as_array(ty).map(|(dtype, _)| dtype)
    }

    /// The type that a kernel's operand is passed as, and the number of each of its core dimensions.
    pub fn core_operand(&mut self, kernel: &Kernel, at: usize, ty: Ty, span: Span) -> (Expr, Expr) {
        let (names, core) =
            (kernel.layout.dimensions(), kernel.layout.operands().nth(at).unwrap_or_default());
        let number = |name: &String| names.iter().position(|known| known == name).unwrap_or_default();
        let numbers = core.iter().map(|name| Expr::int(number(name) as i128, span)).collect();
        let ty = self.array_element(ty).map_or(ty, |dtype| self.array_type(dtype, Some(core.len().max(1))));
        (self.type_value(ty, span), self.tuple_of(numbers, span))
    }

    /// The kernel, the types of its inputs and those of its outputs. Each type is paired with one item for
    /// each of its core dimensions.
    pub fn kernel_description(&mut self, def: DefId, kernel: &Kernel, span: Span) -> Vec<Expr> {
        let types = self.operand_types(def, kernel);
        let describe = |(at, ty): (usize, Ty)| {
            let (kind, core) = self.core_operand(kernel, at, ty, span);
            self.tuple_of(vec![kind, core], span)
        };
        let mut inputs: Vec<_> = types.into_iter().enumerate().map(describe).collect();
        let outputs = inputs.split_off(kernel.layout.inputs.len());
        let function = Expr::zero(self.types.intern(Type::Function(def, None)), span);
        vec![function, self.tuple_of(inputs, span), self.tuple_of(outputs, span)]
    }
}
