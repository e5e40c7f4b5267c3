//! A fixed slice of what `scripts/fuzz` runs at length.

use std::path::Path;
use std::process::Command;

fn fuzz(arguments: &[&str]) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    let mut command = Command::new(format!("{root}/.tools/venv/bin/python"));
    command.args(["-B", "-m", "tools.fuzz", "--postc", env!("CARGO_BIN_EXE_postc")]).args(arguments);
    if std::env::var_os("POSTC_CACHE_DIR").is_none() {
        command.env("POSTC_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    }
    let output = command.current_dir(root).output().expect("scripts/setup installs the oracle");
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{stdout}{stderr}");
    stdout.into_owned()
}

#[test]
fn generated_programs_agree_with_cpython() {
    let report = fuzz(&["programs", "1", "--size=300", "--with", "qbe", "llvm", "llvm-g", "--shrinks=0"]);
    assert!(report.contains("300 cases"), "{report}");
}

#[test]
#[ignore = "slow"]
fn more_generated_programs_agree_with_cpython_in_every_configuration() {
    let report = fuzz(&["programs", "2", "--size=1000"]);
    assert!(report.contains("1000 cases"), "{report}");
}

#[test]
fn generated_expressions_agree_with_cpython_in_cpyext() {
    let report = fuzz(&["sweep", "1", "ext-api"]);
    assert!(report.contains("same as CPython"), "{report}");
}
