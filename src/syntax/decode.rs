//! Bytes to text, as CPython reads a source file (PEP 263).

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding};

use super::limits::MAX_FILE_BYTES;
use crate::diagnostics::{Code, Diagnostic, FileId, Span};

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// Why a file has no usable text, and where in the text that is shown in its place.
pub struct Failure {
    code: Code,
    offset: usize,
    message: String,
    hint: &'static str,
}

impl Failure {
    fn syntax(offset: usize, message: impl Into<String>, hint: &'static str) -> Self {
        Self { code: Code::Syntax, offset, message: message.into(), hint }
    }

    pub fn into_diagnostic(self, file: FileId) -> Diagnostic {
        let span = Span { file, start: self.offset as u32, end: self.offset as u32 };
        Diagnostic::new(self.code, span, self.message).with_hint(self.hint)
    }
}

/// Returns text whose lines end in `\n`. After a failure the text serves only to show its place.
pub fn decode(bytes: &[u8]) -> (String, Option<Failure>) {
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        let hint = "split it into modules, or read the data at run time";
        return (String::new(), Some(Failure { code: Code::Limit, offset: 0, message, hint }));
    }
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        let failure = Failure::syntax(0, "the file is UTF-16, which Python does not read", SAVE_AS_UTF8);
        return (String::new(), Some(failure));
    }
    let without_mark = bytes.strip_prefix(b"\xef\xbb\xbf");
    let bytes = unify_newlines(without_mark.unwrap_or(bytes));
    let (text, failure) = match coding_line(&bytes) {
        None => decode_as(&bytes, "UTF-8", Codec::Other(encoding_rs::UTF_8)),
        Some(name) => decode_declared(&bytes, name, without_mark.is_some()),
    };
    let failure = failure.or_else(|| {
        let hint = "write `\\0` in a string; if the file is UTF-16, save it as UTF-8";
        text.find('\0').map(|at| Failure::syntax(at, "source code cannot contain a NUL byte", hint))
    });
    (text, failure)
}

fn unify_newlines(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !bytes.contains(&b'\r') {
        return Cow::Borrowed(bytes);
    }
    let kept = bytes.iter().enumerate().filter(|&(at, _)| !bytes[at..].starts_with(b"\r\n"));
    kept.map(|(_, &byte)| if byte == b'\r' { b'\n' } else { byte }).collect()
}

/// The name in a `coding:` comment on the first line, or on the second when the first has no code.
fn coding_line(bytes: &[u8]) -> Option<&str> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii_start);
    lines.take_while(|line| line.first().is_none_or(|&byte| byte == b'#')).find_map(|comment| {
        (0..comment.len()).find_map(|at| {
            let rest = comment[at..].strip_prefix(b"coding")?;
            let rest = rest.strip_prefix(b":").or(rest.strip_prefix(b"="))?.trim_ascii_start();
            let length = rest.iter().take_while(|b| b.is_ascii_alphanumeric() || b"-_.".contains(b)).count();
            str::from_utf8(&rest[..length]).ok().filter(|name| !name.is_empty())
        })
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Codec {
    Ascii,
    Latin1,
    Other(&'static Encoding),
}

fn find_codec(name: &str) -> Option<Codec> {
    let name = name.to_ascii_lowercase().replace('_', "-");
    // Editors add suffixes, as in `utf-8-unix`.
    let is = |family: &str| name.strip_prefix(family).is_some_and(|s| s.is_empty() || s.starts_with('-'));
    if ["ascii", "us-ascii", "646"].contains(&name.as_str()) {
        return Some(Codec::Ascii);
    }
    // The web's labels, which `encoding_rs` follows, make these windows-1252.
    if ["latin-1", "latin1", "latin", "l1", "iso-8859-1", "iso8859-1", "iso-latin-1"].into_iter().any(is) {
        return Some(Codec::Latin1);
    }
    let label = match name.as_str() {
        _ if is("utf-8") => "utf-8",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "cp874" => "windows-874",
        "latin9" => "iso-8859-15",
        "mac-roman" | "macroman" => "macintosh",
        other => other,
    };
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible()).map(Codec::Other)
}

fn decode_declared(bytes: &[u8], name: &str, has_mark: bool) -> (String, Option<Failure>) {
    let message = match find_codec(name) {
        Some(codec) if !has_mark || codec == Codec::Other(encoding_rs::UTF_8) => {
            return decode_as(bytes, name, codec);
        }
        Some(_) => format!("the file starts with a UTF-8 byte order mark, but declares `{name}`"),
        None => format!("unknown source encoding `{name}`"),
    };
    let text = String::from_utf8_lossy(bytes).into_owned();
    let offset = text.find(name).unwrap_or(0);
    (text, Some(Failure::syntax(offset, message, "save the file as UTF-8 and remove the `coding` line")))
}

fn decode_as(bytes: &[u8], name: &str, codec: Codec) -> (String, Option<Failure>) {
    let (text, bad_offset) = match codec {
        Codec::Latin1 => (encoding_rs::mem::decode_latin1(bytes), None),
        Codec::Ascii => (String::from_utf8_lossy(bytes), bytes.iter().position(|byte| !byte.is_ascii())),
        Codec::Other(encoding) => {
            let (text, malformed) = encoding.decode_without_bom_handling(bytes);
            (text, malformed.then(|| valid_length(bytes, encoding)))
        }
    };
    let hint = "save the file as UTF-8, or name its encoding on the first line: `# coding: latin-1`";
    let failure = bad_offset.map(|at| Failure::syntax(at, format!("the file is not valid {name}"), hint));
    (text.into_owned(), failure)
}

/// The length of the text that decodes before the first malformed byte.
fn valid_length(bytes: &[u8], encoding: &'static Encoding) -> usize {
    let mut text = String::with_capacity(3 * bytes.len() + 4);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    debug_assert!(matches!(result, DecoderResult::Malformed(..)));
    text.len()
}
