//! Where the packages' Python is.

use std::path::PathBuf;

use super::{Catalog, Module};
use crate::toolchain::Cache;

/// One package's files.
#[derive(Clone)]
pub struct Site {
    /// `name==version`
    pub requirement: String,
    /// The top-level modules that it may have, in lower case, and the folders to look in.
    pub top_level: Vec<String>,
    pub folders: Vec<PathBuf>,
    /// The file with its name, version and licence.
    pub metadata: PathBuf,
}

impl Catalog<'_> {
    /// Those of the packages that are open, but for what `native-only` names.
    pub fn sites(&self, cache: &Cache) -> Vec<Site> {
        let mut sites: Vec<Site> = Vec::new();
        let is_whole =
            |module: &&Module| !self.manifest.tiers.native_only.iter().any(|top| top == module.top());
        for module in self.modules.iter().filter(is_whole) {
            let Some(requirement) = module.requirement() else { continue };
            let at = sites.iter().position(|site| site.requirement == requirement).unwrap_or_else(|| {
                let (requirement, metadata) = (requirement.to_owned(), module.root(cache).join("PKG-INFO"));
                sites.push(Site { requirement, top_level: Vec::new(), folders: Vec::new(), metadata });
                sites.len() - 1
            });
            add_new(&mut sites[at].top_level, module.packages());
            add_new(&mut sites[at].folders, module.python_roots(cache));
        }
        sites
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, items: Vec<T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

impl Site {
    /// The files that this module may be in.
    pub fn files_for(&self, name: &str) -> Vec<PathBuf> {
        let (stem, top) = (name.replace('.', "/"), name.split('.').next().unwrap_or_default());
        let folders = self.folders.iter().filter(|_| self.top_level.contains(&top.to_lowercase()));
        folders
            .flat_map(|root| [root.join(&stem).join("__init__.py"), root.join(format!("{stem}.py"))])
            .collect()
    }
}
