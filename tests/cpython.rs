//! A slice of what `scripts/cpython-tests` runs at length.

mod support;

use std::process::Command;

use support::{ROOT, oracle, postc, succeeds, variables_of};

#[test]
fn cpythons_own_tests_pass_under_sanitizers() {
    let flags = "--flag=--cflags=-DPOST_NO_POOL -fsanitize=address,undefined -fno-sanitize-recover=all";
    let mut command = Command::new(oracle());
    command.args(["-B", "-m", "tools.cpython_tests", "slice", "--postc", env!("CARGO_BIN_EXE_postc")]);
    command.args(["--work", concat!(env!("CARGO_TARGET_TMPDIR"), "/cpython-tests"), "--seconds=120"]);
    command.args(["--flag=-g", "--flag=--cc=gcc", flags]);
    // The interpreter does not free its modules at exit.
    command.env("ASAN_OPTIONS", "allocator_may_return_null=1:detect_leaks=0");
    let report = succeeds(command.envs(variables_of(&postc(ROOT.as_ref()))).current_dir(ROOT));
    assert!(report.ends_with("; 0 fail unexpectedly\n"), "{report}");
}
