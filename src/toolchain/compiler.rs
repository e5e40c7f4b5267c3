//! Which C compiler builds for a target, and the flags that do not depend on the file.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Cache, Key, find};
use crate::error::{Context, Error, Result};
use crate::target::{Format, Linkage, System, Target};

/// The `cc` crate wants a target that it knows. It is asked for no flags, so any one does.
const ANY_TRIPLE: &str = "x86_64-unknown-linux-gnu";

/// The user's choices that reach the C compiler.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// A compiler to use in place of zig.
    pub cc: Option<PathBuf>,
    pub cflags: Vec<String>,
    pub cpu: Option<String>,
    pub debug: bool,
    pub is_static: bool,
    pub prefers_size: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Family {
    Zig,
    Clang,
    Gcc,
}

pub struct Compiler {
    pub target: &'static Target,
    pub settings: Settings,
    family: Family,
    program: PathBuf,
    /// Arguments that belong to the program, as in `CC="ccache gcc -m64"`, and zig's target.
    leading: Vec<OsString>,
    /// The target file's, `CFLAGS`, then `--cflags`.
    user_flags: Vec<OsString>,
}

impl Compiler {
    /// `--cc` if given, else the target's own, else zig, else for the host's own target the system's.
    pub fn find(target: &'static Target, mut settings: Settings, cache: &Cache) -> Result<Self> {
        settings.cpu = settings.cpu.or_else(|| target.cpu.clone());
        if let Some(name) = target.cc.as_ref().filter(|_| settings.cc.is_none()) {
            let program = find::program(name).ok_or_else(|| {
                Error::failed(format!("cannot find `{}`, the C compiler of {}", name.display(), target.name))
                    .with_hint(
                        "in the target file, `cc` is one program: on PATH, or by a path from that file",
                    )
            })?;
            settings.is_static |= target.linkage == Linkage::Static;
            return Self::configure(target, settings, Some(&program), false, cache);
        }
        if let Some(name) = &settings.cc {
            let program = find::program(name).ok_or_else(|| {
                Error::usage(format!("cannot find the C compiler `{}`", name.display())).with_hint(
                    "give `--cc` one program, and its flags to `--cflags`; or leave it out to use zig",
                )
            })?;
            return Self::configure(target, settings, Some(&program), false, cache);
        }
        if let Some(zig) = find::zig()? {
            return Self::configure(target, settings, Some(&zig), true, cache);
        }
        let no_zig = |why: &str| Error::failed(format!("cannot find zig, {why}")).with_hint(find::GET_ZIG);
        // The system's compiler knows one C library, of one version.
        if !Target::host(Linkage::Dynamic).is_ok_and(|host| std::ptr::eq(host, target)) {
            return Err(no_zig(&format!("which builds for {}", target.name)));
        }
        Self::system(target, settings, cache)?.ok_or_else(|| no_zig("nor a C compiler in `CC` or named `cc`"))
    }

    /// The compiler in `CC`, or `cc`.
    pub fn system(target: &'static Target, settings: Settings, cache: &Cache) -> Result<Option<Self>> {
        let compiler = Self::configure(target, settings, None, false, cache)?;
        Ok(find::program(&compiler.program).map(|program| Self { program, ..compiler }))
    }

    fn configure(
        target: &'static Target,
        settings: Settings,
        program: Option<&Path>,
        is_zig: bool,
        cache: &Cache,
    ) -> Result<Self> {
        if settings.cpu.as_deref() == Some("native") && !target.is_native() {
            return Err(Error::usage(format!(
                "`--cpu native` means this machine, which is not {}",
                target.name
            ))
            .with_hint("name the target's CPU, or leave `--cpu` out"));
        }
        let scratch = cache.scratch()?;
        let mut build = cc::Build::new();
        build.target(ANY_TRIPLE).host(ANY_TRIPLE).opt_level(2).debug(false);
        build.out_dir(scratch.path()).no_default_flags(true).inherit_rustflags(false).warnings(false);
        build
            .cargo_metadata(false)
            .cargo_warnings(false)
            .cargo_output(false)
            .emit_rerun_if_env_changed(false);
        if let Some(program) = program {
            build.compiler(program);
        }
        let tool = build.try_get_compiler().cannot("use", program.unwrap_or(Path::new("cc")))?;
        let command = tool.to_command();
        let leading_count = command.get_args().len().saturating_sub(tool.args().len());
        let mut leading: Vec<OsString> = command.get_args().take(leading_count).map(OsString::from).collect();
        leading.extend(target.zig.iter().filter(|_| is_zig).map(|name| format!("--target={name}").into()));
        // `cc` offers all warnings or none, and `-w` would hide a call to an undeclared function from gcc.
        let environment_flags = tool.args().iter().filter(|flag| *flag != "-w").cloned();
        let user_flags = target
            .cflags
            .iter()
            .map(OsString::from)
            .chain(environment_flags)
            .chain(settings.cflags.iter().map(OsString::from))
            .collect();
        let system_family = if tool.is_like_clang() { Family::Clang } else { Family::Gcc };
        let family = if is_zig { Family::Zig } else { system_family };
        Ok(Self { target, settings, family, program: command.get_program().into(), leading, user_flags })
    }

    pub fn is_zig(&self) -> bool {
        self.family == Family::Zig
    }

    pub fn is_clang(&self) -> bool {
        self.family != Family::Gcc
    }

    /// Whether an executable may load musl. Its flags and libraries decide whether zig makes it do so.
    pub(super) fn may_load_musl(&self) -> bool {
        let is_dynamic = self.target.system == System::Linux && self.target.linkage == Linkage::Dynamic;
        self.is_zig() && is_dynamic && !self.target.zig_links_glibc()
    }

    pub fn has_user_flags(&self) -> bool {
        self.user_flags.len() > self.target.cflags.len()
    }

    /// Whether the user's flags make the compiler read headers that postc does not know of.
    pub fn user_flags_name_files(&self) -> bool {
        self.user_flags.iter().any(|flag| flag.as_encoded_bytes().to_ascii_lowercase().starts_with(b"-i"))
    }

    /// What the compiler's output depends on, besides its flags and sources.
    pub fn identity(&self) -> Key {
        let stamp = fs::metadata(&self.program).ok().map(|file| (file.len(), file.modified().ok()));
        let search_paths = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];
        let key = Key::new().with_all([&self.program]).with_all(&self.leading).with(format!("{stamp:?}"));
        let key = key.with_all(search_paths.map(|name| env::var_os(name).unwrap_or_default()));
        if self.settings.cpu.as_deref() != Some("native") {
            return key;
        }
        // A home folder, and so the cache, may be shared by machines with different CPUs.
        let cpu = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        key.with(
            cpu.lines().find(|line| line.starts_with("flags") || line.starts_with("Features")).unwrap_or(""),
        )
    }

    /// The compiler with no flags yet. It keeps its own temporary files in `scratch`.
    pub fn command(&self, is_cxx: bool, scratch: &Path, cache: &Cache) -> Command {
        let mut command = Command::new(&self.program);
        if self.is_zig() {
            command.arg(if is_cxx { "c++" } else { "cc" }).env("ZIG_LOCAL_CACHE_DIR", scratch);
            if ["ZIG_GLOBAL_CACHE_DIR", "XDG_CACHE_HOME", "HOME"]
                .iter()
                .all(|name| env::var_os(name).is_none())
            {
                command.env("ZIG_GLOBAL_CACHE_DIR", cache.root().join("zig"));
            }
        }
        // Some messages are read by postc, so they must be in English.
        command.args(&self.leading).env("LC_ALL", "C");
        command
    }

    /// A command that makes one object of several, keeping what the symbols in `roots` reach.
    pub fn partial_link(&self, roots: &[String]) -> Command {
        let mut command = Command::new(&self.program);
        let roots = roots.iter().map(|root| format!("--undefined={root}"));
        let flags = roots.chain(["--gc-sections".to_owned()]);
        if self.is_zig() {
            command.args(["ld.lld", "-r"]).args(flags);
        } else {
            command
                .args(&self.leading)
                .args(["-r", "-nostdlib"])
                .args(flags.map(|flag| format!("-Wl,{flag}")));
        }
        command
    }

    pub fn archiver(&self) -> Command {
        let mut command = Command::new(if self.is_zig() { &self.program } else { Path::new("ar") });
        command.args(self.is_zig().then_some("ar"));
        command
    }

    /// The tool that makes import libraries. MinGW's is named like its compiler.
    pub fn dlltool(&self) -> Command {
        if !self.is_zig() {
            let name = self.program.file_name().unwrap_or_default().to_string_lossy();
            let prefix = name.rfind("mingw32-").map_or("", |at| &name[..at + "mingw32-".len()]);
            return Command::new(self.program.with_file_name(format!("{prefix}dlltool")));
        }
        let machine = match &*self.target.arch {
            "aarch64" => "arm64",
            "x86" => "i386",
            _ => "i386:x86-64",
        };
        let mut command = Command::new(&self.program);
        command.args(["dlltool", "-m", machine]);
        command
    }

    /// All flags for one object: the common ones, then `own`, then the user's.
    pub fn compile_flags(&self, own: &[OsString]) -> Vec<OsString> {
        let mut flags =
            vec!["-ffunction-sections", "-fdata-sections", "-fno-math-errno", "-ffp-contract=off"];
        flags.extend(match (self.settings.debug, self.family) {
            (true, Family::Zig) => &["-g", "-O0", "-fno-sanitize=undefined"][..],
            (true, _) => &["-g", "-O0"],
            // zig turns `-O3` into `-O2`.
            (false, Family::Zig) => &["-O2", "-Xclang", "-O3", "-g0", "-fomit-frame-pointer", "-DNDEBUG"],
            (false, _) => &["-O3", "-DNDEBUG"],
        });
        // Otherwise the debug information would be in a second file.
        flags.extend((self.settings.debug && self.target.system == System::Windows).then_some("-gdwarf"));
        // Otherwise it gets a copy of `environ` that musl never sets, since zig's stub lacks the aliases.
        flags.extend(self.may_load_musl().then_some("-fPIC"));
        flags.extend(if self.settings.prefers_size {
            self.size_words(self.settings.prefers_size)
        } else {
            &[]
        });
        flags.extend(self.target.zig_flags.iter().filter(|_| self.is_zig()).map(String::as_str));
        let common = flags.into_iter().map(OsString::from).chain(self.cpu_flag().map(OsString::from));
        common.chain(own.iter().chain(&self.user_flags).cloned()).collect()
    }

    /// The flags that choose the machine and its headers: all that a feature test needs to compile.
    pub fn machine_flags(&self) -> Vec<OsString> {
        // Without it, zig would call for its sanitizer's library.
        let optimised = self.is_zig().then(|| "-O2".into());
        optimised
            .into_iter()
            .chain(self.cpu_flag().map(OsString::from))
            .chain(self.user_flags.iter().cloned())
            .collect()
    }

    /// Flags that, after the common ones, ask for small code.
    pub fn size_flags(&self) -> Vec<OsString> {
        self.size_words(self.settings.prefers_size).iter().map(OsString::from).collect()
    }

    /// For code that seldom runs: the smallest, whatever that costs in time.
    pub fn cold_flags(&self) -> Vec<OsString> {
        self.size_words(true).iter().map(OsString::from).collect()
    }

    fn size_words(&self, prefers_size: bool) -> &'static [&'static str] {
        match (self.settings.debug, self.family, prefers_size) {
            (true, _, _) => &[],
            (false, Family::Zig, true) => &["-Xclang", "-Oz"],
            (false, Family::Zig, false) => &["-Xclang", "-Os"],
            (false, _, _) => &["-Os"],
        }
    }

    fn cpu_flag(&self) -> Option<String> {
        let cpu = self.settings.cpu.as_ref()?;
        // zig writes `x86_64_v3` for gcc's `x86-64-v3`, and features after it as `+aes-avx`.
        let (name, features) = cpu.split_at(cpu.find('+').unwrap_or(cpu.len()));
        Some(match self.family {
            Family::Zig => format!("-mcpu={}{features}", name.replace('-', "_")),
            _ if matches!(&*self.target.arch, "x86_64" | "x86" | "s390x") => {
                format!("-march={}{features}", name.replace('_', "-"))
            }
            _ => format!("-mcpu={}{features}", name.replace('_', "-")),
        })
    }

    /// zig builds the C library again for each change of CPU, optimisation or stripping at the link,
    /// so none of those appears here where postc can strip the output afterwards.
    pub fn link_flags(&self, has_cxx: bool) -> Vec<OsString> {
        let mut flags = Vec::new();
        if self.is_zig() {
            let is_final = matches!(self.target.system.format(), Format::Pe | Format::MachO);
            flags.push("-O2");
            flags.extend((is_final && !self.settings.debug).then_some("-s"));
        } else {
            flags.extend((!self.settings.debug).then_some("-s"));
            flags.extend(
                (self.settings.is_static && self.target.system != System::Macos).then_some("-static"),
            );
            flags.extend(has_cxx.then_some("-lstdc++"));
        }
        flags.extend(self.target.link_flags.iter().map(String::as_str));
        flags.into_iter().map(OsString::from).chain(self.user_flags.iter().cloned()).collect()
    }
}
