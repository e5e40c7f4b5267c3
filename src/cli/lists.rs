//! `postc targets`, `postc explain` and `postc completions`.

use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;

use super::arguments::Cli;
use super::report;
use crate::diagnostics::Code;
use crate::error::{Error, Result};
use crate::target::{Linkage, System, Target};
use crate::toolchain::find;

pub fn targets() -> Result<ExitCode> {
    let row = |name: &str, linkage: &str, runs: &str, tests: &str, spellings: &str| {
        format!("{name:24}{linkage:9}{runs:27}{tests:13}{spellings}")
    };
    let rows = Target::all().iter().map(|target| {
        let linkage = if target.linkage == Linkage::Static { "static" } else { "dynamic" };
        let runs = match target.emulator().map(|runner| &runner.command[0]) {
            None if target.is_native() => "natively".to_owned(),
            None if target.system == System::None => "in firmware".to_owned(),
            None => "no".to_owned(),
            Some(runner) if find::runner(target, Path::new("")).is_ok() => runner.clone(),
            Some(runner) => format!("{runner} (not set up)"),
        };
        let tests = if target.system == System::Macos { "only linked" } else { "run" };
        row(&target.name, linkage, &runs, tests, &target.spellings.join(", "))
    });
    print_lines([row("TARGET", "LINKAGE", "RUNS HERE", "IN TESTS", "ALSO SPELLED")].into_iter().chain(rows))
}

pub fn explain(code: Option<&str>) -> Result<ExitCode> {
    let heading = |code: &Code| format!("{code}: {}", code.title());
    let Some(text) = code else { return print_lines(Code::ALL.iter().map(heading)) };
    let code = Code::parse(text).ok_or_else(|| {
        Error::usage(format!("`{text}` is not a diagnostic code"))
            .with_hint("`postc explain` alone lists the codes")
    })?;
    print_lines([&heading(&code), "", code.explanation()])
}

pub fn completions(shell: clap_complete::Shell) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "postc", &mut script);
    print_lines([String::from_utf8_lossy(&script).trim_end()])
}

fn print_lines(lines: impl IntoIterator<Item = impl std::fmt::Display>) -> Result<ExitCode> {
    report::result(&lines.into_iter().map(|line| format!("{line}\n")).collect::<String>())?;
    Ok(ExitCode::SUCCESS)
}
