//! `postc diff`.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use super::arguments::Diff;
use super::report;
use crate::differential::{self, CPython, Difference, Oracle, Run};
use crate::driver::{self, Product, Program};
use crate::error::Result;
use crate::pipeline::Artifact;
use crate::toolchain::find;

const SHOWN_ERROR_LINES: usize = 12;

pub fn diff(arguments: &Diff, registry: &crate::backends::Registry) -> Result<ExitCode> {
    let (common, options) = (
        &arguments.common,
        arguments
            .common
            .options(super::backends::choose(registry, arguments.backends.first().map_or("c", |s| s))?),
    );
    let targets = match arguments.targets.as_slice() {
        [] => vec![common.target(None)?],
        names => names.iter().map(|name| common.target(Some(name))).collect::<Result<_>>()?,
    };
    let program = Program::open(&common.input, &common.search_paths)?;
    let cpython = CPython::find()?;
    if cpython.version != "3.12" {
        report::status(&format!(
            "postc: comparing with CPython {}, though postc follows 3.12",
            cpython.version
        ));
    }

    let (mut executables, mut extensions) = (Vec::new(), Vec::new());
    for &target in &targets {
        find::runner(target, Path::new(""))?;
        let translation = driver::translate(&program, target, &options, Some(Artifact::Executable))?;
        executables.push(translation.build(&Product::executable(), &program, target, &options)?);
        extensions = translation.compiled.extensions;
    }
    let timeout = Duration::from_secs(arguments.timeout);
    let oracle = Oracle::ask(cpython.command(&program, &extensions)?, &arguments.arguments, timeout)?;

    let mut exit = ExitCode::SUCCESS;
    for (target, executable) in targets.iter().zip(&executables) {
        let (expected, actual) = (&oracle.expected, oracle.run(target, executable)?);
        let verdict = match differential::first_difference(expected, &actual) {
            None => format!("same as CPython ({} bytes of output, {})\n", actual.stdout.len(), actual.ending),
            Some(Difference { place, cpython, postc }) => {
                exit = ExitCode::FAILURE;
                let endings = describe_failure("CPython", expected) + &describe_failure("postc", &actual);
                format!(
                    "differs from CPython in {place}\n  CPython: {cpython}\n  postc:   {postc}\n{endings}"
                )
            }
        };
        report::result(&format!("{}: {verdict}", target.name))?;
        if let Some(leak) = actual.leak_report() {
            report::status(&format!("postc: {}: {leak}", target.name));
        }
    }
    Ok(exit)
}

/// How a run ended and its last words, which often explain a difference in what came before.
fn describe_failure(who: &str, run: &Run) -> String {
    if run.succeeded() {
        return String::new();
    }
    let stderr = String::from_utf8_lossy(&run.stderr);
    let skipped = stderr.lines().count().saturating_sub(SHOWN_ERROR_LINES);
    let last_words: String = stderr.lines().skip(skipped).map(|line| format!("    {line}\n")).collect();
    format!("  under {who}: {}\n{last_words}", run.ending)
}
