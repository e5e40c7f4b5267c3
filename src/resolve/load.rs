//! Follows imports from the entry file, through the search path and the standard library.

use std::path::{Path, PathBuf};

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Expr, Stmt};
use rust_embed::{Embed, EmbeddedFile};

use super::cycles::{Edges, find_cycles};
use super::imports::{Import, imports};
use super::{Loader, Module, ModuleId, Modules, Origin, Project, did_you_mean, span};
use crate::diagnostics::{Code, Diagnostic, Sources, Span};
use crate::ids::Id;
use crate::syntax::{self, Dialect};

#[derive(Embed)]
#[folder = "stdlib"]
struct Library;

/// CPython has these built in, so a file of the same name does not hide them.
const UNSHADOWED: [&str; 4] = ["sys", "builtins", "time", "itertools"];

pub fn load(project: &Project, loader: &dyn Loader, sources: &mut Sources) -> (Modules, Vec<Diagnostic>) {
    let folder = project.entry.parent().unwrap_or(Path::new(""));
    let mut search = Search {
        project,
        loader,
        sources,
        roots: std::iter::once(folder.to_owned()).chain(project.search_paths.iter().cloned()).collect(),
        modules: Modules::default(),
        diagnostics: Vec::new(),
    };
    search.add_entry(folder);
    for name in ["builtins", "_hooks"] {
        search.library_module(name);
    }
    let mut edges = Edges::default();
    while edges.len() < search.modules.table.len() {
        let found = search.follow_imports(ModuleId::new(edges.len()));
        edges.push(found);
    }
    search.diagnostics.extend(find_cycles(&search.modules, &edges));
    (search.modules, search.diagnostics)
}

struct Search<'a> {
    project: &'a Project,
    loader: &'a dyn Loader,
    sources: &'a mut Sources,
    roots: Vec<PathBuf>,
    modules: Modules,
    diagnostics: Vec<Diagnostic>,
}

pub fn library_file(module: &str) -> Option<(String, EmbeddedFile)> {
    let stem = module.replace('.', "/");
    let candidates = [format!("{stem}/__init__.py"), format!("{stem}.py")];
    candidates.into_iter().find_map(|path| Library::get(&path).map(|file| (path, file)))
}

fn parent_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(parent, _)| parent)
}

/// What the standard keeps of a package's `__init__.py` when the rest is for the interpreter.
fn is_declarative(statement: &Stmt) -> bool {
    let is_plain =
        |value: &Expr| !any_over_expr(value, &|part| matches!(part, Expr::Call(_) | Expr::Lambda(_)));
    match statement {
        Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::TypeAlias(_) => true,
        Stmt::Assign(assign) => is_plain(&assign.value),
        Stmt::AnnAssign(assign) => assign.value.as_deref().is_none_or(is_plain),
        _ => false,
    }
}

impl Search<'_> {
    fn add_entry(&mut self, folder: &Path) {
        // A module of a package imports its siblings by the package's name.
        let mut root = folder.to_owned();
        let mut package = Vec::new();
        while let (Some(name), Ok(Some(_))) = (root.file_name(), self.loader.read(&root.join("__init__.py")))
        {
            package.insert(0, name.to_string_lossy().into_owned());
            root.pop();
        }
        if !package.is_empty() {
            self.roots.push(root);
        }
        let entry = &self.project.entry;
        let contents =
            self.loader.read(entry).and_then(|found| found.ok_or(std::io::ErrorKind::NotFound.into()));
        self.add("__main__", entry, contents, Origin::Program);
        self.modules.table[Modules::ENTRY].package = package.join(".");
        if entry.ends_with("__init__.py") {
            self.modules.program_names.insert(package.join("."), Modules::ENTRY);
        }
    }

    fn add(
        &mut self,
        name: &str,
        path: &Path,
        contents: std::io::Result<Vec<u8>>,
        origin: Origin,
    ) -> ModuleId {
        let is_package = path.ends_with("__init__.py");
        let dialect = match origin {
            Origin::Program if is_package => Dialect::Manifest,
            Origin::Program => Dialect::Post,
            Origin::Library => Dialect::Library,
            Origin::Extension => Dialect::Stub,
        };
        let parsed = syntax::parse(self.sources, path, contents.as_deref().unwrap_or_default(), dialect);
        self.diagnostics.extend(parsed.diagnostics);
        if let Err(error) = &contents {
            let start = Span { file: parsed.file, start: 0, end: 0 };
            let message = format!("cannot read {}: {error}", path.display());
            self.diagnostics.push(Diagnostic::new(Code::ModuleNotFound, start, message));
        }
        let is_broken = parsed.module.is_none() || contents.is_err();
        let mut body = parsed.module.map(|module| module.body).unwrap_or_default();
        if dialect == Dialect::Manifest {
            let violations = syntax::check_subset(parsed.file, &body);
            if violations.iter().any(|violation| violation.code != Code::RelativeImport) {
                body.retain(is_declarative);
            }
        }
        let package = if is_package { name } else { parent_of(name) }.to_owned();
        self.modules.table.push(Module {
            name: name.to_owned(),
            package,
            origin,
            file: parsed.file,
            body,
            is_broken,
        })
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleId> {
        if let Some(known) = self.modules.library(name) {
            return Some(known);
        }
        let (path, file) = library_file(name)?;
        let id =
            self.add(name, &Path::new("<stdlib>").join(path), Ok(file.data.into_owned()), Origin::Library);
        self.modules.library_names.insert(name.to_owned(), id);
        Some(id)
    }

    fn program_module(&mut self, name: &str) -> Option<ModuleId> {
        if let Some(&known) = self.modules.program_names.get(name) {
            return Some(known);
        }
        let parent = parent_of(name);
        let package = if parent.is_empty() { None } else { Some(self.program_module(parent)?) };
        let in_library = package.is_some_and(|package| self.modules.table[package].origin == Origin::Library);
        let own = if in_library || UNSHADOWED.contains(&name) {
            None
        } else {
            self.extension(name).or_else(|| self.source_file(name))
        };
        let is_public = !name.starts_with('_') && !name.contains("._") || name == "__future__";
        let may_be_library = is_public && (package.is_none() || in_library);
        let id = own
            .or_else(|| self.library_module(may_be_library.then_some(name)?))
            .or_else(|| self.namespace(name))?;
        self.modules.program_names.insert(name.to_owned(), id);
        Some(id)
    }

    fn extension(&mut self, name: &str) -> Option<ModuleId> {
        let extension = self.project.extensions.iter().find(|extension| extension.name == name)?;
        let (path, contents) = match &extension.stub {
            Some(stub) => (
                stub.clone(),
                self.loader.read(stub).and_then(|found| found.ok_or(std::io::ErrorKind::NotFound.into())),
            ),
            None => (PathBuf::from(name), Ok(Vec::new())),
        };
        Some(self.add(name, &path, contents, Origin::Extension))
    }

    fn source_file(&mut self, name: &str) -> Option<ModuleId> {
        let stem = name.replace('.', "/");
        let candidates = self
            .roots
            .iter()
            .flat_map(|root| [root.join(&stem).join("__init__.py"), root.join(format!("{stem}.py"))]);
        let (path, contents) = candidates
            .into_iter()
            .find_map(|path| Some((path.clone(), self.loader.read(&path).transpose()?)))?;
        Some(self.add(name, &path, contents, Origin::Program))
    }

    /// A folder with no `__init__.py`, or a package that only holds extensions.
    fn namespace(&mut self, name: &str) -> Option<ModuleId> {
        let folder = PathBuf::from(name.replace('.', "/"));
        let holds_extension =
            self.project.extensions.iter().any(|extension| extension.name.starts_with(&format!("{name}.")));
        let exists =
            holds_extension || self.roots.iter().any(|root| self.loader.list(&root.join(&folder)).is_some());
        exists.then(|| self.add(name, &folder.join("__init__.py"), Ok(Vec::new()), Origin::Program))
    }

    /// Loads what a module imports, and returns the imports that could be part of a cycle.
    fn follow_imports(&mut self, id: ModuleId) -> Vec<(ModuleId, Span)> {
        let module = &self.modules.table[id];
        let (origin, file) = (module.origin, module.file);
        let mut edges = Vec::new();
        for import in imports(&module.body, &module.package, id == Modules::ENTRY) {
            let mut find = |name: &str| match origin {
                Origin::Program => self.program_module(name),
                Origin::Library => self.library_module(name),
                Origin::Extension => self.library_module(name).filter(|_| !name.starts_with('_')),
            };
            let Some(source) = find(&import.module) else {
                if origin != Origin::Extension {
                    self.diagnostics.push(self.not_found(&import, span(file, &import.range)));
                }
                continue;
            };
            let submodules = import.names.iter().map(|name| find(&format!("{}.{name}", import.module)));
            let mut needed: Vec<_> = submodules.map(|submodule| submodule.unwrap_or(source)).collect();
            let importer = &self.modules.table[id].name;
            if needed.is_empty() && !importer.starts_with(&format!("{}.", import.module)) {
                needed.push(source);
            }
            needed.dedup();
            if origin == Origin::Program && import.is_eager {
                edges.extend(needed.into_iter().map(|module| (module, span(file, &import.range))));
            }
        }
        edges
    }

    fn not_found(&self, import: &Import, span: Span) -> Diagnostic {
        let name = &import.module;
        if name == "postpyc.mem" || name == "postpyc.ufunc" {
            return Diagnostic::new(
                Code::Unsupported,
                span,
                format!("postc does not have the standard's `{name}`"),
            );
        }
        let folders = self
            .roots
            .iter()
            .filter_map(|root| self.loader.list(&root.join(parent_of(name).replace('.', "/"))));
        let beside = folders
            .flatten()
            .map(|file| if name.contains('.') { format!("{}/{file}", parent_of(name)) } else { file });
        let files =
            Library::iter().map(|path| path.into_owned()).filter(|path| !path.starts_with('_')).chain(beside);
        let module_name =
            |path: String| path.trim_end_matches(".py").trim_end_matches("/__init__").replace('/', ".");
        let known: Vec<_> =
            files.map(module_name).chain(self.project.extensions.iter().map(|e| e.name.clone())).collect();
        let hint = did_you_mean(name, known.iter().map(String::as_str)).unwrap_or_else(|| {
            "docs/modules.md lists the standard modules that postc has; give `--search-path DIR` for POST \
             code kept elsewhere, such as site-packages, and list a C extension in pyproject.toml"
                .to_owned()
        });
        Diagnostic::new(Code::ModuleNotFound, span, format!("cannot find module `{name}`")).with_hint(hint)
    }
}
