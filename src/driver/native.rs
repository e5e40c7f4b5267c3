//! Compiles a program's units, the runtime, cpyext and the extensions, and links them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Options, Program, Translation};
use crate::error::{Error, Result};
use crate::extensions::{self, StaticFlags};
use crate::target::{Linkage, Target};
use crate::toolchain::process::Complaint;
use crate::toolchain::{self, Compiler, Inputs, Job, Link, Outcome, Toolchain, Tree};

/// Everything is linked into one executable, so no symbol needs to be reached through a table.
const IN_EXECUTABLE: [&str; 2] = ["-fvisibility=hidden", "-ftls-model=local-exec"];

/// `-ffast-math` less its promise that no value is nan or infinite, which the library tests for.
const FAST_MATH: [&str; 5] = [
    "-ffp-contract=fast",
    "-fassociative-math",
    "-freciprocal-math",
    "-fno-signed-zeros",
    "-fno-trapping-math",
];

pub fn build(
    translation: &Translation,
    program: &Program,
    target: &'static Target,
    options: &Options,
) -> Result<PathBuf> {
    let cache = program.cache.clone();
    let toolchain = Toolchain { compiler: Compiler::find(target, options.compiler.clone(), &cache)?, cache };
    let extensions = &translation.compiled.extensions;

    let runtime = Tree::runtime();
    let flags = own_flags(&toolchain, &runtime.include_folder(&toolchain.cache)?);
    let mut unit_flags = flags.clone();
    unit_flags.extend(FAST_MATH.iter().filter(|_| options.fast_math).map(OsString::from));
    let units =
        translation.units.iter().map(|unit| toolchain.generated(&unit.name, &unit.text, unit_flags.clone()));
    let mut jobs = units.collect::<Result<Vec<Job>>>()?;
    // Unrolling the runtime's loops, which mostly see a few bytes, costs more space than it saves time.
    let runtime_flags = [&flags[..], &["-fno-unroll-loops".into()]].concat();
    jobs.extend(tree_jobs(&toolchain, &runtime, &runtime_flags, |name| !name.contains('/'))?);
    let mut python_flags = None;
    if translation.compiled.uses_cpyext || !extensions.is_empty() {
        let cpyext = Tree::cpyext();
        let python_h = ["-I".into(), cpyext.include_folder(&toolchain.cache)?.into_os_string()];
        let flags = [&python_h[..], &flags, &["-fno-strict-aliasing".into()]].concat();
        jobs.extend(tree_jobs(&toolchain, &cpyext, &flags, |name| name.starts_with("glue/"))?);
        // Every built-in type's slots are linked, called or not, so these are compiled for size.
        let flags = [flags, toolchain.compiler.size_flags()].concat();
        jobs.extend(tree_jobs(&toolchain, &cpyext, &flags, |name| name.starts_with("src/"))?);
        let extension = python_h.into_iter().chain(IN_EXECUTABLE.map(OsString::from)).collect();
        python_flags = Some(StaticFlags { cpyext: flags, extension });
    }

    let outcomes = toolchain.compile(&jobs)?;
    if outcomes.iter().any(Outcome::is_err) {
        toolchain.check_compiler()?;
    }
    let mut link = Link::default();
    for (job, outcome) in jobs.iter().zip(&outcomes) {
        let failed =
            |complaint| our_bug(&toolchain, &format!("compile `{}`", job.source.display()), complaint);
        link.objects.push(outcome.clone().map_err(failed)?);
    }
    if let Some(flags) = &python_flags {
        extensions::link_into(&mut link, &toolchain, &program.manifest, extensions, flags)?;
    }
    let executable =
        toolchain.link(&link)?.map_err(|complaint| link_error(&toolchain, extensions, complaint))?;
    let is_static =
        options.compiler.is_static || (toolchain.compiler.is_zig() && target.linkage == Linkage::Static);
    toolchain::verify(&executable, target, is_static)?;
    Ok(executable)
}

/// The flags for postc's own C: the runtime, cpyext and generated code.
fn own_flags(toolchain: &Toolchain, runtime_headers: &Path) -> Vec<OsString> {
    let mut flags = IN_EXECUTABLE.to_vec();
    flags.extend(if toolchain.compiler.settings.debug {
        &["-DPOST_DEBUG"][..]
    } else {
        // Exceptions are return values, so nothing unwinds.
        &["-fno-asynchronous-unwind-tables", "-fno-unwind-tables", "-fno-stack-protector"]
    });
    flags.push("-I");
    flags.into_iter().map(OsString::from).chain([runtime_headers.into()]).collect()
}

fn tree_jobs(
    toolchain: &Toolchain,
    tree: &Tree,
    flags: &[OsString],
    wanted: fn(&str) -> bool,
) -> Result<Vec<Job>> {
    let folder = tree.unpack(&toolchain.cache)?;
    let job = |(name, key): (&str, _)| Job {
        folder: folder.clone(),
        source: name.into(),
        flags: flags.to_vec(),
        inputs: Inputs::Known(key),
    };
    Ok(tree.sources().filter(|(name, _)| wanted(name)).map(job).collect())
}

fn link_error(toolchain: &Toolchain, extensions: &[String], complaint: Complaint) -> Error {
    if extensions.is_empty() {
        return our_bug(toolchain, "link the program", complaint);
    }
    Error::failed("cannot link the program with its extensions")
        .with_details(complaint.0)
        .with_hint("check `sources`, `libraries` and `library-dirs` in pyproject.toml")
}

fn our_bug(toolchain: &Toolchain, task: &str, Complaint(output): Complaint) -> Error {
    let unless =
        if toolchain.compiler.has_user_flags() { "unless `--cflags` or CFLAGS is the cause, " } else { "" };
    Error::failed(format!("internal error: the C compiler could not {task}")).with_details(output).with_hint(
        format!("{unless}this is a bug in postc, not in your program; please report it with the source"),
    )
}
