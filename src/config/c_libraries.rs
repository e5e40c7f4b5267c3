//! `[[tool.postc.c-libraries]]`: what stands for a library that a program names to `ctypes`.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct CLibrary {
    /// As `find_library` takes it: `sensor`, for `libsensor.so`.
    pub name: String,
    /// With none, it is for each target that no other entry of this name lists.
    pub targets: Vec<String>,
    pub sources: Vec<String>,
    pub include_dirs: Vec<PathBuf>,
    /// Each is `[name]` or `[name, value]`.
    pub define_macros: Vec<Vec<String>>,
    pub extra_compile_args: Vec<String>,
    pub archives: Vec<PathBuf>,
    pub libraries: Vec<String>,
    pub library_dirs: Vec<PathBuf>,
}

pub(super) fn check(all: &[CLibrary]) -> Result<(), String> {
    for (at, library) in all.iter().enumerate() {
        let overlaps = |earlier: &CLibrary| {
            earlier.name == library.name
                && (earlier.targets == library.targets
                    || earlier.targets.iter().any(|it| library.targets.contains(it)))
        };
        let fault = if library.name.is_empty()
            || library.name.contains(['/', '\\'])
            || library.name.contains(".so")
        {
            "`name` must be what `find_library` takes, such as `sensor` for `libsensor.so`"
        } else if library.define_macros.iter().any(|parts| !matches!(parts.len(), 1 | 2)) {
            "each of `define-macros` must be `[\"NAME\"]` or `[\"NAME\", \"value\"]`"
        } else if all[..at].iter().any(overlaps) {
            "it is listed twice for one target"
        } else {
            continue;
        };
        return Err(format!("C library `{}`: {fault}", library.name));
    }
    Ok(())
}
