//! Backends turn the IR into object files. They know no Python. `docs/backends.md` says how to write one.

mod c;
mod llvm;
mod partition;
mod plugin;
mod qbe;
mod registry;
mod tools;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::ir::{Location, Program};

pub use registry::Registry;
pub use tools::Toolchain;

/// The source of one object file.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Unit {
    /// With no suffix.
    pub name: String,
    pub text: String,
}

/// What a backend can compile. The driver asks before it builds.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Capabilities {
    pub complex: bool,
    pub ext_module: bool,
    pub float16: bool,
    /// It puts simple loops on vector instructions, and so wants elementwise loops rewritten for that.
    pub vectors: bool,
    /// It takes a `Terminator::Switch`, and gets branches otherwise. Protocol 1 has no switch, so no plugin can ask.
    #[serde(skip)]
    pub switches: bool,
    /// Names of targets, or of architectures as in `x86_64`. `None` for every target.
    pub targets: Option<Vec<String>>,
}

impl Default for Capabilities {
    /// Every program: the IR has neither complex numbers nor half floats, and a module's glue is C.
    fn default() -> Self {
        Self {
            complex: true,
            ext_module: true,
            float16: true,
            vectors: false,
            switches: false,
            targets: None,
        }
    }
}

/// Why a backend cannot do a job.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    pub message: String,
    /// The line of the program that it cannot compile.
    #[serde(default)]
    pub location: Option<Location>,
    /// What stopped the toolchain, such as a full disk. The backend is not to blame for it.
    #[serde(skip)]
    pub(crate) cause: Option<Box<Error>>,
}

impl Failure {
    pub fn new(message: impl Into<String>, location: Option<Location>) -> Self {
        Self { message: message.into(), location, cause: None }
    }
}

pub trait Backend: Send + Sync {
    fn name(&self) -> &str;

    /// Without the dot.
    fn source_extension(&self) -> &str;

    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    /// The program as text. It depends on `program` alone, and has no other effect.
    fn emit(&self, program: &Program) -> Result<Vec<Unit>, Failure>;

    /// Makes an object file of one unit. By default the C compiler does, going by the suffix.
    fn compile_object(&self, unit: &Unit, toolchain: &Toolchain) -> Result<PathBuf, Failure> {
        toolchain.compile(&format!("{}.{}", unit.name, self.source_extension()), &unit.text)
    }

    /// C that this program's units need, beside postc's own runtime.
    fn runtime_sources(&self, _program: &Program) -> Vec<Unit> {
        Vec::new()
    }

    /// An error says what is missing and how to get it.
    fn is_available(&self) -> Result<(), String> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_backend_imports_from_the_front_end() {
        let files = glob::glob(concat!(env!("CARGO_MANIFEST_DIR"), "/src/backends/**/*.rs")).unwrap();
        let texts: Vec<_> = files.map(|file| std::fs::read_to_string(file.unwrap()).unwrap()).collect();
        assert!(texts.len() > 10);
        for stage in ["syntax", "resolve", "typeck", "lower", "diagnostics", "pipeline"] {
            assert!(!texts.iter().any(|text| text.contains(&format!("crate::{stage}"))), "{stage}");
        }
    }
}
