//! The machines that postc builds for, read from `targets/` or from a file of the user's.

mod file;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use target_lexicon::Triple;

use crate::c_abi::{DataModel, Extent};
use crate::error::{Error, Result};

#[derive(rust_embed::Embed)]
#[folder = "targets/"]
struct Files;

/// The oldest glibc that zig can link for on every architecture here, and the newest.
const GLIBC_2: RangeInclusive<u32> = 17..=42;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Target {
    pub name: String,
    /// Other names.
    #[serde(default)]
    pub spellings: Vec<String>,
    #[serde(default)]
    pub system: System,
    /// As in `std::env::consts::ARCH`.
    pub arch: String,
    pub elf_machine: Option<u16>,
    pub pointer_bytes: u32,
    pub byte_order: ByteOrder,
    pub linkage: Linkage,
    pub zig: Option<String>,
    /// A vendor's compiler, in place of zig.
    pub cc: Option<PathBuf>,
    pub cpu: Option<String>,
    #[serde(default)]
    pub cflags: Vec<String>,
    #[serde(default)]
    pub zig_flags: Vec<String>,
    #[serde(default)]
    pub link_flags: Vec<String>,
    pub runner: Option<Runner>,
    /// The user's file names the runner, so it is used even on a host of the same kind.
    #[serde(skip)]
    has_own_runner: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    #[default]
    Linux,
    Windows,
    Macos,
    Wasi,
    /// Bare metal.
    None,
}

/// Of objects and linked files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Elf,
    Pe,
    MachO,
    Wasm,
}

impl System {
    pub fn format(self) -> Format {
        match self {
            Self::Linux | Self::None => Format::Elf,
            Self::Windows => Format::Pe,
            Self::Macos => Format::MachO,
            Self::Wasi => Format::Wasm,
        }
    }

    /// Its `sys.platform`.
    pub fn python_name(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "win32",
            Self::Macos => "darwin",
            Self::Wasi => "wasi",
            Self::None => "none",
        }
    }

    /// Its folder in `runtime/` and in `stdlib/_systems/`. Linux's files are in none.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Linux => None,
            Self::Windows => Some("windows"),
            Self::Macos => Some("macos"),
            Self::Wasi => Some("wasi"),
            Self::None => Some("bare"),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum ByteOrder {
    Little,
    Big,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Linkage {
    Static,
    Dynamic,
}

/// How a host of another kind runs the target's programs.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Runner {
    pub command: Vec<String>,
    /// Variables that are set for the command.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub environment: BTreeMap<String, String>,
    /// What must exist besides the command.
    #[serde(default)]
    pub files: Vec<PathBuf>,
    /// The Debian packages that supply both.
    #[serde(default)]
    pub packages: Vec<String>,
}

impl Target {
    pub fn all() -> &'static [Target] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            let read = |name: &str| {
                file::parse(&Files::get(name).expect("a listed file exists").data, Path::new(name))
            };
            let names = Files::iter().filter(|name| name.ends_with(".toml"));
            let mut all: Vec<Target> = names
                .map(|name| read(&name).unwrap_or_else(|error| panic!("targets/{name}: {error}")))
                .collect();
            all.sort_by(|a, b| a.name.cmp(&b.name));
            all
        });
        &ALL
    }

    /// By name, or by the path of its file. One that is not built in is kept until postc ends.
    pub fn find(name: &str) -> Result<&'static Target> {
        if Self::is_file_name(name) {
            return Ok(Box::leak(Box::new(file::read(Path::new(name))?)));
        }
        Self::built_in(name)
    }

    /// The stubs of `ctypes` have the C compiler confirm most of this.
    pub fn c_model(&self) -> DataModel {
        let (pointer, is_windows) = (self.pointer_bytes.into(), self.system == System::Windows);
        let (size, alignment) = match (&*self.arch, self.system) {
            ("arm" | "mips", _) | ("aarch64", System::Macos | System::Windows) => (8, 8),
            ("x86", _) => (12, 4),
            ("s390x", _) => (16, 8),
            _ => (16, 16),
        };
        DataModel {
            pointer,
            long: if is_windows { 4 } else { pointer },
            wchar: if is_windows { 2 } else { 4 },
            wide_alignment: if self.arch == "x86" && !is_windows { 4 } else { 8 },
            long_double: Extent { size, alignment },
            is_big_endian: self.byte_order == ByteOrder::Big,
            is_microsoft: is_windows,
        }
    }

    pub fn is_file_name(name: &str) -> bool {
        name.contains('/') || name.to_ascii_lowercase().ends_with(".toml")
    }

    fn built_in(name: &str) -> Result<&'static Target> {
        let Some((plain, version)) = name.split_once('.') else { return Self::named(name) };
        let target = Self::named(plain)?;
        if !target.zig_links_glibc() {
            return Err(Error::usage(format!("{} has no glibc, so it takes no version", target.name))
                .with_hint(format!("leave out `.{version}`")));
        }
        let minor = version.strip_prefix("2.").and_then(|minor| minor.parse().ok());
        let minor = minor.filter(|minor| GLIBC_2.contains(minor)).ok_or_else(|| {
            Error::usage(format!("cannot build for glibc `{version}`")).with_hint(format!(
                "give a version from 2.{} to 2.{}",
                GLIBC_2.start(),
                GLIBC_2.end()
            ))
        })?;
        let name = format!("{}.2.{minor}", target.name);
        Ok(Box::leak(Box::new(Target { zig: Some(name.clone()), name, ..target.clone() })))
    }

    fn named(name: &str) -> Result<&'static Target> {
        let all = || Self::all().iter();
        let wanted = meaning(name);
        all()
            .find(|target| target.names().any(|known| known == name))
            .or_else(|| all().find(|target| wanted.is_some() && target.names().any(|n| meaning(n) == wanted)))
            .ok_or_else(|| {
                let distance = |target: &&Target| target.names().map(|n| strsim::levenshtein(n, name)).min();
                let nearest = all().min_by_key(distance).filter(|target| distance(target) <= Some(5));
                let guess =
                    nearest.map_or(String::new(), |target| format!("did you mean `{}`? ", target.name));
                Error::usage(format!("unknown target `{name}`"))
                    .with_hint(format!("{guess}`postc targets` lists the known targets"))
            })
    }

    /// The target that this machine runs, with the given linkage.
    pub fn host(linkage: Linkage) -> Result<&'static Target> {
        Self::all().iter().find(|target| target.is_native() && target.linkage == linkage).ok_or_else(|| {
            let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
            Error::usage(format!("postc has no default target for this machine ({arch} {os})"))
                .with_hint("choose one of `postc targets` with `--target`")
        })
    }

    pub fn is_native(&self) -> bool {
        let is_own_system = match self.system {
            System::Linux => cfg!(target_os = "linux"),
            System::Macos => cfg!(target_os = "macos"),
            _ => false,
        };
        is_own_system && self.arch == std::env::consts::ARCH
    }

    /// Whether the C library is glibc, when zig is the compiler.
    pub fn zig_links_glibc(&self) -> bool {
        self.system == System::Linux && self.zig.as_ref().is_some_and(|name| name.contains("-gnu"))
    }

    /// What runs the target's programs, unless this machine does so itself.
    pub fn emulator(&self) -> Option<&Runner> {
        self.runner.as_ref().filter(|_| self.has_own_runner || !self.is_native())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.spellings).map(String::as_str)
    }
}

/// What a spelling says, whatever its vendor: `x86_64-alpine-linux-musl` is `x86_64-linux-musl`.
fn meaning(name: &str) -> Option<Triple> {
    let triple: Triple = name.parse().ok()?;
    // In `x86_64-macos` the system would be read as a vendor.
    let names_system = triple.operating_system != target_lexicon::OperatingSystem::Unknown;
    names_system.then_some(Triple { vendor: target_lexicon::Vendor::Unknown, ..triple })
}

#[cfg(test)]
mod tests {
    use super::Target;

    #[test]
    fn every_spelling_finds_its_own_target() {
        for target in Target::all() {
            for name in target.names() {
                assert_eq!(Target::find(name).unwrap().name, target.name);
            }
        }
    }

    #[test]
    fn only_glibc_takes_a_version() {
        let target = Target::find("x86_64-unknown-linux-gnu.2.17").unwrap();
        assert_eq!(target.zig.as_deref(), Some("x86_64-linux-gnu.2.17"));
        for name in [
            "x86_64-linux-musl.2.17",
            "x86_64-linux-gnu.2.5",
            "x86_64-linux-gnu.",
            "x86_64-linux-gnu.3.0",
            "x86_64-windows-gnu.2.17",
        ] {
            assert!(Target::find(name).is_err(), "{name}");
        }
    }

    #[test]
    fn the_vendor_is_ignored_and_the_rest_is_not() {
        assert_eq!(Target::find("x86_64-pc-linux-gnu").unwrap().name, "x86_64-linux-gnu");
        assert_eq!(Target::find("riscv64-unknown-linux-musl").unwrap().name, "riscv64-linux-musl");
        for name in
            ["armv7-unknown-linux-musleabi", "aarch64-darwin-ios", "aarch64_be-linux-musl", "x86_64", ""]
        {
            assert!(Target::find(name).is_err(), "{name}");
        }
    }
}
