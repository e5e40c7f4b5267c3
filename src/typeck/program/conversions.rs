//! Whether a value of one type can be used as another, and by which conversion.

use super::Program;
use crate::resolve::Modules;
use crate::tree::types::{Ty, Type};
use crate::typeck::declare::{Flavor, Hook, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The value becomes one of another kind: an int a float, or a Python object a native one.
    Converted,
    /// The value is the same, in a wider number, a box or another kind of tuple.
    Widened,
    Exact,
}

pub enum Conversion {
    Plain,
    Number,
    ToWord,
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
    ToAny,
    FromAny,
    /// The same container, with other type arguments.
    Share,
    ToPython,
    FromPython,
}

impl Program<'_> {
    pub fn fit_type(&mut self, from: Ty, to: Ty) -> Option<Fit> {
        self.conversion(from, to).map(|(_, fit)| fit)
    }

    /// Whether a value becomes a `to` with no more than a box.
    pub fn fits_unchanged(&mut self, from: Ty, to: Ty) -> bool {
        matches!(self.conversion(from, to), Some((Conversion::Plain, _)))
    }

    /// The member of a union that suits a `from` best.
    fn member_for(&mut self, from: Ty, union: Ty) -> Option<Ty> {
        let members = self.types.members(union).into_iter().rev();
        let fits = members.filter_map(|member| Some((self.fit_type(from, member)?, member)));
        fits.max_by_key(|(fit, _)| *fit).map(|(_, member)| member)
    }

    pub fn conversion(&mut self, from: Ty, to: Ty) -> Option<(Conversion, Fit)> {
        if self.is_subtype(from, to) {
            return Some((Conversion::Plain, Fit::Exact));
        }
        // Asking whether two recursive types convert would never end.
        if self.types.names.contains_key(&from) && self.types.names.contains_key(&to) {
            return None;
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
            (_, Type::Word) => (Conversion::ToWord, self.fit_type(from, Ty::INT)?),
            (_, Type::Object) if self.is_hook(from, Hook::PyObject) => (Conversion::FromPython, Fit::Widened),
            (_, Type::Object) => (Conversion::Plain, Fit::Widened),
            _ if to == Ty::ANY => (Conversion::ToAny, Fit::Converted),
            _ if self.is_any(from) && to.is_void() => return None,
            (_, Type::Protocol(..)) if from == Ty::ANY => (
                Conversion::FromAny,
                self.conformance(from, to).map_or(Fit::Converted, |fit| fit.min(Fit::Widened)),
            ),
            _ if from == Ty::ANY => (Conversion::FromAny, Fit::Converted),
            _ if self.is_hook(to, Hook::PyObject) => (Conversion::ToPython, Fit::Converted),
            (Type::Union(_), _) if self.may_decline(from) && !self.may_decline(to) => {
                let answers = self.unless_declined(from);
                (Conversion::Assume(answers), self.fit_type(answers, to)?.min(Fit::Converted))
            }
            (Type::Union(_), _)
                if self.is_unchecked(from) || self.is_unpacked_value(from) && !self.types.is_dynamic(to) =>
            {
                let fitting: Vec<_> = items
                    .into_iter()
                    .filter(|&member| !self.is_unchecked_mark(member) && self.fit_type(member, to).is_some())
                    .collect();
                (Conversion::Assume((!fitting.is_empty()).then(|| self.union(&fitting))?), Fit::Converted)
            }
            _ if let Some(arrays) = self.arrays_among_numbers(from).filter(|_| self.types.is_array(to)) => {
                (Conversion::Assume(arrays), self.fit_type(arrays, to)?.min(Fit::Converted))
            }
            (Type::Union(_), _) => {
                (Conversion::EachMember, all(self, &mut items.iter().map(|&member| (member, to)))?)
            }
            _ if self.is_hook(from, Hook::PyObject) && !self.conforms_as_it_stands(from, to) => {
                (Conversion::FromPython, Fit::Converted)
            }
            (_, Type::Union(_)) => {
                let member = self.member_for(from, to)?;
                (Conversion::ToMember(member), self.fit_type(from, member)?)
            }
            _ if self.shared_type(from, to).is_some() => (Conversion::Share, Fit::Converted),
            _ if let Some(fit) = self.array_fit(from, to) => (Conversion::CheckArray, fit),
            _ if self.is_hook(from, Hook::Complex64) && self.is_hook(to, Hook::Complex) => {
                (Conversion::Construct, Fit::Widened)
            }
            _ if self.types.is_number(from) && self.is_hook(to, Hook::Complex64) => {
                (Conversion::Construct, Fit::Converted)
            }
            // The sum of an unsigned array, which programs use as an `int`. It is checked to fit.
            (Type::Scalar(number), _) if to == Ty::INT && self.types[number] == Type::UINT64 => {
                (Conversion::Number, Fit::Converted)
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
                let is_adapted = self.has_member(Side::Program, to, "__advance__")
                    && !self.has_member(Side::Program, from, "__advance__");
                (
                    if is_adapted { Conversion::ToIterator } else { Conversion::Plain },
                    self.conformance(from, to)?,
                )
            }
            (_, Type::Callable(_, result)) if self.is_open_callable(to) => {
                (Conversion::Plain, self.open_callable_fit(from, result)?)
            }
            (_, Type::Callable(params, result)) => {
                let returned = self.call_result(from, &params, Some(result))?;
                (
                    Conversion::Plain,
                    if result == Ty::NONE {
                        Fit::Widened
                    } else {
                        let admitted = self.is_admitted(returned, result).then_some(Fit::Converted);
                        self.fit_type(returned, result).or(admitted)?.min(Fit::Widened)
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
            Type::Callable(_, result) if self.is_open_callable(to) => {
                self.open_callable_fit(from, result).is_some()
            }
            Type::Callable(params, result) => self.call_result(from, &params, Some(result)).is_some(),
            _ => false,
        }
    }

    /// Whether an annotated or augmented assignment may narrow a value to this type.
    pub fn is_castable(&self, from: Ty, to: Ty) -> bool {
        matches!(
            (&self.types[from], &self.types[to]),
            (Type::Int(_), Type::Int(_)) | (Type::Float(_), Type::Float(_))
        )
    }

    /// Whether this is the type of a value whose format is not known. Like a Python object, such a value may be
    /// used as any of its members, and is checked then. Annotations spell it as a plain union, so only the
    /// import of `struct` tells it from a union of the program's own.
    pub fn is_unpacked_value(&self, ty: Ty) -> bool {
        let members = self.types.members(ty);
        members.len() == 4
            && self.decls.modules.find(Modules::ENTRY, "struct").is_some()
            && members[..3] == [Ty::BOOL, Ty::INT, Ty::FLOAT]
            && self.is_hook(members[3], Hook::Bytes)
    }
}
