//! `functools.singledispatch`. Each `@function.register` is found here, so that a call can test for the classes in turn.

use std::cmp::Reverse;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::declarer::Declarer;
use super::{DefKind, Flavor, Global, GlobalSource, Hook, Member, Scope, Symbol};
use crate::diagnostics::Code;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId};
use crate::typeck::report::Report;

/// The function that serves the instances of a class.
#[derive(Clone, Copy)]
pub struct Registration {
    pub class: ClassId,
    pub def: DefId,
}

impl<'a> Declarer<'a> {
    /// The generic function that a decorator of `def` registers it with.
    pub(super) fn registrar(&self, def: DefId, decorator: &ast::Decorator) -> Option<DefId> {
        let head = decorator.expression.as_call_expr().map_or(&decorator.expression, |call| &call.func);
        let generic = &head.as_attribute_expr().filter(|it| &it.attr == "register")?.value;
        let class = self.decls.defs[def].class.map(|class| &self.decls.classes[class]);
        let member = class.zip(generic.as_name_expr()).and_then(|(class, name)| class.members.get(&*name.id));
        let ((Some(&Member::Method(found)), _) | (None, Some(Symbol::Def(found)))) =
            (member, self.path(generic))
        else {
            return None;
        };
        let (module, node) = (self.decls.defs[found].module, self.decls.defs[found].node?);
        let marks = |it: &ast::Decorator| self.decls.special(module, &it.expression);
        node.decorator_list.iter().any(|it| marks(it) == Some(Special::SingleDispatch)).then_some(found)
    }

    /// Needs every class's bases.
    pub(super) fn register_implementations(&mut self) {
        for def in self.decls.defs.ids() {
            if !self.decls.is_library(self.decls.defs[def].module) {
                self.in_module(self.decls.defs[def].module, |this| this.register(def));
            }
        }
        for def in self.decls.defs.ids() {
            let mut all = std::mem::take(&mut self.decls.defs[def].registrations);
            all.reverse();
            // Only its own order tells which of a class's several bases counts.
            for (class, _) in self.decls.classes.iter().filter(|(_, class)| !class.order.is_empty()) {
                let first = self.decls.lineage(class).find_map(|base| all.iter().find(|it| it.class == base));
                all.extend(first.map(|&first| Registration { class, ..first }));
            }
            all.sort_by_key(|it| Reverse(self.specificity(it.class)));
            self.decls.defs[def].registrations = all;
        }
    }

    fn register(&mut self, id: DefId) {
        let Some(node) = self.decls.defs[id].node else { return };
        for decorator in &node.decorator_list {
            let (def, span) = (&self.decls.defs[id], self.span(decorator));
            let generic = self.registrar(id, decorator);
            let is_generic = self.special(&decorator.expression) == Some(Special::SingleDispatch);
            if (is_generic || generic.is_some()) && (def.is_nested || !def.wrappers.is_empty()) {
                let message = "postc cannot compile `singledispatch` here";
                let hint = "define the function directly in its module or class, with no decorator of the program's own";
                return self.error_with_hint(Code::Unsupported, span, message, Some(hint));
            }
            let Some(generic) = generic else { continue };
            let first = node.parameters.iter().nth(usize::from(def.kind != DefKind::Function));
            let given = decorator.expression.as_call_expr().and_then(|call| call.arguments.args.first());
            let named = given.or(first.and_then(|param| param.annotation()));
            let Some(classes) = named.and_then(|it| self.classes_in(it)) else {
                let hint = "name a class or a union of classes, in `register(...)` or on the first parameter";
                let message = "postc cannot tell which class this registers";
                return self.error_with_hint(Code::Unsupported, span, message, Some(hint));
            };
            if self.may_be_called_before(generic, id) && self.decls.defs[id].is_registered.is_none() {
                let name = format!("registered {}", self.span(node).start);
                let flag = Global::new(&name, Scope::of(self.module), GlobalSource::Internal);
                self.decls.defs[id].is_registered = Some(self.decls.globals.push(flag));
            }
            let added = classes.into_iter().map(|class| Registration { class, def: id });
            self.decls.defs[generic].registrations.extend(added);
        }
    }

    fn classes_in(&self, expr: &Expr) -> Option<Vec<ClassId>> {
        let all = |parts: &[&Expr]| {
            parts.iter().map(|part| self.classes_in(part)).collect::<Option<Vec<_>>>().map(|it| it.concat())
        };
        match expr {
            Expr::NoneLiteral(_) => Some(vec![self.decls.hook_class(Hook::NoneType)]),
            Expr::BinOp(union) if union.op == ast::Operator::BitOr => all(&[&union.left, &union.right]),
            Expr::Subscript(union) if self.special(&union.value) == Some(Special::Union) => {
                all(&union.slice.as_tuple_expr()?.iter().collect::<Vec<_>>())
            }
            Expr::Call(call) if self.special(&call.func) == Some(Special::Type) => {
                self.classes_in(call.arguments.args.first().filter(|it| it.is_none_literal_expr())?)
            }
            _ => match self.path(expr)? {
                Symbol::Class(class) => Some(vec![class]),
                Symbol::Broken => Some(Vec::new()),
                _ => None,
            },
        }
    }

    /// Whether other code than `def` statements runs between the two.
    fn may_be_called_before(&self, generic: DefId, registered: DefId) -> bool {
        let (first, second) = (&self.decls.defs[generic], &self.decls.defs[registered]);
        let (start, end) = (self.decls.def_span(generic).start, self.decls.def_span(registered).start);
        let mut between = self.decls.modules.table[second.module]
            .body
            .iter()
            .filter(|statement| (start..end).contains(&statement.start().into()));
        first.class.is_none()
            && (first.module != second.module || between.any(|it| !it.is_function_def_stmt()))
    }

    /// Greater for a class than for any other that its instances also have.
    fn specificity(&self, id: ClassId) -> (u8, usize) {
        let (decls, class) = (&self.decls, &self.decls.classes[id]);
        let is_derived = !decls.is_library(class.module) || id == decls.hook_class(Hook::Bool);
        match class.flavor {
            _ if id == decls.hook_class(Hook::Object) => (0, 0),
            Flavor::Protocol => (1, decls.required_members(id).len()),
            Flavor::Mixin => (2, class.mixins.len()),
            _ => (3, decls.lineage(id).count() + usize::from(is_derived)),
        }
    }
}
