//! The C API: its list agrees with the headers and the tests, and those tests are clean under sanitizers.

mod support;

use std::fs::File;
use std::path::Path;
use std::process::Command;

use support::{ROOT, oracle, postc, run};

#[test]
fn every_declared_name_is_tested_and_documented() {
    let output = Command::new(oracle())
        .args(["-B", "tools/c_api.py", "--check"])
        .current_dir(ROOT)
        .output()
        .expect("scripts/setup installs the oracle");
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{stdout}{stderr}");
}

#[test]
fn the_api_tests_are_clean_under_sanitizers() {
    let flags = "-DPOST_NO_POOL -fsanitize=address,undefined -fno-sanitize-recover=all";
    for name in ["ext-api", "ext-classes"] {
        let folder = Path::new(ROOT).join("tests/programs").join(name);
        let mut diff = postc(&folder);
        diff.args(["diff", "main.py", "-g", "--cc", "gcc", "--cflags", flags]);
        let ran = run(diff.stdin(File::open(folder.join("stdin")).unwrap()));
        assert!(ran.code == Some(0) && ran.stdout.contains("same as CPython"), "{ran}");
    }
}
