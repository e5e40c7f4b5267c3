//! `[[tool.postc.ext-modules]]` in `pyproject.toml`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde::Deserialize;

use super::outline::Outline;
use super::sdist::{Sdist, check_requirement, is_word};
use super::{cython, generated};
use crate::config;
use crate::error::{Context, Error, Result};
use crate::toolchain::Cache;

#[derive(Debug, Default)]
pub struct Manifest {
    pub path: Option<PathBuf>,
    pub modules: Vec<Module>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Module {
    pub name: String,
    sdist: Option<String>,
    sha256: Option<String>,
    pub sources: Vec<String>,
    stub: Option<PathBuf>,
    #[serde(default)]
    include_dirs: Vec<PathBuf>,
    /// Each is `[name]` or `[name, value]`.
    #[serde(default)]
    pub define_macros: Vec<Vec<String>>,
    #[serde(default)]
    pub extra_compile_args: Vec<String>,
    #[serde(default)]
    pub libraries: Vec<String>,
    #[serde(default)]
    pub library_dirs: Vec<PathBuf>,
    language: Option<String>,
    #[serde(default)]
    pub cython_directives: BTreeMap<String, toml::Value>,
    /// Whether it needs files that the archive's build script makes.
    #[serde(default)]
    generated: bool,
    /// The folder that holds the module's top package.
    pub package_dir: Option<PathBuf>,
    /// The manifest's folder.
    #[serde(skip)]
    folder: PathBuf,
}

impl Manifest {
    /// Reads the nearest `pyproject.toml` at or above a file. Having none is like having an empty one.
    pub fn nearest(entry: &Path) -> Result<Self> {
        let Some(path) = config::nearest(entry.parent().unwrap_or(entry))? else {
            return Ok(Self::default());
        };
        let mut modules = config::read(&path, parse)?;
        for module in &mut modules {
            module.folder = path.with_file_name("");
        }
        Ok(Self { path: Some(path), modules })
    }
}

pub(super) fn parse(text: &str) -> std::result::Result<Vec<Module>, String> {
    let modules = config::parse::<Module>(text)?.ext_modules;
    for (index, module) in modules.iter().enumerate() {
        let is_repeated = modules[..index].iter().any(|earlier| earlier.name == module.name);
        if let Some(fault) = if is_repeated { Some("it is listed twice") } else { module.fault() } {
            return Err(format!("extension `{}`: {fault}", module.name));
        }
    }
    Ok(modules)
}

impl Module {
    fn fault(&self) -> Option<&'static str> {
        let is_digest = |text: &str| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(if !self.name.split('.').all(|part| is_word(part, "_")) {
            "`name` must be an import name in ASCII, such as `markupsafe._speedups`"
        } else if self.sources.is_empty() {
            "`sources` is empty"
        } else if self.sdist.is_some() != self.sha256.is_some() {
            "`sdist` and `sha256` go together; the package's index lists the SHA-256 of its source archive"
        } else if !self
            .sdist
            .as_deref()
            .is_none_or(|sdist| sdist.contains("==") && check_requirement(sdist).is_ok())
        {
            "`sdist` must name one version, such as `markupsafe==3.0.4`"
        } else if !self.sha256.as_deref().is_none_or(is_digest) {
            "`sha256` must be 64 hexadecimal digits"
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

    fn generated(&self, cache: &Cache) -> Option<PathBuf> {
        self.sdist().filter(|_| self.generated).map(|sdist| generated::folder(&sdist, cache))
    }

    /// Where headers are looked for. Generated files count as being in the archive, beside the others.
    pub fn include_folders(&self, cache: &Cache) -> IndexSet<PathBuf> {
        let mut folders: IndexSet<_> =
            self.include_dirs.iter().map(|folder| Path::new(".").join(folder)).collect();
        if let Some(generated) = self.generated(cache) {
            let of_sources = self.sources.iter().map(|source| Path::new(".").join(source).with_file_name(""));
            folders.extend(of_sources);
            folders = folders.into_iter().flat_map(|folder| [generated.join(&folder), folder]).collect();
        }
        folders
    }

    /// Whether it is a module of a package's Python half, which CPython needs no compiler for.
    pub fn is_plain_python(&self) -> bool {
        self.sdist.is_some() && self.sources.iter().all(|source| source.ends_with(".py"))
    }

    pub fn is_cxx(&self) -> bool {
        self.language.as_deref() == Some("c++")
    }

    /// The files that `sources` match, relative to the root.
    pub fn source_paths(&self, cache: &Cache) -> Result<IndexSet<PathBuf>> {
        self.sdist().filter(|_| self.generated).map_or(Ok(()), |sdist| generated::ensure(&sdist, cache))?;
        let mut paths = IndexSet::new();
        for pattern in &self.sources {
            let mut found = expand(&self.root(cache), pattern);
            if let Some(folder) = self.generated(cache) {
                found.extend(expand(&folder, pattern).into_iter().map(|path| folder.join(path)));
            }
            if found.is_empty() {
                return Err(self.no_such("sources", Path::new(pattern), cache));
            }
            paths.extend(found);
        }
        Ok(paths)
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
        let Some((project, _)) = self.sdist.as_ref().and_then(|sdist| sdist.split_once("==")) else {
            return Vec::new();
        };
        let names = [self.top(), self.top().trim_matches('_'), project.trim()];
        names.map(|name| name.replace('-', "_").to_lowercase()).into()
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

    fn sdist(&self) -> Option<Sdist> {
        Some(Sdist::new(self.sdist.as_ref()?, self.sha256.as_ref()?))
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
        match &self.stub {
            Some(stub) if !self.root(cache).join(stub).is_file() => Err(self.no_such("stub", stub, cache)),
            _ => Ok(()),
        }
    }

    fn no_such(&self, key: &str, path: &Path, cache: &Cache) -> Error {
        Error::failed(format!("extension `{}`: no file matches `{}`", self.name, path.display())).with_hint(
            format!("correct `{key}` in pyproject.toml; it is relative to `{}`", self.root(cache).display()),
        )
    }
}

fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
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
        assert_eq!(parse(&text.replace('\n', "\r\n")).unwrap()[0].name, "a.b");
        assert!(parse("").unwrap().is_empty());
    }

    #[test]
    fn each_fault_is_named() {
        let digest = format!("sha256 = '{}'", "0".repeat(64));
        for (more, wanted) in [
            ("include_dirs = []", "unknown key `include_dirs`; the nearest known one is `include-dirs`"),
            ("sdist = 'a==1'", "go together"),
            (&format!("sdist = 'a>=1'\n{digest}"), "one version"),
            (&format!("sdist = '--index-url=x==1'\n{digest}"), "one version"),
            ("sdist = 'a==1'\nsha256 = 'abc'", "64 hexadecimal"),
            ("define-macros = [[]]", "define-macros"),
            (MODULE, "twice"),
        ] {
            let message = parse(&format!("{MODULE}{more}")).unwrap_err();
            assert!(message.contains(wanted), "{message}");
        }
        assert!(parse(&MODULE.replace("a.b", "a b")).unwrap_err().contains("import name"));
    }
}
