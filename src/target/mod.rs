//! The machines that postc builds for, read from `targets/`.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde::Deserialize;
use target_lexicon::Triple;

use crate::error::{Error, Result};

#[derive(rust_embed::Embed)]
#[folder = "targets/"]
struct Files;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Target {
    pub name: String,
    /// Other names. The first is Rust's.
    pub spellings: Vec<String>,
    pub zig: String,
    /// As in `std::env::consts::ARCH`.
    pub arch: String,
    pub elf_machine: u16,
    pub pointer_bytes: u32,
    pub byte_order: ByteOrder,
    pub linkage: Linkage,
    #[serde(default)]
    pub zig_flags: Vec<String>,
    pub link_flags: Vec<String>,
    pub runner: Runner,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum ByteOrder {
    Little,
    Big,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Linkage {
    Static,
    Dynamic,
}

/// How a host of another kind runs the target's programs.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Runner {
    pub command: Vec<String>,
    /// What must exist besides the command.
    #[serde(default)]
    pub files: Vec<PathBuf>,
    /// The Debian packages that supply both.
    pub packages: Vec<String>,
}

impl Target {
    pub fn all() -> &'static [Target] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            let read = |name: &str| toml::from_slice(&Files::get(name).expect("a listed file exists").data);
            let names = Files::iter().filter(|name| name.ends_with(".toml"));
            let mut all: Vec<Target> = names
                .map(|name| read(&name).unwrap_or_else(|error| panic!("targets/{name}: {error}")))
                .collect();
            all.sort_by(|a, b| a.name.cmp(&b.name));
            all
        });
        &ALL
    }

    pub fn find(name: &str) -> Result<&'static Target> {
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
        cfg!(target_os = "linux") && self.arch == std::env::consts::ARCH
    }

    pub fn rust_triple(&self) -> &str {
        self.spellings.first().unwrap_or(&self.name)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.zig].into_iter().chain(&self.spellings).map(String::as_str)
    }
}

/// What a spelling says, whatever its vendor: `x86_64-alpine-linux-musl` is `x86_64-linux-musl`.
fn meaning(name: &str) -> Option<Triple> {
    let triple: Triple = name.parse().ok()?;
    Some(Triple { vendor: target_lexicon::Vendor::Unknown, ..triple })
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
    fn the_vendor_is_ignored_and_the_rest_is_not() {
        assert_eq!(Target::find("x86_64-pc-linux-gnu").unwrap().name, "x86_64-linux-gnu");
        assert_eq!(Target::find("riscv64-unknown-linux-musl").unwrap().name, "riscv64-linux-musl");
        for name in ["armv7-unknown-linux-musleabi", "aarch64-macos", "aarch64_be-linux-musl", "x86_64", ""] {
            assert!(Target::find(name).is_err(), "{name}");
        }
    }
}
