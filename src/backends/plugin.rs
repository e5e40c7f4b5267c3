//! A backend that is a program, `postc-backend-NAME`, or a Python class that postc's package serves as one.
//! It is run once for each request, which it reads as JSON on standard input and answers likewise.
//! `docs/backends.md` has the protocol.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Backend, Capabilities, Failure, Registry, Toolchain, Unit};
use crate::ir::Program;
use crate::toolchain::{find, process};

const PROTOCOL: u64 = 1;
const PREFIX: &str = "postc-backend-";
const TIME_TO_DESCRIBE: Duration = Duration::from_secs(5);
const TIME_TO_WORK: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
struct Description {
    source_extension: String,
    #[serde(default)]
    capabilities: Capabilities,
    /// Why it cannot be used on this machine.
    #[serde(default)]
    unavailable: Option<String>,
    #[serde(default)]
    compiles_objects: bool,
    /// It builds on what the C backend emits.
    #[serde(default)]
    wants_c: bool,
    /// Anything that changes when its objects would.
    #[serde(default)]
    version: String,
}

#[derive(Deserialize)]
struct Emitted {
    units: Vec<Unit>,
    #[serde(default)]
    runtime_sources: Vec<Unit>,
}

pub struct Plugin {
    name: String,
    launcher: Launcher,
    description: Description,
    /// What came with the last units.
    runtime_sources: Mutex<Vec<Unit>>,
}

/// How a plugin is started.
#[derive(Clone, Debug)]
struct Launcher {
    program: PathBuf,
    /// The entry point that it serves, if the program is Python.
    entry_point: Option<String>,
}

impl Launcher {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.entry_point.iter().flat_map(|name| ["-P", "-m", "postc._plugin", name]));
        command
    }

    fn label(&self) -> String {
        self.entry_point.clone().unwrap_or_else(|| self.program.display().to_string())
    }
}

/// The plugins on `PATH` and in Python's entry points, or only those with these names. An error is the
/// warning for one that is skipped. An entry point cannot have a name that `is_taken`, so that choosing a
/// built-in backend starts no Python.
pub fn discover(names: Option<&[String]>, is_taken: impl Fn(&str) -> bool) -> Vec<Result<Plugin, String>> {
    let locate = |name: String| {
        let program = which::which(format!("{PREFIX}{name}")).ok().filter(|_| !name.contains('/'))?;
        Some((Launcher { program, entry_point: None }, name))
    };
    let mut found: Vec<_> =
        names.map_or_else(names_on_path, <[String]>::to_vec).into_iter().filter_map(locate).collect();
    let is_wanted = |name: &String| {
        names.is_none_or(|names| names.contains(name))
            && !is_taken(name)
            && found.iter().all(|(_, own)| own != name)
    };
    if names.is_none_or(|names| names.iter().any(is_wanted)) {
        let mut in_python = entry_points().unwrap_or_default();
        in_python.retain(|(_, name)| is_wanted(name));
        found.extend(in_python);
    }
    process::parallel_map(&found, |(launcher, name)| {
        let description = ask::<Description>(launcher, json!({"request": "describe"}), TIME_TO_DESCRIBE)
            .and_then(|description| {
                match description.source_extension.chars().all(|c| c.is_ascii_alphanumeric()) {
                    true => Ok(description),
                    false => Err(Failure::new("its `source_extension` is not letters and digits", None)),
                }
            })
            .map_err(|failure| format!("skipping `{}`: {}", launcher.label(), failure.message))?;
        Ok(Plugin {
            name: name.clone(),
            launcher: launcher.clone(),
            description,
            runtime_sources: Mutex::default(),
        })
    })
}

/// `None` if there is no Python that is recent enough for postc's package.
fn entry_points() -> Option<Vec<(Launcher, String)>> {
    const ASK: &str = "import importlib.metadata as m\n\
                       print(*sorted(m.entry_points(group='postc.backends').names), sep='\\n')";
    let python = find::python().ok()?;
    let names = process::run(Command::new(&python).args(["-P", "-c", ASK])).ok()?.ok()?;
    let launcher = |name: &str| Launcher { program: python.clone(), entry_point: Some(name.to_owned()) };
    Some(
        names.lines().filter(|name| !name.is_empty()).map(|name| (launcher(name), name.to_owned())).collect(),
    )
}

fn names_on_path() -> Vec<String> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let files =
        env::split_paths(&folders).flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten());
    let names =
        files.filter_map(|file| Some((file.file_name().to_str()?.strip_prefix(PREFIX)?.to_owned(), ())));
    names.collect::<BTreeMap<_, _>>().into_keys().collect()
}

fn ask<T: DeserializeOwned>(launcher: &Launcher, mut request: Value, limit: Duration) -> Result<T, Failure> {
    let fail = |message: String| Failure::new(message, None);
    request["protocol"] = PROTOCOL.into();
    let answer =
        exchange(&mut launcher.command(), &request, limit).map_err(|error| fail(error.to_string()))?;
    let answer: Value =
        serde_json::from_slice(&answer).map_err(|error| fail(format!("its answer is not JSON: {error}")))?;
    match (answer.get("protocol"), answer.get("error")) {
        (None, _) => Err(fail("its answer has no `protocol`".into())),
        (Some(version), _) if version != PROTOCOL => {
            Err(fail(format!("it speaks protocol {version}, not {PROTOCOL}")))
        }
        (_, Some(error)) => Err(Failure::deserialize(error).unwrap_or_else(|_| fail(error.to_string()))),
        _ => T::deserialize(answer).map_err(|error| fail(format!("its answer is malformed: {error}"))),
    }
}

/// Through files, since a pipe that a child of the plugin's keeps open would never end.
fn exchange(command: &mut Command, request: &Value, limit: Duration) -> std::io::Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let (mut input, [output, errors]) =
        (tempfile::tempfile()?, ["output", "errors"].map(|name| scratch.path().join(name)));
    input.write_all(request.to_string().as_bytes())?;
    input.rewind()?;
    process::trace(command);
    let mut child =
        command.stdin(input).stdout(File::create(&output)?).stderr(File::create(&errors)?).spawn()?;
    match process::wait_at_most(&mut child, limit)? {
        Some(status) if status.success() => fs::read(output),
        Some(status) => {
            let said = String::from_utf8_lossy(&fs::read(errors)?).into_owned();
            Err(std::io::Error::other(format!("it ended with {status}\n{said}").trim_end().to_owned()))
        }
        None => Err(std::io::Error::other(format!("it gave no answer in {} seconds", limit.as_secs()))),
    }
}

impl Backend for Plugin {
    fn name(&self) -> &str {
        &self.name
    }

    fn source_extension(&self) -> &str {
        &self.description.source_extension
    }

    fn capabilities(&self) -> Capabilities {
        self.description.capabilities.clone()
    }

    fn emit(&self, program: &Program) -> Result<Vec<Unit>, Failure> {
        let mut request = json!({"request": "emit", "program": program.to_json()});
        if self.description.wants_c {
            request["c_units"] = json!(Registry::c().emit(program)?);
        }
        let emitted: Emitted = ask(&self.launcher, request, TIME_TO_WORK)?;
        self.runtime_sources.lock().iter_mut().for_each(|kept| kept.clone_from(&emitted.runtime_sources));
        Ok(emitted.units)
    }

    fn compile_object(&self, unit: &Unit, toolchain: &Toolchain) -> Result<PathBuf, Failure> {
        if !self.description.compiles_objects {
            return toolchain.compile(&format!("{}.{}", unit.name, self.source_extension()), &unit.text);
        }
        let stamp = format!(
            "{:?}",
            (&self.launcher, fs::metadata(&self.launcher.program).and_then(|file| file.modified()).ok())
        );
        toolchain.cached_object(
            &[&stamp, &self.description.version, &unit.name, &unit.text],
            |output, compiler| {
                let compiler: Vec<_> = compiler.iter().map(|word| word.to_string_lossy()).collect();
                let request = json!({
                    "request": "compile_object",
                    "unit": unit,
                    "output": output.to_string_lossy(),
                    "arch": toolchain.arch(),
                    "c_compiler": compiler,
                });
                ask::<Value>(&self.launcher, request, TIME_TO_WORK).map(drop).map_err(|failure| {
                    // The protocol has only words for what went wrong.
                    process::lack_of_room(self.name.as_ref(), &failure.message).map_or(failure, Failure::from)
                })
            },
        )
    }

    fn runtime_sources(&self, _program: &Program) -> Vec<Unit> {
        self.runtime_sources.lock().map(|kept| kept.clone()).unwrap_or_default()
    }

    fn is_available(&self) -> Result<(), String> {
        self.description.unavailable.clone().map_or(Ok(()), Err)
    }
}
