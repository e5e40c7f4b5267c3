//! cpyext's headers, the stable ABI, the API's tests and the manual agree.

use std::process::Command;

#[test]
fn every_declared_name_is_tested_and_documented() {
    let root = env!("CARGO_MANIFEST_DIR");
    let output = Command::new(format!("{root}/.tools/venv/bin/python"))
        .args(["-B", "tools/c_api.py", "--check"])
        .current_dir(root)
        .output()
        .expect("scripts/setup installs the oracle");
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{stdout}{stderr}");
}
