//! C's types on a target, and the stubs through which a program that uses `ctypes` reaches C.
//!
//! A stub is a primitive whose C postc writes. It takes and gives 64-bit words, so no backend needs to know how a
//! target passes a structure or the arguments of a variadic function.

use std::hash::{Hash, Hasher};

/// The sizes and alignments that differ between targets, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DataModel {
    pub pointer: u64,
    pub long: u64,
    pub wchar: u64,
    /// Of a `long long` or a `double` in a structure.
    pub wide_alignment: u64,
    pub long_double: Extent,
    pub is_big_endian: bool,
    /// Bit fields share a unit only with those of the same size.
    pub is_microsoft: bool,
}

/// That of x86-64 Linux.
impl Default for DataModel {
    fn default() -> Self {
        Self {
            pointer: 8,
            long: 8,
            wchar: 4,
            wide_alignment: 8,
            long_double: Extent { size: 16, alignment: 16 },
            is_big_endian: false,
            is_microsoft: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u64,
    pub alignment: u64,
}

/// As much of a C type as decides how it is passed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Integer {
        bytes: u64,
        is_signed: bool,
    },
    Pointer,
    Float,
    Double,
    LongDouble,
    /// Only in a record.
    Array(Box<Shape>, u64),
    Record(Record),
}

impl Shape {
    pub fn holds_pointer(&self) -> bool {
        match self {
            Self::Array(item, _) => item.holds_pointer(),
            Self::Record(record) => record.members.iter().any(|(member, _)| member.holds_pointer()),
            _ => *self == Self::Pointer,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub is_union: bool,
    pub pack: Option<u64>,
    /// As the program has it.
    pub size: u64,
    /// Each with its width, if it is a bit field.
    pub members: Vec<(Shape, Option<u64>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Prototype {
    pub result: Option<Shape>,
    pub params: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stub {
    /// Takes an address to call if it has no symbol, then the place for a result that is a record, then the arguments.
    /// A number comes as its bits, a `long double` as those of a `double`, and a record as its address.
    Call {
        symbol: Option<String>,
        prototype: Prototype,
        /// How many arguments `argtypes` lists, if there are more.
        fixed: Option<usize>,
    },
    /// Gives the symbol's address, or zero for an optional one that no library has.
    Address { symbol: String, is_data: bool, is_optional: bool },
    /// Takes what `post_c_claim` does, and claims a function with this prototype.
    Callback(Prototype),
}

impl Stub {
    /// What it needs from a library.
    pub fn wanted(&self) -> Option<&str> {
        match self {
            Self::Call { symbol, .. } => symbol.as_deref(),
            Self::Address { symbol, .. } => Some(symbol),
            Self::Callback(_) => None,
        }
    }

    /// The same on every build, so that objects stay cached.
    pub fn symbol(&self) -> String {
        let mut hasher = std::hash::DefaultHasher::new();
        self.hash(&mut hasher);
        let name = self.wanted().unwrap_or("pointer").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("post_c_{name}_{:016x}", hasher.finish())
    }
}
