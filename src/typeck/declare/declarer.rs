//! Makes the declarations. Nothing else can change them.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;
use typed_arena::Arena;

use super::Declarations;
use super::dialect::Dialect;
use super::symbols::Symbol;
use crate::diagnostics::{Diagnostic, Span};
use crate::resolve::{ModuleId, Modules, Origin};
use crate::syntax::walk_all;
use crate::tree::special::Special;
use crate::typeck::report::Report;

pub struct Declarer<'a> {
    pub decls: Declarations<'a>,
    /// The one whose text is being read.
    pub module: ModuleId,
    /// Holds the definitions that stand for lambdas.
    pub written: &'a Arena<ast::StmtFunctionDef>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report for Declarer<'_> {
    type Failed = ();

    fn report(&mut self, error: Diagnostic) {
        self.diagnostics.push(error);
    }
}

impl<'a> Declarer<'a> {
    pub fn declare(
        decls: Declarations<'a>,
        written: &'a Arena<ast::StmtFunctionDef>,
    ) -> (Declarations<'a>, Vec<Diagnostic>) {
        let modules = decls.modules;
        let mut this = Self { decls, module: Modules::ENTRY, written, diagnostics: Vec::new() };
        for module in modules.table.ids() {
            this.in_module(module, |this| this.declare_module(module));
        }
        let own: Vec<_> = this.decls.own_modules().collect();
        // An import in a function may name the module whose variable is assigned, so those are bound first.
        for step in [Self::bind_inner_imports, Self::mark_assigned_from_outside, Self::find_copying_imports] {
            own.iter().for_each(|&module| this.in_module(module, step));
        }
        this.find_reflection();
        for def in this.decls.defs.ids() {
            this.in_module(this.decls.defs[def].module, |this| {
                this.complete_function(def, &[]);
                this.rebind_if_wrapped(def);
            });
        }
        this.decls.classes.ids().for_each(|class| this.complete_class(class));
        this.link_classes();
        for (id, module) in modules.table.iter().filter(|(_, module)| module.origin != Origin::Extension) {
            this.in_module(id, |this| {
                walk_all(&module.body, |statement| this.verify_import(statement), |_| false);
            });
        }
        this.declare_nested_functions();
        for (id, module) in modules.table.iter().filter(|(_, module)| module.origin != Origin::Extension) {
            // Little of the library has any, and a search of the text is quicker than a walk.
            if module.origin == Origin::Program
                || this.decls.sources.file(module.file).text.contains("lambda")
            {
                this.in_module(id, Self::declare_lambdas);
            }
        }
        this.register_implementations();
        this.declare_binders();
        (this.decls, this.diagnostics)
    }

    pub(super) fn in_module(&mut self, module: ModuleId, work: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.module, module);
        work(self);
        self.module = outer;
    }

    pub fn dialect(&self) -> Dialect {
        self.decls.dialect(self.module)
    }

    pub fn span(&self, node: &impl Ranged) -> Span {
        self.decls.span(self.module, node)
    }

    pub fn path(&self, expr: &ast::Expr) -> Option<Symbol> {
        self.decls.path(self.module, expr)
    }

    pub fn special(&self, expr: &ast::Expr) -> Option<Special> {
        self.decls.special(self.module, expr)
    }
}
