//! Every kind of artifact gets the mathematics of its target's C library, and not the copies that zig has.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use object::{Object, ObjectSymbol};
use support::{Project, ROOT, succeeds, tool};

struct Trial {
    project: Project,
    target: &'static str,
    description: toml::Table,
    expected: String,
}

impl Trial {
    fn new(target: &'static str) -> Self {
        let files = fs::read_dir(Path::new(ROOT).join("tests/libraries/mathematics")).unwrap().flatten();
        let project = files.fold(Project::new(""), |project, file| {
            project.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
        });
        let description =
            fs::read_to_string(format!("{ROOT}/targets/{target}.toml")).unwrap().parse().unwrap();
        let expected =
            succeeds(Command::new(tool("python")).args(["-B", "main.py"]).current_dir(project.path("")));
        Self { project, target, description, expected }
    }

    fn build(&self, arguments: &str) {
        self.project.output_of(&format!("build {arguments} --target {}", self.target));
    }

    #[track_caller]
    fn agrees(&self, kind: &str, command: &mut Command) {
        let output = succeeds(command.current_dir(self.project.path("")));
        let number = |line: &str| line.trim_end().split_once(' ').unwrap().1.parse::<f64>().unwrap();
        assert_eq!(output.lines().count(), self.expected.lines().count(), "{output}");
        for (line, wanted) in output.lines().zip(self.expected.lines()) {
            // Thirteen digits are printed.
            let is_near = (number(line) - number(wanted)).abs() <= 2e-12 * number(wanted).abs();
            assert!(is_near, "{kind} for {}: {line}, where CPython has {wanted}", self.target);
        }
    }

    /// Links `main.c` with zig, as a user would, and runs it.
    #[track_caller]
    fn caller_agrees(&self, kind: &str, flags: &[&str]) {
        let mut zig = Command::new(tool("python-zig"));
        zig.args([
            "cc",
            "-O2",
            "-target",
            self.description["zig"].as_str().unwrap(),
            "main.c",
            "-o",
            "caller.exe",
        ]);
        succeeds(zig.args(flags).current_dir(self.project.path("")));
        let runner = &self.description["runner"];
        let is_native =
            !self.description.contains_key("system") && self.target.starts_with(std::env::consts::ARCH);
        let mut command = Command::new("env");
        for (name, value) in runner.get("environment").into_iter().flat_map(|it| it.as_table().unwrap()) {
            command.env(name, value.as_str().unwrap());
        }
        let words = runner["command"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        command.args(words.filter(|_| !is_native)).arg("./caller.exe");
        self.agrees(kind, command.env("LD_LIBRARY_PATH", ".").env("WINEPREFIX", support::wine_prefix()));
    }

    fn executable(&self) -> &Self {
        self.agrees(
            "an executable",
            &mut self.project.postc(&format!("run main.py --target {}", self.target)),
        );
        self
    }

    fn shared(&self) -> &Self {
        if self.target.contains("windows") {
            self.build("lib.py --emit-header");
            self.caller_agrees("a DLL", &["-s", "lib.dll"]);
        } else {
            self.build("lib.py --emit-header -o lib.so");
            self.caller_agrees("a shared library", &["-dynamic", "lib.so"]);
        }
        self
    }

    /// For a target whose loader is not at hand: each function that the file defines asks the loader.
    fn shared_defines_none_of_zigs(&self) -> &Self {
        for kind in ["--shared", "--ext-module"] {
            self.build(&format!("lib.py {kind} -g -o lib.so"));
            let bytes = fs::read(self.project.path("lib.so")).unwrap();
            let file = object::File::parse(&*bytes).unwrap();
            let symbols: Vec<_> = file.symbols().map(|symbol| symbol.name().unwrap()).collect();
            for name in ["exp", "exp2", "log", "log2", "log10", "sin", "cos", "tan", "fmod"] {
                assert!(symbols.contains(&&*format!("{name}.found")), "{name} in {kind} for {}", self.target);
            }
        }
        self
    }

    /// These leave the mathematics to their user's link, which for glibc must not be zig's.
    fn static_library_and_object(&self) -> &Self {
        for file in ["lib.a", "lib.o"] {
            self.build(&format!("lib.py --emit-header -o {file}"));
            if self.target.ends_with("-gnu") {
                let mut cc = Command::new("cc");
                succeeds(cc.args(["main.c", file, "-lm", "-pthread"]).current_dir(self.project.path("")));
                self.agrees(file, &mut Command::new(self.project.path("a.out")));
            } else {
                self.caller_agrees(file, &[file]);
            }
        }
        self
    }

    fn extension_module(&self) -> &Self {
        self.build("lib.py --ext-module");
        // The oracle's glibc stands in for the musl that such a module names.
        let script = "import os, runpy; os.remove('lib.py'); runpy.run_path('main.py')";
        let libc = succeeds(Command::new("cc").arg("-print-file-name=libc.so.6"));
        std::os::unix::fs::symlink(libc.trim_end(), self.project.path("libc.so")).unwrap();
        let mut python = Command::new(tool("python"));
        self.agrees("an extension module", python.args(["-B", "-c", script]).env("LD_LIBRARY_PATH", "."));
        self
    }
}

#[test]
fn this_machine_with_musl() {
    let trial = Trial::new("x86_64-linux-musl");
    let board = "base = 'x86_64-linux-musl'\nlinkage = 'dynamic'\nlink-flags = ['-dynamic']\n";
    fs::write(trial.project.path("board.toml"), board).unwrap();
    trial.agrees("a dynamic executable", &mut trial.project.postc("run main.py --target board.toml"));
    trial.executable().shared().static_library_and_object().extension_module();
}

#[test]
fn this_machine_with_glibc() {
    Trial::new("x86_64-linux-gnu").executable().shared().static_library_and_object().extension_module();
}

#[test]
#[ignore = "costs two runtimes for each target"]
fn other_processors_with_musl() {
    for target in [
        "aarch64-linux-musl",
        "armv7-linux-musleabihf",
        "riscv64-linux-musl",
        "s390x-linux-musl",
        "x86-linux-musl",
    ] {
        Trial::new(target).executable().static_library_and_object().shared_defines_none_of_zigs();
    }
}

#[test]
#[ignore = "costs a C library"]
fn rare_arm_with_glibc() {
    Trial::new("aarch64-linux-gnu").executable().shared();
}

#[test]
#[ignore = "needs Wine and a C library"]
fn rare_windows() {
    Trial::new("x86_64-windows-gnu").executable().shared();
}

#[test]
#[ignore = "costs a C library"]
fn rare_wasi() {
    let trial = Trial::new("wasm32-wasi");
    trial.executable().build("lib.py");
    trial.agrees("a library", Command::new("node").args(["--no-warnings", "main.mjs"]));
}
