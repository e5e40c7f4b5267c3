//! Tests of a value's type at run time, and code that is compiled for each member of a union.

use ruff_python_ast::CmpOp;

use crate::tree::types::{ClassId, Ty, Type};
use crate::tree::{Expr, Op, Test};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::report::Report;

/// A test, and the type that the value has when it passes and when it fails.
pub struct Split {
    pub test: Expr,
    pub yes: Ty,
    pub no: Ty,
}

impl Split {
    pub fn always(passes: bool, value: &Expr) -> Self {
        let (yes, no) = if passes { (value.ty, Ty::NEVER) } else { (Ty::NEVER, value.ty) };
        Self { test: Expr::bool(passes, value.span), yes, no }
    }
}

impl Body<'_, '_> {
    /// Compiles `code` for each member that the value may be.
    pub fn per_member(&mut self, value: Expr, mut code: impl FnMut(&mut Self, Expr) -> Expr) -> Expr {
        if !self.program.types.is_union(value.ty) {
            return code(self, value);
        }
        let mut steps = Vec::new();
        let value = self.hold(value, &mut steps);
        if self.program.is_unchecked(value.ty) {
            return self.per_unchecked_member(value, &mut code).after(steps);
        }
        let members = self.program.types.members(value.ty);
        let arms: Vec<_> =
            members.iter().map(|&member| (member, code(self, value.clone().convert(member)))).collect();
        let ty = self.program.union(&arms.iter().map(|(_, arm)| arm.ty).collect::<Vec<_>>());
        Self::choose_member(&value, arms, ty).after(steps)
    }

    /// Runs the arm for the member that a held union has.
    pub fn choose_member(value: &Expr, arms: Vec<(Ty, Expr)>, ty: Ty) -> Expr {
        let mut arms = arms.into_iter().rev();
        let last = arms.next().map_or_else(|| Expr::error(value.span), |(_, arm)| arm);
        let choose = |rest, (member, arm)| {
            Expr::choose(value.clone().then_apply(Op::Holds(member), Ty::BOOL), arm, rest, ty)
        };
        arms.fold(last, choose)
    }

    /// Splits each member of a held value, and puts the results together.
    pub fn split_members(&mut self, value: &Expr, mut split: impl FnMut(&mut Self, Expr) -> Split) -> Split {
        if value.ty.is_void() {
            // Neither side is ruled out, so that both are still checked.
            return Split { test: Expr::zero(Ty::BOOL, value.span), yes: value.ty, no: value.ty };
        }
        if !self.program.types.is_union(value.ty) {
            return split(self, value.clone());
        }
        let (mut test, mut yes, mut no) = (Expr::bool(false, value.span), Vec::new(), Vec::new());
        for member in self.program.types.members(value.ty) {
            let part = split(self, value.clone().convert(member));
            if !(part.test.known_truth() == Some(false) && part.test.is_inert()) {
                test = test.or(value.clone().then_apply(Op::Holds(member), Ty::BOOL).and(part.test));
            }
            yes.push(part.yes);
            no.push(part.no);
        }
        let (yes, no) = (self.program.union(&yes), self.program.union(&no));
        if no == Ty::NEVER {
            test = Expr::bool(true, value.span).after(vec![test]);
        }
        Split { test, yes, no }
    }

    /// `value` is held.
    pub fn split_none(&mut self, value: &Expr) -> Split {
        self.split_members(value, |this, member| match member.ty {
            ty if ty.is_top() => {
                Split { test: member.then_apply(Op::Holds(Ty::NONE), Ty::BOOL), yes: Ty::NONE, no: ty }
            }
            ty if this.program.is_hook(ty, Hook::PyObject) && !this.dialect().wraps_python => {
                let span = member.span;
                let none = this.coerce(Expr::none(span), ty);
                Split { test: this.library_method(member, "_is", vec![none], span), yes: ty, no: ty }
            }
            ty => Split::always(ty == Ty::NONE, &member),
        })
    }

    /// `isinstance`, of a held value and a class or tuple of classes used as a value.
    pub fn split_instance(&mut self, value: &Expr, classes: &Expr) -> Split {
        let mut steps = Vec::new();
        let options = match self.program.types[classes.ty].clone() {
            Type::Tuple(_) => self.tuple_items(classes.clone(), &mut steps),
            Type::Meta(union) if self.program.types.is_union(union) => self
                .program
                .types
                .members(union)
                .into_iter()
                .map(|member| self.type_value(member, classes.span))
                .collect(),
            _ => return self.split_members(value, |this, member| this.split_class(member, classes.clone())),
        };
        let mut whole = Split::always(false, value);
        for option in options {
            if whole.no != Ty::NEVER {
                let part = self.split_instance(&value.clone().convert(whole.no), &option);
                whole = Split {
                    test: whole.test.or(part.test),
                    yes: self.program.union(&[whole.yes, part.yes]),
                    no: part.no,
                };
            }
        }
        // Classes that are known here need no steps, which keeps a test that is known a constant.
        let is_needed = self.program.types.holds_references(classes.ty);
        Split { test: whole.test.after(if is_needed { steps } else { Vec::new() }), ..whole }
    }

    fn split_class(&mut self, value: Expr, class: Expr) -> Split {
        let (ty, span) = (value.ty, value.span);
        if ty == Ty::ANY {
            return self.split_any(value, class);
        }
        if self.program.is_hook(ty, Hook::PyObject) {
            // The library would go on to use the native value's fields. It takes a Python object as it
            // takes any other that has `tobytes`.
            let wanted = self.program.denoted_type(class.ty);
            let module = &self.decls.modules.table[self.scope().module].name;
            if self.dialect().wraps_python
                && !module.starts_with("_python")
                && !module.starts_with("_export")
                && ["bytes", "bytearray", "memoryview"].contains(&&*self.program.runtime_name(wanted))
            {
                return Split::always(false, &value);
            }
            let class = self.with_any_arguments(class);
            return Split {
                test: self.call_hook(Hook::PythonIsinstance, vec![value, class], span),
                yes: ty,
                no: ty,
            };
        }
        if self.program.is_hook(class.ty, Hook::CShaped) {
            let test = self.library_method(class, "_has_instance", vec![value], span);
            return Split { test, yes: ty, no: ty };
        }
        let tested = match self.program.types[class.ty] {
            Type::Meta(wanted) if self.program.is_exact_generic(wanted) => None,
            Type::Generic(class) => Some((class, None)),
            Type::Meta(wanted) => match self.program.types[wanted] {
                Type::Class(class, _) | Type::Protocol(class, _) => Some((class, Some(wanted))),
                Type::Tuple(_) => Some((self.decls.hook_class(Hook::Tuple), None)),
                _ => None,
            },
            _ => None,
        };
        // A program sees no type arguments, and no declared type.
        if let Some((id, wanted)) = tested.filter(|_| !self.dialect().is_template) {
            if self.decls.classes[id].flavor == Flavor::Protocol {
                return self.split_protocol(value, id);
            } else if !self.decls.classes[id].params.is_empty() {
                return self.split_generic(value, id, wanted);
            }
        }
        match self.program.types[class.ty].clone() {
            Type::Meta(Ty::OBJECT) => Split::always(true, &value),
            Type::Meta(wanted)
                if self.program.types[wanted] == Type::SubclassOf(Ty::OBJECT)
                    && (self.program.is_class_value(ty) || !self.program.types.is_boxing(ty)) =>
            {
                Split::always(self.program.is_class_value(ty), &value)
            }
            // Each function, generator and class has a type of its own here, and CPython has one for all.
            Type::Meta(wanted) if self.is_one_of_a_kind(wanted) => {
                let own = self.type_of_value(value.clone());
                let test = self.compare(CmpOp::Is, own, class, span);
                test.known_truth()
                    .map_or(Split { test, yes: ty, no: ty }, |passes| Split::always(passes, &value))
            }
            Type::Meta(Ty::NONE) => self.split_none(&value),
            // Of NumPy's scalars, only these two extend Python's numbers.
            Type::Meta(wanted)
                if let Type::Scalar(number) = self.program.types[ty]
                    && wanted == number
                    && !self.dialect().is_template =>
            {
                Split::always(number == Ty::FLOAT || self.program.is_hook(number, Hook::Complex), &value)
            }
            Type::Meta(wanted)
                if self.program.types.is_dynamic(ty)
                    && (matches!(wanted, Ty::INT | Ty::FLOAT) || self.program.is_hook(wanted, Hook::Str)) =>
            {
                let enums: Vec<_> = self
                    .decls
                    .classes
                    .ids()
                    .filter(|&class| {
                        self.decls.classes[class].flavor == Flavor::Enum
                            || self.decls.value_base(class).is_some()
                    })
                    .collect();
                let mut found: Vec<_> =
                    enums.into_iter().map(|class| self.program.class_type(class, &[])).collect();
                found.retain(|&ty| self.program.mixed_in_type(ty) == Some(wanted));
                found.extend([wanted].into_iter().chain((wanted == Ty::INT).then_some(Ty::BOOL)));
                if wanted == Ty::FLOAT && self.program.types.array_class.is_some() {
                    found.push(self.program.types.intern(Type::Scalar(wanted)));
                }
                let tests =
                    found.iter().map(|&it| value.clone().then_apply(Op::Test(Test::Exactly(it)), Ty::BOOL));
                Split {
                    test: tests.fold(Expr::bool(false, span), Expr::or),
                    yes: self.program.union(&found),
                    no: ty,
                }
            }
            Type::Meta(Ty::INT) => Split::always(
                ty == Ty::INT || ty == Ty::BOOL || self.program.mixed_in_type(ty) == Some(Ty::INT),
                &value,
            ),
            Type::Meta(wanted)
                if matches!(self.program.types[wanted], Type::Protocol(..))
                    && !self.program.types.is_dynamic(ty) =>
            {
                Split::always(self.program.missing_members(ty, wanted).is_empty(), &value)
            }
            Type::Meta(mixin) if self.program.flavor(mixin) == Some(Flavor::Mixin) => {
                if self.program.types.is_dynamic(ty) {
                    return Split {
                        test: self.call_hook(Hook::IsInstanceOf, vec![value, class], span),
                        yes: ty,
                        no: ty,
                    };
                }
                let (own, mixin) = (self.program.types.class_of(ty), self.program.types.class_of(mixin));
                Split::always(
                    own.zip(mixin)
                        .is_some_and(|(own, mixin)| self.decls.with_mixins(own).any(|it| it == mixin)),
                    &value,
                )
            }
            Type::Meta(wanted) if !self.program.types.is_dynamic(wanted) => self.split_type(value, wanted),
            Type::Generic(class)
                if self.decls.classes[class].flavor == Flavor::Protocol
                    && !self.program.types.is_dynamic(ty) =>
            {
                let args = vec![Ty::OBJECT; self.decls.classes[class].params.len()];
                let protocol = self.program.class_type(class, &args);
                Split::always(self.program.missing_members(ty, protocol).is_empty(), &value)
            }
            Type::Generic(class) if self.decls.classes[class].flavor != Flavor::Protocol => {
                self.split_generic(value, class, None)
            }
            _ if class.ty == Ty::ANY => Split { test: self.has_instance(class, value), yes: ty, no: ty },
            _ if self.program.is_hook(class.ty, Hook::PyObject) && self.program.is_exception(ty) => Split {
                test: self.call_hook(Hook::PythonExceptionMatches, vec![value, class], span),
                yes: ty,
                no: ty,
            },
            _ if self.program.is_hook(class.ty, Hook::PyObject) => {
                let boxed = self.coerce(value, class.ty);
                Split { yes: ty, no: ty, ..self.split_class(boxed, class) }
            }
            _ if self.program.is_hook(class.ty, Hook::Tuple) => Split {
                test: self.call_hook(Hook::IsInstanceOfAny, vec![value, class], span),
                yes: ty,
                no: ty,
            },
            Type::SubclassOf(_) | Type::Union(_) => {
                let test = self.dispatch_instance_test(class, value);
                Split { test, yes: ty, no: ty }
            }
            _ => {
                let test = if class.ty == Ty::ERROR {
                    class
                } else {
                    self.unsupported(
                        class.span,
                        &format!(
                            "a test for `{}` on `{}`",
                            self.program.show(class.ty),
                            self.program.show(ty)
                        ),
                    )
                };
                Split { test, yes: Ty::ERROR, no: ty }
            }
        }
    }

    pub fn is_one_of_a_kind(&self, ty: Ty) -> bool {
        self.program.types.is_static(ty)
            || matches!(
                self.program.types[ty],
                Type::Closure(_) | Type::Bound(..) | Type::Generator(..) | Type::SubclassOf(_)
            )
    }

    /// `list` as `list[Any]`, which is what a Python object is compared with.
    fn with_any_arguments(&mut self, class: Expr) -> Expr {
        let Type::Generic(generic) = self.program.types[class.ty] else { return class };
        let args =
            vec![self.program.hook_type(Hook::PyObject, &[]); self.decls.classes[generic].params.len()];
        let ty = self.program.class_type(generic, &args);
        self.type_value(ty, class.span)
    }

    /// Whether a value that is no union is a `wanted`, without conversion.
    pub(super) fn split_type(&mut self, value: Expr, wanted: Ty) -> Split {
        let ty = value.ty;
        if self.program.is_subtype(ty, wanted) || self.program.mixed_in_type(ty) == Some(wanted) {
            Split::always(true, &value)
        } else if self.program.types.is_boxing(ty) || self.program.is_subtype(wanted, ty) {
            Split { test: value.then_apply(Op::Test(Test::Subtype(wanted)), Ty::BOOL), yes: wanted, no: ty }
        } else {
            let across = self
                .program
                .types
                .class_of(wanted)
                .and_then(|it| self.split_across(&value, it, Test::Subtype(wanted)));
            across.unwrap_or_else(|| Split::always(false, &value))
        }
    }

    /// `likely` is the class with the arguments that it came with, as from `type(self)`.
    fn split_generic(&mut self, value: Expr, class: ClassId, likely: Option<Ty>) -> Split {
        let (ty, is_tuple) = (value.ty, class == self.decls.hook_class(Hook::Tuple));
        let is_fixed = matches!(self.program.types[ty], Type::Tuple(_))
            || self.program.flavor(ty) == Some(Flavor::NamedTuple);
        let is_vars = self.program.is_hook(ty, Hook::InstanceDict)
            && class == self.decls.hook_class(Hook::Dict)
            && !self.dialect().is_template;
        if self.program.ancestor(ty, class).is_some() || is_tuple && is_fixed || is_vars {
            return Split::always(true, &value);
        }
        let is_base = self
            .program
            .types
            .class_of(ty)
            .is_some_and(|own| self.decls.lineage(class).any(|base| base == own));
        if !is_base && !self.program.types.is_dynamic(ty) {
            return self
                .split_across(&value, class, Test::Class(class))
                .unwrap_or_else(|| Split::always(false, &value));
        }
        if let Some(wanted) = is_base.then(|| self.program.specialize_subclass(class, ty)).flatten() {
            return self.split_type(value, wanted);
        }
        let mut test = value.clone().then_apply(Op::Test(Test::Class(class)), Ty::BOOL);
        if is_tuple {
            test = test.or(value.clone().then_apply(Op::Test(Test::FixedTuple), Ty::BOOL));
        }
        // In the class's own methods the arguments are taken to be those of `self`, and that is checked.
        let own = self
            .scope()
            .owner
            .map(|(_, owner)| owner)
            .filter(|&owner| self.program.types.class_of(owner) == Some(class));
        match own.or(likely.filter(|_| self.frame.exact.is_none())).filter(|_| !is_base) {
            Some(wanted) if self.dialect().is_template => self.split_type(value, wanted),
            Some(wanted) if self.program.is_own_class(wanted) => {
                let span = value.span;
                let message =
                    format!("expected {}, not one with other type arguments", self.program.show(wanted));
                let refuse = Expr::when(test, self.raise_type_error(&message, span));
                let split = self.split_type(value, wanted);
                Split { test: split.test.or(Expr::bool(false, span).after(vec![refuse])), ..split }
            }
            _ => Split { test, yes: ty, no: ty },
        }
    }

    /// A value as a narrower type that it is believed to have; a `TypeError` if it turns out not to.
    pub fn narrow_checked(&mut self, value: Expr, wanted: Ty) -> Expr {
        if self.program.is_subtype(value.ty, wanted) {
            return if wanted == Ty::ERROR { Expr::error(value.span) } else { value };
        }
        if self.program.types.rank(wanted).is_some() {
            let rankless = self.program.types.without_rank(wanted);
            let value = self.narrow_checked(value, rankless);
            return self.arrays.convert(self, value, wanted);
        }
        let (mut steps, span, targets) = (Vec::new(), value.span, self.program.types.members(wanted));
        let is_plain = targets.iter().all(|&target| !matches!(self.program.types[target], Type::Scalar(_)));
        let value = if is_plain { self.as_plain_number(value) } else { value };
        let value = self.hold(value, &mut steps);
        let split = self.split_members(&value, |this, member| {
            let tests = targets.iter().map(|&target| match target {
                Ty::NONE => this.split_none(&member).test,
                _ => this.split_type(member.clone(), target).test,
            });
            Split { test: tests.fold(Expr::bool(false, span), Expr::or), yes: member.ty, no: member.ty }
        });
        let names = vec![self.text(&self.program.show(wanted), span), self.type_name(value.clone())];
        let raise = self.call_hook(Hook::RaiseUnexpectedType, names, span);
        steps.push(Expr::when(split.test.negated(), raise));
        value.convert(wanted).after(steps)
    }
}
