//! What a library exports: the public functions of its entry's namespace, and for Python its classes and
//! constants too. This stage reads the checked program, and asks for an adapter for each export.

mod adapters;
mod forms;
mod python_names;

use ruff_python_ast::{self as ast, Stmt};

pub use adapters::{adapter, publish_python_names};

use crate::diagnostics::{Code, Diagnostic};
use crate::ids::{IndexMap, IndexSet};
use crate::options::Artifact;
use crate::resolve::{ModuleId, Modules, Origin, import_source};
use crate::tree::interface::{Callable, Export, Interface, ParamKind, Parameter, Role};
use crate::tree::types::{ClassId, DefId, Name, Ty};
use crate::typeck::arrays::NumPy;
use crate::typeck::body::Body;
use crate::typeck::declare::{Declarations, DefKind, DefaultValue, Hook, Symbol, simple_assignment};
use crate::typeck::program::{Adapter, Caller, Program, Source, is_constant};
use crate::typeck::report::Report;
use adapters::{exported_scope, service, ufunc};

/// As `inspect.getdoc` gives it.
pub fn documentation(body: &[Stmt]) -> Option<String> {
    let text = body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str();
    let expand = |line: &str| {
        let mut columns = Vec::new();
        for character in line.chars() {
            match character {
                '\t' => columns.resize((columns.len() + 1).next_multiple_of(8), ' '),
                _ => columns.push(character),
            }
        }
        columns.into_iter().collect::<String>()
    };
    let lines: Vec<_> = text.split('\n').map(expand).collect();
    let indentation = |line: &String| line.find(|c| c != ' ');
    let margin = lines.iter().skip(1).filter_map(indentation).min().unwrap_or(0);
    let rest = lines.iter().skip(1).map(|line| line.get(margin..).unwrap_or_default());
    let lines: Vec<_> = [lines[0].trim_start()].into_iter().chain(rest).collect();
    Some(lines.join("\n").trim_matches('\n').to_owned())
}

pub fn describe_exports(program: &mut Program) -> (Interface, Vec<Diagnostic>) {
    if program.artifact == Artifact::Executable {
        return Default::default();
    }
    let mut exporter = Exporter::new(program);
    (exporter.describe(), exporter.diagnostics)
}

pub struct Exporter<'p, 'a> {
    decls: &'a Declarations<'a>,
    program: &'p mut Program<'a>,
    /// The classes that an extension module has Python classes for, each after its base.
    python_classes: IndexSet<ClassId>,
    diagnostics: Vec<Diagnostic>,
}

impl Report for Exporter<'_, '_> {
    type Failed = ();

    fn report(&mut self, error: Diagnostic) {
        self.diagnostics.push(error);
    }
}

impl<'p, 'a> Exporter<'p, 'a> {
    fn new(program: &'p mut Program<'a>) -> Self {
        let mut exporter = Self {
            decls: program.decls,
            program,
            python_classes: IndexSet::default(),
            diagnostics: Vec::new(),
        };
        if exporter.program.artifact == Artifact::Extension {
            exporter.find_python_classes();
        }
        exporter
    }

    /// Finds the library's functions that C calls directly, by writing calls of them that are then dropped.
    fn calling<R>(&mut self, work: impl FnOnce(&mut Body<'_, 'a>) -> R) -> R {
        let mut body = Body::new(self.program, &NumPy, self.decls.library_scope(), None);
        let result = work(&mut body);
        self.diagnostics.append(&mut body.diagnostics);
        result
    }

    pub fn describe(&mut self) -> Interface {
        let doc = documentation(&self.decls.modules.table[Modules::ENTRY].body);
        let mut interface = Interface { doc, ..Interface::default() };
        let mut positions = IndexMap::default();
        for (name, symbol) in self.public_names() {
            let Symbol::Def(first) = symbol else { continue };
            let def = self.decls.defs[first].overloads[0];
            if self.decls.defs[def].name.starts_with('_') {
                let message =
                    format!("`{name}` would export the private function `{}`", self.decls.defs[def].name);
                let hint = "drop that function's underscore, or leave this name out of `__all__`";
                self.error_with_hint(Code::DuplicateExport, self.decls.def_span(def), message, Some(hint));
                continue;
            }
            let callable = *positions.entry(def).or_insert_with(|| {
                interface.callables.push(self.callable(def, None));
                interface.callables.len() - 1
            });
            interface.exports.push(Export { name: name.to_string(), callable });
        }
        self.check_unique_names(&interface);
        let error = self.program.hook_type(Hook::BaseException, &[]);
        interface
            .services
            .push(("post_library_describe", self.calling(|body| service(body, Hook::DescribeError, error))));
        if self.program.artifact == Artifact::Extension {
            self.add_python_names(&mut interface);
            interface
                .services
                .push(("post_host_raise", self.calling(|body| service(body, Hook::RaiseInPython, error))));
        }
        interface
    }

    /// The entry's own public names and those that it imports from the program, narrowed by `__all__`.
    /// The order is postpyc's: imports, definitions, then assignments.
    fn public_names(&mut self) -> Vec<(Name, Symbol)> {
        let listed = self.listed_names(Modules::ENTRY);
        let is_wanted = |name: &&str| {
            !name.starts_with('_') && listed.as_ref().is_none_or(|listed| listed.contains(name))
        };
        let named = self.bound_names(Modules::ENTRY).into_iter().filter(is_wanted);
        let is_own = |symbol: &Symbol| match *symbol {
            Symbol::Def(def) => !self.decls.is_library(self.decls.defs[def].module),
            Symbol::Class(class) => !self.decls.is_library(self.decls.classes[class].module),
            Symbol::Variable(global) => !self.decls.is_library(self.program.global(global).scope.module),
            _ => false,
        };
        named
            .filter_map(|name| Some((name.into(), self.decls.exported(Modules::ENTRY, name).filter(is_own)?)))
            .collect()
    }

    fn bound_names(&self, id: ModuleId) -> IndexSet<&'a str> {
        let (modules, mut names) = (self.decls.modules, IndexSet::default());
        let module = &modules.table[id];
        for import in module.body.iter().filter_map(Stmt::as_import_from_stmt) {
            let source = modules.find(id, &import_source(import, &module.package));
            for alias in &import.names {
                match source.filter(|&source| modules.table[source].origin == Origin::Program && source != id)
                {
                    Some(source) if alias.name.as_str() == "*" => {
                        names.extend(
                            self.listed_names(source).unwrap_or_else(|| self.bound_names_once(source)),
                        );
                    }
                    _ => _ = names.insert(alias.asname.as_ref().unwrap_or(&alias.name).as_str()),
                }
            }
        }
        names.extend(module.body.iter().filter_map(|statement| match statement {
            Stmt::FunctionDef(node) => Some(node.name.as_str()),
            Stmt::ClassDef(node) => Some(node.name.as_str()),
            _ => None,
        }));
        names.extend(module.body.iter().filter_map(simple_assignment).map(|(name, _)| name.id.as_str()));
        names
    }

    /// Star imports cannot go round in a circle in a program that has no other error.
    fn bound_names_once(&self, id: ModuleId) -> IndexSet<&'a str> {
        if self.decls.is_flawed { IndexSet::default() } else { self.bound_names(id) }
    }

    /// The strings that a module's top level puts in `__all__`.
    fn listed_names(&self, module: ModuleId) -> Option<IndexSet<&'a str>> {
        let mut listed: Option<IndexSet<_>> = None;
        for statement in &self.decls.modules.table[module].body {
            let (target, value) = match statement {
                Stmt::AugAssign(assign) => (assign.target.as_name_expr(), &*assign.value),
                _ if let Some((name, value)) = simple_assignment(statement) => (Some(name), value),
                _ => continue,
            };
            let items = value
                .as_list_expr()
                .map(|list| &list.elts)
                .or(value.as_tuple_expr().map(|tuple| &tuple.elts));
            if let (Some(items), true) = (items, target.is_some_and(|target| target.id == "__all__")) {
                let texts = items.iter().filter_map(ast::Expr::as_string_literal_expr);
                listed.get_or_insert_default().extend(texts.map(|text| text.value.to_str()));
            }
        }
        listed
    }

    /// `owner` is the class of a method.
    pub fn callable(&mut self, def: DefId, owner: Option<Ty>) -> Callable {
        self.diagnostics.extend(self.decls.missing_types(def, "exported"));
        let scope = exported_scope(self.program, def, owner);
        let signature = self.program.signature(def, &scope);
        let is_variadic = signature.params.iter().any(|param| param.is_variadic());
        if is_variadic && self.program.artifact == Artifact::Extension {
            let message = format!(
                "postc cannot export `{}`, which takes any number of arguments",
                self.decls.defs[def].name
            );
            let hint = "take a tuple or a dict, or start its name with an underscore";
            self.error_with_hint(Code::Unsupported, self.decls.def_span(def), message, Some(hint));
        }
        let role = match self.decls.defs[def].kind {
            _ if owner.is_none() => Role::Function,
            _ if &*self.decls.defs[def].name == "__init__" => Role::Constructor,
            DefKind::Function | DefKind::ClassMethod => Role::StaticMethod,
            DefKind::Method => Role::Method,
            DefKind::Getter => Role::Property,
            DefKind::Setter => Role::Setter,
        };
        let receiver = owner.filter(|_| role != Role::StaticMethod);
        let mut params = Vec::from_iter(receiver.map(|ty| Parameter {
            name: "self".into(),
            ty: self.described(ty),
            kind: ParamKind::PositionalOnly,
            default: None,
        }));
        for param in &signature.params {
            let default = param.default.as_ref().map(|default| self.default_text(default));
            params.push(Parameter {
                name: param.name.to_string(),
                ty: self.described(param.ty),
                kind: param.kind,
                default,
            });
        }
        let result = signature.result.filter(|&ty| ty != Ty::NONE && ty != Ty::NEVER);
        let types: Vec<_> =
            signature.params.iter().map(|param| param.ty).chain(receiver).chain(result).collect();
        let result = result.map(|ty| self.described(ty));
        let has_c_form = params.iter().map(|param| &param.ty).chain(&result).all(|ty| ty.form.is_some());
        let loops = self.program.kernel(def).map(|kernel| self.calling(|body| ufunc(body, def, kernel)));
        let mut adapter = |caller, is_wanted: bool| {
            let is_sound = !types.contains(&Ty::ERROR);
            (is_wanted && is_sound)
                .then(|| self.program.instance(Source::Adapter(Adapter { def, owner, caller })))
        };
        let c_adapter = adapter(Caller::C, has_c_form && owner.is_none() && !is_variadic);
        let is_for_python = self.program.artifact == Artifact::Extension
            && loops.is_none()
            && !is_variadic
            && !types.contains(&Ty::ERROR);
        let python_adapter = is_for_python
            .then(|| self.program.instance(Source::Adapter(Adapter { def, owner, caller: Caller::Python })));
        let path = &self.decls.sources.file(self.decls.modules.table[self.decls.defs[def].module].file).path;
        Callable {
            name: self.decls.defs[def].name.to_string(),
            module: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            doc: self.decls.defs[def].node.and_then(|node| documentation(&node.body)),
            span: self.decls.def_span(def),
            role,
            params,
            result,
            ufunc: loops,
            c_adapter,
            python_adapter,
            shares_objects: types.into_iter().any(|ty| !self.is_copied(ty)),
        }
    }

    fn default_text(&self, default: &DefaultValue) -> String {
        match default {
            DefaultValue::Expr(value, scope) if is_constant(value) => {
                let file = self.decls.sources.file(self.decls.modules.table[scope.module].file);
                let text = &file.text[ruff_text_size::Ranged::range(*value)];
                if text.contains('\n') || !text.is_ascii() { "..." } else { text }
            }
            _ => "...",
        }
        .to_owned()
    }

    /// The program's public functions share one C namespace with the exports' `pp_` symbols.
    fn check_unique_names(&mut self, interface: &Interface) {
        let mut seen: IndexMap<Name, DefId> = IndexMap::default();
        for def in self.decls.defs.ids() {
            let (name, module) = (self.decls.defs[def].name.clone(), self.decls.defs[def].module);
            let is_public = self.decls.modules.table[module].origin == Origin::Program
                && !name.starts_with('_')
                && self.decls.exported(module, &name) == Some(Symbol::Def(def));
            let is_export = |wrapped: &&str| interface.exports.iter().any(|export| export.name == *wrapped);
            let message = if !is_public {
                continue;
            } else if let Some(other) = seen.insert(name.clone(), def) {
                let file = self.decls.sources.file(self.decls.def_span(other).file).path.display();
                format!("`{name}` is also defined in {file}, and a library's public names must be unique")
            } else if let Some(wrapped) = name.strip_prefix("pp_").filter(is_export) {
                format!("`{name}` is also the C name of `{wrapped}`")
            } else {
                continue;
            };
            let hint = "rename it, or make it private with a leading underscore";
            self.error_with_hint(Code::DuplicateExport, self.decls.def_span(def), message, Some(hint));
        }
    }
}
