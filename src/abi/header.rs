//! A library's header, for C99 and C++.

use std::fmt::Write;

use super::Abi;
use super::c_text::{self, comment};
use crate::diagnostics::{Code, Diagnostic};
use crate::tree::interface::{Callable, DType, Form, Record};

const ARRAY: &str = "\
/* A view of an array. Strides are in bytes. */
typedef struct __pp_array {
    void *data;
    int64_t ndim;
    int64_t const *shape;
    int64_t const *strides;
    int64_t offset_bytes;
} __pp_array;
";

const BYTES: &str = "\
typedef struct __pp_bytes {
    const uint8_t *data;
    int64_t size;
} __pp_bytes;
";

/// Calls `visit` on a form and on all that it holds, innermost first.
pub(super) fn walk<'a>(form: &'a Form, visit: &mut impl FnMut(&'a Form)) {
    if let Form::Record(record) = form {
        record.fields.iter().for_each(|(_, field)| walk(field, visit));
    }
    visit(form);
}

/// So that the headers of two libraries can be included together.
fn once(name: &str, definition: &str) -> String {
    format!("#ifndef PP_{name}_DEFINED\n#define PP_{name}_DEFINED\n{definition}#endif\n\n")
}

impl Abi {
    fn forms(&self) -> Vec<(&Form, &Callable)> {
        let mut found = Vec::new();
        for callable in self.c_callables() {
            for ty in callable.params.iter().map(|param| &param.ty).chain(&callable.result) {
                ty.form.iter().for_each(|form| walk(form, &mut |form| found.push((form, callable))));
            }
        }
        found
    }

    /// Each after those that it holds, with the first function that uses it.
    pub(super) fn records(&self) -> Vec<(&Record, &Callable)> {
        let mut records: Vec<(&Record, &Callable)> = Vec::new();
        for (form, user) in self.forms() {
            match form {
                Form::Record(record) if records.iter().all(|(known, _)| *known != &**record) => {
                    records.push((record, user))
                }
                _ => {}
            }
        }
        records
    }

    /// Two classes of one name would be one struct.
    pub fn name_clashes(&self) -> Vec<Diagnostic> {
        let records = self.records();
        let repeats = records.iter().enumerate().filter(|(at, (record, _))| {
            records[..*at].iter().any(|(earlier, _)| earlier.name == record.name)
        });
        let report = |(_, (record, user)): (usize, &(&Record, &Callable))| {
            let message =
                format!("this uses a second class called `{}`, and C has one name for both", record.name);
            Diagnostic::new(Code::DuplicateExport, user.span, message).with_hint("rename one of them")
        };
        repeats.map(report).collect()
    }

    /// `name` is the artifact's.
    pub fn header(&self, name: &str) -> String {
        let guard = format!("PP_{}_H", c_text::word(name).to_uppercase());
        let has_complex =
            self.forms().iter().any(|(form, _)| matches!(form, Form::Scalar(DType::Complex(_))));
        let mut out = comment(&format!("The C interface of `{name}`. Written by postc; do not edit."));
        _ = write!(out, "\n#ifndef {guard}\n#define {guard}\n\n");
        out += "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n";
        if has_complex {
            // C++ has `_Complex` as an extension, which its compilers allow in a system header.
            out += "#ifndef __cplusplus\n#include <complex.h>\n#elif defined(__GNUC__) && __INCLUDE_LEVEL__\n\
                    #pragma GCC system_header\n#endif\n";
        }
        out += "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n";
        out += &self.declarations(name);
        _ = write!(out, "#ifdef __cplusplus\n}}\n#endif\n\n#endif /* {guard} */\n");
        out
    }

    pub(super) fn declarations(&self, name: &str) -> String {
        let mut out = once("ARRAY", ARRAY);
        if self.forms().iter().any(|(form, _)| **form == Form::Bytes) {
            out += &once("BYTES", BYTES);
        }
        for (record, _) in self.records() {
            let field = |(name, form): &(String, Form)| {
                format!("    {} {};\n", c_text::value_type(form), c_text::member_name(name))
            };
            let fields: String = record.fields.iter().map(field).collect();
            let definition = format!("{} {{\n{fields}}};\n", c_text::record_type(record));
            out += &if record.fields[0].0 == "item0" {
                once(&record.name.to_uppercase(), &definition)
            } else {
                definition + "\n"
            };
        }
        for (export, callable) in self.c_exports() {
            let alias = (export.name != callable.name).then(|| format!(" (alias of {})", callable.name));
            let summary = callable.doc.as_ref().and_then(|doc| doc.trim().lines().next());
            let summary = summary.map(|line| format!(" \u{2014} {line}"));
            let note = format!(
                "{}.{}{}{}",
                callable.module,
                export.name,
                alias.unwrap_or_default(),
                summary.unwrap_or_default()
            );
            let prototype =
                c_text::prototype(&c_text::export_symbol(export), callable, |_, name| name.to_owned());
            _ = write!(out, "{}\n{prototype};\n\n", comment(&note));
        }
        let kernels: Vec<_> = self.c_callables().filter(|callable| callable.ufunc.is_some()).collect();
        if !kernels.is_empty() {
            out += "/* Inner loops, as NumPy calls them. */\n";
            kernels.iter().for_each(|kernel| {
                _ = writeln!(out, "{};", c_text::loop_prototype(&c_text::loop_symbol(kernel)))
            });
            out += "\n";
        }
        let [error_type, error_message, free] =
            c_text::SERVICES.map(|service| c_text::service_symbol(name, service));
        _ = write!(
            out,
            "/* The class and text of the exception that ended this thread's last call, or NULL if none did.\n \
             * Both last until the thread's next call. */\n\
             const char *{error_type}(void);\nconst char *{error_message}(void);\n\n\
             /* Frees a string, the data of bytes, or an array that a function has given. */\n\
             void {free}(const void *memory);\n\n"
        );
        if let Some(start) = self.start_symbol(name) {
            out += "/* Call this once, first. `write` takes what is printed, and `stack_limit` is the stack's lowest\n \
                    * address; either may be NULL. */\n";
            _ = write!(out, "void {start}({});\n\n", c_text::START_PARAMETERS);
        }
        out
    }
}
