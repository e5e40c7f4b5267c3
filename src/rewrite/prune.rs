//! Drops what only discarded code needed: functions, globals, classes and the cases of dispatchers.
//!
//! This is rapid type analysis. A case counts only once its type is made and flows to the dispatcher's
//! receiver, so classes that keep each other alive through their methods go together.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ids::IndexSet;
use crate::tree::types::{InstanceId, Ty};
use crate::tree::{Expr, GlobalId, Kind, Op, Program, Test};

pub fn run(program: &mut Program) {
    let live = Search::run(program);
    let types = &program.types;
    program.functions.retain(|id, _| live.functions.contains(id));
    for function in program.functions.values_mut() {
        settle_cases(&mut function.body, &live.cases);
    }
    program.globals.retain(|id, global| {
        global.is_read = live.read.contains(id);
        global.is_read || live.written.contains(id)
    });
    let used = live.made.iter().chain(&live.laid_out);
    let laid_out: FxHashSet<_> = used.flat_map(|&ty| program.field_owners(ty)).collect();
    program.classes.retain(|ty, class| {
        class.items = class.items.filter(|_| live.made.contains(ty));
        laid_out.contains(ty)
    });
    program.flows.retain(|to, sources| {
        sources.retain(|source| live.flows.get(to).is_some_and(|live| live.contains(source)));
        !sources.is_empty()
    });
    let boxed: FxHashSet<_> =
        live.flows.values().flatten().filter(|&&ty| types.class_of(ty).is_none()).collect();
    program.runtime_types.retain(|runtime| live.made.contains(&runtime.ty) || boxed.contains(&runtime.ty));
}

/// The declared and the exact type that a step of a dispatcher is for, and its code.
fn as_case(step: &Expr) -> Option<((Ty, Ty), &Expr)> {
    let Kind::If(parts) = &step.kind else { return None };
    let Kind::Apply(Op::Case { declared, exact }, _) = parts[0].kind else { return None };
    Some(((declared, exact), &parts[1]))
}

/// Gives each case that is left its test. The last needs none, unless some types have no case.
fn settle_cases(body: &mut Expr, live: &FxHashSet<(Ty, Ty)>) {
    let Kind::Block(steps) = &mut body.kind else { return };
    steps.retain(|step| as_case(step).is_none_or(|(case, _)| live.contains(&case)));
    let is_whole = steps.last().is_some_and(|end| matches!(end.kind, Kind::Apply(Op::Unreachable, _)));
    let last = steps.iter().rposition(|step| as_case(step).is_some()).filter(|_| is_whole);
    for (at, step) in steps.iter_mut().enumerate() {
        let Some(((_, exact), code)) = as_case(step) else { continue };
        if Some(at) == last {
            *step = code.clone();
        } else if let Kind::If(parts) = &mut step.kind
            && let Kind::Apply(test, _) = &mut parts[0].kind
        {
            *test = if exact == Ty::NONE { Op::Holds(exact) } else { Op::Test(Test::Exactly(exact)) };
        }
    }
}

#[derive(Default)]
struct Live {
    functions: IndexSet<InstanceId>,
    read: FxHashSet<GlobalId>,
    written: FxHashSet<GlobalId>,
    made: FxHashSet<Ty>,
    /// The classes whose fields or items are used.
    laid_out: FxHashSet<Ty>,
    flows: FxHashMap<Ty, FxHashSet<Ty>>,
    /// The type of a receiver, and an exact type that it can have.
    cases: FxHashSet<(Ty, Ty)>,
}

struct Search<'a> {
    program: &'a Program,
    live: Live,
    /// By the type of their receiver, the cases that nothing has arrived at yet.
    waiting: FxHashMap<Ty, Vec<(Ty, &'a Expr)>>,
}

impl<'a> Search<'a> {
    fn run(program: &'a Program) -> Live {
        let live = Live { functions: program.roots().collect(), ..Live::default() };
        let (mut search, mut visited) = (Self { program, live, waiting: FxHashMap::default() }, 0);
        loop {
            while let Some(id) = search.live.functions.get_index(visited) {
                visited += 1;
                let function = &program.functions[id];
                search.live.written.extend(function.locals.values().filter_map(|local| local.global));
                if let Some(finalizers) = program.finalizers.filter(|_| function.has_finalizer()) {
                    search.flow(function.result, finalizers.waiting);
                }
                search.visit(&function.body);
            }
            let arrived = search.take_arrived();
            if arrived.is_empty() {
                return search.live;
            }
            arrived.into_iter().for_each(|code| search.visit(code));
        }
    }

    fn visit(&mut self, expr: &'a Expr) {
        if let Some(((declared, exact), code)) = as_case(expr) {
            return self.waiting.entry(declared).or_default().push((exact, code));
        }
        let (program, is_external) = (self.program, self.is_external(expr.ty));
        let live = &mut self.live;
        live.laid_out.extend(is_external.then_some(expr.ty));
        expr.each_callee(&program.types, |callee| _ = live.functions.insert(callee));
        match &expr.kind {
            Kind::Global(global) | Kind::GlobalIsSet(global) => _ = live.read.insert(*global),
            Kind::Apply(Op::SetGlobal(global), _) => _ = live.written.insert(*global),
            Kind::Apply(Op::New, _) => {
                live.made.insert(expr.ty);
                // The runtime converts an object that waits for its finalizer.
                if let Some(finalizers) = program.finalizers {
                    self.flow(expr.ty, finalizers.waiting);
                }
            }
            Kind::Apply(Op::NewItems(_), _) => {
                live.made.extend(program.types.members(expr.ty).into_iter().filter(|&ty| ty != Ty::NONE));
            }
            Kind::Apply(Op::Field(field) | Op::SetField(field) | Op::FieldIsSet(field), _) => {
                live.laid_out.insert(field.owner);
            }
            Kind::Apply(Op::LoadItem | Op::StoreItem, operands) => _ = live.laid_out.insert(operands[0].ty),
            Kind::Apply(Op::Convert, operands) if program.types.is_boxing(expr.ty) => {
                program.types.members(operands[0].ty).into_iter().for_each(|ty| self.flow(ty, expr.ty));
            }
            Kind::Apply(Op::Retype, operands) if program.types.is_view(operands[0].ty, expr.ty) => {
                self.flow(operands[0].ty, expr.ty)
            }
            _ => {}
        }
        expr.each_part(|part| self.visit(part));
    }

    fn is_external(&self, ty: Ty) -> bool {
        self.program.classes.get(&ty).is_some_and(|class| class.external.is_some())
    }

    /// Only the checker can tell a conversion from a narrowing, so this revives a flow that it found.
    fn flow(&mut self, from: Ty, to: Ty) {
        let (types, sources) = (&self.program.types, self.program.flows.get(&to));
        // An array flows without its rank.
        let dtype = |ty| types.as_array(ty).map(|(dtype, _)| dtype);
        let own = dtype(from);
        let is_source = |&&source: &&Ty| source == from || own.is_some() && dtype(source) == own;
        if let Some(&source) = sources.into_iter().flatten().find(is_source) {
            self.live.flows.entry(to).or_default().insert(source);
            // C makes these.
            if self.is_external(from) {
                self.live.made.insert(from);
            }
        }
    }

    fn take_arrived(&mut self) -> Vec<&'a Expr> {
        let (types, live, mut arrived) = (&self.program.types, &mut self.live, Vec::new());
        for (&receiver, cases) in self.waiting.iter_mut().filter(|(_, cases)| !cases.is_empty()) {
            let (mut sources, mut visited) = (IndexSet::from_iter([receiver]), 0);
            while let Some(source) = sources.get_index(visited) {
                visited += 1;
                sources.extend(live.flows.get(source).into_iter().flatten());
            }
            let arrives = |ty| match types.class_of(ty) {
                Some(_) => live.made.contains(&ty) && types.ancestry(ty).any(|base| sources.contains(&base)),
                None => ty == Ty::NONE || sources.contains(&ty),
            };
            for (ty, code) in cases.extract_if(.., |(ty, _)| arrives(*ty)) {
                live.cases.insert((receiver, ty));
                arrived.push(code);
            }
        }
        arrived
    }
}
