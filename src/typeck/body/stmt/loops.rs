//! `while`, `for`, and the loops of comprehensions.

use ruff_python_ast::{self as ast, CmpOp, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashMap;

use crate::diagnostics::{Code, Span};
use crate::tree::special::Special;
use crate::tree::types::{Name, Ty, Type};
use crate::tree::{Arith, Expr, Kind, LocalId, Op};
use crate::typeck::body::{Body, Flow, Loop, Place};
use crate::typeck::declare::{Flavor, Hook, Symbol};
use crate::typeck::report::Report;

/// How a `for` gets its items.
struct Turns {
    setup: Vec<Expr>,
    iterator: Option<LocalId>,
    /// Moves to the next item, and says whether there is one.
    advance: Expr,
    item: Expr,
}

impl<'a> Body<'_, 'a> {
    /// An enum class as the tuple of its members; anything else unchanged.
    pub fn as_iterable(&mut self, value: Expr) -> Expr {
        match self.program.types[value.ty] {
            Type::Meta(class) if self.program.flavor(class) == Some(Flavor::Enum) => {
                self.enum_members(class, value.span)
            }
            _ => value,
        }
    }

    /// An iterator with `__advance__` and `__current__`.
    pub fn iterator(&mut self, items: Expr) -> Expr {
        let items = self.iterable(items, "'{}' object is not iterable");
        let items = self.arrays.receiver(self, items, "__iter__");
        let (whole, span) = (items.ty, items.span);
        self.per_member(items, |this, items| {
            let items = this.as_iterable(items);
            if items.ty.is_void() || this.has_member(items.ty, "__advance__") {
                items
            } else if ["__iter__", "__next__", "__getitem__"]
                .iter()
                .any(|name| this.has_member(items.ty, name))
            {
                this.call_hook(Hook::Iterate, vec![items], span)
            } else {
                this.error_with_hint(
                    Code::BadOperand,
                    span,
                    format!("`{}` is not iterable", this.program.show(whole)),
                    this.program.none_hint(whole),
                )
            }
        })
    }

    fn turns(&mut self, source: &'a ast::Expr, is_async: bool) -> Turns {
        if is_async {
            let items = self.expr(source, None);
            let iterator = self.async_iterator(items);
            return self.iterator_turns(iterator, true);
        }
        if let Some(counted) = self.counted_turns(source) {
            return counted;
        }
        self.arrays.iterating(self, source);
        let items = self.expr(source, None);
        let iterator = self.iterator(items);
        self.iterator_turns(iterator, false)
    }

    fn iterator_turns(&mut self, iterator: Expr, is_async: bool) -> Turns {
        let (span, mut setup) = (iterator.span, Vec::new());
        let iterator = self.hold(iterator, &mut setup);
        let held = if let Kind::Local(local) = iterator.kind { Some(local) } else { None };
        if is_async {
            let (advance, item) = self.async_turn(iterator);
            return Turns { setup, iterator: held, advance, item };
        }
        let advance = self.method(iterator.clone(), "__advance__", Vec::new(), span);
        let item = self.method(iterator, "__current__", Vec::new(), span);
        let item = if item.ty == Ty::NEVER { Expr::zero(Ty::EMPTY, span).after(vec![item]) } else { item };
        Turns { setup, iterator: held, advance: self.truth(advance), item }
    }

    /// `range` with a step of 1 or -1 is a plain counter, which cannot overflow.
    fn counted_turns(&mut self, source: &'a ast::Expr) -> Option<Turns> {
        let call = source.as_call_expr().filter(|call| {
            call.arguments.keywords.is_empty() && !call.arguments.args.iter().any(ast::Expr::is_starred_expr)
        })?;
        if self.path(&call.func) != Some(Symbol::Class(self.decls.hook_class(Hook::Range))) {
            return None;
        }
        let is_minus_one = |step: &ast::Expr| {
            let negated = step.as_unary_op_expr().filter(|unary| unary.op == ast::UnaryOp::USub);
            negated.and_then(|unary| unary.operand.as_number_literal_expr()?.value.as_int()?.as_u8())
                == Some(1)
        };
        let (start, stop, step) = match &call.arguments.args[..] {
            [stop] => (None, stop, 1),
            [start, stop] => (Some(start), stop, 1),
            [start, stop, step] if is_minus_one(step) => (Some(start), stop, -1),
            _ => return None,
        };
        let (span, counter) = (self.span(source), self.temporary(Ty::INT));
        let mut bound = |node: &'a ast::Expr| {
            let value = self.expr(node, None);
            let value =
                self.having_method(value, &["__index__"], "'{}' object cannot be interpreted as an integer");
            if self.program.is_castable(value.ty, Ty::INT) {
                self.cast_number(value, Ty::INT)
            } else {
                self.coerce(value, Ty::INT)
            }
        };
        let mut setup = vec![start.map_or(Expr::int(0, span), &mut bound).store_in(counter)];
        let stop = bound(stop);
        let (stop, current) = (self.hold(stop, &mut setup), Expr::new(Kind::Local(counter), Ty::INT, span));
        let advance = self.compare(if step > 0 { CmpOp::Lt } else { CmpOp::Gt }, current.clone(), stop, span);
        let mut stepping = Vec::new();
        let item = self.hold(current.clone(), &mut stepping);
        let add = if self.has_exact_ints() { Op::Exact(Arith::Add) } else { Op::Arith(Arith::Add) };
        stepping.push(Expr::apply(add, [current, Expr::int(step, span)], Ty::INT, span).store_in(counter));
        Some(Turns { setup, iterator: None, advance, item: item.after(stepping) })
    }

    /// `head` gives the test for another turn and the flow when it fails, and leaves the flow when it passes.
    pub(super) fn repeat(
        &mut self,
        span: Span,
        iterator: Option<LocalId>,
        head: impl FnOnce(&mut Self) -> (Expr, Flow),
        body: impl FnOnce(&mut Self) -> Expr,
        orelse: &'a [Stmt],
    ) -> Expr {
        let outer_start = self.frame.loop_start;
        self.frame.loop_start = outer_start.or(Some(span.start));
        let (assumed, exhausted) = (self.enter_loop(span), self.label());
        let (test, at_end) = head(self);
        let (body, turn) = self.turn(body);
        let back = self.take_flow();
        self.close_loop(span, &assumed, back);
        self.frame.loop_start = outer_start;
        self.set_flow(at_end);
        let orelse = self.block(orelse);
        self.join_flow(turn.breaks);
        let looping =
            Expr::statements(vec![Expr::when(test.negated(), Expr::leave(exhausted, span)), body], span)
                .repeated();
        let looping = iterator.into_iter().fold(looping.labeled(exhausted), Expr::scope_of);
        Expr::statements(vec![looping, orelse], span).labeled(turn.end)
    }

    /// One turn's body. The flow afterwards includes each `continue`.
    pub(super) fn turn(&mut self, body: impl FnOnce(&mut Self) -> Expr) -> (Expr, Loop) {
        let turn = Loop {
            end: self.label(),
            next_turn: self.label(),
            breaks: Flow::default(),
            continues: Flow::default(),
        };
        self.frame.loops.push(turn);
        let body = if self.is_reached() { body(self) } else { Expr::none(self.decls.nowhere()) };
        let mut turn = self.frame.loops.pop().expect("it was pushed above");
        self.join_flow(std::mem::take(&mut turn.continues));
        (body.labeled(turn.next_turn), turn)
    }

    pub(super) fn leave_turn(&mut self, is_break: bool, span: Span) -> Expr {
        let flow = self.take_flow();
        let Some(mut turn) = self.frame.loops.pop() else { return Expr::error(span) };
        let (flows, label) =
            if is_break { (&mut turn.breaks, turn.end) } else { (&mut turn.continues, turn.next_turn) };
        *flows = self.joined(std::mem::take(flows), flow);
        self.frame.loops.push(turn);
        Expr::leave(label, span)
    }

    pub(super) fn while_loop(&mut self, node: &'a ast::StmtWhile) -> Expr {
        let head = |this: &mut Self| {
            let condition = this.condition(&node.test);
            this.set_flow(condition.yes);
            (condition.value, condition.no)
        };
        self.repeat(self.span(node), None, head, |this| this.block(&node.body), &node.orelse)
    }

    pub(super) fn for_loop(&mut self, node: &'a ast::StmtFor) -> Expr {
        if let Some(call) =
            node.iter.as_call_expr().filter(|call| self.special(&call.func) == Some(Special::Each))
        {
            return self.unrolled(node, call);
        }
        if let Some(unrolled) = self.loop_over_symbols(node) {
            return unrolled;
        }
        let turns = self.turns(&node.iter, node.is_async);
        self.arrays.loop_targets(self, &node.iter, &node.target);
        self.for_each(self.span(node), turns, &node.target, |this| this.block(&node.body), &node.orelse)
    }

    fn for_each(
        &mut self,
        span: Span,
        turns: Turns,
        target: &'a ast::Expr,
        body: impl FnOnce(&mut Self) -> Expr,
        orelse: &'a [Stmt],
    ) -> Expr {
        let Turns { setup, iterator, advance, item } = turns;
        let body = |this: &mut Self| Expr::statements(vec![this.assign(target, item), body(this)], span);
        self.repeat(span, iterator, |this| (advance, this.flow()), body, orelse).after(setup)
    }

    fn unrolled(&mut self, node: &'a ast::StmtFor, call: &'a ast::ExprCall) -> Expr {
        let (span, mut steps, mut columns) = (self.span(node), Vec::new(), Vec::new());
        for source in &call.arguments.args {
            let tuple = self.expr(source, None);
            let tuple = self.as_plain_tuple(tuple);
            // A pack that was spread from a collection has no fixed length.
            if call.arguments.len() == 1 && self.program.is_hook(tuple.ty, Hook::Tuple) {
                let turns = self.turns(source, false);
                return self.for_each(span, turns, &node.target, |this| this.block(&node.body), &node.orelse);
            }
            if !matches!(self.program.types[tuple.ty], Type::Tuple(_)) && !tuple.ty.is_void() {
                return self.error(
                    Code::BadArguments,
                    span,
                    format!("`each()` needs fixed tuples, not `{}`", self.program.show(tuple.ty)),
                );
            }
            columns.push(self.tuple_items(tuple, &mut steps));
        }
        let turn = |at: usize| {
            let mut row: Vec<_> = columns.iter().map(|column| column[at].clone()).collect();
            (if row.len() == 1 { row.remove(0) } else { self.tuple_of(row, span) }, Vec::new())
        };
        let turns = (0..columns.iter().map(Vec::len).min().unwrap_or(0)).map(turn).collect();
        self.unroll(node, turns).after(steps)
    }

    /// Compiles the body once for each item, beside which are the variables that are then known to hold a str.
    pub fn unroll(&mut self, node: &'a ast::StmtFor, turns: Vec<(Expr, Vec<(LocalId, Name)>)>) -> Expr {
        let (span, outer, mut steps) = (self.span(node), self.frame.constant_names.len(), Vec::new());
        let (mut breaks, mut ends) = (Flow::default(), Vec::new());
        for (at, (item, constants)) in turns.into_iter().enumerate() {
            self.frame.constant_names.extend(constants);
            self.frame.turns.push(at);
            let (body, turn) = self.turn(|this| {
                Expr::statements(vec![this.assign(&node.target, item), this.block(&node.body)], span)
            });
            self.frame.turns.pop();
            self.frame.constant_names.truncate(outer);
            ends.extend(turn.breaks.is_reached.then_some(turn.end));
            breaks = self.joined(breaks, turn.breaks);
            steps.push(body);
        }
        steps.push(self.block(&node.orelse));
        self.join_flow(breaks);
        ends.into_iter().fold(Expr::statements(steps, span), Expr::labeled)
    }

    /// Runs `inner` for each item that the clauses let through. A generator is given its first iterator.
    pub fn comprehension(
        &mut self,
        clauses: &'a [ast::Comprehension],
        first: Option<Expr>,
        inner: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let turns = match first {
            Some(iterator) => self.iterator_turns(iterator, clauses[0].is_async),
            None => self.turns(&clauses[0].iter, clauses[0].is_async),
        };
        let mut names = FxHashMap::default();
        for clause in clauses {
            let start = self.span(clause).start;
            for name in self.scopes().written_in(clause.target.range()) {
                let key = (start, Name::from(name));
                let known = names.get(name).or(self.frame.comprehension_locals.get(&key)).copied();
                let local = known.unwrap_or_else(|| self.add_variable(name, None, clause.iter.end().into()));
                self.frame.flow.locals.remove(&local);
                self.frame.comprehension_locals.insert(key, local);
                names.insert(Name::from(name), local);
            }
        }
        self.frame.names.push(names);
        let mut loops = self.clause(clauses, turns, Box::new(inner));
        let mut names = Vec::from_iter(self.frame.names.pop().unwrap_or_default());
        names.sort_by_key(|&(_, local)| local);
        for (name, local) in names {
            loops = loops.scope_of(local);
            self.frame.flow.locals.remove(&local);
            self.forget(&Place::named(&name));
        }
        loops
    }

    fn clause<'f>(
        &mut self,
        clauses: &'a [ast::Comprehension],
        turns: Turns,
        inner: Box<dyn FnOnce(&mut Self) -> Expr + 'f>,
    ) -> Expr {
        let (clause, span) = (&clauses[0], self.span(&clauses[0]));
        let body = |this: &mut Self| {
            let mut steps = Vec::new();
            for test in &clause.ifs {
                let condition = this.condition(test);
                this.set_flow(condition.no);
                steps.push(Expr::when(condition.value.negated(), this.leave_turn(false, span)));
                this.set_flow(condition.yes);
                if !this.is_reached() {
                    return Expr::statements(steps, span);
                }
            }
            steps.push(match clauses.get(1) {
                Some(next) => {
                    let turns = this.turns(&next.iter, next.is_async);
                    this.clause(&clauses[1..], turns, inner)
                }
                None => inner(this),
            });
            Expr::statements(steps, span)
        };
        self.arrays.loop_targets(self, &clause.iter, &clause.target);
        self.for_each(span, turns, &clause.target, body, &[])
    }
}
