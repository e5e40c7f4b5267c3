//! The part of a product that runs on Python's objects: cpyext, the extensions and the interpreter.

use std::collections::BTreeMap;
use std::ffi::OsString;

use super::files::Files;
use super::runtime::Runtime;
use super::{Program, Translation, bare, credits};
use crate::effect::Service;
use crate::error::Result;
use crate::extensions::{self, Built, StaticFlags};
use crate::interpreter::{Closure, Native, Natives};
use crate::target::System;
use crate::toolchain::{BUNDLED, Bundled, Job, Link, Toolchain, Tree};

/// The files of cpyext that an extension's inner loops run in.
const HOT_CPYEXT: &str = "attribute buffer build_value bytes call collector dict errors float from_format function \
    iterator list long memory method object parse_arguments parse_units parse_vectors shared tuple unicode";
/// And those of the interpreter that are compiled for speed.
const HOT_INTERPRETER: [&str; 3] = ["binding.c", "evaluator.c", "generator.c"];
/// It unpacks the embedded files.
const ARCHIVE_ENGINE: &str = "zlib";

pub struct Python<'a> {
    toolchain: &'a Toolchain,
    program: &'a Program,
    /// For postc's own C, before the flags that make it small.
    own_flags: Vec<OsString>,
    flags: StaticFlags,
    extensions: Vec<Built>,
    /// Only if the interpreter is linked.
    closure: Option<Closure>,
    natives: BTreeMap<String, Native>,
}

impl<'a> Python<'a> {
    /// Compiles the extensions, since what they import decides the rest.
    pub fn gather(
        translation: &Translation,
        program: &'a Program,
        toolchain: &'a Toolchain,
        own_flags: Vec<OsString>,
        extension: Vec<OsString>,
    ) -> Result<Self> {
        let flags =
            StaticFlags { cpyext: [own_flags.clone(), toolchain.compiler.size_flags()].concat(), extension };
        let (extensions, natives) = (Vec::new(), BTreeMap::new());
        let mut python = Self { toolchain, program, own_flags, flags, extensions, closure: None, natives };
        let Some(embedding) = &translation.embedding else {
            python.build_extensions(&translation.compiled.extensions)?;
            return Ok(python);
        };
        let (compiler, mut closure, mut imports) =
            (&toolchain.compiler, embedding.closure.clone(), BTreeMap::new());
        let files = Files::new(program, Some(compiler.target), &compiler.settings, embedding.drops_asserts);
        loop {
            python.build_extensions(&closure.extensions)?;
            let entry =
                |built: &Built| Ok((built.extension.module.name.clone(), built.imports(&program.cache)?));
            let found = python.extensions.iter().map(entry).collect::<Result<BTreeMap<_, _>>>()?;
            let mut names = found.keys().chain(found.values().flatten());
            if found == imports || names.all(|name| closure.modules.contains(name)) {
                break;
            }
            imports = found;
            closure = files.closure(&embedding.demand, &imports)?;
        }
        python.natives = Natives::of(compiler.target.system).modules;
        python.natives.retain(|name, _| closure.modules.contains(name) && !closure.extensions.contains(name));
        Ok(Self { closure: Some(closure), ..python })
    }

    fn build_extensions(&mut self, names: &[String]) -> Result<()> {
        self.extensions =
            extensions::build_static(self.toolchain, &self.program.manifest, names, &self.flags)?;
        Ok(())
    }

    /// `None` without the interpreter.
    pub fn engines(&self) -> Option<Vec<&str>> {
        let wanted = self.natives.values().flat_map(|native| &native.engines).map(String::as_str);
        self.closure.as_ref().map(|_| wanted.chain([ARCHIVE_ENGINE]).collect())
    }

    pub fn cpyext_jobs(&self, runtime: &Runtime) -> Result<Vec<Job>> {
        let (tree, Toolchain { compiler, cache }) = (Tree::cpyext(), self.toolchain);
        let is_glue = |path: &str| {
            path.starts_with("glue/") && (runtime.uses(Service::Integers) || path != "glue/integers.c")
        };
        let is_bare = compiler.target.system == System::None;
        let is_wanted = |path: &str| match path.split_once('/') {
            Some(("src", "no_interpreter.c")) => self.closure.is_none(),
            Some(("src", file)) => !is_bare || !bare::HOSTED_CPYEXT.contains(&file),
            Some(("bare", _)) => is_bare,
            _ => false,
        };
        // Every built-in type's slots are linked, called or not, so these are compiled for size.
        let cold = [self.own_flags.clone(), compiler.cold_flags()].concat();
        let is_hot = |path: &str| HOT_CPYEXT.split(' ').any(|stem| path == format!("src/{stem}.c"));
        let mut jobs = tree.jobs(cache, &self.own_flags, is_glue)?;
        jobs.extend(tree.jobs(cache, &self.flags.cpyext, |path| is_wanted(path) && is_hot(path))?);
        jobs.extend(tree.jobs(cache, &cold, |path| is_wanted(path) && !is_hot(path))?);
        Ok(jobs)
    }

    pub fn interpreter_jobs(&self) -> Result<Vec<Job>> {
        let Some(closure) = &self.closure else { return Ok(Vec::new()) };
        let (tree, cache) = (Tree::cpyext(), &self.toolchain.cache);
        let with_engines = |engines: &[String]| {
            let mut flags = self.flags.cpyext.clone();
            for library in BUNDLED.iter().filter(|library| engines.iter().any(|name| name == library.name)) {
                flags.extend(library.flags(self.toolchain)?);
            }
            Result::Ok(flags)
        };
        let is_hot = |path: &str| {
            path.strip_prefix("interpreter/").is_some_and(|file| HOT_INTERPRETER.contains(&file))
        };
        let is_core = |path: &str| path.rsplit_once('/').is_some_and(|(folder, _)| folder == "interpreter");
        let mut jobs = tree.jobs(cache, &self.own_flags, is_hot)?;
        let core_flags = with_engines(&[ARCHIVE_ENGINE.to_owned()])?;
        jobs.extend(tree.jobs(cache, &core_flags, |path| is_core(path) && !is_hot(path))?);
        jobs.extend(tree.jobs(cache, &self.flags.cpyext, |path| path == "modules/sys.c")?);
        for (name, native) in &self.natives {
            jobs.extend(tree.jobs(cache, &with_engines(&native.engines)?, |path| native.has(name, path))?);
        }
        jobs.push(self.toolchain.generated(
            "embedded.c",
            &closure.archive_source(),
            self.own_flags.clone(),
        )?);
        Ok(jobs)
    }

    /// `link` has the objects of the jobs above.
    pub fn link_into(&self, link: &mut Link) -> Result<()> {
        let row = |(name, native): (&String, &Native)| (name.clone(), native.init_symbol(name));
        let natives = self.closure.as_ref().map(|_| self.natives.iter().map(row).collect());
        let Program { manifest, cache, .. } = self.program;
        extensions::link_into(link, self.toolchain, manifest, &self.extensions, natives, &self.flags)?;
        link.end_part("cpyext");
        let modules = self.extensions.iter().map(|built| &built.extension.module);
        link.record.extensions = modules.map(|module| credits::credit(module, cache)).collect();
        let carried = self.extensions.iter().flat_map(|built| built.extension.module.bundled());
        link.record.bundled.extend(carried.map(Bundled::credit));
        link.record.interpreted = self.closure.iter().flat_map(credits::embedded).collect();
        Ok(())
    }
}
