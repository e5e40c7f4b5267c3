//! Building and running a program that only imports a package's modules.

use std::fs;
use std::process::{Command, Output, Stdio};

use super::Draft;
use crate::driver::{self, Options, Product, Program};
use crate::error::{Context, Error, Result};
use crate::extensions::{Manifest, Package};
use crate::pipeline::Artifact;
use crate::target::{Linkage, Target};
use crate::toolchain::Cache;
use crate::toolchain::process;

pub struct Trial<'a> {
    pub draft: &'a Draft,
    pub options: &'a Options,
    pub cache: &'a Cache,
}

#[derive(Clone)]
pub enum Outcome {
    Starts {
        has_interpreter: bool,
    },
    /// Its C does not compile or link.
    Unbuilt(Error),
    Stops(Error),
}

impl Trial<'_> {
    pub fn import(&self, names: &[String]) -> Result<Outcome> {
        self.run(names, self.draft.manifest()?)
    }

    /// Those of the package's extensions that do not build, each with the cause.
    pub fn broken_among(&self, package: &Package, names: &[String]) -> Result<Vec<(String, Error)>> {
        let mut broken = Vec::new();
        for name in names {
            let mut manifest = self.draft.manifest()?;
            manifest.tiers.native_only.push(package.project());
            for own in manifest.packages.iter_mut().filter(|own| own.project() == package.project()) {
                own.leave_out = names.iter().filter(|&other| other != name).cloned().collect();
            }
            if let Outcome::Unbuilt(error) = self.run(std::slice::from_ref(name), manifest)? {
                broken.push((name.clone(), error));
            }
        }
        Ok(broken)
    }

    fn run(&self, names: &[String], mut manifest: Manifest) -> Result<Outcome> {
        // These may name the user's own modules, which this program lacks.
        (manifest.tiers.interpreted, manifest.tiers.include) = Default::default();
        let (scratch, host) = (self.cache.scratch()?, Target::host(Linkage::Dynamic)?);
        let entry = scratch.path().join("main.py");
        fs::write(&entry, format!("import {}\n", names.join(", "))).cannot("write", &entry)?;
        let program = Program::with_manifest(entry, manifest, &[])?;
        let translation = match driver::translate(&program, host, self.options, Some(Artifact::Executable)) {
            Err(Error::Program { diagnostics, .. }) if !diagnostics.is_empty() => {
                return Ok(Outcome::Stops(Error::failed(&diagnostics[0].message)));
            }
            other => other?,
        };
        let executable = match translation.build(&Product::executable(), &program, host, self.options) {
            Ok(executable) => executable,
            Err(error) => return Ok(Outcome::Unbuilt(error)),
        };
        let mut command = Command::new(&executable);
        process::trace(command.current_dir(scratch.path()).stdin(Stdio::null()));
        let Output { status, stderr, .. } = command.output().cannot("start", &executable)?;
        let last_words = String::from_utf8_lossy(&stderr).lines().last().map(str::to_owned);
        Ok(match last_words.filter(|_| status.code().is_some()) {
            _ if status.success() => {
                Outcome::Starts { has_interpreter: translation.imports().has_interpreter }
            }
            words => Outcome::Stops(Error::failed(words.unwrap_or(status.to_string()))),
        })
    }
}
