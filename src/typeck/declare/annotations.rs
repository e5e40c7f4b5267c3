//! The type that an annotation means.

use ruff_python_ast as ast;

use super::functions::declared_type_params;
use super::{Scope, Symbol};
use crate::diagnostics::{Code, Span};
use crate::resolve::Origin;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::special::Special;
use crate::typeck::tree::GlobalId;
use crate::typeck::types::{ClassId, IntType, Name, Ty, Type};

/// More aliases than this inside one another means one that grows as it recurs.
const DEEPEST_ALIAS: usize = 64;

#[derive(Clone, Copy)]
pub enum AliasState {
    /// With the id that stands for it, once it has referred to itself.
    Expanding(Option<Ty>),
    Known(Ty),
}

/// The expressions between the brackets.
pub fn subscript_items(slice: &ast::Expr) -> &[ast::Expr] {
    slice.as_tuple_expr().map_or(std::slice::from_ref(slice), |tuple| &tuple.elts)
}

impl<'a> Checker<'a> {
    /// `None` for a bare `Final`, `ClassVar` or generic class, which leaves the type to be inferred.
    pub fn variable_annotation(&mut self, expr: &'a ast::Expr) -> Option<Ty> {
        (!self.is_bare(expr)).then(|| self.annotation(expr))
    }

    pub fn is_bare(&self, annotation: &ast::Expr) -> bool {
        match self.path_within(self.scope().module, annotation, 200) {
            Some(Symbol::Class(class)) => !self.classes[class].params.is_empty() && !self.is_ndarray(class),
            found => matches!(found, Some(Symbol::Special(Special::Final | Special::ClassVar))),
        }
    }

    pub fn is_final(&self, annotation: &ast::Expr) -> bool {
        self.special(annotation.as_subscript_expr().map_or(annotation, |generic| &generic.value))
            == Some(Special::Final)
    }

    pub fn is_literal_annotation(&self, annotation: &ast::Expr) -> bool {
        match (annotation, self.path_within(self.scope().module, annotation, 20)) {
            (ast::Expr::Subscript(generic), _) => self.special(&generic.value) == Some(Special::Literal),
            (_, Some(Symbol::Alias(alias))) => {
                let head = self.globals[alias].value.and_then(ast::Expr::as_subscript_expr);
                head.is_some_and(|generic| crate::resolve::top_level_flag(&generic.value) == Some("Literal"))
            }
            _ => false,
        }
    }

    /// What a stub says that POST cannot express is `Any`.
    pub fn annotation(&mut self, expr: &'a ast::Expr) -> Ty {
        let before = self.diagnostics.len();
        let ty = self.evaluate(expr);
        if self.modules.table[self.scope().module].origin != Origin::Extension {
            return ty;
        }
        self.diagnostics.truncate(before);
        if ty == Ty::ERROR || self.types.is_dynamic(ty) { self.hook_type(Hook::Any, &[]) } else { ty }
    }

    fn invalid(&mut self, span: Span, message: impl Into<String>) -> Ty {
        self.error(Code::BadAnnotation, span, message).ty
    }

    fn evaluate(&mut self, expr: &'a ast::Expr) -> Ty {
        let span = self.span(expr);
        match expr {
            ast::Expr::NoneLiteral(_) => Ty::NONE,
            ast::Expr::Name(name) if let Some(ty) = self.scope().type_named(&name.id) => ty,
            ast::Expr::Name(_) | ast::Expr::Attribute(_) => self.apply_type(expr, None, span),
            ast::Expr::Subscript(generic) => {
                self.apply_type(&generic.value, Some(subscript_items(&generic.slice)), span)
            }
            ast::Expr::BinOp(union) if union.op == ast::Operator::BitOr => {
                let sides = [self.annotation(&union.left), self.annotation(&union.right)];
                self.declared_union(&sides)
            }
            ast::Expr::StringLiteral(text) => {
                let source = &self.sources.file(span.file).text;
                let parsed = text
                    .as_single_part_string()
                    .and_then(|text| ruff_python_parser::parse_string_annotation(source, text).ok());
                match parsed {
                    Some(parsed) => self.annotation(self.quoted.alloc(parsed.into_expr())),
                    None => self.invalid(span, "this string is not a type"),
                }
            }
            ast::Expr::Call(call)
                if self.special(&call.func) == Some(Special::NewType) && call.arguments.args.len() == 2 =>
            {
                self.annotation(&call.arguments.args[1])
            }
            ast::Expr::Call(call)
                if call
                    .func
                    .as_attribute_expr()
                    .is_some_and(|method| self.special(&method.value) == Some(Special::DataFrame)) =>
            {
                self.special_type(Special::DataFrame, None, span)
            }
            ast::Expr::Call(_) if self.in_library() => self.computed_type(expr),
            _ => self.invalid(span, "this is not a type"),
        }
    }

    /// A type that the library computes, such as `element_type(T)`.
    fn computed_type(&mut self, expr: &'a ast::Expr) -> Ty {
        let open = self
            .scope()
            .types
            .iter()
            .map(|(_, ty)| *ty)
            .chain(self.scope().owner.map(|(_, ty)| ty))
            .any(|ty| self.types.is_open(ty));
        if open {
            return Ty::UNKNOWN;
        }
        let value = self.expr(expr, None);
        self.denoted_type(value.ty)
    }

    /// The type that a type used as a value stands for; for any other value, its own type.
    pub fn denoted_type(&mut self, ty: Ty) -> Ty {
        match self.types[ty] {
            Type::Meta(denoted) => denoted,
            _ => ty,
        }
    }

    fn declared_union(&mut self, members: &[Ty]) -> Ty {
        let absorbing = members
            .iter()
            .copied()
            .find(|&member| member == Ty::OBJECT || self.is_hook(member, Hook::Any) && !self.in_library());
        absorbing.unwrap_or_else(|| self.union(members))
    }

    fn annotations(&mut self, exprs: &'a [ast::Expr]) -> Vec<Ty> {
        exprs.iter().map(|expr| self.annotation(expr)).collect()
    }

    fn apply_type(&mut self, head: &'a ast::Expr, args: Option<&'a [ast::Expr]>, span: Span) -> Ty {
        // An annotation is not hidden by a local variable: `def f(list: list[int])` is common.
        match self.path_within(self.scope().module, head, 200) {
            Some(Symbol::Class(class)) => self.generic_class(class, args, span),
            Some(Symbol::Special(special)) => self.special_type(special, args, span),
            Some(Symbol::Alias(alias)) => {
                let args = self.annotations(args.unwrap_or_default());
                self.alias_type(alias, args, span)
            }
            Some(Symbol::TypeVar(name)) => match self.scope().type_named(&name) {
                Some(ty) => ty,
                None => self.invalid(
                    span,
                    format!("the type variable `{name}` belongs to no function or class here"),
                ),
            },
            Some(Symbol::Foreign(..)) => self.hook_type(Hook::Any, &[]),
            Some(Symbol::Broken) => Ty::ERROR,
            found => {
                let value = self.expr(head, None);
                match self.types[value.ty] {
                    Type::Meta(ty) if args.is_none() && (found.is_none() || self.in_library()) => ty,
                    Type::Error if found.is_none() => Ty::ERROR,
                    _ => self.invalid(span, "this is not a type"),
                }
            }
        }
    }

    fn generic_class(&mut self, class: ClassId, args: Option<&'a [ast::Expr]>, span: Span) -> Ty {
        if self.is_ndarray(class) && !self.in_library() {
            return self.ndarray_annotation(args.unwrap_or_default(), span);
        }
        if let (true, Some(items)) = (class == self.hook_class(Hook::Tuple), args) {
            return match items {
                [item, ast::Expr::EllipsisLiteral(_)] => {
                    self.generic_class_of(class, std::slice::from_ref(item), span)
                }
                [_] if self.in_library() => self.generic_class_of(class, items, span),
                _ => {
                    let items = self.annotations(items);
                    if items.contains(&Ty::ERROR) { Ty::ERROR } else { self.types.tuple(items) }
                }
            };
        }
        self.generic_class_of(class, args.unwrap_or_default(), span)
    }

    fn generic_class_of(&mut self, class: ClassId, args: &'a [ast::Expr], span: Span) -> Ty {
        let (name, wanted) = (self.classes[class].name.clone(), self.classes[class].params.len());
        if args.len() != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("`{name}` takes {wanted} type argument{plural}, not {}", args.len());
            let example =
                if name == "tuple" { "int, ...".to_owned() } else { vec!["int"; wanted].join(", ") };
            let hint = (wanted > 0).then(|| format!("say what it holds, as in `{name}[{example}]`"));
            return self.error_with_hint(Code::BadAnnotation, span, message, hint).ty;
        }
        let args = self.annotations(args);
        self.class_type(class, &args)
    }

    pub fn special_type(&mut self, special: Special, args: Option<&'a [ast::Expr]>, span: Span) -> Ty {
        let int = |bits, signed| Type::Int(IntType { bits, signed });
        let kind = match (special, args) {
            (Special::Int8, None) => int(8, true),
            (Special::Int16, None) => int(16, true),
            (Special::Int32, None) => int(32, true),
            (Special::UInt8, None) => int(8, false),
            (Special::UInt16, None) => int(16, false),
            (Special::UInt32, None) => int(32, false),
            (Special::UInt64, None) => int(64, false),
            (Special::Float16, None) => Type::Float(16),
            (Special::Float32, None) => Type::Float(32),
            (Special::Never, None) => Type::Never,
            (Special::NotImplementedType, None) => Type::Special(Special::NotImplemented),
            (Special::Io, Some([unit])) => {
                let unit = self.annotation(unit);
                let class = if self.is_hook(unit, Hook::Bytes) { Hook::BinaryIO } else { Hook::TextIO };
                return self.hook_type(class, &[]);
            }
            (Special::Generator, Some([item, ..])) => {
                let item = self.annotation(item);
                return self.hook_type(Hook::Iterator, &[item]);
            }
            (Special::TypeGuard, Some([_])) => Type::Bool,
            (Special::SelfType, None) if let Some((_, ty)) = self.scope().owner => return ty,
            (Special::Final | Special::ClassVar, Some([inner])) | (Special::Annotated, Some([inner, ..])) => {
                return self.annotation(inner);
            }
            (Special::Optional, Some([inner])) => {
                let inner = self.annotation(inner);
                return self.declared_union(&[inner, Ty::NONE]);
            }
            (Special::Union, Some(members)) => {
                let members = self.annotations(members);
                return self.declared_union(&members);
            }
            (Special::Literal, Some(values)) => {
                let types: Vec<_> = values.iter().map(|value| self.literal_type(value)).collect();
                return self.union(&types);
            }
            (Special::Callable, Some([ast::Expr::List(params), result])) => {
                Type::Callable(self.annotations(&params.elts).into(), self.annotation(result))
            }
            (Special::Type, None) => Type::SubclassOf(Ty::OBJECT),
            (Special::Type, Some([inner])) => {
                let inner = self.annotation(inner);
                let is_exact = self.in_library()
                    || self.types.is_open(inner)
                    || !self.types.is_dynamic(inner) && !self.has_subclasses(inner);
                if is_exact { Type::Meta(inner) } else { Type::SubclassOf(inner) }
            }
            (Special::DataFrame, _) => {
                let message = "postc does not have the standard's DataFrame profile";
                return self.error(Code::DataFrame, span, message).ty;
            }
            (Special::Array | Special::Shape | Special::AnyShape | Special::AnyDtype, _)
            | (Special::Strides | Special::COrder | Special::FOrder, _) => {
                return self.array_annotation(special, args, span);
            }
            (Special::Unsupported, _) => {
                let written = &self.sources.file(span.file).text[span.start as usize..span.end as usize];
                return self.unsupported(span, &format!("the type `{written}`")).ty;
            }
            (Special::Callable, _) => {
                return self.invalid(
                    span,
                    "`Callable` needs its parameters and result, as in `Callable[[int], str]`",
                );
            }
            _ => {
                return self.invalid(
                    span,
                    format!("`{}` cannot be used like this in an annotation", special.name()),
                );
            }
        };
        let ty = self.types.intern(kind);
        if self.types.parts(ty).contains(&Ty::ERROR) { Ty::ERROR } else { ty }
    }

    fn literal_type(&mut self, value: &'a ast::Expr) -> Ty {
        match value {
            ast::Expr::Attribute(member) => self.annotation(&member.value),
            _ if super::is_constant(value) => self.expr(value, None).ty,
            _ => self.annotation(value),
        }
    }

    fn alias_params(&mut self, alias: GlobalId, value: &ast::Expr) -> Vec<Name> {
        let mut params =
            declared_type_params(self.globals[alias].alias.and_then(|node| node.type_params.as_deref()));
        self.find_type_variables(value, &mut params);
        params
    }

    pub fn alias_type(&mut self, alias: GlobalId, args: Vec<Ty>, used_at: Span) -> Ty {
        let Some(value) = self.globals[alias].value else { return Ty::ERROR };
        let scope = Scope::of(self.globals[alias].scope.module);
        let (params, span) =
            self.declaring(scope.clone(), |this| (this.alias_params(alias, value), this.span(value)));
        let name = self.globals[alias].name.clone();
        if params.len() != args.len() {
            return self.invalid(
                used_at,
                format!("`{name}` takes {} type arguments, not {}", params.len(), args.len()),
            );
        }
        let key = (span, args.clone());
        match self.memo.aliases.get(&key) {
            Some(AliasState::Known(ty) | AliasState::Expanding(Some(ty))) => return *ty,
            Some(AliasState::Expanding(None)) => {
                let reserved = self.types.reserve();
                self.memo.aliases.insert(key, AliasState::Expanding(Some(reserved)));
                return reserved;
            }
            None if self
                .memo
                .aliases
                .values()
                .filter(|state| matches!(state, AliasState::Expanding(_)))
                .count()
                > DEEPEST_ALIAS =>
            {
                return self.error(Code::Limit, used_at, format!("`{name}` expands without end")).ty;
            }
            None => self.memo.aliases.insert(key.clone(), AliasState::Expanding(None)),
        };
        let ty = self.declaring(scope.with_types(&params, &args), |this| {
            let ty = this.annotation(value);
            let ty = this.check_size(ty, span).map_or(ty, |error| error.ty);
            let Some(&AliasState::Expanding(Some(reserved))) = this.memo.aliases.get(&key) else { return ty };
            if this.holds_inline(ty, reserved) {
                let message = format!(
                    "postc cannot compile `{name}`, which would hold itself with no object in between"
                );
                let hint = "recur through a list, a dict, a `tuple[T, ...]` or a class";
                return this.error_with_hint(Code::Unsupported, span, message, Some(hint)).ty;
            }
            this.types.define(reserved, this.types[ty].clone(), name);
            reserved
        });
        self.memo.aliases.insert(key, AliasState::Known(ty));
        ty
    }

    fn holds_inline(&self, ty: Ty, part: Ty) -> bool {
        let is_unboxed = matches!(self.types[ty], Type::Tuple(_) | Type::Union(_));
        ty == part
            || is_unboxed && self.types.parts(ty).into_iter().any(|inner| self.holds_inline(inner, part))
    }
}
