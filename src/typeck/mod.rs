//! Type checking: from parsed modules to the typed tree.
//!
//! Declarations come first, for the whole program. A body is then checked once for each set of types that it
//! is used with, starting from the entry, so only what the program reaches is instantiated.

mod arrays;
mod body;
mod calls;
mod declare;
pub mod demanded_bits;
mod expr;
mod hooks;
pub mod interface;
mod program;
mod relations;
mod special;
mod stmt;
pub mod tree;
pub mod types;

use std::cell::RefCell;
use std::rc::Rc;

use ruff_python_ast as ast;
use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use crate::diagnostics::{Code, Diagnostic, Sources, Span};
use crate::ids::{IndexSet, Table};
use crate::options::{Artifact, Numerics, Semantics};
use crate::resolve::scopes::Scopes;
use crate::resolve::{self, ModuleId, Modules, Origin};
use arrays::FieldRanks;
use body::Frame;
use declare::{Class, Def, Global, Namespace, Scope, Signature};
use program::{Instance, Source};
use tree::{Expr, FieldRef, GlobalId};
use types::{ClassId, DefId, InstanceId, Ty, Types};

/// Where the program's own code first uses what a backend may lack.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub complex: Option<Span>,
    pub float16: Option<Span>,
}

pub struct Checked {
    pub features: Features,
    pub program: tree::Program,
    pub interface: interface::Interface,
    pub uses_python_objects: bool,
    /// The names of the extension modules that the program reaches.
    pub extensions: Vec<String>,
}

/// `is_flawed`: an earlier stage found errors, so parts of the program may be missing.
pub fn check(
    modules: &Modules,
    sources: &Sources,
    semantics: Semantics,
    artifact: Artifact,
    is_flawed: bool,
) -> Result<Checked, Vec<Diagnostic>> {
    let scopes = modules.table.values().map(|module| Scopes::analyse(&module.body)).collect();
    let check = |field_ranks: &RefCell<FieldRanks>| {
        let quoted = Arena::new();
        let mut checker = Checker {
            modules,
            scopes: &scopes,
            sources,
            semantics,
            numerics: semantics.numerics_in(artifact),
            artifact,
            is_flawed,
            declining: declare::declining_names(modules),
            python_classes: IndexSet::default(),
            quoted: &quoted,
            field_ranks,
            types: Types::default(),
            namespaces: Table::default(),
            classes: Table::default(),
            defs: Table::default(),
            globals: Table::default(),
            instances: Table::default(),
            memo: Memo::default(),
            frames: Vec::new(),
            diagnostics: Vec::new(),
            declaration_errors: Vec::new(),
        };
        checker.declare_program();
        checker.check_program()
    };
    let field_ranks = RefCell::default();
    loop {
        let checked = check(&field_ranks);
        if !field_ranks.borrow_mut().revise() {
            // An error may hide the store that would have shown a guess to be wrong.
            let may_be_misled = checked.is_err() && field_ranks.borrow().has_guesses();
            return if may_be_misled { check(&RefCell::default()).or(checked) } else { checked };
        }
    }
}

struct Checker<'a> {
    modules: &'a Modules,
    scopes: &'a Table<ModuleId, Scopes<'a>>,
    sources: &'a Sources,
    semantics: Semantics,
    /// Of the body being checked, which passes them on to what it calls.
    numerics: Numerics,
    artifact: Artifact,
    is_flawed: bool,
    /// See `declare/declining.rs`.
    declining: FxHashSet<&'a str>,
    /// The classes that an extension module has Python classes for, each after its base.
    python_classes: IndexSet<ClassId>,
    /// The expressions inside string annotations.
    quoted: &'a Arena<ast::Expr>,
    field_ranks: &'a RefCell<FieldRanks>,
    types: Types,
    namespaces: Table<ModuleId, Namespace<'a>>,
    classes: Table<ClassId, Class<'a>>,
    defs: Table<DefId, Def<'a>>,
    globals: Table<GlobalId, Global<'a>>,
    instances: Table<InstanceId, Instance>,
    memo: Memo<'a>,
    /// The body being checked, after those that it is nested in.
    frames: Vec<Frame<'a>>,
    /// Of the current attempt at the current body; a discarded attempt takes its own away.
    diagnostics: Vec<Diagnostic>,
    /// Found in declarations, which are evaluated only once.
    declaration_errors: Vec<Diagnostic>,
}

/// Answers that are asked for many times.
#[derive(Default)]
struct Memo<'a> {
    hooks: hooks::PerHook<declare::Symbol>,
    /// The instance for whose sake code is being checked.
    cause: Option<InstanceId>,
    /// What that was when each type was first met.
    causes_of_types: Vec<Option<InstanceId>>,
    /// See `program/instances.rs`.
    deep_instances: FxHashMap<DefId, usize>,
    /// Until then the next two would keep answers that can still change.
    is_declared: bool,
    symbols: RefCell<FxHashMap<ModuleId, FxHashMap<types::Name, Option<declare::Symbol>>>>,
    search_orders: FxHashMap<Ty, Rc<[(ClassId, Ty)]>>,
    /// How many types are having their base evaluated, and seem to have none meanwhile.
    unknown_bases: usize,
    primitive_classes: Vec<(ClassId, Ty)>,
    signatures: FxHashMap<(DefId, Scope), Rc<Signature<'a>>>,
    aliases: FxHashMap<(Span, Vec<Ty>), declare::AliasState>,
    field_types: FxHashMap<FieldRef, Ty>,
    /// The classes whose fields are being inferred (`true`), or have been.
    field_inference: FxHashMap<Ty, bool>,
    element_types: FxHashMap<Ty, Option<Ty>>,
    call_results: FxHashMap<(Ty, Vec<Ty>), Option<Ty>>,
    instances: FxHashMap<(Source, Numerics), InstanceId>,
    /// The variables that hold a default argument, by where its expression is.
    defaults: FxHashMap<Span, GlobalId>,
    foreign: FxHashMap<(ModuleId, Option<types::Name>), GlobalId>,
    nested_defs: FxHashMap<Span, DefId>,
    /// A module's functions that have decorators of the program's own.
    wrapped_defs: FxHashMap<Span, DefId>,
    /// Reported only if nothing else is.
    last_resort: Vec<Diagnostic>,
    /// A cached function's table, or whether a module has started to run.
    internal_variables: FxHashMap<InstanceId, GlobalId>,
    /// By name, the class value that stands for each of CPython's own classes.
    built_in_classes: FxHashMap<String, Ty>,
    /// The names that the program's calls give arguments by.
    keywords: Option<FxHashSet<&'a str>>,
    enum_tables: FxHashMap<Ty, GlobalId>,
    /// A function's result, with the ranks of the arrays that it returns.
    returned_ranks: FxHashMap<InstanceId, Ty>,
}

impl<'a> Checker<'a> {
    /// Of the module whose code is being checked.
    fn scopes(&self) -> &'a Scopes<'a> {
        &self.scopes[self.scope().module]
    }

    fn span(&self, node: &impl Ranged) -> Span {
        resolve::span(self.modules.table[self.scope().module].file, node)
    }

    fn is_library(&self, module: ModuleId) -> bool {
        self.modules.table[module].origin == Origin::Library
    }

    fn in_library(&self) -> bool {
        self.is_library(self.scope().module)
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Expr {
        self.error_with_hint(code, span, message, None::<String>)
    }

    fn error_with_hint(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        hint: Option<impl Into<String>>,
    ) -> Expr {
        self.diagnostics.push(Diagnostic { code, span, message: message.into(), hint: hint.map(Into::into) });
        Expr::error(span)
    }

    fn unsupported(&mut self, span: Span, what: &str) -> Expr {
        self.error(Code::Unsupported, span, format!("postc cannot compile {what}"))
    }
}
