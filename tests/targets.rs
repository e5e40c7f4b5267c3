//! Target files, the tools around a build, and the examples of embedding and shipping.

mod support;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use support::{Project, ROOT, oracle, postc, run, succeeds, variables_of, zig};

const HOST: &str = std::env::consts::ARCH;
const HELLO: &str = "print('hello')\n";

impl Project {
    fn with_example(self, path: &str) -> Self {
        let path = Path::new(ROOT).join("examples").join(path);
        self.with(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap())
    }

    fn tool(&self, line: &str) -> String {
        let mut words = line.split(' ');
        succeeds(Command::new(words.next().unwrap()).args(words).current_dir(self.0.path()))
    }

    fn inspect(&self, name: &str) -> Value {
        serde_json::from_str(&self.output_of(&format!("inspect {name} --output-format json"))).unwrap()
    }

    fn under_cpython(&self, arguments: &[&str]) -> String {
        let python = oracle();
        succeeds(Command::new(python).args(arguments).current_dir(self.0.path()))
    }
}

#[test]
fn a_target_file_names_a_compiler_and_a_runner_beside_it() {
    let board = format!(
        "format = 1\nbase = '{HOST}-linux-gnu'\nlinkage = 'static'\ncc = 'bin/vendor-cc'\n\
         cflags = ['-O0']\n[runner]\ncommand = ['sh', '{{folder}}/run']\n"
    );
    let project = Project::new(HELLO)
        .with("sdk/board.toml", board)
        .with("sdk/cc", "#!/bin/sh\nexec cc \"$@\"\n")
        .with("sdk/run", "echo on the board; exec \"$@\"\n");
    let ran = project.refuses(&mut project.postc("build main.py --target sdk/board.toml"), 1, &["vendor-cc"]);
    assert!(ran.stderr.contains("the C compiler of board"), "{ran}");
    project.tool("install -D sdk/cc sdk/bin/vendor-cc");
    assert_eq!(project.output_of("run main.py --target sdk/board.toml"), "on the board\nhello\n");
    project.output_of("build main.py --target sdk/board.toml");
    let contents = project.inspect("main");
    assert_eq!((&contents["target"], &contents["linkage"]), (&"board".into(), &"static".into()));

    let project = project.with("typo.toml", "bsae = 'x86-linux-musl'\n");
    project.refuses(&mut project.postc("build main.py --target typo.toml"), 2, &["typo.toml", "`base`"]);
    project.refuses(&mut project.postc("build main.py --target absent.toml"), 2, &["cannot read"]);
}

#[test]
fn a_glibc_version_bounds_what_the_program_needs() {
    let project = Project::new("import os\nprint(len(os.urandom(3)), os.path.isdir('.'))\n");
    project.output_of(&format!("build main.py -g --target {HOST}-linux-gnu.2.17"));
    assert_eq!(project.tool("./main"), project.under_cpython(&["main.py"]));
    let text = project.tool("readelf --version-info main");
    let minor = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
    assert!(text.split("GLIBC_2.").skip(1).filter_map(minor).max().unwrap() <= 17, "{text}");
}

#[test]
fn inspect_credits_extensions_and_the_bytes_depend_on_no_folder() {
    let copy = || {
        Project::new("").with_example("escape-native/main.py").with_example("escape-native/pyproject.toml")
    };
    let (first, second) = (copy(), copy());
    first.output_of("build main.py --static -o out");
    let elsewhere =
        ["build".into(), second.path("main.py"), "--static".into(), "-o".into(), second.path("out")];
    succeeds(postc(Path::new(ROOT)).args(elsewhere));
    assert!(fs::read(first.path("out")).unwrap() == fs::read(second.path("out")).unwrap());

    let text = first.output_of("inspect out");
    assert!(text.contains("markupsafe._speedups (MarkupSafe 3.0.4, BSD-3-Clause)"), "{text}");
    let contents = first.inspect("out");
    let parts = contents["parts"].as_array().unwrap();
    let names: Vec<_> = parts.iter().map(|part| part["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["program", "runtime", "cpyext", "markupsafe._speedups", "C library", "other"]);
    let total: u64 = parts.iter().map(|part| part["size"].as_u64().unwrap()).sum();
    assert_eq!(total, fs::metadata(first.path("out")).unwrap().len());

    let cut = fs::read(first.path("out")).unwrap()[..200].to_vec();
    let first = first.with("cut", cut).with("empty", "");
    for name in ["main.py", "cut", "empty"] {
        let ran = run(&mut first.postc(&format!("inspect {name}")));
        assert!(ran.code == Some(1) && ran.stderr.contains("no record"), "{ran}");
    }
}

#[test]
fn a_build_for_size_is_smaller_and_the_same() {
    let project = Project::new("print(sorted({word: len(word) / 3 for word in 'c bb a'.split()}.items()))\n");
    let size = |goal: &str| {
        project.output_of(&format!("build main.py --static --opt {goal}"));
        assert_eq!(project.tool("./main"), project.under_cpython(&["main.py"]));
        fs::metadata(project.path("main")).unwrap().len()
    };
    assert!(size("size") < size("speed"));
}

#[test]
fn doctor_says_how_to_get_what_is_missing() {
    let project = Project::new("");
    assert!(
        project.output_of("doctor").lines().any(|row| row.starts_with("found") && row.contains("0.15.2"))
    );
    let ran = run(project.postc("doctor").env("PATH", "").env("POSTC_ZIG", "absent"));
    let is_told = ran.stdout.contains("pip install ziglang") && ran.stdout.contains("install qemu-user");
    assert!(ran.code == Some(1) && is_told, "{ran}");
}

#[test]
fn gdb_breaks_and_steps_on_python_lines_and_shows_numbers() {
    let source = "def scale(count: int, long: float) -> float:\n    total = 0.0\n    for v1 in range(count):\n        \
        total += long\n    is_large = total > 4\n    debt = -count\n    print(is_large, debt)\n    return total\n\n\n\
        print(scale(3, 1.5))\n";
    let project = Project::new(source);
    project.output_of("build main.py -g");
    let project = project.with("steps", "break main.py:5\nrun\nnext\nnext\ninfo locals\nbacktrace\n");
    let text = project.tool("gdb -nx -batch -x steps ./main");
    let wanted = ["debt = -count", "count = 3", "long_ = 1.5", "total = 4.5", "v1_ = 2", "is_large = true"];
    for part in wanted.into_iter().chain(["debt = -3", "main.py:7", "main.py:11"]) {
        assert!(text.contains(part), "wanted {part} in {text}");
    }
}

#[test]
fn c_and_rust_programs_embed_a_library() {
    let project = Project::new(
        "from loan import offer\nprint(offer('Zoë', 250000, 0.045, 360))\n\
         try: offer('', 1, 1, 0)\nexcept ValueError as error: print('ValueError:', error)\n",
    );
    let examples = ["embed-c/loan.py", "embed-c/main.c", "embed-rust/quote.rs"];
    let project = examples.into_iter().fold(project, Project::with_example);
    project.output_of("build loan.py --staticlib --emit-header");
    for build in [
        "cc -Wall -Wextra -Werror main.c libloan.a -lm -pthread -o quote",
        "rustc --edition 2024 --deny warnings quote.rs -L .",
    ] {
        project.tool(build);
        assert_eq!(project.tool("./quote"), project.under_cpython(&["main.py"]));
    }
    let contents = project.inspect("libloan.a");
    assert_eq!(contents["kind"], "static library");
    assert!(contents["exports"].as_array().unwrap().contains(&"pp_offer".into()), "{contents}");
}

#[test]
fn the_containers_program_runs_in_an_empty_root() {
    let project = Project::new("").with_example("container/greet.py");
    project.output_of("build greet.py --static -o root/greet");
    let as_root = if project.tool("id -u") == "0\n" { "" } else { "unshare --map-root-user " };
    let output = project.tool(&format!("{as_root}/usr/sbin/chroot root /greet Zoë"));
    assert_eq!(output, project.under_cpython(&["greet.py", "Zoë"]));
}

const BOARDS: [&str; 2] = ["cortex-m4", "riscv32"];

impl Project {
    /// Its `main.py` does under CPython what the firmware's `main.c` does.
    fn firmware() -> Self {
        let driver = "from sensor import sample\n\
            for reading in [2048, 2040, 4000, 2031, 0, 2400, 2600, 2700, 2750, 2760]:\n \
            try: sample(reading)\n except ValueError as error: print('ValueError:', error)\n";
        let files = "sensor.py pyproject.toml main.c board.c board.h desktop.c cortex-m4.ld riscv32.ld sections.ld run";
        files.split(' ').fold(Self::new(driver), |all, name| all.with_example(&format!("firmware/{name}")))
    }

    fn output_on(&self, board: &str) -> String {
        let (postc, mut script) = (self.postc(""), Command::new("timeout"));
        script.args(["600", "bash", "run", board]).current_dir(self.path("")).stdin(Stdio::null());
        script.envs(variables_of(&postc));
        succeeds(script.env("POSTC", postc.get_program()).env("POSTC_ZIG", zig()))
    }
}

/// The linker scripts allow 32 KB of flash and 8 KB of RAM.
#[test]
fn the_firmware_prints_what_cpython_does() {
    let project = Project::firmware();
    // Only `postc diff` builds the board's library for CPython, so the host's program stands between the two.
    project.output_of("diff main.py");
    let wanted = project.output_of("run main.py");
    assert!(wanted.contains("ALARM") && wanted.contains("ok"), "{wanted}");
    for board in BOARDS {
        assert_eq!(project.output_on(board), wanted);
    }

    let project = project.with("sensor.py", include_str!("support/firmware_limits.py"));
    project.tool("sed -i s/32K/128K/ cortex-m4.ld riscv32.ld");
    let wanted = "list is full True\nlist is full True\ntext is too long\ntoo deep\n\
        {'h': 104, 'é': 233, '0': 48} 0.841471 0.1\ndropped\n0\n";
    for board in BOARDS {
        assert_eq!(project.output_on(board), wanted);
    }
}

fn links_extensions_into_firmware(board: &str) {
    let manifest = include_str!("../vendor-tests/cobs/pyproject.toml").to_owned()
        + include_str!("../vendor-tests/mmh3/pyproject.toml");
    let project = Project::firmware().with("sensor.py", include_str!("support/firmware_extensions.py"));
    let project = project.with("pyproject.toml", manifest);
    project.tool(r"sed -i s/8K/256K/;s/32K/512K/;s/4K/16K/;s/heap\[2048/heap[131072/ cortex-m4.ld riscv32.ld sections.ld main.c");
    // Only `postc diff` builds the extensions for CPython, so the host's program stands between the two.
    project.output_of("diff main.py");
    assert_eq!(project.output_on(board), project.output_of("run main.py"));

    let source =
        "#include <Python.h>\nPyMODINIT_FUNC PyInit_log(void) { fopen(\"log\", \"w\"); return NULL; }\n";
    let project = project
        .with("log.c", source)
        .with("pyproject.toml", "[[tool.postc.ext-modules]]\nname = 'log'\nsources = ['log.c']\n")
        .with("sensor.py", "import log\ndef sample() -> None:\n    log.write()\n");
    let target = if board == "riscv32" { "riscv32-none-elf" } else { "thumbv7em-none-eabihf" };
    let mut build = project.postc(&format!("build sensor.py --staticlib --opt size --target {target}"));
    project.refuses(&mut build, 1, &["fopen", "no files"]);
}

#[test]
fn extensions_run_in_firmware() {
    links_extensions_into_firmware(BOARDS[0]);
}

#[test]
#[ignore = "costs another cpyext"]
fn extensions_run_in_firmware_for_riscv() {
    links_extensions_into_firmware(BOARDS[1]);
}

#[test]
fn hello_is_small() {
    let project =
        Project::new("import sys\ndef main() -> int:\n    print('hello')\n    return 0\nsys.exit(main())\n");
    for target in ["x86_64-linux-musl", "aarch64-linux-musl"] {
        project.output_of(&format!("build main.py --target {target}"));
        let size = fs::metadata(project.path("main")).unwrap().len();
        assert!(size <= 20_000, "{target}: {size}");
    }
}

#[test]
fn a_program_that_catches_nothing_ends_as_cpython_does() {
    let project = Project::new(include_str!("support/plain_errors.py"));
    assert!(!project.output_of("build main.py --emit ir").contains("UnicodeEncodeError"));
    project.output_of("build main.py --static");
    let python = oracle();
    for (way, is_full) in (1..=9).map(|way| (way, false)).chain([(1, true), (7, true)]) {
        let [expected, actual] =
            [(python.clone(), way), (project.path("main"), way - 1)].map(|(program, count)| {
                let mut command = Command::new(program);
                command.args(vec!["main.py"; count]).current_dir(project.path("")).env("LC_ALL", "C.UTF-8");
                command.env("PYTHONUTF8", "1").env_remove("PYTHONIOENCODING").env_remove("PYTHONUNBUFFERED");
                if is_full {
                    command.stdout(fs::File::create("/dev/full").unwrap());
                }
                let ran = run(&mut command);
                // CPython also quotes the source, and names the stream that it could not flush in another way.
                let is_report =
                    |line: &&str| !line.starts_with(' ') && !line.starts_with("Exception ignored");
                let frames =
                    ran.stderr.lines().filter_map(|line| Some(line.split_once("main.py\"")?.1.to_owned()));
                let report: Vec<_> =
                    frames.take(3).chain(ran.stderr.lines().filter(is_report).map(String::from)).collect();
                (ran.code, ran.stdout, report)
            });
        assert_eq!(actual, expected, "way {way}");
    }
}

#[test]
fn bare_metal_refuses_a_file_at_its_line() {
    let project = Project::new("def size() -> int:\n    print(1)\n    return len(open('a').read())\n");
    let build = |flags: &str| project.postc(&format!("build main.py --target thumbv7em-none-eabihf{flags}"));
    let ran = project.refuses(&mut build(" --staticlib"), 1, &["main.py:3", "needs files"]);
    assert!(!ran.stderr.contains("main.py:2"), "{ran}");
    project.refuses(&mut build(" --backend llvm"), 1, &["bare metal"]);
}

#[test]
fn bare_metals_mathematics_agrees_with_the_c_library() {
    let project = Project::new(include_str!("support/compare_math.py"));
    let mut build = Command::new("cc");
    build.args("-shared -fPIC -Wl,-Bsymbolic -ffreestanding -ffp-contract=off -Iinclude".split(' '));
    build.args(["rounding.c", "exponentials.c", "angles.c", "-o"]).arg(project.path("ours.so"));
    succeeds(build.current_dir(Path::new(ROOT).join("runtime/bare")));
    assert_eq!(project.under_cpython(&["main.py", "./ours.so"]), "compared 32 functions\n");
}
