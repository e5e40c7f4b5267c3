//! The choices that change what a program means.

use crate::c_abi::DataModel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numerics {
    /// Overflow, float division by zero and domain errors raise.
    Python,
    /// Integers wrap; floats give inf and nan.
    Native,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Semantics {
    /// The program is held to POST Python 0.2.
    pub is_standard: bool,
    /// `None` leaves it to the artifact.
    pub numerics: Option<Numerics>,
    /// Indexes are not checked.
    pub unchecked: bool,
    /// As under `python -O`.
    pub drops_asserts: bool,
    /// Signed overflow is diagnosed under either numerics.
    pub debug: bool,
    /// The target's runtime has no big integers.
    pub lacks_big_ints: bool,
    /// The target's, for `ctypes`.
    pub c_model: DataModel,
    /// The project has C libraries of its own, which may start threads.
    pub has_c_libraries: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Artifact {
    Executable,
    /// For C to call.
    Library,
    /// A library that CPython imports.
    Extension,
}

impl Semantics {
    /// Otherwise an `int` has 64 bits.
    pub fn has_exact_ints(self, artifact: Artifact) -> bool {
        let is_narrow = self.is_standard || self.lacks_big_ints || self.numerics == Some(Numerics::Native);
        artifact == Artifact::Executable && !is_narrow
    }

    pub fn numerics_in(self, artifact: Artifact) -> Numerics {
        self.numerics.unwrap_or(if artifact == Artifact::Executable {
            Numerics::Python
        } else {
            Numerics::Native
        })
    }
}
