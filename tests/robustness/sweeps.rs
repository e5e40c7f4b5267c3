//! A few inputs of each sweep, which keeps the long runs in working order.

use std::process::Command;

use crate::support::{ROOT, oracle, succeeds};

fn sweep(arguments: &str) {
    let mut command = Command::new(oracle());
    command.args(["-B", "tests/sweeps", "--postc", env!("CARGO_BIN_EXE_postc")]).current_dir(ROOT);
    assert!(succeeds(command.args(arguments.split(' '))).ends_with("; 0 faults\n"));
}

#[test]
fn mutated_programs_crash_nothing() {
    sweep("mutants --count 15");
}

#[test]
fn mutated_formats_crash_nothing() {
    sweep("formats --count 3");
}

#[test]
fn cpythons_library_gets_diagnostics() {
    sweep("library /argparse.py /dataclasses.py /enum.py /typing.py");
}

#[test]
fn a_refused_allocation_is_survived() {
    sweep("allocations --count 150 ext-hello ext-types probe-list-dict");
}
