//! Class definitions: bases, decorators and the members that a body declares.

use indexmap::IndexMap;
use ruff_python_ast::{self as ast, Stmt};
use rustc_hash::FxHashSet;

use super::functions::{declared_type_params, first_text, flag};
use super::symbols::simple_assignment;
use super::{DefKind, Global, GlobalSource, Scope, Symbol};
use crate::diagnostics::Code;
use crate::resolve::bindings::{Bindings, walk_all};
use crate::resolve::{ModuleId, Origin};
use crate::typeck::Checker;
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
    fn new(name: &str, annotation: Option<&'a ast::Expr>) -> Self {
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
    is_keyword_only: bool,
    pub external: Option<String>,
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
            params: declared_type_params(node.type_params.as_deref()),
            base: None,
            mixins: Vec::new(),
            members: IndexMap::new(),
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
                let dict = self.hook_class("dict");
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
        let (exception, object) = (self.hook_class("BaseException"), self.hook_class("object"));
        match self.classes[base].flavor {
            _ if base == object => {}
            Flavor::Protocol if is_builtin => match self.classes[base].name.trim_start_matches("Mutable") {
                "Sequence" => self.add_mixin(id, "SequenceMethods"),
                "Mapping" => self.add_mixin(id, "MappingMethods"),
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
        let inherited = || {
            self.lineage(base)
                .flat_map(|class| [class].into_iter().chain(self.classes[class].mixins.iter().copied()))
        };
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
            Some(Symbol::Special(Special::Named)) => class.name = first_text(call).unwrap_or_default(),
            Some(Symbol::Special(Special::TotalOrdering)) => self.add_mixin(id, "TotalOrdering"),
            Some(Symbol::Special(Special::NoEffect) | Symbol::Broken) => {}
            _ => _ = self.unsupported(self.span(decorator), "this decorator"),
        }
        None
    }

    fn add_mixin(&mut self, id: ClassId, hook: &'static str) {
        let mixin = self.hook_class(hook);
        self.complete_class(mixin);
        self.classes[id].mixins.push(mixin);
    }

    fn declare_member(&mut self, id: ClassId, statement: &'a Stmt) {
        let flavor = self.classes[id].flavor;
        if flavor == Flavor::TypedDict {
            return;
        }
        let (name, annotation, value) = match statement {
            Stmt::FunctionDef(node) => return self.declare_method(id, node),
            Stmt::Expr(statement) if statement.value.is_literal_expr() => return,
            Stmt::Pass(_) => return,
            Stmt::Assign(assign)
                if let [ast::Expr::Tuple(names)] = &assign.targets[..]
                    && names.iter().all(ast::Expr::is_name_expr) =>
            {
                let items = assign.value.as_tuple_expr().filter(|items| items.len() == names.len());
                for (at, name) in names.iter().filter_map(ast::Expr::as_name_expr).enumerate() {
                    let global = self.add_value(
                        id,
                        &name.id,
                        None,
                        Some(items.map_or(&assign.value, |items| &items.elts[at])),
                    );
                    self.globals[global].position = items.is_none().then_some(at);
                }
                return;
            }
            Stmt::AnnAssign(marker) if self.special(&marker.annotation) == Some(Special::KeywordOnly) => {
                return self.classes[id].is_keyword_only = true;
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, annotation, value, .. })
                if target.is_name_expr() =>
            {
                (target.as_name_expr(), Some(&**annotation), value.as_deref())
            }
            _ => (
                simple_assignment(statement).map(|(name, _)| name),
                None,
                simple_assignment(statement).map(|(_, value)| value),
            ),
        };
        let Some(name) = name.map(|name| name.id.as_str()) else {
            return drop(self.unsupported(self.span(statement), "this statement in a class's body"));
        };
        let head = annotation
            .map(|annotation| annotation.as_subscript_expr().map_or(annotation, |generic| &generic.value));
        let is_shared = head.is_some_and(|head| self.special(head) == Some(Special::ClassVar));
        let lists_fields = matches!(flavor, Flavor::Dataclass | Flavor::NamedTuple);
        if annotation.is_some() && !is_shared && (lists_fields || value.is_none()) {
            let call = value
                .and_then(ast::Expr::as_call_expr)
                .filter(|call| self.special(&call.func) == Some(Special::Field));
            let default = call
                .map_or(value, |call| call.arguments.find_keyword("default").map(|keyword| &keyword.value));
            let is_keyword_only = flag(call, "kw_only").unwrap_or(self.classes[id].is_keyword_only);
            let field = FieldDecl {
                is_listed: lists_fields,
                default,
                options: call,
                is_keyword_only,
                ..FieldDecl::new(name, annotation)
            };
            self.add_field(id, field);
        } else if let (true, Some(annotation), None) = (is_shared, annotation, value) {
            self.add_value(id, name, Some(annotation), None);
        } else if let Some(&method @ Member::Method(_)) =
            value.and_then(|value| self.classes[id].members.get(value.as_name_expr()?.id.as_str()))
        {
            self.classes[id].members.insert(name.into(), method);
        } else if let Some(value) = value.filter(|_| name != "__slots__") {
            // All instantiations share the value, so an annotation with type parameters is the field's alone.
            let is_per_instance = annotation.is_some() && !is_shared && !self.classes[id].params.is_empty();
            let (annotation, own) = if is_per_instance { (None, annotation) } else { (annotation, None) };
            self.add_value(id, name, annotation, Some(value));
            own.into_iter().for_each(|annotation| self.add_field(id, FieldDecl::new(name, Some(annotation))));
        }
    }

    fn add_value(
        &mut self,
        id: ClassId,
        name: &str,
        annotation: Option<&'a ast::Expr>,
        value: Option<&'a ast::Expr>,
    ) -> GlobalId {
        let scope = Scope { class_body: Some(id), ..self.scope().clone() };
        let source = if self.in_library() { GlobalSource::Lazy } else { GlobalSource::TopLevel };
        let global = self.globals.push(Global { annotation, value, ..Global::new(name, scope, source) });
        self.classes[id].members.insert(name.into(), Member::Value(global));
        global
    }

    fn declare_method(&mut self, id: ClassId, node: &'a ast::StmtFunctionDef) {
        let def = self.declare_function(node, Some(id));
        self.complete_function(def);
        const UNSUPPORTED: [&str; 12] = [
            "__new__",
            "__del__",
            "__getattr__",
            "__getattribute__",
            "__setattr__",
            "__init_subclass__",
            "__class_getitem__",
            "__get__",
            "__set__",
            "__set_name__",
            "_missing_",
            "_generate_next_value_",
        ];
        if !self.in_library() && UNSUPPORTED.contains(&node.name.as_str()) {
            self.unsupported(self.span(&node.name), &format!("a class that defines `{}`", node.name));
        }
        if self.defs[def].is_cached && self.defs[def].kind == DefKind::Getter {
            self.add_field(id, FieldDecl::new(&format!("cached {}", node.name), node.returns.as_deref()));
        }
        let member = match (self.defs[def].kind, self.classes[id].members.get(node.name.as_str())) {
            (DefKind::Getter, _) => Member::Property(def, None),
            (DefKind::Setter, Some(&Member::Property(getter, _))) => Member::Property(getter, Some(def)),
            (DefKind::Setter, _) => {
                return drop(self.unsupported(self.span(&node.name), "a setter apart from its property"));
            }
            (_, Some(&Member::Method(first))) => {
                self.defs[first].overloads.push(def);
                return self.settle_overloads(first);
            }
            _ => Member::Method(def),
        };
        self.classes[id].members.insert(node.name.as_str().into(), member);
    }

    /// A field that a base has already is the same field.
    fn add_field(&mut self, id: ClassId, field: FieldDecl<'a>) {
        let is_inherited = self.lineage(id).skip(1).any(|base| {
            self.is_visible(base, &field.name)
                && self.classes[base].fields.iter().any(|other| other.name == field.name)
        });
        let class = &mut self.classes[id];
        if is_inherited {
            class.redeclared.extend(field.is_listed.then_some(field));
        } else if let Some(known) = class.fields.iter_mut().find(|known| known.name == field.name) {
            known.annotation = known.annotation.or(field.annotation);
        } else {
            class.members.entry(field.name.clone()).or_insert(Member::Field(class.fields.len()));
            class.fields.push(field);
        }
    }

    fn declare_assigned_fields(&mut self, id: ClassId) {
        if self.in_library() && self.classes[id].flavor == Flavor::Mixin {
            return;
        }
        for def in self.methods_with_receiver(id) {
            let Some((node, this)) =
                self.defs[def].node.and_then(|node| Some((node, node.parameters.iter().next()?.name())))
            else {
                continue;
            };
            for (object, name, annotation) in Bindings::of(&node.body).attributes {
                let is_property = self.lineage(id).any(|class| {
                    matches!(self.classes[class].members.get(name.as_str()), Some(Member::Property(..)))
                });
                if object.as_name_expr().is_some_and(|object| object.id == this.id) && !is_property {
                    self.add_field(id, FieldDecl::new(name, annotation));
                }
            }
        }
    }

    /// With `__init__` first.
    pub(super) fn methods_with_receiver(&self, id: ClassId) -> Vec<DefId> {
        let mut defs = self.methods(id);
        defs.retain(|&def| self.defs[def].takes_receiver());
        defs.sort_by_key(|&def| !matches!(&*self.defs[def].name, "__init__" | "__post_init__"));
        defs
    }

    pub fn methods(&self, id: ClassId) -> Vec<DefId> {
        let defs = self.classes[id].members.values().flat_map(|member| match *member {
            Member::Method(def) => self.defs[def].overloads.clone(),
            Member::Property(getter, setter) => [getter].into_iter().chain(setter).collect(),
            Member::Field(_) | Member::Value(_) => Vec::new(),
        });
        defs.collect()
    }

    fn add_generated_members(&mut self, id: ClassId, options: Option<&ast::ExprCall>) {
        let option = |name, default| flag(options, name).unwrap_or(default);
        let class = &self.classes[id];
        let (flavor, is_frozen) = (class.flavor, class.is_frozen);
        let mut loses_hash = class.members.contains_key("__eq__") && !self.in_library();
        let mut mixins = Vec::new();
        match flavor {
            Flavor::Dataclass => {
                let hashes = option("unsafe_hash", false) || is_frozen && option("eq", true);
                loses_hash = (loses_hash || option("eq", true)) && !hashes;
                mixins.extend(hashes.then_some("DataclassHash"));
                mixins.extend(option("repr", true).then_some("DataclassRepr"));
                mixins.extend(option("eq", true).then_some("DataclassEq"));
                mixins.extend(option("order", false).then_some("DataclassOrder"));
            }
            Flavor::NamedTuple => {
                self.classes[id].is_frozen = true;
                mixins.push("NamedTupleMethods");
            }
            Flavor::Enum => {
                self.classes[id].is_frozen = true;
                ["name", "value"].into_iter().for_each(|name| self.add_field(id, FieldDecl::new(name, None)));
            }
            Flavor::Plain | Flavor::TypedDict | Flavor::Protocol | Flavor::Mixin => {}
        }
        mixins
            .into_iter()
            .chain(loses_hash.then_some("Unhashable"))
            .for_each(|mixin| self.add_mixin(id, mixin));
        if matches!(flavor, Flavor::Dataclass | Flavor::NamedTuple) && option("init", true) {
            let def = self.add_def("__init__", None, Some(id));
            self.classes[id].members.entry("__init__".into()).or_insert(Member::Method(def));
        }
    }

    /// Does what needs every class: an instance may hide any class attribute that the program assigns through
    /// an object, and a field is tracked unless every constructor is sure to set it.
    pub(super) fn link_classes(&mut self) {
        let mut assigned = FxHashSet::default();
        for (id, module) in self.modules.table.iter().filter(|(_, module)| module.origin == Origin::Program) {
            let record = |expr: &'a ast::Expr| {
                if let ast::Expr::Attribute(attribute) = expr
                    && attribute.ctx.is_store()
                    && !matches!(self.path_within(id, &attribute.value, 20), Some(Symbol::Class(_)))
                    && attribute.value.as_name_expr().is_none_or(|name| name.id != "cls")
                {
                    assigned.insert(attribute.attr.as_str());
                }
                true
            };
            walk_all(&module.body, |_| {}, record);
        }
        let mut classes: Vec<_> =
            self.classes.ids().filter(|&id| !self.is_library(self.classes[id].module)).collect();
        classes.sort_by_key(|&id| self.lineage(id).count());
        for &id in classes.iter().filter(|&&id| self.classes[id].flavor != Flavor::Enum).collect::<Vec<_>>() {
            for (name, member) in self.classes[id].members.clone() {
                if let (Member::Value(global), true) = (member, assigned.contains(&*name)) {
                    let field = FieldDecl::new(&name, self.globals[global].annotation);
                    self.declaring(Scope::of(self.classes[id].module), |this| this.add_field(id, field));
                }
            }
        }
        classes.into_iter().for_each(|id| self.track_uncertain_fields(id));
    }
}
