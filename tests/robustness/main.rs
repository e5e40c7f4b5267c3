//! Odd files, hostile text, limits, accidents, and a slice of each sweep in `tests/sweeps/`.

#[path = "../support/mod.rs"]
mod support;

mod accidents;
mod limits;
mod running;
mod saved_files;
mod sweeps;
mod user_text;
