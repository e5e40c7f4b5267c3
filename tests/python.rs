//! postc as Python's users get it: the wheel, and with it installed, the pytest files in `tests/python/`.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use support::{ROOT, run, succeeds, tool, zig};
use tempfile::TempDir;

const BUILD: &str = "build --target aarch64-linux-musl --static";

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// maturin packages the binary under test, since a release build would take minutes.
static WHEEL: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = scratch("wheel");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    succeeds(Command::new("strip").arg(env!("CARGO_BIN_EXE_postc")).arg("-o").arg(folder.join("postc")));
    succeeds(
        Command::new(tool("maturin"))
            .args(["build", "--compression-level=1", "--out=dist", "--target-dir=target", "--manifest-path"])
            .arg(Path::new(ROOT).join("Cargo.toml"))
            .env("CARGO", Path::new(ROOT).join("tests/support/built_cargo.py"))
            .envs([("REAL_CARGO", Path::new(env!("CARGO"))), ("BUILT_BINARY", &folder.join("postc"))])
            .current_dir(&folder),
    );
    fs::read_dir(folder.join("dist")).unwrap().next().unwrap().unwrap().path()
});

/// A folder outside the checkout, with empty caches and a `PATH` that has no C compiler.
struct Machine(TempDir);

impl Machine {
    /// It has these programs, and what runs 64-bit Arm's.
    fn with(programs: &[&str]) -> Self {
        let machine = Self(TempDir::new().unwrap());
        fs::create_dir(machine.path("bin")).unwrap();
        fs::create_dir(machine.path("hello")).unwrap();
        for name in programs.iter().chain(&["qemu-aarch64"]) {
            let found = which::which(name).or_else(|_| which::which(format!("{name}-static")));
            std::os::unix::fs::symlink(found.expect(name), machine.path("bin").join(name)).unwrap();
        }
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.path("hello"));
        let leaks =
            ["POSTC_", "PYTHON", "ZIG_", "CARGO_MANIFEST", "LD_LIBRARY_PATH", "CC", "CFLAGS", "VIRTUAL_ENV"];
        for (name, _) in std::env::vars_os() {
            if leaks.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                command.env_remove(name);
            }
        }
        command.env("PATH", std::env::join_paths(["venv/bin", "bin"].map(|name| self.path(name))).unwrap());
        command.envs([("POSTC_CACHE_DIR", self.path("cache")), ("ZIG_GLOBAL_CACHE_DIR", self.path("zig"))]);
        command
    }

    fn output_of(&self, line: &str) -> String {
        let (program, arguments) = line.split_once(' ').unwrap();
        succeeds(&mut self.command(program, arguments))
    }

    fn pip_install(&self) -> Command {
        succeeds(self.command(tool("python"), "-m venv").arg(self.path("venv")));
        self.command("pip", "install --no-compile")
    }

    /// Also watches each file that postc touches, and each command that it starts.
    fn builds_a_new_project(&self) {
        assert_eq!(self.output_of("postc --version"), concat!("postc ", env!("CARGO_PKG_VERSION"), "\n"));
        self.output_of("postc init");
        let options = "--follow-forks --detach-on=execve --trace=%file --string-limit=4096 --output=../files";
        let watched = format!("{options} postc {BUILD}");
        let artifact = succeeds(&mut self.command(which::which("strace").unwrap(), &watched));
        assert_eq!(artifact, "build/aarch64-linux-musl/hello\n");
        assert_eq!(self.output_of(&format!("qemu-aarch64 {artifact} Ada")), "Hello, Ada!\n");

        let files = fs::read_to_string(self.path("files")).unwrap();
        assert!(files.contains("site-packages/ziglang/zig") && files.contains("main.py"));
        let tools = fs::canonicalize(tool("..")).unwrap();
        let from_checkout =
            files.lines().find(|line| line.contains(ROOT) || line.contains(tools.to_str().unwrap()));
        assert_eq!(from_checkout, None);
    }

    fn adds_markupsafe(&self) {
        self.output_of("postc add markupsafe");
        fs::copy(Path::new(ROOT).join("examples/escape/main.py"), self.path("hello/main.py")).unwrap();
    }
}

/// What installing from git compiles: the last commit, unoptimised.
fn from_git(command: &mut Command) -> &mut Command {
    command.env("CARGO_TARGET_DIR", scratch("from-git")).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
}

#[test]
fn the_wheel_alone_is_a_cross_compiler() {
    let machine = Machine::with(&[]);
    succeeds(machine.pip_install().arg(&*WHEEL));
    machine.builds_a_new_project();
    let listing = machine.output_of("pip show --files --verbose postc");
    for part in ["licenses/LICENSE-MIT", "licenses/LICENSE-APACHE", "postc/py.typed", "Typing :: Typed"] {
        assert!(listing.contains(part), "{part} in {listing}");
    }
}

#[test]
#[ignore = "compiles postc"]
fn pip_installs_from_git_with_no_c_compiler() {
    let machine = Machine::with(&["git", "cargo", "rustc"]);
    succeeds(from_git(&mut machine.pip_install()).arg(format!("git+file://{ROOT}")));
    machine.builds_a_new_project();
    machine.adds_markupsafe();
    let artifact = machine.output_of(&format!("postc {BUILD}"));
    assert!(machine.output_of(&format!("qemu-aarch64 {artifact} R&D")).contains("<li>R&amp;D</li>"));
}

#[test]
#[ignore = "compiles all of cpyext"]
fn uv_installs_a_tool_that_can_add_an_extension() {
    let machine = Machine::with(&[]);
    let places = [("UV_TOOL_DIR", machine.path("tools")), ("UV_TOOL_BIN_DIR", machine.path("bin"))];
    succeeds(
        machine.command(tool("uv"), "tool install --python").arg(tool("python")).arg(&*WHEEL).envs(places),
    );
    machine.output_of("postc init");
    machine.adds_markupsafe();
    assert!(machine.output_of("postc run -- R&D").contains("<li>R&amp;D</li>"));
}

#[test]
#[ignore = "compiles postc"]
fn cargo_installs_from_git_and_postc_says_how_to_get_zig() {
    let machine = Machine::with(&[]);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["install", "--locked", "--git", &format!("file://{ROOT}"), "--root"]).arg(machine.path(""));
    succeeds(from_git(&mut cargo).current_dir(machine.path("")));
    machine.output_of("postc init");
    assert_eq!(machine.output_of("postc check"), "");
    let ran = run(&mut machine.command("postc", BUILD));
    assert!(ran.code == Some(1) && ran.stderr.contains("pip install ziglang==0.15.2"), "{ran}");
}

/// Runs pytest in a new environment that has the wheel, and sees the pinned tools.
fn pytest(arguments: &[&str]) {
    let venv = TempDir::new().unwrap();
    let (bin, site) = (venv.path().join("bin"), "lib/python3.12/site-packages");
    succeeds(Command::new(tool("python")).args(["-m", "venv", "--without-pip"]).arg(venv.path()));
    fs::write(venv.path().join(site).join("tools.pth"), tool("..").join(site).to_str().unwrap()).unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([bin.clone()].into_iter().chain(std::env::split_paths(&path))).unwrap();
    let python = || {
        let mut python = Command::new(bin.join("python"));
        let cache = std::env::var_os("POSTC_CACHE_DIR").unwrap_or_else(|| scratch("cache").into());
        python.env("PATH", &path).env("POSTC_CACHE_DIR", cache).env("POSTC_WHEEL", &*WHEEL);
        python.env("POSTC_ZIG", std::env::var_os("POSTC_ZIG").unwrap_or_else(|| zig().into()));
        python.env_remove("POSTC_PYTHON").current_dir(Path::new(ROOT).join("tests/python")).arg("-B");
        python
    };
    succeeds(python().args(["-m", "pip", "install", "--no-deps"]).arg(&*WHEEL));
    print!("{}", succeeds(python().args(["-m", "pytest"]).args(arguments)));
}

#[test]
fn the_python_package() {
    pytest(&["-m", "not slow", "--ignore=test_manual.py"]);
}

#[test]
fn the_manual() {
    pytest(&["-m", "not slow", "test_manual.py"]);
}

#[test]
#[ignore = "builds for more targets, and installs zig again"]
fn the_slow_parts_of_both() {
    pytest(&["-m", "slow"]);
}
