//! The code that converts a value. A literal or a display is made as the type that is wanted.

use crate::diagnostics::Code;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::program::{Conversion, Fit};
use crate::typeck::report::Report;

impl Body<'_, '_> {
    /// As `fit_type`, but a literal or a display is made as the type that is wanted.
    pub fn fit(&mut self, value: &Expr, to: Ty) -> Option<Fit> {
        if value.ty == to {
            return Some(Fit::Exact);
        }
        if self.arrays.casts_to(self, value, to) {
            return Some(Fit::Converted);
        }
        if self.is_adaptable(value) && self.program.types.is_union(to) && !matches!(value.kind, Kind::If(_)) {
            return self.best_member(value, to).and_then(|member| self.fit(value, member));
        }
        match (&value.kind, &self.program.types[to]) {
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
                None => self.program.fit_type(value.ty, to),
            },
        }
    }

    pub(super) fn is_adaptable(&self, value: &Expr) -> bool {
        match &value.kind {
            Kind::If(arms) => self.is_adaptable(&arms[1]) && self.is_adaptable(&arms[2]),
            kind => {
                matches!(kind, Kind::Int(_) | Kind::Float(_) | Kind::Display(..) | Kind::Apply(Op::Tuple, _))
            }
        }
    }

    /// The items of a display, each with the type that it has in a `to`.
    fn display_parts<'e>(&mut self, value: &'e Expr, to: Ty) -> Option<Vec<(&'e Expr, Ty)>> {
        let wanted = self.program.types.parts(to);
        let items: Vec<_> = match &value.kind {
            Kind::Display(_, steps)
                if self.program.types.class_of(value.ty) == self.program.types.class_of(to) =>
            {
                steps.iter().flat_map(|(_, args)| args).collect()
            }
            Kind::Apply(Op::Tuple, items)
                if self.program.is_hook(to, Hook::Tuple)
                    || matches!(self.program.types[to], Type::Tuple(_)) && wanted.len() == items.len() =>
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
            .program
            .types
            .members(union)
            .into_iter()
            .rev()
            .filter_map(|member| Some((self.fit(value, member)?, member)));
        fits.max_by_key(|(fit, _)| *fit).map(|(_, member)| member)
    }

    /// Converts a value to a type that it is merely preferred to have, if it can be.
    pub fn prefer(&mut self, value: Expr, hint: Option<Ty>) -> Expr {
        match hint {
            // It would be narrowed, and only a preference must not raise.
            _ if self.program.is_unchecked(value.ty) || value.ty == Ty::ANY => value,
            Some(hint) if self.fit(&value, hint).is_some() => self.coerce(value, hint),
            _ => value,
        }
    }

    pub fn coerce(&mut self, value: Expr, to: Ty) -> Expr {
        if value.ty == to || value.ty == Ty::ERROR {
            return value;
        }
        if self.fit(&value, to).is_none() {
            let is_inferred = self.program.facts.retry.is_some() && self.frame.reads_inferred_union;
            let narrowed = is_inferred.then(|| self.narrowed_throughout(value.clone(), to)).flatten();
            return narrowed.unwrap_or_else(|| self.mismatch(&value, to, ""));
        }
        if self.arrays.casts_to(self, &value, to) {
            return self.cast_number(value, to);
        }
        let span = value.span;
        let value = if matches!(self.program.types[to], Type::Protocol(..)) {
            self.filled_for(value, to)
        } else {
            value
        };
        if self.is_adaptable(&value) && self.program.types.is_union(to) && !matches!(value.kind, Kind::If(_))
        {
            let member = self.best_member(&value, to).unwrap_or(Ty::ERROR);
            return self.coerce(value, member).convert(to);
        }
        if let Some(parts) = self.display_parts(&value, to) {
            let items = parts.into_iter().map(|(part, _)| part.clone()).collect();
            return self.display_of(to, items, span);
        }
        match (self.is_adaptable(&value), value.kind, &self.program.types[to]) {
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

    /// A field has the types that all instances of its class give it, where an annotation may know one instance's.
    fn narrowed_throughout(&mut self, value: Expr, to: Ty) -> Option<Expr> {
        let (span, wanted, mut steps) = (value.span, self.program.types.parts(to), Vec::new());
        let narrowed = match (&self.program.types[value.ty], &self.program.types[to]) {
            (Type::Tuple(items), Type::Tuple(_)) if items.len() == wanted.len() => {
                let items = self.tuple_items(value, &mut steps).into_iter().zip(wanted);
                let items =
                    items.map(|(item, ty)| self.narrowed_throughout(item, ty)).collect::<Option<_>>()?;
                self.tuple_of(items, span).after(steps)
            }
            _ => self.narrowed_for(value, to)?,
        };
        Some(self.coerce(narrowed, to))
    }

    fn convert_value(&mut self, value: Expr, to: Ty) -> Expr {
        let span = value.span;
        let Some((conversion, _)) = self.program.conversion(value.ty, to) else {
            return self.mismatch(&value, to, "");
        };
        // The library keeps a Python object as it is.
        let is_kept =
            to == Ty::OBJECT && self.dialect().wraps_python && matches!(conversion, Conversion::FromPython);
        let converted = match conversion {
            _ if is_kept => return value.convert(to),
            Conversion::Plain
                if matches!(self.program.types[to], Type::Object | Type::SubclassOf(Ty::OBJECT)) =>
            {
                return self.erased_value(value).convert(to);
            }
            Conversion::Plain => return value.convert(to),
            Conversion::Number => {
                let number = self.as_plain_number(value);
                self.cast_number(number, to)
            }
            Conversion::ToWord => self.coerce(value, Ty::INT).then_apply(Op::ToWord, to),
            Conversion::EachMember
                if to != Ty::INT
                    && self
                        .program
                        .types
                        .members(value.ty)
                        .iter()
                        .all(|&it| self.program.types.plain_number(it) == to) =>
            {
                self.as_plain_number(value)
            }
            Conversion::EachMember => self.per_member(value, |this, member| this.coerce(member, to)),
            Conversion::ToMember(member) => return self.coerce(value, member).convert(to),
            Conversion::Assume(members) => {
                let narrowed = self.narrow_checked(value, members);
                self.per_member(narrowed, |this, member| this.coerce(member, to))
            }
            Conversion::EachItem => {
                let mut steps = Vec::new();
                let mut items = self.tuple_items(value, &mut steps);
                for (item, ty) in items.iter_mut().zip(self.program.types.parts(to)) {
                    if matches!(self.program.types[ty], Type::Keyword(_)) {
                        *item = Expr::zero(ty, span);
                    }
                }
                self.display_of(to, items, span).after(steps)
            }
            Conversion::Construct => self.construct(to, vec![value], span),
            Conversion::CheckArray => self.arrays.convert(self, value, to),
            Conversion::FromRecord => self.as_plain_tuple(value),
            Conversion::FromKeyword => self.keyword_text(value),
            Conversion::FromEnum => self.as_base_value(value),
            Conversion::ToIterator => self.call_hook(Hook::AdaptIterator, vec![value], span),
            Conversion::ToAny => self.boxed_as_any(value),
            Conversion::FromAny => self.unboxed_as(value, to),
            Conversion::Share => self.shared_as(value, to),
            Conversion::ToPython => {
                let value = if self.keeps_classes() { self.fit_for_any(value) } else { value };
                self.call_hook(Hook::ToPython, vec![value], span)
            }
            Conversion::FromPython => {
                let kind = self.type_value(to, span);
                // The methods of a text only read the value of a subclass's instance.
                let texts = [Hook::Str, Hook::Bytes, Hook::Bytearray];
                let is_read = self
                    .scope()
                    .owner
                    .is_some_and(|(_, owner)| texts.iter().any(|&it| self.program.is_hook(owner, it)));
                self.call_hook(if is_read { Hook::ReadAs } else { Hook::FromPython }, vec![value, kind], span)
            }
        };
        self.coerce(converted, to)
    }

    /// `role` says what the value is for, as in " for `count`".
    pub fn mismatch(&mut self, value: &Expr, wanted: Ty, role: &str) -> Expr {
        self.refine_for_callable(value, wanted);
        if let Some(error) = self.program.error_in_callee(value.ty, wanted) {
            return self.report(error);
        }
        self.refine(value, wanted);
        let (found, expected) = (self.program.show(value.ty), self.program.show(wanted));
        if let (Kind::Int(number), Type::Int(_)) = (&value.kind, &self.program.types[wanted]) {
            return self.literal_out_of_range(*number, wanted, value.span);
        }
        if let Some((code, hint)) = self.arrays.mismatch(self, value, wanted) {
            let message = format!("expected `{expected}`{role}, found `{found}`");
            return self.error_with_hint(code, value.span, message, Some(hint));
        }
        let present = self.program.without(value.ty, Ty::NONE);
        let hint = if present != value.ty
            && !present.is_void()
            && self.program.fit_type(present, wanted).is_some()
        {
            Some("it may be `None`: test it with `is not None` first".to_owned())
        } else if self.program.types.is_number(value.ty)
            && self.program.types.is_number(wanted)
            && wanted != Ty::BOOL
        {
            Some(match (&self.program.types[value.ty], &self.program.types[wanted]) {
                (Type::Float(_), Type::Int(_)) => "convert it with `int()` or `round()`".to_owned(),
                _ => format!("narrow it with an annotated assignment: `name: {expected} = ...`"),
            })
        } else if self.program.types.is_incomplete(value.ty) || self.program.types.is_incomplete(wanted) {
            Some("annotate the container where it is made empty, as in `names: list[str] = []`".to_owned())
        } else if self.program.is_hook(value.ty, Hook::List) && self.program.is_hook(wanted, Hook::List) {
            Some("a list's item type is exact; a parameter that only reads can be a `Sequence`".to_owned())
        } else {
            self.program
                .missing_members(value.ty, wanted)
                .first()
                .map(|name| format!("`{found}` has no `{name}`"))
        };
        self.error_with_hint(
            Code::TypeMismatch,
            value.span,
            format!("expected `{expected}`{role}, found `{found}`"),
            hint,
        )
    }

    /// The type of a container made of these values.
    pub fn item_type(&mut self, values: &[&Expr], hint: Option<Ty>) -> Ty {
        let hint = hint.map(|hint| self.kept_hint(values, hint));
        if let Some(hint) = hint.filter(|&hint| values.iter().all(|value| self.fit(value, hint).is_some())) {
            return hint;
        }
        let (literals, others): (Vec<&Expr>, Vec<&Expr>) =
            values.iter().partition(|value| matches!(value.kind, Kind::Int(_) | Kind::Float(_)));
        let mut merged = others.iter().fold(Ty::EMPTY, |merged, value| self.program.merge(merged, value.ty));
        for literal in literals {
            merged =
                if self.adopts(literal, merged) { merged } else { self.program.merge(merged, literal.ty) };
        }
        if self.program.is_function(merged) {
            merged = self.generalized(merged);
        }
        for value in values {
            if self.fit(value, merged).is_none() {
                self.refine(value, merged);
                return self.program.union(&values.iter().map(|value| value.ty).collect::<Vec<_>>());
            }
        }
        merged
    }

    /// Whether a literal takes this type when it meets a value of it. Beside a plain float, an int stays an int.
    pub fn adopts(&self, literal: &Expr, other: Ty) -> bool {
        match (&literal.kind, &self.program.types[other]) {
            (Kind::Int(_), Type::Int(_)) => literal.ty == Ty::INT,
            (Kind::Int(_) | Kind::Float(_), Type::Float(bits)) => {
                *bits < 64 && matches!(literal.ty, Ty::INT | Ty::FLOAT)
            }
            _ => false,
        }
    }

    /// The two sides of a conditional expression, or of `or`, and the type of the whole.
    pub(super) fn either(&mut self, first: Expr, second: Expr) -> (Expr, Expr, Ty) {
        let adapt = |this: &mut Self, value: Expr, other: Ty| {
            let is_flexible = this.adopts(&value, other)
                || this.program.types.is_incomplete(value.ty) && !value.ty.is_void();
            if is_flexible && !other.is_void() && this.fit(&value, other).is_some() {
                this.coerce(value, other)
            } else {
                value
            }
        };
        let second = adapt(self, second, first.ty);
        let first = adapt(self, first, second.ty);
        let ty = self.program.union(&[first.ty, second.ty]);
        (first, second, ty)
    }

    /// An empty display takes its item types from the protocol that it is meant for.
    pub fn filled_for(&mut self, value: Expr, protocol: Ty) -> Expr {
        let protocol = self.program.without(protocol, Ty::NONE);
        let wanted = self.program.types.parts(protocol);
        let class = match &self.program.types[value.ty] {
            Type::Tuple(items) if items.is_empty() => Some(self.decls.hook_class(Hook::Tuple)),
            _ => self.program.types.class_of(value.ty).filter(|_| {
                matches!(value.kind, Kind::Display(..)) && self.program.types.is_incomplete(value.ty)
            }),
        };
        let class = class.filter(|&class| {
            self.decls.classes[class].params.len() == wanted.len() && !self.program.types.is_open(protocol)
        });
        let filled = class.map(|class| self.program.class_type(class, &wanted));
        self.prefer(value, filled)
    }
}
