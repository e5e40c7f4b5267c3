//! What the driver asks of a backend before it builds, and how it reports one that fails.

use crate::backends::{Backend, Failure};
use crate::diagnostics::{Code, Diagnostic, Sources, Span};
use crate::error::{Error, Result};
use crate::ir::{FileRef, Table};
use crate::options::Artifact;
use crate::pipeline::Compiled;
use crate::target::{System, Target};

pub fn serves(backend: &dyn Backend, target: &Target) -> bool {
    // Bare metal has no thread data, and QBE and plugins are asked only for ELF and Linux's conventions.
    match (target.system, backend.name()) {
        (System::Linux, _) => {}
        (System::None, name) => return name == "c",
        (_, name) => return name == "c" || name == "llvm",
    }
    let targets = backend.capabilities().targets;
    targets.is_none_or(|names| names.iter().any(|name| *name == target.name || *name == target.arch))
}

/// What can be known before the program is read.
pub(super) fn check_request(
    backend: &dyn Backend,
    target: &Target,
    artifact: Option<Artifact>,
) -> Result<()> {
    let (name, capabilities) = (backend.name(), backend.capabilities());
    let lack = if !serves(backend, target) && target.system != System::Linux {
        let is_bare = target.system == System::None;
        format!("does not build for {}", if is_bare { "bare metal" } else { &target.name })
    } else if !serves(backend, target) {
        format!(
            "does not build for {}, only for {}",
            target.name,
            capabilities.targets.unwrap_or_default().join(", ")
        )
    } else if artifact == Some(Artifact::Extension) && !capabilities.ext_module {
        "cannot build an extension module: it lacks the capability `ext_module`".into()
    } else {
        return Ok(());
    };
    Err(Error::failed(format!("the backend `{name}` {lack}")).with_hint("choose another with `--backend`"))
}

pub(super) fn check_available(backend: &dyn Backend) -> Result<()> {
    backend
        .is_available()
        .map_err(|why| Error::failed(format!("the backend `{}` is not available: {why}", backend.name())))
}

/// The program's uses of what the backend lacks.
pub(super) fn check_program(backend: &dyn Backend, compiled: &Compiled) -> Vec<Diagnostic> {
    let (capabilities, uses) = (backend.capabilities(), &compiled.features);
    let needs =
        [(uses.complex, capabilities.complex, "complex"), (uses.float16, capabilities.float16, "float16")];
    let lack = |(used, is_there, capability): (Option<Span>, bool, &str)| {
        let message =
            format!("the backend `{}` lacks the capability `{capability}`, which this needs", backend.name());
        Some(
            Diagnostic::new(Code::Unsupported, used.filter(|_| !is_there)?, message)
                .with_hint("choose another with `--backend`"),
        )
    };
    needs.into_iter().filter_map(lack).collect()
}

pub(super) fn refusal(
    backend: &dyn Backend,
    failure: Failure,
    paths: &Table<FileRef, String>,
    sources: Sources,
) -> Error {
    let place = failure.location.and_then(|at| {
        let (_, path) = paths.iter().find(|(file, _)| *file == at.file)?;
        sources.line_of(path, at.line)
    });
    let Some(span) = place else { return failed(backend, "translate the program", failure) };
    let message = format!("the backend `{}` cannot compile this: {}", backend.name(), failure.message);
    Error::Program { diagnostics: vec![Diagnostic::new(Code::Unsupported, span, message)], sources }
}

pub(super) fn failed(backend: &dyn Backend, task: &str, failure: Failure) -> Error {
    Error::failed(format!("the backend `{}` could not {task}", backend.name())).with_details(failure.message)
}
