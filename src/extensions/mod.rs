//! C extension modules: the manifest that lists them, their sources, and how those are compiled.

mod adding;
mod compile;
mod cython;
mod discover;
mod editing;
mod generated;
mod link;
mod manifest;
mod missing;
mod outline;
mod pip;
mod sdist;
mod stand_ins;
mod symbols;

pub use adding::{Package, unknown_imports};
pub use compile::Extension;
pub use editing::with_entries;
pub use link::{Built, StaticFlags, build_with_imports, link_into};
pub use manifest::{Manifest, Module};
pub use sdist::{check_requirement, normalized};
