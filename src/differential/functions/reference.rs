//! Asks CPython, through `calls.py`, what calls do.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::outcome::Outcome;
use super::value::{Value, Words};
use crate::abi::Function;
use crate::differential::capture::{self, Input};
use crate::differential::{CPython, OPTIMIZE};
use crate::driver::{Imports, Program};
use crate::error::{Error, Result};
use crate::tree::interface::Form;

pub struct Reference<'a> {
    pub cpython: CPython,
    pub program: &'a Program,
    pub imports: &'a Imports,
    pub drops_asserts: bool,
    pub functions: &'a [Function<'a>],
}

/// A call that CPython finished.
pub struct Answer {
    /// A position among the functions.
    pub function: usize,
    /// The arguments, as the harness reads them.
    pub words: String,
    pub arguments: Vec<Value>,
    pub outcome: Outcome,
    /// With NumPy's scalars for the sized numbers, if it has any.
    pub sized: Option<Outcome>,
    pub numpy_warned: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Reply {
    Finished { function: usize, words: String, output: String, sized: Option<String>, numpy_warned: bool },
    Unfinished { why: String },
}

fn describe(form: &Form) -> Json {
    match form {
        Form::Scalar(dtype) => json!({"kind": "scalar", "dtype": dtype.name().to_lowercase()}),
        Form::Array(dtype) => json!({"kind": "array", "dtype": dtype.name().to_lowercase()}),
        Form::Str => json!({"kind": "str"}),
        Form::Bytes => json!({"kind": "bytes"}),
        Form::Record(record) => {
            let fields: Json =
                record.fields.iter().map(|(name, field)| json!([name, describe(field)])).collect();
            json!({"kind": "record", "class": record.class(), "fields": fields})
        }
    }
}

impl Reference<'_> {
    /// For each call, its answer or why there is none. `limit` is the processor time that one may take.
    pub fn ask(&self, calls: &[String], limit: Duration) -> Result<Vec<std::result::Result<Answer, String>>> {
        let function = |function: &Function| {
            let params: Json = function.forms().map(describe).collect();
            let is_ufunc = function.callable.ufunc.is_some();
            json!({"name": function.name, "params": params, "result": function.result().map(describe), "is_ufunc": is_ufunc})
        };
        let functions: Json = self.functions.iter().map(function).collect();
        let request = json!({"functions": functions, "calls": calls, "seconds": limit.as_secs_f64()});
        let mut command = self.cpython.script(self.program, self.imports, Some(include_str!("calls.py")))?;
        command.envs(self.drops_asserts.then_some(OPTIMIZE));
        let (run, _) =
            capture::run(&mut command, Input::Recorded(request.to_string().into()), Duration::MAX)?;
        let replies: Vec<Reply> = serde_json::from_slice(&run.stdout).map_err(|_| {
            Error::failed(format!(
                "`{}` cannot be imported under CPython",
                self.program.project.entry.display()
            ))
            .with_details(String::from_utf8_lossy(&run.stderr))
            .with_hint("install what it imports, or set POSTC_PYTHON to an interpreter that has it")
        })?;
        Ok(replies.into_iter().map(|reply| self.answer(reply)).collect())
    }

    fn answer(&self, reply: Reply) -> std::result::Result<Answer, String> {
        let (function, words, output, sized, numpy_warned) = match reply {
            Reply::Finished { function, words, output, sized, numpy_warned } => {
                (function, words, output, sized, numpy_warned)
            }
            Reply::Unfinished { why } => return Err(why),
        };
        let read = || {
            let (own, mut given) = (self.functions.get(function)?, Words(words.split_ascii_whitespace()));
            Some(Answer {
                arguments: own.forms().map(|form| given.value(form)).collect::<Option<_>>()?,
                outcome: Outcome::read(&output, own)?,
                sized: sized.and_then(|output| Outcome::read(&output, own)),
                words: words.clone(),
                function,
                numpy_warned,
            })
        };
        read().ok_or_else(|| "CPython's answer cannot be read".to_owned())
    }
}
