//! The native modules that stand in for Python's own when an extension imports one with no interpreter linked: `cpyext/modules/`.

use std::collections::BTreeSet;
use std::ffi::OsString;

use super::Module;
use super::link::own_source_failed;
use super::symbols::Mentions;
use crate::error::Result;
use crate::toolchain::{Cache, Link, Toolchain, Tree};

/// The module that a file of cpyext is part of: `modules/NAME.c`, or any in `modules/NAME/`.
fn module_of(path: &str) -> Option<&str> {
    let name = path.strip_prefix("modules/")?;
    name.split_once('/').map(|(folder, _)| folder).or(name.strip_suffix(".c"))
}

pub fn names() -> BTreeSet<String> {
    Tree::cpyext().sources().filter_map(|(path, _)| module_of(path)).map(str::to_owned).collect()
}

/// The modules that an extension's sources import, and that neither a stand-in nor `others` supplies.
pub fn unmet_imports(module: &Module, others: &[Module], cache: &Cache) -> Result<Vec<String>> {
    let stand_ins = names();
    let is_met = |name: &String| stand_ins.contains(name) || others.iter().any(|other| other.name == *name);
    Ok(module.outline(cache)?.imports.into_iter().filter(|name| !is_met(name)).collect())
}

/// Adds those that are mentioned, and those that they mention. Returns each one's name and init function.
pub fn link_into(
    link: &mut Link,
    toolchain: &Toolchain,
    mut mentions: Vec<Mentions>,
    flags: &[OsString],
) -> Result<Vec<(String, String)>> {
    let tree = Tree::cpyext();
    let (mut others, mut table) = (names(), Vec::new());
    loop {
        // `collections.abc` is also reached as an attribute of `collections`.
        let is_wanted = |name: &String| {
            mentions.iter().any(|mentions| mentions.has(name.split('.').next().unwrap_or_default()))
        };
        let wanted: Vec<String> = others.extract_if(.., is_wanted).collect();
        if wanted.is_empty() {
            return Ok(table);
        }
        let is_part = |path: &str| module_of(path).is_some_and(|name| wanted.iter().any(|each| each == name));
        let jobs = tree.jobs(&toolchain.cache, flags, is_part)?;
        mentions.clear();
        for outcome in toolchain.compile(&jobs)? {
            let (object, mut own) = (outcome.map_err(own_source_failed)?, Mentions::default());
            own.scan_object(&object)?;
            mentions.push(own);
            link.objects.push(object);
        }
        table
            .extend(wanted.iter().map(|name| (name.clone(), format!("cpy_init_{}", name.replace('.', "_")))));
    }
}
