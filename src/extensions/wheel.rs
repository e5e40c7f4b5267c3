//! A wheel's files, as they are installed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::discover::files_under;
use crate::error::{Context, Result};
use crate::toolchain::find;
use crate::toolchain::process::{self, Complaint};

/// Native files are left out, since postc builds its own.
pub fn unpack(wheel: &Path, site: &Path) -> Result<()> {
    let (mut unzip, name) = (Command::new(find::python()?), Path::new(wheel.file_name().unwrap_or_default()));
    unzip.args(["-I", "-S", "-X", "utf8", "-m", "zipfile", "-e"]).args([wheel, site]);
    let last_line = |Complaint(output)| String::from(output.lines().last().unwrap_or_default());
    process::run(&mut unzip)?.map_err(last_line).cannot("unpack", name)?;
    files_under(site).iter().try_for_each(|file| install(file, site)).cannot("unpack", name)
}

fn install(file: &Path, site: &Path) -> io::Result<()> {
    if file.extension().is_some_and(|suffix| suffix == "so" || suffix == "pyd") {
        return fs::remove_file(site.join(file));
    }
    // `NAME.data/purelib/` and `NAME.data/platlib/` are other names for the root.
    let mut parts = file.iter();
    if parts.next().is_some_and(|top| top.as_encoded_bytes().ends_with(b".data"))
        && parts.next().is_some_and(|kind| kind == "purelib" || kind == "platlib")
    {
        let place = site.join(parts.as_path());
        fs::create_dir_all(place.with_file_name(""))?;
        fs::rename(site.join(file), place)?;
    }
    Ok(())
}

fn names_in(site: &Path) -> Vec<String> {
    let entries = fs::read_dir(site).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// The file with its name, version and licence.
pub fn metadata(site: &Path) -> PathBuf {
    let folder = names_in(site).into_iter().find(|name| name.ends_with(".dist-info"));
    site.join(folder.unwrap_or_default()).join("METADATA")
}

/// Its top-level packages and modules of Python.
pub fn top_level(site: &Path) -> Vec<String> {
    let module = |name: String| match name.strip_suffix(".py") {
        Some(stem) => Some(stem.to_owned()),
        None => site.join(&name).is_dir().then_some(name),
    };
    let is_name = |name: &String| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    names_in(site).into_iter().filter_map(module).filter(is_name).collect()
}
