//! What one call did, in CPython or in one build.

use std::fmt::{self, Display};

use super::value::{self, Value, Words};
use crate::abi::Function;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    #[non_exhaustive]
    Returned {
        value: Value,
        /// As the call left them.
        arguments: Vec<Value>,
        printed: String,
    },
    #[non_exhaustive]
    Raised { class: String, message: String },
    /// CPython's result, as text, which the annotation cannot hold.
    Unfit(String),
    /// It crashed or ran out of time.
    Failed(String),
}

impl Outcome {
    /// `output` is what the function printed, a newline, and a line of words.
    pub(super) fn read(output: &str, function: &Function) -> Option<Self> {
        let (printed, line) = output.rsplit_once('\n')?;
        let mut words = Words(line.split_ascii_whitespace());
        Some(match words.0.next()? {
            "returned" => Self::Returned {
                value: function.result().map_or(Some(Value::None), |form| words.value(form))?,
                arguments: function.forms().map(|form| words.value(form)).collect::<Option<_>>()?,
                printed: printed.to_owned(),
            },
            "raised" => {
                let class = words.text()?;
                Self::Raised { class: class.rsplit('.').next()?.to_owned(), message: words.text()? }
            }
            "unfit" => Self::Unfit(words.text()?),
            _ => return None,
        })
    }

    /// Exceptions agree by their class.
    pub(super) fn agrees(&self, other: &Self, tolerance: f64) -> bool {
        match (self, other) {
            (
                Self::Returned { value, arguments, printed },
                Self::Returned { value: v, arguments: a, printed: p },
            ) => value.is_near(v, tolerance) && value::all_near(arguments, a, tolerance) && printed == p,
            (Self::Raised { class, .. }, Self::Raised { class: other, .. }) => class == other,
            _ => false,
        }
    }

    pub(super) fn raised(&self) -> Option<(&str, &str)> {
        if let Self::Raised { class, message } = self { Some((class, message)) } else { None }
    }

    /// With the arguments that are no longer as they were `before`.
    pub(super) fn describe(&self, before: &[Value]) -> String {
        let mut text = self.to_string();
        if let Self::Returned { arguments, .. } = self {
            for (at, after) in
                arguments.iter().enumerate().filter(|&(at, after)| !after.is_near(&before[at], 0.0))
            {
                text += &format!(", leaving argument {} as {after}", at + 1);
            }
        }
        text
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Returned { value, printed, .. } if printed.is_empty() => value.fmt(out),
            Self::Returned { value, printed, .. } => write!(out, "{value}, printing {printed:?}"),
            Self::Raised { class, message } => write!(out, "raised {class}: {message}"),
            Self::Unfit(text) | Self::Failed(text) => out.write_str(text),
        }
    }
}
