//! Tells a documented difference from a fault.

use super::outcome::Outcome;
use super::reference::Answer;

/// From best to worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    Same,
    /// The subject in the manual's table of differences.
    Documented(&'static str),
    /// The build so named differs from the C backend's, though neither is known to be wrong.
    DiffersFromC(String),
    DiffersFromCPython(String),
}

impl Verdict {
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::DiffersFromC(_) | Self::DiffersFromCPython(_))
    }
}

pub(super) struct Circumstances {
    pub tolerance: f64,
    pub has_native_numerics: bool,
}

fn is_float_error((class, message): (&str, &str)) -> bool {
    match class {
        "ZeroDivisionError" => {
            ["float", "complex", "0.0 "].iter().any(|word| message.contains(word))
                || message == "division by zero"
        }
        "ValueError" => message == "math domain error",
        "OverflowError" => {
            message == "math range error" || message.starts_with("(34,") || message.contains("complex")
        }
        _ => false,
    }
}

/// Why `actual` may differ from CPython's answer. `checked` makes the same call in a build with every check on.
pub(super) fn documented<E>(
    answer: &Answer,
    actual: &Outcome,
    circumstances: &Circumstances,
    checked: impl FnOnce() -> Result<Outcome, E>,
) -> Result<Option<&'static str>, E> {
    let (expected, raised) = (answer.outcome.raised(), actual.raised());
    Ok(match &answer.outcome {
        _ if matches!(actual, Outcome::Failed(_)) => None,
        _ if answer.sized.as_ref().is_some_and(|sized| sized.agrees(actual, circumstances.tolerance)) => {
            Some("sized numbers")
        }
        _ if circumstances.has_native_numerics && expected.is_some_and(is_float_error) => {
            Some("native numerics")
        }
        _ if raised.is_some_and(|(class, message)| {
            class == "ValueError" && message.contains("negative") && message.contains("power")
        }) =>
        {
            Some("powers")
        }
        _ if answer.numpy_warned && raised.is_some() => Some("NumPy's warnings"),
        Outcome::Unfit(text)
            if text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
                && !text.contains(['.', 'j']) =>
        {
            Some("overflow")
        }
        _ if checked()?.raised().is_some_and(|(class, _)| class == "OverflowError")
            && expected.is_none_or(|(class, _)| class != "OverflowError") =>
        {
            Some("overflow")
        }
        Outcome::Unfit(_) => Some("conversions"),
        _ => None,
    })
}
