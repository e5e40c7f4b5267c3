//! The export manifest, version 1. What postpyc can export has exactly its fields.

use serde::Serialize;

use super::{Abi, c_text};
use crate::tree::interface::{Callable, Export, Form};

#[derive(Serialize)]
struct Manifest<'a> {
    post_abi: u32,
    artifact: &'a str,
    exports: Vec<Entry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    structs: Vec<Struct<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    c_symbol: String,
    kernel_symbol: String,
    module: &'a str,
    kind: &'a str,
    alias_of: Option<&'a str>,
    params: Vec<Parameter>,
    return_dtype: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    returns_array: bool,
    ufunc: Option<Ufunc>,
    doc: Option<&'a str>,
}

#[derive(Serialize)]
struct Parameter {
    #[serde(flatten)]
    value: Value,
    is_core_dim: bool,
}

#[derive(Serialize)]
struct Value {
    name: String,
    dtype: String,
    is_array: bool,
}

#[derive(Serialize)]
struct Ufunc {
    loop_symbol: String,
    signature: String,
}

#[derive(Serialize)]
struct Struct<'a> {
    name: &'a str,
    is_mutable: bool,
    fields: Vec<Value>,
}

fn dtype(form: &Form) -> String {
    match form {
        Form::Scalar(dtype) | Form::Array(dtype) => dtype.name(),
        Form::Str => "Str".into(),
        Form::Bytes => "Bytes".into(),
        Form::Record(record) => format!("struct {}", record.name),
    }
}

fn value(name: &str, form: &Form) -> Value {
    Value { name: name.to_owned(), dtype: dtype(form), is_array: matches!(form, Form::Array(_)) }
}

fn entry<'a>((export, callable): (&'a Export, &'a Callable)) -> Entry<'a> {
    let parameter = |(at, (c_name, form)): (usize, (String, Form))| {
        let own = callable.params.get(at);
        Parameter { value: value(own.map_or(&c_name, |own| &own.name), &form), is_core_dim: own.is_none() }
    };
    let alias_of = Some(callable.name.as_str()).filter(|name| *name != export.name);
    Entry {
        name: &export.name,
        c_symbol: c_text::export_symbol(export),
        kernel_symbol: c_text::kernel_symbol(callable),
        module: &callable.module,
        kind: match (alias_of, &callable.ufunc) {
            (Some(_), _) => "alias",
            (None, Some(_)) => "ufunc",
            (None, None) => "function",
        },
        alias_of,
        params: c_text::parameters(callable).into_iter().enumerate().map(parameter).collect(),
        return_dtype: c_text::result(callable).map(dtype),
        returns_array: matches!(c_text::result(callable), Some(Form::Array(_))),
        ufunc: callable.ufunc.as_ref().map(|ufunc| Ufunc {
            loop_symbol: c_text::loop_symbol(callable),
            signature: ufunc.layout.to_string(),
        }),
        doc: callable.doc.as_deref(),
    }
}

impl Abi {
    /// `name` is the artifact's.
    pub fn manifest(&self, name: &str) -> String {
        let structs = self.records().into_iter().map(|(record, _)| Struct {
            name: &record.name,
            is_mutable: record.is_mutable,
            fields: record.fields.iter().map(|(name, form)| value(name, form)).collect(),
        });
        let manifest = Manifest {
            post_abi: 1,
            artifact: name,
            exports: self.c_exports().map(entry).collect(),
            structs: structs.collect(),
        };
        serde_json::to_string_pretty(&manifest).expect("plain data is JSON") + "\n"
    }
}
