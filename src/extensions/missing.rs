//! Finds the parts of the C API that an extension uses and cpyext lacks, before the linker does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Extension;
use super::symbols::Symbols;
use crate::error::{Error, Result};
use crate::toolchain::Outcome;
use crate::toolchain::process::Complaint;

/// How clang and gcc say that a name is not declared; the name is the line's first quotation.
const UNDECLARED: [&str; 6] = [
    "call to undeclared function",
    "implicit declaration of function",
    "use of undeclared identifier",
    "unknown type name",
    "undeclared (first use",
    "was not declared in this scope",
];

pub struct MissingApi {
    defined: FxHashSet<String>,
    /// False when an object cannot be read, as under `-flto`; the linker then has the word.
    knows_all: bool,
    /// Each missing name, and the files that want it.
    wanted: BTreeMap<String, BTreeSet<String>>,
}

impl MissingApi {
    /// `objects` are all that compiled, the extensions' included.
    pub fn new<'a>(objects: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let mut api = Self { defined: FxHashSet::default(), knows_all: true, wanted: BTreeMap::new() };
        for object in objects {
            let names = Symbols::read(object)?.map(|symbols| symbols.defined);
            api.knows_all &= names.is_some();
            api.defined.extend(names.into_iter().flatten());
        }
        Ok(api)
    }

    /// Whether a compiler's first error is about a missing part of the API. Later ones may follow from it.
    pub fn explains(complaint: &Complaint) -> bool {
        let first = complaint.0.lines().find(|line| line.contains("error: "));
        first.is_some_and(|line| undeclared_names(line).iter().any(|name| is_api(name)))
    }

    /// Notes what one source file lacks, whether or not it compiled.
    pub fn inspect(&mut self, extension: &Extension, source: &Path, outcome: &Outcome) -> Result<()> {
        let names = match outcome {
            Ok(object) if self.knows_all => Symbols::read(object)?.unwrap_or_default().needed,
            Ok(_) => Vec::new(),
            Err(complaint) => undeclared_names(&complaint.0),
        };
        for name in names.into_iter().filter(|name| is_api(name)) {
            if outcome.is_ok() && self.defined.contains(&name) {
                continue;
            }
            let place = format!("{} ({})", source.display(), extension.module.name);
            self.wanted.entry(name).or_default().insert(place);
        }
        Ok(())
    }

    pub fn report(&self) -> Result<()> {
        let Some(width) = self.wanted.keys().map(String::len).max() else { return Ok(()) };
        let mut listing = String::new();
        for (name, places) in &self.wanted {
            let places: Vec<&str> = places.iter().map(String::as_str).collect();
            _ = writeln!(listing, "{name:width$}  wanted by {}", places.join(", "));
        }
        Err(Error::failed("an extension uses parts of the C API that postc does not provide")
            .with_details(listing)
            .with_hint(
                "if a name is the package's own, add its file to `sources`; if not, ask for it in postc",
            ))
    }

    pub fn check_init(&self, extension: &Extension) -> Result<()> {
        if !self.knows_all || self.defined.contains(&extension.init_symbol()) {
            return Ok(());
        }
        Err(Error::failed(format!(
            "extension `{}` does not define `{}`",
            extension.module.name,
            extension.init_name()
        ))
        .with_hint("check `name` and `sources` in pyproject.toml: the name's last part follows `PyInit_`"))
    }
}

fn is_api(name: &str) -> bool {
    name.trim_start_matches('_').starts_with("Py")
}

fn undeclared_names(output: &str) -> Vec<String> {
    let errors = output.lines().filter_map(|line| Some(line.split_once("error: ")?.1));
    let undeclared = errors.filter(|error| UNDECLARED.iter().any(|phrase| error.contains(phrase)));
    undeclared.filter_map(|error| Some(error.split('\'').nth(1)?.to_owned())).collect()
}
