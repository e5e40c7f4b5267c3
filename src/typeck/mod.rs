//! Type checking: from parsed modules to the typed tree. `docs/architecture.md` shows how its folders depend on
//! one another.
//!
//! Declarations come first, for the whole program. A body is then checked once for each set of types that it
//! is used with, starting from the entry, so only what the program reaches is instantiated.

mod arrays;
mod body;
mod declare;
mod entry;
mod exports;
mod program;
mod reach;
mod report;

use typed_arena::Arena;

pub use reach::Features;

use crate::diagnostics::{Code, Diagnostic, Sources, Span};
use crate::options::{Artifact, Semantics};
use crate::resolve::Modules;
use crate::resolve::scopes::Scopes;
use crate::tree;
use crate::tree::interface::Interface;
use crate::tree::types::{InstanceId, Ty};
use arrays::NumPy;
use body::Body;
use declare::{Declarations, GlobalSource, Scope};
use entry::entry;
use exports::{adapter, describe_exports};
use program::{Fact, Instance, Outcome, Program, Retry, Source, unsettled};
use reach::{Reach, Roots, Unused};

/// Searches of the program in a row that each changed a fact, before its types are taken to grow without end.
const MOST_ROUNDS: usize = 200;

/// Another try at a program may check this many times as many bodies as the first.
const RETRY_EFFORT: usize = 4;

/// A search checks callers first, so a result climbs one call in each. After this many it is carried to the top.
const ROUNDS_DOWNWARDS: usize = 16;

pub struct Checked {
    pub features: Features,
    pub program: tree::Program,
    pub interface: Interface,
    pub uses_python_objects: bool,
    /// The names of the extension modules that the program reaches.
    pub extensions: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub modules: &'a Modules,
    pub sources: &'a Sources,
    pub semantics: Semantics,
    pub artifact: Artifact,
    /// An earlier stage found errors, so parts of the program may be missing.
    pub is_flawed: bool,
}

pub fn check(input: Input) -> Result<Checked, Vec<Diagnostic>> {
    with_settled(input, true, |program, Settled { reach, roots, mut interface, .. }| {
        interface.holds_python =
            reach.holds_python_objects || interface.callables.iter().any(|callable| callable.shares_objects);
        Checked {
            features: reach.features,
            interface,
            uses_python_objects: reach.uses_python_objects,
            extensions: reach.used_extensions(&program),
            program: reach.into_tree(program, roots),
        }
    })
}

/// Finds the same errors as [`check`], and makes no tree. Freeing is a tenth of the work, so it is left undone if
/// the process is about to end.
pub fn diagnose(input: Input, is_last: bool) -> Result<(), Vec<Diagnostic>> {
    with_settled(input, false, |program, _| {
        if is_last {
            std::mem::forget(program);
        }
    })
}

fn with_settled<T>(
    input: Input,
    needs_code: bool,
    finish: impl FnOnce(Program, Settled) -> T,
) -> Result<T, Vec<Diagnostic>> {
    let Input { modules, sources, semantics, artifact, is_flawed } = input;
    let scopes = modules.table.values().map(|module| Scopes::analyse(&module.body)).collect();
    let written = Arena::new();
    let (decls, mut errors) = Declarations::new(modules, &scopes, &written, sources, is_flawed, semantics);
    let quoted = Arena::new();
    let infer_with = |retry, most_checks, open_records| {
        let mut program = Program::new(&decls, &quoted, semantics, artifact, check_instance);
        program.needs_code = needs_code;
        (program.facts.retry, program.facts.most_checks) = (retry, most_checks);
        program.facts.open_records = open_records;
        let mut unused = Unused::default();
        let mut found = settle(&mut program, &mut unused);
        if !found.is_clean() && program.forget_ranks() {
            found = Some(settle(&mut program, &mut unused)).filter(Settled::is_clean).unwrap_or(found);
        }
        (program, found)
    };
    let infer = |retry, most_checks| {
        let (mut program, mut found) = infer_with(retry, most_checks, Default::default());
        // How a TypedDict is held is part of its class, so no fact can change it.
        while !program.facts.retyped_records.is_subset(&program.facts.open_records) {
            let open = &program.facts.retyped_records | &program.facts.open_records;
            match infer_with(retry, most_checks, open) {
                (_, next) if found.is_clean() && !next.is_clean() => break,
                next => (program, found) = next,
            }
        }
        (program, found)
    };
    let (mut program, mut found) = infer(None, None);
    if errors.is_empty() && !is_flawed && !semantics.is_standard {
        let most_checks = Some(program.facts.checks * RETRY_EFFORT);
        let mut outcomes =
            retries(&decls, &found.errors).into_iter().map(|retry| infer(Some(retry), most_checks));
        (program, found) = outcomes.find(|(_, found)| found.is_clean()).unwrap_or((program, found));
    }

    errors.extend(program.errors.drain(..).chain(found.errors.drain(..)));
    if errors.is_empty() && !is_flawed {
        errors = program.inference_errors();
    }
    if let (Some(span), true) = (found.reach.untyped, errors.is_empty() && !is_flawed) {
        let error = Diagnostic::new(Code::CannotInfer, span, "cannot infer the type of this");
        errors.push(error.with_hint("annotate the variable or field that it uses"));
    }
    if !errors.is_empty() || is_flawed {
        return Err(errors);
    }
    Ok(finish(program, found))
}

/// Those that could mend one of these errors, the cheapest at run time first.
fn retries(decls: &Declarations, errors: &[Diagnostic]) -> Vec<Retry> {
    let is_unannotated = |place: Span| {
        let mut inferring = decls.defs.values().filter(|def| def.infers_result);
        inferring.any(|def| {
            let span = def.node.map(|node| decls.span(def.module, node));
            span.is_some_and(|span| span.file == place.file && (span.start..span.end).contains(&place.start))
        })
    };
    let may_mend = |retry, error: &Diagnostic| match (retry, error.code) {
        (Retry::Dynamic, Code::TypeMismatch) => is_unannotated(error.span),
        (_, Code::TypeMismatch) | (Retry::Apart, Code::BadArguments | Code::BadOperand) => true,
        _ => false,
    };
    let all = [Retry::Narrowing, Retry::Apart, Retry::Dynamic].into_iter();
    all.filter(|&retry| errors.iter().any(|error| may_mend(retry, error))).collect()
}

struct Settled {
    reach: Reach,
    roots: Roots,
    interface: Interface,
    errors: Vec<Diagnostic>,
}

impl Settled {
    fn is_clean(&self) -> bool {
        self.errors.is_empty() && self.reach.untyped.is_none()
    }
}

/// Searches the program until no body that it finds is stale. Each round checks only those that are.
fn settle(program: &mut Program, unused: &mut Unused) -> Settled {
    let tops = program.decls.own_modules().rev().map(|module| program.instance(Source::TopLevel(module)));
    let tops: Vec<_> = tops.collect();
    for round in 1.. {
        let writers = |program: &Program| [tops.clone(), program.writers()].concat();
        writers(program).into_iter().for_each(|writer| program.update(writer));
        let mark = program.facts.mark();
        let (interface, mut errors) = describe_exports(program);
        let described = program.facts.take_since(mark);
        let roots = Roots::new(program, interface.entry_points().collect());
        let mut reach = Reach::search(program, &roots.all());
        reach.infer_layouts(program);
        let is_stale = |program: &Program| {
            reach.is_stale(program)
                || writers(program).into_iter().any(|writer| program.is_stale(writer))
                || !program.facts.still_hold(&described)
        };
        let is_last = round == MOST_ROUNDS;
        if !is_last && round % ROUNDS_DOWNWARDS == 0 && reach.is_stale(program) {
            reach.update_from_last(program);
            continue;
        }
        if !is_last
            && (is_stale(program)
                || program.assume_no_c_settings()
                || program.assume_declared_rank()
                || program.infer_from_annotations())
        {
            continue;
        }
        program.facts.set(Fact::Unreached, Ty::NONE);
        let rest = unused.search(program, &reach);
        let is_settled = !program.assume_no_c_settings()
            && !program.infer_from_annotations()
            && !rest.is_stale_beyond(program, &reach);
        program.facts.clear(Fact::Unreached);
        if !is_settled || is_stale(program) {
            if !is_last {
                continue;
            }
            errors.push(unsettled(program.decls.nowhere()));
        }
        reach.verify_results(program);
        errors.extend(reach.errors.drain(..).chain(rest.errors));
        return Settled { reach, roots, interface, errors };
    }
    unreachable!("the last round returns")
}

fn check_instance<'a>(program: &mut Program<'a>, id: InstanceId) -> Outcome {
    program.facts.checks += 1;
    if program.facts.most_checks.is_some_and(|most| program.facts.checks > most) {
        return Outcome { diagnostics: vec![unsettled(program.decls.nowhere())], ..Outcome::default() };
    }
    let (decls, Instance { source, cases, def, .. }) = (program.decls, &program.instances[id]);
    let (source, cases, def) = (source.clone(), cases.clone(), *def);
    let scope = match &source {
        _ if let Some(def) = def.filter(|_| program.is_runaway(id)) => {
            let message = format!("`{}` is instantiated with ever larger types", decls.defs[def].name);
            let error = Diagnostic::new(Code::Limit, decls.def_span(def), message)
                .with_hint("a generic function must call itself with the same types");
            return Outcome { diagnostics: vec![error], ..Outcome::default() };
        }
        Source::Def { scope, .. } => scope.clone(),
        Source::Closure(call) => call.scope.clone(),
        &Source::TopLevel(module) => Scope::of(module),
        &Source::Lazy(global) if program.global(global).source == GlobalSource::Lazy => {
            program.global(global).scope.clone()
        }
        Source::Lazy(_) | Source::Adapter(_) => decls.library_scope(),
        Source::Dispatch(dispatch) => Scope::of(dispatch.viewpoint),
        Source::Entry | Source::Question(_) => Scope::of(Modules::ENTRY),
    };
    let mut body = Body::new(program, &NumPy, scope, Some(id));
    let function = match source {
        Source::Def { def, params, .. } => body.def_body(def, &params),
        Source::Closure(call) => body.closure_body(&call),
        Source::TopLevel(module) => body.top_level(module),
        Source::Lazy(global) => body.lazy_initializer(global),
        Source::Dispatch(dispatch) => {
            let (types, span) = cases.expect("a dispatcher is checked once it has cases");
            body.dispatcher(&dispatch, &types, span)
        }
        Source::Adapter(to) => adapter(&mut body, to),
        Source::Entry => entry(&mut body),
        Source::Question(question) => {
            let inferred = Some(body.pose(&question).ty);
            return Outcome { inferred, diagnostics: body.diagnostics, ..Outcome::default() };
        }
    };
    body.into_outcome(function)
}
