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
use crate::toolchain::{Cache, Tree, find};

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

impl Inquiry<'_> {
    pub fn run(&self, catalog: &Catalog, cache: &Cache) -> Result<Closure> {
        let scripts = Tree::cpyext().folder("interpreter", cache)?.join("freeze");
        let (scratch, sites) = (cache.scratch()?, catalog.sites(cache));
        let [request, answer, data] = ["request", "answer", "data"].map(|name| scratch.path().join(name));
        fs::write(&request, self.request(catalog, &sites, cache)).cannot("write", &request)?;
        let mut command = Command::new(find::python()?);
        command.args(["-B", "-E", "-S", "-s", "-X", "utf8"]).args([&scripts, &request, &answer, &data]);
        let activity = "compiling the interpreted modules; what does not change is kept";
        process::with_progress(activity, || process::run(&mut command))?.map_err(|Complaint(output)| {
            Error::failed("cannot compile the modules that the interpreter is to run")
                .with_details(output)
                .with_hint("this takes CPython 3.12: install it, or set POSTC_PYTHON to it")
        })?;
        let read = |path: &Path| fs::read(path).cannot("read", path);
        let closure: Closure = serde_json::from_slice(&read(&answer)?).cannot("read", &answer)?;
        let names = catalog.modules.iter().map(|module| module.name.clone());
        let extensions = names.filter(|name| closure.modules.contains(name)).collect();
        Ok(Closure { sites, extensions, data: read(&data)?, ..closure })
    }

    fn request(&self, catalog: &Catalog, sites: &[Site], cache: &Cache) -> String {
        let Natives { modules, refused } = Natives::of(self.system);
        let mut natives: BTreeMap<_, _> = modules.into_iter().map(|(name, it)| (name, it.imports)).collect();
        for name in catalog.modules.iter().map(|module| &module.name) {
            natives.insert(name.clone(), self.imports.get(name).cloned().unwrap_or_default());
        }
        let text = |path: &PathBuf| Path::new(".").join(path).to_string_lossy().into_owned();
        let site = |site: &Site| {
            json!({
                "requirement": site.requirement,
                "top_level": site.top_level,
                "folders": Vec::from_iter(site.folders.iter().map(text)),
                "metadata": text(&site.metadata),
            })
        };
        let (demand, tiers) = (self.demand, &catalog.manifest.tiers);
        let request = json!({
            "roots": demand.modules,
            "possible": Vec::from_iter(demand.possible.iter().chain(self.imports.keys())),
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
