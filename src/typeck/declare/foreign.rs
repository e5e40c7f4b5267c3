//! The names that stand for Python's objects.

use ruff_python_ast as ast;

use super::Declarations;
use super::hooks::Hook;
use super::symbols::{Entry, Symbol};
use crate::resolve::{ModuleId, Origin};
use crate::tree::GlobalId;

impl Declarations<'_> {
    /// Whether the variable is the name of a class that Python makes.
    pub fn is_python_class(&self, global: GlobalId) -> bool {
        let global = &self.globals[global];
        self.modules.table[global.scope.module].python_classes.iter().any(|name| **name == *global.name)
    }

    /// Whether an annotation names a class of Python's, or something inside one.
    pub fn names_python_type(&self, module: ModuleId, path: &ast::Expr) -> bool {
        match (self.path(module, path), path) {
            (Some(Symbol::Foreign(..)), _) => true,
            (Some(Symbol::Variable(global)), _) => self.is_python_class(global),
            (None, ast::Expr::Name(name)) => {
                self.modules.table[module].python_classes.iter().any(|class| *class == *name.id)
            }
            (None, ast::Expr::Attribute(inner)) => self.names_python_type(module, &inner.value),
            _ => false,
        }
    }

    /// Of a name that is imported from a module which is not the program's: that module, and the name there if any.
    pub fn imported_from_outside(&self, module: ModuleId, name: &str) -> Option<(&str, &str)> {
        let (source, attribute) = match self.namespaces[module].entries.get(name)? {
            Entry::Import(source, attribute) => (*source, &**attribute),
            Entry::Symbol(Symbol::Module(source)) => (*source, ""),
            Entry::Symbol(_) => return None,
        };
        let source = &self.modules.table[source];
        (source.origin != Origin::Program).then_some((&source.name, attribute))
    }

    /// Whether the variable is one of the library's `sys` that the interpreter's has too.
    pub fn is_shared_with_interpreter(&self, global: GlobalId) -> bool {
        let global = &self.globals[global];
        let call = global.value.filter(|_| self.modules.has_interpreter).and_then(ast::Expr::as_call_expr);
        call.is_some_and(|call| {
            self.is_library(global.scope.module)
                && self.path(global.scope.module, &call.func) == Some(self.hook(Hook::InBothTiers))
        })
    }
}
