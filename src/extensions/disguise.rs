//! The surroundings in which a build script takes this machine for the target: `scripts/disguise.py` for what it
//! asks Python, and a folder of tools for what it asks the compiler.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::error::{Context, Error, Result};
use crate::target::Target;
use crate::toolchain::{Key, Toolchain, Tree, find};

const SCRIPTS: [(&str, &str); 2] = [
    ("sitecustomize.py", include_str!("scripts/disguise.py")),
    ("probe.py", include_str!("scripts/probe.py")),
];
/// The names that a script may start a tool by, and what `probe.py` calls that tool.
const TOOLS: [(&str, &str); 8] = [
    ("cc", "cc"),
    ("gcc", "cc"),
    ("clang", "cc"),
    ("c++", "c++"),
    ("g++", "c++"),
    ("clang++", "c++"),
    ("ar", "ar"),
    ("ranlib", "ar s"),
];
/// They describe this machine, or have reached the target's compiler already.
const HOST_VARIABLES: [&str; 9] = [
    "ARCHFLAGS",
    "CFLAGS",
    "CPP",
    "CPPFLAGS",
    "CXXFLAGS",
    "LDCXXSHARED",
    "LDFLAGS",
    "LDSHARED",
    "PKG_CONFIG_PATH",
];
/// As in any cross build, it names the folders with the target's `.pc` files.
const PKG_CONFIG_FOLDERS: &str = "PKG_CONFIG_LIBDIR";

pub struct Disguise {
    pub folder: PathBuf,
    target: &'static Target,
}

/// All that a script can learn from a disguise.
pub fn identity(toolchain: &Toolchain) -> Key {
    let compiler = &toolchain.compiler;
    let Target { system, arch, pointer_bytes, byte_order, link_flags, .. } = compiler.target;
    let key = compiler.identity().with(format!("{system:?} {arch} {pointer_bytes} {byte_order:?}"));
    let key = key.with_all(compiler.machine_flags()).with_all(link_flags);
    key.with_all(SCRIPTS.map(|(_, text)| text)).with_all(env::var_os(PKG_CONFIG_FOLDERS))
}

impl Disguise {
    /// Makes it in `scratch`. The package's own code is whatever is under `workshop`.
    pub fn new(toolchain: &Toolchain, python: &Path, scratch: &Path, workshop: &Path) -> Result<Self> {
        let folder = scratch.join("disguise");
        let description = describe(toolchain, scratch, workshop)?.to_string();
        let quoted = |path: &Path| format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"));
        let start = format!("#!/bin/sh\nexec {} -I -S {}", quoted(python), quoted(&folder.join("probe.py")));
        let write = || {
            ["bin", "empty"].iter().try_for_each(|name| fs::create_dir_all(folder.join(name)))?;
            fs::write(folder.join("target.json"), description)?;
            SCRIPTS.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
            TOOLS.iter().try_for_each(|(name, tool)| {
                let path = folder.join("bin").join(name);
                fs::write(&path, format!("{start} {tool} \"$@\"\n"))?;
                fs::set_permissions(path, fs::Permissions::from_mode(0o755))
            })
        };
        write().cannot("write", &folder)?;
        Ok(Self { folder, target: toolchain.compiler.target })
    }

    pub fn put_on(&self, command: &mut Command) {
        let mut path = self.folder.join("bin").into_os_string();
        path.extend([":".into(), env::var_os("PATH").unwrap_or_default()]);
        command.env("PATH", path).envs([("CC", "cc"), ("CXX", "c++"), ("AR", "ar"), ("RANLIB", "ranlib")]);
        HOST_VARIABLES.iter().for_each(|name| _ = command.env_remove(name));
        if env::var_os(PKG_CONFIG_FOLDERS).is_none() {
            command.env(PKG_CONFIG_FOLDERS, self.folder.join("empty"));
        }
    }

    /// A script that could not run its test program has drawn a false conclusion from that.
    pub fn check_programs_ran(&self, requirement: &str) -> Result<()> {
        if !self.folder.join("needs-runner").exists() {
            return Ok(());
        }
        let why = find::runner(self.target, Path::new("")).err().map(|error| error.to_string());
        let cause = format!("the build script of {requirement} runs a test program for {}", self.target.name);
        Err(Error::failed(cause).with_details(why.unwrap_or_default()))
    }
}

fn texts<'a>(words: impl IntoIterator<Item = &'a (impl AsRef<OsStr> + ?Sized + 'a)>) -> Vec<String> {
    words.into_iter().map(|word| word.as_ref().to_string_lossy().into_owned()).collect()
}

/// The command as the words of another, which sets its variables too.
fn words_of(command: &Command) -> Vec<String> {
    let setting = |(name, value): (&OsStr, Option<&OsStr>)| Some([name, value?].join(OsStr::new("=")));
    let settings: Vec<OsString> = command.get_envs().filter_map(setting).collect();
    [vec!["env".into()], texts(&settings), texts([command.get_program()]), texts(command.get_args())].concat()
}

fn describe(toolchain: &Toolchain, scratch: &Path, workshop: &Path) -> Result<serde_json::Value> {
    let (compiler, cache, target) = (&toolchain.compiler, &toolchain.cache, toolchain.compiler.target);
    let compiling = |is_cxx| {
        let start = words_of(compiler.command(is_cxx, scratch, cache).args(compiler.machine_flags()));
        json!({ "start": start, "link": texts(&compiler.link_flags(is_cxx)) })
    };
    let mut runner = find::runner(target, Path::new("")).ok().map(|command| words_of(&command));
    runner.as_mut().map(Vec::pop);
    Ok(json!({
        "system": target.system,
        "arch": target.arch,
        "pointer_bytes": target.pointer_bytes,
        "byte_order": target.byte_order,
        "cc": compiling(false),
        "c++": compiling(true),
        "ar": words_of(&compiler.archiver()),
        "is_foreign": !target.is_native() || target.emulator().is_some(),
        "runner": runner,
        "python_h": Tree::cpyext().include_folder(cache)?.to_string_lossy(),
        "workshop": workshop.to_string_lossy(),
    }))
}
