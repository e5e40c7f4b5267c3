//! The type that an annotation means.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use super::{Fact, Program};
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::resolve::Origin;
use crate::tree::GlobalId;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, IntType, Ty, Type};
use crate::typeck::declare::{Declarations, Dialect, Hook, Member, Scope, Symbol, declared_type_params};
use crate::typeck::report::Report;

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

/// Reads the annotations of one scope.
pub struct Annotator<'p, 'a> {
    pub(super) decls: &'a Declarations<'a>,
    pub(super) program: &'p mut Program<'a>,
    pub(super) scope: &'p Scope,
    /// The type of an expression that only a body can evaluate, such as a variable that holds a class.
    values: &'p dyn Fn(&ast::Expr) -> Option<Ty>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Report for Annotator<'_, '_> {
    type Failed = Ty;

    fn report(&mut self, error: Diagnostic) -> Ty {
        self.diagnostics.push(error);
        Ty::ERROR
    }
}

impl<'a> Program<'a> {
    /// Reads a declaration, whose errors stand whatever becomes of the body that asked.
    pub fn annotating<R>(&mut self, scope: &Scope, work: impl FnOnce(&mut Annotator<'_, 'a>) -> R) -> R {
        let (result, errors) = self.annotating_in_body(scope, &|_| None, work);
        self.errors.extend(errors);
        result
    }

    pub fn annotating_in_body<R>(
        &mut self,
        scope: &Scope,
        values: &dyn Fn(&ast::Expr) -> Option<Ty>,
        work: impl FnOnce(&mut Annotator<'_, 'a>) -> R,
    ) -> (R, Vec<Diagnostic>) {
        let mut annotator =
            Annotator { decls: self.decls, program: self, scope, values, diagnostics: Vec::new() };
        (work(&mut annotator), annotator.diagnostics)
    }
}

impl<'a> Annotator<'_, 'a> {
    pub fn span(&self, node: &impl Ranged) -> Span {
        self.decls.span(self.scope.module, node)
    }

    pub fn special(&self, expr: &ast::Expr) -> Option<Special> {
        self.decls.special(self.scope.module, expr)
    }

    pub fn dialect(&self) -> Dialect {
        self.decls.dialect(self.scope.module)
    }

    /// `None` for a bare `Final`, `ClassVar` or generic class, which leaves the type to be inferred.
    pub fn variable_annotation(&mut self, expr: &'a ast::Expr) -> Option<Ty> {
        (!self.decls.is_bare(self.scope.module, expr))
            .then(|| self.annotation(expr))
            .filter(|&ty| !self.program.is_left_to_infer(ty))
    }

    /// What a stub says that POST cannot express is `Any`.
    pub fn annotation(&mut self, expr: &'a ast::Expr) -> Ty {
        let before = self.diagnostics.len();
        let mut ty = self.evaluate(expr);
        if self.decls.namespaces[self.scope.module].given_none.contains(&expr.range()) {
            ty = self.declared_union(&[ty, Ty::NONE]);
        }
        if self.decls.modules.table[self.scope.module].origin != Origin::Extension {
            return ty;
        }
        self.diagnostics.truncate(before);
        if ty == Ty::ERROR || self.program.types.is_dynamic(ty) || self.is_pythons_own(ty) {
            self.program.hook_type(Hook::PyObject, &[])
        } else {
            ty
        }
    }

    /// Python has a class of its own where a standard module of the library has one.
    fn is_pythons_own(&self, ty: Ty) -> bool {
        self.program.types.class_of(ty).is_some_and(|class| {
            let module = &self.decls.modules.table[self.decls.classes[class].module];
            let top = module.name.split('.').next().unwrap_or_default();
            !["_builtins", "_array", "_python", "_collections", "_numpy_scalars"].contains(&top)
        })
    }

    fn invalid(&mut self, span: Span, message: impl Into<String>) -> Ty {
        self.error(Code::BadAnnotation, span, message)
    }

    fn evaluate(&mut self, expr: &'a ast::Expr) -> Ty {
        let span = self.span(expr);
        match expr {
            ast::Expr::NoneLiteral(_) => Ty::NONE,
            ast::Expr::Name(name) if let Some(ty) = self.scope.type_named(&name.id) => ty,
            _ if let Some(ty) = self.c_annotation(expr) => ty,
            ast::Expr::Name(_) | ast::Expr::Attribute(_) => self.apply_type(expr, None, span),
            ast::Expr::Subscript(generic) => {
                self.apply_type(&generic.value, Some(subscript_items(&generic.slice)), span)
            }
            ast::Expr::BinOp(union) if union.op == ast::Operator::BitOr => {
                let sides = [self.annotation(&union.left), self.annotation(&union.right)];
                self.declared_union(&sides)
            }
            ast::Expr::StringLiteral(text) => {
                let source = &self.decls.sources.file(span.file).text;
                let parsed = text
                    .as_single_part_string()
                    .and_then(|text| ruff_python_parser::parse_string_annotation(source, text).ok());
                match parsed {
                    Some(parsed) => self.annotation(self.program.quoted.alloc(parsed.into_expr())),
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
            ast::Expr::Call(_) if let Some(ty) = (self.values)(expr) => self.program.denoted_type(ty),
            ast::Expr::Call(call)
                if let (Some(Special::ElementType), [items]) =
                    (self.special(&call.func), &call.arguments.args[..]) =>
            {
                match self.annotation(items) {
                    open if self.program.types.is_open(open) => Ty::UNKNOWN,
                    items => self.program.element_type(items).unwrap_or(Ty::EMPTY),
                }
            }
            _ => self.invalid(span, "this is not a type"),
        }
    }

    fn declared_union(&mut self, members: &[Ty]) -> Ty {
        let absorbing = members.iter().copied().find(|&member| {
            member.is_top() || self.program.is_hook(member, Hook::PyObject) && !self.dialect().wraps_python
        });
        absorbing.unwrap_or_else(|| self.program.union(members))
    }

    pub(super) fn annotations(&mut self, exprs: &'a [ast::Expr]) -> Vec<Ty> {
        exprs.iter().map(|expr| self.annotation(expr)).collect()
    }

    fn apply_type(&mut self, head: &'a ast::Expr, args: Option<&'a [ast::Expr]>, span: Span) -> Ty {
        // An annotation is not hidden by a local variable: `def f(list: list[int])` is common.
        match self.decls.path(self.scope.module, head) {
            Some(Symbol::Class(class)) => self.generic_class(class, args, span),
            Some(Symbol::Special(special)) => self.special_type(special, args, span),
            Some(Symbol::Alias(alias)) => {
                let args = self.annotations(args.unwrap_or_default());
                self.alias_type(alias, args, span)
            }
            Some(Symbol::TypeVar(name)) => match self.scope.type_named(&name) {
                Some(ty) => ty,
                None => self.invalid(
                    span,
                    format!("the type variable `{name}` belongs to no function or class here"),
                ),
            },
            _ if self.decls.names_python_type(self.scope.module, head) => {
                self.program.hook_type(Hook::PyObject, &[])
            }
            Some(Symbol::Broken) => Ty::ERROR,
            _ if let Some(ty) = self.value_type(head).filter(|&ty| self.is_python_object(ty)) => ty,
            found => match self.value_type(head).map(|ty| &self.program.types[ty]) {
                Some(&Type::Meta(ty))
                    if args.is_none() && (found.is_none() || self.dialect().computes_types) =>
                {
                    ty
                }
                Some(Type::Error) if found.is_none() => Ty::ERROR,
                None if found.is_none()
                    && let Some(error) = self.unresolved(head) =>
                {
                    self.report(error)
                }
                _ => self.invalid(span, "this is not a type"),
            },
        }
    }

    /// To a program, a class of Python's and its instances are all `Any`.
    fn is_python_object(&self, ty: Ty) -> bool {
        self.program.is_hook(ty, Hook::PyObject) && !self.dialect().is_template
    }

    pub fn unresolved(&self, expr: &ast::Expr) -> Option<Diagnostic> {
        self.decls.unresolved(self.scope.module, expr, self.diagnostics.len() + self.program.errors.len())
    }

    /// The type of a name that means a variable or a class's attribute.
    fn value_type(&mut self, expr: &ast::Expr) -> Option<Ty> {
        (self.values)(expr).or_else(|| self.global_named(expr).map(|global| self.program.global_type(global)))
    }

    pub(super) fn global_named(&self, expr: &ast::Expr) -> Option<GlobalId> {
        let attribute = |class: ClassId, name: &str| {
            self.decls.lineage(class).find_map(|class| match self.decls.classes[class].members.get(name)? {
                Member::Value(global) => Some(*global),
                _ => None,
            })
        };
        match (self.decls.path(self.scope.module, expr), expr) {
            (Some(Symbol::Variable(global)), _) => Some(global),
            (_, ast::Expr::Name(name)) => attribute(self.scope.class_body?, &name.id),
            (_, ast::Expr::Attribute(member)) => match self.decls.path(self.scope.module, &member.value)? {
                Symbol::Class(class) => attribute(class, &member.attr),
                _ => None,
            },
            _ => None,
        }
    }

    fn generic_class(&mut self, class: ClassId, args: Option<&'a [ast::Expr]>, span: Span) -> Ty {
        if class == self.decls.hook_class(Hook::Any)
            && args.is_none()
            && self.scope.module != self.decls.classes[class].module
        {
            return self.program.types.any;
        }
        if self.decls.is_ndarray(class) && !self.dialect().defines_arrays {
            return self.ndarray_annotation(args.unwrap_or_default(), span);
        }
        if let (true, Some(items)) = (class == self.decls.hook_class(Hook::Tuple), args) {
            return match items {
                [item, ast::Expr::EllipsisLiteral(_)] => {
                    self.generic_class_of(class, std::slice::from_ref(item), span)
                }
                [_] if self.dialect().computes_types => self.generic_class_of(class, items, span),
                _ => {
                    let items = self.annotations(items);
                    if items.contains(&Ty::ERROR) { Ty::ERROR } else { self.program.types.tuple(items) }
                }
            };
        }
        match self.adjusted_arguments(class, args.unwrap_or_default()) {
            Some(args) => self.program.class_type(class, &args),
            None => self.generic_class_of(class, args.unwrap_or_default(), span),
        }
    }

    fn generic_class_of(&mut self, class: ClassId, args: &'a [ast::Expr], span: Span) -> Ty {
        let (name, wanted) = (self.decls.classes[class].name.clone(), self.decls.classes[class].params.len());
        if args.len() != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("`{name}` takes {wanted} type argument{plural}, not {}", args.len());
            let example =
                if name == "tuple" { "int, ...".to_owned() } else { vec!["int"; wanted].join(", ") };
            let hint = (wanted > 0).then(|| format!("say what it holds, as in `{name}[{example}]`"));
            return self.error_with_hint(Code::BadAnnotation, span, message, hint);
        }
        // The value of a `ParamSpec` is not kept.
        let is_parameters = |arg: &ast::Expr| arg.is_list_expr() || arg.is_ellipsis_literal_expr();
        let is_own = !self.decls.is_library(self.decls.classes[class].module);
        let args: Vec<_> = args
            .iter()
            .map(|arg| if is_own && is_parameters(arg) { Ty::EMPTY } else { self.annotation(arg) })
            .collect();
        self.program.class_type(class, &args)
    }

    pub fn special_type(&mut self, special: Special, args: Option<&'a [ast::Expr]>, span: Span) -> Ty {
        let int = |bits, signed| Type::Int(IntType { bits, signed });
        let kind = match (special, args) {
            (Special::Word, None) => Type::Word,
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
                let class =
                    if self.program.is_hook(unit, Hook::Bytes) { Hook::BinaryIO } else { Hook::TextIO };
                return self.program.hook_type(class, &[]);
            }
            (Special::Signal, None) => return self.program.facts.read(Fact::Signal).unwrap_or(Ty::EMPTY),
            (Special::TypeGuard, Some([_])) => Type::Bool,
            (Special::SelfType, None) if let Some((_, ty)) = self.scope.owner => return ty,
            (Special::SelfType, None)
                if !self.decls.modules.table[self.scope.module].python_classes.is_empty() =>
            {
                return self.program.hook_type(Hook::PyObject, &[]);
            }
            (Special::Final | Special::ClassVar | Special::InitVar, Some([inner]))
            | (Special::Annotated, Some([inner, ..])) => {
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
                return self.program.union(&types);
            }
            (Special::Callable, Some([ast::Expr::List(params), result])) => {
                Type::Callable(self.annotations(&params.elts).into(), self.annotation(result))
            }
            (Special::Callable, Some([params, result])) => {
                let leading = match params {
                    ast::Expr::Subscript(joined)
                        if self.special(&joined.value) == Some(Special::Concatenate) =>
                    {
                        subscript_items(&joined.slice).split_last().map_or(&[][..], |(_, leading)| leading)
                    }
                    ast::Expr::EllipsisLiteral(_) => &[],
                    ast::Expr::Name(_)
                        if !matches!(
                            self.decls.path(self.scope.module, params),
                            Some(Symbol::Class(_) | Symbol::Alias(_))
                        ) =>
                    {
                        &[]
                    }
                    _ => {
                        return self.invalid(
                            self.span(params),
                            "`Callable` needs a list of parameters, as in `Callable[[int], str]`",
                        );
                    }
                };
                let (leading, result) = (self.annotations(leading), self.annotation(result));
                self.program.open_callable(leading, result)
            }
            (Special::Callable, None) => {
                let result = self.program.auto();
                self.program.open_callable(Vec::new(), result)
            }
            (Special::Type, None) => Type::SubclassOf(Ty::OBJECT),
            (Special::Type, Some([inner])) => {
                let is_class = matches!(self.decls.path(self.scope.module, inner), Some(Symbol::Class(_)));
                let inner = self.annotation(inner);
                if self.is_python_object(inner) {
                    return inner;
                }
                let is_exact = self.dialect().computes_types
                    && !(is_class && self.program.is_exception(inner))
                    || self.program.types.is_open(inner)
                    || !self.program.types.is_dynamic(inner) && !self.program.has_subclasses(inner);
                if is_exact { Type::Meta(inner) } else { Type::SubclassOf(inner) }
            }
            (Special::DataFrame, _) => {
                let message = "postc does not have the standard's DataFrame profile";
                return self.error(Code::DataFrame, span, message);
            }
            (Special::Array | Special::Shape | Special::AnyShape | Special::AnyDtype, _)
            | (Special::Strides | Special::COrder | Special::FOrder, _) => {
                return self.array_annotation(special, args, span);
            }
            (Special::Unsupported, _) => {
                let written =
                    &self.decls.sources.file(span.file).text[span.start as usize..span.end as usize];
                return self.unsupported(span, &format!("the type `{written}`"));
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
        let ty = self.program.types.intern(kind);
        if self.program.types.parts(ty).contains(&Ty::ERROR) { Ty::ERROR } else { ty }
    }

    fn literal_type(&mut self, value: &'a ast::Expr) -> Ty {
        match value {
            ast::Expr::Attribute(member) => self.annotation(&member.value),
            ast::Expr::UnaryOp(signed) => self.literal_type(&signed.operand),
            ast::Expr::BooleanLiteral(_) => Ty::BOOL,
            ast::Expr::NumberLiteral(number) if number.value.is_int() => Ty::INT,
            ast::Expr::NumberLiteral(number) if number.value.is_float() => Ty::FLOAT,
            ast::Expr::StringLiteral(_) => self.program.hook_type(Hook::Str, &[]),
            ast::Expr::BytesLiteral(_) => self.program.hook_type(Hook::Bytes, &[]),
            _ => self.annotation(value),
        }
    }

    pub fn alias_type(&mut self, alias: GlobalId, args: Vec<Ty>, used_at: Span) -> Ty {
        let Some(value) = self.program.global(alias).value else { return Ty::ERROR };
        let scope = Scope::of(self.program.global(alias).scope.module);
        let (global, span) = (&self.decls.globals[alias], self.decls.span(scope.module, value));
        let mut params = declared_type_params(global.alias.and_then(|node| node.type_params.as_deref()));
        self.decls.find_type_variables(scope.module, value, &mut params);
        let name = global.name.clone();
        if params.len() != args.len() {
            return self.invalid(
                used_at,
                format!("`{name}` takes {} type arguments, not {}", params.len(), args.len()),
            );
        }
        let key = (span, args.clone());
        match self.program.memo.aliases.get(&key) {
            Some(AliasState::Known(ty) | AliasState::Expanding(Some(ty))) => return *ty,
            Some(AliasState::Expanding(None)) => {
                let reserved = self.program.types.reserve();
                self.program.memo.aliases.insert(key, AliasState::Expanding(Some(reserved)));
                return reserved;
            }
            None if self
                .program
                .memo
                .aliases
                .values()
                .filter(|state| matches!(state, AliasState::Expanding(_)))
                .count()
                > DEEPEST_ALIAS =>
            {
                return self.error(Code::Limit, used_at, format!("`{name}` expands without end"));
            }
            None => self.program.memo.aliases.insert(key.clone(), AliasState::Expanding(None)),
        };
        let mark = self.program.facts.mark();
        let ty = self.program.annotating(&scope.with_types(&params, &args), |this| {
            let ty = this.annotation(value);
            let ty = this.program.size_error(ty, span).map_or(ty, |error| this.report(error));
            let Some(&AliasState::Expanding(Some(reserved))) = this.program.memo.aliases.get(&key) else {
                return ty;
            };
            if this.holds_inline(ty, reserved) {
                let message = format!(
                    "postc cannot compile `{name}`, which would hold itself with no object in between"
                );
                let hint = "recur through a list, a dict, a `tuple[T, ...]` or a class";
                return this.error_with_hint(Code::Unsupported, span, message, Some(hint));
            }
            this.program.types.define(reserved, this.program.types[ty].clone(), name);
            reserved
        });
        if self.program.facts.was_read_since(mark) && ty == Ty::ERROR {
            self.program.memo.aliases.remove(&key);
        } else {
            self.program.memo.aliases.insert(key, AliasState::Known(ty));
        }
        ty
    }

    fn holds_inline(&self, ty: Ty, part: Ty) -> bool {
        let is_unboxed = matches!(self.program.types[ty], Type::Tuple(_) | Type::Union(_));
        ty == part
            || is_unboxed
                && self.program.types.parts(ty).into_iter().any(|inner| self.holds_inline(inner, part))
    }
}
