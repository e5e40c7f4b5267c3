//! Operations that are sure to fail, in a program that may mean them to. They raise what CPython raises, where
//! elsewhere they are errors at compile time.
//!
//! A program means one to fail if it has a handler for that exception round it, or round the call that leads to it.
//! A branch of a function that is called with several classes may also be meant for only some of them.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Body;
use crate::diagnostics::Span;
use crate::resolve::scopes::range_of;
use crate::resolve::top_level_flag;
use crate::syntax::walk_all;
use crate::tree::types::{DefId, InstanceId, Ty, Type};
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::program::{Action, Dispatch, Fact, Source};

/// A handler further up the calls than this is not looked for.
const FURTHEST_CALLER: usize = 12;

/// The classes of which postc has every operation, grouped as they mix under CPython.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    None,
    Number,
    Text,
    Bytes,
    List,
    Tuple,
    Set,
    Dict,
    Own,
}

/// Whether a handler that names the exception, or a manager that is given it, surrounds the place.
fn is_guarded(code: &[Stmt], place: TextRange, exception: &str) -> bool {
    let names =
        |expr: &ast::Expr| ast::helpers::any_over_expr(expr, &|it| top_level_flag(it) == Some(exception));
    let mut is_found = false;
    let look = |statement: &Stmt| {
        is_found |= match statement {
            Stmt::Try(node) if range_of(&node.body).contains_range(place) => {
                let mut classes =
                    node.handlers.iter().filter_map(|it| it.as_except_handler()?.type_.as_deref());
                let is_bare =
                    |it: &ast::ExceptHandler| it.as_except_handler().is_some_and(|it| it.type_.is_none());
                classes.any(names) || exception == "BaseException" && node.handlers.iter().any(is_bare)
            }
            Stmt::With(node) if range_of(&node.body).contains_range(place) => {
                node.items.iter().any(|item| names(&item.context_expr))
            }
            _ => false,
        }
    };
    let around = code.iter().find(|statement| statement.range().contains_range(place));
    walk_all(around.map_or(&[], std::slice::from_ref), look, |_| false);
    is_found
}

/// Whether a call of the function may end without reaching the place.
fn is_conditional(body: &[Stmt], place: TextRange) -> bool {
    let mut is_found = false;
    let earlier = &body[..body.partition_point(|it| it.start() <= place.start())];
    let leaves = |statement: &Stmt| {
        let is_around = statement.range().contains_range(place);
        is_found |= match statement {
            Stmt::Return(_) | Stmt::Raise(_) => statement.end() < place.start(),
            Stmt::If(node) => is_around && node.test.end() < place.start(),
            Stmt::Match(node) => is_around && node.subject.end() < place.start(),
            _ => false,
        }
    };
    let mut is_chosen = false;
    walk_all(earlier, leaves, |expr| {
        is_chosen |= (expr.is_if_expr() || expr.is_bool_op_expr()) && expr.range().contains_range(place);
        true
    });
    is_found || is_chosen
}

fn range(span: Span) -> TextRange {
    TextRange::new(span.start.into(), span.end.into())
}

impl Body<'_, '_> {
    pub fn family(&mut self, ty: Ty) -> Option<Family> {
        let classes = [
            (Hook::Complex, Family::Number),
            (Hook::Str, Family::Text),
            (Hook::Bytes, Family::Bytes),
            (Hook::Bytearray, Family::Bytes),
            (Hook::List, Family::List),
            (Hook::Tuple, Family::Tuple),
            (Hook::Set, Family::Set),
            (Hook::Dict, Family::Dict),
        ];
        match self.program.types[ty] {
            Type::None => Some(Family::None),
            Type::Tuple(_) => Some(Family::Tuple),
            _ if matches!(ty, Ty::BOOL | Ty::INT | Ty::FLOAT) => Some(Family::Number),
            _ if self.program.is_own_class(ty) => {
                let is_plain = matches!(self.program.flavor(ty), Some(Flavor::Plain | Flavor::Dataclass))
                    && self.program.mixed_in_type(ty).is_none();
                let bases = self.program.ancestry(ty);
                (is_plain && bases.into_iter().all(|it| self.program.is_own_class(it))).then_some(Family::Own)
            }
            _ => classes.into_iter().find(|&(hook, _)| self.program.is_hook(ty, hook)).map(|found| found.1),
        }
    }

    /// Whether an operation that fails with this exception is left for the run time.
    pub fn may_fail(&mut self, exception: &str, span: Span) -> bool {
        self.is_permissive() && self.frame.call_on_union == Some(span)
            || self.is_expected(exception, span)
            || self.is_for_other_classes(span)
    }

    /// The same, for one that a value of this type lacks.
    pub fn may_lack(&mut self, ty: Ty, exception: &str, span: Span) -> bool {
        self.family(ty).is_some() && self.may_fail(exception, span)
    }

    /// Whether CPython, too, has no such operator for these.
    pub fn is_never_defined(&mut self, op: &str, types: [Ty; 2]) -> bool {
        let [Some(left), Some(right)] = types.map(|ty| self.family(ty)) else { return false };
        match (left, op) {
            _ if op == "in" => matches!(right, Family::Number),
            (Family::Text | Family::Bytes, "%") => false,
            _ if op == "*" && types.iter().any(|ty| matches!(*ty, Ty::INT | Ty::BOOL)) => {
                [left, right].iter().any(|it| matches!(it, Family::Own | Family::Set | Family::Dict))
            }
            (Family::Text | Family::List | Family::Tuple, "-" | "*" | "/" | "//")
            | (Family::Set | Family::Dict, "+") => true,
            _ => left != right || left == Family::Own,
        }
    }

    pub fn is_expected(&self, exception: &str, span: Span) -> bool {
        let first_call = |id: Option<InstanceId>| self.program.instances[id?].first_call;
        let calls = std::iter::successors(first_call(self.frame.instance), |call| first_call(call.caller));
        let mut places = [span].into_iter().chain(calls.take(FURTHEST_CALLER).map(|call| call.span));
        // The dispatcher of an `Any` leaves out the types that fail.
        let is_for_any =
            matches!(self.source(), Some(Source::Dispatch(Dispatch { action: Action::Use(_), .. })));
        self.is_permissive() && !is_for_any && places.any(|place| self.is_handled(exception, place))
    }

    pub fn is_handled(&self, exception: &str, span: Span) -> bool {
        let mut modules = self.decls.own_modules().map(|module| &self.decls.modules.table[module]);
        modules.any(|module| module.file == span.file && is_guarded(&module.body, range(span), exception))
    }

    fn is_for_other_classes(&mut self, span: Span) -> bool {
        let def = self.frame.instance.and_then(|own| self.program.instances[own].def);
        def.filter(|&def| self.is_permissive() && self.decls.defs[def].infers_params()).is_some_and(|def| {
            self.decls.defs[def].node.is_some_and(|node| is_conditional(&node.body, range(span)))
                && self.program.facts.read(Fact::Polymorphic(def)).is_some()
        })
    }

    /// Notes a function that has now been called with arguments of different classes.
    pub(super) fn note_classes(&mut self, def: DefId, instance: InstanceId) {
        if self.program.facts.peek(Fact::Polymorphic(def)).is_some() {
            return;
        }
        let params = |id: InstanceId| match &self.program.instances[id].source {
            Source::Def { params, .. } => params.clone(),
            Source::Closure(call) => call.params.clone(),
            _ => Vec::new(),
        };
        let differs = |(a, b): (Ty, Ty)| {
            a != b && !a.is_void() && !b.is_void() && !self.program.is_same_container(a, b)
        };
        let own = params(instance);
        if self.program.instances.of(def).any(|other| params(other).into_iter().zip(own.clone()).any(differs))
        {
            self.program.facts.set(Fact::Polymorphic(def), Ty::NONE);
        }
    }
}
