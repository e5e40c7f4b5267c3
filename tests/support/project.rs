//! A project in a temporary folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::{Ran, run};

pub const EARLIER_OUTPUT: &str = "an earlier build";

/// A temporary project, whose path has a space and an accent.
pub struct Project(pub tempfile::TempDir);

impl Project {
    pub fn new(main: &str) -> Self {
        Self(tempfile::Builder::new().prefix("my projé ").tempdir().unwrap()).with("main.py", main)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn postc(&self, arguments: &str) -> Command {
        let mut command = super::postc(self.0.path());
        command.args(arguments.split(' '));
        command
    }

    #[track_caller]
    pub fn output_of(&self, arguments: &str) -> String {
        succeeds(&mut self.postc(arguments))
    }

    /// Checks that a build fails with a cause and a remedy, and leaves the earlier output alone.
    #[track_caller]
    pub fn refuses(&self, command: &mut Command, code: i32, wanted: &[&str]) -> Ran {
        fs::write(self.path("out"), EARLIER_OUTPUT).unwrap();
        let ran = run(command.args(["-o", "out"]));
        assert_eq!(ran.code, Some(code), "{ran}");
        assert!(ran.stdout.is_empty() && !ran.stderr.contains("panicked"), "{ran}");
        assert!(wanted.iter().all(|part| ran.stderr.contains(part)), "wanted {wanted:?} in {ran}");
        assert_eq!(fs::read_to_string(self.path("out")).unwrap(), EARLIER_OUTPUT);
        ran
    }
}

#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let ran = run(command);
    assert_eq!(ran.code, Some(0), "{ran}");
    ran.stdout
}
