//! `[tool.postc]` in `pyproject.toml`. Users store it, so every release reads every earlier format;
//! `docs/projects.md` describes it.

mod c_libraries;
pub mod editing;

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::error::{Context, Error, Result};

pub use c_libraries::CLibrary;

pub const FILE_NAME: &str = "pyproject.toml";
pub const FORMAT: i64 = 1;

/// `Module` and `Package` are what `ext-modules` and `packages` hold, which is `extensions`' business.
#[derive(Debug, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields, expecting = "a table")]
pub struct Table<Module, Package = Module> {
    format: Option<i64>,

    // What a bare `postc build` makes.
    #[serde(deserialize_with = "one_or_several")]
    pub entry: Vec<PathBuf>,
    pub targets: Vec<String>,
    pub kind: Option<Kind>,
    pub name: Option<String>,
    pub out_dir: Option<PathBuf>,
    pub r#static: bool,
    pub emit_header: bool,
    pub emit_manifest: bool,

    // How any of the project's files is built.
    pub standard: bool,
    pub backend: Option<String>,
    pub opt: Option<Goal>,
    pub numerics: Option<Numerics>,
    pub drop_asserts: bool,
    pub unchecked: bool,
    pub fast_math: bool,
    pub search_paths: Vec<PathBuf>,
    pub cflags: Vec<String>,
    pub ext_modules: Vec<Module>,
    pub packages: Vec<Package>,
    pub c_libraries: Vec<CLibrary>,
    pub interpreted: Vec<String>,
    pub include: Vec<String>,
    pub native_only: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Executable,
    Shared,
    Staticlib,
    Object,
    ExtModule,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Speed,
    Size,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Numerics {
    /// Raise, as CPython does; `int` raises past 64 bits
    Python,
    /// Integers wrap; floats give inf and nan
    Native,
}

// Deriving this would ask for a default `Module`.
impl<Module, Package> Default for Table<Module, Package> {
    fn default() -> Self {
        Self {
            format: None,
            entry: Vec::new(),
            targets: Vec::new(),
            kind: None,
            name: None,
            out_dir: None,
            r#static: false,
            emit_header: false,
            emit_manifest: false,
            standard: false,
            backend: None,
            opt: None,
            numerics: None,
            drop_asserts: false,
            unchecked: false,
            fast_math: false,
            search_paths: Vec::new(),
            cflags: Vec::new(),
            ext_modules: Vec::new(),
            packages: Vec::new(),
            c_libraries: Vec::new(),
            interpreted: Vec::new(),
            include: Vec::new(),
            native_only: Vec::new(),
        }
    }
}

/// The `pyproject.toml` in this folder, or the nearest above it.
pub fn nearest(folder: &Path) -> Result<Option<PathBuf>> {
    let folder = fs::canonicalize(Path::new(".").join(folder)).cannot("find", folder)?;
    Ok(folder.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file()))
}

/// Reads the file with `parse`, whose error says what is wrong with the text.
pub fn read<T>(path: &Path, parse: impl FnOnce(&str) -> std::result::Result<T, String>) -> Result<T> {
    let text = String::from_utf8(fs::read(path).cannot("read", path)?);
    let text = text.map_err(|_| "it is not UTF-8, as TOML must be; save it again as UTF-8".to_owned());
    text.and_then(|text| parse(&text)).map_err(|details| {
        Error::failed(format!("`{}` is not valid", path.display()))
            .with_details(details)
            .with_hint("docs/projects.md describes [tool.postc], and docs/extensions.md its `packages` and `ext-modules`")
    })
}

pub fn parse<Module: DeserializeOwned, Package: DeserializeOwned>(
    text: &str,
) -> std::result::Result<Table<Module, Package>, String> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let explain = |mut error: toml::de::Error| {
        error.set_input(Some(text));
        describe(&error)
    };
    let mut document = DeTable::parse(text).map_err(explain)?.into_inner();
    check_heading(&document)?;
    let ours = match document.remove("tool").map(Spanned::into_inner) {
        Some(DeValue::Table(mut tools)) => tools.remove("postc"),
        Some(_) => return Err("`tool` must be a table".into()),
        None => None,
    };
    let Some(ours) = ours else { return Ok(Table::default()) };
    // First, since a later format may have keys that this one lacks.
    let format = ours.get_ref().get("format").map(|it| i64::deserialize(ValueDeserializer::from(it.clone())));
    match format {
        None | Some(Ok(1..=FORMAT)) => {}
        Some(Ok(later)) if later > FORMAT => {
            return Err(format!("it has format {later}, and this postc reads up to {FORMAT}; upgrade postc"));
        }
        Some(_) => return Err(format!("`format` must be a version number, such as {FORMAT}")),
    }
    let table = Table::<Module, Package>::deserialize(ValueDeserializer::from(ours)).map_err(explain)?;
    if table.name.is_some() && table.entry.len() > 1 {
        return Err("`name` names one artifact, and `entry` lists several".into());
    }
    c_libraries::check(&table.c_libraries)?;
    Ok(table)
}

/// A table under a misspelt heading would be taken for another tool's, and ignored.
fn check_heading(document: &DeTable) -> std::result::Result<(), String> {
    let is_like = |key: &str, name: &str| key.replace(['-', '_'], "").eq_ignore_ascii_case(name);
    let mut headings = Vec::new();
    for (outer, value) in document.iter().map(|(key, value)| (key.get_ref(), value.get_ref())) {
        if is_like(outer, "postc") {
            headings.push(outer.to_string());
        } else if let Some(tools) = value.as_table().filter(|_| is_like(outer.trim_end_matches('s'), "tool"))
        {
            let keys = tools.keys().map(Spanned::get_ref).filter(|key| is_like(key, "postc"));
            headings.extend(keys.map(|key| format!("{outer}.{key}")));
        }
    }
    match headings.iter().find(|heading| *heading != "tool.postc") {
        Some(heading) => Err(format!("unknown table `{heading}`; the nearest known one is `tool.postc`")),
        None => Ok(()),
    }
}

/// The error with its line, and the nearest known key in place of serde's list of them all.
fn describe(error: &toml::de::Error) -> String {
    let unknown = error.message().strip_prefix("unknown field `");
    let Some((key, known)) = unknown.and_then(|rest| rest.rsplit_once("`, expected ")) else {
        return error.to_string();
    };
    let (known, typed) = (known.split('`').skip(1).step_by(2), key.to_lowercase());
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(name, &typed);
    let nearest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    let message = format!("unknown key `{key}`; the nearest known one is `{nearest}`");
    error.to_string().replace(error.message(), &message)
}

fn one_or_several<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Vec<PathBuf>, D::Error> {
    let paths = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(paths) => paths,
        path => vec![path],
    };
    let paths: Option<Vec<_>> = paths.iter().map(|path| path.as_str().map(PathBuf::from)).collect();
    paths
        .filter(|paths| !paths.is_empty())
        .ok_or_else(|| D::Error::custom("expected a path, or a list of paths"))
}

#[cfg(test)]
mod tests {
    use serde::de::IgnoredAny;

    use super::*;

    /// Never edit this text: it stands for what users have stored.
    const FORMAT_1: &str = r#"
        [tool.postc]
        format = 1
        entry = "src/app.py"
        targets = ["aarch64-linux-musl", "boards/pi.toml"]
        kind = "staticlib"
        name = "sensor"
        out-dir = "out"
        static = true
        emit-header = true
        emit-manifest = true
        backend = "llvm"
        opt = "size"
        numerics = "python"
        unchecked = true
        fast-math = true
        search-paths = ["vendor"]
        cflags = ["-DA=a b"]
        ext-modules = [{ name = "a", sources = ["a.c"] }]
    "#;

    #[test]
    fn format_1_opens_whole_however_it_is_saved() {
        for text in [FORMAT_1.to_owned(), format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))] {
            let table = parse::<IgnoredAny, IgnoredAny>(&text).unwrap();
            assert_eq!(table.entry, [Path::new("src/app.py")]);
            assert_eq!(table.targets, ["aarch64-linux-musl", "boards/pi.toml"]);
            assert_eq!((table.kind, table.name.as_deref()), (Some(Kind::Staticlib), Some("sensor")));
            assert_eq!((table.out_dir, table.backend), (Some("out".into()), Some("llvm".into())));
            assert_eq!((table.opt, table.numerics), (Some(Goal::Size), Some(Numerics::Python)));
            assert!(table.r#static && table.emit_header && table.emit_manifest);
            assert!(table.unchecked && table.fast_math);
            assert_eq!((table.search_paths, table.cflags), (vec!["vendor".into()], vec!["-DA=a b".into()]));
            assert_eq!(table.ext_modules.len(), 1);
        }
    }

    #[test]
    fn each_mistake_is_named() {
        for (lines, wanted) in [
            ("target = []", "unknown key `target`; the nearest known one is `targets`"),
            ("Fast_Math = true", "the nearest known one is `fast-math`"),
            ("search-path = []", "the nearest known one is `search-paths`"),
            ("[tool.postc.extmodules]", "the nearest known one is `ext-modules`"),
            ("opt = 'small'", "`speed` or `size`"),
            ("entry = 3", "a path, or a list"),
            ("entry = []", "a path, or a list"),
            ("static = 'yes'", "line 2"),
            ("entry = ['a.py', 'b.py']\nname = 'a'", "lists several"),
            ("format = 2\nnew-key = 1", "upgrade postc"),
            ("format = '1'", "version number"),
        ] {
            let message = parse::<IgnoredAny, IgnoredAny>(&format!("[tool.postc]\n{lines}\n")).unwrap_err();
            assert!(message.contains(wanted), "{message}");
        }
    }
}
