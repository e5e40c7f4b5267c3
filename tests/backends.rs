//! The backend contract: the registry, capabilities and plugins. `cases.rs` runs programs on each backend.

mod support;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use postc::backends::{Backend, Failure, Registry, Unit};
use postc::ir::Program;
use support::{Project, ROOT, run, succeeds};

const HELLO: &str = "print('hello', 6 * 7)\n";

/// A project whose `bin` has these plugins, each a shell script.
fn with_plugins(main: &str, plugins: &[(&str, &str)]) -> Project {
    plugins.iter().fold(Project::new(main), |project, (name, script)| {
        let file = format!("bin/postc-backend-{name}");
        let project = project.with(&file, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(project.path(&file), fs::Permissions::from_mode(0o755)).unwrap();
        project
    })
}

fn seeing_plugins(project: &Project, arguments: &str) -> Command {
    let mut command = project.postc(arguments);
    command.env("PATH", format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap()));
    command
}

fn plainc() -> String {
    format!("exec python3.12 '{ROOT}/examples/backend/plainc.py'")
}

/// Describes itself with these fields, and answers anything else with `answer`.
fn scripted(description: &str, answer: &str) -> String {
    format!(
        r#"if grep -q '"request":"describe"'; then echo '{{"protocol": 1, "source_extension": "c"{description}}}'; else {answer}; fi"#
    )
}

#[test]
fn the_example_plugin_builds_programs_and_libraries() {
    let project = with_plugins("", &[("plainc", &plainc())]);
    for program in ["language-numbers", "language-control", "ext-types"] {
        let mut diff = seeing_plugins(&project, "diff -g --backend plainc");
        assert!(
            succeeds(diff.arg(Path::new(ROOT).join("tests/programs").join(program)))
                .contains("same as CPython")
        );
    }
    let mut diff = seeing_plugins(&project, "diff --backend c --backend plainc --count 6");
    assert!(succeeds(diff.arg(Path::new(ROOT).join("tests/oracle/functions.py"))).contains("dot: 6 same"));
}

#[test]
fn a_switch_reaches_only_the_backends_that_have_one() {
    let class = |n| format!("class C{n}(Base):\n    def number(self) -> int:\n        return {}\n", n * n);
    let (classes, made): (String, String) = (0..13).map(|n| (class(n), format!("C{n}(), "))).unzip();
    let main = format!(
        "class Base:\n    def number(self) -> int:\n        return -1\n{classes}\
         def sign(n: int) -> str:\n    if n == -1:\n        return 'a'\n{}    return 'z'\n\
         for item in [Base(), {made}]:\n    print(item.number(), sign(item.number()))\n",
        [9, 0, 1 << 40, 144, 4].map(|n: i64| format!("    if n == {n}:\n        return '{n}'\n")).concat(),
    );
    let project = with_plugins(&main, &[("plainc", &plainc())]);
    let emitted = |flags: &str| {
        succeeds(&mut seeing_plugins(&project, &format!("build main.py -o emitted {flags}")));
        fs::read_to_string(project.path("emitted")).unwrap()
    };
    for (backend, has_switches) in [("c", true), ("llvm", true), ("qbe", false), ("plainc", false)] {
        let ir = emitted(&format!("--emit ir --backend {backend}"));
        assert_eq!(ir.matches("    switch ").count() >= 2, has_switches, "{backend}");
        let diff = succeeds(&mut seeing_plugins(&project, &format!("diff main.py --backend {backend}")));
        assert!(diff.contains("same as CPython"), "{backend}: {diff}");
    }
    assert!(!emitted("--emit json --backend c").contains("\"switch\""));
}

#[test]
fn a_bad_plugin_is_skipped_with_a_warning() {
    let plugins = [
        ("crashes", "echo no luck >&2; exit 3", "no luck"),
        ("hangs", "exec sleep 60", "no answer in 5 seconds"),
        ("babbles", "echo hello", "not JSON"),
        ("newer", r#"echo '{"protocol": 2}'"#, "speaks protocol 2, not 1"),
        ("vague", r#"echo '{"protocol": 1}'"#, "source_extension"),
    ];
    let good = plainc();
    let scripts: Vec<_> =
        plugins.iter().map(|&(name, script, _)| (name, script)).chain([("plainc", &*good)]).collect();
    let project = with_plugins(HELLO, &scripts);
    let ran = run(&mut seeing_plugins(&project, "backends"));
    let names: Vec<_> = ran.stdout.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!((ran.code, names), (Some(0), vec!["c", "llvm", "qbe", "plainc"]), "{ran}");
    for (name, _, why) in plugins {
        let warning =
            ran.stderr.split("warning: skipping").find(|it| it.contains(&format!("backend-{name}`")));
        assert!(warning.is_some_and(|it| it.contains(why)), "{name}: {ran}");
    }
    // Only the one that is asked for is started.
    assert!(!run(&mut seeing_plugins(&project, "run main.py")).stderr.contains("skipping"));
    project.refuses(
        &mut seeing_plugins(&project, "build main.py --backend newer"),
        2,
        &["protocol 2", "unknown backend"],
    );
}

#[test]
fn capabilities_are_checked_before_anything_is_built() {
    let lacking = r#", "capabilities": {"complex": false, "float16": false, "ext_module": false, "targets": ["x86_64", "aarch64"]}"#;
    let project = with_plugins(
        "def turn(x: float) -> float:\n    return abs(x * 1j)\n",
        &[("small", &scripted(lacking, "exit 9"))],
    )
    .with("half.py", "from postyp import Float16\n\n\ndef f(x: Float16) -> Float16:\n    return x + x\n");
    for (arguments, wanted) in [
        ("main.py", ["lacks the capability `complex`", "main.py:2"]),
        ("half.py", ["lacks the capability `float16`", "half.py:"]),
        ("main.py --ext-module", ["`small`", "`ext_module`"]),
        ("main.py --target riscv64-linux-musl", ["does not build for riscv64-linux-musl", "x86_64, aarch64"]),
    ] {
        project.refuses(
            &mut seeing_plugins(&project, &format!("build --backend small {arguments}")),
            1,
            &wanted,
        );
    }
    let info = succeeds(&mut seeing_plugins(&project, "backend-info small"));
    assert!(
        info.contains("complex:          no")
            && info.contains("aarch64-linux-musl")
            && !info.contains("riscv"),
        "{info}"
    );
    project.refuses(
        &mut project.postc("build main.py --backend qbe --target armv7-linux-musleabihf"),
        1,
        &["`qbe` does not build"],
    );
}

#[test]
fn a_backend_that_fails_is_heard_and_not_replaced() {
    let refuse = r#"import json, sys
request = json.load(sys.stdin)
if request["request"] == "describe":
    answer = {"source_extension": "c"}
else:
    functions = filter(None, request["program"]["functions"])
    found = next(i for f in functions for b in f["blocks"] for i in b["instructions"] if i["op"] == "xor")
    answer = {"error": {"message": "no exclusive or today", "location": found["location"]}}
print(json.dumps({"protocol": 1, **answer}))
"#;
    let absent = scripted(r#", "unavailable": "install frob""#, r#"echo '{"protocol": 1, "units": []}'"#);
    let project = with_plugins(
        "def mix(a: int, b: int) -> int:\n    return a ^ b\n",
        &[("picky", "exec python3.12 refuse.py"), ("absent", &absent)],
    )
    .with("refuse.py", refuse);
    project.refuses(
        &mut seeing_plugins(&project, "build main.py --backend picky"),
        1,
        &["no exclusive or today", "main.py:2"],
    );
    project.refuses(
        &mut seeing_plugins(&project, "build main.py --backend absent"),
        1,
        &["not available: install frob"],
    );
    project.refuses(
        project.postc("build main.py --backend qbe").env("POSTC_QBE", "no-such-qbe"),
        1,
        &["not available", "POSTC_QBE"],
    );
}

#[test]
fn a_plugin_may_compile_its_own_objects_and_bring_a_runtime() {
    let plugin = r#"import json, subprocess, sys
request = json.load(sys.stdin)
answer = {}
if request["request"] == "describe":
    answer = {"source_extension": "reversed", "compiles_objects": True}
elif request["request"] == "emit":
    text = "int greet(void); int post_program(void) { return greet(); }"
    runtime = '#include <stdio.h>\nint greet(void) { return puts("from the runtime") < 0; }'
    answer = {"units": [{"name": "all", "text": text[::-1]}], "runtime_sources": [{"name": "greet", "text": runtime}]}
else:
    with open(source := request["output"] + ".c", "w") as file:
        file.write(request["unit"]["text"][::-1])
    subprocess.run([*request["c_compiler"], "-c", source, "-o", request["output"]], check=True)
print(json.dumps({"protocol": 1, **answer}))
"#;
    let project = with_plugins(HELLO, &[("own", "exec python3.12 own.py")]).with("own.py", plugin);
    assert_eq!(succeeds(&mut seeing_plugins(&project, "run main.py --backend own")), "from the runtime\n");
}

#[test]
fn each_backend_prints_its_source() {
    let project = Project::new(HELLO);
    for (backend, wanted) in
        [("c", "#include \"post_core.h\""), ("llvm", "\ndefine "), ("qbe", "export function w $post_program")]
    {
        assert!(
            project.output_of(&format!("build main.py --emit source --backend {backend}")).contains(wanted),
            "{backend}"
        );
    }
    let with_lines = project.output_of("build main.py -g --emit source --backend llvm");
    assert!(with_lines.contains("!DILocation(line: 1") && with_lines.contains("!tbaa"));
    let json: serde_json::Value =
        serde_json::from_str(&project.output_of("build main.py --emit json")).unwrap();
    assert_eq!(json["functions"][json["exports"][0].as_u64().unwrap() as usize]["symbol"], "post_program");
}

#[test]
fn the_last_registration_wins() {
    struct Other;
    impl Backend for Other {
        fn name(&self) -> &str {
            "c"
        }
        fn source_extension(&self) -> &str {
            "other"
        }
        fn emit(&self, _: &Program) -> Result<Vec<Unit>, Failure> {
            Ok(Vec::new())
        }
    }
    let mut registry = Registry::built_in();
    registry.register(Other);
    assert_eq!((registry.get("c").unwrap().source_extension(), registry.all().count()), ("other", 3));
    let project = with_plugins(HELLO, &[("llvm", &plainc())]);
    assert!(succeeds(&mut seeing_plugins(&project, "backend-info llvm")).contains("source extension: .c"));
}
