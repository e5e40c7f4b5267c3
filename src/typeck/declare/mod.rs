//! Declarations: what the program's modules, classes and functions define. They are made once, before any type
//! is known, and never change.

mod built_in_bases;
mod class_attributes;
mod class_bodies;
mod class_code;
mod classes;
mod converting;
mod ctypes;
mod declarer;
mod declining;
mod dialect;
mod foreign;
mod forwarding;
mod functions;
mod hierarchy;
mod hooks;
mod implicit;
mod initialization;
mod lambdas;
mod linearization;
mod missing;
mod modules;
mod nesting;
mod rebinding;
mod reflection;
mod signs;
mod single_dispatch;
mod symbols;
mod ufunc_signatures;
mod ufuncs;
mod wrapped_methods;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use ruff_python_ast as ast;
use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

pub use built_in_bases::{ALWAYS_REPLACEABLE, BASE_VALUE};
pub use class_bodies::deleter_of;
pub use classes::{Class, FieldDecl, Flavor, Member};
pub use ctypes::{CType, Constant, Evaluator, Field, naming_parts};
pub use dialect::Dialect;
pub use forwarding::KeywordUse;
use functions::Def;
pub use functions::{DefKind, declared_type_params};
pub use hierarchy::{DefaultValue, mentions_attribute};
pub use hooks::Hook;
pub use implicit::implicit_type_param;
pub use single_dispatch::Registration;
pub use symbols::{Global, GlobalSource, Symbol, simple_assignment};
pub use ufuncs::Kernel;

use crate::diagnostics::{Diagnostic, Sources, Span};
use crate::ids::Table;
use crate::options::Semantics;
use crate::resolve::scopes::Scopes;
use crate::resolve::{self, ModuleId, Modules, Origin};
use crate::syntax::walk_all;
use crate::tree::GlobalId;
use crate::tree::types::{ClassId, DefId, Name, Ty};
use ctypes::CTypes;
use declarer::Declarer;
use declining::declining_names;
use hooks::PerHook;
use reflection::Reflection;
use symbols::Namespace;

pub struct Declarations<'a> {
    pub modules: &'a Modules,
    pub scopes: &'a Table<ModuleId, Scopes<'a>>,
    pub sources: &'a Sources,
    /// An earlier stage found errors, so parts of the program may be missing.
    pub is_flawed: bool,
    is_standard: bool,
    pub namespaces: Table<ModuleId, Namespace<'a>>,
    pub classes: Table<ClassId, Class<'a>>,
    pub defs: Table<DefId, Def<'a>>,
    pub globals: Table<GlobalId, Global<'a>>,
    /// The `def`s that run as statements, by where they stand: nested ones, lambdas, and those that a decorator wraps.
    pub def_statements: FxHashMap<Span, DefId>,
    pub class_statements: FxHashMap<Span, ClassId>,
    /// See `declining.rs`.
    pub declining: FxHashSet<&'a str>,
    pub writers: rebinding::Writers<'a>,
    pub reflection: Reflection<'a>,
    pub ctypes: CTypes,
    hooks: PerHook<Symbol>,
    keywords: OnceCell<FxHashSet<&'a str>>,
    /// What `global_symbol` has found. `None` until the answers can no longer change.
    symbols: Option<Table<ModuleId, KnownSymbols>>,
}

/// The library and the program have private names of their own, which do not meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Library,
    Program,
}

type KnownSymbols = RefCell<FxHashMap<Name, Option<Symbol>>>;

/// What names mean, apart from local variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub module: ModuleId,
    /// Type parameters, innermost last.
    pub types: Rc<[(Name, Ty)]>,
    /// The class whose method this is, and what `Self` means.
    pub owner: Option<(ClassId, Ty)>,
    /// The class whose body this is.
    pub class_body: Option<ClassId>,
}

/// Leaves out the names, which seldom differ and are slow to hash.
impl std::hash::Hash for Scope {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.module, self.owner).hash(state);
        self.types.iter().for_each(|(_, ty)| ty.hash(state));
    }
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

impl<'a> Declarations<'a> {
    /// They are usable whatever the errors.
    pub fn new(
        modules: &'a Modules,
        scopes: &'a Table<ModuleId, Scopes<'a>>,
        written: &'a Arena<ast::StmtFunctionDef>,
        sources: &'a Sources,
        is_flawed: bool,
        semantics: Semantics,
    ) -> (Self, Vec<Diagnostic>) {
        let decls = Self {
            modules,
            scopes,
            sources,
            is_flawed,
            is_standard: semantics.is_standard,
            ctypes: CTypes::new(semantics.c_model),
            namespaces: modules.table.map(|_| Namespace::default()),
            classes: Table::default(),
            defs: Table::default(),
            globals: Table::default(),
            def_statements: FxHashMap::default(),
            class_statements: FxHashMap::default(),
            declining: declining_names(modules),
            writers: rebinding::find_writers(modules),
            reflection: Reflection::default(),
            hooks: PerHook::default(),
            keywords: OnceCell::new(),
            symbols: None,
        };
        let (decls, errors) = Declarer::declare(decls, written);
        (Self { symbols: Some(modules.table.map(|_| RefCell::default())), ..decls }, errors)
    }

    pub fn side(&self, module: ModuleId) -> Side {
        if self.is_library(module) { Side::Library } else { Side::Program }
    }

    /// The modules that are neither the library's nor extensions.
    pub fn own_modules(&self) -> impl DoubleEndedIterator<Item = ModuleId> {
        self.modules.table.ids().filter(|&module| self.modules.table[module].origin == Origin::Program)
    }

    /// The names that the program's calls give arguments by.
    pub fn keywords(&self) -> &FxHashSet<&'a str> {
        self.keywords.get_or_init(|| {
            let mut names = FxHashSet::default();
            let mut note = |expr: &'a ast::Expr| {
                let keywords = expr.as_call_expr().into_iter().flat_map(|call| &call.arguments.keywords);
                names.extend(keywords.filter_map(|keyword| keyword.arg.as_deref()));
                true
            };
            self.own_modules()
                .for_each(|module| walk_all(&self.modules.table[module].body, |_| {}, &mut note));
            names
        })
    }

    /// A scope for code that the compiler writes on the library's behalf.
    pub fn library_scope(&self) -> Scope {
        Scope::of(self.modules.library("builtins").unwrap_or(Modules::ENTRY))
    }

    pub fn span(&self, module: ModuleId, node: &impl Ranged) -> Span {
        resolve::span(self.modules.table[module].file, node)
    }

    pub fn class_span(&self, class: ClassId) -> Span {
        self.span(self.classes[class].module, &self.classes[class].node.name)
    }

    pub fn is_library(&self, module: ModuleId) -> bool {
        self.modules.table[module].origin == Origin::Library
    }

    /// For code that exists only to be asked its type.
    pub fn nowhere(&self) -> Span {
        Span { file: self.modules.table[Modules::ENTRY].file, start: 0, end: 0 }
    }

    pub fn def_span(&self, def: DefId) -> Span {
        let def = &self.defs[def];
        let name = def.node.map(|node| &node.name).or(def.class.map(|class| &self.classes[class].node.name));
        name.map_or(self.nowhere(), |name| self.span(def.module, name))
    }

    pub fn is_library_span(&self, span: Span) -> bool {
        self.sources.file(span.file).path.starts_with("<stdlib>")
    }

    /// Moves an error in the library to the program's code that led there.
    pub fn blamed_on(&self, error: Diagnostic, span: Span) -> Diagnostic {
        if !self.is_library_span(error.span) {
            return error;
        }
        let file = self.sources.file(error.span.file);
        let origin = format!("this comes from {}:{}", file.path.display(), file.line(error.span.start));
        let shows_origin = std::env::var_os("POSTC_LIBRARY_ERRORS").is_some();
        Diagnostic {
            span,
            hint: if shows_origin {
                Some(origin)
            } else {
                error.hint.or(Some("the library needs this of the types that are passed here".into()))
            },
            ..error
        }
    }
}
