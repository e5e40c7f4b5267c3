//! `postc diff`.

use super::*;

#[test]
fn every_target_gets_the_same_input() {
    let project = Project::new("print(input().upper())\n").with("input", "shout\n");
    let mut diff = project.postc("diff main.py --target x86_64-linux-gnu --target aarch64-linux-musl");
    let report = succeeds(diff.stdin(fs::File::open(project.path("input")).unwrap()));
    assert_eq!(report.matches("same as CPython (6 bytes of output, exit status 0)").count(), 2, "{report}");
}

#[test]
fn main_is_called_when_there_is_no_guard() {
    let project = Project::new("def main() -> int:\n    print(\"hello\")\n    return 0\n");
    assert!(project.output_of("diff main.py").contains("same as CPython (6 bytes"));
}

#[test]
fn the_first_difference_is_shown() {
    let project = Project::new("print(\"same\")\nbig = 1 << 62\nprint(big * len(\"ab\") > 0)\n");
    let ran = run(&mut project.postc("diff main.py --numerics native"));
    let wanted = "in line 2 of standard output\n  CPython: \"True\\n\"\n  postc:   \"False\\n\"\n";
    assert!(ran.code == Some(1) && ran.stdout.contains(wanted), "{ran}");
}

#[test]
fn asserts_run_unless_they_are_dropped_on_both_sides() {
    let source = "def first(items: list[int] | None) -> int:\n    assert items is not None\n    \
        assert print(\"evaluated\"), \"why\"\n    return sum(items[0] for _ in items)\n\n\n\
        print(__debug__, first([3]))\n";
    let project = Project::new(source);
    let ran = run(&mut project.postc("run main.py"));
    assert!(ran.code == Some(1) && ran.stderr.ends_with("AssertionError: why\n"), "{ran}");
    assert_eq!(project.output_of("run -O main.py"), "False 3\n");
    assert!(project.output_of("diff -O main.py").contains("same as CPython (8 bytes"));
    let project = project.with("pyproject.toml", "[tool.postc]\ndrop-asserts = true\n");
    assert_eq!(project.output_of("run main.py"), "False 3\n");
}

#[test]
fn a_program_that_never_ends_is_stopped() {
    let ran = run(&mut Project::new("while True:\n    pass\n").postc("diff main.py --timeout 1"));
    assert!(ran.code == Some(1) && ran.stderr.contains("ran out of time"), "{ran}");
}
