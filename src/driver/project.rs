//! A program on disk: its entry file and its manifest.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result};
use crate::extensions::Manifest;
use crate::resolve::Project;
use crate::toolchain::Cache;

/// What a folder is built from, by precedence.
const ENTRY_NAMES: [&str; 4] = ["__post__.py", "__main__.py", "main.py", "__init__.py"];

pub struct Program {
    pub project: Project,
    pub manifest: Manifest,
    pub cache: Cache,
    /// The user's files that have been read; an output must not replace one.
    pub(super) inputs: RefCell<Vec<PathBuf>>,
}

impl Program {
    /// `path` is an entry file, or a folder that has one.
    pub fn open(path: &Path, search_paths: &[PathBuf]) -> Result<Self> {
        let entry = find_entry(path)?;
        if let Some(missing) = search_paths.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::usage(format!("the search path `{}` is not a folder", missing.display()))
                .with_hint("give `--search-path` the folder that holds the modules or packages"));
        }
        let manifest = Manifest::nearest(&entry)?;
        Self::with_manifest(entry, manifest, search_paths)
    }

    pub fn with_manifest(entry: PathBuf, manifest: Manifest, search_paths: &[PathBuf]) -> Result<Self> {
        let cache = Cache::locate()?;
        let project = Project {
            search_paths: search_paths.iter().cloned().chain(above_package(&entry)).collect(),
            entry,
        };
        let inputs = RefCell::new(manifest.path.iter().cloned().collect());
        Ok(Self { project, manifest, cache, inputs })
    }

    /// Whether the file at this canonical path has been read, or is an extension's source.
    pub(super) fn has_input(&self, path: &Path) -> bool {
        let local = self.manifest.modules.iter().filter(|module| module.requirement().is_none());
        let native = local.flat_map(|module| {
            let root = module.root(&self.cache);
            module.source_paths(&root).unwrap_or_default().into_iter().map(move |source| root.join(source))
        });
        let is_it = |input: PathBuf| fs::canonicalize(input).is_ok_and(|input| input == path);
        self.inputs.borrow().iter().cloned().chain(native).any(is_it)
    }
}

fn find_entry(path: &Path) -> Result<PathBuf> {
    let entry = if path.is_dir() {
        entry_of(path).ok_or_else(|| {
            Error::usage(format!("the folder `{}` has no entry file", path.display()))
                .with_hint(format!("name a file, or add one of {}", ENTRY_NAMES.join(", ")))
        })?
    } else {
        path.to_owned()
    };
    fs::File::open(&entry).map_err(|cause| {
        Error::usage(format!("cannot read `{}`: {cause}", entry.display()))
            .with_hint("give the path of a readable .py file, or of a folder with a main.py")
    })?;
    Ok(entry)
}

pub fn entry_of(folder: &Path) -> Option<PathBuf> {
    ENTRY_NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

/// For a file in a package, the folder from which its absolute imports resolve.
fn above_package(entry: &Path) -> Option<PathBuf> {
    let is_package =
        |folder: &Path| ["__init__.py", "__post__.py"].iter().any(|name| folder.join(name).is_file());
    let above = |file: &Path| {
        let top = file.ancestors().skip(1).take_while(|folder| is_package(folder)).last()?;
        top.file_name().and(top.parent()).filter(|above| !is_package(above)).map(Path::to_owned)
    };
    // The path as it was typed reads better in diagnostics, but may not reach high enough.
    above(entry).or_else(|| above(&fs::canonicalize(entry).ok()?))
}

/// What checking a path covers: a file; a folder's entry; or without one, each file and folder in it.
pub fn entries_under(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() || entry_of(path).is_some() {
        return Ok(vec![path.to_owned()]);
    }
    let mut children: Vec<_> = fs::read_dir(path).cannot("read", path)?.flatten().collect();
    children.sort_by_key(fs::DirEntry::file_name);
    let mut entries = Vec::new();
    for child in children.iter().filter(|child| !child.file_name().as_encoded_bytes().starts_with(b".")) {
        let path = child.path();
        let is_own_folder =
            child.file_type().is_ok_and(|kind| kind.is_dir()) && !path.join("pyvenv.cfg").exists();
        if is_own_folder || path.extension().is_some_and(|suffix| suffix == "py") {
            entries.extend(entries_under(&path)?);
        }
    }
    Ok(entries)
}
