//! Compiling and linking, through the cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::process::{self, Complaint};
use super::{Cache, Compiler, Key, Record, elf, wasm};
use crate::error::{Context, Error, Result};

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

#[derive(Default)]
pub struct Link {
    pub objects: Vec<PathBuf>,
    pub flags: Vec<OsString>,
    pub has_cxx: bool,
    /// Names for runs of `objects`, each with the position at which it ends.
    pub parts: Vec<(String, usize)>,
    pub record: Record,
}

impl Link {
    /// Names the objects that were added since the last part.
    pub fn end_part(&mut self, name: &str) {
        self.parts.push((name.to_owned(), self.objects.len()));
    }

    fn record_of(&self, linked: &[u8]) -> Vec<u8> {
        self.record.measured(linked, &self.objects, &self.parts).to_json()
    }
}

pub fn is_cxx(source: &Path) -> bool {
    source.extension().is_some_and(|suffix| suffix == "cc" || suffix == "cpp" || suffix == "cxx")
}

impl Toolchain {
    /// A job for text that postc made.
    pub fn generated(&self, name: &str, text: &str, flags: Vec<OsString>) -> Result<Job> {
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
        if let Some(object) = earlier.filter(|object| object.exists()) {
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

    /// Links an executable or a shared library.
    pub fn link(&self, link: &Link) -> Result<Outcome> {
        let compiler = &self.compiler;
        let mut flags = [link.flags.clone(), compiler.link_flags(link.has_cxx)].concat();
        if compiler.is_zig() && compiler.target.name.contains("-linux-gnu") {
            let own = ["-fPIC", "-fno-builtin", "-fno-sanitize=undefined"].map(OsString::from).into();
            match self.compile_job(&self.generated("glibc_math.c", include_str!("glibc_math.c"), own)?)? {
                Ok(object) => flags.insert(0, object.into()),
                complaint => return Ok(complaint),
            }
        }
        let strips = compiler.is_zig() && !compiler.settings.debug;
        let mut key = compiler.identity().with_all(&link.objects).with_all(&flags).with([u8::from(strips)]);
        key = key.with(link.record.to_json());
        // Libraries outside the cache can change unseen, so a link that names any is done each time.
        let is_ours = |flag: &OsString| flag == "-lm" || flag == "-lstdc++";
        if flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"-l") && !is_ours(flag)) {
            key = key.with(format!("{:?}", SystemTime::now()));
        }
        self.make(self.cache.path("linked", key), |staged| {
            let scratch = staged.parent().unwrap_or(staged);
            let output = scratch.join("output");
            let mut command = compiler.command(link.has_cxx, scratch, &self.cache);
            command.args(&link.objects).args(&flags).arg("-o").arg(&output);
            let result = process::with_progress(&self.link_activity(link), || process::run(&mut command))?;
            if result.is_ok() {
                let linked = fs::read(&output).cannot("find the linker's output", &output)?;
                let record = link.record_of(&linked);
                let finished = match wasm::Module::parse(&linked) {
                    Some(module) => module.finish(strips, &record),
                    None => match elf::finish(&linked, strips, &record) {
                        // Another linker may write sections that cannot be copied. Its file is still good.
                        Err(_) if !compiler.is_zig() => linked,
                        finished => finished.cannot("rewrite", &output)?,
                    },
                };
                fs::write(&output, finished).cannot("write", &output)?;
                fs::rename(&output, staged).cannot("find the linker's output", &output)?;
            }
            Ok(result.map(drop))
        })
    }

    /// Makes one object of several, in which only `exports` are global. Two such can share a program.
    pub fn combine(&self, link: &Link, exports: &[String]) -> Result<Outcome> {
        let objects = &link.objects;
        let key = self.compiler.identity().with_all(objects).with_all(exports).with(link.record.to_json());
        self.make(self.cache.path("linked", format!("{key}.o")), |staged| {
            let output = staged.with_file_name("output.o");
            let result =
                process::run(self.compiler.partial_link(exports).args(objects).arg("-o").arg(&output))?;
            if result.is_ok() {
                let record = link.record_of(&fs::read(&output).cannot("read", &output)?);
                elf::keep_global(&output, exports, &record)?;
                fs::rename(&output, staged).cannot("find the linker's output", &output)?;
            }
            Ok(result.map(drop))
        })
    }

    /// A static library whose one member is called after `name`.
    pub fn archive(&self, object: &Path, name: &str) -> Result<PathBuf> {
        let entry = self.cache.path("linked", format!("{}.a", Key::new().with_all([object]).with(name)));
        let archive = self.make(entry, |staged| {
            let member = staged.with_file_name(format!("{name}.o"));
            fs::copy(object, &member).cannot("write", &member)?;
            Ok(process::run(self.compiler.archiver().arg("rcsD").arg(staged).arg(member))?.map(drop))
        })?;
        archive.map_err(|Complaint(output)| Error::failed("cannot make the archive").with_details(output))
    }

    fn link_activity(&self, link: &Link) -> String {
        let target = &self.compiler.target.name;
        if !self.compiler.is_zig() {
            return format!("linking for {target}");
        }
        let libraries = if link.has_cxx { "C and C++ libraries" } else { "C library" };
        format!("building the {libraries} for {target}; this happens once and can take a minute or two")
    }

    fn make(&self, entry: PathBuf, tool: impl FnOnce(&Path) -> Result<Verdict>) -> Result<Outcome> {
        let mut verdict = Ok(());
        self.cache.ensure(&entry, |staged| tool(staged).map(|result| verdict = result))?;
        Ok(verdict.map(|()| entry))
    }
}

/// Whether a tool that did start did its job.
type Verdict = std::result::Result<(), Complaint>;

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
