//! `"%s: %r" % (a, b)`, which CPython compiles as an f-string. So each value becomes text before the next
//! is computed, and a later one cannot change what an earlier one shows.

use ruff_python_ast::{self as ast, Operator};

use crate::tree::Expr;
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;

/// CPython leaves a longer width or precision to `%`.
const MOST_DIGITS: usize = 2;

enum Piece {
    Text(String),
    Field { conversion: Hook, spec: String },
}

fn split_digits(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((&text[..text.len() - rest.len()], rest)).filter(|(digits, _)| digits.len() <= MOST_DIGITS)
}

/// What follows a `%`, and the rest of the template.
fn field(text: &str) -> Option<(Piece, &str)> {
    let after_flags = text.trim_start_matches(['-', '+', ' ', '#', '0']);
    let is_left = text[..text.len() - after_flags.len()].contains('-');
    let (width, mut rest) = split_digits(after_flags)?;
    let mut spec = if width.is_empty() || is_left { width.to_owned() } else { format!(">{width}") };
    if let Some(after_dot) = rest.strip_prefix('.') {
        let precision;
        (precision, rest) = split_digits(after_dot)?;
        spec += &format!(".{}", precision.parse().unwrap_or(0));
    }
    let conversion = match rest.bytes().next()? {
        b's' => Hook::Str,
        b'r' => Hook::Repr,
        b'a' => Hook::Ascii,
        _ => return None,
    };
    Some((Piece::Field { conversion, spec }, &rest[1..]))
}

/// `None` if any field needs `%` itself.
fn pieces(mut template: &str) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some((text, rest)) = template.split_once('%') {
        let piece;
        (piece, template) = match rest.strip_prefix('%') {
            Some(rest) => (Piece::Text("%".into()), rest),
            None => field(rest)?,
        };
        pieces.extend([Piece::Text(text.into()), piece]);
    }
    pieces.push(Piece::Text(template.into()));
    Some(pieces)
}

impl<'a> Body<'_, 'a> {
    pub(super) fn percent_as_f_string(&mut self, node: &'a ast::ExprBinOp) -> Option<Expr> {
        let (Operator::Mod, ast::Expr::StringLiteral(template), ast::Expr::Tuple(values)) =
            (node.op, &*node.left, &*node.right)
        else {
            return None;
        };
        // That character may stand for a surrogate, which only the source shows.
        let template =
            Some(template.value.to_str()).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))?;
        let pieces = pieces(template)?;
        let fields = pieces.iter().filter(|piece| matches!(piece, Piece::Field { .. }));
        if fields.count() != values.len() || values.iter().any(ast::Expr::is_starred_expr) {
            return None;
        }
        let (span, mut values, mut texts) = (self.span(node), values.iter(), Vec::new());
        for piece in pieces {
            match piece {
                Piece::Text(text) if text.is_empty() => {}
                Piece::Text(text) => texts.push(self.text(&text, span)),
                Piece::Field { conversion, spec } => {
                    let value = self.as_declared(values.next()?, None);
                    let mut text = self.call_hook(conversion, vec![value], span);
                    if !spec.is_empty() {
                        let spec = self.text(&spec, span);
                        text = self.call_hook(Hook::Format, vec![text, spec], span);
                    }
                    texts.push(text);
                }
            }
        }
        Some(self.concatenate(texts, span))
    }
}
