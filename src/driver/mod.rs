//! From an entry file to an executable or a library. With `toolchain` and `extensions`, all that touches the disk.

mod backend;
mod bare;
mod c_libraries;
mod credits;
mod files;
mod native;
mod output;
mod product;
mod project;
mod python;
mod runtime;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::backends::{Backend, Unit};
use crate::diagnostics::{Diagnostic, Sources};
use crate::error::{Error, Result};
use crate::ir::Machine;
use crate::options::Semantics;
use crate::pipeline::{self, Artifact, Compiled, Request};
use crate::resolve;
use crate::target::{Format, System, Target};
use crate::timings::measure;
use crate::toolchain::Settings;
use files::{Embedding, Files};

pub use backend::serves;
pub use c_libraries::CLibraries;
pub use output::{Output, replace_text};
pub use product::{Kind, Places, Product};
pub use project::{Program, entries_under, entry_of};

/// The choices that shape a build, but for the target.
#[derive(Clone)]
pub struct Options {
    pub semantics: Semantics,
    pub fast_math: bool,
    pub backend: Arc<dyn Backend>,
    pub compiler: Settings,
}

impl Options {
    /// Those of a plain `postc build`, with this backend.
    pub fn new(backend: Arc<dyn Backend>) -> Self {
        Self { semantics: Semantics::default(), fast_math: false, backend, compiler: Settings::default() }
    }
}

/// A program as the source files of a backend.
pub struct Translation {
    pub compiled: Compiled,
    pub units: Vec<Unit>,
    pub runtime_sources: Vec<Unit>,
    /// Only if the interpreter is to be linked.
    embedding: Option<Embedding>,
}

/// What a program takes from its packages and extensions.
#[derive(Default)]
pub struct Imports {
    /// Those that it imports, or that its interpreted modules do.
    pub extensions: Vec<String>,
    /// Without it, none of a package's Python runs.
    pub has_interpreter: bool,
}

/// What the entry file makes when nothing else says.
pub fn artifact(program: &Program) -> Artifact {
    resolve::artifact_of(&program.project.entry, &Files::new(program, None, &Settings::default(), false))
}

pub fn check(program: &Program, semantics: Semantics, is_last: bool) -> Result<(Vec<Diagnostic>, Sources)> {
    let (mut sources, settings) = (Sources::default(), Settings::default());
    let files = Files::new(program, None, &settings, semantics.drops_asserts);
    let request = Request { project: &program.project, loader: &files, semantics, system: System::default() };
    let diagnostics = pipeline::check(&request, &mut sources, is_last);
    files.take_error()?;
    Ok((diagnostics, sources))
}

/// With no `artifact`, the entry file decides.
pub fn translate(
    program: &Program,
    target: &'static Target,
    options: &Options,
    artifact: Option<Artifact>,
) -> Result<Translation> {
    let (chosen, mut sources) = (&*options.backend, Sources::default());
    backend::check_request(chosen, target, artifact)?;
    let machine = Machine {
        target: target.name.clone(),
        arch: target.arch.clone(),
        pointer_bytes: target.pointer_bytes,
        is_library: false,
        is_bare: target.system == System::None,
        has_debug_info: options.compiler.debug,
        allows_fast_math: options.fast_math,
        has_vectors: chosen.capabilities().vectors
            && !options.compiler.debug
            && !options.compiler.prefers_size
            && matches!(&*target.arch, "x86_64" | "aarch64"),
        has_switches: chosen.capabilities().switches,
        prefers_size: options.compiler.prefers_size,
    };
    let files = Files::new(program, Some(target), &options.compiler, options.semantics.drops_asserts);
    let request = Request {
        project: &program.project,
        loader: &files,
        semantics: Semantics {
            c_model: target.c_model(),
            has_c_libraries: !program.manifest.c_libraries.is_empty(),
            ..options.semantics
        },
        system: target.system,
    };
    let compiled = pipeline::compile(&request, artifact, machine, &mut sources).and_then(|compiled| {
        let mut lacks = backend::check_program(chosen, &compiled);
        if target.system == System::None && compiled.artifact == Artifact::Library {
            let entry = program.project.entry.display().to_string();
            lacks.extend(bare::check_program(&compiled, target, &sources, &entry));
        }
        if lacks.is_empty() { Ok(compiled) } else { Err(lacks) }
    });
    files.take_error()?;
    let mut compiled = match compiled {
        Ok(compiled) => compiled,
        Err(diagnostics) => return Err(Error::Program { diagnostics, sources }),
    };
    let paths = compiled.program.files.clone();
    // A debugger has to find the files.
    if !options.compiler.debug {
        compiled.program.files = paths.map(|path| files.portable_name(Path::new(path)));
    }
    let mut units = measure("emit", || chosen.emit(&compiled.program))
        .map_err(|failure| backend::refusal(chosen, failure, &paths, sources))?;
    let mut runtime_sources = chosen.runtime_sources(&compiled.program);
    for unit in units.iter_mut().chain(&mut runtime_sources) {
        unit.name = unit.name.replace(['/', '\\', '\0'], "_");
    }
    let embedding = files.take_embedding().filter(|_| !compiled.interpreted.is_empty());
    Ok(Translation { compiled, units, runtime_sources, embedding })
}

impl Translation {
    pub fn imports(&self) -> Imports {
        let extensions =
            self.embedding.as_ref().map_or(&self.compiled.extensions, |it| &it.closure.extensions);
        Imports { extensions: extensions.clone(), has_interpreter: self.embedding.is_some() }
    }

    /// The program's imports that the interpreter is linked for.
    pub fn interpreted(&self) -> &[String] {
        if self.embedding.is_some() { &self.compiled.interpreted } else { &[] }
    }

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
                 an extension module and `--standard` leave a function in `__init__.py` itself to the interpreter",
                ));
        }
        if product.kind == Kind::Extension && target.system == System::Wasi {
            return Err(Error::usage(format!("postc builds no extension modules for {}", target.name))
                .with_hint("build with `--shared`, which makes a module for any WASI host"));
        }
        // Only ELF's linker makes one object of several, which is how the runtime's symbols are hidden.
        let is_combined = matches!(product.kind, Kind::Static | Kind::Object) && product.caller.is_none();
        if is_combined && target.system.format() != Format::Elf {
            return Err(Error::usage(format!(
                "postc builds no static library or object for {}",
                target.name
            ))
            .with_hint("build with `--shared`"));
        }
        if target.system == System::None && !matches!(product.kind, Kind::Static | Kind::Object) {
            return Err(Error::usage(format!("{} has no system to load a program", target.name))
                .with_hint("build with `--staticlib --emit-header`, and link the result into the firmware"));
        }
        backend::check_available(&*options.backend)?;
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
