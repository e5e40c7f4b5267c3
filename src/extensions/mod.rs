//! C extension modules: the manifest that lists them, their sources, and how those are compiled.

mod compile;
mod cython;
mod link;
mod manifest;
mod missing;
mod pip;
mod sdist;
mod stand_ins;
mod symbols;

pub use compile::Extension;
pub use link::{Built, StaticFlags, build_with_imports, link_into};
pub use manifest::{Manifest, Module};
