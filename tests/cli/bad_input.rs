//! Each mistake gets a message that names it.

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
    refused(&project, "build main.py --target aarch64-linux-gnu --static", 2, &["use aarch64-linux-musl"]);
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
    project.refuses(&mut project.postc_without_zig("build main.py --target aarch64-linux-musl"), 1, &wanted);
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
    let project = Project::new(HELLO).with("script", HELLO).with("other.py", HELLO).with("other.c", HELLO);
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
    refused(&with(MANIFEST.replace(".c'", "*.cc'")), "build main.py", 1, &["no file matches `native*.cc`"]);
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
