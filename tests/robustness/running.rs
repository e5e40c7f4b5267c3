//! Compiled programs in bad surroundings. `running.py` compares each with CPython.

use std::process::Command;

use crate::support::{Project, ROOT, oracle, succeeds, variables_of};

#[test]
fn pipes_disks_interrupts_and_bad_input_end_as_under_cpython() {
    let project = Project::new("");
    let postc = project.postc("build");
    let mut python = Command::new(oracle());
    python.arg("-B").arg(format!("{ROOT}/tests/robustness/running.py")).arg(postc.get_program());
    python.envs(variables_of(&postc));
    succeeds(python.current_dir(project.path("")));
}
