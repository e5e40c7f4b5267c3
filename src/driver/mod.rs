//! From an entry file to an executable. With `toolchain` and `extensions`, all that touches the disk.

mod native;
mod output;
mod project;

use std::path::PathBuf;

use crate::backends::{Registry, Unit};
use crate::diagnostics::{Diagnostic, Sources};
use crate::error::{Error, Result};
use crate::options::Semantics;
use crate::pipeline::{self, Artifact, Compiled, Request};
use crate::target::Target;
use crate::toolchain::Settings;

pub use output::Output;
pub use project::{Program, entries_under};

/// The choices that shape a build, but for the target.
#[derive(Clone, Debug)]
pub struct Options {
    pub semantics: Semantics,
    pub fast_math: bool,
    pub backend: String,
    pub compiler: Settings,
}

/// A program as the source files of a backend.
pub struct Translation {
    pub compiled: Compiled,
    /// Named as files.
    pub units: Vec<Unit>,
}

pub fn check(
    program: &Program,
    semantics: Semantics,
    pointer_bytes: u32,
) -> Result<(Vec<Diagnostic>, Sources)> {
    let mut sources = Sources::default();
    let request =
        Request { project: &program.project, loader: program, semantics, pointer_bytes, artifact: None };
    let diagnostics = pipeline::check(&request, &mut sources);
    program.take_fetch_error()?;
    Ok((diagnostics, sources))
}

/// With no `artifact`, the entry file decides.
pub fn translate(
    program: &Program,
    target: &Target,
    options: &Options,
    artifact: Option<Artifact>,
) -> Result<Translation> {
    let registry = Registry::built_in();
    let backend = registry.get(&options.backend).ok_or_else(|| {
        Error::usage(format!("unknown backend `{}`", options.backend))
            .with_hint("`postc backends` lists them")
    })?;
    let mut sources = Sources::default();
    let (semantics, pointer_bytes) = (options.semantics, target.pointer_bytes);
    let request = Request { project: &program.project, loader: program, semantics, pointer_bytes, artifact };
    let compiled = pipeline::compile(&request, &mut sources);
    program.take_fetch_error()?;
    let compiled = compiled.map_err(|diagnostics| Error::Program { diagnostics, sources })?;

    let suffix = format!(".{}", backend.source_extension().trim_start_matches('.'));
    let mut units = backend.emit(&compiled.program);
    for unit in &mut units {
        unit.name = unit.name.replace(['/', '\\', '\0'], "_") + &suffix;
    }
    Ok(Translation { compiled, units })
}

impl Translation {
    /// Compiles and links. Returns a file in the cache, which must not be changed.
    pub fn executable(
        &self,
        program: &Program,
        target: &'static Target,
        options: &Options,
    ) -> Result<PathBuf> {
        if matches!(self.compiled.artifact, Artifact::Library) {
            let entry = program.project.entry.display();
            return Err(Error::usage(format!("`{entry}` is a library, and postc builds only executables"))
                .with_hint("define `main()`, or add an `if __name__ == \"__main__\":` block"));
        }
        native::build(self, program, target, options)
    }
}

/// Builds a program to be run. Returns a file in the cache, which must not be changed.
pub fn executable(program: &Program, target: &'static Target, options: &Options) -> Result<PathBuf> {
    translate(program, target, options, Some(Artifact::Executable))?.executable(program, target, options)
}
