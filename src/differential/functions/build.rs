//! One backend's library for one target, linked with a program that makes a single call.

use std::path::PathBuf;
use std::time::Duration;

use crate::differential::capture::{self, Input, Run};
use crate::driver::{self, Kind, Options, Product, Program};
use crate::error::{Error, Result};
use crate::options::Artifact;
use crate::pipeline::Compiled;
use crate::target::Target;
use crate::toolchain::{Compiler, Link, Toolchain, find};

const LIBRARY: &str = "subject";

pub struct Build {
    /// As `llvm`, or `llvm@aarch64-linux-musl` where targets were named.
    pub name: String,
    pub backend: String,
    pub target: &'static Target,
    executable: PathBuf,
}

impl Build {
    /// Also gives what was compiled.
    pub fn new(
        name: String,
        program: &Program,
        target: &'static Target,
        options: &Options,
    ) -> Result<(Self, Compiled)> {
        find::runner(target, "".as_ref())?;
        let translation = driver::translate(program, target, options, Some(Artifact::Library))?;
        let library = translation.build(
            &Product { kind: Kind::Object, name: LIBRARY.into() },
            program,
            target,
            options,
        )?;
        let cache = program.cache.clone();
        let toolchain =
            Toolchain { compiler: Compiler::find(target, options.compiler.clone(), &cache)?, cache };
        let source = translation.compiled.abi.harness(LIBRARY);
        let linked = match toolchain.compile_job(&toolchain.generated("harness.c", &source, Vec::new())?)? {
            Ok(harness) => toolchain.link(&Link {
                objects: vec![harness, library],
                flags: vec!["-pthread".into()],
                ..Link::default()
            })?,
            complaint => complaint,
        };
        let executable = linked.map_err(|complaint| {
            Error::failed(format!("cannot build the program that calls the library of `{name}`"))
                .with_details(complaint.0)
        })?;
        Ok((
            Self { name, backend: options.backend.name().to_owned(), target, executable },
            translation.compiled,
        ))
    }

    /// In a process of its own, so that no call depends on those before it.
    pub fn run(&self, input: &str, limit: Duration) -> std::result::Result<Run, String> {
        let run = || {
            capture::run(
                &mut find::runner(self.target, &self.executable)?,
                Input::Recorded(input.into()),
                limit,
            )
        };
        run().map(|(run, _)| run).map_err(|error| error.to_string())
    }
}
