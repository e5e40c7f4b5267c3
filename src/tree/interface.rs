//! What a library offers its callers, in terms that need no knowledge of types or syntax.

use std::rc::Rc;

use super::types::{InstanceId, IntType, Shape};
use crate::diagnostics::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DType {
    Bool,
    Int(IntType),
    Float(u8),
    /// With the bits of both parts together.
    Complex(u8),
}

impl DType {
    /// As the standard spells it.
    pub fn name(self) -> String {
        match self {
            Self::Bool => "Bool".into(),
            Self::Int(IntType { bits, signed }) => format!("{}Int{bits}", if signed { "" } else { "U" }),
            Self::Float(bits) => format!("Float{bits}"),
            Self::Complex(bits) => format!("Complex{bits}"),
        }
    }
}

/// How C holds a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Scalar(DType),
    Str,
    Bytes,
    Array(DType),
    Record(Rc<Record>),
}

impl Form {
    /// How many slots of a call it takes. `stdlib/_export/slots.py` reads and writes them.
    pub fn slots(&self) -> usize {
        match self {
            Self::Scalar(DType::Complex(_)) | Self::Bytes => 2,
            Self::Record(record) => {
                let fields: usize = record.fields.iter().map(|(_, form)| form.slots()).sum();
                fields + usize::from(record.has_identity)
            }
            _ => 1,
        }
    }
}

/// A dataclass, a NamedTuple or a fixed tuple.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub name: String,
    pub fields: Vec<(String, Form)>,
    /// A dataclass, whose first slot says where the caller keeps it.
    pub has_identity: bool,
    /// A call may change it, or a record inside it.
    pub is_mutable: bool,
}

impl Record {
    /// `None` for a plain tuple.
    pub fn class(&self) -> Option<&str> {
        let is_tuple =
            self.name.starts_with("tuple") && self.fields.first().is_none_or(|(name, _)| name == "item0");
        (!is_tuple).then_some(&self.name)
    }
}

/// A type, as each kind of caller sees it.
#[derive(Clone, Debug)]
pub struct Described {
    pub form: Option<Form>,
    /// If it is an array.
    pub shape: Option<Rc<Shape>>,
    /// As a stub spells it.
    pub python: String,
    /// As the program does.
    pub shown: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    PositionalOnly,
    Either,
    KeywordOnly,
    /// `*args`.
    Rest,
    /// `**names`.
    Keywords,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub ty: Described,
    pub kind: ParamKind,
    /// Its text, or `...` if it is not a constant.
    pub default: Option<String>,
}

/// The core dimensions of each operand of a ufunc.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub inputs: Vec<Vec<String>>,
    pub outputs: Vec<Vec<String>>,
}

impl Layout {
    pub fn operands(&self) -> impl Iterator<Item = &[String]> {
        self.inputs.iter().chain(&self.outputs).map(Vec::as_slice)
    }

    /// Each name once, in order of appearance.
    pub fn dimensions(&self) -> Vec<&str> {
        let names: indexmap::IndexSet<_> = self.operands().flatten().map(String::as_str).collect();
        names.into_iter().collect()
    }
}

impl std::fmt::Display for Layout {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let side = |operands: &[Vec<String>]| {
            operands.iter().map(|names| format!("({})", names.join(","))).collect::<Vec<_>>().join(",")
        };
        write!(formatter, "{}->{}", side(&self.inputs), side(&self.outputs))
    }
}

/// What `reduce` starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Identity {
    Zero,
    One,
    None,
    /// None, but the order of operands does not matter.
    Reorderable,
}

#[derive(Debug)]
pub struct Ufunc {
    pub layout: Layout,
    pub identity: Identity,
    pub is_parallel: bool,
    /// In the order that NumPy tries them.
    pub loops: Vec<Loop>,
    /// The position of the loop for the annotations' own types.
    pub own_loop: usize,
}

#[derive(Debug)]
pub struct Loop {
    pub dtypes: Vec<DType>,
    pub adapter: InstanceId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Function,
    Method,
    /// Static, or a class method that is bound already.
    StaticMethod,
    Property,
    Setter,
    Constructor,
}

/// An adapter is a function that takes the address of a call's slots.
#[derive(Debug)]
pub struct Callable {
    pub name: String,
    /// The stem of the file that defines it.
    pub module: String,
    pub doc: Option<String>,
    pub span: Span,
    pub role: Role,
    /// With `self` first, if it has one.
    pub params: Vec<Parameter>,
    pub result: Option<Described>,
    pub ufunc: Option<Ufunc>,
    /// `None` if a type has no C form.
    pub c_adapter: Option<InstanceId>,
    pub python_adapter: Option<InstanceId>,
    /// It is given or gives objects that Python can see while it runs.
    pub shares_objects: bool,
}

#[derive(Debug)]
pub struct Export {
    pub name: String,
    /// A position in [`Interface::callables`].
    pub callable: usize,
}

#[derive(Debug, PartialEq)]
pub enum ClassKind {
    Dataclass { is_frozen: bool },
    NamedTuple,
    Enum { base: String, members: Vec<String> },
    Exception,
}

#[derive(Debug)]
pub struct Class {
    pub name: String,
    pub kind: ClassKind,
    pub base: Option<String>,
    pub doc: Option<String>,
    pub fields: Vec<(String, Described)>,
    /// Positions in [`Interface::callables`].
    pub methods: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Interface {
    pub doc: Option<String>,
    /// The program's own code can come to hold a Python object.
    pub holds_python: bool,
    pub callables: Vec<Callable>,
    pub exports: Vec<Export>,
    /// Only an extension module has these two.
    pub classes: Vec<Class>,
    pub constants: Vec<(String, Described)>,
    /// The library's own functions that C calls, by the symbol that it knows them by.
    pub services: Vec<(&'static str, InstanceId)>,
}

impl Interface {
    /// Every function that C calls.
    pub fn entry_points(&self) -> impl Iterator<Item = InstanceId> {
        let adapters = self.callables.iter().flat_map(|callable| {
            let loops = callable.ufunc.iter().flat_map(|ufunc| &ufunc.loops).map(|each| each.adapter);
            callable.c_adapter.into_iter().chain(callable.python_adapter).chain(loops)
        });
        adapters.chain(self.services.iter().map(|&(_, instance)| instance))
    }
}
