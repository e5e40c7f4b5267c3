//! Arguments and results: read from a runner's words, written as Python, and compared.

use std::fmt::{self, Display};

use crate::tree::interface::{DType, Form};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    None,
    Bool(bool),
    Int(i128),
    Float(f64),
    Complex(f64, f64),
    Str(String),
    Bytes(Vec<u8>),
    Array(Array),
    /// With no class, a tuple.
    Record {
        class: Option<String>,
        fields: Vec<Value>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub shape: Vec<usize>,
    /// In C's order, whatever the layout.
    pub items: Vec<Value>,
    pub(super) dtype: DType,
    pub(super) layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    C,
    Fortran,
    /// The first axis runs backwards in memory.
    Reversed,
}

/// A line of hexadecimal numbers, in the order that `abi/harness.h` describes.
pub(super) struct Words<'a>(pub std::str::SplitAsciiWhitespace<'a>);

impl Words<'_> {
    fn word(&mut self) -> Option<u64> {
        u64::from_str_radix(self.0.next()?, 16).ok()
    }

    fn several<T>(&mut self, count: usize, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..count).map(|_| read(self)).collect()
    }

    fn size(&mut self) -> Option<usize> {
        self.word()?.try_into().ok()
    }

    fn bytes(&mut self) -> Option<Vec<u8>> {
        let count = self.size()?;
        self.several(count, |words| words.word()?.try_into().ok())
    }

    pub fn text(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(&self.bytes()?).into_owned())
    }

    fn float(&mut self, bits: u8) -> Option<f64> {
        let word = self.word()?;
        Some(match bits {
            16 => half::f16::from_bits(word as u16).into(),
            32 => f32::from_bits(word as u32).into(),
            _ => f64::from_bits(word),
        })
    }

    fn scalar(&mut self, dtype: DType) -> Option<Value> {
        Some(match dtype {
            DType::Bool => Value::Bool(self.word()? != 0),
            DType::Int(int) if int.signed => {
                let unused = 64 - int.bits;
                Value::Int(((self.word()? << unused).cast_signed() >> unused).into())
            }
            DType::Int(_) => Value::Int(self.word()?.into()),
            DType::Float(bits) => Value::Float(self.float(bits)?),
            DType::Complex(bits) => Value::Complex(self.float(bits / 2)?, self.float(bits / 2)?),
        })
    }

    pub fn value(&mut self, form: &Form) -> Option<Value> {
        Some(match form {
            Form::Scalar(dtype) => self.scalar(*dtype)?,
            Form::Str => Value::Str(self.text()?),
            Form::Bytes => Value::Bytes(self.bytes()?),
            &Form::Array(dtype) => {
                let rank = self.size()?;
                let shape = self.several(rank, Self::size)?;
                let layout = match self.several(rank, |words| Some(words.word()?.cast_signed()))?[..] {
                    [first, ..] if first < 0 => Layout::Reversed,
                    [first, .., last] if first < last => Layout::Fortran,
                    _ => Layout::C,
                };
                let count = shape.iter().try_fold(1_usize, |count, &extent| count.checked_mul(extent))?;
                Value::Array(Array {
                    items: self.several(count, |words| words.scalar(dtype))?,
                    shape,
                    dtype,
                    layout,
                })
            }
            Form::Record(record) => Value::Record {
                class: record.class().map(str::to_owned),
                fields: record.fields.iter().map(|(_, field)| self.value(field)).collect::<Option<_>>()?,
            },
        })
    }
}

impl Value {
    /// With no tolerance, floats are the same bits or both nan. The error is relative, or absolute below 1.
    pub(super) fn is_near(&self, other: &Self, tolerance: f64) -> bool {
        let near = |a: f64, b: f64, scale: f64| {
            let is_within =
                tolerance > 0.0 && (a - b).is_finite() && (a - b).abs() <= tolerance * scale.max(1.0);
            a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()) || is_within
        };
        match (self, other) {
            (&Self::Float(a), &Self::Float(b)) => near(a, b, a.abs()),
            (&Self::Complex(a, ai), &Self::Complex(b, bi)) => {
                let scale = Some(a.hypot(ai)).filter(|scale| scale.is_finite()).unwrap_or(1.0);
                near(a, b, scale) && near(ai, bi, scale)
            }
            (Self::Array(a), Self::Array(b)) => a.shape == b.shape && all_near(&a.items, &b.items, tolerance),
            (Self::Record { fields: a, .. }, Self::Record { fields: b, .. }) => all_near(a, b, tolerance),
            _ => self == other,
        }
    }
}

pub(super) fn all_near(a: &[Value], b: &[Value], tolerance: f64) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_near(b, tolerance))
}

pub(super) fn listed(values: &[Value]) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}

fn float(number: f64) -> String {
    format!("{number:?}").replace("NaN", "nan")
}

fn nested(shape: &[usize], items: &[Value]) -> String {
    let [extent, inner @ ..] = shape else { return listed(items) };
    let rows: Vec<_> = items.chunks(items.len() / extent).map(|row| nested(inner, row)).collect();
    format!("[{}]", rows.join(", "))
}

impl Display for Array {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let dtype = self.dtype.name().to_lowercase();
        if self.items.is_empty() {
            return write!(out, "np.zeros({:?}, '{dtype}')", self.shape);
        }
        match self.layout {
            Layout::Reversed => {
                let rows = self.items.rchunks(self.items.len() / self.shape[0]);
                write!(
                    out,
                    "np.array({}, '{dtype}')[::-1]",
                    nested(&self.shape, &rows.collect::<Vec<_>>().concat())
                )
            }
            Layout::Fortran => {
                write!(out, "np.array({}, '{dtype}', order='F')", nested(&self.shape, &self.items))
            }
            Layout::C => write!(out, "np.array({}, '{dtype}')", nested(&self.shape, &self.items)),
        }
    }
}

/// As an expression that `--call` takes.
impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => out.write_str("None"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::Int(number) => number.fmt(out),
            Self::Float(number) => out.write_str(&float(*number)),
            Self::Complex(real, imag) => write!(out, "complex({}, {})", float(*real), float(*imag)),
            // Python reads all of JSON's escapes.
            Self::Str(text) => serde_json::Value::from(text.as_str()).fmt(out),
            Self::Bytes(bytes) => write!(out, "b'{}'", bytes.escape_ascii()),
            Self::Array(array) => array.fmt(out),
            Self::Record { class: None, fields } if fields.len() == 1 => write!(out, "({},)", fields[0]),
            Self::Record { class, fields } => {
                write!(out, "{}({})", class.as_deref().unwrap_or(""), listed(fields))
            }
        }
    }
}
