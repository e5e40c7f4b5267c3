//! Reading and assigning items and slices.

use std::ops::ControlFlow::{Break, Continue};

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::tree::Expr;
use crate::tree::special::Group;
use crate::tree::types::{Ty, Type};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook, Symbol};
use crate::typeck::program::{Action, Use, subscript_items};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub(super) fn subscript_expr(&mut self, whole: &'a ast::Expr, node: &'a ast::ExprSubscript) -> Expr {
        let span = self.span(node);
        let is_type = match self.path(&node.value) {
            Some(Symbol::Class(class)) => self.decls.classes[class].flavor != Flavor::Enum,
            Some(Symbol::Special(special)) => special.group() == Group::Annotation,
            found => matches!(found, Some(Symbol::Alias(_))),
        };
        if is_type {
            let ty = self.applied_type(whole, subscript_items(&node.slice));
            return self.type_value(ty, span);
        }
        let container = self.expr(&node.value, None);
        let key = self.subscript_key(&container, &node.slice);
        if let [only] = &key[..]
            && only.constant().is_some()
            && let Some(value) =
                self.keyword_lookup(&container, "__getitem__", &mut [only.clone().into()], span)
        {
            return value;
        }
        self.item(container, key, span)
    }

    /// An index, or the three parts of a slice.
    pub fn subscript_key(&mut self, container: &Expr, node: &'a ast::Expr) -> Vec<Expr> {
        let span = self.span(node);
        if let Some(key) = self.arrays.key(self, container, node) {
            return vec![key];
        }
        let is_mapping = self.has_member(container.ty, "keys");
        let hint = self.program.types.parts(container.ty).first().copied().filter(|_| is_mapping);
        let mut index = |node: &'a ast::Expr| {
            let mut value = self.expr(node, hint);
            if !is_mapping
                && self.program.defines_own(value.ty, "__index__")
                && !self.program.defines_own(container.ty, "__getitem__")
            {
                value = self.method(value, "__index__", Vec::new(), span);
            }
            let is_unsigned =
                matches!(self.program.types[value.ty], Type::Int(int) if int.bits == 64 && !int.signed);
            if is_unsigned && !is_mapping { self.cast_number(value, Ty::INT) } else { value }
        };
        match node {
            ast::Expr::Slice(slice) => [&slice.lower, &slice.upper, &slice.step]
                .map(|part| part.as_deref().map_or(Expr::none(span), &mut index))
                .into(),
            _ => vec![index(node)],
        }
    }

    pub fn item(&mut self, container: Expr, key: Vec<Expr>, span: Span) -> Expr {
        if container.ty == Ty::ANY {
            return self.use_any(container, Use::Item, key, Ty::ANY, span);
        }
        let container = self.having_method(container, &["__getitem__"], "'{}' object is not subscriptable");
        let container = self.taking_key(container, &key);
        let (container, key) = match self.arrays.item(self, container, key, span) {
            Break(item) => return item,
            Continue(operands) => operands,
        };
        let ty = container.ty;
        if let [index] = &key[..]
            && self.program.types.is_union(index.ty)
            && self
                .program
                .types
                .members(index.ty)
                .into_iter()
                .any(|member| self.program.is_hook(member, Hook::Slice))
        {
            let mut steps = Vec::new();
            let container = self.hold(container, &mut steps);
            return self
                .per_member(index.clone(), |this, index| this.item(container.clone(), vec![index], span))
                .after(steps);
        }
        if self.program.types.is_union(ty) && self.program.none_hint(ty).is_none() {
            let mut steps = Vec::new();
            let container = self.hold(container, &mut steps);
            let key: Vec<_> = key.into_iter().map(|part| self.hold(part, &mut steps)).collect();
            // A member that is too short is an error only if it turns up.
            let items = |this: &mut Self| {
                this.per_member(container, |this, member| this.item(member, key.clone(), span))
            };
            return self.watching(items).0.after(steps);
        }
        if let Type::Meta(class) = self.program.types[ty]
            && self.program.flavor(class) == Some(Flavor::Enum)
        {
            return self.enum_operation(class, "__class_getitem__", key, span);
        }
        let container = if self.program.defines_own(ty, "__getitem__") {
            container
        } else {
            self.as_plain_tuple(container)
        };
        let container = self.as_mixed_in(container);
        if matches!(self.program.types[container.ty], Type::Tuple(_))
            && key.iter().all(|part| part.ty == Ty::NONE && key.len() == 3 || part.constant_int().is_some())
        {
            return self.constant_item(container, &key, span);
        }
        let key = self.key_for(ty, "__getitem__", key);
        let known = self.typed_key(ty, &key[0]);
        let item = self.subscript_method(
            container,
            if key.len() == 3 { "__getslice__" } else { "__getitem__" },
            key,
            span,
        );
        match known {
            Some(known) if item.ty == Ty::ANY => self.coerce(item, known),
            Some(known) => self.narrow_checked(item, known),
            None => item,
        }
    }

    /// A program's own method takes a slice as one object; the library's take its three parts.
    fn key_for(&mut self, container: Ty, method: &str, mut key: Vec<Expr>) -> Vec<Expr> {
        let (slice, span) = (self.program.hook_type(Hook::Slice, &[]), key[0].span);
        match (self.program.defines_own(container, method), key.len()) {
            (true, 3) => vec![self.construct(slice, key, span)],
            (false, 1) if key[0].ty == slice && self.has_member(container, "__getslice__") => {
                let (parts, mut steps) =
                    (self.library_method(key.remove(0), "_parts", Vec::new(), span), Vec::new());
                self.tuple_items(parts, &mut steps)
                    .into_iter()
                    .map(|part| part.after(std::mem::take(&mut steps)))
                    .collect()
            }
            _ => key,
        }
    }

    fn subscript_method(&mut self, container: Expr, name: &str, args: Vec<Expr>, span: Span) -> Expr {
        if container.ty.is_void() || self.has_member(container.ty, name) {
            return self.method(container, name, args, span);
        }
        if (name.ends_with("slice__") || name == "__delitem__")
            && self.program.types.is_dynamic(container.ty)
            && self.has_member(container.ty, "__getitem__")
        {
            let result = if name == "__getslice__" { container.ty } else { Ty::NONE };
            return self.dispatch(
                container,
                Action::Call(name.into()),
                args.into_iter().map(Into::into).collect(),
                result,
                span,
            );
        }
        let what = match &name[..5] {
            "__set" => "assigned",
            "__del" => "deleted",
            _ => "read",
        };
        let message = format!(
            "the {} of `{}` cannot be {what}",
            if name.ends_with("slice__") { "slices" } else { "items" },
            self.program.show(container.ty)
        );
        self.error_with_hint(Code::BadOperand, span, message, self.program.none_hint(container.ty))
    }

    fn constant_item(&mut self, tuple: Expr, key: &[Expr], span: Span) -> Expr {
        let (original, mut steps) = (tuple.clone(), Vec::new());
        let items = self.tuple_items(tuple, &mut steps);
        let (length, parts) = (items.len() as i128, key.iter().map(Expr::constant_int).collect::<Vec<_>>());
        let from_start = |index: i128| if index < 0 { index + length } else { index };
        match parts[..] {
            [Some(index)] => match usize::try_from(from_start(index)).ok().and_then(|index| items.get(index))
            {
                Some(item) => item.clone().after(steps),
                // A program that catches the error, and a template, get it at run time.
                None if !self.frame.protected.is_empty()
                    || self.dialect().is_template
                    || self.has_packs() =>
                {
                    self.method(original, "__getitem__", key.to_vec(), span)
                }
                None => self.error(
                    Code::BadOperand,
                    span,
                    format!("a tuple of length {length} has no item {index}"),
                ),
            },
            [start, stop, step] if step != Some(0) => {
                let step = step.unwrap_or(1);
                let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
                let bound = |index: Option<i128>, default| {
                    index.map_or(default, |index| from_start(index).clamp(low, high))
                };
                let (start, stop) = if step > 0 {
                    (bound(start, low), bound(stop, high))
                } else {
                    (bound(start, high), bound(stop, low))
                };
                let indexes = std::iter::successors(Some(start), |index| index.checked_add(step))
                    .take_while(|index| (stop - index).signum() == step.signum());
                let picked = indexes.map(|index| items[index as usize].clone()).collect();
                self.tuple_of(picked, span).after(steps)
            }
            _ => self.method(original, "__getslice__", key.to_vec(), span),
        }
    }

    pub fn delete_item(&mut self, container: Expr, key: Vec<Expr>, span: Span) -> Expr {
        if self.program.types.has_member(container.ty, Ty::ANY) {
            let container = self.coerce(container, Ty::ANY);
            return self.use_any(container, Use::DeleteItem, key, Ty::NONE, span);
        }
        let key = self.key_for(container.ty, "__delitem__", key);
        self.subscript_method(
            container,
            if key.len() == 3 { "__delslice__" } else { "__delitem__" },
            key,
            span,
        )
    }

    pub fn set_item(&mut self, container: Expr, key: Vec<Expr>, value: Expr, span: Span) -> Expr {
        if self.program.types.has_member(container.ty, Ty::ANY) {
            let container = self.coerce(container, Ty::ANY);
            return self.use_any(container, Use::SetItem, [key, vec![value]].concat(), Ty::NONE, span);
        }
        let container =
            self.having_method(container, &["__setitem__"], "'{}' object does not support item assignment");
        let container = self.taking_key(container, &key);
        let container = self.arrays.receiver(self, container, "__setitem__");
        if self.program.types.is_array(container.ty) {
            return self.arrays.set_item(self, container, key, value, span);
        }
        let mut key = self.key_for(container.ty, "__setitem__", key);
        let name = if key.len() == 3 { "__setslice__" } else { "__setitem__" };
        key.push(value);
        self.subscript_method(container, name, key, span)
    }
}
