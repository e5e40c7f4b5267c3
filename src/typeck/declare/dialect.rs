//! Where the library's code means something else than Python's would. `docs/stdlib.md` describes each difference.
//! Privacy is a matter of `Side`, and blame of `Declarations::blamed_on`.

use super::Declarations;
use super::symbols::Entry;
use crate::resolve::ModuleId;

#[derive(Clone, Copy, Default)]
pub struct Dialect {
    /// It is compiled for the exact types that it is given, and cannot narrow them as a program would. So it may
    /// rebind a name at any type, and what only some of them lack is an error at run time.
    pub is_template: bool,
    /// `Any` is the class that holds a Python object, with that class's members and not the object's.
    pub wraps_python: bool,
    /// Annotations may compute types, and `type[T]` is exactly `T` unless that names an exception's class.
    pub computes_types: bool,
    /// It may define `__new__`, subclass any class, and set the fields of a frozen one.
    pub defines_builtins: bool,
    /// An array is an ordinary class, with no rules for ranks, kernels or NumPy's scalars.
    pub defines_arrays: bool,
    /// A module's variables are computed on first use, and a default at each call.
    pub is_lazy: bool,
}

impl Declarations<'_> {
    pub fn dialect(&self, module: ModuleId) -> Dialect {
        const LIBRARY: Dialect = Dialect {
            is_template: true,
            wraps_python: true,
            computes_types: true,
            defines_builtins: true,
            defines_arrays: true,
            is_lazy: true,
        };
        if !self.is_library(module) {
            return Dialect::default();
        }
        // A module that takes `Any` from `typing` means by it what a program does.
        let is_ordinary = match self.namespaces[module].entries.get("Any") {
            Some(&Entry::Import(source, _)) => Some(source) == self.modules.library("typing"),
            _ => false,
        };
        Dialect { wraps_python: !is_ordinary, ..LIBRARY }
    }
}
