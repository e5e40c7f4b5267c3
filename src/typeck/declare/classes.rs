//! Class definitions: their bases and decorators.

use ruff_python_ast::{self as ast, Stmt};
use rustc_hash::FxHashSet;

use super::Scope;
use super::declarer::Declarer;
use super::functions::{declared_type_params, first_text, flag};
use super::hooks::Hook;
use super::symbols::{Global, GlobalSource, Symbol};
use crate::diagnostics::Code;
use crate::ids::IndexMap;
use crate::resolve::{ModuleId, NAME_KEYWORD};
use crate::tree::GlobalId;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId, Name};
use crate::typeck::report::Report;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flavor {
    #[default]
    Plain,
    Dataclass,
    NamedTuple,
    /// A `dict` whose constant keys have types of their own.
    TypedDict,
    Enum,
    Protocol,
    Mixin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Member {
    Method(DefId),
    Property(DefId, Option<DefId>),
    Field(usize),
    /// A class attribute.
    Value(GlobalId),
}

#[derive(Clone)]
pub struct FieldDecl<'a> {
    pub name: Name,
    pub annotation: Option<&'a ast::Expr>,
    /// Of a dataclass or NamedTuple: it is in the class's body, and so in the generated methods.
    pub is_listed: bool,
    pub default: Option<&'a ast::Expr>,
    /// The call to `dataclasses.field`.
    pub options: Option<&'a ast::ExprCall>,
    pub is_keyword_only: bool,
    /// An `InitVar`, which is passed to `__post_init__` and not stored.
    pub is_init_only: bool,
    /// It records whether it has been assigned.
    pub tracked: bool,
    /// Another base of some subclass has a field of this name, which serves for both.
    pub held_by: Option<ClassId>,
}

impl<'a> FieldDecl<'a> {
    pub fn new(name: &str, annotation: Option<&'a ast::Expr>) -> Self {
        Self {
            name: name.into(),
            annotation,
            is_listed: false,
            default: None,
            options: None,
            is_keyword_only: false,
            is_init_only: false,
            tracked: false,
            held_by: None,
        }
    }

    /// `purpose` is `init`, `repr`, `compare`, `hash` or `all`.
    pub fn is_used_for(&self, purpose: &str) -> bool {
        let implied = (purpose == "hash").then(|| flag(self.options, "compare")).flatten();
        self.is_listed
            && (purpose == "init" || !self.is_init_only)
            && flag(self.options, purpose).or(implied).unwrap_or(true)
    }

    pub(super) fn factory(&self) -> Option<&'a ast::Expr> {
        Some(&self.options?.arguments.find_keyword("default_factory")?.value)
    }
}

pub struct Class<'a> {
    /// Its `__name__`.
    pub name: String,
    /// What its `__qualname__` has before that.
    pub prefix: String,
    /// Of one that is not directly in its module: whether its statement has run.
    pub has_run: Option<GlobalId>,
    /// The copies of the variables that its methods take from the function around it.
    pub captures: Vec<GlobalId>,
    pub module: ModuleId,
    pub node: &'a ast::StmtClassDef,
    pub flavor: Flavor,
    pub is_frozen: bool,
    /// While the body is read: the fields from here on are keyword-only.
    pub(super) is_keyword_only: bool,
    pub external: Option<String>,
    pub is_resource: bool,
    /// Of the library: its methods call each other as CPython's do, so a subclass may replace any.
    pub is_overridable: bool,
    /// Of the library: it and its members are public, whatever their names.
    pub is_exposed: bool,
    /// A base or a decorator could not be imported, so nothing is known of its members.
    pub is_broken: bool,
    pub params: Vec<Name>,
    pub bases: Vec<(ClassId, &'a ast::Expr)>,
    /// Of one with several bases, all that it inherits from, in the order in which they are searched.
    pub order: Vec<ClassId>,
    /// Searched directly after the class.
    pub mixins: Vec<ClassId>,
    /// Those that a program lists after a base, which are searched last.
    pub late_mixins: Vec<ClassId>,
    /// See `is_per_class`.
    pub(super) per_class: FxHashSet<DefId>,
    /// The `str`, `int` or `float` among its bases.
    pub value_base: Option<ClassId>,
    pub members: IndexMap<Name, Member>,
    pub fields: Vec<FieldDecl<'a>>,
    /// Listed fields of a base that the body declares again.
    pub redeclared: Vec<FieldDecl<'a>>,
    pub subclasses: Vec<ClassId>,
    /// Holds those whose statements have run.
    pub subclass_list: Option<GlobalId>,
    /// The statements of its body that only run, and the names that they assign.
    pub code: Vec<&'a Stmt>,
    pub variables: FxHashSet<&'a str>,

    /// The globals that its methods forward to, each with the `def` that is decorated to make it.
    pub wrapped: Vec<(GlobalId, Option<DefId>)>,
    /// The program's own decorators, outermost first, and the global for what they give.
    pub wrappers: Vec<&'a ast::Expr>,
    pub decorated: Option<GlobalId>,
    progress: Progress,
}

impl Class<'_> {
    pub fn qualified_name(&self) -> String {
        self.prefix.clone() + &self.name
    }
}

#[derive(PartialEq)]
enum Progress {
    Declared,
    Completing,
    Complete,
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_class(&mut self, node: &'a ast::StmtClassDef) -> ClassId {
        let given = node.keywords().iter().find(|keyword| keyword.arg.as_deref() == Some(NAME_KEYWORD));
        let given = given.and_then(|keyword| keyword.value.as_string_literal_expr());
        let id = self.decls.classes.push(Class {
            name: given.map_or(node.name.as_str(), |text| text.value.to_str()).to_owned(),
            prefix: String::new(),
            has_run: None,
            captures: Vec::new(),
            module: self.module,
            node,
            flavor: Flavor::Plain,
            is_frozen: false,
            is_keyword_only: false,
            external: None,
            is_resource: false,
            is_overridable: false,
            is_exposed: false,
            is_broken: false,
            params: declared_type_params(node.type_params.as_deref()),
            bases: Vec::new(),
            order: Vec::new(),
            mixins: Vec::new(),
            late_mixins: Vec::new(),
            per_class: FxHashSet::default(),
            value_base: None,
            members: IndexMap::default(),
            fields: Vec::new(),
            redeclared: Vec::new(),
            subclasses: Vec::new(),
            subclass_list: None,
            code: Vec::new(),
            variables: FxHashSet::default(),
            wrapped: Vec::new(),
            wrappers: Vec::new(),
            decorated: None,
            progress: Progress::Declared,
        });
        self.decls.class_statements.insert(self.span(node), id);
        id
    }

    pub(super) fn complete_class(&mut self, id: ClassId) {
        if self.decls.classes[id].progress != Progress::Declared {
            return;
        }
        self.decls.classes[id].progress = Progress::Completing;
        let node = self.decls.classes[id].node;
        self.in_module(self.decls.classes[id].module, |this| {
            node.bases().iter().for_each(|base| this.add_base(id, base));
            this.linearize(id);
            let options = node
                .decorator_list
                .iter()
                .filter_map(|decorator| this.apply_class_decorator(id, decorator))
                .last();
            this.declare_class_code(id);
            node.body.iter().for_each(|statement| this.declare_member(id, statement));
            if !this.dialect().defines_builtins {
                this.refuse_replaced_methods(id);
            }
            this.declare_assigned_fields(id);
            this.declare_named_fields(id);
            this.add_generated_members(id, options.flatten());
        });
        self.decls.classes[id].progress = Progress::Complete;
    }

    fn add_base(&mut self, id: ClassId, expr: &'a ast::Expr) {
        let (span, head) = (self.span(expr), expr.as_subscript_expr().map_or(expr, |generic| &generic.value));
        if self.decls.classes[id].node.type_params.is_none() {
            let mut params = std::mem::take(&mut self.decls.classes[id].params);
            self.decls.find_type_variables(self.module, expr, &mut params);
            self.decls.classes[id].params = params;
        }
        let base = match self.path(head) {
            Some(Symbol::Special(Special::Generic | Special::Abc)) => return,
            Some(Symbol::Broken) => return self.decls.classes[id].is_broken = true,
            Some(Symbol::Special(Special::Protocol)) => {
                return self.decls.classes[id].flavor = Flavor::Protocol;
            }
            Some(Symbol::Special(Special::NamedTuple)) => {
                return self.decls.classes[id].flavor = Flavor::NamedTuple;
            }
            Some(Symbol::Special(Special::TypedDict)) => return self.make_typed_dict(id, expr),
            Some(Symbol::Class(base)) => base,
            None if let Some(error) = self.decls.unresolved(self.module, head, self.diagnostics.len()) => {
                return self.report(error);
            }
            _ => return self.needs_interpreter(span, "a class with this base"),
        };
        self.complete_class(base);
        if self.decls.classes[base].progress != Progress::Complete {
            self.error(
                Code::BadDefinition,
                span,
                format!("`{}` inherits from itself", self.decls.classes[id].name),
            );
            return;
        }
        self.decls.classes[id].is_broken |= self.decls.classes[base].is_broken;
        let is_builtin = self.decls.is_library(self.decls.classes[base].module);
        let (exception, object) =
            (self.decls.hook_class(Hook::BaseException), self.decls.hook_class(Hook::Object));
        let earlier = self.decls.classes[id].mixins.len();
        if self.decls.classes[base].flavor == Flavor::Enum && self.decls.member_globals(base).is_empty() {
            // An enum with no members only lends its methods.
            let class = &mut self.decls.classes[base];
            class.flavor = Flavor::Mixin;
            class.members.retain(|_, member| !matches!(member, Member::Field(_)));
        }
        let flavor = self.decls.classes[base].flavor;
        match flavor {
            _ if base == object => {}
            _ if !self.dialect().defines_builtins && self.add_value_base(id, base, expr) => {}
            Flavor::TypedDict => self.make_typed_dict(id, expr),
            Flavor::NamedTuple
                if !is_builtin && !self.decls.classes[id].node.body.iter().any(Stmt::is_ann_assign_stmt) =>
            {
                (self.decls.classes[id].flavor, self.decls.classes[id].is_frozen) =
                    (Flavor::NamedTuple, true);
                self.decls.classes[id].bases.push((base, expr));
                self.decls.classes[base].subclasses.push(id);
            }
            Flavor::Protocol if is_builtin => {
                let mixins: &[Hook] = match &*self.decls.classes[base].name {
                    "Sequence" => &[Hook::SequenceMethods],
                    "MutableSequence" => &[Hook::MutableSequenceMethods, Hook::SequenceMethods],
                    "Mapping" => &[Hook::MappingMethods],
                    "MutableMapping" => &[Hook::MutableMappingMethods, Hook::MappingMethods],
                    "ContextManager" => &[Hook::ContextManagerMethods],
                    "AsyncContextManager" => &[Hook::AsyncContextManagerMethods],
                    _ => &[],
                };
                mixins.iter().for_each(|&mixin| self.add_mixin(id, mixin));
            }
            Flavor::Protocol if !self.decls.classes[base].params.is_empty() => {}
            Flavor::Mixin | Flavor::Protocol => {
                self.add_inherited_mixins(id, base, expr);
            }
            Flavor::Plain | Flavor::Dataclass
                if !is_builtin
                    || self.dialect().defines_builtins
                    || self.decls.lineage(base).any(|class| class == exception)
                    || self.decls.can_be_extended(base) =>
            {
                self.decls.classes[id].bases.push((base, expr));
                if !expr.is_subscript_expr() && self.decls.is_permissive(self.module) {
                    let implied = self.decls.implied_params(base);
                    self.decls.classes[id].params.extend(implied);
                }
                self.decls.classes[base].subclasses.push(id);
            }
            _ => {
                let message =
                    format!("postc cannot compile a subclass of `{}`", self.decls.classes[base].name);
                self.error_with_hint(Code::Unsupported, span, message, Some("keep one in a field instead"));
            }
        }
        if !self.dialect().defines_builtins && !self.decls.classes[id].bases.is_empty() {
            let class = &mut self.decls.classes[id];
            class.late_mixins.extend(class.mixins.drain(earlier..));
        }
    }

    fn add_inherited_mixins(&mut self, id: ClassId, mixin: ClassId, expr: &'a ast::Expr) {
        let inherited: Vec<_> = self.decls.with_mixins(mixin).collect();
        let is_mixin = self.decls.classes[id]
            .node
            .decorator_list
            .iter()
            .any(|it| self.decorator(it).0 == Some(Symbol::Special(Special::Mixin)));
        if inherited.iter().any(|&it| self.decls.is_enum_base(it)) && !is_mixin {
            self.decls.classes[id].flavor = Flavor::Enum;
            self.decls.classes[id].value_base =
                self.decls.classes[id].value_base.or(self.decls.classes[mixin].value_base);
            if !self.decls.classes[mixin].bases.is_empty() {
                self.unsupported(self.span(expr), "a subclass of an enum that has a base of its own");
            }
        }
        // What two of them share comes after both.
        let is_own = !self.dialect().defines_builtins;
        self.decls.classes[id].mixins.retain(|it| !(is_own && inherited.contains(it)));
        self.decls.classes[id].mixins.extend(inherited);
    }

    fn make_typed_dict(&mut self, id: ClassId, base: &'a ast::Expr) {
        let dict = self.decls.hook_class(Hook::Dict);
        self.complete_class(dict);
        if std::mem::replace(&mut self.decls.classes[id].flavor, Flavor::TypedDict) != Flavor::TypedDict {
            self.decls.classes[dict].subclasses.push(id);
            self.decls.classes[id].bases = vec![(dict, base)];
        }
    }

    /// Gives the call of `@dataclass(...)`, or `Some(None)` for a bare one.
    fn apply_class_decorator(
        &mut self,
        id: ClassId,
        decorator: &'a ast::Decorator,
    ) -> Option<Option<&'a ast::ExprCall>> {
        let (symbol, call) = self.decorator(decorator);
        if symbol == Some(Symbol::Special(Special::Named)) {
            self.decls.classes[id].name =
                first_text(call).or_else(|| self.first_constant(call)).unwrap_or_default();
            return None;
        }
        let class = &mut self.decls.classes[id];
        match symbol {
            Some(Symbol::Special(Special::Dataclass)) => {
                class.flavor = Flavor::Dataclass;
                [class.is_frozen, class.is_keyword_only] =
                    ["frozen", "kw_only"].map(|name| flag(call, name).unwrap_or(false));
                let mut values =
                    call.iter().flat_map(|call| &call.arguments.keywords).map(|keyword| &keyword.value);
                if let Some(value) = values.find(|value| !value.is_boolean_literal_expr()) {
                    self.unsupported(self.span(value), "a dataclass option that is not `True` or `False`");
                }
                return Some(call);
            }
            Some(Symbol::Special(Special::Mixin)) => class.flavor = Flavor::Mixin,
            Some(Symbol::Special(Special::External)) => class.external = first_text(call),
            Some(Symbol::Special(Special::Overridable)) => class.is_overridable = true,
            Some(Symbol::Special(Special::Exposed)) => class.is_exposed = true,
            Some(Symbol::Special(Special::Resource)) => class.is_resource = true,
            Some(Symbol::Special(Special::TotalOrdering)) => self.add_mixin(id, Hook::TotalOrdering),
            Some(Symbol::Special(Special::NoEffect | Special::TypedByPattern)) => {}
            Some(Symbol::Broken) => class.is_broken = true,
            None | Some(Symbol::Def(_) | Symbol::Variable(_) | Symbol::Class(_)) => {
                class.wrappers.push(&decorator.expression);
                let global = Global::new(&class.name, Scope::of(class.module), GlobalSource::TopLevel);
                class.decorated.get_or_insert_with(|| self.decls.globals.push(global));
            }
            _ => self.unsupported(self.span(decorator), "this decorator"),
        }
        None
    }

    pub(super) fn add_mixin(&mut self, id: ClassId, hook: Hook) {
        let mixin = self.decls.hook_class(hook);
        self.complete_class(mixin);
        self.decls.classes[id].mixins.push(mixin);
    }

    /// The text of the variable that is a decorator's first argument.
    fn first_constant(&mut self, call: Option<&'a ast::ExprCall>) -> Option<String> {
        let Symbol::Variable(id) = self.path(call?.arguments.args.first()?)? else { return None };
        Some(self.decls.globals[id].value?.as_string_literal_expr()?.value.to_str().to_owned())
    }
}
