//! What one build can import: the listed extensions, and all of the packages that it has opened.

use indexmap::IndexMap;

use super::{Form, Manifest, Module, Package, Recipe, Site};
use crate::error::Result;
use crate::toolchain::{Cache, Toolchain};

pub struct Catalog<'a> {
    pub manifest: &'a Manifest,
    pub modules: Vec<Module>,
    /// Opening one may fetch it and run its build script.
    closed: Vec<&'a Package>,
    installed: Vec<Site>,
}

impl<'a> Catalog<'a> {
    pub fn new(manifest: &'a Manifest) -> Self {
        let closed = manifest.packages.iter().collect();
        Self { manifest, modules: manifest.modules.clone(), closed, installed: Vec::new() }
    }

    /// One in which the packages of these modules are open.
    pub fn with_modules(manifest: &'a Manifest, names: &[String], toolchain: &Toolchain) -> Result<Self> {
        let mut catalog = Self::new(manifest);
        let tops = || names.iter().filter_map(|name| name.split('.').next());
        catalog.open(toolchain, |package| tops().any(|top| package.may_have(top)))?;
        // A package may have a top-level module for this target that it lacked where it was added.
        if !names.iter().all(|name| catalog.modules.iter().any(|module| module.name == *name)) {
            catalog.open(toolchain, |package| package.archive().form == Form::Sdist)?;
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

    /// The top-level modules of the packages that are still closed.
    pub fn awaited(&self) -> impl Iterator<Item = String> {
        self.closed.iter().flat_map(|package| package.top_level()).cloned()
    }

    pub fn open(&mut self, toolchain: &Toolchain, is_wanted: impl Fn(&Package) -> bool) -> Result<()> {
        for package in self.closed.extract_if(.., |package| is_wanted(package)) {
            let archive = package.archive();
            archive.fetch(&toolchain.cache)?;
            let folder = match archive.form {
                Form::Wheel => Some(archive.folder(&toolchain.cache)),
                Form::Sdist => {
                    let Recipe { mut modules, site, .. } = Recipe::of(&archive, toolchain)?;
                    // One that is listed takes the place of the package's own.
                    modules
                        .retain(|it| !self.manifest.lists(&it.name) && !package.leave_out.contains(&it.name));
                    self.modules.extend(modules.into_iter().map(|it| Module { is_scripted: true, ..it }));
                    site
                }
            };
            self.installed.extend(folder.map(|folder| Site::installed(&archive.requirement, &folder)));
        }
        Ok(())
    }

    /// Those of the listed extensions and of the open packages, but for what `native-only` names.
    pub fn sites(&self, cache: &Cache) -> Vec<Site> {
        let mut others = IndexMap::<_, Vec<_>>::new();
        for module in &self.modules {
            let is_installed = |pin: &&str| self.installed.iter().any(|site| site.is_named(pin));
            if let Some(pin) = module.requirement().filter(|pin| !is_installed(pin)) {
                others.entry(pin).or_default().push(module);
            }
        }
        let others = others.into_iter().map(|(pin, modules)| Site::around(pin, &modules, cache));
        let is_whole = |site: &Site| !self.manifest.tiers.native_only.iter().any(|name| site.is_named(name));
        self.installed.iter().cloned().chain(others).filter(is_whole).collect()
    }
}
