//! C extension modules: the manifest that lists them, their sources, and how those are compiled.

mod compile;
mod manifest;
mod missing;
mod sdist;

pub use compile::{Extension, init_table};
pub use manifest::{Manifest, Module};
pub use missing::MissingApi;
