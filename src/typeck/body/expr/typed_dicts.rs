//! `TypedDict`: a `dict[str, V]` for a union `V`, whose values are narrowed where the key is a constant.

use ruff_python_ast as ast;

use crate::diagnostics::Span;
use crate::tree::Expr;
use crate::tree::types::Ty;
use crate::typeck::body::Body;
use crate::typeck::body::calls::Argument;
use crate::typeck::declare::Flavor;

impl<'a> Body<'_, 'a> {
    pub fn typed_key(&mut self, ty: Ty, key: &Expr) -> Option<Ty> {
        let key = key.constant_str()?;
        self.program.typed_keys(ty).into_iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The TypedDict among `options` that has most of a display's keys.
    pub(super) fn typed_dict_for(&mut self, node: &ast::ExprDict, mut options: Vec<Ty>) -> Option<Ty> {
        let written: Vec<_> = node
            .iter_keys()
            .flatten()
            .filter_map(|key| Some(key.as_string_literal_expr()?.value.to_str()))
            .collect();
        options.retain(|&option| self.program.flavor(option) == Some(Flavor::TypedDict));
        options.into_iter().rev().max_by_key(|&option| {
            self.program.typed_keys(option).iter().filter(|(key, _)| written.contains(key)).count()
        })
    }

    pub(super) fn typed_dict_display(&mut self, node: &'a ast::ExprDict, ty: Ty, span: Span) -> Expr {
        let entry = |item: &'a ast::DictItem| {
            let key = item.key.as_ref().map(|key| self.expr(key, None));
            let wanted = key.as_ref().and_then(|key| self.typed_key(ty, key));
            (key, self.expr(&item.value, wanted))
        };
        let entries = node.items.iter().map(entry).collect();
        self.typed_dict(ty, entries, span)
    }

    /// An entry with no key is a mapping to add.
    pub fn typed_dict(&mut self, ty: Ty, entries: Vec<(Option<Expr>, Expr)>, span: Span) -> Expr {
        let (empty, mut steps) = (self.empty(ty, 0, span), Vec::new());
        let made = self.hold(empty, &mut steps);
        for (key, mut value) in entries {
            if let Some(wanted) = key.as_ref().and_then(|key| self.typed_key(ty, key)) {
                value = self.coerce(value, wanted);
            }
            let name = if key.is_some() { "__setitem__" } else { "update" };
            steps.push(self.method(made.clone(), name, key.into_iter().chain([value]).collect(), span));
        }
        made.after(steps)
    }

    /// `copy`, `get`, `pop` or `setdefault`.
    pub fn typed_dict_method(
        &mut self,
        receiver: Expr,
        name: (&str, Span),
        mut args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        let ty = receiver.ty;
        if name.0 == "copy" && args.is_empty() {
            return self.typed_dict(ty, vec![(None, receiver)], span);
        }
        args.iter_mut().take(1).for_each(|key| self.check_argument(key, None));
        let known = args.first().and_then(|key| self.typed_key(ty, &key.value));
        args.iter_mut().for_each(|arg| self.check_argument(arg, known));
        let fallback = match args.get_mut(1) {
            Some(default) => {
                default.value = self.prefer(default.value.clone(), known);
                default.value.ty
            }
            None if name.0 == "get" => Ty::NONE,
            None => Ty::NEVER,
        };
        let plain = self.program.base_of(ty).unwrap_or(Ty::ERROR);
        let result = self.call_method(receiver.convert(plain), name, args, None, span);
        match known.map(|known| self.program.union(&[known, fallback])) {
            Some(narrowed) if result.ty == Ty::ANY => self.coerce(result, narrowed),
            Some(narrowed) if self.program.is_subtype(narrowed, result.ty) => {
                self.narrow_checked(result, narrowed)
            }
            _ => result,
        }
    }
}
