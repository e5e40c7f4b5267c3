//! What the program asks of the interpreted tier, and what the answer changes in the program.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Expr, Stmt};

use super::imports::imports;
use super::{Modules, Origin, top_level_flag};
use crate::syntax::walk_all;

/// The modules with state of their own, or whose objects are handed about and mostly wait for the system. If interpreted
/// code imports one, the program takes that one too.
const STATEFUL: [&str; 9] =
    ["atexit", "concurrent", "logging", "pathlib", "queue", "random", "socket", "threading", "warnings"];
/// A handler has to run while interpreted code waits.
const ALWAYS_SHARED: &str = "signal";
const TWINNED: &str = "datetime";
/// A longer literal is no name of a function or an encoding.
const LONGEST_WORD: usize = 30;

#[derive(Clone, Default)]
pub struct Demand {
    /// Those that the program imports. The interpreted ones come first.
    pub modules: Vec<String>,
    /// A name in a `from` import may be a module.
    pub possible: BTreeSet<String>,
    /// The compiled standard modules that its annotations name, or whose exceptions it does. Code that inspects
    /// those needs CPython's.
    pub annotating: BTreeSet<String>,
    /// Those that it takes `*` from.
    pub starred: BTreeSet<String>,
    /// The attributes, imported names and short texts that it mentions.
    pub words: BTreeSet<String>,
}

#[derive(Default)]
pub struct Supply {
    pub modules: BTreeSet<String>,
    /// Why each of these cannot be imported.
    pub failures: BTreeMap<String, String>,
    pub offers: BTreeMap<String, Vec<String>>,
    /// The program's compiled modules that interpreted ones import, with the names that they use.
    pub compiled: BTreeMap<String, BTreeSet<String>>,
}

/// What earlier searches for a program's modules have shown.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Findings {
    /// Standard modules that are CPython's, though the library has them too.
    pub shared: BTreeSet<String>,
    pub compiled: BTreeMap<String, BTreeSet<String>>,
    pub failures: BTreeMap<String, String>,
}

impl Demand {
    /// `None` if nothing is interpreted.
    pub(super) fn of(modules: &Modules) -> Option<Self> {
        let all = || modules.table.values();
        let interpreted = all().filter(|module| module.is_interpreted);
        let mut demand = Self { modules: interpreted.map(|it| it.name.clone()).collect(), ..Self::default() };
        demand.modules.first()?;
        for module in all().filter(|module| module.origin == Origin::Program) {
            for import in imports(&module.body, &module.package) {
                if demand.modules.contains(&import.module) {
                    demand.add_names(&import.module, import.names);
                } else if modules.library(&import.module).is_some() {
                    demand.annotating.extend(annotates(&module.body, &import.bound).then_some(import.module));
                }
            }
            let mut note = |word: &str| {
                demand.words.extend((word.len() <= LONGEST_WORD && !word.contains(' ')).then(|| word.into()));
            };
            walk_all(
                &module.body,
                |_| {},
                |expr| {
                    match expr {
                        Expr::Attribute(attribute) => note(&attribute.attr),
                        Expr::Name(name) => note(&name.id),
                        Expr::StringLiteral(text) => note(text.value.to_str()),
                        _ => {}
                    }
                    true
                },
            );
        }
        // Its values cross as instances of Python's own classes.
        demand.possible.extend(modules.program_names.contains_key(TWINNED).then(|| TWINNED.into()));
        let copies =
            ["copy", "deepcopy", "asdict", "astuple"].iter().any(|&word| demand.words.contains(word));
        let can_copy = ["copy", "dataclasses"].iter().any(|&name| modules.program_names.contains_key(name));
        demand.possible.extend((copies && can_copy).then(|| "copy".into()));
        let natives = all().filter(|module| module.origin == Origin::Extension && !module.is_interpreted);
        demand.modules.extend(natives.map(|module| module.name.clone()));
        Some(demand)
    }

    fn add_names(&mut self, module: &str, names: Vec<String>) {
        for name in names {
            if name == "*" {
                self.starred.insert(module.to_owned());
            } else {
                self.possible.insert(format!("{module}.{name}"));
                self.words.insert(name);
            }
        }
    }
}

fn annotates<'a>(body: &'a [Stmt], names: &[String]) -> bool {
    let mut annotations = Vec::new();
    let note = |statement: &'a Stmt| match statement {
        Stmt::FunctionDef(node) => annotations
            .extend(node.parameters.iter().filter_map(|it| it.annotation()).chain(node.returns.as_deref())),
        Stmt::AnnAssign(node) => annotations.push(&node.annotation),
        _ => {}
    };
    let mut errors = Vec::new();
    walk_all(body, note, |expr| {
        errors.extend(top_level_flag(expr).is_some_and(|name| name.ends_with("rror")).then_some(expr));
        true
    });
    annotations.extend(errors);
    let is_named =
        |expr: &Expr| expr.as_name_expr().is_some_and(|it| names.iter().any(|name| *name == *it.id));
    annotations.into_iter().any(|annotation| any_over_expr(annotation, &is_named))
}

impl Findings {
    pub fn learn(&mut self, supply: Supply, modules: &mut Modules) {
        let in_both = STATEFUL.into_iter().filter(|&name| supply.modules.contains(name));
        let is_compiled = |name: &&str| {
            modules.program_names.get(*name).is_some_and(|&id| modules.table[id].origin == Origin::Library)
        };
        let shared = in_both.chain(modules.is_for_linux.then_some(ALWAYS_SHARED)).filter(is_compiled);
        self.shared.extend(shared.map(str::to_owned));
        modules.embedded = supply.modules;
        self.failures.extend(supply.failures);
        supply
            .compiled
            .into_iter()
            .for_each(|(name, used)| self.compiled.entry(name).or_default().extend(used));
        for (name, offers) in supply.offers {
            if let Some(&id) = modules.program_names.get(&name) {
                modules.table[id].offers = offers;
            }
        }
    }
}
