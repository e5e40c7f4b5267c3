//! The oracle for a library: calls each `pp_` function in every build and under CPython, and compares.

mod build;
mod generate;
mod outcome;
mod reference;
mod report;
mod shrink;
mod value;
mod verdict;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;

use super::{CPython, Run};
use crate::abi::Function;
use crate::backends::{Backend, Registry};
use crate::driver::{Options, Program};
use crate::error::{Error, Result};
use crate::options::{Numerics, Semantics};
use crate::target::Target;
use crate::toolchain::{Settings, process};
use build::Build;
use generate::Generator;
use reference::{Answer, Reference};
use verdict::Circumstances;

pub use outcome::Outcome;
pub use report::{Comparison, Report};
pub use value::{Array, Value};
pub use verdict::Verdict;

/// The error allowed in a 64-bit result that is transcendental.
pub const TOLERANCE: f64 = 1e-12;

/// A generated call that CPython takes longer over is left out; `range(2**63)` never ends.
const TIME_FOR_GENERATED: Duration = Duration::from_millis(250);
const TIME_FOR_GENERATED_WHEN_COMPILED: Duration = Duration::from_secs(10);
const MOST_SHRINKING_STEPS: usize = 60;
const MOST_CANDIDATES: usize = 60;

/// Which calls to make, and how closely their results must agree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calls {
    /// Such as `gcd(12, 18)`. With none, calls are generated.
    pub given: Vec<String>,
    /// For each function.
    pub count: usize,
    pub seed: u64,
    pub tolerance: f64,
    /// For each given call.
    pub timeout: Duration,
}

impl Default for Calls {
    fn default() -> Self {
        Self {
            given: Vec::new(),
            count: 100,
            seed: 0,
            tolerance: TOLERANCE,
            timeout: Duration::from_secs(600),
        }
    }
}

/// One backend for one target, under the name that its results have.
pub struct Subject {
    pub name: String,
    pub target: &'static Target,
    pub backend: Arc<dyn Backend>,
}

impl Subject {
    pub fn all(backends: &[Arc<dyn Backend>], targets: &[&'static Target], names_targets: bool) -> Vec<Self> {
        let subject = |target: &'static Target, backend: &Arc<dyn Backend>| {
            let suffix = if names_targets { format!("@{}", target.name) } else { String::new() };
            Self { name: backend.name().to_owned() + &suffix, target, backend: backend.clone() }
        };
        targets
            .iter()
            .flat_map(|&target| backends.iter().map(move |backend| subject(target, backend)))
            .collect()
    }
}

struct Oracle<'a> {
    reference: Reference<'a>,
    builds: Vec<Build>,
    /// The C backend's build with every check on, which tells where a call overflows.
    checked: OnceCell<Build>,
    options: &'a Options,
    calls: &'a Calls,
}

/// `options` hold for every subject, but for their backend.
pub fn compare(
    program: &Program,
    cpython: CPython,
    subjects: &[Subject],
    options: &Options,
    calls: &Calls,
) -> Result<Report> {
    let (mut builds, mut first) = (Vec::new(), None);
    for Subject { name, target, backend } in subjects {
        let options = Options { backend: backend.clone(), ..options.clone() };
        let (build, translation) = Build::new(name.clone(), program, target, &options)?;
        builds.push(build);
        first.get_or_insert(translation);
    }
    let translation = first.ok_or_else(|| Error::usage("there is no backend to compare"))?;
    let functions = translation.compiled.abi.functions();
    let reference = Reference {
        cpython,
        program,
        imports: &translation.imports(),
        drops_asserts: options.semantics.drops_asserts,
        functions: &functions,
    };
    let oracle = Oracle { reference, builds, checked: OnceCell::new(), options, calls };

    let texts = if calls.given.is_empty() { oracle.generate()? } else { calls.given.clone() };
    let (mut report, mut shrunk) = (Report::default(), IndexSet::new());
    for (text, answer) in texts.iter().zip(oracle.ask(&texts)?) {
        match answer {
            Ok(answer) => {
                let mut comparison = oracle.judge(text, &answer)?;
                if comparison.verdict.is_fault() && shrunk.insert(answer.function) {
                    comparison = oracle.shrink(comparison)?;
                }
                report.comparisons.push(comparison);
            }
            Err(why) if calls.given.is_empty() => report.skipped.push((text.clone(), why)),
            Err(why) => return Err(Error::usage(format!("cannot make the call `{text}`: {why}"))),
        }
    }
    Ok(report)
}

fn call_text(function: &str, arguments: &[Value]) -> String {
    format!("{function}({})", value::listed(arguments))
}

impl Oracle<'_> {
    fn ask(&self, texts: &[String]) -> Result<Vec<std::result::Result<Answer, String>>> {
        self.reference
            .ask(texts, if self.calls.given.is_empty() { TIME_FOR_GENERATED } else { self.calls.timeout })
    }

    fn generate(&self) -> Result<Vec<String>> {
        let mut texts = IndexSet::new();
        for function in self.reference.functions {
            let mut generator = Generator::new(function, self.usual_rank(function)?, self.calls.seed);
            texts.extend(
                (0..self.calls.count).map(|number| call_text(function.name, &generator.arguments(number))),
            );
        }
        Ok(texts.into_iter().collect())
    }

    /// For arrays whose type gives no rank: the lowest that CPython has an answer for.
    fn usual_rank(&self, function: &Function) -> Result<usize> {
        let probe = |rank| call_text(function.name, &Generator::new(function, rank, 0).arguments(0));
        let probes = [1, 2, 3].map(probe);
        if probes[0] == probes[1] {
            return Ok(1);
        }
        let works = |answer: &std::result::Result<Answer, _>| {
            answer.as_ref().is_ok_and(|answer| matches!(answer.outcome, Outcome::Returned { .. }))
        };
        Ok(1 + self.ask(&probes)?.iter().position(works).unwrap_or_default())
    }

    fn call(&self, builds: &[Build], answer: &Answer) -> Result<Vec<Outcome>> {
        let limit =
            if self.calls.given.is_empty() { TIME_FOR_GENERATED_WHEN_COMPILED } else { self.calls.timeout };
        let input = format!("{:x} {}\n", answer.function, answer.words);
        let read = |run: Run| {
            let outcome = Outcome::read(
                &String::from_utf8_lossy(&run.stdout),
                &self.reference.functions[answer.function],
            );
            outcome
                .filter(|_| run.succeeded())
                .unwrap_or_else(|| Outcome::Failed(format!("gave no answer: {}", run.ending)))
        };
        let runs = process::parallel_map(builds, |build| build.run(&input, limit));
        runs.into_iter().map(|run| run.map(read).map_err(Error::failed)).collect()
    }

    fn call_checked(&self, answer: &Answer) -> Result<Outcome> {
        let call = |build| Ok(self.call(std::slice::from_ref(build), answer)?.remove(0));
        if let Some(build) = self.checked.get() {
            return call(build);
        }
        let options = Options {
            semantics: Semantics {
                numerics: Some(Numerics::Python),
                unchecked: false,
                debug: true,
                ..self.options.semantics
            },
            compiler: Settings { debug: true, ..self.options.compiler.clone() },
            ..Options::new(Registry::c())
        };
        let (build, _) = Build::new("c".into(), self.reference.program, self.builds[0].target, &options)?;
        call(self.checked.get_or_init(|| build))
    }

    fn judge(&self, text: &str, answer: &Answer) -> Result<Comparison> {
        let (functions, calls, semantics) = (self.reference.functions, self.calls, self.options.semantics);
        let function = &functions[answer.function];
        let outcomes = self.call(&self.builds, answer)?;
        let loose = calls.tolerance.max(function.narrow_rounding());
        let between_backends = if function.is_transcendental || self.options.fast_math { loose } else { 0.0 };
        let circumstances = Circumstances {
            // NumPy leaves the order of some sums to a library, and CPython computes narrow floats as wide ones.
            tolerance: if function.has_arrays() || function.narrow_rounding() > 0.0 {
                loose
            } else {
                between_backends
            },
            has_native_numerics: semantics.numerics != Some(Numerics::Python)
                || function.callable.ufunc.is_some(),
        };
        let (mut verdict, results) = (Verdict::Same, || self.builds.iter().zip(&outcomes));
        for (build, outcome) in results() {
            if !answer.outcome.agrees(outcome, circumstances.tolerance) {
                let subject =
                    verdict::documented(answer, outcome, &circumstances, || self.call_checked(answer))?;
                verdict = verdict.max(
                    subject.map_or(Verdict::DiffersFromCPython(build.name.clone()), Verdict::Documented),
                );
            }
            let c =
                results().find(|(other, _)| other.backend == "c" && other.target.name == build.target.name);
            if c.is_some_and(|(_, c)| !c.agrees(outcome, between_backends)) {
                verdict = verdict.max(Verdict::DiffersFromC(build.name.clone()));
            }
        }
        let named = results().map(|(build, outcome)| (build.name.clone(), outcome.clone()));
        Ok(Comparison {
            function: function.name.to_owned(),
            call: text.to_owned(),
            arguments: answer.arguments.clone(),
            results: [("cpython".to_owned(), answer.outcome.clone())].into_iter().chain(named).collect(),
            verdict,
            shrunk: None,
        })
    }

    /// Takes the first simpler call that fails too, until none does.
    fn shrink(&self, original: Comparison) -> Result<Comparison> {
        let mut smallest: Option<Comparison> = None;
        'steps: for _ in 0..MOST_SHRINKING_STEPS {
            let failing = smallest.as_ref().unwrap_or(&original);
            let candidates = shrink::candidates(&failing.arguments).into_iter().take(MOST_CANDIDATES);
            let texts: Vec<_> =
                candidates.map(|arguments| call_text(&failing.function, &arguments)).collect();
            for (text, answer) in texts.iter().zip(self.reference.ask(&texts, TIME_FOR_GENERATED)?) {
                let Ok(answer) = answer else { continue };
                let comparison = self.judge(text, &answer)?;
                // An argument that its type refuses, such as an array of another shape, is another matter.
                let raises = |comparison: &Comparison| {
                    Vec::from_iter(comparison.results.iter().map(|(_, it)| it.raised().is_some()))
                };
                if comparison.verdict.is_fault() && raises(&comparison) == raises(&original) {
                    smallest = Some(comparison);
                    continue 'steps;
                }
            }
            break;
        }
        Ok(Comparison { shrunk: smallest.map(Box::new), ..original })
    }
}
