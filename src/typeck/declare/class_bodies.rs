//! The members of a class: those that its body declares, that its methods assign, and that it is given.

use ruff_python_ast::{self as ast, Stmt};
use rustc_hash::FxHashSet;

use super::Scope;
use super::classes::{FieldDecl, Flavor, Member};
use super::declarer::Declarer;
use super::functions::{DefKind, flag};
use super::hierarchy::mentions_attribute;
use super::hooks::Hook;
use super::symbols::{Global, GlobalSource, Symbol, simple_assignment};
use crate::resolve::Origin;
use crate::resolve::scopes::range_of;
use crate::syntax::walk_all;
use crate::tree::GlobalId;
use crate::tree::special::Special;
use crate::tree::types::ClassId;
use crate::typeck::report::Report;

/// The member that a property's deleter is. No program can name it.
pub fn deleter_of(property: &str) -> String {
    format!("del {property}")
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_member(&mut self, id: ClassId, statement: &'a Stmt) {
        let flavor = self.decls.classes[id].flavor;
        if flavor == Flavor::TypedDict
            || self.decls.classes[id].code.iter().any(|&it| std::ptr::eq(it, statement))
        {
            return;
        }
        let (name, annotation, value) = match statement {
            Stmt::FunctionDef(node) => return self.declare_method(id, node),
            Stmt::Expr(statement) if statement.value.is_literal_expr() => return,
            Stmt::Pass(_) => return,
            Stmt::ClassDef(node) if flavor != Flavor::Enum => {
                let global = self.add_value(id, &node.name, None, None);
                let inner = self.decls.class_statements[&self.span(node)];
                return self.decls.globals[global].source = GlobalSource::Class(inner);
            }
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
                    self.decls.globals[global].position = items.is_none().then_some(at);
                }
                return;
            }
            Stmt::AnnAssign(marker) if self.special(&marker.annotation) == Some(Special::KeywordOnly) => {
                return self.decls.classes[id].is_keyword_only = true;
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
            return self.unsupported(self.span(statement), "this statement in a class's body");
        };
        if name == "__hash__" && value.is_some_and(ast::Expr::is_none_literal_expr) {
            return self.add_mixin(id, Hook::Unhashable);
        }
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
            let is_keyword_only = flag(call, "kw_only").unwrap_or(self.decls.classes[id].is_keyword_only);
            let field = FieldDecl {
                is_listed: lists_fields,
                default,
                options: call,
                is_keyword_only,
                is_init_only: head.is_some_and(|head| self.special(head) == Some(Special::InitVar)),
                ..FieldDecl::new(name, annotation)
            };
            self.add_field(id, field);
        } else if let (true, Some(annotation), None) = (is_shared, annotation, value) {
            self.add_value(id, name, Some(annotation), None);
        } else if let Some(&method @ Member::Method(_)) =
            value.and_then(|value| self.decls.classes[id].members.get(value.as_name_expr()?.id.as_str()))
        {
            self.decls.classes[id].members.insert(name.into(), method);
        } else if let Some(value) =
            value.filter(|&value| name != "__slots__" && self.declare_made_method(id, name, value).is_none())
        {
            // All instantiations share the value, so an annotation with type parameters is the field's alone.
            let is_per_instance =
                annotation.is_some() && !is_shared && !self.decls.classes[id].params.is_empty();
            let (annotation, own) = if is_per_instance { (None, annotation) } else { (annotation, None) };
            let global = self.add_value(id, name, annotation, Some(value));
            if matches!(
                value,
                ast::Expr::Lambda(_) | ast::Expr::Call(_) | ast::Expr::Name(_) | ast::Expr::Attribute(_)
            ) {
                self.allow_as_method(id, global);
            }
            own.into_iter().for_each(|annotation| self.add_field(id, FieldDecl::new(name, Some(annotation))));
        }
    }

    pub fn add_value(
        &mut self,
        id: ClassId,
        name: &str,
        annotation: Option<&'a ast::Expr>,
        value: Option<&'a ast::Expr>,
    ) -> GlobalId {
        let scope = Scope { class_body: Some(id), ..Scope::of(self.module) };
        let source = if self.dialect().is_lazy { GlobalSource::Lazy } else { GlobalSource::TopLevel };
        let global =
            self.decls.globals.push(Global { annotation, value, ..Global::new(name, scope, source) });
        self.decls.classes[id].members.insert(name.into(), Member::Value(global));
        global
    }

    fn declare_method(&mut self, id: ClassId, node: &'a ast::StmtFunctionDef) {
        let def = self.declare_function(node, Some(id));
        self.complete_function(def, &[]);
        const UNSUPPORTED: [&str; 2] = ["__getattribute__", "__class_getitem__"];
        let is_of_enum = self.decls.classes[id].flavor == Flavor::Enum && &node.name == "__new__";
        if !self.dialect().defines_builtins && (is_of_enum || UNSUPPORTED.contains(&node.name.as_str())) {
            self.needs_interpreter(self.span(&node.name), &format!("a class that defines `{}`", node.name));
        }
        if self.decls.defs[def].is_cached && self.decls.defs[def].kind == DefKind::Getter {
            self.add_field(id, FieldDecl::new(&format!("cached {}", node.name), node.returns.as_deref()));
        }
        if node.decorator_list.iter().any(|it| self.registrar(def, it).is_some()) && &node.name == "_" {
            let name = format!("registered {}", self.span(node).start);
            self.decls.classes[id].members.insert(name.into(), Member::Method(def));
            return;
        }
        let (is_deleter, is_wrapped) =
            (self.decls.defs[def].is_deleter(), !self.decls.defs[def].wrappers.is_empty());
        let def = if is_wrapped { self.wrap_method(id, def) } else { def };
        if is_deleter {
            self.decls.classes[id].members.insert(deleter_of(&node.name).into(), Member::Method(def));
            return;
        }
        let member = match (self.decls.defs[def].kind, self.decls.classes[id].members.get(node.name.as_str()))
        {
            (DefKind::Getter, _) => Member::Property(def, None),
            (DefKind::Setter, Some(&Member::Property(getter, _))) => Member::Property(getter, Some(def)),
            (DefKind::Setter, _) => {
                return self.unsupported(self.span(&node.name), "a setter apart from its property");
            }
            (_, Some(&Member::Method(first))) if !is_wrapped => {
                self.decls.defs[first].overloads.push(def);
                return self.settle_overloads(first);
            }
            _ => Member::Method(def),
        };
        self.decls.classes[id].members.insert(node.name.as_str().into(), member);
    }

    /// A field that a base has already is the same field.
    pub(super) fn add_field(&mut self, id: ClassId, field: FieldDecl<'a>) {
        let is_inherited = self.decls.lineage(id).skip(1).any(|base| {
            self.decls.is_visible(self.decls.side(self.module), base, &field.name)
                && self.decls.classes[base].fields.iter().any(|other| other.name == field.name)
        });
        let class = &mut self.decls.classes[id];
        if is_inherited {
            class.redeclared.extend(field.is_listed.then_some(field));
        } else if let Some(known) = class.fields.iter_mut().find(|known| known.name == field.name) {
            known.annotation = known.annotation.or(field.annotation);
        } else {
            class.members.entry(field.name.clone()).or_insert(Member::Field(class.fields.len()));
            class.fields.push(field);
        }
    }

    pub(super) fn declare_assigned_fields(&mut self, id: ClassId) {
        if self.dialect().defines_builtins && self.decls.classes[id].flavor == Flavor::Mixin {
            return;
        }
        for def in self.decls.methods_with_receiver(id) {
            let Some((node, this)) = self.decls.defs[def]
                .node
                .and_then(|node| Some((node, node.parameters.iter().next()?.name())))
            else {
                continue;
            };
            for store in self.decls.scopes[self.decls.defs[def].module].attributes_in(range_of(&node.body)) {
                let name = &store.target.attr;
                let is_property = self.decls.lineage(id).any(|class| {
                    matches!(self.decls.classes[class].members.get(name.as_str()), Some(Member::Property(..)))
                });
                if store.is_to(this) && !is_property {
                    self.add_field(id, FieldDecl::new(name, store.annotation));
                }
            }
        }
    }

    pub(super) fn add_generated_members(&mut self, id: ClassId, options: Option<&ast::ExprCall>) {
        let option = |name, default| flag(options, name).unwrap_or(default);
        let class = &self.decls.classes[id];
        let (flavor, is_frozen) = (class.flavor, class.is_frozen);
        let mut loses_hash = class.members.contains_key("__eq__") && !self.dialect().defines_builtins;
        let flavor =
            if flavor == Flavor::NamedTuple && !class.bases.is_empty() { Flavor::Plain } else { flavor };
        let mut mixins = Vec::new();
        match flavor {
            Flavor::Dataclass => {
                let hashes = option("unsafe_hash", false) || is_frozen && option("eq", true);
                loses_hash = (loses_hash || option("eq", true)) && !hashes;
                mixins.extend(hashes.then_some(Hook::DataclassHash));
                mixins.extend(option("repr", true).then_some(Hook::DataclassRepr));
                mixins.extend(option("eq", true).then_some(Hook::DataclassEq));
                mixins.extend(option("order", false).then_some(Hook::DataclassOrder));
            }
            Flavor::NamedTuple => {
                self.decls.classes[id].is_frozen = true;
                mixins.push(Hook::NamedTupleMethods);
            }
            Flavor::Enum => {
                self.decls.classes[id].is_frozen = true;
                ["name", "value"].into_iter().for_each(|name| self.add_field(id, FieldDecl::new(name, None)));
            }
            Flavor::Plain | Flavor::TypedDict | Flavor::Protocol | Flavor::Mixin => {}
        }
        mixins
            .into_iter()
            .chain(loses_hash.then_some(Hook::Unhashable))
            .for_each(|mixin| self.add_mixin(id, mixin));
        if matches!(flavor, Flavor::Dataclass | Flavor::NamedTuple) && option("init", true) {
            let def = self.add_def("__init__", None, Some(id));
            self.decls.classes[id].members.entry("__init__".into()).or_insert(Member::Method(def));
        }
    }

    /// Does what needs every class: an instance may hide any class attribute that the program assigns through
    /// an object, and a field is tracked unless every constructor is sure to set it.
    pub(super) fn link_classes(&mut self) {
        let of_classes = self.declare_assigned_class_attributes();
        self.declare_records();
        let (mut assigned, mut deleted) = (crate::ids::IndexSet::default(), FxHashSet::default());
        for (id, module) in
            self.decls.modules.table.iter().filter(|(_, module)| module.origin == Origin::Program)
        {
            let record = |expr: &'a ast::Expr| {
                deleted
                    .extend(expr.as_attribute_expr().filter(|it| it.ctx.is_del()).map(|it| it.attr.as_str()));
                if let ast::Expr::Attribute(attribute) = expr
                    && attribute.ctx.is_store()
                    && !of_classes.contains(&self.decls.span(id, expr))
                    && !matches!(self.decls.path(id, &attribute.value), Some(Symbol::Class(_)))
                    && attribute.value.as_name_expr().is_none_or(|name| name.id != "cls")
                {
                    assigned.insert(attribute.attr.as_str());
                }
                true
            };
            walk_all(&module.body, |_| {}, record);
        }
        let mut classes: Vec<_> = self
            .decls
            .classes
            .ids()
            .filter(|&id| !self.decls.is_library(self.decls.classes[id].module))
            .collect();
        classes.sort_by_key(|&id| self.decls.lineage(id).count());
        for &id in
            classes.iter().filter(|&&id| self.decls.classes[id].flavor != Flavor::Enum).collect::<Vec<_>>()
        {
            for (name, member) in self.decls.classes[id].members.clone() {
                if let (Member::Value(global), true) = (member, assigned.contains(&*name))
                    && !self.decls.globals[global].value.is_some_and(ast::Expr::is_lambda_expr)
                {
                    let field = FieldDecl::new(&name, self.decls.globals[global].annotation);
                    self.in_module(self.decls.classes[id].module, |this| this.add_field(id, field));
                }
            }
        }
        self.declare_outside_fields(&classes, &assigned);
        self.declare_tables(&classes);
        self.declare_subclass_lists(&classes);
        let calls_new = self
            .decls
            .own_modules()
            .any(|it| mentions_attribute(&self.decls.modules.table[it].body, "__new__"));
        for id in classes {
            if !self.decls.classes[id].order.is_empty() {
                self.link_several_bases(id);
            }
            self.specialize_template_methods(id);
            // C makes objects for which no constructor runs.
            self.track_uncertain_fields(id, calls_new || self.decls.is_c_class(id));
            let is_intercepted = self.intercepts_stores(id);
            let names = self.decls.classes[id].fields.iter().map(|field| field.name.clone());
            let may_delete: Vec<_> = names.filter(|name| self.decls.reflection.may_delete(name)).collect();
            for field in &mut self.decls.classes[id].fields {
                field.tracked |=
                    deleted.contains(&*field.name) || is_intercepted || may_delete.contains(&field.name);
            }
        }
        let fields = self.decls.classes.values_mut().flat_map(|class| &mut class.fields);
        fields.filter(|field| &*field.name == FieldDecl::TABLE).for_each(|table| table.tracked = false);
    }
}
