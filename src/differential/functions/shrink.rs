//! Simpler arguments to try in place of those on which a function fails.

use super::value::{Array, Layout, Value};

/// Each differs in one argument, or in one extent of all the arrays that have it. The boldest come first.
pub fn candidates(arguments: &[Value]) -> Vec<Vec<Value>> {
    let arrays =
        arguments.iter().filter_map(|value| if let Value::Array(array) = value { Some(array) } else { None });
    let extents: indexmap::IndexSet<_> =
        arrays.flat_map(|array| &array.shape).filter(|&&extent| extent > 1).collect();
    let mut all = Vec::new();
    for &extent in extents {
        for kept in [0..extent / 2, extent / 2..extent, 0..extent - 1, 1..extent] {
            let cut = |value: &Value| match value {
                Value::Array(array) => Value::Array(array.cut(extent, &kept)),
                other => other.clone(),
            };
            all.push(arguments.iter().map(cut).collect());
        }
    }
    all.extend(with_one_simpler(arguments));
    all
}

fn with_one_simpler(values: &[Value]) -> Vec<Vec<Value>> {
    let replace = |at: usize, value| [&values[..at], &[value], &values[at + 1..]].concat();
    let each = |(at, value)| simpler(value).into_iter().map(move |value| replace(at, value));
    values.iter().enumerate().flat_map(each).collect()
}

fn shorter<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let (first, second) = items.split_at(items.len() / 2);
    let without = (0..items.len()).map(|at| [&items[..at], &items[at + 1..]].concat());
    [first.to_vec(), second.to_vec()]
        .into_iter()
        .filter(|part| part.len() < items.len())
        .chain(without)
        .collect()
}

/// Simple floats are short to write, and then small.
fn simpler_floats(number: f64) -> Vec<f64> {
    let rank = |number: f64| (!number.is_finite(), number.to_string().len(), number.abs());
    let choices =
        [0.0, 1.0, -1.0, number.abs(), number.abs().sqrt().trunc(), (number / 2.0).trunc(), number.trunc()];
    let steps = [(number * 4.0).trunc() / 4.0, number - number.signum()];
    choices.into_iter().chain(steps).filter(|&choice| rank(choice) < rank(number)).collect()
}

fn simpler(value: &Value) -> Vec<Value> {
    match value {
        Value::None | Value::Bool(false) => Vec::new(),
        Value::Bool(true) => vec![Value::Bool(false)],
        &Value::Int(number) => {
            let smaller = [0, number.signum(), number >> 32, number / 256, number / 2, number - number / 4];
            let choices = smaller.into_iter().chain([number - number / 16, number - number.signum()]);
            let choices: indexmap::IndexSet<_> =
                choices.filter(|choice| choice.abs() < number.abs()).collect();
            choices.into_iter().map(Value::Int).collect()
        }
        &Value::Float(number) => simpler_floats(number).into_iter().map(Value::Float).collect(),
        &Value::Complex(real, imag) => {
            let reals = simpler_floats(real).into_iter().map(|real| Value::Complex(real, imag));
            reals.chain(simpler_floats(imag).into_iter().map(|imag| Value::Complex(real, imag))).collect()
        }
        Value::Str(text) => shorter(&text.chars().collect::<Vec<_>>())
            .into_iter()
            .map(|text| Value::Str(text.into_iter().collect()))
            .collect(),
        Value::Bytes(bytes) => shorter(bytes).into_iter().map(Value::Bytes).collect(),
        Value::Array(array) => {
            let plain = (array.layout != Layout::C).then(|| Array { layout: Layout::C, ..array.clone() });
            let changed =
                with_one_simpler(&array.items).into_iter().map(|items| Array { items, ..array.clone() });
            plain.into_iter().chain(changed).map(Value::Array).collect()
        }
        Value::Record { class, fields } => with_one_simpler(fields)
            .into_iter()
            .map(|fields| Value::Record { class: class.clone(), fields })
            .collect(),
    }
}

impl Array {
    /// With only the positions `kept` along each axis of that extent.
    fn cut(&self, extent: usize, kept: &std::ops::Range<usize>) -> Self {
        let is_kept = |mut flat: usize| {
            self.shape.iter().rev().all(|&own| {
                let position = flat % own;
                flat /= own;
                own != extent || kept.contains(&position)
            })
        };
        Self {
            shape: self.shape.iter().map(|&own| if own == extent { kept.len() } else { own }).collect(),
            items: self
                .items
                .iter()
                .enumerate()
                .filter(|&(at, _)| is_kept(at))
                .map(|(_, item)| item.clone())
                .collect(),
            ..*self
        }
    }
}
