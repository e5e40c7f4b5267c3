//! A program checks only the library code that it reaches. This checks the rest, templates aside.

use super::snapshots::{ENTRY, OneFile};
use super::*;
use crate::diagnostics::{Format, render};

#[test]
fn every_plain_function_of_the_library_checks() {
    for system in [System::Linux, System::Windows, System::Macos, System::Wasi] {
        let errors = || {
            let (project, mut sources) =
                (Project { entry: ENTRY.into(), ..Project::default() }, Sources::default());
            let request = Request {
                project: &project,
                loader: &OneFile("print()"),
                semantics: Semantics::default(),
                system,
            };
            let errors = analyse(&request, Purpose::CheckLibrary, &mut sources).err()?;
            Some(render(&errors, &sources, Format::Full, false))
        };
        if let Some(errors) = crate::driver::on_large_stack(errors).unwrap().unwrap() {
            panic!("for {system:?}; POSTC_LIBRARY_ERRORS=1 shows the lines:\n{errors}");
        }
    }
}
