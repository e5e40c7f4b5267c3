//! The C sources that are built into postc.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use rust_embed::{Embed, EmbeddedFile};

use super::{Cache, Inputs, Job, Key};
use crate::error::{Context, Result};

#[derive(Embed)]
#[folder = "runtime/"]
struct Runtime;

#[derive(Embed)]
#[folder = "cpyext/"]
struct Cpyext;

// The C libraries that build.rs has copied from their crates.
include!(concat!(env!("OUT_DIR"), "/third_party.rs"));

/// One embedded folder, with its public headers in `include/`.
pub struct Tree {
    files: BTreeMap<String, EmbeddedFile>,
}

impl Tree {
    pub fn runtime() -> Self {
        Self::load::<Runtime>()
    }

    pub fn cpyext() -> Self {
        Self::load::<Cpyext>()
    }

    pub fn sqlite() -> Self {
        Self::load::<Sqlite>()
    }

    pub fn zlib() -> Self {
        Self::load::<Zlib>()
    }

    pub fn yaml() -> Self {
        Self::load::<Yaml>()
    }

    pub fn text(&self, name: &str) -> Option<&[u8]> {
        Some(&self.files.get(name)?.data)
    }

    fn load<E: Embed>() -> Self {
        Self { files: E::iter().filter_map(|name| Some((name.to_string(), E::get(&name)?))).collect() }
    }

    /// Each C file, with a key that covers its text and the tree's headers, but no other C file.
    pub fn sources(&self) -> impl Iterator<Item = (&str, Key)> {
        let is_header =
            |name: &str| ![".c", ".ini", ".py", ".toml"].iter().any(|suffix| name.ends_with(suffix));
        // No other file includes the interpreter's.
        let is_apart = |name: &str| name.starts_with("interpreter/");
        let (all, most) = (self.key(is_header), self.key(|name| is_header(name) && !is_apart(name)));
        self.files.iter().filter(|(name, _)| name.ends_with(".c")).map(move |(name, file)| {
            let headers = if is_apart(name) { &all } else { &most };
            (name.as_str(), headers.clone().with(file.metadata.sha256_hash()))
        })
    }

    /// A job for each C file that `wanted` picks by its path.
    pub fn jobs(&self, cache: &Cache, flags: &[OsString], wanted: impl Fn(&str) -> bool) -> Result<Vec<Job>> {
        let folder = self.unpack(cache)?;
        let job = |(path, key): (&str, Key)| Job {
            folder: folder.clone(),
            source: path.into(),
            flags: flags.to_vec(),
            inputs: Inputs::Known(key),
        };
        Ok(self.sources().filter(|(path, _)| wanted(path)).map(job).collect())
    }

    /// A folder that holds the whole tree.
    pub fn unpack(&self, cache: &Cache) -> Result<PathBuf> {
        self.unpack_part(cache, "")
    }

    /// A folder that holds the public headers. Its path changes only when they do.
    pub fn include_folder(&self, cache: &Cache) -> Result<PathBuf> {
        self.folder("include", cache)
    }

    /// One of the tree's folders, alone.
    pub fn folder(&self, name: &str, cache: &Cache) -> Result<PathBuf> {
        Ok(self.unpack_part(cache, &format!("{name}/"))?.join(name))
    }

    fn unpack_part(&self, cache: &Cache, prefix: &str) -> Result<PathBuf> {
        let folder = cache.path("sources", self.key(|name| name.starts_with(prefix)));
        cache.ensure(&folder, |staged| {
            for (name, file) in self.files.iter().filter(|(name, _)| name.starts_with(prefix)) {
                let path = staged.join(name);
                fs::create_dir_all(path.parent().unwrap_or(staged))
                    .and_then(|()| fs::write(&path, &file.data))
                    .cannot("write", &path)?;
            }
            Ok(())
        })?;
        Ok(folder)
    }

    /// A release build has each file's hash ready, so this reads no text.
    pub fn key(&self, wanted: impl Fn(&str) -> bool) -> Key {
        let files = self.files.iter().filter(|(name, _)| wanted(name));
        files.fold(Key::new(), |key, (name, file)| key.with(name).with(file.metadata.sha256_hash()))
    }
}
