//! Text literals and f-strings.

use ruff_python_ast::{self as ast, ConversionFlag, InterpolatedStringElement};

use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::tree::{Expr, Kind};
use crate::typeck::types::Ty;

impl<'a> Checker<'a> {
    pub fn text(&mut self, text: &str, span: Span) -> Expr {
        Expr::new(Kind::Str(text.as_bytes().into()), self.hook_type("str", &[]), span)
    }

    pub(super) fn formatted_string(&mut self, node: &'a ast::ExprFString) -> Expr {
        let (span, mut pieces) = (self.span(node), Vec::new());
        for part in &node.value {
            match part {
                ast::FStringPart::Literal(literal) => pieces.push(self.text(&literal.value, span)),
                ast::FStringPart::FString(text) => self.add_pieces(&text.elements, &mut pieces, span),
            }
        }
        self.concatenate(pieces, span)
    }

    fn add_pieces(&mut self, elements: &'a [InterpolatedStringElement], pieces: &mut Vec<Expr>, span: Span) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => pieces.push(self.text(&literal.value, span)),
                InterpolatedStringElement::Interpolation(field) => {
                    if let Some(debug) = &field.debug_text {
                        let source = &self.sources.file(span.file).text
                            [ruff_text_size::Ranged::range(&*field.expression)];
                        pieces.push(self.text(&format!("{}{source}{}", debug.leading, debug.trailing), span));
                    }
                    pieces.push(self.formatted_field(field));
                }
            }
        }
    }

    fn formatted_field(&mut self, field: &'a ast::InterpolatedElement) -> Expr {
        let (span, mut value) = (self.span(field), self.expr(&field.expression, None));
        let conversion = match field.conversion {
            ConversionFlag::Str => Some("str"),
            ConversionFlag::Repr => Some("repr"),
            ConversionFlag::Ascii => Some("ascii"),
            ConversionFlag::None => {
                (field.debug_text.is_some() && field.format_spec.is_none()).then_some("repr")
            }
        };
        if let Some(function) = conversion {
            value = self.call_hook(function, vec![value], span);
        }
        let mut spec = Vec::new();
        field.format_spec.iter().for_each(|nested| self.add_pieces(&nested.elements, &mut spec, span));
        if spec.is_empty() && self.is_hook(value.ty, "str") {
            return value;
        }
        // For these an empty spec means `str`, which links none of the formatter.
        let is_plain = |this: &mut Self, ty| {
            [Ty::INT, Ty::FLOAT, Ty::BOOL, Ty::NONE].contains(&ty) || this.is_hook(ty, "str")
        };
        if spec.is_empty() && self.types.members(value.ty).into_iter().all(|member| is_plain(self, member)) {
            return self.call_hook("str", vec![value], span);
        }
        let spec = self.concatenate(spec, span);
        self.call_hook("format", vec![value, spec], span)
    }

    fn concatenate(&mut self, pieces: Vec<Expr>, span: Span) -> Expr {
        let (text, mut merged) = (self.hook_type("str", &[]), Vec::<Expr>::new());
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
                self.call_hook("concatenate", vec![parts], span)
            }
        }
    }
}
