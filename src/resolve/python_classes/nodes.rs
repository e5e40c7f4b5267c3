//! Makes the syntax that a rewritten class needs. No program can write its names, so it cannot be parsed.

use ruff_python_ast::{self as ast, Expr, ExprContext, Identifier, Stmt};
use ruff_text_size::TextRange;

/// All that it makes stands at this place.
#[derive(Clone, Copy)]
pub struct At(pub TextRange);

impl At {
    pub fn name(self, id: &str) -> Expr {
        self.name_for(id, ExprContext::Load)
    }

    fn name_for(self, id: &str, ctx: ExprContext) -> Expr {
        ast::ExprName { id: id.into(), ctx, range: self.0, node_index: Default::default() }.into()
    }

    pub fn text(self, text: &str) -> Expr {
        let (range, flags) = (self.0, ast::StringLiteralFlags::empty());
        ast::StringLiteral { value: text.into(), range, flags, node_index: Default::default() }.into()
    }

    pub fn flag(self, value: bool) -> Expr {
        ast::ExprBooleanLiteral { value, range: self.0, ..Default::default() }.into()
    }

    pub fn item(self, owner: &str, key: &str, ctx: ExprContext) -> Expr {
        let (value, slice) = (Box::new(self.name(owner)), Box::new(self.text(key)));
        ast::ExprSubscript { value, slice, ctx, range: self.0, node_index: Default::default() }.into()
    }

    pub fn call_with(self, callee: Expr, args: Vec<Expr>, keywords: Vec<ast::Keyword>) -> Expr {
        let (range, args, keywords) = (self.0, args.into(), keywords.into());
        let arguments = ast::Arguments { args, keywords, range, node_index: Default::default() };
        ast::ExprCall { func: Box::new(callee), arguments, range, node_index: Default::default() }.into()
    }

    pub fn call(self, callee: Expr, args: Vec<Expr>) -> Expr {
        self.call_with(callee, args, Vec::new())
    }

    pub fn attribute(self, owner: &str, name: &str) -> Expr {
        let (value, attr, ctx) =
            (Box::new(self.name(owner)), Identifier::new(name, self.0), ExprContext::Load);
        ast::ExprAttribute { value, attr, ctx, range: self.0, node_index: Default::default() }.into()
    }

    pub fn method(self, owner: &str, name: &str, args: Vec<Expr>) -> Expr {
        self.call(self.attribute(owner, name), args)
    }

    pub fn run(self, value: Expr) -> Stmt {
        ast::StmtExpr { value: Box::new(value), range: self.0, node_index: Default::default() }.into()
    }

    pub fn store(self, target: Expr, value: Expr) -> Stmt {
        let (targets, value) = (vec![target], Box::new(value));
        ast::StmtAssign { targets, value, range: self.0, node_index: Default::default() }.into()
    }

    pub fn assign(self, name: &str, value: Expr) -> Stmt {
        self.store(self.name_for(name, ExprContext::Store), value)
    }

    fn alias(self, name: &str, bound: &str) -> ast::Alias {
        let [name, bound] = [name, bound].map(|it| Identifier::new(it, self.0));
        ast::Alias { name, asname: Some(bound), range: self.0, node_index: Default::default() }
    }

    pub fn import(self, module: &str) -> Stmt {
        let names = vec![self.alias(module, module)];
        ast::StmtImport { names, is_lazy: false, range: self.0, node_index: Default::default() }.into()
    }

    /// Each name is bound with angle brackets round it.
    pub fn import_from(self, module: &str, names: &[&str]) -> Stmt {
        Stmt::ImportFrom(ast::StmtImportFrom {
            module: Some(Identifier::new(module, self.0)),
            names: names.iter().map(|name| self.alias(name, &format!("<{name}>"))).collect(),
            level: 0,
            is_lazy: false,
            range: self.0,
            node_index: Default::default(),
        })
    }
}
