//! Classes with several bases: their order by C3, the fields that the bases share, and who needs the final class.

use super::classes::Member;
use super::declarer::Declarer;
use super::hooks::Hook;
use super::{Declarations, Side};
use crate::diagnostics::Code;
use crate::syntax::walk_all;
use crate::tree::types::{ClassId, DefId};
use crate::typeck::report::Report;

/// C3. `None` if the lists contradict each other.
fn merge(mut lists: Vec<Vec<ClassId>>) -> Option<Vec<ClassId>> {
    let mut order = Vec::new();
    while !lists.is_empty() {
        let is_next = |head: &ClassId| lists.iter().all(|list| !list[1..].contains(head));
        let next = lists.iter().map(|list| list[0]).find(is_next)?;
        order.push(next);
        lists.iter_mut().for_each(|list| list.retain(|&class| class != next));
        lists.retain(|list| !list.is_empty());
    }
    Some(order)
}

impl Declarations<'_> {
    /// It is compiled for each class of its object, as one must be whose `super()` depends on that.
    pub fn is_per_class(&self, def: DefId) -> bool {
        self.defs[def].class.is_some_and(|class| self.classes[class].per_class.contains(&def))
    }
}

impl Declarer<'_> {
    pub(super) fn linearize(&mut self, id: ClassId) {
        let (decls, span) = (&self.decls, self.decls.class_span(id));
        let bases: Vec<_> = decls.classes[id].bases.iter().map(|&(base, _)| base).collect();
        if bases.len() < 2 {
            return;
        }
        let (name, exception) = (decls.classes[id].name.clone(), decls.hook_class(Hook::BaseException));
        let lists = bases.iter().map(|&base| decls.lineage(base).collect()).chain([bases.clone()]);
        let Some(order) = merge(lists.collect()) else {
            self.decls.classes[id].is_broken = true;
            let message = format!("the bases of `{name}` have no consistent order");
            return self.error_with_hint(
                Code::BadDefinition,
                span,
                message,
                Some("list a class once, and before its own bases"),
            );
        };
        let built_in = order.iter().filter(|&&class| decls.is_library(decls.classes[class].module));
        let roots: Vec<_> = built_in.filter(|&&class| decls.classes[class].bases.is_empty()).collect();
        let is_own = |&&class: &&ClassId| decls.is_library(decls.classes[class].module) && class != exception;
        let with_fields: Vec<_> =
            order.iter().filter(is_own).filter(|&&it| !decls.classes[it].fields.is_empty()).collect();
        let is_chain =
            with_fields.iter().all(|&&class| decls.lineage(*with_fields[0]).any(|base| base == class));
        if roots.len() > 1 || !is_chain {
            let message = format!("the bases of `{name}` have layouts that conflict");
            self.error_with_hint(
                Code::BadDefinition,
                span,
                message,
                Some("keep one of the built-in bases, and hold the other in a field"),
            );
        }
        self.decls.classes[id].order = order;
    }

    /// Needs every class's fields.
    pub(super) fn link_several_bases(&mut self, id: ClassId) {
        let lineage: Vec<_> = self.decls.lineage(id).collect();
        for &class in lineage
            .iter()
            .filter(|&&class| !self.decls.is_library(self.decls.classes[class].module))
            .collect::<Vec<_>>()
        {
            let mut methods = self.decls.methods_with_receiver(class);
            methods.retain(|&def| self.mentions_super(def));
            let members = self.decls.classes[class].members.values();
            let heads =
                members.filter_map(|member| if let Member::Method(def) = *member { Some(def) } else { None });
            let heads: Vec<_> =
                heads.filter(|&def| methods.contains(&self.decls.defs[def].overloads[0])).collect();
            self.decls.classes[class].per_class.extend(methods.into_iter().chain(heads));
        }
        for (at, &first) in lineage.iter().enumerate() {
            for &second in &lineage[at + 1..] {
                for field in self.decls.classes[first].fields.clone() {
                    let is_seen = [first, second]
                        .iter()
                        .all(|&it| self.decls.is_visible(Side::Program, it, &field.name));
                    if is_seen && self.decls.field_index(second, &field.name).is_some() {
                        self.share_field([first, second], &field.name, id);
                    }
                }
            }
        }
    }

    fn mentions_super(&self, def: DefId) -> bool {
        let mut is_found = false;
        let look = |expr: &ruff_python_ast::Expr| {
            is_found |= expr.as_name_expr().is_some_and(|name| name.id == "super");
            true
        };
        walk_all(self.decls.defs[def].node.map_or(&[], |node| &node.body), |_| {}, look);
        is_found
    }

    /// Two unrelated bases of `joiner` have a field of one name, so one of them holds it for both.
    fn share_field(&mut self, classes: [ClassId; 2], name: &str, joiner: ClassId) {
        let decls = &mut self.decls;
        let mut pair = classes.map(|class| decls.field_holder(class, name).expect("it has the field"));
        pair.sort_by_key(|&(class, index)| {
            let class = &decls.classes[class];
            (
                !decls.is_library(class.module),
                !class.params.is_empty(),
                class.fields[index].annotation.is_none(),
            )
        });
        let [(holder, held), (other, lent)] = pair;
        if holder == other {
            return;
        }
        if !decls.classes[holder].params.is_empty() || decls.is_library(decls.classes[other].module) {
            let (span, class) = (decls.class_span(joiner), &decls.classes[holder].name);
            let what = format!("a field `{name}` of both `{class}` and `{}`", decls.classes[other].name);
            return self.unsupported(span, &what);
        }
        decls.classes[other].fields[lent].held_by = Some(holder);
        let is_own = !decls.is_library(decls.classes[holder].module);
        decls.classes[holder].fields[held].tracked |= is_own;
    }
}
