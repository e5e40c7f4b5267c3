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
    is_refused(&generic("[x]); f({1: x}); f((x, 1)"), "ever larger types");
    let wrapping = "def f[T](x: T) -> None:\n    def g() -> T:\n        return x\n    f(g)\n\nf(1)\n";
    is_refused(wrapping, "ever larger types");
    let through_dispatch = "class Box[T]:\n    def __init__(self, x: T) -> None:\n        self.x = x\n    \
         def __repr__(self) -> str:\n        kept.append(Box(self))\n        return ''\n\
         kept: list[object] = [Box(1)]\nprint(kept[0])\n";
    is_refused(through_dispatch, "ever larger types");
    is_refused("type A[T] = list[A[list[T]]]\nx: A[int] = []\n", "without end");
}

#[test]
fn one_generic_may_meet_a_thousand_types() {
    // Side by side, and each by way of the one before.
    let classes = numbered(1000, |n| {
        format!("class C{n}:\n    def go(self) -> None:\n        run(C{}())\nsame(C{n}())", n - 1)
    });
    let generics = "def same[T](x: T) -> T:\n    return x\ndef run[T](x: T) -> None:\n    x.go()\n";
    let last = "class C0:\n    def go(self) -> None:\n        pass\n";
    Project::new(&format!("{generics}{last}{classes}run(C1000())\n")).output_of("check main.py");
}

#[test]
fn equality_of_objects_is_linear_in_the_number_of_classes() {
    let fields = "    def __init__(self, x: int) -> None:\n        self.x = x\n";
    let equality = |other: &str| {
        format!(
            "    def __eq__(self, o: {other}) -> bool:\n        return isinstance(o, CLASS) and o.x == self.x\n"
        )
    };
    for class in [
        "@dataclass\nclass CLASS:\n    x: int\n".to_owned(),
        "@dataclass\nclass CLASS[T]:\n    x: T\n".to_owned(),
        format!("class CLASS:\n{fields}{}", equality("object")),
        format!("class CLASS:\n{fields}{}", equality("'CLASS'")),
        format!("class CLASS[T]:\n{}{}", fields.replace("int", "T"), equality("object")),
    ] {
        let [small, middle, large] = [10, 20, 40].map(|count| {
            let classes = numbered(count, |n| {
                class.replace("CLASS", &format!("C{n}")) + &format!("xs.append(C{n}(1))")
            });
            let main = format!(
                "from dataclasses import dataclass\nxs: list[object] = []\n{classes}print(xs[0] == xs[1])\n"
            );
            let project = Project::new(&main);
            project.output_of("build main.py --emit ir -o main.ir");
            std::fs::read_to_string(project.path("main.ir")).unwrap().lines().count()
        });
        // Twice as many new classes add twice as much. A square would add four times as much.
        assert!(
            10 * (large - middle) <= 21 * (middle - small),
            "{small}, {middle}, {large} lines for\n{class}"
        );
    }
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

/// Each is checked twice for its list, so checking each inside its maker would take 2**40 attempts.
#[test]
fn closures_nest_deeply() {
    let line = |depth: usize, code: String| format!("{}{code}\n", "    ".repeat(depth));
    let enter = |at: usize| {
        line(at, format!("def f{at}(x: int) -> int:"))
            + &line(at + 1, "items = []".into())
            + &line(at + 1, "items.append(x)".into())
    };
    let leave = |at: usize| line(at, format!("return f{at}(items[0] + 1)"));
    let source = (0..40).map(enter).collect::<String>()
        + &line(40, "return items[0]".into())
        + &(1..40).rev().map(leave).collect::<String>()
        + "print(f0(0))\n";
    assert!(Project::new(&source).output_of("diff main.py --backend qbe").contains("same as CPython"));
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
