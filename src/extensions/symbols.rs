//! What an object file defines, needs and may import.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use object::{BinaryFormat, Object, ObjectSection, ObjectSymbol, SectionKind};

use crate::error::{Context, Result};

#[derive(Default)]
pub struct Symbols {
    pub defined: Vec<String>,
    /// Those of `defined` that no other object may define too.
    pub exclusive: Vec<String>,
    pub needed: Vec<String>,
}

impl Symbols {
    /// `None` if the file's format is not known, as under `-flto`.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let bytes = fs::read(path).cannot("read", path)?;
        let Ok(file) = object::File::parse(bytes.as_slice()) else { return Ok(None) };
        let mut symbols = Self::default();
        for symbol in file.symbols().filter(ObjectSymbol::is_global) {
            let Some(name) = c_name(&file, &symbol).map(str::to_owned) else { continue };
            if symbol.is_undefined() {
                symbols.needed.extend((!symbol.is_weak()).then_some(name));
            } else {
                symbols.exclusive.extend((!symbol.is_weak()).then(|| name.clone()));
                symbols.defined.push(name);
            }
        }
        Ok(Some(symbols))
    }
}

/// Mach-O puts an underscore before each.
fn c_name<'a>(file: &object::File, symbol: &object::Symbol<'a, '_>) -> Option<&'a str> {
    let name = symbol.name().ok()?;
    if file.format() == BinaryFormat::MachO { name.strip_prefix('_') } else { Some(name) }
}

/// The modules that some C code may import. An import takes a name at run time, so any string that
/// could be one counts.
#[derive(Default)]
pub struct Mentions {
    calls_import: bool,
    /// An object could not be read.
    may_be_any: bool,
    /// The last word of each string. zig stores a string that ends another as part of that one.
    strings: BTreeSet<String>,
    /// Cython compresses its strings, so these come from its C, where a dot is an underscore.
    cython_names: BTreeSet<String>,
}

impl Mentions {
    pub fn scan_object(&mut self, path: &Path) -> Result<()> {
        let bytes = fs::read(path).cannot("read", path)?;
        let Ok(file) = object::File::parse(bytes.as_slice()) else {
            self.may_be_any = true;
            return Ok(());
        };
        for name in
            file.symbols().filter(ObjectSymbol::is_undefined).filter_map(|symbol| c_name(&file, &symbol))
        {
            if ["PySys_GetObject", "PySys_SetObject", "PySys_GetXOptions"].contains(&name) {
                self.strings.insert("sys".to_owned());
                self.calls_import = true;
            }
            self.calls_import |= name.contains("Import");
        }
        let kinds = [SectionKind::ReadOnlyString, SectionKind::ReadOnlyData, SectionKind::Data];
        let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
        for section in file.sections().filter(|section| kinds.contains(&section.kind())) {
            let strings = section.data().unwrap_or_default().split(|&byte| byte == 0);
            let ends = strings.filter_map(|text| text.rsplit(|byte| !is_name(byte)).next());
            self.strings.extend(ends.map(|end| String::from_utf8_lossy(end).into_owned()));
        }
        Ok(())
    }

    pub fn scan_cython_output(&mut self, path: &Path) -> Result<()> {
        let bytes = fs::read(path).cannot("read", path)?;
        let text = String::from_utf8_lossy(&bytes);
        let calls = text.lines().filter(|line| line.contains("= __Pyx_Import"));
        let words = calls.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        let prefixes = ["__pyx_n_u_", "__pyx_kp_u_", "__pyx_n_s_", "__pyx_kp_s_"];
        let names = words.filter_map(|word| prefixes.iter().find_map(|prefix| word.strip_prefix(prefix)));
        self.cython_names.extend(names.map(str::to_owned));
        Ok(())
    }

    /// `a.b` counts as a mention of `a`, whose submodule or capsule it is.
    pub fn has(&self, module: &str) -> bool {
        self.may_be_any
            || self.calls_import
                && self
                    .strings
                    .iter()
                    .any(|word| word.match_indices(module).any(|(at, _)| is_within(&word[at..], module, '.')))
            || self.cython_imports(module)
    }

    pub fn cython_imports(&self, module: &str) -> bool {
        // Cython drops the underscores at either end.
        let in_cython = module.replace('.', "_");
        self.cython_names.iter().any(|name| is_within(name, in_cython.trim_matches('_'), '_'))
    }
}

fn is_within(name: &str, module: &str, dot: char) -> bool {
    name.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with(dot))
}
