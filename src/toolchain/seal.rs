//! The checksums that tell a cache entry from a damaged one. A seal has a line for each of the entry's
//! files, and then a checksum of those lines.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// A file's name may hold any other byte.
const LINE_END: u8 = 0;

pub fn of(entry: &Path) -> io::Result<Vec<u8>> {
    let mut names = Vec::new();
    list_files(entry, Path::new(""), &mut names)?;
    of_files(entry, names.iter().map(PathBuf::as_path))
}

/// Files that have been added since are no damage.
pub fn holds(seal: &[u8], entry: &Path) -> bool {
    let mut lines = seal.split(|&byte| byte == LINE_END);
    lines.next_back();
    let names = lines.map(|line| line.splitn(2, |&byte| byte == b' ').nth(1).unwrap_or_default());
    of_files(entry, names.map(|name| Path::new(OsStr::from_bytes(name)))).is_ok_and(|now| now == seal)
}

fn of_files<'a>(entry: &Path, names: impl Iterator<Item = &'a Path>) -> io::Result<Vec<u8>> {
    let mut seal = Vec::new();
    for name in names {
        let path = inside(entry, name);
        let runs = fs::metadata(&path)?.permissions().mode() & 0o100 != 0;
        seal.extend(format!("{}{} ", checksum(&fs::read(&path)?), if runs { "x" } else { "" }).bytes());
        seal.extend(name.as_os_str().as_bytes());
        seal.push(LINE_END);
    }
    seal.extend(checksum(&seal).into_bytes());
    Ok(seal)
}

/// CRC-32 finds accidents, and is quick enough to run on every build.
fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}-{}", crc.sum(), bytes.len())
}

/// An entry that is one file has the empty name.
fn inside(entry: &Path, name: &Path) -> PathBuf {
    if name.as_os_str().is_empty() { entry.to_owned() } else { entry.join(name) }
}

fn list_files(entry: &Path, name: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    let path = inside(entry, name);
    let kind = fs::symlink_metadata(&path)?.file_type();
    if kind.is_file() {
        found.push(name.to_owned());
    } else if kind.is_dir() && !name.ends_with("__pycache__") {
        for child in fs::read_dir(path)? {
            list_files(entry, &name.join(child?.file_name()), found)?;
        }
    }
    Ok(())
}
