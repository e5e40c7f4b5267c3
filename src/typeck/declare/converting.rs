//! The annotations that convert a value: `Float64` and its kin, which are Python's own types under other names.

use ruff_python_ast as ast;

use super::Declarations;
use super::symbols::{Entry, Symbol};
use crate::resolve::ModuleId;
use crate::tree::special::Special;

/// Longer chains of imports and aliases than this are circular.
const LONGEST_CHAIN: usize = 16;

impl Declarations<'_> {
    /// Whether an annotation spells one of Python's types by its name in `postyp`, other than as a dtype.
    pub fn converts(&self, module: ModuleId, annotation: Option<&ast::Expr>) -> bool {
        annotation.is_some_and(|annotation| self.converts_within(module, annotation, LONGEST_CHAIN))
    }

    fn converts_within(&self, module: ModuleId, annotation: &ast::Expr, steps: usize) -> bool {
        let converts = |part: &ast::Expr| self.converts_within(module, part, steps);
        match annotation {
            ast::Expr::Name(name) => self.name_converts(module, &name.id, steps),
            ast::Expr::Attribute(member) => matches!(
                self.path(module, &member.value),
                Some(Symbol::Module(source)) if self.name_converts(source, &member.attr, steps)
            ),
            ast::Expr::Subscript(generic) => match self.path(module, &generic.value) {
                Some(Symbol::Special(Special::Array)) => false,
                Some(Symbol::Class(class)) if self.is_ndarray(class) => false,
                _ => converts(&generic.value) || converts(&generic.slice),
            },
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                elts.iter().any(converts)
            }
            ast::Expr::BinOp(union) => converts(&union.left) || converts(&union.right),
            ast::Expr::StringLiteral(text) => ruff_python_parser::parse_expression(text.value.to_str())
                .is_ok_and(|parsed| converts(parsed.expr())),
            _ => false,
        }
    }

    fn name_converts(&self, module: ModuleId, name: &str, steps: usize) -> bool {
        if self.is_library(module) {
            return self.modules.table[module].name == "postyp"
                && matches!(self.exported(module, name), Some(Symbol::Class(_)));
        }
        let (namespace, Some(steps)) = (&self.namespaces[module], steps.checked_sub(1)) else { return false };
        match namespace.entries.get(name) {
            Some(Entry::Import(source, name)) => self.name_converts(*source, name, steps),
            Some(&Entry::Symbol(Symbol::Variable(global) | Symbol::Alias(global))) => {
                self.globals[global].value.is_some_and(|value| self.converts_within(module, value, steps))
            }
            Some(Entry::Symbol(_)) => false,
            None => namespace.star_imports.iter().any(|&(source, _)| self.name_converts(source, name, steps)),
        }
    }
}
