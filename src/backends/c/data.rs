//! Literals, descriptors and variables. Each unit has its own literals; the rest is defined once.

use sha2::{Digest, Sha256};

use super::Emitter;
use super::text::{scalar_type, string};
use crate::backends::partition;
use crate::ir::{Data, DataId, Descriptor, Program};

/// Returns the name, and declares it on first mention.
pub fn declare(emitter: &mut Emitter, id: DataId) -> String {
    let program = emitter.program;
    let data = &program.data[id];
    let (index, is_new) = emitter.data.insert_full(data);
    let (name, linkage) = match data {
        Data::Str(bytes, _) if emitter.shares_literals => (literal_symbol(bytes), "POST_MERGED"),
        _ => (partition::data_symbol(program, data, index), "static"),
    };
    if !is_new {
        return name;
    }
    let defines = emitter.unit == Program::SHARED_UNIT;
    let text = match data {
        Data::Str(bytes, length) => {
            literal((&name, linkage), "str", &format!("{}, {length}, 0, 0", bytes.len()), bytes)
        }
        Data::Bytes(bytes) => literal((&name, linkage), "bytes", &bytes.len().to_string(), bytes),
        Data::Site { symbol: Some(_), .. } if !defines => format!("extern const post_site {name};"),
        Data::Site { location, function, symbol } => {
            let linkage = if symbol.is_some() { "" } else { "static " };
            let (file, function) =
                (string(program.files[location.file].as_bytes()), string(function.as_bytes()));
            format!("{linkage}const post_site {name} = {{NULL, {file}, {function}, {}}};", location.line)
        }
        &Data::Function(function) => {
            emitter.functions.insert(function);
            return name;
        }
        Data::Descriptor(descriptor) if defines => define_descriptor(emitter, descriptor),
        Data::External(_) if matches!(&*name, "post_str_type" | "post_bytes_type") => return name,
        Data::Descriptor(_) | Data::External(_) => format!("extern const post_type {name};"),
        Data::Singleton { descriptor, .. } if defines => {
            format!("const post_object {name} = {{0, &{}}};", declare(emitter, *descriptor))
        }
        Data::Singleton { .. } => format!("extern const post_object {name};"),
        Data::Variable { scalar, .. } => {
            format!("{}{} {name};", if defines { "" } else { "extern " }, scalar_type(*scalar))
        }
    };
    emitter.data_text += &text;
    emitter.data_text.push('\n');
    name
}

/// The same in every unit, so that the linker keeps one copy.
fn literal_symbol(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..12].iter().fold("d".to_owned(), |name, byte| format!("{name}{byte:02x}"))
}

fn literal((name, linkage): (&str, &str), kind: &str, fields: &str, bytes: &[u8]) -> String {
    let layout = format!("struct {{ post_{kind} head; char text[{}]; }}", bytes.len() + 1);
    format!(
        "{linkage} const {layout} {name} = {{{{{{0, &post_{kind}_type}}, {fields}}}, {}}};",
        string(bytes)
    )
}

fn define_descriptor(emitter: &mut Emitter, descriptor: &Descriptor) -> String {
    let Descriptor { symbol, id, size, item_size, ref_offsets, item_ref_offsets, name } = descriptor;
    let offsets: Vec<_> = ref_offsets.iter().chain(item_ref_offsets).map(u32::to_string).collect();
    let offsets = if offsets.is_empty() {
        "NULL".into()
    } else {
        format!("(const uint32_t[]){{{}}}", offsets.join(", "))
    };
    let name = name.map_or("NULL".into(), |name| format!("&{}.head.header", declare(emitter, name)));
    format!(
        "const post_type {symbol} = {{.id = {id}, .size = {size}, .item_size = {item_size}, .ref_count = {}, \
         .item_ref_count = {}, .ref_offsets = {offsets}, .name = {name}}};",
        ref_offsets.len(),
        item_ref_offsets.len()
    )
}
