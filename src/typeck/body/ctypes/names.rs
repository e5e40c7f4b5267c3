//! Keeping a symbol's name constant on its way to the lookup: through a helper's parameter, or a loop over a table.

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::resolve::scopes::range_of;
use crate::tree::types::{DefId, Name, Ty, Type};
use crate::tree::{Expr, LocalId};
use crate::typeck::body::{Argument, Body, Callee};
use crate::typeck::declare::{Constant, Evaluator, Scope, Side, naming_parts};
use crate::typeck::program::Fact;
use crate::typeck::report::Report;

/// The type parameter that holds `Callee::constant`. A closure has those of the functions around it too.
pub fn constant_param(def: DefId) -> Name {
    format!("constant of {}", def.0).into()
}

impl<'a> Body<'_, 'a> {
    fn evaluator<'d>(&self, scope: &'d Scope) -> Evaluator<'d, 'a>
    where
        'a: 'd,
    {
        let known = |local: &LocalId| self.frame.constant_text(*local).map(Constant::Text);
        let locals = self.frame.names.iter().flatten().filter(|(name, _)| self.is_local(name));
        let mut evaluator = Evaluator::new(self.decls, scope);
        evaluator.locals = locals.map(|(name, local)| (name.clone(), known(local))).collect();
        let at_top_level = self.frame.constant_names.iter().filter(|_| self.frame.is_top_level);
        let at_top_level = at_top_level.map(|(local, text)| {
            (self.frame.locals[*local].name.clone(), Some(Constant::Text(text.clone())))
        });
        evaluator.locals.extend(at_top_level);
        let class_of = |(name, local): (&Name, &LocalId)| {
            let class = self.program.types.class_of(self.frame.locals[*local].ty)?;
            (self.is_local(name) && self.decls.classes[class].subclasses.is_empty())
                .then(|| (name.clone(), class))
        };
        evaluator.instances = self.frame.names.iter().flatten().filter_map(class_of).collect();
        evaluator
    }

    pub(in crate::typeck::body) fn constant_text(&self, expr: &ast::Expr) -> Option<Name> {
        match self.evaluator(self.scope()).evaluate(expr) {
            Ok(Constant::Text(text)) => Some(text),
            _ => None,
        }
    }

    /// Has the callee compiled for the constant that it is given, if it names a symbol with that.
    pub(in crate::typeck::body) fn pass_constant(&mut self, callee: &mut Callee, args: &[Argument<'a>]) {
        let Some(wanted) = self.decls.ctypes.constant_params.get(&callee.def) else { return };
        let Some((signature, paired)) = self.pairing(callee, args) else { return };
        let given = args.iter().zip(paired).find(|&(_, at)| signature.params[at].name == *wanted);
        callee.constant = given.and_then(|(arg, _)| match arg.source {
            Some(source) => self.constant_text(source),
            None => arg.value.constant_str().map(Into::into),
        });
    }

    /// In such an instance, the parameter is that constant unless it is assigned.
    pub(in crate::typeck::body) fn receive_constant(&mut self, def: DefId) {
        if let Some(param) = self.decls.ctypes.constant_params.get(&def)
            && let Some(Type::Keyword(text)) =
                self.scope().type_named(&constant_param(def)).map(|ty| &self.program.types[ty])
            && let Some(local) =
                self.own_local(param).filter(|local| self.frame.variables[local].last_binding == 0)
        {
            self.frame.constant_names.push((local, text.clone()));
        }
    }

    pub(in crate::typeck::body) fn computed_symbol(&mut self, span: Span) -> Expr {
        // A helper that nothing calls has no name to be compiled for.
        if self.program.facts.read(Fact::Unreached).is_some() {
            return Expr::zero(Ty::EMPTY, span);
        }
        let hint = "write a literal, pass one to this function, or loop over a table of literals";
        self.error_with_hint(
            Code::Unsupported,
            span,
            "postc links C's symbols, so it needs this name as it compiles",
            Some(hint),
        )
    }

    /// A loop that names symbols from a table has its body compiled for each row.
    pub(in crate::typeck::body) fn loop_over_symbols(&mut self, node: &'a ast::StmtFor) -> Option<Expr> {
        if !self.decls.uses_ctypes() || self.side() == Side::Library || node.is_async {
            return None;
        }
        let (mut parts, scope, span) =
            (naming_parts(self.decls, &node.body), self.scope().clone(), self.span(&*node.iter));
        parts.retain(|&part| self.scopes().written_in(range_of(&node.body)).all(|written| written != part));
        let rows = self.evaluator(&scope).evaluate(&node.iter).ok()?.items()?;
        let mut turns = Vec::new();
        for row in rows {
            let mut bound = Evaluator::new(self.decls, &scope);
            bound.bind(&node.target, row.clone())?;
            let texts = bound.locals.into_iter().filter_map(|(name, value)| match value {
                Some(Constant::Text(text)) if parts.contains(&&*name) => Some((self.own_local(&name)?, text)),
                _ => None,
            });
            let texts = Some(texts.collect::<Vec<_>>()).filter(|texts| !texts.is_empty())?;
            turns.push((self.constant_value(&row, span)?, texts));
        }
        Some(self.unroll(node, turns))
    }

    /// `None` for one whose identity could be seen.
    fn constant_value(&mut self, constant: &Constant, span: Span) -> Option<Expr> {
        let mut all = |items: &[Constant]| {
            items.iter().map(|it| self.constant_value(it, span)).collect::<Option<Vec<_>>>()
        };
        Some(match constant {
            Constant::None => Expr::none(span),
            &Constant::Bool(truth) => Expr::bool(truth, span),
            &Constant::Int(number) => Expr::int(i64::try_from(number).ok()?.into(), span),
            Constant::Text(text) => self.text(text, span),
            Constant::Type(ty) => self.c_type_value(ty, span),
            Constant::Named(symbol) => self.symbol_value(symbol, span),
            Constant::Tuple(items) => {
                let items = all(items)?;
                self.tuple_of(items, span)
            }
            Constant::List(items) => {
                let items = all(items)?;
                let is_argtypes =
                    items.is_empty() || self.are_c_types(items.iter().map(|it| it.ty).collect());
                is_argtypes.then(|| self.c_type_list(items, span))?
            }
            Constant::Dict(_) | Constant::Member(_) => return None,
        })
    }
}
