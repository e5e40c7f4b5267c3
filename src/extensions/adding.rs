//! From a package's name to the entries of `pyproject.toml` that build its extension modules.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexSet;
use toml::Value;

use super::discover::{Build, Notes};
use super::generated::Workshop;
use super::sdist::Sdist;
use super::{Module, cython, manifest, stand_ins};
use crate::error::{Error, Result};
use crate::toolchain::Cache;

/// Flags that postc chooses itself, for each target.
const DROPPED_FLAGS: [&str; 12] = [
    "-fno-lto",
    "-O",
    "-g",
    "-W",
    "-w",
    "-fPIC",
    "-fpic",
    "-flto",
    "-fvisibility",
    "-march=",
    "-mtune=",
    "-pthread",
];
/// Part of the C library on every target, or added for C++.
const IMPLIED_LIBRARIES: [&str; 7] = ["c", "dl", "m", "pthread", "rt", "stdc++", "util"];
/// They serve debugging under CPython.
const DROPPED_DIRECTIVES: [&str; 4] =
    ["linetrace", "profile", "emit_code_comments", "freethreading_compatible"];
const MOST_HELPERS: usize = 8;

pub struct Package {
    /// `name==version`
    pub requirement: String,
    /// Each module's name, and its `[[tool.postc.ext-modules]]` table.
    pub entries: Vec<(String, String)>,
    /// Likewise, the package's own Python modules that those import. Cython can compile them as they are.
    pub helpers: Vec<(String, String)>,
    pub warnings: IndexSet<String>,
}

impl Package {
    pub fn fetch(wanted: &str, cache: &Cache) -> Result<Self> {
        let sdist = Sdist::resolve(wanted, cache)?;
        let workshop = Workshop::run(&sdist, cache)?;
        let build = &workshop.build;
        if build.modules.is_empty() {
            return Err(Error::failed(format!("{} builds no extension module", sdist.requirement))
                .with_hint("postc compiles a package's C, C++ and Cython, not its Python"));
        }
        let warn = |file: &PathBuf| {
            format!("its build changes `{}`; postc compiles that file as it came", file.display())
        };
        let (requirement, warnings) =
            (sdist.requirement.clone(), workshop.changed.iter().map(warn).collect());
        let mut package = Self { requirement, entries: Vec::new(), helpers: Vec::new(), warnings };
        let reader = Reader { root: sdist.folder(cache), tree: workshop.tree.clone(), build };
        for notes in &build.modules {
            let mut entry = Entry::new(&notes.name, &sdist);
            entry.put("generated", (!workshop.made.is_empty()).then_some(true));
            reader.describe(notes, &mut entry, &mut package.warnings)?;
            package.entries.push((notes.name.clone(), entry.0));
        }
        package.find_helpers(&sdist, cache)?;
        Ok(package)
    }

    /// The tables of the extensions, and of the helpers that `keeps` picks.
    pub fn tables(&self, keeps: impl Fn(&str) -> bool) -> String {
        let all = self.entries.iter().chain(self.helpers.iter().filter(|(name, _)| keeps(name)));
        all.map(|(_, table)| table.as_str()).collect::<Vec<_>>().join("\n")
    }

    fn find_helpers(&mut self, sdist: &Sdist, cache: &Cache) -> Result<()> {
        let root = sdist.folder(cache);
        for next in 0..self.entries.len() + MOST_HELPERS {
            let modules = manifest::parse(&self.tables(|_| true)).map_err(Error::failed)?;
            let Some(module) = modules.get(next) else { break };
            for name in unknown_imports(module, &modules, cache)? {
                let file = format!("{}.py", name.replace('.', "/"));
                let mut found = module.python_roots(cache).into_iter().map(|folder| folder.join(&file));
                if let Some(path) = found.find(|path| path.is_file())
                    && name.starts_with(&format!("{}.", module.top()))
                    && self.helpers.len() < MOST_HELPERS
                {
                    let mut entry = Entry::new(&name, sdist);
                    entry.put_list("sources", path.strip_prefix(&root).map(text_of));
                    // Cython would enforce annotations, which Python does not.
                    entry.put("cython-directives", Some(BTreeMap::from([("annotation_typing", false)])));
                    self.helpers.push((name, entry.0));
                }
            }
        }
        Ok(())
    }
}

/// The modules that an extension's sources import, and that neither postc nor `others` has.
pub fn unknown_imports(module: &Module, others: &[Module], cache: &Cache) -> Result<Vec<String>> {
    let stand_ins = stand_ins::names();
    let is_known = |name: &String| stand_ins.contains(name) || others.iter().any(|other| other.name == *name);
    Ok(module.outline(cache)?.imports.into_iter().filter(|name| !is_known(name)).collect())
}

fn text_of(path: &Path) -> String {
    if path.as_os_str().is_empty() { ".".to_owned() } else { path.to_string_lossy().into_owned() }
}

struct Entry(String);

impl Entry {
    const WIDTH: usize = 100;

    fn new(name: &str, sdist: &Sdist) -> Self {
        let mut entry = Self("[[tool.postc.ext-modules]]\n".to_owned());
        for (key, value) in [("name", name), ("sdist", &sdist.requirement), ("sha256", &sdist.sha256)] {
            entry.put(key, Some(value));
        }
        entry
    }

    fn put(&mut self, key: &str, value: Option<impl Into<Value>>) {
        value.into_iter().for_each(|value| _ = writeln!(self.0, "{key} = {}", value.into()));
    }

    fn put_list(&mut self, key: &str, values: impl IntoIterator<Item = impl Into<Value>>) {
        let items: Vec<String> = values.into_iter().map(|value| value.into().to_string()).collect();
        let line = format!("{key} = [{}]\n", items.join(", "));
        if line.len() > Self::WIDTH {
            _ = writeln!(self.0, "{key} = [\n    {},\n]", items.join(",\n    "));
        } else if !items.is_empty() {
            self.0 += &line;
        }
    }
}

struct Reader<'a> {
    /// The archive's files as they came, and as the build left them.
    root: PathBuf,
    tree: PathBuf,
    build: &'a Build,
}

impl Reader<'_> {
    /// A path of the build, relative to the archive's root if it is inside.
    fn inside(&self, path: &Path) -> Option<PathBuf> {
        let mut normal = PathBuf::new();
        for part in self.tree.join(path).components() {
            if part == Component::ParentDir { _ = normal.pop() } else { normal.push(part) }
        }
        Some(normal.strip_prefix(&self.tree).ok()?.to_owned())
    }

    fn describe(&self, notes: &Notes, entry: &mut Entry, warnings: &mut IndexSet<String>) -> Result<()> {
        let (mut sources, mut directives) = (Vec::new(), BTreeMap::new());
        let (mut folders, mut macros) = (notes.include_dirs.clone(), notes.macros.clone());
        for source in &notes.sources {
            let is_its = |output: &Path| self.inside(output) == self.inside(source);
            let translation = self.build.cython.iter().find(|translation| is_its(&translation.output));
            let beside = self.tree.join(source).with_extension("pyx");
            let original = match translation {
                Some(translation) => {
                    directives.extend(translation.directives.clone());
                    folders.extend(translation.include_dirs.iter().cloned());
                    &translation.source
                }
                None if beside.exists() && cython::is_output(&self.tree.join(source)) => {
                    // Before version 3, Cython read Python 2 unless the file said otherwise.
                    if fs::read(self.tree.join(source))
                        .is_ok_and(|text| text.starts_with(b"/* Generated by Cython 0."))
                    {
                        directives.insert("language_level".to_owned(), "2".into());
                    }
                    &beside
                }
                None => source,
            };
            sources.push(self.inside(original).ok_or_else(|| {
                Error::failed(format!(
                    "`{}` needs `{}`, which is outside its package",
                    notes.name,
                    source.display()
                ))
            })?);
        }
        let mut flags = Vec::new();
        let mut given = notes.flags.iter().flat_map(|flag| flag.split_whitespace());
        while let Some(flag) = given.next() {
            let mut value = || if flag.len() == 2 { given.next().unwrap_or_default() } else { &flag[2..] };
            if flag.starts_with("-D") {
                macros.push(value().splitn(2, '=').map(str::to_owned).collect());
            } else if flag.starts_with("-I") {
                folders.push(value().into());
            } else if !DROPPED_FLAGS.iter().any(|start| flag.starts_with(start)) {
                flags.push(flag);
            }
        }
        for folder in folders.iter().filter(|folder| self.inside(folder).is_none()) {
            let shown = folder.to_string_lossy();
            if let Some((_, package)) = shown.split_once("/tools/").and_then(|(_, rest)| rest.split_once('/'))
            {
                warnings.extend(
                    (!package.starts_with("Cython"))
                        .then(|| format!("it needs another package's headers: `{package}`")),
                );
            }
        }
        directives.retain(|name, value| match name.as_str() {
            "language_level" => value.as_str() == Some("2"),
            _ => !DROPPED_DIRECTIVES.contains(&name.as_str()) && !name.starts_with("warn"),
        });
        let has_cython = sources.iter().any(|source| cython::is_source(source));
        let folders = folders
            .iter()
            .filter_map(|folder| self.inside(folder))
            .filter(|folder| self.tree.join(folder).is_dir());
        let package_dir = self.package_dir(&notes.name);

        entry.put_list("sources", sources.iter().map(|source| text_of(source)));
        entry
            .put("stub", self.stub(&notes.name, package_dir.as_deref(), &sources).map(|stub| text_of(&stub)));
        entry.put("package-dir", package_dir.map(|folder| text_of(&folder)));
        entry.put("language", notes.language.as_deref().filter(|&language| has_cython && language == "c++"));
        entry.put_list("include-dirs", folders.map(|folder| text_of(&folder)).collect::<IndexSet<_>>());
        entry.put_list(
            "define-macros",
            macros.into_iter().filter(|parts| !parts[0].starts_with("CYTHON_TRACE")).collect::<IndexSet<_>>(),
        );
        entry.put_list("extra-compile-args", flags);
        entry.put_list(
            "libraries",
            notes.libraries.iter().map(String::as_str).filter(|name| !IMPLIED_LIBRARIES.contains(name)),
        );
        entry.put("cython-directives", Some(directives).filter(|directives| !directives.is_empty()));
        Ok(())
    }

    /// The folder that holds the module's top package, unless that is the root.
    fn package_dir(&self, module: &str) -> Option<PathBuf> {
        let (top, folders) = (module.split('.').next()?, &self.build.package_dirs);
        let own = folders.get(top).filter(|folder| folder.ends_with(top)).and_then(|folder| folder.parent());
        self.inside(own.or(folders.get("").map(PathBuf::as_path))?)
            .filter(|folder| !folder.as_os_str().is_empty())
    }

    fn stub(&self, module: &str, package_dir: Option<&Path>, sources: &[PathBuf]) -> Option<PathBuf> {
        let (path, stem) = (module.replace('.', "/"), module.rsplit('.').next()?);
        let names =
            [format!("{path}.pyi"), format!("{path}/__init__.pyi"), format!("{path}-stubs/__init__.pyi")];
        let in_package = names.into_iter().map(|name| package_dir.unwrap_or(Path::new("")).join(name));
        let beside = sources.iter().map(|source| source.with_file_name(format!("{stem}.pyi")));
        in_package.chain(beside).find(|stub| self.root.join(stub).is_file())
    }
}
