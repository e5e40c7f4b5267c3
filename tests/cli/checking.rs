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
