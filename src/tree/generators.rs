//! Functions that suspend: generators, coroutines and asynchronous generators.

use super::types::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GeneratorKind {
    /// It can only be advanced: one of the library's that CPython writes in C, or an expression that is consumed
    /// where it stands.
    Iterator,
    Generator,
    /// Marked `@types.coroutine`.
    AwaitableGenerator,
    Coroutine,
    AsyncGenerator,
}

impl GeneratorKind {
    pub fn is_async(self) -> bool {
        matches!(self, Self::Coroutine | Self::AsyncGenerator)
    }

    /// The name of its class in CPython.
    pub fn class_name(self) -> &'static str {
        match self {
            Self::Coroutine => "coroutine",
            Self::AsyncGenerator => "async_generator",
            _ => "generator",
        }
    }
}

/// A field at the head of a frame, through which something goes in or out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Yielded,
    /// The value of a `yield`.
    Sent,
    /// What an `await` passes up to whoever drives it.
    Signal,
    /// What the driver sends back.
    Reply,
    Thrown,
    Result,
    /// An asynchronous generator is suspended at a `yield`, and not in an `await`.
    AtYield,
}

impl Port {
    pub const ALL: [Self; 7] =
        [Self::Yielded, Self::Sent, Self::Signal, Self::Reply, Self::Thrown, Self::Result, Self::AtYield];

    pub fn from_name(name: &str) -> Option<Self> {
        const NAMES: [&str; 7] = ["yielded", "sent", "signal", "reply", "thrown", "result", "at yield"];
        Some(Self::ALL[NAMES.iter().position(|&known| known == name)?])
    }

    /// It holds `None` until it is given a value, and again once that is taken.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Sent | Self::Reply | Self::Thrown | Self::Result)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Generator {
    pub kind: GeneratorKind,
    /// The type of each port. One that the body does not use is `Empty`, and takes no room.
    pub ports: [Ty; Port::ALL.len()],
    /// Closing it may have an effect, so it is closed when it is dropped.
    pub has_finalizer: bool,
}

impl Generator {
    pub fn port(&self, port: Port) -> Ty {
        self.ports[port as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeneratorOp {
    // In a generator's own body.
    Emit(Port),
    Receive(Port),
    /// Gives what was thrown in meanwhile.
    Suspend,

    // On the generator that is the first operand.
    Put(Port),
    Take(Port),
    /// Gives whether it has suspended.
    Resume,
    /// An `Int32`, as `ir::Coroutine` has it.
    State,
}
