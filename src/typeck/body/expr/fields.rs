//! Reading and storing fields. A store may settle the type of a field that does not declare one.

use crate::diagnostics::Span;
use crate::exact::Crossing;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, FieldRef, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::program::{Annotation, Fact, Holder};

impl Body<'_, '_> {
    pub fn record_values(&mut self, record: Expr, purpose: &str) -> Expr {
        let (mut steps, span) = (Vec::new(), record.span);
        let record = self.hold(record, &mut steps);
        let fields = self.program.record_fields(record.ty, purpose);
        let values = fields.into_iter().map(|field| self.read_field(record.clone(), field)).collect();
        self.tuple_of(values, span).after(steps)
    }

    /// A NamedTuple as the tuple that it is; anything else unchanged.
    pub fn as_plain_tuple(&mut self, value: Expr) -> Expr {
        if self.program.flavor(value.ty) == Some(Flavor::NamedTuple) {
            self.record_values(value, "init")
        } else {
            value
        }
    }

    pub fn read_field(&mut self, object: Expr, field: FieldRef) -> Expr {
        let (ty, span) = (self.program.read_type(field), object.span);
        let declared = self.program.field_decl(field);
        if declared.annotation.is_none() && self.program.facts.retry.is_some() {
            self.frame.reads_inferred_union |=
                self.program.types.mentions(ty, |part| matches!(part, Type::Union(_)));
        }
        if !declared.tracked {
            return object.then_apply(Op::Field(field), ty).promoted();
        }
        let (name, mut steps) = (declared.name.clone(), Vec::new());
        let object = self.hold(object, &mut steps);
        let name = self.text(&name, span);
        let unset = self.call_hook(Hook::RaiseUnsetAttribute, vec![object.clone(), name], span);
        steps.push(Expr::when(object.clone().then_apply(Op::FieldIsSet(field), Ty::BOOL).negated(), unset));
        object.then_apply(Op::Field(field), ty).promoted().after(steps)
    }

    /// An instance of a subclass of `str`, `int` or `float` as its value; anything else unchanged.
    pub fn as_mixed_in(&mut self, value: Expr) -> Expr {
        match self.program.mixed_in_field(value.ty) {
            Some(field) => self.read_field(value, field),
            // An `int64` is a word, which may look like the handle of a big `int`.
            None if self.program.types[value.ty] == Type::Scalar(Ty::INT)
                && self.program.has_exact_ints() =>
            {
                self.as_plain_number(value).then_apply(Op::Cross(Crossing::FromSigned), Ty::INT)
            }
            None if matches!(self.program.types[value.ty], Type::Scalar(_)) => self.as_plain_number(value),
            None => value,
        }
    }

    /// Each of NumPy's scalars as its number, in a union too; anything else unchanged.
    pub fn as_plain_number(&mut self, value: Expr) -> Expr {
        let types = &self.program.types;
        let plain = |ty| types.plain_number(ty);
        match &types[value.ty] {
            &Type::Scalar(number) => value.then_apply(Op::Retype, number),
            // The two members share their scalars, so the tag need not be tested.
            Type::Union(members) if members.len() == 2 && plain(members[1]) == members[0] => {
                let number = members[0];
                value.convert(number)
            }
            Type::Union(members) if members.iter().any(|&member| plain(member) != member) => {
                self.per_member(value, Self::as_plain_number)
            }
            _ => value,
        }
    }

    /// `value` has the field's type.
    pub fn store_field(&mut self, object: Expr, field: FieldRef, value: Expr, span: Span) -> Expr {
        self.arrays.stored(self, field, &value);
        if let Some(owner) = self.orders_field(object.ty, field) {
            let mut steps = Vec::new();
            let [object, value] = [object, value].map(|operand| self.hold(operand, &mut steps));
            steps.push(self.note_order(&object, owner, field));
            return Expr::apply(Op::SetField(field), [object, value], Ty::NONE, span).after(steps);
        }
        Expr::apply(Op::SetField(field), [object, value], Ty::NONE, span)
    }

    /// Lets an assignment widen a field.
    pub fn observe_field(&mut self, field: FieldRef, value: &Expr) {
        if let Some(annotation) = self.program.field_annotation(field) {
            let converts = annotation.converts || !self.program.keeps_classes(self.numerics);
            self.admit(Holder::Field(field), Annotation { converts, ..annotation }, value);
            return;
        }
        if value.ty == Ty::ERROR || value.ty == Ty::NEVER || !self.program.may_widen(field, &self.frame.scope)
        {
            return;
        }
        if self.frame.has_callers_ranks {
            self.program.admit_rank(field, value.ty);
        }
        let known = self.program.facts.peek(Fact::Field(field));
        let ty = if known.is_none() { self.generalized(value.ty) } else { value.ty };
        let is_early = self.program.is_being_inferred(field);
        let fit =
            known.and_then(
                |known| if is_early { self.program.fit_type(ty, known) } else { self.fit(value, known) },
            );
        let kept = known.filter(|_| self.is_permissive()).map(|known| self.program.kept(ty, known));
        if let Some(kept) =
            kept.filter(|&kept| Some(kept) != known).or((known == Some(Ty::EMPTY)).then_some(ty))
        {
            self.frame.lessons.refined |= self.program.widen_field(field, kept);
        } else if fit.is_none() {
            self.refine_field(field, ty);
        }
    }

    /// Notes that a field should be able to hold a `wanted`, if its type is ours to choose.
    pub fn refine_field(&mut self, field: FieldRef, wanted: Ty) {
        if let Some(annotation) = self.program.field_annotation(field) {
            return self.refine_holder(Holder::Field(field), annotation, wanted);
        }
        if !self.program.may_widen(field, &self.frame.scope) {
            return;
        }
        if self.program.is_being_inferred(field) {
            self.program.widen_field(field, wanted);
        } else {
            self.frame.lessons.refusals.push((field, wanted));
        }
    }

    /// A field that has a type keeps it while the body can be made to fit. Returns whether one has widened.
    pub fn widen_refusing_fields(&mut self) -> bool {
        !self.diagnostics.is_empty() && !self.is_tentative() && self.widen_refused_fields()
    }

    pub fn widen_refused_fields(&mut self) -> bool {
        let mut has_widened = false;
        for (field, ty) in std::mem::take(&mut self.frame.lessons.refusals) {
            has_widened |= self.program.widen_field(field, ty);
        }
        self.frame.lessons.refined |= has_widened;
        has_widened
    }
}
