//! Turns the typed tree into IR. Every value becomes a list of scalars. Nothing here retains, releases or
//! branches on an error: the passes do.

mod builder;
mod control;
mod convert;
mod function;
mod generators;
mod keeping;
mod layout;
mod lifetimes;
mod objects;
mod operations;
mod routines;
mod symbols;

use rustc_hash::FxHashMap;

use crate::diagnostics::{FileId, Sources, Span};
use crate::ids::{IndexSet, Table};
use crate::ir::{self, AliasClass, Data, DataId, FileRef, FuncId, Location, PrimitiveId, UnitId};
use crate::tree;
use crate::tree::types::{InstanceId, Ty};
use layout::{Layouts, Memory, Record};
use lifetimes::{Death, Lifetimes};

/// Also says which function each of the exports has become.
pub fn lower(
    program: &tree::Program,
    sources: &Sources,
    machine: ir::Machine,
) -> (ir::Program, FxHashMap<InstanceId, FuncId>) {
    let lifetimes = Lifetimes::new(program);
    let mut lowering = Lowering {
        program,
        lifetimes: &lifetimes,
        sources,
        layouts: Layouts::new(program, machine.pointer_bytes),
        has_debug_info: machine.has_debug_info,
        symbols: symbols::Symbols::default(),
        units: ["library".to_owned()].into_iter().collect(),
        files: Interner::default(),
        data: Interner::default(),
        primitives: Interner::default(),
        alias_classes: Interner::default(),
        descriptors: FxHashMap::default(),
        variables: FxHashMap::default(),
        functions: Table::default(),
        function_ids: FxHashMap::default(),
        pending: Vec::new(),
        exports: IndexSet::default(),
    };
    let entry = lowering.export(program.entry);
    let exports = program.exports.iter().map(|&instance| (instance, lowering.export(instance))).collect();
    let stack_overflow = lowering.function(Routine::Body(program.stack_overflow));
    let switching_poll = program.switching_poll().map(|poll| lowering.function(Routine::Body(poll)));
    while let Some((instance, id)) = lowering.pending.pop() {
        lowering.functions[id] = function::lower(&mut lowering, instance, id);
    }
    // C lends its arguments.
    lowering.exports.iter().for_each(|&id| lowering.functions[id].owned_params.clear());
    lowering.functions[entry].symbol = "post_program".into();
    lowering.functions[entry].heat = ir::Heat::Once;
    let lowered = ir::Program {
        lifetimes: lowering.lifetimes_in_ir(),
        words: lowering.words_in_ir(),

        alias_classes: lowering.alias_classes.table.len() as u32,
        machine,
        units: lowering.units,
        files: lowering.files.table.map(|&file| sources.file(file).path.display().to_string()),
        functions: lowering.functions,
        primitives: lowering.primitives.table,
        data: lowering.data.table,
        exports: lowering.exports.into_iter().collect(),
        stack_overflow,
        switching_poll,
        threads: program.threads,
        has_signal_handlers: program.interrupts.is_some_and(|interrupts| interrupts.has_handlers),
    };
    (lowered, exports)
}

/// A generator has a second function, which runs it to the next `yield`. A pass gives that its body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Routine {
    Body(InstanceId),
    Resume(InstanceId),
}

struct Interner<I, T> {
    table: Table<I, T>,
    ids: FxHashMap<T, I>,
}

impl<I, T> Default for Interner<I, T> {
    fn default() -> Self {
        Self { table: Table::default(), ids: FxHashMap::default() }
    }
}

impl<I: crate::ids::Id, T: Clone + Eq + std::hash::Hash> Interner<I, T> {
    fn intern(&mut self, item: T) -> I {
        *self.ids.entry(item).or_insert_with_key(|item| self.table.push(item.clone()))
    }
}

/// What the functions of a program share while they are lowered.
struct Lowering<'a> {
    program: &'a tree::Program,
    lifetimes: &'a Lifetimes,
    sources: &'a Sources,
    layouts: Layouts<'a>,
    has_debug_info: bool,
    symbols: symbols::Symbols,
    units: Table<UnitId, String>,
    files: Interner<FileRef, FileId>,
    data: Interner<DataId, Data>,
    primitives: Interner<PrimitiveId, ir::Primitive>,
    alias_classes: Interner<AliasClass, (Memory, usize)>,
    descriptors: FxHashMap<layout::Record, DataId>,
    /// A global's scalars, then whether it is set.
    variables: FxHashMap<tree::GlobalId, Vec<(DataId, ir::Scalar)>>,
    functions: Table<FuncId, ir::Function>,
    function_ids: FxHashMap<Routine, FuncId>,
    pending: Vec<(InstanceId, FuncId)>,
    exports: IndexSet<FuncId>,
}

impl<'a> Lowering<'a> {
    fn function(&mut self, routine: Routine) -> FuncId {
        if let Some(&id) = self.function_ids.get(&routine) {
            return id;
        }
        let (Routine::Body(instance) | Routine::Resume(instance)) = routine;
        let source = &self.program.functions[&instance];
        let unit = source.module.as_ref().map_or(ir::Program::SHARED_UNIT, |module| {
            let known = self.units.iter().skip(1).find(|(_, name)| *name == module).map(|(unit, _)| unit);
            known.unwrap_or_else(|| self.units.push(module.clone()))
        });
        let prefix = if routine == Routine::Body(instance) { "f" } else { "resume" };
        let id = self.functions.push(ir::Function::new(self.symbols.unique(prefix, &source.full_name), unit));
        self.function_ids.insert(routine, id);
        match routine {
            Routine::Body(_) => self.pending.push((instance, id)),
            Routine::Resume(_) => {
                let resumer = &mut self.functions[id];
                resumer.blocks[ir::Function::ENTRY].params.push(resumer.values.push(ir::Scalar::Ref));
                resumer.results.push(ir::Scalar::Bool);
                self.function(Routine::Body(instance));
            }
        }
        id
    }

    /// A function that C calls.
    fn export(&mut self, instance: InstanceId) -> FuncId {
        let id = self.function(Routine::Body(instance));
        self.exports.insert(id);
        id
    }

    /// A variable that nothing reads has no storage, unless its value must outlive its module's top level.
    fn global(&self, id: tree::GlobalId) -> Option<&'a tree::Global> {
        let global = self.program.globals.get(&id)?;
        (global.is_read || self.lifetimes.of_value(global.ty) > Death::Unseen).then_some(global)
    }

    fn lifetimes_in_ir(&self) -> ir::Lifetimes {
        let (lifetimes, has_python) = (self.lifetimes, self.program.python.is_some());
        let mut found = ir::Lifetimes {
            releases_call_back: has_python,
            can_hoard: lifetimes.can_hoard,
            ..ir::Lifetimes::default()
        };
        for (class, &(memory, _)) in self.alias_classes.table.iter() {
            let (Memory::Member(Record::Of(ty) | Record::Cell(ty), _) | Memory::Items(ty)) = memory else {
                continue;
            };
            found.timed.extend((lifetimes.of_value(ty) >= Death::Timed).then_some(class));
            found.leading_to_cycles.extend(lifetimes.leads_to_cycles(ty).then_some(class));
        }
        found
    }

    fn words_in_ir(&self) -> ir::Words {
        let mut found = ir::Words::default();
        for (class, &(memory, _)) in self.alias_classes.table.iter() {
            let (is_size, is_foreign) = match memory {
                Memory::Member(Record::Of(ty), at) if let Some(owner) = self.program.classes.get(&ty) => {
                    (owner.fields.get(at).is_some_and(|field| field.ty == Ty::WORD), owner.external.is_some())
                }
                Memory::Items(ty) => {
                    (false, !self.program.types.mentions(ty, |part| *part == self.program.types[Ty::INT]))
                }
                Memory::Raw | Memory::Descriptor => (false, true),
                Memory::Member(..) | Memory::Global(_) => (false, false),
            };
            found.sizes.extend(is_size.then_some(class));
            found.foreign.extend(is_foreign.then_some(class));
        }
        found
    }

    fn location(&mut self, span: Span) -> Location {
        Location { file: self.files.intern(span.file), line: self.sources.file(span.file).line(span.start) }
    }

    fn string(&mut self, text: &[u8]) -> DataId {
        let length = text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        self.data.intern(Data::Str(text.to_vec(), length))
    }

    fn scalars(&mut self, ty: Ty) -> std::rc::Rc<[ir::Scalar]> {
        self.layouts.scalars(ty)
    }
}
