//! A module's top level, and what its imports and definitions do when they run.

use ruff_python_ast::{self as ast, Stmt};

use super::Source;
use crate::diagnostics::{Code, Span};
use crate::resolve::{ModuleId, Origin, import_source};
use crate::typeck::Checker;
use crate::typeck::body::Frame;
use crate::typeck::declare::{DefaultValue, Flavor, Member, Scope, Symbol, is_constant, simple_assignment};
use crate::typeck::tree::{Expr, Function, Inlining, Kind, Op};
use crate::typeck::types::{ClassId, DefId, InstanceId, Ty};

impl<'a> Checker<'a> {
    pub fn check_top_level(&mut self, module: ModuleId) {
        let instance = self.instance(Source::TopLevel(module));
        self.check_instance(instance);
    }

    /// The module's variables are this function's locals; each store also goes to a global, if any is read.
    pub(super) fn top_level(&mut self, instance: InstanceId, module: ModuleId) -> Function {
        let found = &self.modules.table[module];
        let span = Span { file: found.file, start: 0, end: 0 };
        self.in_frame(Frame { is_top_level: true, ..Frame::new(Scope::of(module), Some(instance)) }, |this| {
            for (name, last) in this.namespaces[module].variables.clone() {
                if let Some(Symbol::Variable(global)) = this.global_symbol(module, name) {
                    let local = this.add_named(name, None, last);
                    this.frame_mut().locals[local].global = Some(global);
                }
            }
            let body = this.until_settled(span, |this| {
                let statements = this.block(&found.body);
                this.return_value(Expr::none(span)).after(vec![statements])
            });
            // Inlined into the entry, an edit to it would recompile the library's unit.
            Function {
                inlining: Inlining::Never,
                ..this.finish_function("<module>", span, Vec::new(), Ty::NONE, body)
            }
        })
    }

    /// Whether a statement of the top level defines something that is not a variable.
    pub fn is_module_definition(&self, statement: &Stmt) -> bool {
        let name = match statement {
            Stmt::FunctionDef(node) => node.name.as_str(),
            Stmt::ClassDef(node) => node.name.as_str(),
            Stmt::TypeAlias(node) => node.name.as_name_expr().map_or("", |name| &name.id),
            _ => simple_assignment(statement).map_or("", |(name, _)| &name.id),
        };
        !matches!(self.global_symbol(self.scope().module, name), None | Some(Symbol::Variable(_)))
    }

    pub fn run_definition(&mut self, statement: &'a Stmt) -> Expr {
        let (span, module, mut steps) = (self.span(statement), self.scope().module, Vec::new());
        let name = statement
            .as_function_def_stmt()
            .map(|node| &node.name)
            .or(statement.as_class_def_stmt().map(|node| &node.name));
        match name.and_then(|name| self.global_symbol(module, name)) {
            Some(Symbol::Def(def)) => self.store_defaults(self.defs[def].overloads[0], None, &mut steps),
            Some(Symbol::Class(class)) => {
                let scope = Scope { class_body: Some(class), ..Scope::of(module) };
                self.in_scope(scope, false, |this| this.run_class_body(class, &mut steps));
            }
            _ => {}
        }
        Expr::statements(steps, span)
    }

    fn run_class_body(&mut self, class: ClassId, steps: &mut Vec<Expr>) {
        let owner = self.open_type(class);
        let members = self.classes[class].members.clone();
        let values: Vec<_> = members
            .values()
            .filter_map(|member| if let Member::Value(global) = *member { Some(global) } else { None })
            .collect();
        values.iter().for_each(|&global| self.globals[global].ty = None);
        if self.classes[class].flavor == Flavor::Enum {
            self.define_enum(class, owner, steps);
        } else {
            for global in values {
                let Some(source) = self.globals[global].value else { continue };
                let inherited = self
                    .inherited_value_type(owner, &self.globals[global].name.clone())
                    .filter(|_| self.globals[global].annotation.is_none());
                let value = if inherited.is_some() {
                    self.expr(source, inherited)
                } else {
                    self.initial_value(global, source)
                };
                let value = self.prefer(value, inherited);
                let is_final =
                    self.globals[global].annotation.is_some_and(|annotation| self.is_final(annotation));
                self.globals[global].ty = Some(value.ty);
                if !(is_final && self.note_constant(global, &value)) {
                    steps.push(value.then_apply(Op::SetGlobal(global), Ty::NONE));
                }
            }
        }
        for (_, field) in self.listed_fields(class).into_iter().filter(|(declarer, _)| *declarer == class) {
            let ty = self.find_field(owner, &field.name).map(|found| self.field_type(found));
            if let Some(default) = field
                .default
                .filter(|default| default.is_list_expr() || default.is_dict_expr() || default.is_set_expr())
                && self.classes[class].flavor == Flavor::Dataclass
            {
                let message = format!("the field `{}` cannot have a mutable default", field.name);
                self.error_with_hint(
                    Code::BadDefinition,
                    self.span(default),
                    message,
                    Some("use `field(default_factory=...)`"),
                );
            }
            steps.extend(
                self.field_default(class, &field).and_then(|default| self.store_default(&default, ty?)),
            );
        }
        for def in
            self.methods(class).into_iter().filter(|&def| self.defs[def].node.is_some()).collect::<Vec<_>>()
        {
            self.store_defaults(def, Some(owner), steps);
        }
    }

    /// The type that a base declares for an attribute that a subclass sets again.
    fn inherited_value_type(&mut self, owner: Ty, name: &str) -> Option<Ty> {
        let base = self.base_of(owner)?;
        let is_declared = match self.find_member(base, name)?.member {
            Member::Value(global) => self.globals[global].annotation.is_some(),
            Member::Field(_) => {
                self.find_field(base, name).is_some_and(|field| self.field_decl(field).annotation.is_some())
            }
            _ => false,
        };
        is_declared.then(|| self.described_attribute(base, name))?.filter(|&ty| !self.types.is_open(ty))
    }

    pub fn store_defaults(&mut self, def: DefId, owner: Option<Ty>, steps: &mut Vec<Expr>) {
        let params = self.defs[def].node.into_iter().flat_map(|node| node.parameters.iter());
        if params.filter_map(|param| param.default()).all(is_constant) {
            return;
        }
        let own = self.defs[def].type_params.clone();
        let scope = self.def_scope(def, owner).with_types(&own, &vec![Ty::UNKNOWN; own.len()]);
        for param in &self.signature(def, &scope).params {
            steps.extend(param.default.as_ref().and_then(|default| self.store_default(default, param.ty)));
        }
    }

    fn store_default(&mut self, default: &DefaultValue<'a>, ty: Ty) -> Option<Expr> {
        let DefaultValue::Expr(source, scope) = default else { return None };
        if is_constant(source) {
            return None;
        }
        let global = self.default_variable(source, scope);
        let value = if self.types.is_open(ty) || self.is_specializable(ty) {
            let value = self.expr(source, None);
            self.filled_for(value, ty)
        } else {
            self.expr_as(source, ty)
        };
        self.globals[global].ty = Some(value.ty);
        (!self.note_constant(global, &value)).then(|| value.then_apply(Op::SetGlobal(global), Ty::NONE))
    }

    pub fn run_import(&mut self, statement: &'a Stmt) -> Expr {
        let (span, importer, mut steps) = (self.span(statement), self.scope().module, Vec::new());
        match statement {
            Stmt::Import(import) => {
                import.names.iter().for_each(|alias| self.run_modules(&alias.name, &mut steps, span))
            }
            Stmt::ImportFrom(import) => {
                let source = import_source(import, &self.modules.table[importer].package);
                self.run_modules(&source, &mut steps, span);
                for ast::Alias { name, .. } in import.names.iter().filter(|alias| alias.name.as_str() != "*")
                {
                    match self.modules.find(importer, &source).and_then(|module| self.exported(module, name))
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
        Expr::statements(steps, span)
    }

    /// Runs a module after the packages that hold it.
    fn run_modules(&mut self, dotted: &str, steps: &mut Vec<Expr>, span: Span) {
        for end in dotted.match_indices('.').map(|(at, _)| at).chain([dotted.len()]) {
            steps.extend(
                self.modules
                    .find(self.scope().module, &dotted[..end])
                    .map(|module| self.run_module(module, span)),
            );
        }
    }

    /// Runs a module's top level unless it has started already. One that fails may be tried again.
    pub(super) fn run_module(&mut self, module: ModuleId, span: Span) -> Expr {
        let found = &self.modules.table[module];
        match found.origin {
            Origin::Extension => self.foreign_value(module, None, span),
            Origin::Program if !found.body.is_empty() => {
                let instance = self.instance(Source::TopLevel(module));
                let started = self.internal_variable(instance, &format!("started {}", found.name), Ty::BOOL);
                let mark =
                    |is_started| Expr::bool(is_started, span).then_apply(Op::SetGlobal(started), Ty::NONE);
                let (caught, error) = self.exception_variable(span);
                let handler = error.propagate().after(vec![mark(false)]);
                let run = Expr::apply(Op::Call(instance), [], Ty::NONE, span);
                let run = Expr::protect(run, None, caught, handler).after(vec![mark(true)]);
                Expr::when(Expr::new(Kind::Global(started), Ty::BOOL, span).negated(), run)
            }
            _ => Expr::none(span),
        }
    }
}
