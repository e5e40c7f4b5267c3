//! `postc add`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use super::report;
use crate::driver::{self, Options, Program};
use crate::error::{Context, Error, Result};
use crate::extensions::{self, Manifest, Module, Package};
use crate::target::{Linkage, Target};
use crate::toolchain::Cache;
use crate::toolchain::process::{self, Complaint};

pub fn add(requirement: &str, options: &Options) -> Result<ExitCode> {
    let (manifest, cache) = (Manifest::nearest(Path::new("pyproject.toml"))?, Cache::locate()?);
    extensions::check_requirement(requirement)?;
    report::note(&format!("fetching {requirement}; like pip, this runs the package's build script"));
    let package = Package::fetch(requirement, &cache)?;
    let path = manifest.path.clone().unwrap_or_else(|| PathBuf::from("pyproject.toml"));
    if manifest.modules.iter().any(|module| module.requirement() == Some(&package.requirement)) {
        report::note(&format!("{} is already listed, and stays as it is", package.requirement));
    } else {
        write_entries(&path, &manifest, &package)?;
        drop_failing_helpers(&path, &package, options, &cache)?;
    }
    report::artifact(&path)?;
    for warning in &package.warnings {
        report::status(&format!("warning: {}: {warning}", package.requirement));
    }

    let modules = Manifest::nearest(&path)?.modules;
    let mut any_starts = false;
    for module in modules.iter().filter(|module| package.entries.iter().any(|(name, _)| *name == module.name))
    {
        let Err(error) = try_import(module, &path, options, &cache) else {
            any_starts = true;
            report::note(&format!("`{}` builds and starts", module.name));
            let unknown = extensions::unknown_imports(module, &modules, &cache)?;
            if !unknown.is_empty() {
                report::status(&format!(
                    "warning: `{}` may import `{}`, which postc lacks; what needs that raises ImportError",
                    module.name,
                    unknown.join("`, `")
                ));
            }
            continue;
        };
        report::error(&error);
    }
    Ok(if any_starts { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn write_entries(path: &Path, manifest: &Manifest, package: &Package) -> Result<()> {
    let project = |requirement: &str| requirement.split("==").next().map(extensions::normalized);
    let is_older = |module: &Module| module.requirement().and_then(project) == project(&package.requirement);
    let is_taken =
        |module: &&Module| !is_older(module) && package.entries.iter().any(|(name, _)| *name == module.name);
    if let Some(module) = manifest.modules.iter().find(is_taken) {
        return Err(Error::failed(format!("`{}` already lists another `{}`", path.display(), module.name))
            .with_hint("remove that entry first"));
    }
    let edited = edited_text(path, &package.tables(|_| true), is_older)?;
    driver::replace_text(path, &edited)?;
    for module in manifest.modules.iter().filter(|module| is_older(module)) {
        report::note(&format!("replaced `{}` of {}", module.name, module.requirement().unwrap_or_default()));
    }
    Ok(())
}

fn edited_text(path: &Path, tables: &str, is_replaced: impl Fn(&Module) -> bool) -> Result<String> {
    let text = if path.exists() { fs::read_to_string(path).cannot("read", path)? } else { String::new() };
    extensions::with_entries(&text, tables, is_replaced).map_err(|cause| {
        Error::failed(format!("cannot add to `{}`: {cause}", path.display()))
            .with_details(tables)
            .with_hint("add the above by hand")
    })
}

fn drop_failing_helpers(path: &Path, package: &Package, options: &Options, cache: &Cache) -> Result<()> {
    let modules = Manifest::nearest(path)?.modules;
    let mut working = Vec::new();
    for helper in modules.iter().filter(|module| package.helpers.iter().any(|(name, _)| *name == module.name))
    {
        if try_import(helper, path, options, cache).is_ok() {
            report::note(&format!(
                "`{}` is Python that an extension imports; Cython compiles it",
                helper.name
            ));
            working.push(helper.name.as_str());
        }
    }
    let tables = package.tables(|name| working.contains(&name));
    let edited = edited_text(path, &tables, |module| module.requirement() == Some(&package.requirement))?;
    driver::replace_text(path, &edited)
}

/// Builds and runs a program that imports the module.
fn try_import(module: &Module, manifest: &Path, options: &Options, cache: &Cache) -> Result<()> {
    let scratch = cache.scratch()?;
    let entry = scratch.path().join("main.py");
    fs::write(&entry, format!("import {}\n", module.name)).cannot("write", &entry)?;
    let program = Program::with_manifest(entry, Manifest::nearest(manifest)?, &[])?;
    let executable = driver::executable(&program, Target::host(Linkage::Dynamic)?, options)?;
    let Err(Complaint(output)) = process::run(&mut Command::new(executable))? else { return Ok(()) };
    let last = output.lines().last().unwrap_or_default();
    let missing = last.split_once("No module named '").and_then(|(_, name)| name.strip_suffix('\''));
    let is_own = |name: &str| name.split('.').next() == Some(module.top());
    let cause = match missing {
        Some(name) if is_own(name) => format!("it imports `{name}`, which is in the package's Python half"),
        Some(name) => format!("it imports `{name}`, which postc has no native stand-in for"),
        None => last.to_owned(),
    };
    Err(Error::failed(format!("`{}` builds but cannot start: {cause}", module.name))
        .with_hint("an extension can import other extensions and the modules that docs/extensions.md lists"))
}
