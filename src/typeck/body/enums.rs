//! Enum classes. Each member is an instance with a `name` and a `value`, made when the class statement runs.

use ruff_python_ast as ast;

use super::Body;
use crate::diagnostics::Span;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, Ty, Type};
use crate::tree::{Expr, GlobalId, Kind, Op};
use crate::typeck::declare::Hook;
use crate::typeck::program::Fact;

/// Equal for equal constants, and for tuples of them. A later member with such a value is an alias.
fn value_key(value: &Expr) -> Option<String> {
    match &value.kind {
        Kind::Apply(Op::Tuple, items) => {
            Some(format!("{:?}", items.iter().map(value_key).collect::<Option<Vec<_>>>()?))
        }
        _ => value.constant_key(),
    }
}

impl<'a> Body<'_, 'a> {
    pub(super) fn define_enum(&mut self, class: ClassId, ty: Ty, steps: &mut Vec<Expr>) {
        let (members, span) =
            (self.decls.member_globals(class), self.span(&self.decls.classes[class].node.name));
        let (mut values, mut keys): (Vec<Expr>, Vec<_>) = Default::default();
        for &global in &members {
            let Some(source) = self.program.global(global).value else { continue };
            let value = self.member_value(ty, global, source, &values);
            keys.push(value_key(&value));
            let value =
                if self.program.defines_own(ty, "__init__") || self.has_member(ty, "_generate_next_value_") {
                    self.hold(value, steps)
                } else {
                    value
                };
            self.frame.unfinished.insert(global, Some(value.clone()));
            values.push(value);
        }
        let value_type = self.item_type(&values.iter().collect::<Vec<_>>(), None);
        if let Some(base) =
            self.decls.classes[class].value_base.map(|base| self.program.class_type(base, &[]))
            && let Some(other) = values.iter().find(|value| value.ty != base && !value.ty.is_void())
        {
            self.mismatch(other, base, " for a member's value");
        }
        let text = self.program.hook_type(Hook::Str, &[]);
        let [Some(name_field), Some(value_field)] = ["name", "value"].map(|name| self.find_field(ty, name))
        else {
            return;
        };
        self.program.facts.set(Fact::Field(name_field), text);
        self.program.facts.set(Fact::Field(value_field), value_type);
        self.frame.unfinished.clear();
        members.iter().for_each(|&global| self.program.facts.set(Fact::Global(global), ty));
        let mut distinct = Vec::new();
        for ((&global, value), key) in members.iter().zip(values).zip(&keys) {
            let first = members[keys.iter().position(|other| other == key).unwrap_or_default()];
            let member = if key.is_some() && first != global {
                self.global_value(first, span)
            } else {
                // A flag of several bits, or of none, is a name for a combination.
                let is_combination = self.has_member(ty, "__counts_bits__")
                    && value.constant_int().is_some_and(|bits| bits.count_ones() != 1);
                distinct.extend((!is_combination).then_some(global));
                let made = self.hold(Expr::apply(Op::New, [], ty, span), steps);
                let name = self.text(&self.program.global(global).name.clone(), span);
                for (field, value) in
                    [(name_field, name), (value_field, self.coerce(value.clone(), value_type))]
                {
                    steps.push(Expr::apply(Op::SetField(field), [made.clone(), value], Ty::NONE, span));
                }
                if self.program.defines_own(ty, "__init__") {
                    let is_tuple = matches!(self.program.types[value.ty], Type::Tuple(_));
                    let args = if is_tuple { self.tuple_items(value, steps) } else { vec![value] };
                    steps.push(self.method(made.clone(), "__init__", args, span));
                }
                made
            };
            steps.push(member.then_apply(Op::SetGlobal(global), Ty::NONE));
        }
        let (all, table) = (
            distinct.into_iter().map(|global| self.global_value(global, span)).collect(),
            self.program.hook_type(Hook::Tuple, &[ty]),
        );
        let all = self.display_of(table, all, span);
        let all = self.hold(all, steps);
        if keys.len() > 1 && keys.contains(&None) {
            steps.push(self.call_hook(Hook::RefuseAliases, vec![all.clone()], span));
        }
        steps.push(all.then_apply(Op::SetGlobal(self.program.member_table(ty)), Ty::NONE));
    }

    fn member_value(&mut self, ty: Ty, global: GlobalId, source: &'a ast::Expr, earlier: &[Expr]) -> Expr {
        let span = self.span(source);
        if !source.as_call_expr().is_some_and(|call| self.special(&call.func) == Some(Special::EnumAuto)) {
            return self.initial_value(global, source);
        }
        if self.has_member(ty, "_generate_next_value_") {
            let item = self.item_type(&earlier.iter().collect::<Vec<_>>(), None);
            let list = self.program.hook_type(Hook::List, &[item]);
            let (name, count) = (self.program.global(global).name.clone(), earlier.len() as i128);
            let (name, earlier) = (self.text(&name, span), self.display_of(list, earlier.to_vec(), span));
            let args = vec![name, Expr::int(1, span), Expr::int(count, span), earlier];
            return self.enum_operation(ty, "_generate_next_value_", args, span);
        }
        if self.has_member(ty, "__named_values__") {
            return self.text(&self.program.global(global).name.to_lowercase(), span);
        }
        let next =
            earlier.iter().filter_map(Expr::constant_int).max().unwrap_or(0).clamp(-1 << 64, 1 << 64) + 1;
        Expr::int(
            if self.has_member(ty, "__counts_bits__") {
                next.unsigned_abs().next_power_of_two() as i128
            } else {
                next
            },
            span,
        )
    }

    /// A list of each name with its member.
    pub(super) fn named_members(&mut self, ty: Ty, span: Span) -> Option<Expr> {
        let members = self.decls.member_globals(self.program.types.class_of(ty)?);
        let pair = |global: GlobalId| {
            let items = vec![
                self.text(&self.program.global(global).name.clone(), span),
                self.global_value(global, span),
            ];
            self.tuple_of(items, span)
        };
        let pairs = members.into_iter().map(pair).collect();
        let text = self.program.hook_type(Hook::Str, &[]);
        let item = self.program.types.tuple([text, ty]);
        let list = self.program.hook_type(Hook::List, &[item]);
        Some(self.display_of(list, pairs, span))
    }

    /// The members in order, without aliases.
    pub(super) fn enum_members(&mut self, ty: Ty, span: Span) -> Expr {
        let global = self.program.member_table(ty);
        self.global_value(global, span)
    }
}
