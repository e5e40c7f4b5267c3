//! A function's parameters, captures and variables.

use rustc_hash::FxHashMap;

use super::Lowering;
use super::builder::{Builder, Storage};
use super::keeping::Keeping;
use super::layout::{Member, Memory, Record, used_locals};
use crate::ir::{self, Data, FuncId, Inlining, Op, Scalar, Value};
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{self, GlobalId, LocalId};

pub fn lower(shared: &mut Lowering, instance: InstanceId, id: FuncId) -> ir::Function {
    let source = &shared.program.functions[&instance];
    let mut function = shared.functions[id].clone();
    function.name.clone_from(&source.name);
    function.location = source.module.is_some().then(|| shared.location(source.span));
    function.inlining = match source.inlining {
        // A debugger shows a frame, and its variables, for each call.
        _ if shared.has_debug_info && source.module.is_some() => Inlining::Never,
        tree::Inlining::BySize => Inlining::BySize,
        tree::Inlining::Always => Inlining::Always,
        tree::Inlining::Never | tree::Inlining::Cold | tree::Inlining::Compact | tree::Inlining::Turn => {
            Inlining::Never
        }
    };
    function.is_turn = source.inlining == tree::Inlining::Turn;
    if source.inlining == tree::Inlining::Cold || source.result == Ty::NEVER && source.module.is_none() {
        function.heat = ir::Heat::Cold;
    } else if source.inlining == tree::Inlining::Compact {
        function.heat = ir::Heat::Compact;
    }
    let mut builder = Builder {
        shared,
        source,
        location: function.location,
        function,
        current: ir::Function::ENTRY,
        locals: FxHashMap::default(),
        scopes: Vec::new(),
        keeping: Keeping::default(),
    };
    builder.begin_keeping(instance);
    builder.body(instance);
    builder.function
}

impl Builder<'_, '_> {
    fn body(&mut self, instance: InstanceId) {
        let source = self.source;
        self.function.results = self.shared.scalars(source.result).to_vec();
        self.function.diverges = source.result == Ty::NEVER;
        let frame = source.generator.map(|_| self.allocate(Record::Of(source.result)));
        self.declare_locals();
        let captures = source.captures.as_deref().unwrap_or_default();
        for local in used_locals(source) {
            if source.locals[local].in_cell && !captures.contains(&local) {
                let cell = self.allocate(Record::Cell(source.locals[local].ty));
                self.store(&self.locals[&local].clone(), &[cell]);
            }
        }
        let mut params = source.params.iter();
        if let Some(&own) = source.captures.as_ref().and_then(|_| params.next()) {
            let (closure, ty) = (self.add_params(&[Scalar::Ref])[0], source.locals[own].ty);
            self.set_local(own, &[closure]);
            let layout = self.shared.layouts.record(Record::Of(ty));
            for (local, member) in captures.iter().zip(&layout.members) {
                let values = self.load(&Storage::In(closure, member.clone()));
                self.store(&self.locals[local].clone(), &values);
            }
        }
        for &param in params {
            let values = self.add_argument(source.locals[param].ty);
            self.set_local(param, &values);
        }
        match frame {
            Some(frame) => self.begin_generator(instance, frame),
            None => self.guard_variables(),
        }
        self.expr(&source.body);
    }

    fn declare_locals(&mut self) {
        for local in used_locals(self.source) {
            let scalars = self.shared.layouts.local_scalars(&self.source.locals[local]);
            let slots = self.slots(&scalars);
            self.locals.insert(local, slots);
        }
    }

    /// A variable's scalars, then its flag if it has one.
    pub fn local(&mut self, local: LocalId) -> Storage {
        let (storage, declared) = (self.locals[&local].clone(), &self.source.locals[local]);
        if !declared.in_cell {
            return storage;
        }
        let cell = self.load(&storage)[0];
        Storage::In(cell, self.shared.layouts.record(Record::Cell(declared.ty)).members[0].clone())
    }

    pub fn set_local(&mut self, local: LocalId, values: &[Value]) {
        let storage = self.local(local);
        self.store(&storage, values);
        if let Some(global) = self.source.locals[local].global {
            self.set_global(global, values);
        }
        if let [value] = *values
            && self.shared.has_debug_info
            && self.source.module.is_some()
        {
            self.show(local, value);
        }
    }

    pub fn unset(&mut self, local: LocalId) {
        let (storage, mut zeros) = (self.local(local), self.zeros(self.source.locals[local].ty));
        zeros.push(self.constant(Scalar::Bool, 0));
        self.store(&storage, &zeros);
        self.source.locals[local].global.into_iter().for_each(|global| self.clear_global(global));
    }

    fn show(&mut self, local: LocalId, value: Value) {
        let tree::Local { name, ty, .. } = &self.source.locals[local];
        let signed = match self.shared.program.types[*ty] {
            Type::Int(int) => int.signed,
            Type::Word => true,
            Type::Bool | Type::Float(32 | 64) => false,
            _ => return,
        };
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return;
        }
        let variable = (name.to_string(), self.function.values[value], signed);
        let variables = &mut self.function.variables;
        let at = variables.iter().position(|(known, ..)| *known == variable.0).unwrap_or(variables.len());
        variables.extend((at == variables.len()).then(|| variable.clone()));
        // One that takes values of several types is shown for the first.
        if variables[at] == variable {
            self.effect(ir::Op::Show(at, value));
        }
    }

    /// A storage for each scalar of a global, then one for its flag.
    pub fn global(&mut self, id: GlobalId) -> Vec<Storage> {
        let shared = &mut *self.shared;
        let Some(global) = shared.global(id) else { return Vec::new() };
        if !shared.variables.contains_key(&id) {
            let scalars = shared.scalars(global.ty);
            let declare = |scalar| {
                let symbol = shared.symbols.unique("g", &global.name);
                (shared.data.intern(Data::Variable { symbol, scalar }), scalar)
            };
            let variables = scalars.iter().copied().chain([Scalar::Bool]).map(declare).collect();
            shared.variables.insert(id, variables);
        }
        let variables = shared.variables[&id].clone();
        let storage = |(data, scalar)| {
            let member = Member { memory: Memory::Global(id), scalars: vec![(0, scalar)] };
            Storage::In(self.emit(Op::Data(data), Scalar::Ptr), member)
        };
        variables.into_iter().map(storage).collect()
    }

    /// The flag goes first, since dropping the value may run code that reads the variable.
    pub fn clear_global(&mut self, id: GlobalId) {
        for storage in self.global(id).iter().rev() {
            let Storage::In(_, member) = storage else { continue };
            let zero = self.constant(member.scalars[0].1, 0);
            self.store(storage, &[zero]);
        }
    }

    pub fn set_global(&mut self, id: GlobalId, values: &[Value]) {
        for (at, storage) in self.global(id).iter().enumerate() {
            self.store(storage, values.get(at..=at).unwrap_or_default());
        }
    }
}
