//! Literals, descriptors and variables, in the layouts of `runtime/include/post_core.h`.

use std::fmt::Write;

use super::{Emitter, scalar_type, string};
use crate::backends::partition;
use crate::ir::{Data, DataId, Descriptor, Program, Scalar};

/// A constant struct of these typed fields, with its own type first.
fn structure(fields: &[(String, String)]) -> String {
    let types: Vec<_> = fields.iter().map(|(ty, _)| ty.as_str()).collect();
    let values: Vec<_> = fields.iter().map(|(ty, value)| format!("{ty} {value}")).collect();
    format!("{{ {} }} {{ {} }}", types.join(", "), values.join(", "))
}

fn field(ty: &str, value: impl ToString) -> (String, String) {
    (ty.to_owned(), value.to_string())
}

fn characters(bytes: &[u8]) -> (String, String) {
    (format!("[{} x i8]", bytes.len() + 1), format!("c{}", string(&[bytes, &[0]].concat())))
}

impl Emitter<'_> {
    /// Returns the name, and declares it on first mention.
    pub(super) fn data_name(&mut self, id: DataId) -> String {
        let program = self.program;
        let data = &program.data[id];
        let (place, is_new) = self.data.insert_full(data);
        let name = format!("@{}", partition::data_symbol(program, data, place));
        let defines = self.part.unit == Program::SHARED_UNIT;
        let definition = match data {
            _ if !is_new => return name,
            &Data::Function(function) => {
                self.callees.insert(function);
                return name;
            }
            Data::External(symbol) => return self.runtime_type(symbol),
            Data::Str(bytes, length) => self.literal("post_str_type", &[bytes.len(), *length, 0, 0], bytes),
            Data::Bytes(bytes) => self.literal("post_bytes_type", &[bytes.len()], bytes),
            Data::Site { symbol: Some(_), .. } if !defines => "external hidden constant [0 x i8]".into(),
            Data::Site { location, function, symbol } => {
                let file = self
                    .constant(&format!("{name}.file"), characters(program.files[location.file].as_bytes()));
                let function = self.constant(&format!("{name}.function"), characters(function.as_bytes()));
                let fields = [
                    field("ptr", "null"),
                    field("ptr", file),
                    field("ptr", function),
                    field("i32", location.line),
                ];
                format!(
                    "{} constant {}",
                    if symbol.is_some() { "hidden" } else { "private" },
                    structure(&fields)
                )
            }
            Data::Descriptor(descriptor) if defines => {
                format!("hidden constant {}", self.descriptor(descriptor))
            }
            Data::Singleton { descriptor, .. } if defines => {
                let fields = [field("ptr", "null"), field("ptr", self.data_name(*descriptor))];
                format!("hidden constant {}", structure(&fields))
            }
            Data::Descriptor(_) | Data::Singleton { .. } => "external hidden constant [0 x i8]".into(),
            Data::Variable { scalar, .. } => {
                let ty = if *scalar == Scalar::Bool { "i8" } else { scalar_type(*scalar) };
                if defines {
                    format!("hidden global {ty} zeroinitializer")
                } else {
                    format!("external hidden global {ty}")
                }
            }
        };
        _ = writeln!(self.data_text, "{name} = {definition}, align 8");
        name
    }

    fn runtime_type(&mut self, symbol: &str) -> String {
        let declaration = format!("@{symbol} = external hidden constant [0 x i8], align 4\n");
        if self.runtime_types.insert(symbol.to_owned()) {
            self.data_text += &declaration;
        }
        format!("@{symbol}")
    }

    fn constant(&mut self, name: &str, (ty, value): (String, String)) -> String {
        _ = writeln!(self.data_text, "{name} = private unnamed_addr constant {ty} {value}");
        name.to_owned()
    }

    /// An immortal object: its count is zero.
    fn literal(&mut self, kind: &str, numbers: &[usize], bytes: &[u8]) -> String {
        let mut fields = vec![
            field(&format!("i{}", 8 * self.program.machine.pointer_bytes), 0),
            field("ptr", self.runtime_type(kind)),
        ];
        fields.extend(numbers.iter().map(|number| field("i64", number)));
        fields.push(characters(bytes));
        format!("private constant {}", structure(&fields))
    }

    fn descriptor(&mut self, descriptor: &Descriptor) -> String {
        let Descriptor { symbol, id, size, item_size, ref_offsets, item_ref_offsets, name } = descriptor;
        let offsets: Vec<_> =
            ref_offsets.iter().chain(item_ref_offsets).map(|offset| format!("i32 {offset}")).collect();
        let table = (format!("[{} x i32]", offsets.len()), format!("[{}]", offsets.join(", ")));
        let offsets = if offsets.is_empty() {
            "null".into()
        } else {
            self.constant(&format!("@{symbol}.offsets"), table)
        };
        let name = name.map_or("null".into(), |name| self.data_name(name));
        let numbers = [*id, *size, *item_size, ref_offsets.len() as u32, item_ref_offsets.len() as u32];
        let pointers = [field("ptr", offsets), field("ptr", name), field("ptr", "null")];
        structure(&[&numbers.map(|number| field("i32", number))[..], &pointers].concat())
    }
}
