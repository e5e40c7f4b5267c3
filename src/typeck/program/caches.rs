//! The tables of `functools.cache` and `lru_cache`: a global for a function, a capture for a nested one.

use ruff_python_ast as ast;

use super::globals::is_set;
use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::body::is_stored;
use crate::typeck::declare::Scope;
use crate::typeck::tree::{Expr, Kind, Op};
use crate::typeck::types::{DefId, InstanceId, Ty, Type};

impl Checker<'_> {
    /// An empty table for a `@cache` or `@lru_cache` function.
    pub fn new_cache(&mut self, def: DefId, key: Ty, result: Ty, span: Span) -> Expr {
        let decorators = self.defs[def].node.into_iter().flat_map(|node| &node.decorator_list);
        let decorator = decorators.map(|decorator| &decorator.expression).find(|&decorator| {
            self.special(decorator.as_call_expr().map_or(decorator, |call| &call.func))
                .is_some_and(|special| special.name() == "cache")
        });
        let given = decorator
            .and_then(ast::Expr::as_call_expr)
            .and_then(|call| call.arguments.find_argument_value("maxsize", 0));
        let limit = match given {
            Some(limit) => self.in_scope(self.scope().clone(), true, |this| this.expr(limit, None)),
            None if decorator.and_then(crate::resolve::top_level_flag) == Some("cache") => Expr::none(span),
            None => Expr::int(128, span),
        };
        let ty = self.hook_type("CallCache", &[key, result]);
        if ty == Ty::ERROR { Expr::error(span) } else { self.construct(ty, vec![limit], span) }
    }

    pub fn global_cache(
        &mut self,
        instance: InstanceId,
        def: DefId,
        [key, result]: [Ty; 2],
        span: Span,
    ) -> Expr {
        let table = self.new_cache(def, key, result, span);
        let (ty, global) = (table.ty, self.internal_variable(instance, "cache", table.ty));
        let make =
            Expr::when(is_set(global, span).negated(), table.then_apply(Op::SetGlobal(global), Ty::NONE));
        Expr::new(Kind::Global(global), ty, span).after(vec![make])
    }

    /// The table of a function that is used as a value, if it has one.
    pub fn cache_of(&mut self, function: &Expr) -> Option<Expr> {
        let (def, scope) = match self.types[function.ty] {
            Type::Function(def, None) => (def, Scope::of(self.defs[def].module)),
            Type::Closure(instance) => (self.instances[instance].def?, self.nested_scope(instance)),
            _ => return None,
        };
        let signature = (self.defs[def].is_cached && self.defs[def].type_params.is_empty())
            .then(|| self.signature(def, &scope))?;
        let params: Vec<_> = signature.params.iter().map(|param| param.ty).collect();
        let types = [self.types.tuple(params.iter().copied()), signature.result?];
        if matches!(self.types[function.ty], Type::Closure(_)) {
            let position =
                signature.params.iter().filter(|param| param.default.as_ref().is_some_and(is_stored)).count();
            return Some(
                function.clone().then_apply(Op::Captured(position), self.hook_type("CallCache", &types)),
            );
        }
        let instance = self.def_instance(def, scope.clone(), params);
        Some(self.in_scope(scope, true, |this| this.global_cache(instance, def, types, function.span)))
    }
}
