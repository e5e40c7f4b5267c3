//! A program on disk: its entry file, its manifest, and the loader that the front end reads through.

use std::cell::RefCell;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result};
use crate::extensions::Manifest;
use crate::resolve::{self, Loader, Project};
use crate::toolchain::Cache;

/// What a folder is built from, by precedence.
const ENTRY_NAMES: [&str; 4] = ["__post__.py", "__main__.py", "main.py", "__init__.py"];

pub struct Program {
    pub project: Project,
    pub manifest: Manifest,
    pub cache: Cache,
    /// The user's files that have been read; an output must not replace one.
    inputs: RefCell<Vec<PathBuf>>,
    /// A failure that the front end sees only as an unreadable file.
    fetch_error: RefCell<Option<Error>>,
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
        let extensions = manifest.modules.iter();
        let extensions = extensions.map(|module| resolve::Extension {
            name: module.name.clone(),
            stub: module.stub(&cache),
            packages: module.packages(),
            python_roots: module.python_roots(&cache),
        });
        let project = Project {
            extensions: extensions.collect(),
            search_paths: search_paths.iter().cloned().chain(above_package(&entry)).collect(),
            entry,
        };
        let inputs = RefCell::new(manifest.path.iter().cloned().collect());
        Ok(Self { project, manifest, cache, inputs, fetch_error: RefCell::default() })
    }

    /// Whether the file at this canonical path has been read, or is an extension's source.
    pub(super) fn has_input(&self, path: &Path) -> bool {
        let local = self.manifest.modules.iter().filter(|module| module.requirement().is_none());
        let native = local.flat_map(|module| {
            let sources = module.source_paths(&self.cache).unwrap_or_default();
            sources.into_iter().map(|source| module.root(&self.cache).join(source))
        });
        let is_it = |input: PathBuf| fs::canonicalize(input).is_ok_and(|input| input == path);
        self.inputs.borrow().iter().cloned().chain(native).any(is_it)
    }

    /// A source file's path from the nearest folder that imports start in, which says nothing of where the
    /// project is or how its entry was named.
    pub(super) fn portable_name(&self, file: &Path) -> String {
        let beside = self.follow_links(&self.project.entry).parent().map(Path::to_owned);
        let extensions = self.project.extensions.iter().flat_map(|extension| &extension.python_roots);
        let whole = |path: &Path| std::path::absolute(Path::new(".").join(path)).unwrap_or_default();
        let (roots, file) = (beside.iter().chain(&self.project.search_paths).chain(extensions), whole(file));
        let names = roots.filter_map(|root| file.strip_prefix(whole(root)).ok());
        let name = names.min_by_key(|name| name.components().count()).map(Path::as_os_str);
        name.or(file.file_name()).unwrap_or_default().display().to_string()
    }

    pub(super) fn take_fetch_error(&self) -> Result<()> {
        self.fetch_error.take().map_or(Ok(()), Err)
    }

    /// An sdist is fetched when one of its files is first read, so one that nothing imports costs nothing.
    fn fetch_if_archived(&self, path: &Path) -> io::Result<()> {
        let mut error = self.fetch_error.borrow_mut();
        let owner = self.manifest.modules.iter().find(|module| module.provides(path, &self.cache));
        let Some(module) = owner else { return Ok(()) };
        if error.is_none() {
            *error = module.fetch(&self.cache).err();
        }
        if error.is_some() { Err(io::Error::other("the extension's files are missing")) } else { Ok(()) }
    }
}

impl Loader for Program {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        self.fetch_if_archived(path)?;
        match read_source(path) {
            Ok(bytes) => {
                self.inputs.borrow_mut().push(path.to_owned());
                Ok(Some(bytes))
            }
            Err(error) => match error.kind() {
                ErrorKind::NotFound if let Ok(target) = fs::read_link(path) => Err(io::Error::other(
                    format!("it is a link to `{}`, which does not exist", target.display()),
                )),
                ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory => Ok(None),
                _ => Err(error),
            },
        }
    }

    fn follow_links(&self, path: &Path) -> PathBuf {
        path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten().unwrap_or_else(|| path.to_owned())
    }

    fn native_names(&self, extension: &str) -> Vec<String> {
        let module = self.manifest.modules.iter().find(|module| module.name == extension);
        module.map(|module| module.offers(&self.cache)).unwrap_or_default()
    }

    fn list(&self, path: &Path) -> Option<Vec<String>> {
        let entries = fs::read_dir(Path::new(".").join(path)).ok()?.flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        Some(names)
    }
}

/// Stops where the file is known to be too large, since a device may have no end.
fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let most = crate::syntax::MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes).map(|_| bytes)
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
