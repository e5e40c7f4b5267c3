//! The manual lists exactly the built-in names that postc lacks. CPython supplies the names.

use std::process::Command;

#[test]
fn missing_builtin_names_are_documented() {
    let root = env!("CARGO_MANIFEST_DIR");
    let output = Command::new(format!("{root}/.tools/venv/bin/python"))
        .args(["-B", "tests/builtin_names.py", env!("CARGO_BIN_EXE_postc")])
        .current_dir(root)
        .output()
        .expect("scripts/setup installs the oracle");
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{stdout}{stderr}");
}
