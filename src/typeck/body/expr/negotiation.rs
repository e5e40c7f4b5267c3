//! Python's operator protocol: each operand is asked in turn, until one does not decline.

use super::answers::{Wanted, comparison_named};
use crate::diagnostics::Span;
use crate::tree::types::{ClassId, Ty, Type};
use crate::tree::{Expr, Op, Test};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::program::Action;

/// An operator, and the methods that may give its result.
#[derive(Clone, Copy)]
pub struct Methods<'n> {
    /// As an error shows it.
    pub symbol: &'n str,
    pub in_place: Option<&'n str>,
    pub forward: &'n str,
    pub reflected: &'n str,
}

impl Body<'_, '_> {
    /// Whether the annotations say that the method may answer.
    pub fn offers(&mut self, own: &Expr, name: &str, other: &Expr) -> bool {
        self.program.types.members(own.ty).into_iter().any(|ty| {
            let owner = self.find_member(ty, name).map(|found| found.owner);
            self.accepts(&self.placeholder(ty), name, &[other])
                || match owner {
                    Some(owner) => self.program.is_own_class(owner) && self.program.is_kin(owner, other.ty),
                    None => self.program.is_added_below(ty, name),
                }
        })
    }

    pub(super) fn is_offered(&mut self, methods: Methods, left: &Expr, right: &Expr) -> bool {
        methods.in_place.into_iter().chain([methods.forward]).any(|name| self.offers(left, name, right))
            || !self.program.types.is_union(right.ty) && self.offers(right, methods.reflected, left)
    }

    pub(super) fn negotiate(
        &mut self,
        methods: Methods,
        left: Expr,
        right: Expr,
        wanted: Wanted,
        span: Span,
    ) -> Expr {
        let Methods { in_place, forward, reflected, .. } = methods;
        let right = self.as_operand_of(&left, in_place.unwrap_or(forward), right);
        let left = self.as_operand_of(&right, reflected, left);
        let mut steps = Vec::new();
        let [left, right] = [left, right].map(|operand| Expr { span, ..self.hold(operand, &mut steps) });
        let is_equality = matches!(forward, "__eq__" | "__ne__");
        let goes_first = self.goes_first(&left, reflected, &right);

        // Those that the annotations offer settle the result's type, and the others are held to it.
        let turns =
            [(&left, in_place, &right), (&left, Some(forward), &right), (&right, Some(reflected), &left)];
        let mut answers = [const { None }; 3];
        let mut count = turns.len();
        for (at, (own, name, other)) in turns.into_iter().enumerate() {
            let Some(name) = name.filter(|name| is_equality || self.offers(own, name, other)) else {
                continue;
            };
            let answer: &Expr = answers[at].insert(self.ask(own.clone(), name, other, wanted));
            if !self.program.may_decline(answer.ty) && (at == 0 || goes_first.known_truth() == Some(false)) {
                count = at + 1;
                break;
            }
        }
        let promised: Vec<_> =
            answers.iter().flatten().map(|answer| self.program.unless_declined(answer.ty)).collect();
        let promised = self.program.union(&promised);
        let others = if wanted == Wanted::Truth { wanted } else { Wanted::Checked(promised) };
        let declined = Expr::zero(self.program.not_implemented(), span);
        let [changed, mut first, mut second] =
            std::array::from_fn(|at| match (answers[at].take(), turns[at]) {
                (Some(answer), _) => answer,
                (None, (own, Some(name), other)) if at < count => self.ask(own.clone(), name, other, others),
                _ => declined.clone(),
            });

        // Where the types as written reflect, so does the result's, as type checkers have it.
        if left.ty != right.ty
            && self.program.is_subtype(right.ty, left.ty)
            && goes_first.known_truth() != Some(false)
            && !self.program.may_decline(second.ty)
            && self.program.is_subtype(second.ty, first.ty)
        {
            first = self.narrow_checked(first, second.ty);
        }
        if comparison_named(forward).is_none() && second.ty != declined.ty {
            let ty = self.program.or_declined(second.ty);
            let is_same = self.are_of_one_class(left.clone(), right.clone(), span);
            if is_same.known_truth() != Some(false) {
                second = Expr::choose(is_same, declined, second, ty);
            }
        }
        let is_answered = [&changed, &first].into_iter().any(|answer| !self.program.may_decline(answer.ty));
        let last = if is_answered && goes_first.known_truth() == Some(false) {
            Expr::zero(Ty::NEVER, span)
        } else {
            self.unanswered(methods, left, right, span)
        };
        let rest = match goes_first.known_truth() {
            Some(false) => self.first_answer([first, second], last),
            Some(true) => self.first_answer([second, first], last),
            None => {
                let reversed = self.first_answer([second.clone(), first.clone()], last.clone());
                let usual = self.first_answer([first, second], last);
                let ty = self.program.union(&[reversed.ty, usual.ty]);
                Expr::choose(goes_first, reversed, usual, ty)
            }
        };
        self.first_answer([changed], rest).after(steps)
    }

    /// A display takes its parameter's type, which it cannot once it is held.
    fn as_operand_of(&mut self, own: &Expr, name: &str, other: Expr) -> Expr {
        let method = self.program.types.intern(Type::Bound(own.ty, name.into()));
        if !self.is_adaptable(&other) || self.accepts(own, name, &[&self.placeholder(other.ty)]) {
            return other;
        }
        let param = self.program.callable_type(method).map(|callable| self.program.types.parts(callable)[0]);
        self.prefer(other, param)
    }

    fn first_answer<const N: usize>(&mut self, answers: [Expr; N], last: Expr) -> Expr {
        answers.into_iter().rev().fold(last, |rest, answer| {
            let (given, mut steps) = (self.program.unless_declined(answer.ty), Vec::new());
            if !self.program.may_decline(answer.ty) {
                return answer;
            } else if given == Ty::NEVER {
                return rest.after(vec![answer]);
            }
            let (answer, ty) = (self.hold(answer, &mut steps), self.program.union(&[given, rest.ty]));
            let declines = answer.clone().then_apply(Op::Holds(self.program.not_implemented()), Ty::BOOL);
            Expr::choose(declines, rest, answer.convert(given), ty).after(steps)
        })
    }

    fn unanswered(&mut self, methods: Methods, left: Expr, right: Expr, span: Span) -> Expr {
        match methods.forward {
            "__eq__" => self.same_object(left, right, span),
            "__ne__" => self.same_object(left, right, span).negated(),
            forward => {
                let problem = match comparison_named(forward) {
                    Some(_) => format!("'{}' not supported between instances of", methods.symbol),
                    None => format!("unsupported operand type(s) for {}:", methods.symbol),
                };
                let args = vec![self.text(&problem, span), self.type_name(left), self.type_name(right)];
                self.call_hook(Hook::RaiseBadOperands, args, span)
            }
        }
    }

    /// Whether `right` is asked before `left`: its class is a subclass of the other's, and has the method.
    pub fn goes_first(&mut self, left: &Expr, name: &str, right: &Expr) -> Expr {
        let span = left.span;
        let extends_built_in = self.program.mixed_in_type(right.ty) == Some(left.ty)
            || self.program.flavor(right.ty) == Some(Flavor::NamedTuple)
                && (matches!(self.program.types[left.ty], Type::Tuple(_))
                    || self.program.is_hook(left.ty, Hook::Tuple));
        let is_sequence_extended = name == "__radd__" && self.program.is_hook(left.ty, Hook::List);
        if extends_built_in || is_sequence_extended && self.program.defines_own(right.ty, name) {
            return Expr::bool(self.program.defines_own(right.ty, name), span);
        }
        let members = self.program.types.members(right.ty);
        let is_open = self.program.types.is_dynamic(left.ty);
        let mut askers = match self.program.types.class_of(left.ty) {
            Some(class) => self.decls.descendants(class),
            None if is_open => self
                .decls
                .classes
                .ids()
                .filter(|&class| !self.decls.classes[class].bases.is_empty())
                .collect(),
            None => Vec::new(),
        };
        askers.retain(|&class| {
            self.reflects(class, name)
                && members.iter().any(|&member| self.program.may_be_instance(member, class))
        });
        if askers.is_empty() {
            return Expr::bool(false, span);
        }
        if self.is_polymorphic(left) {
            let args = vec![right.clone().into()];
            return self.dispatch(left.clone(), Action::Yields(name.into()), args, Ty::BOOL, span);
        }
        self.per_member(right.clone(), |this, right| {
            let tests = askers.iter().filter(|&&class| this.program.may_be_instance(right.ty, class));
            let tests = tests.map(|&class| right.clone().then_apply(Op::Test(Test::Class(class)), Ty::BOOL));
            tests.fold(Expr::bool(false, span), Expr::or)
        })
    }

    /// For a comparison a subclass is asked first even if it only inherits the method.
    fn reflects(&self, class: ClassId, name: &str) -> bool {
        let depth = if comparison_named(name).is_some() { usize::MAX } else { 1 };
        self.decls.lineage(class).take(depth).any(|id| {
            let has = |name| self.decls.classes[id].members.contains_key(name);
            let is_derived =
                || self.decls.classes[id].mixins.iter().any(|&it| self.decls.is_total_ordering(it));
            !self.decls.is_library(self.decls.classes[id].module)
                && match comparison_named(name) {
                    _ if has(name) => true,
                    Some(_) if matches!(name, "__eq__" | "__ne__") => has("__eq__"),
                    Some(_) => is_derived(),
                    None => false,
                }
        })
    }
}
