//! The class attributes that a program assigns as it runs. A subclass that may be given its own value has a variable
//! for it, and has its base's value until that is set.

use ruff_python_ast as ast;

use super::classes::{Flavor, Member};
use super::declarer::Declarer;
use super::functions::DefKind;
use super::symbols::Symbol;
use super::{Declarations, Scope};
use crate::syntax::walk_all;
use crate::tree::GlobalId;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId};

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

impl Declarer<'_> {
    pub(super) fn declare_assigned_class_attributes(&mut self) {
        let (decls, mut assigned) = (&self.decls, Vec::new());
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
            ) || name.ends_with("__") =>
            {
                return;
            }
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
    }
}
