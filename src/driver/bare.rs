//! What a program cannot have with no operating system. `runtime/bare/` holds what it can.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind};
use rustc_hash::FxHashMap;

use super::runtime::Runtime;
use crate::diagnostics::{Code, Diagnostic, FileId, Sources, Span};
use crate::error::{Context, Error, Result};
use crate::ir::{FuncId, Function, Location, Op, Program, Terminator};
use crate::pipeline::Compiled;
use crate::target::Target;

/// Of the runtime's files, those that need a system, or that `runtime/bare/` replaces.
pub const HOSTED_SOURCES: [&str; 11] = [
    "alloc.c",
    "buffered.c",
    "calendar.c",
    "clock.c",
    "error_text.c",
    "interrupts.c",
    "io.c",
    "os.c",
    "out_of_memory.c",
    "library/parallel.c",
    "library/threads.c",
];
pub const HOSTED_CPYEXT: [&str; 3] = ["marshal.c", "open.c", "posix.c"];
pub const FLAGS: [&str; 3] = ["-ffreestanding", "-DPOST_NO_POOL", "-fvisibility=hidden"];

/// What a primitive needs that is not there.
fn lack(symbol: &str) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| symbol.starts_with(prefix));
    match symbol.strip_prefix("post_stream_") {
        Some(
            "standard" | "descriptor" | "write" | "write_text" | "write_binary" | "flush" | "flush_binary",
        ) => None,
        Some(_) => Some("files"),
        None if starts(&["post_file_", "post_error_text"]) => Some("files"),
        None if starts(&["post_os_", "post_argument"]) => Some("an operating system"),
        None if starts(&["post_waiter_", "post_thread_"]) => Some("threads"),
        None if starts(&["post_clock_"]) => Some("a clock"),
        None if starts(&["post_vector"]) => Some("the vector routines"),
        None if starts(&["erf", "lgamma", "tgamma"]) => Some("the error or gamma function"),
        None => None,
    }
}

/// Each line of the program that leads to something that is not there.
pub fn check_program(
    compiled: &Compiled,
    target: &Target,
    sources: &Sources,
    entry: &str,
) -> Vec<Diagnostic> {
    let program = &compiled.program;
    let (mut of_library, mut found) = (FxHashMap::default(), Vec::new());
    for group in program.call_groups() {
        let lacks: Vec<_> =
            group.iter().flat_map(|&id| lacks(&program.functions[id], program, &of_library)).collect();
        if let Some(&(_, unplaced)) = lacks.iter().find(|(at, _)| at.is_none()) {
            of_library.extend(group.iter().map(|&id| (id, unplaced)));
        }
        let line = |at: Location| sources.line_of(&program.files[at.file], at.line);
        found.extend(lacks.into_iter().filter_map(|(at, what)| Some((line(at?)?, what))));
    }
    // A library module's top level runs for no line in particular.
    let unplaced = program.exports.iter().find_map(|id| of_library.get(id).copied());
    let unplaced = unplaced.filter(|_| found.is_empty());
    let start = sources.line_of(entry, 1).unwrap_or(Span { file: FileId(0), start: 0, end: 0 });
    found.extend(unplaced.map(|what| (start, what)));
    found.sort_unstable();
    found.dedup_by_key(|(span, _)| *span);
    let report = |(span, what)| {
        Diagnostic::new(Code::Unsupported, span, format!("this needs {what}, which {} lacks", target.name))
            .with_hint("do this in the firmware, and pass the result as an argument")
    };
    found.into_iter().map(report).collect()
}

/// Refuses a library whose extensions reach something that only a C library or a system has.
pub fn check_object(path: &Path, target: &Target, runtime: &Runtime) -> Result<()> {
    let bytes = fs::read(path).cannot("read", path)?;
    let file = object::File::parse(bytes.as_slice()).cannot("understand", path)?;
    // The table also keeps the names that only discarded code used.
    let relocations = file.sections().filter(|section| section.kind() != SectionKind::Debug);
    let used =
        relocations.flat_map(|section| section.relocations()).filter_map(|(_, it)| match it.target() {
            RelocationTarget::Symbol(index) => file.symbol_by_index(index).ok(),
            _ => None,
        });
    // The compiler's arithmetic helpers start with two underscores.
    let missing = used.filter(ObjectSymbol::is_undefined).filter_map(|symbol| symbol.name().ok());
    let mut missing: BTreeSet<_> =
        missing.filter(|name| !name.is_empty() && !name.starts_with("__")).collect();
    missing.retain(|&name| runtime.stubs.iter().all(|stub| stub.wanted() != Some(name)));
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::failed(format!("an extension needs more than {} has", target.name))
        .with_details(Vec::from_iter(missing).join("\n"))
        .with_hint(
            "on bare metal an extension has memory, strings and mathematics, but no files, clock or threads",
        ))
}

fn lacks(
    function: &Function,
    program: &Program,
    of_library: &FxHashMap<FuncId, &'static str>,
) -> Vec<(Option<Location>, &'static str)> {
    let direct = function.insts().filter_map(|inst| match inst.op {
        Op::Primitive(id, _) => Some((inst.location, lack(&program.primitives[id].symbol)?)),
        Op::Call(callee, _) => Some((inst.location, *of_library.get(&callee)?)),
        _ => None,
    });
    let invoked = function.blocks.values().filter_map(|block| match block.terminator {
        Terminator::Invoke { callee, location, .. } => Some((location, *of_library.get(&callee)?)),
        _ => None,
    });
    direct.chain(invoked).collect()
}
