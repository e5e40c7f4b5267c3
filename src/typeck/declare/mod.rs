//! Declarations: what modules, classes and functions define, and the types that annotations mean.

mod annotations;
mod class_bodies;
mod classes;
mod declining;
mod facades;
mod fields;
mod functions;
mod initialization;
mod members;
mod signatures;
mod symbols;
mod ufunc_signatures;
mod ufuncs;

use std::rc::Rc;

pub use annotations::{AliasState, subscript_items};
pub use classes::{Class, FieldDecl, Flavor, Member};
pub use declining::declining_names;
pub use functions::{Def, DefKind};
pub use members::Found;
pub use signatures::{DefaultValue, Param, ParamKind, Signature, is_constant};
pub use symbols::{Global, GlobalSource, Namespace, Symbol, simple_assignment};
pub use ufuncs::Kernel;

use super::types::{ClassId, Name, Ty};
use crate::resolve::ModuleId;

/// What names mean, apart from local variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub module: ModuleId,
    /// Type parameters, innermost last.
    pub types: Rc<[(Name, Ty)]>,
    /// The class whose method this is, and what `Self` means.
    pub owner: Option<(ClassId, Ty)>,
    /// The class whose body this is.
    pub class_body: Option<ClassId>,
}

impl Scope {
    pub fn of(module: ModuleId) -> Self {
        Self { module, types: Rc::default(), owner: None, class_body: None }
    }

    pub fn with_types(&self, names: &[Name], types: &[Ty]) -> Self {
        if names.is_empty() {
            return self.clone();
        }
        let added = names.iter().cloned().zip(types.iter().copied());
        Self { types: self.types.iter().cloned().chain(added).collect(), ..self.clone() }
    }

    pub fn type_named(&self, name: &str) -> Option<Ty> {
        self.types.iter().rev().find(|(found, _)| &**found == name).map(|(_, ty)| *ty)
    }
}
