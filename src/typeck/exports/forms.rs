//! Types as a library's callers see them: the form that C gives each, and its spelling in a stub.

use std::rc::Rc;

use super::Exporter;
use crate::tree::interface::{DType, Described, Form, Record};
use crate::tree::types::{Ty, Type};
use crate::typeck::declare::{Flavor, Hook};

/// A record of more scalars than this is no longer plain data.
const MOST_SLOTS: usize = 4096;
/// The library's classes that cross to Python as copies.
const COPIED: [&str; 15] = [
    "str",
    "bytes",
    "bytearray",
    "complex",
    "list",
    "tuple",
    "dict",
    "set",
    "frozenset",
    "Sequence",
    "MutableSequence",
    "Collection",
    "Iterable",
    "Mapping",
    "MutableMapping",
];

impl Exporter<'_, '_> {
    pub(super) fn described(&mut self, ty: Ty) -> Described {
        let annotated = self.program.unless_declined(ty);
        Described {
            form: self.form(ty, &mut Vec::new()),
            shape: self.program.types.as_array(ty).map(|(_, shape)| shape),
            python: self.python_spelling(annotated),
            shown: self.program.show(ty),
        }
    }

    /// `within` are the records that hold this type.
    pub fn form(&mut self, ty: Ty, within: &mut Vec<Ty>) -> Option<Form> {
        if let Some(dtype) = self.program.operand_dtype(ty) {
            return Some(if self.program.types.array_element(ty).is_some() {
                Form::Array(dtype)
            } else {
                Form::Scalar(dtype)
            });
        }
        let is_frozen =
            self.program.types.class_of(ty).is_none_or(|class| self.decls.classes[class].is_frozen);
        let has_identity = self.program.flavor(ty) == Some(Flavor::Dataclass);
        let parts: Vec<(String, Ty)> = match self.program.types[ty].clone() {
            _ if self.program.is_hook(ty, Hook::Str) => return Some(Form::Str),
            _ if self.program.is_hook(ty, Hook::Bytes) => return Some(Form::Bytes),
            _ if within.contains(&ty) || self.program.has_subclasses(ty) => return None,
            Type::Tuple(items) => {
                items.iter().enumerate().map(|(at, &item)| (format!("item{at}"), item)).collect()
            }
            Type::Class(_, args) if args.is_empty() && self.program.is_record(ty) => self.stored_types(ty),
            _ => return None,
        };
        within.push(ty);
        let fields: Option<Vec<_>> =
            parts.into_iter().map(|(name, part)| Some((name, self.form(part, within)?))).collect();
        within.pop();
        let fields = fields.filter(|fields| !fields.is_empty())?;
        let name = match self.program.types.class_of(ty) {
            Some(class) => self.decls.classes[class].name.clone(),
            None => fields
                .iter()
                .fold(format!("tuple{}", fields.len()), |name, (_, form)| name + "_" + &word(form)),
        };
        let is_mutable = has_identity && !is_frozen
            || fields.iter().any(|(_, form)| matches!(form, Form::Record(inner) if inner.is_mutable));
        let form = Form::Record(Rc::new(Record { name, fields, has_identity, is_mutable }));
        (form.slots() <= MOST_SLOTS).then_some(form)
    }

    pub(super) fn stored_types(&mut self, ty: Ty) -> Vec<(String, Ty)> {
        let fields = self.program.record_fields(ty, "stored").into_iter();
        fields
            .map(|field| (self.program.field_decl(field).name.to_string(), self.program.field_type(field)))
            .collect()
    }

    /// Whether Python's side of a value is a copy throughout, so that another thread cannot see the value.
    pub(super) fn is_copied(&mut self, ty: Ty) -> bool {
        let mut seen = indexmap::IndexSet::from([ty]);
        let mut next = 0;
        while let Some(&part) = seen.get_index(next) {
            next += 1;
            match self.program.types[part].clone() {
                _ if self.program.operand_dtype(part).is_some()
                    || self.program.flavor(part) == Some(Flavor::Enum) => {}
                Type::None | Type::Tuple(_) | Type::Union(_) => seen.extend(self.program.types.parts(part)),
                Type::Class(class, _) if self.program.is_record(part) => {
                    seen.extend(self.stored_types(part).into_iter().map(|(_, field)| field));
                    seen.extend(self.program.direct_subclasses(class));
                }
                Type::Class(class, _) | Type::Protocol(class, _)
                    if self.decls.is_library(self.decls.classes[class].module)
                        && COPIED.contains(&&*self.decls.classes[class].name) =>
                {
                    seen.extend(self.program.types.parts(part));
                }
                _ => return false,
            }
        }
        true
    }

    fn python_spelling(&mut self, ty: Ty) -> String {
        if let Some(dtype) = self.program.operand_dtype(ty) {
            return match dtype {
                _ if self.program.types.array_element(ty).is_some() => {
                    let suffix = if dtype == DType::Bool { "_" } else { "" };
                    return format!("numpy.typing.NDArray[numpy.{}{suffix}]", dtype.name().to_lowercase());
                }
                DType::Bool => "bool",
                DType::Int(_) => "int",
                DType::Float(_) => "float",
                DType::Complex(_) => "complex",
            }
            .to_owned();
        }
        if self.program.types.names.contains_key(&ty) {
            return "typing.Any".into();
        }
        let mut parts: Vec<_> =
            self.program.types.parts(ty).into_iter().map(|part| self.python_spelling(part)).collect();
        match self.program.types[ty] {
            Type::None | Type::Object => self.program.show(ty),
            Type::Tuple(_) if parts.is_empty() => self.program.show(ty),
            Type::Tuple(_) => format!("tuple[{}]", parts.join(", ")),
            Type::Union(_) => {
                parts.sort_by_key(|part| part == "None");
                parts.join(" | ")
            }
            Type::Callable(..) => {
                let result = parts.pop().unwrap_or_default();
                format!("typing.Callable[[{}], {result}]", parts.join(", "))
            }
            Type::Class(class, _) if parts.is_empty() && self.python_classes.contains(&class) => {
                self.decls.classes[class].name.clone()
            }
            Type::Class(class, _) | Type::Protocol(class, _)
                if self.decls.is_library(self.decls.classes[class].module)
                    && COPIED.contains(&&*self.decls.classes[class].name) =>
            {
                let name = &self.decls.classes[class].name;
                let module = if name.starts_with(char::is_uppercase) { "typing." } else { "" };
                parts.extend((name == "tuple").then(|| "...".to_owned()));
                if parts.is_empty() { name.clone() } else { format!("{module}{name}[{}]", parts.join(", ")) }
            }
            _ => "typing.Any".into(),
        }
    }
}

/// A form as a part of a C name.
fn word(form: &Form) -> String {
    match form {
        Form::Scalar(dtype) => dtype.name(),
        Form::Str => "Str".into(),
        Form::Bytes => "Bytes".into(),
        Form::Array(dtype) => format!("ArrayOf{}", dtype.name()),
        Form::Record(record) => record.name.clone(),
    }
}
