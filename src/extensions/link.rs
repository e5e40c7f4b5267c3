//! Compiles a program's extensions and whatever they import, and adds them to the link.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;

use super::discover::files_under;
use super::missing::MissingApi;
use super::symbols::{Mentions, Symbols};
use super::{Catalog, Extension, Form, Manifest, Module, stand_ins};
use crate::error::{Error, Result};
use crate::resolve::cpython_modules;
use crate::toolchain::process::Complaint;
use crate::toolchain::{Cache, Job, Link, Outcome, Toolchain, Tree};

/// An extension, with an outcome for each of its sources.
pub struct Built {
    pub extension: Extension,
    pub outcomes: Vec<Outcome>,
}

impl Built {
    fn objects(&self) -> impl Iterator<Item = &PathBuf> {
        self.outcomes.iter().flatten()
    }

    fn mentions(&self) -> Result<Mentions> {
        let mut mentions = Mentions::default();
        self.objects().try_for_each(|object| mentions.scan_object(object))?;
        for source in self.extension.sources.iter().filter(|source| source.is_cython) {
            mentions.scan_cython_output(&self.extension.root.join(&source.unit))?;
        }
        Ok(mentions)
    }

    /// The Python modules that it may import. C names one in any string, so only the likely ones are looked for.
    pub fn imports(&self, cache: &Cache) -> Result<Vec<String>> {
        let (module, mentions) = (&self.extension.module, self.mentions()?);
        let mut likely = stand_ins::names();
        for folder in module.python_roots(cache).iter().map(|root| root.join(module.top())) {
            let files = files_under(&folder).into_iter().map(|file| file.to_string_lossy().replace('/', "."));
            let stems =
                files.filter_map(|file| Some(format!("{}.{}", module.top(), file.strip_suffix(".py")?)));
            likely.extend(stems.map(|name| name.trim_end_matches(".__init__").to_owned()));
        }
        // An import in Cython may be relative.
        likely.retain(|name| {
            mentions.has(name) || name.rsplit('.').next().is_some_and(|stem| mentions.cython_imports(stem))
        });
        likely.extend(cpython_modules().filter(|name| mentions.cython_imports(name)).map(str::to_owned));
        likely.extend(module.outline(cache)?.imports);
        Ok(likely.into_iter().collect())
    }
}

/// The flags of a static build: those for postc's own C in cpyext, and those for extensions.
pub struct StaticFlags {
    pub cpyext: Vec<OsString>,
    pub extension: Vec<OsString>,
}

/// Compiles the extensions that `is_wanted` picks, and the others that they may import.
pub fn build_with_imports(
    toolchain: &Toolchain,
    mut catalog: Catalog,
    is_wanted: impl Fn(&Module) -> bool,
    jobs_of: impl Fn(&Extension) -> Vec<Job>,
) -> Result<Vec<Built>> {
    let mut wanted: Vec<_> = catalog.modules.extract_if(.., |module| is_wanted(module)).collect();
    let mut all = Vec::new();
    while !wanted.is_empty() {
        let prepare = |module| Extension::prepare(module, toolchain);
        let extensions = wanted.drain(..).map(prepare).collect::<Result<Vec<_>>>()?;
        let jobs: Vec<Job> = extensions.iter().flat_map(&jobs_of).collect();
        let mut outcomes = toolchain.compile(&jobs)?.into_iter();
        for extension in extensions {
            let outcomes = outcomes.by_ref().take(extension.sources.len()).collect();
            let built = Built { extension, outcomes };
            if !catalog.is_empty() {
                let (mentions, importer) = (built.mentions()?, &built.extension.module);
                catalog.open(toolchain, |package| {
                    package.archive().form == Form::Sdist
                        && package.top_level().iter().any(|top| mentions.has(top))
                })?;
                wanted.extend(catalog.modules.extract_if(.., |other| {
                    mentions.has(&other.name) || other.top() == importer.top() && mentions.has(other.stem())
                }));
            }
            all.push(built);
        }
    }
    Ok(all)
}

/// Compiles these extensions for a static link, and the others that they may import.
pub fn build_static(
    toolchain: &Toolchain,
    manifest: &Manifest,
    names: &[String],
    flags: &StaticFlags,
) -> Result<Vec<Built>> {
    let jobs_with = |extension: &Extension, more: &[OsString]| {
        let rename = format!("-D{}={}", extension.init_name(), extension.init_symbol()).into();
        extension.jobs(&toolchain.compiler, &[&flags.extension, &[rename][..], more].concat(), true)
    };
    let catalog = Catalog::with_modules(manifest, names, toolchain)?;
    let is_named = |module: &Module| names.contains(&module.name);
    let mut all = build_with_imports(toolchain, catalog, is_named, |extension| jobs_with(extension, &[]))?;
    if all.iter().flat_map(|built| &built.outcomes).any(Outcome::is_err) {
        toolchain.check_compiler()?;
    }
    let mut taken = BTreeSet::new();
    for built in &mut all {
        let renames = renames(built, &mut taken)?;
        if !renames.is_empty() {
            built.outcomes = toolchain.compile(&jobs_with(&built.extension, &renames))?;
        }
    }
    Ok(all)
}

/// Adds the extensions, and the table that cpyext imports from. That also has the interpreter's `natives`, or with no
/// interpreter, the stand-ins that the extensions mention. `link` already has cpyext's objects.
pub fn link_into(
    link: &mut Link,
    toolchain: &Toolchain,
    manifest: &Manifest,
    all: &[Built],
    natives: Option<Vec<(String, String)>>,
    flags: &StaticFlags,
) -> Result<()> {
    check(link, all, manifest)?;

    let mut table: Vec<(String, String)> = Vec::new();
    for built in all {
        link.objects.extend(built.objects().cloned());
        link.end_part(&built.extension.module.name);
        built.extension.add_libraries(link);
        table.push((built.extension.module.name.clone(), built.extension.init_symbol()));
    }
    if let Some(natives) = natives {
        table.extend(natives);
    } else {
        let mentions = all.iter().map(Built::mentions).collect::<Result<Vec<_>>>()?;
        table.extend(stand_ins::link_into(link, toolchain, mentions, &flags.cpyext)?);
    }
    let mut jobs = vec![toolchain.generated("inittab.c", &init_table(&table), flags.extension.clone())?];
    let is_musl = toolchain.compiler.target.zig.as_ref().is_some_and(|triple| triple.contains("-musl"));
    if is_musl && calls_malloc(all)? {
        jobs.extend(Tree::cpyext().jobs(&toolchain.cache, &flags.cpyext, |path| path == "libc/musl.c")?);
    }
    for outcome in toolchain.compile(&jobs)? {
        link.objects.push(outcome.map_err(own_source_failed)?);
    }
    Ok(())
}

/// Or C++'s `new`.
fn calls_malloc(all: &[Built]) -> Result<bool> {
    let allocates =
        |name: &String| ["malloc", "calloc", "realloc", "_Znwm", "_Znwj"].contains(&name.as_str());
    for object in all.iter().flat_map(Built::objects) {
        if Symbols::read(object)?.unwrap_or_default().needed.iter().any(allocates) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn own_source_failed(complaint: Complaint) -> Error {
    Error::failed("internal error: the C compiler could not compile postc's modules")
        .with_details(complaint.first_errors())
        .with_hint("unless `--cflags` or CFLAGS is the cause, this is a bug in postc; please report it")
}

/// Under CPython each extension is a library with names of its own. These flags give it new ones for
/// those that an earlier extension has taken.
fn renames(built: &Built, taken: &mut BTreeSet<String>) -> Result<Vec<OsString>> {
    let mut own = BTreeSet::new();
    for object in built.objects() {
        own.extend(Symbols::read(object)?.unwrap_or_default().exclusive);
    }
    let suffix = built.extension.init_symbol();
    let in_source = |name: &&String| !name.starts_with("_Z") && !name.contains(['.', '@']);
    let flags =
        own.intersection(taken).filter(in_source).map(|name| format!("-D{name}={name}_{suffix}").into());
    let flags = flags.collect();
    taken.extend(own);
    Ok(flags)
}

/// Reports a source that does not compile, or what the extensions lack.
fn check(link: &Link, all: &[Built], manifest: &Manifest) -> Result<()> {
    if all.is_empty() {
        return Ok(());
    }
    let mut api = MissingApi::new(link.objects.iter().chain(all.iter().flat_map(Built::objects)))?;
    for Built { extension, outcomes } in all {
        for (source, outcome) in extension.sources.iter().zip(outcomes) {
            if let Err(complaint) = outcome
                && !MissingApi::explains(complaint)
            {
                return Err(extension.compile_error(&source.path, complaint, manifest));
            }
            api.inspect(extension, &source.path, outcome)?;
        }
    }
    api.report()?;
    all.iter().try_for_each(|built| api.check_init(&built.extension))
}

/// The C source of a table of module names and the functions that start them.
fn init_table(modules: &[(String, String)]) -> String {
    let (mut declarations, mut rows) = (String::new(), String::new());
    for (name, symbol) in modules {
        _ = writeln!(declarations, "void *{symbol}(void);");
        _ = writeln!(rows, "    {{\"{name}\", {symbol}}},");
    }
    format!(
        "{declarations}const struct post_inittab_entry {{\n    const char *name;\n    void *(*init)(void);\n}} \
         post_inittab[] = {{\n{rows}    {{0, 0}},\n}};\n"
    )
}
