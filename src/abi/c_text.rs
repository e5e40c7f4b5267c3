//! Names, types and declarations in C. Whatever the program wrote stays a name, a comment or a string.

use std::fmt::Write;

use crate::tree::interface::{Callable, DType, Export, Form, Record};

/// The functions that every library has, after its prefix.
pub const SERVICES: [&str; 3] = ["error_type", "error_message", "free"];

pub const START_PARAMETERS: &str =
    "void *heap, size_t heap_size, void (*write)(const char *text, size_t size), const void *stack_limit";

/// Words that C, C++ or their usual headers have taken.
const RESERVED: &str = "I alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t \
    char32_t co_await co_return co_yield compl complex concept const const_cast consteval constexpr constinit \
    decltype default delete do double dynamic_cast enum errno explicit export extern false float friend goto \
    i386 imaginary inline int int8_t int16_t int32_t int64_t intptr_t linux long math_errhandling mutable \
    namespace new noexcept noreturn not_eq nullptr operator or_eq private protected public register \
    reinterpret_cast requires restrict sa_handler short signed size_t sizeof st_atime st_ctime st_mtime static \
    static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true typedef \
    typeid typename typeof uint8_t uint16_t uint32_t uint64_t union unix unsigned using virtual void volatile \
    wchar_t xor xor_eq";
const RESERVED_STARTS: [&str; 5] = ["_", "pp_", "Py", "PRI", "SCN"];

/// A name with what is beyond ASCII as universal character names, which C99 and C++ both read.
pub fn spelled(name: &str) -> String {
    let spell = |c: char| if c.is_ascii() { c.to_string() } else { format!("\\U{:08x}", u32::from(c)) };
    name.chars().map(spell).collect()
}

/// The name of a parameter or a field. Adding to one that ends in an underscore too keeps names distinct.
pub fn member_name(name: &str) -> String {
    let stem = name.trim_end_matches('_');
    let may_be_macro = stem.len() > 2 && stem.is_ascii() && !stem.contains(char::is_lowercase);
    let is_taken = may_be_macro
        || RESERVED.split(' ').any(|word| word == stem)
        || RESERVED_STARTS.iter().any(|start| stem.starts_with(start));
    spelled(name) + if is_taken { "_" } else { "" }
}

/// An artifact's name as a part of a C name.
pub fn word(name: &str) -> String {
    name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
}

pub fn export_symbol(export: &Export) -> String {
    format!("pp_{}", export.name)
}

pub fn kernel_symbol(callable: &Callable) -> String {
    format!("__pp_{}", callable.name) + if matches!(&*callable.name, "array" | "bytes") { "_" } else { "" }
}

pub fn loop_symbol(callable: &Callable) -> String {
    format!("{}_ufunc_loop", callable.name)
}

pub fn service_symbol(artifact: &str, service: &str) -> String {
    format!("postc_{}_{service}", word(artifact))
}

/// A string literal in which no byte can end it, start an escape or form a trigraph.
pub fn string(bytes: &[u8]) -> String {
    let mut out = String::from("\"");
    for &byte in bytes {
        if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'?') {
            out.push(byte.into());
        } else {
            _ = write!(out, "\\{byte:03o}");
        }
    }
    out + "\""
}

/// A comment of one line that its text cannot end.
pub fn comment(text: &str) -> String {
    let text: String = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!(
        "/* {} */",
        text.replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?").replace("??", "? ?")
    )
}

pub fn scalar_type(dtype: DType) -> String {
    match dtype {
        DType::Bool => "bool".into(),
        DType::Int(int) => format!("{}int{}_t", if int.signed { "" } else { "u" }, int.bits),
        DType::Float(16) => "uint16_t".into(),
        DType::Float(32) => "float".into(),
        DType::Float(_) => "double".into(),
        DType::Complex(bits) => scalar_type(DType::Float(bits / 2)) + " _Complex",
    }
}

pub fn record_type(record: &Record) -> String {
    format!("struct pp_{}", spelled(&record.name))
}

/// Of a result or a field.
pub fn value_type(form: &Form) -> String {
    match form {
        Form::Scalar(dtype) => scalar_type(*dtype),
        Form::Str => "const char*".into(),
        Form::Bytes => "__pp_bytes".into(),
        Form::Array(_) => "__pp_array*".into(),
        Form::Record(record) => record_type(record),
    }
}

pub fn parameter_type(form: &Form) -> String {
    match form {
        Form::Record(record) => {
            format!("{}{}*", if record.is_mutable { "" } else { "const " }, record_type(record))
        }
        _ => value_type(form),
    }
}

/// The parameters of a callable that has a C form, with a gufunc's core dimensions last.
pub fn parameters(callable: &Callable) -> Vec<(String, Form)> {
    let own =
        callable.params.iter().filter_map(|param| Some((member_name(&param.name), param.ty.form.clone()?)));
    let int = Form::Scalar(DType::Int(crate::tree::types::IntType { bits: 64, signed: true }));
    let dimensions = callable.ufunc.iter().flat_map(|ufunc| ufunc.layout.dimensions());
    own.chain(dimensions.map(|name| (format!("pp_dim_{name}"), int.clone()))).collect()
}

pub fn result(callable: &Callable) -> Option<&Form> {
    callable.result.as_ref()?.form.as_ref()
}

pub fn prototype(symbol: &str, callable: &Callable, name_of: impl Fn(usize, &str) -> String) -> String {
    let declare = |(at, (name, form)): (usize, (String, Form))| {
        format!("{} {}", parameter_type(&form), name_of(at, &name))
    };
    let list: Vec<_> = parameters(callable).into_iter().enumerate().map(declare).collect();
    let list = if list.is_empty() { "void".into() } else { list.join(", ") };
    format!("{} {}({list})", result(callable).map_or("void".into(), value_type), spelled(symbol))
}

pub fn loop_prototype(symbol: &str) -> String {
    format!(
        "void {}(char **args, intptr_t const *dimensions, intptr_t const *steps, void *data)",
        spelled(symbol)
    )
}
