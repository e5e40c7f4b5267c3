//! The `postc` command.

mod add;
mod arguments;
mod build;
mod check;
mod diff;
mod lists;
mod report;

use std::process::ExitCode;

use clap::Parser;

use crate::error::Result;
use arguments::{Cli, Command};

/// Every stage recurses over the syntax tree, whose depth `syntax` bounds. Untouched pages cost nothing.
const STACK_BYTES: usize = 1 << 30;

/// Runs `postc` with this process's arguments.
pub fn main() -> ExitCode {
    let command = Cli::parse_from(arguments::attach_cflags(std::env::args_os())).command;
    let work = || dispatch(command).unwrap_or_else(|error| report::error(&error));
    match std::thread::Builder::new().name("postc".into()).stack_size(STACK_BYTES).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|_| {
            report::status("error: postc crashed. This is a bug in postc; please report it with the source.");
            ExitCode::from(101)
        }),
        Err(cause) => {
            report::status(&format!("error: cannot reserve {} MiB of stack: {cause}", STACK_BYTES >> 20));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check(arguments) => check::check(&arguments),
        Command::Build(arguments) => build::build(&arguments),
        Command::Run(arguments) => build::run(&arguments),
        Command::Diff(arguments) => diff::diff(&arguments),
        Command::Add { requirement } => add::add(&requirement, &arguments::default_options()),
        Command::Targets => lists::targets(),
        Command::Backends => lists::backends(),
        Command::Explain { code } => lists::explain(code.as_deref()),
    }
}
