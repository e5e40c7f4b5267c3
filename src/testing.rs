//! The differential oracle, for the tests of a library or of a backend.

use std::path::Path;
use std::sync::Arc;

use crate::backends::{Backend, Registry};
use crate::differential::CPython;
use crate::differential::functions::{self, Subject};
use crate::driver::{Options, Program};
use crate::target::{Linkage, Target};

pub use crate::differential::functions::{
    Array, Calls, Comparison, Outcome, Report, TOLERANCE, Value, Verdict,
};

/// Why there is no report: the source has errors, a tool is missing, or a call is malformed.
#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Builds `source` as a library with each backend for each target, and makes the same calls there and under
/// CPython. With no `targets` it is this machine's, and a result has its backend's name; otherwise that
/// is followed by `@` and the target's.
pub fn differential(
    source: &Path,
    backends: &[Arc<dyn Backend>],
    targets: &[&str],
    calls: &Calls,
) -> Result<Report, Error> {
    let work = || {
        let machines = match targets {
            [] => vec![Target::host(Linkage::Dynamic)?],
            names => names.iter().map(|name| Target::find(name)).collect::<crate::error::Result<_>>()?,
        };
        let subjects = Subject::all(backends, &machines, !targets.is_empty());
        functions::compare(
            &Program::open(source, &[])?,
            CPython::find()?,
            &subjects,
            &Options::new(Registry::c()),
            calls,
        )
    };
    let result = crate::pipeline::on_large_stack(|| work().map_err(|error| Error(error.to_string())));
    result.map_err(|error| Error(error.to_string()))?.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
