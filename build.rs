//! Finds what is embedded in postc: its own folders, and the C libraries that pinned crates carry.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// For each library: the type that holds it in `src/toolchain/embedded.rs`, its crate, its folder there, and its files.
const THIRD_PARTY: [(&str, &str, &str, &str); 3] = [
    ("Sqlite", "libsqlite3-sys", "sqlite3", "sqlite3.c sqlite3.h"),
    (
        "Yaml",
        "libyaml-sys",
        "libyaml",
        "LICENSE include/yaml.h src/api.c src/dumper.c src/emitter.c src/loader.c src/parser.c src/reader.c \
     src/scanner.c src/writer.c src/yaml_private.h",
    ),
    (
        "Zlib",
        "libz-sys",
        "src/zlib",
        "LICENSE adler32.c crc32.c crc32.h deflate.c deflate.h inffast.c inffast.h inffixed.h inflate.c inflate.h \
     inftrees.c inftrees.h trees.c trees.h zconf.h zlib.h zutil.c zutil.h",
    ),
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=Cargo.lock");
    // A release build embeds these folders, and must notice a file that is added to one. A debug build
    // reads them from the checkout when it runs, unless it has the feature `embed`.
    let is_set = |name| env::var_os(name).is_some();
    if !is_set("CARGO_CFG_DEBUG_ASSERTIONS") || is_set("CARGO_FEATURE_EMBED") {
        for folder in ["cpyext", "runtime", "stdlib", "targets"] {
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    let (out, packages) = (PathBuf::from(env::var_os("OUT_DIR").unwrap()), packages());
    let mut declarations = String::new();
    for (name, package, folder, files) in THIRD_PARTY {
        let (from, to) = (folder_of(&packages, package).join(folder), out.join("third-party").join(name));
        _ = fs::remove_dir_all(&to);
        fs::create_dir_all(&to).unwrap();
        for file in files.split_whitespace() {
            fs::copy(from.join(file), to.join(Path::new(file).file_name().unwrap()))
                .unwrap_or_else(|cause| panic!("{package} has no {file}: {cause}"));
        }
        declarations += &format!("#[derive(Embed)]\n#[folder = {to:?}]\nstruct {name};\n");
    }
    fs::write(out.join("third_party.rs"), declarations).unwrap();
}

/// Cargo fetches each, and holds it to the checksum in `Cargo.lock`.
fn packages() -> Vec<serde_json::Value> {
    let mut command = Command::new(env::var_os("CARGO").unwrap());
    let output = command.args(["metadata", "--format-version=1", "--locked"]).output().unwrap();
    assert!(output.status.success(), "cargo metadata failed: {}", String::from_utf8_lossy(&output.stderr));
    let mut metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    serde_json::from_value(metadata["packages"].take()).unwrap()
}

fn folder_of(packages: &[serde_json::Value], name: &str) -> PathBuf {
    let package = packages.iter().find(|package| package["name"] == name).expect("Cargo.toml lists it");
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("")
}
