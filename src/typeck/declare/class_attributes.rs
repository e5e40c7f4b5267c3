//! The class attributes that a program assigns as it runs. A subclass that may be given its own value has a variable
//! for it, and has its base's value until that is set.

use ruff_python_ast as ast;

use super::classes::{Flavor, Member};
use super::declarer::Declarer;
use super::functions::Def;
use super::functions::DefKind;
use super::symbols::Symbol;
use super::{Declarations, Scope};
use crate::diagnostics::Span;
use crate::resolve::top_level_flag;
use crate::syntax::walk_all;
use crate::tree::GlobalId;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId};
use rustc_hash::FxHashSet;

/// The compiler settles what these are.
const FIXED: [&str; 13] = [
    "__name__",
    "__qualname__",
    "__module__",
    "__doc__",
    "__bases__",
    "__slots__",
    "__match_args__",
    "__new__",
    "__del__",
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__delattr__",
];

impl Declarations<'_> {
    /// The variables that a class attribute is read from, each if all before it are unset.
    pub fn fallbacks(&self, global: GlobalId) -> Vec<GlobalId> {
        let (own, mut found) = (&self.globals[global], Vec::new());
        for class in own.scope.class_body.into_iter().flat_map(|class| self.lineage(class).skip(1)) {
            if let Some(&Member::Value(next)) = self.classes[class].members.get(&own.name) {
                found.push(next);
                if self.globals[next].typed_as.is_none() {
                    break;
                }
            }
        }
        found
    }

    /// The classes that a decorator or a `__set_name__` may be called with, going by its name.
    fn classes_given_to(&self, def: &Def) -> Vec<ClassId> {
        let is_described =
            |member: &Member| matches!(*member, Member::Value(it) if self.globals[it].forwarder.is_some());
        let names_it = |&decorator: &&ast::Expr| {
            top_level_flag(decorator.as_call_expr().map_or(decorator, |call| &call.func)) == Some(&def.name)
        };
        let given = self.classes.iter().filter(|(_, class)| {
            class.wrappers.iter().any(names_it)
                || &*def.name == "__set_name__" && class.members.values().any(is_described)
        });
        given.map(|(id, _)| id).collect()
    }

    /// Whether an expression in a method is the class of its receiver.
    fn is_own_class(&self, method: DefId, expr: &ast::Expr) -> bool {
        let def = &self.defs[method];
        let first =
            def.node.and_then(|node| node.parameters.iter().next()).map(|param| param.name().as_str());
        let is_receiver =
            |expr: &ast::Expr| expr.as_name_expr().is_some_and(|name| Some(name.id.as_str()) == first);
        match expr {
            _ if def.kind == DefKind::ClassMethod => is_receiver(expr),
            ast::Expr::Attribute(inner) => &inner.attr == "__class__" && is_receiver(&inner.value),
            ast::Expr::Call(call) => {
                self.special(def.module, &call.func) == Some(Special::Type)
                    && call.arguments.args.iter().all(is_receiver)
            }
            _ => false,
        }
    }
}

fn stores<'a>(code: &'a [ast::Stmt]) -> Vec<&'a ast::ExprAttribute> {
    let mut found = Vec::new();
    let look = |expr: &'a ast::Expr| {
        found.extend(expr.as_attribute_expr().filter(|target| target.ctx.is_store()));
        true
    };
    walk_all(code, |_| {}, look);
    found
}

/// The attributes that a function, or one inside it, gives its parameters other than `self`, each with its target.
fn stores_to_parameters(node: Option<&ast::StmtFunctionDef>) -> Vec<(&ast::Expr, &str)> {
    let (mut functions, mut stored) = (Vec::from_iter(node), Vec::new());
    let look = |expr| {
        stored.extend(stored_attribute(expr).map(|(object, name)| (expr, object, name)));
        true
    };
    walk_all(node.map_or(&[], |node| &node.body), |it| functions.extend(it.as_function_def_stmt()), look);
    let is_given = |name: &ast::ExprName| {
        name.id != "self" && functions.iter().any(|it| it.parameters.includes(&name.id))
    };
    stored.retain(|(_, object, _)| object.as_name_expr().is_some_and(is_given));
    stored.into_iter().map(|(target, _, name)| (target, name)).collect()
}

/// The object and the name in `object.name = ...` or `setattr(object, "name", ...)`.
fn stored_attribute(expr: &ast::Expr) -> Option<(&ast::Expr, &str)> {
    match expr {
        ast::Expr::Attribute(target) if target.ctx.is_store() => Some((&target.value, &target.attr)),
        ast::Expr::Call(call)
            if let (Some("setattr"), [object, name, _]) =
                (top_level_flag(&call.func), &call.arguments.args[..]) =>
        {
            Some((object, name.as_string_literal_expr()?.value.to_str()))
        }
        _ => None,
    }
}

impl Declarer<'_> {
    /// Gives where the stores stand that go through a parameter which is given a class.
    pub(super) fn declare_assigned_class_attributes(&mut self) -> FxHashSet<Span> {
        let (decls, mut assigned, mut places) = (&self.decls, Vec::new(), FxHashSet::default());
        for def in decls.defs.values().filter(|def| !decls.is_library(def.module)) {
            let Some(node) = def.node else { continue };
            let given = decls.classes_given_to(def);
            for (target, name) in stores_to_parameters(if given.is_empty() { None } else { Some(node) }) {
                places.insert(decls.span(def.module, target));
                assigned.extend(given.iter().map(|&class| (class, name)));
            }
        }
        for module in decls.own_modules() {
            for target in stores(&decls.modules.table[module].body) {
                if let Some(Symbol::Class(class)) = decls.path(module, &target.value) {
                    assigned.push((class, target.attr.as_str()));
                }
            }
        }
        for (id, def) in decls.defs.iter().filter(|(_, def)| !decls.is_library(def.module)) {
            let (Some(class), Some(node)) = (def.class, def.node) else { continue };
            for target in
                stores(&node.body).into_iter().filter(|target| decls.is_own_class(id, &target.value))
            {
                assigned.extend(
                    [class].into_iter().chain(decls.descendants(class)).map(|it| (it, target.attr.as_str())),
                );
            }
        }
        assigned.retain(|&(class, _)| !decls.is_library(decls.classes[class].module));
        assigned.sort_by_key(|&(class, _)| decls.lineage(class).count());
        for (class, name) in assigned {
            self.in_module(self.decls.classes[class].module, |this| this.make_assignable(class, name));
        }
        places
    }

    fn make_assignable(&mut self, class: ClassId, name: &str) {
        let decls = &self.decls;
        let found =
            decls.lineage(class).find_map(|base| Some((base, *decls.classes[base].members.get(name)?)));
        let is_final = |global: GlobalId| {
            let Scope { module, .. } = decls.globals[global].scope;
            decls.is_library(module)
                || decls.globals[global].annotation.is_some_and(|it| decls.is_final(module, it))
        };
        let global = match found {
            _ if !matches!(
                decls.classes[class].flavor,
                Flavor::Plain | Flavor::Dataclass | Flavor::NamedTuple
            ) || FIXED.contains(&name) =>
            {
                return;
            }
            Some((base, Member::Method(def)))
                if base == class
                    && decls.defs[def].kind == DefKind::Method
                    && decls.defs[def].overloads == [def]
                    && (decls.defs[def].node.is_some() || decls.defs[def].forwards_to.is_some()) =>
            {
                let def =
                    if decls.defs[def].forwards_to.is_some() { def } else { self.wrap_method(class, def) };
                self.decls.classes[class].members.insert(name.into(), Member::Method(def));
                let global = self.decls.defs[def].forwards_to.expect("it is a forwarder");
                return self.decls.globals[global].is_rebound = true;
            }
            _ if name == "__init__" => return,
            Some((_, Member::Value(global))) if is_final(global) => return,
            Some((base, Member::Value(global))) if base == class => global,
            Some((_, Member::Value(inherited))) => {
                let root = decls.globals[inherited].typed_as.unwrap_or(inherited);
                let global = self.add_value(class, name, None, None);
                (self.decls.globals[global].typed_as, self.decls.globals[root].is_rebound) =
                    (Some(root), true);
                global
            }
            Some((base, Member::Field(index))) if !decls.classes[base].fields[index].is_listed => {
                let annotation = decls.classes[base].fields[index].annotation;
                self.add_value(
                    class,
                    name,
                    annotation.filter(|_| decls.classes[base].module == self.module),
                    None,
                )
            }
            Some(_) => return,
            None => self.add_value(class, name, None, None),
        };
        self.decls.globals[global].is_rebound = true;
        if self.decls.globals[global].forwarder.is_none() {
            self.allow_as_method(class, global);
        }
    }
}
