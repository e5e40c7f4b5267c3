//! The LLVM backend: textual IR, which the C compiler reads. It names no triple or data layout.

mod data;
mod function;
mod metadata;
mod prelude;

use std::fmt::Write;
use std::path::PathBuf;

use super::partition::{self, Part};
use super::{Backend, Capabilities, Failure, Toolchain, Unit};
use crate::ids::IndexSet;
use crate::ir::{
    AliasClass, Data, FuncId, Function, Heat, Inlining, Primitive, PrimitiveId, Program, Scalar,
};
use metadata::Metadata;

pub struct LlvmBackend;

impl Backend for LlvmBackend {
    fn name(&self) -> &str {
        "llvm"
    }

    fn source_extension(&self) -> &str {
        "ll"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { vectors: true, switches: true, ..Capabilities::default() }
    }

    fn emit(&self, program: &Program) -> Result<Vec<Unit>, Failure> {
        Ok(partition::emit_units(program, |part| {
            let mut emitter = Emitter::new(program, part);
            let bodies: String = part.functions.iter().map(|&id| emitter.function(id)).collect();
            part.data.iter().for_each(|&id| _ = emitter.data_name(id));
            emitter.finish(&bodies)
        }))
    }

    fn compile_object(&self, unit: &Unit, toolchain: &Toolchain) -> Result<PathBuf, Failure> {
        if !toolchain.is_clang() {
            return Err(Failure::new(
                "it needs zig or clang 15 or later to read LLVM's IR; leave out `--cc`",
                None,
            ));
        }
        toolchain.compile(&format!("{}.ll", unit.name), &unit.text)
    }
}

/// Collects what a unit's functions mention, in order of first mention.
struct Emitter<'a> {
    program: &'a Program,
    part: &'a Part<'a>,
    callees: IndexSet<FuncId>,
    primitives: IndexSet<PrimitiveId>,
    intrinsics: IndexSet<String>,
    data: IndexSet<&'a Data>,
    runtime_types: IndexSet<String>,
    alias_classes: IndexSet<(AliasClass, Scalar)>,
    data_text: String,
    metadata: Metadata,
}

fn scalar_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "i1",
        Scalar::I8 => "i8",
        Scalar::I16 => "i16",
        Scalar::I32 => "i32",
        Scalar::I64 => "i64",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
        Scalar::Ptr | Scalar::Ref => "ptr",
    }
}

fn result_type(function: &Function) -> String {
    match function.results[..] {
        [] => "void".into(),
        [Scalar::Bool] => "zeroext i1".into(),
        [scalar] => scalar_type(scalar).into(),
        _ => format!(
            "{{ {} }}",
            function.results.iter().map(|&scalar| scalar_type(scalar)).collect::<Vec<_>>().join(", ")
        ),
    }
}

/// A string in which no byte can end it.
fn string(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if !matches!(byte, b'"' | b'\\') => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}

impl<'a> Emitter<'a> {
    fn new(program: &'a Program, part: &'a Part<'a>) -> Self {
        Self {
            program,
            part,
            callees: IndexSet::default(),
            primitives: IndexSet::default(),
            intrinsics: IndexSet::default(),
            data: IndexSet::default(),
            runtime_types: IndexSet::default(),
            alias_classes: IndexSet::default(),
            data_text: String::new(),
            metadata: Metadata::new(program, part.unit),
        }
    }

    /// How C's calling convention widens an integer that is narrower than a register.
    fn extension(&self, (scalar, signed): (Scalar, bool)) -> &'static str {
        match (scalar, self.program.machine.arch.as_str()) {
            (Scalar::I32, "riscv64") => "signext ",
            (Scalar::I32, "s390x") | (Scalar::Bool | Scalar::I8 | Scalar::I16, _) => {
                if signed {
                    "signext "
                } else {
                    "zeroext "
                }
            }
            _ => "",
        }
    }

    fn primitive_result(&self, primitive: &Primitive) -> String {
        primitive
            .result
            .map_or("void".into(), |result| self.extension(result).to_owned() + scalar_type(result.0))
    }

    fn attributes(&self, function: &Function) -> String {
        let features = function.instructions.features();
        let target = format!(" \"target-features\"=\"+{}\"", features.join(",+"));
        let flags = [
            (!features.is_empty(), &*target),
            (function.heat == Heat::Cold, " cold"),
            (function.heat <= Heat::Compact || self.program.machine.prefers_size, " minsize optsize"),
            (function.inlining == Inlining::Never, " noinline"),
            (self.program.machine.has_debug_info, " uwtable \"frame-pointer\"=\"all\""),
        ];
        flags
            .into_iter()
            .filter(|(is_set, _)| *is_set)
            .fold("nounwind".to_owned(), |all, (_, text)| all + text)
    }

    fn finish(mut self, bodies: &str) -> String {
        let mut out = prelude::text(self.program, &mut self.metadata) + &self.data_text;
        for &id in self.callees.iter().filter(|&&id| self.program.functions[id].unit != self.part.unit) {
            let callee = &self.program.functions[id];
            let params: Vec<_> =
                callee.params().iter().map(|&param| scalar_type(callee.values[param])).collect();
            let (result, attributes) = (result_type(callee), self.attributes(callee));
            _ = writeln!(
                out,
                "declare hidden {result} @{}({}) {attributes}",
                callee.symbol,
                params.join(", ")
            );
        }
        let mut declared = IndexSet::from_iter(prelude::DECLARED);
        for primitive in self.primitives.iter().map(|&id| &self.program.primitives[id]) {
            let params = primitive
                .params
                .iter()
                .map(|&param| format!("{} {}", scalar_type(param.0), self.extension(param)));
            let purity = match (primitive.pure, primitive.takes_addresses()) {
                (false, _) => "",
                (true, true) => " willreturn readonly",
                (true, false) => " willreturn readnone",
            };
            if declared.insert(&primitive.symbol) {
                let (result, params) =
                    (self.primitive_result(primitive), params.collect::<Vec<_>>().join(", "));
                _ = writeln!(out, "declare {result} @{}({params}) nounwind{purity}", primitive.symbol);
            }
        }
        self.intrinsics.iter().for_each(|declaration| _ = writeln!(out, "declare {declaration}"));
        out + bodies + &self.metadata.finish()
    }
}
