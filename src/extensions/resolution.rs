//! From requirements to the releases that pip chooses for them and their dependencies.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::archive::{is_word, normalized};
use super::discover::files_under;
use super::{Archive, Form, pip, project_of};
use crate::error::{Context, Error, Result};
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{Cache, find};

pub struct Release {
    /// `name==version`
    pub requirement: String,
    /// What pip took, unless that was a wheel for this machine alone.
    pub archive: Option<Archive>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    project: Project,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Project {
    dependencies: Vec<String>,
}

/// Those of `[project]`, in the text of a `pyproject.toml`.
pub fn dependencies_in(text: &str) -> std::result::Result<Vec<String>, toml::de::Error> {
    Ok(toml::from_str::<Document>(text.trim_start_matches('\u{feff}'))?.project.dependencies)
}

/// The project that a requirement names. A path or an address is refused, since a later build could not fetch it.
pub fn name_in(requirement: &str) -> Result<String> {
    let wanted = requirement.split(';').next().unwrap_or_default().trim();
    let name = wanted.split(|c| "[(<>=!~ \t".contains(c)).next().unwrap_or_default();
    if is_word(name, "._-") && !wanted.contains(['@', '/']) {
        return Ok(normalized(name));
    }
    Err(Error::usage(format!("`{requirement}` is not a package's name, with or without versions"))
        .with_hint("write `markupsafe`, `markupsafe==3.0.4` or 'markupsafe>=3'; PIP_FIND_LINKS can name a folder of archives"))
}

/// Each of `kept` is `name==version`, and holds if something requires that project.
pub fn resolve(requirements: &[String], kept: &[String], cache: &Cache) -> Result<Vec<Release>> {
    let scratch = cache.scratch()?;
    let [constraints, downloads] = ["constraints.txt", "downloads"].map(|name| scratch.path().join(name));
    fs::write(&constraints, kept.join("\n")).cannot("write", &constraints)?;
    // Versions and markers are judged for the Python that pip runs under.
    let python = find::python_3_12().ok().map(|(python, _)| python);
    let mut pip = pip::command_under(python.as_deref(), "download", scratch.path())?;
    pip.arg("--constraint").arg(constraints).arg("--dest").arg(&downloads).arg("--").args(requirements);
    let names = requirements.join(", ");
    let outcome = process::with_progress(&format!("pip is resolving {names}"), || process::run(&mut pip))?;
    outcome.map_err(|Complaint(output)| {
        let hint = if output.contains("ResolutionImpossible") && !kept.is_empty() {
            "a package that is listed already keeps its version unless you name it too"
        } else {
            "check the names, the versions and the network"
        };
        Error::failed(format!("pip cannot fetch {names}")).with_details(output).with_hint(hint)
    })?;
    files_under(&downloads).iter().map(|file| Release::of(&downloads.join(file), cache)).collect()
}

impl Release {
    fn of(file: &Path, cache: &Cache) -> Result<Self> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let form = match name.strip_suffix(".whl").map(|stem| Vec::from_iter(stem.split('-'))).as_deref() {
            Some([.., "any"]) => Form::Wheel,
            Some([project, version, ..]) => {
                return Ok(Self {
                    requirement: format!("{}=={version}", normalized(project)),
                    archive: None,
                });
            }
            _ => Form::Sdist,
        };
        let archive = Archive::adopt(form, file, cache)?;
        Ok(Self { requirement: archive.requirement.clone(), archive: Some(archive) })
    }

    pub fn project(&self) -> String {
        project_of(&self.requirement)
    }

    /// That form of it, in the cache.
    pub fn fetch(&self, form: Form, cache: &Cache) -> Result<Archive> {
        match self.archive.as_ref().filter(|archive| archive.form == form) {
            Some(archive) => Ok(archive.clone()),
            None => Archive::find(form, &self.requirement, cache),
        }
    }
}
