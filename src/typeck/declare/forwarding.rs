//! Functions that pass on whatever they are given: the packs of `*args` and `**kwargs`, and decorators.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::TextRange;

use super::Declarations;
use super::declarer::Declarer;
use super::hooks::Hook;
use super::implicit_type_param;
use super::symbols::{Symbol, names_in};
use crate::resolve::{ModuleId, Origin};
use crate::syntax::walk_all;
use crate::tree::special::Special;
use crate::tree::types::{DefId, Name};

/// The most that a function does with its `**kwargs`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeywordUse {
    /// So it needs no dict.
    Forwards,
    Reads,
    Removes,
    /// It may store to the dict, or let other code do so.
    Changes,
}

fn is_name(expr: &Expr, name: &str) -> bool {
    expr.as_name_expr().is_some_and(|found| found.id == name)
}

/// What stands after each `*` or `**` in a call.
fn spreads(call: &ast::ExprCall) -> impl Iterator<Item = &Expr> {
    let items = call.arguments.args.iter().filter_map(|arg| Some(&*arg.as_starred_expr()?.value));
    items.chain(call.arguments.keywords.iter().filter(|it| it.arg.is_none()).map(|it| &it.value))
}

impl Declarations<'_> {
    /// Whether some parameter is a pack: a fixed tuple with the type of each argument.
    pub fn has_packs(&self, def: DefId) -> bool {
        let def = &self.defs[def];
        let variadic =
            def.node.into_iter().flat_map(|node| node.parameters.iter()).filter(|it| it.is_variadic());
        variadic.map(|param| implicit_type_param(param.name())).any(|name| def.type_params.contains(&name))
    }

    pub fn keyword_use(&self, module: ModuleId, node: &ast::StmtFunctionDef, name: &str) -> KeywordUse {
        let (mut mentions, mut tests, mut known) = (0, 0, Vec::new());
        let note = |expr: &Expr| {
            mentions += usize::from(is_name(expr, name));
            let uses = self.uses_of_mappings(module, expr).into_iter();
            known.extend(uses.filter(|(operand, _)| is_name(operand, name)).map(|(_, usage)| usage));
            true
        };
        let note_test = |statement: &ast::Stmt| {
            let operand =
                statement.as_if_stmt().map(|it| &it.test).or(statement.as_for_stmt().map(|it| &it.iter));
            tests += usize::from(operand.is_some_and(|operand| is_name(operand, name)));
        };
        walk_all(&node.body, note_test, note);
        known.extend(std::iter::repeat_n(KeywordUse::Reads, tests));
        if known.len() < mentions {
            KeywordUse::Changes
        } else {
            known.into_iter().max().unwrap_or(KeywordUse::Forwards)
        }
    }

    /// The operands of an expression that it would neither add to nor keep, were they dicts.
    fn uses_of_mappings<'e>(&self, module: ModuleId, expr: &'e Expr) -> Vec<(&'e Expr, KeywordUse)> {
        let reads = |operand| (operand, KeywordUse::Reads);
        match expr {
            Expr::Call(call) => {
                let is_built_in = call.func.as_name_expr().is_some_and(|name| {
                    self.builtin(&name.id).is_some()
                        && self.builtin(&name.id) == self.path(module, &call.func)
                });
                let looked_at =
                    call.arguments.args.iter().filter(|_| is_built_in && call.arguments.len() == 1);
                spreads(call)
                    .map(|operand| (operand, KeywordUse::Forwards))
                    .chain(looked_at.map(reads))
                    .collect()
            }
            Expr::Attribute(method) => match method.attr.as_str() {
                "copy" | "get" | "items" | "keys" | "values" => vec![reads(&method.value)],
                "clear" | "pop" | "popitem" => vec![(&method.value, KeywordUse::Removes)],
                _ => Vec::new(),
            },
            Expr::Subscript(item) if item.ctx.is_load() => vec![reads(&item.value)],
            Expr::Subscript(item) if item.ctx.is_del() => vec![(&item.value, KeywordUse::Removes)],
            Expr::Compare(chain) => chain.comparators.iter().chain([&*chain.left]).map(reads).collect(),
            Expr::UnaryOp(unary) => vec![reads(&unary.operand)],
            Expr::If(choice) => vec![reads(&choice.test)],
            Expr::FString(text) => text
                .value
                .elements()
                .filter_map(|part| Some(reads(&part.as_interpolation()?.expression)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// As `__qualname__` gives it.
    pub fn qualified_name(&self, id: DefId) -> String {
        let def = &self.defs[id];
        let is_around = |&other: &DefId| {
            let ranges = self.defs[other].node.zip(def.node).map(|(outer, inner)| (outer, inner.range));
            other != id
                && self.defs[other].module == def.module
                && ranges.is_some_and(|(outer, inner)| {
                    crate::resolve::scopes::range_of(&outer.body).contains_range(inner)
                })
        };
        let outer = self.defs.ids().filter(is_around).max_by_key(|&other| self.def_span(other).start);
        match (def.class, outer) {
            _ if let Some(node) = def.node.filter(|node| node.name.contains('.')) => node.name.to_string(),
            (Some(class), _) => format!("{}.{}", self.classes[class].qualified_name(), def.name),
            (None, Some(outer)) => format!("{}.<locals>.{}", self.qualified_name(outer), def.name),
            (None, None) => def.name.to_string(),
        }
    }
}

impl<'a> Declarer<'a> {
    /// Adds to a function's type parameters those that its parameters imply, and takes out those that belong to
    /// the function that it returns.
    pub(super) fn declare_forwarding(
        &mut self,
        id: DefId,
        node: &'a ast::StmtFunctionDef,
        params: &mut Vec<Name>,
    ) {
        if self.decls.modules.table[self.module].origin != Origin::Program {
            return;
        }
        let (mut has_def, mut has_lambda) = (false, false);
        let note = |expr: &Expr| {
            has_lambda |= expr.is_lambda_expr();
            true
        };
        walk_all(&node.body, |statement| has_def |= statement.is_function_def_stmt(), note);
        self.decls.defs[id].makes_functions = has_def || has_lambda;
        if let Some(returns) =
            node.returns.as_deref().filter(|&returns| (has_def || has_lambda) && self.is_callable(returns))
        {
            let taken: Vec<_> =
                node.parameters.iter().filter_map(|param| param.annotation()).flat_map(names_in).collect();
            let returned = names_in(returns);
            self.decls.defs[id].deferred_params =
                params.extract_if(.., |param| returned.contains(param) && !taken.contains(param)).collect();
        }
        let (variadic, plain): (Vec<_>, Vec<_>) =
            node.parameters.iter().partition(|param| param.is_variadic());
        let mut implicit: Vec<_> =
            variadic.into_iter().filter(|param| self.is_pack(node, param.as_parameter())).collect();
        if !implicit.is_empty() {
            let receivers = usize::from(self.decls.defs[id].kind != super::DefKind::Function);
            implicit.extend(
                plain
                    .into_iter()
                    .skip(receivers)
                    .filter(|param| param.annotation().is_none_or(|it| self.is_hook(it, Hook::Any))),
            );
        }
        for name in implicit.into_iter().map(|param| implicit_type_param(param.name())) {
            if !params.contains(&name) {
                params.push(name);
            }
        }
    }

    /// The functions from `first` on are those inside `outer`. The outermost that takes a deferred type has it.
    pub(super) fn pass_on_deferred_params(&mut self, outer: DefId, first: usize) {
        for name in self.decls.defs[outer].deferred_params.clone() {
            let mut owner = TextRange::default();
            for id in self.decls.defs.ids().skip(first) {
                let def = &mut self.decls.defs[id];
                let Some(node) = def.node.filter(|node| !owner.contains_range(node.range)) else { continue };
                if node
                    .parameters
                    .iter()
                    .filter_map(|param| param.annotation())
                    .any(|it| names_in(it).contains(&name))
                {
                    owner = node.range;
                    def.type_params.retain(|param| *param != name);
                    def.type_params.push(name.clone());
                }
            }
        }
    }

    fn is_hook(&self, annotation: &Expr, hook: Hook) -> bool {
        self.path(annotation) == Some(self.decls.hook(hook))
    }

    fn is_callable(&self, annotation: &Expr) -> bool {
        let head = annotation.as_subscript_expr().map_or(annotation, |generic| &generic.value);
        matches!(self.path(head), Some(Symbol::Special(Special::Callable) | Symbol::Alias(_)))
    }

    fn is_pack(&self, node: &ast::StmtFunctionDef, param: &ast::Parameter) -> bool {
        match param.annotation() {
            None | Some(Expr::Starred(_)) => true,
            Some(Expr::Attribute(part)) if matches!(part.attr.as_str(), "args" | "kwargs") => true,
            Some(Expr::Subscript(generic)) => self.special(&generic.value) == Some(Special::Unpack),
            Some(annotation) if self.is_hook(annotation, Hook::Object) => {
                let mut is_forwarded = false;
                let note = |expr: &Expr| {
                    is_forwarded |=
                        expr.as_call_expr().into_iter().flat_map(spreads).any(|it| is_name(it, &param.name));
                    true
                };
                walk_all(&node.body, |_| {}, note);
                is_forwarded
            }
            Some(annotation) => self.is_hook(annotation, Hook::Any),
        }
    }
}
