//! Writes a class that only Python can make as the steps that make it. Its methods become compiled functions whose
//! `self` is an `Any`, and its name a variable. `_postc/classes.py` in the interpreter has the builder.
//!
//! ```text
//!     class A(Base):             <A> = <classes>.Builder("__main__", "A", False, Base)
//!         size = 1               <A>["size"] = 1
//!         def f(self): ...       def A.f(self: Any): ...
//!                                <A>["f"] = A.f
//!                                A = <A>.finish(<A>.build())
//! ```

mod finding;
mod nodes;

use std::cell::RefCell;
use std::collections::BTreeSet;

use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashSet;

pub use finding::{Found, find};

use super::branches::blocks_of;
use super::scopes::Scopes;
use super::{Module, ModuleId, NAME_KEYWORD, top_level_flag};
use nodes::At;

/// The two modules that the steps use: what the program knows each as, and its real name.
pub const BUILDER: (&str, &str) = ("<classes>", "_postc.classes");
pub const HELPERS: (&str, &str) = ("<helpers>", "_python.interpreted");

/// What these make is there to be found by the code that makes a class, which knows only Python's own.
const DECLARING_MODULES: [&str; 5] = ["abc", "dataclasses", "enum", "functools", "typing"];
const DECLARING_BUILTINS: [&str; 3] = ["classmethod", "property", "staticmethod"];

/// Gives the standard modules that the interpreter will need for it.
pub fn rewrite(id: ModuleId, module: &mut Module, text: &str, found: &Found) -> BTreeSet<String> {
    let mut rewriter = Rewriter {
        id,
        name: &module.name,
        text,
        found,
        is_postponed: module.postpones_annotations(),
        needed: RefCell::default(),
        classes: Vec::new(),
    };
    rewriter.block(&mut module.body, "");
    let Rewriter { needed, classes, .. } = rewriter;
    if !classes.is_empty() {
        prepend(&mut module.body, At(TextRange::default()).import_from(HELPERS.0, &["Any", "mentioned"]));
        import_first(&mut module.body, BUILDER.0);
    }
    module.python_classes = classes;
    needed.into_inner()
}

pub fn import_first(body: &mut Vec<Stmt>, module: &str) {
    prepend(body, At(TextRange::default()).import(module));
}

fn prepend(body: &mut Vec<Stmt>, statement: Stmt) {
    body.insert(usize::from(docstring(body).is_some()), statement);
}

fn docstring(body: &[Stmt]) -> Option<&Expr> {
    Some(&*body.first()?.as_expr_stmt()?.value).filter(|value| value.is_string_literal_expr())
}

struct Rewriter<'a> {
    id: ModuleId,
    name: &'a str,
    text: &'a str,
    found: &'a Found,
    is_postponed: bool,
    needed: RefCell<BTreeSet<String>>,
    classes: Vec<String>,
}

/// A class whose body is being rewritten.
struct Class {
    builder: String,
    qualified: String,
    type_params: Option<Box<ast::TypeParams>>,
    /// What its body has assigned so far.
    bound: FxHashSet<String>,
    uses_super: bool,
}

impl Rewriter<'_> {
    /// `prefix` is what `__qualname__` has before a name in this block.
    fn block(&mut self, body: &mut Vec<Stmt>, prefix: &str) {
        for mut statement in std::mem::take(body) {
            let inner = match statement {
                Stmt::ClassDef(node) if self.found.classes.contains(&(self.id, node.range)) => {
                    let (name, at) = (node.name.clone(), At(node.range));
                    let class = self.class(node, prefix, None, body);
                    body.push(at.assign(&name, class));
                    continue;
                }
                Stmt::ClassDef(ref node) => format!("{prefix}{}.", node.name),
                Stmt::FunctionDef(ref node) => format!("{prefix}{}.<locals>.", node.name),
                _ => prefix.to_owned(),
            };
            blocks_of(&mut statement).into_iter().for_each(|block| self.block(block, &inner));
            body.push(statement);
        }
    }

    /// Adds the steps, and gives the expression for the finished class.
    fn class(
        &mut self,
        node: ast::StmtClassDef,
        prefix: &str,
        outer: Option<&Class>,
        steps: &mut Vec<Stmt>,
    ) -> Expr {
        let at = At(node.name.range);
        self.classes.push(node.name.to_string());
        let mut class = Class {
            builder: format!("<class {}>", u32::from(node.start())),
            qualified: format!("{prefix}{}", node.name),
            type_params: node.type_params.clone(),
            bound: FxHashSet::default(),
            uses_super: false,
        };
        let mut args = vec![at.text(self.name), at.text(&class.qualified), at.flag(self.is_postponed)];
        args.extend(node.bases().iter().map(|base| self.declaring(base.clone(), outer)));
        let keywords = node.keywords().iter().filter(|it| it.arg.as_deref() != Some(NAME_KEYWORD));
        let keywords =
            keywords.map(|it| ast::Keyword { value: self.declaring(it.value.clone(), outer), ..it.clone() });
        let builder = at.call_with(at.attribute(BUILDER.0, "Builder"), args, keywords.collect());
        steps.push(at.assign(&class.builder, builder));
        if let Some(text) = docstring(&node.body) {
            steps.push(at.store(at.item(&class.builder, "__doc__", ExprContext::Store), text.clone()));
        }
        let mut body = node.body;
        self.members(&mut body, &mut class);
        steps.append(&mut body);
        let plain = at.method(&class.builder, "build", vec![at.flag(class.uses_super)]);
        at.method(&class.builder, "finish", vec![self.decorated(plain, node.decorator_list, outer)])
    }

    fn members(&mut self, body: &mut Vec<Stmt>, class: &mut Class) {
        for mut statement in std::mem::take(body) {
            let at = At(statement.range());
            let variables = Scopes::analyse(std::slice::from_ref(&statement));
            let written: Vec<_> =
                variables[Scopes::MODULE].variables.keys().map(|&it| it.to_owned()).collect();
            let (name, value) = match statement {
                Stmt::FunctionDef(node) if has_decorator(&node, "overload") => continue,
                Stmt::FunctionDef(node) => (node.name.id.clone(), self.method(node, class, body)),
                Stmt::ClassDef(node) => {
                    let prefix = format!("{}.", class.qualified);
                    (node.name.id.clone(), self.class(node, &prefix, Some(class), body))
                }
                Stmt::AnnAssign(node) if node.target.is_name_expr() => {
                    let name = node.target.expect_name_expr();
                    let args = [vec![at.text(&name.id)], self.source_of(&node.annotation)].concat();
                    body.push(at.run(at.method(&class.builder, "annotate", args)));
                    let Some(mut value) = node.value else { continue };
                    InBody(self, class).visit_expr(&mut value);
                    (name.id.clone(), *value)
                }
                _ => {
                    // A loop's later turns see what its earlier ones assigned.
                    if !statement.is_assign_stmt() {
                        class.bound.extend(written.iter().cloned());
                    }
                    let mut blocks: Vec<_> =
                        blocks_of(&mut statement).into_iter().map(std::mem::take).collect();
                    InBody(self, class).visit_stmt(&mut statement);
                    blocks.iter_mut().for_each(|block| self.members(block, class));
                    blocks_of(&mut statement)
                        .into_iter()
                        .zip(blocks)
                        .for_each(|(place, block)| *place = block);
                    class.bound.extend(written);
                    body.push(statement);
                    continue;
                }
            };
            body.push(at.store(at.item(&class.builder, &name, ExprContext::Store), value));
            class.bound.insert(name.to_string());
        }
    }

    /// Adds its definition to the steps, and gives what the class is to hold.
    fn method(&mut self, mut node: ast::StmtFunctionDef, class: &mut Class, steps: &mut Vec<Stmt>) -> Expr {
        let is_static = has_decorator(&node, "staticmethod");
        node.name.id = format!("{}.{}", class.qualified, node.name).into();
        self.block(&mut node.body, &format!("{}.<locals>.", node.name));
        if let Some(outer) = &class.type_params {
            let own = node.type_params.take().into_iter().flat_map(|it| it.type_params);
            let type_params = outer.type_params.iter().cloned().chain(own).collect();
            node.type_params = Some(Box::new(ast::TypeParams { type_params, ..*outer.clone() }));
        }
        let ast::Parameters { posonlyargs, args, kwonlyargs, .. } = &mut *node.parameters;
        let first = posonlyargs.iter_mut().chain(args.iter_mut()).next().filter(|_| !is_static);
        let receiver = first.map(|first| {
            let place = At(TextRange::empty(first.parameter.name.end()));
            first.parameter.annotation = Some(Box::new(place.name("<Any>")));
            first.parameter.name.id.clone()
        });
        let defaults = [posonlyargs, args, kwonlyargs].into_iter().flatten().flat_map(|it| &mut it.default);
        defaults.for_each(|default| InBody(self, class).visit_expr(default));
        let inside =
            InMethod { builder: &class.builder, receiver: receiver.as_deref(), uses_super: false.into() };
        inside.visit_body(&mut node.body);
        class.uses_super |= inside.uses_super.get();
        let function = At(TextRange::empty(node.end())).name(&node.name);
        let decorators = std::mem::take(&mut node.decorator_list);
        steps.push(node.into());
        self.decorated(function, decorators, Some(class))
    }

    fn decorated(&self, plain: Expr, decorators: Vec<ast::Decorator>, class: Option<&Class>) -> Expr {
        // These only speak to a type checker.
        let is_idle = |it: &Expr| {
            self.standard(it).is_some() && matches!(top_level_flag(it), Some("override" | "final"))
        };
        let decorators = decorators.into_iter().rev().map(|it| it.expression).filter(|it| !is_idle(it));
        decorators.fold(plain, |value, it| At(it.range()).call(self.declaring(it, class), vec![value]))
    }

    fn standard(&self, path: &Expr) -> Option<&String> {
        let head = path.as_subscript_expr().map_or(path, |generic| &generic.value);
        self.found.standard.get(&(self.id, head.range()))
    }

    /// A base, a keyword or a decorator. One of the library's is replaced with Python's own.
    fn declaring(&self, mut expr: Expr, class: Option<&Class>) -> Expr {
        match &mut expr {
            Expr::Call(call) if self.standard(&call.func).is_some() => *call.func = self.pythons(&call.func),
            other if self.standard(other).is_some() => return self.pythons(other),
            _ => {}
        }
        class.into_iter().for_each(|class| InBody(self, class).visit_expr(&mut expr));
        expr
    }

    fn pythons(&self, path: &Expr) -> Expr {
        let at = At(path.range());
        self.needed.borrow_mut().extend(self.standard(path).cloned());
        at.method(BUILDER.0, "evaluate", [vec![at.text(self.name)], self.source_of(path)].concat())
    }

    /// Its text, and the meaning of the names in that.
    fn source_of(&self, expr: &Expr) -> Vec<Expr> {
        let at = At(expr.range());
        let text = at.text(&self.text[expr.range()]);
        vec![text.clone(), at.call(at.name("<mentioned>"), vec![text])]
    }
}

fn has_decorator(node: &ast::StmtFunctionDef, name: &str) -> bool {
    node.decorator_list.iter().any(|it| top_level_flag(&it.expression) == Some(name))
}

/// Code that runs in a class's own scope.
struct InBody<'r, 'a>(&'r Rewriter<'a>, &'r Class);

impl Transformer for InBody<'_, '_> {
    fn visit_expr(&self, expr: &mut Expr) {
        let Self(rewriter, class) = *self;
        let is_declaring = |callee: &Expr| {
            rewriter.standard(callee).is_some_and(|module| {
                DECLARING_MODULES.contains(&module.as_str())
                    || top_level_flag(callee).is_some_and(|name| DECLARING_BUILTINS.contains(&name))
            })
        };
        match expr {
            Expr::Name(name) if !name.ctx.is_load() || class.bound.contains(name.id.as_str()) => {
                *expr = At(name.range).item(&class.builder, &name.id, name.ctx);
            }
            Expr::Call(call) if is_declaring(&call.func) && !call.func.is_call_expr() => {
                *call.func = rewriter.pythons(&call.func);
                self.visit_arguments(&mut call.arguments);
            }
            // These have scopes of their own, which do not see the class's.
            Expr::Lambda(_) | Expr::Named(_) => {}
            Expr::ListComp(ast::ExprListComp { generators, .. })
            | Expr::SetComp(ast::ExprSetComp { generators, .. })
            | Expr::DictComp(ast::ExprDictComp { generators, .. })
            | Expr::Generator(ast::ExprGenerator { generators, .. }) => {
                self.visit_expr(&mut generators[0].iter)
            }
            _ => transformer::walk_expr(self, expr),
        }
    }
}

struct InMethod<'r> {
    builder: &'r str,
    receiver: Option<&'r str>,
    uses_super: std::cell::Cell<bool>,
}

impl Transformer for InMethod<'_> {
    fn visit_stmt(&self, statement: &mut Stmt) {
        if !statement.is_class_def_stmt() {
            transformer::walk_stmt(self, statement);
        }
    }

    fn visit_expr(&self, expr: &mut Expr) {
        transformer::walk_expr(self, expr);
        let at = At(expr.range());
        *expr = match expr {
            Expr::Name(name) if name.id == "__class__" => at.method(self.builder, "owner", Vec::new()),
            Expr::Call(call) if call.func.as_name_expr().is_some_and(|name| name.id == "super") => {
                let given = call.arguments.args.iter().cloned();
                let implied = self.receiver.filter(|_| call.arguments.is_empty()).map(|name| at.name(name));
                at.method(self.builder, "inherited", given.chain(implied).collect())
            }
            _ => return,
        };
        self.uses_super.set(true);
    }
}
