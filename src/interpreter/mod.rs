//! What a program's interpreted tier holds: the modules that it may import, compiled by the user's CPython.

mod archive;
mod closure;
mod natives;

pub use closure::{Closure, Inquiry, Owner};
pub use natives::{Native, Natives};
