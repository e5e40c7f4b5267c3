//! Diagnostics as text, for people and for tools.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::json;

use super::{Diagnostic, Sources};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With the source line and a hint.
    #[default]
    Full,
    /// One line each: `file:line:col: PPnnn message`.
    Concise,
    /// One array of objects.
    Json,
    /// Annotations for GitHub Actions.
    Github,
}

/// Renders the diagnostics in the order given. Only the full format has colour.
pub fn render(diagnostics: &[Diagnostic], sources: &Sources, format: Format, colour: bool) -> String {
    let each = diagnostics.iter();
    match format {
        Format::Full => each.map(|diagnostic| full(diagnostic, sources, colour)).collect(),
        Format::Concise => each.map(|diagnostic| concise(diagnostic, sources)).collect(),
        Format::Github => each.map(|diagnostic| annotation(diagnostic, sources)).collect(),
        Format::Json => {
            let array: serde_json::Value = each.map(|diagnostic| object(diagnostic, sources)).collect();
            format!("{array:#}\n")
        }
    }
}

fn full(diagnostic: &Diagnostic, sources: &Sources, colour: bool) -> String {
    let file = sources.file(diagnostic.span.file);
    let text = &file.text;
    // Only the span's first line is shown, so the cost does not grow with the file.
    let start = text.floor_char_boundary(diagnostic.span.start as usize);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
    let end = text.floor_char_boundary(diagnostic.span.end as usize).clamp(start, line_end);
    let snippet = Snippet::source(&text[line_start..line_end])
        .line_start(file.line(start as u32) as usize)
        .path(file.path.to_string_lossy())
        .annotation(AnnotationKind::Primary.span(start - line_start..end - line_start));
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(note));
    let hint = diagnostic.hint.iter().map(|hint| Level::HELP.with_name("hint").message(hint));
    let title = Level::ERROR.primary_title(&diagnostic.message).id(diagnostic.code.to_string());
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[title.element(snippet).elements(notes).elements(hint)]) + "\n\n"
}

fn concise(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let Diagnostic { code, span, message, .. } = diagnostic;
    let file = sources.file(span.file);
    let (line, column) = (file.line(span.start), file.column(span.start));
    format!("{}:{line}:{column}: {code} {}\n", file.path.display(), message.replace('\n', " "))
}

fn annotation(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let Diagnostic { code, span, message, hint, notes } = diagnostic;
    let file = sources.file(span.file);
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let path = escape(&file.path.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
    let (line, end_line) = (file.line(span.start), file.line(span.end));
    // GitHub takes columns only within one line.
    let columns = if line == end_line {
        format!(",col={},endColumn={}", file.column(span.start), file.column(span.end))
    } else {
        String::new()
    };
    let hint = hint.as_ref().map(|hint| format!("\nhint: {hint}")).unwrap_or_default();
    let notes: String = notes.iter().flat_map(|note| ["\nnote: ", note]).collect();
    let text = escape(&format!("{message}{notes}{hint}"));
    format!("::error title={code},file={path},line={line},endLine={end_line}{columns}::{text}\n")
}

fn object(diagnostic: &Diagnostic, sources: &Sources) -> serde_json::Value {
    let span = diagnostic.span;
    let file = sources.file(span.file);
    let mut object = json!({ "code": diagnostic.code.to_string(),
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "file": file.path.to_string_lossy(),
        "line": file.line(span.start),
        "column": file.column(span.start),
        "end_line": file.line(span.end),
        "end_column": file.column(span.end),
    });
    if !diagnostic.notes.is_empty() {
        object["notes"] = json!(diagnostic.notes);
    }
    object
}
