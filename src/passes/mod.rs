//! Whole-program passes, which take lowered IR to what a backend translates.

mod borrows;
mod counts;
mod errors;
mod fold;
mod heat;
mod inline;
mod liveness;
mod recursion;
mod scalarize;
mod simplify;
mod ssa;

use crate::ir::{self, Program, Stage};

/// Runs every pass. An error is a rule of the IR that the compiler has broken.
pub fn run(program: &mut Program) -> Result<(), String> {
    let verify = |program: &Program, stage, pass: &str| {
        if cfg!(debug_assertions) || stage == Stage::Counted {
            ir::verify(program, stage).map_err(|problem| format!("after {pass}, {problem}"))?;
        }
        Ok::<_, String>(())
    };
    verify(program, Stage::Lowered, "lowering")?;
    recursion::insert_stack_checks(program);
    errors::insert_error_branches(program);
    verify(program, Stage::ErrorsExplicit, "error branches")?;
    heat::estimate_heat(program);
    optimize(program);
    verify(program, Stage::Ssa, "optimisation")?;
    counts::insert_reference_counts(program);
    verify(program, Stage::Counted, "reference counts")
}

/// Callees go first, so each is inlined in its final form.
fn optimize(program: &mut Program) {
    let mut inliner = inline::Inliner::new(program);
    for group in program.call_groups() {
        let inlined = recursion::inlined_members(&group, program);
        for &id in inlined.iter().chain(group.iter().filter(|id| !inlined.contains(id))) {
            let mut function = program.functions[id].clone();
            ssa::promote_slots(&mut function);
            simplify::simplify(&mut function, program);
            if inliner.inline_calls(&mut function, program) {
                simplify::simplify(&mut function, program);
            }
            while scalarize::replace_local_objects(&mut function) {
                ssa::promote_slots(&mut function);
                simplify::simplify(&mut function, program);
            }
            program.functions[id] = function;
            if inlined.contains(&id) {
                inliner.finished(&[id], program);
            }
        }
        inliner.finished(&group, program);
    }
}
