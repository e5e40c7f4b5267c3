//! Where a program starts and ends.

use ruff_python_ast::Stmt;

use crate::diagnostics::Span;
use crate::options::Artifact;
use crate::resolve::{Modules, is_guard};
use crate::syntax::walk_all;
use crate::typeck::Checker;
use crate::typeck::body::Frame;
use crate::typeck::declare::{Scope, Symbol};
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Function, Interrupts, Kind, Op, Setting};
use crate::typeck::types::{InstanceId, IntType, Ty, Type};

impl Checker<'_> {
    fn main_function(&self) -> Option<Symbol> {
        self.exported(Modules::ENTRY, "main").filter(|symbol| matches!(symbol, Symbol::Def(_)))
    }

    /// `main`, unless the top level has a guard or uses `main` itself.
    fn implicit_main(&self) -> Option<Symbol> {
        let body = &self.modules.table[Modules::ENTRY].body;
        let mut is_used = body.iter().any(is_guard);
        for statement in
            body.iter().filter(|statement| !matches!(statement, Stmt::FunctionDef(_) | Stmt::ClassDef(_)))
        {
            walk_all(
                std::slice::from_ref(statement),
                |_| {},
                |expr| {
                    is_used |= expr.as_name_expr().is_some_and(|name| name.id == "main");
                    true
                },
            );
        }
        self.main_function().filter(|_| !is_used)
    }

    pub(super) fn entry(&mut self, instance: InstanceId) -> Function {
        if self.artifact == Artifact::Executable {
            self.executable_entry(instance)
        } else {
            self.library_entry(instance)
        }
    }

    /// Runs the modules, and leaves an exception to the caller.
    fn library_entry(&mut self, instance: InstanceId) -> Function {
        self.in_frame(Frame::new(Scope::of(Modules::ENTRY), Some(instance)), |this| {
            let (span, int32) =
                (this.nowhere(), this.types.intern(Type::Int(IntType { bits: 32, signed: true })));
            let mut steps = vec![this.run_module(Modules::ENTRY, span)];
            if this.artifact == Artifact::Extension {
                steps.extend(this.publish_python_names(span));
            }
            let body = Expr::zero(int32, span).then_apply(Op::Return, Ty::NEVER).after(steps);
            Function { module: None, ..this.finish_function("entry", span, Vec::new(), int32, body) }
        })
    }

    fn if_polling(&mut self, hook: Hook, span: Span) -> Expr {
        Expr::when(Expr::setting(Setting::Polls, span), self.call_hook(hook, Vec::new(), span))
    }

    pub(super) fn interrupts(&mut self) -> Option<Interrupts> {
        (self.artifact == Artifact::Executable).then(|| Interrupts {
            poll: self.hook_instance(Hook::Poll),
            stack_overflow: self.hook_instance(Hook::RaiseWaitingOrRecursion),
            errors: [Hook::KeyboardInterrupt, Hook::MemoryError].map(|class| self.hook_type(class, &[])),
        })
    }

    fn executable_entry(&mut self, instance: InstanceId) -> Function {
        self.in_frame(Frame::new(Scope::of(Modules::ENTRY), Some(instance)), |this| {
            let (mut span, status) = (this.nowhere(), this.temporary(Ty::INT));
            let mut steps =
                vec![this.if_polling(Hook::StartPolling, span), this.run_module(Modules::ENTRY, span)];
            if let Some(main @ Symbol::Def(def)) = this.implicit_main() {
                span = this.def_span(def);
                let main = this.symbol_value(&main, span);
                let result = this.call_value(main, Vec::new(), None, span);
                steps.push(this.per_member(result, |this, result| match result.ty {
                    Ty::NONE => result,
                    _ => this.coerce(result, Ty::INT).store_in(status),
                }));
            }
            steps.push(this.if_polling(Hook::Poll, span));
            let (caught, error) = this.exception_variable(span);
            let uncaught = this.union(&[error.ty, Ty::NONE]);
            let outcome = this.temporary(uncaught);
            let start = Expr::none(span).store_in(outcome);
            let run = Expr::protect(Expr::statements(steps, span), None, caught, error.store_in(outcome));
            let mut steps = vec![start, run, this.if_polling(Hook::StopPolling, span)];
            let args = [(outcome, uncaught), (status, Ty::INT)]
                .map(|(local, ty)| Expr::new(Kind::Local(local), ty, span));
            let (exit_status, int32) = (
                this.call_hook(Hook::Finish, args.into(), span),
                this.types.intern(Type::Int(IntType { bits: 32, signed: true })),
            );
            let ended = Expr::new(Kind::Local(status), Ty::INT, span);
            let flush = this.call_hook(Hook::FlushAgain, vec![ended.clone()], span).store_in(status);
            steps.extend([exit_status.store_in(status), flush.then_apply(Op::Finalize, Ty::NONE)]);
            let body = this.raw_cast(ended, int32).then_apply(Op::Return, Ty::NEVER).after(steps);
            Function { module: None, ..this.finish_function("entry", span, Vec::new(), int32, body) }
        })
    }
}
