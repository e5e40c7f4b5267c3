//! Which operands of `**` are plainly not negative, going by the text. Their power needs no union.
//!
//! The answer may be wrong for a class with operators of its own. A power that then changes its type raises.

use std::cell::RefCell;

use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::{Declarations, Hook};
use crate::resolve::ModuleId;
use crate::syntax::walk_all;

/// No more variables than this are followed from one operand.
const MOST_VARIABLES: usize = 16;

/// What gives a variable a value.
#[derive(Clone, Copy)]
enum Binding<'a> {
    Value(&'a Expr),
    Updated(Operator, &'a Expr),
    Item(&'a Expr),
    /// The first of a pair that is an item.
    Position(&'a Expr),
}

struct Signs<'d, 'a> {
    decls: &'d Declarations<'a>,
    module: ModuleId,
    /// The variables that have been met, each with its function. A loop may define one by itself.
    assumed: Vec<(&'a str, Option<TextRange>)>,
}

impl<'a> Declarations<'a> {
    pub fn is_never_negative(&self, module: ModuleId, operand: &'a Expr) -> bool {
        Signs { decls: self, module, assumed: Vec::new() }.value(operand)
    }
}

impl<'a> Signs<'_, 'a> {
    fn value(&mut self, expr: &'a Expr) -> bool {
        match expr {
            Expr::NumberLiteral(_) | Expr::BooleanLiteral(_) => true,
            Expr::Name(name) => self.variable(name),
            Expr::If(choice) => self.value(&choice.body) && self.value(&choice.orelse),
            Expr::BinOp(ast::ExprBinOp { left, op, right, .. }) => match op {
                Operator::Mult if self.text(left) == self.text(right) => true,
                Operator::Pow => is_even(right) || self.value(left),
                Operator::Mod => self.value(right),
                Operator::BitAnd => self.value(left) || self.value(right),
                Operator::Sub | Operator::MatMult => false,
                _ => self.value(left) && self.value(right),
            },
            Expr::Call(call) => match &call.arguments.args[..] {
                _ if self.calls(call, &[Hook::Len, Hook::Abs]) => true,
                [only] if self.calls(call, &[Hook::Int, Hook::Float]) => self.value(only),
                [only] if self.calls(call, &[Hook::Sum]) => self.items(only),
                [base, exponent] if self.calls(call, &[Hook::Pow]) => is_even(exponent) || self.value(base),
                _ => false,
            },
            _ => false,
        }
    }

    fn items(&mut self, expr: &'a Expr) -> bool {
        match expr {
            Expr::Generator(ast::ExprGenerator { elt, .. })
            | Expr::ListComp(ast::ExprListComp { elt, .. }) => self.value(elt),
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                elts.iter().all(|item| self.value(item))
            }
            Expr::Call(call) if self.calls(call, &[Hook::Range]) => match &call.arguments.args[..] {
                [only] => !only.is_starred_expr(),
                [start, _] => self.value(start),
                [_, stop, step] if negated(step).is_some() => negated(stop) == Some(1) || self.value(stop),
                [start, _, step] => self.value(start) && self.value(step),
                _ => false,
            },
            _ => false,
        }
    }

    /// Every binding of the name counts, in the whole of the outermost function around it or else in the module.
    fn variable(&mut self, name: &'a ast::ExprName) -> bool {
        let module = &self.decls.modules.table[self.module].body[..];
        let local = outermost_function(module, name.range)
            .map(|function| (Some(function.range()), bindings(std::slice::from_ref(function), &name.id)));
        let (scope, found) = local
            .filter(|(_, found)| !found.is_empty())
            .unwrap_or_else(|| (None, bindings(module, &name.id)));
        if self.assumed.contains(&(&name.id, scope)) {
            return true;
        }
        self.assumed.push((&name.id, scope));
        let holds = self.assumed.len() <= MOST_VARIABLES
            && !found.is_empty()
            && found.into_iter().all(|binding| binding.is_some_and(|binding| self.binding(binding)));
        if !holds {
            self.assumed.retain(|&known| known != (&name.id, scope));
        }
        holds
    }

    fn binding(&mut self, binding: Binding<'a>) -> bool {
        match binding {
            Binding::Updated(Operator::Sub, _) => false,
            Binding::Value(value) | Binding::Updated(_, value) => self.value(value),
            Binding::Item(items) => self.items(items),
            Binding::Position(items) => items.as_call_expr().is_some_and(|call| {
                self.calls(call, &[Hook::Enumerate])
                    && call.arguments.find_argument_value("start", 1).is_none_or(|start| self.value(start))
            }),
        }
    }

    fn calls(&self, call: &ast::ExprCall, hooks: &[Hook]) -> bool {
        let callee = self.decls.path(self.module, &call.func);
        hooks.iter().any(|&hook| callee == Some(self.decls.hook(hook)))
    }

    fn text(&self, expr: &Expr) -> &str {
        &self.decls.sources.file(self.decls.span(self.module, expr).file).text[expr.range()]
    }
}

fn small_literal(expr: &Expr) -> Option<u8> {
    expr.as_number_literal_expr()?.value.as_int()?.as_u8()
}

fn is_even(expr: &Expr) -> bool {
    small_literal(expr).is_some_and(|number| number % 2 == 0)
}

/// The `1` of `-1`.
fn negated(expr: &Expr) -> Option<u8> {
    small_literal(&expr.as_unary_op_expr().filter(|unary| unary.op == ast::UnaryOp::USub)?.operand)
}

fn outermost_function(body: &[Stmt], inner: TextRange) -> Option<&Stmt> {
    match body.iter().find(|statement| statement.range().contains_range(inner))? {
        Stmt::ClassDef(class) => outermost_function(&class.body, inner),
        statement => statement.is_function_def_stmt().then_some(statement),
    }
}

/// Each binding of a name in some code; `None` for one whose value the text does not show.
fn bindings<'a>(body: &'a [Stmt], name: &str) -> Vec<Option<Binding<'a>>> {
    let (shown, found) = (RefCell::new(FxHashMap::default()), RefCell::new(Vec::new()));
    let note = |target: &Expr, binding| _ = shown.borrow_mut().insert(target.range(), binding);
    let note_loop = |target: &'a Expr, items: &'a Expr| match target.as_tuple_expr() {
        Some(pair) => pair.elts.iter().take(1).for_each(|first| note(first, Binding::Position(items))),
        None => note(target, Binding::Item(items)),
    };
    let note_parameters = |parameters: &ast::Parameters| {
        found.borrow_mut().extend(parameters.includes(name).then_some(None));
    };
    let statement = |statement: &'a Stmt| match statement {
        Stmt::Assign(assign) => assign.targets.iter().for_each(|it| note(it, Binding::Value(&assign.value))),
        Stmt::AnnAssign(assign) => {
            assign.value.iter().for_each(|it| note(&assign.target, Binding::Value(it)))
        }
        Stmt::AugAssign(assign) => note(&assign.target, Binding::Updated(assign.op, &assign.value)),
        Stmt::For(repeat) => note_loop(&repeat.target, &repeat.iter),
        Stmt::FunctionDef(function) => note_parameters(&function.parameters),
        Stmt::Global(names) if body.len() == 1 && names.names.iter().any(|it| it == name) => {
            found.borrow_mut().push(None);
        }
        _ => {}
    };
    walk_all(body, statement, |expr| {
        match expr {
            Expr::Generator(ast::ExprGenerator { generators, .. })
            | Expr::ListComp(ast::ExprListComp { generators, .. })
            | Expr::SetComp(ast::ExprSetComp { generators, .. })
            | Expr::DictComp(ast::ExprDictComp { generators, .. }) => {
                generators.iter().for_each(|clause| note_loop(&clause.target, &clause.iter));
            }
            Expr::Lambda(lambda) => lambda.parameters.iter().for_each(|it| note_parameters(it)),
            Expr::Name(target) if target.id == name && target.ctx.is_store() => {
                found.borrow_mut().push(shown.borrow().get(&target.range).copied());
            }
            _ => {}
        }
        true
    });
    found.into_inner()
}
