//! Rewrites `name = value  # type: T` as the annotated assignment that it means.

use ruff_python_ast::visitor::transformer::{Transformer, walk_stmt};
use ruff_python_ast::{Expr, Stmt, StmtAnnAssign, StmtAssign};
use ruff_text_size::{TextRange, TextSize};

pub fn apply(text: &str, body: &mut [Stmt]) {
    if text.contains("type:") {
        TypeComments(text).visit_body(body);
    }
}

struct TypeComments<'a>(&'a str);

impl TypeComments<'_> {
    fn annotation(&self, assign: &StmtAssign) -> Option<Expr> {
        let start = assign.range.end().to_usize();
        let line = self.0[start..].lines().next()?;
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("type:")?.trim_start();
        let written = rest.split('#').next().filter(|written| !written.starts_with("ignore"))?.trim_end();
        let range =
            TextRange::at(TextSize::try_from(start + line.len() - rest.len()).ok()?, TextSize::of(written));
        Some(ruff_python_parser::parse_expression_range(self.0, range).ok()?.into_expr())
    }
}

impl Transformer for TypeComments<'_> {
    fn visit_stmt(&self, statement: &mut Stmt) {
        if let Stmt::Assign(assign) = statement
            && let [target @ (Expr::Name(_) | Expr::Attribute(_))] = &assign.targets[..]
            && let Some(annotation) = self.annotation(assign)
        {
            *statement = Stmt::AnnAssign(StmtAnnAssign {
                node_index: assign.node_index.clone(),
                range: assign.range,
                simple: target.is_name_expr(),
                target: Box::new(target.clone()),
                annotation: Box::new(annotation),
                value: Some(assign.value.clone()),
            });
        }
        match statement {
            // In a class's body an annotation would declare a dataclass field, which a comment does not.
            Stmt::ClassDef(class) => class
                .body
                .iter_mut()
                .filter(|member| member.is_function_def_stmt())
                .for_each(|method| self.visit_stmt(method)),
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_expr(&self, _: &mut Expr) {}
}
