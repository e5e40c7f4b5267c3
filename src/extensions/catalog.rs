//! The extensions that one build can import: the listed ones, and those of the packages that it has opened.

use super::{Manifest, Module, Package};
use crate::error::Result;
use crate::toolchain::Toolchain;

pub struct Catalog<'a> {
    pub manifest: &'a Manifest,
    pub modules: Vec<Module>,
    /// Opening one may fetch it and run its build script.
    closed: Vec<&'a Package>,
}

impl<'a> Catalog<'a> {
    pub fn new(manifest: &'a Manifest) -> Self {
        Self { manifest, modules: manifest.modules.clone(), closed: manifest.packages.iter().collect() }
    }

    /// One in which the packages of these modules are open.
    pub fn with_modules(manifest: &'a Manifest, names: &[String], toolchain: &Toolchain) -> Result<Self> {
        let mut catalog = Self::new(manifest);
        let tops = || names.iter().filter_map(|name| name.split('.').next());
        catalog.open(toolchain, |package| tops().any(|top| package.may_have(top)))?;
        // A package may have a top-level module for this target that it lacked where it was added.
        if !names.iter().all(|name| catalog.modules.iter().any(|module| module.name == *name)) {
            catalog.open(toolchain, |_| true)?;
        }
        Ok(catalog)
    }

    pub fn is_empty(&self) -> bool {
        self.modules.is_empty() && self.closed.is_empty()
    }

    /// Whether a package that is still closed may have this top-level module.
    pub fn awaits(&self, top: &str) -> bool {
        self.closed.iter().any(|package| package.may_have(top))
    }

    pub fn open(&mut self, toolchain: &Toolchain, is_wanted: impl Fn(&Package) -> bool) -> Result<()> {
        for package in self.closed.extract_if(.., |package| is_wanted(package)) {
            self.modules.extend(self.manifest.modules_of(package, toolchain)?);
        }
        Ok(())
    }
}
