//! `postc check`.

use std::path::PathBuf;
use std::process::ExitCode;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arguments::Check;
use super::report;
use super::selection::Selection;
use crate::diagnostics::{self, Diagnostic, FileId, Format, Sources};
use crate::driver::{self, Program};
use crate::error::{Error, Result};
use crate::options::Semantics;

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
                let own = Selection::new(Some(&entry))?.table.search_paths;
                programs.push(Program::open(&entry, &[arguments.search_paths.clone(), own].concat())?);
            }
        }
    }
    let mut all = Findings::default();
    for program in &programs {
        let (diagnostics, sources) = driver::check(program, Semantics::default())?;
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
