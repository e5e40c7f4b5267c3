//! Whole-program passes, which take lowered IR to what a backend translates.

mod blocking;
mod borrows;
mod builder;
mod callers;
mod copies;
mod coroutines;
mod dead_stores;
mod definitions;
mod effects;
mod errors;
mod exact;

mod fold;
mod heat;
mod idioms;
mod inline;
mod jump_threading;
mod lanes;
mod liveness;
mod loops;
mod pieces;
mod recursion;
mod reference_counts;
mod scalar_replacement;
mod simplify;
mod speculation;
mod ssa;
mod switches;
mod tracking;
mod turns;
mod unbox;
mod unroll_and_jam;
mod versioning;

use crate::ir::{self, Function, Program, Stage};

pub use lanes::runtime_files as vector_files;

/// Each round of jump threading sees through one more layer of inlined calls.
const JUMP_THREADING_ROUNDS: usize = 5;

/// Runs every pass. An error is a rule of the IR that the compiler has broken.
pub fn run(program: &mut Program) -> Result<(), String> {
    let verify = |program: &Program, stage, pass: &str| {
        if cfg!(debug_assertions) || stage == Stage::Counted {
            ir::verify(program, stage).map_err(|problem| format!("after {pass}, {problem}"))?;
        }
        Ok::<_, String>(())
    };
    verify(program, Stage::Lowered, "lowering")?;
    coroutines::split_coroutines(program);
    lanes::use_own_mathematics(program);
    recursion::insert_stack_checks(program);
    errors::insert_error_branches(program);
    callers::note_callers(program);
    verify(program, Stage::ErrorsExplicit, "error branches")?;
    heat::estimate_heat(program);
    let fields = effects::find_fields(program);
    inline_all(program);
    verify(program, Stage::Ssa, "inlining")?;
    let effects = effects::Effects::new(program, fields);
    refine_all(program, &effects);
    let summaries = exact::Summaries::new(program);
    optimise_loops(program, &effects, &summaries);
    exact::expand_all(program, &summaries);

    lanes::expand_all(program);
    switches::form_switches(program);
    verify(program, Stage::Ssa, "optimisation")?;
    reference_counts::insert_reference_counts(program);
    tracking::track_allocations(program);
    blocking::release_lock(program);
    pieces::divide_large_units(program);
    verify(program, Stage::Counted, "reference counts")
}

/// Callees go first, so each is inlined in its final form.
fn inline_all(program: &mut Program) {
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
            remove_local_objects(&mut function, program);
            dead_stores::drop_initial_zeros(&mut function);
            program.functions[id] = function;
            if inlined.contains(&id) {
                inliner.finished(&[id], program);
            }
        }
        inliner.finished(&group, program);
    }
}

fn remove_local_objects(function: &mut Function, program: &Program) -> bool {
    let mut has_changed = false;
    while scalar_replacement::replace_local_objects(function) {
        ssa::promote_slots(function);
        simplify::simplify(function, program);
        has_changed = true;
    }
    has_changed
}

fn thread_all_jumps(function: &mut Function, program: &Program) -> bool {
    let mut rounds = 0;
    while rounds < JUMP_THREADING_ROUNDS && jump_threading::thread_jumps(function, program) {
        simplify::simplify(function, program);
        rounds += 1;
    }
    rounds > 0
}

/// What must wait until a function has all that will be inlined into it, or would make it too large to inline.
fn refine_all(program: &mut Program, effects: &effects::Effects) {
    for id in program.call_groups().concat() {
        let mut function = program.functions[id].clone();
        if idioms::rewrite_idioms(&mut function, program) {
            simplify::simplify(&mut function, program);
        }
        if has_own_loops(&function) {
            thread_all_jumps(&mut function, program);
            if unbox::unbox_parameters(&mut function, effects, effects.of_function(id)) {
                ssa::promote_slots(&mut function);
                simplify::simplify(&mut function, program);
            }
            // The frame of a generator that another makes is first seen once that one's turns are threaded.
            while remove_local_objects(&mut function, program) && thread_all_jumps(&mut function, program) {}
        }
        program.functions[id] = function;
    }
}

/// The library's own loops are written without checks.
fn has_own_loops(function: &Function) -> bool {
    !function.is_turn && function.insts().any(|inst| inst.location.is_some())
}

fn optimise_loops(program: &mut Program, effects: &effects::Effects, summaries: &exact::Summaries) {
    for id in program.call_groups().concat() {
        if !has_own_loops(&program.functions[id]) {
            continue;
        }
        let mut function = program.functions[id].clone();
        let ranges = exact::narrow(&mut function, id, program, summaries);
        if versioning::version_loops(&mut function, program, effects, &ranges) {
            simplify::simplify(&mut function, program);
        }
        if unroll_and_jam::jam_sums(&mut function, program, effects) {
            simplify::simplify(&mut function, program);
        }
        speculation::guard_roots(&mut function);
        program.functions[id] = function;
    }
}
