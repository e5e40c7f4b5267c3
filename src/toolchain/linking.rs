//! Making one file of many objects, in each system's way.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use object::{Object, ObjectSection, ObjectSymbol, RelocationKind, RelocationTarget};

use super::process::{self, Complaint};
use super::{Key, Outcome, Record, Toolchain, elf, image, wasm};
use crate::error::{Context, Error, Result};
use crate::target::{Format, System};

#[derive(Default)]
pub struct Link {
    pub objects: Vec<PathBuf>,
    pub flags: Vec<OsString>,
    pub has_cxx: bool,
    /// Names for runs of `objects`, each with the position at which it ends.
    pub parts: Vec<(String, usize)>,
    pub record: Record,
    /// `None` for an executable.
    pub library: Option<SharedLibrary>,
}

pub struct SharedLibrary {
    /// Windows and macOS record it in the programs that link the library.
    pub file_name: String,
    pub exports: Vec<String>,
    /// It is loaded by CPython, which supplies the C API.
    pub is_extension: bool,
}

impl Link {
    /// Names the objects that were added since the last part.
    pub fn end_part(&mut self, name: &str) {
        self.parts.push((name.to_owned(), self.objects.len()));
    }

    fn record_of(&self, linked: &[u8]) -> Vec<u8> {
        self.record.measured(linked, &self.objects, &self.parts).to_json()
    }
}

/// A module-definition file, which lists the exports of a DLL.
fn definitions(library: &str, exports: &[String]) -> String {
    format!("LIBRARY \"{library}\"\nEXPORTS\n{}\n", exports.join("\n"))
}

/// The parts of CPython's API that these objects for Windows use, as lines of a module definition.
fn python_imports(objects: &[PathBuf]) -> Result<Vec<String>> {
    let (mut needed, mut defined, mut called) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for path in objects {
        let bytes = fs::read(path).cannot("read", path)?;
        let file = object::File::parse(bytes.as_slice()).cannot("understand", path)?;
        let name_of = |symbol: object::Symbol| symbol.name().unwrap_or_default().to_owned();
        for symbol in file.symbols() {
            if symbol.is_undefined() { &mut needed } else { &mut defined }.insert(name_of(symbol));
        }
        for (_, relocation) in file.sections().flat_map(|section| section.relocations()) {
            if let (RelocationKind::Relative, RelocationTarget::Symbol(index)) =
                (relocation.kind(), relocation.target())
            {
                called.extend(file.symbol_by_index(index).map(name_of));
            }
        }
    }
    // A call goes through a stub. Any other use holds the true address, which is filled in at loading.
    let line = |name: &String| format!("{name}{}", if called.contains(name) { "" } else { " DATA" });
    Ok(needed
        .difference(&defined)
        .filter(|name| name.trim_start_matches('_').starts_with("Py"))
        .map(line)
        .collect())
}

impl Toolchain {
    /// Links an executable or a shared library.
    pub fn link(&self, link: &Link) -> Result<Outcome> {
        let target = self.compiler.target;
        let loads_libc = link.library.is_some() || target.zig_links_glibc();
        let outcome = self.link_once(link, loads_libc)?;
        // Only the result shows whether an executable loads musl.
        if let Ok(file) = &outcome
            && !loads_libc
            && self.compiler.may_load_musl()
            && elf::verify(&fs::read(file).cannot("read", file)?, file, target, true).is_err()
        {
            return self.link_once(link, true);
        }
        Ok(outcome)
    }

    fn link_once(&self, link: &Link, loads_libc: bool) -> Result<Outcome> {
        let (compiler, system) = (&self.compiler, self.compiler.target.system);
        let mut flags = Vec::new();
        if let Some((name, text)) = self.added_source(link, loads_libc) {
            let own = ["-fPIC", "-fno-builtin", "-fno-sanitize=undefined"].map(OsString::from).into();
            match self.compile_job(&self.generated(name, &text, own)?)? {
                Ok(object) => flags.push(object.into()),
                complaint => return Ok(complaint),
            }
        }
        if let Some(library) = &link.library {
            flags.extend(self.library_flags(library, &link.objects)?);
        }
        flags.extend([link.flags.clone(), compiler.link_flags(link.has_cxx)].concat());
        let strips = compiler.is_zig() && !compiler.settings.debug;
        let mut key = compiler.identity().with_all(&link.objects).with_all(&flags).with([u8::from(strips)]);
        key = key.with(link.record.to_json());
        // Libraries outside the cache can change unseen, so a link that names any is done each time.
        let is_ours = |flag: &OsString| flag == "-lm" || flag == "-lstdc++";
        if flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"-l") && !is_ours(flag)) {
            key = key.with(format!("{:?}", SystemTime::now()));
        }
        // Windows runs only what has this suffix, and a DLL is told its name by the linker's output.
        let suffix = if system == System::Windows { ".exe" } else { "" };
        let name = match &link.library {
            Some(library) if system == System::Windows => library.file_name.clone(),
            _ => format!("output{suffix}"),
        };
        self.make(self.cache.path("linked", format!("{key}{suffix}")), |staged| {
            let scratch = staged.parent().unwrap_or(staged);
            let output = scratch.join(name);
            let mut command = compiler.command(link.has_cxx, scratch, &self.cache);
            command.args(&link.objects).args(&flags).arg("-o").arg(&output);
            let result = process::with_progress(&self.link_activity(link), || process::run(&mut command))?;
            if result.is_ok() {
                self.finish(&output, link, strips)?;
                fs::rename(&output, staged).cannot("find the linker's output", &output)?;
            }
            Ok(result.map(drop))
        })
    }

    /// The name and text of the C file that a link for this target needs.
    fn added_source(&self, link: &Link, loads_libc: bool) -> Option<(&'static str, String)> {
        let target = self.compiler.target;
        match target.system.format() {
            format @ (Format::Pe | Format::MachO) => {
                Some(("record.c", image::record_source(format, &link.record.to_json())))
            }
            _ if self.compiler.is_zig() && target.system == System::Linux && loads_libc => {
                Some(("libc_math.c", include_str!("libc_math.c").into()))
            }
            _ => None,
        }
    }

    fn library_flags(&self, library: &SharedLibrary, objects: &[PathBuf]) -> Result<Vec<OsString>> {
        let words = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
        Ok(match (self.compiler.target.system, library.is_extension) {
            (System::Linux | System::None, false) => words(&["-shared", "-pthread", "-Wl,-z,defs"]),
            (System::Linux | System::None, true) => words(&["-shared", "-pthread"]),
            (System::Macos, is_extension) => {
                let own = format!("@rpath/{}", library.file_name);
                let open = if is_extension { &["-undefined", "dynamic_lookup"][..] } else { &[] };
                words(&[&["-shared", "-install_name", &own], open].concat())
            }
            (System::Windows, is_extension) => {
                let text = definitions(&library.file_name, &library.exports);
                let mut flags =
                    vec!["-shared".into(), self.generated("exports.def", &text, Vec::new())?.source.into()];
                if is_extension {
                    flags.push(self.import_library("python3.dll", &python_imports(objects)?)?.into());
                }
                flags
            }
            (System::Wasi, _) => {
                // The host has no other way to find room for an argument in the module's memory.
                let exports = library.exports.iter().map(String::as_str).chain(["malloc", "free"]);
                let exports = exports.map(|name| format!("-Wl,--export={name}").into());
                words(&["-mexec-model=reactor"]).into_iter().chain(exports).collect()
            }
        })
    }

    /// Strips the linker's output and adds the record, in the formats where that is done afterwards.
    fn finish(&self, output: &Path, link: &Link, strips: bool) -> Result<()> {
        let linked = fs::read(output).cannot("find the linker's output", output)?;
        let finished = match wasm::Module::parse(&linked) {
            Some(module) => module.finish(strips, &link.record_of(&linked)),
            None if self.compiler.target.system.format() != Format::Elf => return Ok(()),
            None => match elf::finish(&linked, strips, &link.record_of(&linked)) {
                // Another linker may write sections that cannot be copied. Its file is still good.
                Err(_) if !self.compiler.is_zig() => return Ok(()),
                finished => finished.cannot("rewrite", output)?,
            },
        };
        fs::write(output, finished).cannot("write", output)
    }

    /// What a linker for Windows reads in place of the DLL itself.
    fn import_library(&self, dll: &str, exports: &[String]) -> Result<PathBuf> {
        let list = self.generated("imports.def", &definitions(dll, exports), Vec::new())?.source;
        let entry = self.cache.path("linked", format!("{}.lib", self.compiler.identity().with_all([&list])));
        let library = self.make(entry, |staged| {
            Ok(process::run(self.compiler.dlltool().arg("-d").arg(&list).arg("-l").arg(staged))?.map(drop))
        })?;
        library.map_err(|Complaint(output)| {
            Error::failed(format!("cannot make an import library for `{dll}`")).with_details(output)
        })
    }

    /// Makes one object of several, in which only `exports` are global. Two such can share a program.
    pub fn combine(&self, link: &Link, exports: &[String]) -> Result<Outcome> {
        let objects = &link.objects;
        let key = self.compiler.identity().with_all(objects).with_all(exports).with(link.record.to_json());
        self.make(self.cache.path("linked", format!("{key}.o")), |staged| {
            let output = staged.with_file_name("output.o");
            let result =
                process::run(self.compiler.partial_link(exports).args(objects).arg("-o").arg(&output))?;
            if result.is_ok() {
                let record = link.record_of(&fs::read(&output).cannot("read", &output)?);
                elf::keep_global(&output, exports, &record)?;
                fs::rename(&output, staged).cannot("find the linker's output", &output)?;
            }
            Ok(result.map(drop))
        })
    }

    /// A static library whose one member is called after `name`.
    pub fn archive(&self, object: &Path, name: &str) -> Result<PathBuf> {
        let entry = self.cache.path("linked", format!("{}.a", Key::new().with_all([object]).with(name)));
        let archive = self.make(entry, |staged| {
            let member = staged.with_file_name(format!("{name}.o"));
            fs::copy(object, &member).cannot("write", &member)?;
            Ok(process::run(self.compiler.archiver().arg("rcsD").arg(staged).arg(member))?.map(drop))
        })?;
        archive.map_err(|Complaint(output)| Error::failed("cannot make the archive").with_details(output))
    }

    fn link_activity(&self, link: &Link) -> String {
        let target = &self.compiler.target.name;
        if !self.compiler.is_zig() {
            return format!("linking for {target}");
        }
        let libraries = if link.has_cxx { "C and C++ libraries" } else { "C library" };
        format!("building the {libraries} for {target}; this happens once and can take a minute or two")
    }
}
