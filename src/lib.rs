//! postc compiles POST Python to native code. `docs/architecture.md` gives the order of the stages.

mod abi;
pub mod backends;
mod c_abi;
mod cli;
mod config;
mod diagnostics;
mod differential;
mod driver;
mod effect;
mod error;
mod exact;

mod extensions;
mod ids;
mod interpreter;
pub mod ir;
mod lower;
mod options;
mod passes;
mod pipeline;
mod resolve;
mod rewrite;
mod syntax;
mod target;
pub mod testing;
mod timings;
mod toolchain;
mod tree;
mod typeck;

pub use cli::{main, main_with};
