//! Why a command stopped: a cause and, where there is one, a remedy.

use std::fmt::Display;
use std::path::Path;

use crate::diagnostics::{self, Diagnostic, Format, Sources};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub enum Error {
    /// The program has errors.
    Program { diagnostics: Vec<Diagnostic>, sources: Sources },
    /// The command line asks for something that cannot be done.
    Usage(Message),
    /// Anything else: a manifest, a tool, the disk.
    Failed(Message),
}

#[derive(Clone, Debug)]
pub struct Message {
    pub cause: String,
    /// Shown as it is, such as a tool's output.
    pub details: String,
    pub hint: Option<String>,
}

impl Error {
    pub fn usage(cause: impl Into<String>) -> Self {
        Self::Usage(Message { cause: cause.into(), details: String::new(), hint: None })
    }

    pub fn failed(cause: impl Into<String>) -> Self {
        Self::Failed(Message { cause: cause.into(), details: String::new(), hint: None })
    }

    #[must_use]
    pub fn with_details(mut self, details: impl Into<String>) -> Self {
        if let Self::Usage(message) | Self::Failed(message) = &mut self {
            message.details = details.into();
        }
        self
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        if let Self::Usage(message) | Self::Failed(message) = &mut self {
            message.hint = Some(hint.into());
        }
        self
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Program { diagnostics, sources } => {
                formatter.write_str(&diagnostics::render(diagnostics, sources, Format::Full, false))
            }
            Self::Usage(Message { cause, details, hint })
            | Self::Failed(Message { cause, details, hint }) => {
                let hint = hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
                formatter.write_str(format!("{cause}{hint}\n{details}").trim_end())
            }
        }
    }
}

pub trait Context<T> {
    /// Reports a failure as "cannot VERB `PATH`: cause".
    fn cannot(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::failed(format!("cannot {verb} `{}`: {cause}", path.display())))
    }
}
