//! `examples/gateway`: a daemon with a serial port, a C driver and a server, under its simulator.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use support::{Project, ROOT, oracle, succeeds};

fn example() -> Project {
    let add = |project: Project, name: &str| {
        project.with(name, fs::read(Path::new(ROOT).join("examples/gateway").join(name)).unwrap())
    };
    ["gateway.py", "simulate.py", "pyproject.toml", "driver/sensor.c"].into_iter().fold(Project::new(""), add)
}

/// What the gateway did, and the kilobytes that were resident after a tenth of the frames and at the end.
fn simulate(project: &Project, frames: u32, gateway: &[&str]) -> (String, Vec<u64>) {
    let mut command = Command::new("timeout");
    command.arg("600").arg(oracle()).args(["simulate.py", &frames.to_string()]).args(gateway);
    let output = succeeds(command.current_dir(project.path("")).env("LD_LIBRARY_PATH", "."));
    let (report, sizes) = output.split_once("resident:").unwrap();
    (report.into(), sizes.split(' ').filter_map(|word| word.parse().ok()).collect())
}

#[test]
fn on_arm_it_does_what_it_does_under_cpython() {
    let project = example();
    let driver = ["-shared", "-fPIC", "-Wl,-soname,libsensor.so", "-o", "libsensor.so", "driver/sensor.c"];
    succeeds(Command::new("cc").args(driver).current_dir(project.path("")));
    let (expected, _) = simulate(&project, 3000, &[oracle().to_str().unwrap(), "gateway.py"]);
    assert!(expected.ends_with("exit status 0 and all is put back\n"), "{expected}");

    project.output_of("build --target aarch64-linux-musl -o gateway");
    assert_eq!(simulate(&project, 3000, &["qemu-aarch64", "./gateway"]).0, expected);
}

#[test]
#[ignore = "sends a million frames"]
fn its_memory_stays_flat() {
    let project = example();
    project.output_of("build --static -o gateway");
    let (_, sizes) = simulate(&project, 1_000_000, &["./gateway"]);
    assert!(sizes[1] <= sizes[0] + 256, "{sizes:?}");
}
