//! From a manifest's entry to compile jobs. The same sources build for cpyext and for CPython.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Module;
use crate::error::{Error, Result};
use crate::toolchain::process::Complaint;
use crate::toolchain::{Cache, Compiler, Inputs, Job, Link, is_cxx};

/// A module whose files are on this machine.
pub struct Extension<'a> {
    pub module: &'a Module,
    pub root: PathBuf,
    /// Relative to `root`.
    pub sources: Vec<PathBuf>,
}

impl<'a> Extension<'a> {
    pub fn prepare(module: &'a Module, cache: &Cache) -> Result<Self> {
        module.fetch(cache)?;
        let root = module.root(cache);
        let mut sources = indexmap::IndexSet::new();
        for pattern in &module.sources {
            let found = expand(&root, pattern);
            if found.is_empty() {
                return Err(module.no_such("sources", Path::new(pattern), cache));
            }
            sources.extend(found);
        }
        let is_c = |source: &Path| source.extension().is_some_and(|suffix| suffix == "c");
        if let Some(source) = sources.iter().find(|source| !is_c(source) && !is_cxx(source)) {
            let cause = format!("extension `{}`: `{}` is not C or C++", module.name, source.display());
            return Err(Error::failed(cause).with_hint(
                "`sources` takes .c, .cc, .cpp and .cxx files; run `cython` on a .pyx file first",
            ));
        }
        Ok(Self { module, root, sources: sources.into_iter().collect() })
    }

    /// One job for each source. `python` are the flags that find and configure `Python.h`.
    pub fn jobs(&self, compiler: &Compiler, python: &[OsString]) -> Vec<Job> {
        let module = self.module;
        // What setuptools gives every extension, and so what sources are written for.
        let mut common: Vec<OsString> = vec!["-DNDEBUG".into(), "-fno-strict-overflow".into()];
        for folder in &module.include_dirs {
            common.extend(["-I".into(), Path::new(".").join(folder).into()]);
        }
        common.extend_from_slice(python);
        common.extend(module.define_macros.iter().map(|parts| format!("-D{}", parts.join("=")).into()));
        let job = |source: &PathBuf| {
            let mut flags = common.clone();
            flags.extend(leniency(compiler, is_cxx(source)).iter().map(OsString::from));
            // gcc ignores the other language's standard in a mixed module; clang refuses it.
            let fits = |flag: &&String| !flag.starts_with("-std=") || flag.contains("++") == is_cxx(source);
            flags.extend(module.extra_compile_args.iter().filter(fits).map(OsString::from));
            Job { folder: self.root.clone(), source: source.clone(), flags, inputs: Inputs::Discovered }
        };
        self.sources.iter().map(job).collect()
    }

    /// Adds what the module needs at the link, besides its objects.
    pub fn add_libraries(&self, link: &mut Link) {
        link.has_cxx |= self.sources.iter().any(|source| is_cxx(source));
        link.flags.extend(self.module.libraries.iter().map(|name| format!("-l{name}").into()));
    }

    /// The function that CPython calls to start the module.
    pub fn init_name(&self) -> String {
        format!("PyInit_{}", self.module.name.rsplit('.').next().unwrap_or_default())
    }

    /// What that function is called in a static program, where `a._speedups` and `b._speedups` may meet.
    pub fn init_symbol(&self) -> String {
        let parts = self.module.name.split('.').map(|part| format!("{}{part}", part.len()));
        format!("post_init_{}", parts.collect::<String>())
    }

    pub fn compile_error(&self, source: &Path, Complaint(output): Complaint) -> Error {
        Error::failed(format!("extension `{}`: cannot compile `{}`", self.module.name, source.display()))
            .with_details(output)
            .with_hint(format!(
                "correct the source, or its `include-dirs` and `define-macros` in pyproject.toml; \
                 the paths above are relative to `{}`",
                self.root.display()
            ))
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

fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    if root.join(pattern).is_file() {
        return vec![pattern.into()];
    }
    let pattern = Path::new(&glob::Pattern::escape(&root.to_string_lossy())).join(pattern);
    let matches = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten();
    matches.map(|path| path.strip_prefix(root).unwrap_or(&path).to_owned()).collect()
}

/// The C source of the table that cpyext imports modules from.
pub fn init_table(extensions: &[Extension]) -> String {
    let declare = |extension: &Extension| format!("void *{}(void);\n", extension.init_symbol());
    let row = |extension: &Extension| {
        format!("    {{\"{}\", {}}},\n", extension.module.name, extension.init_symbol())
    };
    format!(
        "{}const struct post_inittab_entry {{\n    const char *name;\n    void *(*init)(void);\n}} \
         post_inittab[] = {{\n{}    {{0, 0}},\n}};\n",
        extensions.iter().map(declare).collect::<String>(),
        extensions.iter().map(row).collect::<String>()
    )
}
