//! `postc doctor`.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use super::report;
use crate::error::{Error, Result};
use crate::target::Target;
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{Cache, find};

/// Fails only if what every build needs is missing.
pub fn doctor() -> Result<ExitCode> {
    let zig = find::zig()
        .and_then(|zig| zig.ok_or_else(|| Error::failed("cannot find zig").with_hint(find::GET_ZIG)))
        .and_then(|zig| with_version(zig, &["version"]));
    let cache = Cache::locate().and_then(|cache| cache.scratch().map(|_| cache.root().display().to_string()));
    let can_build = zig.is_ok() && cache.is_ok();
    let packaged = |name: &str, package: &str| {
        find::program(Path::new(name)).map(|path| path.display().to_string()).ok_or_else(|| {
            Error::failed(format!("cannot find `{name}`")).with_hint(find::how_to_install(package))
        })
    };
    let python = |arguments| find::python().and_then(|python| with_version(python, arguments));
    let mut rows = vec![
        row("zig", "building", zig),
        row("cache", "building", cache),
        row("python", "`postc diff`", python(&["-V"])),
        row(
            "python3.12",
            "the interpreter",
            find::python_3_12().and_then(|(it, _)| with_version(it, &["-V"])),
        ),
        row("pip", "packages", python(&["-m", "pip", "-V"])),
        row("cc", "`postc diff` with extensions", packaged("cc", "gcc")),
        row("qbe", "`--backend qbe`", find::qbe().map(|qbe| qbe.display().to_string())),
        row("gdb", "debugging", packaged("gdb", "gdb")),
    ];
    for target in Target::all().iter().filter(|target| target.emulator().is_some()) {
        let runner = find::runner(target, Path::new(""));
        let program = runner.map(|command| command.get_program().display().to_string());
        rows.push(row(&target.name, "running its programs here", program));
    }
    report::result(&rows.concat())?;
    Ok(if can_build { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn row(name: &str, purpose: &str, state: Result<String>) -> String {
    match state {
        Ok(place) => format!("found    {name:24}{place}\n"),
        Err(error) => format!("missing  {name:24}for {purpose}: {}\n", error.to_string().replace('\n', " ")),
    }
}

fn with_version(program: PathBuf, arguments: &[&str]) -> Result<String> {
    let answer = process::run(Command::new(&program).args(arguments))?.map_err(|Complaint(output)| {
        Error::failed(format!("`{} {}` fails", program.display(), arguments.join(" ")))
            .with_details(output)
            .with_hint("install it again")
    })?;
    let version = answer.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    Ok(format!("{} ({})", program.display(), version.unwrap_or("version unknown")))
}
