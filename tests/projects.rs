//! `[tool.postc]`, `postc init`, and the habits that every command shares.

mod support;

use std::fs;
use std::process::Command;

use support::{Project, oracle, run, succeeds};

const HOST: &str = "x86_64-linux-gnu";
const WRAPS: &str = "from helper import grow\nprint(grow(2**62))\n";
const HELPER: &str = "def grow(n: int) -> int:\n    return n * 2\n";

fn with_table(lines: &str) -> Project {
    Project::new("print(1)").with("pyproject.toml", format!("[tool.postc]\n{lines}\n"))
}

#[track_caller]
fn fails(project: &Project, arguments: &str, code: i32, wanted: &str) {
    let ran = run(&mut project.postc(arguments));
    assert!(ran.code == Some(code) && ran.stderr.contains(wanted), "{ran}");
}

#[test]
fn a_bare_build_makes_each_entry_for_each_target_from_any_folder() {
    let table = format!(
        "\u{feff}[tool.postc]\r\nentry = ['tool/src/main.py', 'lib.py']\r\ntargets = ['{HOST}', 'board.toml']\r\n\
         out-dir = 'out'\r\nnumerics = 'native'\r\nsearch-paths = ['vendor']\r\n"
    );
    let project = Project::new("")
        .with("pyproject.toml", table)
        .with("board.toml", format!("base = '{HOST}'"))
        .with("tool/src/main.py", WRAPS)
        .with("lib.py", "def one() -> int:\n    return 1\n")
        .with("vendor/helper.py", HELPER);
    let artifacts = |up: &str| {
        [HOST, "board"].map(|target| format!("{up}out/{target}/tool\n{up}out/{target}/lib.so\n")).concat()
    };
    assert_eq!(project.output_of("build"), artifacts(""));
    assert_eq!(project.output_of("build ."), artifacts(""));
    assert_eq!(succeeds(project.postc("build").current_dir(project.path("tool/src"))), artifacts("../../"));
    assert_eq!(project.output_of("build --target board.toml"), "out/board/tool\nout/board/lib.so\n");
    assert_eq!(project.output_of("check"), "");

    // A named file gets the build options alone, and a flag wins over them.
    let wrapped = format!("{}\n", i64::MIN);
    assert_eq!(succeeds(&mut Command::new(project.path("out/board/tool"))), wrapped);
    assert_eq!(project.output_of("build tool/src/main.py"), "main\n");
    assert_eq!(project.output_of("run tool/src/main.py"), wrapped);
    assert_eq!(project.output_of("run tool/src/main.py --numerics python"), format!("{}\n", 1u64 << 63));

    fails(&project, "run", 2, "the project has 2 entries");
    fails(&project, "build -o x", 2, "`--output` is for one artifact, and the project has 4");
}

#[test]
fn the_table_chooses_the_kind_the_name_and_the_tools() {
    let lines = "entry = 'lib.py'\nkind = 'staticlib'\nname = 'grower'\nemit-header = true";
    let project = with_table(lines).with("lib.py", HELPER);
    assert_eq!(project.output_of("build"), format!("build/{HOST}/libgrower.a\nbuild/{HOST}/libgrower.h\n"));
    assert!(
        with_table("entry = 'main.py'\nbackend = 'llvm'")
            .output_of("build --emit source")
            .contains("define ")
    );
    fails(&with_table("entry = 'main.py'\ncflags = ['--not a flag']"), "build", 1, "--not a flag");
    fails(
        &with_table(&format!("entry = 'main.py'\nstatic = true\ntargets = ['{HOST}']")),
        "build",
        2,
        "statically",
    );
}

#[test]
fn each_mistake_in_a_project_is_named() {
    fails(&Project::new(""), "build", 2, "postc init");
    fails(&with_table(""), "check", 2, "has no `entry`");
    fails(&with_table("entry = 'absent.py'"), "build", 2, "cannot read `absent.py`");
    fails(&with_table("entry = 'main.py'\ntargets = ['vax']"), "build", 2, "unknown target `vax`");
    fails(&with_table("entry = ['main.py', './main.py']"), "build", 1, "two of the project's artifacts");
    fails(
        &with_table("taregts = []"),
        "check main.py",
        1,
        "unknown key `taregts`; the nearest known one is `targets`",
    );
    fails(&Project::new("").with("pyproject.toml", b"\xff\xfe[\0"), "build", 1, "not UTF-8");
}

#[test]
fn init_starts_a_project_and_loses_nothing() {
    let project = Project::new("print('mine')");
    assert_eq!(project.output_of("init new"), "new/pyproject.toml\nnew/main.py\nnew/.gitignore\n");
    assert_eq!(project.output_of("run new -- Ada"), "Hello, Ada!\n");

    let own = "\u{feff}[project]\r\nname = 'x'\r\n\r\n[[tool.postc.ext-modules]]\r\nname = 'a'\r\nsources = ['a.c']";
    let project = project.with("pyproject.toml", own).with(".gitignore", "mine");
    assert_eq!(project.output_of("init"), "pyproject.toml\n");
    let read = |name| fs::read_to_string(project.path(name)).unwrap();
    let edited = read("pyproject.toml");
    assert!(edited.starts_with(own) && !edited.replace("\r\n", "").contains('\n'), "{edited}");
    assert_eq!(project.output_of("run"), "mine\n");
    fails(&project, "init", 1, "already");
    assert_eq!((read("pyproject.toml"), read(".gitignore")), (edited, "mine".into()));
}

#[test]
fn verbose_shows_commands_and_quiet_hides_progress() {
    let unique = Project::new("");
    let project = Project::new(&format!("print({:?})", unique.path("")));
    let ran = run(&mut project.postc("build main.py --verbose --keep-c"));
    let is_compile =
        |line: &str| line.starts_with("+ ") && line.contains("zig cc ") && line.contains(" -O3 ");
    assert!(ran.stderr.lines().any(is_compile) && ran.stderr.contains("postc: the generated"), "{ran}");
    let ran = run(&mut project.postc("--quiet build main.py --keep-c"));
    assert_eq!((&*ran.stdout, &*ran.stderr), ("main\n", ""));
}

#[test]
fn colour_is_for_a_terminal_that_wants_it() {
    let project = Project::new("print(m)");
    let is_coloured = |variable: &str, value: &str| {
        let mut python = Command::new(oracle());
        python.args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])", env!("CARGO_BIN_EXE_postc"), "check"]);
        python.arg(project.path("main.py")).env("TERM", "xterm").env_remove("NO_COLOR").env(variable, value);
        succeeds(&mut python).contains('\x1b')
    };
    assert!(is_coloured("NO_COLOR", "") && !is_coloured("NO_COLOR", "1") && !is_coloured("TERM", "dumb"));
    assert!(!run(&mut project.postc("check main.py")).stdout.contains('\x1b'));
}

#[test]
fn github_gets_annotations() {
    let project = Project::new("").with("a,100%.py", "f = lambda: 1\n");
    let checked = run(&mut project.postc("check --standard a,100%.py --output-format github")).stdout;
    let start = "::error title=PP032,file=a%2C100%25.py,line=1,endLine=1,col=5,endColumn=";
    assert!(
        checked.starts_with(start) && checked.contains("%0Ahint: ") && checked.lines().count() == 1,
        "{checked}"
    );
    fails(&project, "build --standard a,100%.py --output-format github", 1, &checked);
}

#[test]
fn cache_clean_removes_entries_and_nothing_else() {
    let hash = "0123456789abcdef".repeat(2);
    let (entries, own) =
        ([format!("objects/{hash}.o"), format!("tools/{hash}/a"), "tmp/.tmpAb/c".into()], "tools/mine");
    let project = entries.iter().fold(Project::new("").with(own, ""), |project, name| project.with(name, ""));
    let cache = |task| succeeds(project.postc(task).env("POSTC_CACHE_DIR", project.0.path()));
    assert_eq!(cache("cache dir"), format!("{}\n", project.0.path().display()));
    cache("cache clean");
    assert!(entries.iter().all(|name| !project.path(name).exists()));
    assert!(project.path(own).exists() && project.path("main.py").exists());
}

#[test]
fn completions_know_the_flags() {
    let project = Project::new("");
    let project = Project::new("").with("postc.bash", project.output_of("completions bash"));
    let ask = "source postc.bash; COMP_WORDS=(postc build --ext); COMP_CWORD=2; _postc postc --ext build; echo $COMPREPLY";
    assert_eq!(
        succeeds(Command::new("bash").args(["-c", ask]).current_dir(project.path(""))),
        "--ext-module\n"
    );
}

#[test]
fn c_libraries_are_chosen_by_target_and_their_faults_are_named() {
    let entry = |lines: &str| format!("[[tool.postc.c-libraries]]\nname = 'gauge'\n{lines}\n");
    let table =
        entry("sources = ['absent.c']") + &entry(&format!("targets = ['{HOST}']\narchives = ['gauge.o']"));
    let project = Project::new("import ctypes\nprint(ctypes.CDLL('lib/libgauge.so.1').gauge_read(20))\n")
        .with("typo.py", "import ctypes\nctypes.CDLL('libgauge.so').gauge_raed(20)\n")
        .with("gauge.c", "int gauge_read(int channel) { return 2 * channel + 1; }\n")
        .with("pyproject.toml", table);
    fails(&project, "build main.py --backend qbe", 1, "C library `gauge`: no file matches `gauge.o`");
    succeeds(Command::new("cc").args(["-c", "-fPIC", "gauge.c"]).current_dir(project.path("")));
    assert_eq!(project.output_of("run main.py --backend qbe"), "41\n");
    fails(&project, "build typo.py --backend qbe", 1, &format!("no C library for {HOST} has `gauge_raed`"));

    let project = project.with("pyproject.toml", entry("") + &entry(""));
    assert!(run(&mut project.postc("build main.py")).stderr.contains("it is listed twice for one target"));
}
