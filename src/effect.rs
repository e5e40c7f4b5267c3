//! What a primitive of the runtime declares of itself, for the stages that cannot read its C.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Its result depends on its arguments alone, and it writes and allocates nothing.
    Pure,
    /// It changes no field that code reads, so a call whose result is unused can go.
    Allocates,
    /// It only reads the flag that a signal may set.
    Polls,
    /// It may change anything but the references in an object.
    #[default]
    Writes,
    /// Its answer changes if the caller holds a reference for longer than it must.
    ReadsCounts,
    /// It runs Python, which may call any function whose address the program has taken.
    RunsPython,
}

/// A part of the runtime that is linked, or that a library must look after, if the program reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Service {
    Collector,
    /// The numbers that handles stand for.
    Integers,
    Streams,
}

impl Effect {
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "pure" => Self::Pure,
            "allocates" => Self::Allocates,
            "polls" => Self::Polls,
            "writes" => Self::Writes,
            "reads_counts" => Self::ReadsCounts,
            "runs_python" => Self::RunsPython,
            _ => return None,
        })
    }
}

impl Service {
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "collector" => Some(Self::Collector),
            "integers" => Some(Self::Integers),
            "streams" => Some(Self::Streams),
            _ => None,
        }
    }
}
