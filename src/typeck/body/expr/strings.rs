//! Text literals and f-strings.

use ruff_python_ast::{self as ast, ConversionFlag, InterpolatedStringElement};

use crate::diagnostics::Span;
use crate::tree::types::Ty;
use crate::tree::{Expr, Kind};
use crate::typeck::body::{Body, Usage};
use crate::typeck::declare::Hook;

const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;

/// In order, the code points in a literal's source that the parser gives as U+FFFD.
fn replaced_points(source: &str) -> Vec<u32> {
    let (mut points, mut rest) = (Vec::new(), source);
    while let Some(at) = rest.find(['\\', REPLACEMENT]) {
        let hex = |digits: usize| u32::from_str_radix(rest.get(at + 2..at + 2 + digits)?, 16).ok();
        let point = match rest.as_bytes()[at..] {
            [b'\\', b'u', ..] => hex(4),
            [b'\\', b'U', ..] => hex(8),
            [b'\\', ..] => {
                rest[at..].to_uppercase().starts_with("\\N{REPLACEMENT CHARACTER}").then_some(0xFFFD)
            }
            _ => Some(0xFFFD),
        };
        points.extend(point.filter(|point| matches!(point, 0xD800..=0xDFFF | 0xFFFD)));
        let skipped = if rest[at..].starts_with("\\\\") {
            2
        } else {
            rest[at..].chars().next().map_or(1, char::len_utf8)
        };
        rest = &rest[at + skipped..];
    }
    points
}

impl<'a> Body<'_, 'a> {
    pub fn text(&mut self, text: &str, span: Span) -> Expr {
        Expr::new(Kind::Str(text.as_bytes().into()), self.program.hook_type(Hook::Str, &[]), span)
    }

    /// The parser gives U+FFFD for an escaped surrogate, so those are read again from the source.
    pub(super) fn literal_text(&mut self, parsed: &str, span: Span) -> Expr {
        let source = &self.decls.sources.file(span.file).text[span.start as usize..span.end as usize];
        let mut originals =
            parsed.contains(REPLACEMENT).then(|| replaced_points(source)).into_iter().flatten();
        let mut bytes = Vec::new();
        for (at, piece) in parsed.split(REPLACEMENT).enumerate() {
            if at > 0 {
                let point = originals.next().unwrap_or(REPLACEMENT.into());
                bytes.extend(
                    [0xE0 | point >> 12, 0x80 | point >> 6 & 0x3F, 0x80 | point & 0x3F]
                        .map(|byte| byte as u8),
                );
            }
            bytes.extend(piece.as_bytes());
        }
        Expr::new(Kind::Str(bytes.into()), self.program.hook_type(Hook::Str, &[]), span)
    }

    pub(super) fn formatted_string(&mut self, node: &'a ast::ExprFString) -> Expr {
        let (span, mut pieces) = (self.span(node), Vec::new());
        for part in &node.value {
            match part {
                ast::FStringPart::Literal(literal) => {
                    pieces.push(self.literal_text(&literal.value, self.span(literal)))
                }
                ast::FStringPart::FString(text) => self.add_pieces(&text.elements, &mut pieces, span),
            }
        }
        self.concatenate(pieces, span)
    }

    fn add_pieces(&mut self, elements: &'a [InterpolatedStringElement], pieces: &mut Vec<Expr>, span: Span) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => {
                    pieces.push(self.literal_text(&literal.value, self.span(literal)))
                }
                InterpolatedStringElement::Interpolation(field) => {
                    if let Some(debug) = &field.debug_text {
                        let source = &self.decls.sources.file(span.file).text
                            [ruff_text_size::Ranged::range(&*field.expression)];
                        pieces.push(self.text(&format!("{}{source}{}", debug.leading, debug.trailing), span));
                    }
                    pieces.push(self.formatted_field(field));
                }
            }
        }
    }

    fn formatted_field(&mut self, field: &'a ast::InterpolatedElement) -> Expr {
        let (span, mut value) = (
            self.span(field),
            if field.format_spec.is_some() {
                self.expr(&field.expression, None)
            } else {
                self.as_declared(&field.expression, None)
            },
        );
        let conversion = match field.conversion {
            ConversionFlag::Str => Some(Hook::Str),
            ConversionFlag::Repr => Some(Hook::Repr),
            ConversionFlag::Ascii => Some(Hook::Ascii),
            ConversionFlag::None => {
                (field.debug_text.is_some() && field.format_spec.is_none()).then_some(Hook::Repr)
            }
        };
        if let Some(function) = conversion {
            value = self.call_hook(function, vec![value], span);
        }
        let mut spec = Vec::new();
        field.format_spec.iter().for_each(|nested| self.add_pieces(&nested.elements, &mut spec, span));
        if spec.is_empty() && self.program.is_hook(value.ty, Hook::Str) {
            return value;
        }
        if spec.is_empty() {
            self.arrays.used(self, &value, Usage::Shown);
        }
        // For these an empty spec means `str`, which links none of the formatter.
        let is_plain = |this: &mut Self, ty| {
            [Ty::INT, Ty::FLOAT, Ty::BOOL, Ty::NONE].contains(&ty) || this.program.is_hook(ty, Hook::Str)
        };
        if spec.is_empty()
            && self.program.types.members(value.ty).into_iter().all(|member| is_plain(self, member))
        {
            return self.call_hook(Hook::Str, vec![value], span);
        }
        let spec = self.concatenate(spec, span);
        self.call_hook(Hook::Format, vec![value, spec], span)
    }

    pub(super) fn concatenate(&mut self, pieces: Vec<Expr>, span: Span) -> Expr {
        let (text, mut merged) = (self.program.hook_type(Hook::Str, &[]), Vec::<Expr>::new());
        for piece in pieces {
            match (merged.last_mut().map(|last| &mut last.kind), &piece.kind) {
                (Some(Kind::Str(last)), Kind::Str(next)) => *last = [&last[..], next].concat().into(),
                _ => merged.push(self.coerce(piece, text)),
            }
        }
        match merged.len() {
            0 => self.text("", span),
            1 => merged.remove(0),
            _ => {
                let parts = self.tuple_of(merged, span);
                self.call_hook(Hook::Concatenate, vec![parts], span)
            }
        }
    }
}
