//! Expressions. A hint is the type that the context would like; it settles what `[]` is, and binds nobody.

mod answers;
mod attributes;
mod classes;
mod coerce;
mod comparisons;
mod conditions;
mod displays;
mod fields;
mod generators;
mod narrowing;
mod negotiation;
mod numbers;
mod operators;
mod percent;
mod powers;
mod presence;
mod reflection;
mod strings;
mod subclasses;
mod subscripts;
mod tags;
mod thread_locals;
mod typed_dicts;

use ruff_python_ast as ast;

pub use answers::{Wanted, comparison_named};
pub use attributes::FUNCTION_ATTRIBUTES;
pub use generators::GeneratorFrame;
pub use narrowing::Split;
pub use reflection::Key;

use crate::diagnostics::{Code, Span};
use crate::options::Artifact;
use crate::resolve::Modules;
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, GlobalId, Kind};
use crate::typeck::body::{Body, Place};
use crate::typeck::declare::{Hook, Member, Symbol};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub fn expr(&mut self, node: &'a ast::Expr, hint: Option<Ty>) -> Expr {
        let value = self.as_declared(node, hint);
        self.as_assumed(node, value)
    }

    /// For a parameter or result of type `wanted`: an attribute that fits it as declared is not narrowed.
    pub fn expr_for(&mut self, node: &'a ast::Expr, wanted: Option<Ty>) -> Expr {
        let value = self.as_declared(node, wanted);
        if wanted.is_some_and(|wanted| self.program.is_subtype(value.ty, wanted)) {
            value
        } else {
            self.as_assumed(node, value)
        }
    }

    fn as_assumed(&mut self, node: &ast::Expr, value: Expr) -> Expr {
        match self.narrowed_place(node).filter(|_| !node.is_named_expr()) {
            Some(narrowed) => self.narrow_checked(value, narrowed),
            None => value,
        }
    }

    /// Ignores what an earlier test showed of an attribute or item, which a call may since have changed.
    pub fn as_declared(&mut self, node: &'a ast::Expr, hint: Option<Ty>) -> Expr {
        let span = self.span(node);
        let hint = hint.filter(|&hint| !hint.is_void() && ![Ty::UNKNOWN, Ty::WORD].contains(&hint));
        let wanted = self.frame.hints.get(&span).copied();
        let mut value = self.unnarrowed(node, wanted.or(hint), span).promoted();
        if let Some(wanted) = wanted {
            value = self.as_hinted(Expr { span, ..value }, wanted);
        }
        // To a program, what may be a Python object is one.
        if self.program.types.is_union(value.ty) && !self.dialect().wraps_python {
            let any =
                self.program.types.members(value.ty).into_iter().find(|&member| self.program.is_any(member));
            value = self.prefer(value, any);
        }
        self.arrays.evaluated(self, Expr { span, ..value })
    }

    pub fn narrowed_place(&self, node: &ast::Expr) -> Option<Ty> {
        let flow = &self.frame.flow;
        (flow.has_places() && !self.frame.is_isolated).then(|| flow.narrowed(&Place::of(node)?))?
    }

    fn unnarrowed(&mut self, node: &'a ast::Expr, hint: Option<Ty>, span: Span) -> Expr {
        match node {
            ast::Expr::NoneLiteral(_) => Expr::none(span),
            ast::Expr::BooleanLiteral(literal) => Expr::bool(literal.value, span),
            ast::Expr::NumberLiteral(literal) => self.number_literal(&literal.value, span),
            ast::Expr::StringLiteral(literal) => {
                let parts = literal
                    .value
                    .iter()
                    .map(|part| self.literal_text(&part.value, self.span(part)))
                    .collect();
                self.concatenate(parts, span)
            }
            ast::Expr::BytesLiteral(literal) => Expr::new(
                Kind::Bytes(literal.value.bytes().collect()),
                self.program.hook_type(Hook::Bytes, &[]),
                span,
            ),
            ast::Expr::FString(text) => self.formatted_string(text),
            ast::Expr::Name(name) => self.name(&name.id, span),
            ast::Expr::Attribute(attribute) => self.attribute_expr(attribute),
            ast::Expr::Subscript(item) => self.subscript_expr(node, item),
            ast::Expr::Call(call) => {
                let value = self.call(call, hint);
                self.forget_rebound_by(call);
                value
            }
            ast::Expr::BinOp(binary) => self.binary_expr(binary, hint),
            ast::Expr::UnaryOp(unary) if unary.op != ast::UnaryOp::Not => {
                let operand = self.expr(&unary.operand, None);
                self.unary(unary.op, operand, span)
            }
            ast::Expr::UnaryOp(_) | ast::Expr::Compare(_) | ast::Expr::BoolOp(_) => {
                self.logical_value(node, hint)
            }
            ast::Expr::If(choice) => self.conditional(choice, hint),
            ast::Expr::Lambda(lambda) => self.lambda(lambda, false),
            ast::Expr::Named(walrus) => self.walrus(walrus, span),
            ast::Expr::Tuple(tuple) => self.tuple_display(&tuple.elts, hint, span),
            ast::Expr::List(list) => self.collection_display(Hook::List, &list.elts, hint, span),
            ast::Expr::Set(set) => self.collection_display(Hook::Set, &set.elts, hint, span),
            ast::Expr::Dict(dict) => self.dict_display(dict, hint, span),
            ast::Expr::ListComp(list) => self.collect(Hook::List, &list.generators, &[&list.elt], hint, span),
            ast::Expr::SetComp(set) => self.collect(Hook::Set, &set.generators, &[&set.elt], hint, span),
            ast::Expr::DictComp(dict) => {
                self.collect(Hook::Dict, &dict.generators, &[&dict.key, &dict.value], hint, span)
            }
            ast::Expr::Generator(generator) => {
                let item = hint.and_then(|hint| self.item_hint(hint));
                self.generator_expression(generator, item, false)
            }
            ast::Expr::Yield(_) | ast::Expr::YieldFrom(_) | ast::Expr::Await(_) => {
                self.suspension(node, true)
            }
            ast::Expr::EllipsisLiteral(_) => self.call_hook(Hook::Ellipsis, Vec::new(), span),
            ast::Expr::Slice(_) => self.unsupported(span, "a slice inside a tuple"),
            _ => self.unsupported(span, "this expression"),
        }
    }

    pub fn walrus(&mut self, node: &'a ast::ExprNamed, span: Span) -> Expr {
        let name = node.target.as_name_expr().map_or("", |name| &name.id);
        if self.rebound_named(name).is_some() {
            let (hint, mut steps) = (self.expected_by_name(name), Vec::new());
            let value = self.expr(&node.value, hint);
            let value = self.hold(value, &mut steps);
            steps.push(self.assign_name(name, value.clone(), span));
            return value.after(steps);
        }
        let Some(local) = self.own_local(name) else {
            return self.unsupported(span, "`:=` in a default or a class's body");
        };
        let value = self.expr(&node.value, self.expected_for(local));
        let store = self.assign_local(local, value);
        if store.ty == Ty::NEVER { store } else { self.read_local(local, span).after(vec![store]) }
    }

    /// An attribute that the body of the class being defined has already set.
    pub fn class_body_value(&self, name: &str) -> Option<GlobalId> {
        let class = &self.decls.classes[self.scope().class_body?];
        match class.members.get(name)? {
            Member::Value(global) if class.variables.contains(name) => Some(*global),
            Member::Value(global)
                if self.decls.globals[*global].value.is_some()
                    && !matches!(self.frame.unfinished.get(global), Some(None)) =>
            {
                Some(*global)
            }
            _ => None,
        }
    }

    pub fn name(&mut self, name: &str, span: Span) -> Expr {
        if let Some(global) = self.class_body_value(name).filter(|_| self.frame.names.len() == 1) {
            return self.global_value(global, span);
        }
        if let Some(class) = self.scope().class_body.filter(|_| !self.frame.is_isolated)
            && let Some(&Member::Method(def)) = self.decls.classes[class].members.get(name)
            && self.decls.defs[def].node.is_some_and(|node| u32::from(node.range.end()) < span.start)
        {
            let owner = self.program.open_type(class);
            return Expr::zero(self.program.types.intern(Type::Function(def, Some(owner))), span);
        }
        let local = self.own_local(name);
        if let Some(local) = local.filter(|&local| self.frame.locals[local].global.is_none()) {
            return self.read_local(local, span);
        }
        let module = self.scope().module;
        let symbol = self.decls.symbol_at(module, name, span.start.into());
        if let Some(Symbol::Variable(global)) = &symbol
            && let Some(constant) = self.program.constant(*global)
        {
            return Expr { span, ..constant.clone() };
        }
        if let Some(local) = local {
            // At the top level a name is the built-in one until it is assigned.
            let is_unset = !self.frame.flow.locals.contains_key(&local);
            return match is_unset.then(|| self.decls.builtin(name)).flatten() {
                Some(builtin) => self.symbol_value(&builtin, span),
                None => self.read_local(local, span),
            };
        }
        match (self.scope().type_named(name), symbol) {
            (Some(ty), _) => self.type_value(ty, span),
            (None, Some(symbol)) => self.symbol_value(&symbol, span),
            (None, None) if name == "__name__" => {
                self.text(&self.decls.modules.table[module].name.clone(), span)
            }
            (None, None) if name == "__file__" => {
                // Only a program that asks holds the build's own folder.
                self.module_file(span)
            }
            (None, None) if name == "__debug__" => Expr::bool(!self.program.semantics.drops_asserts, span),
            (None, None) if name == "__doc__" => self.docstring(&self.decls.modules.table[module].body, span),
            (None, None)
                if self.is_permissive()
                    && self.is_handled("NameError", span)
                    && self.decls.undefined(module, name, span, &[], usize::MAX).code
                        == Code::UndefinedName =>
            {
                let name = self.text(name, span);
                Expr::zero(Ty::EMPTY, span).after(vec![self.call_hook(
                    Hook::RaiseUnboundGlobal,
                    vec![name],
                    span,
                )])
            }
            (None, None) => {
                let locals: Vec<_> = self
                    .frame
                    .names
                    .iter()
                    .flat_map(|names| names.keys().cloned())
                    .chain(self.outer_names())
                    .collect();
                self.report(self.decls.undefined(module, name, span, &locals, self.diagnostics.len()))
            }
        }
    }

    fn module_file(&mut self, span: Span) -> Expr {
        let whole = |file| {
            let path = &self.decls.sources.file(file).path;
            std::path::absolute(path).unwrap_or_else(|_| path.clone())
        };
        let (own, entry) = (whole(span.file), whole(self.decls.modules.table[Modules::ENTRY].file));
        let source = self.text(&own.to_string_lossy(), span);
        match entry.parent().and_then(|folder| own.strip_prefix(folder).ok()) {
            Some(inside) if self.program.artifact == Artifact::Executable => {
                let inside = self.text(&inside.to_string_lossy(), span);
                self.call_hook(Hook::ModuleFile, vec![source, inside], span)
            }
            _ => source,
        }
    }

    fn docstring(&mut self, body: &[ast::Stmt], span: Span) -> Expr {
        match body.first().and_then(|first| first.as_expr_stmt()?.value.as_string_literal_expr()) {
            Some(text) => self.text(text.value.to_str(), span),
            None => Expr::none(span),
        }
    }

    pub fn symbol_value(&mut self, symbol: &Symbol, span: Span) -> Expr {
        let kind = match *symbol {
            Symbol::Class(class) => return self.named_class(class, span),
            Symbol::Def(def) => Type::Function(def, None),
            Symbol::Variable(global) => return self.global_value(global, span),
            Symbol::Alias(alias) => {
                let ty = self.annotating(|this| this.alias_type(alias, Vec::new(), span));
                return self.type_value(ty, span);
            }
            Symbol::TypeVar(ref name) => {
                return self.unsupported(span, &format!("the type variable `{name}` as a value"));
            }
            Symbol::Module(module) => return self.module_value(module, span),
            Symbol::Special(special) => return self.special_value(special, span),
            Symbol::Foreign(module, ref name) => return self.foreign_value(module, Some(name.clone()), span),
            Symbol::Broken => Type::Error,
        };
        Expr::zero(self.program.types.intern(kind), span)
    }

    fn special_value(&mut self, special: Special, span: Span) -> Expr {
        match self.aside(self.scope().clone(), |body| {
            body.annotating(|this| this.special_type(special, None, span))
        }) {
            Ty::ERROR if special == Special::Unsupported => {
                let written =
                    &self.decls.sources.file(span.file).text[span.start as usize..span.end as usize];
                self.unsupported(span, &format!("this use of `{written}`"))
            }
            Ty::ERROR => Expr::zero(self.program.types.intern(Type::Special(special)), span),
            ty => self.type_value(ty, span),
        }
    }
}
