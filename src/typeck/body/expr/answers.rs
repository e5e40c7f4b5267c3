//! What one operand's special method says of the other operand: an answer, or `NotImplemented`.

use ruff_python_ast::{CmpOp, Operator};

use crate::diagnostics::Span;
use crate::tree::types::{ClassId, DefId, Ty, Type};
use crate::tree::{Expr, Kind, Op, Test};
use crate::typeck::body::calls::Callee;
use crate::typeck::body::{Body, Operation};
use crate::typeck::declare::{DefKind, Hook, Member};
use crate::typeck::program::{Action, Found, Source};

/// In the order of Python's `Py_LT` to `Py_GE`, each with its method and the reflected one.
pub const COMPARISONS: [(CmpOp, &str, &str); 6] = [
    (CmpOp::Lt, "__lt__", "__gt__"),
    (CmpOp::LtE, "__le__", "__ge__"),
    (CmpOp::Eq, "__eq__", "__eq__"),
    (CmpOp::NotEq, "__ne__", "__ne__"),
    (CmpOp::Gt, "__gt__", "__lt__"),
    (CmpOp::GtE, "__ge__", "__le__"),
];

pub fn comparison_named(name: &str) -> Option<CmpOp> {
    COMPARISONS.into_iter().find(|(_, method, _)| *method == name).map(|(op, ..)| op)
}

fn arithmetic_named(name: &str) -> Option<Operator> {
    use Operator::{Add, BitAnd, BitOr, BitXor, Div, FloorDiv, LShift, Mod, Mult, Pow, RShift, Sub};
    let all = [Add, Sub, Mult, Div, FloorDiv, Mod, Pow, LShift, RShift, BitAnd, BitOr, BitXor];
    all.into_iter().find(|op| [op.dunder(), op.reflected_dunder()].contains(&name))
}

/// What is wanted of an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Value,
    Truth,
    /// The annotations promise this type, and it is checked.
    Checked(Ty),
}

impl Body<'_, '_> {
    /// `type(own).name(own, other)`. Both are held.
    pub fn ask(&mut self, own: Expr, name: &str, other: &Expr, wanted: Wanted) -> Expr {
        let answer = self.per_member(own, |this, own| {
            if !this.depends_on_class(&own, name) {
                return this.ask_class(own, name, other.clone());
            }
            let answers = match wanted {
                Wanted::Value => this.possible_answers(own.ty, name, other),
                Wanted::Truth => Ty::BOOL,
                Wanted::Checked(ty) => ty,
            };
            let (result, span) = (this.program.or_declined(answers), own.span);
            let action = Action::Ask { name: name.into(), only_truth: wanted == Wanted::Truth };
            this.dispatch(own, action, vec![other.clone().into()], result, span)
        });
        self.answer_as(answer, wanted)
    }

    pub fn answer_as(&mut self, answer: Expr, wanted: Wanted) -> Expr {
        let found = self.program.unless_declined(answer.ty);
        match wanted {
            Wanted::Truth if found != Ty::BOOL => self.unless_it_declines(answer, Self::truth),
            Wanted::Checked(ty)
                if self.program.loses_class(found, ty) && self.program.is_admitted(found, ty) =>
            {
                answer
            }
            Wanted::Checked(ty) if !self.program.is_subtype(found, ty) => {
                self.unless_it_declines(answer, |this, value| match ty {
                    Ty::OBJECT => this.coerce(value, ty),
                    _ if this.program.types.is_dynamic(ty)
                        || this.program.is_any(ty)
                        || this.program.is_any(value.ty) =>
                    {
                        let value = this.prefer(value, Some(ty));
                        this.narrow_checked(value, ty)
                    }
                    _ => this.narrow_checked(value, ty),
                })
            }
            _ => answer,
        }
    }

    fn unless_it_declines(&mut self, answer: Expr, mut code: impl FnMut(&mut Self, Expr) -> Expr) -> Expr {
        self.per_member(answer, |this, value| {
            if value.ty.is_void() || this.program.may_decline(value.ty) { value } else { code(this, value) }
        })
    }

    /// For code that uses the result of a special method as its annotation describes it.
    pub(super) fn assume_answered(&mut self, value: Expr) -> Expr {
        if !self.program.types.is_union(value.ty) || !self.program.may_decline(value.ty) {
            return value;
        }
        let answers = self.program.unless_declined(value.ty);
        self.narrow_checked(value, answers)
    }

    /// As `assume_answered`, unless `NotImplemented` has the attribute too.
    pub fn answered_for(&mut self, value: Expr, name: &str) -> Expr {
        let is_needed =
            self.program.may_decline(value.ty) && name != "__class__" && !self.has_member(value.ty, name);
        if is_needed { self.assume_answered(value) } else { value }
    }

    fn depends_on_class(&self, own: &Expr, name: &str) -> bool {
        let is_overridden = |name| self.is_overridden(own.ty, name);
        match self.program.types[own.ty] {
            _ if self.is_exact(own) => false,
            Type::Object | Type::Protocol(..) | Type::Callable(..) => true,
            _ => is_overridden(name) || name == "__ne__" && is_overridden("__eq__"),
        }
    }

    /// What the classes that an `own` may have are declared to answer.
    fn possible_answers(&mut self, own: Ty, name: &str, other: &Expr) -> Ty {
        let is_comparison = comparison_named(name).is_some();
        let mut family = vec![own];
        if !self.program.types.is_dynamic(own) {
            family.extend(self.program.subclass_types(own));
        } else if is_comparison {
            let mut classes: Vec<_> = self.decls.classes.ids().collect();
            classes.retain(|&class| {
                let class = &self.decls.classes[class];
                !self.decls.is_library(class.module)
                    && class.params.is_empty()
                    && class.members.contains_key(name)
            });
            family.extend(classes.into_iter().map(|class| self.program.class_type(class, &[])));
        }
        let mut answers = Vec::new();
        for class in family {
            let (own, other) = (self.placeholder(class), self.placeholder(other.ty));
            if is_comparison && !self.program.defines_own(class, name) {
                answers.push(Ty::BOOL);
            } else {
                let answer = self.probe(|this| this.ask_class(own, name, other));
                answers.extend(answer.map(|ty| self.program.unless_declined(ty)));
            }
        }
        self.program.union(&answers)
    }

    /// As `ask`, of the method that `own` has by its static type.
    pub fn ask_class(&mut self, own: Expr, name: &str, other: Expr) -> Expr {
        if name == "__ne__" && !self.has_member(own.ty, name) {
            let equal = self.ask_class(own, "__eq__", other);
            return self.unless_it_declines(equal, |this, equal| this.truth(equal).negated());
        }
        let is_own = self.program.defines_own(own.ty, name);
        if self.program.types.is_union(other.ty) && !(is_own && self.accepts(&own, name, &[&other])) {
            return self.per_member(other, |this, other| this.ask_class(own.clone(), name, other));
        }
        match self.find_member(own.ty, name) {
            Some(found @ Found { member: Member::Method(def), .. }) if is_own => {
                self.ask_program(own, name, (found, def), other)
            }
            _ => self.ask_library(own, name, other),
        }
    }

    /// `super().__eq__(other)` and its kin, which `object` has if no other base does.
    pub fn inherited_comparison(&mut self, own: Expr, name: &str, other: Expr) -> Expr {
        let (span, mut steps) = (own.span, Vec::new());
        let [own, other] = [own, other].map(|operand| self.hold(operand, &mut steps));
        let base = self.scope().owner.and_then(|(class, owner)| {
            let found = self.program.find_inherited(self.side(), owner, class, name)?;
            if found.owner == owner { self.program.base_of(owner) } else { Some(found.owner) }
        });
        let declined = Expr::zero(self.program.not_implemented(), span);
        match (base.filter(|&base| self.has_member(base, name)), name) {
            (Some(base), _) => self.ask_class(own.convert(base), name, other),
            (None, "__eq__") => {
                let (is_same, ty) = (self.same_object(own, other, span), self.program.or_declined(Ty::BOOL));
                Expr::choose(is_same, Expr::bool(true, span), declined, ty)
            }
            (None, "__ne__") => {
                let equal = self.ask(own, "__eq__", &other, Wanted::Truth);
                self.unless_it_declines(equal, |_, equal| equal.negated())
            }
            (None, _) => declined,
        }
        .after(steps)
    }

    /// CPython calls a method whatever its parameter is annotated with. So where the annotation does not
    /// fit, or hides the type arguments of a generic class, the body is compiled for the operand's own type.
    fn ask_program(&mut self, own: Expr, name: &str, (found, def): (Found, DefId), other: Expr) -> Expr {
        let (span, body) = (own.span, self.decls.defs[def].overloads[0]);
        let fits = self.takes(found, &other);
        let scope = self.program.def_scope(body, Some(found.owner));
        let signature =
            self.decls.defs[body].type_params.is_empty().then(|| self.program.signature(body, &scope));
        let hides_arguments = !self.program.types.parts(found.owner).is_empty()
            && signature
                .as_ref()
                .and_then(|it| it.params.first())
                .is_some_and(|param| param.ty == Ty::OBJECT);
        let looks_closer = !fits || hides_arguments && self.program.may_be_related(own.ty, other.ty);
        match signature.and_then(|signature| signature.result) {
            Some(result)
                if looks_closer && self.is_polymorphic(&other) && !self.program.is_class_value(other.ty) =>
            {
                let for_any = match fits {
                    true => Some(self.call_exactly(own.clone(), found, other.clone())),
                    false => self.call_for_any_object(own.clone(), found, other.clone()),
                };
                match for_any.map(|answer| self.coerce(answer, result)) {
                    Some(answer) if self.program.types.parts(found.owner).is_empty() => answer,
                    Some(answer) => self.ask_about_kin(own, name, (found.owner, other), answer),
                    None => self.ask_about_each(own, name, other, None, result),
                }
            }
            Some(_) if !fits || hides_arguments && self.program.is_kin(found.owner, other.ty) => {
                self.call_for_operand(own, found, other)
            }
            _ if fits => self.call_exactly(own, found, other),
            _ => self.refuse_operand(body, other.ty, span),
        }
    }

    fn ask_library(&mut self, own: Expr, name: &str, other: Expr) -> Expr {
        let (span, comparison) = (own.span, comparison_named(name));
        let declined = Expr::zero(self.program.not_implemented(), span);
        if let (Some(op), true) = (comparison, own.ty == Ty::ANY || other.ty == Ty::ANY) {
            return self.comparison(op, own, other, Wanted::Value, span);
        }
        if self.program.is_hook(own.ty, Hook::PyObject) && self.has_member(own.ty, name) {
            return self.method(own, name, vec![other], span);
        }
        if self.program.is_hook(other.ty, Hook::PyObject) || self.program.types.is_dynamic(own.ty) {
            return declined;
        }
        let found = self.find_member(own.ty, name);
        // Members of an `IntEnum` compare as ints, and NamedTuples as tuples.
        let plain = |this: &mut Self, value: Expr| {
            let value = this.as_mixed_in(value);
            if comparison.is_some() { this.as_plain_tuple(value) } else { value }
        };
        let is_plain = comparison.is_some() || !found.is_some_and(|found| self.takes(found, &other));
        let is_derived = matches!(found, Some(Found { member: Member::Method(def), .. })
            if self.decls.defs[def].class.is_some_and(|class| self.decls.is_total_ordering(class)));
        let types = [own.ty, other.ty];
        let [own, other] = [own, other].map(|it| if is_plain && !is_derived { plain(self, it) } else { it });
        if [own.ty, other.ty] != types {
            let mut steps = Vec::new();
            let (own, other) = (self.hold(own, &mut steps), self.hold(other, &mut steps));
            return self.ask_library(own, name, other).after(steps);
        }
        let is_built_in = self.program.types.is_number(own.ty)
            || self.program.types.is_array(own.ty)
            || matches!(self.program.types[own.ty], Type::Bound(..));
        if comparison.is_some() && (is_built_in || found.is_some()) && self.hides_answer(&own, found, &other)
        {
            return self.ask_about_class(own, name, other);
        }
        match (found, comparison) {
            _ if types.iter().all(|&ty| self.program.types.is_number(ty)) => {
                match (comparison, arithmetic_named(name)) {
                    (Some(op), _) => self.compare_numbers(op, own, other, span),
                    (_, Some(op)) if name == op.dunder() => {
                        self.arithmetic(op, own, other, span).unwrap_or(declined)
                    }
                    (_, Some(op)) => self.arithmetic(op, other, own, span).unwrap_or(declined),
                    _ => declined,
                }
            }
            (_, Some(op)) if self.program.types.is_array(own.ty) => self
                .arrays
                .binary(self, Operation::Compare(op), [own, other], span)
                .break_value()
                .unwrap_or(declined),
            (Some(found), _) if self.takes(found, &other) => self.call_exactly(own, found, other),
            (Some(found), Some(_))
                if self.program.is_own_class(found.owner) && self.program.is_kin(found.owner, other.ty) =>
            {
                self.call_for_operand(own, found, other)
            }
            (None, Some(CmpOp::Eq)) => self.same_method(own, other).unwrap_or(declined),
            _ => declined,
        }
    }

    /// Whether the library's comparison depends on the class that `other` has at run time.
    fn hides_answer(&mut self, own: &Expr, found: Option<Found>, other: &Expr) -> bool {
        if !self.is_polymorphic(other)
            || self.program.is_class_value(other.ty)
            || !self.program.may_be_related(own.ty, other.ty)
        {
            return false;
        }
        let Some(found @ Found { member: Member::Method(def), .. }) = found else { return true };
        let is_template = self.program.types.is_dynamic(other.ty) && !self.program.is_own_class(found.owner);
        is_template || self.decls.defs[def].overloads.len() > 1 || !self.takes(found, other)
    }

    fn ask_about_class(&mut self, own: Expr, name: &str, other: Expr) -> Expr {
        let (span, method) = (own.span, self.program.types.intern(Type::Bound(own.ty, name.into())));
        let taken = self.program.callable_type(method).map(|callable| self.program.types.parts(callable)[0]);
        let owner = self.find_member(own.ty, name).map(|found| found.owner);
        let only = owner.filter(|&owner| self.program.is_own_class(owner) || taken == Some(owner));
        let result = self.program.or_declined(Ty::BOOL);
        // One test, where a case for each class would make comparing two objects quadratic.
        match only
            .filter(|&class| self.program.types.parts(class).is_empty() && self.program.types.is_heap(class))
        {
            Some(class) => {
                let is_kin = other.clone().then_apply(Op::Test(Test::Subtype(class)), Ty::BOOL);
                let answer = self.ask_library(own, name, other.convert(class));
                Expr::choose(is_kin, answer, Expr::zero(self.program.not_implemented(), span), result)
            }
            None => match owner.filter(|&owner| name == "__eq__" && self.program.is_own_class(owner)) {
                Some(owner) => {
                    let declined = Expr::zero(self.program.not_implemented(), span).convert(result);
                    self.ask_about_kin(own, name, (owner, other), declined)
                }
                None => self.ask_about_each(own, name, other, None, result),
            },
        }
    }

    /// Asks about the exact type of an `other` that has the class of `ty`, whatever its type arguments.
    fn ask_about_kin(&mut self, own: Expr, name: &str, (ty, other): (Ty, Expr), otherwise: Expr) -> Expr {
        let (class, result) = (self.program.types.class_of(ty).expect("it owns a method"), otherwise.ty);
        let is_kin = other.clone().then_apply(Op::Test(Test::Class(class)), Ty::BOOL);
        let answer = self.ask_about_each(own, name, other, Some(class), result);
        Expr::choose(is_kin, answer, otherwise, result)
    }

    fn ask_about_each(
        &mut self,
        own: Expr,
        name: &str,
        other: Expr,
        only: Option<ClassId>,
        result: Ty,
    ) -> Expr {
        let span = own.span;
        self.dispatch(other, Action::Answer { name: name.into(), only }, vec![own.into()], result, span)
    }

    /// In a dispatcher's case, one instance serves every `object` if the body narrows its operand by itself.
    fn call_for_any_object(&mut self, own: Expr, found: Found, other: Expr) -> Option<Expr> {
        if other.ty != Ty::OBJECT || !self.is_exact(&own) {
            return None;
        }
        let call = self.call_for_operand(own, found, other);
        let Kind::Apply(Op::Call(id), _) = call.kind else { return None };
        self.program.outcome(id)?;
        let instance = &self.program.instances[id];
        // A generic that is handed the `object` may not take one, which would show too late.
        let mut narrows = instance.def.is_some_and(|def| !self.decls.is_library(self.decls.defs[def].module));
        instance.outcome.function.as_ref().filter(|_| !instance.outcome.is_refused)?.body.walk(&mut |expr| {
            if let Kind::Apply(Op::Call(callee), args) = &expr.kind {
                let is_direct = matches!(self.program.instances[*callee].source, Source::Def { .. });
                narrows &= !is_direct || args.iter().all(|arg| arg.ty != Ty::OBJECT);
            }
        });
        narrows.then_some(call)
    }

    fn same_method(&mut self, own: Expr, other: Expr) -> Option<Expr> {
        let (Type::Bound(first, name), Type::Bound(second, other_name)) =
            (self.program.types[own.ty].clone(), self.program.types[other.ty].clone())
        else {
            return None;
        };
        let (span, op) = (own.span, if self.program.types.is_heap(first) { CmpOp::Is } else { CmpOp::Eq });
        (name == other_name && self.program.types.is_heap(first) == self.program.types.is_heap(second)).then(
            || {
                self.compare(
                    op,
                    own.then_apply(Op::Retype, first),
                    other.then_apply(Op::Retype, second),
                    span,
                )
            },
        )
    }

    pub(super) fn takes(&mut self, found: Found, other: &Expr) -> bool {
        let Member::Method(def) = found.member else { return false };
        !found.is_default && self.can_call(&Callee::new(def, Some(found.owner)), &[other])
    }

    fn call_exactly(&mut self, own: Expr, found: Found, other: Expr) -> Expr {
        let (span, callee) = (own.span, self.method_callee(own, found, ""));
        self.call_def(Callee { dispatch: None, ..callee }, vec![other.into()], None, span)
    }

    fn call_for_operand(&mut self, own: Expr, found: Found, other: Expr) -> Expr {
        let (span, Member::Method(first)) = (own.span, found.member) else { return Expr::error(own.span) };
        let def = self.decls.defs[first].overloads[0];
        let scope = self.program.def_scope(def, Some(found.owner));
        let (signature, operand) = (self.program.signature(def, &scope), other.ty);
        let mut values = vec![other];
        for param in signature.params.iter().skip(1) {
            let value = param.default.as_ref().map(|default| self.default_argument(default, param.ty, span));
            values.extend(value.map(|value| self.coerce(value, param.ty)));
        }
        if values.len() != signature.params.len()
            || self.decls.defs[def].kind != DefKind::Method
            || self.decls.defs[def].is_cached
        {
            return self.refuse_operand(def, operand, span);
        }
        let instance = self.def_instance(def, scope, values.iter().map(|value| value.ty).collect());
        self.program.instances[instance].is_tentative = !self.decls.is_library(self.decls.defs[def].module);
        let result = self.instance_result(instance, &signature, span);
        values.insert(0, own.convert(found.owner));
        Expr::apply(Op::Call(instance), values, result, span)
    }

    pub fn refuse_operand(&mut self, def: DefId, operand: Ty, span: Span) -> Expr {
        let class = self.decls.defs[def].class.map_or("", |class| &self.decls.classes[class].name);
        let message = format!(
            "{class}.{}() cannot take '{}'",
            self.decls.defs[def].name,
            self.program.runtime_name(operand)
        );
        self.raise_type_error(&message, span)
    }
}
