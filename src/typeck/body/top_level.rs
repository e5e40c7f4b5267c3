//! A module's top level, and what its imports and definitions do when they run.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::Body;
use crate::diagnostics::Span;
use crate::resolve::{ModuleId, Modules, Origin, import_source};
use crate::tree::types::{DefId, Ty};
use crate::tree::{Expr, Function, Inlining, Kind, Local, LocalId, Op};
use crate::typeck::declare::{DefaultValue, Hook, Symbol, simple_assignment};
use crate::typeck::program::{Annotation, Fact, Source, is_constant};

impl<'a> Body<'_, 'a> {
    /// The module's variables are this function's locals; each store also goes to a global, if any is read.
    pub fn top_level(&mut self, module: ModuleId) -> Function {
        let found = &self.decls.modules.table[module];
        let (span, mut variables) = (Span { file: found.file, start: 0, end: 0 }, Vec::new());
        self.frame.is_top_level = true;
        for (name, &last) in &self.decls.namespaces[module].variables {
            if let Some(Symbol::Variable(global)) = self.decls.global_symbol(module, name)
                && !self.program.global(global).is_rebound
            {
                let local = self.add_named(name, None, last);
                self.variable_mut(local).hint = self.program.facts.read(Fact::Wanted(global));
                self.frame.locals[local].global = Some(global);
                variables.push(local);
            }
        }
        let body = self.until_settled(span, |this| {
            let statements = this.block(&found.body);
            this.return_value(Expr::none(span)).after(vec![statements])
        });
        variables.into_iter().for_each(|local| self.publish_type(local));
        // Inlined into the entry, an edit to it would recompile the library's unit.
        Function {
            inlining: Inlining::Never,
            ..self.finish_function("<module>", span, Vec::new(), Ty::NONE, body)
        }
    }

    /// A body that is checked in the middle of the top level sees the types so far. Once there have been final
    /// ones it goes on seeing those, or the two would outdate each other for ever.
    pub(super) fn note_global_assigned(&mut self, local: LocalId) {
        if self.frame.is_top_level
            && self.frame.instance.is_some_and(|id| !self.program.instances[id].is_being_checked_again())
        {
            self.publish_type(local);
        }
    }

    fn publish_type(&mut self, local: LocalId) {
        let Local { global, ty, .. } = self.frame.locals[local];
        if let Some(global) =
            global.filter(|&global| ty != Ty::NEVER && self.program.constant(global).is_none())
        {
            self.program.facts.set(Fact::Global(global), ty);
        }
    }

    /// Whether a statement of the top level defines something that is not a variable.
    pub(super) fn is_module_definition(&self, statement: &Stmt) -> bool {
        let name = match statement {
            Stmt::FunctionDef(node) => node.name.as_str(),
            Stmt::ClassDef(node) => node.name.as_str(),
            Stmt::TypeAlias(node) => node.name.as_name_expr().map_or("", |name| &name.id),
            _ => simple_assignment(statement).map_or("", |(name, _)| &name.id),
        };
        !matches!(self.decls.global_symbol(self.scope().module, name), None | Some(Symbol::Variable(_)))
    }

    pub(super) fn run_definition(&mut self, statement: &'a Stmt) -> Expr {
        let (span, module, mut steps) = (self.span(statement), self.scope().module, Vec::new());
        let name = statement
            .as_function_def_stmt()
            .map(|node| &node.name)
            .or(statement.as_class_def_stmt().map(|node| &node.name));
        match name.and_then(|name| self.decls.global_symbol(module, name)) {
            Some(Symbol::Def(def)) => {
                self.store_defaults(self.decls.defs[def].overloads[0], None, &mut steps);
                steps.extend(self.note_registered(def, span));
            }
            Some(Symbol::Class(class)) => steps.push(self.run_class(class, span)),
            _ => {}
        }
        Expr::statements(steps, span)
    }

    pub(super) fn store_defaults(&mut self, def: DefId, owner: Option<Ty>, steps: &mut Vec<Expr>) {
        let params = self.decls.defs[def].node.into_iter().flat_map(|node| node.parameters.iter());
        if params.filter_map(|param| param.default()).all(is_constant) {
            return;
        }
        let own = self.decls.defs[def].type_params.clone();
        let scope = self.program.def_scope(def, owner).with_types(&own, &vec![Ty::UNKNOWN; own.len()]);
        for param in &self.program.signature(def, &scope).params {
            steps.extend(
                param.default.as_ref().and_then(|default| self.store_default(default, param.annotation())),
            );
        }
    }

    pub(super) fn store_default(
        &mut self,
        default: &DefaultValue<'a>,
        annotation: Annotation,
    ) -> Option<Expr> {
        let DefaultValue::Expr(source, scope) = default else { return None };
        if is_constant(source) {
            return None;
        }
        let (global, ty) = (self.program.default_variable(source, scope), annotation.ty);
        let wanted = self.program.facts.read(Fact::Wanted(global));
        let value = if self.program.types.is_open(ty) || self.program.is_specializable(ty) {
            let value = self.expr(source, wanted);
            let value = self.prefer(value, wanted);
            self.filled_for(value, ty)
        } else {
            self.expr_admitted(source, annotation, wanted)
        };
        (!self.note_constant(global, &value)).then(|| self.store_global(global, value))
    }

    pub(super) fn run_import(&mut self, statement: &'a Stmt) -> Expr {
        let (span, importer, mut steps) = (self.span(statement), self.scope().module, Vec::new());
        let failing = &self.decls.modules.table[importer].settled.failing;
        if let Some((_, module)) = failing.iter().find(|(range, _)| *range == statement.range()) {
            // The error names the outermost package that is missing.
            let mut ends = module.match_indices('.').map(|(at, _)| at);
            let end = ends.find(|&end| self.decls.modules.find(importer, &module[..end]).is_none());
            let name = self.text(&module[..end.unwrap_or(module.len())], span);
            return self.call_hook(Hook::RaiseNoModule, vec![name], span);
        }
        match statement {
            Stmt::Import(import) => {
                import.names.iter().for_each(|alias| self.run_modules(&alias.name, &mut steps, span))
            }
            Stmt::ImportFrom(import) => {
                let source = import_source(import, &self.decls.modules.table[importer].package);
                self.run_modules(&source, &mut steps, span);
                for ast::Alias { name, .. } in import.names.iter().filter(|alias| alias.name.as_str() != "*")
                {
                    match self
                        .decls
                        .modules
                        .find(importer, &source)
                        .and_then(|module| self.decls.exported(module, name))
                    {
                        Some(Symbol::Module(module)) => steps.push(self.run_module(module, span)),
                        Some(Symbol::Foreign(module, name)) => {
                            steps.push(self.foreign_value(module, Some(name), span))
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        let copies = self.decls.namespaces[importer].copies.iter();
        for copy in copies.filter(|copy| statement.range().contains_inclusive(copy.end)) {
            let value = match self.decls.imported(copy).unwrap_or(Symbol::Broken) {
                Symbol::Foreign(module, name) => self.import_foreign(module, Some(&name), span),
                symbol => self.symbol_value(&symbol, span),
            };
            steps.push(self.assign_name(copy.name, value, span));
        }
        Expr::statements(steps, span)
    }

    /// Runs a module after the packages that hold it.
    fn run_modules(&mut self, dotted: &str, steps: &mut Vec<Expr>, span: Span) {
        for end in dotted.match_indices('.').map(|(at, _)| at).chain([dotted.len()]) {
            steps.extend(
                self.decls
                    .modules
                    .find(self.scope().module, &dotted[..end])
                    .map(|module| self.run_module(module, span)),
            );
        }
    }

    /// Runs a module's top level unless it has started already. One that fails may be tried again.
    pub fn run_module(&mut self, module: ModuleId, span: Span) -> Expr {
        let found = &self.decls.modules.table[module];
        match found.origin {
            Origin::Extension => self.foreign_value(module, None, span),
            Origin::Program if !found.body.is_empty() => {
                let instance = self.instance(Source::TopLevel(module));
                let started = self.program.state_variable(
                    instance,
                    self.scope().module,
                    &format!("started {}", found.name),
                    Ty::BOOL,
                );
                let mark =
                    |is_started| Expr::bool(is_started, span).then_apply(Op::SetGlobal(started), Ty::NONE);
                let (caught, error) = self.exception_variable(span);
                let may_race = module != Modules::ENTRY && self.decls.modules.library("threading").is_some();
                let [wait, begin, end] =
                    [Hook::AwaitImport, Hook::BeginImport, Hook::EndImport].map(|hook| {
                        let name = self.text(&found.name, span);
                        Vec::from_iter(may_race.then(|| self.call_hook(hook, vec![name], span)))
                    });
                let handler = error.propagate().after([vec![mark(false)], end.clone()].concat());
                let run =
                    Expr::protect(Expr::apply(Op::Call(instance), [], Ty::NONE, span), None, caught, handler);
                let run = Expr::statements([vec![mark(true)], begin, vec![run], end].concat(), span);
                Expr::when(Expr::new(Kind::Global(started), Ty::BOOL, span).negated(), run).after(wait)
            }
            _ => Expr::none(span),
        }
    }
}
