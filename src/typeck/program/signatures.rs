//! A function's parameters and result, under given type arguments.

use std::rc::Rc;

use ruff_python_ast as ast;

use super::annotations::{Annotator, subscript_items};
use super::{Annotation, GeneratorSignature, Program};
use crate::diagnostics::{Code, Diagnostic};
use crate::resolve::Origin;
use crate::tree::interface::ParamKind;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId, Name, Ty};
use crate::typeck::declare::{DefKind, DefaultValue, Hook, Scope, Symbol, implicit_type_param};
use crate::typeck::report::Report;

#[derive(Clone)]
pub struct Param<'a> {
    pub name: Name,
    pub ty: Ty,
    /// See `Annotation`.
    pub converts: bool,
    pub kind: ParamKind,
    /// Of a program's `*args: T` or `**kwargs: T`: the `T`, of which `ty` is a tuple or a dict.
    pub item: Option<Ty>,
    pub default: Option<DefaultValue<'a>>,
    /// In the library or an overload, the only constants that a `Literal` parameter accepts.
    pub literals: Option<&'a [ast::Expr]>,
    /// What the library says of its use, as in `Consumed[T]`.
    pub marker: Option<Special>,
}

/// Without `self` or `cls`.
pub struct Signature<'a> {
    pub params: Vec<Param<'a>>,
    /// `None` when it is inferred from the body.
    pub result: Option<Ty>,
    pub returns_self: bool,
    pub generator: Option<GeneratorSignature>,
}

impl Param<'_> {
    pub fn annotation(&self) -> Annotation {
        Annotation { ty: self.ty, converts: self.converts }
    }

    /// Whether a keyword argument of this name is for it.
    pub fn is_named(&self, name: &str) -> bool {
        &*self.name == name && matches!(self.kind, ParamKind::Either | ParamKind::KeywordOnly)
    }

    pub fn is_positional(&self) -> bool {
        matches!(self.kind, ParamKind::PositionalOnly | ParamKind::Either)
    }

    pub fn is_variadic(&self) -> bool {
        matches!(self.kind, ParamKind::Rest | ParamKind::Keywords)
    }
}

impl Signature<'_> {
    pub fn positional_count(&self) -> usize {
        self.params.iter().filter(|param| param.is_positional()).count()
    }

    pub fn has(&self, kind: ParamKind) -> bool {
        self.params.iter().any(|param| param.kind == kind)
    }
}

/// Whether an expression means the same wherever and whenever it is evaluated.
pub fn is_constant(expr: &ast::Expr) -> bool {
    match expr {
        ast::Expr::UnaryOp(unary) => is_constant(&unary.operand),
        ast::Expr::Tuple(tuple) => tuple.elts.iter().all(is_constant),
        _ => expr.is_literal_expr(),
    }
}

impl<'a> Program<'a> {
    pub fn signature(&mut self, def: DefId, scope: &Scope) -> Rc<Signature<'a>> {
        let key = (def, scope.clone());
        if let Some(known) = self.memo.signatures.get(&key) {
            return known.clone();
        }
        let mark = self.facts.mark();
        let signature = Rc::new(match (self.decls.defs[def].node, scope.owner) {
            (Some(node), _) => self.annotating(scope, |this| this.written_signature(def, node)),
            (None, _) if self.decls.defs[def].forwards_to.is_some() => self.forwarder_signature(scope),
            (None, Some((class, owner))) => self.record_signature(class, owner),
            (None, None) => unreachable!("a generated `__init__` has a class"),
        });
        if !self.facts.was_read_since(mark) {
            self.memo.signatures.insert(key, signature.clone());
        }
        signature
    }

    fn record_signature(&mut self, class: ClassId, owner: Ty) -> Signature<'a> {
        let mut params = Vec::new();
        for (declarer, field) in
            self.decls.listed_fields(class).into_iter().filter(|(_, field)| field.is_used_for("init"))
        {
            let Annotation { ty, converts } = self
                .find_field(self.decls.side(self.decls.classes[class].module), owner, &field.name)
                .map_or(Annotation { ty: Ty::ERROR, converts: true }, |found| self.declaration_of(found));
            let kind = if field.is_keyword_only { ParamKind::KeywordOnly } else { ParamKind::Either };
            params.push(Param {
                default: self.decls.field_default(declarer, &field),
                name: field.name,
                ty,
                converts,
                kind,
                item: None,
                literals: None,
                marker: None,
            });
        }
        params.sort_by_key(|param| param.kind == ParamKind::KeywordOnly);
        let positional: Vec<_> = params.iter().filter(|param| param.kind == ParamKind::Either).collect();
        if let Some(pair) =
            positional.windows(2).find(|pair| pair[0].default.is_some() && pair[1].default.is_none())
        {
            let message = format!("the field `{}` has no default, but follows one that has", pair[1].name);
            self.errors.push(Diagnostic::new(Code::BadDefinition, self.decls.class_span(class), message));
        }
        Signature { params, result: Some(Ty::NONE), returns_self: false, generator: None }
    }
}

impl<'a> Annotator<'_, 'a> {
    fn written_signature(&mut self, def: DefId, node: &'a ast::StmtFunctionDef) -> Signature<'a> {
        let all = &*node.parameters;
        let of_kind = |params: &'a [ast::ParameterWithDefault], kind| {
            params.iter().map(move |param| (&param.parameter, param.default.as_deref(), kind))
        };
        let mut written: Vec<_> = of_kind(&all.posonlyargs, ParamKind::PositionalOnly)
            .chain(of_kind(&all.args, ParamKind::Either))
            .chain(all.vararg.as_deref().map(|param| (param, None, ParamKind::Rest)))
            .chain(of_kind(&all.kwonlyargs, ParamKind::KeywordOnly))
            .chain(all.kwarg.as_deref().map(|param| (param, None, ParamKind::Keywords)))
            .collect();
        if self.decls.defs[def].kind != DefKind::Function {
            if written
                .first()
                .is_none_or(|first| !matches!(first.2, ParamKind::PositionalOnly | ParamKind::Either))
            {
                let hint = "add `self`, or mark it `@staticmethod`";
                self.error_with_hint(
                    Code::BadDefinition,
                    self.span(&node.name),
                    "a method needs a first parameter",
                    Some(hint),
                );
            } else {
                written.remove(0);
            }
        }
        let default_scope = Scope { class_body: self.decls.defs[def].class, ..self.scope.clone() };
        let params = written.into_iter().map(|(param, default, kind)| {
            let (marker, annotation) = self.decls.marked_annotation(self.scope.module, param);
            let implicit = self.implicit_type(def, param);
            let given = implicit.unwrap_or_else(|| self.parameter_type(param, annotation));
            let whole = self.gathered_type(given, kind).filter(|_| implicit.is_none());
            Param {
                name: param.name.as_str().into(),
                ty: whole.unwrap_or(given),
                converts: self.decls.converts(self.scope.module, annotation),
                item: whole.map(|_| given),
                kind,
                default: default.map(|value| DefaultValue::Expr(value, default_scope.clone())),
                literals: self.accepted_literals(
                    annotation,
                    self.dialect().is_template || self.decls.defs[def].is_overload,
                ),
                marker,
            }
        });
        let params: Vec<_> = params.collect();
        let returns = node.returns.as_deref();
        let special = returns.and_then(|returns| self.special(returns));
        let generator = self.generator_signature(def);
        let result = match returns {
            _ if let Some((described, _)) = generator => described,
            _ if special == Some(Special::Auto) => None,
            _ if self.decls.defs[def].infers_result => None,
            Some(returns) if self.decls.declines(def, node) => {
                let answers = self.annotation(returns);
                Some(self.program.or_declined(answers))
            }
            Some(_) if !self.decls.defs[def].deferred_params.is_empty() => None,
            Some(returns) => {
                let (result, types) =
                    (self.annotation(returns), params.iter().map(|param| param.ty).collect::<Vec<_>>());
                Some(result).filter(|_| !self.program.is_outline(def, &types, result))
            }
            None if self.decls.is_permissive(self.scope.module) => Some(Ty::NONE),
            None => Some(self.missing_type()),
        };
        let holds_int = |ty| {
            ty != Ty::INT && self.program.types.mentions(ty, |part| *part == self.program.types[Ty::INT])
        };
        let mut types = params.iter().map(|param| param.ty).chain(result);
        if self.decls.defs[def].primitive.is_some() && types.any(holds_int) {
            self.error(
                Code::BadAnnotation,
                self.span(&node.name),
                "memory that C writes holds a `Word`, not an `int`",
            );
        }
        let generator = generator.map(|(_, signature)| signature);
        Signature { params, result, returns_self: special == Some(Special::SelfType), generator }
    }

    /// The subset check reports a missing annotation in a program.
    fn missing_type(&mut self) -> Ty {
        let in_stub = self.decls.modules.table[self.scope.module].origin == Origin::Extension;
        if in_stub { self.program.hook_type(Hook::PyObject, &[]) } else { Ty::ERROR }
    }

    /// Of a parameter that takes its type from each call.
    fn implicit_type(&self, def: DefId, param: &ast::Parameter) -> Option<Ty> {
        let name = implicit_type_param(&param.name);
        self.decls.defs[def].type_params.contains(&name).then(|| self.scope.type_named(&name))?
    }

    /// What holds the items of a program's `*args` or `**kwargs`.
    fn gathered_type(&mut self, item: Ty, kind: ParamKind) -> Option<Ty> {
        let is_own = self.decls.modules.table[self.scope.module].origin == Origin::Program;
        match kind {
            ParamKind::Rest if is_own => Some(self.program.hook_type(Hook::Tuple, &[item])),
            ParamKind::Keywords if is_own => {
                let text = self.program.hook_type(Hook::Str, &[]);
                Some(self.program.hook_type(Hook::Dict, &[text, item]))
            }
            _ => None,
        }
    }

    fn parameter_type(&mut self, param: &ast::Parameter, annotation: Option<&'a ast::Expr>) -> Ty {
        match annotation {
            Some(annotation) => self.annotation(annotation),
            None if matches!(param.name.as_str(), "self" | "cls") => {
                let message = format!("`{}` needs an annotation here", param.name);
                self.error(Code::BadAnnotation, self.span(param), message)
            }
            _ => self.missing_type(),
        }
    }

    fn accepted_literals(
        &self,
        annotation: Option<&'a ast::Expr>,
        is_overload: bool,
    ) -> Option<&'a [ast::Expr]> {
        let mut annotation = annotation.filter(|_| is_overload)?;
        if let Some(Symbol::Alias(alias)) = self.decls.path(self.scope.module, annotation) {
            annotation = self.program.global(alias).value?;
        }
        let generic = annotation.as_subscript_expr()?;
        (self.special(&generic.value) == Some(Special::Literal)).then(|| subscript_items(&generic.slice))
    }
}
