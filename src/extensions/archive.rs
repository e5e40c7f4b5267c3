//! Source archives and pure wheels: fetched with pip, checked, and unpacked into the cache for good.

use std::fmt;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use super::{pip, wheel};
use crate::error::{Context, Error, Result};
use crate::toolchain::Cache;
use crate::toolchain::process::{self, Complaint};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Sdist,
    /// One with no native code, which suits every target.
    Wheel,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Archive {
    pub form: Form,
    /// `name==version`
    pub requirement: String,
    pub sha256: String,
}

/// Whether it has only ASCII letters, digits and `others`, and does not start like an option.
pub fn is_word(text: &str, others: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
}

/// Whether it is `name==version`.
fn is_pin(text: &str) -> bool {
    text.split_once("==").is_some_and(|(name, version)| is_word(name, "._-") && is_word(version, "._-+!"))
}

/// The one spelling that an index knows a project by.
pub fn normalized(project: &str) -> String {
    project.trim().to_lowercase().replace(['_', '.'], "-")
}

fn checksum(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if *self == Self::Sdist { "source archive" } else { "pure-Python wheel" })
    }
}

impl Archive {
    pub fn new(form: Form, requirement: &str, sha256: &str) -> Self {
        let requirement = requirement.split_whitespace().collect();
        Self { form, requirement, sha256: sha256.to_ascii_lowercase() }
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        if !is_pin(&self.requirement) {
            return Some("it must name one version, such as `markupsafe==3.0.4`");
        }
        let is_digest = self.sha256.len() == 64 && self.sha256.bytes().all(|byte| byte.is_ascii_hexdigit());
        (!is_digest).then_some("`sha256` must be 64 hexadecimal digits")
    }

    /// The name is part of it, so that a new version with the old checksum is not served the old files.
    pub fn folder(&self, cache: &Cache) -> PathBuf {
        let kind = if self.form == Form::Sdist { "sdists" } else { "wheels" };
        cache.path(kind, format!("{}-{}", self.requirement.replace("==", "-"), self.sha256))
    }

    pub fn fetch(&self, cache: &Cache) -> Result<()> {
        cache.ensure(&self.folder(cache), |staged| {
            let activity = format!("fetching {} with pip; later builds will not need to", self.requirement);
            let fetch = || download(self.form, &self.requirement, Some(self), &staged.with_file_name(""));
            let file = process::with_progress(&activity, fetch)?;
            let actual = checksum(&fs::read(&file).cannot("read", &file)?);
            if actual != self.sha256 {
                return Err(self.wrong_checksum(&actual));
            }
            unpack_as(self.form, &file, staged)
        })
    }

    /// Fetches that form of `name==version` into the cache.
    pub fn find(form: Form, requirement: &str, cache: &Cache) -> Result<Self> {
        let (scratch, activity) = (cache.scratch()?, format!("fetching the {form} of {requirement}"));
        let file = process::with_progress(&activity, || download(form, requirement, None, scratch.path()))?;
        Self::adopt(form, &file, cache)
    }

    /// Puts a file that pip has downloaded into the cache.
    pub fn adopt(form: Form, file: &Path, cache: &Cache) -> Result<Self> {
        let (scratch, name) = (cache.scratch()?, Path::new(file.file_name().unwrap_or_default()));
        let staged = &scratch.path().join("entry");
        unpack_as(form, file, staged)?;
        let metadata = if form == Form::Sdist { staged.join("PKG-INFO") } else { wheel::metadata(staged) };
        let metadata = fs::read(metadata).cannot("find the version in", name)?;
        let metadata = String::from_utf8_lossy(&metadata);
        let field = |start| metadata.lines().find_map(|line| line.strip_prefix(start)).unwrap_or_default();
        let requirement = format!("{}=={}", normalized(field("Name:")), field("Version:"));
        let archive = Self::new(form, &requirement, &checksum(&fs::read(file).cannot("read", file)?));
        archive.fault().map_or(Ok(()), Err).cannot("use", name)?;
        cache.publish(staged, &archive.folder(cache))?;
        Ok(archive)
    }

    fn wrong_checksum(&self, actual: &str) -> Error {
        Error::failed(format!("the {} of {} has the wrong SHA-256 checksum", self.form, self.requirement))
            .with_details(format!("expected {}\n   found {actual}", self.sha256))
            .with_hint(
                "if you changed the version, update `sha256` in pyproject.toml; if not, distrust the archive",
            )
    }
}

/// pip runs a source archive's build script to read its metadata, so it is given the checksum too if that is
/// known, which it checks first.
fn download(form: Form, requirement: &str, known: Option<&Archive>, scratch: &Path) -> Result<PathBuf> {
    let (list, downloads) = (scratch.join("requirements.txt"), scratch.join("downloads"));
    let hash = known.map(|archive| format!(" --hash=sha256:{}", archive.sha256)).unwrap_or_default();
    fs::write(&list, format!("{requirement}{hash}\n")).cannot("write", &list)?;
    let mut pip = pip::command("download", scratch)?;
    match form {
        Form::Sdist => pip.args(["--no-binary", requirement.split("==").next().unwrap_or_default()]),
        Form::Wheel => pip.args(["--only-binary", ":all:", "--platform", "any", "--python-version", "3.12"]),
    };
    pip.args(["--no-deps", "--requirement"]).arg(&list).arg("--dest").arg(&downloads);
    if let Err(Complaint(output)) = process::run(&mut pip)? {
        let mut words = output.split_whitespace().skip_while(|&word| word != "Got");
        return Err(match known.zip(words.nth(1).filter(|digest| digest.len() == 64)) {
            Some((archive, actual)) => archive.wrong_checksum(actual),
            None => Error::failed(format!("pip cannot fetch the {form} of {requirement}"))
                .with_details(output)
                .with_hint("check the name, the version and the network; only the first build needs it"),
        });
    }
    let archive = fs::read_dir(&downloads).cannot("read", &downloads)?.flatten().next();
    archive.map(|file| file.path()).ok_or("pip left nothing there").cannot("find an archive in", &downloads)
}

fn unpack_as(form: Form, file: &Path, destination: &Path) -> Result<()> {
    match form {
        Form::Sdist => unpack(&fs::read(file).cannot("read", file)?, destination)
            .cannot("unpack", Path::new(file.file_name().unwrap_or_default())),
        Form::Wheel => wheel::unpack(file, destination),
    }
}

/// Unpacks the one folder that an sdist holds as `destination`.
fn unpack(archive: &[u8], destination: &Path) -> io::Result<()> {
    if !archive.starts_with(b"\x1f\x8b") {
        return Err(io::Error::other(
            "it is not a .tar.gz archive; unpack it and list its files as `sources`",
        ));
    }
    let staging = destination.with_file_name("unpacked");
    fs::create_dir(&staging)?;
    let mut archive = tar::Archive::new(flate2::read::MultiGzDecoder::new(archive));
    for entry in archive.entries()? {
        let mut entry = entry?;
        let (kind, path) = (entry.header().entry_type(), entry.path()?.into_owned());
        let link = entry.link_name()?.filter(|_| kind.is_symlink()).map(|link| path.with_file_name(&*link));
        if !stays_inside(&path) || link.is_some_and(|link| !stays_inside(&link)) {
            return Err(io::Error::other(format!("its entry `{}` leads out of the archive", path.display())));
        }
        // `unpack_in` also refuses to write through a link that leads out.
        if kind.is_file() || kind.is_symlink() || kind.is_hard_link() {
            entry.unpack_in(&staging)?;
        }
    }
    match fs::read_dir(&staging)?.collect::<io::Result<Vec<_>>>()?.as_slice() {
        [root] if root.file_type()?.is_dir() => fs::rename(root.path(), destination),
        _ => Err(io::Error::other("it does not hold exactly one folder")),
    }
}

fn stays_inside(path: &Path) -> bool {
    let step = |depth: usize, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1).filter(|&depth| depth > 0),
        Component::RootDir | Component::Prefix(_) => None,
    };
    path.components().try_fold(0, step).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Unpacks an archive of empty files and of links, given as `(path, link target)`.
    fn unpacked(entries: &[(&str, Option<&str>)]) -> io::Result<tempfile::TempDir> {
        let mut archive =
            tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
        for (path, link) in entries {
            let mut header = tar::Header::new_gnu();
            header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
            header.set_size(0);
            header.set_mode(0o644);
            if let Some(link) = link {
                header.set_entry_type(tar::EntryType::Symlink);
                header.set_link_name(link)?;
            }
            header.set_cksum();
            archive.append(&header, io::empty())?;
        }
        let folder = tempfile::tempdir()?;
        unpack(&archive.into_inner()?.finish()?, &folder.path().join("root")).map(|()| folder)
    }

    #[test]
    fn the_top_folder_becomes_the_root() {
        let folder = unpacked(&[("p-1/src/a.c", None), ("p-1/lib/b.c", Some("../src/a.c"))]).unwrap();
        assert!(folder.path().join("root/lib/b.c").is_file());
    }

    #[test]
    fn entries_that_lead_out_are_refused() {
        for entry in
            [("../a.c", None), ("p-1/../../a.c", None), ("p-1/a", Some("../../b")), ("p-1/a", Some("/"))]
        {
            assert!(unpacked(&[entry]).unwrap_err().to_string().contains("leads out"), "{entry:?}");
        }
    }
}
