//! `pyproject.toml` as it will be.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result};
use crate::extensions::{self, Manifest, Module, Package, project_of};

pub struct Draft {
    pub path: PathBuf,
    pub text: String,
}

impl Draft {
    pub fn open(path: &Path) -> Result<Self> {
        let text = if path.exists() { fs::read_to_string(path).cannot("read", path)? } else { String::new() };
        Ok(Self { path: std::path::absolute(path).cannot("find", path)?, text })
    }

    pub fn manifest(&self) -> Result<Manifest> {
        Manifest::of_text(&self.text, &self.path)
    }

    /// Another version's entries go. So do this version's, unless they say more than `scripted`, its own extensions.
    pub fn put(&mut self, package: &Package, scripted: &[Module]) -> Result<()> {
        let (added, shown) = (package.archive().requirement, self.path.display());
        let is_same_project = |pin: &str| project_of(pin) == package.project();
        let is_foreign = |module: &&Module| !module.requirement().is_some_and(is_same_project);
        let is_taken = |module: &&Module| scripted.iter().any(|own| own.name == module.name);
        if let Some(module) = self.manifest()?.modules.iter().filter(is_foreign).find(is_taken) {
            return Err(Error::failed(format!("`{shown}` already lists another `{}`", module.name))
                .with_hint("remove that entry first"));
        }
        let goes = |module: &Module| match module.requirement() {
            Some(own) if own == added => scripted.iter().any(|own| own.builds_like(module)),
            other => other.is_some_and(is_same_project),
        };
        let table = package.table();
        let edited =
            extensions::with_entries(&self.text, &table, goes, |it| it.project() == package.project());
        self.text = edited.map_err(|cause| {
            Error::failed(format!("cannot add to `{shown}`: {cause}"))
                .with_details(&table)
                .with_hint("add the above by hand")
        })?;
        Ok(())
    }
}
