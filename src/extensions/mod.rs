//! C extension modules: the manifest that lists them, their sources, and how those are compiled.

mod adding;
mod catalog;
mod compile;
mod cython;
mod discover;
mod disguise;
mod editing;
mod link;
mod manifest;
mod missing;
mod outline;
mod pip;
mod reading;
mod recipe;
mod sdist;
mod sites;
mod stand_ins;
mod symbols;

pub use adding::{Addition, unknown_imports};
pub use catalog::Catalog;
pub use compile::Extension;
pub use editing::with_entries;
pub use link::{Built, StaticFlags, build_static, build_with_imports, link_into};
pub use manifest::{Manifest, Module, Package, expand, project_of};
pub use recipe::Recipe;
pub use sdist::check_requirement;
pub use sites::Site;
