//! `postc add`. The file is written once, when every package has been settled.

mod draft;
mod trial;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::report;
use crate::driver::{self, Options};
use crate::error::{Context, Error, Result};
use crate::extensions::{self, Form, Manifest, Module, Package, Recipe, Release, project_of};
use crate::target::{Linkage, Target};
use crate::toolchain::{Cache, Toolchain};
use draft::Draft;
use trial::{Outcome, Trial};

/// A program that imports these gets postc's own.
const SUPPLIED: [&str; 4] = ["numpy", "postc", "postpyc", "postyp"];

struct Adding<'a> {
    draft: Draft,
    options: &'a Options,
    cache: Cache,
}

pub fn add(requirements: Vec<String>, options: &Options) -> Result<ExitCode> {
    let before = Manifest::nearest(Path::new("pyproject.toml"))?;
    let path = before.path.clone().unwrap_or_else(|| PathBuf::from("pyproject.toml"));
    let mut adding = Adding { draft: Draft::open(&path)?, options, cache: Cache::locate()? };
    let (requirements, named) = wanted(requirements, &adding.draft)?;
    let kept: Vec<_> = before.pins().into_iter().filter(|pin| !named.contains(&project_of(pin))).collect();
    let mut releases = Vec::new();
    if !requirements.is_empty() {
        report::note(&format!("fetching {}; like pip, this may run build scripts", requirements.join(", ")));
        releases = extensions::resolve(&requirements, &kept, &adding.cache)?;
    }
    releases.retain(|release| {
        let is_listed = before.packages.iter().any(|it| it.archive().requirement == release.requirement);
        if is_listed && named.contains(&release.project()) {
            report::note(&format!("{} is already listed, and stays as it is", release.requirement));
        }
        let is_kept = kept.iter().any(|pin| project_of(pin) == release.project());
        !is_listed && !is_kept && !SUPPLIED.contains(&&*release.project())
    });

    // An extension is tried with all that it may import.
    let built = releases.iter().map(|release| adding.enter(release)).collect::<Result<Vec<_>>>()?;
    let mut all_start = true;
    for (release, built) in releases.iter().zip(built) {
        if let Some((package, modules)) = built {
            all_start &= adding.try_out(release, package, &modules)?;
        }
    }
    if !releases.is_empty() {
        driver::replace_text(&path, &adding.draft.text)?;
    }
    let (earlier, now) = (before.pins(), adding.draft.manifest()?.pins());
    earlier.difference(&now).for_each(|pin| report::note(&format!("replaced the entries of {pin}")));
    releases.iter().for_each(|release| report::note(&format!("added {}", release.requirement)));
    report::artifact(&path)?;
    Ok(if all_start { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The requirements to resolve, and the projects that they name.
fn wanted(mut requirements: Vec<String>, draft: &Draft) -> Result<(Vec<String>, Vec<String>)> {
    if requirements.is_empty() {
        requirements = extensions::dependencies_in(&draft.text).cannot("read", &draft.path)?;
    }
    if requirements.is_empty() {
        return Err(Error::usage(
            "no package is named, and [project] in pyproject.toml has no `dependencies`",
        )
        .with_hint("for example: `postc add markupsafe`"));
    }
    let mut pairs = Vec::new();
    for requirement in requirements {
        match extensions::name_in(&requirement)? {
            name if SUPPLIED.contains(&&*name) => {
                report::note(&format!("passing over {name}: postc has its own"))
            }
            name => pairs.push((requirement, name)),
        }
    }
    Ok(pairs.into_iter().unzip())
}

impl Adding<'_> {
    /// Puts it in the draft. Returns its entry and its extensions, if it has any.
    fn enter(&mut self, release: &Release) -> Result<Option<(Package, Vec<Module>)>> {
        if let Some(wheel) = release.archive.clone().filter(|archive| archive.form == Form::Wheel) {
            return self.draft.put(&Package::of_wheel(wheel, &self.cache), &[]).map(|()| None);
        }
        let toolchain =
            Toolchain::find(Target::host(Linkage::Dynamic)?, &self.options.compiler, &self.cache)?;
        let read = |sdist| Ok((Recipe::of(&sdist, &toolchain)?, sdist));
        let (recipe, sdist) = match release.fetch(Form::Sdist, &self.cache).and_then(read) {
            Ok(found) => found,
            Err(error) => return if self.fall_back(release, &error)? { Ok(None) } else { Err(error) },
        };
        if recipe.modules.is_empty()
            && self.fall_back(release, &Error::failed("its build makes no extension"))?
        {
            return Ok(None);
        }
        for warning in &recipe.warnings {
            report::status(&format!("warning: {}: {warning}", release.requirement));
        }
        let package = Package::of_sdist(sdist, &recipe);
        self.draft.put(&package, &recipe.modules)?;
        Ok((!recipe.modules.is_empty()).then_some((package, recipe.modules)))
    }

    /// Takes the release's pure wheel in place of its source, and tells whether it has one.
    fn fall_back(&mut self, release: &Release, why: &Error) -> Result<bool> {
        let Ok(wheel) = release.fetch(Form::Wheel, &self.cache) else { return Ok(false) };
        report::warning(&format!("{} comes from its pure-Python wheel", release.requirement), why);
        self.draft.put(&Package::of_wheel(wheel, &self.cache), &[]).map(|()| true)
    }

    /// Builds and imports its extensions, and does without those that do not build. Tells whether it is of use here.
    fn try_out(&mut self, release: &Release, mut package: Package, modules: &[Module]) -> Result<bool> {
        let manifest = self.draft.manifest()?;
        let mut names: Vec<_> = modules.iter().map(|module| module.name.clone()).collect();
        for name in names.iter().filter(|name| manifest.lists(name)) {
            report::status(&format!(
                "warning: `{name}` has an entry of its own, which every target uses; \
                 remove it to let the build script choose for each"
            ));
        }
        let mut outcome = self.trial().import(&names)?;
        if let Outcome::Unbuilt(error) = outcome {
            let broken = self.trial().broken_among(&package, &names)?;
            names.retain(|name| broken.iter().all(|(other, _)| other != name));
            if (names.is_empty() || broken.is_empty()) && self.fall_back(release, &error)? {
                return Ok(true);
            }
            package.leave_out = broken.iter().map(|(name, _)| name.clone()).collect();
            self.draft.put(&package, modules)?;
            let tops: Vec<_> = modules.iter().map(|module| module.top().to_owned()).collect();
            outcome = self.trial().import(if names.is_empty() { &tops } else { &names })?;
            match outcome {
                Outcome::Unbuilt(_) => return Err(error),
                Outcome::Stops(_) if names.is_empty() => return Err(error),
                _ => {}
            }
            for (name, why) in &broken {
                report::warning(&format!("{} does without `{name}`", release.requirement), why);
            }
        }
        let mut stopped = Vec::new();
        for name in &names {
            let is_alone = names.len() == 1 || matches!(outcome, Outcome::Starts { .. });
            match if is_alone { outcome.clone() } else { self.trial().import(std::slice::from_ref(name))? } {
                Outcome::Starts { has_interpreter } => {
                    report::note(&format!("`{name}` builds and starts"));
                    let own = modules.iter().find(|module| module.name == *name && !has_interpreter);
                    own.map_or(Ok(()), |module| self.warn_of_unmet_imports(module, modules))?;
                }
                Outcome::Unbuilt(why) | Outcome::Stops(why) => stopped.push((name, why)),
            }
        }
        // It may need a device that this machine lacks, so it stays listed.
        let none_starts = stopped.len() == names.len();
        if let Some((_, why)) = stopped.first().filter(|_| none_starts)
            && self.fall_back(release, why)?
        {
            return Ok(true);
        }
        for (name, why) in &stopped {
            report::warning(&format!("`{name}` builds but cannot start here"), why);
        }
        Ok(!none_starts || names.is_empty())
    }

    fn warn_of_unmet_imports(&self, module: &Module, siblings: &[Module]) -> Result<()> {
        let others = [siblings, &self.draft.manifest()?.modules].concat();
        let unmet = extensions::unmet_imports(module, &others, &self.cache)?.join("`, `");
        if !unmet.is_empty() {
            report::status(&format!(
                "warning: `{}` may import `{unmet}`, which raises ImportError in a program that has no interpreter",
                module.name
            ));
        }
        Ok(())
    }

    fn trial(&self) -> Trial<'_> {
        Trial { draft: &self.draft, options: self.options, cache: &self.cache }
    }
}
