//! The C compiler, the linker and the cache of what they make. Knows nothing of Python.

mod bundled;
mod cache;
mod compiler;
mod contents;
mod elf;
mod embedded;
pub mod find;
mod image;
mod linking;
mod objects;
pub mod process;
mod record;
mod seal;
mod wasm;

pub use bundled::{BUNDLED, Bundled, FOR_EXTENSIONS};
pub use cache::{Cache, Key};
pub use compiler::{Compiler, Settings};
pub use contents::Contents;
pub use embedded::Tree;
pub use image::verify;
pub use linking::{Link, SharedLibrary};
pub use objects::{Inputs, Job, Outcome, Toolchain, is_cxx, prerequisites};
pub use record::{Credit, Embedded, Record};
