//! The QBE backend: QBE's IL, which `qbe` turns into assembly for the C compiler to assemble.

mod arithmetic;
mod data;
mod function;
mod mending;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

use super::partition::{self, Part};
use super::{Backend, Capabilities, Failure, Toolchain, Unit};
use crate::ids::IndexSet;
use crate::ir::{BinaryOp, Data, Op, Program, Scalar};
use crate::toolchain::find;

/// Each architecture, with QBE's name for it.
const ARCHITECTURES: [(&str, &str); 3] =
    [("x86_64", "amd64_sysv"), ("aarch64", "arm64"), ("riscv64", "rv64")];

const WIDE_MULTIPLY: &str = "\
#include <stdbool.h>
#include <stdint.h>

bool post_qbe_product_overflows(int64_t left, int64_t right) {
    int64_t product;
    return __builtin_mul_overflow(left, right, &product);
}
";

pub struct QbeBackend;

impl Backend for QbeBackend {
    fn name(&self) -> &str {
        "qbe"
    }

    fn source_extension(&self) -> &str {
        "ssa"
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            targets: Some(ARCHITECTURES.map(|(arch, _)| arch.to_owned()).into()),
            ..Capabilities::default()
        }
    }

    fn emit(&self, program: &Program) -> Result<Vec<Unit>, Failure> {
        Ok(partition::emit_units(program, |part| {
            let mut emitter = Emitter { program, part, data: IndexSet::default(), data_text: String::new() };
            let bodies: String = part.functions.iter().map(|&id| emitter.function(id)).collect();
            part.data.iter().for_each(|&id| _ = emitter.data_name(id));
            emitter.data_text + &bodies
        }))
    }

    fn compile_object(&self, unit: &Unit, toolchain: &Toolchain) -> Result<PathBuf, Failure> {
        let machine = ARCHITECTURES.iter().find(|(arch, _)| *arch == toolchain.arch());
        let (_, machine) =
            machine.ok_or_else(|| Failure::new(format!("QBE has no {}", toolchain.arch()), None))?;
        let assembly = toolchain.run(Command::new(find::qbe()?).args(["-t", machine]), &unit.text)?;
        let mut assembly = mending::mend(&assembly, machine);
        // QBE has no hidden symbols, and its code reaches them as if no other library could take their place.
        let exported = assembly.lines().filter_map(|line| line.strip_prefix(".globl "));
        assembly += &exported.fold(String::new(), |mut all, symbol| {
            _ = writeln!(all, ".hidden {symbol}");
            all
        });
        toolchain.compile(&format!("{}.s", unit.name), &assembly)
    }

    fn runtime_sources(&self, program: &Program) -> Vec<Unit> {
        let multiplies =
            program.call_groups().concat().into_iter().map(|id| &program.functions[id]).any(|function| {
                let is_wide = |value| function.values[value] == Scalar::I64;
                function
                    .insts()
                    .any(|inst| matches!(inst.op, Op::Overflowing(BinaryOp::Mul, left, _) if is_wide(left)))
            });
        Vec::from_iter(multiplies.then(|| Unit { name: "wide_multiply".into(), text: WIDE_MULTIPLY.into() }))
    }

    fn is_available(&self) -> Result<(), String> {
        find::qbe().map(drop).map_err(|error| error.to_string())
    }
}

struct Emitter<'a> {
    program: &'a Program,
    part: &'a Part<'a>,
    /// In order of first mention.
    data: IndexSet<&'a Data>,
    data_text: String,
}

/// The kind of register. A narrow integer is held with its upper bits zero.
fn class(scalar: Scalar) -> char {
    match scalar {
        Scalar::Bool | Scalar::I8 | Scalar::I16 | Scalar::I32 => 'w',
        Scalar::I64 | Scalar::Ptr | Scalar::Ref => 'l',
        Scalar::F32 => 's',
        Scalar::F64 => 'd',
    }
}

/// The kind of memory.
fn width(scalar: Scalar) -> char {
    match scalar {
        Scalar::Bool | Scalar::I8 => 'b',
        Scalar::I16 => 'h',
        _ => class(scalar),
    }
}
