//! The program's types and instances, and what is known of it as a whole.
//!
//! Nothing here makes code or sees a body. What only a body can tell is a [`Fact`], or the result of an
//! instance, which is checked by the function that the program is given.

mod admission;
mod annotations;
mod array_annotations;
mod arrays;
mod chains;
mod classes;
mod closures;
mod conversions;
mod ctypes;
mod facts;
mod fields;
mod folding;
mod generators;
mod globals;
mod gradual;
mod implicit;
mod instances;
mod join;
mod kernels;
mod members;
mod names;
mod open_callables;
mod protocols;
mod ranks;
mod records;
mod reflection;
mod signatures;
mod sources;
mod trees;
mod unify;

use std::rc::Rc;

use ruff_python_ast as ast;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

pub use admission::{Annotation, Holder};
pub use annotations::{Annotator, subscript_items};
pub use closures::{Captured, Closure, GeneratorNode, Nested};
pub use conversions::{Conversion, Fit};
pub use facts::{Fact, Retry, SharedId};
pub use folding::{fold_floats, fold_integers};
pub use generators::GeneratorSignature;
pub use implicit::FirstCall;
pub use instances::{Instance, LARGEST_TYPE, MOST_ATTEMPTS, Outcome, unsettled};
pub use members::Found;
pub use reflection::Pattern;
pub use signatures::{Param, Signature, is_constant};
pub use sources::{Access, Action, Adapter, Caller, ClosureCall, Dispatch, Question, Site, Source, Use};
pub use unify::{Solver, Variance};

use crate::diagnostics::{Diagnostic, Span};
use crate::ids::IndexSet;
use crate::options::{Artifact, Numerics, Semantics};
use crate::tree::types::{ClassId, DefId, InstanceId, Ty, Types};
use crate::typeck::declare::{Declarations, Hook, Scope, Symbol};
use annotations::AliasState;
use chains::Chains;
use facts::Facts;
use fields::Fields;
use globals::Globals;
use instances::{Check, Instances};

pub struct Program<'a> {
    pub decls: &'a Declarations<'a>,
    pub semantics: Semantics,
    pub artifact: Artifact,
    /// Otherwise only its errors are wanted.
    pub needs_code: bool,
    pub types: Types,
    pub instances: Instances,
    pub facts: Facts,
    /// Found in declarations, so they stand whatever becomes of the body that asked.
    pub errors: Vec<Diagnostic>,
    chains: Chains,
    c_symbols: ctypes::Symbols,
    closures: IndexSet<Rc<Closure<'a>>>,
    globals: Globals<'a>,
    fields: Fields,
    trees: trees::Trees,
    generators: FxHashMap<InstanceId, GeneratorSignature>,
    memo: Memo<'a>,
    /// The expressions inside string annotations.
    quoted: &'a Arena<ast::Expr>,
    check: Check<'a>,
}

/// Answers that depend on the declarations alone, and are asked for many times.
#[derive(Default)]
struct Memo<'a> {
    search_orders: FxHashMap<Ty, Rc<[(ClassId, Ty)]>>,
    /// How many types are having their base evaluated, and seem to have none meanwhile.
    unknown_bases: usize,
    primitive_classes: Vec<(ClassId, Ty)>,
    signatures: FxHashMap<(DefId, Scope), Rc<Signature<'a>>>,
    aliases: FxHashMap<(Span, Vec<Ty>), AliasState>,
    /// By name, the class value that stands for each of CPython's own classes.
    built_in_classes: FxHashMap<String, Ty>,
    /// The functions that are declared as kernels, and whose signatures allow it.
    kernels: FxHashSet<DefId>,
}

impl<'a> Program<'a> {
    pub fn new(
        decls: &'a Declarations<'a>,
        quoted: &'a Arena<ast::Expr>,
        semantics: Semantics,
        artifact: Artifact,
        check: Check<'a>,
    ) -> Self {
        let mut program = Self {
            decls,
            semantics,
            artifact,
            needs_code: true,
            types: Types::default(),
            instances: Instances::default(),
            facts: Facts::default(),
            errors: Vec::new(),
            chains: Chains::default(),
            c_symbols: ctypes::Symbols::default(),
            closures: IndexSet::default(),
            globals: Globals::default(),
            fields: Fields::default(),
            trees: trees::Trees::default(),
            generators: FxHashMap::default(),
            memo: Memo::default(),
            quoted,
            check,
        };
        if let Symbol::Class(class) = decls.hook(Hook::Ndarray) {
            program.types.array_class = Some(class);
        }
        program.define_any();
        program.verify_kernels();
        program
    }

    pub fn usual_numerics(&self) -> Numerics {
        self.semantics.numerics_in(self.artifact)
    }

    pub fn has_exact_ints(&self) -> bool {
        self.semantics.has_exact_ints(self.artifact)
    }

    pub fn hook_type(&mut self, hook: Hook, args: &[Ty]) -> Ty {
        self.class_type(self.decls.hook_class(hook), args)
    }

    /// The type arguments of `ty`, if it is that class of the library.
    pub fn as_hook(&self, ty: Ty, hook: Hook) -> Option<Vec<Ty>> {
        self.is_hook(ty, hook).then(|| self.types.parts(ty))
    }

    pub fn is_hook(&self, ty: Ty, hook: Hook) -> bool {
        self.types.class_of(ty).is_some_and(|class| self.decls.hook(hook) == Symbol::Class(class))
    }
}
