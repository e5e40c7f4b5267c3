//! The one walk of a module that finds its scopes, and the names that each binds and reads.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Identifier, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::{AttributeStore, Declaration, Scope, ScopeId, ScopeKind, Scopes, Write, WriteKind, range_of};
use crate::ids::{IndexMap, IndexSet, Table};

#[derive(Default)]
pub struct Collected<'a> {
    /// With no variables yet.
    pub table: Table<ScopeId, Scope<'a>>,
    /// In the order in which they would run.
    pub bindings: Vec<Binding<'a>>,
    /// The names that each scope may take from a function around it.
    pub reads: Table<ScopeId, Vec<&'a str>>,
    pub attributes: Vec<AttributeStore<'a>>,
}

pub struct Binding<'a> {
    pub name: &'a str,
    pub at: TextSize,
    /// The scope whose name it is: for `:=`, the one around the comprehensions.
    pub binder: ScopeId,
    pub write: Write<'a>,
}

pub fn collect(body: &[Stmt]) -> Collected<'_> {
    let place = Place { scope: Scopes::MODULE, is_in_block: false, can_capture: false };
    let mut collector = Collector { found: Collected::default(), place };
    collector.add_scope(Scope::new(ScopeKind::Module, TextRange::default(), TextRange::default()));
    collector.visit_body(body);
    collector.found
}

struct Collector<'a> {
    found: Collected<'a>,
    place: Place,
}

#[derive(Clone, Copy)]
struct Place {
    scope: ScopeId,
    is_in_block: bool,
    /// This scope is a closure or is inside one. Most are not, and their reads are not kept.
    can_capture: bool,
}

impl Scope<'_> {
    fn new(kind: ScopeKind, range: TextRange, header: TextRange) -> Self {
        Self {
            kind,
            parent: None,
            range,
            header,
            type_params: None,
            variables: IndexMap::default(),
            free: IndexMap::default(),
            globals: IndexSet::default(),
            declarations: IndexMap::default(),
            yields: kind == ScopeKind::Generator,
            awaits: false,
        }
    }

    fn with_body(kind: ScopeKind, range: TextRange, body: TextRange) -> Self {
        Self::new(kind, range, TextRange::new(range.start(), body.start()))
    }
}

impl<'a> Collector<'a> {
    fn scope(&mut self) -> &mut Scope<'a> {
        &mut self.found.table[self.place.scope]
    }

    fn add_scope(&mut self, scope: Scope<'a>) -> ScopeId {
        self.found.reads.push(Vec::new());
        self.found.table.push(scope)
    }

    fn inside(&mut self, scope: Scope<'a>, walk: impl FnOnce(&mut Self)) {
        let outer = self.place;
        let can_capture = outer.can_capture
            || outer.is_in_block
            || scope.kind == ScopeKind::Generator
            || !matches!(self.scope().kind, ScopeKind::Module | ScopeKind::Class);
        let scope = self.add_scope(Scope { parent: Some(outer.scope), ..scope });
        self.place = Place { scope, is_in_block: false, can_capture };
        walk(self);
        self.place = outer;
    }

    fn read(&mut self, name: &'a str) {
        if self.place.can_capture {
            self.found.reads[self.place.scope].push(name);
        }
    }

    fn bind(&mut self, name: &'a str, at: TextSize, kind: WriteKind, end: TextSize) -> &mut Binding<'a> {
        let Place { scope, is_in_block, .. } = self.place;
        let write = Write { kind, scope, is_declared: false, is_in_block, end, annotation: None };
        self.found.bindings.push_mut(Binding { name, at, binder: scope, write })
    }

    fn bind_identifier(&mut self, name: &'a Identifier, kind: WriteKind) {
        self.bind(name, name.start(), kind, name.end());
    }

    /// `end` is where the value has been computed.
    fn assign(&mut self, target: &'a Expr, end: TextSize) {
        match target {
            Expr::Name(name) => _ = self.bind(&name.id, name.start(), WriteKind::Assignment, end),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                elts.iter().for_each(|item| self.assign(item, end));
            }
            Expr::Starred(starred) => self.assign(&starred.value, end),
            Expr::Attribute(attribute) => self.store_attribute(attribute, None),
            _ => self.visit_expr(target),
        }
    }

    fn store_attribute(&mut self, target: &'a ast::ExprAttribute, annotation: Option<&'a Expr>) {
        self.visit_expr(&target.value);
        self.found.attributes.push(AttributeStore { target, annotation, scope: self.place.scope });
    }

    fn annotated_assignment(&mut self, node: &'a ast::StmtAnnAssign) {
        node.value.iter().for_each(|value| self.visit_expr(value));
        match &*node.target {
            // `(name): type` neither binds nor reads it.
            Expr::Name(_) if !node.simple && node.value.is_none() => {}
            Expr::Name(name) => {
                let kind = if node.value.is_some() { WriteKind::Assignment } else { WriteKind::Annotation };
                self.bind(&name.id, name.start(), kind, node.end()).write.annotation = Some(&node.annotation);
            }
            Expr::Attribute(attribute) => self.store_attribute(attribute, Some(&node.annotation)),
            target => self.visit_expr(target),
        }
    }

    fn walrus(&mut self, node: &'a ast::ExprNamed) {
        self.visit_expr(&node.value);
        let Expr::Name(name) = &*node.target else { return };
        let mut binder = self.place.scope;
        while let Scope {
            kind: ScopeKind::Comprehension | ScopeKind::Generator, parent: Some(parent), ..
        } = self.found.table[binder]
        {
            binder = parent;
        }
        self.read(&name.id);
        self.bind(&name.id, name.start(), WriteKind::Assignment, node.end()).binder = binder;
    }

    fn declare(&mut self, names: &'a [Identifier], is_global: bool) {
        for name in names {
            self.scope().declarations.entry(name).or_insert(Declaration { is_global, range: name.range });
            self.read(name);
        }
    }

    fn function(
        &mut self,
        scope: Scope<'a>,
        parameters: Option<&'a ast::Parameters>,
        body: impl FnOnce(&mut Self),
    ) {
        let parameters = || parameters.into_iter().flatten();
        parameters().filter_map(|param| param.default()).for_each(|default| self.visit_expr(default));
        self.inside(scope, |this| {
            parameters().for_each(|param| this.bind_identifier(param.name(), WriteKind::Parameter));
            body(this);
        });
    }

    fn comprehension(&mut self, node: &'a Expr, clauses: &'a [ast::Comprehension], elements: &[&'a Expr]) {
        let kind = if node.is_generator_expr() { ScopeKind::Generator } else { ScopeKind::Comprehension };
        // Only the first iterable is computed outside.
        let first = &clauses[0].iter;
        self.visit_expr(first);
        let mut awaits = clauses.iter().any(|clause| clause.is_async);
        self.inside(Scope::new(kind, node.range(), first.range()), |this| {
            this.place.is_in_block = true;
            for (at, clause) in clauses.iter().enumerate() {
                if at > 0 {
                    this.visit_expr(&clause.iter);
                }
                this.assign(&clause.target, clause.iter.end());
                clause.ifs.iter().for_each(|test| this.visit_expr(test));
            }
            elements.iter().for_each(|element| this.visit_expr(element));
            awaits |= this.scope().awaits;
            this.scope().awaits = awaits;
        });
        self.scope().awaits |= awaits && kind == ScopeKind::Comprehension;
    }

    fn in_block(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.place.is_in_block, true);
        walk(self);
        self.place.is_in_block = outer;
    }
}

impl<'a> Visitor<'a> for Collector<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let end = statement.end();
        match statement {
            Stmt::FunctionDef(node) => {
                node.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                let body = |this: &mut Self| this.visit_body(&node.body);
                let scope = Scope::with_body(ScopeKind::Function, node.range, range_of(&node.body));
                self.function(
                    Scope { type_params: node.type_params.as_deref(), ..scope },
                    Some(&node.parameters),
                    body,
                );
                self.bind(&node.name, node.name.start(), WriteKind::Definition, end);
            }
            Stmt::ClassDef(node) => {
                node.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                node.arguments.iter().for_each(|bases| self.visit_arguments(bases));
                let body = |this: &mut Self| this.visit_body(&node.body);
                let scope = Scope::with_body(ScopeKind::Class, node.range, range_of(&node.body));
                self.inside(Scope { type_params: node.type_params.as_deref(), ..scope }, body);
                self.bind(&node.name, node.name.start(), WriteKind::Definition, end);
            }
            Stmt::TypeAlias(node) => {
                if let Expr::Name(name) = &*node.name {
                    self.bind(&name.id, name.start(), WriteKind::TypeAlias, end);
                }
            }
            Stmt::Assign(node) => {
                self.visit_expr(&node.value);
                node.targets.iter().for_each(|target| self.assign(target, end));
            }
            Stmt::AugAssign(node) => {
                self.visit_expr(&node.value);
                self.assign(&node.target, end);
            }
            Stmt::AnnAssign(node) => self.annotated_assignment(node),
            Stmt::Global(node) => self.declare(&node.names, true),
            Stmt::Nonlocal(node) => self.declare(&node.names, false),
            Stmt::For(node) => self.in_block(|this| {
                this.visit_expr(&node.iter);
                this.assign(&node.target, node.iter.end());
                this.visit_body(&node.body);
                this.visit_body(&node.orelse);
            }),
            // The crate's own walk visits the test of an `elif` twice.
            Stmt::If(node) => self.in_block(|this| {
                this.visit_expr(&node.test);
                this.visit_body(&node.body);
                node.elif_else_clauses.iter().for_each(|clause| this.visit_elif_else_clause(clause));
            }),
            Stmt::While(_) | Stmt::With(_) | Stmt::Try(_) | Stmt::Match(_) => {
                self.in_block(|this| visitor::walk_stmt(this, statement));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) if name.ctx == ExprContext::Del => {
                self.bind(&name.id, name.start(), WriteKind::Deletion, name.end());
            }
            Expr::Name(name) => self.read(&name.id),
            Expr::Named(node) => self.walrus(node),
            Expr::Lambda(node) => {
                let scope = Scope::with_body(ScopeKind::Function, node.range, node.body.range());
                self.function(scope, node.parameters.as_deref(), |this| {
                    this.place.can_capture = true;
                    this.visit_expr(&node.body)
                });
            }
            Expr::ListComp(node) => self.comprehension(expr, &node.generators, &[&node.elt]),
            Expr::SetComp(node) => self.comprehension(expr, &node.generators, &[&node.elt]),
            Expr::DictComp(node) => self.comprehension(expr, &node.generators, &[&node.key, &node.value]),
            Expr::Generator(node) => self.comprehension(expr, &node.generators, &[&node.elt]),
            Expr::Await(_) => {
                self.scope().awaits = true;
                visitor::walk_expr(self, expr);
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                self.scope().yields = true;
                visitor::walk_expr(self, expr);
            }
            _ => visitor::walk_expr(self, expr),
        }
    }

    fn visit_with_item(&mut self, item: &'a ast::WithItem) {
        self.visit_expr(&item.context_expr);
        item.optional_vars.iter().for_each(|target| self.assign(target, target.end()));
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name);
        if let Some(root) = name.split('.').next().filter(|&root| root != "*") {
            self.bind(root, name.start(), WriteKind::Import, name.end());
        }
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(parts) = handler;
        parts.name.iter().for_each(|name| self.bind_identifier(name, WriteKind::Handler));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        if let Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
        | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) = pattern
        {
            self.bind_identifier(name, WriteKind::Assignment);
        }
        visitor::walk_pattern(self, pattern);
    }
}
