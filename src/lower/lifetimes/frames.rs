//! What a generator's frame may hold.
//!
//! Liveness in the IR decides that, but lowering needs the graph of types first. So this is an upper bound from the
//! tree: every variable, and each temporary or operand unless it is sure to be made after the latest `yield`.

use rustc_hash::FxHashSet;

use super::heap::{Node, held_in};
use super::is_variable;
use crate::ids::IndexSet;
use crate::lower::layout::used_locals;
use crate::tree::types::Type;
use crate::tree::{Capture, Expr, Function, GeneratorOp, Kind, LocalId, Op, Program};

/// The locals that a frame holds under CPython, whether or not they are read again.
pub fn frame_variables(function: &Function) -> Vec<LocalId> {
    let given = || function.params.iter().chain(function.captures.iter().flatten());
    let mut locals = used_locals(function);
    locals.retain(|local| is_variable(&function.locals[*local]) || given().any(|other| other == local));
    locals
}

/// Each with whether it could close a cycle. A generator that the frame has made itself cannot: a way back from there
/// must at some point leave a frame by another reference.
pub fn held_by_frame(program: &Program, function: &Function) -> Vec<(Node, bool)> {
    let held = frame_variables(function).into_iter().map(|local| held_in(&function.locals[local])).collect();
    let (children, fresh) = (children(program, function), FxHashSet::default());
    let mut search = Search { function, held, children: &children, fresh };
    search.held.extend(function.generator.iter().flat_map(|generator| generator.ports).map(Node::Value));
    search.expr(&function.body);
    let children = children.iter().map(|&local| (held_in(&function.locals[local]), false));
    search.held.iter().map(|&held| (held, true)).chain(children).collect()
}

/// The temporaries that only ever hold a generator which has just been made.
fn children(program: &Program, function: &Function) -> IndexSet<LocalId> {
    let (mut made, mut others) = (IndexSet::default(), FxHashSet::from_iter(frame_variables(function)));
    function.body.walk(&mut |expr| match &expr.kind {
        Kind::Apply(Op::SetLocal(local), value) if is_new_generator(program, &value[0]) => {
            _ = made.insert(*local)
        }
        Kind::Apply(Op::SetLocal(local), _) => _ = others.insert(*local),
        _ => {}
    });
    made.retain(|local| !others.contains(local));
    made
}

fn is_new_generator(program: &Program, value: &Expr) -> bool {
    let (Kind::Apply(Op::Call(callee), args), &Type::Generator(instance, _)) =
        (&value.last().kind, &program.types[value.ty])
    else {
        return false;
    };
    // The library hands it back from `yield from` and `await`.
    let is_handed_back = |given: &Expr| program.functions[callee].module.is_none() && given.ty == value.ty;
    *callee == instance
        || matches!(&args[..], [given] if is_handed_back(given) && is_new_generator(program, given))
}

struct Search<'a> {
    function: &'a Function,
    held: Vec<Node>,
    children: &'a IndexSet<LocalId>,
    /// Assigned since the latest `yield`, on every way here.
    fresh: FxHashSet<LocalId>,
}

impl Search<'_> {
    fn read(&mut self, local: LocalId) {
        if !self.fresh.contains(&local) && !self.children.contains(&local) {
            self.held.push(held_in(&self.function.locals[local]));
        }
    }

    /// For code that may be skipped, or left half way.
    fn perhaps(&mut self, expr: &Expr, assigned: Option<LocalId>) {
        let before = self.fresh.clone();
        self.fresh.extend(assigned);
        self.expr(expr);
        self.fresh = if expr.suspends() { FxHashSet::default() } else { before };
    }

    /// Each waits while the later ones are evaluated.
    fn operands(&mut self, operands: &[&Expr]) {
        let waiting = operands.iter().rposition(|operand| operand.suspends()).unwrap_or(0);
        self.held.extend(operands[..waiting].iter().map(|operand| Node::Value(operand.ty)));
        operands.iter().for_each(|operand| self.expr(operand));
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            Kind::Local(local) | Kind::LocalIsSet(local) => self.read(*local),
            Kind::Apply(op, operands) => {
                self.operands(&Vec::from_iter(operands));
                match *op {
                    Op::SetLocal(local) => _ = self.fresh.insert(local),
                    Op::Scoped(local) => self.read(local),
                    Op::Generator(GeneratorOp::Suspend) => self.fresh.clear(),
                    _ => {}
                }
            }
            Kind::Display(container, steps) => {
                let args = steps.iter().flat_map(|(_, args)| args);
                self.operands(&Vec::from_iter([&**container].into_iter().chain(args)));
            }
            Kind::Closure(_, captures) => {
                self.held.extend(expr.suspends().then_some(Node::Value(expr.ty)));
                for capture in captures {
                    if let Capture::Value(value) = capture {
                        self.expr(value);
                    }
                }
            }
            Kind::Block(steps) => steps.iter().for_each(|step| self.expr(step)),
            Kind::If(parts) => {
                self.expr(&parts[0]);
                parts[1..].iter().for_each(|arm| self.perhaps(arm, None));
            }
            Kind::Loop(body) => {
                if body.suspends() {
                    self.fresh.clear();
                }
                self.perhaps(body, None);
            }
            Kind::Labeled(_, body) => self.perhaps(body, None),
            Kind::Try(parts) => {
                self.perhaps(&parts.body, None);
                parts.on_exit.iter().for_each(|code| self.perhaps(code, None));
                self.perhaps(&parts.handler, Some(parts.caught));
            }
            _ => {}
        }
    }
}
