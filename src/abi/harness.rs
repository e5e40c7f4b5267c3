//! The exports as the oracle sees them, and the C program through which it calls them.

use std::fmt::Write;

use super::{Abi, c_text};
use crate::tree::interface::{Callable, DType, Form};

/// An export that C can call.
pub struct Function<'a> {
    pub name: &'a str,
    pub callable: &'a Callable,
    /// It reaches a function such as `exp`, whose last bit is unspecified.
    pub is_transcendental: bool,
}

impl<'a> Function<'a> {
    /// Of the parameters.
    pub fn forms(&self) -> impl Iterator<Item = &'a Form> + use<'a> {
        self.callable.params.iter().filter_map(|param| param.ty.form.as_ref())
    }

    pub fn result(&self) -> Option<&'a Form> {
        c_text::result(self.callable)
    }

    fn holds(&self, wanted: impl Fn(&Form) -> bool) -> bool {
        let mut is_found = false;
        for form in self.forms().chain(self.result()) {
            super::header::walk(form, &mut |form| is_found |= wanted(form));
        }
        is_found
    }

    pub fn has_arrays(&self) -> bool {
        self.holds(|form| matches!(form, Form::Array(_)))
    }

    /// The error of a few dozen roundings in its narrowest float, or 0 if all have 64 bits.
    pub fn narrow_rounding(&self) -> f64 {
        let has =
            |dtype| self.holds(|form| matches!(form, Form::Scalar(own) | Form::Array(own) if *own == dtype));
        match (has(DType::Float(16)), has(DType::Float(32)) || has(DType::Complex(64))) {
            (true, _) => 1e-2,
            (_, true) => 1e-5,
            _ => 0.0,
        }
    }
}

/// The statements that read `place` and that write it.
fn transfers(form: &Form, place: &str) -> (String, String) {
    let layout = |dtype| {
        format!(
            "sizeof({}), {}",
            c_text::scalar_type(dtype),
            if matches!(dtype, DType::Complex(_)) { 2 } else { 1 }
        )
    };
    let (take, put) = match *form {
        Form::Scalar(dtype) => (
            format!("take_number(&{place}, {})", layout(dtype)),
            format!("put_number(&{place}, {})", layout(dtype)),
        ),
        Form::Array(dtype) => (
            format!("{place} = take_array({})", layout(dtype)),
            format!("put_array({place}, {})", layout(dtype)),
        ),
        Form::Str => (format!("{place} = take_text()"), format!("put_text({place})")),
        Form::Bytes => (
            format!("{place}.data = take_bytes(&{place}.size)"),
            format!("put_bytes({place}.data, {place}.size)"),
        ),
        Form::Record(ref record) => {
            let field = |(name, form): &(String, Form)| {
                transfers(form, &format!("{place}.{}", c_text::member_name(name)))
            };
            return record.fields.iter().map(field).unzip();
        }
    };
    (format!("        {take};\n"), format!("        {put};\n"))
}

impl Abi {
    pub fn functions(&self) -> Vec<Function<'_>> {
        let functions = self.c_exports().map(|(export, callable)| {
            let is_transcendental =
                callable.c_adapter.is_some_and(|adapter| self.entries[&adapter].needs.is_transcendental);
            Function { name: &export.name, callable, is_transcendental }
        });
        functions.collect()
    }

    /// A call names a function by its position in [`Self::functions`].
    pub fn harness(&self, name: &str) -> String {
        let mut out =
            self.header(name) + include_str!("harness.h") + "\nstatic void make_call(uint64_t number) {\n";
        for (number, function) in self.functions().iter().enumerate() {
            _ = writeln!(out, "    if (number == {number}) {{");
            let (mut arguments, mut puts) = (Vec::new(), String::new());
            for (at, form) in function.forms().enumerate() {
                let (take, put) = transfers(form, &format!("p{at}"));
                _ = write!(out, "        {} p{at};\n{take}", c_text::value_type(form));
                arguments.push(format!("{}p{at}", if matches!(form, Form::Record(_)) { "&" } else { "" }));
                puts += &put;
            }
            for layout in function.callable.ufunc.iter().map(|ufunc| &ufunc.layout) {
                let extent = |name: &str| {
                    let axis =
                        |(at, core): (usize, &[String])| Some((at, core.iter().position(|own| own == name)?));
                    layout
                        .operands()
                        .enumerate()
                        .find_map(axis)
                        .map(|(at, axis)| format!("p{at}->shape[{axis}]"))
                };
                arguments.extend(layout.dimensions().into_iter().filter_map(extent));
            }
            let (declaration, put) = function.result().map_or_else(Default::default, |form| {
                (format!("{} result = ", c_text::value_type(form)), transfers(form, "result").1)
            });
            let [error_type, message] =
                ["error_type", "error_message"].map(|service| c_text::service_symbol(name, service));
            _ = write!(
                out,
                "        {declaration}pp_{}({});\n        if (!has_returned({error_type}(), {message}())) return;\n{put}{puts}    }}\n",
                c_text::spelled(function.name),
                arguments.join(", ")
            );
        }
        out + "}\n"
    }
}
