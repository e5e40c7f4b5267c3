//! The C backend. A unit's text depends only on what the unit uses, so that its object stays cached.

mod data;
mod function;
mod text;
mod variables;

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::{Backend, Capabilities, Failure, Unit, partition};
use crate::ids::IndexSet;
use crate::ir::{
    AliasClass, Data, DataId, FuncId, Function, Heat, Inlining, PrimitiveId, Program, Scalar, UnitId,
};
use text::{declared_type, scalar_type};

pub struct CBackend;

impl Backend for CBackend {
    fn name(&self) -> &str {
        "c"
    }

    fn source_extension(&self) -> &str {
        "c"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { vectors: true, switches: true, ..Capabilities::default() }
    }

    fn emit(&self, program: &Program) -> Result<Vec<Unit>, Failure> {
        let is_divided = program.functions.values().any(|function| function.is_in_piece);
        Ok(partition::emit_units(program, |part| {
            let mut emitter = Emitter::new(program, part.unit, part.visible);
            emitter.shares_literals = is_divided && !program.machine.is_library && !program.machine.is_bare;
            let bodies: String = part.functions.iter().map(|&id| emitter.function(id)).collect();
            part.data.iter().for_each(|&id| _ = emitter.data_name(id));
            emitter.declarations() + &bodies
        }))
    }
}

/// Collects what a unit's functions mention, in order of first mention.
struct Emitter<'a> {
    program: &'a Program,
    unit: UnitId,
    /// The functions that another unit, or C, calls.
    shared: &'a FxHashSet<FuncId>,
    functions: IndexSet<FuncId>,
    primitives: IndexSet<PrimitiveId>,
    data: IndexSet<&'a Data>,
    cells: IndexSet<(AliasClass, Scalar)>,
    tuples: IndexSet<&'a [Scalar]>,
    data_text: String,
    /// The unit is one of the pieces of an executable, which would each repeat the same literals.
    shares_literals: bool,
}

impl<'a> Emitter<'a> {
    fn new(program: &'a Program, unit: UnitId, shared: &'a FxHashSet<FuncId>) -> Self {
        Self {
            program,
            unit,
            shared,
            functions: IndexSet::default(),
            primitives: IndexSet::default(),
            data: IndexSet::default(),
            cells: IndexSet::default(),
            tuples: IndexSet::default(),
            data_text: String::new(),
            shares_literals: false,
        }
    }

    fn result_type(&mut self, function: &'a Function) -> String {
        match function.results[..] {
            [] => "void".into(),
            [scalar] if function.symbol == "post_program" => declared_type((scalar, true)).into(),
            [scalar] => scalar_type(scalar).into(),
            _ => format!("struct r{}", self.tuples.insert_full(&function.results).0),
        }
    }

    fn prototype(&mut self, id: FuncId, name_of: impl Fn(usize) -> String) -> String {
        let function = &self.program.functions[id];
        let params = function.params().iter().enumerate();
        let params =
            params.map(|(at, &param)| format!("{}{}", scalar_type(function.values[param]), name_of(at)));
        let linkage = if self.shared.contains(&id) { "" } else { "static " };
        format!("{linkage}{} {}({})", self.result_type(function), function.symbol, text::parameters(params))
    }

    fn declarations(mut self) -> String {
        let mut prototypes = String::new();
        for id in std::mem::take(&mut self.functions) {
            let function = &self.program.functions[id];
            let cold = match function.heat {
                Heat::Cold => "POST_COLD ",
                Heat::Compact => "POST_SMALL ",
                _ => "",
            };
            let kept = if function.inlining == Inlining::Never { "__attribute__((noinline)) " } else { "" };
            let features = function.instructions.features().join(",");
            let target = if features.is_empty() {
                features
            } else {
                format!("__attribute__((target(\"{features}\"))) ")
            };
            _ = writeln!(prototypes, "{cold}{kept}{target}{};", self.prototype(id, |_| String::new()));
        }
        let mut out = String::from("#include \"post_core.h\"\n\n#pragma GCC visibility push(default)\n");
        for primitive in self.primitives.iter().map(|&id| &self.program.primitives[id]) {
            if !text::is_declared_by_core(&primitive.symbol) {
                let params =
                    text::parameters(primitive.params.iter().map(|&param| declared_type(param).to_owned()));
                let result = primitive.result.map_or("void", declared_type);
                let attributes = match (primitive.pure, primitive.takes_addresses()) {
                    (false, _) => "",
                    (true, true) => "__attribute__((pure)) ",
                    (true, false) => "__attribute__((const)) ",
                };
                _ = writeln!(out, "{attributes}{result} {}({params});", primitive.symbol);
            }
        }
        out += "#pragma GCC visibility pop\n#pragma GCC visibility push(hidden)\n\n";
        // Each alias class is a struct of its own, which is how C says that accesses do not overlap.
        for (at, &(_, scalar)) in self.cells.iter().enumerate() {
            _ = writeln!(out, "struct a{at} {{ {} v; }};", scalar_type(scalar));
        }
        for (at, scalars) in self.tuples.iter().enumerate() {
            let fields =
                scalars.iter().enumerate().map(|(n, &scalar)| format!("{} f{n}; ", scalar_type(scalar)));
            _ = writeln!(out, "struct r{at} {{ {}}};", fields.collect::<String>());
        }
        out + &self.data_text + &prototypes
    }

    fn data_name(&mut self, id: DataId) -> String {
        data::declare(self, id)
    }
}
