//! Bounds the depth of the syntax tree before it is built, since the parser and every later stage recurse.

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, lexer};

use crate::diagnostics::{Code, Diagnostic, FileId, Span};

pub const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_INDENTS: usize = 100;
const MAX_BRACKETS: usize = 200;
const MAX_OPERATORS: usize = 2500;
/// A `finally` clause is compiled once for each way out, so each level at least doubles the code.
const MAX_CLEANUPS: usize = 8;

pub fn check(file: FileId, text: &str) -> Result<(), Diagnostic> {
    let Some((message, hint)) = first_excess(text) else { return Ok(()) };
    // The lexer does not tell its position, so find the shortest prefix that is past a limit.
    let (mut within, mut past) = (0, text.len());
    while past - within > 1 {
        let middle = within.midpoint(past);
        match first_excess(&text[..text.floor_char_boundary(middle)]) {
            Some(_) => past = middle,
            None => within = middle,
        }
    }
    let span = Span { file, start: text.floor_char_boundary(within) as u32, end: past as u32 };
    Err(Diagnostic::new(Code::Limit, span, message).with_hint(hint))
}

/// An open bracket, and the operators that were open outside it.
struct Bracket {
    closer: TokenKind,
    outer: Chain,
}

/// An upper bound on the operators that enclose the current token.
#[derive(Clone, Copy, Default)]
struct Chain {
    length: usize,
    /// What remains of it after a comma.
    floor: usize,
}

fn first_excess(text: &str) -> Option<(String, &'static str)> {
    use TokenKind as T;
    let mut lexer = lexer::lex(text, Mode::Module);
    let mut brackets: Vec<Bracket> = Vec::new();
    let mut chain = Chain::default();
    let mut indents = 0_usize;
    // The indentation of each `finally` that is open.
    let mut cleanups: Vec<usize> = Vec::new();
    loop {
        match lexer.next_token() {
            T::EndOfFile => return None,
            T::Indent => indents += 1,
            T::Dedent => {
                indents = indents.saturating_sub(1);
                cleanups.retain(|&level| level < indents);
            }
            T::Finally => {
                cleanups.retain(|&level| level < indents);
                cleanups.push(indents);
            }
            T::Newline | T::Semi => chain = Chain::default(),
            T::Comma => chain.length = chain.floor,
            opener @ (T::Lpar | T::Lsqb | T::Lbrace | T::FStringStart | T::TStringStart) => {
                // A call or subscript extends the chain; adjacent f-strings do not.
                chain.length += usize::from(matches!(opener, T::Lpar | T::Lsqb));
                brackets.push(Bracket { closer: closer(opener), outer: chain });
                chain.floor = chain.length;
            }
            token @ (T::Rpar | T::Rsqb | T::Rbrace | T::FStringEnd | T::TStringEnd) => {
                if let Some(bracket) = brackets.pop_if(|bracket| bracket.closer == token) {
                    chain = bracket.outer;
                }
            }
            // These reach across commas.
            T::Lambda | T::Yield => chain = Chain { length: chain.length + 1, floor: chain.floor + 1 },
            T::Name | T::Int | T::Float | T::Complex | T::String | T::True | T::False | T::None => {}
            T::FStringMiddle | T::TStringMiddle | T::Comment | T::NonLogicalNewline => {}
            _ => chain.length += 1,
        }
        if indents >= MAX_INDENTS {
            let message = format!("the code is indented {MAX_INDENTS} levels deep");
            return Some((message, "move the inner blocks into a function"));
        }
        if cleanups.len() > MAX_CLEANUPS {
            let message = format!("more than {MAX_CLEANUPS} `finally` clauses are inside each other");
            return Some((message, "move the inner ones into a function"));
        }
        if brackets.len() > MAX_BRACKETS {
            let message = format!("more than {MAX_BRACKETS} brackets are open");
            return Some((message, "give the inner parts names of their own"));
        }
        if chain.length > MAX_OPERATORS {
            let message = format!("the expression chains more than {MAX_OPERATORS} operators");
            return Some((message, "split it into several statements"));
        }
    }
}

fn closer(opener: TokenKind) -> TokenKind {
    match opener {
        TokenKind::Lpar => TokenKind::Rpar,
        TokenKind::Lsqb => TokenKind::Rsqb,
        TokenKind::Lbrace => TokenKind::Rbrace,
        TokenKind::FStringStart => TokenKind::FStringEnd,
        _ => TokenKind::TStringEnd,
    }
}
