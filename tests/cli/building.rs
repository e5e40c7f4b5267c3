//! Artifacts, and what the cache keeps.

use object::Endianness;
use object::elf::PT_INTERP;
use object::read::elf::{ElfFile64, ProgramHeader};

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
    let file = ElfFile64::<Endianness>::parse(&*first).unwrap();
    assert!(file.elf_program_headers().iter().all(|segment| segment.p_type(file.endian()) != PT_INTERP));
    assert!(first.len() <= 40_000, "{} bytes", first.len());
    assert!(first == second);
}

#[test]
fn the_native_escape_example_is_small_and_needs_no_python() {
    let project = Project::new("");
    let example = Path::new(ROOT).join("examples/escape-native");
    let mut build = project.postc("build --target aarch64-linux-musl --static -o escape");
    // Only pip needs a Python, to fetch the source once.
    succeeds(project.postc("check").arg(&example));
    succeeds(build.arg(example).env("POSTC_PYTHON", "absent"));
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
        fs::read_dir(project.path("main-c"))
            .unwrap()
            .any(|file| file.unwrap().path().extension().unwrap() == "c")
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
        let functions = (1..250).map(|at| format!("def f{at}(n: int) -> int:\n{body}"));
        let calls = (0..250).map(|at| format!("print(f{at}({}))\n", 250 - at));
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
    assert!(failure.stderr.contains("line 501, in f249"), "{}", failure.stderr);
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
