//! Windows, macOS and WASI: what their programs and libraries have that Linux's do not.

mod support;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use support::{Project, ROOT, oracle, succeeds, tool};

const LIBRARY: &str = "def greet(name: str, times: int) -> str:\n    print('to', name)\n    \
    return f'{name}!' * (6 // times)\n";

impl Project {
    fn inspect(&self, name: &str) -> Value {
        serde_json::from_str(&self.output_of(&format!("inspect {name} --output-format json"))).unwrap()
    }

    fn with_files_of(self, folder: &str) -> Self {
        let files = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().flatten();
        files.fold(self, |all, file| {
            all.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
        })
    }
}

/// Builds each kind of file, and reads it back.
fn links_and_inspects(target: &str, names: [&str; 3], system_library: &str) {
    let project = Project::new("import os, time\nprint(os.listdir(), time.time())\n").with("lib.py", LIBRARY);
    let c_exports = json!([
        "__pp_greet",
        "postc_lib_error_message",
        "postc_lib_error_type",
        "postc_lib_free",
        "pp_greet"
    ]);
    let builds = [
        ("main.py --static", "executable", json!([])),
        ("lib.py", "shared library", c_exports),
        ("lib.py --ext-module", "extension module", json!(["PyInit_lib"])),
    ];
    for (name, (arguments, kind, exports)) in names.into_iter().zip(builds) {
        let listed = project.output_of(&format!("build {arguments} --target {target}"));
        assert_eq!(listed.lines().next(), Some(name));
        let contents = project.inspect(name);
        assert_eq!((&contents["kind"], &contents["target"]), (&kind.into(), &target.into()), "{contents}");
        assert!(contents["needs"].as_array().unwrap().contains(&system_library.into()), "{contents}");
        let own = contents["exports"].as_array().unwrap();
        assert!(exports.as_array().unwrap().iter().all(|export| own.contains(export)), "{contents}");
        assert!(own.iter().all(|export| !export.as_str().unwrap().starts_with("post_")), "{contents}");
    }
    project.refuses(
        &mut project.postc(&format!("build lib.py --staticlib --target {target}")),
        2,
        &["--shared"],
    );
}

fn links_for_macos(target: &str) {
    links_and_inspects(target, ["main", "lib.dylib", "lib.abi3.so"], "/usr/lib/libSystem.B.dylib");
    let listing = Project::new("").output_of("targets");
    assert!(listing.lines().any(|row| row.starts_with(target) && row.contains("only linked")), "{listing}");
}

#[test]
fn macos_files_are_linked_and_inspected() {
    links_for_macos("aarch64-macos");
}

#[test]
#[ignore = "costs a runtime and cpyext for each processor"]
fn macos_links_extensions_and_for_intel() {
    links_for_macos("x86_64-macos");
    for case in ["markupsafe", "mmh3", "cython-functions"] {
        let project = Project::new("").with_files_of(&format!("vendor-tests/{case}"));
        project.output_of("build main.py --target aarch64-macos --backend llvm");
        assert_eq!(project.inspect("main")["extensions"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn node_calls_a_wasi_library() {
    let driver = "from loan import offer\nprint(offer('Zoë', 250000, 0.045, 360))\n\
        try: offer('', 1, 1, 0)\nexcept ValueError as error: print('ValueError:', error)\n";
    let project = Project::new(driver).with_files_of("examples/embed-node");
    let project = project.with("loan.py", include_str!("../examples/embed-c/loan.py"));
    let listed = project.output_of("build loan.py --target wasm32-wasi --emit-header");
    assert_eq!(listed, "loan.wasm\nloan.h\n");
    let in_project = |program: &Path, arguments: &[&str]| {
        succeeds(Command::new(program).args(arguments).current_dir(project.path("")))
    };
    let expected = in_project(&oracle(), &["main.py"]);
    assert_eq!(in_project("node".as_ref(), &["--no-warnings", "quote.mjs"]), expected);
    let contents = project.inspect("loan.wasm");
    assert_eq!(contents["kind"], "shared library");
    assert!(contents["exports"].as_array().unwrap().contains(&"pp_offer".into()), "{contents}");
}

#[test]
fn what_windows_lacks_is_refused_at_its_line() {
    for (line, wanted) in [
        ("os.getuid()", "getuid"),
        ("os.symlink('a', 'b')", "symlink"),
        ("print(os.stat('a').st_blocks)", "st_blocks"),
        ("pathlib.PosixPath('a')", "PosixPath"),
        ("time.clock_gettime(0)", "clock_gettime"),
    ] {
        let project = Project::new(&format!("import os, pathlib, time\n{line}\n"));
        let mut build = project.postc("build main.py --target x86_64-windows-gnu");
        project.refuses(&mut build, 1, &["main.py:2", wanted]);
    }
}

#[test]
fn interpreted_code_that_needs_linux_is_refused_elsewhere() {
    let project = Project::new("import waits\nprint(waits)\n")
        .with("waits.py", "import select\n")
        .with("pyproject.toml", "[tool.postc]\ninterpreted = ['waits']\n");
    for target in ["wasm32-wasi", "x86_64-windows-gnu", "aarch64-macos"] {
        let mut build = project.postc(&format!("build main.py --target {target}"));
        project.refuses(&mut build, 1, &["main.py:1", "only on Linux"]);
    }
}

#[test]
#[ignore = "needs Wine, and costs an interpreter for each system"]
fn interpreted_code_has_files_on_every_system() {
    let project = Project::new("import files\nfiles.show()\n")
        .with("files.py", include_str!("support/portable_files.py"))
        .with("pyproject.toml", "[tool.postc]\ninterpreted = ['files']\n");
    project.output_of("diff main.py --target wasm32-wasi --target x86_64-windows-gnu");
    project.output_of("build main.py --target aarch64-macos");
}

/// The oracle here is Windows's own CPython, in its UTF-8 mode.
mod rare_windows {
    use super::*;

    const TARGET: &str = "--target x86_64-windows-gnu";

    /// `numpy.testing` asks for the system's version in a way that stops Wine 8.
    const CHECK: &str =
        "import runpy, sys; sys.modules['_wmi'] = None; runpy.run_path('check.py', {}, '__main__')";

    fn python() -> PathBuf {
        let chosen = std::env::var_os("POSTC_WINDOWS_PYTHON").map(PathBuf::from);
        chosen.unwrap_or(Path::new(ROOT).join(".tools/windows-python/python.exe"))
    }

    /// All three streams are pipes, since CPython cannot start under Wine with anything else.
    fn wine(project: &Project, program: &Path, arguments: &[&str], input: &str) -> Output {
        let mut command = Command::new("timeout");
        command.args(["300", "wine"]).arg(program).args(arguments).current_dir(project.path(""));
        command.envs([("WINEDEBUG", "-all"), ("LC_ALL", "C.UTF-8"), ("TMPDIR", "/tmp")]);
        command.envs([("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1"), ("Greeting", "héllo😀")]);
        command.env("WINEPREFIX", support::wine_prefix()).env_remove("PYTHONPATH");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    #[track_caller]
    fn output_of(project: &Project, program: &Path, arguments: &[&str]) -> String {
        let output = wine(project, program, arguments, "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[test]
    #[ignore = "needs Wine and a C library"]
    fn files_are_linked_and_inspected() {
        links_and_inspects("x86_64-windows-gnu", ["main.exe", "lib.dll", "lib.pyd"], "KERNEL32.dll");
    }

    #[test]
    #[ignore = "needs Wine and a C library"]
    fn a_program_sees_what_cpython_sees_there() {
        let project = Project::new(include_str!("support/windows_program.py"));
        project.output_of(&format!("build main.py {TARGET}"));
        let [expected, actual] =
            [(python(), &["main.py"][..]), ("main.exe".into(), &[])].map(|(program, first)| {
                _ = fs::remove_dir_all(project.path("empty"));
                fs::create_dir(project.path("empty")).unwrap();
                wine(&project, &program, &[first, &["empty", "a b", "é😀\"", "*"]].concat(), "é\r\nb\rc\r\n")
            });
        let lines = |output: &Output| String::from_utf8_lossy(&output.stdout).into_owned();
        for (wanted, line) in lines(&expected).split('\n').zip(lines(&actual).split('\n')) {
            assert_eq!(line, wanted);
        }
        assert!(expected.status.code() == Some(3) && actual.status == expected.status, "{actual:?}");
        assert!(actual.stdout == expected.stdout && actual.stderr.ends_with(b"to\r\nstandard error\r\n"));
    }

    #[test]
    #[ignore = "needs Wine and a C library"]
    fn c_links_a_dll() {
        for case in ["c-values", "c-arrays"] {
            let project = Project::new("").with_files_of(&format!("tests/libraries/{case}"));
            project.output_of(&format!("build lib.py --emit-header {TARGET}"));
            let mut zig = Command::new(tool("python-zig"));
            zig.args("cc --target=x86_64-windows-gnu -O2 -s main.c lib.dll -o main.exe".split(' '));
            succeeds(zig.current_dir(project.path("")));
            let mut cpython = Command::new(oracle());
            let expected = succeeds(cpython.args(["-B", "main.py"]).current_dir(project.path("")));
            assert_eq!(output_of(&project, "main.exe".as_ref(), &[]), expected.replace('\n', "\r\n"));
        }
    }

    #[test]
    #[ignore = "needs Wine and a C library"]
    fn cpython_loads_a_pyd() {
        for case in ["python-values", "python-arrays", "python-ufuncs"] {
            let project = Project::new("print()").with_files_of(&format!("tests/libraries/{case}"));
            let expected = output_of(&project, &python(), &["main.py"]);
            fs::rename(project.path("lib.py"), project.path("source.py")).unwrap();
            project.output_of(&format!("build source.py --ext-module --module-name lib {TARGET}"));
            assert_eq!(output_of(&project, &python(), &["main.py"]), expected);
            assert_eq!(output_of(&project, &python(), &["-c", CHECK]), "checked\r\n");
        }
    }
}
