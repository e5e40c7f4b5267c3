//! A program's helpers that look a symbol up by a parameter, or give it the types that they are passed.
//!
//! A symbol is resolved by the linker and called directly, so such a helper is compiled for each name and each set of types.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::resolve::top_level_flag;
use crate::syntax::walk_all;
use crate::tree::special::Special;
use crate::tree::types::DefId;
use crate::typeck::declare::declarer::Declarer;
use crate::typeck::declare::{Declarations, DefKind, implicit_type_param};

/// The attributes of a foreign function that decide how it is called.
const SETTINGS: [&str; 3] = ["argtypes", "restype", "errcheck"];

/// The function and the value of each `function.argtypes = value`, and its kin.
fn stored_settings<'e>(code: &'e [Stmt]) -> Vec<[&'e Expr; 2]> {
    let mut found = Vec::new();
    let look = |statement: &'e Stmt| {
        let Stmt::Assign(ast::StmtAssign { targets, value, .. }) = statement else { return };
        let targets =
            targets.iter().flat_map(|it| it.as_tuple_expr().map_or(std::slice::from_ref(it), |it| &it.elts));
        let stores =
            targets.filter_map(Expr::as_attribute_expr).filter(|it| SETTINGS.contains(&it.attr.as_str()));
        found.extend(stores.map(|target| [&*target.value, &**value]));
    };
    walk_all(code, look, |_| false);
    found
}

/// A parameter such as `lib` in `lib.f.restype = ...` is not the function, and its annotation serves.
fn given_parts([function, value]: [&Expr; 2]) -> Vec<&str> {
    [names_in(value), Vec::from_iter(function.as_name_expr().map(|name| name.id.as_str()))].concat()
}

fn stores_setting(code: &[Stmt]) -> bool {
    !stored_settings(code).is_empty()
}

fn names_in(expr: &Expr) -> Vec<&str> {
    struct Names<'e>(Vec<&'e str>);
    impl<'e> Visitor<'e> for Names<'e> {
        fn visit_expr(&mut self, expr: &'e Expr) {
            self.0.extend(expr.as_name_expr().map(|name| name.id.as_str()));
            visitor::walk_expr(self, expr);
        }
    }
    let mut names = Names(Vec::new());
    names.visit_expr(expr);
    names.0
}

/// The variables that some code may make a symbol's name of.
pub fn naming_parts<'e>(decls: &Declarations, code: &'e [Stmt]) -> Vec<&'e str> {
    let (binds, mut found) = (stores_setting(code), Vec::new());
    let look = |expr: &'e Expr| {
        match expr {
            Expr::Subscript(item) if binds && item.ctx.is_load() => found.extend(names_in(&item.slice)),
            Expr::Call(call) => {
                let callee = top_level_flag(&call.func).unwrap_or_default();
                let named =
                    decls.ctypes.constant_params.iter().filter(|&(&def, _)| *decls.defs[def].name == *callee);
                let given = named.filter_map(|(&def, param)| {
                    let params = &decls.defs[def].node?.parameters;
                    let at = params
                        .index(param)?
                        .checked_sub(usize::from(decls.defs[def].kind != DefKind::Function))?;
                    call.arguments.find_argument_value(param, at)
                });
                let looked_up =
                    call.arguments.args.get(1).filter(|_| matches!(callee, "getattr" | "hasattr"));
                found.extend(given.chain(looked_up).flat_map(names_in));
            }
            _ => {}
        }
        true
    };
    walk_all(code, |_| {}, look);
    found
}

impl Declarer<'_> {
    /// Needs every function, nested ones too.
    pub(in crate::typeck::declare) fn declare_binders(&mut self) {
        if !self.decls.uses_ctypes() {
            return;
        }
        let (own, library): (Vec<_>, Vec<_>) =
            self.decls.defs.ids().partition(|&def| !self.decls.is_library(self.decls.defs[def].module));
        for id in library {
            let (decls, def) = (&self.decls, &self.decls.defs[id]);
            let mut params = def.node.iter().flat_map(|node| node.parameters.iter());
            if let Some(param) = params.find(|it| {
                decls.marked_annotation(def.module, it.as_parameter()).0 == Some(Special::Constant)
            }) {
                self.decls.ctypes.constant_params.insert(id, param.name().as_str().into());
            }
        }
        own.iter().for_each(|&def| self.infer_given_settings(def));
        // A helper may pass its parameter on to another.
        while own.iter().filter(|&&def| self.find_constant_param(def)).count() > 0 {}
    }

    /// No annotation can say which C types a parameter holds.
    fn infer_given_settings(&mut self, id: DefId) {
        let def = &mut self.decls.defs[id];
        let Some(node) = def.node else { return };
        let given: Vec<_> = stored_settings(&node.body).into_iter().flat_map(given_parts).collect();
        let params = node.parameters.iter_non_variadic_params().skip(usize::from(def.takes_receiver()));
        let mut implicit: Vec<_> = params
            .filter(|param| given.contains(&param.name().as_str()))
            .map(|param| implicit_type_param(param.name()))
            .collect();
        def.infers_result |= !implicit.is_empty() && &*def.name != "__init__";
        implicit.retain(|param| !def.type_params.contains(param));
        def.type_params.extend(implicit);
    }

    /// Returns whether it has found another.
    fn find_constant_param(&mut self, id: DefId) -> bool {
        let (decls, def) = (&self.decls, &self.decls.defs[id]);
        let Some(node) =
            def.node.filter(|_| !decls.ctypes.constant_params.contains_key(&id) && !def.is_cached)
        else {
            return false;
        };
        let parts = naming_parts(decls, &node.body);
        let mut params = node.parameters.iter_non_variadic_params().skip(usize::from(def.takes_receiver()));
        let found = params.find(|param| parts.contains(&param.name().as_str()));
        found
            .map(|param| self.decls.ctypes.constant_params.insert(id, param.name().as_str().into()))
            .is_some()
    }
}
