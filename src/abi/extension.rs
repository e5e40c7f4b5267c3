//! The tables that describe an extension module to `cpyext/host/`.

use std::fmt::Write;

use super::{Abi, c_text};
use crate::tree::interface::{Callable, DType, Described, Form, Identity, ParamKind, Role, Ufunc};

fn text(text: &str) -> String {
    c_text::string(text.replace('\0', "\\0").as_bytes())
}

/// `NPY_TYPES`, whose 64-bit integers are `long` where that is wide enough.
fn type_number(dtype: DType) -> &'static str {
    match dtype {
        DType::Bool => "0",
        DType::Int(int) => match (int.bits, int.signed) {
            (8, true) => "1",
            (8, false) => "2",
            (16, true) => "3",
            (16, false) => "4",
            (32, true) => "5",
            (32, false) => "6",
            (_, true) => "POST_NUMPY_INT64",
            (_, false) => "POST_NUMPY_INT64 + 1",
        },
        DType::Float(16) => "23",
        DType::Float(32) => "11",
        DType::Float(_) => "12",
        DType::Complex(64) => "14",
        DType::Complex(_) => "15",
    }
}

/// The parameters as a `def` lists them, each written by `spell`.
pub fn parameter_list(
    callable: &Callable,
    spell: impl Fn(&crate::tree::interface::Parameter) -> String,
) -> String {
    let (mut parts, mut previous) = (Vec::new(), None);
    for param in callable.params.iter().map(Some).chain([None]) {
        let kind = param.map(|param| param.kind);
        if previous == Some(ParamKind::PositionalOnly) && kind != previous {
            parts.push("/".to_owned());
        }
        if kind == Some(ParamKind::KeywordOnly) && kind != previous {
            parts.push("*".to_owned());
        }
        parts.extend(param.map(&spell));
        previous = kind;
    }
    parts.join(", ")
}

/// A `PyMethodDef`. Its docstring starts with the signature, where `inspect` looks for it.
fn method_definition(name: &str, at: usize, callable: &Callable) -> String {
    let parameters = parameter_list(callable, |param| match &param.default {
        Some(default) => format!("{}={default}", param.name),
        None => param.name.clone(),
    });
    let doc = format!("{name}({parameters})\n--\n\n{}", callable.doc.as_deref().unwrap_or_default());
    format!("POST_HOST_METHOD({}, call_{at}, {})", text(name), text(&doc))
}

impl Abi {
    /// What follows [`Abi::wrappers`] in the source of the extension module `name`.
    pub fn extension_tables(&self, name: &str) -> String {
        let (interface, mut out) = (&self.interface, String::new());
        for (at, callable) in interface.callables.iter().enumerate() {
            out += &match &callable.ufunc {
                Some(ufunc) => self.loop_tables(at, ufunc),
                None => self.function_table(at, callable),
            };
        }
        let (mut functions, mut ufuncs, mut methods) = (String::new(), String::new(), String::new());
        for export in &interface.exports {
            let (at, callable) = (export.callable, &interface.callables[export.callable]);
            _ = match &callable.ufunc {
                Some(ufunc) => writeln!(ufuncs, "    {},", ufunc_row(&export.name, at, callable, ufunc)),
                None => writeln!(functions, "    {},", method_definition(&export.name, at, callable)),
            };
        }
        for (owner, class) in interface.classes.iter().enumerate() {
            for &at in &class.methods {
                let callable = &interface.callables[at];
                let role = match callable.role {
                    Role::Property => "getter",
                    Role::Setter => "setter",
                    Role::StaticMethod => "static",
                    _ => "method",
                };
                _ = writeln!(
                    methods,
                    "    {{{owner}, \"{role}\", {}}},",
                    method_definition(&callable.name, at, callable)
                );
            }
        }
        let doc = interface.doc.as_deref().map_or("NULL".into(), text);
        _ = write!(
            out,
            "\nstatic PyMethodDef functions[] = {{\n{functions}    {{0}},\n}};\n\
             static const post_host_ufunc ufuncs[] = {{\n{ufuncs}    {{0}},\n}};\n\
             post_host_method post_host_methods[] = {{\n{methods}    {{0}},\n}};\n\
             const unsigned post_host_proxy_needs = {};\n\
             static PyModuleDef module = {{PyModuleDef_HEAD_INIT, .m_name = {}, .m_doc = {doc}, .m_size = -1,\n    \
             .m_methods = functions}};\n\n\
             Py_EXPORTED_SYMBOL PyObject *{}(void) {{ return post_host_start(&module, ufuncs); }}\n",
            self.proxy_needs.flags(true),
            text(name),
            Self::init_symbol(name)
        );
        out
    }

    pub fn init_symbol(name: &str) -> String {
        format!("PyInit_{}", name.rsplit('.').next().unwrap_or(name))
    }

    fn function_table(&self, at: usize, callable: &Callable) -> String {
        let Some(entry) = callable.python_adapter.map(|adapter| &self.entries[&adapter]) else {
            return String::new();
        };
        let count =
            |kinds: &[ParamKind]| callable.params.iter().filter(|param| kinds.contains(&param.kind)).count();
        let row = |param: &crate::tree::interface::Parameter| {
            format!("{{{}, {}}}, ", text(&param.name), param.default.is_none())
        };
        let definition = match self.shortcut(callable) {
            Some((adapter, kinds)) => {
                format!("POST_HOST_NUMERIC_ENTRY(call_{at}, function_{at}, {adapter}, \"{kinds}\")")
            }
            None => format!("POST_HOST_ENTRY(call_{at}, function_{at})"),
        };
        format!(
            "\nstatic const post_host_function function_{at} = {{\n    {}, {}, {}, {}, {}, {},\n    \
             (const post_host_parameter[]){{{}{{0}}}}}};\n{definition}\n",
            text(&callable.name),
            entry.symbol,
            entry.needs.flags(callable.shares_objects),
            count(&[ParamKind::PositionalOnly]),
            count(&[ParamKind::PositionalOnly, ParamKind::Either]),
            callable.params.len(),
            callable.params.iter().map(row).collect::<String>()
        )
    }

    /// For a short, pure function of plain numbers: its adapter for C, and a letter for each slot.
    fn shortcut(&self, callable: &Callable) -> Option<(&str, String)> {
        let entry = &self.entries[&callable.c_adapter?];
        let kind = |ty: &Described| match ty.form {
            Some(Form::Scalar(DType::Float(64))) => Some('f'),
            Some(Form::Scalar(DType::Int(int))) if int.bits == 64 && int.signed => Some('i'),
            _ => None,
        };
        let types = callable.params.iter().map(|param| &param.ty).chain([callable.result.as_ref()?]);
        let kinds = types.map(kind).collect::<Option<_>>()?;
        (entry.is_pure && self.entries[&callable.python_adapter?].needs.flags(false) == "0")
            .then_some((&entry.symbol, kinds))
    }

    fn loop_tables(&self, at: usize, ufunc: &Ufunc) -> String {
        let (mut out, mut names, mut types) = (String::from("\n"), Vec::new(), Vec::new());
        for (number, own) in ufunc.loops.iter().enumerate() {
            let name = format!("loop_{at}_{number}");
            out += &self.inner_loop(
                &format!("static {}", c_text::loop_prototype(&name)),
                ufunc,
                own,
                "post_host_loop",
            );
            names.push(name);
            types.extend(own.dtypes.iter().map(|&dtype| type_number(dtype)));
        }
        _ = writeln!(out, "static post_host_inner_loop loops_{at}[] = {{{}}};", names.join(", "));
        _ = writeln!(out, "static void *data_{at}[{}];", names.len());
        _ = writeln!(out, "static char types_{at}[] = {{{}}};", types.join(", "));
        out
    }
}

fn ufunc_row(name: &str, at: usize, callable: &Callable, ufunc: &Ufunc) -> String {
    let layout = &ufunc.layout;
    let signature = if layout.dimensions().is_empty() { "NULL".into() } else { text(&layout.to_string()) };
    let identity = match ufunc.identity {
        Identity::Zero => 0,
        Identity::One => 1,
        Identity::None => -1,
        Identity::Reorderable => -2,
    };
    format!(
        "{{{}, {}, {signature}, loops_{at}, data_{at}, types_{at}, {}, {}, {}, {identity}}}",
        text(name),
        text(callable.doc.as_deref().unwrap_or_default()),
        ufunc.loops.len(),
        layout.inputs.len(),
        layout.outputs.len()
    )
}
