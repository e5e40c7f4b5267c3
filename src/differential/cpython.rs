//! The reference: real CPython, with the program's extensions built for it from the same sources.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::driver::{CLibraries, Imports, Program};
use crate::error::{Error, Result};
use crate::extensions::{self, Built, Catalog, Manifest, Module};
use crate::target::{Linkage, Target};
use crate::toolchain::process::{self, Complaint};
use crate::toolchain::{Compiler, Link, Settings, Toolchain, find};

const LAUNCHER: &str = include_str!("launch.py");
/// `vectorize` and `guvectorize`, since the CPython may lack postc's package.
const UFUNCS: &str = include_str!("../../python/postc/_ufunc.py");

pub struct CPython {
    program: PathBuf,
    /// As `3.12`.
    pub version: String,
    headers: PathBuf,
}

impl CPython {
    pub fn find() -> Result<Self> {
        const ASK: &str =
            "import sysconfig as s; print(s.get_python_version(), s.get_path('include'), end='')";
        let program = find::python()?;
        let answer =
            process::run(Command::new(&program).args(["-I", "-c", ASK]))?.map_err(|Complaint(output)| {
                Error::failed(format!("`{}` does not run", program.display()))
                    .with_details(output)
                    .with_hint("set POSTC_PYTHON to a CPython 3.12")
            })?;
        let (version, headers) = answer.split_once(' ').unwrap_or_default();
        Ok(Self { version: version.to_owned(), headers: headers.into(), program })
    }

    /// The command that runs a program, or else `script` where it can import it. Arguments may be added.
    pub fn script(&self, program: &Program, imports: &Imports, script: Option<&str>) -> Result<Command> {
        let (mut catalog, mut extensions) = (Catalog::new(&program.manifest), BTreeMap::new());
        let mut sites = Vec::new();
        if imports.has_interpreter && !catalog.is_empty() {
            // Then an import that the build has overlooked shows as a difference.
            catalog.open(&host_toolchain(program)?, |_| true)?;
            sites = catalog.sites(&program.cache);
        }
        if !imports.extensions.is_empty() {
            extensions = self.build(program, &imports.extensions)?;
        }
        let texts =
            |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(|path| path.to_string_lossy().into_owned()));
        let setup = serde_json::json!({
            "extensions": extensions,
            "c_libraries": c_libraries(program)?,
            "sites": Vec::from_iter(sites.iter().flat_map(|site| texts(&site.folders))),
            "search_paths": texts(&program.project.search_paths),
            "ufuncs": UFUNCS,
            "script": script,
        });
        let mut command = Command::new(&self.program);
        command.args(["-B", "-X", "utf8", "-c", LAUNCHER]).arg(setup.to_string()).arg(&program.project.entry);
        Ok(command)
    }

    /// The file of each extension, by its name.
    fn build(&self, program: &Program, names: &[String]) -> Result<BTreeMap<String, String>> {
        if !self.headers.join("Python.h").exists() {
            return Err(Error::failed(format!("CPython's headers are not in `{}`", self.headers.display()))
                .with_hint(format!(
                    "install them; on Debian or Ubuntu they are python{}-dev",
                    self.version
                )));
        }
        let toolchain = host_toolchain(program)?;
        // The reference need not be fast, and this compiles in half the time.
        let flags = ["-Og", "-fPIC", "-idirafter", "/usr/include", "-I"].map(Path::new).into_iter();
        let flags: Vec<_> = flags.chain([&*self.headers]).map(OsString::from).collect();
        let mut catalog = Catalog::with_modules(&program.manifest, names, &toolchain)?;
        // A package's Python half may import any of its extensions.
        let named = catalog.modules.iter().filter(|module| names.contains(&module.name));
        let archives: Vec<_> = named.filter_map(|module| module.requirement().map(str::to_owned)).collect();
        let is_wanted = |module: &Module| {
            names.contains(&module.name)
                || archives.iter().any(|archive| module.requirement() == Some(archive))
        };
        let source = |module: Module| {
            let file = module.root(&program.cache).join(&module.sources[0]);
            Ok((module.name, file.to_string_lossy().into_owned()))
        };
        let plain: Vec<_> =
            catalog.modules.extract_if(.., |module| module.is_plain_python()).map(source).collect();
        let all = extensions::build_with_imports(&toolchain, catalog, is_wanted, |extension| {
            extension.jobs(&toolchain.compiler, &flags, false)
        })?;
        all.into_iter().map(|built| link(&toolchain, built, &program.manifest)).chain(plain).collect()
    }
}

/// The system's compiler is the one that CPython's headers were installed for.
fn host_toolchain(program: &Program) -> Result<Toolchain> {
    let (host, cache) = (Target::host(Linkage::Dynamic)?, program.cache.clone());
    let compiler = match Compiler::system(host, Settings::default(), &cache)? {
        Some(compiler) => compiler,
        None => Compiler::find(host, Settings::default(), &cache)?,
    };
    Ok(Toolchain { compiler, cache })
}

/// The project's C libraries as shared ones, by name.
fn c_libraries(program: &Program) -> Result<BTreeMap<String, PathBuf>> {
    let mut built = BTreeMap::new();
    if program.manifest.c_libraries.is_empty() {
        return Ok(built);
    }
    let toolchain = host_toolchain(program)?;
    let libraries = CLibraries::new(&program.manifest, &toolchain);
    for library in libraries.entries.iter().filter(|it| !it.sources.is_empty() || !it.archives.is_empty()) {
        let mut link = Link { flags: vec!["-shared".into()], ..Link::default() };
        let archives = libraries.add(library, &["-fPIC".into()], &mut link)?;
        let whole =
            ["-Wl,--whole-archive".into()].into_iter().chain(archives.into_iter().map(OsString::from));
        link.flags.extend(whole.chain(["-Wl,--no-whole-archive".into()]));
        let file = toolchain.link(&link)?.map_err(|complaint| {
            Error::failed(format!("cannot link the C library `{}` for CPython", library.name))
                .with_details(complaint.first_errors())
                .with_hint("give it an entry for this machine's glibc target, with sources or position-independent archives")
        })?;
        built.insert(library.name.clone(), file);
    }
    Ok(built)
}

fn link(
    toolchain: &Toolchain,
    Built { extension, outcomes }: Built,
    manifest: &Manifest,
) -> Result<(String, String)> {
    let mut link = Link { flags: vec!["-shared".into(), "-Wl,-Bsymbolic".into()], ..Link::default() };
    for (source, outcome) in extension.sources.iter().zip(outcomes) {
        link.objects
            .push(outcome.map_err(|complaint| extension.compile_error(&source.path, &complaint, manifest))?);
    }
    extension.add_libraries(&mut link);
    let library = toolchain.link(&link)?.map_err(|complaint| {
        Error::failed(format!("cannot link extension `{}` for CPython", extension.module.name))
            .with_details(complaint.first_errors())
            .with_hint("check its `sources` and `libraries` in pyproject.toml")
    })?;
    Ok((extension.module.name, library.to_string_lossy().into_owned()))
}
