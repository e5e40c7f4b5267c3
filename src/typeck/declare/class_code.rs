//! The statements of a class's body that do more than declare: loops, branches, calls and repeated assignments.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::Scope;
use super::classes::Flavor;
use super::declarer::Declarer;
use super::hierarchy::mentions_attribute;
use super::symbols::{Global, GlobalSource};
use crate::resolve::scopes::{Variable, WriteKind};
use crate::syntax::walk_all;
use crate::tree::types::ClassId;

fn only_runs(statement: &Stmt) -> bool {
    let is_target = |target: &ast::Expr| target.is_attribute_expr() || target.is_subscript_expr();
    match statement {
        Stmt::Expr(statement) => !statement.value.is_literal_expr(),
        Stmt::Assign(assign) => assign.targets.len() > 1 || assign.targets.iter().any(is_target),
        Stmt::AugAssign(_) | Stmt::Delete(_) | Stmt::Assert(_) => true,
        Stmt::If(_) | Stmt::For(_) | Stmt::While(_) | Stmt::Try(_) | Stmt::With(_) | Stmt::Match(_) => true,
        _ => false,
    }
}

impl Declarer<'_> {
    /// Each name that such code assigns is a class attribute that may change.
    pub(super) fn declare_class_code(&mut self, id: ClassId) {
        let (node, scopes) = (self.decls.classes[id].node, &self.decls.scopes[self.module]);
        if self.dialect().defines_builtins
            || !matches!(self.decls.classes[id].flavor, Flavor::Plain | Flavor::Dataclass)
        {
            return;
        }
        let variables = &scopes.of(node).variables;
        let is_plain = |variable: &Variable| {
            let mut writes = variable.writes.iter();
            writes.all(|it| {
                matches!(it.kind, WriteKind::Assignment | WriteKind::Deletion) && it.annotation.is_none()
            })
        };
        for statement in &node.body {
            let names: Vec<_> = scopes.written_in(statement.range()).collect();
            let is_repeated = statement.is_assign_stmt()
                && names.iter().any(|&it| variables.get(it).is_some_and(|it| it.writes.len() > 1));
            let mut declares = false;
            walk_all(
                std::slice::from_ref(statement),
                |it| declares |= it.is_global_stmt() || it.is_nonlocal_stmt(),
                |_| false,
            );
            let is_simple =
                names.iter().all(|&name| !name.ends_with("__") && variables.get(name).is_some_and(is_plain));
            if !(only_runs(statement) || is_repeated) || declares || !is_simple {
                continue;
            }
            self.decls.classes[id].code.push(statement);
            for name in names {
                if self.decls.classes[id].variables.insert(name) {
                    let global = self.add_value(id, name, None, None);
                    self.decls.globals[global].is_rebound = true;
                }
            }
        }
    }

    /// Only a program that asks for `__subclasses__` keeps a list of them.
    pub(super) fn declare_subclass_lists(&mut self, classes: &[ClassId]) {
        let modules = self.decls.modules;
        if self
            .decls
            .own_modules()
            .any(|module| mentions_attribute(&modules.table[module].body, "__subclasses__"))
        {
            for &id in classes
                .iter()
                .filter(|&&id| {
                    matches!(self.decls.classes[id].flavor, Flavor::Plain | Flavor::Dataclass)
                        && !self.decls.classes[id].prefix.contains("<locals>")
                })
                .collect::<Vec<_>>()
            {
                let list = Global::new(
                    "subclasses",
                    Scope::of(self.decls.classes[id].module),
                    GlobalSource::Internal,
                );
                self.decls.classes[id].subclass_list = Some(self.decls.globals.push(list));
            }
        }
    }
}
