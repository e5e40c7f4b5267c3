//! Passes over the typed tree, for what depends on the whole program or on Python's operators. They run once
//! the program is checked, and make no new instance: the checker has supplied each one that they may call.

mod interrupts;
mod masks;
mod plain_errors;
mod prune;
mod settings;
mod threads;

use crate::options::{Artifact, Semantics};
use crate::target::System;
use crate::tree::Program;

pub fn run(program: &mut Program, artifact: Artifact, semantics: Semantics, system: System) {
    masks::run(program);
    let can_have_threads = artifact != Artifact::Extension && !matches!(system, System::None | System::Wasi);
    threads::run(program, can_have_threads, semantics.has_c_libraries || artifact != Artifact::Executable);
    interrupts::run(program);
    // A debug build's check for leaks outlasts the report of an error.
    plain_errors::run(program, artifact == Artifact::Executable && !semantics.debug);
    prune::run(program);
}
