//! What the entry reaches, by rapid type analysis: functions, globals, the classes that are instantiated, and which
//! types flow into each dynamic type. Dispatchers are written for the last two, and may reach more.

mod local_classes;
mod output;
mod unused;

use rustc_hash::FxHashMap;

pub use output::Roots;
pub use unused::Unused;

use crate::diagnostics::{Code, Diagnostic, Span};
use crate::ids::{IndexMap, IndexSet};
use crate::tree::interface::DType;
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{self, Expr, Finalizers, GlobalId, IntOperator, Kind, Op, Operator};
use crate::typeck::declare::{Hook, Side};
use crate::typeck::program::{Dispatch, Program, Source};

#[derive(Default)]
pub struct Reach {
    /// Each with the program's own code that first led to it.
    functions: IndexMap<InstanceId, Span>,
    visited: usize,
    /// Each with the types that it was last scanned for.
    dispatchers: IndexMap<InstanceId, Option<Vec<Ty>>>,
    globals: IndexSet<GlobalId>,
    written_globals: IndexSet<GlobalId>,
    pub finalizers: Option<Finalizers>,
    pub made: IndexSet<Ty>,
    /// The classes whose fields or items are used.
    laid_out: IndexSet<Ty>,
    items: FxHashMap<Ty, Ty>,
    pub flows: IndexMap<Ty, IndexSet<Ty>>,
    pub operators: FxHashMap<InstanceId, Operator>,
    pub errors: Vec<Diagnostic>,
    /// Code that has no type although no error says why.
    pub untyped: Option<Span>,
    /// What each call of a function that infers its result took that to be.
    assumed_results: IndexMap<(InstanceId, Ty), Span>,
    pub uses_python_objects: bool,
    /// The same, in the program's own code.
    pub holds_python_objects: bool,
    pub features: Features,
}

/// Where the program's own code first uses what a backend may lack.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub complex: Option<Span>,
    pub float16: Option<Span>,
}

impl Reach {
    pub fn search(program: &mut Program, roots: &[InstanceId]) -> Self {
        let mut reach = Self::default();
        reach.visit(program, roots);
        reach.settle_dispatch(program);
        reach
    }

    /// Whether a fact has changed since some function was scanned.
    pub fn is_stale(&self, program: &Program) -> bool {
        self.functions.keys().any(|&id| program.is_stale(id))
    }

    /// Checks the stale functions again, callees first.
    pub fn update_from_last(&self, program: &mut Program) {
        for &id in self.functions.keys().rev().filter(|&id| !self.dispatchers.contains_key(id)) {
            if program.is_stale(id) {
                program.update(id);
            }
        }
    }

    /// As `is_stale`, of those that this search has added to another.
    pub fn is_stale_beyond(&self, program: &Program, other: &Self) -> bool {
        self.functions.keys().skip(other.functions.len()).any(|&id| program.is_stale(id))
    }

    /// A call that disagrees with its callee would misread the result, so it counts as having no type.
    pub fn verify_results(&mut self, program: &Program) {
        let is_array = |ty| program.types.mentions(ty, |part| matches!(part, Type::Shape(_)));
        for (&(callee, ty), &span) in &self.assumed_results {
            let function = program.instances[callee].outcome.function.as_ref();
            if function.is_some_and(|it| {
                it.result != ty && it.generator.is_none() && !it.result.is_void() && !is_array(ty)
            }) {
                self.untyped.get_or_insert(span);
            }
        }
    }

    /// Settles the type of each field that will be laid out, which may take bodies that nothing reaches.
    pub fn infer_layouts(&self, program: &mut Program) {
        let mark = program.facts.mark();
        self.class_layouts(program);
        self.find_escaping_classes(program);
        program.facts.forget_since(mark);
    }

    fn visit(&mut self, program: &mut Program, roots: &[InstanceId]) {
        roots.iter().for_each(|&root| _ = self.functions.entry(root).or_insert(program.decls.nowhere()));
        while let Some((&id, &origin)) = self.functions.get_index(self.visited) {
            self.visited += 1;
            if matches!(program.instances[id].source, Source::Dispatch(_)) {
                self.dispatchers.insert(id, None);
            } else if program.needs_code || !program.is_parametric(id) {
                program.update(id);
                self.scan(program, id, origin);
            }
        }
    }

    fn settle_dispatch(&mut self, program: &mut Program) {
        let size = |reach: &Self| {
            (reach.functions.len(), reach.made.len(), reach.flows.values().map(IndexSet::len).sum::<usize>())
        };
        loop {
            let (before, mut arrivals_by_type) = (size(self), FxHashMap::default());
            for id in self.dispatchers.keys().copied().collect::<Vec<_>>() {
                let Source::Dispatch(Dispatch { receiver, .. }) = program.instances[id].source else {
                    continue;
                };
                let arrivals =
                    arrivals_by_type.entry(receiver).or_insert_with(|| self.arrivals(program, receiver));
                if self.dispatchers[&id].as_ref() != Some(arrivals) {
                    let origin = self.functions[&id];
                    self.dispatchers[&id] = Some(arrivals.clone());
                    program.instances[id].set_cases(arrivals.clone(), origin);
                    program.update(id);
                    self.scan(program, id, origin);
                }
            }
            self.visit(program, &[]);
            if size(self) == before || self.errors.iter().any(|error| error.code == Code::Limit) {
                return;
            }
        }
    }

    fn scan(&mut self, program: &mut Program, id: InstanceId, origin: Span) {
        let errors = program.instances[id].outcome.diagnostics.iter();
        self.errors.extend(errors.map(|error| program.decls.blamed_on(error.clone(), origin)));
        let Some(function) = program.instances[id].outcome.function.take() else { return };
        if let Some(operator) = Self::operator(program, id, function.result) {
            self.operators.insert(id, operator);
            operator.wrapping.into_iter().for_each(|form| _ = self.functions.entry(form).or_insert(origin));
        }
        if function.has_finalizer() {
            self.note_waiting(program, function.result, origin);
        }
        if cfg!(debug_assertions) && program.is_parametric(id) {
            program.assert_parametric(&function);
        }
        let is_own = function.module.is_some();
        self.written_globals.extend(function.locals.values().filter_map(|local| local.global));
        function.body.walk(&mut |expr| {
            if is_own && expr.span.file == function.span.file {
                self.note_features(program, expr);
            }
            self.note(
                program,
                expr,
                if is_own && expr.span.file == function.span.file { expr.span } else { origin },
            )
        });
        program.instances[id].outcome.function = Some(function);
    }

    fn note_features(&mut self, program: &mut Program, expr: &Expr) {
        self.holds_python_objects |= program.is_hook(expr.ty, Hook::PyObject);
        let first = match program.operand_dtype(expr.ty) {
            Some(DType::Complex(_)) => &mut self.features.complex,
            Some(DType::Float(16)) => &mut self.features.float16,
            _ => return,
        };
        *first = Some(first.map_or(expr.span, |span| span.min(expr.span)));
    }

    fn note(&mut self, program: &mut Program, expr: &Expr, origin: Span) {
        if expr.ty == Ty::ERROR {
            self.untyped.get_or_insert(origin);
        }
        self.uses_python_objects |= program.is_hook(expr.ty, Hook::PyObject);
        if program
            .types
            .class_of(expr.ty)
            .is_some_and(|class| program.decls.classes[class].external.is_some())
        {
            self.laid_out.insert(expr.ty);
        }

        expr.each_callee(&program.types, |callee| _ = self.functions.entry(callee).or_insert(origin));
        match &expr.kind {
            Kind::Global(global) | Kind::GlobalIsSet(global) => _ = self.globals.insert(*global),
            Kind::Apply(Op::Call(callee), _) if program.infers_result(*callee) && !expr.ty.is_void() => {
                self.assumed_results.entry((*callee, expr.ty)).or_insert(origin);
            }
            Kind::Apply(Op::SetGlobal(global), _) => _ = self.written_globals.insert(*global),
            Kind::Apply(Op::New, _) if self.made.insert(expr.ty) && Self::can_wait(program, expr.ty) => {
                self.note_waiting(program, expr.ty, origin)
            }
            Kind::Apply(Op::NewItems(item), _) => {
                let class = program.without(expr.ty, Ty::NONE);
                self.made.insert(class);
                self.items.insert(class, *item);
            }
            Kind::Apply(Op::Field(field) | Op::SetField(field) | Op::FieldIsSet(field), _) => {
                _ = self.laid_out.insert(field.owner)
            }
            Kind::Apply(Op::LoadItem | Op::StoreItem, operands) => _ = self.laid_out.insert(operands[0].ty),
            Kind::Apply(Op::Convert, operands) => self.note_conversion(program, operands[0].ty, expr.ty),
            Kind::Apply(Op::Retype, operands) if program.types.is_view(operands[0].ty, expr.ty) => {
                self.flows.entry(expr.ty).or_default().insert(operands[0].ty);
            }
            _ => {}
        }
    }

    fn note_waiting(&mut self, program: &mut Program, ty: Ty, origin: Span) {
        let finalizers = Self::finalizers(program);
        self.flows.entry(finalizers.waiting).or_default().insert(ty);
        finalizers.both().into_iter().for_each(|run| _ = self.functions.entry(run).or_insert(origin));
        self.finalizers = Some(finalizers);
    }

    fn note_conversion(&mut self, program: &mut Program, from: Ty, to: Ty) {
        if !program.types.is_boxing(to) {
            return;
        }
        let mut members = program.types.members(from);
        members.retain(|&member| !member.is_void() && member != to && member != Ty::NONE);
        // A union with `to` in it is either narrowed to that, or gives it each member that fits.
        if program.is_subtype(to, from) {
            members.retain(|&member| program.fits_unchanged(member, to));
        }
        for member in members {
            self.flows.entry(to).or_default().insert(program.types.without_rank(member));
            if program
                .types
                .class_of(member)
                .is_some_and(|class| program.decls.classes[class].external.is_some())
            {
                self.made.insert(member);
            }
        }
    }

    /// The exact types that a value of this type can have.
    pub fn arrivals(&self, program: &mut Program, ty: Ty) -> Vec<Ty> {
        let (mut seen, mut found) = (IndexSet::from_iter([ty]), IndexSet::default());
        found.extend(ty.is_top().then_some(Ty::NONE));
        let mut next = 0;
        while let Some(&source) = seen.get_index(next) {
            next += 1;
            seen.extend(self.flows.get(&source).into_iter().flatten());
            if program.types.is_boxing(source) {
                continue;
            } else if program.has_subclasses(source) {
                found.extend(self.made.iter().filter(|&&made| program.ancestry(made).contains(&source)));
            } else if program.types.class_of(source).is_none() || self.made.contains(&source) {
                found.insert(source);
            }
        }
        found.into_iter().collect()
    }

    /// What the typed tree says of an instance with this result, if it is an operator.
    fn operator(program: &mut Program, instance: InstanceId, result: Ty) -> Option<tree::Operator> {
        let kind = program.int_operator(instance)?;
        let wrapping = match (kind, result) {
            (IntOperator::Power, Ty::INT) => Some(Hook::WrappingPower),
            (IntOperator::ShiftLeft, Ty::INT) => Some(Hook::WrappingShiftLeft),
            _ => None,
        };
        let numerics = program.instances[instance].numerics;
        let wrapping = wrapping.map(|hook| program.hook_instance_for(hook, vec![Ty::INT; 2], numerics));
        Some(tree::Operator { kind, wrapping })
    }

    /// Whether an instance may have to wait for the program's code to run: see `_builtins/finalizers.py`.
    fn can_wait(program: &mut Program, class: Ty) -> bool {
        program.has_finalizer(class) || program.has_member(Side::Library, class, "_notify")
    }

    fn finalizers(program: &mut Program) -> Finalizers {
        Finalizers {
            run_waiting: program.hook_instance(Hook::RunWaitingFinalizers),
            run_exit_tasks: program.hook_instance(Hook::RunExitTasks),
            waiting: program.hook_type(Hook::Waiting, &[]),
        }
    }
}
