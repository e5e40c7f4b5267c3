//! `postc check`.

use std::path::PathBuf;
use std::process::ExitCode;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::Check;
use super::report;
use super::selection::Selection;
use crate::backends::Registry;
use crate::diagnostics::{self, Diagnostic, FileId, Format, Sources};
use crate::driver::{self, Kind, Options, Program};
use crate::error::{Error, Result};
use crate::options::Semantics;
use crate::target::{Linkage, Target};

pub fn check(arguments: &Check) -> Result<ExitCode> {
    let mut programs = Vec::new();
    let named = arguments.paths.iter().map(|path| Some(path.as_path()));
    for path in named.chain(arguments.paths.is_empty().then_some(None)) {
        for input in Selection::new(path)?.inputs {
            let entries = driver::entries_under(&input)?;
            if entries.is_empty() {
                return Err(Error::usage(format!("there is no .py file under `{}`", input.display()))
                    .with_hint("name a file, or a folder that has some"));
            }
            for entry in entries {
                // A folder may hold several projects.
                let own = Selection::new(Some(&entry))?.table;
                let semantics =
                    Semantics { is_standard: arguments.standard || own.standard, ..Semantics::default() };
                let search_paths = [arguments.search_paths.clone(), own.search_paths].concat();
                programs.push((Program::open(&entry, &search_paths)?, semantics));
            }
        }
    }
    let mut all = Findings::default();
    for (at, (program, semantics)) in programs.iter().enumerate() {
        let (diagnostics, sources) = check_program(program, *semantics, arguments, at + 1 == programs.len())?;
        all.add(diagnostics, &sources);
    }
    let (format, colour) = (arguments.output_format, report::wants_colour(&std::io::stdout()));
    report::result(&diagnostics::render(&all.diagnostics, &all.sources, format, colour))?;
    if all.diagnostics.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    if format == Format::Full {
        report::status(&report::error_count(all.diagnostics.len()));
    }
    Ok(ExitCode::FAILURE)
}

/// What a target or a kind of artifact refuses shows only once the program is translated.
fn check_program(
    program: &Program,
    semantics: Semantics,
    arguments: &Check,
    is_last: bool,
) -> Result<(Vec<Diagnostic>, Sources)> {
    let artifact = arguments.kind.given().map(Kind::artifact);
    let target = match &arguments.target {
        Some(name) => Target::find(name)?,
        None if artifact.is_some() => Target::host(Linkage::Dynamic)?,
        None => return driver::check(program, semantics, is_last),
    };
    match driver::translate(program, target, &Options { semantics, ..Options::new(Registry::c()) }, artifact)
    {
        Ok(_) => Ok(Default::default()),
        Err(Error::Program { diagnostics, sources }) => Ok((diagnostics, sources)),
        Err(other) => Err(other),
    }
}

/// The diagnostics of several programs. A module that they share is reported once.
#[derive(Default)]
struct Findings {
    diagnostics: Vec<Diagnostic>,
    sources: Sources,
    files: FxHashMap<PathBuf, FileId>,
    seen: FxHashSet<(diagnostics::Span, String)>,
}

impl Findings {
    fn add(&mut self, diagnostics: Vec<Diagnostic>, sources: &Sources) {
        for mut diagnostic in diagnostics {
            let file = sources.file(diagnostic.span.file);
            let identity = std::fs::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone());
            let add_file = || self.sources.add(file.path.clone(), file.text.clone());
            diagnostic.span.file = *self.files.entry(identity).or_insert_with(add_file);
            if self.seen.insert((diagnostic.span, diagnostic.message.clone())) {
                self.diagnostics.push(diagnostic);
            }
        }
    }
}
