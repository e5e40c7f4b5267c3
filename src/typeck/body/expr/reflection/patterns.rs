//! What the text of an expression says of the name that it computes, as `"visit_" + kind` gives a prefix.

use ruff_python_ast::{self as ast, Operator};
use ruff_text_size::Ranged;

use crate::syntax::walk_all;
use crate::typeck::body::Body;
use crate::typeck::declare::{Symbol, simple_assignment};
use crate::typeck::program::Pattern;

/// How many variables deep a name is followed.
const DEEPEST: usize = 4;

/// The text round the placeholders of a format, each of which starts with `opener` and ends with one of `closers`.
fn around<'t>(format: &'t str, opener: char, closers: &[char]) -> Vec<Option<&'t str>> {
    let Some((first, last)) = format.find(opener).zip(format.rfind(opener)) else { return vec![None] };
    let suffix = format[last + 1..].strip_prefix(closers).unwrap_or_default();
    vec![Some(&format[..first]), None, Some(suffix).filter(|suffix| !suffix.contains('}'))]
}

impl<'a> Body<'_, 'a> {
    pub(super) fn name_pattern(&self, source: &'a ast::Expr) -> Pattern {
        let parts = self.name_parts(source, DEEPEST);
        let prefix: String = parts.iter().map_while(|part| *part).collect();
        let suffix: String = parts
            .iter()
            .rposition(Option::is_none)
            .iter()
            .flat_map(|last| &parts[last + 1..])
            .flatten()
            .copied()
            .collect();
        Pattern { prefix: prefix.into(), suffix: suffix.into(), is_exact: false }
    }

    /// Its pieces in order, with `None` for each that may be any text.
    fn name_parts(&self, source: &'a ast::Expr, depth: usize) -> Vec<Option<&'a str>> {
        let literal = |expr: &'a ast::Expr| Some(expr.as_string_literal_expr()?.value.to_str());
        match source {
            _ if let Some(text) = literal(source) => vec![Some(text)],
            ast::Expr::BinOp(sum) if sum.op == Operator::Add => {
                [&sum.left, &sum.right].into_iter().flat_map(|side| self.name_parts(side, depth)).collect()
            }
            ast::Expr::BinOp(format)
                if let (Operator::Mod, Some(text)) = (format.op, literal(&format.left)) =>
            {
                around(text, '%', &['s', 'd'])
            }
            ast::Expr::Call(call)
                if let Some(method) =
                    call.func.as_attribute_expr().filter(|method| method.attr.as_str() == "format")
                    && let Some(text) = literal(&method.value) =>
            {
                around(text, '{', &['}'])
            }
            ast::Expr::FString(text) if !text.value.is_implicit_concatenated() => {
                text.value.elements().map(|part| Some(&*part.as_literal()?.value)).collect()
            }
            ast::Expr::Name(name) if let Some(value) = self.only_value(name).filter(|_| depth > 0) => {
                self.name_parts(value, depth - 1)
            }
            _ => vec![None],
        }
    }

    /// What a variable is assigned, if that happens in one place.
    fn only_value(&self, name: &ast::ExprName) -> Option<&'a ast::Expr> {
        let (scopes, module) = (self.scopes(), self.scope().module);
        let Some(owner) = scopes.owner(scopes.at(name.start()), &name.id) else {
            let Symbol::Variable(global) = self.decls.global_symbol(module, &name.id)? else { return None };
            let global = &self.decls.globals[global];
            return global.value.filter(|_| global.scope.module == module && !global.is_rebound);
        };
        let [write] = &scopes[owner].variables.get(name.id.as_str())?.writes[..] else { return None };
        let mut found = None;
        let note = |statement: &'a ast::Stmt| {
            let assigned = simple_assignment(statement)
                .filter(|(target, _)| target.id == name.id && statement.end() == write.end);
            found = found.or(assigned.map(|(_, value)| value));
        };
        walk_all(&self.decls.modules.table[module].body, note, |_| false);
        found
    }
}
