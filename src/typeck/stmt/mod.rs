//! Statements.

mod assign;
mod exceptions;
mod loops;
mod patterns;

use ruff_python_ast::{self as ast, Stmt};

use super::Checker;
use super::declare::Symbol;
use super::special::Special;
use super::tree::{Expr, Op};
use super::types::Ty;
use crate::diagnostics::Span;

impl<'a> Checker<'a> {
    /// Statements that cannot be reached are not checked: in a template they may be meant for other types.
    pub fn block(&mut self, body: &'a [Stmt]) -> Expr {
        let mut steps = Vec::new();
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
        Expr::statements(steps, body.first().map_or(self.nowhere(), |first| self.span(first)))
    }

    fn statement(&mut self, statement: &'a Stmt) -> Expr {
        let span = self.span(statement);
        let is_definition = self.frame().is_top_level && self.is_module_definition(statement);
        let step = match statement {
            _ if is_definition => self.run_definition(statement),
            Stmt::Expr(statement) if statement.value.is_literal_expr() => Expr::none(span),
            Stmt::Expr(statement) => self.expr(&statement.value, None),
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Delete(_) => Expr::none(span),
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.run_import(statement),
            Stmt::Assign(assign) => self.assignment(assign),
            Stmt::AnnAssign(assign) => self.annotated_assignment(assign),
            Stmt::AugAssign(assign) => self.augmented_assignment(assign),
            Stmt::FunctionDef(node) => {
                let function = self.function_value(node);
                self.assign_name(&node.name, function, span)
            }
            Stmt::ClassDef(node) => {
                let error = self
                    .unsupported(self.span(&node.name), "a class that is not at the top level of its module");
                self.assign_name(&node.name, error, span)
            }
            Stmt::Return(statement) => self.return_statement(statement.value.as_deref(), span),
            Stmt::If(branch) => self.branch(&branch.test, &branch.body, &branch.elif_else_clauses),
            Stmt::While(repeat) => self.while_loop(repeat),
            Stmt::For(repeat) => self.for_loop(repeat),
            Stmt::Break(_) | Stmt::Continue(_) => self.leave_turn(statement.is_break_stmt(), span),
            Stmt::Match(choice) => self.match_statement(choice),
            Stmt::Raise(raise) => self.raise_statement(raise),
            Stmt::Try(attempt) => self.try_statement(attempt),
            Stmt::With(context) => self.with_statement(&context.items, &context.body),
            Stmt::Assert(assertion) => self.assertion(assertion),
            Stmt::TypeAlias(_) | Stmt::IpyEscapeCommand(_) => self.unsupported(span, "this statement here"),
        };
        Expr { span, ..step }
    }

    /// What a `def` that runs as a statement binds its name to.
    fn function_value(&mut self, node: &'a ast::StmtFunctionDef) -> Expr {
        let (span, mut steps) = (self.span(node), Vec::new());
        let wrapped = self.memo.wrapped_defs.get(&span).copied();
        let def = wrapped.unwrap_or_else(|| self.nested_def(node));
        let wrappers = self.defs[def].wrappers.clone().into_iter().map(|wrapper| {
            let wrapper = self.expr(wrapper, None);
            self.hold(wrapper, &mut steps)
        });
        let wrappers: Vec<_> = wrappers.collect();
        let function = if wrapped.is_some() {
            self.store_defaults(def, None, &mut steps);
            self.symbol_value(&Symbol::Def(def), span)
        } else {
            self.nested_function(def, node)
        };
        let wrap = |function: Expr, wrapper| self.call_value(wrapper, vec![function.into()], None, span);
        wrappers.into_iter().rev().fold(function, wrap).after(steps)
    }

    fn return_statement(&mut self, source: Option<&'a ast::Expr>, span: Span) -> Expr {
        let instance = self.frame().instance.map(|instance| &self.instances[instance]);
        let def = instance.and_then(|instance| instance.def).map(|def| &self.defs[def]);
        let is_generator = self.in_library()
            && def.and_then(|def| def.node).is_some_and(|node| {
                source.is_none() && crate::resolve::bindings::Bindings::of(&node.body).yields
            });
        match source {
            _ if is_generator => Expr::none(span).then_apply(Op::Return, Ty::NEVER),
            Some(source) if self.special(source) == Some(Special::NotImplemented) => {
                let name = def.map_or("".into(), |def| def.name.clone());
                self.not_implemented(&name, span)
            }
            Some(source) => {
                let is_fused = def.is_some_and(|def| def.is_fused);
                let mut value = self.expr_for(source, self.frame().result);
                if is_fused {
                    self.defer(&mut value);
                }
                self.return_value(value)
            }
            None => self.return_value(Expr::none(span)),
        }
    }

    /// The operands' types chose this method, so no other would accept them.
    fn not_implemented(&mut self, method: &str, span: Span) -> Expr {
        if matches!(method, "__eq__" | "__ne__") {
            return self.return_value(Expr::bool(method == "__ne__", span));
        }
        let params = self.frame().variables.keys().copied().filter(|local| local.0 < 2);
        let mut operands: Vec<_> = params.collect();
        operands.sort_unstable();
        let names = operands.into_iter().map(|local| {
            let value = self.read_local(local, span);
            self.type_name(value)
        });
        let mut args: Vec<_> = names.collect();
        args.insert(0, self.text(method, span));
        self.call_hook("raise_not_implemented", args, span)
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

    /// `assert` runs only in a debug build, unless later code relies on the types that it establishes.
    fn assertion(&mut self, node: &'a ast::StmtAssert) -> Expr {
        let (span, before) = (self.span(node), self.flow());
        let condition = self.condition(&node.test);
        self.set_flow(condition.no);
        let mut raise = Expr::none(span);
        if self.is_reached() {
            let (class, message) = (
                self.hook_type("AssertionError", &[]),
                node.msg.iter().map(|message| self.expr(message, None)).collect(),
            );
            let error = self.construct(class, message, span);
            raise = self.throw(error, None);
        }
        let is_false = crate::typeck::declare::is_constant(&node.test) && !condition.yes.is_reached;
        if self.semantics.debug || !is_false && !condition.yes.knows_the_same(&before) {
            self.set_flow(condition.yes);
            return Expr::when(condition.value.negated(), raise);
        }
        self.set_flow(before);
        self.frame_mut().flow.is_doubtful |= is_false;
        Expr::none(span)
    }
}
