use std::io;
use std::path::Path;

use ruff_python_ast::Stmt;

use super::{Hook, Kind};
use crate::diagnostics::Sources;
use crate::options::Artifact;
use crate::resolve::{self, Loader, Modules, Project, Purpose, import_source};
use crate::target::System;

/// A library that uses arrays and C, which loads every module of hooks.
struct WithArrays;

impl Loader for WithArrays {
    fn read(&self, path: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok((path == Path::new("main.py")).then(|| "import ctypes, numpy".into()))
    }

    fn list(&self, _: &Path) -> Option<Vec<String>> {
        None
    }
}

fn load(system: System) -> Modules {
    let project = Project { entry: "main.py".into(), ..Project::default() };
    let purpose = Purpose::Build(Some(Artifact::Library));
    resolve::load(&project, purpose, system, false, &WithArrays, &mut Sources::default()).0
}

/// Each name that a module imports from another, with that module and the name there.
fn imports<'m>(
    modules: &'m Modules,
    module: &str,
) -> impl Iterator<Item = (&'m str, String, &'m str)> + use<'m> {
    let module = &modules.table[modules.library(module).unwrap()];
    module.body.iter().filter_map(Stmt::as_import_from_stmt).flat_map(|import| {
        import.names.iter().map(|alias| {
            let bound = alias.asname.as_ref().unwrap_or(&alias.name);
            (bound.as_str(), import_source(import, &module.package), alias.name.as_str())
        })
    })
}

fn kind_of(modules: &Modules, module: &str, name: &str) -> Option<Kind> {
    let defined = modules.table[modules.library(module)?].body.iter().find_map(|statement| match statement {
        Stmt::ClassDef(class) if class.name.id == name => Some(Kind::Class),
        Stmt::FunctionDef(function) if function.name.id == name => Some(Kind::Function),
        _ => None,
    });
    defined.or_else(|| {
        let (_, source, name) = imports(modules, module).find(|import| import.0 == name)?;
        if source == module {
            modules.library(&format!("{module}.{name}")).map(|_| Kind::Module)
        } else {
            kind_of(modules, &source, name)
        }
    })
}

#[test]
fn the_library_defines_each_hook_on_every_system() {
    for system in [System::Linux, System::Windows, System::Macos, System::Wasi, System::None] {
        let modules = load(system);
        for &hook in Hook::ALL {
            assert_eq!(
                kind_of(&modules, hook.module(), hook.name()),
                Some(hook.kind()),
                "{hook:?}, {system:?}"
            );
        }
    }
}

#[test]
fn the_modules_of_hooks_import_nothing_else() {
    let modules = load(System::Linux);
    for hooks in Hook::ALL.chunk_by(|a, b| a.module() == b.module()) {
        for (name, ..) in imports(&modules, hooks[0].module()) {
            assert!(hooks.iter().any(|hook| hook.name() == name), "{name}");
        }
    }
}
