//! Reads a linked file of Windows or macOS, and checks a linked file of any format.

use std::fs;
use std::path::Path;

use object::{Architecture, BinaryFormat, Object, ObjectKind, ObjectSection, SectionKind};

use super::record::SECTION;
use super::{elf, wasm};
use crate::error::{Context, Error, Result};
use crate::target::{Format, Target};

const MACH_O_SECTION: &str = "__postc";

/// Checks that a file is for the target and, if it must be static, that it loads nothing.
pub fn verify(path: &Path, target: &Target, must_be_static: bool) -> Result<()> {
    let bytes = fs::read(path).cannot("read", path)?;
    let is_for_target = match target.system.format() {
        Format::Elf => return elf::verify(&bytes, path, target, must_be_static),
        Format::Wasm => wasm::Module::parse(&bytes).is_some(),
        format => Image::parse(&bytes).is_some_and(|image| image.is_for(format, &target.arch)),
    };
    is_for_target.then_some(()).ok_or_else(|| {
        Error::failed(format!("the C compiler did not build for {}", target.name)).with_hint(
            "give `--cc` or the target file's `cc` a compiler for the target, or leave it out to use zig",
        )
    })
}

/// C that puts a record in a section of its own. A signed file cannot be changed after the link.
pub fn record_source(format: Format, json: &[u8]) -> String {
    let section = if format == Format::MachO { format!("__TEXT,{MACH_O_SECTION}") } else { SECTION.into() };
    let bytes: Vec<_> = json.iter().map(u8::to_string).collect();
    format!(
        "__attribute__((used, section(\"{section}\"))) static const unsigned char record[] = {{{}}};\n",
        bytes.join(",")
    )
}

/// A PE or Mach-O file.
pub struct Image<'a>(object::File<'a>, &'a [u8]);

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let file = object::File::parse(bytes).ok()?;
        matches!(file.format(), BinaryFormat::Pe | BinaryFormat::MachO).then_some(Self(file, bytes))
    }

    fn is_mach_o(&self) -> bool {
        self.0.format() == BinaryFormat::MachO
    }

    fn is_for(&self, format: Format, arch: &str) -> bool {
        let own = match self.0.architecture() {
            Architecture::X86_64 => "x86_64",
            Architecture::Aarch64 => "aarch64",
            Architecture::I386 => "x86",
            _ => "arm",
        };
        own == arch && self.is_mach_o() == (format == Format::MachO)
    }

    pub fn is_executable(&self) -> bool {
        self.0.kind() == ObjectKind::Executable
    }

    pub fn record(&self) -> Option<&'a [u8]> {
        let section = self.0.section_by_name(if self.is_mach_o() { MACH_O_SECTION } else { SECTION })?;
        section.data().ok()?.split(|&byte| byte == 0).next()
    }

    /// The libraries that it loads, and its exports by their names in C.
    pub fn needs_and_exports(&self) -> Option<(Vec<String>, Vec<String>)> {
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        if !self.is_mach_o() {
            let file = goblin::pe::PE::parse(self.1).ok()?;
            let exports: Vec<_> = file.exports.iter().filter_map(|export| export.name).collect();
            return Some((owned(&file.libraries), owned(&exports)));
        }
        let file = goblin::mach::MachO::parse(self.1, 0).ok()?;
        let exports = file.exports().ok()?;
        let exports = exports.iter().filter_map(|export| export.name.strip_prefix('_'));
        // The first library is the file itself, and these two symbols are the linker's own.
        let exports: Vec<_> =
            exports.filter(|name| !["_dso_handle", "_mh_dylib_header"].contains(name)).collect();
        Some((owned(file.libs.get(1..)?), owned(&exports)))
    }

    /// Bytes of code, and of data.
    pub fn sizes(&self) -> [u64; 2] {
        let mut sizes = [0; 2];
        for section in self.0.sections() {
            let size = section.file_range().map_or(0, |(_, size)| size);
            sizes[usize::from(section.kind() != SectionKind::Text)] += size;
        }
        sizes
    }
}
