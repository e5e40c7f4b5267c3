//! postc compiles POST Python to native code. Each stage uses only those listed before it.

pub mod diagnostics;
pub mod options;
pub mod resolve;
pub mod syntax;
