//! Asks `cpyext/interpreter/freeze/` for the closure of a program's imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde_json::json;

use super::Natives;
use crate::error::{Context, Error, Result};
use crate::extensions::{Catalog, Site};
use crate::resolve::Demand;
use crate::target::System;
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{Cache, Key, Tree, find};

const ANSWER: &str = "answer.json";
const DATA: &str = "data";

pub struct Inquiry<'a> {
    pub demand: &'a Demand,
    /// What each extension's own code imports, as far as that is known.
    pub imports: &'a BTreeMap<String, Vec<String>>,
    /// Where the program's own modules are.
    pub folders: &'a [PathBuf],
    pub system: System,
    pub drops_asserts: bool,
}

#[derive(Clone, Deserialize)]
pub struct Closure {
    /// The version whose library and compiler were used.
    pub python: String,
    pub files: Vec<File>,
    /// The native ones too.
    pub modules: BTreeSet<String>,
    /// The top-level modules that were looked for in vain.
    pub absent: Vec<String>,
    pub failures: BTreeMap<String, String>,
    pub offers: BTreeMap<String, Vec<String>>,
    /// See `Supply`.
    pub compiled: BTreeMap<String, BTreeSet<String>>,
    /// The paths in the program's folders that it depends on, whether they exist or not.
    consulted: Vec<PathBuf>,
    #[serde(skip)]
    pub sites: Vec<Site>,
    /// Those of `modules` that the manifest brings.
    #[serde(skip)]
    pub extensions: Vec<String>,
    /// Each of the files, deflated.
    #[serde(skip)]
    pub(super) data: Vec<u8>,
}

#[derive(Clone, Deserialize)]
pub struct File {
    pub path: String,
    pub owner: Owner,
    pub size: u32,
    pub stored: u32,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Program,
    /// An index of `Closure::sites`.
    Site(usize),
    Cpython,
    Postc,
}

impl Closure {
    fn read(folder: &Path) -> Result<Self> {
        let [answer, data] = [ANSWER, DATA].map(|name| fs::read(folder.join(name)).cannot("read", folder));
        Ok(Self { data: data?, ..serde_json::from_slice(&answer?).cannot("read", folder)? })
    }
}

/// Adds a file's contents or a folder's names.
fn with_state(key: Key, path: &PathBuf) -> Key {
    let names =
        fs::read_dir(path).map(|entries| BTreeSet::from_iter(entries.flatten().map(|it| it.file_name())));
    let contents = path.is_file().then(|| fs::read(path).ok()).flatten();
    let key = key.with_all([path]).with([u8::from(names.is_ok()), u8::from(contents.is_some())]);
    key.with_all(names.unwrap_or_default()).with(contents.unwrap_or_default())
}

/// Leaves the script's answer in a new folder.
fn freeze(python: &Path, scripts: &Path, request: &str, folder: &Path) -> Result<()> {
    let file = folder.with_file_name("request");
    fs::create_dir(folder).and_then(|()| fs::write(&file, request)).cannot("write", &file)?;
    let mut command = Command::new(python);
    command.args(["-B", "-E", "-S", "-s", "-X", "utf8"]);
    command.args([scripts, &file, &folder.join(ANSWER), &folder.join(DATA)]);
    let activity = "compiling the interpreted modules; what does not change is kept";
    process::with_progress(activity, || process::run(&mut command))?.map(drop).map_err(|Complaint(output)| {
        Error::failed("cannot compile the modules that the interpreter is to run").with_details(output)
    })
}

impl Inquiry<'_> {
    pub fn run(&self, catalog: &Catalog, cache: &Cache) -> Result<Closure> {
        let ((python, version), sites) = (find::python_3_12()?, catalog.sites(cache));
        let (tree, request) = (Tree::cpyext(), self.request(catalog, &sites, cache));
        let changed = fs::metadata(&python).and_then(|file| file.modified()).ok();
        let key = tree.key(|path| path.starts_with("interpreter/") && path.ends_with(".py"));
        let key = key.with(&request).with(format!("{python:?} {version} {changed:?}"));

        // As for C: under `key`, the program's paths that the last run looked at; under what they hold, its answer.
        let list = cache.path("inputs", &key);
        let entry_for =
            |paths: &[PathBuf]| cache.path("closures", paths.iter().fold(key.clone(), with_state));
        let earlier =
            fs::read(&list).ok().and_then(|text| serde_json::from_slice::<Vec<PathBuf>>(&text).ok());
        let closure = match earlier.map(|paths| entry_for(&paths)).filter(|entry| cache.has(entry)) {
            Some(entry) => Closure::read(&entry)?,
            None => {
                let scratch = cache.scratch()?;
                let [staged, staged_list] = ["entry", "list"].map(|name| scratch.path().join(name));
                freeze(&python, &tree.folder("interpreter", cache)?.join("freeze"), &request, &staged)?;
                let closure = Closure::read(&staged)?;
                fs::write(&staged_list, json!(closure.consulted).to_string())
                    .cannot("write", &staged_list)?;
                cache.publish(&staged, &entry_for(&closure.consulted))?;
                cache.publish(&staged_list, &list)?;
                closure
            }
        };
        let names = catalog.modules.iter().map(|module| module.name.clone());
        let extensions = names.filter(|name| closure.modules.contains(name)).collect();
        Ok(Closure { sites, extensions, ..closure })
    }

    fn request(&self, catalog: &Catalog, sites: &[Site], cache: &Cache) -> String {
        let Natives { modules, refused } = Natives::of(self.system);
        let mut natives: BTreeMap<_, _> = modules.into_iter().map(|(name, it)| (name, it.imports)).collect();
        for name in catalog.modules.iter().map(|module| &module.name) {
            natives.insert(name.clone(), self.imports.get(name).cloned().unwrap_or_default());
        }
        let text = |path: &PathBuf| {
            std::path::absolute(Path::new(".").join(path)).unwrap_or_default().to_string_lossy().into_owned()
        };
        let site = |site: &Site| {
            json!({
                "requirement": site.requirement,
                "top_level": site.top_level,
                "folders": Vec::from_iter(site.folders.iter().filter(|it| it.exists()).map(text)),
                "metadata": text(&site.metadata),
            })
        };
        let (demand, tiers) = (self.demand, &catalog.manifest.tiers);
        let request = json!({
            "roots": demand.modules,
            "possible": Vec::from_iter(demand.possible.iter().chain(self.imports.keys())),
            "annotating": demand.annotating,
            "starred": demand.starred,
            "words": demand.words,
            "interpreted": tiers.interpreted,
            "include": tiers.include,
            "folders": Vec::from_iter(self.folders.iter().map(text)),
            "sites": Vec::from_iter(sites.iter().map(site)),
            "natives": natives,
            "refused": refused,
            "platform": self.system.python_name(),
            "optimize": u8::from(self.drops_asserts),
            "cache": text(&cache.path("bytecode", "")),
            "key": Tree::cpyext().key(|path| path.starts_with("interpreter/freeze/")).to_string(),
        });
        request.to_string()
    }
}
