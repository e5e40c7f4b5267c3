//! `postc add`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use super::report;
use crate::driver::{self, Options, Program};
use crate::error::{Context, Error, Result};
use crate::extensions::{self, Addition, Manifest, Module, Package, project_of};
use crate::target::{Linkage, Target};
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{Cache, Toolchain};

pub fn add(requirement: &str, options: &Options) -> Result<ExitCode> {
    let (manifest, cache) = (Manifest::nearest(Path::new("pyproject.toml"))?, Cache::locate()?);
    extensions::check_requirement(requirement)?;
    report::note(&format!("fetching {requirement}; like pip, this runs the package's build script"));
    let toolchain = Toolchain::find(Target::host(Linkage::Dynamic)?, &options.compiler, &cache)?;
    let mut addition = Addition::fetch(requirement, &toolchain)?;
    let added = addition.sdist.requirement.clone();
    let path = manifest.path.clone().unwrap_or_else(|| PathBuf::from("pyproject.toml"));
    if manifest.packages.iter().any(|package| package.sdist() == addition.sdist) {
        report::note(&format!("{added} is already listed, and stays as it is"));
    } else {
        write_entries(&path, &manifest, &mut addition)?;
        drop_failing_helpers(&path, &mut addition, options, &cache)?;
    }
    report::artifact(&path)?;
    for warning in &addition.recipe.warnings {
        report::status(&format!("warning: {added}: {warning}"));
    }

    let manifest = Manifest::nearest(&path)?;
    let known = [&addition.recipe.modules[..], &manifest.modules].concat();
    let mut any_starts = false;
    for module in &addition.recipe.modules {
        if manifest.lists(&module.name) {
            report::status(&format!(
                "warning: `{}` has an entry of its own, which every target uses; \
                 remove it to let the build script choose for each",
                module.name
            ));
        }
        let Err(error) = try_import(module, &path, options, &cache) else {
            any_starts = true;
            report::note(&format!("`{}` builds and starts", module.name));
            let unknown = extensions::unknown_imports(module, &known, &cache)?;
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

/// Another version's entries go. So do this version's, unless they hold choices of the user's own.
fn write_entries(path: &Path, manifest: &Manifest, addition: &mut Addition) -> Result<()> {
    let added = &*addition.sdist.requirement.clone();
    let is_same_project = |requirement: &str| project_of(requirement) == project_of(added);
    let is_foreign = |module: &&Module| !module.requirement().is_some_and(is_same_project);
    let scripted = addition.recipe.modules.clone();
    let is_taken = |module: &&Module| scripted.iter().any(|own| own.name == module.name);
    if let Some(module) = manifest.modules.iter().filter(is_foreign).find(is_taken) {
        return Err(Error::failed(format!("`{}` already lists another `{}`", path.display(), module.name))
            .with_hint("remove that entry first"));
    }
    let goes = |module: &Module| match module.requirement() {
        Some(own) if own == added => scripted.iter().any(|own| own.builds_like(module)),
        other => other.is_some_and(is_same_project),
    };
    addition.helpers.retain(|helper| manifest.modules.iter().all(|it| it.name != helper.name || goes(it)));
    edit(path, addition, goes)?;
    let modules = manifest.modules.iter().filter(|module| goes(module)).filter_map(Module::requirement);
    let packages = manifest.packages.iter().map(|package| package.sdist().requirement);
    let replaced: BTreeSet<_> =
        modules.map(str::to_owned).chain(packages.filter(|it| is_same_project(it))).collect();
    replaced.iter().for_each(|older| report::note(&format!("replaced the entries of {older}")));
    Ok(())
}

/// Writes the addition in place of any entry for its project, and of the modules that `goes` picks.
fn edit(path: &Path, addition: &Addition, goes: impl Fn(&Module) -> bool) -> Result<()> {
    let text = if path.exists() { fs::read_to_string(path).cannot("read", path)? } else { String::new() };
    let (tables, project) = (addition.tables(), project_of(&addition.sdist.requirement));
    let is_same_project = |package: &Package| project_of(&package.sdist().requirement) == project;
    let edited = extensions::with_entries(&text, &tables, goes, is_same_project).map_err(|cause| {
        Error::failed(format!("cannot add to `{}`: {cause}", path.display()))
            .with_details(&tables)
            .with_hint("add the above by hand")
    })?;
    driver::replace_text(path, &edited)
}

fn drop_failing_helpers(
    path: &Path,
    addition: &mut Addition,
    options: &Options,
    cache: &Cache,
) -> Result<()> {
    let written: Vec<_> = addition.helpers.iter().map(|helper| helper.name.clone()).collect();
    addition.helpers.retain(|helper| try_import(helper, path, options, cache).is_ok());
    for helper in &addition.helpers {
        report::note(&format!("`{}` is Python that an extension imports; Cython compiles it", helper.name));
    }
    edit(path, addition, |module| written.contains(&module.name))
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
