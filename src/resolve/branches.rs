//! Settles the branches that depend on the platform, or on which modules there are. What is left of each takes its
//! place, so its imports and definitions are like any others, and the rest is never loaded or checked.

use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::imports::has_no_package;
use super::platform::Platform;
use super::scopes::{Scopes, range_of};
use super::{factories, import_source, top_level_flag};
use crate::ids::IndexSet;
use crate::syntax::walk_all;
use crate::target::System;

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    /// Or else its lack is an error, since CPython would have it.
    Present,
    /// Its statements may raise.
    Doubtful,
    Absent,
}

#[derive(Default)]
pub struct Settled {
    /// Where the code was that can never run.
    pub removed: Vec<TextRange>,
    /// The names that raise `NameError`, unless something else defines them.
    pub unbound: IndexSet<String>,
    /// The import statements that raise, each with the module that it lacks. A relative one may have no name.
    pub failing: Vec<(TextRange, String)>,
}

pub fn settle(
    body: &mut Vec<Stmt>,
    package: &str,
    system: System,
    find: &mut dyn FnMut(&str) -> Presence,
) -> Settled {
    let platform = Platform::new(system, body);
    let mut settler = Settler { platform, package, find, settled: Settled::default(), depth: 0 };
    settler.block(body);
    settler.settled
}

struct Settler<'a> {
    platform: Platform,
    package: &'a str,
    find: &'a mut dyn FnMut(&str) -> Presence,
    settled: Settled,
    /// How many statements stand around this one.
    depth: usize,
}

impl Settler<'_> {
    fn block(&mut self, body: &mut Vec<Stmt>) {
        let range = range_of(body);
        let mut waiting: Vec<_> = body.drain(..).rev().collect();
        while let Some(mut statement) = waiting.pop() {
            let replacement = match &mut statement {
                Stmt::If(branch) => self.choose(branch),
                Stmt::Try(attempt) => self.attempt(attempt),
                _ => None,
            };
            match replacement {
                Some(statements) => waiting.extend(statements.into_iter().rev()),
                None => {
                    factories::rewrite(&mut statement, &self.platform);
                    self.platform.learn(&mut statement);
                    self.depth += 1;
                    blocks_of(&mut statement).into_iter().for_each(|inner| self.block(inner));
                    self.depth -= 1;
                    body.push(statement);
                }
            }
        }
        if body.is_empty() && !range.is_empty() {
            body.push(pass(range));
        }
    }

    fn remove(&mut self, code: &[Stmt]) {
        self.settled.removed.push(range_of(code));
        self.settled.unbound.extend(bound_names(code));
    }

    /// What takes the place of an `if`, when its first test is known.
    fn choose(&mut self, branch: &mut ast::StmtIf) -> Option<Vec<Stmt>> {
        if self.platform.is_type_checking(&branch.test) && self.depth == 0 {
            return self.for_type_checking(branch);
        }
        let is_taken = self.platform.truth(&branch.test)?;
        if shapes_function(&[branch.clone().into()]) {
            let range = branch.test.range();
            *branch.test = ast::ExprBooleanLiteral { value: is_taken, range, ..Default::default() }.into();
            return None;
        }
        if is_taken {
            branch.elif_else_clauses.iter().for_each(|clause| self.remove(&clause.body));
            return Some(std::mem::take(&mut branch.body));
        }
        self.remove(&branch.body);
        Some(otherwise(branch))
    }

    /// Annotations may use the imports and types of the first branch, but a name that the other binds is that one's.
    fn for_type_checking(&mut self, branch: &mut ast::StmtIf) -> Option<Vec<Stmt>> {
        if branch.elif_else_clauses.is_empty() && branch.body.iter().all(is_import) {
            return None;
        }
        let running = otherwise(branch);
        let taken = bound_names(&running);
        let (mut imports, mut types) = (Vec::new(), Vec::new());
        for mut statement in std::mem::take(&mut branch.body) {
            if let Stmt::ImportFrom(import) = &mut statement
                && import.names.iter().any(|alias| !taken.contains(bound_by(alias)))
            {
                import.names.retain(|alias| !taken.contains(bound_by(alias)));
            }
            match statement {
                _ if !bound_names(std::slice::from_ref(&statement)).is_disjoint(&taken) => {
                    self.remove(&[statement])
                }
                _ if is_import(&statement) => imports.push(statement),
                _ if declares_type(&statement) => types.push(statement),
                _ => self.remove(&[statement]),
            }
        }
        branch.body = imports;
        let unrun = (!branch.body.is_empty()).then(|| branch.clone().into());
        Some(unrun.into_iter().chain(types).chain(running).collect())
    }

    /// What takes the place of a `try` that is there for its imports.
    fn attempt(&mut self, attempt: &mut ast::StmtTry) -> Option<Vec<Stmt>> {
        if attempt.handlers.iter().any(|handler| names(handler, &["NameError"])) {
            let read = |expr: &Expr| {
                self.settled.unbound.extend(expr.as_name_expr().map(|name| name.id.to_string()));
                true
            };
            walk_all(&attempt.body, |_| {}, read);
        }
        let is_broad = |handler: &ExceptHandler| {
            parts(handler).type_.is_none() || names(handler, &["Exception", "BaseException"])
        };
        let catches = |handler: &ExceptHandler| {
            is_broad(handler) || names(handler, &["ImportError", "ModuleNotFoundError"])
        };
        let at = attempt.handlers.iter().position(catches).filter(|_| attempt.body.iter().any(is_import))?;
        let mut is_sure = true;
        for index in 0..attempt.body.len() {
            for (position, module) in self.modules_of(&attempt.body[index]).into_iter().enumerate() {
                match if module.is_empty() { Presence::Absent } else { (self.find)(&module) } {
                    Presence::Present => {}
                    Presence::Doubtful => is_sure = false,
                    Presence::Absent => return self.fail(attempt, (index, position), module, at, is_sure),
                }
            }
        }
        let is_plain = attempt.body.iter().all(cannot_raise);
        let only_catches_imports =
            parts(&attempt.handlers[at]).type_.as_ref().is_some_and(|it| it.is_name_expr())
                && !is_broad(&attempt.handlers[at]);
        if is_sure && is_plain {
            attempt.handlers.drain(..).for_each(|handler| self.remove(&parts(&handler).body));
        } else if is_sure && only_catches_imports && parts(&attempt.handlers[at]).body.iter().any(is_import) {
            self.remove(&parts(&attempt.handlers.remove(at)).body);
        }
        attempt.handlers.is_empty().then(|| without_handlers(attempt))
    }

    /// The import of `module` fails. It is at `position` in the body's statement `index`, and `at` is its handler.
    fn fail(
        &mut self,
        attempt: &mut ast::StmtTry,
        (index, position): (usize, usize),
        module: String,
        at: usize,
        is_sure: bool,
    ) -> Option<Vec<Stmt>> {
        let mut unrun = attempt.body.split_off(index);
        if let Stmt::Import(import) = &mut unrun[0]
            && position > 0
        {
            let names: Vec<_> = import.names.drain(..position).collect();
            attempt.body.push(ast::StmtImport { range: names[0].range, names, ..import.clone() }.into());
        }
        self.remove(&unrun);
        self.remove(&std::mem::take(&mut attempt.orelse));
        let ExceptHandler::ExceptHandler(handler) = &mut attempt.handlers[at];
        let mut raises = false;
        walk_all(&handler.body, |statement| raises |= statement.is_raise_stmt(), |_| false);
        if is_sure && attempt.body.iter().all(cannot_raise) && handler.name.is_none() && !raises {
            attempt.orelse = std::mem::take(&mut handler.body);
            attempt.handlers.drain(..).for_each(|handler| self.remove(&parts(&handler).body));
            return Some(without_handlers(attempt));
        }
        // With no names, it binds and loads nothing.
        let range = unrun[0].range();
        attempt.body.push(
            ast::StmtImport { range, names: Vec::new(), is_lazy: false, node_index: Default::default() }
                .into(),
        );
        self.settled.failing.push((range, module));
        None
    }

    fn modules_of(&self, statement: &Stmt) -> Vec<String> {
        match statement {
            Stmt::Import(import) => import.names.iter().map(|alias| alias.name.to_string()).collect(),
            Stmt::ImportFrom(import) if has_no_package(import, self.package) => vec![String::new()],
            Stmt::ImportFrom(import) => vec![import_source(import, self.package)],
            _ => Vec::new(),
        }
    }
}

fn pass(range: TextRange) -> Stmt {
    ast::StmtPass { range, node_index: Default::default() }.into()
}

fn parts(ExceptHandler::ExceptHandler(handler): &ExceptHandler) -> &ast::ExceptHandlerExceptHandler {
    handler
}

/// Whether the clause lists one of these classes.
fn names(handler: &ExceptHandler, classes: &[&str]) -> bool {
    let Some(listed) = parts(handler).type_.as_deref() else { return false };
    let listed = listed.as_tuple_expr().map_or(std::slice::from_ref(listed), |tuple| &tuple.elts);
    listed.iter().filter_map(Expr::as_name_expr).any(|class| classes.contains(&class.id.as_str()))
}

fn without_handlers(attempt: &mut ast::StmtTry) -> Vec<Stmt> {
    attempt.body.append(&mut attempt.orelse);
    if attempt.finalbody.is_empty() {
        std::mem::take(&mut attempt.body)
    } else {
        vec![attempt.clone().into()]
    }
}

/// Takes what runs when an `if`'s first test fails.
fn otherwise(branch: &mut ast::StmtIf) -> Vec<Stmt> {
    let mut clauses = std::mem::take(&mut branch.elif_else_clauses).into_iter();
    match clauses.next() {
        Some(ast::ElifElseClause { test: Some(test), body, range, node_index }) => {
            let range = range.cover(TextRange::empty(branch.end()));
            vec![
                ast::StmtIf {
                    test: Box::new(test),
                    body,
                    elif_else_clauses: clauses.collect(),
                    range,
                    node_index,
                }
                .into(),
            ]
        }
        last => last.map(|clause| clause.body).unwrap_or_default(),
    }
}

pub fn blocks_of(statement: &mut Stmt) -> Vec<&mut Vec<Stmt>> {
    match statement {
        Stmt::FunctionDef(ast::StmtFunctionDef { body, .. })
        | Stmt::ClassDef(ast::StmtClassDef { body, .. })
        | Stmt::With(ast::StmtWith { body, .. }) => vec![body],
        Stmt::For(ast::StmtFor { body, orelse, .. }) | Stmt::While(ast::StmtWhile { body, orelse, .. }) => {
            vec![body, orelse]
        }
        Stmt::If(ast::StmtIf { body, elif_else_clauses, .. }) => {
            [body].into_iter().chain(elif_else_clauses.iter_mut().map(|clause| &mut clause.body)).collect()
        }
        Stmt::Try(ast::StmtTry { body, handlers, orelse, finalbody, .. }) => {
            let handlers = handlers.iter_mut().map(|ExceptHandler::ExceptHandler(handler)| &mut handler.body);
            [body].into_iter().chain(handlers).chain([orelse, finalbody]).collect()
        }
        Stmt::Match(choice) => choice.cases.iter_mut().map(|case| &mut case.body).collect(),
        _ => Vec::new(),
    }
}

fn bound_by(alias: &ast::Alias) -> &str {
    alias.asname.as_ref().unwrap_or(&alias.name)
}

fn bound_names(code: &[Stmt]) -> IndexSet<String> {
    Scopes::analyse(code)[Scopes::MODULE].variables.keys().map(|&name| name.to_owned()).collect()
}

/// Whether code has an effect on the function around it even if it never runs.
fn shapes_function(code: &[Stmt]) -> bool {
    let scope = &Scopes::analyse(code)[Scopes::MODULE];
    scope.yields || !scope.declarations.is_empty()
}

fn is_import(statement: &Stmt) -> bool {
    match statement {
        Stmt::Import(import) => !import.names.is_empty(),
        other => other.is_import_from_stmt(),
    }
}

fn cannot_raise(statement: &Stmt) -> bool {
    let is_flag = |assign: &ast::StmtAssign| {
        assign.value.is_literal_expr() && assign.targets.iter().all(Expr::is_name_expr)
    };
    is_import(statement) || statement.is_pass_stmt() || statement.as_assign_stmt().is_some_and(is_flag)
}

fn declares_type(statement: &Stmt) -> bool {
    match statement {
        Stmt::ClassDef(_) | Stmt::TypeAlias(_) => true,
        Stmt::AnnAssign(assign) => top_level_flag(&assign.annotation) == Some("TypeAlias"),
        Stmt::Assign(assign) => match &*assign.value {
            Expr::Call(call) => {
                matches!(top_level_flag(&call.func), Some("TypeVar" | "NewType" | "ParamSpec"))
            }
            value => value.is_subscript_expr() || value.is_bin_op_expr(),
        },
        _ => false,
    }
}
