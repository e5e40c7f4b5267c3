//! The `postc` command.

mod add;
mod arguments;
mod backends;
mod build;
mod cache;
mod check;
mod diff;
mod doctor;
mod init;
mod inspect;
mod lists;
mod report;
mod selection;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use crate::backends::Registry;
use crate::driver::Options;
use crate::error::Result;
use crate::timings;
use crate::toolchain::process::{self, Verbosity};
use arguments::{Cli, Command};

/// Runs `postc` with this process's arguments.
pub fn main() -> ExitCode {
    main_with(Registry::built_in())
}

/// The same, with these backends and any plugins.
pub fn main_with(registry: Registry) -> ExitCode {
    let Cli { command, quiet, verbose } = Cli::parse_from(arguments::attach_cflags(std::env::args_os()));
    _ = process::VERBOSITY.set(match (quiet, verbose) {
        (_, true) => Verbosity::Verbose,
        (true, _) => Verbosity::Quiet,
        _ => Verbosity::Normal,
    });
    let work = move || dispatch(command, &registry).unwrap_or_else(|error| report::error(&error));
    match crate::pipeline::on_large_stack(work) {
        Ok(Ok(exit)) => exit,
        Ok(Err(_)) => {
            report::status("error: postc crashed. This is a bug in postc; please report it with the source.");
            ExitCode::from(101)
        }
        Err(error) => report::error(&error),
    }
}

fn timed(shows_timings: bool, command: impl FnOnce() -> Result<ExitCode>) -> Result<ExitCode> {
    let start = Instant::now();
    let outcome = command();
    if shows_timings {
        report::status(&timings::table(start.elapsed()));
    }
    outcome
}

fn dispatch(command: Command, registry: &Registry) -> Result<ExitCode> {
    match command {
        Command::Check(arguments) => timed(arguments.timings, || check::check(&arguments)),
        Command::Build(arguments) => {
            let format = arguments.output_format;
            timed(arguments.timings, || build::build(arguments, registry))
                .or_else(|error| Ok(report::error_as(&error, format)))
        }
        Command::Run(arguments) => build::run(arguments, registry),
        Command::Diff(arguments) => diff::diff(arguments, registry),
        Command::Add { requirements } => {
            add::add(requirements, &Options::new(backends::choose(registry, "c")?))
        }
        Command::Inspect { file, output_format } => inspect::inspect(&file, output_format),
        Command::Init { folder } => init::init(&folder),
        Command::Cache { command } => cache::cache(command),
        Command::Completions { shell } => lists::completions(shell),
        Command::Doctor => doctor::doctor(),
        Command::Targets => lists::targets(),
        Command::Backends { output_format } => backends::list(registry, output_format),
        Command::BackendInfo { name, output_format } => backends::describe(registry, &name, output_format),
        Command::Explain { code } => lists::explain(code.as_deref()),
    }
}
