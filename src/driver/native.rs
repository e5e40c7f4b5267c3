//! Compiles a program's units, the runtime, cpyext and the extensions, and links them.

use std::ffi::OsString;
use std::path::PathBuf;

use super::python::Python;
use super::runtime::Runtime;
use super::{CLibraries, Kind, Options, Product, Program, Translation, backend, bare};
use crate::abi::Abi;
use crate::backends::{self, Unit};
use crate::effect::Service;
use crate::error::{Error, Result};
use crate::target::{Linkage, System, Target};
use crate::timings::measure;
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{self, Job, Link, Record, SharedLibrary, Toolchain, Tree};

/// Everything is linked into one executable, so no symbol needs to be reached through a table.
const IN_EXECUTABLE: &[&str] = &["-fvisibility=hidden", "-ftls-model=local-exec"];
const IN_LIBRARY: &[&str] = &["-fvisibility=hidden", "-ftls-model=local-dynamic", "-fPIC"];

/// `-ffast-math` less its promise that no value is nan or infinite, which the library tests for.
const FAST_MATH: [&str; 5] = [
    "-ffp-contract=fast",
    "-fassociative-math",
    "-freciprocal-math",
    "-fno-signed-zeros",
    "-fno-trapping-math",
];

/// A short chain of `elif`, or a dispatcher, runs faster as comparisons, which are predicted one by one.
const FEW_JUMP_TABLES: [&str; 2] = ["-mllvm", "-min-jump-table-entries=16"];

fn strings(flags: &[&str]) -> Vec<OsString> {
    flags.iter().map(OsString::from).collect()
}

/// For all code that goes into the product, extensions included.
fn placement(kind: Kind, toolchain: &Toolchain) -> Result<Vec<OsString>> {
    let compiler = &toolchain.compiler;
    let mut flags = strings(match (compiler.target.system, kind) {
        (System::None, _) => &bare::FLAGS,
        (_, Kind::Executable) | (System::Wasi, _) => IN_EXECUTABLE,
        _ => IN_LIBRARY,
    });
    // That table holds symbol numbers, which change when a library's objects are combined.
    flags.extend((kind != Kind::Executable && compiler.is_clang()).then(|| "-fno-addrsig".into()));
    let headers = match compiler.target.system {
        System::Linux | System::Windows | System::Macos => return Ok(flags),
        System::Wasi => "wasi/include",
        System::None => "bare/include",
    };
    flags.extend(["-I".into(), Tree::runtime().folder(headers, &toolchain.cache)?.into()]);
    Ok(flags)
}

/// The jobs for postc's own C, as they are gathered.
struct Plan<'a> {
    toolchain: &'a Toolchain,
    kind: Kind,
    /// For the runtime, cpyext and generated code.
    flags: Vec<OsString>,
    jobs: Vec<Job>,
}

pub fn build(
    translation: &Translation,
    product: &Product,
    program: &Program,
    target: &'static Target,
    options: &Options,
) -> Result<PathBuf> {
    let toolchain = Toolchain::find(target, &options.compiler, &program.cache)?;
    let (compiled, kind) = (&translation.compiled, product.kind);
    let mut plan = Plan::new(&toolchain, kind)?;
    for unit in &translation.runtime_sources {
        plan.jobs.push(toolchain.generated(&format!("{}.c", unit.name), &unit.text, plan.flags.clone())?);
    }
    // In CPython an extension is imported as it is installed there.
    let has_cpyext = kind != Kind::Extension && (compiled.uses_cpyext || !compiled.extensions.is_empty());
    let gather = || {
        let flags = plan.python_flags()?;
        let for_extensions = [&flags[..2], &placement(kind, &toolchain)?].concat();
        Python::gather(translation, program, &toolchain, flags, for_extensions)
    };
    let python = has_cpyext.then(|| measure("extensions", gather)).transpose()?;
    let mut runtime = Runtime::of(&compiled.program, target.system, has_cpyext);
    if let Some(engines) = python.as_ref().and_then(Python::engines) {
        runtime.add_interpreter(engines);
    }
    plan.jobs.extend(runtime.jobs(&toolchain, &plan.flags)?);
    plan.add_vectors(&compiled.program)?;
    if kind != Kind::Executable {
        plan.add_interface(&compiled.abi, product)?;
    }
    if let Some(source) = &product.caller {
        plan.jobs.push(toolchain.generated("caller.c", source, Vec::new())?);
    }
    let mut parts = vec![("program".into(), translation.units.len())];
    let mut end_part =
        |name: &str, plan: &Plan| parts.push((name.into(), translation.units.len() + plan.jobs.len()));
    end_part("runtime", &plan);
    if let Some(python) = &python {
        plan.jobs.extend(python.cpyext_jobs(&runtime)?);
        end_part("cpyext", &plan);
        plan.jobs.extend(python.interpreter_jobs()?);
        end_part("interpreter", &plan);
    }

    let own_flags = plan.flags.clone();
    let objects = measure("compile", || plan.compile(&translation.units, options))?;
    let mut link = Link { objects, parts, record: record(&runtime, target), ..Link::default() };
    if let Some(python) = &python {
        measure("extensions", || python.link_into(&mut link))?;
    }
    let exports = match kind {
        Kind::Extension => vec![Abi::init_symbol(&product.name)],
        _ => compiled.abi.symbols(&product.name),
    };
    link.library = matches!(kind, Kind::Shared | Kind::Extension).then(|| SharedLibrary {
        file_name: product.file_name.clone().unwrap_or(format!(
            "{}{}",
            product.stem(),
            kind.suffix(target.system)
        )),
        exports: exports.clone(),
        is_extension: kind == Kind::Extension,
    });
    let uses_pthreads = product.caller.is_some() || runtime.uses(Service::Lock) || runtime.has_threads();
    link.flags.extend((uses_pthreads && target.system == System::Linux).then(|| "-pthread".into()));
    let run = |link: &Link| match kind {
        Kind::Static | Kind::Object if product.caller.is_none() => toolchain.combine(link, &exports),
        _ => toolchain.link(link),
    };
    let linked = measure("link", || {
        if !runtime.calls_c() {
            return run(&link);
        }
        let flags = [&own_flags[..], &placement(kind, &toolchain)?];
        CLibraries::new(&program.manifest, &toolchain).link(&runtime, flags, &mut link, run)
    })?;
    let binary = linked.map_err(|complaint| link_error(&toolchain, &compiled.extensions, complaint))?;
    if target.system == System::None && has_cpyext {
        bare::check_object(&binary, target, &runtime)?;
    }
    let is_static = toolchain.compiler.settings.is_static
        || (toolchain.compiler.is_zig() && target.linkage == Linkage::Static);
    toolchain::verify(&binary, target, is_static && kind == Kind::Executable)?;
    if kind == Kind::Static { toolchain.archive(&binary, &product.name) } else { Ok(binary) }
}

fn record(runtime: &Runtime, target: &Target) -> Record {
    Record {
        postc: env!("CARGO_PKG_VERSION").into(),
        target: target.name.clone(),
        bundled: runtime.bundled().map(|library| library.credit()).collect(),
        ..Record::default()
    }
}

impl<'a> Plan<'a> {
    fn new(toolchain: &'a Toolchain, kind: Kind) -> Result<Self> {
        let mut flags = placement(kind, toolchain)?;
        flags.extend(strings(if toolchain.compiler.settings.debug {
            &["-DPOST_DEBUG"]
        } else {
            // Exceptions are return values, so nothing unwinds.
            &["-fno-asynchronous-unwind-tables", "-fno-unwind-tables", "-fno-stack-protector"]
        }));
        flags.extend(["-I".into(), Tree::runtime().include_folder(&toolchain.cache)?.into()]);
        Ok(Self { toolchain, kind, flags, jobs: Vec::new() })
    }

    fn add_tree(&mut self, tree: &Tree, flags: &[OsString], wanted: impl Fn(&str) -> bool) -> Result<()> {
        self.jobs.extend(tree.jobs(&self.toolchain.cache, flags, wanted)?);
        Ok(())
    }

    fn add_vectors(&mut self, program: &crate::ir::Program) -> Result<()> {
        let files = crate::passes::vector_files(program);
        let is_wanted = |path: &str| path.strip_prefix("vectors/").is_some_and(|file| files.contains(&file));
        self.add_tree(&Tree::runtime(), &self.flags.clone(), is_wanted)
    }

    fn python_flags(&self) -> Result<Vec<OsString>> {
        let python_h = Tree::cpyext().include_folder(&self.toolchain.cache)?;
        Ok([vec!["-I".into(), python_h.into()], self.flags.clone(), strings(&["-fno-strict-aliasing"])]
            .concat())
    }

    /// The wrappers, and for an extension module its tables and all that stands between it and CPython.
    fn add_interface(&mut self, abi: &Abi, product: &Product) -> Result<()> {
        let cache = &self.toolchain.cache;
        let mut flags = vec!["-I".into(), Tree::runtime().folder("library", cache)?.into_os_string()];
        if self.kind == Kind::Extension {
            let cpyext = Tree::cpyext();
            flags.extend(self.python_flags()?.into_iter().chain(["-DPOST_CPYTHON".into()]));
            self.add_tree(&cpyext, &flags, |name| name.starts_with("glue/") || name.starts_with("host/"))?;
            flags.extend(["-I".into(), cpyext.unpack(cache)?.join("host").into()]);
        } else {
            flags.extend(self.flags.iter().cloned());
        }
        self.jobs.push(self.toolchain.generated("interface.c", &product.interface_source(abi), flags)?);
        Ok(())
    }

    /// The backend's units come first, since they take longest.
    fn compile(self, units: &[Unit], options: &Options) -> Result<Vec<PathBuf>> {
        let mut flags =
            [self.flags.clone(), strings(if options.fast_math { &FAST_MATH } else { &[] })].concat();
        flags.extend(strings(if self.toolchain.compiler.is_zig() { &FEW_JUMP_TABLES } else { &[] }));
        let (toolchain, chosen) = (self.toolchain, &*options.backend);
        let handed = backends::Toolchain { inner: toolchain, flags: &flags };
        let compile = |&at: &usize| match units.get(at) {
            Some(unit) => chosen.compile_object(unit, &handed).map_err(|failure| {
                if let Some(cause) = failure.cause {
                    return *cause;
                }
                let task = format!("compile `{}.{}`", unit.name, chosen.source_extension());
                blaming_postc(toolchain, backend::failed(chosen, &task, failure))
            }),
            None => {
                let job = &self.jobs[at - units.len()];
                toolchain.compile_job(job)?.map_err(|complaint| {
                    our_bug(toolchain, &format!("compile `{}`", job.source.display()), complaint)
                })
            }
        };
        let all: Vec<_> = (0..units.len() + self.jobs.len()).collect();
        let objects =
            process::with_progress(&toolchain.compile_activity(), || process::parallel_map(&all, compile));
        if objects.iter().any(Result::is_err) {
            toolchain.check_compiler()?;
        }
        objects.into_iter().collect()
    }
}

fn link_error(toolchain: &Toolchain, extensions: &[String], complaint: Complaint) -> Error {
    if extensions.is_empty() {
        return our_bug(toolchain, "link the program", complaint);
    }
    Error::failed("cannot link the program with its extensions")
        .with_details(complaint.first_errors())
        .with_hint("check `sources`, `libraries` and `library-dirs` in pyproject.toml")
}

fn our_bug(toolchain: &Toolchain, task: &str, complaint: Complaint) -> Error {
    blaming_postc(
        toolchain,
        Error::failed(format!("internal error: the C compiler could not {task}"))
            .with_details(complaint.first_errors()),
    )
}

fn blaming_postc(toolchain: &Toolchain, error: Error) -> Error {
    let unless =
        if toolchain.compiler.has_user_flags() { "unless `--cflags` or CFLAGS is the cause, " } else { "" };
    error.with_hint(format!(
        "{unless}this is a bug in postc or its backend, not in your program; please report it with the source"
    ))
}
