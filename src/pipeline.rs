//! From a program's files to finished IR. Starts no process, and reads only through the loader.

#[cfg(test)]
mod library;
#[cfg(test)]
mod snapshots;

use crate::abi::Abi;
use crate::diagnostics::{Code, Diagnostic, Sources, Span};
use crate::error::{self, Error};
use crate::options::Semantics;
use crate::resolve::{self, Loader, Modules, Project, Purpose};
use crate::target::System;
use crate::timings::measure;
use crate::typeck::{self, Features, Input};
use crate::{ir, lower, passes, rewrite};

pub use crate::options::Artifact;

pub struct Request<'a> {
    pub project: &'a Project,
    pub loader: &'a dyn Loader,
    pub semantics: Semantics,
    pub system: System,
}

pub struct Compiled {
    pub program: ir::Program,
    pub artifact: Artifact,
    pub abi: Abi,
    pub features: Features,
    /// The extension modules that the program imports.
    pub extensions: Vec<String>,
    /// And the interpreted ones.
    pub interpreted: Vec<String>,
    pub uses_cpyext: bool,
}

/// Every stage recurses over the syntax tree, whose depth `syntax` bounds. Untouched pages cost nothing.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> error::Result<std::thread::Result<T>> {
    const STACK_BYTES: usize = 1 << 30;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .name("postc".into())
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work);
        let thread = thread.map_err(|cause| {
            Error::failed(format!("cannot reserve {} MiB of stack: {cause}", STACK_BYTES >> 20))
        })?;
        Ok(thread.join())
    })
}

/// `is_last`: the process ends after this, so nothing needs to be freed.
pub fn check(request: &Request, sources: &mut Sources, is_last: bool) -> Vec<Diagnostic> {
    analyse(request, Purpose::Check, sources, |input| typeck::diagnose(input, is_last))
        .err()
        .unwrap_or_default()
}

/// With no `artifact`, it is a library if the entry file has nothing to run.
pub fn compile(
    request: &Request,
    artifact: Option<Artifact>,
    machine: ir::Machine,
    sources: &mut Sources,
) -> Result<Compiled, Vec<Diagnostic>> {
    let (modules, artifact, mut checked) =
        analyse(request, Purpose::Build(artifact), sources, typeck::check)?;
    let machine = ir::Machine { is_library: artifact != Artifact::Executable, ..machine };
    let (mut program, exports) = measure("lower", || {
        rewrite::run(&mut checked.program, artifact, request.semantics, request.system);
        lower::lower(&checked.program, sources, machine)
    });
    let mut abi = Abi::new(checked.interface, &program, &exports);
    let errors =
        [abi.name_clashes(), if artifact == Artifact::Library { abi.c_errors() } else { Vec::new() }]
            .concat();
    if !errors.is_empty() {
        return Err(errors);
    }
    if let Err(problem) = measure("optimise", || passes::run(&mut program)) {
        let start = Span { file: modules.table[Modules::ENTRY].file, start: 0, end: 0 };
        let error = Diagnostic::new(Code::Unsupported, start, format!("postc made invalid IR: {problem}"));
        return Err(vec![error.with_hint("this is a bug in postc; please report it with this program")]);
    }
    abi.note_optimised(&program);
    let is_interpreted =
        |name: &String| modules.table.values().any(|it| it.is_interpreted && it.name == *name);
    let (interpreted, extensions) = checked.extensions.into_iter().partition(is_interpreted);
    Ok(Compiled {
        program,
        artifact,
        abi,
        features: checked.features,
        extensions,
        interpreted,
        uses_cpyext: checked.uses_python_objects,
    })
}

fn analyse<T>(
    request: &Request,
    purpose: Purpose,
    sources: &mut Sources,
    check: impl FnOnce(Input) -> Result<T, Vec<Diagnostic>>,
) -> Result<(Modules, Artifact, T), Vec<Diagnostic>> {
    let (modules, artifact, mut diagnostics) = measure("parse", || {
        resolve::load(
            request.project,
            purpose,
            request.system,
            request.semantics.is_standard,
            request.loader,
            sources,
        )
    });
    // Bare metal has no room for them, and WebAssembly hides its registers from their collector.
    let lacks_big_ints = matches!(request.system, System::None | System::Wasi);
    let input = Input {
        modules: &modules,
        sources,
        semantics: Semantics { lacks_big_ints, ..request.semantics },
        artifact,
        is_flawed: !diagnostics.is_empty(),
    };
    match measure("check", || check(input)) {
        Ok(checked) if diagnostics.is_empty() => return Ok((modules, artifact, checked)),
        Ok(_) => {}
        Err(mut later) => {
            // A forbidden construct is reported once, not again as something that has no type.
            let overlap = |a: Span, b: Span| a.file == b.file && a.start < b.end && b.start < a.end;
            later.retain(|error| !diagnostics.iter().any(|earlier| overlap(earlier.span, error.span)));
            diagnostics.append(&mut later);
        }
    }
    diagnostics.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
    diagnostics.dedup_by(|a, b| a.span == b.span && a.code == b.code);
    Err(diagnostics)
}
