//! Where the packages' Python is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::discover::files_under;
use super::{Module, project_of, wheel};
use crate::toolchain::Cache;

/// One package's files.
#[derive(Clone)]
pub struct Site {
    /// `name==version`
    pub requirement: String,
    /// The top-level modules that it may have, in lower case, and the folders to look in.
    pub top_level: BTreeSet<String>,
    pub folders: Vec<PathBuf>,
    /// The file with its name, version and licence.
    pub metadata: PathBuf,
}

impl Site {
    /// Of an unpacked wheel.
    pub(super) fn installed(requirement: &str, folder: &Path) -> Self {
        Self {
            requirement: requirement.to_owned(),
            top_level: wheel::top_level(folder).iter().map(|top| top.to_lowercase()).collect(),
            folders: vec![folder.to_owned()],
            metadata: wheel::metadata(folder),
        }
    }

    /// Of a source archive whose build has not said what it installs. These are its extensions.
    pub(super) fn around(requirement: &str, modules: &[&Module], cache: &Cache) -> Self {
        let folders: IndexSet<_> = modules.iter().flat_map(|module| module.python_roots(cache)).collect();
        Self {
            requirement: requirement.to_owned(),
            top_level: modules.iter().flat_map(|module| module.packages()).collect(),
            folders: folders.into_iter().collect(),
            metadata: modules[0].root(cache).join("PKG-INFO"),
        }
    }

    /// By its project's name or by one of its top-level modules'.
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.may_have(name) || project_of(name) == project_of(&self.requirement)
    }

    pub fn may_have(&self, top: &str) -> bool {
        self.top_level.contains(&top.to_lowercase())
    }

    /// Whether this module is Python, or a folder with some in it.
    pub fn has(&self, name: &str) -> bool {
        let is_python = |file: &PathBuf| file.extension().is_some_and(|suffix| suffix == "py");
        self.folders.iter().map(|root| root.join(name.replace('.', "/"))).any(|stem| {
            stem.with_extension("py").is_file()
                || stem.join("__init__.py").is_file()
                || files_under(&stem).iter().any(is_python)
        })
    }
}
