//! What a program's text says of its use of attributes by name.

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::FxHashSet;

use super::Declarations;
use super::classes::{FieldDecl, Flavor};
use super::declarer::Declarer;
use super::hooks::Hook;
use super::implicit_type_param;
use super::symbols::{Symbol, simple_assignment};
use crate::resolve::top_level_flag;
use crate::syntax::walk_all;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId};

impl FieldDecl<'_> {
    /// The field for the attributes that have none of their own. It takes no space until something is stored there.
    pub const TABLE: &'static str = "other attributes";
}

/// The methods that Python calls on the way to an attribute.
const INTERCEPTORS: [&str; 7] =
    ["__getattr__", "__setattr__", "__delattr__", "__get__", "__set__", "__delete__", "__set_name__"];

#[derive(Default)]
pub struct Reflection<'a> {
    /// It names an attribute at run time, or intercepts one.
    pub is_used: bool,
    /// The constants that it gives to `hasattr`.
    pub tested: FxHashSet<&'a str>,
    /// The attributes that it assigns.
    pub assigned: FxHashSet<&'a str>,
    /// The constants that it gives to `delattr`.
    deleted: FxHashSet<&'a str>,
    /// It may delete an attribute of any name.
    deletes_any: bool,
    /// The words in its strings.
    pub words: FxHashSet<&'a str>,
}

impl Reflection<'_> {
    pub fn may_delete(&self, name: &str) -> bool {
        self.deletes_any || self.deleted.contains(name)
    }
}

fn constant(expr: Option<&Expr>) -> Option<&str> {
    Some(expr?.as_string_literal_expr()?.value.to_str())
}

fn is_attribute(expr: &Expr, name: &str) -> bool {
    expr.as_attribute_expr().is_some_and(|attribute| attribute.attr.as_str() == name)
}

impl Declarations<'_> {
    /// Whether its instances have a `__dict__` under CPython.
    pub fn has_instance_dict(&self, class: ClassId) -> bool {
        self.lineage(class).map(|class| &self.classes[class]).any(|class| {
            let has_slots =
                class.node.body.iter().filter_map(simple_assignment).any(|(name, _)| name.id == "__slots__");
            let calls = class.node.decorator_list.iter().map(|decorator| decorator.expression.as_call_expr());
            !self.is_library(class.module)
                && matches!(class.flavor, Flavor::Plain | Flavor::Dataclass)
                && !has_slots
                && !calls.into_iter().any(|call| super::functions::flag(call, "slots") == Some(true))
        })
    }
}

impl<'a> Declarer<'a> {
    pub(super) fn find_reflection(&mut self) {
        let (mut found, mut intercepts) = (Reflection::default(), false);
        for module in self.decls.own_modules() {
            let is_dict = |expr: &Expr| {
                is_attribute(expr, "__dict__")
                    || expr
                        .as_call_expr()
                        .is_some_and(|call| self.decls.special(module, &call.func) == Some(Special::Vars))
            };
            let note = |expr: &'a Expr| {
                found.is_used |= is_dict(expr)
                    || is_attribute(expr, "__setattr__")
                    || matches!(top_level_flag(expr), Some("update_wrapper" | "partialmethod"));
                match expr {
                    Expr::Call(call) if let Some(special) = self.decls.special(module, &call.func) => {
                        let name = constant(call.arguments.args.get(1));
                        found.is_used |= matches!(
                            special,
                            Special::GetAttr | Special::HasAttr | Special::SetAttr | Special::DelAttr
                        );
                        found.tested.extend(name.filter(|_| special == Special::HasAttr));
                        found.deleted.extend(name.filter(|_| special == Special::DelAttr));
                        found.deletes_any |= special == Special::DelAttr && name.is_none();
                    }
                    Expr::Attribute(target) if target.ctx.is_store() => {
                        _ = found.assigned.insert(target.attr.as_str())
                    }
                    Expr::Attribute(method) => {
                        found.deletes_any |= method.attr.as_str() == "pop" && is_dict(&method.value)
                    }
                    Expr::Subscript(item) => found.deletes_any |= item.ctx.is_del() && is_dict(&item.value),
                    Expr::StringLiteral(text) => found
                        .words
                        .extend(text.value.to_str().split(|c: char| !c.is_alphanumeric() && c != '_')),
                    _ => {}
                }
                true
            };
            let note_method = |statement: &ast::Stmt| {
                intercepts |= statement
                    .as_function_def_stmt()
                    .is_some_and(|node| INTERCEPTORS.contains(&node.name.as_str()));
            };
            walk_all(&self.decls.modules.table[module].body, note_method, note);
        }
        found.is_used |= intercepts;
        self.decls.reflection = found;
    }

    /// An interceptor, or a function that returns what `getattr` gives, says `Any` for want of a better word.
    pub(super) fn declare_interceptor(&mut self, id: DefId) {
        let def = &self.decls.defs[id];
        let Some(node) = def.node.filter(|_| self.decls.is_permissive(def.module)) else { return };
        let is_hook = |annotation: &Expr, hook| self.path(annotation) == Some(self.decls.hook(hook));
        let is_interceptor = def.class.is_some() && INTERCEPTORS.contains(&&*def.name);
        let mut reflects = is_interceptor;
        let note = |expr: &Expr| {
            reflects |= expr.as_call_expr().is_some_and(|call| {
                matches!(
                    self.special(&call.func),
                    Some(Special::GetAttr | Special::SetAttr | Special::HasAttr)
                )
            });
            true
        };
        walk_all(&node.body, |_| {}, note);
        let is_vague = |annotation: &Expr| {
            reflects && is_hook(annotation, Hook::Any) || is_interceptor && is_hook(annotation, Hook::Object)
        };
        let params = node
            .parameters
            .iter_non_variadic_params()
            .skip(usize::from(def.kind != super::DefKind::Function));
        let vague = params.filter(|param| param.annotation().is_some_and(is_vague));
        let mut implicit: Vec<_> = vague.map(|param| implicit_type_param(param.name())).collect();
        implicit.retain(|param| !def.type_params.contains(param));
        let infers_result = node.returns.as_deref().is_some_and(is_vague);
        let def = &mut self.decls.defs[id];
        def.type_params.extend(implicit);
        def.infers_result |= infers_result;
    }

    /// The attributes that methods give `self` by a constant name, as `setattr(self, "name", value)` does.
    pub(super) fn declare_named_fields(&mut self, id: ClassId) {
        let mut names = Vec::new();
        let methods =
            if self.decls.reflection.is_used { self.decls.methods_with_receiver(id) } else { Vec::new() };
        for node in methods.into_iter().filter_map(|def| self.decls.defs[def].node) {
            let this = node.parameters.iter().next().map(|param| &param.name().id);
            let is_this = |expr: &Expr| expr.as_name_expr().map(|name| &name.id) == this;
            let note = |expr: &'a Expr| {
                names.extend(constant(match expr {
                    Expr::Call(call)
                        if is_attribute(&call.func, "__setattr__")
                            || self.special(&call.func) == Some(Special::SetAttr) =>
                    {
                        match &call.arguments.args[..] {
                            [name, _] => Some(name),
                            [object, name, _] if is_this(object) => Some(name),
                            _ => None,
                        }
                    }
                    Expr::Subscript(item) if item.ctx.is_store() && is_attribute(&item.value, "__dict__") => {
                        item.value
                            .as_attribute_expr()
                            .filter(|dict| is_this(&dict.value))
                            .map(|_| &*item.slice)
                    }
                    _ => None,
                }));
                true
            };
            walk_all(&node.body, |_| {}, note);
        }
        for name in names.into_iter().filter(|name| !name.contains(' ')) {
            if !self.decls.lineage(id).any(|class| self.decls.classes[class].members.contains_key(name)) {
                self.add_field(id, FieldDecl::new(name, None));
            }
        }
    }

    /// Whether a store to one of its fields, or its whole constructor, may go through code that skips it.
    pub(super) fn intercepts_stores(&self, id: ClassId) -> bool {
        let family =
            self.decls.descendants(id).into_iter().chain([id]).flat_map(|class| self.decls.lineage(class));
        family.map(|class| &self.decls.classes[class]).any(|class| {
            class.members.contains_key("__setattr__")
                || class.wrapped.iter().any(|&(global, _)| {
                    matches!(&*self.decls.globals[global].name, "__init__" | "__post_init__")
                })
        })
    }

    pub(super) fn declare_tables(&mut self, classes: &[ClassId]) {
        for hook in [Hook::Wrapper, Hook::SimpleNamespace, Hook::ThreadLocal] {
            if let Symbol::Class(class) = self.decls.hook(hook) {
                self.in_module(self.decls.classes[class].module, |this| {
                    this.add_field(class, FieldDecl::new(FieldDecl::TABLE, None))
                });
            }
        }
        // After those, since a subclass shares its base's.
        for &id in classes {
            if self.decls.reflection.is_used && self.decls.has_instance_dict(id) {
                self.in_module(self.decls.classes[id].module, |this| {
                    this.add_field(id, FieldDecl::new(FieldDecl::TABLE, None))
                });
            }
        }
    }
}
