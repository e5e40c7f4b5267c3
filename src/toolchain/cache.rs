//! A content-addressed store. An entry is made under a lock and appears by rename, so a reader sees all
//! of it or none, and concurrent builds share the work. One that no longer matches its seal is made again.

use std::ffi::OsStr;
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::seal;
use crate::error::{Context, Error, Result};

/// The cache's folders. `docs/cache.md` says what each holds.
const KINDS: [&str; 15] = [
    "bytecode",
    "closures",
    "cython",
    "generated",
    "inputs",
    "linked",
    "locks",
    "objects",
    "recipes",
    "sdists",
    "seals",
    "sources",
    "tmp",
    "tools",
    "wheels",
];

/// A hash of everything that an entry depends on.
#[derive(Clone)]
pub struct Key(Sha256);

impl Key {
    pub fn new() -> Self {
        Self(Sha256::new()).with(env!("CARGO_PKG_VERSION"))
    }

    #[must_use]
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    #[must_use]
    pub fn with_all(self, parts: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        parts.into_iter().fold(self, |key, part| key.with(part.as_ref().as_encoded_bytes())).with([0])
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.clone().finalize()[..16].iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

#[derive(Clone, Debug)]
pub struct Cache {
    root: PathBuf,
    /// The entries that have been found whole, which a build asks about many times.
    checked: Arc<Mutex<FxHashSet<PathBuf>>>,
}

impl Cache {
    /// Finds the cache's place, and creates nothing.
    pub fn locate() -> Result<Self> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let root = variable("POSTC_CACHE_DIR")
            .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("postc")))
            .or_else(|| Some(std::env::home_dir()?.join(".cache/postc")))
            .ok_or_else(|| {
                Error::failed("there is no home folder to keep the cache in").with_hint(MOVE_IT)
            })?;
        Ok(Self::at(std::path::absolute(&root).cannot("find", &root)?))
    }

    fn at(root: PathBuf) -> Self {
        Self { root, checked: Arc::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where an entry is, or will be.
    pub fn path(&self, kind: &str, name: impl fmt::Display) -> PathBuf {
        debug_assert!(KINDS.contains(&kind), "`clean` would miss {kind}");
        self.root.join(kind).join(name.to_string())
    }

    /// Whether the entry is there, and as it was made. With its seal removed, it is taken as it is.
    pub fn has(&self, entry: &Path) -> bool {
        if self.checked.lock().is_ok_and(|checked| checked.contains(entry)) {
            return entry.exists();
        }
        let is_whole =
            entry.exists() && fs::read(self.seal_path(entry)).map_or(true, |seal| seal::holds(&seal, entry));
        if is_whole && let Ok(mut checked) = self.checked.lock() {
            checked.insert(entry.to_owned());
        }
        is_whole
    }

    /// Creates the entry if it is missing or damaged: `make` puts a file or folder at the path that it is given, and
    /// may use the folder around that path for scratch. If it leaves nothing there, nothing is stored.
    pub fn ensure(&self, entry: &Path, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        if self.has(entry) {
            return Ok(());
        }
        self.locked(entry, || {
            if self.has(entry) {
                return Ok(());
            }
            let scratch = self.scratch()?;
            let staged = scratch.path().join("entry");
            make(&staged)?;
            if staged.exists() { self.replace(&staged, entry) } else { Ok(()) }
        })
    }

    fn locked(&self, entry: &Path, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let lock_path = self.folder("locks")?.join(entry.file_name().unwrap_or_default());
        let lock = File::create(&lock_path).cannot("create", &lock_path).map_err(|e| e.with_hint(MOVE_IT))?;
        // Where the file system has no locks, the work may be done twice; the rename keeps that safe.
        _ = lock.lock();
        work()?;
        _ = fs::remove_file(lock_path);
        Ok(())
    }

    /// Moves a finished file or folder from [`Self::scratch`] into place.
    pub fn publish(&self, staged: &Path, entry: &Path) -> Result<()> {
        self.locked(entry, || {
            if staged.is_dir() && self.has(entry) { Ok(()) } else { self.replace(staged, entry) }
        })
    }

    /// The seal goes first, so that no entry is ever without one.
    fn replace(&self, staged: &Path, entry: &Path) -> Result<()> {
        let scratch = self.scratch()?;
        let staged_seal = scratch.path().join("seal");
        self.folder("seals")?;
        let steps = || {
            fs::write(&staged_seal, seal::of(staged)?)?;
            fs::create_dir_all(entry.parent().unwrap_or(&self.root))?;
            // A rename replaces a file with a file, and nothing else.
            if staged.is_dir() || entry.is_dir() {
                _ = fs::rename(entry, scratch.path().join("damaged"));
            }
            fs::rename(&staged_seal, self.seal_path(entry))?;
            fs::rename(staged, entry)
        };
        steps().or_else(|cause| if self.has(entry) { Ok(()) } else { Err(cause) }).cannot("create", entry)
    }

    fn seal_path(&self, entry: &Path) -> PathBuf {
        let name = entry.strip_prefix(&self.root).unwrap_or(entry).to_string_lossy().replace('/', "-");
        self.path("seals", name)
    }

    /// A temporary folder on the cache's file system.
    pub fn scratch(&self) -> Result<TempDir> {
        let folder = self.folder("tmp")?;
        TempDir::new_in(&folder).cannot("write to", &folder).map_err(|error| error.with_hint(MOVE_IT))
    }

    /// Removes every entry, and returns how many there were. The root may be a folder that holds other
    /// things, so only what has an entry's kind of name goes.
    pub fn clean(&self) -> Result<usize> {
        let has_hash = |name: &[u8]| name.split(|byte| !byte.is_ascii_hexdigit()).any(|run| run.len() >= 32);
        let mut count = 0;
        for kind in KINDS {
            let folder = self.root.join(kind);
            for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
                let (name, path) = (entry.file_name(), entry.path());
                let name = name.as_encoded_bytes();
                let is_entry = if kind == "tmp" { name.starts_with(b".tmp") } else { has_hash(name) };
                if is_entry {
                    let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
                    if is_folder { fs::remove_dir_all(&path) } else { fs::remove_file(&path) }
                        .cannot("remove", &path)?;
                    count += usize::from(kind != "seals");
                }
            }
            _ = fs::remove_dir(folder);
        }
        Ok(count)
    }

    fn folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.root.join(name);
        fs::create_dir_all(&folder).cannot("create", &folder).map_err(|error| error.with_hint(MOVE_IT))?;
        Ok(folder)
    }
}

const MOVE_IT: &str = "set POSTC_CACHE_DIR to a folder that you can write to";

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn concurrent_requests_make_an_entry_once() {
        let root = TempDir::new().unwrap();
        let cache = Cache::at(root.path().to_owned());
        let (entry, made) = (cache.path("objects", "name"), AtomicUsize::new(0));
        let make = |path: &Path| {
            made.fetch_add(1, Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(20));
            fs::write(path, "whole").cannot("write", path)
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    cache.ensure(&entry, make).unwrap();
                    assert_eq!(fs::read(&entry).unwrap(), b"whole");
                });
            }
        });
        assert_eq!(made.into_inner(), 1);
    }

    #[test]
    fn a_failure_stores_nothing() {
        let root = TempDir::new().unwrap();
        let cache = Cache::at(root.path().to_owned());
        let entry = cache.path("objects", "name");
        let made = cache.ensure(&entry, |path| {
            fs::write(path, "half").unwrap();
            Err(Error::failed("interrupted"))
        });
        assert!(made.is_err() && !entry.exists());
    }

    #[test]
    fn keys_tell_where_parts_end() {
        assert_ne!(Key::new().with("ab").with("c").to_string(), Key::new().with("a").with("bc").to_string());
    }
}
