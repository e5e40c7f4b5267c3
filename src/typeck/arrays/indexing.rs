//! Subscripts of arrays: which kind of indexing each is, and the rank of what it selects.

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{Ty, Type};

/// What stands between two commas.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Integer,
    Slice,
    NewAxis,
    Ellipsis,
    /// With the rank of the array.
    Indices(Option<usize>),
    Mask(Option<usize>),
}

/// A subscript as the library takes it: a fixed tuple.
struct Key {
    value: Expr,
    parts: Vec<Part>,
}

impl Key {
    fn is_integers(&self) -> bool {
        self.parts.iter().all(|&part| part == Part::Integer)
    }

    fn has_arrays(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Indices(_) | Part::Mask(_)))
    }

    /// How many of the array's axes it names.
    fn consumed(&self) -> Option<usize> {
        let axes = self.parts.iter().map(|part| match *part {
            Part::NewAxis | Part::Ellipsis => Some(0),
            Part::Mask(rank) => rank,
            _ => Some(1),
        });
        axes.sum()
    }

    fn result_rank(&self, rank: Option<usize>) -> Option<usize> {
        let kept = self.parts.iter().filter(|part| matches!(part, Part::Slice | Part::NewAxis)).count();
        let picked = self.parts.iter().try_fold(0, |widest, part| match *part {
            Part::Indices(rank) => Some(rank?.max(widest)),
            Part::Mask(_) => Some(widest.max(1)),
            _ => Some(widest),
        });
        Some(rank?.checked_sub(self.consumed()?)? + kept + picked?)
    }
}

impl<'a> Checker<'a> {
    /// A subscript with several parts, or with `...`, as a tuple.
    pub fn array_subscript(&mut self, node: &'a ast::Expr) -> Expr {
        let span = self.span(node);
        match node {
            ast::Expr::Tuple(tuple) => {
                let parts = tuple.elts.iter().map(|part| self.array_subscript(part)).collect();
                self.tuple_of(parts, span)
            }
            ast::Expr::Slice(slice) => {
                let bounds = [&slice.lower, &slice.upper, &slice.step]
                    .map(|bound| bound.as_deref().map_or(Expr::none(span), |bound| self.expr(bound, None)));
                self.slice_part(bounds.into(), span)
            }
            ast::Expr::EllipsisLiteral(_) => self.hook_value(Hook::ArrayEllipsis, span),
            _ => self.expr(node, None),
        }
    }

    fn slice_part(&mut self, bounds: Vec<Expr>, span: Span) -> Expr {
        let (optional, mut items) =
            (self.union(&[Ty::INT, Ty::NONE]), vec![self.hook_value(Hook::ArraySlice, span)]);
        for bound in bounds {
            let bound =
                if self.is_castable(bound.ty, Ty::INT) { self.cast_number(bound, Ty::INT) } else { bound };
            items.push(self.coerce(bound, optional));
        }
        self.tuple_of(items, span)
    }

    fn is_marker(&self, ty: Ty, marker: Hook) -> bool {
        matches!(self.types[ty], Type::Meta(class) if self.is_hook(class, marker))
    }

    fn is_slice_part(&self, ty: Ty) -> bool {
        matches!(&self.types[ty], Type::Tuple(items) if items.len() == 4 && self.is_marker(items[0], Hook::ArraySlice))
    }

    fn key_part(&mut self, value: Expr) -> Option<(Part, Expr)> {
        let value = self.as_mixed_in(value);
        let (ty, span) = (value.ty, value.span);
        Some(match self.types.as_array(ty) {
            Some((Ty::BOOL, shape)) => (Part::Mask(shape.rank()), value.convert(self.without_rank(ty))),
            Some((dtype, shape)) if matches!(self.types[dtype], Type::Int(_)) => {
                (Part::Indices(shape.rank()), self.call_hook(Hook::ArrayAsIndices, vec![value], span))
            }
            _ if ty == Ty::ERROR => return None,
            _ if ty.is_void() || self.is_castable(ty, Ty::INT) => {
                (Part::Integer, self.cast_number(value, Ty::INT))
            }
            _ if ty == Ty::NONE => (Part::NewAxis, value),
            _ if self.is_marker(ty, Hook::ArrayEllipsis) => (Part::Ellipsis, value),
            _ if self.is_slice_part(ty) => (Part::Slice, value),
            _ if self.is_hook(ty, Hook::Slice) => {
                (Part::Slice, self.call_hook(Hook::ArraySlicePart, vec![value], span))
            }
            _ if self.nested_items(ty).is_some() => {
                let array = self.call_hook(Hook::ArrayIndexArray, vec![value], span);
                return self.key_part(array);
            }
            _ => {
                let message = format!("an array cannot be indexed with `{}`", self.show(ty));
                let hint = "an index is an int, a slice, `...`, `None`, or an array of ints or bools";
                self.error_with_hint(Code::BadIndex, span, message, Some(hint));
                return None;
            }
        })
    }

    fn key(&mut self, mut written: Vec<Expr>, span: Span) -> Option<Key> {
        let mut steps = Vec::new();
        let whole = if written.len() == 3 { self.slice_part(written, span) } else { written.pop()? };
        let whole = self.as_plain_tuple(whole);
        let items = match whole.kind {
            _ if self.is_slice_part(whole.ty) => vec![whole],
            Kind::Apply(Op::Tuple, items) => items,
            _ if matches!(self.types[whole.ty], Type::Tuple(_)) => self.tuple_items(whole, &mut steps),
            _ if self.is_hook(whole.ty, Hook::Tuple) => {
                self.unsupported(span, "an index that is a tuple of unknown length");
                return None;
            }
            _ => vec![whole],
        };
        let (parts, values): (Vec<_>, Vec<_>) =
            items.into_iter().map(|item| self.key_part(item)).collect::<Option<_>>()?;
        if parts.iter().filter(|&&part| part == Part::Ellipsis).count() > 1 {
            self.error(Code::BadIndex, span, "an index can have only one `...`");
            return None;
        }
        Some(Key { value: self.tuple_of(values, span).after(steps), parts })
    }

    /// What the array's type shows to be wrong with a key.
    fn key_problem(&self, array: Ty, key: &Key) -> Option<String> {
        let extents = self.types.as_array(array)?.1.extents.clone()?;
        if let Some(count) = key.consumed().filter(|&count| count > extents.len()) {
            return Some(format!("this array has rank {}, but is given {count} indexes", extents.len()));
        }
        let Kind::Apply(Op::Tuple, values) = &key.value.kind else { return None };
        let leading = key.parts.iter().take_while(|part| matches!(part, Part::Integer | Part::Slice));
        leading.zip(values).zip(extents).enumerate().find_map(|(axis, ((_, value), extent))| {
            let (index, extent) = (value.constant_int()?, i128::from(extent?));
            let message = format!("index {index} is out of bounds for axis {axis}, which has size {extent}");
            (!(-extent..extent).contains(&index)).then_some(message)
        })
    }

    /// An error is left to run time where the program may mean to catch it: inside a `try`, and where the rank
    /// is that of some caller's argument.
    fn indexed(&mut self, array: Expr, written: Vec<Expr>, span: Span) -> Option<(Expr, Key)> {
        let key = self.key(written, span)?;
        let is_callers_rank = self.has_callers_ranks() && array.ty == self.plain_array(array.ty);
        let ty = match self.key_problem(array.ty, &key) {
            Some(problem) if self.frame().protected.is_empty() && !is_callers_rank => {
                self.error(Code::BadIndex, span, problem);
                return None;
            }
            Some(_) => self.without_rank(array.ty),
            None => self.plain_array(array.ty),
        };
        Some((array.convert(ty), key))
    }

    pub fn array_item(&mut self, array: Expr, written: Vec<Expr>, span: Span) -> Expr {
        let Some((array, key)) = self.indexed(array, written, span) else { return Expr::error(span) };
        let (dtype, rank) = (self.types.parts(array.ty)[0], key.result_rank(self.rank(array.ty)));
        let is_element = key.is_integers() && rank.map_or_else(|| !self.is_subarray(span), |rank| rank == 0);
        let function = match key.parts[..] {
            _ if is_element => Hook::ArrayElement,
            [Part::Integer] => Hook::ArrayRow,
            _ if key.has_arrays() => Hook::ArrayPick,
            _ => Hook::ArrayView,
        };
        let mut args = self.with_header(array, key.value);
        match function {
            Hook::ArrayRow => {
                args.push(if self.may_be_number(span) { Expr::bool(true, span) } else { Expr::none(span) })
            }
            Hook::ArrayElement => {}
            _ => _ = args.remove(1),
        }
        let item = self.call_hook(function, args, span);
        if is_element || item.ty.is_void() { item } else { item.convert(self.array_type(dtype, rank)) }
    }

    pub fn set_array_item(&mut self, array: Expr, written: Vec<Expr>, value: Expr, span: Span) -> Expr {
        let Some((array, key)) = self.indexed(array, written, span) else { return Expr::error(span) };
        let rank = key.result_rank(self.rank(array.ty));
        let is_number = self.types.members(value.ty).into_iter().all(|member| self.is_scalar(member));
        if key.is_integers() && rank.map_or(is_number, |rank| rank == 0) {
            let args = [self.with_header(array, key.value), vec![value]].concat();
            return self.call_hook(Hook::ArraySetElement, args, span);
        }
        let function = if key.has_arrays() { Hook::ArraySetPicked } else { Hook::ArraySetView };
        let array = array.clone().convert(self.without_rank(array.ty));
        self.call_hook(function, vec![array, key.value, value], span)
    }

    /// `target = value`, if the target is a part of an array.
    pub fn assign_to_array(&mut self, target: &'a ast::Expr, value: &Expr) -> Option<Expr> {
        let (node, span) =
            (target.as_subscript_expr().filter(|_| self.types.array_class.is_some())?, self.span(target));
        let (flow, before) = (self.flow(), self.diagnostics.len());
        let array = self.expr(&node.value, None);
        if !self.is_array(array.ty) {
            self.set_flow(flow);
            self.diagnostics.truncate(before);
            return None;
        }
        let key = self.subscript_key(&array, &node.slice);
        let (mut value, mut steps) = (value.clone(), Vec::new());
        let selected = self.probe_item(&array, &key, span);
        if selected.is_some_and(|ty| self.is_array(ty)) {
            self.suggest_array(&value);
        } else if let Some(source) = self
            .element_source(&value)
            .filter(|_| self.is_rankless(array.ty) && !self.has_effects(&array, &key))
        {
            // Neither side shows whether this copies a number or a row.
            let (array, key) = self.indexed(array, key, span)?;
            let source = self.tuple_of(source, span);
            let args = [vec![source], self.with_header(array, key.value)].concat();
            return Some(self.call_hook(Hook::ArrayCopyItem, args, span));
        }
        if !self.has_effects(&array, &key) {
            self.defer(&mut value);
        }
        let value = self.hold(value, &mut steps);
        let value = self.evaluated(value);
        Some(Expr::statements(vec![self.set_array_item(array, key, value, span)], span).after(steps))
    }

    fn with_header(&self, array: Expr, key: Expr) -> Vec<Expr> {
        let header = self.header_of(&array).unwrap_or(Expr::none(array.span));
        vec![array, header, key]
    }

    fn has_effects(&self, array: &Expr, key: &[Expr]) -> bool {
        key.iter().chain([array]).any(|part| self.runs_own_code(part))
    }

    fn probe_item(&mut self, array: &Expr, key: &[Expr], span: Span) -> Option<Ty> {
        let before = self.diagnostics.len();
        let key = self.key(key.to_vec(), span);
        self.diagnostics.truncate(before);
        let (key, dtype) = (key?, self.types.parts(array.ty)[0]);
        let rank = key.result_rank(self.rank(array.ty));
        Some(if key.is_integers() && rank.unwrap_or(0) == 0 { dtype } else { self.array_type(dtype, rank) })
    }

    /// The array and key of a value that is only assumed to be an element.
    fn element_source(&self, value: &Expr) -> Option<Vec<Expr>> {
        match &value.kind {
            Kind::Apply(Op::Call(_), operands) if self.is_assumed_element(value) && operands.len() == 3 => {
                Some(operands.clone())
            }
            _ => None,
        }
    }

    /// Whether this body is compiled for the ranks of one caller's arguments.
    fn has_callers_ranks(&self) -> bool {
        !self.in_library() && self.frame().variables.values().any(|variable| variable.is_loose)
    }

    /// The array in `array.shape`.
    fn shape_owner<'e>(&self, shape: &'e Expr) -> Option<&'e Expr> {
        let def = self
            .callee_of(shape)
            .filter(|&def| self.is_array_function(def) && &*self.defs[def].name == "shape")?;
        let Kind::Apply(_, operands) = &shape.kind else { return None };
        operands.first().filter(|array| self.defs[def].class.is_some() && self.is_array(array.ty))
    }

    /// `array.shape[index]`, without the tuple that an array of unknown rank would have to allocate.
    pub fn array_extent(&mut self, shape: &Expr, key: &[Expr], span: Span) -> Option<Expr> {
        let (array, [index]) = (self.shape_owner(shape)?, key) else { return None };
        let is_late = self.is_rankless(array.ty) || self.has_callers_ranks();
        (is_late && index.ty == Ty::INT)
            .then(|| self.call_hook(Hook::ArrayExtentAt, vec![array.clone(), index.clone()], span))
    }

    /// A value that is unpacked into `count` targets. A caller's shape of another length raises when it is.
    pub fn as_unpackable(&mut self, value: Expr, count: usize) -> Expr {
        self.demand_array(&value);
        let rank = self.shape_owner(&value).and_then(|array| self.rank(array.ty));
        if rank.is_none_or(|rank| rank == count) || !self.has_callers_ranks() {
            return value;
        }
        let any_length = self.hook_type(Hook::Tuple, &[Ty::INT]);
        self.coerce(value, any_length)
    }
}
