//! `[[tool.postc.ext-modules]]` and `[[tool.postc.packages]]` in `pyproject.toml`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Form, is_word, normalized};
use super::outline::Outline;
use super::{Recipe, cython, wheel};
use crate::config;
use crate::error::{Context, Error, Result};
use crate::toolchain::{Bundled, Cache, FOR_EXTENSIONS, Toolchain};

#[derive(Debug, Default)]
pub struct Manifest {
    pub path: Option<PathBuf>,
    pub modules: Vec<Module>,
    pub packages: Vec<Package>,
    pub c_libraries: Vec<config::CLibrary>,
    pub tiers: Tiers,
}

/// The keys that say what the interpreter runs. A `*` in a name of the first two stands for anything.
#[derive(Debug, Default)]
pub struct Tiers {
    pub interpreted: Vec<String>,
    pub include: Vec<String>,
    pub native_only: Vec<String>,
}

/// A pure wheel, or a source archive whose build script says for each target what the package has.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Package {
    sdist: Option<String>,
    wheel: Option<String>,
    sha256: String,
    /// The first parts of its modules' names. It is fetched only for a program that imports one.
    top_level: Vec<String>,
    /// Extensions that are not to be built.
    #[serde(default)]
    pub leave_out: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Module {
    pub name: String,
    pub(super) sdist: Option<String>,
    pub(super) sha256: Option<String>,
    pub sources: Vec<String>,
    pub(super) stub: Option<PathBuf>,
    #[serde(default)]
    pub(super) include_dirs: Vec<PathBuf>,
    /// Each is `[name]` or `[name, value]`.
    #[serde(default)]
    pub define_macros: Vec<Vec<String>>,
    #[serde(default)]
    pub extra_compile_args: Vec<String>,
    #[serde(default)]
    pub libraries: Vec<String>,
    #[serde(default)]
    pub library_dirs: Vec<PathBuf>,
    pub(super) language: Option<String>,
    #[serde(default)]
    pub cython_directives: BTreeMap<String, toml::Value>,
    /// Whether it needs files that the archive's build script makes or changes.
    #[serde(default)]
    pub(super) generated: bool,
    /// The folder that holds the module's top package.
    pub package_dir: Option<PathBuf>,
    /// Whether a build script describes it, which was shown none of this machine's libraries.
    #[serde(skip)]
    pub(super) is_scripted: bool,
    /// The manifest's folder.
    #[serde(skip)]
    pub(super) folder: PathBuf,
}

impl Manifest {
    /// Reads the nearest `pyproject.toml` at or above a file. Having none is like having an empty one.
    pub fn nearest(entry: &Path) -> Result<Self> {
        let Some(path) = config::nearest(entry.parent().unwrap_or(entry))? else {
            return Ok(Self::default());
        };
        Ok(config::read(&path, parse)?.at(path))
    }

    /// What the file at this whole path would say with this text.
    pub fn of_text(text: &str, path: &Path) -> Result<Self> {
        Ok(parse(text).cannot("read", path)?.at(path.to_owned()))
    }

    fn at(mut self, path: PathBuf) -> Self {
        for module in &mut self.modules {
            module.folder = path.with_file_name("");
        }
        Self { path: Some(path), ..self }
    }

    /// `name==version` of each archive that it names.
    pub fn pins(&self) -> IndexSet<String> {
        let listed = self.modules.iter().filter_map(Module::sdist);
        self.packages.iter().map(Package::archive).chain(listed).map(|it| it.requirement).collect()
    }

    /// Whether `interpreted` has this one of the program's modules.
    pub fn interprets(&self, name: &str) -> bool {
        self.tiers.interpreted.iter().flat_map(|text| glob::Pattern::new(text)).any(|it| it.matches(name))
    }

    pub fn lists(&self, name: &str) -> bool {
        self.modules.iter().any(|module| module.name == name)
    }
}

pub(super) fn parse(text: &str) -> std::result::Result<Manifest, String> {
    let table = config::parse::<Module, Package>(text)?;
    let (modules, packages) = (table.ext_modules, table.packages);
    for (index, module) in modules.iter().enumerate() {
        let is_repeated = modules[..index].iter().any(|earlier| earlier.name == module.name);
        if let Some(fault) = if is_repeated { Some("it is listed twice") } else { module.fault() } {
            return Err(format!("extension `{}`: {fault}", module.name));
        }
    }
    for (index, package) in packages.iter().enumerate() {
        let pin = package.archive().requirement;
        let is_repeated = packages[..index].iter().any(|earlier| earlier.project() == package.project());
        if let Some(fault) = if is_repeated { Some("it is listed twice") } else { package.fault() } {
            return Err(format!("package `{pin}`: {fault}"));
        }
    }
    let tiers =
        Tiers { interpreted: table.interpreted, include: table.include, native_only: table.native_only };
    let is_name = |name: &str| {
        name.split('.')
            .all(|part| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_-*".contains(c)))
    };
    let mut names = tiers.interpreted.iter().chain(&tiers.include).chain(&tiers.native_only);
    if let Some(name) = names.find(|name| !is_name(name)) {
        return Err(format!("`{name}` is not a module's name, such as `legacy.report` or `legacy.*`"));
    }
    Ok(Manifest { path: None, modules, packages, c_libraries: table.c_libraries, tiers })
}

/// The project that `name==version` names.
pub fn project_of(requirement: &str) -> String {
    normalized(requirement.split("==").next().unwrap_or_default())
}

/// The top-level modules, in lower case, that an archive may have if its extensions are under `top`.
fn likely_packages(requirement: &str, top: &str) -> [String; 3] {
    let project = requirement.split("==").next().unwrap_or_default().trim();
    [top, top.trim_matches('_'), project].map(|name| name.replace('-', "_").to_lowercase())
}

impl Package {
    pub fn of_wheel(archive: Archive, cache: &Cache) -> Self {
        let tops = wheel::top_level(&archive.folder(cache));
        Self::new(archive, tops)
    }

    pub fn of_sdist(archive: Archive, recipe: &Recipe) -> Self {
        let mut tops: Vec<_> = recipe.site.iter().flat_map(|site| wheel::top_level(site)).collect();
        tops.extend(recipe.modules.iter().map(|module| module.top().to_owned()));
        tops.sort();
        tops.dedup();
        Self::new(archive, tops)
    }

    fn new(archive: Archive, top_level: Vec<String>) -> Self {
        let named = |form| (archive.form == form).then(|| archive.requirement.clone());
        let (sdist, wheel) = (named(Form::Sdist), named(Form::Wheel));
        Self { sdist, wheel, sha256: archive.sha256, top_level, leave_out: Vec::new() }
    }

    fn fault(&self) -> Option<&'static str> {
        if self.sdist.is_some() == self.wheel.is_some() {
            return Some("it needs one of `sdist` and `wheel`");
        }
        self.archive().fault()
    }

    pub fn archive(&self) -> Archive {
        match &self.wheel {
            Some(pin) => Archive::new(Form::Wheel, pin, &self.sha256),
            None => Archive::new(Form::Sdist, self.sdist.as_deref().unwrap_or_default(), &self.sha256),
        }
    }

    pub fn project(&self) -> String {
        project_of(&self.archive().requirement)
    }

    /// Whether importing this top-level module may lead to one of its modules.
    pub fn may_have(&self, top: &str) -> bool {
        let is_likely = |own, pin| likely_packages(pin, own).contains(&top.to_lowercase());
        self.top_level
            .iter()
            .any(|own| own == top || self.sdist.as_ref().is_some_and(|pin| is_likely(own, pin)))
    }

    /// Its entry in `pyproject.toml`.
    pub fn table(&self) -> String {
        let Archive { form, requirement, sha256 } = self.archive();
        let key = if form == Form::Sdist { "sdist" } else { "wheel" };
        let list = |key, names: &[String]| format!("{key} = {}\n", toml::Value::from(names.to_vec()));
        let left_out =
            if self.leave_out.is_empty() { String::new() } else { list("leave-out", &self.leave_out) };
        let tops = list("top-level", &self.top_level);
        format!("[[tool.postc.packages]]\n{key} = \"{requirement}\"\nsha256 = \"{sha256}\"\n{tops}{left_out}")
    }

    pub(super) fn top_level(&self) -> &[String] {
        &self.top_level
    }
}

impl Module {
    fn fault(&self) -> Option<&'static str> {
        Some(if !self.name.split('.').all(|part| is_word(part, "_")) {
            "`name` must be an import name in ASCII, such as `markupsafe._speedups`"
        } else if self.sources.is_empty() {
            "`sources` is empty"
        } else if self.sdist.is_some() != self.sha256.is_some() {
            "`sdist` and `sha256` go together; the package's index lists the SHA-256 of its source archive"
        } else if let Some(fault) = self.sdist().and_then(|sdist| sdist.fault()) {
            fault
        } else if self.define_macros.iter().any(|parts| !matches!(parts.len(), 1 | 2)) {
            "each of `define-macros` must be `[\"NAME\"]` or `[\"NAME\", \"value\"]`"
        } else if self.generated && self.sdist.is_none() {
            "`generated` needs an `sdist`"
        } else if !matches!(self.language.as_deref(), None | Some("c" | "c++")) {
            "`language` must be `c` or `c++`"
        } else {
            return None;
        })
    }

    /// The first part of the name.
    pub fn top(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    /// The last part of the name.
    pub fn stem(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// `name==version` of its source archive.
    pub fn requirement(&self) -> Option<&str> {
        self.sdist.as_deref()
    }

    /// Whether it is a module of a package's Python half, which CPython needs no compiler for.
    pub fn is_plain_python(&self) -> bool {
        self.sdist.is_some() && self.sources.iter().all(|source| source.ends_with(".py"))
    }

    /// Those of its `libraries` that postc supplies.
    pub fn bundled(&self) -> impl Iterator<Item = &'static Bundled> {
        FOR_EXTENSIONS
            .iter()
            .filter(|it| self.is_scripted && self.libraries.iter().any(|name| name == it.name))
    }

    pub fn is_cxx(&self) -> bool {
        self.language.as_deref() == Some("c++")
    }

    /// The folder that it is compiled in: [`Self::root`], or that as the build script leaves it for this target.
    pub(super) fn build_root(&self, toolchain: &Toolchain) -> Result<PathBuf> {
        self.fetch(&toolchain.cache)?;
        let recipe = self.sdist().filter(|_| self.generated).map(|sdist| Recipe::of(&sdist, toolchain));
        Ok(recipe.transpose()?.and_then(|recipe| recipe.tree).unwrap_or_else(|| self.root(&toolchain.cache)))
    }

    /// The files that `sources` match, relative to `root`.
    pub fn source_paths(&self, root: &Path) -> Result<IndexSet<PathBuf>> {
        let mut paths = IndexSet::new();
        for pattern in &self.sources {
            let found = expand(root, pattern);
            if found.is_empty() {
                return Err(self.no_such("sources", Path::new(pattern), root));
            }
            paths.extend(found);
        }
        Ok(paths)
    }

    /// Whether both compile the same files in the same way.
    pub fn builds_like(&self, other: &Self) -> bool {
        let plain = |module: &Self| {
            let mut plain = Self { folder: PathBuf::new(), generated: false, ..module.clone() };
            plain.sources.sort();
            plain
        };
        plain(self) == plain(other)
    }

    pub(super) fn outline(&self, cache: &Cache) -> Result<Outline> {
        self.fetch(cache)?;
        let mut outline = Outline::default();
        let root = self.root(cache);
        for path in self.sources.iter().flat_map(|pattern| expand(&root, pattern)) {
            let bytes = fs::read(root.join(&path)).cannot("read", &path)?;
            match String::from_utf8_lossy(&bytes) {
                text if cython::is_source(&path) => outline.add_cython(&text, &self.name),
                text if text.contains("Py") => outline.add_c(&text, &self.name),
                _ => {}
            }
        }
        Ok(outline)
    }

    /// The names that the module appears to have.
    pub fn offers(&self, cache: &Cache) -> Vec<String> {
        self.outline(cache).unwrap_or_default().names.into_iter().collect()
    }

    /// The top-level modules that its source archive may have, in lower case.
    pub fn packages(&self) -> Vec<String> {
        self.sdist.iter().flat_map(|sdist| likely_packages(sdist, self.top())).collect()
    }

    /// The folders of its source archive that may hold those.
    pub fn python_roots(&self, cache: &Cache) -> Vec<PathBuf> {
        let above_sources = self.sources.iter().flat_map(|source| Path::new(source).ancestors().skip(1));
        let usual = ["", "src", "lib", "python"].map(Path::new);
        let folders: IndexSet<_> = match &self.package_dir {
            Some(folder) => [folder.as_path()].into(),
            None => usual.into_iter().chain(above_sources).collect(),
        };
        folders
            .into_iter()
            .filter(|_| self.sdist.is_some())
            .map(|folder| self.root(cache).join(folder))
            .collect()
    }

    /// Whether reading this file needs [`Self::fetch`] first.
    pub fn provides(&self, path: &Path, cache: &Cache) -> bool {
        self.sdist.is_some() && path.starts_with(self.root(cache))
            || self.stub(cache).as_deref() == Some(path)
    }

    fn sdist(&self) -> Option<Archive> {
        Some(Archive::new(Form::Sdist, self.sdist.as_ref()?, self.sha256.as_ref()?))
    }

    /// The folder that the module's paths are relative to. An sdist's exists only after [`Self::fetch`].
    pub fn root(&self, cache: &Cache) -> PathBuf {
        self.sdist().map_or_else(|| self.folder.clone(), |sdist| sdist.folder(cache))
    }

    pub fn stub(&self, cache: &Cache) -> Option<PathBuf> {
        self.stub.as_ref().map(|stub| self.root(cache).join(stub))
    }

    /// Makes sure that the module's files are on this machine.
    pub fn fetch(&self, cache: &Cache) -> Result<()> {
        self.sdist().map_or(Ok(()), |sdist| sdist.fetch(cache))?;
        let root = self.root(cache);
        match &self.stub {
            Some(stub) if !root.join(stub).is_file() => Err(self.no_such("stub", stub, &root)),
            _ => Ok(()),
        }
    }

    fn no_such(&self, key: &str, path: &Path, root: &Path) -> Error {
        Error::failed(format!("extension `{}`: no file matches `{}`", self.name, path.display()))
            .with_hint(format!("correct `{key}` in pyproject.toml; it is relative to `{}`", root.display()))
    }
}

/// The files that a path or a pattern names, relative to `root`.
pub fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    if root.join(pattern).is_file() {
        return vec![pattern.into()];
    }
    let pattern = Path::new(&glob::Pattern::escape(&root.to_string_lossy())).join(pattern);
    let matches = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten();
    matches.map(|path| path.strip_prefix(root).unwrap_or(&path).to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::parse;

    const MODULE: &str = "[[tool.postc.ext-modules]]\nname = 'a.b'\nsources = ['b.c']\n";

    #[test]
    fn other_tables_and_windows_habits_are_accepted() {
        let text = format!("\u{feff}[project]\nname = 'x'\n[tool.ruff]\nfix = true\n{MODULE}");
        assert_eq!(parse(&text.replace('\n', "\r\n")).unwrap().modules[0].name, "a.b");
        assert!(parse("").unwrap().modules.is_empty());
    }

    #[test]
    fn each_fault_is_named() {
        let digest = format!("sha256 = '{}'", "0".repeat(64));
        let package =
            |sdist| format!("[[tool.postc.packages]]\nsdist = '{sdist}'\n{digest}\ntop-level = ['a']\n");
        for (more, wanted) in [
            ("include_dirs = []", "unknown key `include_dirs`; the nearest known one is `include-dirs`"),
            ("sdist = 'a==1'", "go together"),
            (&format!("sdist = 'a>=1'\n{digest}"), "one version"),
            (&format!("sdist = '--index-url=x==1'\n{digest}"), "one version"),
            ("sdist = 'a==1'\nsha256 = 'abc'", "64 hexadecimal"),
            ("define-macros = [[]]", "define-macros"),
            (MODULE, "twice"),
            (&(package("a==1") + "wheel = 'a==1'"), "one of `sdist` and `wheel`"),
            (&package("a>=1"), "one version"),
            (&(package("a.b==1") + &package("A-b==2")), "package `A-b==2`: it is listed twice"),
        ] {
            let message = parse(&format!("{MODULE}{more}")).unwrap_err();
            assert!(message.contains(wanted), "{message}");
        }
        assert!(parse(&MODULE.replace("a.b", "a b")).unwrap_err().contains("import name"));
    }
}
