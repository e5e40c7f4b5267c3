//! What a package's build script says for one target. It runs when first needed, and the cache keeps the answer.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::reading::Reader;
use super::{Module, cython, discover, wheel};
use crate::error::{Context, Result};
use crate::toolchain::Toolchain;

/// Files that tell nothing to a compiler. The build's own copies of the package are under `build/lib.*`.
const IDLE_SUFFIXES: [&str; 12] =
    ["a", "aside", "cfg", "exe", "log", "o", "out", "py", "pyc", "pyi", "so", "txt"];
const RECIPE: &str = "recipe.json";
const SITE: &str = "site";
const TREE: &str = "tree";

#[derive(Deserialize, Serialize)]
pub struct Recipe {
    pub modules: Vec<Module>,
    pub warnings: Vec<String>,
    /// The archive's files as the script left them, if it made or changed any that may be compiled.
    #[serde(skip)]
    pub tree: Option<PathBuf>,
    /// The package as the build would install it, less its native files, if the build got that far.
    #[serde(skip)]
    pub site: Option<PathBuf>,
}

impl Recipe {
    /// As for C, there are two entries: the variables that the last run read, and under their values, its answer.
    pub fn of(sdist: &Archive, toolchain: &Toolchain) -> Result<Self> {
        let cache = &toolchain.cache;
        let key = discover::identity(toolchain).with(&sdist.requirement).with(&sdist.sha256);
        let entry_for = |names: &str| {
            let values = names.lines().map(|name| format!("{name}={:?}", env::var_os(name)));
            cache.path("recipes", key.clone().with_all(values))
        };
        sdist.fetch(cache)?;
        let list = cache.path("inputs", &key);
        let earlier = fs::read_to_string(&list).ok().map(|names| entry_for(&names));
        if let Some(entry) = earlier.filter(|entry| cache.has(entry)) {
            return Self::read(&entry);
        }

        let scratch = cache.scratch()?;
        let folder = fs::canonicalize(scratch.path()).cannot("find", scratch.path())?;
        let (staged, staged_list) = (folder.join("entry"), folder.join("variables"));
        let names = run(sdist, toolchain, &folder.join("workshop").join(TREE), &staged)?.join("\n");
        fs::write(&staged_list, &names).cannot("write", &staged_list)?;
        cache.publish(&staged, &entry_for(&names))?;
        cache.publish(&staged_list, &list)?;
        Self::read(&entry_for(&names))
    }

    fn read(entry: &Path) -> Result<Self> {
        let path = entry.join(RECIPE);
        let recipe = serde_json::from_slice(&fs::read(&path).cannot("read", &path)?).cannot("read", &path)?;
        let [tree, site] = [TREE, SITE].map(|name| Some(entry.join(name)).filter(|folder| folder.exists()));
        Ok(Self { tree, site, ..recipe })
    }
}

/// Builds in `tree` and leaves the cache's entry in `staged`. Returns the variables that the script read.
fn run(sdist: &Archive, toolchain: &Toolchain, tree: &Path, staged: &Path) -> Result<Vec<String>> {
    let root = &sdist.folder(&toolchain.cache);
    copy_files(&discover::files_under(root), root, tree).cannot("copy", root)?;
    let build = discover::run_build(&sdist.requirement, tree, toolchain)?;

    let mut files = discover::files_under(tree);
    files.retain(|file| !file.to_string_lossy().starts_with("build/lib.") && !file.starts_with(".eggs"));
    let is_own_tree = files.iter().any(|file| {
        let built = tree.join(file);
        file.extension().is_some_and(|own| IDLE_SUFFIXES.iter().all(|suffix| own != *suffix))
            && !cython::is_output(&built)
            && fs::read(root.join(file)).ok() != fs::read(built).ok()
    });
    copy_files(if is_own_tree { &files } else { &[] }, tree, &staged.join(TREE)).cannot("write", staged)?;

    let (reader, mut warnings) = (Reader { sdist, root, tree, build: &build }, IndexSet::new());
    let describe = |notes| Ok(Module { generated: is_own_tree, ..reader.module(notes, &mut warnings)? });
    let modules = build.modules.iter().map(describe).collect::<Result<_>>()?;
    let recipe = Recipe { modules, warnings: warnings.into_iter().collect(), tree: None, site: None };
    let text = serde_json::to_vec(&recipe).cannot("write", staged)?;
    fs::create_dir_all(staged).and_then(|()| fs::write(staged.join(RECIPE), text)).cannot("write", staged)?;
    if let Some(file) = &build.wheel {
        wheel::unpack(file, &staged.join(SITE))?;
    }
    Ok(build.variables)
}

fn copy_files(files: &[PathBuf], from: &Path, to: &Path) -> io::Result<()> {
    files.iter().try_for_each(|file| {
        let (source, target) = (from.join(file), to.join(file));
        fs::create_dir_all(target.with_file_name(""))?;
        fs::copy(&source, &target)?;
        // Builds compare these times.
        fs::File::open(target)?.set_modified(fs::metadata(source)?.modified()?)
    })
}
