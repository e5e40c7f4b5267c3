//! The toolchain as a backend is handed it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Failure;
use crate::error::{Context, Error};
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{self, Key};

/// The C compiler, set up for the target and the kind of artifact, and the cache.
pub struct Toolchain<'a> {
    pub(crate) inner: &'a toolchain::Toolchain,
    pub(crate) flags: &'a [OsString],
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), location: None, cause: Some(Box::new(error)) }
    }
}

impl From<Complaint> for Failure {
    fn from(Complaint(output): Complaint) -> Self {
        Self::new(output, None)
    }
}

impl Toolchain<'_> {
    /// As in `x86_64`.
    pub fn arch(&self) -> &str {
        &self.inner.compiler.target.arch
    }

    /// Whether the compiler reads LLVM's IR.
    pub fn is_clang(&self) -> bool {
        self.inner.compiler.is_clang()
    }

    /// Compiles C, assembly or LLVM's IR, going by the file's suffix. The object is cached by its text.
    pub fn compile(&self, file_name: &str, text: &str) -> Result<PathBuf, Failure> {
        let mut flags = self.flags.to_vec();
        flags.extend((self.is_clang() && !file_name.ends_with(".c")).then(|| "-w".into()));
        Ok(self.inner.compile_job(&self.inner.generated(file_name, text, flags)?)??)
    }

    /// Runs a tool with a file of this text as its last argument, and returns what it prints.
    pub fn run(&self, tool: &mut Command, text: &str) -> Result<String, Failure> {
        let scratch = self.inner.cache.scratch()?;
        let input = scratch.path().join("input");
        fs::write(&input, text).cannot("write", &input)?;
        Ok(process::run(tool.arg(input))??)
    }

    /// An object file that `make` writes to the path that it is given, unless one was made for `inputs` before.
    /// `make` also gets the C compiler's command line, to which it adds `-c`, a source and an output.
    pub fn cached_object(
        &self,
        inputs: &[&str],
        make: impl FnOnce(&Path, Vec<OsString>) -> Result<(), Failure>,
    ) -> Result<PathBuf, Failure> {
        let toolchain::Toolchain { compiler, cache } = self.inner;
        let flags = compiler.compile_flags(self.flags);
        let key: Key = compiler.identity().with_all(&flags).with_all(inputs);
        let (object, mut outcome) = (cache.path("objects", format!("{key}.o")), Ok(()));
        cache.ensure(&object, |staged| {
            let (output, command) =
                (staged.with_file_name("output.o"), compiler.command(false, staged, cache));
            let words = [command.get_program()].into_iter().chain(command.get_args()).map(OsString::from);
            outcome = make(&output, words.chain(flags).collect());
            if outcome.is_ok() {
                let moved = fs::rename(&output, staged).cannot("find the backend's output", &output);
                outcome = moved.map_err(|error| Failure::new(error.to_string(), None));
            }
            Ok(())
        })?;
        outcome.map(|()| object)
    }
}
