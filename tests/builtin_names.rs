//! The manual lists exactly the built-in names that postc lacks. CPython supplies the names.

mod support;

use std::process::Command;

use support::{ROOT, oracle, succeeds};

#[test]
fn missing_builtin_names_are_documented() {
    let mut python = Command::new(oracle());
    succeeds(python.args(["-B", "tests/builtin_names.py", env!("CARGO_BIN_EXE_postc")]).current_dir(ROOT));
}
