//! Narrowing by promises that the program makes: a `Literal` field that tells a union's members apart, and a
//! `TypeGuard`. Neither is enforced, so what they narrow is checked when it is read.

use ruff_python_ast as ast;

use super::conditions::Condition;
use crate::tree::Expr;
use crate::tree::special::Special;
use crate::tree::types::Ty;
use crate::typeck::body::{Body, Flow, Place};
use crate::typeck::declare::{Flavor, Scope, Symbol};
use crate::typeck::program::subscript_items;

impl<'a> Body<'_, 'a> {
    /// The type that a place has in `flow`. There is no current flow.
    fn type_in(&mut self, flow: &Flow, source: &'a ast::Expr) -> Option<(Place, Ty)> {
        let place = Place::of(source).filter(|_| flow.is_reached && !source.is_named_expr())?;
        self.set_flow(flow.clone());
        let ty = self.expr(source, None).ty;
        self.take_flow();
        Some((place, ty))
    }

    pub(super) fn apply_type_guard(&mut self, node: &'a ast::Expr, flow: &mut Flow) -> Option<()> {
        let call = node.as_call_expr()?;
        let Symbol::Def(def) = self.path(&call.func)? else { return None };
        let returns = self.decls.defs[def]
            .node?
            .returns
            .as_deref()
            .filter(|_| self.decls.defs[def].type_params.is_empty());
        let guard = returns?.as_subscript_expr()?;
        let promised = self.program.annotating(&Scope::of(self.decls.defs[def].module), |this| {
            (this.special(&guard.value) == Some(Special::TypeGuard)).then(|| this.annotation(&guard.slice))
        })?;
        let (place, current) = self.type_in(flow, call.arguments.args.first()?)?;
        (self.program.types.is_dynamic(current) || self.program.is_subtype(promised, current))
            .then(|| flow.assume(place, promised))
    }

    /// `callable(value)` tells functions from the rest of a union.
    pub(super) fn apply_callable_test(
        &mut self,
        node: &'a ast::Expr,
        condition: &mut Condition,
    ) -> Option<()> {
        let call = node
            .as_call_expr()
            .filter(|call| call.func.as_name_expr().is_some_and(|name| name.id == "callable"))?;
        matches!(self.path(&call.func)?, Symbol::Def(def) if self.decls.is_library(self.decls.defs[def].module))
            .then_some(())?;
        let (place, whole) = self.type_in(&condition.yes, call.arguments.args.first()?)?;
        let mut sides = (Vec::new(), Vec::new());
        for member in self.program.types.members(whole) {
            if self.program.is_function(member)
                || self.program.is_class_value(member)
                || self.has_member(member, "__call__")
            {
                sides.0.push(member);
            } else {
                sides.0.extend(self.program.subclasses_with(member, "__call__"));
                sides.1.push(member);
            }
        }
        self.assume_sides(condition, place, &sides.0, &sides.1);
        Some(())
    }

    /// Narrows `record` by the outcome of `record.tag == constant` or `record["tag"] == constant`.
    pub(super) fn apply_tag(
        &mut self,
        source: &'a ast::Expr,
        constant: &Expr,
        condition: &mut Condition,
    ) -> Option<()> {
        let (record, name) = match source {
            ast::Expr::Attribute(field) => (&*field.value, field.attr.as_str()),
            ast::Expr::Subscript(item) => (&*item.value, item.slice.as_string_literal_expr()?.value.to_str()),
            _ => return None,
        };
        let wanted = constant.constant_key().filter(|_| !self.dialect().is_template)?;
        let (place, whole) = self.type_in(&condition.yes, record)?;
        let (mut yes, mut no) = (Vec::new(), Vec::new());
        for member in self.program.types.members(whole) {
            let tags = self.declared_tags(member, name)?;
            yes.extend(tags.contains(&wanted).then_some(member));
            no.extend(tags.iter().any(|tag| *tag != wanted).then_some(member));
        }
        condition.no.is_doubtful |= no.is_empty();
        self.assume_sides(condition, place, &yes, &no);
        Some(())
    }

    /// `hasattr` with a constant name keeps the members of a union that may answer so.
    pub(super) fn apply_attribute_test(
        &mut self,
        node: &'a ast::Expr,
        condition: &mut Condition,
    ) -> Option<()> {
        let call = node.as_call_expr().filter(|call| self.special(&call.func) == Some(Special::HasAttr))?;
        let [object, ast::Expr::StringLiteral(name)] = &call.arguments.args[..] else { return None };
        let (place, whole) =
            self.type_in(&condition.yes, object).filter(|(_, ty)| self.program.types.is_union(*ty))?;
        let (yes, no) = self.split_by_attribute(whole, name.value.to_str());
        self.assume_sides(condition, place, &yes, &no);
        Some(())
    }

    fn assume_sides(&mut self, condition: &mut Condition, place: Place, yes: &[Ty], no: &[Ty]) {
        for (flow, members) in [(&mut condition.yes, yes), (&mut condition.no, no)] {
            if !members.is_empty() {
                flow.assume(place.clone(), self.program.union(members));
            }
        }
    }

    /// The constants in the `Literal[...]` that a field or key is declared as.
    fn declared_tags(&mut self, ty: Ty, name: &str) -> Option<Vec<String>> {
        let class = self
            .program
            .types
            .class_of(ty)
            .filter(|&class| self.decls.classes[class].flavor != Flavor::Enum)?;
        let entries = self.decls.classes[class].node.body.iter().filter_map(ast::Stmt::as_ann_assign_stmt);
        let entry = entries
            .into_iter()
            .find(|entry| entry.target.as_name_expr().is_some_and(|target| target.id == name))?;
        let literal = entry.annotation.as_subscript_expr()?;
        self.aside(Scope::of(self.decls.classes[class].module), |this| {
            (this.special(&literal.value) == Some(Special::Literal)).then_some(())?;
            subscript_items(&literal.slice).iter().map(|item| this.expr(item, None).constant_key()).collect()
        })
    }
}
