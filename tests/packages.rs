//! `postc add`, and a package's Python and extensions, on packages in an index of the test's own.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use sha2::{Digest, Sha256};
use support::{Project, oracle, run, succeeds};

const SETTINGS: &str = "# Ours.\r\n[project]   # keep\r\nname = 'app'\r\n";
const SETUP: &str = r##"
from setuptools import Extension, setup

open("c/made.h", "w").write("#define MADE 100\n")
open("py/sample/made.txt", "w").write("by the build")
setup(
    name="sample", version="VERSION", package_dir={"": "py"}, packages=["sample"], package_data={"": ["*.txt"]},
    libraries=[("helper", {"sources": ["c/helper.c"]})],
    ext_modules=[
        Extension("sample._fast", ["c/fast.c"], include_dirs=["c/include"], libraries=["m"],
                  define_macros=[("STEP", "20")], extra_compile_args=["-O3", "-Wall", "-DFLAG=3"]),
        Extension("sample._needy", ["c/needy.c"]),
        Extension("sample._tracer", ["c/tracer.c"]),
    ],
)
"##;
const PYTHON_HALF: &str = "import os\n__version__ = 'VERSION'\n\
    try:\n    from ._fast import *\n    from . import _fast\n\
    except ImportError:\n    def total():\n        return 0\n\
    sum_up = _fast.total\n\
    def fancy():\n    return lambda: total()\n";
const MAIN: &str =
    "import sample\nfrom sample import total\n\nprint(total(), sample.sum_up(), sample.__version__)\n";

/// `first` is an expression that the init function evaluates, and that must not be null.
fn module(name: &str, first: &str, total: &str) -> String {
    format!(
        r#"#include <Python.h>
#include "made.h"
int helper(void);
static PyObject *total(PyObject *self, PyObject *args) {{ return PyLong_FromLong({total}); }}
static PyObject *lazy(PyObject *self, PyObject *args) {{ return PyImport_ImportModule("json"); }}
static PyMethodDef functions[] = {{{{"total", total, METH_NOARGS}}, {{"lazy", lazy, METH_NOARGS}}, {{0}}}};
static PyModuleDef definition = {{PyModuleDef_HEAD_INIT, "{name}", NULL, -1, functions}};
PyMODINIT_FUNC PyInit_{name}(void) {{ return {first} ? PyModule_Create(&definition) : NULL; }}
"#
    )
}

/// A folder with setuptools' wheel, so that pip needs no index.
fn tools() -> &'static Path {
    static FOLDER: OnceLock<std::path::PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wheels");
        let python = std::env::var_os("POSTC_PYTHON").unwrap_or("python3".into());
        succeeds(
            Command::new(python).args(["-m", "pip", "download", "setuptools==84.2.1", "--dest"]).arg(&folder),
        );
        folder
    })
}

/// With `is_faulty`, one of its modules does not start and another does not build.
fn publish(project: &Project, version: &str, is_faulty: bool) {
    let [needs, calls] =
        if is_faulty { ["PyImport_ImportModule(\"tkinter\")", "PyEval_NoSuchFunction()"] } else { ["1"; 2] };
    let files = [
        ("setup.py", SETUP),
        ("py/sample/__init__.py", PYTHON_HALF),
        ("py/sample/_fast.pyi", "def total() -> int: ...\n"),
        ("c/include/base.h", "#define BASE 1000\n"),
        ("c/helper.c", "int helper(void) { return 4; }\n"),
        (
            "c/fast.c",
            &format!("#include <base.h>\n{}", module("_fast", "1", "BASE + MADE + STEP + FLAG + helper()")),
        ),
        ("c/needy.c", &module("_needy", needs, "0")),
        ("c/tracer.c", &module("_tracer", calls, "0")),
    ];
    pack(project, "sample", version, &files);
}

fn pack(project: &Project, package: &str, version: &str, files: &[(&str, &str)]) {
    let metadata = format!("Metadata-Version: 2.1\nName: {package}\nVersion: VERSION\n");
    let common =
        [("PKG-INFO", &*metadata), ("pyproject.toml", "[build-system]\nrequires = ['setuptools']\n")];
    fs::create_dir_all(project.path("index")).unwrap();
    let file = fs::File::create(project.path(&format!("index/{package}-{version}.tar.gz"))).unwrap();
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(file, flate2::Compression::fast()));
    for (name, text) in common.iter().chain(files) {
        let (text, mut header) = (text.replace("VERSION", version), tar::Header::new_gnu());
        header.set_size(text.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(1_700_000_000);
        archive.append_data(&mut header, format!("{package}-{version}/{name}"), text.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap();
}

/// `file` is the wheel's name, as `NAME-VERSION-py3-none-any`.
fn pack_wheel(project: &Project, file: &str, requires: &str, files: &[(&str, &[u8])]) {
    let [name, version, tag] = file.splitn(3, '-').collect::<Vec<_>>()[..] else { panic!("{file}") };
    let about = [
        ("METADATA", format!("Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires}")),
        ("WHEEL", format!("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")),
    ];
    let tree = about.iter().fold(Project::new(""), |tree, (part, text)| {
        tree.with(&format!("wheel/{name}-{version}.dist-info/{part}"), text)
    });
    let tree = files.iter().fold(tree, |tree, (path, bytes)| tree.with(&format!("wheel/{path}"), bytes));
    fs::create_dir_all(project.path("index")).unwrap();
    let mut zip = Command::new(oracle());
    zip.args(["-m", "zipfile", "-c"]).arg(project.path(&format!("index/{file}.whl")));
    succeeds(zip.args(fs::read_dir(tree.path("wheel")).unwrap().map(|entry| entry.unwrap().path())));
}

fn add(project: &Project, requirement: &str) -> support::Ran {
    run(offline(project, "add").arg(requirement))
}

/// postc, with the project's own index.
fn offline(project: &Project, arguments: &str) -> Command {
    let links = [&project.path("index"), tools()]
        .map(|folder| format!("file://{}", folder.display()).replace(' ', "%20"));
    let mut command = project.postc(arguments);
    command.env("PIP_NO_INDEX", "1").env("PIP_FIND_LINKS", links.join(" "));
    command.env("CHOOSY_LOG", project.path("log"));
    command
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "wanted {parts:?} in:\n{text}");
}

#[test]
fn a_package_is_added_imported_by_its_public_name_and_upgraded() {
    let project = Project::new(MAIN).with("pyproject.toml", SETTINGS);
    publish(&project, "1.0", true);
    publish(&project, "2.0", false);
    let added = add(&project, "sample==1.0");
    assert_eq!(added.code, Some(0), "{added}");
    assert_has(
        &added.stderr,
        &[
            "may run build scripts",
            "`sample._fast` builds and starts",
            "`sample._needy` builds but cannot start here: ModuleNotFoundError: No module named 'tkinter'",
            "sample==1.0 does without `sample._tracer`",
            "PyEval_NoSuchFunction",
        ],
    );
    let settings = fs::read_to_string(project.path("pyproject.toml")).unwrap();
    assert!(settings.starts_with(SETTINGS) && !settings.replace("\r\n", "").contains('\n'), "{settings}");
    assert_has(&settings, &["[[tool.postc.packages]]", "sha256 = ", "top-level = [\"sample\"]"]);
    assert_has(&settings, &["leave-out = [\"sample._tracer\"]"]);
    assert_eq!(project.output_of("run main.py"), "1127 1127 1.0\n");

    let other = "import importlib.metadata, importlib.resources, sample\n\
        print(sample.fancy()(), sample.lazy().dumps([1]), importlib.metadata.version('sample'))\n\
        print(importlib.resources.files('sample').joinpath('made.txt').read_text())\n";
    let project =
        project.with("other.py", other).with("wrong.py", "from sample._fast import total\n\ntotal(1)\n");
    assert_eq!(project.output_of("run other.py"), "1127 [1] 1.0\nby the build\n");
    assert_has(&project.output_of("diff other.py"), &["same as CPython"]);
    assert_has(&run(&mut project.postc("check wrong.py")).stdout, &["wrong.py:3"]);

    assert_eq!(add(&project, "Sample").code, Some(0));
    assert!(!fs::read_to_string(project.path("pyproject.toml")).unwrap().contains("==1.0"));
    assert_eq!(project.output_of("run main.py"), "1127 1127 2.0\n");
}

/// The sources have a byte order mark, Windows's line ends, or an encoding of their own.
#[test]
fn pure_packages_come_with_their_dependencies_data_and_metadata() {
    let settings = "\u{feff}[project]\r\nname = 'app'\r\ndependencies = ['Greeter>=1', 'postyp']\r\n\r\n\
        [tool.postc]\r\ninterpreted = ['legacy']\r\ninclude = ['greeter.styles.*']\r\n";
    let main = "import importlib.metadata, greeter, legacy\nfrom shared.words import HELLO\n\
        print(greeter.greet('loud'), HELLO, legacy.Made().name, importlib.metadata.version('unused'))\n";
    let legacy = |name| format!("\u{feff}Made = type('Made', (), {{'name': '{name}'}})\r\n");
    let project = Project::new(main).with("pyproject.toml", settings).with("legacy.py", legacy("old"));
    let greeter: [(_, &[u8]); 6] = [
        ("greeter/__init__.py", include_bytes!("packages/greeter.py")),
        ("greeter/texts/__init__.py", b""),
        ("greeter/texts/name é.txt", b"Zo\xc3\xab\r\n"),
        ("greeter/styles/__init__.py", b""),
        ("greeter/styles/loud.py", b"\xef\xbb\xbfapply = str.upper\r\n"),
        ("greeter/window.py", b"import tkinter\n"),
    ];
    pack_wheel(&project, "greeter-1.0-py3-none-any", "Requires-Dist: words<2\n", &greeter);
    let words: &[u8] = b"# coding: latin-1\nHELLO = 'ol\xe1'\n";
    pack_wheel(&project, "words-1.0-py3-none-any", "", &[("words-1.0.data/purelib/shared/words.py", words)]);
    pack_wheel(&project, &format!("words-1.0-py3-none-linux_{}", std::env::consts::ARCH), "", &[]);
    pack_wheel(&project, "words-2.0-py3-none-any", "", &[]);
    pack_wheel(&project, "unused-3.0-py3-none-any", "", &[("unused.py", b"")]);

    let added = run(&mut offline(&project, "add"));
    assert_has(&added.stderr, &["added greeter==1.0", "words==1.0 comes from its pure-Python wheel"]);
    let added = run(&mut offline(&project, "add unused greeter"));
    assert_has(&added.stderr, &["added unused==3.0", "greeter==1.0 is already listed"]);
    let written = fs::read_to_string(project.path("pyproject.toml")).unwrap();
    assert!(written.starts_with(settings) && written.matches("\r\nwheel = ").count() == 3, "{written}");

    fs::remove_dir_all(project.path("index")).unwrap();
    assert_has(&succeeds(&mut offline(&project, "diff main.py")), &["same as CPython"]);
    let again = run(&mut project.postc("run main.py --verbose"));
    assert_eq!(again.stdout, "OLÁ ZOË 1.0 olá old 3.0\n");
    assert!(!again.stderr.contains("freeze"), "{again}");
    let project =
        project.with("legacy.py", legacy("new")).with("window.py", "import greeter.window\nprint()\n");
    assert_eq!(project.output_of("run main.py"), "OLÁ ZOË 1.0 olá new 3.0\n");

    project.refuses(&mut project.postc("build window.py"), 1, &["window.py:1", "no `tkinter`"]);
    project.refuses(
        project.postc("build main.py").env("POSTC_PYTHON", "true"),
        1,
        &["uv python install 3.12"],
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_build_script_sees_each_target_once() {
    let project = Project::new("import choosy._any\n\nprint(choosy._any.total())\n")
        .with("pyproject.toml", "[tool.postc]\nnative-only = ['choosy']\n")
        .with("arm.py", "from choosy import _any, _arm\n\nprint(_any.total(), _arm.total())\n");
    let files = [
        ("setup.py", include_str!("packages/choosy_setup.py")),
        ("choosy/__init__.py", "print('left out')\n"),
        ("made.h", "#include \"config.h\"\n"),
        ("config.h", "#define SIZE 0\n"),
        ("any.c", &module("_any", "1", "SIZE")),
        ("arm.c", &module("_arm", "1", "__ARM_ARCH")),
    ];
    pack(&project, "choosy", "1.0", &files);
    let added = add(&project, "choosy");
    assert!(added.code == Some(0) && added.stderr.contains("`choosy._any` may import `json`"), "{added}");
    for _ in 0..2 {
        assert_eq!(succeeds(&mut offline(&project, "run main.py")), "8\n");
        assert_eq!(succeeds(&mut offline(&project, "run arm.py --target armv7-linux-musleabihf")), "4 7\n");
    }
    for target in ["s390x-linux-musl", "x86_64-windows-gnu", "aarch64-macos"] {
        succeeds(&mut offline(&project, &format!("build main.py --emit ir --target {target}")));
    }
    assert_eq!(
        fs::read_to_string(project.path("log")).unwrap(),
        "linux-x86_64 Linux linux posix x86_64 64 8 little True\n\
         linux-armv7l Linux linux posix armv7l 32 4 little False\n\
         linux-s390x Linux linux posix s390x 64 8 big False\n\
         win-amd64 Windows win32 nt AMD64 64 4 little False\n\
         macosx-11.0-arm64 Darwin darwin posix arm64 64 8 little False\n"
    );
    assert_has(&succeeds(&mut offline(&project, "diff main.py")), &["same as CPython"]);

    let project = project.with(
        "board.toml",
        "base = 'armv7-linux-musleabihf'\ncflags = ['-DB']\nrunner.command = ['absent']\n",
    );
    let mut build = offline(&project, "build main.py --target board.toml");
    project.refuses(&mut build, 1, &["runs a test program for board", "needs `absent`"]);
}

/// Users keep what the first release's `postc add` wrote: these entries must never change.
#[test]
fn listed_sources_still_build_and_adding_again_replaces_those_that_were_not_edited() {
    let project = Project::new(MAIN);
    publish(&project, "1.0", false);
    let archive = fs::read(project.path("index/sample-1.0.tar.gz")).unwrap();
    let digest: String = Sha256::digest(archive).iter().map(|byte| format!("{byte:02x}")).collect();
    let entry = |step: u32| {
        format!(
            r#"[[tool.postc.ext-modules]]
name = "sample._fast"
sdist = "sample==1.0"
sha256 = "{digest}"
generated = true
sources = ["c/fast.c", "c/helper.c"]
stub = "py/sample/_fast.pyi"
package-dir = "py"
include-dirs = ["c/include"]
define-macros = [["STEP", "{step}"], ["FLAG", "3"]]
"#
        )
    };
    let mut project = project;
    for (step, stays) in [(20, false), (30, true)] {
        project = project.with("pyproject.toml", entry(step));
        let wanted = format!("{0} {0} 1.0\n", 1107 + step);
        assert_eq!(succeeds(&mut offline(&project, "run main.py")), wanted);
        let added = add(&project, "sample==1.0");
        assert_eq!(added.stderr.contains("`sample._fast` has an entry of its own"), stays, "{added}");
        let settings = fs::read_to_string(project.path("pyproject.toml")).unwrap();
        assert_eq!(settings.contains(&entry(step)), stays, "{settings}");
        assert_eq!(project.output_of("run main.py"), wanted);
    }
}

#[test]
fn a_bad_requirement_changes_nothing() {
    let project = Project::new(MAIN).with("pyproject.toml", SETTINGS).with("index/empty", "");
    for (requirement, code, wanted) in [
        ("sample @ file:///sample", 2, "not a package's name"),
        ("../sample", 2, "not a package's name"),
        ("absent", 1, "pip cannot fetch"),
    ] {
        let ran = add(&project, requirement);
        assert_eq!(ran.code, Some(code), "{ran}");
        assert_has(&ran.stderr, &[wanted]);
        assert_eq!(fs::read_to_string(project.path("pyproject.toml")).unwrap(), SETTINGS);
    }
    let bare = run(&mut offline(&project, "add"));
    assert!(bare.code == Some(2) && bare.stderr.contains("no `dependencies`"), "{bare}");
}

#[test]
fn cython_sources_are_translated_again_when_what_they_include_changes() {
    let manifest = "[[tool.postc.ext-modules]]\nname = 'sums'\nsources = ['sums.pyx']\n";
    let mut project = Project::new("import sums\n\nprint(sums.value)\n")
        .with("pyproject.toml", manifest)
        .with("sums.pyx", "include 'value.pxi'\n");
    for value in ["1", "2"] {
        project = project.with("value.pxi", format!("value = {value}\n"));
        assert_eq!(project.output_of("run main.py -g"), format!("{value}\n"));
    }
    let project = project.with("value.pxi", "value = (\n");
    project.refuses(
        &mut project.postc("build main.py -g"),
        1,
        &["Cython cannot translate `sums.pyx`", "value.pxi"],
    );
}
