//! `postc check`, and its forms of output.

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
    let ran = run(
        &mut Project::new(TWO_ERRORS).postc("check --standard main.py ./main.py --output-format concise")
    );
    let wanted = "main.py:1:12: PP032 `lambda` is not part of POST Python\n\
                      main.py:2:1: PP025 `del` is not part of POST Python\n";
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), wanted));
}

#[test]
fn json_is_one_array_for_all_files() {
    let project = Project::new("").with("loose/a.py", TWO_ERRORS).with("loose/deep/b.py", "x = (\n");
    let ran = run(&mut project.postc("check --standard loose --output-format json"));
    let found: Vec<serde_json::Value> = serde_json::from_str(&ran.stdout).unwrap();
    let summary: Vec<String> = found.iter().map(|one| format!("{} {}", one["file"], one["code"])).collect();
    assert_eq!(
        summary,
        [r#""loose/a.py" "PP032""#, r#""loose/a.py" "PP025""#, r#""loose/deep/b.py" "PP000""#]
    );
    assert_eq!(
        (&found[0]["line"], &found[0]["column"], &found[0]["end_column"]),
        (&1.into(), &12.into(), &21.into())
    );
}

#[test]
fn the_standard_is_asked_for_by_a_flag_or_by_the_project() {
    let project = Project::new("import pkg.a\n").with("pkg/a.py", "from . import b\n").with("pkg/b.py", "");
    assert_eq!(project.output_of("check main.py"), "");
    for command in ["build", "run", "diff"] {
        let ran = run(&mut project.postc(&format!("{command} main.py --standard")));
        assert!(ran.code == Some(1) && ran.stderr.contains("PP008"), "{ran}");
    }
    let project = project.with("pyproject.toml", "[tool.postc]\nstandard = true\n");
    assert!(run(&mut project.postc("check main.py")).stdout.contains("PP008"));
}

#[test]
fn the_standard_runs_assert_only_in_a_debug_build() {
    let project = Project::new("assert 1 > 2\nprint('passed')\n");
    assert_eq!(project.output_of("run main.py --standard"), "passed\n");
    assert!(run(&mut project.postc("run main.py --standard -g")).stderr.contains("AssertionError"));
}

#[test]
fn a_target_and_a_kind_have_refusals_of_their_own() {
    let project = Project::new("def show(names: dict[str, int]) -> None:\n    open('a').close()\n");
    assert_eq!(project.output_of("check main.py --ext-module"), "");
    assert!(run(&mut project.postc("check main.py --shared")).stdout.contains("PP505"));
    let project = Project::new("def touch() -> None:\n    open('a').close()\n");
    assert_eq!(project.output_of("check main.py --staticlib"), "");
    let ran = run(&mut project.postc("check main.py --staticlib --target thumbv7em-none-eabihf"));
    assert!(ran.code == Some(1) && ran.stdout.contains("main.py:"), "{ran}");
}
