//! Whether a value can be used as another type, and the code that converts it.

use crate::diagnostics::Code;
use crate::typeck::Checker;
use crate::typeck::declare::Flavor;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{Ty, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The value becomes one of another kind: an int a float, or a Python object a native one.
    Converted,
    /// The value is the same, in a wider number, a box or another kind of tuple.
    Widened,
    Exact,
}

enum Conversion {
    Plain,
    Number,
    EachMember,
    ToMember(Ty),
    /// A checked narrowing to these members.
    Assume(Ty),
    EachItem,
    /// Calling the target type on the value.
    Construct,
    /// An array is checked to be what its type does not promise.
    CheckArray,
    FromRecord,
    FromEnum,
    FromKeyword,
    ToIterator,
    ToPython,
    FromPython,
}

impl Checker<'_> {
    pub fn fit_type(&mut self, from: Ty, to: Ty) -> Option<Fit> {
        self.conversion(from, to).map(|(_, fit)| fit)
    }

    /// Whether a value becomes a `to` with no more than a box.
    pub fn fits_unchanged(&mut self, from: Ty, to: Ty) -> bool {
        matches!(self.conversion(from, to), Some((Conversion::Plain, _)))
    }

    /// As `fit_type`, but a literal or a display is made as the type that is wanted.
    pub fn fit(&mut self, value: &Expr, to: Ty) -> Option<Fit> {
        if value.ty == to {
            return Some(Fit::Exact);
        }
        if self.is_unsigned_total(value, to) {
            return Some(Fit::Converted);
        }
        if self.is_adaptable(value) && self.types.is_union(to) {
            return self.best_member(value, to).and_then(|member| self.fit(value, member));
        }
        match (&value.kind, &self.types[to]) {
            (Kind::Int(number), Type::Int(int)) if value.ty == Ty::INT => {
                int.range().contains(number).then_some(Fit::Widened)
            }
            (Kind::Float(_), Type::Float(_)) if value.ty == Ty::FLOAT => Some(Fit::Widened),
            (Kind::If(arms), _) if self.is_adaptable(value) => {
                self.fit(&arms[1], to).min(self.fit(&arms[2], to))
            }
            _ => match self.display_parts(value, to) {
                Some(parts) => parts
                    .into_iter()
                    .map(|(part, ty)| self.fit(part, ty))
                    .fold(Some(Fit::Widened), Option::min),
                None => self.fit_type(value.ty, to),
            },
        }
    }

    pub fn is_adaptable(&self, value: &Expr) -> bool {
        match &value.kind {
            Kind::If(arms) => self.is_adaptable(&arms[1]) && self.is_adaptable(&arms[2]),
            kind => {
                matches!(kind, Kind::Int(_) | Kind::Float(_) | Kind::Display(..) | Kind::Apply(Op::Tuple, _))
            }
        }
    }

    /// The items of a display, each with the type that it has in a `to`.
    fn display_parts<'e>(&mut self, value: &'e Expr, to: Ty) -> Option<Vec<(&'e Expr, Ty)>> {
        let wanted = self.types.parts(to);
        let items: Vec<_> = match &value.kind {
            Kind::Display(_, steps) if self.types.class_of(value.ty) == self.types.class_of(to) => {
                steps.iter().flat_map(|(_, args)| args).collect()
            }
            Kind::Apply(Op::Tuple, items)
                if self.is_hook(to, Hook::Tuple)
                    || matches!(self.types[to], Type::Tuple(_)) && wanted.len() == items.len() =>
            {
                items.iter().collect()
            }
            _ => return None,
        };
        Some(items.into_iter().map(Expr::before_conversion).zip(wanted.into_iter().cycle()).collect())
    }

    /// The member of a union that suits a value best.
    pub fn best_member(&mut self, value: &Expr, union: Ty) -> Option<Ty> {
        let fits = self
            .types
            .members(union)
            .into_iter()
            .rev()
            .filter_map(|member| Some((self.fit(value, member)?, member)));
        fits.max_by_key(|(fit, _)| *fit).map(|(_, member)| member)
    }

    fn conversion(&mut self, from: Ty, to: Ty) -> Option<(Conversion, Fit)> {
        if self.is_subtype(from, to) {
            return Some((Conversion::Plain, Fit::Exact));
        }
        let all = |this: &mut Self, pairs: &mut dyn Iterator<Item = (Ty, Ty)>| {
            pairs.map(|(from, to)| this.fit_type(from, to)).fold(Some(Fit::Widened), Option::min)
        };
        let (items, wanted) = (self.types.parts(from), self.types.parts(to));
        let is_tuple = matches!(self.types[from], Type::Tuple(_)) || self.is_hook(from, Hook::Tuple);
        Some(match (self.types[from].clone(), self.types[to].clone()) {
            (Type::Keyword(_), _) => (Conversion::FromKeyword, {
                let text = self.hook_type(Hook::Str, &[]);
                self.fit_type(text, to)?.min(Fit::Widened)
            }),
            (_, Type::Object) if self.is_hook(from, Hook::Any) && !self.in_library() => {
                (Conversion::FromPython, Fit::Widened)
            }
            (_, Type::Object) => (Conversion::Plain, Fit::Widened),
            _ if self.is_hook(to, Hook::Any) => (Conversion::ToPython, Fit::Converted),
            (Type::Union(_), _) if self.may_decline(from) && !self.may_decline(to) => {
                let answers = self.unless_declined(from);
                (Conversion::Assume(answers), self.fit_type(answers, to)?.min(Fit::Converted))
            }
            (Type::Union(_), _) if self.is_unpacked_value(from) && !self.types.is_dynamic(to) => {
                let fitting: Vec<_> =
                    items.into_iter().filter(|&member| self.fit_type(member, to).is_some()).collect();
                (Conversion::Assume((!fitting.is_empty()).then(|| self.union(&fitting))?), Fit::Converted)
            }
            _ if let Some(arrays) = self.arrays_among_numbers(from).filter(|_| self.is_array(to)) => {
                (Conversion::Assume(arrays), self.fit_type(arrays, to)?.min(Fit::Converted))
            }
            (Type::Union(_), _) => {
                (Conversion::EachMember, all(self, &mut items.iter().map(|&member| (member, to)))?)
            }
            _ if self.is_hook(from, Hook::Any) && !self.conforms_as_it_stands(from, to) => {
                (Conversion::FromPython, Fit::Converted)
            }
            (_, Type::Union(_)) => {
                let member = self.best_member(&Expr::zero(from, self.nowhere()), to)?;
                (Conversion::ToMember(member), self.fit_type(from, member)?)
            }
            _ if let Some(fit) = self.array_fit(from, to) => (Conversion::CheckArray, fit),
            _ if self.is_hook(from, Hook::Complex64) && self.is_hook(to, Hook::Complex) => {
                (Conversion::Construct, Fit::Widened)
            }
            _ if self.types.is_number(from) && self.is_hook(to, Hook::Complex64) => {
                (Conversion::Construct, Fit::Converted)
            }
            (Type::Bool, Type::Int(_)) => (Conversion::Number, Fit::Widened),
            (Type::Int(from), Type::Int(to)) if to.holds(from) => (Conversion::Number, Fit::Widened),
            (Type::Float(from), Type::Float(to)) if from < to => (Conversion::Number, Fit::Widened),
            (Type::Bool | Type::Int(_), Type::Float(_)) => (Conversion::Number, Fit::Converted),
            _ if self.types.is_number(from) && self.is_hook(to, Hook::Complex) => {
                (Conversion::Construct, Fit::Converted)
            }
            (Type::Tuple(_), Type::Tuple(_)) if items.len() == wanted.len() => {
                (Conversion::EachItem, all(self, &mut items.into_iter().zip(wanted))?)
            }
            _ if is_tuple && self.is_hook(to, Hook::Tuple) => {
                (Conversion::Construct, all(self, &mut items.into_iter().map(|item| (item, wanted[0])))?)
            }
            (_, Type::Protocol(..)) => {
                let is_adapted = self.has_member(to, "__advance__") && !self.has_member(from, "__advance__");
                (
                    if is_adapted { Conversion::ToIterator } else { Conversion::Plain },
                    self.conformance(from, to)?,
                )
            }
            (_, Type::Callable(params, result)) => {
                let returned = self.call_result(from, &params, Some(result))?;
                (
                    Conversion::Plain,
                    if result == Ty::NONE {
                        Fit::Widened
                    } else {
                        self.fit_type(returned, result)?.min(Fit::Widened)
                    },
                )
            }
            (Type::Meta(class) | Type::SubclassOf(class), Type::SubclassOf(base)) => {
                let is_plain = self.types.is_dynamic(base) || self.is_subtype(class, base);
                (Conversion::Plain, self.fit_type(class, base).filter(|_| is_plain)?.min(Fit::Widened))
            }
            (Type::Generic(_), Type::SubclassOf(Ty::OBJECT)) => (Conversion::Plain, Fit::Widened),
            _ if self.flavor(from) == Some(Flavor::NamedTuple)
                && (matches!(self.types[to], Type::Tuple(_)) || self.is_hook(to, Hook::Tuple)) =>
            {
                let tuple = self.record_tuple_type(from);
                (Conversion::FromRecord, self.fit_type(tuple, to)?.min(Fit::Widened))
            }
            _ => {
                let value = self.mixed_in_type(from)?;
                (Conversion::FromEnum, self.fit_type(value, to)?.min(Fit::Widened))
            }
        })
    }

    /// Whether `to` is a protocol or `Callable` whose members a `from` has.
    pub fn conforms_as_it_stands(&mut self, from: Ty, to: Ty) -> bool {
        match self.types[to].clone() {
            Type::Protocol(..) => self.conformance(from, to).is_some(),
            Type::Callable(params, result) => self.call_result(from, &params, Some(result)).is_some(),
            _ => false,
        }
    }

    /// The int of an `IntEnum` or the str of a `StrEnum`, which their members can be used as.
    pub fn mixed_in_type(&mut self, ty: Ty) -> Option<Ty> {
        let is_mixed = self.flavor(ty) == Some(Flavor::Enum) && self.has_member(ty, "__mixed_in__");
        is_mixed.then(|| self.find_field(ty, "value").map(|field| self.field_type(field)))?
    }

    /// A member of an `IntEnum` or `StrEnum` as its value; anything else unchanged.
    pub fn as_mixed_in(&mut self, value: Expr) -> Expr {
        match self.mixed_in_type(value.ty).and_then(|_| self.find_field(value.ty, "value")) {
            Some(field) => self.read_field(value, field),
            None => value,
        }
    }

    /// Converts a value to a type that it is merely preferred to have, if it can be.
    pub fn prefer(&mut self, value: Expr, hint: Option<Ty>) -> Expr {
        match hint {
            Some(hint) if self.fit(&value, hint).is_some() => self.coerce(value, hint),
            _ => value,
        }
    }

    pub fn coerce(&mut self, value: Expr, to: Ty) -> Expr {
        if value.ty == to || value.ty == Ty::ERROR {
            return value;
        }
        if self.fit(&value, to).is_none() {
            return self.mismatch(&value, to, "");
        }
        if self.is_unsigned_total(&value, to) {
            return self.cast_number(value, to);
        }
        let span = value.span;
        let value =
            if matches!(self.types[to], Type::Protocol(..)) { self.filled_for(value, to) } else { value };
        if self.is_adaptable(&value) && self.types.is_union(to) {
            let member = self.best_member(&value, to).unwrap_or(Ty::ERROR);
            return self.coerce(value, member).convert(to);
        }
        if let Some(parts) = self.display_parts(&value, to) {
            let items = parts.into_iter().map(|(part, _)| part.clone()).collect();
            return self.display_of(to, items, span);
        }
        match (self.is_adaptable(&value), value.kind, &self.types[to]) {
            (_, kind @ Kind::Int(_), Type::Int(_)) | (_, kind @ Kind::Float(_), Type::Float(_)) => {
                Expr::new(kind, to, span)
            }
            (_, Kind::Int(number), Type::Float(_)) => Expr::new(Kind::Float(number as f64), to, span),
            (true, Kind::If(arms), _) => {
                let [condition, then, otherwise] = *arms;
                Expr::choose(condition, self.coerce(then, to), self.coerce(otherwise, to), to)
            }
            (_, kind, _) => self.convert_value(Expr::new(kind, value.ty, span), to),
        }
    }

    fn convert_value(&mut self, value: Expr, to: Ty) -> Expr {
        let span = value.span;
        let Some((conversion, _)) = self.conversion(value.ty, to) else {
            return self.mismatch(&value, to, "");
        };
        let converted = match conversion {
            Conversion::Plain if matches!(self.types[to], Type::Object | Type::SubclassOf(Ty::OBJECT)) => {
                return self.erased_value(value).convert(to);
            }
            Conversion::Plain => return value.convert(to),
            Conversion::Number => self.cast_number(value, to),
            Conversion::EachMember => self.per_member(value, |this, member| this.coerce(member, to)),
            Conversion::ToMember(member) => return self.coerce(value, member).convert(to),
            Conversion::Assume(members) => {
                let narrowed = self.narrow_checked(value, members);
                self.per_member(narrowed, |this, member| this.coerce(member, to))
            }
            Conversion::EachItem => {
                let mut steps = Vec::new();
                let items = self.tuple_items(value, &mut steps);
                self.display_of(to, items, span).after(steps)
            }
            Conversion::Construct => self.construct(to, vec![value], span),
            Conversion::CheckArray => self.check_array(value, to),
            Conversion::FromRecord => self.as_plain_tuple(value),
            Conversion::FromKeyword => self.keyword_text(value),
            Conversion::FromEnum => self.as_mixed_in(value),
            Conversion::ToIterator => self.call_hook(Hook::AdaptIterator, vec![value], span),
            Conversion::ToPython => self.call_hook(Hook::ToPython, vec![value], span),
            Conversion::FromPython => {
                let kind = self.type_value(to, span);
                self.call_hook(Hook::FromPython, vec![value, kind], span)
            }
        };
        self.coerce(converted, to)
    }

    /// `role` says what the value is for, as in " for `count`".
    pub fn mismatch(&mut self, value: &Expr, wanted: Ty, role: &str) -> Expr {
        self.refine(value, wanted);
        let (found, expected) = (self.show(value.ty), self.show(wanted));
        if let (Kind::Int(number), Type::Int(_)) = (&value.kind, &self.types[wanted]) {
            return self.literal_out_of_range(*number, wanted, value.span);
        }
        if let Some((code, hint)) = self.array_mismatch(value, wanted) {
            let message = format!("expected `{expected}`{role}, found `{found}`");
            return self.error_with_hint(code, value.span, message, Some(hint));
        }
        let present = self.without(value.ty, Ty::NONE);
        let hint = if present != value.ty && !present.is_void() && self.fit_type(present, wanted).is_some() {
            Some("it may be `None`: test it with `is not None` first".to_owned())
        } else if self.types.is_number(value.ty) && self.types.is_number(wanted) && wanted != Ty::BOOL {
            Some(match (&self.types[value.ty], &self.types[wanted]) {
                (Type::Float(_), Type::Int(_)) => "convert it with `int()` or `round()`".to_owned(),
                _ => format!("narrow it with an annotated assignment: `name: {expected} = ...`"),
            })
        } else if self.types.is_incomplete(value.ty) || self.types.is_incomplete(wanted) {
            Some("annotate the container where it is made empty, as in `names: list[str] = []`".to_owned())
        } else if self.is_hook(value.ty, Hook::List) && self.is_hook(wanted, Hook::List) {
            Some("a list's item type is exact; a parameter that only reads can be a `Sequence`".to_owned())
        } else {
            self.missing_members(value.ty, wanted).first().map(|name| format!("`{found}` has no `{name}`"))
        };
        self.error_with_hint(
            Code::TypeMismatch,
            value.span,
            format!("expected `{expected}`{role}, found `{found}`"),
            hint,
        )
    }
}
