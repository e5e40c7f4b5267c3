//! Reads back a file that postc built.

use std::fs;
use std::path::Path;

use object::read::archive::ArchiveFile;
use object::{Object, ObjectKind, ObjectSection, ObjectSymbol};
use serde::Serialize;

use super::elf::Elf;
use super::image::Image;
use super::record::{Credit, Embedded, Record, SECTION};
use super::wasm;
use crate::error::{Error, Result};

#[derive(Default, Serialize)]
pub struct Contents {
    pub kind: &'static str,
    pub postc: String,
    pub target: String,
    pub linkage: &'static str,
    /// The loader and the libraries.
    pub needs: Vec<String>,
    pub exports: Vec<String>,
    pub extensions: Vec<Credit>,
    pub bundled: Vec<Credit>,
    pub interpreted: Vec<Embedded>,
    pub size: u64,
    /// They add up to `size`.
    pub parts: Vec<Part>,
}

#[derive(Serialize)]
pub struct Part {
    pub name: String,
    pub size: u64,
}

impl Contents {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path)
            .map_err(|cause| Error::usage(format!("cannot read `{}`: {cause}", path.display())))?;
        let read = [of_wasm, of_archive, of_elf, of_image].iter().find_map(|read| read(&bytes));
        let mut contents = read.ok_or_else(|| {
            Error::failed(format!("`{}` has no record of a build by postc", path.display())).with_hint(
                format!("name an output of `postc build` that is whole and has its section `{SECTION}`"),
            )
        })?;
        contents.size = bytes.len() as u64;
        let rest = contents.parts.iter().fold(contents.size, |rest, part| rest.saturating_sub(part.size));
        contents.parts.push(Part { name: "other".into(), size: rest });
        contents.exports.sort();
        Ok(contents)
    }

    fn of_record(json: &[u8]) -> Option<Self> {
        let Record { postc, target, extensions, bundled, interpreted, parts } =
            serde_json::from_slice(json).ok()?;
        let parts = parts.into_iter().map(|(name, size)| Part { name, size }).collect();
        Some(Self {
            postc,
            target,
            extensions,
            bundled,
            interpreted,
            parts,
            linkage: "static",
            ..Self::default()
        })
    }
}

fn of_wasm(bytes: &[u8]) -> Option<Contents> {
    let module = wasm::Module::parse(bytes)?;
    let exports = module.exports()?;
    let kind = if exports.iter().any(|name| name == "_start") { "executable" } else { "shared library" };
    let parts = [("code", wasm::CODE), ("data", wasm::DATA)].into_iter().filter_map(|(name, wanted)| {
        let (_, contents) = module.sections.iter().find(|(kind, _)| *kind == wanted)?;
        Some(Part { name: name.into(), size: contents.len() as u64 })
    });
    Some(Contents { kind, exports, parts: parts.collect(), ..Contents::of_record(module.record()?)? })
}

fn of_image(bytes: &[u8]) -> Option<Contents> {
    let image = Image::parse(bytes)?;
    let recorded = Contents::of_record(image.record()?)?;
    let (needs, mut exports) = image.needs_and_exports()?;
    exports.retain(|_| !image.is_executable());
    let kind = if image.is_executable() { "executable" } else { library_kind(&exports) };
    let parts = ["code", "data"].into_iter().zip(image.sizes());
    let parts = parts.map(|(name, size)| Part { name: name.into(), size }).collect();
    Some(Contents { kind, linkage: "dynamic", needs, exports, parts, ..recorded })
}

fn library_kind(exports: &[String]) -> &'static str {
    if exports.iter().any(|name| name.starts_with("PyInit_")) { "extension module" } else { "shared library" }
}

fn of_archive(bytes: &[u8]) -> Option<Contents> {
    let mut members = ArchiveFile::parse(bytes).ok()?.members().map_while(|member| member.ok());
    Some(Contents { kind: "static library", ..members.find_map(|member| of_elf(member.data(bytes).ok()?))? })
}

fn of_elf(bytes: &[u8]) -> Option<Contents> {
    let Elf { file, has_loader, is_dynamic, needs, .. } = Elf::parse(bytes)?;
    let record = file.section_by_name(SECTION)?.data().ok()?;
    let is_object = file.kind() == ObjectKind::Relocatable;
    let symbols = if is_object { file.symbols() } else { file.dynamic_symbols() };
    let exports = symbols.filter(|symbol| symbol.is_global() && !symbol.is_weak() && !symbol.is_undefined());
    let mut exports: Vec<_> = exports.filter_map(|symbol| Some(symbol.name().ok()?.to_owned())).collect();
    let kind = if is_object {
        "object file"
    } else if has_loader || file.kind() == ObjectKind::Executable {
        exports.clear();
        "executable"
    } else {
        library_kind(&exports)
    };
    let linkage = if is_dynamic { "dynamic" } else { "static" };
    Some(Contents { kind, linkage, needs, exports, ..Contents::of_record(record)? })
}
