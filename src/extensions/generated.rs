//! The sources and headers that a package's build script makes, kept in the cache beside its archive.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::cython;
use super::discover::{self, Build};
use super::sdist::Sdist;
use crate::error::{Context, Result};
use crate::toolchain::Cache;

const COMPILED_SUFFIXES: [&str; 11] = ["c", "cc", "cpp", "cxx", "h", "hpp", "inc", "pyx", "pxd", "pxi", "S"];

/// A copy of a source archive in which its build has run.
pub struct Workshop {
    _scratch: TempDir,
    pub tree: PathBuf,
    pub build: Build,
    /// The files that the extensions may read and that the build made, or changed.
    pub made: Vec<PathBuf>,
    pub changed: Vec<PathBuf>,
}

pub fn folder(sdist: &Sdist, cache: &Cache) -> PathBuf {
    sdist.folder(cache).with_added_extension("generated")
}

pub fn ensure(sdist: &Sdist, cache: &Cache) -> Result<()> {
    if cache.has(&folder(sdist, cache)) { Ok(()) } else { Workshop::run(sdist, cache).map(drop) }
}

fn copy_files(files: &[PathBuf], from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    files.iter().try_for_each(|file| {
        let (source, target) = (from.join(file), to.join(file));
        fs::create_dir_all(target.with_file_name(""))?;
        fs::copy(&source, &target)?;
        // Builds compare these times.
        fs::File::open(target)?.set_modified(fs::metadata(source)?.modified()?)
    })
}

impl Workshop {
    /// Also stores what the build made.
    pub fn run(sdist: &Sdist, cache: &Cache) -> Result<Self> {
        let (root, scratch) = (sdist.folder(cache), cache.scratch()?);
        let tree = fs::canonicalize(scratch.path()).cannot("find", scratch.path())?.join("tree");
        copy_files(&discover::files_under(&root), &root, &tree).cannot("copy", &root)?;
        let build = discover::run_build(&sdist.requirement, &tree, cache)?;

        let of_sources =
            build.modules.iter().flat_map(|notes| &notes.sources).filter_map(|source| source.parent());
        let named = build.modules.iter().flat_map(|notes| &notes.include_dirs).map(PathBuf::as_path);
        let used: Vec<_> = of_sources.chain(named).map(|folder| tree.join(folder)).collect();
        let is_new = |file: &PathBuf| {
            let built = tree.join(file);
            // setuptools copies a package's data files to `build/lib.PLATFORM`.
            let is_copy = file.to_string_lossy().starts_with("build/lib.") || file.starts_with(".eggs");
            file.extension().is_some_and(|own| COMPILED_SUFFIXES.iter().any(|suffix| own == *suffix))
                && used.iter().any(|folder| built.starts_with(folder))
                && !is_copy
                && !cython::is_output(&built)
                && fs::read(root.join(file)).ok() != fs::read(built).ok()
        };
        let new = discover::files_under(&tree).into_iter().filter(is_new);
        let (changed, made): (Vec<_>, Vec<_>) = new.partition(|file| root.join(file).exists());
        cache.ensure(&folder(sdist, cache), |staged| {
            copy_files(&made, &tree, staged).cannot("write", staged)
        })?;
        Ok(Self { _scratch: scratch, tree, build, made, changed })
    }
}
