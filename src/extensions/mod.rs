//! Packages and extension modules: the manifest that lists them, their files, and how their C is compiled.

mod archive;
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
mod resolution;
mod sites;
mod stand_ins;
mod symbols;
mod wheel;

pub use archive::{Archive, Form};
pub use catalog::Catalog;
pub use compile::Extension;
pub use editing::with_entries;
pub use link::{Built, StaticFlags, build_static, build_with_imports, link_into};
pub use manifest::{Manifest, Module, Package, expand, project_of};
pub use recipe::Recipe;
pub use resolution::{Release, dependencies_in, name_in, resolve};
pub use sites::Site;
pub use stand_ins::unmet_imports;
