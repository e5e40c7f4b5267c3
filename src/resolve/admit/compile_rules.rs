//! What parses but CPython's compiler refuses. The parser's crate has most rules, and asks us where it stands.

use std::cell::RefCell;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, PythonVersion, Stmt};
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxChecker, SemanticSyntaxContext, SemanticSyntaxError,
    SemanticSyntaxErrorKind as Kind,
};
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::FxHashSet;

use crate::diagnostics::{Diagnostic, FileId};
use crate::resolve::scopes::{self, ScopeKind, Scopes, WriteKind};
use crate::syntax::{Dialect, PYTHON, syntax_error};

pub fn check(
    file: FileId,
    text: &str,
    statements: &[Stmt],
    scopes: &Scopes,
    dialect: Dialect,
) -> Vec<Diagnostic> {
    let context = Context {
        file,
        text,
        dialect,
        scopes,
        declared: scopes.iter().flat_map(|scope| scope.declarations.keys().copied()).collect(),
        at: TextSize::default(),
        scope: Scope::Module,
        in_loop: false,
        in_comprehension: false,
        diagnostics: RefCell::default(),
    };
    let mut walker = Walker { checker: SemanticSyntaxChecker::new(), context };
    walker.visit_body(statements);
    walker.context.diagnostics.into_inner()
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Module,
    Class,
    Function,
    AsyncFunction,
}

struct Context<'a> {
    file: FileId,
    text: &'a str,
    dialect: Dialect,
    scopes: &'a Scopes<'a>,
    /// The names in any `global` or `nonlocal` statement.
    declared: FxHashSet<&'a str>,
    /// Where the node that is being checked starts.
    at: TextSize,
    scope: Scope,
    in_loop: bool,
    in_comprehension: bool,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

struct Walker<'a> {
    checker: SemanticSyntaxChecker,
    context: Context<'a>,
}

impl Walker<'_> {
    fn within(&mut self, scope: Scope, in_loop: bool, in_comprehension: bool, walk: impl FnOnce(&mut Self)) {
        let context = &mut self.context;
        let outer = (context.scope, context.in_loop, context.in_comprehension);
        (context.scope, context.in_loop, context.in_comprehension) = (scope, in_loop, in_comprehension);
        walk(self);
        (self.context.scope, self.context.in_loop, self.context.in_comprehension) = outer;
    }

    fn visit_loop(&mut self, body: &[Stmt], orelse: &[Stmt]) {
        self.within(self.context.scope, true, false, |walker| walker.visit_body(body));
        self.visit_body(orelse);
    }

    fn refuse(&mut self, range: TextRange, message: &str) {
        self.context.diagnostics.get_mut().push(syntax_error(self.context.file, range, &message));
    }

    fn check_star_clause(&mut self, body: &[Stmt]) {
        let mut exits = Exits::default();
        exits.visit_body(body);
        for range in exits.found {
            self.refuse(range, "`break`, `continue` and `return` cannot leave an `except*` clause");
        }
    }

    fn check_handlers(&mut self, handlers: &[ast::ExceptHandler]) {
        for ast::ExceptHandler::ExceptHandler(handler) in handlers.iter().rev().skip(1) {
            if handler.type_.is_none() {
                self.refuse(handler.range, "a bare `except:` must be the last handler");
            }
        }
    }
}

impl Visitor<'_> for Walker<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        self.context.at = statement.start();
        self.checker.visit_stmt(statement, &self.context);
        let walk = |walker: &mut Self| visitor::walk_stmt(walker, statement);
        match statement {
            Stmt::FunctionDef(function) => {
                let scope = if function.is_async { Scope::AsyncFunction } else { Scope::Function };
                self.within(scope, false, false, walk);
            }
            Stmt::ClassDef(_) => self.within(Scope::Class, false, false, walk),
            Stmt::For(ast::StmtFor { target, iter, body, orelse, .. }) => {
                self.visit_expr(target);
                self.visit_expr(iter);
                self.visit_loop(body, orelse);
            }
            Stmt::While(ast::StmtWhile { test, body, orelse, .. }) => {
                self.visit_expr(test);
                self.visit_loop(body, orelse);
            }
            Stmt::Try(statement) => {
                self.check_handlers(&statement.handlers);
                for ast::ExceptHandler::ExceptHandler(clause) in
                    statement.handlers.iter().filter(|_| statement.is_star)
                {
                    self.check_star_clause(&clause.body);
                }
                walk(self);
            }
            _ => walk(self),
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        self.context.at = expression.start();
        self.checker.visit_expr(expression, &self.context);
        let walk = |walker: &mut Self| visitor::walk_expr(walker, expression);
        match expression {
            Expr::Lambda(_) => self.within(Scope::Function, false, false, walk),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
                self.within(self.context.scope, false, true, walk);
            }
            Expr::Yield(_) | Expr::YieldFrom(_)
                if matches!(self.context.names().kind, ScopeKind::Comprehension | ScopeKind::Generator)
                    && self.context.dialect != Dialect::Post =>
            {
                self.refuse(expression.range(), "a comprehension cannot use `yield`");
            }
            Expr::Named(_) if self.context.in_comprehension && self.context.scope == Scope::Class => {
                self.refuse(expression.range(), "a comprehension in a class body cannot use `:=`");
            }
            _ => walk(self),
        }
    }
}

/// Finds the statements that jump out of a block.
#[derive(Default)]
struct Exits {
    in_loop: bool,
    found: Vec<TextRange>,
}

impl Visitor<'_> for Exits {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => {}
            Stmt::Break(_) | Stmt::Continue(_) if self.in_loop => {}
            Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_) => self.found.push(statement.range()),
            Stmt::For(ast::StmtFor { body, orelse, .. })
            | Stmt::While(ast::StmtWhile { body, orelse, .. }) => {
                let outer = std::mem::replace(&mut self.in_loop, true);
                self.visit_body(body);
                self.in_loop = outer;
                self.visit_body(orelse);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }
}

impl Context<'_> {
    fn names(&self) -> &scopes::Scope<'_> {
        &self.scopes[self.scopes.at(self.at)]
    }
}

impl SemanticSyntaxContext for Context<'_> {
    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        let has_structural_code = matches!(
            error.kind,
            Kind::YieldOutsideFunction(_)
                | Kind::AwaitOutsideAsyncFunction(_)
                | Kind::NonlocalDeclarationAtModuleLevel
                | Kind::NonlocalWithoutBinding(_)
                | Kind::GlobalParameter(_)
                | Kind::AnnotatedGlobal(_)
                | Kind::LoadBeforeGlobalDeclaration { .. }
                | Kind::YieldFromInAsyncFunction
                | Kind::ReturnInGenerator
        );
        if !(has_structural_code && self.dialect == Dialect::Post) {
            self.diagnostics.borrow_mut().push(syntax_error(self.file, error.range, &error));
        }
    }

    fn python_version(&self) -> PythonVersion {
        PYTHON
    }

    fn source(&self) -> &str {
        self.text
    }

    fn future_annotations_or_stub(&self) -> bool {
        self.dialect == Dialect::Stub
    }

    fn in_module_scope(&self) -> bool {
        self.scope == Scope::Module
    }

    fn in_function_scope(&self) -> bool {
        matches!(self.scope, Scope::Function | Scope::AsyncFunction)
    }

    fn in_async_context(&self) -> bool {
        self.scope == Scope::AsyncFunction
    }

    fn in_await_allowed_context(&self) -> bool {
        self.in_function_scope()
    }

    fn in_yield_allowed_context(&self) -> bool {
        self.in_function_scope()
    }

    fn in_generator_context(&self) -> bool {
        self.in_comprehension
    }

    fn in_loop_context(&self) -> bool {
        self.in_loop
    }

    fn in_sync_comprehension(&self) -> bool {
        false
    }

    fn in_notebook(&self) -> bool {
        false
    }

    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        None
    }

    fn global(&self, name: &str) -> Option<TextRange> {
        let declaration = self.declared.get(name).and_then(|name| self.names().declarations.get(name));
        declaration.filter(|declaration| declaration.is_global).map(|declaration| declaration.range)
    }

    fn has_nonlocal_binding(&self, name: &str) -> bool {
        name == "__class__" || self.names().free.contains_key(name)
    }

    fn is_bound_parameter(&self, name: &str) -> bool {
        let mut writes = self.names().variables.get(name).into_iter().flat_map(|variable| &variable.writes);
        writes.any(|write| write.kind == WriteKind::Parameter)
    }
}
