//! The tables of `functools.cache` and `lru_cache`: a global for a function, a capture for a nested one.

use std::hash::BuildHasher;

use ruff_python_ast::{self as ast, CmpOp};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::globals::is_set;
use crate::diagnostics::Span;
use crate::resolve::Origin;
use crate::syntax::walk_all;
use crate::typeck::Checker;
use crate::typeck::body::is_stored;
use crate::typeck::calls::Argument;
use crate::typeck::declare::{DefKind, Flavor, Scope};
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{DefId, Ty, Type};

/// The spelling of a call with one argument, given by position.
const LONE: i128 = 1;

impl<'a> Checker<'a> {
    fn cache_decorator(&self, def: DefId) -> Option<&'a ast::Expr> {
        let decorators = self.defs[def].node.into_iter().flat_map(|node| &node.decorator_list);
        decorators.map(|decorator| &decorator.expression).find(|&decorator| {
            self.special(decorator.as_call_expr().map_or(decorator, |call| &call.func))
                .is_some_and(|special| special.name() == "cache")
        })
    }

    /// CPython keeps `f(1)`, `f(x=1)` and `f()` apart. Where the program's calls may differ so, each says how it
    /// is spelled in one more argument.
    pub fn is_spelled(&mut self, def: DefId) -> bool {
        let is_cached = self.defs[def].is_cached && self.defs[def].kind != DefKind::Getter;
        let Some(node) = self.defs[def].node.filter(|_| is_cached) else { return false };
        let modules = self.modules;
        let keywords = self.memo.keywords.get_or_insert_with(|| {
            let mut names = FxHashSet::default();
            let mut note = |expr: &'a ast::Expr| {
                let keywords = expr.as_call_expr().into_iter().flat_map(|call| &call.arguments.keywords);
                names.extend(keywords.filter_map(|keyword| keyword.arg.as_deref()));
                true
            };
            for module in modules.table.values().filter(|module| module.origin == Origin::Program) {
                walk_all(&module.body, |_| {}, &mut note);
            }
            names
        });
        node.parameters
            .iter()
            .any(|param| param.default().is_some() || keywords.contains(param.name().as_str()))
    }

    pub fn spelling(&mut self, def: DefId, args: &[Argument], span: Span) -> Option<Expr> {
        let names: Vec<_> = args.iter().map(|arg| arg.name.as_deref()).collect();
        self.is_spelled(def).then(|| match names.iter().all(Option::is_none) {
            true => Expr::int(names.len() as i128, span),
            false => Expr::int((FxBuildHasher.hash_one(names) as i64).into(), span),
        })
    }

    /// The scope that stands for every instance of a cached function, and whether it may have several.
    fn cache_scope(&mut self, def: DefId) -> (Scope, bool) {
        let (class, own) = (self.defs[def].class, self.defs[def].type_params.clone());
        let count = class.map_or(0, |class| self.classes[class].params.len());
        let owner = class.map(|class| self.class_type(class, &vec![Ty::EMPTY; count]));
        // A mixin's method is another function for each class that has it.
        let is_mixed_in = class.is_some_and(|class| self.classes[class].flavor == Flavor::Mixin);
        let owner = if is_mixed_in { self.scope().owner.map(|(_, host)| host) } else { owner };
        let scope = self.def_scope(def, owner).with_types(&own, &vec![Ty::EMPTY; own.len()]);
        let is_nested = self.memo.nested_defs.values().any(|&nested| nested == def);
        let is_generic = count + own.len() > 0
            || self.defs[def].kind == DefKind::ClassMethod
            || !is_nested
                && self.signature(def, &scope).params.iter().any(|param| self.is_specializable(param.ty));
        (scope, is_generic)
    }

    /// `values` are the receiver and the parameters. All instances of a generic function have keys of one type.
    pub fn cache_key(&mut self, def: DefId, values: Vec<Expr>, spelling: Option<Expr>, span: Span) -> Expr {
        let is_generic = !self.is_library(self.defs[def].module) && self.cache_scope(def).1;
        let typed = self
            .cache_decorator(def)
            .and_then(|it| it.as_call_expr()?.arguments.find_argument_value("typed", 1));
        let is_typed = match typed.map(ast::Expr::as_boolean_literal_expr) {
            Some(None) => return self.unsupported(span, "a `typed` that is not `True` or `False`"),
            typed => typed.flatten().is_some_and(|typed| typed.value),
        };
        let mut parts = Vec::new();
        for (at, value) in values.iter().enumerate() {
            if !is_generic && !self.types.is_union(value.ty) && !self.is_polymorphic(value) {
                continue;
            } else if is_typed {
                parts.push(self.type_of_value(value.clone()));
            } else if at == 0
                && (values.len() == 1 || spelling.is_some())
                && self.defs[def].kind == DefKind::Function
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

    pub fn key_type(&mut self, def: DefId, values: &[Ty]) -> Ty {
        let values = values.iter().map(|&ty| self.placeholder(ty)).collect();
        let spelling = self.is_spelled(def).then(|| self.placeholder(Ty::INT));
        self.probe(|this| this.cache_key(def, values, spelling, this.nowhere())).unwrap_or(Ty::ERROR)
    }

    /// An empty table for a `@cache` or `@lru_cache` function.
    pub fn new_cache(&mut self, def: DefId, key: Ty, result: Ty, span: Span) -> Expr {
        let decorator = self.cache_decorator(def);
        let given = decorator
            .and_then(ast::Expr::as_call_expr)
            .and_then(|call| call.arguments.find_argument_value("maxsize", 0));
        let limit = match given {
            Some(limit) => self.in_scope(self.scope().clone(), true, |this| this.expr(limit, None)),
            None if decorator.and_then(crate::resolve::top_level_flag) == Some("cache") => Expr::none(span),
            None => Expr::int(128, span),
        };
        let ty = self.hook_type(Hook::CallCache, &[key, result]);
        if ty == Ty::ERROR { Expr::error(span) } else { self.construct(ty, vec![limit], span) }
    }

    pub fn global_cache(&mut self, def: DefId, span: Span) -> Expr {
        let (scope, is_generic) = self.cache_scope(def);
        let signature = self.signature(def, &scope);
        let params: Vec<_> = signature.params.iter().map(|param| param.ty).collect();
        let receiver = scope.owner.filter(|_| self.defs[def].takes_receiver()).map(|(_, owner)| owner);
        let key = if is_generic {
            Ty::OBJECT
        } else {
            self.key_type(def, &receiver.into_iter().chain(params.iter().copied()).collect::<Vec<_>>())
        };
        let result = signature.result.unwrap_or(Ty::ERROR);
        let names = scope.types.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
        let other = Scope::of(scope.module).with_types(&names, &vec![Ty::INT; names.len()]);
        let other = self.signature(def, &Scope { owner: scope.owner, ..other }).result;
        let varies = is_generic && (other != signature.result || signature.returns_self);
        let table = self.in_scope(scope.clone(), true, |this| {
            this.new_cache(def, key, if varies { Ty::OBJECT } else { result }, span)
        });
        let instance = self.def_instance(def, scope, params);
        let (ty, global) = (table.ty, self.internal_variable(instance, "cache", table.ty));
        let make =
            Expr::when(is_set(global, span).negated(), table.then_apply(Op::SetGlobal(global), Ty::NONE));
        Expr::new(Kind::Global(global), ty, span).after(vec![make])
    }

    /// The table of a function that is used as a value, if it has one.
    pub fn cache_of(&mut self, function: &Expr) -> Option<Expr> {
        match self.types[function.ty] {
            Type::Function(def, None) if self.defs[def].is_cached => {
                Some(self.global_cache(def, function.span))
            }
            Type::Closure(instance) => {
                let def = self.instances[instance].def.filter(|&def| self.defs[def].is_cached)?;
                let signature = self.signature(def, &self.nested_scope(instance));
                let params: Vec<_> = signature.params.iter().map(|param| param.ty).collect();
                let types = [self.key_type(def, &params), signature.result?];
                let position = signature
                    .params
                    .iter()
                    .filter(|param| param.default.as_ref().is_some_and(is_stored))
                    .count();
                Some(
                    function
                        .clone()
                        .then_apply(Op::Captured(position), self.hook_type(Hook::CallCache, &types)),
                )
            }
            _ => None,
        }
    }
}
