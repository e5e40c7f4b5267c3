//! A program's `**kwargs`. It arrives as a pack, and becomes a dict only if the function does more than pass it on.
//! Unless the function adds to that, each key keeps the type of its argument.

use ruff_python_ast::{self as ast, CmpOp};

use super::Body;
use super::calls::Argument;
use crate::diagnostics::Span;
use crate::tree::types::{DefId, Name, Ty, Type};
use crate::tree::{Expr, Kind};
use crate::typeck::declare::{Hook, KeywordUse, implicit_type_param};

impl<'a> Body<'_, 'a> {
    /// The names and types in a pack of keywords.
    pub(super) fn packed_keywords(&self, pack: Ty) -> Option<Vec<(Name, Ty)>> {
        let types = &self.program.types;
        let Type::Tuple(pairs) = &types[pack] else { return None };
        let entry = |&pair: &Ty| match types.parts(pair)[..] {
            [name, value] if let Type::Keyword(name) = &types[name] => Some((name.clone(), value)),
            _ => None,
        };
        pairs.iter().map(entry).collect()
    }

    /// Gives the parameter's name to a variable for the dict, if the function needs one.
    pub(super) fn add_keyword_dict(&mut self, def: DefId, node: &ast::StmtFunctionDef) {
        let Some(name) = node.parameters.kwarg.as_ref().map(|param| param.name.as_str()) else { return };
        let is_pack = self.decls.defs[def].type_params.contains(&implicit_type_param(name));
        let Some(pack) = self.own_local(name).filter(|_| is_pack) else { return };
        let usage = self.decls.keyword_use(self.scope().module, node, name);
        if usage != KeywordUse::Forwards {
            let dict = self.add_named(name, None, 0);
            self.variable_mut(dict).keywords = Some((pack, usage));
        }
    }

    pub(super) fn fill_keyword_dict(&mut self, node: &'a ast::StmtFunctionDef) -> Option<Expr> {
        let param = node.parameters.kwarg.as_ref()?;
        let (span, dict) = (self.span(&**param), self.own_local(&param.name)?);
        let (pack, mut steps) = (self.frame.variables[&dict].keywords?.0, Vec::new());
        let mut value = self.read_local(pack, span);
        if let Some(entries) = self.packed_keywords(value.ty) {
            let pairs = self.tuple_items(value, &mut steps).into_iter();
            let items = pairs.flat_map(|pair| self.tuple_items(pair, &mut steps)).collect();
            let types: Vec<_> = entries.into_iter().map(|(_, ty)| ty).chain([Ty::EMPTY]).collect();
            let args = [self.program.hook_type(Hook::Str, &[]), self.program.union(&types)];
            let ty = self.program.hook_type(Hook::Dict, &args);
            value = self.display_of(ty, items, span);
        } else if let Some(wanted) = self.unpacked_type(param).or(self.frame.variables[&dict].hint) {
            value = self.construct(wanted, vec![value], span);
        }
        Some(self.assign_local(dict, value).after(steps))
    }

    /// The `T` of `**kwargs: Unpack[T]`.
    fn unpacked_type(&mut self, param: &'a ast::Parameter) -> Option<Ty> {
        Some(self.annotation(&param.annotation()?.as_subscript_expr()?.slice))
    }

    /// The pack that a dict was made from, if nothing has been added to that since; and whether it is still whole.
    pub(super) fn pack_of(&mut self, dict: &Expr) -> Option<(Expr, bool)> {
        let Kind::Local(local) = &dict.kind else { return None };
        let (pack, usage) = self.frame.variables.get(local)?.keywords?;
        let pack = self.read_local(pack, dict.span);
        (usage != KeywordUse::Changes && self.packed_keywords(pack.ty).is_some())
            .then_some((pack, usage == KeywordUse::Reads))
    }

    /// `get`, `pop` or `__getitem__` of such a dict with a constant key.
    pub(super) fn keyword_lookup(
        &mut self,
        dict: &Expr,
        method: &str,
        args: &mut [Argument<'a>],
        span: Span,
    ) -> Option<Expr> {
        let is_lookup = matches!((method, args.len()), ("get" | "pop", 1 | 2) | ("__getitem__", 1))
            && args.iter().all(|arg| arg.name.is_none() && !arg.is_spread);
        let (pack, is_whole) = is_lookup.then(|| self.pack_of(dict))??;
        self.check_argument(&mut args[0], None);
        let (key, mut steps) = (args[0].value.clone(), Vec::new());
        let name = key.constant_str()?;
        let known =
            self.packed_keywords(pack.ty)?.into_iter().find(|(own, _)| &**own == name).map(|(_, ty)| ty);
        let default = match args.get_mut(1) {
            Some(default) => {
                self.check_argument(default, known);
                Some(self.hold(default.value.clone(), &mut steps))
            }
            None => (method == "get").then(|| Expr::none(span)),
        };
        let dict = dict.clone().with_fixed_type();
        let taken = self.method(
            dict.clone(),
            if method == "pop" { method } else { "__getitem__" },
            vec![key.clone()],
            span,
        );
        let value = match (known, default) {
            (None, Some(default)) => default,
            (None, None) => self.call_hook(Hook::RaiseUnreachable, Vec::new(), span).after(vec![taken]),
            (Some(ty), Some(default)) if !is_whole => {
                let (taken, has) = (self.narrow_checked(taken, ty), self.compare(CmpOp::In, key, dict, span));
                let either = self.program.union(&[ty, default.ty]);
                Expr::choose(has, taken, default, either)
            }
            (Some(ty), _) => self.narrow_checked(taken, ty),
        };
        Some(value.after(steps))
    }
}
