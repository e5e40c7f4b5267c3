//! A fixed slice of what `scripts/fuzz` runs at length.

mod support;

use std::process::Command;

use support::{ROOT, oracle, postc, succeeds, variables_of};

fn fuzz(arguments: &[&str]) -> String {
    let mut command = Command::new(oracle());
    command.args(["-B", "-m", "tools.fuzz", "--postc", env!("CARGO_BIN_EXE_postc")]).args(arguments);
    succeeds(command.envs(variables_of(&postc(ROOT.as_ref()))).current_dir(ROOT))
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
