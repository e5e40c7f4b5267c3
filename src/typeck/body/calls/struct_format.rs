//! The type that `struct.unpack` gives, which a constant format decides.

use super::arguments::Argument;
use crate::diagnostics::Span;
use crate::tree::types::Ty;
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;

/// A format with more values than this gives a `tuple[T, ...]`.
const MOST_FIXED: usize = 64;

impl<'a> Body<'_, 'a> {
    /// Adds the `kind` argument of a `@typed_by_format` function.
    pub(super) fn add_struct_layout(&mut self, args: &mut Vec<Argument<'a>>, span: Span) {
        // Of an f-string only the codes are known, not the counts.
        let template = args.first().and_then(|format| format.source?.as_f_string_expr());
        let codes = template.map(|text| {
            text.value.elements().filter_map(|part| Some(&*part.as_literal()?.value)).collect::<String>()
        });
        self.check_arguments(args);
        let bytes = self.program.hook_type(Hook::Bytes, &[]);
        let format = args.first().and_then(|format| format.value.constant_str());
        let ty = match format.and_then(|format| runs(format, bytes)) {
            Some(runs) if runs.iter().map(|(_, count)| count).sum::<usize>() <= MOST_FIXED => self
                .program
                .types
                .tuple(runs.into_iter().flat_map(|(ty, count)| std::iter::repeat_n(ty, count))),
            known => {
                let runs = known.or_else(|| runs(&codes?, bytes)).filter(|runs| !runs.is_empty());
                let kinds = runs.map_or(vec![Ty::INT, Ty::FLOAT, Ty::BOOL, bytes], |runs| {
                    runs.into_iter().map(|(ty, _)| ty).collect()
                });
                let item = self.program.union(&kinds);
                self.program.hook_type(Hook::Tuple, &[item])
            }
        };
        args.push(Argument { name: Some("kind".into()), ..self.type_value(ty, span).into() });
    }
}

/// Each type with how many values of it follow; `None` for a bad format, which is an error at run time.
fn runs(format: &str, bytes: Ty) -> Option<Vec<(Ty, usize)>> {
    let (mut runs, mut digits) = (Vec::new(), String::new());
    for code in format.strip_prefix(['@', '=', '<', '>', '!']).unwrap_or(format).chars() {
        if code.is_ascii_digit() {
            digits.push(code);
            continue;
        }
        let count =
            if digits.is_empty() { 1 } else { std::mem::take(&mut digits).parse::<u32>().ok()? as usize };
        match code {
            'x' | ' ' | '\t' | '\n' => {}
            's' | 'p' => runs.push((bytes, 1)),
            'c' => runs.push((bytes, count)),
            '?' => runs.push((Ty::BOOL, count)),
            'e' | 'f' | 'd' => runs.push((Ty::FLOAT, count)),
            _ if "bBhHiIlLqQnNP".contains(code) => runs.push((Ty::INT, count)),
            _ => return None,
        }
    }
    Some(runs)
}
