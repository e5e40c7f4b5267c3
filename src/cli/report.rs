//! What postc prints. Results go to standard output; progress and errors to standard error.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::diagnostics::{self, Format};
use crate::error::{Error, Message, Result};
use crate::ids::IndexSet;
use crate::toolchain::process;

/// A tool can go on for thousands of lines.
const MAX_DETAIL_LINES: usize = 200;
const MAX_WARNING_LINES: usize = 6;

/// Writes to standard output. A reader that has gone, like `head`, is no error.
pub fn result(text: &str) -> Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failed(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Writes a path to standard output.
pub fn artifact(path: &Path) -> Result<()> {
    result(&format!("{}\n", path.display()))
}

/// Says what postc is doing or has done, unless it is to be quiet.
pub fn note(text: &str) {
    if !process::is_quiet() {
        status(&format!("postc: {text}"));
    }
}

/// Writes a line to standard error.
pub fn status(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

pub fn error_count(count: usize) -> String {
    format!(
        "Found {count} error{}. `postc explain CODE` says more about one.",
        if count == 1 { "" } else { "s" }
    )
}

/// Prints an error, and returns the exit status for it.
pub fn error(error: &Error) -> ExitCode {
    error_as(error, Format::Full)
}

/// The same, with a program's diagnostics in this format.
pub fn error_as(error: &Error, format: Format) -> ExitCode {
    match error {
        Error::Program { diagnostics, sources } if format != Format::Full => {
            status(diagnostics::render(diagnostics, sources, format, false).trim_end());
        }
        Error::Program { diagnostics, sources } => {
            let shown = diagnostics::render(diagnostics, sources, Format::Full, wants_colour(&io::stderr()));
            status(&(shown + &error_count(diagnostics.len())));
        }
        Error::Usage(Message { cause, details, hint }) | Error::Failed(Message { cause, details, hint }) => {
            status(&format!("error: {cause}"));
            let mut lines = details.trim_end().lines();
            lines.by_ref().take(MAX_DETAIL_LINES).for_each(|line| status(format!("    {line}").trim_end()));
            if let more @ 1.. = lines.count() {
                status(&format!("    ... and {more} more lines"));
            }
            if let Some(hint) = hint {
                status(&format!("hint: {hint}"));
            }
        }
    }
    ExitCode::from(if matches!(error, Error::Usage(_)) { 2 } else { 1 })
}

/// Says what postc does about an error that it can work around.
pub fn warning(outcome: &str, error: &Error) {
    let (Error::Usage(Message { cause, details, .. }) | Error::Failed(Message { cause, details, .. })) =
        error
    else {
        return status(&format!("warning: {outcome}:\n{error}"));
    };
    status(&format!("warning: {outcome}: {cause}"));
    details
        .trim_end()
        .lines()
        .take(MAX_WARNING_LINES)
        .for_each(|line| status(format!("    {line}").trim_end()));
}

/// Says why a build is much larger than most.
pub fn interpreter(modules: &[String]) {
    const MOST_NAMED: usize = 4;
    let mut tops: IndexSet<_> = modules.iter().filter_map(|name| name.split('.').next()).collect();
    let show = |&name: &&str| {
        if name == "_postc" { "classes that Python makes".into() } else { format!("`{name}`") }
    };
    if tops.len() > 1 {
        tops.shift_remove("_postc");
    }
    let named: Vec<_> = tops.iter().take(MOST_NAMED).map(show).collect();
    if !named.is_empty() {
        let more = if tops.len() > MOST_NAMED { " and more" } else { "" };
        note(&format!("linking the interpreter, for {}{more}", named.join(", ")));
    }
}
