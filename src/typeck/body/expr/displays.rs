//! Tuples, lists, sets and dicts written out or by comprehension.

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::program::Retry;
use crate::typeck::report::Report;

/// A longer tuple of one type is a table, and is better on the heap than in registers.
const LONGEST_FIXED_TUPLE: usize = 12;
/// A longer display is filled by calls that are not inlined.
const LONGEST_INLINE_DISPLAY: usize = 4;
/// CPython makes the table for a display of so many keys in one step, which decides when it next grows.
const PRESIZED_DICTS: std::ops::Range<usize> = 6..16;

/// Values to add, or a collection whose items are all to be added.
enum Part {
    Items(Vec<Expr>),
    Spread(Expr),
}

impl<'a> Body<'_, 'a> {
    pub fn tuple_of(&mut self, items: Vec<Expr>, span: Span) -> Expr {
        let types = items.iter().map(|item| if item.ty == Ty::NEVER { Ty::EMPTY } else { item.ty });
        let ty = if items.iter().any(|item| item.ty == Ty::ERROR) {
            Ty::ERROR
        } else {
            self.program.types.tuple(types)
        };
        match self.program.size_error(ty, span) {
            Some(error) => self.report(error),
            None => Expr::apply(Op::Tuple, items, ty, span),
        }
    }

    /// Evaluates a fixed tuple or NamedTuple in `steps`, and gives its items.
    pub fn tuple_items(&mut self, tuple: Expr, steps: &mut Vec<Expr>) -> Vec<Expr> {
        let tuple = self.as_plain_tuple(tuple);
        if let Kind::Apply(Op::Tuple, items) = tuple.kind {
            return items.into_iter().map(|item| self.hold(item, steps)).collect();
        }
        let tuple = self.hold(tuple, steps);
        self.program
            .types
            .parts(tuple.ty)
            .into_iter()
            .enumerate()
            .map(|(at, ty)| self.keyword_text(tuple.clone().then_apply(Op::Element(at), ty)))
            .collect()
    }

    /// The name of a keyword argument as a str; anything else unchanged.
    pub(super) fn keyword_text(&mut self, value: Expr) -> Expr {
        match self.program.types[value.ty].clone() {
            Type::Keyword(name) => self.text(&name, value.span),
            _ => value,
        }
    }

    /// What the items of a generator should be, where an iterable is wanted.
    pub fn item_hint(&self, hint: Ty) -> Option<Ty> {
        let protocol = self
            .program
            .types
            .members(hint)
            .into_iter()
            .find(|&member| matches!(self.program.types[member], Type::Protocol(..)))?;
        // Only a container gains from it. A number would be converted, which a protocol does not ask for.
        self.program
            .types
            .parts(protocol)
            .first()
            .copied()
            .filter(|&item| !self.program.types.parts(item).is_empty() && !self.program.types.is_union(item))
    }

    /// What the hint says of each type argument of a library class.
    fn argument_hints(&mut self, class: Hook, count: usize, hint: Option<Ty>) -> Vec<Option<Ty>> {
        let is_dynamic =
            self.program.facts.retry == Some(Retry::Dynamic) && self.is_permissive() && class != Hook::Tuple;
        let hint = hint.or(is_dynamic.then_some(self.program.types.any));
        let options = hint.map(|hint| self.program.types.members(hint)).unwrap_or_default();
        match options.iter().find_map(|&option| self.program.as_hook(option, class)) {
            Some(args) => args.into_iter().map(|arg| Some(arg).filter(|arg| !arg.is_void())).collect(),
            // Keys keep their own type, which is nearly always `str`.
            None if hint == Some(Ty::ANY) && count == 2 => vec![None, hint],
            None if hint.is_some_and(|hint| self.program.is_any(hint)) => vec![hint; count],
            None => vec![hint.and_then(|hint| self.item_hint(hint)).filter(|_| count == 1); count],
        }
    }

    pub(super) fn tuple_display(&mut self, nodes: &'a [ast::Expr], hint: Option<Ty>, span: Span) -> Expr {
        let is_shape = |&option: &Ty| matches!(&self.program.types[option], Type::Tuple(items) if items.len() == nodes.len());
        let shape = hint
            .and_then(|hint| self.program.types.members(hint).into_iter().find(is_shape))
            .map(|shape| self.program.types.parts(shape));
        let uniform = self.argument_hints(Hook::Tuple, 1, hint)[0];
        let parts = self.parts(nodes, |at| shape.as_ref().map(|items| items[at]).or(uniform));
        let is_fixed = |part: &Part| !matches!(part, Part::Spread(items) if !matches!(self.program.types[items.ty], Type::Tuple(_)));
        if !parts.iter().all(is_fixed) {
            let list = self.fill(Hook::List, parts, &[uniform], span);
            let ty = self.program.hook_type(Hook::Tuple, &self.program.types.parts(list.ty));
            return if list.ty == Ty::ERROR { list } else { self.construct(ty, vec![list], span) };
        }
        let (items, steps) = self.flattened(parts, nodes.iter().any(ast::Expr::is_starred_expr));
        if items.len() > LONGEST_FIXED_TUPLE && shape.is_none() && !self.program.is_c_type_value(items[0].ty)
        {
            let item = self.item_type(&items.iter().collect::<Vec<_>>(), uniform);
            if !self.program.types.is_union(item) && item != Ty::ERROR {
                let ty = self.program.hook_type(Hook::Tuple, &[item]);
                return self.display_of(ty, items, span).after(steps);
            }
        }
        self.tuple_of(items, span).after(steps)
    }

    fn parts(&mut self, nodes: &'a [ast::Expr], hint: impl Fn(usize) -> Option<Ty>) -> Vec<Part> {
        let part = |(at, node): (usize, &'a ast::Expr)| match node {
            ast::Expr::Starred(spread) => {
                let items = self.expr(&spread.value, None);
                let items = self.c_type_list_items(items);
                let items = self.iterable(items, "Value after * must be an iterable, not {}");
                let items = self.as_plain_tuple(items);
                Part::Spread(self.as_iterable(items))
            }
            _ => Part::Items(vec![self.expr(node, hint(at))]),
        };
        nodes.iter().enumerate().map(part).collect()
    }

    pub(super) fn collection_display(
        &mut self,
        class: Hook,
        nodes: &'a [ast::Expr],
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let hints = self.argument_hints(class, 1, hint);
        let parts = self.parts(nodes, |_| hints[0]);
        if class == Hook::List && hints[0].is_none() && self.lists_c_types(&parts) {
            let (items, steps) = self.flattened(parts, true);
            return self.c_type_list(items, span).after(steps);
        }
        self.fill(class, parts, &hints, span)
    }

    fn lists_c_types(&mut self, parts: &[Part]) -> bool {
        let types_of = |part: &Part| match part {
            Part::Items(values) => vec![values[0].ty],
            Part::Spread(items) if let Type::Tuple(types) = &self.program.types[items.ty] => types.to_vec(),
            Part::Spread(_) => vec![Ty::ERROR],
        };
        self.decls.uses_ctypes() && self.are_c_types(parts.iter().flat_map(types_of).collect())
    }

    /// The values of parts whose spreads are all fixed tuples, and what must run first.
    fn flattened(&mut self, parts: Vec<Part>, has_spread: bool) -> (Vec<Expr>, Vec<Expr>) {
        let (mut items, mut steps) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Items(values) if has_spread => {
                    items.extend(values.into_iter().map(|value| self.hold(value, &mut steps)));
                }
                Part::Items(values) => items.extend(values),
                Part::Spread(tuple) => items.extend(self.tuple_items(tuple, &mut steps)),
            }
        }
        (items, steps)
    }

    pub(super) fn dict_display(&mut self, node: &'a ast::ExprDict, hint: Option<Ty>, span: Span) -> Expr {
        let options = hint.map(|hint| self.program.types.members(hint)).unwrap_or_default();
        if let Some(typed) = self.typed_dict_for(node, options) {
            return self.typed_dict_display(node, typed, span);
        }
        let hints = self.argument_hints(Hook::Dict, 2, hint);
        let part = |item: &'a ast::DictItem| match &item.key {
            Some(key) => Part::Items(vec![self.expr(key, hints[0]), self.expr(&item.value, hints[1])]),
            None => {
                let mapping = self.expr(&item.value, hint);
                Part::Spread(self.having_method(mapping, &["keys"], "'{}' object is not a mapping"))
            }
        };
        let parts = node.items.iter().map(part).collect();
        self.fill(Hook::Dict, parts, &hints, span)
    }

    /// Stand-ins for what a spread collection adds: its items, or its keys and values.
    fn spread_samples(&mut self, items: &Expr, count: usize) -> Vec<Expr> {
        let types = match count {
            _ if items.ty.is_void() => vec![Some(items.ty); count],
            1 => vec![self.program.element_type(items.ty)],
            _ => {
                let mapping = self.decls.hook_class(Hook::Mapping);
                self.program.protocol_arguments(items.ty, mapping)
            }
        };
        let sample = |ty: Option<Ty>| match ty {
            Some(ty) => Expr::zero(ty, items.span),
            None => self.error(
                Code::BadOperand,
                items.span,
                format!("`{}` cannot be unpacked here", self.program.show(items.ty)),
            ),
        };
        types.into_iter().map(sample).collect()
    }

    fn fill(&mut self, class: Hook, parts: Vec<Part>, hints: &[Option<Ty>], span: Span) -> Expr {
        let samples: Vec<_> = parts
            .iter()
            .map(|part| {
                if let Part::Spread(items) = part {
                    self.spread_samples(items, hints.len())
                } else {
                    Vec::new()
                }
            })
            .collect();
        let column = |at: usize| {
            let values = parts
                .iter()
                .zip(&samples)
                .map(|(part, sample)| if let Part::Items(values) = part { &values[at] } else { &sample[at] });
            self.item_type(&values.collect::<Vec<_>>(), hints[at])
        };
        let args: Vec<_> = (0..hints.len()).map(column).collect();
        let ty = self.program.hook_type(class, &args);
        if ty == Ty::ERROR {
            return Expr::error(span);
        }
        if samples.iter().all(Vec::is_empty) {
            let items = parts
                .into_iter()
                .flat_map(|part| if let Part::Items(values) = part { values } else { Vec::new() });
            return self.display_of(ty, items.collect(), span);
        }
        let (empty, mut steps) = (self.empty(ty, 0, span), Vec::new());
        let container = self.hold(empty, &mut steps);
        for part in parts {
            let step = match part {
                Part::Items(values) => self.add_to(container.clone(), values, span),
                Part::Spread(items) => self.method(
                    container.clone(),
                    if class == Hook::List { "extend" } else { "update" },
                    vec![items],
                    span,
                ),
            };
            steps.push(step);
        }
        container.after(steps)
    }

    pub(super) fn empty(&mut self, ty: Ty, capacity: usize, span: Span) -> Expr {
        if !self.program.is_hook(ty, Hook::List) {
            return self.construct(ty, Vec::new(), span);
        }
        let class = self.type_value(ty, span);
        self.library_method(class, "_with_capacity", vec![Expr::int(capacity as i128, span)], span)
    }

    fn add_to(&mut self, container: Expr, values: Vec<Expr>, span: Span) -> Expr {
        let name = match values.len() {
            2 => "__setitem__",
            _ if self.program.is_hook(container.ty, Hook::List) => "append",
            _ => "add",
        };
        self.method(container, name, values, span)
    }

    /// A tuple, list, set or dict of these items; a dict's keys and values alternate.
    pub fn display_of(&mut self, ty: Ty, items: Vec<Expr>, span: Span) -> Expr {
        let wanted = self.program.types.parts(ty);
        let is_presized = self.program.is_hook(ty, Hook::Dict) && PRESIZED_DICTS.contains(&(items.len() / 2));
        let is_general =
            is_presized && items.iter().step_by(2).any(|key| !self.program.is_hook(key.ty, Hook::Str));
        let items: Vec<_> =
            items.into_iter().zip(wanted.iter().cycle()).map(|(item, &ty)| self.coerce(item, ty)).collect();
        if matches!(self.program.types[ty], Type::Tuple(_)) {
            return Expr::apply(Op::Tuple, items, ty, span);
        }
        if self.program.is_hook(ty, Hook::Tuple) {
            let gathering = if items.len() > LONGEST_INLINE_DISPLAY {
                self.program.hook_type(Hook::List, &wanted)
            } else {
                self.program.types.tuple(vec![wanted[0]; items.len()])
            };
            let gathered = self.display_of(gathering, items, span);
            return self.construct(ty, vec![gathered], span);
        }
        let container = if is_presized {
            let (class, count) = (self.type_value(ty, span), Expr::int(items.len() as i128 / 2, span));
            self.library_method(class, "_presized", vec![count, Expr::bool(is_general, span)], span)
        } else {
            self.empty(ty, items.len(), span)
        };
        let mut steps = Vec::new();
        if !items.is_empty() {
            let stand_ins = [ty].iter().chain(&wanted).map(|&ty| Expr::zero(ty, span)).collect();
            let hook =
                if items.len() > LONGEST_INLINE_DISPLAY { Hook::FillLongDisplay } else { Hook::FillDisplay };
            let Kind::Apply(Op::Call(add), _) = self.call_hook(hook, stand_ins, span).last().kind else {
                return Expr::error(span);
            };
            let mut items = items.into_iter().peekable();
            while items.peek().is_some() {
                steps.push((add, items.by_ref().take(wanted.len()).collect()));
            }
        }
        Expr::new(Kind::Display(Box::new(container), steps), ty, span)
    }

    /// A comprehension of `elements`: one, or a key and a value.
    pub fn collect(
        &mut self,
        class: Hook,
        clauses: &'a [ast::Comprehension],
        elements: &[&'a ast::Expr],
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let hints = self.argument_hints(class, elements.len(), hint);
        let result = self.temporary(Ty::NEVER);
        let loops = self.comprehension(clauses, None, |this| {
            let values: Vec<_> =
                elements.iter().zip(&hints).map(|(element, &hint)| this.expr(element, hint)).collect();
            if this.frame.hints.contains_key(&span) {
                values
                    .iter()
                    .zip(&hints)
                    .for_each(|(value, hint)| hint.iter().for_each(|&ty| this.refine(value, ty)));
            }
            let args: Vec<_> =
                values.iter().zip(&hints).map(|(value, &hint)| this.item_type(&[value], hint)).collect();
            let ty = this.program.hook_type(class, &args);
            this.frame.locals[result].ty = ty;
            this.add_to(Expr::new(Kind::Local(result), ty, span), values, span)
        });
        if self.frame.locals[result].ty == Ty::NEVER {
            let args: Vec<_> = hints.iter().map(|hint| hint.unwrap_or(Ty::EMPTY)).collect();
            self.frame.locals[result].ty = self.program.hook_type(class, &args);
        }
        let ty = self.frame.locals[result].ty;
        if ty == Ty::ERROR {
            return Expr::error(span);
        }
        Expr::new(Kind::Local(result), ty, span).after(vec![self.empty(ty, 0, span).store_in(result), loops])
    }
}
