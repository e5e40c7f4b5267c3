//! Running pip, whose own settings choose the index.

use std::path::Path;
use std::process::Command;

use crate::error::{Error, Result};
use crate::toolchain::find;
use crate::toolchain::process::{self, Complaint};

pub fn command(subcommand: &str, scratch: &Path) -> Result<Command> {
    command_under(None, subcommand, scratch)
}

/// It runs in `scratch`, since `-m` would prefer a `pip.py` in the user's working folder. `other` needs no pip of its own.
pub fn command_under(other: Option<&Path>, subcommand: &str, scratch: &Path) -> Result<Command> {
    let python = find::python()?;
    let mut pip = Command::new(&python);
    pip.args(["-m", "pip"]).current_dir(scratch);
    if let Some(other) = other.filter(|&other| other != python) {
        pip.arg("--python").arg(other);
    }
    pip.args([subcommand, "--disable-pip-version-check", "--no-input"]);
    Ok(pip)
}

/// Installs build tools in a new folder.
pub fn install(requirements: &[String], site: &Path) -> Result<()> {
    let mut pip = command("install", &site.with_file_name(""))?;
    pip.args(["--no-warn-script-location", "--no-compile", "--no-user", "--target"])
        .arg(site)
        .arg("--")
        .args(requirements);
    let names = requirements.join(", ");
    let outcome = process::with_progress(&format!("fetching {names} with pip"), || process::run(&mut pip))?;
    outcome.map(drop).map_err(|Complaint(output)| {
        Error::failed(format!("pip cannot install {names}"))
            .with_details(output)
            .with_hint("check the network and pip's settings")
    })
}
