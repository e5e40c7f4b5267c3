//! `postc diff`.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::arguments::{Diff, Verdicts};
use super::{backends, report};
use crate::backends::{Backend, Registry};
use crate::differential::functions::{self, Calls, Subject};
use crate::differential::{self, CPython, Difference, Oracle, Run};
use crate::driver::{self, Imports, Product, Program};
use crate::error::{Error, Result};
use crate::pipeline::Artifact;
use crate::target::Target;
use crate::toolchain::find;

const SHOWN_ERROR_LINES: usize = 12;

pub fn diff(mut arguments: Diff, registry: &Registry) -> Result<ExitCode> {
    let selection = arguments.common.select()?;
    if arguments.targets.is_empty() {
        arguments.targets = selection.project().map(|table| table.targets.clone()).unwrap_or_default();
    }
    let (arguments, common) = (&arguments, &arguments.common);
    let targets = common.targets(&arguments.targets, &selection)?;
    let chosen = arguments.backends.iter().map(|name| backends::choose(registry, name));
    let chosen: Vec<_> = chosen.collect::<Result<_>>()?;
    let program = Program::open(selection.only_input()?, &common.search_paths)?;
    let cpython = CPython::find()?;
    if cpython.version != "3.12" {
        report::status(&format!(
            "postc: comparing with CPython {}, though postc follows 3.12",
            cpython.version
        ));
    }
    let passed = if arguments.calls.is_empty() && driver::artifact(&program) == Artifact::Executable {
        let chosen = if chosen.is_empty() {
            vec![backends::choose(registry, selection.backend(None))?]
        } else {
            chosen
        };
        diff_program(arguments, &program, &cpython, &Subject::all(&chosen, &targets, true))?
    } else {
        diff_functions(arguments, &program, cpython, chosen, &targets, registry)?
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn diff_functions(
    arguments: &Diff,
    program: &Program,
    cpython: CPython,
    chosen: Vec<Arc<dyn Backend>>,
    targets: &[&'static Target],
    registry: &Registry,
) -> Result<bool> {
    if !arguments.arguments.is_empty() {
        return Err(Error::usage("a library takes no arguments").with_hint("give its calls with `--call`"));
    }
    let names_targets = !arguments.targets.is_empty();
    let mut subjects = Subject::all(&chosen, targets, names_targets);
    if chosen.is_empty() {
        subjects = Subject::all(&backends::available(registry), targets, names_targets);
        subjects.retain(|subject| driver::serves(&*subject.backend, subject.target));
    }
    let &Diff { count, seed, tolerance, timeout, .. } = arguments;
    let calls = Calls {
        given: arguments.calls.clone(),
        count,
        seed,
        tolerance,
        timeout: Duration::from_secs(timeout),
    };
    let found =
        functions::compare(program, cpython, &subjects, &arguments.common.options(Registry::c()), &calls)?;
    let names: Vec<_> = subjects.iter().map(|subject| subject.name.as_str()).collect();
    report::result(&match arguments.output_format {
        Verdicts::Json => found.to_json(),
        Verdicts::Full if calls.given.is_empty() => format!("CPython beside {}\n{found}", names.join(", ")),
        Verdicts::Full => found.comparisons.iter().map(ToString::to_string).collect(),
    })?;
    Ok(found.passed())
}

fn diff_program(
    arguments: &Diff,
    program: &Program,
    cpython: &CPython,
    subjects: &[Subject],
) -> Result<bool> {
    let (mut executables, mut imports) = (Vec::new(), Imports::default());
    for Subject { target, backend, .. } in subjects {
        find::runner(target, Path::new(""))?;
        let options = arguments.common.options(backend.clone());
        let translation = driver::translate(program, target, &options, Some(Artifact::Executable))?;
        executables.push(translation.build(&Product::executable(), program, target, &options)?);
        imports = translation.imports();
    }
    let timeout = Duration::from_secs(arguments.timeout);
    let mut script = cpython.script(program, &imports, None)?;
    script.envs(arguments.common.drops_asserts.then_some(differential::OPTIMIZE));
    let oracle = Oracle::ask(script, &arguments.arguments, timeout)?;

    let (mut passed, mut runs) = (true, Vec::new());
    for (subject, executable) in subjects.iter().zip(&executables) {
        let (expected, actual) = (&oracle.expected, oracle.run(subject.target, executable)?);
        let name = if arguments.backends.len() > 1 { &subject.name } else { &subject.target.name };
        let difference = differential::first_difference(expected, &actual);
        let verdict = match &difference {
            None => format!("same as CPython ({} bytes of output, {})\n", actual.stdout.len(), actual.ending),
            Some(Difference { place, cpython, postc }) => {
                let endings = describe_failure("CPython", expected) + &describe_failure("postc", &actual);
                format!(
                    "differs from CPython in {place}\n  CPython: {cpython}\n  postc:   {postc}\n{endings}"
                )
            }
        };
        if arguments.output_format == Verdicts::Full {
            report::result(&format!("{name}: {verdict}"))?;
        }
        if let Some(leak) = actual.leak_report() {
            report::status(&format!("postc: {name}: {leak}"));
        }
        passed &= difference.is_none();
        runs.push(json!({"backend": subject.backend.name(), "target": subject.target.name, "difference": difference}));
    }
    if arguments.output_format == Verdicts::Json {
        report::result(&format!("{:#}\n", json!({"passed": passed, "runs": runs})))?;
    }
    Ok(passed)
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
