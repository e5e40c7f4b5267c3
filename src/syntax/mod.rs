//! From a file's bytes to a syntax tree of Python 3.12. Knows no scopes, types or modules.

mod decode;
mod limits;
mod mangle;
pub mod patterns;
#[cfg(test)]
mod tests;
mod type_comments;
mod walk;

use std::path::Path;

use ruff_python_ast::{ModModule, PySourceType, PythonVersion, Stmt};
use ruff_python_parser::ParseOptions;
use ruff_text_size::{Ranged, TextRange};

use crate::diagnostics::{Code, Diagnostic, FileId, Sources, Span};

pub use limits::MAX_FILE_BYTES;
pub use walk::walk_all;

pub const PYTHON: PythonVersion = PythonVersion::PY312;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A program's module.
    Python,
    /// The same under `--standard`, which holds it to the subset.
    Post,
    /// A package's `__init__.py`.
    Manifest,
    /// A module of `stdlib/`.
    Library,
    /// A `.pyi` file.
    Stub,
}

#[derive(Debug)]
pub struct Parsed {
    pub file: FileId,
    /// `None` after a syntax error or a passed limit.
    pub module: Option<ModModule>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Adds a file to `sources` and parses it.
pub fn parse(sources: &mut Sources, path: &Path, bytes: &[u8], dialect: Dialect) -> Parsed {
    let (text, failure) = decode::decode(bytes);
    let file = sources.add(path.to_owned(), text);
    let text = &sources.file(file).text;
    let tree = match failure {
        Some(failure) => Err(vec![failure.into_diagnostic(file)]),
        None => parse_text(file, text, dialect),
    };
    match tree {
        Ok(module) => Parsed { file, module: Some(module), diagnostics: Vec::new() },
        Err(diagnostics) => Parsed { file, module: None, diagnostics },
    }
}

/// Spells out what type comments and a class's private names mean.
pub fn desugar(text: &str, body: &mut [Stmt]) {
    type_comments::apply(text, body);
    mangle::apply(body);
}

fn parse_text(file: FileId, text: &str, dialect: Dialect) -> Result<ModModule, Vec<Diagnostic>> {
    if dialect != Dialect::Library {
        limits::check(file, text).map_err(|diagnostic| vec![diagnostic])?;
    }
    let kind = if dialect == Dialect::Stub { PySourceType::Stub } else { PySourceType::Python };
    let parsed =
        ruff_python_parser::parse_unchecked(text, ParseOptions::from(kind).with_target_version(PYTHON))
            .try_into_module()
            .expect("the parser was asked for a module");
    // What the parser reports after its first error mostly follows from that one.
    if let Some(error) = parsed.errors().iter().min_by_key(|error| error.location.start()) {
        let diagnostic = exec_statement(file, text, error.location)
            .unwrap_or_else(|| syntax_error(file, error.location, &error.error));
        return Err(vec![diagnostic]);
    }
    // A stub may be written for a later Python, and is never run.
    let too_new = parsed.unsupported_syntax_errors();
    if dialect != Dialect::Stub && !too_new.is_empty() {
        return Err(too_new.iter().map(|error| syntax_error(file, error.range, error)).collect());
    }
    Ok(parsed.into_syntax())
}

/// Recognises Python 2's `exec code`, which fails to parse at `code`.
fn exec_statement(file: FileId, text: &str, error: TextRange) -> Option<Diagnostic> {
    let before = text.get(..error.start().to_usize())?.trim_end_matches([' ', '\t']);
    let rest = before.strip_suffix("exec")?;
    let starts_statement =
        rest.trim_end_matches([' ', '\t']).chars().last().is_none_or(|c| "\n;:".contains(c));
    let span = Span { file, start: rest.len() as u32, end: before.len() as u32 };
    starts_statement.then(|| {
        Diagnostic::new(Code::ExecStatement, span, "the `exec` statement is not part of POST Python")
            .with_hint("put the code in a function and call it")
    })
}

pub fn syntax_error(file: FileId, range: TextRange, error: &dyn std::fmt::Display) -> Diagnostic {
    let mut message = error.to_string();
    if message.chars().nth(1).is_some_and(char::is_lowercase) && message.is_char_boundary(1) {
        message[..1].make_ascii_lowercase();
    }
    Diagnostic::new(Code::Syntax, span(file, &range), format!("syntax error: {message}"))
}

fn span(file: FileId, node: &impl Ranged) -> Span {
    Span { file, start: node.start().into(), end: node.end().into() }
}
