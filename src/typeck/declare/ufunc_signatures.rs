//! The two small languages in a ufunc's decorator: NumPy's layouts and Numba's type signatures.

use crate::tree::interface::{DType, Layout};
use crate::tree::types::IntType;

/// NumPy's own limit.
const MOST_OPERANDS: usize = 32;

/// Reads `(m,k),(k,n)->(m,n)`. An error says what is wrong.
pub fn parse_layout(text: &str) -> Result<Layout, String> {
    let (inputs, outputs) = text.split_once("->").ok_or("it has no `->`")?;
    let layout = Layout { inputs: operands(inputs)?, outputs: operands(outputs)? };
    if layout.operands().count() > MOST_OPERANDS {
        return Err(format!("it has more than {MOST_OPERANDS} operands"));
    }
    Ok(layout)
}

fn operands(side: &str) -> Result<Vec<Vec<String>>, String> {
    let (mut found, mut rest) = (Vec::new(), side.trim());
    loop {
        let (names, after) = rest
            .strip_prefix('(')
            .and_then(|inside| inside.split_once(')'))
            .ok_or("each operand needs parentheses, as in `(n),()->(n)`")?;
        let names = names.split(',').map(str::trim).filter(|_| !names.trim().is_empty());
        found.push(names.map(dimension).collect::<Result<_, _>>()?);
        if after.trim().is_empty() {
            return Ok(found);
        }
        rest = after.trim_start().strip_prefix(',').ok_or("operands are separated by commas")?.trim_start();
    }
}

fn dimension(name: &str) -> Result<String, String> {
    let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    if is_name { Ok(name.to_owned()) } else { Err(format!("`{name}` is not a lower-case name")) }
}

#[derive(Debug, PartialEq)]
pub struct TypeSignature {
    pub params: Vec<DType>,
    /// `None` if it is `void` or left out.
    pub result: Option<DType>,
}

/// Reads `float64(float64, int32)` or `void(f8[:, ::1], f8[:])`. Ranks are the layout's to give.
pub fn parse_type_signature(text: &str) -> Result<TypeSignature, String> {
    let mut plain = String::new();
    for (at, part) in text.split(['[', ']']).enumerate() {
        plain += if at % 2 == 0 { part } else { "" };
    }
    let (result, params) = match plain.trim().split_once('(') {
        Some((result, params)) => (result.trim(), params.strip_suffix(')').ok_or("its `(` is not closed")?),
        None => ("", plain.as_str()),
    };
    let params = params.trim().trim_end_matches(',').split(',').map(|name| dtype(name.trim()));
    let result = (!matches!(result, "" | "void" | "none")).then(|| dtype(result));
    Ok(TypeSignature { params: params.collect::<Result<_, _>>()?, result: result.transpose()? })
}

fn dtype(name: &str) -> Result<DType, String> {
    let int = |bits, signed| DType::Int(IntType { bits, signed });
    Ok(match name.trim_start_matches("numba.").trim_start_matches("nb.") {
        "boolean" | "bool" | "bool_" | "b1" => DType::Bool,
        "int8" | "i1" | "char" => int(8, true),
        "int16" | "i2" | "short" => int(16, true),
        "int32" | "i4" | "intc" => int(32, true),
        "int64" | "i8" | "intp" | "int_" | "longlong" => int(64, true),
        "uint8" | "u1" | "byte" | "uchar" => int(8, false),
        "uint16" | "u2" | "ushort" => int(16, false),
        "uint32" | "u4" | "uintc" => int(32, false),
        "uint64" | "u8" | "uintp" | "uint" | "ulonglong" => int(64, false),
        "float16" | "f2" => DType::Float(16),
        "float32" | "f4" => DType::Float(32),
        "float64" | "f8" | "double" => DType::Float(64),
        "complex64" | "c8" => DType::Complex(64),
        "complex128" | "c16" => DType::Complex(128),
        _ => return Err(format!("`{name}` is not a type, such as `float64`")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_read_back_without_their_spaces() {
        let layout = parse_layout(" (m, k) , (k,n_1),() -> ( m,n_1 ),( ) ").unwrap();
        assert_eq!(layout.to_string(), "(m,k),(k,n_1),()->(m,n_1),()");
        assert_eq!(layout.dimensions(), ["m", "k", "n_1"]);
    }

    #[test]
    fn malformed_layouts_are_refused() {
        for text in [
            "",
            "(n)",
            "->()",
            "(n)->",
            "(n)(n)->()",
            "(n),->()",
            "((n))->()",
            "(n,)->()",
            "(N)->()",
            "(3)->()",
            "()->()->()",
        ] {
            assert!(parse_layout(text).is_err(), "{text}");
        }
    }

    #[test]
    fn type_signatures_ignore_ranks() {
        let (double, params) = (DType::Float(64), |text| parse_type_signature(text).unwrap().params);
        assert_eq!(params("void(f8[:, ::1], float64[:])"), [double, double]);
        assert_eq!(params("float64[:], b1,"), [double, DType::Bool]);
        assert_eq!(parse_type_signature("c8(f4)").unwrap().result, Some(DType::Complex(64)));
        assert!(["f8(f8", "f8()", "real(f8)"].iter().all(|text| parse_type_signature(text).is_err()));
    }
}
