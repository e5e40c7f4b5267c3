//! Links what a program calls through `ctypes`: the project's C libraries, and the stubs that lead to them.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::runtime::Runtime;
use crate::abi::Stubs;
use crate::c_abi::Stub;
use crate::config::CLibrary;
use crate::error::{Context, Error, Result};
use crate::extensions::{Manifest, expand};
use crate::ids::IndexSet;
use crate::target::{System, Target};
use crate::toolchain::process::Complaint;
use crate::toolchain::{Inputs, Job, Key, Link, Outcome, Toolchain, is_cxx};

/// The libraries that are parts of the system's C library, or that every program is linked with.
fn system_libraries(system: System) -> &'static [&'static str] {
    match system {
        System::Windows => &["msvcrt", "ucrtbase", "kernel32", "user32", "advapi32"],
        System::Macos => &["c", "m", "dl", "pthread", "System"],
        System::Linux | System::Wasi => &["c", "m", "dl", "pthread", "rt", "util"],
        System::None => &[],
    }
}

/// The project's entries for one target.
pub struct CLibraries<'a> {
    toolchain: &'a Toolchain,
    /// What their paths are relative to.
    folder: PathBuf,
    pub entries: Vec<&'a CLibrary>,
}

impl<'a> CLibraries<'a> {
    pub fn new(manifest: &'a Manifest, toolchain: &'a Toolchain) -> Self {
        let (target, mut named) = (toolchain.compiler.target, Vec::new());
        for library in &manifest.c_libraries {
            let is_it = |name: &String| {
                *name == target.name || Target::find(name).is_ok_and(|it| it.name == target.name)
            };
            named.extend(library.targets.iter().any(is_it).then_some(library));
        }
        let is_default =
            |it: &&CLibrary| it.targets.is_empty() && named.iter().all(|other| other.name != it.name);
        let entries = manifest.c_libraries.iter().filter(is_default).chain(named.iter().copied()).collect();
        let folder = manifest.path.as_deref().map(|path| path.with_file_name("")).unwrap_or_default();
        Self { toolchain, folder, entries }
    }

    /// Adds one's objects and libraries to a link. Its archives are returned, since they must come after all objects.
    pub fn add(&self, library: &CLibrary, flags: &[OsString], link: &mut Link) -> Result<Vec<PathBuf>> {
        let mut flags = flags.to_vec();
        library
            .include_dirs
            .iter()
            .for_each(|it| flags.extend(["-I".into(), Path::new(".").join(it).into()]));
        flags.extend(library.define_macros.iter().map(|parts| format!("-D{}", parts.join("=")).into()));
        flags.extend(library.extra_compile_args.iter().map(OsString::from));
        let mut sources = IndexSet::default();
        for pattern in &library.sources {
            let found = Some(expand(&self.folder, pattern)).filter(|found| !found.is_empty());
            sources.extend(found.ok_or_else(|| self.no_such(library, "sources", Path::new(pattern)))?);
        }
        let job = |source| Job {
            folder: self.folder.clone(),
            source,
            flags: flags.clone(),
            inputs: Inputs::Discovered,
        };
        let jobs: Vec<_> = sources.into_iter().map(job).collect();
        for (job, outcome) in jobs.iter().zip(self.toolchain.compile(&jobs)?) {
            link.has_cxx |= is_cxx(&job.source);
            link.objects.push(outcome.map_err(|complaint| {
                Error::failed(format!(
                    "C library `{}`: cannot compile `{}`",
                    library.name,
                    job.source.display()
                ))
                .with_details(complaint.first_errors())
                .with_hint("correct the source, or its `include-dirs` and `define-macros` in pyproject.toml")
            })?);
        }
        library
            .library_dirs
            .iter()
            .for_each(|it| link.flags.extend(["-L".into(), self.folder.join(it).into()]));
        link.flags.extend(library.libraries.iter().map(|name| format!("-l{name}").into()));
        library.archives.iter().map(|archive| self.cached_copy(library, archive)).collect()
    }

    /// A link is cached by the names of its inputs, so an archive gets a name that follows its contents.
    fn cached_copy(&self, library: &CLibrary, archive: &Path) -> Result<PathBuf> {
        let bytes =
            fs::read(self.folder.join(archive)).map_err(|_| self.no_such(library, "archives", archive))?;
        let suffix = archive.extension().unwrap_or("a".as_ref()).to_string_lossy();
        let copy = self.toolchain.cache.path("objects", format!("{}.{suffix}", Key::new().with(&bytes)));
        self.toolchain.cache.ensure(&copy, |staged| fs::write(staged, &bytes).cannot("write", staged))?;
        Ok(copy)
    }

    fn no_such(&self, library: &CLibrary, key: &str, path: &Path) -> Error {
        Error::failed(format!("C library `{}`: no file matches `{}`", library.name, path.display()))
            .with_hint(format!(
                "correct `{key}` in pyproject.toml; it is relative to `{}`",
                self.folder.display()
            ))
    }

    /// Links until every optional symbol that is missing has been left out. `flags` are for the stubs, and
    /// `placement` for the libraries.
    pub(super) fn link(
        &self,
        runtime: &Runtime,
        [flags, placement]: [&[OsString]; 2],
        link: &mut Link,
        run: impl Fn(&Link) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let (target, stubs_at) = (self.toolchain.compiler.target, link.objects.len());
        let stubs = &Vec::from_iter(runtime.stubs.iter().copied());
        let mut flags = [flags, &["-fno-builtin".into(), "-w".into()]].concat();
        flags.extend(runtime.has_threads().then(|| "-DPOST_HAS_THREADS".into()));
        flags.extend(runtime.has_lock().then(|| "-DPOST_HAS_LOCK".into()));
        link.objects.push(PathBuf::new());
        link.end_part("program");
        let mut archives = Vec::new();
        for library in &self.entries {
            archives.extend(self.add(library, placement, link)?);
            link.end_part(&library.name);
        }
        link.objects.extend(archives);
        let own = self.entries.iter().map(|library| library.name.as_str());
        let libraries: Vec<_> = system_libraries(target.system).iter().copied().chain(own).collect();
        let mut absent = BTreeSet::new();
        loop {
            let source = Stubs { target, absent: &absent, libraries: &libraries }.source(stubs);
            let job = self.toolchain.generated("stubs.c", &source, flags.clone())?;
            link.objects[stubs_at] = match self.toolchain.compile_job(&job)? {
                Ok(object) => object,
                complaint => return Ok(complaint),
            };
            let complaint = match run(link)? {
                Err(complaint) => complaint,
                linked => return Ok(linked),
            };
            let mut missing = undefined(stubs, &complaint);
            missing.retain(|symbol| !absent.contains(symbol));
            if missing.is_empty() {
                return self.other_failure(complaint);
            }
            require_optional(stubs, &missing, target)?;
            absent.extend(missing);
        }
    }

    fn other_failure(&self, complaint: Complaint) -> Result<Outcome> {
        if self.entries.is_empty() {
            return Ok(Err(complaint));
        }
        Err(Error::failed("cannot link the program with its C libraries")
            .with_details(complaint.first_errors())
            .with_hint(
                "check `sources`, `archives` and `libraries` in pyproject.toml; an archive serves one target",
            ))
    }
}

/// The program's symbols that a linker says it cannot find.
fn undefined(stubs: &[&Stub], Complaint(output): &Complaint) -> BTreeSet<String> {
    let after = ["undefined symbol: ", "undefined hidden symbol: ", "undefined reference to "];
    let named =
        output.lines().filter_map(|line| after.iter().find_map(|words| Some(line.split_once(words)?.1)));
    let named: Vec<_> = named.map(|name| name.trim().trim_matches(['`', '\'', '‘', '’'])).collect();
    let is_named =
        |symbol: &&str| named.iter().any(|name| name == symbol || name.strip_prefix('_') == Some(symbol));
    stubs.iter().filter_map(|stub| stub.wanted()).filter(is_named).map(str::to_owned).collect()
}

fn require_optional(stubs: &[&Stub], missing: &BTreeSet<String>, target: &Target) -> Result<()> {
    let is_optional = |name: &String| {
        stubs
            .iter()
            .any(|stub| matches!(stub, Stub::Address { symbol, is_optional: true, .. } if symbol == name))
    };
    let needed: Vec<_> =
        missing.iter().filter(|name| !is_optional(name)).map(|name| format!("`{name}`")).collect();
    if needed.is_empty() {
        return Ok(());
    }
    Err(Error::failed(format!("no C library for {} has {}", target.name, needed.join(", "))).with_hint(
        "list the sources or archives that define it under [[tool.postc.c-libraries]] in pyproject.toml; see docs/ctypes.md",
    ))
}
