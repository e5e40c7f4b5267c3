//! Compiled programs in bad surroundings. `running.py` compares each with CPython.

use std::process::Command;

use crate::support::{Project, succeeds};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn pipes_disks_interrupts_and_bad_input_end_as_under_cpython() {
    let project = Project::new("");
    let postc = project.postc("build");
    let mut python = Command::new(format!("{ROOT}/.tools/venv/bin/python"));
    python.arg("-B").arg(format!("{ROOT}/tests/robustness/running.py")).arg(postc.get_program());
    python.envs(postc.get_envs().filter_map(|(name, value)| Some((name, value?))));
    succeeds(python.current_dir(project.path("")));
}
