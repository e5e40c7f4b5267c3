//! Pairs `*items` and `**names` with parameters at run time. Each length that the function can take is a call of
//! its own; a name that may be absent is a choice between its value and the default.

use std::rc::Rc;

use ruff_python_ast::CmpOp;

use super::arguments::{Argument, KEYWORDS, pair};
use super::select::Callee;
use crate::diagnostics::{Diagnostic, Span};
use crate::tree::Expr;
use crate::tree::interface::ParamKind;
use crate::tree::types::{Name, Ty};
use crate::typeck::body::Body;
use crate::typeck::declare::{DefKind, Flavor, Hook};
use crate::typeck::program::{Param, Signature};

struct Binding<'a> {
    callee: Callee,
    /// Of each overload, with its type parameters open.
    signatures: Vec<Rc<Signature<'a>>>,
    hint: Option<Ty>,
    span: Span,
    /// Raises the `TypeError` for arguments that no branch takes.
    refusal: Expr,
    /// Of the first branch that did not check.
    errors: Vec<Diagnostic>,
}

impl<'a> Body<'_, 'a> {
    pub(super) fn call_with_spreads(
        &mut self,
        mut callee: Callee,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let signatures: Vec<_> = self.decls.defs[callee.def]
            .overloads
            .iter()
            .map(|&def| self.open_signature(&callee, def))
            .collect();
        if let [only] = &signatures[..] {
            self.check_certain(only, &mut args);
        }
        let mut steps = Vec::new();
        callee.receiver = callee.receiver.map(|receiver| self.hold(receiver, &mut steps));
        // Each override has parameters of its own.
        if let (Some(action), Some(receiver)) = (callee.dispatch.take(), callee.receiver.clone()) {
            self.check_arguments(&mut args);
            return self.dispatch(receiver, action, args, Ty::UNKNOWN, span).after(steps);
        }
        let module = &self.decls.modules.table[self.decls.defs[callee.def].module].name;
        let name = format!("{module}.{}", self.decls.qualified_name(callee.def));
        let Some(args) = self.gather(args, &name, &mut steps) else { return Expr::error(span) };
        let refusal = self.raise_bad_call(&callee, &args, span);
        let mut binding = Binding { callee, signatures, hint, span, refusal, errors: Vec::new() };
        match self.bind_items(&mut binding, args) {
            Some(call) => call.after(steps),
            None if binding.errors.is_empty() => binding.refusal.after(steps),
            None => {
                self.diagnostics.extend(binding.errors);
                Expr::error(span)
            }
        }
    }

    /// `Class.method(*items)`, whose receiver is the first of the items.
    pub(super) fn call_on_first_item(
        &mut self,
        method: Expr,
        owner: Ty,
        args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let mut steps = Vec::new();
        let Some(mut args) = self.gather(args, "function", &mut steps) else { return Expr::error(span) };
        let (items, number) = (args[0].value.clone(), |number| Expr::int(number, span));
        let (is_given, refusal) =
            (self.truth(items.clone()), self.raise_type_error("a method is called without its object", span));
        steps.push(Expr::when(is_given.negated(), refusal));
        let first = self.item(items.clone(), vec![number(0)], span);
        let first = self.narrowed_for(first.clone(), owner).unwrap_or(first);
        args[0].value = self.item(items, vec![number(1), Expr::none(span), Expr::none(span)], span);
        args.insert(0, first.into());
        self.call_value(method, args, hint, span).after(steps)
    }

    /// For what takes no arguments: raises unless each is spread and empty.
    pub(super) fn refuse_arguments(&mut self, args: Vec<Argument<'a>>, message: &str, span: Span) -> Expr {
        let mut steps = Vec::new();
        let Some(args) = self.gather(args, "function", &mut steps) else { return Expr::error(span) };
        for arg in args {
            let is_given = if arg.is_spread { self.truth(arg.value) } else { Expr::bool(true, span) };
            steps.push(Expr::when(is_given, self.raise_type_error(message, span)));
        }
        Expr::statements(steps, span)
    }

    /// Checks each argument whose parameter is known, as a value of that one's type.
    fn check_certain(&mut self, signature: &Signature, args: &mut [Argument<'a>]) {
        let leading = args.iter().take_while(|arg| !arg.is_spread).count().min(signature.positional_count());
        for (at, arg) in args.iter_mut().enumerate().filter(|(_, arg)| !arg.is_spread) {
            let param = match &arg.name {
                Some(name) => signature.params.iter().find(|param| param.is_named(name)),
                None => signature.params[..leading].get(at),
            };
            let wanted = param.map(|param| param.ty).filter(|&ty| self.is_settled_parameter(ty));
            self.check_argument(arg, wanted);
            arg.value =
                self.prefer_kept(arg.value.clone(), wanted.filter(|_| arg.value.constant().is_none()));
        }
    }

    fn is_settled_parameter(&self, ty: Ty) -> bool {
        !self.program.types.is_open(ty)
            && !self.program.is_specializable(ty)
            && !self.program.types.leaves_rank_open(ty)
    }

    fn bind_items(&mut self, binding: &mut Binding<'a>, args: Vec<Argument<'a>>) -> Option<Expr> {
        let Some(at) = args.iter().position(|arg| arg.is_spread && arg.name.is_none()) else {
            return self.bind_keywords(binding, args);
        };
        let (span, items) = (binding.span, args[at].value.clone());
        let open = binding
            .signatures
            .iter()
            .filter(|it| it.has(ParamKind::Rest))
            .min_by_key(|it| it.positional_count())
            .cloned();
        if let Some(signature) = open.as_ref().filter(|it| it.positional_count() <= at) {
            let (mut args, first) = (args.clone(), signature.positional_count());
            let mut rest: Vec<_> =
                args.drain(first..args.iter().filter(|arg| arg.name.is_none()).count()).collect();
            self.narrow_extra_arguments(signature, &mut rest);
            args.insert(first, Argument { is_spread: true, ..self.join_arguments(&rest, None).into() });
            if let Some(call) = self.bind_keywords(binding, args) {
                return Some(call);
            }
        }
        let most = binding.signatures.iter().map(|it| it.positional_count()).max().unwrap_or(0);
        let most = if self.given_type(&args[at]).is_void() { 0 } else { most.saturating_sub(at) };
        let (number, mut call) = (|number: usize| Expr::int(number as i128, span), None);
        for count in (0..=most).rev() {
            let (mut args, mut steps) = (args.clone(), Vec::new());
            let mut taken: Vec<Argument> =
                (0..count).map(|index| self.item(items.clone(), vec![number(index)], span).into()).collect();
            let takes_more = count == most && count > 0 && open.is_some();
            if takes_more {
                let rest =
                    self.item(items.clone(), vec![number(count), Expr::none(span), Expr::none(span)], span);
                taken.push(Argument { is_spread: true, ..self.hold(rest, &mut steps).into() });
            }
            args.splice(at..=at, taken);
            if let Some(branch) = self.bind_items(binding, args) {
                let length = self.call_hook(Hook::Len, vec![items.clone()], span);
                let test = self.compare(
                    if takes_more { CmpOp::GtE } else { CmpOp::Eq },
                    length,
                    number(count),
                    span,
                );
                call = Some(self.branch_or(binding, test, branch.after(steps), call));
            }
        }
        call
    }

    /// What goes to `*args: T` is checked as it runs, if only some members of its type are a `T`.
    fn narrow_extra_arguments(&mut self, signature: &Signature, args: &mut [Argument<'a>]) {
        let item = signature.params.iter().find(|param| param.kind == ParamKind::Rest).and_then(|it| it.item);
        let Some(item) = item.filter(|&ty| self.is_settled_parameter(ty)) else { return };
        for arg in args {
            let given = self.given_type(arg);
            let given = if arg.is_spread { self.placeholder(given) } else { arg.value.clone() };
            match self.narrowed_for(given.clone(), item).filter(|it| it.ty != given.ty) {
                Some(narrowed) if arg.is_spread => {
                    arg.value = self.join_arguments(std::slice::from_ref(arg), Some(narrowed.ty))
                }
                Some(narrowed) => arg.value = narrowed,
                None => {}
            }
        }
    }

    fn branch_or(&mut self, binding: &Binding, test: Expr, branch: Expr, otherwise: Option<Expr>) -> Expr {
        let otherwise = otherwise.unwrap_or_else(|| binding.refusal.clone());
        let ty = self.program.union(&[branch.ty, otherwise.ty]);
        Expr::choose(test, branch, otherwise, ty)
    }

    fn bind_keywords(&mut self, binding: &mut Binding<'a>, args: Vec<Argument<'a>>) -> Option<Expr> {
        let Some(at) = args.iter().position(Argument::is_keyword_spread) else {
            return self.bound_call(binding, args);
        };
        let mut call = None;
        for signature in binding.signatures.clone().iter().rev() {
            if let Some((test, args)) = self.keywords_for(binding, signature, args.clone(), at)
                && let Some(branch) = self.bound_call(binding, args)
            {
                call = Some(self.branch_or(binding, test, branch, call));
            }
        }
        call
    }

    /// Whether the dict at `at` has keys that suit the signature, and the arguments if so.
    fn keywords_for(
        &mut self,
        binding: &Binding<'a>,
        signature: &Signature<'a>,
        mut args: Vec<Argument<'a>>,
        at: usize,
    ) -> Option<(Expr, Vec<Argument<'a>>)> {
        let (span, spread) = (binding.span, args[at].clone());
        let positional =
            args.iter().filter(|arg| arg.name.is_none()).count().min(signature.positional_count());
        let mut given: Vec<Name> =
            args.iter().filter(|arg| !arg.is_spread).filter_map(|arg| arg.name.clone()).collect();
        let (mut test, mut found, mut named) = (Expr::bool(true, span), Vec::new(), Vec::new());
        let has = |this: &mut Self, name: &str| {
            let name = this.text(name, span);
            this.compare(CmpOp::In, name, spread.value.clone(), span)
        };
        for (index, param) in
            signature.params.iter().enumerate().filter(|(_, param)| param.is_named(&param.name))
        {
            if given.contains(&param.name) {
                continue;
            }
            let Some(value) =
                (index >= positional).then(|| self.keyword_value(&binding.callee, &spread, param)).flatten()
            else {
                given.push(param.name.clone());
                continue;
            };
            let is_there = has(self, &param.name);
            let value = if param.default.is_some() {
                let default = self.default_value(&binding.callee, signature, index, span);
                let wanted = Some(param.ty).filter(|&ty| self.is_settled_parameter(ty));
                let [value, default] = [value, default].map(|value| self.prefer_kept(value, wanted));
                let either = self.program.union(&[value.ty, default.ty]);
                Expr::choose(is_there.clone(), value, default, either)
            } else {
                test = test.and(is_there.clone());
                value
            };
            found.push(is_there);
            named.push(Argument { name: Some(param.name.clone()), ..value.into() });
        }
        let Some(rest) = signature.params.iter().find(|param| param.kind == ParamKind::Keywords) else {
            args.splice(at..=at, named);
            let operands = vec![spread.value.clone(), self.tuple_of(found, span)];
            return Some((test.and(self.call_hook(Hook::HasOnly, operands, span)), args));
        };
        let test = given.iter().fold(test, |test, name| test.and(has(self, name).negated()));
        if !named.is_empty() {
            let names =
                named.iter().map(|arg| self.text(arg.name.as_deref().unwrap_or_default(), span)).collect();
            let operands = vec![spread.value.clone(), self.tuple_of(names, span)];
            args[at].value = self.call_hook(Hook::WithoutKeys, operands, span);
        }
        let is_extra = |arg: &mut Argument| {
            arg.name.as_ref().is_some_and(|name| !signature.params.iter().any(|param| param.is_named(name)))
        };
        let extra: Vec<_> = args.extract_if(.., is_extra).collect();
        let given = self.given_type(&spread);
        let item = rest
            .item
            .filter(|&item| !self.program.types.is_open(item) && self.program.is_subtype(item, given));
        let mut extra = self.join_keywords(&extra, item, None);
        if self.decls.is_library(self.decls.defs[binding.callee.def].module) {
            extra = self.call_hook(Hook::KeywordPairs, vec![extra], span);
        }
        args.extend(named);
        args.push(Argument { name: Some(KEYWORDS.into()), is_spread: true, ..extra.into() });
        Some((test, args))
    }

    /// What a dict has for a parameter, unless no value of it could be one.
    fn keyword_value(&mut self, callee: &Callee, spread: &Argument, param: &Param) -> Option<Expr> {
        let (dict, span) = (spread.value.clone(), spread.value.span);
        let key = self.text(&param.name, span);
        let known = match spread.keys.and_then(|pack| self.packed_keywords(pack)) {
            Some(entries) => Some(entries.into_iter().find(|(name, _)| *name == param.name)?.1),
            None if self.program.flavor(dict.ty) == Some(Flavor::TypedDict) => {
                Some(self.typed_key(dict.ty, &key)?)
            }
            None => None,
        };
        let value = self.item(dict, vec![key], span);
        let value = known.into_iter().fold(value, |value, ty| self.narrow_checked(value, ty));
        // The library's templates take more than their bodies can use.
        let is_doubtful = known.is_none()
            && param.default.is_some()
            && self.decls.is_library(self.decls.defs[callee.def].module);
        match self.program.types.is_open(param.ty) {
            _ if value.ty.is_void() => None,
            true => Some(value).filter(|_| !is_doubtful),
            false => self.narrowed_for(value, param.ty),
        }
    }

    fn bound_call(&mut self, binding: &mut Binding<'a>, args: Vec<Argument<'a>>) -> Option<Expr> {
        if binding.signatures.iter().all(|signature| pair(&signature.params, &args).is_err()) {
            return None;
        }
        let Binding { ref callee, hint, span, .. } = *binding;
        let call =
            |this: &mut Self| this.leniently(span, |this| this.call_paired(callee.clone(), args, hint, span));
        // The items may never be so many as to take the place of a default that has another type.
        let has_defaults = binding
            .signatures
            .iter()
            .flat_map(|it| &it.params)
            .any(|it| it.is_positional() && it.default.is_some());
        let is_own = self.decls.is_permissive(self.decls.defs[callee.def].module);
        match if has_defaults && is_own { self.attempt_call(call) } else { self.attempt(call) } {
            Ok(call) => Some(call),
            Err(errors) => {
                if binding.errors.is_empty() {
                    binding.errors = errors;
                }
                None
            }
        }
    }

    /// CPython's `TypeError` for arguments that do not pair with the parameters. They are held and gathered.
    pub(super) fn raise_bad_call(&mut self, callee: &Callee, args: &[Argument<'a>], span: Span) -> Expr {
        let def = &self.decls.defs[callee.def];
        let [only] = def.overloads[..] else {
            return self.raise_type_error(
                &format!("{}() cannot take these arguments", self.callee_name(callee)),
                span,
            );
        };
        let mut shape = Vec::new();
        if def.kind != DefKind::Function {
            shape.push(
                def.node
                    .and_then(|node| node.parameters.iter().next())
                    .map_or("self", |param| param.name())
                    .to_owned(),
            );
        }
        let (mut given, mut last) = (Expr::int(shape.len() as i128, span), ParamKind::Either);
        for param in &self.open_signature(callee, only).params {
            shape.extend((last == ParamKind::PositionalOnly && param.kind != last).then(|| "/".into()));
            shape.extend(
                (param.kind == ParamKind::KeywordOnly && last != param.kind && last != ParamKind::Rest)
                    .then(|| "*".into()),
            );
            shape.push(match param.kind {
                ParamKind::Rest => "*+".into(),
                ParamKind::Keywords => "**".into(),
                _ => format!("{}{}", param.name, if param.default.is_some() { "=" } else { "" }),
            });
            last = param.kind;
        }
        shape.extend((last == ParamKind::PositionalOnly).then(|| "/".into()));
        let mut names = Vec::new();
        for arg in args {
            match &arg.name {
                Some(_) if arg.is_spread => names.push(arg.value.clone()),
                Some(name) => {
                    let name = self.text(name, span);
                    names.push(self.tuple_of(vec![name], span));
                }
                None => {
                    let count = if arg.is_spread {
                        self.call_hook(Hook::Len, vec![arg.value.clone()], span)
                    } else {
                        Expr::int(1, span)
                    };
                    given = self.binary(ruff_python_ast::Operator::Add, given, count, span);
                }
            }
        }
        let operands = vec![
            self.text(&self.decls.modules.table[def.module].name, span),
            self.text(&self.decls.qualified_name(only), span),
            self.text(&shape.join(" "), span),
            given,
            self.tuple_of(names, span),
        ];
        self.call_hook(Hook::RaiseBadCall, operands, span)
    }
}
