//! Spelling types and literals in C.

pub use crate::abi::string;
use crate::ir::Scalar;

/// Integers are held unsigned, so that arithmetic wraps.
pub fn scalar_type(scalar: Scalar) -> &'static str {
    declared_type((scalar, false))
}

pub fn declared_type((scalar, signed): (Scalar, bool)) -> &'static str {
    let unsigned = match scalar {
        Scalar::Bool => return "bool",
        Scalar::F32 => return "float",
        Scalar::F64 => return "double",
        Scalar::Ptr => return "void *",
        Scalar::Ref => return "post_object *",
        Scalar::I8 => "uint8_t",
        Scalar::I16 => "uint16_t",
        Scalar::I32 => "uint32_t",
        Scalar::I64 => "uint64_t",
    };
    if signed { &unsigned[1..] } else { unsigned }
}

pub fn parameters(params: impl Iterator<Item = String>) -> String {
    let text = params.collect::<Vec<_>>().join(", ");
    if text.is_empty() { "void".into() } else { text }
}

pub fn is_declared_by_core(symbol: &str) -> bool {
    matches!(symbol, "post_new_items" | "post_copy_items" | "post_move_items")
}

pub fn constant(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::F32 | Scalar::F64 => float(f64::from_bits(bits)),
        Scalar::Ptr | Scalar::Ref => "NULL".into(),
        _ => format!("{bits}u"),
    }
}

fn float(value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_nan() {
        format!("{sign}__builtin_nan(\"\")")
    } else if value.is_infinite() {
        format!("{sign}__builtin_inf()")
    } else {
        // The shortest digits that read back as the same double.
        format!("{value:e}")
    }
}
