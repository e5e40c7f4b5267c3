//! From a manifest's entry to compile jobs. The same sources build for cpyext and for CPython.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Manifest, Module, cython};
use crate::error::{Error, Result};
use crate::toolchain::process::Complaint;
use crate::toolchain::{Cache, Compiler, Inputs, Job, Link, Toolchain, is_cxx};

/// A module whose files are on this machine.
pub struct Extension {
    pub module: Module,
    pub root: PathBuf,
    pub sources: Vec<Source>,
    /// What its bundled libraries ask of all its sources.
    flags: Vec<OsString>,
}

pub struct Source {
    /// Relative to the extension's root.
    pub path: PathBuf,
    /// What the C compiler reads: `path`, or Cython's output for it.
    pub unit: PathBuf,
    pub is_cython: bool,
}

impl Source {
    fn prepare(module: &Module, root: &Path, path: PathBuf, cache: &Cache) -> Result<Self> {
        if cython::is_source(&path) {
            return Ok(Self { unit: cython::translate(module, root, &path, cache)?, path, is_cython: true });
        }
        if path.extension().is_none_or(|suffix| suffix != "c" && suffix != "S") && !is_cxx(&path) {
            let cause = format!("extension `{}`: `{}` is not C, C++ or Cython", module.name, path.display());
            return Err(
                Error::failed(cause).with_hint("`sources` takes .c, .cc, .cpp, .cxx, .S and .pyx files")
            );
        }
        Ok(Self { is_cython: cython::is_output(&root.join(&path)), unit: path.clone(), path })
    }
}

impl Extension {
    pub fn prepare(module: Module, toolchain: &Toolchain) -> Result<Self> {
        let root = module.build_root(toolchain)?;
        let prepare = |path| Source::prepare(&module, &root, path, &toolchain.cache);
        let (mut paths, mut flags) = (module.source_paths(&root)?, Vec::new());
        for library in module.bundled() {
            paths.extend(library.files(toolchain)?);
            flags.extend(library.flags(toolchain)?);
        }
        let sources = paths.into_iter().map(prepare).collect::<Result<_>>()?;
        Ok(Self { module, root, sources, flags })
    }

    /// One job for each source. `python` are the flags that find and configure `Python.h`.
    pub fn jobs(&self, compiler: &Compiler, python: &[OsString], for_cpyext: bool) -> Vec<Job> {
        let module = &self.module;
        // What setuptools gives every extension, and so what sources are written for.
        let mut common: Vec<OsString> = vec!["-DNDEBUG".into(), "-fno-strict-overflow".into()];
        // zig switches these off by name, so `target("avx512f")` and `target("sse4.2")` would not bring them.
        // Alone they change no code.
        if compiler.is_zig() && compiler.target.arch.starts_with("x86") {
            for feature in ["+evex512", "+crc32"] {
                common.extend(["-Xclang", "-target-feature", "-Xclang", feature].map(OsString::from));
            }
            common.push("-U__CRC32__".into());
        }
        for folder in &module.include_dirs {
            common.extend(["-I".into(), Path::new(".").join(folder).into()]);
        }
        common.extend(self.flags.iter().chain(python).cloned());
        common.extend(module.define_macros.iter().map(|parts| format!("-D{}", parts.join("=")).into()));
        let sets_api = common.iter().any(|flag| flag.to_string_lossy().contains("_LIMITED_API"));
        let job = |source: &Source| {
            let (mut flags, is_cxx) = (common.clone(), is_cxx(&source.unit));
            if source.is_cython {
                flags.extend(["-iquote".into(), Path::new(".").join(source.path.with_file_name("")).into()]);
            }
            // Without `Py_LIMITED_API`, Cython's own code keeps to the limited API and a `cimport` need not.
            if source.is_cython && for_cpyext && !sets_api {
                // The second keeps `__del__`, which Cython would otherwise leave out without a word.
                flags.extend(
                    ["-DCYTHON_LIMITED_API=1", "-DCYTHON_USE_TP_FINALIZE=1", "-Wno-cpp"].map(OsString::from),
                );
            }
            flags.extend(leniency(compiler, is_cxx).iter().map(OsString::from));
            // gcc ignores the other language's standard in a mixed module; clang refuses it.
            let fits = |flag: &&String| !flag.starts_with("-std=") || flag.contains("++") == is_cxx;
            flags.extend(module.extra_compile_args.iter().filter(fits).map(OsString::from));
            Job { folder: self.root.clone(), source: source.unit.clone(), flags, inputs: Inputs::Discovered }
        };
        self.sources.iter().map(job).collect()
    }

    /// Adds what the module needs at the link, besides its objects.
    pub fn add_libraries(&self, link: &mut Link) {
        link.has_cxx |= self.module.is_cxx() || self.sources.iter().any(|source| is_cxx(&source.unit));
        for folder in &self.module.library_dirs {
            link.flags.extend(["-L".into(), self.root.join(folder).into()]);
        }
        let is_outside = |name: &&String| self.module.bundled().all(|library| library.name != *name);
        link.flags
            .extend(self.module.libraries.iter().filter(is_outside).map(|name| format!("-l{name}").into()));
    }

    /// The function that CPython calls to start the module.
    pub fn init_name(&self) -> String {
        format!("PyInit_{}", self.module.stem())
    }

    /// What that function is called in a static program, where `a._speedups` and `b._speedups` may meet.
    pub fn init_symbol(&self) -> String {
        let parts = self.module.name.split('.').map(|part| format!("{}{part}", part.len()));
        format!("post_init_{}", parts.collect::<String>())
    }

    pub fn compile_error(&self, source: &Path, complaint: &Complaint, manifest: &Manifest) -> Error {
        let remedy = match self.module.requirement() {
            Some(package) if manifest.lists(&self.module.name) => format!(
                "correct its entry in pyproject.toml, or run `postc add {package}` to have the package's build \
                 script choose for each target"
            ),
            Some(package) => format!(
                "{package} may not support this target, or may need headers that `--cflags` can point to; if it can do \
                 without the module, name that in its entry's `leave-out`"
            ),
            None => "correct the source, or its `include-dirs` and `define-macros` in pyproject.toml".into(),
        };
        Error::failed(format!("extension `{}`: cannot compile `{}`", self.module.name, source.display()))
            .with_details(complaint.first_errors())
            .with_hint(format!("{remedy}; the paths above are relative to `{}`", self.root.display()))
    }
}

/// Accepts what the gcc of most packages' authors accepts, but never a function that is not declared.
fn leniency(compiler: &Compiler, is_cxx: bool) -> &'static [&'static str] {
    match (compiler.is_clang(), is_cxx) {
        (true, true) => &["-ferror-limit=0", "-Wno-date-time"],
        (true, false) => &[
            "-ferror-limit=0",
            "-Wno-date-time",
            "-Wno-error=incompatible-function-pointer-types",
            "-Werror=implicit-function-declaration",
        ],
        (false, true) => &[],
        (false, false) => &["-Werror=implicit-function-declaration"],
    }
}
