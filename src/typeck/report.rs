//! Reporting errors. Each part of the checker keeps its own, and has its own stand-in for what failed.

use crate::diagnostics::{Code, Diagnostic, Span};
use crate::resolve::INTERPRET;

pub trait Report {
    type Failed;

    fn report(&mut self, error: Diagnostic) -> Self::Failed;

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Self::Failed {
        self.report(Diagnostic::new(code, span, message))
    }

    fn error_with_hint(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        hint: Option<impl Into<String>>,
    ) -> Self::Failed {
        self.report(Diagnostic { hint: hint.map(Into::into), ..Diagnostic::new(code, span, message) })
    }

    fn unsupported(&mut self, span: Span, what: &str) -> Self::Failed {
        self.report(unsupported(span, what))
    }

    fn needs_interpreter(&mut self, span: Span, what: &str) -> Self::Failed {
        self.report(unsupported(span, what).with_hint(INTERPRET))
    }
}

pub fn unsupported(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(Code::Unsupported, span, format!("postc cannot compile {what}"))
}
