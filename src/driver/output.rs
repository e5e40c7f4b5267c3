//! Writing an artifact: whole or not at all, and never over a source file.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::Program;
use crate::error::{Context, Error, Result};

const PYTHON_SUFFIXES: [&str; 5] = ["py", "pyi", "pyx", "pxd", "toml"];
const C_SUFFIXES: [&str; 6] = ["c", "cc", "cpp", "cxx", "h", "hpp"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Executable,
    Text,
}

impl Output {
    /// Where an executable goes when no path is given: in the working folder, named after the input.
    pub fn default_path(input: &Path) -> PathBuf {
        if !input.is_dir() {
            return input.file_stem().unwrap_or_default().into();
        }
        let folder = fs::canonicalize(input).unwrap_or_default();
        let name = Path::new(folder.file_name().unwrap_or("main".as_ref()));
        if name.is_dir() { input.join(name) } else { name.to_owned() }
    }

    /// Refuses a path that would lose something. Returns it with its links followed.
    pub fn check(self, path: &Path, program: &Program) -> Result<PathBuf> {
        let Ok(existing) = fs::canonicalize(path) else { return Ok(path.to_owned()) };
        let has_suffix =
            |list: &[&str]| existing.extension().is_some_and(|own| list.iter().any(|s| own == *s));
        let is_source = program.has_input(&existing)
            || has_suffix(&PYTHON_SUFFIXES)
            || (self == Self::Executable && has_suffix(&C_SUFFIXES));
        if existing.is_dir() || is_source {
            let what = if existing.is_dir() { "a folder" } else { "a source file" };
            return Err(Error::usage(format!("the output `{}` is {what}", path.display()))
                .with_hint("choose another path with `-o`"));
        }
        Ok(existing)
    }

    pub fn write(self, path: &Path, bytes: &[u8], program: &Program) -> Result<()> {
        let place = self.check(path, program)?;
        // A device or a pipe is written to, not replaced.
        if place.exists() && !place.is_file() {
            return fs::write(&place, bytes).cannot("write", path);
        }
        let replace = || {
            let folder = std::path::absolute(&place)?.with_file_name("");
            fs::create_dir_all(&folder)?;
            let permissions = Permissions::from_mode(if self == Self::Executable { 0o777 } else { 0o666 });
            let mut file =
                tempfile::Builder::new().prefix(".postc").permissions(permissions).tempfile_in(folder)?;
            file.write_all(bytes)?;
            file.into_temp_path().persist(&place).map_err(|failure| failure.error)
        };
        replace().cannot("write", path).map_err(|error| error.with_hint("choose another path with `-o`"))
    }
}
