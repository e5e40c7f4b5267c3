//! Function definitions and their decorators.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::TextRange;

use super::declarer::Declarer;
use super::symbols::Symbol;
use super::ufuncs::Kernel;
use crate::diagnostics::{Code, Span};
use crate::effect::{Effect, Service};
use crate::resolve::{ModuleId, Origin};
use crate::syntax::walk_all;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId, Name};
use crate::tree::{GlobalId, Inlining, Primitive};
use crate::typeck::report::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefKind {
    /// Also a static method.
    Function,
    Method,
    ClassMethod,
    Getter,
    Setter,
}

pub struct Def<'a> {
    pub name: Name,
    pub module: ModuleId,
    pub class: Option<ClassId>,
    /// `None` for the `__init__` that a dataclass is given, and for a method that only forwards.
    pub node: Option<&'a ast::StmtFunctionDef>,
    pub kind: DefKind,
    /// The definitions that a call of this name chooses from.
    pub overloads: Vec<DefId>,
    /// The `@overload` signatures that a program wrote for this definition.
    pub descriptions: Vec<DefId>,
    /// The program's own decorators, outermost first.
    pub wrappers: Vec<&'a ast::Expr>,
    pub type_params: Vec<Name>,
    /// Type variables that only its result mentions. They belong to the function that it returns.
    pub deferred_params: Vec<Name>,
    /// It has a `def` or a `lambda` inside.
    pub makes_functions: bool,
    pub inlining: Inlining,
    pub primitive: Option<Rc<Primitive>>,
    /// It is the program's, and no annotation gives the whole type of its result.
    pub infers_result: bool,
    /// Of a generated method: the global that it calls.
    pub forwards_to: Option<GlobalId>,
    /// Of a `singledispatch` function, the most specific first.
    pub registrations: Vec<super::Registration>,
    /// Of one that is registered with that after a call could come: the global that says whether it has been.
    pub is_registered: Option<GlobalId>,
    pub is_abstract: bool,
    pub is_overload: bool,
    pub is_cached: bool,
    /// Marked `@types.coroutine`.
    pub is_awaitable: bool,
    /// It is public, although its name is not.
    pub is_exposed: bool,
    pub is_typed_by_format: bool,
    pub is_typed_by_pattern: bool,
    pub is_typed_by_use: bool,
    /// Array expressions reach it unevaluated.
    pub is_fused: bool,
    /// Although it is a function of arrays, its result is Python's number and not NumPy's.
    pub gives_python_scalar: bool,
    /// It and all that it calls have native numerics.
    pub is_native: bool,
    /// It asks nothing of its type arguments, so no program can make it fail to check.
    pub is_parametric: bool,
    /// What `@named` calls the class of a generator. If empty, it is the class that is its first argument.
    pub class_name: Option<String>,
    pub kernel: Option<Box<Kernel>>,
    /// It is made as a closure each time that its statement runs.
    pub is_nested: bool,
}

impl Def<'_> {
    pub fn takes_receiver(&self) -> bool {
        !matches!(self.kind, DefKind::Function | DefKind::ClassMethod)
    }

    /// Its class may be one that Python makes.
    pub fn is_in_class(&self) -> bool {
        self.class.is_some() || self.node.is_some_and(|node| node.name.contains('.'))
    }

    pub fn is_deleter(&self) -> bool {
        let mut decorators = self.node.iter().flat_map(|node| &node.decorator_list);
        self.class.is_some()
            && decorators.any(|it| it.expression.as_attribute_expr().is_some_and(|it| &it.attr == "deleter"))
    }

    /// Its body only stands in for one.
    pub fn is_placeholder(&self) -> bool {
        let is_filler = |statement: &Stmt| match statement {
            Stmt::Expr(statement) => statement.value.is_literal_expr(),
            other => other.is_pass_stmt(),
        };
        self.node.is_some_and(|node| node.body.iter().all(is_filler))
    }
}

/// The value of `name=True` or `name=False` in a call.
pub fn flag(call: Option<&ast::ExprCall>, name: &str) -> Option<bool> {
    Some(call?.arguments.find_keyword(name)?.value.as_boolean_literal_expr()?.value)
}

pub fn first_text(call: Option<&ast::ExprCall>) -> Option<String> {
    Some(call?.arguments.args.first()?.as_string_literal_expr()?.value.to_str().to_owned())
}

/// What a call of `@primitive` declares, unless it is malformed.
fn primitive(call: &ast::ExprCall) -> Option<Rc<Primitive>> {
    let mut primitive = Primitive { symbol: first_text(Some(call))?, ..Primitive::default() };
    for keyword in &call.arguments.keywords {
        let text = keyword.value.as_string_literal_expr().map(|text| text.value.to_str());
        match keyword.arg.as_deref()? {
            "effect" => primitive.effect = Effect::from_name(text?)?,
            "uses" => primitive.uses = Some(Service::from_name(text?)?),
            "engine" => primitive.engine = Some(text?.to_owned()),
            "steals" => primitive.steals = keyword.value.as_boolean_literal_expr()?.value,
            _ => return None,
        }
    }
    Some(Rc::new(primitive))
}

pub fn declared_type_params(params: Option<&ast::TypeParams>) -> Vec<Name> {
    params.iter().flat_map(|params| params.iter()).map(|param| param.name().as_str().into()).collect()
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_function(
        &mut self,
        node: &'a ast::StmtFunctionDef,
        class: Option<ClassId>,
    ) -> DefId {
        // A method of a class that Python makes has its qualified name.
        self.add_def(node.name.rsplit('.').next().unwrap_or_default(), Some(node), class)
    }

    pub(super) fn add_def(
        &mut self,
        name: &str,
        node: Option<&'a ast::StmtFunctionDef>,
        class: Option<ClassId>,
    ) -> DefId {
        let id = self.decls.defs.push(Def {
            name: name.into(),
            module: self.module,
            class,
            node,
            kind: match name {
                "__new__" | "__init_subclass__" if class.is_some() && !self.decls.is_library(self.module) => {
                    DefKind::ClassMethod
                }
                "__new__" | "_generate_next_value_" => DefKind::Function,
                _ if class.is_some() => DefKind::Method,
                _ => DefKind::Function,
            },
            overloads: Vec::new(),
            descriptions: Vec::new(),
            wrappers: Vec::new(),
            type_params: Vec::new(),
            deferred_params: Vec::new(),
            makes_functions: false,
            inlining: Inlining::default(),
            primitive: None,
            infers_result: false,
            forwards_to: None,
            registrations: Vec::new(),
            is_registered: None,
            is_abstract: false,
            is_overload: false,
            is_cached: false,
            is_awaitable: false,
            is_exposed: false,
            is_typed_by_format: false,
            is_typed_by_pattern: false,
            is_typed_by_use: false,
            is_fused: false,
            gives_python_scalar: false,
            is_native: false,
            is_parametric: false,
            class_name: None,
            kernel: None,
            is_nested: false,
        });
        self.decls.defs[id].overloads.push(id);
        id
    }

    /// The decorator, and its call if it has arguments.
    pub(super) fn decorator(
        &self,
        decorator: &'a ast::Decorator,
    ) -> (Option<Symbol>, Option<&'a ast::ExprCall>) {
        let call = decorator.expression.as_call_expr();
        (self.path(call.map_or(&decorator.expression, |call| &call.func)), call)
    }

    /// Does what needs the module's other names: decorators, type variables and overloads. `outer` are the
    /// type parameters of what it is nested in.
    pub(super) fn complete_function(&mut self, id: DefId, outer: &[Name]) {
        let Some(node) = self.decls.defs[id].node else { return };
        node.decorator_list.iter().for_each(|decorator| self.apply_decorator(id, decorator));
        let mut params = declared_type_params(node.type_params.as_deref());
        let annotations =
            node.parameters.iter().filter_map(|param| param.annotation()).chain(node.returns.as_deref());
        annotations
            .for_each(|annotation| self.decls.find_type_variables(self.module, annotation, &mut params));
        if let Some(class) = self.decls.defs[id].class {
            let shadowing = node.type_params.is_some();
            params.retain(|param| shadowing || !self.decls.classes[class].params.contains(param));
        }
        params.retain(|param| node.type_params.is_some() || !outer.contains(param));

        self.declare_forwarding(id, node, &mut params);
        self.decls.defs[id].type_params = params;
        self.declare_implicit_types(id);
        self.declare_interceptor(id);
        if self.decls.defs[id].class.is_none() {
            self.settle_overloads(id);
        }
    }

    /// In a program, `@overload` only describes the last definition, which is the one that runs.
    pub(super) fn settle_overloads(&mut self, first: DefId) {
        let def = &self.decls.defs[first];
        if self.decls.modules.table[def.module].origin != Origin::Program || def.overloads.len() == 1 {
            return;
        }
        let group = def.overloads.clone();
        for pair in group.windows(2) {
            let (Some(earlier), Some(later)) = (self.decls.defs[pair[0]].node, self.decls.defs[pair[1]].node)
            else {
                continue;
            };
            let overload = Some(Symbol::Special(Special::Overload));
            if !earlier.decorator_list.iter().any(|decorator| self.decorator(decorator).0 == overload) {
                self.error(
                    Code::BadDefinition,
                    self.span(&later.name),
                    format!("`{}` is defined twice", later.name),
                );
            }
        }
        let described: Vec<_> = self.decls.defs[first].overloads.drain(..group.len() - 1).collect();
        let earlier = std::mem::take(&mut self.decls.defs[group[0]].descriptions);
        self.decls.defs[group[group.len() - 1]].descriptions = [earlier, described].concat();
    }

    fn apply_decorator(&mut self, id: DefId, decorator: &'a ast::Decorator) {
        if self.registrar(id, decorator).is_some() {
            return;
        }
        let (symbol, call) = self.decorator(decorator);
        let (span, in_stub) = (
            self.span(decorator),
            self.decls.modules.table[self.decls.defs[id].module].origin == Origin::Extension,
        );
        let is_setter = decorator
            .expression
            .as_attribute_expr()
            .is_some_and(|attribute| attribute.attr.as_str() == "setter");
        let is_outermost = matches!(
            symbol,
            Some(Symbol::Special(
                Special::StaticMethod | Special::ClassMethod | Special::Property | Special::CachedProperty
            ))
        );
        if (is_outermost || is_setter) && !self.decls.defs[id].wrappers.is_empty() {
            self.misplaced(span, "put this decorator above the others");
        }
        let def = &mut self.decls.defs[id];
        let is_method = def.class.is_some();
        match symbol {
            Some(Symbol::Special(Special::StaticMethod)) if &*def.name == "__new__" => {}
            Some(Symbol::Special(Special::StaticMethod)) if is_method => def.kind = DefKind::Function,
            Some(Symbol::Special(Special::ClassMethod)) if is_method => def.kind = DefKind::ClassMethod,
            Some(Symbol::Special(Special::Property)) if is_method => def.kind = DefKind::Getter,
            Some(Symbol::Special(Special::CachedProperty)) if is_method => {
                (def.kind, def.is_cached) = (DefKind::Getter, true)
            }
            Some(Symbol::Special(Special::AbstractMethod)) => def.is_abstract = true,
            Some(Symbol::Special(Special::Overload)) => def.is_overload = true,
            Some(Symbol::Special(Special::Cache)) => def.is_cached = true,
            Some(Symbol::Special(Special::Coroutine)) => def.is_awaitable = true,
            Some(Symbol::Special(Special::Inline)) => def.inlining = Inlining::Always,
            Some(Symbol::Special(Special::Outlined)) => def.inlining = Inlining::Never,
            Some(Symbol::Special(Special::Exposed)) => def.is_exposed = true,
            Some(Symbol::Special(Special::TypedByPattern)) => def.is_typed_by_pattern = true,
            Some(Symbol::Special(Special::TypedByUse)) => def.is_typed_by_use = true,
            Some(Symbol::Special(Special::Compact)) => def.inlining = Inlining::Compact,
            Some(Symbol::Special(Special::TypedByFormat)) => def.is_typed_by_format = true,
            Some(Symbol::Special(Special::ForEachIndex)) => def.inlining = Inlining::Turn,
            Some(Symbol::Special(Special::Native)) => def.is_native = true,
            Some(Symbol::Special(Special::Parametric)) => def.is_parametric = true,
            Some(Symbol::Special(Special::Named)) => {
                def.class_name = Some(first_text(call).unwrap_or_default())
            }
            Some(Symbol::Special(kind @ (Special::Vectorize | Special::Guvectorize))) => {
                self.declare_kernel(id, decorator, kind == Special::Guvectorize)
            }
            Some(Symbol::Special(Special::Fused)) => def.is_fused = true,
            Some(Symbol::Special(Special::PythonScalar)) => def.gives_python_scalar = true,
            Some(Symbol::Special(Special::Cold)) => def.inlining = Inlining::Cold,
            Some(Symbol::Special(Special::Primitive)) => {
                def.primitive = call.and_then(primitive);
                if def.primitive.is_none() {
                    self.error(Code::BadDefinition, span, "`@primitive` does not take these arguments");
                }
            }
            Some(Symbol::Special(Special::NoEffect | Special::SingleDispatch) | Symbol::Broken) => {}
            _ if is_setter && is_method => def.kind = DefKind::Setter,
            _ if in_stub || def.is_deleter() => {}
            None | Some(Symbol::Def(_) | Symbol::Variable(_) | Symbol::Class(_) | Symbol::Foreign(..)) => {
                def.wrappers.push(&decorator.expression);
                if def.is_cached {
                    self.misplaced(span, "put the cache's decorator below the others");
                }
            }
            _ => self.unsupported(span, "this decorator"),
        }
    }

    fn misplaced(&mut self, decorator: Span, hint: &str) {
        self.error_with_hint(
            Code::Unsupported,
            decorator,
            "postc cannot compile decorators in this order",
            Some(hint),
        );
    }

    /// Declares each `def` that stands in a function or in a block of a module.
    pub(super) fn declare_nested_functions(&mut self) {
        let (modules, defs) = (self.decls.modules, self.decls.defs.ids());
        for (id, module) in modules.table.iter().filter(|(_, module)| module.origin != Origin::Extension) {
            for block in module.body.iter().filter(|it| !it.is_function_def_stmt() && !it.is_class_def_stmt())
            {
                self.in_module(id, |this| this.declare_nested_in(std::slice::from_ref(block), &[]));
            }
        }
        for id in defs {
            let first = self.decls.defs.len();
            let Def { node: Some(node), module, class, ref type_params, .. } = self.decls.defs[id] else {
                continue;
            };
            let of_class = class.map_or(&[][..], |class| &self.decls.classes[class].params);
            let outer = [of_class, type_params].concat();
            self.in_module(module, |this| this.declare_nested_in(&node.body, &outer));
            self.pass_on_deferred_params(id, first);
        }
    }

    fn declare_nested_in(&mut self, code: &'a [Stmt], outer: &[Name]) {
        let mut nested = Vec::new();
        let mut classes = Vec::new();
        let note = |statement: &'a Stmt| {
            nested.extend(statement.as_function_def_stmt());
            classes.extend(statement.as_class_def_stmt().map(|class| class.range));
        };
        walk_all(code, note, |_| false);
        nested.retain(|node| !classes.iter().any(|class| class.contains_range(node.range)));
        // Each function around the next, with the type parameters that are bound inside it.
        let mut around: Vec<(TextRange, Vec<Name>)> = Vec::new();
        for node in nested {
            around.retain(|(range, _)| range.contains_range(node.range));
            let outer = around.last().map_or(outer, |(_, params)| params);
            let def = self.declare_nested(node, outer);
            around.push((node.range, [outer, &self.decls.defs[def].type_params].concat()));
        }
    }

    pub(super) fn declare_nested(&mut self, node: &'a ast::StmtFunctionDef, outer: &[Name]) -> DefId {
        let def = self.declare_function(node, None);
        self.decls.defs[def].is_nested = true;
        self.decls.def_statements.insert(self.span(node), def);
        self.complete_function(def, outer);
        def
    }
}
