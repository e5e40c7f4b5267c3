//! The manual lists exactly the built-in names that postc lacks, and `module_names.txt` those of the standard modules.
//! CPython supplies the names.

mod support;

use std::process::Command;

use support::{ROOT, oracle, succeeds};

#[test]
fn missing_builtin_names_are_documented() {
    let mut python = Command::new(oracle());
    succeeds(python.args(["-B", "tests/builtin_names.py", env!("CARGO_BIN_EXE_postc")]).current_dir(ROOT));
}

#[test]
fn missing_names_of_modules_are_listed() {
    let mut python = Command::new(oracle());
    succeeds(python.args(["-B", "tests/module_names.py", env!("CARGO_BIN_EXE_postc")]).current_dir(ROOT));
}
