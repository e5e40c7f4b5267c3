//! Finds the programs that postc starts: zig, Python and emulators.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Error, Result};
use crate::target::{System, Target};

pub const GET_ZIG: &str =
    "run `pip install ziglang==0.15.2` (in a checkout: `scripts/setup`), or set POSTC_ZIG";

pub fn zig() -> Result<Option<PathBuf>> {
    if let Some(chosen) = chosen_by("POSTC_ZIG", GET_ZIG)? {
        return Ok(Some(chosen));
    }
    Ok(prefixes()
        .iter()
        .find_map(|prefix| zig_under(prefix))
        .or_else(zig_of_python)
        .or_else(|| which::which("zig").ok()))
}

pub fn qbe() -> Result<PathBuf> {
    let hint =
        "install QBE 1.2 (Debian 13 has it as `qbe`; in a checkout: `scripts/setup`), or set POSTC_QBE";
    if let Some(chosen) = chosen_by("POSTC_QBE", hint)? {
        return Ok(chosen);
    }
    let beside = prefixes().into_iter().map(|prefix| prefix.join("bin/qbe")).find(|qbe| qbe.is_file());
    beside
        .or_else(|| which::which("qbe").ok())
        .ok_or_else(|| Error::failed("cannot find `qbe`").with_hint(hint))
}

/// The Python that runs pip, and that programs are compared with.
pub fn python() -> Result<PathBuf> {
    let hint = "install Python 3.12 (in a checkout: `scripts/setup`), or set POSTC_PYTHON";
    if let Some(chosen) = chosen_by("POSTC_PYTHON", hint)? {
        return Ok(chosen);
    }
    // A version manager's shim can be on PATH for a version that is switched off.
    pythons()
        .find(|python| version_of(python).is_some())
        .ok_or_else(|| Error::failed("cannot find Python").with_hint(hint))
}

/// The Python whose bytecode and library the interpreter takes, and what it says to `-VV`.
pub fn python_3_12() -> Result<(PathBuf, String)> {
    let hint = "install it, as with `uv python install 3.12`, `pyenv install 3.12` or your system's python3.12 \
                package, and put it on PATH or in POSTC_PYTHON; a package that `native-only` lists needs none";
    let fitting = |python: PathBuf| {
        let version = version_of(&python).filter(|version| version.starts_with("Python 3.12."))?;
        Some((python, version))
    };
    let (found, cause) = match chosen_by("POSTC_PYTHON", hint)? {
        Some(chosen) => (fitting(chosen), "POSTC_PYTHON is not that"),
        None => (pythons().chain(managed_pythons()).find_map(fitting), "there is none"),
    };
    found.ok_or_else(|| {
        Error::failed(format!("interpreted modules are compiled by CPython 3.12, and {cause}"))
            .with_hint(hint)
    })
}

fn pythons() -> impl Iterator<Item = PathBuf> {
    let beside = prefixes().into_iter().filter(|prefix| prefix.join("pyvenv.cfg").exists());
    let on_path = ["python3.12", "python3"].into_iter().filter_map(|name| which::which(name).ok());
    beside.map(|prefix| prefix.join("bin/python")).chain(on_path)
}

/// The CPython 3.12 that uv or pyenv has installed, which need not be on PATH.
fn managed_pythons() -> impl Iterator<Item = PathBuf> {
    let questions =
        [("uv", &["python", "find", "--system", "3.12"][..]), ("pyenv", &["whence", "--path", "python3.12"])];
    questions.into_iter().filter_map(|(tool, arguments)| {
        let answer = Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()?;
        Some(str::from_utf8(&answer.stdout).ok()?.lines().next_back()?.into())
    })
}

fn version_of(python: &Path) -> Option<String> {
    let run = Command::new(python).arg("-VV").output().ok().filter(|run| run.status.success())?;
    Some(String::from_utf8_lossy(&run.stdout).trim_end().to_owned())
}

/// The command that runs a target's executable on this machine.
pub fn runner(target: &Target, executable: &Path) -> Result<Command> {
    let Some(runner) = target.emulator() else {
        return target.is_native().then(|| Command::new(executable)).ok_or_else(|| {
            Error::failed(format!("this machine cannot run a program for {}", target.name)).with_hint(
                match target.system {
                    System::None => "bare metal has only libraries, which firmware links",
                    _ => "build it and copy it to such a machine, or give a target file a `[runner]`",
                },
            )
        });
    };
    let (name, arguments) = (&runner.command[0], &runner.command[1..]);
    let missing = |what: &dyn std::fmt::Display| {
        Error::failed(format!("running a program for {} needs `{what}`, which is not installed", target.name))
            .with_hint(match runner.packages.join(" ") {
                packages if packages.is_empty() => {
                    "install it, or correct the target file's `[runner]`".into()
                }
                packages => how_to_install(&packages),
            })
    };
    let program =
        which::which(name).or_else(|_| which::which(format!("{name}-static"))).map_err(|_| missing(name))?;
    if let Some(file) = runner.files.iter().find(|file| !file.exists()) {
        return Err(missing(&file.display()));
    }
    let mut command = Command::new(program);
    command.args(arguments).arg(executable).envs(&runner.environment);
    Ok(command)
}

pub fn how_to_install(packages: &str) -> String {
    format!("on Debian or Ubuntu: `sudo apt-get install {packages}`")
}

/// A program by name or path, as a path that holds in any working folder.
pub fn program(name: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

fn chosen_by(variable: &str, hint: &str) -> Result<Option<PathBuf>> {
    let Some(value) = env::var_os(variable).filter(|value| !value.is_empty()) else { return Ok(None) };
    program(value.as_ref()).map(Some).ok_or_else(|| {
        Error::failed(format!("{variable} is `{}`, which is not a program", value.display())).with_hint(hint)
    })
}

/// Where packages that were installed with this binary are: above its `bin`, or for a binary in a
/// checkout's `target/PROFILE`, in the environment that `scripts/setup` makes.
fn prefixes() -> Vec<PathBuf> {
    let Ok(binary) = env::current_exe().and_then(fs::canonicalize) else { return Vec::new() };
    let checkout = binary.ancestors().nth(3).filter(|folder| folder.join("Cargo.toml").exists());
    let installed = binary.ancestors().nth(2).map(Path::to_owned);
    installed.into_iter().chain(checkout.map(|folder| folder.join(".tools/venv"))).collect()
}

fn zig_under(prefix: &Path) -> Option<PathBuf> {
    let versions = fs::read_dir(prefix.join("lib")).into_iter().flatten().flatten();
    let sites = versions.map(|version| version.path().join("site-packages")).chain([prefix.to_owned()]);
    sites.map(|site| site.join("ziglang/zig")).find(|zig| zig.is_file())
}

fn zig_of_python() -> Option<PathBuf> {
    const ASK: &str = "import sys; sys.path = [p for p in sys.path if p]\n\
                       import importlib.util as u; print(u.find_spec('ziglang').origin)";
    let python = which::which("python3").ok()?;
    // In a virtual environment the answer needs no process.
    let environment = python.ancestors().nth(2).filter(|prefix| prefix.join("pyvenv.cfg").exists());
    environment.and_then(zig_under).or_else(|| {
        let answer = Command::new(&python).args(["-c", ASK]).stdin(Stdio::null()).output().ok()?;
        let zig = Path::new(str::from_utf8(&answer.stdout).ok()?.trim_end()).parent()?.join("zig");
        zig.is_file().then_some(zig)
    })
}
