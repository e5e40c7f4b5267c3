//! The Python half of an extension's package, read as a namespace manifest: which of its names lead to
//! a native module. None of it is compiled or run.

use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt};

use super::scopes::{Scopes, WriteKind};
use super::{ModuleId, Modules, Origin, import_source};
use crate::ids::{IndexMap, IndexSet};

#[derive(Clone, Debug, PartialEq)]
pub enum Export {
    /// A name in an extension module.
    Native(ModuleId, String),
    Module(ModuleId),
    /// A literal, whose assignment stays in that module's body.
    Constant(ModuleId, String),
    PythonOnly,
}

#[derive(Clone, Default)]
pub struct Facade {
    pub names: IndexMap<String, Export>,
    /// The extensions that it imports `*` from.
    pub open: IndexSet<ModuleId>,
    /// Every extension that it takes something from.
    pub natives: IndexSet<ModuleId>,
    /// How many statements have taken something from one.
    native_uses: usize,
}

impl Modules {
    /// What `module.name` is, for an extension or a facade. `None` if nothing says that it exists.
    pub fn export(&self, module: ModuleId, name: &str) -> Option<Export> {
        let found = &self.table[module];
        if found.origin == Origin::Extension {
            return Some(Export::Native(module, name.to_owned()));
        }
        let facade = found.facade.as_ref()?;
        let submodule =
            || self.program_names.get(&format!("{}.{name}", found.name)).copied().map(Export::Module);
        facade.names.get(name).cloned().or_else(submodule).or_else(|| self.starred(&facade.open, name))
    }

    /// A name that `from extension import *` may have brought. What an extension offers is known only in part.
    pub fn starred(&self, extensions: &IndexSet<ModuleId>, name: &str) -> Option<Export> {
        let offers = |&&id: &&ModuleId| self.table[id].offers.iter().any(|offer| offer == name);
        let source = extensions.iter().rev().find(offers).or(extensions.last());
        source.filter(|_| !name.starts_with('_')).map(|&id| Export::Native(id, name.to_owned()))
    }
}

/// Loads the modules that a facade imports.
pub trait Importer {
    fn modules(&self) -> &Modules;
    /// An extension or another facade. Any other module is the interpreter's.
    fn import(&mut self, name: &str) -> Option<ModuleId>;
}

/// Returns the facade, and the statements that stay: those of its constants.
pub fn read(importer: &mut dyn Importer, module: ModuleId, mut body: Vec<Stmt>) -> (Facade, Vec<Stmt>) {
    let mut reader = Reader { importer, module, facade: Facade::default(), is_conditional: false };
    reader.block(&body);
    let (mut facade, scopes) = (reader.facade, Scopes::analyse(&body));
    let is_assigned_once = |name: &&str| {
        let writes =
            scopes[Scopes::MODULE].variables.get(name).into_iter().flat_map(|variable| &variable.writes);
        writes.filter(|write| write.kind != WriteKind::Import).count() == 1
    };
    let constants: Vec<String> = body
        .iter()
        .filter_map(constant_name)
        .filter(is_assigned_once)
        .filter(|name| facade.names.get(*name) == Some(&Export::PythonOnly))
        .map(str::to_owned)
        .collect();
    body.retain(|statement| {
        constant_name(statement).is_some_and(|name| constants.iter().any(|kept| kept == name))
    });
    for name in constants {
        facade.names.insert(name.clone(), Export::Constant(module, name));
    }
    (facade, body)
}

fn constant_name(statement: &Stmt) -> Option<&str> {
    let assign = statement.as_assign_stmt().filter(|assign| assign.targets.len() == 1)?;
    let is_constant = match &*assign.value {
        Expr::NumberLiteral(ast::ExprNumberLiteral { value: ast::Number::Int(number), .. }) => {
            number.as_i64().is_some()
        }
        Expr::StringLiteral(_) | Expr::BytesLiteral(_) | Expr::BooleanLiteral(_) | Expr::NumberLiteral(_) => {
            true
        }
        _ => false,
    };
    assign.targets[0].as_name_expr().filter(|_| is_constant).map(|name| name.id.as_str())
}

struct Reader<'a> {
    importer: &'a mut dyn Importer,
    module: ModuleId,
    facade: Facade,
    /// In a branch that may be a fallback for when the extension is missing.
    is_conditional: bool,
}

impl Reader<'_> {
    fn block(&mut self, body: &[Stmt]) {
        for statement in body {
            match statement {
                Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias)),
                Stmt::ImportFrom(import) => self.import_from(import),
                Stmt::If(branch) => {
                    let others = branch.elif_else_clauses.iter().map(|clause| vec![&clause.body[..]]);
                    self.choose([vec![&branch.body[..]]].into_iter().chain(others).collect());
                }
                Stmt::Try(attempt) => {
                    let handlers =
                        attempt.handlers.iter().map(|ExceptHandler::ExceptHandler(it)| vec![&it.body[..]]);
                    self.choose(
                        [vec![&attempt.body[..], &attempt.orelse]].into_iter().chain(handlers).collect(),
                    );
                    self.block(&attempt.finalbody);
                }
                Stmt::With(with) => self.block(&with.body),
                Stmt::FunctionDef(node) => self.bind(&node.name, Export::PythonOnly),
                Stmt::ClassDef(node) => self.bind(&node.name, Export::PythonOnly),
                Stmt::Assign(assign) => {
                    assign.targets.iter().for_each(|target| self.assign(target, &assign.value))
                }
                Stmt::AnnAssign(assign) => {
                    assign.value.iter().for_each(|value| self.assign(&assign.target, value))
                }
                _ => {}
            }
        }
    }

    /// The extension is there, so the first branch that uses it is the one that runs. If none does, any may.
    fn choose(&mut self, branches: Vec<Vec<&[Stmt]>>) {
        let (before, was_conditional) = (self.facade.clone(), self.is_conditional);
        for branch in &branches {
            branch.iter().for_each(|body| self.block(body));
            if self.facade.native_uses != before.native_uses {
                return;
            }
            self.facade = before.clone();
        }
        self.is_conditional = true;
        branches.iter().flatten().for_each(|body| self.block(body));
        self.is_conditional = was_conditional;
    }

    fn bind(&mut self, name: &str, export: Export) {
        let modules = self.importer.modules();
        let native = match export {
            Export::Native(module, _) | Export::Module(module) => Some(module),
            _ => None,
        };
        let native = native.filter(|&module| modules.table[module].origin == Origin::Extension);
        let is_starred = |&id: &ModuleId| modules.table[id].offers.iter().any(|offer| offer == name);
        let is_native = matches!(self.facade.names.get(name), Some(Export::Native(..)))
            || self.facade.open.iter().any(is_starred);
        self.facade.native_uses += usize::from(native.is_some());
        self.facade.natives.extend(native);
        if !(self.is_conditional && is_native) {
            self.facade.names.insert(name.to_owned(), export);
        }
    }

    fn assign(&mut self, target: &Expr, value: &Expr) {
        match (target, value) {
            (Expr::Name(name), _) => self.bind(&name.id, self.value_of(value).unwrap_or(Export::PythonOnly)),
            (Expr::Tuple(targets), Expr::Tuple(values)) if targets.len() == values.len() => {
                targets.iter().zip(values).for_each(|(target, value)| self.assign(target, value));
            }
            (Expr::Tuple(targets), _) => targets.iter().for_each(|part| self.assign(part, target)),
            _ => {}
        }
    }

    fn value_of(&self, value: &Expr) -> Option<Export> {
        let modules = self.importer.modules();
        match value {
            Expr::Name(name) => self.facade.names.get(name.id.as_str()).cloned().or_else(|| {
                let is_offered = |&id: &ModuleId| modules.table[id].offers.contains(&name.id.to_string());
                modules
                    .starred(&self.facade.open, &name.id)
                    .filter(|_| self.facade.open.iter().any(is_offered))
            }),
            Expr::Attribute(attribute) => match self.value_of(&attribute.value)? {
                Export::Module(module) => modules.export(module, &attribute.attr),
                _ => None,
            },
            _ => None,
        }
    }

    fn import(&mut self, alias: &ast::Alias) {
        let root = alias.name.split('.').next().unwrap_or_default();
        let (name, target) = alias.asname.as_ref().map_or((root, root), |name| (name, &alias.name));
        let found = self.importer.import(&alias.name).and(self.importer.import(target));
        self.bind(name, found.map_or(Export::PythonOnly, Export::Module));
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let path = import_source(import, &self.importer.modules().table[self.module].package);
        let source = self.importer.import(&path);
        for alias in &import.names {
            if alias.name.as_str() == "*" {
                source.into_iter().for_each(|source| self.import_all(source));
                continue;
            }
            let submodule = source.and_then(|_| self.importer.import(&format!("{path}.{}", alias.name)));
            let export = source.and_then(|source| self.importer.modules().export(source, &alias.name));
            let export = export.or(submodule.map(Export::Module)).unwrap_or(Export::PythonOnly);
            self.bind(alias.asname.as_ref().unwrap_or(&alias.name), export);
        }
    }

    fn import_all(&mut self, source: ModuleId) {
        let found = &self.importer.modules().table[source];
        let mut other = found.facade.clone().unwrap_or_default();
        other.open.extend((found.origin == Origin::Extension).then_some(source));
        for extension in other.open {
            let offers = &self.importer.modules().table[extension].offers;
            self.facade.names.retain(|name, _| name.starts_with('_') || !offers.contains(name));
            self.facade.open.insert(extension);
            self.facade.natives.insert(extension);
            self.facade.native_uses += 1;
        }
        for (name, export) in other.names.into_iter().filter(|(name, _)| !name.starts_with('_')) {
            self.bind(&name, export);
        }
    }
}
