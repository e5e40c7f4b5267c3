//! `postc build` and `postc run`.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::ExitCode;

use super::arguments::{Build, Emit, Run};
use super::report;
use crate::driver::{self, Output, Program, Translation};
use crate::error::{Context, Error, Result};
use crate::toolchain::find;

const LIBRARY_SUFFIXES: [&str; 6] = ["so", "dylib", "dll", "pyd", "a", "o"];

pub fn build(arguments: &Build) -> Result<ExitCode> {
    refuse_libraries(arguments)?;
    let common = &arguments.common;
    let (target, options) = (common.target(arguments.target.as_deref())?, common.options());
    let program = Program::open(&common.input, &common.search_paths)?;
    let translation = driver::translate(&program, target, &options, None)?;
    if let Some(form) = arguments.emit {
        return emit(form, &translation, arguments.output.as_deref(), &program);
    }
    let output = arguments.output.clone().unwrap_or_else(|| Output::default_path(&common.input));
    Output::Executable.check(&output, &program)?;
    if arguments.keep_c {
        let mut folder = output.clone().into_os_string();
        folder.push("-c");
        for unit in &translation.units {
            Output::Text.write(&Path::new(&folder).join(&unit.name), unit.text.as_bytes(), &program)?;
        }
        report::status(&format!("postc: the generated C is in `{}`", folder.display()));
    }
    let executable = translation.executable(&program, target, &options)?;
    Output::Executable.write(&output, &fs::read(&executable).cannot("read", &executable)?, &program)?;
    announce(&output)
}

/// Becomes the program, so that its signals and exit status are its own.
pub fn run(arguments: &Run) -> Result<ExitCode> {
    let common = &arguments.common;
    let target = common.target(arguments.target.as_deref())?;
    let program = Program::open(&common.input, &common.search_paths)?;
    find::runner(target, Path::new(""))?;
    let executable = driver::executable(&program, target, &common.options())?;
    let mut command = find::runner(target, &executable)?;
    if target.is_native() {
        command.arg0(&program.project.entry);
    }
    Err(command.args(&arguments.arguments).exec()).cannot("start", &executable)
}

fn refuse_libraries(arguments: &Build) -> Result<()> {
    let suffix = arguments.output.as_ref().and_then(|path| path.extension()?.to_str());
    let cause = match (arguments.library.first_given(), suffix) {
        (Some(flag), _) => format!("`{flag}`"),
        (None, Some(suffix)) if LIBRARY_SUFFIXES.contains(&suffix) => {
            format!("an output that ends in `.{suffix}`")
        }
        _ => return Ok(()),
    };
    Err(Error::usage(format!("{cause} asks for a library, and postc builds only executables"))
        .with_hint("leave it out, and give the program a `main()`"))
}

fn emit(form: Emit, translation: &Translation, output: Option<&Path>, program: &Program) -> Result<ExitCode> {
    let text = match form {
        Emit::Ir => translation.compiled.program.to_string(),
        Emit::Source => {
            translation.units.iter().map(|unit| unit.text.as_str()).collect::<Vec<_>>().join("\n")
        }
    };
    let Some(output) = output else { return report::result(&text).map(|()| ExitCode::SUCCESS) };
    Output::Text.write(output, text.as_bytes(), program)?;
    announce(output)
}

fn announce(artifact: &Path) -> Result<ExitCode> {
    report::result(&format!("{}\n", artifact.display()))?;
    Ok(ExitCode::SUCCESS)
}
