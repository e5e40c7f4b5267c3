//! What a binary says of itself, in a section that is not loaded. `postc inspect` reads it.

use std::fs;
use std::path::PathBuf;

use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

pub const SECTION: &str = ".postc";

/// Binaries outlive releases, so a field may be added but never changed.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Record {
    pub postc: String,
    pub target: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extensions: Vec<Credit>,
    /// The third-party C that postc itself supplies.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bundled: Vec<Credit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interpreted: Vec<Embedded>,
    /// Bytes of named code and data.
    pub parts: Vec<(String, u64)>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Credit {
    pub module: String,
    pub package: Option<String>,
    pub version: Option<String>,
    pub licence: Option<String>,
}

/// The files of one package that the interpreter has.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Embedded {
    pub package: String,
    pub version: Option<String>,
    pub licence: Option<String>,
    /// Each with the bytes that it takes.
    pub files: Vec<(String, u32)>,
}

impl Record {
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a record is made of what JSON holds")
    }

    /// Adds the size of each part, if `linked` still has its symbols. A symbol belongs to the first
    /// object that defines its name.
    pub fn measured(&self, linked: &[u8], objects: &[PathBuf], parts: &[(String, usize)]) -> Self {
        let mut owners = FxHashMap::default();
        for (at, path) in objects.iter().enumerate() {
            let part = parts.iter().position(|&(_, end)| at < end).unwrap_or(parts.len());
            for (name, _) in stored_symbols(&fs::read(path).unwrap_or_default()) {
                owners.entry(name).or_insert(part);
            }
        }
        let names = parts.iter().map(|(name, _)| name.as_str()).chain(["C library"]);
        let mut sizes: Vec<_> = names.map(|name| (name.to_owned(), 0)).collect();
        for (name, size) in stored_symbols(linked) {
            sizes[owners.get(&name).copied().unwrap_or(parts.len())].1 += size;
        }
        let mut parts = indexmap::IndexMap::<_, u64>::new();
        for (name, size) in sizes.into_iter().filter(|&(_, size)| size != 0) {
            *parts.entry(name).or_default() += size;
        }
        Self { parts: parts.into_iter().collect(), ..self.clone() }
    }
}

/// The names and sizes of what takes room in the file, with one name for each place.
fn stored_symbols(bytes: &[u8]) -> Vec<(String, u64)> {
    let Ok(file) = object::File::parse(bytes) else { return Vec::new() };
    let mut places = FxHashSet::default();
    let stored = file.symbols().filter(|symbol| symbol.size() != 0).filter_map(|symbol| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        let is_zeros =
            matches!(section.kind(), SectionKind::UninitializedData | SectionKind::UninitializedTls);
        let is_counted = !is_zeros && places.insert((section.index(), symbol.address()));
        Some((symbol.name().ok().filter(|_| is_counted)?.to_owned(), symbol.size()))
    });
    stored.collect()
}
