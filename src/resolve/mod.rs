//! Finds and parses a program's modules. Touches no file: it is handed a [`Loader`].

mod admit;
mod branches;
mod cpython;
mod cycles;
mod factories;
mod imports;
mod interpreted;
mod load;
mod offers;
mod platform;
mod python_classes;
mod roles;
pub(crate) mod scopes;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;
use rustc_hash::FxHashMap;

use crate::diagnostics::{FileId, Span};
use crate::ids::{Table, ids};
use crate::options::Artifact;

pub(crate) use cpython::modules as cpython_modules;
pub(crate) use factories::NAME_KEYWORD;
pub(crate) use imports::{import_source, is_guard, top_level_flag};
pub use interpreted::{Demand, Supply};
pub(crate) use load::load;
pub(crate) use roles::artifact_of;

/// The hint for what only the interpreter can run.
pub(crate) const INTERPRET: &str = "put this in a module that `interpreted` lists under `[tool.postc]`";

/// The files that a program is read from.
pub trait Loader {
    /// `Ok(None)` when there is no such file.
    fn read(&self, path: &Path) -> std::io::Result<Option<Vec<u8>>>;
    /// The names in a folder; `None` when it is not one.
    fn list(&self, path: &Path) -> Option<Vec<String>>;
    /// The file that a symbolic link leads to, or else the path itself. CPython imports from beside it.
    fn follow_links(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
    /// The extensions that are known once this top-level module is asked for. A package names its own only then.
    fn extensions(&self, _top: &str) -> Vec<Extension> {
        Vec::new()
    }
    /// The names that an extension module appears to have.
    fn native_names(&self, _extension: &str) -> Vec<String> {
        Vec::new()
    }
    /// Whether the user has this one of the program's own modules interpreted.
    fn is_listed(&self, _module: &str) -> bool {
        false
    }
    /// Whether a package has this module in Python.
    fn is_in_package(&self, _module: &str) -> bool {
        false
    }
    /// What the interpreted tier would hold. `None` if that cannot be learnt.
    fn supply(&self, _demand: Demand) -> Option<Supply> {
        None
    }
}

/// A native module that the program may import.
#[derive(Clone, Debug)]
pub struct Extension {
    pub name: String,
    pub stub: Option<PathBuf>,
}

/// Where a program starts and where its imports are looked for.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub entry: PathBuf,
    /// Searched after the entry's folder.
    pub search_paths: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Check,
    /// As `Check`, with every module of the library loaded and checked whole.
    #[cfg(test)]
    CheckLibrary,
    /// With no artifact, the entry file decides.
    Build(Option<Artifact>),
}

ids! {
    ModuleId = "m";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Program,
    Library,
    /// A native or interpreted module, whose names are Python objects. Its body is its stub's, if it has one.
    Extension,
}

pub(crate) struct Module {
    /// Dotted; `__main__` for the entry.
    pub name: String,
    /// The package that a relative import starts from.
    pub package: String,
    pub origin: Origin,
    pub file: FileId,
    pub body: Vec<Stmt>,
    /// It could not be parsed, so nothing is known of its names.
    pub is_broken: bool,
    /// Its functions are checked even if nothing reaches them.
    pub is_checked_whole: bool,
    pub is_interpreted: bool,
    /// Of an extension or an interpreted module that `*` imports: the names that it appears to have.
    pub offers: Vec<String>,
    pub settled: branches::Settled,
    /// The names of its classes that Python makes. See `python_classes`.
    pub python_classes: Vec<String>,
    /// A circular import sees it before its statements have all run.
    pub is_used_unfinished: bool,
}

impl Module {
    pub fn postpones_annotations(&self) -> bool {
        self.body.iter().filter_map(Stmt::as_import_from_stmt).any(|import| {
            import.module.as_deref() == Some("__future__")
                && import.names.iter().any(|it| &it.name == "annotations")
        })
    }
}

#[derive(Default)]
pub(crate) struct Modules {
    pub table: Table<ModuleId, Module>,
    /// What each name means to the program, and to the library and stubs.
    program_names: FxHashMap<String, ModuleId>,
    library_names: FxHashMap<String, ModuleId>,
    pub is_for_linux: bool,
    /// One is linked into the program.
    pub has_interpreter: bool,
    /// The modules that it has.
    pub embedded: BTreeSet<String>,
}

impl Modules {
    pub const ENTRY: ModuleId = ModuleId(0);

    pub fn find(&self, importer: ModuleId, name: &str) -> Option<ModuleId> {
        match self.table[importer].origin {
            Origin::Program => self.program_names.get(name).copied(),
            Origin::Library | Origin::Extension => self.library(name),
        }
    }

    pub fn is_standard(name: &str) -> bool {
        !name.starts_with('_') && load::library_file(name).is_some()
    }

    pub fn library(&self, name: &str) -> Option<ModuleId> {
        self.library_names.get(name).copied()
    }
}

pub(crate) fn span(file: FileId, node: &impl Ranged) -> Span {
    Span { file, start: node.start().into(), end: node.end().into() }
}

/// The candidate that is close enough to be a misspelling of `name`, as a hint.
pub(crate) fn did_you_mean<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<String> {
    let (typed, length) = (name.to_lowercase(), name.chars().count());
    let distance = |candidate: &str| strsim::osa_distance(&typed, &candidate.to_lowercase());
    let may_be_near = |candidate: &&str| candidate.chars().count().abs_diff(length) <= length / 3;
    let others = candidates.into_iter().filter(|&candidate| candidate != name).filter(may_be_near);
    let (distance, nearest) = others.map(|candidate| (distance(candidate), candidate)).min()?;
    (distance <= length / 3).then(|| format!("did you mean `{nearest}`?"))
}
