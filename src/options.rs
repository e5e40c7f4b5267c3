//! The choices that change what a program means.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Numerics {
    /// Overflow, float division by zero and domain errors raise.
    #[default]
    Python,
    /// Integers wrap; floats give inf and nan.
    Native,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Semantics {
    pub numerics: Numerics,
    /// Indexes are not checked.
    pub unchecked: bool,
    /// `assert` runs, and signed overflow is diagnosed under either numerics.
    pub debug: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Artifact {
    Executable,
    Library,
}
