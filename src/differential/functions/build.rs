//! One backend's library for one target, linked with a program that makes a single call.

use std::path::PathBuf;
use std::time::Duration;

use crate::differential::capture::{self, Input, Run};
use crate::driver::{self, Kind, Options, Product, Program, Translation};
use crate::error::Result;
use crate::options::Artifact;
use crate::target::Target;
use crate::toolchain::find;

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
    ) -> Result<(Self, Translation)> {
        find::runner(target, "".as_ref())?;
        let translation = driver::translate(program, target, options, Some(Artifact::Library))?;
        let caller = Some(translation.compiled.abi.harness(LIBRARY));
        let product = Product { caller, ..Product::named(Kind::Object, LIBRARY.into()) };
        let executable = translation.build(&product, program, target, options)?;
        Ok((Self { name, backend: options.backend.name().to_owned(), target, executable }, translation))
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
        run().map(|(run, _)| run.with_line_ends_of(None, self.target)).map_err(|error| error.to_string())
    }
}
