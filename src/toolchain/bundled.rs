//! Third-party C that postc carries. Each library is compiled with the engine of its name, once for each target.
//!
//! To add one, pin the crate that has its source in `Cargo.toml`, and list its files in `build.rs`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Credit, Job, Toolchain, Tree};
use crate::error::Result;
use crate::target::System;

pub struct Bundled {
    /// Also its folder in `runtime/engines/`, if postc has C of its own over it.
    pub name: &'static str,
    version: &'static str,
    licence: &'static str,
    tree: fn() -> Tree,
    /// For whatever includes its headers.
    macros: fn(&Toolchain) -> Vec<&'static str>,
}

pub const BUNDLED: [Bundled; 2] = [
    Bundled { name: "zlib", version: "1.4", licence: "Zlib", tree: Tree::zlib, macros: zlib_macros },
    Bundled {
        name: "sqlite",
        version: "3.55.0",
        licence: "blessing",
        tree: Tree::sqlite,
        macros: sqlite_macros,
    },
];

fn sqlite_macros(_: &Toolchain) -> Vec<&'static str> {
    // It is one large file, which each link would otherwise optimise again.
    let options = "-Os -fno-lto -DHAVE_USLEEP -DSQLITE_ENABLE_FTS4 -DSQLITE_ENABLE_FTS5 -DSQLITE_ENABLE_RTREE \
                   -DSQLITE_ENABLE_MATH_FUNCTIONS -DSQLITE_OMIT_DEPRECATED -DSQLITE_OMIT_LOAD_EXTENSION";
    options.split(' ').collect()
}

fn zlib_macros(toolchain: &Toolchain) -> Vec<&'static str> {
    // An extension may bring a zlib of its own, so these have other names. Nothing here needs files or `malloc`.
    let mut macros = vec!["-DZ_PREFIX", "-DZ_SOLO", "-DHAVE_MEMCPY", "-include", "string.h"];
    let compiler = &toolchain.compiler;
    if compiler.settings.prefers_size || compiler.target.system == System::None {
        // One table for CRC-32, and not nine.
        macros.push("-DZ_TESTW=");
    } else {
        macros.extend(["-DZ_U4=unsigned", "-DZ_U8=__UINT64_TYPE__"]);
    }
    macros
}

/// For a package whose build links the system's library of that name, which a target may not have.
pub static FOR_EXTENSIONS: [Bundled; 1] =
    [Bundled { name: "yaml", version: "0.2.2", licence: "MIT", tree: Tree::yaml, macros: yaml_macros }];

fn yaml_macros(_: &Toolchain) -> Vec<&'static str> {
    let macros = r#"-DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=2 -DYAML_VERSION_STRING="0.2.2""#;
    macros.split(' ').collect()
}

impl Bundled {
    /// For its own sources, and for those that call it.
    pub fn flags(&self, toolchain: &Toolchain) -> Result<Vec<OsString>> {
        let headers = ["-I".into(), (self.tree)().unpack(&toolchain.cache)?.into()];
        Ok(headers.into_iter().chain((self.macros)(toolchain).into_iter().map(OsString::from)).collect())
    }

    pub fn jobs(&self, toolchain: &Toolchain, flags: &[OsString]) -> Result<Vec<Job>> {
        (self.tree)().jobs(&toolchain.cache, &[flags, &self.flags(toolchain)?].concat(), |_| true)
    }

    /// Its C files, for compiling as part of something else.
    pub fn files(&self, toolchain: &Toolchain) -> Result<Vec<PathBuf>> {
        Ok(self.jobs(toolchain, &[])?.into_iter().map(|job| job.folder.join(job.source)).collect())
    }

    pub fn credit(&self) -> Credit {
        let [package, version, licence] =
            [self.name, self.version, self.licence].map(|it| Some(it.to_owned()));
        Credit { module: self.name.into(), package, version, licence }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_is_credited_with_the_version_that_is_pinned() {
        let [zlib, sqlite] = &super::BUNDLED;
        for (library, header, name) in
            [(zlib, "zlib.h", "ZLIB_VERSION"), (sqlite, "sqlite3.h", "SQLITE_VERSION")]
        {
            let tree = (library.tree)();
            let text = String::from_utf8_lossy(tree.text(header).unwrap());
            let wanted = ["#define", name, &format!("{:?}", library.version)];
            assert!(text.lines().any(|line| line.split_whitespace().eq(wanted)), "{name}");
        }
    }
}
