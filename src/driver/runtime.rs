//! Which of the runtime's files a program is linked with, and how each is compiled.

use std::ffi::OsString;

use super::bare;
use crate::c_abi::Stub;
use crate::effect::{Service, Threads};
use crate::error::Result;
use crate::ids::IndexSet;
use crate::ir::Program;
use crate::target::System;
use crate::toolchain::{BUNDLED, Bundled, Job, Toolchain, Tree};

/// The files that know of the collector only in a program that has it.
const CHANGED_BY_COLLECTOR: [&str; 3] = ["object.c", "clone.c", "bare/heap.c"];

/// Those that help to find big integers' handles only in a program that has some.
const CHANGED_BY_INTEGERS: [&str; 5] =
    ["alloc.c", "main.c", "windows/main.c", "pools/growing.c", "pools/reclaiming.c"];

/// Those that let go of the global lock only in a program that has threads.
const CHANGED_BY_THREADS: [&str; 2] = ["io.c", "buffered.c"];

/// What a program needs of the runtime.
pub struct Runtime<'a> {
    system: System,
    is_library: bool,
    has_cpyext: bool,
    has_interpreter: bool,
    threads: Threads,
    collects: bool,
    can_hoard: bool,
    services: IndexSet<Service>,
    engines: IndexSet<&'a str>,
    /// The primitives through which it reaches C libraries.
    pub stubs: IndexSet<&'a Stub>,
}

impl<'a> Runtime<'a> {
    pub fn of(program: &'a Program, system: System, has_cpyext: bool) -> Self {
        let called: Vec<_> = program.called_primitives().collect();
        Self {
            system,
            is_library: program.machine.is_library,
            has_cpyext,
            has_interpreter: false,
            threads: program.threads,
            collects: has_cpyext || program.needs_collector(),
            can_hoard: program.lifetimes.can_hoard,
            services: called.iter().filter_map(|it| it.uses).collect(),
            engines: called.iter().filter_map(|it| it.engine.as_deref()).collect(),
            stubs: called.iter().filter_map(|it| it.stub.as_ref()).collect(),
        }
    }

    pub fn add_interpreter(&mut self, engines: Vec<&'a str>) {
        self.has_interpreter = true;
        self.engines.extend(engines);
    }

    pub fn uses(&self, service: Service) -> bool {
        self.services.contains(&service)
    }

    pub fn has_threads(&self) -> bool {
        self.threads != Threads::None
    }

    pub fn has_lock(&self) -> bool {
        self.system != System::None
            && (self.has_cpyext || self.is_library || self.has_threads() || self.uses(Service::Lock))
    }

    pub fn calls_c(&self) -> bool {
        self.engines.contains("ctypes")
    }

    pub fn bundled(&self) -> impl Iterator<Item = &'static Bundled> {
        BUNDLED.iter().filter(|library| self.engines.contains(library.name))
    }

    pub fn jobs(&self, toolchain: &Toolchain, flags: &[OsString]) -> Result<Vec<Job>> {
        let tree = Tree::runtime();
        // A system's own file takes the place of the one with that name above it.
        let own = |(path, _)| str::strip_prefix(path, self.system.folder()?)?.strip_prefix('/');
        let replaced: Vec<_> = tree.sources().filter_map(own).collect();
        // Unrolling the runtime's loops, which mostly see a few bytes, costs more space than it saves time.
        let rolled = [flags, &["-fno-unroll-loops".into()]].concat();
        let mut jobs =
            tree.jobs(&toolchain.cache, &rolled, |path| self.wants(path) && !replaced.contains(&path))?;
        for job in &mut jobs {
            job.flags.extend(self.flags_for(&job.source.to_string_lossy(), toolchain)?);
        }
        for library in self.bundled() {
            jobs.extend(library.jobs(toolchain, flags)?);
        }
        Ok(jobs)
    }

    fn wants(&self, path: &str) -> bool {
        let is_bare = self.system == System::None;
        match path.split_once('/') {
            _ if is_bare && bare::HOSTED_SOURCES.contains(&path) => false,
            None => !(self.is_library && path == "main.c"),
            Some(("library", _)) => self.is_library,
            Some(("collector", _)) => self.collects,
            Some(("engines", _)) => engine_of(path).is_some_and(|engine| self.engines.contains(engine)),
            Some(("threads", "starting.c")) => {
                self.threads == Threads::Own || self.has_interpreter && self.has_threads()
            }
            Some(("threads", "streams.c")) => self.has_threads(),
            Some(("threads", file)) => self.has_lock() && !(self.is_library && file == "main.c"),
            Some(("integers", _)) => self.uses(Service::Integers),
            Some(("bignum", _)) => self.uses(Service::Integers) || self.has_cpyext,
            Some(("pools", file)) => !is_bare && file == self.pool(),
            Some((folder, _)) => Some(folder) == self.system.folder(),
        }
    }

    /// Threads come and go, and must leave their blocks to the others.
    fn pool(&self) -> &'static str {
        let reclaims = self.has_cpyext || self.is_library || self.has_threads() || self.can_hoard;
        if reclaims { "reclaiming.c" } else { "growing.c" }
    }

    fn flags_for(&self, path: &str, toolchain: &Toolchain) -> Result<Vec<OsString>> {
        let changes: [(_, &[_], _); 3] = [
            (self.collects, &CHANGED_BY_COLLECTOR, "-DPOST_COLLECTS"),
            (self.uses(Service::Integers), &CHANGED_BY_INTEGERS, "-DPOST_HAS_HANDLES"),
            (self.has_threads(), &CHANGED_BY_THREADS, "-DPOST_HAS_THREADS"),
        ];
        let changes = changes.into_iter().filter(|(applies, files, _)| *applies && files.contains(&path));
        let mut flags: Vec<_> = changes.map(|(.., flag)| flag.into()).collect();
        // cpyext links all of these, called or not.
        if self.has_cpyext && path.contains('/') && !path.starts_with("pools/") && engine_of(path).is_none() {
            flags.extend(toolchain.compiler.size_flags());
        }
        for library in self.bundled().filter(|library| engine_of(path) == Some(library.name)) {
            flags.extend(library.flags(toolchain)?);
        }
        Ok(flags)
    }
}

fn engine_of(path: &str) -> Option<&str> {
    Some(path.strip_prefix("engines/")?.split_once('/')?.0)
}
