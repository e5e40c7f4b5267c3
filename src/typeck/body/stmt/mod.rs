//! Statements.

mod assign;
mod delete;
mod exceptions;
mod loops;
mod patterns;
mod star_clauses;

use ruff_python_ast::{self as ast, Stmt};

use crate::diagnostics::Span;
use crate::tree::Expr;
use crate::tree::types::Ty;
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Side, Symbol};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// Statements that cannot be reached are not checked: in a template they may be meant for other types.
    pub fn block(&mut self, body: &'a [Stmt]) -> Expr {
        let mut steps = Vec::new();
        if !self.is_reached() {
            return Expr::none(self.decls.nowhere());
        }
        for statement in body {
            if !self.is_reached() {
                break;
            }
            let step = self.statement(statement);
            if step.ty == Ty::NEVER {
                self.take_flow();
            }
            steps.push(step);
        }
        let block =
            Expr::statements(steps, body.first().map_or(self.decls.nowhere(), |first| self.span(first)));
        self.sealed(block)
    }

    /// Nothing is compiled for a point that the types rule out. If the code could still get there, it raises.
    fn sealed(&mut self, code: Expr) -> Expr {
        if self.is_reached() || !code.may_finish() {
            return code;
        }
        let span = code.span;
        Expr::statements(vec![code, self.call_hook(Hook::RaiseUnreachable, Vec::new(), span)], span)
    }

    pub fn statement(&mut self, statement: &'a Stmt) -> Expr {
        let span = self.span(statement);
        let is_definition = self.frame.is_top_level && self.is_module_definition(statement);
        let step = match statement {
            _ if is_definition => self.run_definition(statement),
            Stmt::Expr(statement) if statement.value.is_literal_expr() => Expr::none(span),
            Stmt::Expr(statement) => self.discarded(&statement.value),
            Stmt::Delete(delete) if !self.program.semantics.is_standard || self.side() == Side::Library => {
                self.delete(&delete.targets, span)
            }
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Delete(_) => Expr::none(span),
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.run_import(statement),
            Stmt::Assign(_) if self.decls.ctypes.declarations.contains(&span) => Expr::none(span),
            Stmt::Assign(assign) => self.assignment(assign),
            Stmt::AnnAssign(assign) => self.annotated_assignment(assign),
            Stmt::AugAssign(assign) => self.augmented_assignment(assign),
            Stmt::FunctionDef(node) => {
                let function = self.function_value(node);
                self.assign_name(&node.name, function, span)
            }
            Stmt::ClassDef(node) => self.class_statement(node),
            Stmt::Return(statement) => self.return_statement(statement.value.as_deref(), span),
            Stmt::If(branch) => self.branch(&branch.test, &branch.body, &branch.elif_else_clauses),
            Stmt::While(repeat) => self.while_loop(repeat),
            Stmt::For(repeat) => self.for_loop(repeat),
            Stmt::Break(_) | Stmt::Continue(_) => self.leave_turn(statement.is_break_stmt(), span),
            Stmt::Match(choice) => self.match_statement(choice),
            Stmt::Raise(raise) => self.raise_statement(raise),
            Stmt::Try(attempt) => self.try_statement(attempt),
            Stmt::With(context) => self.with_statement(context, &context.items),
            Stmt::Assert(assertion) => self.assertion(assertion),
            Stmt::TypeAlias(_) | Stmt::IpyEscapeCommand(_) => self.unsupported(span, "this statement here"),
        };
        Expr { span, ..step }
    }

    /// What a `def` that runs as a statement binds its name to.
    fn function_value(&mut self, node: &'a ast::StmtFunctionDef) -> Expr {
        let (span, mut steps) = (self.span(node), Vec::new());
        let Some(&def) = self.decls.def_statements.get(&span) else { return Expr::error(span) };
        self.decorated(&self.decls.defs[def].wrappers, |this| {
            if this.decls.defs[def].is_nested {
                return this.nested_function(def, false);
            }
            this.store_defaults(def, None, &mut steps);
            steps.extend(this.note_registered(def, span));
            this.symbol_value(&Symbol::Def(def), span).after(steps)
        })
    }

    fn return_statement(&mut self, source: Option<&'a ast::Expr>, span: Span) -> Expr {
        match source {
            Some(source) => {
                let hint = self.frame.result.or(self.frame.result_hint).or(self.frame.wanted_result);
                let converts = self.frame.admitting_result.is_some_and(|(_, annotation)| annotation.converts);
                let value = self.converting(converts, |this| this.expr_for(source, hint));
                self.return_value(value)
            }
            None => self.return_value(Expr::none(span)),
        }
    }

    fn branch(&mut self, test: &'a ast::Expr, body: &'a [Stmt], rest: &'a [ast::ElifElseClause]) -> Expr {
        let condition = self.condition(test);
        self.set_flow(condition.yes);
        let then = self.block(body);
        let after_then = self.set_flow(condition.no);
        let otherwise = match rest.split_first().filter(|_| self.is_reached()) {
            Some((ast::ElifElseClause { test: Some(test), body, .. }, rest)) => self.branch(test, body, rest),
            Some((clause, _)) => self.block(&clause.body),
            None => Expr::none(then.span),
        };
        self.join_flow(after_then);
        Expr::choose(condition.value, then, otherwise, Ty::NONE)
    }

    fn assertion(&mut self, node: &'a ast::StmtAssert) -> Expr {
        let (span, before) = (self.span(node), self.flow());
        let condition = self.condition(&node.test);
        self.set_flow(condition.no);
        let raise = if self.is_reached() {
            self.failed_assertion(node.msg.as_deref(), span)
        } else {
            Expr::none(span)
        };
        if self.program.semantics.drops_asserts {
            let flow = self.assuming(before, &condition.yes);
            self.set_flow(flow);
            return Expr::none(span);
        }
        self.set_flow(condition.yes);
        Expr::when(condition.value.negated(), raise)
    }

    fn failed_assertion(&mut self, message: Option<&'a ast::Expr>, span: Span) -> Expr {
        let message: Vec<_> = message.into_iter().map(|message| self.expr(message, None)).collect();
        // These have a form that needs no exception object.
        if message.iter().all(|message| self.program.is_hook(message.ty, Hook::Str)) {
            return self.call_hook(Hook::RaiseAssertion, message, span);
        }
        let class = self.program.hook_type(Hook::AssertionError, &[]);
        let error = self.construct(class, message, span);
        self.throw(error, None)
    }
}
