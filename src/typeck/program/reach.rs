//! What the entry reaches: functions, globals, the classes that are instantiated, and which types flow into
//! each dynamic type. Dispatchers are generated from the last two, and may reach more.

use rustc_hash::FxHashMap;

use super::Source;
use crate::diagnostics::{Diagnostic, Span};
use crate::ids::{IndexMap, IndexSet};
use crate::typeck::declare::{Flavor, GlobalSource};
use crate::typeck::hooks::Hook;
use crate::typeck::interface::DType;
use crate::typeck::tree::{self, Expr, FieldRef, Finalizers, GlobalId, Kind, Op, Operator, RuntimeType};
use crate::typeck::types::{InstanceId, Ty, Type};
use crate::typeck::{Checker, Features};

#[derive(Default)]
pub struct Reach {
    /// Each with the program's own code that first led to it.
    functions: IndexMap<InstanceId, Span>,
    visited: usize,
    /// Each with the types that it was last generated for.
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
    pub uses_python_objects: bool,
    /// The same, in the program's own code.
    pub holds_python_objects: bool,
    pub features: Features,
    is_for_errors: bool,
}

impl Reach {
    /// `origin` is blamed for the errors in the library that the root leads to.
    pub fn add_root(&mut self, root: InstanceId, origin: Span) {
        self.functions.entry(root).or_insert(origin);
    }

    /// A search that skips what this one has found, and whose findings are not compiled.
    pub fn for_errors_only(&self) -> Self {
        Self {
            functions: self.functions.clone(),
            visited: self.visited,
            is_for_errors: true,
            ..Self::default()
        }
    }
}

impl Checker<'_> {
    pub(super) fn reach(&mut self, reach: &mut Reach, roots: &[InstanceId]) {
        roots.iter().for_each(|&root| reach.add_root(root, self.nowhere()));
        while let Some((&id, &origin)) = reach.functions.get_index(reach.visited) {
            reach.visited += 1;
            if matches!(self.instances[id].source, Source::Dispatch(_)) {
                reach.dispatchers.insert(id, None);
            } else {
                self.check_instance(id);
                self.scan(reach, id, origin);
            }
        }
    }

    fn scan(&mut self, reach: &mut Reach, id: InstanceId, origin: Span) {
        let errors = std::mem::take(&mut self.instances[id].diagnostics);
        reach.errors.extend(errors.iter().map(|error| self.blamed_on(error.clone(), origin)));
        self.instances[id].diagnostics = errors;
        let Some(function) = self.instances[id].function.take() else { return };
        if let Some(operator) = self.operator(id, function.result) {
            reach.operators.insert(id, operator);
            operator.wrapping.into_iter().for_each(|form| _ = reach.functions.entry(form).or_insert(origin));
        }
        let is_own = function.module.is_some();
        reach.written_globals.extend(function.locals.values().filter_map(|local| local.global));
        function.body.walk(&mut |expr| {
            if is_own && expr.span.file == function.span.file {
                self.note_features(reach, expr);
            }
            self.note(
                reach,
                expr,
                if is_own && expr.span.file == function.span.file { expr.span } else { origin },
            )
        });
        self.instances[id].function = Some(function);
    }

    fn note_features(&mut self, reach: &mut Reach, expr: &Expr) {
        reach.holds_python_objects |= self.is_hook(expr.ty, Hook::Any);
        let first = match self.operand_dtype(expr.ty) {
            Some(DType::Complex(_)) => &mut reach.features.complex,
            Some(DType::Float(16)) => &mut reach.features.float16,
            _ => return,
        };
        *first = Some(first.map_or(expr.span, |span| span.min(expr.span)));
    }

    fn note(&mut self, reach: &mut Reach, expr: &Expr, origin: Span) {
        if expr.ty == Ty::ERROR {
            reach.untyped.get_or_insert(origin);
        }
        reach.uses_python_objects |= self.is_hook(expr.ty, Hook::Any);
        if self.types.class_of(expr.ty).is_some_and(|class| self.classes[class].external.is_some()) {
            reach.laid_out.insert(expr.ty);
        }
        match &expr.kind {
            _ if reach.is_for_errors || self.types.array_class.is_none() => {}
            Kind::Apply(Op::SetField(field), operands) => self.note_field_store(*field, &operands[1]),
            Kind::Apply(Op::Call(callee), _) => self.note_construction(*callee),
            _ => {}
        }
        expr.each_callee(&self.types, |callee| _ = reach.functions.entry(callee).or_insert(origin));
        match &expr.kind {
            Kind::Global(global) | Kind::GlobalIsSet(global) => _ = reach.globals.insert(*global),
            Kind::Apply(Op::SetGlobal(global), _) => _ = reach.written_globals.insert(*global),
            Kind::Apply(Op::New, _) if reach.made.insert(expr.ty) && self.can_wait(expr.ty) => {
                let finalizers = self.finalizers();
                reach.flows.entry(finalizers.waiting).or_default().insert(expr.ty);
                finalizers
                    .both()
                    .into_iter()
                    .for_each(|run| _ = reach.functions.entry(run).or_insert(origin));
                reach.finalizers = Some(finalizers);
            }
            Kind::Apply(Op::NewItems(item), _) => {
                let class = self.without(expr.ty, Ty::NONE);
                reach.made.insert(class);
                reach.items.insert(class, *item);
            }
            Kind::Apply(Op::Field(field) | Op::SetField(field) | Op::FieldIsSet(field), _) => {
                _ = reach.laid_out.insert(field.owner)
            }
            Kind::Apply(Op::LoadItem | Op::StoreItem, operands) => _ = reach.laid_out.insert(operands[0].ty),
            Kind::Apply(Op::Convert, operands) => self.note_conversion(reach, operands[0].ty, expr.ty),
            _ => {}
        }
    }

    fn note_conversion(&mut self, reach: &mut Reach, from: Ty, to: Ty) {
        if !self.types.is_dynamic(to) {
            return;
        }
        let mut members = self.types.members(from);
        members.retain(|&member| !member.is_void() && member != to && member != Ty::NONE);
        // A union with `to` in it is either narrowed to that, or gives it each member that fits.
        if self.is_subtype(to, from) {
            members.retain(|&member| self.fits_unchanged(member, to));
        }
        for member in members {
            reach.flows.entry(to).or_default().insert(self.without_rank(member));
            if self.types.class_of(member).is_some_and(|class| self.classes[class].external.is_some()) {
                reach.made.insert(member);
            }
        }
    }

    /// The exact types that a value of this type can have.
    fn arrivals(&mut self, reach: &Reach, ty: Ty) -> Vec<Ty> {
        let (mut seen, mut found) = (IndexSet::from_iter([ty]), IndexSet::default());
        found.extend((ty == Ty::OBJECT).then_some(Ty::NONE));
        let mut next = 0;
        while let Some(&source) = seen.get_index(next) {
            next += 1;
            if self.types.is_dynamic(source) {
                seen.extend(reach.flows.get(&source).into_iter().flatten());
            } else if self.has_subclasses(source) {
                found.extend(reach.made.iter().filter(|&&made| self.ancestry(made).contains(&source)));
            } else if self.types.class_of(source).is_none() || reach.made.contains(&source) {
                found.insert(source);
            }
        }
        found.into_iter().collect()
    }

    pub(super) fn settle_dispatch(&mut self, reach: &mut Reach) {
        loop {
            let before = (
                reach.functions.len(),
                reach.made.len(),
                reach.flows.values().map(IndexSet::len).sum::<usize>(),
            );
            let mut arrivals_by_type = FxHashMap::default();
            for id in reach.dispatchers.keys().copied().collect::<Vec<_>>() {
                let Source::Dispatch(dispatch) = self.instances[id].source.clone() else { continue };
                let arrivals = arrivals_by_type
                    .entry(dispatch.receiver)
                    .or_insert_with(|| self.arrivals(reach, dispatch.receiver))
                    .clone();
                if reach.dispatchers[&id].as_ref() != Some(&arrivals) {
                    let (origin, mark) = (reach.functions[&id], self.diagnostics.len());
                    let generate = |this: &mut Self| this.dispatcher(id, &dispatch, &arrivals, origin);
                    self.instances[id].function =
                        Some(self.with_numerics(self.instances[id].numerics, generate));
                    self.instances[id].diagnostics = self.diagnostics.split_off(mark);
                    reach.dispatchers[&id] = Some(arrivals);
                    self.scan(reach, id, origin);
                }
            }
            self.reach(reach, &[]);
            let is_settled = before
                == (reach.functions.len(), reach.made.len(), reach.flows.values().map(IndexSet::len).sum());
            if is_settled || reach.errors.iter().any(|error| error.code == crate::diagnostics::Code::Limit) {
                return;
            }
        }
    }

    pub(super) fn class_layouts(&mut self, reach: &Reach) -> FxHashMap<Ty, tree::Class> {
        let types: IndexSet<_> =
            reach.made.iter().chain(&reach.laid_out).flat_map(|&ty| self.ancestry(ty)).collect();
        let layout = |owner: Ty| {
            let class = self.types.class_of(owner)?;
            let fields = (0..self.classes[class].fields.len()).map(|index| FieldRef { owner, index });
            let fields = fields
                .map(|field| tree::Field {
                    ty: self.field_type(field),
                    tracked: self.field_decl(field).tracked,
                })
                .collect();
            let is_resource = self.lineage(class).any(|base| self.classes[base].is_resource);
            Some((
                owner,
                tree::Class {
                    fields,
                    external: self.classes[class].external.clone(),
                    items: reach.items.get(&owner).copied(),
                    collection: self.collection(owner),
                    is_resource,
                    has_finalizer: self.has_finalizer(owner),
                },
            ))
        };
        types.into_iter().filter_map(layout).collect()
    }

    pub(super) fn runtime_types(&mut self, reach: &Reach) -> Vec<RuntimeType> {
        let boxed = reach
            .flows
            .values()
            .flatten()
            .filter(|&&ty| !self.types.is_dynamic(ty) && self.types.class_of(ty).is_none());
        let mut types: Vec<_> =
            reach.made.iter().chain(boxed).copied().collect::<IndexSet<_>>().into_iter().collect();
        types.sort_by_cached_key(|&ty| {
            self.ancestry(ty).into_iter().rev().map(|base| self.full_name(base)).collect::<Vec<_>>()
        });
        types
            .into_iter()
            .map(|ty| RuntimeType {
                ty,
                name: self.runtime_name(ty),
                full_name: self.full_name(ty),
                is_fixed_tuple: matches!(self.types[ty], Type::Tuple(_))
                    || self.flavor(ty) == Some(Flavor::NamedTuple),
            })
            .collect()
    }

    pub(super) fn take_functions(&mut self, reach: &Reach) -> FxHashMap<InstanceId, tree::Function> {
        let take = |&id: &InstanceId| {
            let full_name = self.instance_name(id);
            Some((id, tree::Function { full_name, ..self.instances[id].function.take()? }))
        };
        reach.functions.keys().filter_map(take).collect()
    }

    pub(super) fn used_extensions(&self, reach: &Reach) -> Vec<String> {
        let globals = reach.globals.iter().map(|&id| &self.globals[id]);
        let modules = globals.filter(|global| global.source == GlobalSource::Foreign(None));
        modules.map(|global| self.modules.table[global.scope.module].name.clone()).collect()
    }

    pub(super) fn used_globals(&self, reach: &Reach) -> FxHashMap<GlobalId, tree::Global> {
        let describe = |&id: &GlobalId| {
            let (ty, is_read) = (self.globals[id].ty.unwrap_or(Ty::EMPTY), reach.globals.contains(&id));
            (id, tree::Global { name: self.global_name(id), ty, is_read })
        };
        reach.globals.iter().chain(&reach.written_globals).map(describe).collect()
    }
}
