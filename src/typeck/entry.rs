//! Where a program starts and ends.

use ruff_python_ast::Stmt;

use crate::diagnostics::Span;
use crate::options::Artifact;
use crate::resolve::{Modules, is_guard};
use crate::syntax::walk_all;
use crate::tree::types::{IntType, Ty, Type};
use crate::tree::{Expr, Function, Kind, Op, Setting};
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Symbol};
use crate::typeck::exports::publish_python_names;

fn main_function(body: &Body) -> Option<Symbol> {
    body.decls.exported(Modules::ENTRY, "main").filter(|symbol| {
        matches!(symbol, Symbol::Def(_))
            && body.decls.namespaces[Modules::ENTRY].names().any(|name| name == "main")
    })
}

/// `main`, unless the top level has a guard or uses `main` itself.
fn implicit_main(body: &Body) -> Option<Symbol> {
    let code = &body.decls.modules.table[Modules::ENTRY].body;
    let mut is_used = code.iter().any(is_guard);
    for statement in
        code.iter().filter(|statement| !matches!(statement, Stmt::FunctionDef(_) | Stmt::ClassDef(_)))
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
    main_function(body).filter(|_| !is_used)
}

pub fn entry(body: &mut Body) -> Function {
    if body.program.artifact == Artifact::Executable { executable_entry(body) } else { library_entry(body) }
}

/// Runs the modules, and leaves an exception to the caller.
fn library_entry(body: &mut Body) -> Function {
    let (span, int32) =
        (body.decls.nowhere(), body.program.types.intern(Type::Int(IntType { bits: 32, signed: true })));
    let mut steps = vec![body.run_module(Modules::ENTRY, span)];
    if body.program.artifact == Artifact::Extension {
        steps.extend(publish_python_names(body, span));
    }
    let code = Expr::zero(int32, span).then_apply(Op::Return, Ty::NEVER).after(steps);
    Function { module: None, ..body.finish_function("entry", span, Vec::new(), int32, code) }
}

fn if_polling(body: &mut Body, hook: Hook, span: Span) -> Expr {
    Expr::when(Expr::setting(Setting::Polls, span), body.call_hook(hook, Vec::new(), span))
}

fn executable_entry(body: &mut Body) -> Function {
    let (mut span, status) = (body.decls.nowhere(), body.temporary(Ty::INT));
    let mut steps = vec![if_polling(body, Hook::StartPolling, span), body.run_module(Modules::ENTRY, span)];
    if let Some(main @ Symbol::Def(def)) = implicit_main(body) {
        span = body.decls.def_span(def);
        let main = body.symbol_value(&main, span);
        let result = body.call_value(main, Vec::new(), None, span);
        steps.push(body.per_member(result, |body, result| match result.ty {
            Ty::NONE => result,
            _ => body.coerce(result, Ty::INT).store_in(status),
        }));
    }
    steps.push(if_polling(body, Hook::Poll, span));
    let (caught, error) = body.exception_variable(span);
    let uncaught = body.program.union(&[error.ty, Ty::NONE]);
    let outcome = body.temporary(uncaught);
    let start = Expr::none(span).store_in(outcome);
    let run = Expr::protect(Expr::statements(steps, span), None, caught, error.store_in(outcome));
    let mut steps = vec![start, run, if_polling(body, Hook::StopPolling, span)];
    let args =
        [(outcome, uncaught), (status, Ty::INT)].map(|(local, ty)| Expr::new(Kind::Local(local), ty, span));
    let (exit_status, int32) = (
        body.call_hook(Hook::Finish, args.into(), span),
        body.program.types.intern(Type::Int(IntType { bits: 32, signed: true })),
    );
    let ended = Expr::new(Kind::Local(status), Ty::INT, span);
    let flush = body.call_hook(Hook::FlushAgain, vec![ended.clone()], span).store_in(status);
    steps.extend([exit_status.store_in(status), flush.then_apply(Op::Finalize, Ty::NONE)]);
    let code = body.raw_cast(ended, int32).then_apply(Op::Return, Ty::NEVER).after(steps);
    Function { module: None, ..body.finish_function("entry", span, Vec::new(), int32, code) }
}
