//! Moves a value between the ways of holding it: into and out of unions and boxes.

use super::builder::{Builder, Storage};
use super::layout::Record;
use crate::ir::{BinaryOp, Value};
use crate::tree::Test;
use crate::tree::types::Ty;

impl Builder<'_, '_> {
    /// The checker has established that the value is a `to`.
    pub fn convert(&mut self, values: Vec<Value>, from: Ty, to: Ty) -> Vec<Value> {
        let types = &self.shared.program.types;
        if from == to {
            return values;
        }
        if from.is_void() || to.is_void() || to == Ty::NONE {
            return self.zeros(to);
        }
        if self.is_reference(from) && self.is_reference(to) {
            return values;
        }
        if types.is_union(from) {
            let mut members = types.members(from);
            members.retain(|&member| types.members(to).iter().any(|&target| self.may_be(member, target)));
            let convert = |builder: &mut Self, member| {
                let held = builder.extract(&values, from, member);
                builder.convert(held, member, to)
            };
            return self.select_case(
                &members,
                to,
                |builder, member| builder.holds(&values, from, member),
                convert,
            );
        }
        if types.is_union(to) {
            return self.convert_to_union(values, from, to);
        }
        match (types.is_heap(from), types.is_heap(to)) {
            (false, true) if from != Ty::NONE => vec![self.boxed(&values, from)],
            (true, false) => {
                let layout = self.shared.layouts.record(Record::Of(to));
                self.load(&Storage::In(values[0], layout.members[0].clone()))
            }
            _ => self.zeros(to),
        }
    }

    fn is_reference(&mut self, ty: Ty) -> bool {
        let types = &self.shared.program.types;
        types.is_heap(ty) || types.is_union(ty) && self.shared.layouts.union(ty).is_nullable
    }

    fn may_be(&self, held: Ty, wanted: Ty) -> bool {
        let types = &self.shared.program.types;
        let is_boxed =
            |dynamic: Ty, other| dynamic.is_top() || types.is_dynamic(dynamic) && other != Ty::NONE;
        is_boxed(held, wanted)
            || is_boxed(wanted, held)
            || types.ancestry(held).any(|base| base == wanted)
            || types.ancestry(wanted).any(|base| base == held)
            || types.orders.values().any(|order| order.contains(&held) && order.contains(&wanted))
    }

    fn convert_to_union(&mut self, values: Vec<Value>, from: Ty, to: Ty) -> Vec<Value> {
        let types = &self.shared.program.types;
        let mut members = types.members(to);
        if let Some(member) = types.ancestry(from).find(|base| members.contains(base)) {
            return self.inject(&values, to, member);
        }
        members.retain(|&member| self.may_be(from, member));
        if members.len() > 1 && !types.is_heap(from) {
            // Only the checker puts a value in an `Any`, and there is no descriptor to choose by.
            members.retain(|&member| member != Ty::ANY);
        }
        let test = |builder: &mut Self, member| match member {
            Ty::NONE => builder.holds(&values, from, member),
            _ => builder.test(values[0], from, Test::Subtype(member)),
        };
        self.select_case(&members, to, test, |builder, member| {
            let held = builder.convert(values.clone(), from, member);
            builder.inject(&held, to, member)
        })
    }

    fn member_index(&mut self, union: Ty, member: Ty) -> usize {
        let layout = self.shared.layouts.union(union);
        layout.members.iter().position(|&found| found == member).expect("the checker names only members")
    }

    fn inject(&mut self, held: &[Value], union: Ty, member: Ty) -> Vec<Value> {
        let (layout, index) = (self.shared.layouts.union(union), self.member_index(union, member));
        let scalars = layout.scalars.iter().enumerate().map(|(at, &scalar)| {
            match layout.positions[index].iter().position(|&position| position == at) {
                Some(own) => held[own],
                None => self.constant(scalar, if at == 0 && !layout.is_nullable { index as u64 } else { 0 }),
            }
        });
        scalars.collect()
    }

    fn extract(&mut self, values: &[Value], union: Ty, member: Ty) -> Vec<Value> {
        let index = self.member_index(union, member);
        self.shared.layouts.union(union).positions[index].iter().map(|&at| values[at]).collect()
    }

    pub fn holds(&mut self, values: &[Value], ty: Ty, member: Ty) -> Value {
        if self.is_reference(ty) {
            let op = if member == Ty::NONE { BinaryOp::Eq } else { BinaryOp::Ne };
            return self.binary_constant(op, values[0], 0);
        }
        let index = self.member_index(ty, member);
        self.binary_constant(BinaryOp::Eq, values[0], index as u64)
    }
}
