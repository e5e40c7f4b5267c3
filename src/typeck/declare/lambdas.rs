//! A `lambda` is declared as the nested `def` that returns its body.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::declarer::Declarer;
use super::functions::Def;
use crate::syntax::walk_all;

const NAME: &str = "<lambda>";

impl Def<'_> {
    pub fn is_lambda(&self) -> bool {
        &*self.name == NAME
    }
}

/// It has the lambda's range, by which scopes and `def_statements` know it.
fn as_def(lambda: &ast::ExprLambda) -> ast::StmtFunctionDef {
    let result = ast::StmtReturn {
        node_index: Default::default(),
        range: lambda.body.range(),
        value: Some(lambda.body.clone()),
    };
    ast::StmtFunctionDef {
        node_index: Default::default(),
        range: lambda.range,
        is_async: false,
        decorator_list: Vec::new(),
        name: ast::Identifier::new(NAME, TextRange::at(lambda.start(), TextSize::of("lambda"))),
        type_params: None,
        parameters: lambda.parameters.clone().unwrap_or_default(),
        returns: None,
        body: vec![Stmt::Return(result)],
    }
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_lambdas(&mut self) {
        let mut lambdas = Vec::new();
        let note = |expr: &'a ast::Expr| {
            lambdas.extend(expr.as_lambda_expr());
            true
        };
        walk_all(&self.decls.modules.table[self.module].body, |_| {}, note);
        for lambda in lambdas {
            self.declare_nested(self.written.alloc(as_def(lambda)), &[]);
        }
    }
}
