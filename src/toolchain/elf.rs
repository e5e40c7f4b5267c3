//! What is done to a linked ELF file: stripping it, and proving that it is what was asked for.

use std::fs;
use std::path::Path;

use object::build::elf::{Builder, SectionData};
use object::read::elf::{ElfFile, FileHeader, ProgramHeader};
use object::{File, Object};

use super::image::libraries;
use super::record::SECTION;
use crate::error::{Context, Error, Result};
use crate::target::{ByteOrder, Target};

/// The file with a record, and if `strips`, with no symbols or debug information.
pub fn finish(bytes: &[u8], strips: bool, record: &[u8]) -> object::build::Result<Vec<u8>> {
    let mut file = Builder::read(bytes)?;
    if strips {
        strip(&mut file);
    }
    // This segment is not loaded, and would be left pointing at its section's old place.
    let is_riscv = file.header.e_machine == object::elf::EM_RISCV;
    for segment in &mut file.segments {
        segment.delete = is_riscv && segment.p_type == object::elf::PT_RISCV_ATTRIBUTES;
    }
    add_record(&mut file, record);
    let mut finished = Vec::new();
    file.write(&mut finished).map(|()| finished)
}

fn add_record<'a>(file: &mut Builder<'a>, record: &'a [u8]) {
    let is_object = file.header.e_type == object::elf::ET_REL;
    let section = file.sections.add();
    section.name = SECTION.into();
    section.sh_type = object::elf::SHT_PROGBITS;
    section.sh_addralign = 1;
    section.data = SectionData::Data(record.into());
    // The program that links this object is not one of postc's.
    if is_object {
        section.sh_flags = object::elf::SHF_EXCLUDE;
    }
}

fn strip(file: &mut Builder) {
    for section in &mut file.sections {
        let is_needed = matches!(section.data, SectionData::SectionString | SectionData::Attributes(_));
        section.delete = !(section.is_alloc() || is_needed);
    }
    for symbol in &mut file.symbols {
        symbol.delete = true;
    }
}

/// Makes every symbol that an object file defines local, but for `exports`.
pub fn keep_global(path: &Path, exports: &[String], record: &[u8]) -> Result<()> {
    let bytes = fs::read(path).cannot("read", path)?;
    let mut file = Builder::read(bytes.as_slice()).cannot("understand", path)?;
    for symbol in &mut file.symbols {
        // A weak one is an inline function or a template, which the final link should still merge.
        let is_own = symbol.section.is_some() && symbol.st_bind() == object::elf::STB_GLOBAL;
        if is_own && !exports.iter().any(|export| export.as_bytes() == &*symbol.name) {
            symbol.set_st_info(object::elf::STB_LOCAL, symbol.st_type());
        }
    }
    add_record(&mut file, record);
    let mut changed = Vec::new();
    file.write(&mut changed).cannot("rewrite", path)?;
    fs::write(path, changed).cannot("write", path)
}

/// An ELF file, with what its headers say that other formats have no word for.
pub struct Elf<'a> {
    pub file: File<'a>,
    machine: u16,
    pub has_loader: bool,
    pub is_dynamic: bool,
    /// The loader and the libraries.
    pub needs: Vec<String>,
}

impl<'a> Elf<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        fn headers<'a, H: FileHeader>(file: &ElfFile<'a, H>) -> (u16, Option<&'a [u8]>, bool) {
            let (endian, segments) = (file.endian(), file.elf_program_headers());
            let loader = segments.iter().find_map(|segment| segment.interpreter(endian, file.data()).ok()?);
            let is_dynamic = segments.iter().any(|segment| segment.p_type(endian) == object::elf::PT_DYNAMIC);
            (file.elf_header().e_machine(endian).0, loader, is_dynamic)
        }
        let file = File::parse(bytes).ok()?;
        let (machine, loader, is_dynamic) = match &file {
            File::Elf32(file) => headers(file),
            File::Elf64(file) => headers(file),
            _ => return None,
        };
        let mut needs = Vec::from_iter(loader.map(|path| String::from_utf8_lossy(path).into_owned()));
        needs.extend(libraries(&file)?);
        Some(Self { file, machine, has_loader: loader.is_some(), is_dynamic, needs })
    }
}

pub fn verify(bytes: &[u8], path: &Path, target: &Target, must_be_static: bool) -> Result<()> {
    let Elf { file, machine, needs, .. } = Elf::parse(bytes)
        .ok_or("it is not a whole ELF file")
        .cannot("understand the linker's output", path)
        .map_err(|error| error.with_hint("if the cache is damaged, remove that file and build again"))?;
    let is_for_target = Some(machine) == target.elf_machine
        && file.is_64() == (target.pointer_bytes == 8)
        && file.is_little_endian() == (target.byte_order == ByteOrder::Little);
    if !is_for_target {
        let machine = format!("{:?}", file.architecture()).to_lowercase();
        return Err(Error::failed(format!("the C compiler built for {machine}, not for {}", target.name))
            .with_hint(
                "give `--cc` or the target file's `cc` a compiler for the target, or leave it out to use zig",
            ));
    }
    if must_be_static && !needs.is_empty() {
        return Err(Error::failed(format!("the executable is not static: it needs {}", needs.join(", ")))
            .with_hint("give each library as a static archive, and check `--cflags`"));
    }
    Ok(())
}
