//! Each limit in `docs/limits.md` gives a diagnostic, and depth that has no limit overflows no stack.

use crate::support::Project;

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|n| line(n) + "\n").collect()
}

#[track_caller]
fn is_refused(main: &str, wanted: &str) {
    let project = Project::new(main);
    project.refuses(&mut project.postc("build main.py --output-format concise"), 1, &["PP901", wanted]);
}

#[test]
fn types_that_grow_without_end_are_refused() {
    let generic = |argument: &str| format!("def f[T](x: T) -> None:\n    f({argument})\n\nf(1)\n");
    is_refused(&generic("[x]"), "ever larger types");
    is_refused(&generic("(x, x)"), "ever larger types");
    is_refused("type A[T] = list[A[list[T]]]\nx: A[int] = []\n", "without end");
}

#[test]
fn types_that_double_are_refused() {
    let values = numbered(60, |n| format!("v{n} = (v{0}, v{0})", n - 1));
    is_refused(&format!("v0 = 1\n{values}print(v60)\n"), "parts");
    let aliases = numbered(60, |n| format!("type A{n} = tuple[A{0}, A{0}]", n - 1));
    is_refused(&format!("type A0 = int\n{aliases}def f(x: A60) -> None:\n    print(x)\n"), "parts");
}

#[test]
fn a_file_with_no_end_is_refused() {
    let project = Project::new("import endless\n");
    std::os::unix::fs::symlink("/dev/zero", project.path("endless.py")).unwrap();
    project.refuses(&mut project.postc("build main.py"), 1, &["PP901", "16 MiB"]);
}

#[test]
fn code_just_inside_the_limits_compiles() {
    let blocks = numbered(98, |n| format!("{}if x > {n}:", " ".repeat(n)));
    let main = format!(
        "def f(x: int) -> int:\n{blocks}{}return {}x{}\n return x{}\n\nprint(f(1))\n",
        " ".repeat(99),
        "abs(".repeat(199),
        ")".repeat(199),
        " + x".repeat(2490),
    );
    Project::new(&main).output_of("build main.py --emit source");
}

#[test]
fn cleanups_nest_only_so_far() {
    let nested = |depth: usize| {
        let opening = numbered(depth, |n| format!("{0}try:\n{0} print({n})\n{0}finally:", " ".repeat(n - 1)));
        format!("{opening}{}print(0)\n", " ".repeat(depth))
    };
    Project::new(&nested(8).repeat(2)).output_of("build main.py --emit source");
    is_refused(&nested(40), "`finally` clauses");
}

#[test]
fn imports_may_go_deep() {
    let project = (1..=1000)
        .fold(Project::new("import m1000\n").with("m0.py", "print(1)\n"), |project, n| {
            project.with(&format!("m{n}.py"), format!("import m{}\n", n - 1))
        });
    project.output_of("build main.py --emit source");
}
