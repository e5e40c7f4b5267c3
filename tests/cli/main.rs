//! The `postc` command as a user meets it: artifacts, caching, and bad input.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod building;
mod checking;
mod comparing;
mod extensions;

use std::fs;
use std::path::Path;
use std::process::Command;

use sha2::{Digest, Sha256};
use support::{Project, ROOT, Ran, run, succeeds, variables_of};

const HELLO: &str = "print(\"hello\")\n";
const MANIFEST: &str = "[[tool.postc.ext-modules]]\nname = 'native'\nsources = ['native.c']\n";

impl Project {
    /// A program that imports the extension `native`, whose C file ends with `code`.
    fn with_extension(code: &str) -> Self {
        Self::new("import native\n\nprint(native.value)\n")
            .with("pyproject.toml", MANIFEST)
            .with("native.c", extension("native", code))
    }

    /// A copy of postc with no zig beside it, and only a C compiler and its tools on `PATH`.
    fn postc_without_zig(&self, arguments: &str) -> Command {
        let bin = self.path("bin");
        if fs::create_dir(&bin).is_ok() {
            // Copied by another process: a file that ours has open for writing cannot be run.
            succeeds(Command::new("cp").arg(env!("CARGO_BIN_EXE_postc")).arg(&bin));
            for tool in ["cc", "as", "ld"] {
                std::os::unix::fs::symlink(which::which(tool).unwrap(), bin.join(tool)).unwrap();
            }
        }
        let usual = self.postc(arguments);
        let mut command = Command::new(bin.join("postc"));
        command.args(usual.get_args()).envs(variables_of(&usual));
        command.current_dir(self.0.path()).env("PATH", bin).env_remove("POSTC_ZIG").env_remove("CC");
        command
    }

    /// Puts the extension in an sdist that pip finds in `index/`, and returns the archive's SHA-256.
    fn publish_sdist(&self) -> String {
        let backend = "import os\n\
            def prepare_metadata_for_build_wheel(folder, config_settings=None):\n    \
                os.mkdir(f'{folder}/native-1.0.dist-info')\n    \
                with open(f'{folder}/native-1.0.dist-info/METADATA', 'w') as file:\n        \
                    file.write('Metadata-Version: 2.1\\nName: native\\nVersion: 1.0\\n')\n    \
                return 'native-1.0.dist-info'\n";
        let settings = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n";
        let source = fs::read_to_string(self.path("native.c")).unwrap();
        fs::remove_file(self.path("native.c")).unwrap();
        let mut archive =
            tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
        let stub = "value: int\n";
        for (name, text) in [
            ("backend.py", backend),
            ("pyproject.toml", settings),
            ("native.c", &source),
            ("native.pyi", stub),
        ] {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            header.set_mode(0o644);
            archive.append_data(&mut header, format!("native-1.0/{name}"), text.as_bytes()).unwrap();
        }
        let bytes = archive.into_inner().unwrap().finish().unwrap();
        fs::create_dir(self.path("index")).unwrap();
        fs::write(self.path("index/native-1.0.tar.gz"), &bytes).unwrap();
        Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn with_sdist(self, sha256: &str) -> Self {
        self.with(
            "pyproject.toml",
            format!("{MANIFEST}stub = 'native.pyi'\nsdist = 'native==1.0'\nsha256 = '{sha256}'\n"),
        )
    }

    fn postc_with_own_index(&self, arguments: &str) -> Command {
        let mut command = self.postc(arguments);
        let index = format!("file://{}", self.path("index").display()).replace(' ', "%20");
        command.env("PIP_NO_INDEX", "1").env("PIP_FIND_LINKS", index);
        command
    }
}

/// A module whose attribute `value` is what the C function `value`, which `code` defines, returns.
fn extension(name: &str, code: &str) -> String {
    format!(
        r#"#include <Python.h>
static long value(void);
static struct PyModuleDef definition = {{PyModuleDef_HEAD_INIT, "{name}", NULL, -1}};
PyMODINIT_FUNC PyInit_{name}(void) {{
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddIntConstant(module, "value", value());
    return module;
}}
{code}
"#
    )
}
