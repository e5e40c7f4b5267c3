//! From an entry file to an executable or a library. With `toolchain` and `extensions`, all that touches the disk.

mod native;
mod output;
mod product;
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
pub use product::{Kind, Places, Product};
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
    let request = Request { project: &program.project, loader: program, semantics, pointer_bytes };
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
    let request = Request { project: &program.project, loader: program, semantics, pointer_bytes };
    let compiled = pipeline::compile(&request, artifact, &mut sources);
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
    pub fn build(
        &self,
        product: &Product,
        program: &Program,
        target: &'static Target,
        options: &Options,
    ) -> Result<PathBuf> {
        let entry = program.project.entry.display();
        if options.compiler.is_static && matches!(product.kind, Kind::Shared | Kind::Extension) {
            return Err(Error::usage(format!(
                "`{entry}` is being built as a shared library, which cannot be static"
            ))
            .with_hint("leave out `--static`, use `--staticlib`, or give the program a `main()`"));
        }
        if product.kind != Kind::Executable && self.compiled.abi.is_empty() {
            return Err(Error::failed(format!("`{entry}` has nothing to run and nothing to export"))
                .with_hint(
                    "define `main()` or a public function, or import one from a POST module; \
                 a function in `__init__.py` itself is left to the interpreter",
                ));
        }
        native::build(self, product, program, target, options)
    }
}

/// Builds a program to be run. Returns a file in the cache, which must not be changed.
pub fn executable(program: &Program, target: &'static Target, options: &Options) -> Result<PathBuf> {
    translate(program, target, options, Some(Artifact::Executable))?.build(
        &Product::executable(),
        program,
        target,
        options,
    )
}
