use super::*;

/// Each line is a pattern, whether it is verbose, and its number of groups with whether one was seen absent, or its error.
const ORACLE: &str = r#"
import json, random, re, warnings
warnings.simplefilter("ignore")
pieces = [*"()[]{}?*+|^$\\-,:<>=!#1209abx é\n", *"( ( ) ) a b | (?: (?P<a> (?P<b> (?P=a) (?(1) (?(a) (?<= (?! (?x) (?-x: (?i) \\1 \\x4 \\d {0,2} {2} [^ (a) (b)".split()]
dice = random.Random(1)
for _ in range(30000):
    text, is_verbose = "".join(dice.choices(pieces, k=dice.randint(1, 7))) + "z", dice.random() < 0.2
    try:
        pattern = re.compile(text, re.X if is_verbose else 0)
        found = [pattern.search(subject) for subject in ["z", "az", "bz", "abz", "baz", "aaz", "xz"]]
        print(json.dumps([text, is_verbose, str(pattern.groups), None, any(it and None in it.groups() for it in found)]))
    except re.error as error:
        print(json.dumps([text, is_verbose, error.msg, error.pos, False]))
"#;

#[test]
fn groups_and_errors_are_those_of_cpython() {
    let listed = std::process::Command::new("python3").args(["-c", ORACLE]).output().unwrap();
    let (mut valid, mut invalid) = (0, 0);
    for line in String::from_utf8(listed.stdout).unwrap().lines() {
        let (text, is_verbose, outcome, position, has_absent): (String, bool, String, Option<usize>, bool) =
            serde_json::from_str(line).unwrap();
        match analyse(&Vec::from_iter(text.chars()), true, is_verbose) {
            Ok(groups) => {
                assert_eq!(groups.count.to_string(), outcome, "{text:?}");
                assert!(groups.has_optional || !has_absent, "{text:?}");
                valid += 1;
            }
            Err(Flaw::Unknown) => {}
            Err(flaw) => {
                assert_eq!(flaw, Flaw::Error(outcome, position), "{text:?}");
                invalid += 1;
            }
        }
    }
    assert!(valid > 5000 && valid + invalid > 29000, "{valid} valid, {invalid} invalid");
}
