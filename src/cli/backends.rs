//! Choosing backends, `postc backends` and `postc backend-info`.

use std::process::ExitCode;
use std::sync::Arc;

use serde_json::json;

use super::arguments::Verdicts;
use super::report;
use crate::backends::{Backend, Registry};
use crate::driver;
use crate::error::{Error, Result};
use crate::target::Target;

/// Adds the plugins. With `names`, no other is started.
fn with_plugins(registry: &Registry, names: Option<&[String]>) -> Registry {
    let mut registry = registry.clone();
    registry.discover(names).iter().for_each(|warning| report::status(&format!("warning: {warning}")));
    registry
}

pub fn choose(registry: &Registry, name: &str) -> Result<Arc<dyn Backend>> {
    let found = with_plugins(registry, Some(&[name.to_owned()])).get(name);
    found.ok_or_else(|| {
        Error::usage(format!("unknown backend `{name}`")).with_hint("`postc backends` lists them")
    })
}

/// Those that can be used on this machine. One that cannot is named.
pub fn available(registry: &Registry) -> Vec<Arc<dyn Backend>> {
    let is_usable = |backend: &&Arc<dyn Backend>| {
        let leave_out =
            |why: &String| report::status(&format!("warning: leaving out `{}`: {why}", backend.name()));
        backend.is_available().inspect_err(leave_out).is_ok()
    };
    with_plugins(registry, None).all().filter(is_usable).cloned().collect()
}

fn to_json(backend: &dyn Backend) -> serde_json::Value {
    json!({
        "name": backend.name(),
        "source_extension": backend.source_extension(),
        "capabilities": backend.capabilities(),
        "unavailable": backend.is_available().err(),
    })
}

pub fn list(registry: &Registry, format: Verdicts) -> Result<ExitCode> {
    let registry = with_plugins(registry, None);
    let row = |backend: &Arc<dyn Backend>| {
        let state = backend
            .is_available()
            .map_or_else(|why| format!("not available: {why}"), |()| "available".into());
        format!("{:11} {state}\n", backend.name())
    };
    report::result(&match format {
        Verdicts::Full => registry.all().map(row).collect(),
        Verdicts::Json => {
            format!("{:#}\n", serde_json::Value::from_iter(registry.all().map(|it| to_json(&**it))))
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

pub fn describe(registry: &Registry, name: &str, format: Verdicts) -> Result<ExitCode> {
    let backend = choose(registry, name)?;
    if format == Verdicts::Json {
        return report::result(&format!("{:#}\n", to_json(&*backend))).map(|()| ExitCode::SUCCESS);
    }
    let (capabilities, answer) =
        (backend.capabilities(), |has: bool| if has { "yes" } else { "no" }.to_owned());
    let served = Target::all().iter().filter(|target| driver::serves(&*backend, target));
    let rows = [
        ("name", backend.name().to_owned()),
        ("available", backend.is_available().map_or_else(|why| format!("no: {why}"), |()| answer(true))),
        ("source extension", format!(".{}", backend.source_extension())),
        ("complex", answer(capabilities.complex)),
        ("ext_module", answer(capabilities.ext_module)),
        ("float16", answer(capabilities.float16)),
        ("vectors", answer(capabilities.vectors)),
        ("targets", served.map(|target| target.name.as_str()).collect::<Vec<_>>().join(", ")),
    ];
    report::result(&rows.map(|(label, value)| format!("{:18}{value}\n", format!("{label}:"))).concat())?;
    Ok(ExitCode::SUCCESS)
}
