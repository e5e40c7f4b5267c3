//! The interpreter's native modules, as `cpyext/interpreter/modules/modules.toml` lists them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::target::System;
use crate::toolchain::Tree;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Natives {
    pub modules: BTreeMap<String, Native>,
    pub refused: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Native {
    pub engines: Vec<String>,
    pub imports: Vec<String>,
    systems: Vec<System>,
    stand_in: Option<String>,
}

impl Natives {
    pub fn of(system: System) -> Self {
        let tree = Tree::cpyext();
        let text = tree.text("interpreter/modules/modules.toml").unwrap_or_default();
        let mut all: Self = toml::from_slice(text).expect("postc's own table of modules is valid");
        let is_absent = |_: &String, it: &mut Native| !it.systems.is_empty() && !it.systems.contains(&system);
        for (name, _) in all.modules.extract_if(.., is_absent).filter(|(_, it)| it.systems == [System::Linux])
        {
            all.refused.insert(name, "interpreted code has that only on Linux so far".into());
        }
        all
    }
}

impl Native {
    /// Whether this file of cpyext is one of the module's.
    pub fn has(&self, name: &str, path: &str) -> bool {
        let stem = match &self.stand_in {
            Some(other) => format!("modules/{other}"),
            None => format!("interpreter/modules/{name}"),
        };
        path.strip_prefix(&stem).is_some_and(|rest| rest == ".c" || rest.starts_with('/'))
    }

    pub fn init_symbol(&self, name: &str) -> String {
        format!("cpy_init_{}", self.stand_in.as_deref().unwrap_or(name))
    }
}
