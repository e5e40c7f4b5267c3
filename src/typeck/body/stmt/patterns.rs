//! `match`. A pattern is a test that binds its names as it goes; the flow it leaves is that of a match.

use ruff_python_ast::{self as ast, CmpOp, Pattern};
use ruff_text_size::Ranged;

use crate::diagnostics::{Code, Span};
use crate::tree::types::{Name, Ty, Type};
use crate::tree::{Expr, Op, Test};
use crate::typeck::body::expr::Split;
use crate::typeck::body::{Body, Flow};
use crate::typeck::declare::{Flavor, Hook, Member};
use crate::typeck::program::Found;
use crate::typeck::report::Report;

/// A test that always passes, after some steps.
fn doing(steps: Vec<Expr>, span: Span) -> Expr {
    Expr::bool(true, span).after(steps)
}

/// A test of a value whose type says nothing of the outcome.
fn refutable(test: Expr, value: &Expr) -> Split {
    let (yes, no) = match test.known_truth() {
        Some(true) => (value.ty, Ty::NEVER),
        Some(false) => (Ty::NEVER, value.ty),
        None => (value.ty, value.ty),
    };
    Split { test, yes, no }
}

impl<'a> Body<'_, 'a> {
    pub(super) fn match_statement(&mut self, node: &'a ast::StmtMatch) -> Expr {
        let (span, matched, mut steps) = (self.span(node), self.label(), Vec::new());
        let subject = self.expr(&node.subject, None);
        let subject = self.hold(subject, &mut steps);
        let (mut remaining, mut tried, mut after) = (subject.ty, Ty::NEVER, Flow::default());
        // A case that assigns the subject's variable leaves it no longer the subject.
        let mut names = node.cases.iter().flat_map(|case| self.scopes().written_in(case.pattern.range()));
        let place = Some(&*node.subject)
            .filter(|place| place.as_name_expr().is_none_or(|name| !names.any(|written| written == name.id)));
        for case in &node.cases {
            if !self.is_reached() {
                break;
            }
            let (split, mut missed) =
                self.watching(|this| this.pattern(&case.pattern, &subject.clone().convert(remaining)));
            let mut hit = if split.yes == Ty::NEVER { Flow::default() } else { self.take_flow() };
            place.iter().for_each(|place| self.narrow(&mut hit, place, split.yes));
            tried = self.program.union(&[tried, split.yes]);
            let mut test = split.test;
            self.set_flow(hit);
            match case.guard.as_ref().filter(|_| self.is_reached()) {
                Some(guard) => {
                    let condition = self.condition(guard);
                    (test, missed) = (test.and(condition.value), self.joined(missed, condition.no));
                    self.set_flow(condition.yes);
                }
                None => remaining = split.no,
            }
            let body = if self.is_reached() { self.block(&case.body) } else { self.sealed(Expr::none(span)) };
            steps.push(Expr::when(test, Expr::leave(matched, span).after(vec![body])));
            let end = self.take_flow();
            after = self.joined(after, end);
            place.iter().for_each(|place| self.narrow(&mut missed, place, remaining));
            self.set_flow(if remaining == Ty::NEVER { Flow::default() } else { missed });
        }
        let cases = self.sealed(Expr::statements(steps, span));
        // Only a type that no case even tries is sure to fall through.
        self.frame.flow.is_doubtful = self
            .program
            .types
            .members(remaining)
            .into_iter()
            .all(|member| self.program.intersection(member, tried) != Ty::NEVER);
        self.join_flow(after);
        cases.labeled(matched)
    }

    /// `value` is held.
    fn pattern(&mut self, pattern: &'a Pattern, value: &Expr) -> Split {
        let span = self.span(pattern);
        match pattern {
            Pattern::MatchAs(named) => {
                let split = named
                    .pattern
                    .as_ref()
                    .map_or(Split::always(true, value), |inner| self.pattern(inner, value));
                let bind = named
                    .name
                    .iter()
                    .filter(|_| split.yes != Ty::NEVER)
                    .map(|name| self.assign_name(name, value.clone().convert(split.yes), span));
                Split { test: split.test.and(doing(bind.collect(), span)), ..split }
            }
            Pattern::MatchOr(options) => self.alternatives(&options.patterns, value),
            Pattern::MatchSingleton(ast::PatternMatchSingleton { value: ast::Singleton::None, .. }) => {
                self.split_none(value)
            }
            _ if value.ty.is_void() => {
                let names = self.scopes().written_in(pattern.range());
                let bind = names.map(|name| self.assign_name(name, value.clone(), span)).collect();
                Split { test: Expr::zero(Ty::BOOL, span).after(bind), yes: value.ty, no: value.ty }
            }
            Pattern::MatchClass(class) => self.class_pattern(class, value),
            _ => self.each_member(value, |this, member| this.shape_pattern(pattern, &member, span)),
        }
    }

    /// Tries each member from the same flow, and joins the flows of those that can match.
    fn each_member(&mut self, value: &Expr, mut attempt: impl FnMut(&mut Self, Expr) -> Split) -> Split {
        let (start, mut matches) = (self.flow(), Flow::default());
        let split = self.split_members(value, |this, member| {
            this.set_flow(start.clone());
            let split = attempt(this, member);
            let end = if split.yes == Ty::NEVER { Flow::default() } else { this.take_flow() };
            matches = this.joined(std::mem::take(&mut matches), end);
            split
        });
        self.set_flow(if matches.is_reached { matches } else { start });
        split
    }

    fn alternatives(&mut self, options: &'a [Pattern], value: &Expr) -> Split {
        let (start, mut matches) = (self.flow(), Flow::default());
        let mut whole = Split::always(false, value);
        for option in options {
            if whole.no != Ty::NEVER {
                self.set_flow(start.clone());
                let part = self.pattern(option, &value.clone().convert(whole.no));
                let end = if part.yes == Ty::NEVER { Flow::default() } else { self.take_flow() };
                matches = self.joined(matches, end);
                whole = Split {
                    test: whole.test.or(part.test),
                    yes: self.program.union(&[whole.yes, part.yes]),
                    no: part.no,
                };
            }
        }
        self.set_flow(if matches.is_reached { matches } else { start });
        whole
    }

    /// Every pattern on its own value, which is evaluated only if those before it matched.
    fn all_of(&mut self, mut test: Expr, parts: impl IntoIterator<Item = (&'a Pattern, Expr)>) -> Expr {
        for (pattern, part) in parts {
            if test.known_truth() != Some(false) {
                let mut steps = Vec::new();
                let part = self.hold(part, &mut steps);
                let split = self.pattern(pattern, &part);
                let passes = match (split.yes, split.no) {
                    (Ty::NEVER, _) => Expr::bool(false, part.span),
                    (_, Ty::NEVER) => doing(vec![split.test], part.span),
                    _ => split.test,
                };
                test = test.and(passes.after(steps));
            }
        }
        test
    }

    fn shape_pattern(&mut self, pattern: &'a Pattern, value: &Expr, span: Span) -> Split {
        let is_opaque = value.ty == Ty::OBJECT || self.program.is_hook(value.ty, Hook::PyObject);
        let test = match pattern {
            Pattern::MatchValue(constant) => {
                let constant = self.expr(&constant.value, None);
                self.compare(CmpOp::Eq, value.clone(), constant, span)
            }
            Pattern::MatchSingleton(constant) => self.compare(
                CmpOp::Is,
                value.clone(),
                Expr::bool(constant.value == ast::Singleton::True, span),
                span,
            ),
            _ if is_opaque => {
                self.unsupported(span, &format!("this pattern on `{}`", self.program.show(value.ty)))
            }
            Pattern::MatchSequence(sequence) if value.ty == Ty::ANY => {
                let is_sequence = self.is_any_shaped(value, Hook::Sequence);
                is_sequence.and(self.sequence_pattern(&sequence.patterns, value, span))
            }
            Pattern::MatchMapping(mapping) if value.ty == Ty::ANY => {
                let is_mapping = self.is_any_shaped(value, Hook::Mapping);
                is_mapping.and(self.mapping_pattern(mapping, value, span))
            }
            Pattern::MatchSequence(sequence) => self.sequence_pattern(&sequence.patterns, value, span),
            Pattern::MatchMapping(mapping) => self.mapping_pattern(mapping, value, span),
            Pattern::MatchStar(star) => doing(
                star.name.iter().map(|name| self.assign_name(name, value.clone(), span)).collect(),
                span,
            ),
            _ => Expr::error(span),
        };
        refutable(test, value)
    }

    /// `None` where the value's declared type does not tell. An `Any` has been tested.
    fn is_abstract_instance(&mut self, value: &Expr, protocol: Hook) -> Option<bool> {
        let protocol = self.decls.hook_class(protocol);
        let is_other_kind = [Hook::Sequence, Hook::Mapping, Hook::AbstractSet]
            .map(|hook| self.decls.hook_class(hook))
            .into_iter()
            .any(|kind| {
                kind != protocol
                    && self.program.types.is_dynamic(value.ty)
                    && self.program.satisfies(value.ty, kind)
            });
        if value.ty == Ty::ANY {
            Some(true)
        } else if is_other_kind {
            Some(false)
        } else {
            self.known_to_satisfy(value, protocol)
        }
    }

    fn sequence_pattern(&mut self, patterns: &'a [Pattern], value: &Expr, span: Span) -> Expr {
        let star = patterns.iter().position(Pattern::is_match_star);
        let least = Expr::int((patterns.len() - usize::from(star.is_some())) as i128, span);
        let is_text = [Hook::Str, Hook::Bytes, Hook::Bytearray].map(|hook| self.program.hook_type(hook, &[]));
        let plain = self.program.mixed_in_type(value.ty).unwrap_or(value.ty);
        let Some(is_sequence) = self.is_abstract_instance(value, Hook::Sequence) else {
            return self.unsupported(span, &format!("this pattern on `{}`", self.program.show(value.ty)));
        };
        let is_sequence = is_sequence && !is_text.contains(&plain);
        let length = match self.program.types[value.ty].clone() {
            Type::Tuple(items) => Expr::int(items.len() as i128, span),
            _ if self.program.flavor(value.ty) == Some(Flavor::NamedTuple) => {
                Expr::int(self.program.record_fields(value.ty, "init").len() as i128, span)
            }
            _ if is_sequence => self.method(value.clone(), "__len__", Vec::new(), span),
            _ => return Expr::bool(false, span),
        };
        let mut fits = self.compare(if star.is_some() { CmpOp::GtE } else { CmpOp::Eq }, length, least, span);
        for text in is_text.into_iter().filter(|_| self.program.types.is_dynamic(value.ty)) {
            fits = value.clone().then_apply(Op::Test(Test::Exactly(text)), Ty::BOOL).negated().and(fits);
        }
        if fits.known_truth() == Some(false) {
            return fits;
        }
        let mut steps = Vec::new();
        let is_star_named = |at: usize| patterns[at].as_match_star().is_some_and(|star| star.name.is_some());
        let items = if star.is_some_and(is_star_named) {
            self.unpacked(value.clone(), patterns.len(), star, &mut steps, span)
        } else {
            let index = |at: usize| {
                at as i128 - if star.is_some_and(|star| at > star) { patterns.len() as i128 } else { 0 }
            };
            let item = |at| {
                if star == Some(at) {
                    Expr::none(span)
                } else {
                    self.item(value.clone(), vec![Expr::int(index(at), span)], span)
                }
            };
            (0..patterns.len()).map(item).collect()
        };
        self.all_of(fits.and(doing(steps, span)), patterns.iter().zip(items))
    }

    fn mapping_pattern(&mut self, pattern: &'a ast::PatternMatchMapping, value: &Expr, span: Span) -> Expr {
        match self.is_abstract_instance(value, Hook::Mapping) {
            Some(true) => {}
            Some(false) => return Expr::bool(false, span),
            None => {
                return self.unsupported(span, &format!("this pattern on `{}`", self.program.show(value.ty)));
            }
        }
        let (mut test, mut parts, mut keys) = (Expr::bool(true, span), Vec::new(), Vec::new());
        for (key, inner) in pattern.keys.iter().zip(&pattern.patterns) {
            let key = self.expr(key, None);
            if !self.accepts(value, "__getitem__", &[&key]) {
                return Expr::bool(false, span);
            }
            test = test.and(self.compare(CmpOp::In, key.clone(), value.clone(), span));
            parts.push((inner, self.item(value.clone(), vec![key.clone()], span)));
            keys.push(key);
        }
        let test = self.all_of(test, parts);
        let Some(name) = &pattern.rest else { return test };
        let keys = self.tuple_of(keys, span);
        let rest = self.call_hook(Hook::WithoutKeys, vec![value.clone(), keys], span);
        test.and(doing(vec![self.assign_name(name, rest, span)], span))
    }

    fn class_pattern(&mut self, pattern: &'a ast::PatternMatchClass, value: &Expr) -> Split {
        let (span, class) = (self.span(pattern), self.expr(&pattern.cls, None));
        let instance = self.split_instance(value, &class);
        if instance.yes == Ty::NEVER
            || pattern.arguments.patterns.is_empty() && pattern.arguments.keywords.is_empty()
        {
            return instance;
        }
        let narrowed = value.clone().convert(instance.yes);
        let attributes = |this: &mut Self, object: Expr| {
            let names = this.positional_attributes(object.ty, &class);
            let mut parts = Vec::new();
            for (at, inner) in pattern.arguments.patterns.iter().enumerate() {
                let part = match names.as_ref().map(|names| names.get(at)) {
                    Some(Some(name)) => this.attribute(object.clone(), (name, span)),
                    None if at == 0 => object.clone(),
                    _ => this.error(
                        Code::BadArguments,
                        span,
                        format!("`{}` takes fewer positional patterns", this.program.show(object.ty)),
                    ),
                };
                parts.push((inner, part));
            }
            for keyword in &pattern.arguments.keywords {
                parts.push((
                    &keyword.pattern,
                    this.attribute(object.clone(), (&keyword.attr, this.span(&keyword.attr))),
                ));
            }
            // Every attribute is read before any is matched.
            let mut steps = Vec::new();
            let parts: Vec<_> =
                parts.into_iter().map(|(inner, part)| (inner, this.hold(part, &mut steps))).collect();
            refutable(this.all_of(doing(steps, span), parts), &object)
        };
        let inner = if narrowed.ty == Ty::ERROR {
            attributes(self, narrowed)
        } else {
            self.each_member(&narrowed, attributes)
        };
        Split {
            test: instance.test.and(inner.test),
            yes: inner.yes,
            no: self.program.union(&[instance.no, inner.no]),
        }
    }

    /// `__match_args__`; `None` for a built-in type, whose one pattern is of the value itself.
    fn positional_attributes(&mut self, ty: Ty, class: &Expr) -> Option<Vec<Name>> {
        let named = Some(self.program.denoted_type(class.ty))
            .filter(|&named| self.program.types.class_of(named).is_some())
            .unwrap_or(ty);
        let id = self
            .program
            .types
            .class_of(named)
            .filter(|&id| !self.decls.is_library(self.decls.classes[id].module))?;
        if let Some(Found { member: Member::Value(global), .. }) = self.find_member(named, "__match_args__") {
            let items =
                self.program.global(global).value.and_then(ast::Expr::as_tuple_expr).into_iter().flatten();
            return Some(
                items.filter_map(|item| Some(item.as_string_literal_expr()?.value.to_str().into())).collect(),
            );
        }
        let fields = self.decls.listed_fields(id).into_iter().map(|(_, field)| field);
        Some(
            fields
                .filter(|field| field.is_used_for("init") && !field.is_keyword_only)
                .map(|field| field.name)
                .collect(),
        )
    }
}
