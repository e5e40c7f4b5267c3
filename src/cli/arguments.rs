//! The command line. `docs/cli.md` describes it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::selection::Selection;
use crate::backends::Backend;
use crate::config::{self, Goal};
use crate::diagnostics::Format;
use crate::driver::{Kind, Options};
use crate::error::{Error, Result};
use crate::options::{Numerics, Semantics};
use crate::target::{Linkage, Target};
use crate::toolchain::Settings;

/// Compiles POST Python, and the C extensions that it imports, to native executables and libraries.
#[derive(Parser)]
#[command(name = "postc", version)]
#[command(after_help = "Examples:
  postc init hello                                Start a project
  postc run app.py                                Build a program and run it
  postc build app.py --target aarch64-linux-musl  Make a static executable for 64-bit Arm
  postc build --help                              See more examples")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Show no progress: only results, warnings and errors
    #[arg(short, long, global = true, conflicts_with = "verbose", help_heading = "Messages")]
    pub quiet: bool,
    /// Show the exact command of each tool that is started
    #[arg(short, long, global = true, help_heading = "Messages")]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a project: a program, and [tool.postc] in pyproject.toml
    #[command(after_help = "Examples:
  postc init        In this folder, with the main.py that it may have
  postc init hello  In a new one")]
    Init {
        #[arg(default_value = ".", value_name = "DIR")]
        folder: PathBuf,
    },
    /// Report a program's errors without building it
    #[command(after_help = "Examples:
  postc check                             The project's entries
  postc check src --output-format github  Annotations for a pull request")]
    Check(Check),
    /// Build an executable, a library or an extension module
    #[command(after_help = "Examples:
  postc build                                     All that [tool.postc] lists
  postc build app.py --static                     An executable that needs no library
  postc build app.py --target aarch64-linux-musl  The same, for 64-bit Arm
  postc build kern.py --ext-module                A module for CPython
  postc build kern.py --staticlib --emit-header   A library for C")]
    Build(Build),
    /// Build a program and run it, under an emulator if need be
    #[command(after_help = "Examples:
  postc run app.py -- --name Ada                With arguments
  postc run app.py --target aarch64-linux-musl  Under qemu")]
    Run(Run),
    /// Compare a compiled program, or a library's functions, with the same source under CPython
    #[command(after_help = "Examples:
  postc diff app.py -- input.txt          A program's output and exit status
  postc diff lib.py                       Generated calls of each function
  postc diff lib.py --call 'gcd(12, 18)'  One call")]
    Diff(Diff),
    /// Pin packages and their dependencies in pyproject.toml; like pip, this may run their build scripts
    #[command(after_help = "Examples:
  postc add jinja2 click       The newest versions
  postc add markupsafe==3.0.4  That version
  postc add                    The `dependencies` of [project]")]
    Add {
        /// A name, perhaps with extras and versions as pip takes them
        #[arg(value_name = "REQUIREMENT")]
        requirements: Vec<String>,
    },
    /// Show a built file's target, linkage, exports, extensions and size by part
    Inspect {
        file: PathBuf,
        /// How to print it
        #[arg(long, value_enum, default_value = "full", value_name = "FORMAT")]
        output_format: Verdicts,
    },
    /// Say which tools are found, and how to get the others
    Doctor,
    /// List the targets
    Targets,
    /// List the backends
    Backends {
        /// How to print them
        #[arg(long, value_enum, default_value = "full", value_name = "FORMAT")]
        output_format: Verdicts,
    },
    /// Show what a backend can do
    BackendInfo {
        /// One of `postc backends`
        name: String,
        /// How to print it
        #[arg(long, value_enum, default_value = "full", value_name = "FORMAT")]
        output_format: Verdicts,
    },
    /// Explain a diagnostic code, or list them all
    Explain {
        /// Such as PP032
        code: Option<String>,
    },
    /// Show where the cache is, or empty it
    Cache {
        #[command(subcommand)]
        command: CacheCommand,
    },
    /// Print a shell's completion script
    #[command(after_help = "Examples:
  source <(postc completions bash)
  postc completions fish > ~/.config/fish/completions/postc.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Subcommand)]
pub enum CacheCommand {
    /// Print the cache's folder
    Dir,
    /// Remove all that postc has cached; no build may be running
    Clean,
}

#[derive(Args)]
pub struct Check {
    /// Files or folders [default: the project's entries]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Accept POST Python 0.2 alone
    #[arg(long)]
    pub standard: bool,
    /// Check as for this one of `postc targets`, or target file
    #[arg(long)]
    pub target: Option<String>,
    /// Show on standard error how long each stage took
    #[arg(long)]
    pub timings: bool,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    pub output_format: Format,
    /// Also look for imports here
    #[arg(long = "search-path", value_name = "DIR")]
    pub search_paths: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Libraries")]
    pub kind: KindFlags,
}

#[derive(Args)]
pub struct Build {
    /// Where to write the result [default: named after the input]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// One of `postc targets`, or a target file [default: the project's targets, or this machine]
    #[arg(long)]
    pub target: Option<String>,
    /// One of `postc backends` [default: c]
    #[arg(long, value_name = "NAME")]
    pub backend: Option<String>,
    /// Print an intermediate form, or write it to --output, and stop
    #[arg(long, value_enum, value_name = "FORM")]
    pub emit: Option<Emit>,
    /// Also write the generated C to the folder OUTPUT-c
    #[arg(long, conflicts_with = "emit")]
    pub keep_c: bool,
    /// How to print the program's diagnostics, on standard error
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    pub output_format: Format,
    /// Show on standard error how long each stage took
    #[arg(long)]
    pub timings: bool,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub library: LibraryFlags,
}

#[derive(Args)]
pub struct Run {
    /// One of `postc targets`, or a target file [default: this machine]
    #[arg(long)]
    pub target: Option<String>,
    /// One of `postc backends` [default: c]
    #[arg(long, value_name = "NAME")]
    pub backend: Option<String>,
    #[command(flatten)]
    pub common: Common,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct Diff {
    /// One of `postc targets`, or a target file; may be repeated [default: the project's, or this machine]
    #[arg(long = "target", value_name = "TARGET")]
    pub targets: Vec<String>,
    /// One of `postc backends`; may be repeated [default: c for a program, all for a library]
    #[arg(long = "backend", value_name = "NAME")]
    pub backends: Vec<String>,
    /// Compare this call of a library's function; may be repeated [default: generated calls]
    #[arg(long = "call", value_name = "EXPR")]
    pub calls: Vec<String>,
    /// How many calls to generate for each function
    #[arg(long, default_value_t = 100, value_name = "N")]
    pub count: usize,
    /// What generated calls are made from
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub seed: u64,
    /// The relative error allowed where a function is transcendental
    #[arg(long, default_value_t = crate::testing::TOLERANCE, value_name = "ERROR")]
    pub tolerance: f64,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value = "full", value_name = "FORMAT")]
    pub output_format: Verdicts,
    /// Stop a run that takes longer
    #[arg(long, default_value_t = 600, value_name = "SECONDS")]
    pub timeout: u64,
    #[command(flatten)]
    pub common: Common,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

/// What `build`, `run` and `diff` share.
#[derive(Args)]
pub struct Common {
    /// The entry file, or a folder that has one [default: the project's entry]
    #[arg(value_name = "FILE|DIR")]
    input: Option<PathBuf>,
    /// Accept POST Python 0.2 alone, and follow it where it differs from CPython
    #[arg(long)]
    standard: bool,
    /// Make an executable that loads no library; with no --target, for this machine's musl target
    #[arg(long = "static")]
    is_static: bool,
    /// Add debug information, and report memory that is still in use at exit
    #[arg(short = 'g')]
    debug: bool,
    /// Leave out `assert`, as `python -O` does
    #[arg(short = 'O')]
    pub drops_asserts: bool,
    /// What overflow and float errors do [default: python in an executable, else native]
    #[arg(long, value_enum, value_name = "MODE")]
    numerics: Option<config::Numerics>,
    /// What to optimise for [default: speed]
    #[arg(long, value_enum, value_name = "GOAL")]
    opt: Option<Goal>,
    /// Do not check indexes
    #[arg(long)]
    unchecked: bool,
    /// Let float arithmetic be fused and reordered
    #[arg(long)]
    fast_math: bool,
    /// Use the instructions of this CPU, such as x86_64_v3 or cortex_a72, or of this machine's
    #[arg(long, value_name = "NAME|native")]
    cpu: Option<String>,
    /// Also look for imports here
    #[arg(long = "search-path", value_name = "DIR")]
    pub search_paths: Vec<PathBuf>,
    /// A C compiler to use in place of zig
    #[arg(long)]
    cc: Option<PathBuf>,
    /// More flags for every compile and for the link, separated by spaces; may be repeated
    #[arg(long, allow_hyphen_values = true, value_name = "FLAGS")]
    cflags: Vec<String>,
    /// Each is one flag, spaces and all.
    #[arg(skip)]
    project_cflags: Vec<String>,
}

#[derive(Args)]
pub struct KindFlags {
    /// A shared library for C [default, if the entry has nothing to run]
    #[arg(long, group = "kind")]
    shared: bool,
    /// A module that CPython 3.11 or later imports
    #[arg(long, group = "kind")]
    ext_module: bool,
    /// A static library for C
    #[arg(long, group = "kind")]
    staticlib: bool,
    /// One object file for C
    #[arg(short = 'c', group = "kind")]
    object: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Libraries")]
pub struct LibraryFlags {
    #[command(flatten)]
    kind: KindFlags,
    /// Write the C header beside the output
    #[arg(long)]
    pub emit_header: bool,
    /// Write the JSON export manifest beside the output
    #[arg(long)]
    pub emit_manifest: bool,
    /// Install the library, header and manifest in DIR/lib, DIR/include and DIR/share/postpyc
    #[arg(long, value_name = "DIR", conflicts_with = "ext_module")]
    pub prefix: Option<PathBuf>,
    /// The library's name, or the one to import [default: the entry's, or its package's]
    #[arg(long, value_name = "NAME")]
    pub module_name: Option<String>,
    #[arg(skip)]
    project_kind: Option<Kind>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Emit {
    /// The typed IR
    Ir,
    /// The same, as a plugin receives it
    Json,
    /// The backend's output
    Source,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Verdicts {
    Full,
    Json,
}

impl Common {
    /// Finds the inputs, and takes from the project's table what the flags leave open.
    pub fn select(&mut self) -> Result<Selection> {
        let selection = Selection::new(self.input.as_deref())?;
        let table = &selection.table;
        self.is_static |= selection.is_project && table.r#static;
        self.standard |= table.standard;
        self.drops_asserts |= table.drop_asserts || self.standard && !self.debug;
        self.unchecked |= table.unchecked;
        self.fast_math |= table.fast_math;
        self.opt = self.opt.or(table.opt);
        self.numerics = self.numerics.or(table.numerics);
        self.search_paths.extend(table.search_paths.iter().cloned());
        self.project_cflags.clone_from(&table.cflags);
        Ok(selection)
    }

    /// The named targets, or else the project's, or else this machine's.
    pub fn targets(&self, names: &[String], selection: &Selection) -> Result<Vec<&'static Target>> {
        match (names, selection.project().map_or(&[][..], |table| &table.targets)) {
            ([], []) => Ok(vec![self.target(None)?]),
            ([], names) | (names, _) => names.iter().map(|name| self.target(Some(name))).collect(),
        }
    }

    pub fn options(&self, backend: Arc<dyn Backend>) -> Options {
        let numerics = self.numerics.map(|flag| match flag {
            config::Numerics::Python => Numerics::Python,
            config::Numerics::Native => Numerics::Native,
        });
        let cflags = self.cflags.iter().flat_map(|flags| flags.split_whitespace()).map(str::to_owned);
        Options {
            semantics: Semantics {
                is_standard: self.standard,
                numerics,
                unchecked: self.unchecked,
                drops_asserts: self.drops_asserts,
                debug: self.debug,
                ..Semantics::default()
            },
            fast_math: self.fast_math,
            backend,
            compiler: Settings {
                cc: self.cc.clone(),
                cflags: self.project_cflags.iter().cloned().chain(cflags).collect(),
                cpu: self.cpu.clone(),
                debug: self.debug,
                is_static: self.is_static,
                prefers_size: self.opt == Some(Goal::Size),
            },
        }
    }

    /// The named target, or this machine's.
    pub fn target(&self, name: Option<&str>) -> Result<&'static Target> {
        // zig links only musl statically; the user's own compiler may do so with any C library.
        let needs_musl = self.is_static && self.cc.is_none();
        let target = match name {
            Some(name) => Target::find(name)?,
            None => Target::host(if needs_musl { Linkage::Static } else { Linkage::Dynamic })?,
        };
        // Elsewhere every program loads the system's own libraries, and static means no others.
        if needs_musl && target.cc.is_none() && target.zig_links_glibc() {
            let fits = |other: &&Target| other.arch == target.arch && other.linkage == Linkage::Static;
            let other = Target::all().iter().find(fits).map_or("a musl target", |other| &other.name);
            return Err(Error::usage(format!("{} cannot be linked statically", target.name))
                .with_hint(format!("use {other}, or leave out `--static`")));
        }
        Ok(target)
    }
}

impl KindFlags {
    pub fn given(&self) -> Option<Kind> {
        let flags = [
            (self.shared, Kind::Shared),
            (self.ext_module, Kind::Extension),
            (self.staticlib, Kind::Static),
            (self.object, Kind::Object),
        ];
        flags.into_iter().find_map(|(is_given, kind)| is_given.then_some(kind))
    }
}

impl LibraryFlags {
    /// Takes from the project's table what the flags leave open.
    pub fn fill_in(&mut self, selection: &Selection) {
        let Some(table) = selection.project() else { return };
        self.emit_header |= table.emit_header;
        self.emit_manifest |= table.emit_manifest;
        self.module_name = self.module_name.take().or_else(|| table.name.clone());
        self.project_kind = table.kind.map(|kind| match kind {
            config::Kind::Executable => Kind::Executable,
            config::Kind::Shared => Kind::Shared,
            config::Kind::Staticlib => Kind::Static,
            config::Kind::Object => Kind::Object,
            config::Kind::ExtModule => Kind::Extension,
        });
    }

    /// `None` leaves it to the entry file.
    pub fn kind(&self, output: Option<&Path>) -> Option<Kind> {
        let is_library = self.emit_header || self.emit_manifest || self.prefix.is_some();
        self.kind
            .given()
            .or_else(|| Kind::of_output(output?))
            .or(self.project_kind)
            .or(is_library.then_some(Kind::Shared))
    }
}

/// Lets `--cflags` take several words, as postpyc's does: each C flag after its first gets its own.
pub fn attach_cflags(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut attached: Vec<OsString> = Vec::new();
    let mut in_list = false;
    for word in words {
        let is_c_flag = matches!(word.as_encoded_bytes(), [b'-', second, ..] if !b"-ogch".contains(second));
        if in_list && is_c_flag {
            attached.push("--cflags".into());
        }
        in_list =
            attached.last().is_some_and(|last| last == "--cflags") && !attached.iter().any(|w| w == "--");
        attached.push(word);
    }
    attached
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_in_the_help_parses() {
        let root = <Cli as clap::CommandFactory>::command();
        let texts = root.get_subcommands().chain([&root]).filter_map(clap::Command::get_after_help);
        let help: String = texts.map(|text| format!("{text}\n")).collect();
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  postc ")).collect();
        assert!(examples.len() > 15);
        for line in examples {
            let command = line.trim().split("  ").next().unwrap().split(" > ").next().unwrap();
            if let Err(error) = Cli::try_parse_from(shlex::split(command).unwrap()) {
                assert_eq!(error.kind(), clap::error::ErrorKind::DisplayHelp, "{command}: {error}");
            }
        }
    }

    #[test]
    fn cflags_take_every_c_flag_and_no_other_word() {
        let line = "postc run --cflags -DA -O1 -g a.py --cflags=-DB --static -- --cflags -x -y";
        let Command::Run(run) = Cli::parse_from(attach_cflags(line.split(' ').map(OsString::from))).command
        else {
            panic!("not `run`")
        };
        assert_eq!(run.common.cflags, ["-DA", "-O1", "-DB"]);
        assert!(run.common.debug && run.common.is_static);
        assert_eq!(run.arguments, ["--cflags", "-x", "-y"]);
    }
}
