//! What a build makes, and where each of its files goes.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::Program;
use crate::abi::Abi;
use crate::error::{Error, Result};
use crate::options::Artifact;
use crate::target::System;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Executable,
    Shared,
    Static,
    Object,
    Extension,
}

impl Kind {
    pub fn artifact(self) -> Artifact {
        match self {
            Self::Executable => Artifact::Executable,
            Self::Extension => Artifact::Extension,
            Self::Shared | Self::Static | Self::Object => Artifact::Library,
        }
    }

    /// The kind that a file's name asks for.
    pub fn of_output(path: &Path) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.rsplit('.');
        let last = parts.find(|part| part.parse::<u32>().is_err())?;
        parts.next()?;
        match last {
            "so" | "dylib" | "dll" => Some(Self::Shared),
            "pyd" => Some(Self::Extension),
            "a" => Some(Self::Static),
            "o" => Some(Self::Object),
            _ => None,
        }
    }

    pub fn suffix(self, system: System) -> &'static str {
        match (self, system) {
            (Self::Static, _) => ".a",
            (Self::Object, _) => ".o",
            (_, System::Wasi) => ".wasm",
            (Self::Executable, System::Windows) => ".exe",
            (Self::Executable, _) => "",
            (Self::Shared, System::Windows) => ".dll",
            (Self::Shared, System::Macos) => ".dylib",
            (Self::Shared, _) => ".so",
            (Self::Extension, System::Windows) => ".pyd",
            (Self::Extension, _) => ".abi3.so",
        }
    }
}

fn with_suffix(name: &OsStr, suffix: &str) -> PathBuf {
    [name, suffix.as_ref()].join(OsStr::new("")).into()
}

#[derive(Clone, Debug)]
pub struct Product {
    pub kind: Kind,
    /// In the header and the manifest; what Python imports.
    pub name: String,
    /// The last part of the output's path, where that is known.
    pub file_name: Option<String>,
    /// The C of a program that calls the library. With it, the build makes that program.
    pub caller: Option<String>,
}

/// The files of a build.
pub struct Places {
    pub binary: PathBuf,
    pub header: Option<PathBuf>,
    pub manifest: Option<PathBuf>,
    pub stub: Option<PathBuf>,
}

impl Product {
    pub fn executable() -> Self {
        Self::named(Kind::Executable, String::new())
    }

    pub fn named(kind: Kind, name: String) -> Self {
        Self { kind, name, file_name: None, caller: None }
    }

    /// With no name given, it is the entry file's, or its package's.
    pub fn new(kind: Kind, name: Option<&str>, program: &Program) -> Result<Self> {
        let entry =
            fs::canonicalize(&program.project.entry).unwrap_or_else(|_| program.project.entry.clone());
        let is_package = entry.ends_with("__init__.py") || entry.ends_with("__post__.py");
        let own = if is_package {
            entry.parent().and_then(Path::file_name)
        } else {
            program.project.entry.file_stem()
        };
        let name = name.map_or_else(|| own.unwrap_or_default().to_string_lossy().into_owned(), str::to_owned);
        let is_identifier = |part: &str| {
            part.starts_with(|c: char| !c.is_ascii_digit())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let wanted = match kind {
            Kind::Extension if !name.split('.').all(is_identifier) => {
                "an extension module's name is ASCII identifiers"
            }
            _ if name.is_empty() || name.contains(['/', '\\']) => "a library's name is part of a file's",
            _ => return Ok(Self::named(kind, name)),
        };
        Err(Error::usage(format!("cannot use the name `{name}`: {wanted}"))
            .with_hint("give another with `--module-name`"))
    }

    /// The C between a library's callers and its functions.
    pub fn interface_source(&self, abi: &Abi) -> String {
        match self.kind {
            Kind::Extension => format!(
                "#include \"host.h\"\n{}{}",
                abi.wrappers(&self.name),
                abi.extension_tables(&self.name)
            ),
            _ => abi.wrappers(&self.name),
        }
    }

    /// The last part of a dotted name.
    pub fn stem(&self) -> &str {
        self.name.rsplit('.').next().filter(|_| self.kind == Kind::Extension).unwrap_or(&self.name)
    }

    /// An executable goes to the working folder. A library goes beside its entry file, as postpyc's does.
    pub fn default_path(&self, input: &Path, program: &Program, system: System) -> PathBuf {
        let (entry, suffix) = (&program.project.entry, self.kind.suffix(system));
        match self.kind {
            Kind::Executable if input.is_dir() => {
                let folder = fs::canonicalize(input).unwrap_or_default();
                let name = with_suffix(folder.file_name().unwrap_or("main".as_ref()), suffix);
                if name.is_dir() { input.join(name) } else { name }
            }
            Kind::Executable => with_suffix(input.file_stem().unwrap_or_default(), suffix),
            Kind::Extension => entry.with_file_name(self.stem().to_owned() + suffix),
            Kind::Static => entry.with_file_name(format!("lib{}{suffix}", self.name)),
            Kind::Shared | Kind::Object => entry.with_extension(&suffix[1..]),
        }
    }

    /// Its file's name in a project's output folder. Unless the user named it, an executable that would be
    /// `main` takes the name of its folder, or of the one that holds `src`.
    pub fn name_in_project(&self, is_named: bool, program: &Program, system: System) -> String {
        let entry = fs::canonicalize(&program.project.entry).unwrap_or_default();
        let mut folders = entry.ancestors().skip(1).filter_map(Path::file_name);
        let is_generic = self.kind == Kind::Executable && !is_named && self.name.trim_matches('_') == "main";
        let folder =
            folders.find(|name| *name != "src").filter(|_| is_generic).map(|name| name.to_string_lossy());
        let prefix = if self.kind == Kind::Static { "lib" } else { "" };
        format!("{prefix}{}{}", folder.as_deref().unwrap_or(self.stem()), self.kind.suffix(system))
    }

    /// The other files go beside the binary.
    pub fn places(&self, binary: PathBuf, has_header: bool, has_manifest: bool) -> Places {
        Places {
            header: has_header.then(|| binary.with_extension("h")),
            manifest: has_manifest.then(|| binary.with_extension("json")),
            stub: (self.kind == Kind::Extension)
                .then(|| binary.with_file_name(format!("{}.pyi", self.stem()))),
            binary,
        }
    }

    /// The layout that postpyc's packaging recipes expect.
    pub fn places_under(&self, prefix: &Path, system: System) -> Places {
        let name = &self.name;
        Places {
            binary: prefix.join(format!("lib/lib{name}{}", self.kind.suffix(system))),
            header: Some(prefix.join(format!("include/{name}.h"))),
            manifest: Some(prefix.join(format!("share/postpyc/{name}.json"))),
            stub: None,
        }
    }
}
