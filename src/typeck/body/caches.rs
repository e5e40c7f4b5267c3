//! The tables of `functools.cache` and `lru_cache`: a global for a function, a capture for a nested one.

use std::hash::BuildHasher;

use ruff_python_ast::{self as ast, CmpOp};
use rustc_hash::FxBuildHasher;

use super::Body;

use super::globals::is_set;
use crate::diagnostics::Span;
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::calls::Argument;
use crate::typeck::declare::{DefKind, Flavor, Hook, Scope};
use crate::typeck::program::{Holder, Param, Signature};
use crate::typeck::report::Report;

/// The spelling of a call with one argument, given by position.
const LONE: i128 = 1;

impl<'a> Body<'_, 'a> {
    fn cache_decorator(&self, def: DefId) -> Option<&'a ast::Expr> {
        let decorators = self.decls.defs[def].node.into_iter().flat_map(|node| &node.decorator_list);
        decorators.map(|decorator| &decorator.expression).find(|&decorator| {
            self.special(decorator.as_call_expr().map_or(decorator, |call| &call.func))
                .is_some_and(|special| special.name() == "cache")
        })
    }

    /// CPython keeps `f(1)`, `f(x=1)` and `f()` apart. Where the program's calls may differ so, each says how it
    /// is spelled in one more argument.
    pub(super) fn is_spelled(&mut self, def: DefId) -> bool {
        let is_cached = self.decls.defs[def].is_cached && self.decls.defs[def].kind != DefKind::Getter;
        let Some(node) = self.decls.defs[def].node.filter(|_| is_cached) else { return false };
        let keywords = self.decls.keywords();
        node.parameters
            .iter()
            .any(|param| param.default().is_some() || keywords.contains(param.name().as_str()))
    }

    pub(super) fn spelling(&mut self, def: DefId, args: &[Argument], span: Span) -> Option<Expr> {
        let names: Vec<_> = args.iter().map(|arg| arg.name.as_deref()).collect();
        self.is_spelled(def).then(|| match names.iter().all(Option::is_none) {
            true => Expr::int(names.len() as i128, span),
            false => Expr::int((FxBuildHasher.hash_one(names) as i64).into(), span),
        })
    }

    /// The scope that stands for every instance of a cached function, and whether it may have several.
    fn cache_scope(&mut self, def: DefId) -> (Scope, bool) {
        let (class, own) = (self.decls.defs[def].class, self.decls.defs[def].type_params.clone());
        let count = class.map_or(0, |class| self.decls.classes[class].params.len());
        let owner = class.map(|class| self.program.class_type(class, &vec![Ty::EMPTY; count]));
        // A mixin's method is another function for each class that has it.
        let is_mixed_in = class.is_some_and(|class| self.decls.classes[class].flavor == Flavor::Mixin);
        let owner = if is_mixed_in { self.scope().owner.map(|(_, host)| host) } else { owner };
        let scope = self.program.def_scope(def, owner).with_types(&own, &vec![Ty::EMPTY; own.len()]);
        let is_nested = self.decls.defs[def].is_nested;
        let is_generic = count + own.len() > 0
            || self.decls.defs[def].kind == DefKind::ClassMethod
            || !is_nested
                && self
                    .program
                    .signature(def, &scope)
                    .params
                    .iter()
                    .any(|param| self.program.is_specializable(param.ty));
        (scope, is_generic)
    }

    /// The place for a parameter of a cached function, which is compiled once for all the classes that arrive.
    pub(super) fn cached_parameter(&mut self, def: DefId, param: &Param) -> Holder {
        Holder::Cached(def, Some(self.program.types.intern(Type::Keyword(param.name.clone()))))
    }

    /// The parameters and result of a function as they are held, if it is cached, or else as they are declared.
    pub(super) fn cached_types(&mut self, def: DefId, signature: &Signature) -> (Vec<Ty>, Option<Ty>) {
        let held = |param: &Param| {
            let holder = self.cached_parameter(def, param);
            self.program.held_type(holder, param.ty)
        };
        let params = signature.params.iter().map(held).collect();
        (params, signature.result.map(|ty| self.program.held_type(Holder::Cached(def, None), ty)))
    }

    /// `values` are the receiver and the parameters. All instances of a generic function have keys of one type.
    pub(super) fn cache_key(
        &mut self,
        def: DefId,
        values: Vec<Expr>,
        spelling: Option<Expr>,
        span: Span,
    ) -> Expr {
        if self.decls.defs[def].node.is_some_and(|node| node.parameters.kwarg.is_some()) {
            return self.unsupported(span, "a cached function with `**kwargs`");
        }
        let is_generic = !self.decls.is_library(self.decls.defs[def].module) && self.cache_scope(def).1;
        let typed = self
            .cache_decorator(def)
            .and_then(|it| it.as_call_expr()?.arguments.find_argument_value("typed", 1));
        let is_typed = match typed.map(ast::Expr::as_boolean_literal_expr) {
            Some(None) => return self.unsupported(span, "a `typed` that is not `True` or `False`"),
            typed => typed.flatten().is_some_and(|typed| typed.value),
        };
        let mut parts = Vec::new();
        for (at, value) in values.iter().enumerate() {
            if !is_generic && !self.program.types.is_union(value.ty) && !self.is_polymorphic(value) {
                continue;
            } else if is_typed {
                parts.push(self.type_of_value(value.clone()));
            } else if at == 0
                && (values.len() == 1 || spelling.is_some())
                && self.decls.defs[def].kind == DefKind::Function
            {
                let is_lone = match spelling.clone() {
                    Some(spelling) => self.compare(CmpOp::Eq, spelling, Expr::int(LONE, span), span),
                    None => Expr::bool(true, span),
                };
                parts.push(is_lone.and(self.call_hook(Hook::IsItsOwnKey, vec![value.clone()], span)));
            }
        }
        let key = self.tuple_of(values.into_iter().chain(spelling).chain(parts).collect(), span);
        if is_generic { self.coerce(key, Ty::OBJECT) } else { key }
    }

    pub(super) fn key_type(&mut self, def: DefId, values: &[Ty]) -> Ty {
        let values = values.iter().map(|&ty| self.placeholder(ty)).collect();
        let spelling = self.is_spelled(def).then(|| self.placeholder(Ty::INT));
        self.probe(|this| this.cache_key(def, values, spelling, this.decls.nowhere())).unwrap_or(Ty::ERROR)
    }

    /// An empty table for a `@cache` or `@lru_cache` function.
    pub(super) fn new_cache(&mut self, def: DefId, key: Ty, result: Ty, span: Span) -> Expr {
        let decorator = self.cache_decorator(def);
        let given = decorator
            .and_then(ast::Expr::as_call_expr)
            .and_then(|call| call.arguments.find_argument_value("maxsize", 0));
        let limit = match given {
            Some(limit) => self.in_scope(self.scope().clone(), true, |this| this.expr(limit, None)),
            None if decorator.and_then(crate::resolve::top_level_flag) == Some("cache") => Expr::none(span),
            None => Expr::int(128, span),
        };
        let ty = self.program.hook_type(Hook::CallCache, &[key, result]);
        if ty == Ty::ERROR { Expr::error(span) } else { self.construct(ty, vec![limit], span) }
    }

    pub(super) fn global_cache(&mut self, def: DefId, span: Span) -> Expr {
        let (scope, is_generic) = self.cache_scope(def);
        let signature = self.program.signature(def, &scope);
        let (params, result) = self.cached_types(def, &signature);
        let receiver = scope.owner.filter(|_| self.decls.defs[def].takes_receiver()).map(|(_, owner)| owner);
        let key = if is_generic {
            Ty::OBJECT
        } else {
            self.key_type(def, &receiver.into_iter().chain(params.iter().copied()).collect::<Vec<_>>())
        };
        let result = result.unwrap_or(Ty::OBJECT);
        let names = scope.types.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
        let other = Scope::of(scope.module).with_types(&names, &vec![Ty::INT; names.len()]);
        let other = self.program.signature(def, &Scope { owner: scope.owner, ..other }).result;
        let varies = is_generic && (other != signature.result || signature.returns_self);
        let table = self.in_scope(scope.clone(), true, |this| {
            this.new_cache(def, key, if varies { Ty::OBJECT } else { result }, span)
        });
        let instance = self.def_instance(def, scope, params);
        let (ty, global) =
            (table.ty, self.program.state_variable(instance, self.scope().module, "cache", table.ty));
        let make =
            Expr::when(is_set(global, span).negated(), table.then_apply(Op::SetGlobal(global), Ty::NONE));
        Expr::new(Kind::Global(global), ty, span).after(vec![make])
    }

    /// The table of a function that is used as a value, if it has one.
    pub(super) fn cache_of(&mut self, function: &Expr) -> Option<Expr> {
        match self.program.types[function.ty] {
            Type::Function(def, None) if self.decls.defs[def].is_cached => {
                Some(self.global_cache(def, function.span))
            }
            Type::Closure(id) => {
                let closure = self.program.closure(id).clone();
                let is_cached = self.decls.defs[closure.def()?].is_cached;
                let at =
                    closure.captures.iter().rposition(|(name, _)| name.is_empty()).filter(|_| is_cached)?;
                let table = self.program.captured_type(closure.captures[at].1);
                Some(function.clone().then_apply(Op::Captured(at), table))
            }
            _ => None,
        }
    }
}
