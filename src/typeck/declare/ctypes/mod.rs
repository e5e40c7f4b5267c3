//! What a program declares to `ctypes`: its structures, and the functions that name a symbol by a parameter.
//!
//! A structure is laid out as the program compiles, so its `_fields_` must follow from the text.

mod binders;
mod constants;
mod layout;

use std::cell::RefCell;
use std::rc::Rc;

use ruff_python_ast::{self as ast, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

pub use binders::naming_parts;
pub use constants::{Constant, Evaluator};
pub use layout::{Field, Layout};

use super::classes::Member;
use super::declarer::Declarer;
use super::symbols::{GlobalSource, Symbol};
use super::{Declarations, Hook, Scope};
use crate::c_abi::DataModel;
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::syntax::walk_all;
use crate::tree::types::{ClassId, DefId, Name};
use crate::typeck::report::Report;

/// The class attributes that say how a structure is laid out.
const LAYOUT_ATTRIBUTES: [&str; 3] = ["_fields_", "_pack_", "_anonymous_"];

/// The library's generic classes whose type arguments say what they are, and so are never merged or erased.
const EXACT_CLASSES: [Hook; 8] = [
    Hook::CArray,
    Hook::CPointer,
    Hook::CFunction,
    Hook::CSwapped,
    Hook::CShaped,
    Hook::CSymbol,
    Hook::CReference,
    Hook::CTypeList,
];

#[derive(Clone, Debug, PartialEq)]
pub enum CType {
    /// A simple type, a structure or a union.
    Class(ClassId),
    /// A simple type with its bytes in the other order.
    Swapped(ClassId),
    Pointer(Rc<CType>),
    Array(Rc<CType>, u64),
    Function {
        result: Option<Rc<CType>>,
        params: Rc<[CType]>,
        uses_errno: bool,
    },
}

impl CType {
    /// Of the arrays that it is, holds or points to, outermost first.
    pub fn lengths(&self) -> Vec<u64> {
        match self {
            Self::Array(item, length) => [vec![*length], item.lengths()].concat(),
            Self::Pointer(target) => target.lengths(),
            _ => Vec::new(),
        }
    }
}

type LaidOut = Result<Rc<Layout>, Diagnostic>;

#[derive(Default)]
pub struct CTypes {
    pub model: DataModel,
    /// `None` while one is being made.
    layouts: RefCell<FxHashMap<ClassId, Option<LaidOut>>>,
    /// The statements that give a structure its layout from outside its body, and do nothing when they run.
    pub declarations: FxHashSet<Span>,
    /// The functions that are compiled for each constant str that they are given, with that parameter.
    pub constant_params: FxHashMap<DefId, Name>,
    /// The names that the program only reads the items of, so that a list in one is as it was written.
    unchanged: FxHashSet<Name>,
}

impl CTypes {
    pub fn new(model: DataModel) -> Self {
        Self { model, ..Self::default() }
    }
}

impl Declarations<'_> {
    pub fn uses_ctypes(&self) -> bool {
        self.hook(Hook::CRecord) != Symbol::Broken
    }

    pub fn derives_from(&self, class: ClassId, hook: Hook) -> bool {
        matches!(self.hook(hook), Symbol::Class(base) if self.lineage(class).any(|it| it == base))
    }

    pub fn is_exact_class(&self, class: ClassId) -> bool {
        self.uses_ctypes() && EXACT_CLASSES.iter().any(|&hook| self.hook(hook) == Symbol::Class(class))
    }

    /// The letter that a simple type, or the one that it derives from, declares as `_code`.
    pub fn simple_code(&self, class: ClassId) -> Option<char> {
        let Symbol::Class(methods) = self.hook(Hook::CSimpleMethods) else { return None };
        let simple = self.lineage(class).find(|&it| self.classes[it].mixins.contains(&methods))?;
        let &Member::Value(code) = self.classes[simple].members.get("_code")? else { return None };
        self.globals[code].value?.as_string_literal_expr()?.value.chars().next()
    }

    pub fn is_c_class(&self, class: ClassId) -> bool {
        self.simple_code(class).is_some() || self.derives_from(class, Hook::CRecord)
    }

    /// What `sized_as("long", four, eight)` is another name for.
    pub(super) fn sized_alternative<'e>(&self, call: &'e ast::ExprCall) -> Option<&'e ast::Expr> {
        let [what, narrow, wide] = &call.arguments.args[..] else { return None };
        let model = self.ctypes.model;
        let size =
            if what.as_string_literal_expr()?.value.to_str() == "long" { model.long } else { model.pointer };
        Some(if size == 4 { narrow } else { wide })
    }
}

impl<'a> Declarer<'a> {
    /// Needs every class's members, and must come before fields are added for what is assigned from outside.
    pub(super) fn declare_records(&mut self) {
        let (Symbol::Class(root), Symbol::Def(accessor)) =
            (self.decls.hook(Hook::CRecord), self.decls.hook(Hook::CMember))
        else {
            return;
        };
        if let Some(&Member::Method(init)) = self.decls.classes[root].members.get("__init__") {
            self.decls.classes[root].per_class.insert(init);
        }
        self.name_integers();
        self.decls.ctypes.unchanged = constants::unchanged_names(&self.decls);
        self.declare_late_layouts();
        let mut records = self.decls.descendants(root);
        records.retain(|&class| !self.decls.is_library(self.decls.classes[class].module));
        for class in records {
            // Most programs never read the list, and need not build it.
            if let Some(&Member::Value(fields)) = self.decls.classes[class].members.get("_fields_") {
                self.decls.globals[fields].source = GlobalSource::Lazy;
            }
            match self.decls.c_layout(class) {
                Ok(layout) => self.add_accessors(class, &layout, accessor),
                Err(error) => {
                    self.decls.classes[class].is_broken = true;
                    self.report(error);
                }
            }
        }
    }

    /// CPython has one class for each size, and calls it `c_long` if it can.
    fn name_integers(&mut self) {
        let Some(module) = self.decls.modules.library("ctypes") else { return };
        for name in ["c_long", "c_ulong"] {
            if let Some(Symbol::Class(class)) = self.decls.exported(module, name) {
                self.decls.classes[class].name = name.into();
            }
        }
    }

    /// Finds each `Node._fields_ = ...` that runs whenever the code around it does.
    fn declare_late_layouts(&mut self) {
        for module in self.decls.own_modules().collect::<Vec<_>>() {
            let body = &self.decls.modules.table[module].body;
            let mut blocks = vec![body];
            walk_all(body, |it| blocks.extend(it.as_function_def_stmt().map(|node| &node.body)), |_| false);
            let statements = blocks.into_iter().flatten().filter_map(Stmt::as_assign_stmt);
            self.in_module(module, |this| statements.for_each(|it| this.declare_late_layout(it)));
        }
    }

    fn declare_late_layout(&mut self, statement: &'a ast::StmtAssign) {
        let [ast::Expr::Attribute(target)] = &statement.targets[..] else { return };
        let (name, span) = (target.attr.as_str(), self.span(statement));
        let Some(Symbol::Class(class)) = self.path(&target.value) else { return };
        if !LAYOUT_ATTRIBUTES.contains(&name) || !self.decls.derives_from(class, Hook::CRecord) {
            return;
        }
        if let Some(&Member::Value(earlier)) = self.decls.classes[class].members.get(name)
            && self.decls.globals[earlier].value.is_some()
        {
            let message = format!("`{}` is given its `{name}` twice", self.decls.classes[class].name);
            return self.error(Code::BadDefinition, span, message);
        }
        let global = self.add_value(class, name, None, Some(&statement.value));
        let global = &mut self.decls.globals[global];
        (global.scope, global.source) = (Scope::of(self.module), GlobalSource::Lazy);
        self.decls.ctypes.declarations.insert(span);
    }

    /// Each field is a property. It takes the place of what an annotation, or a store to `self`, declared.
    fn add_accessors(&mut self, class: ClassId, layout: &Layout, accessor: DefId) {
        let class = &mut self.decls.classes[class];
        class.fields.retain(|field| layout.field(&field.name).is_none());
        for (at, field) in class.fields.iter().enumerate() {
            if let Some(Member::Field(index)) = class.members.get_mut(&field.name) {
                *index = at;
            }
        }
        for field in layout.all_fields() {
            let is_inherited = layout.is_inherited(field)
                && !matches!(class.members.get(&field.name), Some(Member::Field(_)));
            if !is_inherited {
                class.members.insert(field.name.clone(), Member::Property(accessor, Some(accessor)));
            }
        }
    }
}
