//! Reads a linked file of Windows or macOS, and checks a linked file of any format.

use std::fs;
use std::path::Path;

use object::{Architecture, BinaryFormat, NameOrOrdinal, Object, ObjectKind, ObjectSection, SectionKind};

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

/// The shared libraries that a file of any format loads.
pub fn libraries(file: &object::File) -> Option<Vec<String>> {
    let libraries = file.import_libraries().ok()?;
    libraries.map(|library| Some(String::from_utf8_lossy(library.ok()?.name()).into_owned())).collect()
}

/// A PE or Mach-O file.
pub struct Image<'a>(object::File<'a>);

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let file = object::File::parse(bytes).ok()?;
        matches!(file.format(), BinaryFormat::Pe | BinaryFormat::MachO).then_some(Self(file))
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
        let mut exports = Vec::new();
        for export in self.0.exports().ok()? {
            let NameOrOrdinal::Name(name) = export.ok()?.into_name() else { continue };
            let name = String::from_utf8_lossy(&name);
            let name = if self.is_mach_o() { name.strip_prefix('_') } else { Some(&*name) };
            // These two are the linker's own.
            let name = name.filter(|name| !["_dso_handle", "_mh_dylib_header"].contains(name));
            exports.extend(name.map(str::to_owned));
        }
        Some((libraries(&self.0)?, exports))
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
