//! Libraries and extension modules, as C and Python callers meet them. `docs/testing.md` describes the cases.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use object::{Architecture, BinaryFormat, Object, ObjectSymbol};
use sha2::{Digest, Sha256};
use support::{Project, ROOT, oracle, succeeds, variables_of};

const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Werror", "-pedantic"];
const ADD: &str = "def add(a: int, b: int) -> int:\n    return a // b\n";

/// The oracle, and each other pair of CPython and NumPy that `scripts/setup` installs.
fn pythons() -> Vec<PathBuf> {
    let hosts = fs::read_dir(Path::new(ROOT).join(".tools/hosts")).expect("run scripts/setup");
    hosts.flatten().map(|host| host.path().join("bin/python")).chain([oracle()]).collect()
}

fn script(python: &Path, file: &Path) -> Command {
    let mut command = Command::new("timeout");
    command.arg("300").arg(python).arg("-B").arg(file).current_dir(file.parent().unwrap());
    command
}

fn case(name: &str) -> PathBuf {
    Path::new(ROOT).join("tests/libraries").join(name)
}

/// A project with the case's files. Its library is `source.py`, so that `import lib` finds only a built one.
fn copy_of(name: &str) -> Project {
    fs::read_dir(case(name)).unwrap().flatten().fold(Project::new(""), |project, file| {
        let name = file.file_name().into_string().unwrap().replace("lib.py", "source.py");
        project.with(&name, fs::read(file.path()).unwrap())
    })
}

impl Project {
    fn tool(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.path(""));
        command
    }

    /// The names that a library gives to others.
    fn symbols(&self, file: &str) -> Vec<String> {
        let table = if file.ends_with(".so") { "-D" } else { "-g" };
        let listing = succeeds(&mut self.tool(&format!("nm {table} --defined-only {file}")));
        listing.lines().filter_map(|line| Some(line.split(' ').nth(2)?.to_owned())).collect()
    }

    /// The output of a line of Python that can use the library `file` as `lib`.
    fn through_ctypes(&self, file: &str, expression: &str) -> String {
        let code = format!("import ctypes; lib = ctypes.CDLL('./{file}'); print({expression})");
        succeeds(Command::new(oracle()).args(["-c", &code]).current_dir(self.path("")))
    }
}

/// `main.c` prints with the library what `main.py` prints with its source.
fn c_case(name: &str) {
    let (project, expected) = (copy_of(name), succeeds(&mut script(&oracle(), &case(name).join("main.py"))));
    project.output_of("build source.py --module-name lib --prefix .");
    project.output_of("build source.py --module-name lib --staticlib -g -o own.a");
    let builds = [
        "cc -std=c99 main.c -Llib -llib -Wl,-rpath,$ORIGIN/lib",
        "c++ -std=c++11 -x c++ main.c -x none own.a",
    ];
    for build in builds {
        succeeds(project.tool(build).args(STRICT).args(["-Iinclude", "-lm", "-pthread", "-o", "main"]));
        assert_eq!(succeeds(&mut Command::new(project.path("main"))), expected, "{build}");
    }
}

/// `main.py` prints the same with the module as with its source, and `check.py` passes, under every Python.
fn python_case(name: &str) {
    let project = copy_of(name);
    assert_eq!(project.output_of("build source.py --ext-module --module-name lib"), "lib.abi3.so\nlib.pyi\n");
    for python in pythons() {
        if case(name).join("main.py").exists() {
            let expected = succeeds(&mut script(&python, &case(name).join("main.py")));
            assert_eq!(succeeds(&mut script(&python, &project.path("main.py"))), expected, "{python:?}");
        }
        assert_eq!(succeeds(&mut script(&python, &project.path("check.py"))), "checked\n");
    }
    let mut mypy = Command::new(oracle());
    succeeds(
        mypy.args(["-m", "mypy", "--cache-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/mypy")])
            .arg(project.path("lib.pyi")),
    );
}

#[test]
fn c_values() {
    c_case("c-values");
}

#[test]
fn c_arrays() {
    c_case("c-arrays");
}

#[test]
fn python_values() {
    python_case("python-values");
}

#[test]
fn python_arrays() {
    python_case("python-arrays");
}

#[test]
fn python_ufuncs() {
    python_case("python-ufuncs");
}

/// `check.py` compares with the source and with mpmath, and prints a digest of every result.
#[test]
fn python_lanes() {
    let project = copy_of("python-lanes");
    let digest = |variable: &str, value: &str| {
        succeeds(script(&oracle(), &project.path("check.py")).env(variable, value))
    };
    project.output_of("build source.py --ext-module --module-name lib");
    let expected = digest("POSTC_THREADS", "3");
    assert_eq!(digest("POSTC_VECTORS", "sse2"), expected);
    assert_eq!(digest("POSTC_VECTORS", "avx2"), expected);
    for backend in ["llvm", "qbe"] {
        project.output_of(&format!("build source.py --ext-module --module-name lib --backend {backend}"));
        assert_eq!(digest("POSTC_THREADS", "2"), expected, "{backend}");
    }
}

/// Runs a folder's `check.py` on the unpacked sdist that its `sdist` file names.
fn vendor_case(name: &str) {
    let folder = Path::new(ROOT).join("vendor-tests").join(name);
    let pin = fs::read_to_string(folder.join("sdist")).unwrap();
    let (requirement, sha256) = pin.trim().split_once(' ').unwrap();
    let (project, stem) = (Project::new(""), requirement.replace("==", "-"));
    let downloads = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sdists");
    let archive = downloads.join(format!("{stem}.tar.gz"));
    if !archive.exists() {
        let mut pip = Command::new(oracle());
        succeeds(
            pip.args(["-m", "pip", "download", "--no-deps", "--no-binary", name, requirement, "-d"])
                .arg(&downloads),
        );
    }
    let bytes = fs::read(archive).unwrap();
    assert_eq!(Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>(), sha256);
    tar::Archive::new(flate2::read::GzDecoder::new(&bytes[..])).unpack(project.path("")).unwrap();

    let (postc, mut check) = (project.postc(""), script(&oracle(), &folder.join("check.py")));
    check.envs(variables_of(&postc));
    check.env("POSTC", postc.get_program()).env("PYTHONPATH", folder.join("../support"));
    assert_eq!(succeeds(check.current_dir(project.path(&stem))), "checked\n");
}

#[test]
fn ppspecial() {
    vendor_case("ppspecial");
}

#[test]
fn pyperformance() {
    vendor_case("pyperformance");
}

#[test]
fn postpyc_examples() {
    vendor_case("postpyc");
}

mod building {
    use super::*;

    #[test]
    fn files_go_where_postpyc_puts_them() {
        let project = Project::new("").with("src/kern.py", ADD);
        let outputs = [
            ("", "src/kern.so\n"),
            (" --emit-header --emit-manifest -o out/k.so", "out/k.so\nout/k.h\nout/k.json\n"),
            (" --prefix usr", "usr/lib/libkern.so\nusr/include/kern.h\nusr/share/postpyc/kern.json\n"),
            (" -c", "src/kern.o\n"),
            (" --staticlib", "src/libkern.a\n"),
            (" --ext-module", "src/kern.abi3.so\nsrc/kern.pyi\n"),
        ];
        for (flags, listed) in outputs.into_iter().chain(outputs) {
            assert_eq!(project.output_of(&format!("build src/kern.py{flags}")), listed);
            assert!(listed.lines().all(|path| project.path(path).is_file()));
        }
    }

    #[test]
    fn only_the_interface_is_visible() {
        let project = Project::new(&format!("{ADD}def _hidden() -> None:\n    print([1])\n"));
        let interface =
            ["__pp_add", "postc_main_error_message", "postc_main_error_type", "postc_main_free", "pp_add"];
        for file in ["x.so", "x.a", "x.o"] {
            project.output_of(&format!("build main.py -o {file}"));
            let mut symbols = project.symbols(file);
            symbols.sort();
            assert_eq!(symbols, interface, "{file}");
        }
    }

    #[test]
    fn two_libraries_share_a_program_with_their_own_errors() {
        let main = "#include \"one.h\"\n#include \"two.h\"\nint main(void) {\n    pp_add(1, 0);\n    \
                    return !(pp_other(8, 2) == 4 && postc_one_error_type() && !postc_two_error_type());\n}\n";
        let project = Project::new("")
            .with("one.py", ADD)
            .with("two.py", ADD.replace("add", "other"))
            .with("main.c", main);
        project.output_of("build one.py -c --emit-header");
        project.output_of("build two.py -c --emit-header --cc cc -g");
        succeeds(&mut project.tool("cc main.c one.o two.o -lm -pthread -o main"));
        succeeds(&mut Command::new(project.path("main")));
    }

    #[test]
    fn a_package_is_its_manifest_or_its_post_entry() {
        let manifest = "from importlib import import_module\nfrom pkg.core import add, add as plus, extra\n\
                        __all__ = ['add', 'plus', 'dynamic']\ndef dynamic(*args):\n    return import_module('x')\n";
        let core = format!(
            "{ADD}def extra() -> int:\n    return 7\nif __name__ == '__main__':\n    import socket\n    f(*[])\n"
        );
        let project = Project::new("").with("pkg/__init__.py", manifest).with("pkg/core.py", core);
        let exports = |project: &Project| {
            project.output_of("build pkg --standard -o x.so");
            project.symbols("x.so").into_iter().filter(|name| name.starts_with("pp_")).collect::<Vec<_>>()
        };
        assert_eq!(exports(&project), ["pp_add", "pp_plus"]);
        let project = project
            .with("pkg/__init__.py", "from pkg.plots import *\n")
            .with("pkg/plots.py", "draw = lambda: 0\n")
            .with("pkg/__post__.py", "import socket\nfrom pkg.core import extra\n");
        assert_eq!(exports(&project), ["pp_extra"]);
    }

    #[test]
    fn a_package_runs_its_statements_by_default() {
        let init =
            "from .core import add\nSEEN = [1]\nSEEN.append(2)\ndef seen() -> int:\n    return len(SEEN)\n";
        let project = Project::new("").with("pkg/__init__.py", init).with("pkg/core.py", ADD);
        project.output_of("build pkg -o x.so");
        assert_eq!(project.through_ctypes("x.so", "lib.pp_seen(), lib.pp_add(8, 2)"), "2 4\n");
    }

    #[test]
    fn an_exception_at_the_top_level_is_each_calls_error() {
        let project = Project::new(&format!("LIMIT = int('many')\n{ADD}"));
        project.output_of("build main.py");
        let error = "ctypes.CFUNCTYPE(ctypes.c_char_p)(('postc_main_error_type', lib))()";
        let calls = format!("[(lib.pp_add(8, 2), {error}) for _ in range(2)]");
        assert_eq!(project.through_ctypes("main.so", &calls), "[(0, b'ValueError'), (0, b'ValueError')]\n");
    }

    #[test]
    fn numerics_are_native_unless_asked_for() {
        let project = Project::new("def big() -> bool:\n    return int('9223372036854775807') + 1 < 0\n");
        for (flags, wraps) in [("", "1\n"), (" --numerics python", "0\n")] {
            project.output_of(&format!("build main.py{flags}"));
            assert_eq!(project.through_ctypes("main.so", "lib.pp_big() & 1"), wraps);
        }
    }

    #[test]
    fn an_extension_module_builds_for_another_machine() {
        let project = Project::new(ADD);
        project.output_of("build main.py --ext-module -g --target aarch64-linux-gnu");
        let bytes = fs::read(project.path("main.abi3.so")).unwrap();
        let file = object::File::parse(&*bytes).unwrap();
        assert_eq!((file.format(), file.architecture()), (BinaryFormat::Elf, Architecture::Aarch64));
        assert!(file.dynamic_symbols().any(|symbol| symbol.name() == Ok("PyInit_main")));
    }
}

mod bad_input {
    use super::*;

    #[track_caller]
    fn refused(source: &str, flags: &str, code: i32, wanted: &[&str]) {
        let project = Project::new(source);
        project.refuses(&mut project.postc(&format!("build main.py {flags}")), code, wanted);
    }

    #[test]
    fn what_cannot_be_exported() {
        refused(
            "def total(xs: list[int]) -> int:\n    return sum(xs)\n",
            "--shared",
            1,
            &["PP505", "list[int]", "__all__"],
        );
        refused("def _one() -> int:\n    return 1\none = _one\n", "--shared", 1, &["PP501", "private"]);
        refused("LIMIT = 1\n", "--shared", 1, &["nothing to export"]);
    }

    #[test]
    fn a_queue_serves_the_callers_threads_but_none_can_be_started() {
        let source = "import queue\n_jobs: queue.Queue[int] = queue.Queue(1)\n\
            def give(job: int) -> None:\n    _jobs.put(job)\ndef take() -> int:\n    return _jobs.get()\n";
        let caller = "import ctypes, threading\nlib = ctypes.CDLL('./libmain.so')\n\
            threading.Thread(target=lambda: [lib.pp_give(ctypes.c_int64(it)) for it in range(1000)]).start()\n\
            print(sum(lib.pp_take() for _ in range(1000)))\n";
        let project = Project::new(source).with("caller.py", caller);
        project.output_of("build main.py --shared -o libmain.so");
        let mut command = script(&oracle(), &project.path("caller.py"));
        assert_eq!(succeeds(command.current_dir(project.path(""))), "499500\n");
        let starts = "import threading\ndef go() -> None:\n    threading.Thread().start()\n";
        refused(starts, "--shared", 1, &["main.py:3", "a library cannot start a thread"]);
        refused(&format!("{starts}go()\n"), "--target wasm32-wasi", 1, &["main.py:3", "no threads"]);
    }

    #[test]
    fn flags_that_do_not_go_together() {
        refused(ADD, "--ext-module --prefix usr", 2, &["--prefix", "--ext-module"]);
        refused(ADD, "--shared --staticlib", 2, &["--shared", "--staticlib"]);
        refused(ADD, "--shared --static", 2, &["cannot be static", "--staticlib"]);
        refused(ADD, "--ext-module --module-name my-lib", 2, &["my-lib", "--module-name"]);
    }

    #[test]
    fn a_header_or_stub_of_the_users_is_kept() {
        let project = Project::new(ADD).with("out.h", "int mine;\n").with("main.pyi", "mine: int\n");
        project.refuses(&mut project.postc("build main.py --emit-header"), 2, &["out.h", "source file"]);
        assert_eq!(project.output_of("build main.py --ext-module"), "main.abi3.so\n");
        assert_eq!(fs::read_to_string(project.path("main.pyi")).unwrap(), "mine: int\n");
    }
}
