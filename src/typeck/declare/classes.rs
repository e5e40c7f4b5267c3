//! Class definitions: their bases and decorators.

use ruff_python_ast::{self as ast, Stmt};

use super::functions::{declared_type_params, first_text, flag};
use super::{Scope, Symbol};
use crate::diagnostics::Code;
use crate::ids::IndexMap;
use crate::resolve::ModuleId;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::special::Special;
use crate::typeck::tree::GlobalId;
use crate::typeck::types::{ClassId, DefId, Name};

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
    /// It records whether it has been assigned.
    pub tracked: bool,
}

impl<'a> FieldDecl<'a> {
    pub(super) fn new(name: &str, annotation: Option<&'a ast::Expr>) -> Self {
        Self {
            name: name.into(),
            annotation,
            is_listed: false,
            default: None,
            options: None,
            is_keyword_only: false,
            tracked: false,
        }
    }

    /// `purpose` is `init`, `repr`, `compare`, `hash` or `all`.
    pub fn is_used_for(&self, purpose: &str) -> bool {
        let implied = (purpose == "hash").then(|| flag(self.options, "compare")).flatten();
        self.is_listed && flag(self.options, purpose).or(implied).unwrap_or(true)
    }

    pub fn factory(&self) -> Option<&'a ast::Expr> {
        Some(&self.options?.arguments.find_keyword("default_factory")?.value)
    }
}

pub struct Class<'a> {
    /// Its `__name__`.
    pub name: String,
    pub module: ModuleId,
    pub node: &'a ast::StmtClassDef,
    pub flavor: Flavor,
    pub is_frozen: bool,
    /// While the body is read: the fields from here on are keyword-only.
    pub(super) is_keyword_only: bool,
    pub external: Option<String>,
    pub is_resource: bool,
    pub params: Vec<Name>,
    pub base: Option<(ClassId, &'a ast::Expr)>,
    pub mixins: Vec<ClassId>,
    pub members: IndexMap<Name, Member>,
    pub fields: Vec<FieldDecl<'a>>,
    /// Listed fields of a base that the body declares again.
    pub redeclared: Vec<FieldDecl<'a>>,
    pub subclasses: Vec<ClassId>,
    progress: Progress,
}

#[derive(PartialEq)]
enum Progress {
    Declared,
    Completing,
    Complete,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_class(&mut self, node: &'a ast::StmtClassDef) -> ClassId {
        self.classes.push(Class {
            name: node.name.to_string(),
            module: self.scope().module,
            node,
            flavor: Flavor::Plain,
            is_frozen: false,
            is_keyword_only: false,
            external: None,
            is_resource: false,
            params: declared_type_params(node.type_params.as_deref()),
            base: None,
            mixins: Vec::new(),
            members: IndexMap::default(),
            fields: Vec::new(),
            redeclared: Vec::new(),
            subclasses: Vec::new(),
            progress: Progress::Declared,
        })
    }

    /// Usable before the class is complete.
    pub(super) fn is_enum_definition(&self, class: ClassId) -> bool {
        let class = &self.classes[class];
        class.node.bases().iter().any(|base| {
            matches!(self.path_within(class.module, base, 20), Some(Symbol::Class(base)) if self.is_enum_base(base))
        })
    }

    fn is_enum_base(&self, class: ClassId) -> bool {
        self.modules.library("enum") == Some(self.classes[class].module)
    }

    /// The class of the `enum` module that an enum derives from.
    pub fn enum_base(&self, class: ClassId) -> Option<ClassId> {
        let mut mixins = self.lineage(class).flat_map(|class| &self.classes[class].mixins);
        mixins.find(|&&mixin| self.is_enum_base(mixin)).copied()
    }

    pub(super) fn complete_class(&mut self, id: ClassId) {
        if self.classes[id].progress != Progress::Declared {
            return;
        }
        self.classes[id].progress = Progress::Completing;
        let node = self.classes[id].node;
        self.declaring(Scope::of(self.classes[id].module), |this| {
            node.bases().iter().for_each(|base| this.add_base(id, base));
            for keyword in node
                .keywords()
                .iter()
                .filter(|keyword| !matches!(keyword.arg.as_deref(), Some("metaclass" | "total")))
            {
                this.unsupported(this.span(keyword), "a keyword among a class's bases");
            }
            let options = node
                .decorator_list
                .iter()
                .filter_map(|decorator| this.apply_class_decorator(id, decorator))
                .last();
            node.body.iter().for_each(|statement| this.declare_member(id, statement));
            this.declare_assigned_fields(id);
            this.add_generated_members(id, options.flatten());
        });
        self.classes[id].progress = Progress::Complete;
    }

    fn add_base(&mut self, id: ClassId, expr: &'a ast::Expr) {
        let (span, head) = (self.span(expr), expr.as_subscript_expr().map_or(expr, |generic| &generic.value));
        if self.classes[id].node.type_params.is_none() {
            let mut params = std::mem::take(&mut self.classes[id].params);
            self.find_type_variables(expr, &mut params);
            self.classes[id].params = params;
        }
        let base = match self.path(head) {
            Some(Symbol::Special(Special::Generic | Special::Abc) | Symbol::Broken) => return,
            Some(Symbol::Special(Special::Protocol)) => return self.classes[id].flavor = Flavor::Protocol,
            Some(Symbol::Special(Special::NamedTuple)) => {
                return self.classes[id].flavor = Flavor::NamedTuple;
            }
            Some(Symbol::Special(Special::TypedDict)) => {
                let dict = self.hook_class(Hook::Dict);
                self.complete_class(dict);
                self.classes[dict].subclasses.push(id);
                (self.classes[id].flavor, self.classes[id].base) = (Flavor::TypedDict, Some((dict, expr)));
                return;
            }
            Some(Symbol::Class(base)) => base,
            None => return drop(self.expr(head, None)),
            Some(_) => return drop(self.unsupported(span, "a class with this base")),
        };
        self.complete_class(base);
        if self.classes[base].progress != Progress::Complete {
            self.error(
                Code::BadDefinition,
                span,
                format!("`{}` inherits from itself", self.classes[id].name),
            );
            return;
        }
        let is_builtin = self.is_library(self.classes[base].module);
        let (exception, object) = (self.hook_class(Hook::BaseException), self.hook_class(Hook::Object));
        match self.classes[base].flavor {
            _ if base == object => {}
            Flavor::Protocol if is_builtin => match self.classes[base].name.trim_start_matches("Mutable") {
                "Sequence" => self.add_mixin(id, Hook::SequenceMethods),
                "Mapping" => self.add_mixin(id, Hook::MappingMethods),
                _ => {}
            },
            Flavor::Protocol if !self.classes[base].params.is_empty() => {}
            Flavor::Mixin | Flavor::Protocol => {
                if self.is_enum_base(base) && !self.in_library() {
                    self.classes[id].flavor = Flavor::Enum;
                }
                let inherited = self.classes[base].mixins.clone();
                self.classes[id].mixins.extend([base].into_iter().chain(inherited));
            }
            Flavor::Plain | Flavor::Dataclass
                if !is_builtin
                    || self.in_library()
                    || self.lineage(base).any(|class| class == exception)
                    || self.only_extends(id, base) =>
            {
                self.classes[id].base = Some((base, expr));
                self.classes[base].subclasses.push(id);
            }
            _ => {
                let message = format!("postc cannot compile a subclass of `{}`", self.classes[base].name);
                self.error_with_hint(Code::Unsupported, span, message, Some("a subclass of a library class may add methods but not replace them; keep one in a field instead"));
            }
        }
    }

    /// The library's methods call each other where CPython's do not, so replacing one would show.
    fn only_extends(&self, id: ClassId, base: ClassId) -> bool {
        let inherited = || self.lineage(base).flat_map(|class| self.with_mixins(class));
        let has = |name: &str| inherited().any(|class| self.classes[class].members.contains_key(name));
        let mut own = self.classes[id]
            .node
            .body
            .iter()
            .filter_map(Stmt::as_function_def_stmt)
            .map(|method| method.name.as_str());
        has("__init__")
            && !has("__new__")
            && own
                .all(|name| matches!(name, "__init__" | "__repr__" | "__str__" | "__missing__") || !has(name))
    }

    /// Gives the call of `@dataclass(...)`, or `Some(None)` for a bare one.
    fn apply_class_decorator(
        &mut self,
        id: ClassId,
        decorator: &'a ast::Decorator,
    ) -> Option<Option<&'a ast::ExprCall>> {
        let (symbol, call) = self.decorator(decorator);
        if symbol == Some(Symbol::Special(Special::Named)) {
            self.classes[id].name =
                first_text(call).or_else(|| self.first_constant(call)).unwrap_or_default();
            return None;
        }
        let class = &mut self.classes[id];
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
            Some(Symbol::Special(Special::Resource)) => class.is_resource = true,
            Some(Symbol::Special(Special::TotalOrdering)) => self.add_mixin(id, Hook::TotalOrdering),
            Some(Symbol::Special(Special::NoEffect) | Symbol::Broken) => {}
            _ => _ = self.unsupported(self.span(decorator), "this decorator"),
        }
        None
    }

    pub(super) fn add_mixin(&mut self, id: ClassId, hook: Hook) {
        let mixin = self.hook_class(hook);
        self.complete_class(mixin);
        self.classes[id].mixins.push(mixin);
    }

    /// The text of the variable that is a decorator's first argument.
    fn first_constant(&mut self, call: Option<&'a ast::ExprCall>) -> Option<String> {
        let Symbol::Variable(id) = self.path(call?.arguments.args.first()?)? else { return None };
        Some(self.globals[id].value?.as_string_literal_expr()?.value.to_str().to_owned())
    }
}
