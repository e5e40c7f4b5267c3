//! Compiling, through the cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::process::{self, Complaint};
use super::{Cache, Compiler, Key, Settings};
use crate::error::{Context, Error, Result};
use crate::target::Target;

/// A file in the cache, or the reason that a tool gave for not making it.
pub type Outcome = std::result::Result<PathBuf, Complaint>;

pub struct Toolchain {
    pub compiler: Compiler,
    pub cache: Cache,
}

/// One source file to compile.
pub struct Job {
    /// The compiler's working folder, which `source` and the flags may be relative to.
    pub folder: PathBuf,
    pub source: PathBuf,
    pub flags: Vec<OsString>,
    pub inputs: Inputs,
}

/// The files that a job reads.
pub enum Inputs {
    /// The key covers all that the flags do not.
    Known(Key),
    /// The compiler lists them, and each is hashed on every build.
    Discovered,
}

pub fn is_cxx(source: &Path) -> bool {
    source.extension().is_some_and(|suffix| suffix == "cc" || suffix == "cpp" || suffix == "cxx")
}

/// A module may be called anything, and zig cannot read back every name from its own records.
fn plain_file_name(name: &str) -> String {
    const LONGEST: usize = 100;
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '.' { c } else { '_' };
    let name: String = name.chars().map(plain).collect();
    name[name.len().saturating_sub(LONGEST)..].to_owned()
}

impl Toolchain {
    pub fn find(target: &'static Target, settings: &Settings, cache: &Cache) -> Result<Self> {
        Ok(Self { compiler: Compiler::find(target, settings.clone(), cache)?, cache: cache.clone() })
    }

    /// A job for text that postc made.
    pub fn generated(&self, name: &str, text: &str, flags: Vec<OsString>) -> Result<Job> {
        let name = &plain_file_name(name);
        let key = Key::new().with(name).with(text);
        let folder = self.cache.path("generated", &key);
        self.cache.ensure(&folder, |staged| {
            fs::create_dir(staged).and_then(|()| fs::write(staged.join(name), text)).cannot("write", staged)
        })?;
        Ok(Job { source: folder.join(name), folder, flags, inputs: Inputs::Known(key) })
    }

    /// Compiles in parallel, and returns an outcome for each job.
    pub fn compile(&self, jobs: &[Job]) -> Result<Vec<Outcome>> {
        let identity = self.compiler.identity();

        let all = || process::parallel_map(jobs, |job| self.compile_one(job, identity.clone()));
        process::with_progress(&self.compile_activity(), all).into_iter().collect()
    }

    pub fn compile_activity(&self) -> String {
        format!("compiling for {}; what does not change is kept", self.compiler.target.name)
    }

    pub fn compile_job(&self, job: &Job) -> Result<Outcome> {
        self.compile_one(job, self.compiler.identity())
    }

    /// Tells a fault in the compiler's set-up from one in a source file, by compiling next to nothing.
    pub fn check_compiler(&self) -> Result<()> {
        let probe = self.generated("probe.c", "extern int probe;\n", Vec::new())?;
        let Err(Complaint(output)) = self.compile_job(&probe)? else {
            return Ok(());
        };
        Err(Error::failed("the C compiler fails even on an empty file")
            .with_details(output)
            .with_hint("check `--cpu`, `--cflags`, `--cc` and the variables CC, CFLAGS and POSTC_ZIG"))
    }

    fn compile_one(&self, job: &Job, identity: Key) -> Result<Outcome> {
        let flags = self.compiler.compile_flags(&job.flags);
        let key = identity.with_all(&flags).with_all([&job.source.file_name().unwrap_or_default()]);
        // The user's flags can bring in headers of the user's own.
        let reads_more = self.compiler.user_flags_name_files();
        match &job.inputs {
            Inputs::Known(inputs) if !reads_more => {
                let object = self.cache.path("objects", format!("{}.o", key.with(inputs.to_string())));
                self.make(object, |staged| self.run_compiler(job, &flags, staged))
            }
            _ => self.compile_discovering(job, flags, key.with_all([&job.folder, &job.source])),
        }
    }

    /// Keeps two entries: under `key`, the files that the last run read; under their contents, the object.
    fn compile_discovering(&self, job: &Job, mut flags: Vec<OsString>, key: Key) -> Result<Outcome> {
        let object_for = |rule: &str| {
            let hash =
                |key: Key, file: String| Some(key.with(&file).with(fs::read(job.folder.join(file)).ok()?));
            let key = prerequisites(rule).into_iter().try_fold(key.clone(), hash)?;
            Some(self.cache.path("objects", format!("{key}.o")))
        };
        let list = self.cache.path("inputs", &key);
        let earlier = fs::read_to_string(&list).ok().and_then(|rule| object_for(&rule));
        if let Some(object) = earlier.filter(|object| self.cache.has(object)) {
            return Ok(Ok(object));
        }

        let scratch = self.cache.scratch()?;
        let (staged, staged_list) = (scratch.path().join("entry"), scratch.path().join("inputs.d"));
        flags.extend(["-MMD".into(), "-MF".into(), staged_list.clone().into()]);
        let started = SystemTime::now();
        if let Err(complaint) = self.run_compiler(job, &flags, &staged)? {
            return Ok(Err(complaint));
        }
        let rule = fs::read_to_string(&staged_list).unwrap_or_default();
        let object = object_for(&rule);
        let was_edited = |file: &String| {
            let modified = fs::metadata(job.folder.join(file)).and_then(|file| file.modified());
            modified.is_ok_and(|time| (started..=SystemTime::now()).contains(&time))
        };
        let files = prerequisites(&rule);
        let object = match object.filter(|_| !files.is_empty() && !files.iter().any(was_edited)) {
            Some(object) => {
                self.cache.publish(&staged_list, &list)?;
                object
            }
            // What the object was made from is not known, so it goes where no later build will look.
            None => self.cache.path("objects", format!("{}.o", key.with_all([scratch.path()]))),
        };
        self.cache.publish(&staged, &object)?;
        Ok(Ok(object))
    }

    fn run_compiler(&self, job: &Job, flags: &[OsString], object: &Path) -> Result<Verdict> {
        let scratch = object.parent().unwrap_or(object);
        let output = scratch.join("output.o");
        let mut command = self.compiler.command(is_cxx(&job.source), scratch, &self.cache);
        // The `.` keeps a file whose name starts with `-` or `@` from being an option.
        command.current_dir(&job.folder).args(flags).arg("-c").arg(Path::new(".").join(&job.source));
        let result = process::run(command.arg("-o").arg(&output))?;
        if result.is_ok() {
            fs::rename(&output, object).cannot("find the C compiler's output", &output)?;
        }
        Ok(result.map(drop))
    }

    pub(super) fn make(
        &self,
        entry: PathBuf,
        tool: impl FnOnce(&Path) -> Result<Verdict>,
    ) -> Result<Outcome> {
        let mut verdict = Ok(());
        self.cache.ensure(&entry, |staged| tool(staged).map(|result| verdict = result))?;
        Ok(verdict.map(|()| entry))
    }
}

/// Whether a tool that did start did its job.
pub(super) type Verdict = std::result::Result<(), Complaint>;

/// The files after the colon of the `make` rule that a compiler writes.
pub fn prerequisites(rule: &str) -> Vec<String> {
    let list = rule.split_once(": ").map_or("", |(_, list)| list).replace("\\\n", " ").replace("\\ ", "\0");
    let unescape = |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
    list.split_ascii_whitespace().map(unescape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn make_rules_are_unescaped() {
        let rule = "out.o: a.c my\\ files/b.h \\\n  c\\#$$.h\n";
        assert_eq!(super::prerequisites(rule), ["a.c", "my files/b.h", "c#$.h"]);
    }
}
