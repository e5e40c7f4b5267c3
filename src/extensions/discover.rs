//! Runs a package's build script to learn how it would compile its extension modules for a target.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::disguise::{self, Disguise};
use super::{cython, pip};
use crate::error::{Context, Error, Result};
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{Cache, Key, Toolchain, find};

const SCRIPT: &str = include_str!("scripts/discover.py");
const LEGACY_BACKEND: &str = "setuptools.build_meta:__legacy__";
const SHOWN_LINES: usize = 30;
const BY_HAND: &str = "list its modules in pyproject.toml by hand, as docs/extensions.md describes";

/// Paths inside the archive are relative to its root.
#[derive(Deserialize)]
pub struct Build {
    pub modules: Vec<Notes>,
    pub cython: Vec<Translation>,
    /// From a package, or the empty name, to its folder.
    pub package_dirs: BTreeMap<String, PathBuf>,
    /// The environment variables that the script read.
    pub variables: Vec<String>,
    /// What it made in the end, with an empty file for each extension.
    pub wheel: Option<PathBuf>,
}

#[derive(Deserialize)]
pub struct Notes {
    pub name: String,
    pub sources: Vec<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<Vec<String>>,
    pub flags: Vec<String>,
    pub libraries: Vec<String>,
    pub language: Option<String>,
}

#[derive(Deserialize)]
pub struct Translation {
    pub source: PathBuf,
    pub output: PathBuf,
    pub include_dirs: Vec<PathBuf>,
    pub directives: BTreeMap<String, toml::Value>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
struct Project {
    build_system: BuildSystem,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
struct BuildSystem {
    requires: Vec<String>,
    build_backend: Option<String>,
    backend_path: Vec<PathBuf>,
}

/// Every file below a folder, relative to it.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let pattern = format!("{}/**/*", glob::Pattern::escape(&folder.to_string_lossy()));
    let files = glob::glob(&pattern).into_iter().flatten().flatten().filter(|path| path.is_file());
    files.filter_map(|path| Some(path.strip_prefix(folder).ok()?.to_owned())).collect()
}

/// What a build's answer depends on, besides the archive and the variables that it reads.
pub fn identity(toolchain: &Toolchain) -> Key {
    disguise::identity(toolchain).with(SCRIPT)
}

/// `tree` is a copy of the source archive, which the build may change, as it may the folder that holds it.
pub fn run_build(requirement: &str, tree: &Path, toolchain: &Toolchain) -> Result<Build> {
    let text = fs::read_to_string(tree.join("pyproject.toml")).unwrap_or_default();
    let project: Project = toml::from_str(&text).cannot("read", Path::new("the package's pyproject.toml"))?;
    let BuildSystem { mut requires, build_backend, backend_path } = project.build_system;
    let backend = match build_backend {
        Some(name) if name.starts_with("setuptools") || !backend_path.is_empty() => name,
        Some(name) if !tree.join("setup.py").exists() => {
            let cause = format!("{requirement} is built by `{name}`, and postc reads only setuptools builds");
            return Err(Error::failed(cause).with_hint(BY_HAND));
        }
        _ => LEGACY_BACKEND.to_owned(),
    };
    requires.push("setuptools".to_owned());

    let (cache, python, target) = (&toolchain.cache, find::python()?, &*toolchain.compiler.target.name);
    let scratch = cache.scratch()?;
    let disguise = Disguise::new(toolchain, &python, scratch.path(), tree.parent().unwrap_or(tree))?;
    let script = Script { requirement, target, tree, backend, backend_path, python, disguise, cache };
    let files: Vec<PathBuf> = files_under(tree).into_iter().map(|file| tree.join(file)).collect();
    let stale: Vec<_> =
        files.iter().filter(|file| file.with_extension("pyx").exists() && cython::is_output(file)).collect();
    if stale.is_empty() {
        return script.run_all(requires);
    }
    // With Cython at hand and its old output aside, most builds run it, and so tell its options.
    let aside = |file: &Path| file.with_added_extension("aside");
    stale.iter().try_for_each(|file| fs::rename(file, aside(file)).cannot("move", file))?;
    if let Ok(build) = script.run_all([&requires[..], &["cython".to_owned()]].concat())
        && !build.cython.is_empty()
    {
        return Ok(build);
    }
    stale.iter().try_for_each(|file| fs::rename(aside(file), file).cannot("restore", file))?;
    _ = fs::remove_dir_all(tree.join("build"));
    script.run_all(requires)
}

struct Script<'a> {
    requirement: &'a str,
    target: &'a str,
    tree: &'a Path,
    backend: String,
    backend_path: Vec<PathBuf>,
    python: PathBuf,
    disguise: Disguise,
    cache: &'a Cache,
}

impl Script<'_> {
    fn run_all(&self, mut requires: Vec<String>) -> Result<Build> {
        requires.extend(self.run::<Vec<String>>("requires", &requires)?);
        self.run("modules", &requires)
    }

    fn run<T: DeserializeOwned>(&self, task: &str, requires: &[String]) -> Result<T> {
        let site = self.cache.path("tools", Key::new().with_all(requires).with_all([&self.python]));
        self.cache.ensure(&site, |staged| pip::install(requires, staged))?;
        let answer = self.tree.with_file_name(format!("{task}.json"));
        let mut command = Command::new(&self.python);
        command.args(["-B", "-S", "-c", SCRIPT, task, &self.backend]).arg(&answer).current_dir(self.tree);
        command.arg(&self.disguise.folder);
        command.args(self.backend_path.iter().map(|folder| self.tree.join(folder))).arg(site);
        command.env("TMPDIR", self.tree.with_file_name(""));
        self.disguise.put_on(&mut command);
        let subject = format!("the build script of {} for {}", self.requirement, self.target);
        let outcome = process::with_progress(&format!("running {subject}"), || process::run(&mut command))?;
        self.disguise.check_programs_ran(self.requirement).map_err(|error| error.with_hint(BY_HAND))?;
        outcome.map_err(|Complaint(output)| {
            // The cause is at the end of a traceback.
            let lines: Vec<_> = output.trim_end().lines().collect();
            let end = lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n");
            Error::failed(format!("{subject} failed")).with_details(end).with_hint(BY_HAND)
        })?;
        let text = fs::read_to_string(&answer).cannot("read", &answer)?;
        serde_json::from_str(&text).cannot("read", &answer)
    }
}
