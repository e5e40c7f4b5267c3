//! The `.pyi` of an extension module.

use std::fmt::Write;

use super::Abi;
use super::extension::parameter_list;
use crate::tree::interface::{Callable, Class, ClassKind, Role};

fn docstring(doc: Option<&str>, indent: &str) -> Option<String> {
    let escape = |c: char| match c {
        '\\' | '"' => format!("\\{c}"),
        '\n' => format!("\n{indent}"),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.to_string(),
    };
    let text: String = doc?.chars().map(escape).collect();
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    Some(format!("{indent}\"\"\"{}\"\"\"\n", lines.join("\n")))
}

fn function(name: &str, callable: &Callable, indent: &str) -> String {
    let parameters = parameter_list(callable, |param| {
        if param.name == "self" {
            return param.name.clone();
        }
        let default = param.default.as_ref().map(|default| format!(" = {default}"));
        format!("{}: {}{}", param.name, param.ty.python, default.unwrap_or_default())
    });
    let decorator = match callable.role {
        Role::StaticMethod => format!("{indent}@staticmethod\n"),
        Role::Property => format!("{indent}@property\n"),
        Role::Setter => format!("{indent}@{name}.setter\n"),
        _ => String::new(),
    };
    let result = callable.result.as_ref().map_or("None", |result| &result.python);
    let body = docstring(callable.doc.as_deref(), &format!("{indent}    "))
        .map_or(" ...\n".into(), |doc| format!("\n{doc}"));
    format!("{decorator}{indent}def {name}({parameters}) -> {result}:{body}")
}

impl Abi {
    pub fn stub(&self) -> String {
        let (interface, mut body) = (&self.interface, String::new());
        for (name, ty) in &interface.constants {
            _ = writeln!(body, "{name}: {}", ty.python);
        }
        interface.classes.iter().for_each(|class| body += &self.class_stub(class));
        for export in &interface.exports {
            let callable = &interface.callables[export.callable];
            _ = match callable.ufunc {
                Some(_) => writeln!(body, "\n{}: numpy.ufunc", export.name),
                None => write!(body, "\n{}", function(&export.name, callable, "")),
            };
        }
        let mut out = String::from("# Written by postc; do not edit.\n");
        out.extend(docstring(interface.doc.as_deref(), "").map(|doc| doc + "\n"));
        for module in ["dataclasses", "enum", "typing", "numpy", "numpy.typing"] {
            let is_used = |(at, _): (usize, &str)| !body[..at].ends_with('.');
            if body.match_indices(&format!("{module}.")).any(is_used) {
                _ = writeln!(out, "import {module}");
            }
        }
        out + "\n" + &body
    }

    fn class_stub(&self, class: &Class) -> String {
        let (decorator, base) = match (&class.kind, class.base.as_deref()) {
            (ClassKind::Dataclass { is_frozen: true }, base) => {
                ("@dataclasses.dataclass(frozen=True)\n", base.map(str::to_owned))
            }
            (ClassKind::Dataclass { .. }, base) => ("@dataclasses.dataclass\n", base.map(str::to_owned)),
            (ClassKind::NamedTuple, _) => ("", Some("typing.NamedTuple".into())),
            (ClassKind::Enum { base, .. }, _) => ("", Some(format!("enum.{base}"))),
            (ClassKind::Exception, base) => ("", base.map(str::to_owned)),
        };
        let mut body = docstring(class.doc.as_deref(), "    ").unwrap_or_default();
        match &class.kind {
            ClassKind::Enum { members, .. } => {
                members.iter().for_each(|name| _ = writeln!(body, "    {name} = ..."))
            }
            _ => class.fields.iter().for_each(|(name, ty)| _ = writeln!(body, "    {name}: {}", ty.python)),
        }
        for method in class.methods.iter().map(|&at| &self.interface.callables[at]) {
            body += &function(&method.name, method, "    ");
        }
        let (base, body) =
            (base.map(|base| format!("({base})")), if body.is_empty() { "    ...\n" } else { &body });
        format!("\n{decorator}class {}{}:\n{body}", class.name, base.unwrap_or_default())
    }
}
