//! Turns the typed tree into IR. Every value becomes a list of scalars. Nothing here retains, releases or
//! branches on an error: the passes do.

mod builder;
mod control;
mod convert;
mod function;
mod layout;
mod objects;
mod operations;
mod symbols;

use rustc_hash::FxHashMap;

use crate::diagnostics::{FileId, Sources, Span};
use crate::ids::{IndexSet, Table};
use crate::ir::{self, AliasClass, Data, DataId, FileRef, FuncId, Location, PrimitiveId, UnitId};
use crate::typeck::tree;
use crate::typeck::types::{InstanceId, Ty};
use layout::{Layouts, Memory};

/// Also says which function each of the exports has become.
pub fn lower(
    program: &tree::Program,
    sources: &Sources,
    machine: ir::Machine,
) -> (ir::Program, FxHashMap<InstanceId, FuncId>) {
    let mut lowering = Lowering {
        program,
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
    while let Some((routine, id)) = lowering.pending.pop() {
        lowering.functions[id] = function::lower(&mut lowering, routine, id);
    }
    lowering.functions[entry].symbol = "post_program".into();
    lowering.functions[entry].heat = ir::Heat::Once;
    let lowered = ir::Program {
        machine,
        units: lowering.units,
        files: lowering.files.table.map(|&file| sources.file(file).path.display().to_string()),
        functions: lowering.functions,
        primitives: lowering.primitives.table,
        data: lowering.data.table,
        exports: lowering.exports.into_iter().collect(),
        stack_overflow,
    };
    (lowered, exports)
}

/// A generator is two functions: one makes its frame, and one runs it to the next `yield`.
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
    pending: Vec<(Routine, FuncId)>,
    exports: IndexSet<FuncId>,
}

impl Lowering<'_> {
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
        self.pending.push((routine, id));
        id
    }

    /// A function that C calls.
    fn export(&mut self, instance: InstanceId) -> FuncId {
        let id = self.function(Routine::Body(instance));
        self.exports.insert(id);
        id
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
