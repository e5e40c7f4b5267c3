//! Finds and parses a program's modules. Touches no file: it is handed a [`Loader`].

use std::path::{Path, PathBuf};

/// The files that a program is read from.
pub trait Loader {
    /// `Ok(None)` when there is no such file.
    fn read(&self, path: &Path) -> std::io::Result<Option<Vec<u8>>>;
    /// The names in a folder; `None` when it is not one.
    fn list(&self, path: &Path) -> Option<Vec<String>>;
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
    pub extensions: Vec<Extension>,
}
