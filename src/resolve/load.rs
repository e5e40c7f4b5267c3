//! Follows imports from the entry file, through the search path and the standard library.

use std::path::{Path, PathBuf};

use rust_embed::{Embed, EmbeddedFile};
use rustc_hash::FxHashSet;

use super::branches::{self, Presence, Settled};
use super::cycles::{Edge, Edges, find_cycles};
use super::imports::{Import, imports};
use super::interpreted::{Demand, Findings};
use super::scopes::Scopes;
use super::{Extension, Loader, Module, ModuleId, Modules, Origin, Project, Purpose, did_you_mean, span};
use super::{admit, cpython, offers, python_classes, roles};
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
    let (entry, mut findings) = (loader.follow_links(&project.entry), Findings::default());
    let folder = entry.parent().unwrap_or(Path::new(""));
    // What the interpreted modules import changes what the program's own imports mean.
    loop {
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
            may_interpret: !is_standard && system != System::None,
            findings: findings.clone(),
            diagnostics: Vec::new(),
        };
        search.run(folder);
        // An extension module imports from its host.
        let demand = (search.artifact != Some(Artifact::Extension)).then(|| search.demand()).flatten();
        let Search { mut modules, artifact, diagnostics, findings: mut more, .. } = search;
        modules.has_interpreter = demand.is_some();
        if let Some(supply) = demand.filter(|_| more == findings).and_then(|demand| loader.supply(demand)) {
            more.learn(supply, &mut modules);
        }
        if more == findings {
            return (modules, artifact.unwrap_or(Artifact::Executable), diagnostics);
        }
        findings = more;
    }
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
    may_interpret: bool,
    findings: Findings,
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

impl Search<'_> {
    fn run(&mut self, folder: &Path) {
        self.add_entry(folder);
        for name in ["builtins", "_hooks"] {
            self.library_module(name);
        }
        if self.builds_library() {
            self.library_module("_export");
        }
        #[cfg(test)]
        if self.purpose == Purpose::CheckLibrary {
            for path in Library::iter().filter(|path| path.ends_with(".py") && !path.starts_with("_systems/"))
            {
                let id = self.library_module(&module_name(&path)).unwrap();
                self.modules.table[id].is_checked_whole = true;
            }
        }
        self.add_offers();
        let mut edges = Edges::default();
        while edges.len() < self.modules.table.len() {
            let found = self.follow_imports(ModuleId::new(edges.len()));
            edges.push(found);
        }
        self.diagnostics.extend(find_cycles(&mut self.modules, &edges, self.is_standard));
    }

    fn add_offers(&mut self) {
        let wanted = self.findings.compiled.clone();
        let found: Vec<_> =
            wanted.iter().filter_map(|(name, used)| Some((self.program_module(name)?, used))).collect();
        if found.is_empty() {
            return;
        }
        let text = offers::source(found.into_iter().map(|(id, used)| (&self.modules.table[id], used)));
        let id = self.add(offers::NAME, Path::new(offers::NAME), Ok(text.into_bytes()), Origin::Program);
        let registry = self.add_interpreted(offers::REGISTRY.1);
        self.modules.program_names.extend([(offers::NAME.into(), id), (offers::REGISTRY.0.into(), registry)]);
        python_classes::import_first(&mut self.modules.table[Modules::ENTRY].body, offers::NAME);
    }

    /// Rewrites the classes that Python is to make, after it has noted what they mention.
    fn demand(&mut self) -> Option<Demand> {
        let has_python = self.modules.table.values().any(|module| module.origin == Origin::Extension);
        let found = (has_python && self.may_interpret).then(|| python_classes::find(&self.modules));
        let Some(found) = found.filter(|found| !found.classes.is_empty()) else {
            return Demand::of(&self.modules);
        };
        let (builder, helpers) = (python_classes::BUILDER, python_classes::HELPERS);
        let ids = [self.add_interpreted(builder.1), self.library_module(helpers.1)?];
        self.modules.program_names.extend([builder.0, helpers.0].map(str::to_owned).into_iter().zip(ids));
        let mut demand = Demand::of(&self.modules)?;
        for id in self.modules.table.ids() {
            let module = &mut self.modules.table[id];
            let (file, ranges) = (module.file, found.classes.iter().filter(|(owner, _)| *owner == id));
            if ranges.clone().next().is_some() {
                demand.possible.extend(python_classes::rewrite(
                    id,
                    module,
                    &self.sources.file(file).text,
                    &found,
                ));
            }
            self.diagnostics.retain(|error| {
                let is_inside = ranges.clone().any(|(_, range)| range.contains(error.span.start.into()));
                error.code != Code::Metaclass || error.span.file != file || !is_inside
            });
        }
        Some(demand)
    }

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
            is_interpreted: false,
            offers: Vec::new(),
            settled: Settled::default(),
            python_classes: Vec::new(),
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
        if self.findings.failures.contains_key(name) {
            return None;
        }
        let in_library = package.is_some_and(|package| self.modules.table[package].origin == Origin::Library);
        let own = if in_library || UNSHADOWED.contains(&name) {
            None
        } else {
            self.extension(name).or_else(|| self.source_file(name))
        };
        let is_public = !name.starts_with('_') && !name.contains("._") || name == "__future__";
        let may_be_library =
            is_public && (package.is_none() || in_library) && !self.findings.shared.contains(name);
        let id = own
            .or_else(|| self.library_module(may_be_library.then_some(name)?))
            .or_else(|| self.interpreted_module(name, package))
            .or_else(|| self.namespace(name))?;
        self.modules.program_names.insert(name.to_owned(), id);
        Some(id)
    }

    /// Among them are all that share this module's top package.
    fn extensions_near(&self, name: &str) -> Vec<Extension> {
        self.loader.extensions(top_of(name))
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
        if self.may_interpret && self.loader.is_listed(name) {
            return Some(self.add_interpreted(name));
        }
        Some(self.add(name, &path, contents, Origin::Program))
    }

    /// Whether one inside an interpreted package exists is learnt with the rest of the closure.
    fn interpreted_module(&mut self, name: &str, package: Option<ModuleId>) -> Option<ModuleId> {
        let is_known = || match package {
            Some(package) => self.modules.table[package].is_interpreted,
            None => cpython::has_module(name, self.system),
        };
        (self.may_interpret && (is_known() || self.loader.is_in_package(name)))
            .then(|| self.add_interpreted(name))
    }

    fn add_interpreted(&mut self, name: &str) -> ModuleId {
        let id = self.add(name, Path::new(name), Ok(Vec::new()), Origin::Extension);
        self.modules.table[id].is_interpreted = true;
        id
    }

    fn note_offers(&mut self, id: ModuleId) {
        let module = &mut self.modules.table[id];
        if module.origin == Origin::Extension && !module.is_interpreted && module.offers.is_empty() {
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

    /// Of an interpreted module, or of a package that holds it.
    fn failure_of(&self, name: &str) -> Option<&String> {
        let mut ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
        ends.find_map(|end| self.findings.failures.get(&name[..end]))
    }

    fn presence(&mut self, name: &str) -> Presence {
        let Some(id) = self.program_module(name) else {
            return if cpython::has_module(top_of(name), self.system) && self.failure_of(name).is_none() {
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

    fn imported(&mut self, importer: Origin, name: &str) -> Option<ModuleId> {
        match importer {
            Origin::Program => self.program_module(name),
            Origin::Library => self.library_module(name),
            Origin::Extension => self.library_module(name).filter(|_| !name.starts_with('_')),
        }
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
            let is_idle = origin == Origin::Program && self.is_for_interpreter(id, &import);
            let could_interpret = self.may_interpret;
            self.may_interpret &= !is_idle;
            let found = self.imported(origin, &import.module);
            let may_interpret = std::mem::replace(&mut self.may_interpret, could_interpret);
            let Some(source) = found else {
                // The library may have only part of a package.
                let top = top_of(&import.module);
                if may_interpret
                    && origin == Origin::Program
                    && Modules::is_standard(top)
                    && cpython::has_module(top, self.system)
                {
                    self.findings.shared.insert(top.to_owned());
                }
                if origin != Origin::Extension && !is_idle && self.missing.insert(import.module.clone()) {
                    self.diagnostics.push(self.not_found(&import, span(file, &import.range)));
                }
                continue;
            };
            // Arrays are much to parse, so `postyp` does not import them for those who want only its numbers.
            let names_arrays =
                import.names.is_empty() || import.names.iter().any(|name| name == "Array" || name == "*");
            let needs_arrays =
                import.module == "postyp" && names_arrays || import.module.starts_with("_array.");
            let is_opaque = self.modules.table[source].is_interpreted;
            let inner =
                |name| (!is_opaque).then(|| self.imported(origin, &format!("{}.{name}", import.module)))?;
            let submodules = import.names.iter().map(inner);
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
        let is_inside = || self.roots.iter().any(|folder| self.loader.list(&folder.join(root)).is_some());
        let is_manifest = self.is_manifest(importer == Modules::ENTRY)
            && self.sources.file(module.file).path.ends_with("__init__.py");
        let is_unused = || {
            let mentioned = roles::mentioned_names(&module.body);
            import.bound.iter().all(|name| name != "*" && !mentioned.contains(name.as_str()))
        };
        (is_manifest || self.builds_library() && self.purpose != Purpose::Check)
            && !is_inside()
            && !Modules::is_standard(root)
            && is_unused()
    }

    /// A hint, if the name may be misspelt.
    fn nearest_module(&self, name: &str) -> Option<String> {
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
        did_you_mean(name, known.iter().map(String::as_str))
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
        if let Some(cause) = self.failure_of(name) {
            let error =
                Diagnostic::new(Code::ModuleNotFound, span, format!("cannot import `{name}`: {cause}"));
            let lacking =
                cause.rsplit_once("there is no module `").map(|(_, rest)| top_of(rest.trim_end_matches('`')));
            let is_foreign = |top: &&str| {
                *top != top_of(name) && !top.starts_with('_') && !cpython::has_module(top, self.system)
            };
            let hint = lacking
                .filter(is_foreign)
                .map(|top| format!("run `postc add` for the package that has `{top}`"))
                .or_else(|| self.nearest_module(name).filter(|_| cause.starts_with("there is no module")));
            return Diagnostic { hint, ..error };
        }
        if cpython::has_module(top_of(name), self.system) && !Modules::is_standard(top_of(name)) {
            return Diagnostic::new(
                Code::ModuleNotFound,
                span,
                format!("postc does not have the standard module `{name}`"),
            )
            .with_hint(if self.is_standard {
                "under `--standard` there are only the modules of docs/modules.md"
            } else {
                "bare metal has no interpreter, and so only the modules of docs/modules.md"
            });
        }
        let hint = self.nearest_module(name).unwrap_or_else(|| {
            "give `--search-path DIR` for code that is kept elsewhere, such as site-packages, or run `postc add` \
             for a package"
                .to_owned()
        });
        Diagnostic::new(Code::ModuleNotFound, span, format!("cannot find module `{name}`")).with_hint(hint)
    }
}
