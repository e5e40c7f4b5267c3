//! Finds the fields that may be given a reference after something else refers to their object. Only such a store
//! can close a cycle, so a type whose fields are set once, as it is built, needs no collector.
//!
//! This is an escape analysis. Code is followed in the order of its text, which every path keeps except round a
//! loop, and a callee is followed once for each choice of which arguments are still unshared.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::types::InstanceId;
use crate::tree::{Capture, Expr, FieldRef, Function, Kind, LocalId, Op, Program};

/// A longer chain of calls is taken to share its arguments.
const DEEPEST: usize = 32;

/// A bit for each argument, by position.
type Arguments = u32;

pub fn late_stores(program: &Program) -> FxHashSet<FieldRef> {
    let pending = program.roots().collect();
    let mut search =
        Search { program, late: FxHashSet::default(), summaries: FxHashMap::default(), pending, depth: 0 };
    while let Some(instance) = search.pending.pop() {
        search.summary(instance, 0);
    }
    search.late
}

#[derive(Clone, Copy)]
struct Summary {
    shares: Arguments,
    /// Nothing but the result refers to what it returns.
    makes_result: bool,
}

const UNKNOWN: Summary = Summary { shares: Arguments::MAX, makes_result: false };

struct Search<'a> {
    program: &'a Program,
    late: FxHashSet<FieldRef>,
    /// `None` while it is being worked out.
    summaries: FxHashMap<(InstanceId, Arguments), Option<Summary>>,
    pending: Vec<InstanceId>,
    depth: usize,
}

impl Search<'_> {
    fn summary(&mut self, instance: InstanceId, unshared: Arguments) -> Summary {
        let function = &self.program.functions[&instance];
        // A generator's frame refers to its arguments.
        let unshared = if function.generator.is_some() { 0 } else { unshared };
        match self.summaries.get(&(instance, unshared)) {
            Some(&Some(known)) => return known,
            None if self.depth < DEEPEST => {}
            _ => {
                self.pending.push(instance);
                return UNKNOWN;
            }
        }
        self.summaries.insert((instance, unshared), None);
        self.depth += 1;
        let summary = Body::new(self, function).run(unshared);
        self.depth -= 1;
        let summary = if function.generator.is_some() { UNKNOWN } else { summary };
        self.summaries.insert((instance, unshared), Some(summary));
        summary
    }
}

/// An object that only locals referred to when the body first saw it.
struct Object {
    is_shared: bool,
    /// In a deeper loop, an earlier turn may have shared it.
    loops: usize,
}

/// A position among the body's objects.
type Found = Option<usize>;

struct Body<'s, 'a> {
    search: &'s mut Search<'a>,
    function: &'a Function,
    objects: Vec<Object>,
    bound: FxHashMap<LocalId, usize>,
    assignments: FxHashMap<LocalId, usize>,
    reads_left: FxHashMap<LocalId, usize>,
    returned: Vec<Found>,
    loops: usize,
}

impl<'s, 'a> Body<'s, 'a> {
    fn new(search: &'s mut Search<'a>, function: &'a Function) -> Self {
        let mut assignments: FxHashMap<_, _> = function.params.iter().map(|&param| (param, 1)).collect();
        let mut reads_left = FxHashMap::default();
        function.body.walk(&mut |expr| match expr.kind {
            Kind::Apply(Op::SetLocal(local), _) => *assignments.entry(local).or_default() += 1,
            Kind::Local(local) => *reads_left.entry(local).or_default() += 1,
            _ => {}
        });
        let (objects, bound, returned) = Default::default();
        Self { search, function, objects, bound, assignments, reads_left, returned, loops: 0 }
    }

    fn run(mut self, unshared: Arguments) -> Summary {
        let params = self.function.params.iter().zip(0..Arguments::BITS);
        let given: Vec<_> = params.filter(|(_, at)| unshared >> at & 1 != 0).collect();
        for &(&param, _) in &given {
            let object = self.made();
            self.bind(param, object);
        }
        self.expr(&self.function.body);
        let is_new = |found: &Found| found.is_some_and(|at| at >= given.len() && !self.objects[at].is_shared);
        let makes_result = self.returned.iter().all(is_new);
        std::mem::take(&mut self.returned).into_iter().for_each(|found| self.share(found));
        let shared = given.iter().zip(&self.objects).filter(|(_, object)| object.is_shared);
        Summary { shares: shared.fold(!unshared, |shares, ((_, at), _)| shares | 1 << at), makes_result }
    }

    fn made(&mut self) -> Found {
        self.objects.push(Object { is_shared: false, loops: self.loops });
        Some(self.objects.len() - 1)
    }

    fn share(&mut self, found: Found) {
        found.into_iter().for_each(|at| self.objects[at].is_shared = true);
    }

    fn is_unshared(&self, found: Found) -> bool {
        found.is_some_and(|at| !self.objects[at].is_shared && self.objects[at].loops == self.loops)
    }

    fn bind(&mut self, local: LocalId, found: Found) {
        let declared = &self.function.locals[local];
        // A frame may hold it too, but a cycle through a frame is found by the frame's own edges.
        let is_plain = !declared.in_cell && declared.global.is_none();
        match found {
            Some(at) if is_plain && self.assignments[&local] == 1 => _ = self.bound.insert(local, at),
            _ => self.share(found),
        }
    }

    fn shared(&mut self, expr: &'a Expr) {
        let found = self.expr(expr);
        self.share(found);
    }

    fn expr(&mut self, expr: &'a Expr) -> Found {
        match &expr.kind {
            Kind::Local(local) => {
                self.reads_left.entry(*local).and_modify(|left| *left -= 1);
                return self.bound.get(local).copied();
            }
            Kind::Block(steps) => return self.block(steps),
            Kind::Apply(op, operands) => return self.apply(op, operands),
            Kind::If(parts) => parts.iter().for_each(|part| self.shared(part)),
            Kind::Labeled(_, body) => self.shared(body),
            Kind::Loop(body) => {
                self.loops += 1;
                self.expr(body);
                self.loops -= 1;
            }
            Kind::Try(parts) => [&parts.body, &parts.handler]
                .into_iter()
                .chain(&parts.on_exit)
                .for_each(|part| self.shared(part)),
            Kind::Display(container, steps) => {
                self.shared(container);
                for (add, args) in steps {
                    self.search.pending.push(*add);
                    args.iter().for_each(|arg| self.shared(arg));
                }
            }
            Kind::Closure(_, captures) => {
                for capture in captures {
                    if let Capture::Value(value) = capture {
                        self.shared(value);
                    }
                }
            }
            _ => {}
        }
        None
    }

    /// A local is followed to the end of the block that assigns it, which is as far as it is surely set.
    fn block(&mut self, steps: &'a [Expr]) -> Found {
        let (mut assigned, mut last) = (Vec::new(), None);
        for step in steps {
            last = match &step.kind {
                Kind::Apply(Op::SetLocal(local), operands) => {
                    let found = self.expr(&operands[0]);
                    self.bind(*local, found);
                    assigned.push(*local);
                    None
                }
                _ => self.expr(step),
            };
        }
        for local in assigned {
            let found = self.bound.remove(&local);
            if self.reads_left.get(&local).is_some_and(|&left| left > 0) {
                self.share(found);
            }
        }
        last
    }

    /// The library fills in only the exceptions that it makes, and those that it is given to raise.
    fn is_own_error(&self, value: &Expr) -> bool {
        let is_given = matches!(value.before_conversion().kind, Kind::Local(local) if self.function.params.contains(&local));
        self.function.module.is_none() && !is_given && self.search.program.is_exception(value.ty)
    }

    fn apply(&mut self, op: &Op, operands: &'a [Expr]) -> Found {
        let mut found: Vec<_> = operands.iter().map(|operand| self.expr(operand)).collect();
        if matches!(op, Op::SetField(_) | Op::Call(_))
            && operands.first().is_some_and(|first| self.is_own_error(first))
        {
            self.share(found[0]);
            found[0] = self.made();
        }
        let holds_references = |value: &Expr| {
            let value = value.before_conversion();
            self.search.program.types.holds_references(value.ty) && !value.last().is_literal()
        };
        match *op {
            Op::New => return self.made(),
            Op::Convert | Op::Retype | Op::Scoped(_) => return found[0],
            Op::Call(callee) => return self.call(callee, &found),
            Op::Field(_) | Op::FieldIsSet(_) | Op::Test(_) | Op::Holds(_) | Op::Identical | Op::TypeName => {}
            Op::Address | Op::KeepAlive | Op::Observe(_) => {}
            Op::Return => self.returned.extend(holds_references(&operands[0]).then_some(found[0])),
            Op::SetField(field) => {
                let is_reference = holds_references(&operands[1]);
                self.share(found[1]);
                if is_reference && !self.is_unshared(found[0]) {
                    self.search.late.insert(field);
                }
            }
            Op::Checked(_, callee) | Op::FunctionAddress(callee) => self.search.pending.push(callee),
            _ => found.into_iter().for_each(|found| self.share(found)),
        }
        None
    }

    fn call(&mut self, callee: InstanceId, args: &[Found]) -> Found {
        let is_alone = |arg: Found| args.iter().filter(|&&other| other == arg).count() == 1;
        let positions = args.iter().zip(0..Arguments::BITS);
        let unshared = positions.filter(|&(&arg, _)| self.is_unshared(arg) && is_alone(arg));
        let summary = self.search.summary(callee, unshared.fold(0, |all, (_, at)| all | 1 << at));
        for (&arg, at) in args.iter().zip(0..) {
            if summary.shares.checked_shr(at).is_none_or(|bits| bits & 1 != 0) {
                self.share(arg);
            }
        }
        if summary.makes_result { self.made() } else { None }
    }
}
