//! What a class's statement runs for decorators and descriptors, and the methods that stand for functions in globals.

use super::Body;
use super::calls::{Argument, Callee};
use crate::diagnostics::Span;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId, Ty, Type};
use crate::tree::{Expr, GlobalId, LocalId, Op};
use crate::typeck::declare::DefKind;
use crate::typeck::program::Action;
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// `decorators` are in the order written, and are evaluated before `make` is.
    pub(super) fn decorated(
        &mut self,
        decorators: &[&'a ruff_python_ast::Expr],
        make: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let mut steps = Vec::new();
        let evaluate = |&decorator| {
            let decorator = self.expr(decorator, None);
            self.hold(decorator, &mut steps)
        };
        let (decorators, plain): (Vec<_>, _) = (decorators.iter().map(evaluate).collect(), make(self));
        let apply = |value: Expr, decorator: Expr| {
            let span = decorator.span;
            self.call_value(decorator, vec![value.into()], None, span)
        };
        decorators.into_iter().rev().fold(plain, apply).after(steps)
    }

    pub(super) fn wrap_methods(&mut self, class: ClassId, owner: Ty, steps: &mut Vec<Expr>) {
        for &(global, def) in &self.decls.classes[class].wrapped {
            let value = match (def, self.program.global(global).value) {
                (Some(def), _) => {
                    let method = Expr::zero(
                        self.program.types.intern(Type::Function(def, Some(owner))),
                        self.decls.def_span(def),
                    );
                    self.decorated(&self.decls.defs[def].wrappers, |_| method)
                }
                (None, Some(source)) => self.expr(source, None),
                (None, None) => continue,
            };
            steps.push(match self.rebound_global(global) {
                Some(variable) => {
                    // What replaces a method often holds the one before, which would make its type grow without end.
                    let any_function =
                        self.annotating(|this| this.special_type(Special::Callable, None, value.span));
                    self.widen_rebound(variable, any_function);
                    self.store_rebound(variable, value).0
                }
                None => self.store_global(global, value),
            });
        }
    }

    /// Tells each descriptor its name.
    pub(super) fn name_descriptors(&mut self, class: ClassId, owner: Ty, steps: &mut Vec<Expr>) {
        let span = self.decls.class_span(class);
        for name in self.decls.classes[class].members.keys().filter(|_| self.decls.reflection.is_used) {
            let Some((global, ty)) = self.program.class_variable(owner, name) else { continue };
            if self.program.defines_own(ty, "__set_name__") {
                let args = vec![self.plain_class(class, span), self.text(name, span)];
                let value = self.global_value(global, span);
                steps.push(self.method(value, "__set_name__", args, span));
            }
        }
    }

    fn plain_class(&mut self, class: ClassId, span: Span) -> Expr {
        Expr::zero(self.program.class_value(class), span)
    }

    /// `define` runs the class's body.
    pub(super) fn decorate_class(
        &mut self,
        class: ClassId,
        global: GlobalId,
        define: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let (span, mut steps) = (self.decls.class_span(class), Vec::new());
        let plain = self.plain_class(class, span);
        let value = self
            .decorated(&self.decls.classes[class].wrappers, |this| plain.clone().after(vec![define(this)]));
        if !matches!(self.program.types[value.ty], Type::SubclassOf(_)) {
            return self.store_global(global, value);
        }
        // `def register(cls: type[Base]) -> type[Base]`
        let value = self.hold(value, &mut steps);
        let is_same = self.compare(ruff_python_ast::CmpOp::Is, value, plain.clone(), span);
        let refusal = self.raise_type_error(
            "a class's decorator that is declared to give a class must give the one that it got",
            span,
        );
        steps.push(Expr::when(is_same.negated(), refusal));
        self.store_global(global, plain).after(steps)
    }

    /// What the name of a class means: whatever its decorators gave.
    pub(super) fn named_class(&mut self, class: ClassId, span: Span) -> Expr {
        let plain = self.plain_class(class, span);
        match self.decls.classes[class].decorated.map(|global| (global, self.program.global_type(global))) {
            Some((global, ty)) if ty != plain.ty && !ty.is_void() => self.global_value(global, span),
            _ => plain,
        }
    }

    /// The body of a generated method, whose parameters are two packs.
    pub(super) fn forward(&mut self, def: DefId, global: GlobalId, packs: &[LocalId], span: Span) -> Expr {
        let receiver = self.frame.receiver.map(|local| self.read_local(local, span));
        let mut args = Vec::from_iter(receiver.map(Argument::from));
        let [items, names] = [packs[0], packs[1]].map(|pack| self.read_local(pack, span));
        self.spread_value(items, &mut args);
        self.spread_keyword_value(names, &mut args);
        let function = self.global_value(global, span);
        let call = match self.program.types[function.ty] {
            // A built-in function in it is not given the object.
            Type::Callable(_, result) if self.decls.defs[def].kind == DefKind::Method => {
                let result = if result == self.program.auto() { Ty::UNKNOWN } else { result };
                self.dispatch(function, Action::TryAsMethod, args, result, span)
            }
            _ => self.call_value(function, args, None, span),
        };
        self.return_value(call)
    }

    /// A call of the class method that a decorator was given, which takes the class as an argument.
    pub(super) fn call_with_class(
        &mut self,
        def: DefId,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        self.check_arguments(&mut args);
        let class =
            args.first().filter(|arg| arg.name.is_none()).map(|arg| self.program.types[arg.value.ty].clone());
        let Some(Type::Meta(owner)) = class else {
            return self.unsupported(
                span,
                "a call of a decorated class method whose class is known only at run time",
            );
        };
        let class = args.remove(0).value;
        self.call_def(Callee::new(def, Some(owner)), args, hint, span).after(vec![class])
    }

    /// The function behind a method whose attributes are wanted; any other value as it is.
    pub(super) fn as_function(&mut self, value: Expr) -> Expr {
        match self.program.types[value.ty].clone() {
            Type::Bound(receiver, name)
                if self.program.is_own_class(receiver) && self.is_overridden(receiver, &name) =>
            {
                let span = value.span;
                self.dispatch(
                    value.then_apply(Op::Retype, receiver),
                    Action::FunctionOf(name),
                    Vec::new(),
                    Ty::UNKNOWN,
                    span,
                )
            }
            _ => self.function_behind(value),
        }
    }

    /// The same, whatever overrides the method.
    pub(super) fn function_behind(&mut self, value: Expr) -> Expr {
        let (span, is_bound) = (value.span, matches!(self.program.types[value.ty], Type::Bound(..)));
        match self.program.def_of(value.ty).map(|def| (def, self.decls.defs[def].forwards_to)) {
            Some((_, Some(global))) => self.global_value(global, span).after(vec![value]),
            Some((def, None)) if is_bound => {
                Expr::zero(self.program.types.intern(Type::Function(def, None)), span).after(vec![value])
            }
            _ => value,
        }
    }
}
