//! The differential oracle for functions, as `postc diff` and as a library call.

mod support;

use std::path::Path;
use std::sync::Arc;

use postc::backends::{Backend, Failure, Registry, Unit};
use postc::ir::Program;
use postc::testing::{Calls, Outcome, Report, Value, Verdict, differential};
use serde_json::Value as Json;
use support::{Project, ROOT, postc, run, succeeds};

/// The C backend, with a fault put into its text.
struct Wrong(fn(&str) -> String);

impl Backend for Wrong {
    fn name(&self) -> &str {
        "wrong"
    }

    fn source_extension(&self) -> &str {
        "c"
    }

    fn emit(&self, program: &Program) -> Result<Vec<Unit>, Failure> {
        let units = Registry::built_in().get("c").unwrap().emit(program)?;
        Ok(units.into_iter().map(|unit| Unit { text: self.0(&unit.text), ..unit }).collect())
    }
}

fn beside_c(wrong: Wrong, source: &str) -> Report {
    let project = Project::new(source);
    let mut calls = Calls::default();
    calls.count = 40;
    let backends = [Registry::built_in().get("c").unwrap(), Arc::new(wrong)];
    differential(&project.path("main.py"), &backends, &[], &calls).unwrap()
}

fn returned(outcome: Option<&Outcome>) -> &Value {
    let Some(Outcome::Returned { value, .. }) = outcome else { panic!("no result in {outcome:?}") };
    value
}

#[test]
fn a_wrong_backend_is_caught_and_the_input_shrunk() {
    let source = "def mix(a: int, b: int) -> int:\n    return a ^ b if a > 200 else 0\n\n\n\
                  def same(a: int) -> int:\n    return a\n";
    let report = beside_c(Wrong(|text| text.replace(" ^ ", " | ")), source);
    assert!(!report.passed());
    let faults: Vec<_> = report.comparisons.iter().filter(|it| it.verdict.is_fault()).collect();
    assert!(
        faults
            .iter()
            .all(|it| it.function == "mix" && it.verdict == Verdict::DiffersFromCPython("wrong".into()))
    );
    let shrunk = faults[0].shrunk.as_ref().unwrap();
    assert_eq!(shrunk.call, "mix(201, 1)");
    let results = ["cpython", "c", "wrong"].map(|name| returned(shrunk.result(name)).clone());
    assert_eq!(results, [200, 200, 201].map(Value::Int));
}

#[test]
fn a_backend_must_match_c_even_where_cpython_raises() {
    let spare_zero = |text: &str| {
        let statement =
            |part: &str| part.split_once(" / ").map_or(part.to_owned(), |(a, b)| format!("{a} / ({b} ?: 1)"));
        text.split(';').map(statement).collect::<Vec<_>>().join(";")
    };
    let report = beside_c(Wrong(spare_zero), "def ratio(x: float, y: float) -> float:\n    return x / y\n");
    let fault = report.comparisons.iter().find(|it| it.verdict.is_fault()).unwrap();
    assert_eq!(fault.verdict, Verdict::DiffersFromC("wrong".into()));
    assert!(
        matches!(fault.result("cpython"), Some(Outcome::Raised { class, .. }) if class == "ZeroDivisionError")
    );
}

#[test]
fn an_array_is_shrunk() {
    let source = "from postyp import Array, Int64\n\n\ndef fold(a: Array[Int64]) -> int:\n    total = 0\n    \
                  for i in range(3, len(a)):\n        total ^= a[i] ^ 1\n    return total\n";
    let report = beside_c(Wrong(|text| text.replace(" ^ ", " | ")), source);
    let shrunk = report.comparisons.iter().find_map(|it| it.shrunk.as_ref()).unwrap();
    let [Value::Array(array)] = &shrunk.arguments[..] else { panic!("{shrunk}") };
    assert!(array.items.len() <= 5 && array.items[..3].iter().all(|item| *item == Value::Int(0)), "{shrunk}");
}

fn diff(arguments: &[&str]) -> std::process::Command {
    let mut command = postc(&Path::new(ROOT).join("tests/oracle"));
    command.args(["diff", "functions.py"]).args(arguments);
    command
}

#[test]
fn generated_calls_agree_on_every_backend() {
    let report: Json =
        serde_json::from_str(&succeeds(&mut diff(&["--count", "40", "--output-format", "json"]))).unwrap();
    let calls = report["calls"].as_array().unwrap();
    let has = |function: &str, detail: Json| {
        calls.iter().any(|it| it["function"] == function && it["detail"] == detail)
    };
    for (function, subject) in
        [("cube", "overflow"), ("narrow", "sized numbers"), ("ratio", "native numerics")]
    {
        assert!(has(function, subject.into()) && has(function, Json::Null), "{function}");
    }
    assert!(["trace", "dot", "count", "shout"].iter().all(|function| has(function, Json::Null)));
    assert!(
        calls
            .iter()
            .all(|it| ["cpython", "c", "llvm", "qbe"].iter().all(|name| it["results"][name].is_object()))
    );
    assert!(
        report["skipped"].as_array().unwrap().iter().any(|it| it["call"] == "triangle(9223372036854775807)")
    );
}

#[test]
fn given_calls_run_on_other_targets() {
    let mut command = diff(&["--target", "aarch64-linux-musl", "--target", "armv7-linux-musleabihf"]);
    for call in [
        "floor_divide(-7, 2)",
        "ratio(y=4, x=1)",
        "count(Tally('é', 1), 2)",
        "dot([1, 2], [3, 4], [0])",
        "conjugate(1j, 2)",
    ] {
        command.args(["--call", call]);
    }
    let output = succeeds(&mut command);
    assert_eq!(output.matches(": same as CPython").count(), 5, "{output}");
    let rows: Vec<_> =
        output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in [
        "cpython -4",
        "qbe@aarch64-linux-musl 0.25",
        "llvm@armv7-linux-musleabihf None, leaving argument 1 as Tally(\"é!\", 3.0)",
    ] {
        assert!(rows.iter().any(|own| own == row), "{row} in {output}");
    }
}

#[test]
fn a_malformed_call_is_named() {
    for (call, why) in [
        ("nothing(1)", "not a call of an exported function"),
        ("cube(", "SyntaxError"),
        ("cube('a')", "TypeError"),
        ("cube(2**70)", "OverflowError"),
    ] {
        let ran = run(&mut diff(&["--backend", "c", "--call", call]));
        assert!(ran.code == Some(2) && ran.stderr.contains(call) && ran.stderr.contains(why), "{ran}");
    }
}
