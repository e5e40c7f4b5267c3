//! `*items` and `**names` in a call. A fixed tuple or a pack becomes plain arguments here. Any other stays one
//! argument, which `binding.rs` pairs with the parameters at run time.

use ruff_python_ast as ast;

use super::arguments::{Argument, KEYWORDS};
use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook, Side};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub(super) fn spread(&mut self, source: &'a ast::Expr, args: &mut Vec<Argument<'a>>) {
        let value = self.expr(source, None);
        self.spread_value(value, args);
    }

    pub fn spread_value(&mut self, value: Expr, args: &mut Vec<Argument<'a>>) {
        let value =
            if self.program.defines_own(value.ty, "__iter__") { value } else { self.as_plain_tuple(value) };
        match &self.program.types[value.ty] {
            // With no item, nothing would evaluate it.
            Type::Tuple(items) if !items.is_empty() || value.is_inert() || self.side() == Side::Library => {
                let mut steps = Vec::new();
                let items = self.tuple_items(value, &mut steps);
                args.extend(items.into_iter().map(|item| item.after(std::mem::take(&mut steps)).into()));
            }
            _ => args.push(Argument { is_spread: true, ..value.into() }),
        }
    }

    /// In the library, a later argument of the same name takes the place of an earlier one.
    pub(super) fn spread_keywords(&mut self, source: &'a ast::Expr, args: &mut Vec<Argument<'a>>) {
        let names = self.expr(source, None);
        self.spread_keyword_value(names, args);
    }

    pub fn spread_keyword_value(&mut self, mut names: Expr, args: &mut Vec<Argument<'a>>) {
        let mut keys = None;
        match self.pack_of(&names) {
            Some((pack, true)) => names = pack,
            found => keys = found.map(|(pack, _)| pack.ty),
        }
        let Some(entries) = self.packed_keywords(names.ty) else {
            return args.push(Argument {
                name: Some(KEYWORDS.into()),
                is_spread: true,
                keys,
                ..names.into()
            });
        };
        let is_after_dict = args.iter().any(Argument::is_keyword_spread);
        for (at, ((name, ty), pair)) in
            entries.into_iter().zip(self.program.types.parts(names.ty)).enumerate()
        {
            let value = names.clone().then_apply(Op::Element(at), pair).then_apply(Op::Element(1), ty);
            match args.iter_mut().find(|arg| arg.name.as_ref() == Some(&name)) {
                Some(earlier) if self.side() == Side::Library && !is_after_dict => earlier.value = value,
                _ => args.push(Argument { name: Some(name), ..value.into() }),
            }
        }
    }

    /// Evaluates the arguments in `steps`. Each `*items` is then a tuple, and there is at most one `**names`, a
    /// dict. `function` is for the error about a repeated name.
    pub(super) fn gather(
        &mut self,
        args: Vec<Argument<'a>>,
        function: &str,
        steps: &mut Vec<Expr>,
    ) -> Option<Vec<Argument<'a>>> {
        let mut gathered = Vec::new();
        for mut arg in args {
            self.check_argument(&mut arg, None);
            let value = match (arg.is_spread, &arg.name) {
                (true, None) => self.spread_tuple(arg.value),
                (true, Some(_)) => self.spread_dict(arg.value),
                (false, _) => arg.value,
            };
            gathered.push(Argument { value: self.hold(value, steps), ..arg });
        }
        if gathered.iter().any(|arg| arg.value.ty == Ty::ERROR) {
            return None;
        }
        let dicts = gathered.iter().filter(|arg| arg.is_keyword_spread()).count();
        let first = gathered
            .iter()
            .position(|arg| arg.is_keyword_spread() || arg.name.is_some() && self.side() == Side::Library);
        if let Some(first) = first.filter(|&first| {
            dicts > 1 || dicts == 1 && self.side() == Side::Library && first + 1 < gathered.len()
        }) {
            let parts = gathered.split_off(first);
            let joined =
                self.join_keywords(&parts, None, Some(function).filter(|_| self.side() == Side::Program));
            gathered.push(Argument {
                name: Some(KEYWORDS.into()),
                is_spread: true,
                ..self.hold(joined, steps).into()
            });
        }
        Some(gathered)
    }

    fn spread_tuple(&mut self, items: Expr) -> Expr {
        let items = self.iterable(items, "argument after * must be an iterable, not {}");
        let (span, items) = (items.span, self.as_iterable(items));
        let item = if items.ty.is_void() { Some(items.ty) } else { self.program.element_type(items.ty) };
        let Some(item) = item else { return self.iterator(items) };
        let tuple = self.program.hook_type(Hook::Tuple, &[if item == Ty::NEVER { Ty::EMPTY } else { item }]);
        if self.fit(&items, tuple).is_some() && !self.program.is_any(items.ty) {
            self.coerce(items, tuple)
        } else {
            self.construct(tuple, vec![items], span)
        }
    }

    fn spread_dict(&mut self, names: Expr) -> Expr {
        if self.program.types.is_union(names.ty) {
            let whole = self
                .program
                .types
                .members(names.ty)
                .into_iter()
                .fold(Ty::EMPTY, |whole, ty| self.program.merge(whole, ty));
            if self.program.is_hook(whole, Hook::Dict) {
                let span = names.span;
                let names = self.per_member(names, |this, member| this.construct(whole, vec![member], span));
                return self.spread_dict(names);
            }
        }
        let (span, text) = (names.span, self.program.hook_type(Hook::Str, &[]));
        let mapping = self.decls.hook_class(Hook::Mapping);
        let found = match self.program.as_hook(names.ty, Hook::Tuple) {
            _ if names.ty == Ty::ERROR || self.program.flavor(names.ty) == Some(Flavor::TypedDict) => {
                return names;
            }
            _ if names.ty.is_void() => vec![Some(text), Some(Ty::EMPTY)],
            _ if self.program.is_any(names.ty) => vec![Some(text), Some(names.ty)],
            Some(pair) if self.side() == Side::Library => {
                self.program.types.parts(pair[0]).into_iter().map(Some).collect()
            }
            _ if self.has_member(names.ty, "keys") => self.program.protocol_arguments(names.ty, mapping),
            _ => Vec::new(),
        };
        match found[..] {
            [Some(key), Some(value)] if key.is_void() || self.program.fit_type(key, text).is_some() => {
                let dict = self.program.hook_type(Hook::Dict, &[text, value]);
                if self.program.fit_type(names.ty, dict).is_some() {
                    self.coerce(names, dict)
                } else {
                    self.construct(dict, vec![names], span)
                }
            }
            _ => {
                let message = format!(
                    "`**` needs a mapping whose keys are `str`, not `{}`",
                    self.program.show(names.ty)
                );
                self.error_with_hint(Code::BadOperand, span, message, self.program.none_hint(names.ty))
            }
        }
    }

    /// The type of the values that an argument gives. A spread one has been gathered.
    pub(super) fn given_type(&mut self, arg: &Argument) -> Ty {
        if !arg.is_spread {
            return arg.value.ty;
        }
        let dict = self.decls.hook_class(Hook::Dict);
        let whole = self.program.ancestor(arg.value.ty, dict).unwrap_or(arg.value.ty);
        let item = self.program.types.parts(whole).last().copied().unwrap_or(Ty::EMPTY);
        // The library's keywords are a tuple of pairs.
        if arg.name.is_some() && self.program.is_hook(whole, Hook::Tuple) {
            self.program.types.parts(item)[1]
        } else {
            item
        }
    }

    fn given_union(&mut self, args: &[Argument]) -> Ty {
        let types: Vec<_> = args.iter().map(|arg| self.given_type(arg)).chain([Ty::EMPTY]).collect();
        self.program.union(&types)
    }

    /// One tuple of these positional arguments, of which there is at least one.
    pub(super) fn join_arguments(&mut self, args: &[Argument], item: Option<Ty>) -> Expr {
        let (span, item) = (args[0].value.span, item.unwrap_or_else(|| self.given_union(args)));
        if let [only] = args
            && only.is_spread
            && self.given_type(only) == item
        {
            return only.value.clone();
        }
        let part = |arg: &Argument| {
            if arg.is_spread { arg.value.clone() } else { self.tuple_of(vec![arg.value.clone()], span) }
        };
        let parts = args.iter().map(part).collect();
        let operands = vec![self.type_value(item, span), self.tuple_of(parts, span)];
        self.call_hook(Hook::JoinArguments, operands, span)
    }

    /// A new dict of these keyword arguments, of which there is at least one.
    pub(super) fn join_keywords(
        &mut self,
        args: &[Argument],
        value: Option<Ty>,
        function: Option<&str>,
    ) -> Expr {
        let (span, value) = (args[0].value.span, value.unwrap_or_else(|| self.given_union(args)));
        let part = |arg: &Argument| {
            if arg.is_spread {
                arg.value.clone()
            } else {
                self.keyword_dict(std::slice::from_ref(arg), arg.value.ty, span)
            }
        };
        let parts = args.iter().map(part).collect();
        let function = function.map_or(Expr::none(span), |function| self.text(function, span));
        let operands = vec![self.type_value(value, span), self.tuple_of(parts, span), function];
        self.call_hook(Hook::JoinKeywords, operands, span)
    }

    /// None of the arguments is spread.
    pub(super) fn keyword_dict(&mut self, args: &[Argument], value: Ty, span: Span) -> Expr {
        let items = args
            .iter()
            .flat_map(|arg| [self.text(arg.name.as_deref().unwrap_or_default(), span), arg.value.clone()])
            .collect();
        let text = self.program.hook_type(Hook::Str, &[]);
        let dict = self.program.hook_type(Hook::Dict, &[text, value]);
        self.display_of(dict, items, span)
    }
}
