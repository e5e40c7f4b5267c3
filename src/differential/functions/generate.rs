//! Arguments made from a signature: edge values first, then seeded random ones.

use std::collections::HashMap;

use fastrand::Rng;

use super::value::{Array, Layout, Value};
use crate::abi::Function;
use crate::tree::interface::{DType, Form};
use crate::tree::types::{self, IntType, Shape};

const FLOATS: [f64; 16] = [
    1.0,
    0.0,
    -1.0,
    2.0,
    -0.0,
    0.5,
    -2.5,
    0.1,
    f64::INFINITY,
    f64::NAN,
    f64::NEG_INFINITY,
    1e-8,
    9_007_199_254_740_992.0,
    5e-324,
    f64::MAX,
    -1e300,
];
const TEXTS: [&str; 8] = ["a", "", " ", "Hello, World", "-12", "é", "ß\u{1F600}İ", " a\tb\n"];
const ALPHABET: &str = "abcxyzABZ0189  ,.-_\n'\"\\éß日\u{1F600}";
const EXTENTS: [usize; 6] = [2, 0, 1, 3, 4, 9];

pub struct Generator<'a> {
    function: &'a Function<'a>,
    /// For an array whose type gives none.
    rank: usize,
    random: Rng,
    /// While edge values are taken in turn: which round this is, and the step from one argument to the next.
    turn: Option<(usize, usize)>,
    /// This call's extents, by a gufunc's names for them; the others share the empty name.
    extents: HashMap<String, usize>,
}

impl<'a> Generator<'a> {
    pub fn new(function: &'a Function<'a>, rank: usize, seed: u64) -> Self {
        let seed =
            function.name.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        Self { function, rank, random: Rng::with_seed(seed), turn: None, extents: HashMap::new() }
    }

    /// The first call's arguments are all ones.
    pub fn arguments(&mut self, number: usize) -> Vec<Value> {
        // Each edge value for all the arguments at once, and then beside its neighbour.
        self.turn = (number < 2 * FLOATS.len()).then_some((number % FLOATS.len(), number / FLOATS.len()));
        self.extents.clear();
        let (function, callable) = (self.function, self.function.callable);
        let argument = |(at, form): (usize, &Form)| {
            let core = callable.ufunc.as_ref().and_then(|ufunc| ufunc.layout.operands().nth(at));
            self.value(form, callable.params[at].ty.shape.as_deref().unwrap_or(&Shape::default()), core)
        };
        function.forms().enumerate().map(argument).collect()
    }

    /// `None` asks for a random value.
    fn edge<T: Clone>(&mut self, edges: &[T]) -> Option<T> {
        let at = match &mut self.turn {
            Some((at, step)) => std::mem::replace(at, *at + *step),
            None if self.random.u8(..8) == 0 => self.random.usize(..edges.len()),
            None => return None,
        };
        Some(edges[at % edges.len()].clone())
    }

    fn int(&mut self, int: IntType) -> i128 {
        let (low, high) = int.range().into_inner();
        let edges = [1, 0, -1, 2, -2, 3, -7, 10, 63, 64, 255, 1 << 31, (1 << 53) + 1, high, low, low + 1];
        let number = self.edge(&edges).unwrap_or_else(|| match self.random.u8(..4) {
            0 => self.random.i128(low..=high) >> self.random.u8(..int.bits),
            1 => self.random.i128(-300..=300),
            _ => self.random.i128(-8..=20),
        });
        if int.signed { number } else { number.abs() }.clamp(low, high)
    }

    fn float(&mut self, bits: u8) -> f64 {
        let number = self.edge(&FLOATS).unwrap_or_else(|| match self.random.u8(..8) {
            0 => (self.random.f64() - 0.5) * 10_f64.powi(self.random.i32(-30..30)),
            1 | 2 => self.random.f64(),
            3 => f64::from(self.random.i8(-40..=40)) / 4.0,
            _ => (self.random.f64() - 0.4) * 20.0,
        });
        match bits {
            16 => half::f16::from_f64(number).into(),
            32 => (number as f32).into(),
            _ => number,
        }
    }

    fn scalar(&mut self, dtype: DType) -> Value {
        match dtype {
            DType::Bool => Value::Bool(self.edge(&[true, false]).unwrap_or_else(|| self.random.bool())),
            DType::Int(int) => Value::Int(self.int(int)),
            DType::Float(bits) => Value::Float(self.float(bits)),
            DType::Complex(bits) => Value::Complex(self.float(bits / 2), self.float(bits / 2)),
        }
    }

    fn text(&mut self) -> String {
        self.edge(&TEXTS).map(str::to_owned).unwrap_or_else(|| {
            let letters: Vec<_> = ALPHABET.chars().collect();
            (0..self.random.usize(..16)).filter_map(|_| self.random.choice(&letters)).collect()
        })
    }

    fn extent(&mut self, name: &str) -> usize {
        let is_apart = name.is_empty() && self.turn.is_none() && self.random.u8(..6) == 0;
        let fresh = self.edge(&EXTENTS).unwrap_or_else(|| self.random.usize(1..=6));
        if is_apart { fresh } else { *self.extents.entry(name.to_owned()).or_insert(fresh) }
    }

    fn array(&mut self, dtype: DType, declared: &Shape, core: Option<&[String]>) -> Array {
        let shape: Vec<_> = match (core, &declared.extents) {
            (Some([]), _) => vec![1],
            (Some(names), _) => names.iter().map(|name| self.extent(name)).collect(),
            (None, Some(extents)) => extents
                .iter()
                .map(|fixed| fixed.map_or_else(|| self.extent(""), |extent| extent as usize))
                .collect(),
            (None, None) => (0..self.rank).map(|_| self.extent("")).collect(),
        };
        let layout = match &declared.layout {
            Some(types::Layout::Fortran) => Layout::Fortran,
            None if self.turn.is_none() && !shape.is_empty() => {
                [Layout::C, Layout::C, Layout::Fortran, Layout::Reversed][self.random.usize(..4)]
            }
            _ => Layout::C,
        };
        Array {
            items: (0..shape.iter().product()).map(|_| self.scalar(dtype)).collect(),
            shape,
            dtype,
            layout,
        }
    }

    fn value(&mut self, form: &Form, shape: &Shape, core: Option<&[String]>) -> Value {
        match form {
            Form::Scalar(dtype) => self.scalar(*dtype),
            Form::Str => Value::Str(self.text()),
            Form::Bytes if self.turn.is_some() || self.random.bool() => {
                Value::Bytes(self.text().into_bytes())
            }
            Form::Bytes => Value::Bytes((0..self.random.usize(..40)).map(|_| self.random.u8(..)).collect()),
            Form::Array(dtype) => Value::Array(self.array(*dtype, shape, core)),
            Form::Record(record) => Value::Record {
                class: record.class().map(str::to_owned),
                fields: record
                    .fields
                    .iter()
                    .map(|(_, field)| self.value(field, &Shape::default(), None))
                    .collect(),
            },
        }
    }
}
