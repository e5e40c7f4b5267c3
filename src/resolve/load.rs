//! Follows imports from the entry file, through the search path and the standard library.

use std::path::{Path, PathBuf};

use rust_embed::{Embed, EmbeddedFile};
use rustc_hash::FxHashSet;

use super::branches::{self, Presence, Settled};
use super::cycles::{Edge, Edges, find_cycles};
use super::facade::{self, Facade, Importer};
use super::imports::{Import, imports};
use super::scopes::Scopes;
use super::{Extension, Loader, Module, ModuleId, Modules, Origin, Project, Purpose, did_you_mean, span};
use super::{admit, cpython, roles};
use crate::diagnostics::{Code, Diagnostic, Sources, Span};
use crate::ids::Id;
use crate::options::Artifact;
use crate::syntax::{Dialect, walk_all};
use crate::target::System;

#[derive(Embed)]
#[folder = "stdlib"]
struct Library;

/// A file of the same name does not hide these: CPython has the first four built in, and the rest are
/// the compiler's to supply even where their packages are on the search path.
const UNSHADOWED: [&str; 8] = ["sys", "builtins", "time", "itertools", "postyp", "postc", "postpyc", "numpy"];

pub fn load(
    project: &Project,
    purpose: Purpose,
    system: System,
    is_standard: bool,
    loader: &dyn Loader,
    sources: &mut Sources,
) -> (Modules, Artifact, Vec<Diagnostic>) {
    let entry = loader.follow_links(&project.entry);
    let folder = entry.parent().unwrap_or(Path::new(""));
    let mut search = Search {
        project,
        loader,
        sources,
        roots: std::iter::once(folder.to_owned()).chain(project.search_paths.iter().cloned()).collect(),
        purpose,
        system,
        is_standard,
        artifact: match purpose {
            Purpose::Build(artifact) => artifact,
            _ => None,
        },
        modules: Modules { is_for_linux: system == System::Linux, ..Modules::default() },
        missing: FxHashSet::default(),
        diagnostics: Vec::new(),
    };
    search.add_entry(folder);
    for name in ["builtins", "_hooks"] {
        search.library_module(name);
    }
    if search.builds_library() {
        search.library_module("_export");
    }
    #[cfg(test)]
    if purpose == Purpose::CheckLibrary {
        for path in Library::iter().filter(|path| path.ends_with(".py") && !path.starts_with("_systems/")) {
            let id = search.library_module(&module_name(&path)).unwrap();
            search.modules.table[id].is_checked_whole = true;
        }
    }
    let mut edges = Edges::default();
    while edges.len() < search.modules.table.len() {
        let found = search.follow_imports(ModuleId::new(edges.len()));
        edges.push(found);
    }
    search.diagnostics.extend(find_cycles(&mut search.modules, &edges, is_standard));
    (search.modules, search.artifact.unwrap_or(Artifact::Executable), search.diagnostics)
}

struct Search<'a> {
    project: &'a Project,
    loader: &'a dyn Loader,
    sources: &'a mut Sources,
    roots: Vec<PathBuf>,
    purpose: Purpose,
    system: System,
    is_standard: bool,
    /// Known once the entry is parsed.
    artifact: Option<Artifact>,
    modules: Modules,
    /// The modules whose lack has been reported.
    missing: FxHashSet<String>,
    diagnostics: Vec<Diagnostic>,
}

pub fn library_file(module: &str) -> Option<(String, EmbeddedFile)> {
    let stem = module.replace('.', "/");
    let candidates = [format!("{stem}/__init__.py"), format!("{stem}.py")];
    candidates.into_iter().find_map(|path| Library::get(&path).map(|file| (path, file)))
}

fn module_name(path: &str) -> String {
    path.trim_end_matches(".py").trim_end_matches("/__init__").replace('/', ".")
}

fn top_of(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

fn parent_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(parent, _)| parent)
}

impl Importer for Search<'_> {
    fn modules(&self) -> &Modules {
        &self.modules
    }

    fn import(&mut self, name: &str) -> Option<ModuleId> {
        self.owners(name).first()?;
        let id = self.program_module(name)?;
        self.note_offers(id);
        Some(id)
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
        let is_package = entry.ends_with("__init__.py");
        package.extend(
            entry.file_stem().filter(|_| !is_package).map(|stem| stem.to_string_lossy().into_owned()),
        );
        if is_package || self.builds_library() {
            self.modules.program_names.insert(package.join("."), Modules::ENTRY);
        }
        if self.builds_library() && !package.is_empty() {
            self.modules.table[Modules::ENTRY].name = package.join(".");
        }
    }

    fn builds_library(&self) -> bool {
        self.artifact != Some(Artifact::Executable)
    }

    /// Whether a package's `__init__.py` is a namespace manifest. An entry of `__post__.py` is there to stand for one.
    /// CPython itself runs the packages that hold an extension module.
    fn is_manifest(&self, holds_entry: bool) -> bool {
        self.is_standard
            || self.project.entry.ends_with("__post__.py")
            || holds_entry && self.artifact == Some(Artifact::Extension)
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
            Origin::Program if is_package && self.is_manifest(self.modules.table.is_empty()) => {
                Dialect::Manifest
            }
            Origin::Program if self.is_standard => Dialect::Post,
            Origin::Program => Dialect::Python,
            Origin::Library => Dialect::Library,
            Origin::Extension => Dialect::Stub,
        };
        let parsed = admit::parse(self.sources, path, contents.as_deref().unwrap_or_default(), dialect);
        if let Err(error) = &contents {
            let start = Span { file: parsed.file, start: 0, end: 0 };
            let message = format!("cannot read {}: {error}", path.display());
            self.diagnostics.push(Diagnostic::new(Code::ModuleNotFound, start, message));
        }
        let is_broken = parsed.module.is_none() || contents.is_err();
        let mut body = parsed.module.map(|module| module.body).unwrap_or_default();
        let is_entry = self.modules.table.is_empty();
        self.artifact.get_or_insert_with(|| roles::natural_artifact(&body, is_package));
        let unused =
            if is_entry && !self.builds_library() { Vec::new() } else { roles::empty_guards(&mut body) };
        self.diagnostics.extend(parsed.diagnostics.into_iter().filter(|error| {
            error.code == Code::Syntax || !unused.iter().any(|range| range.contains(error.span.start.into()))
        }));
        if dialect == Dialect::Manifest {
            let violations = admit::check_subset(parsed.file, &body, &Scopes::analyse(&body), true);
            if self.builds_library()
                || violations.iter().any(|violation| violation.code != Code::RelativeImport)
            {
                self.diagnostics.extend(roles::keep_declarations(parsed.file, &mut body));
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
            is_checked_whole: origin == Origin::Program,
            facade: None,
            offers: Vec::new(),
            settled: Settled::default(),
            is_used_unfinished: false,
        })
    }

    fn library_module(&mut self, name: &str) -> Option<ModuleId> {
        if let Some(known) = self.modules.library(name) {
            return Some(known);
        }
        let own = self.system.folder().and_then(|folder| library_file(&format!("_systems.{folder}.{name}")));
        let (path, file) = own.or_else(|| library_file(name))?;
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
        // A package's Python half may have imported it.
        if let Some(&known) = self.modules.program_names.get(name) {
            return Some(known);
        }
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
            .or_else(|| self.python_half(name))
            .or_else(|| self.namespace(name))?;
        self.modules.program_names.insert(name.to_owned(), id);
        Some(id)
    }

    /// Among them are all that share this module's top package.
    fn extensions_near(&self, name: &str) -> Vec<Extension> {
        self.loader.extensions(top_of(name))
    }

    /// The extensions whose Python half may have this module.
    fn owners(&self, name: &str) -> Vec<Extension> {
        let (mut extensions, top) = (self.extensions_near(name), top_of(name).to_lowercase());
        extensions.retain(|extension| extension.packages.contains(&top));
        extensions
    }

    fn extension(&mut self, name: &str) -> Option<ModuleId> {
        let extension = self.extensions_near(name).into_iter().find(|extension| extension.name == name)?;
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

    /// A module from the source archive of an extension.
    fn python_half(&mut self, name: &str) -> Option<ModuleId> {
        let (stem, owners) = (name.replace('.', "/"), self.owners(name));
        let (path, contents) = owners
            .iter()
            .flat_map(|extension| &extension.python_roots)
            .flat_map(|root| [root.join(&stem).join("__init__.py"), root.join(format!("{stem}.py"))])
            .find_map(|path| Some((path.clone(), self.loader.read(&path).ok()??)))?;
        // It is the interpreter's code, so what is wrong with it as POST Python is no matter.
        let parsed = admit::parse(self.sources, &path, &contents, Dialect::Stub);
        let id = self.modules.table.push(Module {
            name: name.to_owned(),
            package: if path.ends_with("__init__.py") { name } else { parent_of(name) }.to_owned(),
            origin: Origin::Program,
            file: parsed.file,
            body: Vec::new(),
            is_broken: false,
            is_checked_whole: true,
            facade: Some(Facade::default()),
            offers: Vec::new(),
            settled: Settled::default(),
            is_used_unfinished: false,
        });
        self.modules.program_names.insert(name.to_owned(), id);
        let (facade, body) =
            facade::read(self, id, parsed.module.map(|module| module.body).unwrap_or_default());
        (self.modules.table[id].facade, self.modules.table[id].body) = (Some(facade), body);
        for extension in owners {
            self.import(&extension.name);
        }
        Some(id)
    }

    fn note_offers(&mut self, id: ModuleId) {
        let module = &mut self.modules.table[id];
        if module.origin == Origin::Extension && module.offers.is_empty() {
            module.offers = self.loader.native_names(&module.name);
        }
    }

    /// A folder with no `__init__.py`, or a package that only holds extensions.
    fn namespace(&mut self, name: &str) -> Option<ModuleId> {
        let folder = PathBuf::from(name.replace('.', "/"));
        let holds_extension = self
            .extensions_near(name)
            .iter()
            .any(|extension| extension.name.starts_with(&format!("{name}.")));
        let exists =
            holds_extension || self.roots.iter().any(|root| self.loader.list(&root.join(&folder)).is_some());
        exists.then(|| self.add(name, &folder.join("__init__.py"), Ok(Vec::new()), Origin::Program))
    }

    fn presence(&mut self, name: &str) -> Presence {
        let Some(id) = self.program_module(name) else {
            return if cpython::has_module(top_of(name), self.system) {
                Presence::Present
            } else {
                Presence::Absent
            };
        };
        let (module, mut raises) = (&self.modules.table[id], false);
        for statement in module.body.iter().filter(|it| !it.is_function_def_stmt() && !it.is_class_def_stmt())
        {
            walk_all(std::slice::from_ref(statement), |inner| raises |= inner.is_raise_stmt(), |_| false);
        }
        if raises && module.origin == Origin::Program { Presence::Doubtful } else { Presence::Present }
    }

    fn settle_branches(&mut self, id: ModuleId) {
        let module = &mut self.modules.table[id];
        let (mut body, package, file) =
            (std::mem::take(&mut module.body), module.package.clone(), module.file);
        let settled = branches::settle(&mut body, &package, self.system, &mut |name| self.presence(name));
        self.diagnostics.retain(|error| {
            let is_removed = settled.removed.iter().any(|range| range.contains(error.span.start.into()));
            self.is_standard || error.code == Code::Syntax || error.span.file != file || !is_removed
        });
        (self.modules.table[id].body, self.modules.table[id].settled) = (body, settled);
    }

    /// Loads what a module imports, and returns the imports that could be part of a cycle.
    fn follow_imports(&mut self, id: ModuleId) -> Vec<Edge> {
        if self.modules.table[id].origin == Origin::Program {
            self.settle_branches(id);
        }
        let module = &self.modules.table[id];
        let (origin, file) = (module.origin, module.file);
        let mut edges = Vec::new();
        for import in imports(&module.body, &module.package) {
            if import.has_no_package && origin == Origin::Program && !self.is_standard {
                let (place, message) = (span(file, &import.range), "this relative import leaves its package");
                let hint = "name the module in full, or put this file in a folder that has an `__init__.py`";
                self.diagnostics.push(Diagnostic::new(Code::ModuleNotFound, place, message).with_hint(hint));
                self.missing.insert(import.module.clone());
            }
            if origin == Origin::Program
                && self.builds_library()
                && self.is_manifest(true)
                && !import.names.is_empty()
            {
                self.load_without_package(&import.module);
            }
            let mut find = |name: &str| match origin {
                Origin::Program => self.program_module(name),
                Origin::Library => self.library_module(name),
                Origin::Extension => self.library_module(name).filter(|_| !name.starts_with('_')),
            };
            let Some(source) = find(&import.module) else {
                if origin != Origin::Extension
                    && !self.is_for_interpreter(id, &import)
                    && self.missing.insert(import.module.clone())
                {
                    self.diagnostics.push(self.not_found(&import, span(file, &import.range)));
                }
                continue;
            };
            // Arrays are much to parse, so `postyp` does not import them for those who want only its numbers.
            let names_arrays =
                import.names.is_empty() || import.names.iter().any(|name| name == "Array" || name == "*");
            let needs_arrays =
                import.module == "postyp" && names_arrays || import.module.starts_with("_array.");
            let submodules = import.names.iter().map(|name| find(&format!("{}.{name}", import.module)));
            let mut needed: Vec<_> = submodules.map(|submodule| submodule.unwrap_or(source)).collect();
            let own = import.names.iter().zip(&needed).filter(|&(_, &module)| module == source);
            let names: Vec<_> = own.map(|(name, _)| name.clone()).collect();
            if needs_arrays {
                self.library_module("_array");
            }
            if import.names.iter().any(|name| name == "*") {
                self.note_offers(source);
            }
            let importer = &self.modules.table[id].name;
            if needed.is_empty() && !importer.starts_with(&format!("{}.", import.module)) {
                needed.push(source);
            }
            needed.dedup();
            if origin == Origin::Program && import.is_eager {
                let edge = |module, is_implied: bool| {
                    let names = if module == source && !is_implied { names.clone() } else { Vec::new() };
                    Edge { module, span: span(file, &import.range), names, is_implied }
                };
                let ends = import.module.match_indices('.').map(|(at, _)| at).chain([import.module.len()]);
                let packages = ends.filter_map(|end| self.modules.find(id, &import.module[..end]));
                edges.extend(packages.map(|module| edge(module, true)));
                edges.extend(needed.into_iter().map(|module| edge(module, false)));
            }
        }
        edges
    }

    /// A library needs no manifest that it does not import from, so a package may hold other code too.
    fn load_without_package(&mut self, name: &str) {
        let is_extension = self.extensions_near(name).iter().any(|extension| extension.name == name);
        if name.split_once('.').is_some_and(|(root, _)| !UNSHADOWED.contains(&root))
            && !is_extension
            && !self.modules.program_names.contains_key(name)
            && let Some(id) = self.source_file(name)
        {
            self.modules.program_names.insert(name.to_owned(), id);
        }
    }

    /// In a library or a manifest, the standard allows an import from outside that no compiled code uses.
    fn is_for_interpreter(&self, importer: ModuleId, import: &Import) -> bool {
        let module = &self.modules.table[importer];
        let root = import.module.split('.').next().unwrap_or_default();
        let is_inside = self.roots.iter().any(|folder| self.loader.list(&folder.join(root)).is_some());
        let is_manifest = self.is_manifest(importer == Modules::ENTRY)
            && self.sources.file(module.file).path.ends_with("__init__.py");
        let mentioned = roles::mentioned_names(&module.body);
        (is_manifest || self.builds_library() && self.purpose != Purpose::Check)
            && !is_inside
            && !Modules::is_standard(root)
            && import.bound.iter().all(|name| name != "*" && !mentioned.contains(name.as_str()))
    }

    fn not_found(&self, import: &Import, span: Span) -> Diagnostic {
        let name = &import.module;
        if name == "postpyc.mem" {
            return Diagnostic::new(
                Code::Unsupported,
                span,
                format!("postc does not have the standard's `{name}`"),
            );
        }
        if cpython::has_module(top_of(name), self.system) && !Modules::is_standard(top_of(name)) {
            return Diagnostic::new(
                Code::ModuleNotFound,
                span,
                format!("postc does not have the standard module `{name}`"),
            )
            .with_hint("docs/modules.md lists those that it has");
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
        let known: Vec<_> = files
            .map(|path| module_name(&path))
            .chain(self.extensions_near(name).into_iter().map(|it| it.name))
            .collect();
        let hint = did_you_mean(name, known.iter().map(String::as_str)).unwrap_or_else(|| {
            "give `--search-path DIR` for code that is kept elsewhere, such as site-packages, or run `postc add` \
             for a package that has C extensions"
                .to_owned()
        });
        Diagnostic::new(Code::ModuleNotFound, span, format!("cannot find module `{name}`")).with_hint(hint)
    }
}
