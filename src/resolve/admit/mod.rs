//! Parses a file, and holds it to the rules of CPython's compiler and of the subset, which need its scopes.

mod compile_rules;

mod subset;
#[cfg(test)]
mod tests;

use std::path::Path;

use super::scopes::Scopes;
use crate::diagnostics::{Code, Sources};
use crate::syntax::{self, Dialect, Parsed};

pub use subset::check_subset;

pub fn parse(sources: &mut Sources, path: &Path, bytes: &[u8], dialect: Dialect) -> Parsed {
    let mut parsed = syntax::parse(sources, path, bytes, dialect);
    // The library was linted before it was embedded.
    let Some(module) = parsed.module.as_mut().filter(|_| dialect != Dialect::Library) else { return parsed };
    let (file, scopes) = (parsed.file, Scopes::analyse(&module.body));
    let text = &sources.file(file).text;
    let mut diagnostics = compile_rules::check(file, text, &module.body, &scopes, dialect);
    let is_python = diagnostics.iter().all(|diagnostic| diagnostic.code != Code::Syntax);
    if matches!(dialect, Dialect::Python | Dialect::Post) {
        diagnostics.extend(check_subset(file, &module.body, &scopes, dialect == Dialect::Post));
    }
    if dialect != Dialect::Stub {
        syntax::desugar(text, &mut module.body);
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    Parsed { file, module: parsed.module.filter(|_| is_python), diagnostics }
}
