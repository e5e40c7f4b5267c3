//! Literals, descriptors and variables, in the layouts of `runtime/include/post_core.h`.

use std::fmt::Write;

use super::Emitter;
use crate::backends::partition;
use crate::ir::{Data, DataId, Descriptor, Program};

/// Bytes and a NUL. Only plain characters go in a string, which QBE passes to the assembler as it is.
fn characters(bytes: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b" _.,:()-".contains(byte);
    let item = |run: &[u8]| match run {
        [first, ..] if is_plain(first) => format!("b \"{}\", ", String::from_utf8_lossy(run)),
        _ => format!("b {}, ", run.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")),
    };
    bytes.chunk_by(|a, b| is_plain(a) == is_plain(b)).map(item).collect::<String>() + "b 0"
}

impl Emitter<'_> {
    /// Returns the name, and defines it on first mention if it is this unit's.
    pub(super) fn data_name(&mut self, id: DataId) -> String {
        let program = self.program;
        let data = &program.data[id];
        let (place, is_new) = self.data.insert_full(data);
        // A bare `d0` would be a register to Arm's assembler.
        let prefix = if matches!(data, Data::Str(..) | Data::Bytes(_) | Data::Site { symbol: None, .. }) {
            "literal_"
        } else {
            ""
        };
        let name = format!("${prefix}{}", partition::data_symbol(program, data, place));
        let is_shared = partition::is_shared(data);
        let items = match data {
            _ if !is_new || is_shared && self.part.unit != Program::SHARED_UNIT => return name,
            Data::Function(_) | Data::External(_) => return name,
            Data::Str(bytes, length) => {
                format!("l 0 $post_str_type {} {length} 0 0, {}", bytes.len(), characters(bytes))
            }
            Data::Bytes(bytes) => format!("l 0 $post_bytes_type {}, {}", bytes.len(), characters(bytes)),
            Data::Site { location, function, .. } => {
                self.define(
                    "",
                    &format!("{name}_file"),
                    &characters(program.files[location.file].as_bytes()),
                );
                self.define("", &format!("{name}_function"), &characters(function.as_bytes()));
                format!("l 0 {name}_file, l {name}_function, w {}", location.line)
            }
            Data::Descriptor(descriptor) => self.descriptor(descriptor),
            Data::Singleton { descriptor, .. } => format!("l 0 {}", self.data_name(*descriptor)),
            Data::Variable { .. } => "z 8".into(),
        };
        self.define(if is_shared { "export " } else { "" }, &name, &items);
        name
    }

    /// Two symbols in a row need an item each: QBE 1.2 would write the second twice.
    fn define(&mut self, linkage: &str, name: &str, items: &str) {
        _ = writeln!(self.data_text, "{linkage}data {name} = align 8 {{ {items} }}");
    }

    fn descriptor(&mut self, descriptor: &Descriptor) -> String {
        let Descriptor { symbol, id, size, item_size, ref_offsets, item_ref_offsets, name } = descriptor;
        let offsets: String =
            ref_offsets.iter().chain(item_ref_offsets).map(|offset| format!("{offset} ")).collect();
        self.define("", &format!("${symbol}_offsets"), &format!("w {offsets}0"));
        let name = name.map_or("0".into(), |name| self.data_name(name));
        format!(
            "w {id} {size} {item_size} {} {} 0, l ${symbol}_offsets, l {name} 0",
            ref_offsets.len(),
            item_ref_offsets.len()
        )
    }
}
