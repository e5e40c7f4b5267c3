//! Where a program starts and ends.

use ruff_python_ast::Stmt;

use crate::options::Artifact;
use crate::resolve::bindings::walk_all;
use crate::resolve::{Modules, is_guard, top_level_flag};
use crate::typeck::Checker;
use crate::typeck::body::Frame;
use crate::typeck::declare::{Scope, Symbol};
use crate::typeck::tree::{Expr, Function, Kind, Op};
use crate::typeck::types::{InstanceId, IntType, Ty, Type};

fn is_declaration(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(statement) => statement.value.is_literal_expr(),
        Stmt::If(branch) => top_level_flag(&branch.test) == Some("TYPE_CHECKING"),
        Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::FunctionDef(_) | Stmt::ClassDef(_) => true,
        other => matches!(other, Stmt::Assign(_) | Stmt::AnnAssign(_) | Stmt::TypeAlias(_) | Stmt::Pass(_)),
    }
}

impl Checker<'_> {
    fn main_function(&self) -> Option<Symbol> {
        self.exported(Modules::ENTRY, "main").filter(|symbol| matches!(symbol, Symbol::Def(_)))
    }

    pub(super) fn natural_artifact(&self) -> Artifact {
        let runs = self.main_function().is_some()
            || !self.modules.table[Modules::ENTRY].body.iter().all(is_declaration);
        if runs { Artifact::Executable } else { Artifact::Library }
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
        self.main_function().filter(|_| !is_used && self.artifact == Artifact::Executable)
    }

    pub(super) fn entry(&mut self, instance: InstanceId) -> Function {
        self.in_frame(Frame::new(Scope::of(Modules::ENTRY), Some(instance)), |this| {
            let (mut span, status) = (this.nowhere(), this.temporary(Ty::INT));
            let mut steps = vec![this.run_module(Modules::ENTRY, span)];
            if let Some(main @ Symbol::Def(def)) = this.implicit_main() {
                span = this.defs[def].node.map_or(span, |node| {
                    crate::resolve::span(this.modules.table[this.defs[def].module].file, &node.name)
                });
                let main = this.symbol_value(&main, span);
                let result = this.call_value(main, Vec::new(), None, span);
                steps.push(this.per_member(result, |this, result| match result.ty {
                    Ty::NONE => result,
                    _ => this.coerce(result, Ty::INT).store_in(status),
                }));
            }
            let (caught, error) = this.exception_variable(span);
            let uncaught = this.union(&[error.ty, Ty::NONE]);
            let outcome = this.temporary(uncaught);
            let start = Expr::none(span).store_in(outcome);
            let run = Expr::protect(Expr::statements(steps, span), None, caught, error.store_in(outcome));
            let mut steps = vec![start, run];
            let args = [(outcome, uncaught), (status, Ty::INT)]
                .map(|(local, ty)| Expr::new(Kind::Local(local), ty, span));
            let (exit_status, int32) = (
                this.call_hook("finish", args.into(), span),
                this.types.intern(Type::Int(IntType { bits: 32, signed: true })),
            );
            let exit_status = this.raw_cast(exit_status, int32);
            let exit_status = this.hold(exit_status, &mut steps);
            steps.extend(this.semantics.debug.then(|| Expr::apply(Op::ClearGlobals, [], Ty::NONE, span)));
            let body = exit_status.then_apply(Op::Return, Ty::NEVER).after(steps);
            Function { module: None, ..this.finish_function("entry", span, Vec::new(), int32, body) }
        })
    }
}
