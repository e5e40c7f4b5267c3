//! The oracle's findings, for code, for people and for CI.

use std::fmt::{self, Display};

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::{Outcome, Value, Verdict};

/// One call, everywhere.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    pub function: String,
    pub call: String,
    pub arguments: Vec<Value>,
    /// `cpython` first, and then each build by its name.
    pub results: Vec<(String, Outcome)>,
    pub verdict: Verdict,
    /// A simpler call that fails too. Only a function's first failure is shrunk.
    pub shrunk: Option<Box<Comparison>>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    pub comparisons: Vec<Comparison>,
    /// Generated calls that CPython has no answer for, each with the reason.
    pub skipped: Vec<(String, String)>,
}

impl Comparison {
    pub fn result(&self, name: &str) -> Option<&Outcome> {
        self.results.iter().find(|(own, _)| own == name).map(|(_, outcome)| outcome)
    }

    fn to_json(&self) -> Json {
        let result = |(name, outcome): &(String, Outcome)| {
            let json = match outcome {
                Outcome::Returned { value, arguments, printed } => {
                    let arguments: Json = arguments.iter().map(Value::to_string).collect();
                    json!({"returned": value.to_string(), "arguments": arguments, "printed": printed})
                }
                Outcome::Raised { class, message } => json!({"raised": class, "message": message}),
                Outcome::Unfit(text) => json!({"returned": text}),
                Outcome::Failed(why) => json!({"failed": why}),
            };
            (name.clone(), json)
        };
        let (verdict, detail) = match &self.verdict {
            Verdict::Same => ("same", None),
            Verdict::Documented(subject) => ("documented", Some(*subject)),
            Verdict::DiffersFromC(name) => ("parity", Some(name.as_str())),
            Verdict::DiffersFromCPython(name) => ("semantic", Some(name.as_str())),
        };
        json!({
            "function": self.function,
            "call": self.call,
            "verdict": verdict,
            "detail": detail,
            "results": self.results.iter().map(result).collect::<serde_json::Map<_, _>>(),
            "shrunk": self.shrunk.as_deref().map(Self::to_json),
        })
    }
}

impl Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.verdict {
            Verdict::Same => writeln!(out, "{}: same as CPython", self.call),
            Verdict::Documented(subject) => writeln!(out, "{}: documented difference ({subject})", self.call),
            Verdict::DiffersFromC(name) => writeln!(out, "{}: {name} differs from c", self.call),
            Verdict::DiffersFromCPython(name) => writeln!(out, "{}: {name} differs from CPython", self.call),
        }?;
        let width = self.results.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
        for (name, outcome) in &self.results {
            writeln!(out, "  {name:width$}  {}", outcome.describe(&self.arguments))?;
        }
        self.shrunk.iter().try_for_each(|shrunk| write!(out, "shrunk to {shrunk}"))
    }
}

impl Report {
    /// Every difference is a documented one.
    pub fn passed(&self) -> bool {
        !self.comparisons.iter().any(|comparison| comparison.verdict.is_fault())
    }

    pub fn to_json(&self) -> String {
        let skipped: Json =
            self.skipped.iter().map(|(call, why)| json!({"call": call, "why": why})).collect();
        let calls: Json = self.comparisons.iter().map(Comparison::to_json).collect();
        format!("{:#}\n", json!({"passed": self.passed(), "calls": calls, "skipped": skipped}))
    }
}

/// A line for each function, and its first failure.
impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut tallies: IndexMap<&str, IndexMap<String, usize>> = IndexMap::new();
        let compared = self.comparisons.iter().map(|comparison| {
            let label = match comparison.verdict {
                Verdict::Same => "same".into(),
                Verdict::Documented(subject) => format!("documented ({subject})"),
                _ => "differ".into(),
            };
            (comparison.function.as_str(), label)
        });
        let skipped = self
            .skipped
            .iter()
            .map(|(call, why)| (call.split('(').next().unwrap_or(call), format!("skipped ({why})")));
        for (function, label) in compared.chain(skipped) {
            *tallies.entry(function).or_default().entry(label).or_default() += 1;
        }
        for (function, tally) in tallies {
            let parts: Vec<_> = tally.iter().map(|(label, count)| format!("{count} {label}")).collect();
            writeln!(out, "{function}: {}", parts.join(", "))?;
            let failure = self.comparisons.iter().find(|it| it.function == function && it.verdict.is_fault());
            for line in failure.map(Comparison::to_string).unwrap_or_default().lines() {
                writeln!(out, "  {line}")?;
            }
        }
        Ok(())
    }
}
