//! The loader that the front end reads a program through, for one target.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::Program;
use crate::error::{Error, Result};
use crate::extensions::{Catalog, Module};
use crate::interpreter::{Closure, Inquiry};
use crate::resolve::{Demand, Extension, Loader, Supply};
use crate::target::{Linkage, Target};
use crate::toolchain::{Settings, Toolchain};

/// What the interpreted tier holds, before any extension has been compiled.
pub struct Embedding {
    pub demand: Demand,
    pub closure: Closure,
    pub drops_asserts: bool,
}

pub struct Files<'a> {
    program: &'a Program,
    /// What packages' build scripts are run for. With no target, that is this machine.
    target: Option<&'static Target>,
    settings: &'a Settings,
    drops_asserts: bool,
    catalog: RefCell<Catalog<'a>>,
    embedding: RefCell<Option<Embedding>>,
    /// A failure that the front end sees only as an unreadable file or a missing module.
    error: RefCell<Option<Error>>,
}

impl<'a> Files<'a> {
    pub fn new(
        program: &'a Program,
        target: Option<&'static Target>,
        settings: &'a Settings,
        drops_asserts: bool,
    ) -> Self {
        let catalog = RefCell::new(Catalog::new(&program.manifest));
        Self {
            program,
            target,
            settings,
            drops_asserts,
            catalog,
            embedding: RefCell::default(),
            error: RefCell::default(),
        }
    }

    /// A source file's path from the nearest folder that imports start in, which says nothing of where the
    /// project is or how its entry was named.
    pub fn portable_name(&self, file: &Path) -> String {
        let whole = |path: &Path| std::path::absolute(Path::new(".").join(path)).unwrap_or_default();
        let file = whole(file);
        let names = self.roots().into_iter().filter_map(|root| file.strip_prefix(whole(&root)).ok());
        let name = names.min_by_key(|name| name.components().count()).map(Path::as_os_str);
        name.or(file.file_name()).unwrap_or_default().display().to_string()
    }

    fn roots(&self) -> Vec<PathBuf> {
        let project = &self.program.project;
        let beside = self.follow_links(&project.entry).parent().map(Path::to_owned);
        beside.into_iter().chain(project.search_paths.iter().cloned()).collect()
    }

    /// Opens each package that the closure turns out to need.
    pub fn closure(&self, demand: &Demand, imports: &BTreeMap<String, Vec<String>>) -> Result<Closure> {
        let (system, cache) = (self.target.map(|it| it.system).unwrap_or_default(), &self.program.cache);
        let folders = &self.roots();
        let inquiry = Inquiry { demand, imports, folders, system, drops_asserts: self.drops_asserts };
        let included = &self.program.manifest.tiers.include;
        let mut tops: Vec<_> = demand.modules.iter().chain(imports.keys()).chain(included).cloned().collect();
        loop {
            for top in tops.iter().filter_map(|name| name.split('.').next()) {
                self.open_packages(top)?;
                let catalog = self.catalog.borrow();
                let mut owners =
                    catalog.modules.iter().filter(|it| it.packages().contains(&top.to_lowercase()));
                owners.try_for_each(|module| module.fetch(cache))?;
            }
            let catalog = self.catalog.borrow();
            let closure = inquiry.run(&catalog, cache)?;
            let is_unfetched = |top: &String| {
                let has = |it: &&Module| it.packages().contains(&top.to_lowercase());
                catalog.modules.iter().filter(has).any(|module| !module.root(cache).exists())
            };
            tops = closure
                .absent
                .iter()
                .filter(|top| catalog.awaits(top) || is_unfetched(top))
                .cloned()
                .collect();
            // It can be asked about a package that nothing imports.
            if closure.modules.contains("importlib.metadata") {
                tops.extend(catalog.awaited());
            }
            if tops.is_empty() {
                let mut listed = catalog.manifest.tiers.include.iter();
                return match listed.find_map(|name| Some((name, closure.failures.get(name)?))) {
                    Some((name, cause)) => Err(Error::failed(format!("cannot include `{name}`: {cause}"))
                        .with_hint("correct `include` in pyproject.toml")),
                    None => Ok(closure),
                };
            }
        }
    }

    pub fn take_embedding(&self) -> Option<Embedding> {
        self.embedding.take()
    }

    pub fn take_error(&self) -> Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Does `work` if nothing has failed yet, and tells whether that still holds.
    fn unless_failed(&self, work: impl FnOnce() -> Result<()>) -> bool {
        let mut error = self.error.borrow_mut();
        if error.is_none() {
            *error = work().err();
        }
        error.is_none()
    }

    /// A package's script runs when the package is first imported, so one that nothing imports costs nothing.
    fn open_packages(&self, top: &str) -> Result<()> {
        let mut catalog = self.catalog.borrow_mut();
        if !catalog.awaits(top) {
            return Ok(());
        }
        let target = self.target.map_or_else(|| Target::host(Linkage::Dynamic), Ok)?;
        let toolchain = Toolchain::find(target, self.settings, &self.program.cache)?;
        catalog.open(&toolchain, |package| package.may_have(top))
    }

    /// Likewise, an sdist is fetched when one of its files is first read.
    fn fetch_if_archived(&self, path: &Path) -> io::Result<()> {
        let (catalog, cache) = (self.catalog.borrow(), &self.program.cache);
        match catalog.modules.iter().find(|module| module.provides(path, cache)) {
            Some(owner) if !self.unless_failed(|| owner.fetch(cache)) => {
                Err(io::Error::other("the extension's files are missing"))
            }
            _ => Ok(()),
        }
    }
}

impl Loader for Files<'_> {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        self.fetch_if_archived(path)?;
        match read_source(path) {
            Ok(bytes) => {
                self.program.inputs.borrow_mut().push(path.to_owned());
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

    fn extensions(&self, top: &str) -> Vec<Extension> {
        self.unless_failed(|| self.open_packages(top));
        let (catalog, cache) = (self.catalog.borrow(), &self.program.cache);
        let describe = |module: &Module| Extension { name: module.name.clone(), stub: module.stub(cache) };
        catalog.modules.iter().map(describe).collect()
    }

    fn native_names(&self, extension: &str) -> Vec<String> {
        let catalog = self.catalog.borrow();
        let module = catalog.modules.iter().find(|module| module.name == extension);
        module.map(|module| module.offers(&self.program.cache)).unwrap_or_default()
    }

    fn is_listed(&self, module: &str) -> bool {
        self.program.manifest.interprets(module)
    }

    fn is_in_package(&self, module: &str) -> bool {
        self.unless_failed(|| self.open_packages(module.split('.').next().unwrap_or_default()));
        let (sites, top) = (self.catalog.borrow().sites(&self.program.cache), module.split('.').next());
        let mut owners = sites.iter().filter(|site| site.may_have(top.unwrap_or_default()));
        owners.any(|site| self.fetch_if_archived(&site.metadata).is_ok() && site.has(module))
    }

    fn supply(&self, demand: Demand) -> Option<Supply> {
        let mut found = None;
        self.unless_failed(|| self.closure(&demand, &BTreeMap::new()).map(|closure| found = Some(closure)));
        let closure = found?;
        let (modules, failures) = (closure.modules.clone(), closure.failures.clone());
        let supply =
            Supply { modules, failures, offers: closure.offers.clone(), compiled: closure.compiled.clone() };
        self.embedding.replace(Some(Embedding { demand, closure, drops_asserts: self.drops_asserts }));
        Some(supply)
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
