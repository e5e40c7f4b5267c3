//! From a package's name to its entries in `pyproject.toml`.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use toml::Value;

use super::reading::text_of;
use super::sdist::Sdist;
use super::{Module, Recipe, stand_ins};
use crate::error::{Error, Result};
use crate::toolchain::{Cache, Toolchain};

const MOST_HELPERS: usize = 8;

pub struct Addition {
    pub sdist: Sdist,
    /// For this machine.
    pub recipe: Recipe,
    /// The package's own Python modules that its extensions import. Cython can compile them as they are.
    pub helpers: Vec<Module>,
}

impl Addition {
    pub fn fetch(wanted: &str, toolchain: &Toolchain) -> Result<Self> {
        let sdist = Sdist::resolve(wanted, &toolchain.cache)?;
        let recipe = Recipe::of(&sdist, toolchain)?;
        if recipe.modules.is_empty() {
            return Err(Error::failed(format!("{} builds no extension module", sdist.requirement))
                .with_hint("postc compiles a package's C, C++ and Cython, not its Python"));
        }
        let helpers = find_helpers(&sdist, &recipe.modules, &toolchain.cache)?;
        Ok(Self { sdist, recipe, helpers })
    }

    /// The package's table, and one for each helper.
    pub fn tables(&self) -> String {
        let archive = format!("sdist = \"{}\"\nsha256 = \"{}\"\n", self.sdist.requirement, self.sdist.sha256);
        let tops: IndexSet<_> = self.recipe.modules.iter().map(Module::top).collect();
        let package =
            format!("[[tool.postc.packages]]\n{archive}top-level = {}\n", Value::from(Vec::from_iter(tops)));
        let helpers = self.helpers.iter().map(|helper| {
            format!(
                "\n[[tool.postc.ext-modules]]\nname = {}\n{archive}sources = {}\ncython-directives = {}\n",
                Value::from(helper.name.as_str()),
                Value::from(helper.sources.clone()),
                Value::from(helper.cython_directives.clone()),
            )
        });
        [package].into_iter().chain(helpers).collect()
    }
}

fn find_helpers(sdist: &Sdist, extensions: &[Module], cache: &Cache) -> Result<Vec<Module>> {
    let (root, mut modules) = (sdist.folder(cache), extensions.to_vec());
    let most = extensions.len() + MOST_HELPERS;
    for next in 0..most {
        let Some(module) = modules.get(next).cloned() else { break };
        for name in unknown_imports(&module, &modules, cache)? {
            let file = format!("{}.py", name.replace('.', "/"));
            let mut found = module.python_roots(cache).into_iter().map(|folder| folder.join(&file));
            if let Some(path) = found.find(|path| path.is_file())
                && name.starts_with(&format!("{}.", module.top()))
                && modules.len() < most
            {
                modules.push(Module {
                    name,
                    sdist: module.sdist.clone(),
                    sha256: module.sha256.clone(),
                    sources: path.strip_prefix(&root).map(text_of).into_iter().collect(),
                    // Cython would enforce annotations, which Python does not.
                    cython_directives: BTreeMap::from([("annotation_typing".into(), false.into())]),
                    ..Module::default()
                });
            }
        }
    }
    Ok(modules.split_off(extensions.len()))
}

/// The modules that an extension's sources import, and that neither postc nor `others` has.
pub fn unknown_imports(module: &Module, others: &[Module], cache: &Cache) -> Result<Vec<String>> {
    let stand_ins = stand_ins::names();
    let is_known = |name: &String| stand_ins.contains(name) || others.iter().any(|other| other.name == *name);
    Ok(module.outline(cache)?.imports.into_iter().filter(|name| !is_known(name)).collect())
}
