//! The `postc` command as a user meets it: artifacts, caching, and bad input.

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use sha2::{Digest, Sha256};
use support::{Project, Ran, run, succeeds};

const HELLO: &str = "print(\"hello\")\n";
const MANIFEST: &str = "[[tool.postc.ext-modules]]\nname = 'native'\nsources = ['native.c']\n";

impl Project {
    /// A program that imports the extension `native`, whose C file ends with `code`.
    fn with_extension(code: &str) -> Self {
        Self::new("import native\n\nprint(native.value)\n")
            .with("pyproject.toml", MANIFEST)
            .with("native.c", extension("native", code))
    }

    /// A copy of postc with no zig beside it, and only a C compiler and its tools on `PATH`.
    fn postc_without_zig(&self, arguments: &str) -> Command {
        let bin = self.path("bin");
        if fs::create_dir(&bin).is_ok() {
            // Copied by another process: a file that ours has open for writing cannot be run.
            succeeds(Command::new("cp").arg(env!("CARGO_BIN_EXE_postc")).arg(&bin));
            for tool in ["cc", "as", "ld"] {
                std::os::unix::fs::symlink(which::which(tool).unwrap(), bin.join(tool)).unwrap();
            }
        }
        let usual = self.postc(arguments);
        let mut command = Command::new(bin.join("postc"));
        command
            .args(usual.get_args())
            .envs(usual.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.current_dir(self.0.path()).env("PATH", bin).env_remove("POSTC_ZIG").env_remove("CC");
        command
    }

    /// Puts the extension in an sdist that pip finds in `index/`, and returns the archive's SHA-256.
    fn publish_sdist(&self) -> String {
        let backend = "import os\n\
            def prepare_metadata_for_build_wheel(folder, config_settings=None):\n    \
                os.mkdir(f'{folder}/native-1.0.dist-info')\n    \
                with open(f'{folder}/native-1.0.dist-info/METADATA', 'w') as file:\n        \
                    file.write('Metadata-Version: 2.1\\nName: native\\nVersion: 1.0\\n')\n    \
                return 'native-1.0.dist-info'\n";
        let settings = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n";
        let source = fs::read_to_string(self.path("native.c")).unwrap();
        fs::remove_file(self.path("native.c")).unwrap();
        let mut archive =
            tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
        let stub = "value: int\n";
        for (name, text) in [
            ("backend.py", backend),
            ("pyproject.toml", settings),
            ("native.c", &source),
            ("native.pyi", stub),
        ] {
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            header.set_mode(0o644);
            archive.append_data(&mut header, format!("native-1.0/{name}"), text.as_bytes()).unwrap();
        }
        let bytes = archive.into_inner().unwrap().finish().unwrap();
        fs::create_dir(self.path("index")).unwrap();
        fs::write(self.path("index/native-1.0.tar.gz"), &bytes).unwrap();
        Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn with_sdist(self, sha256: &str) -> Self {
        self.with(
            "pyproject.toml",
            format!("{MANIFEST}stub = 'native.pyi'\nsdist = 'native==1.0'\nsha256 = '{sha256}'\n"),
        )
    }

    fn postc_with_own_index(&self, arguments: &str) -> Command {
        let mut command = self.postc(arguments);
        let index = format!("file://{}", self.path("index").display()).replace(' ', "%20");
        command.env("PIP_NO_INDEX", "1").env("PIP_FIND_LINKS", index);
        command
    }
}

/// A module whose attribute `value` is what the C function `value`, which `code` defines, returns.
fn extension(name: &str, code: &str) -> String {
    format!(
        r#"#include <Python.h>
static long value(void);
static struct PyModuleDef definition = {{PyModuleDef_HEAD_INIT, "{name}", NULL, -1}};
PyMODINIT_FUNC PyInit_{name}(void) {{
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddIntConstant(module, "value", value());
    return module;
}}
{code}
"#
    )
}

mod building {
    use super::*;

    #[test]
    fn the_output_is_named_after_the_input_and_its_path_is_printed() {
        let project = Project::new(HELLO).with("tool/__main__.py", HELLO);
        for (arguments, path) in [("main.py", "main"), ("tool", "tool/tool"), ("main.py -o new/x", "new/x")] {
            assert_eq!(project.output_of(&format!("build {arguments}")), format!("{path}\n"));
            assert_eq!(succeeds(&mut Command::new(project.path(path))), "hello\n");
        }
    }

    #[test]
    fn static_hello_is_small_and_the_same_from_any_folder() {
        let [first, second] = [(); 2].map(|()| {
            let project = Project::new(HELLO);
            project.output_of("build main.py --static");
            fs::read(project.path("main")).unwrap()
        });
        assert!(goblin::elf::Elf::parse(&first).unwrap().interpreter.is_none());
        assert!(first.len() <= 40_000, "{} bytes", first.len());
        assert!(first == second);
    }

    #[test]
    fn the_escape_example_is_small() {
        let project = Project::new("");
        let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/escape");
        succeeds(project.postc("build --target aarch64-linux-musl --static -o escape").arg(example));
        let size = fs::metadata(project.path("escape")).unwrap().len();
        assert!(size <= 300_000, "{size} bytes");
    }

    #[test]
    fn timings_name_each_stage() {
        let project = Project::new(HELLO);
        for (command, wanted) in [
            ("check main.py --timings", "parse check other total"),
            ("build main.py --timings", "parse check lower optimise emit compile link other total"),
        ] {
            let ran = run(&mut project.postc(command));
            let rows = ran.stderr.lines().filter(|line| line.ends_with(" ms"));
            let stages: Vec<_> = rows.filter_map(|line| line.split(' ').next()).collect();
            assert_eq!((ran.code, stages.join(" ").as_str()), (Some(0), wanted), "{ran}");
        }
    }

    #[test]
    fn run_passes_arguments_and_the_exit_status() {
        let project = Project::new("import sys\n\nprint(sys.argv[1:])\nsys.exit(3)\n");
        for target in ["x86_64-unknown-linux-gnu", "aarch64-linux-musl"] {
            let ran = run(&mut project.postc(&format!("run main.py --target {target} -- a --static")));
            assert_eq!((ran.code, ran.stdout.as_str()), (Some(3), "['a', '--static']\n"), "{ran}");
        }
    }

    #[test]
    fn only_a_debug_build_has_debug_information() {
        let project = Project::new(HELLO);
        for (flags, wanted) in [("", false), (" -g", true)] {
            project.output_of(&format!("build main.py{flags}"));
            let bytes = fs::read(project.path("main")).unwrap();
            assert_eq!(bytes.windows(11).any(|name| name == b".debug_line"), wanted);
        }
    }

    #[test]
    fn generated_code_can_be_seen() {
        let project = Project::new(HELLO);
        assert!(project.output_of("build main.py --emit source").contains("post_core.h"));
        assert!(project.output_of("build main.py --emit ir").contains("hello"));
        assert!(!project.path("main").exists());
        project.output_of("build main.py --keep-c");
        assert!(
            fs::read_dir(project.path("main-c")).unwrap().any(|file| file
                .unwrap()
                .path()
                .extension()
                .unwrap()
                == "c")
        );
    }

    #[test]
    fn concurrent_builds_share_an_empty_cache() {
        let project = Project::new(HELLO);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| succeeds(project.postc("build main.py -g").env("POSTC_CACHE_DIR", "cache")));
            }
        });
        assert_eq!(succeeds(&mut Command::new(project.path("main"))), "hello\n");
    }

    #[test]
    fn a_warm_build_starts_no_tool_and_an_edit_compiles_no_runtime() {
        let logger = "#!/bin/sh\necho \"$@\" >> \"$LOG\"\nexec cc \"$@\"\n";
        let project = Project::new(HELLO).with("logger", logger);
        succeeds(Command::new("install").arg(project.path("logger")).arg(project.path("logging-cc")));
        let tools_run = |project: &Project| {
            fs::write(project.path("log"), "").unwrap();
            let mut build = project.postc("build main.py -g --cc ./logging-cc");
            succeeds(build.env("LOG", project.path("log")).env("POSTC_CACHE_DIR", "cache"));
            let log = fs::read_to_string(project.path("log")).unwrap();
            log.lines().filter(|line| line.contains(" -o ")).collect::<Vec<_>>().join("\n")
        };
        assert!(tools_run(&project).contains("./alloc.c"));
        assert_eq!(tools_run(&project), "");
        let after_edit = tools_run(&project.with("main.py", "print(\"goodbye\")\n"));
        assert!(after_edit.contains(" -c ") && !after_edit.contains("./alloc.c"), "{after_edit}");
    }

    #[test]
    fn an_edit_to_a_large_module_changes_few_units() {
        let source = |heading: &str, first: &str| {
            let body = "    return sum([n * i + n // (i + 1) for i in range(n)]) // (n - 1)\n";
            let functions = (1..150).map(|at| format!("def f{at}(n: int) -> int:\n{body}"));
            let calls = (0..150).map(|at| format!("print(f{at}({}))\n", 150 - at));
            let first = format!("{heading}def f0(n: int) -> int:\n    return {first}\n");
            first + &functions.chain(calls).collect::<String>()
        };
        let units = |text: String| {
            let project = Project::new(&text);
            let all = project.output_of("build main.py --emit source");
            (all.split("#include").map(|unit| unit.trim().to_owned()).collect::<Vec<_>>(), project)
        };
        let (before, _) = units(source("", "n * n"));
        let (after, project) = units(source("# Every line moves.\n", "n * n + 1"));
        let changed = after.iter().filter(|unit| !before.contains(unit)).count();
        // The function's own piece, and the data.
        assert!(after.len() > 5 && changed == 2, "{changed} of {} units changed", after.len());
        let failure = run(&mut project.postc("run main.py --backend qbe"));
        assert!(failure.stderr.contains("line 301, in f149"), "{}", failure.stderr);
    }

    #[test]
    fn without_zig_the_host_builds_with_cc() {
        let project = Project::new(HELLO);
        assert_eq!(succeeds(&mut project.postc_without_zig("run main.py -g")), "hello\n");
    }

    #[test]
    fn the_lists_name_what_there_is() {
        let project = Project::new("");
        assert!(project.output_of("targets").contains("armv7-unknown-linux-musleabihf"));
        assert!(project.output_of("backends").lines().any(|row| row.starts_with("c ")));
        assert!(project.output_of("explain pp032").starts_with("PP032: `lambda`\n\n"));
        assert_eq!(run(&mut project.postc("explain PP777")).code, Some(2));
    }
}

mod checking {
    use super::*;

    const TWO_ERRORS: &str = "é = 1; f = lambda: 1\ndel f\n";

    #[test]
    fn a_valid_program_prints_nothing() {
        let project = Project::new(HELLO);
        assert_eq!(project.output_of("check main.py"), "");
        assert_eq!(project.output_of("check . --output-format json"), "[]\n");
    }

    #[test]
    fn concise_is_one_line_each() {
        let ran = run(&mut Project::new(TWO_ERRORS).postc("check main.py ./main.py --output-format concise"));
        let wanted = "main.py:1:12: PP032 `lambda` is not part of POST Python\n\
                      main.py:2:1: PP025 `del` is not part of POST Python\n";
        assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), wanted));
    }

    #[test]
    fn json_is_one_array_for_all_files() {
        let project = Project::new("").with("loose/a.py", TWO_ERRORS).with("loose/deep/b.py", "x = (\n");
        let ran = run(&mut project.postc("check loose --output-format json"));
        let found: Vec<serde_json::Value> = serde_json::from_str(&ran.stdout).unwrap();
        let summary: Vec<String> =
            found.iter().map(|one| format!("{} {}", one["file"], one["code"])).collect();
        assert_eq!(
            summary,
            [r#""loose/a.py" "PP032""#, r#""loose/a.py" "PP025""#, r#""loose/deep/b.py" "PP000""#]
        );
        assert_eq!(
            (&found[0]["line"], &found[0]["column"], &found[0]["end_column"]),
            (&1.into(), &12.into(), &21.into())
        );
    }
}

mod comparing {
    use super::*;

    #[test]
    fn every_target_gets_the_same_input() {
        let project = Project::new("print(input().upper())\n").with("input", "shout\n");
        let mut diff = project.postc("diff main.py --target x86_64-linux-gnu --target aarch64-linux-musl");
        let report = succeeds(diff.stdin(fs::File::open(project.path("input")).unwrap()));
        assert_eq!(
            report.matches("same as CPython (6 bytes of output, exit status 0)").count(),
            2,
            "{report}"
        );
    }

    #[test]
    fn main_is_called_when_there_is_no_guard() {
        let project = Project::new("def main() -> int:\n    print(\"hello\")\n    return 0\n");
        assert!(project.output_of("diff main.py").contains("same as CPython (6 bytes"));
    }

    #[test]
    fn the_first_difference_is_shown() {
        let project =
            Project::new("import sys\n\nprint(\"same\")\nassert len(sys.argv) > 5\nprint(\"after\")\n");
        let ran = run(&mut project.postc("diff main.py"));
        let wanted = "in line 2 of standard output\n  CPython: (nothing more)\n  postc:   \"after\\n\"\n";
        assert!(
            ran.code == Some(1) && ran.stdout.contains(wanted) && ran.stdout.contains("AssertionError"),
            "{ran}"
        );
    }

    #[test]
    fn a_program_that_never_ends_is_stopped() {
        let ran = run(&mut Project::new("while True:\n    pass\n").postc("diff main.py --timeout 1"));
        assert!(ran.code == Some(1) && ran.stderr.contains("ran out of time"), "{ran}");
    }
}

mod extensions {
    use super::*;

    #[test]
    fn an_edited_header_is_noticed() {
        let mut project = Project::with_extension("#include \"my value.h\"");
        for value in ["1", "2", "1"] {
            project = project.with("my value.h", format!("static long value(void) {{ return {value}; }}\n"));
            assert_eq!(project.output_of("run main.py"), format!("{value}\n"));
        }
    }

    #[test]
    fn two_modules_may_share_a_last_name_and_a_source() {
        let entry = |package: &str, value: u32| {
            MANIFEST.replace("'native'", &format!("'{package}.native'"))
                + &format!("define-macros = [['V', '{value}']]\n")
        };
        let main = "from a.native import value as x\nfrom b.native import value as y\n\nprint(x, y)\n";
        let project = Project::with_extension("static long value(void) { return V; }")
            .with("pyproject.toml", entry("a", 1) + &entry("b", 2))
            .with("main.py", main);
        assert_eq!(project.output_of("run main.py"), "1 2\n");
        assert!(project.output_of("diff main.py").contains("same as CPython"));
    }

    #[test]
    fn cxx_sources_get_their_library() {
        let code = "#include <string>\n\
            static long value(void) { try { throw std::string(\"four\"); } catch (std::string &s) { return s.size(); } }";
        let project = Project::with_extension("")
            .with("native.cpp", extension("native", code))
            .with("pyproject.toml", MANIFEST.replace("native.c", "*.cpp"));
        assert_eq!(project.output_of("run main.py -g --cc cc"), "4\n");
    }

    #[test]
    fn an_sdist_is_fetched_once() {
        // The process id makes an archive that no earlier run has cached.
        let project = Project::with_extension(&format!(
            "static long value(void) {{ return 7; }} /* {} */",
            std::process::id()
        ));
        let sha256 = project.publish_sdist();
        let project = project.with_sdist(&sha256);
        succeeds(&mut project.postc_with_own_index("check main.py"));
        fs::remove_dir_all(project.path("index")).unwrap();
        assert_eq!(succeeds(&mut project.postc_with_own_index("run main.py")), "7\n");
    }

    #[test]
    fn an_sdist_that_is_not_imported_is_not_fetched() {
        let project = Project::new(HELLO).with_sdist(&"0".repeat(64));
        assert_eq!(succeeds(&mut project.postc_with_own_index("run main.py")), "hello\n");
    }
}

mod bad_input {
    use super::*;

    #[track_caller]
    fn refused(project: &Project, arguments: &str, code: i32, wanted: &[&str]) -> Ran {
        project.refuses(&mut project.postc(arguments), code, wanted)
    }

    #[test]
    fn syntax_error() {
        refused(&Project::new("def f(:\n"), "build main.py", 1, &["PP000", "main.py:1:7", "def f(:"]);
    }

    #[test]
    fn type_error() {
        refused(
            &Project::new("x: int = 'a'\nprint(x)\n"),
            "build main.py",
            1,
            &["PP100", "main.py:1:", "int", "str"],
        );
    }

    #[test]
    fn missing_file_or_entry() {
        let project = Project::new(HELLO).with("empty/notes.txt", "");
        refused(&project, "build absent.py", 2, &["absent.py", "No such file", "hint:"]);
        refused(&project, "build empty", 2, &["no entry file", "main.py"]);
        refused(&project, "build main.py --search-path absent", 2, &["`absent`", "hint:"]);
    }

    #[test]
    fn unknown_or_unfit_choices() {
        let project = Project::new(HELLO);
        refused(
            &project,
            "build main.py --target arch64-linux-musl",
            2,
            &["unknown target", "`aarch64-linux-musl`?"],
        );
        refused(
            &project,
            "build main.py --target aarch64-linux-gnu --static",
            2,
            &["use aarch64-linux-musl"],
        );
        refused(
            &project,
            "build main.py --target riscv64-linux-musl --cpu native",
            2,
            &["--cpu native", "hint:"],
        );
        refused(&project, "build main.py --backend cobol", 2, &["`cobol`", "postc backends"]);
        refused(&project, "build main.py --cc no-such-cc", 2, &["no-such-cc", "hint:"]);
        refused(
            &project,
            "build main.py -g --cc cc --target riscv64-linux-musl",
            1,
            &["not for riscv64-linux-musl"],
        );
    }

    #[test]
    fn a_bad_c_flag_is_not_blamed_on_postc() {
        let project = Project::new(HELLO);
        for flags in ["--cpu abacus", "--cflags -fabacus"] {
            let ran =
                refused(&project, &format!("build main.py {flags}"), 1, &["even on an empty file", "--cpu"]);
            assert!(!ran.stderr.contains("bug in postc"), "{ran}");
        }
    }

    #[test]
    fn an_error_in_generated_code_is_our_bug() {
        let arguments = "build main.py -g --cflags -Dpost_program=return";
        refused(&Project::new(HELLO), arguments, 1, &["`library.c`", "bug in postc", "unless `--cflags`"]);
    }

    #[test]
    fn no_zig() {
        let project = Project::new(HELLO);
        let wanted = ["cannot find zig", "pip install ziglang==0.15.2"];
        project.refuses(
            &mut project.postc_without_zig("build main.py --target aarch64-linux-musl"),
            1,
            &wanted,
        );
        project.refuses(project.postc_without_zig("build main.py").env("CC", "no-such-cc"), 1, &wanted);
        project.refuses(
            project.postc("build main.py").env("POSTC_ZIG", "./absent"),
            1,
            &["POSTC_ZIG", "./absent"],
        );
    }

    #[test]
    fn no_emulator() {
        let ran = run(&mut Project::new(HELLO).postc_without_zig("run main.py --target riscv64-linux-musl"));
        assert!(
            ran.code == Some(1) && ran.stderr.contains("qemu-riscv64") && ran.stderr.contains("qemu-user"),
            "{ran}"
        );
    }

    #[test]
    fn unusable_cache() {
        let project = Project::new(HELLO);
        project.refuses(
            project.postc("build main.py").env("POSTC_CACHE_DIR", "main.py"),
            1,
            &["POSTC_CACHE_DIR"],
        );
    }

    #[test]
    fn an_output_never_replaces_a_source() {
        let project =
            Project::new(HELLO).with("script", HELLO).with("other.py", HELLO).with("other.c", HELLO);
        std::os::unix::fs::symlink("main.py", project.path("link")).unwrap();
        for arguments in
            ["main.py -o main.py", "main.py -o link", "main.py -o other.py", "main.py -o other.c", "script"]
        {
            let ran = run(&mut project.postc(&format!("build {arguments}")));
            assert!(ran.code == Some(2) && ran.stderr.contains("is a source file"), "{arguments}: {ran}");
        }
        for name in ["main.py", "script", "other.py", "other.c"] {
            assert_eq!(fs::read_to_string(project.path(name)).unwrap(), HELLO);
        }
    }

    #[test]
    fn faulty_manifest() {
        let with = |manifest: String| Project::with_extension("").with("pyproject.toml", manifest);
        refused(
            &with(MANIFEST.replace("sources", "source")),
            "build main.py",
            1,
            &["pyproject.toml", "line 3", "`sources`"],
        );
        refused(
            &with(MANIFEST.replace(".c'", "*.cc'")),
            "build main.py",
            1,
            &["no file matches `native*.cc`"],
        );
        refused(&with(format!("{MANIFEST}stub = 'x.pyi'")), "build main.py", 1, &["`x.pyi`", "`stub`"]);
    }

    #[test]
    fn wrong_checksum() {
        let project = Project::with_extension("");
        let (actual, listed) = (project.publish_sdist(), "0".repeat(64));
        let project = project.with_sdist(&listed);
        let wanted = ["native==1.0", "SHA-256", &actual, &listed, "update `sha256`"];
        project.refuses(&mut project.postc_with_own_index("build main.py"), 1, &wanted);
    }

    #[test]
    fn c_error_in_an_extension() {
        let project = Project::with_extension("static long value(void) { return 1 + ; }");
        let ran = refused(&project, "build main.py", 1, &["extension `native`", "native.c:9:", "hint:"]);
        assert!(!ran.stderr.contains("bug in postc"), "{ran}");
    }

    #[test]
    fn missing_api_is_listed_whether_declared_or_not() {
        let project =
            Project::with_extension("static long value(void) { return PyAbsent_One() + _PyAbsent_Two(); }")
                .with("more.c", "int PyAbsent_Three(void);\nint unused(void) { return PyAbsent_Three(); }\n")
                .with("pyproject.toml", MANIFEST.replace("native.c", "*.c"));
        let wanted = [
            "PyAbsent_One    wanted by native.c (native)",
            "_PyAbsent_Two   wanted by native.c (native)",
            "PyAbsent_Three  wanted by more.c (native)",
        ];
        refused(&project, "build main.py", 1, &wanted);
        refused(&project, "build main.py -g --cc cc", 1, &wanted);
    }

    #[test]
    fn extension_under_the_wrong_name() {
        let source = extension("other", "static long value(void) { return 1; }");
        refused(
            &Project::with_extension("").with("native.c", source),
            "build main.py",
            1,
            &["`PyInit_native`", "hint:"],
        );
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_extension_may_choose_avx512_at_run_time() {
    let project = Project::with_extension(
        "#include <immintrin.h>
        __attribute__((target(\"avx512f\"))) void clear(void *p) { _mm512_storeu_si512(p, _mm512_setzero_si512()); }
        static long value(void) { return 7; }",
    );
    assert_eq!(project.output_of("run main.py"), "7\n");
}
