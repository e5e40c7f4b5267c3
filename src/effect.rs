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
    /// It may wait, and changes no count. Where there are threads, they run meanwhile.
    Blocks,
    /// The same, but it lets go of the global lock itself.
    Switches,
}

/// What threads besides the first may run the program's code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Threads {
    #[default]
    None,
    /// Any that an extension starts.
    Foreign,
    /// Also those that the program does.
    Own,
}

/// A part of the runtime that is linked, or that a library must look after, if the program reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Service {
    /// The line of the program's that called the library.
    Caller,
    /// Also the lines that led to that one.
    Callers,
    Collector,
    /// The numbers that handles stand for.
    Integers,
    /// The global lock, and the identities of threads.
    Lock,
    Streams,
    /// Starting threads.
    Threads,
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
            "blocks" => Self::Blocks,
            "switches" => Self::Switches,
            _ => return None,
        })
    }
}

impl Service {
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "caller" => Some(Self::Caller),
            "callers" => Some(Self::Callers),
            "lock" => Some(Self::Lock),
            "threads" => Some(Self::Threads),
            "collector" => Some(Self::Collector),
            "integers" => Some(Self::Integers),
            "streams" => Some(Self::Streams),
            _ => None,
        }
    }
}
