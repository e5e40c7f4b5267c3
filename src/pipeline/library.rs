//! A program checks only the library code that it reaches. This checks the rest, templates aside.

use super::snapshots::{ENTRY, OneFile};
use super::*;
use crate::diagnostics::{Format, render};

/// The errors, each at the function that leads to it. `POSTC_LIBRARY_ERRORS=1` adds the line that it comes from.
fn errors(system: System, format: Format) -> String {
    let work = || {
        let (project, mut sources) =
            (Project { entry: ENTRY.into(), ..Project::default() }, Sources::default());
        let request = Request {
            project: &project,
            loader: &OneFile("print()"),
            semantics: Semantics::default(),
            system,
        };
        let errors = analyse(&request, Purpose::CheckLibrary, &mut sources, typeck::check).err();
        errors.map(|errors| render(&errors, &sources, format, false)).unwrap_or_default()
    };
    on_large_stack(work).unwrap().unwrap()
}

#[test]
fn every_plain_function_of_the_library_checks() {
    let errors = errors(System::Linux, Format::Full);
    assert!(errors.is_empty(), "{errors}");
}

#[test]
fn another_system_refuses_only_what_it_lacks() {
    let mut gaps = String::new();
    for system in [System::Windows, System::Macos, System::Wasi] {
        for error in errors(system, Format::Concise).lines() {
            let (_, message) = error.split_once(' ').unwrap();
            let gap = format!("{system:?}: {message}\n");
            gaps += if gaps.contains(&gap) { "" } else { &gap };
        }
    }
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
    insta::with_settings!({snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("library_gaps", gaps);
    });
}
