//! What the test programs share: the `postc` under test, and its output as text.

// Each test program uses a part of this.
#![allow(dead_code, unused_imports)]

mod project;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use project::{EARLIER_OUTPUT, Project, succeeds};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// `postc`, in a working folder, with a cache under `target/` unless one is chosen.
pub fn postc(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_postc"));
    if std::env::var_os("POSTC_CACHE_DIR").is_none() {
        command.env("POSTC_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    }
    command.env("WINEPREFIX", wine_prefix());
    command.current_dir(folder).stdin(Stdio::null());
    command
}

/// One of the pinned tools that `scripts/setup` installs.
pub fn tool(name: &str) -> PathBuf {
    Path::new(ROOT).join(".tools/venv/bin").join(name)
}

/// The CPython that programs are compared with.
pub fn oracle() -> PathBuf {
    tool("python")
}

pub fn zig() -> PathBuf {
    Path::new(ROOT).join(".tools/venv/lib/python3.12/site-packages/ziglang/zig")
}

/// The variables that a command sets, for another that starts it.
pub fn variables_of(command: &Command) -> impl Iterator<Item = (&OsStr, &OsStr)> {
    command.get_envs().filter_map(|(name, value)| Some((name, value?)))
}

/// The tests leave the user's own Wine alone.
pub fn wine_prefix() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine")
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

impl std::fmt::Display for Ran {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "exit status {:?}\n{}{}", self.code, self.stdout, self.stderr)
    }
}
