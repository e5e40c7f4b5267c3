//! What a program leaves unsaid: the types of parameters and results, and attributes that no class declares.

use ruff_python_ast as ast;

use super::classes::{FieldDecl, Flavor};
use super::declarer::Declarer;
use super::functions::{Def, DefKind};
use super::symbols::Symbol;
use super::{Declarations, Scope};
use crate::diagnostics::{Code, Diagnostic};
use crate::ids::IndexSet;
use crate::resolve::{ModuleId, Origin};
use crate::syntax::walk_all;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId, Name, Ty};
use ruff_python_ast::visitor::Visitor;
use ruff_text_size::Ranged;

const IMPLICIT: &str = "type of ";

/// The type parameter of a parameter that takes its type from each call. No program can name it.
pub fn implicit_type_param(param: &str) -> Name {
    format!("{IMPLICIT}{param}").into()
}

impl Def<'_> {
    pub fn infers_params(&self) -> bool {
        self.type_params.iter().any(|name| name.starts_with(IMPLICIT))
    }
}

impl Scope {
    /// For a closure, which depends on what it captures and not on its maker's other arguments.
    pub fn without_implicit_types(&self) -> Self {
        let erased = |(name, ty): &(Name, Ty)| {
            (name.clone(), if name.starts_with(IMPLICIT) { Ty::EMPTY } else { *ty })
        };
        Self { types: self.types.iter().map(erased).collect(), ..self.clone() }
    }

    pub fn has_implicit_types(&self) -> bool {
        self.types.iter().any(|(name, _)| name.starts_with(IMPLICIT))
    }
}

impl Declarations<'_> {
    /// Whether a module is in the default dialect, where annotations are optional.
    pub fn is_permissive(&self, module: ModuleId) -> bool {
        !self.is_standard && self.modules.table[module].origin == Origin::Program
    }

    pub fn has_extensions(&self) -> bool {
        self.modules.table.values().any(|module| module.origin == Origin::Extension)
    }

    /// It has type parameters that a program cannot write. This is asked before its decorators have been applied.
    fn is_typed_by_pattern(&self, class: crate::tree::types::ClassId) -> bool {
        let class = &self.classes[class];
        let marks = |decorator: &ast::Decorator| {
            self.special(class.module, &decorator.expression) == Some(Special::TypedByPattern)
        };
        class.node.decorator_list.iter().any(marks)
    }

    /// Whether some generic in an annotation has no arguments.
    pub(super) fn has_bare_generic(&self, module: ModuleId, annotation: &ast::Expr) -> bool {
        let any = |parts: &[ast::Expr]| parts.iter().any(|part| self.has_bare_generic(module, part));
        match annotation {
            ast::Expr::Subscript(generic) => match self.path(module, &generic.value) {
                Some(Symbol::Special(Special::Literal | Special::Annotated | Special::Type)) => false,
                Some(Symbol::Class(class)) if self.is_typed_by_pattern(class) => true,
                _ => self.has_bare_generic(module, &generic.slice),
            },
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                any(elts)
            }
            ast::Expr::BinOp(union) => {
                [&union.left, &union.right].iter().any(|it| self.has_bare_generic(module, it))
            }
            ast::Expr::StringLiteral(text) => ruff_python_parser::parse_expression(text.value.to_str())
                .is_ok_and(|parsed| self.has_bare_generic(module, parsed.expr())),
            _ => match self.path(module, annotation) {
                Some(Symbol::Class(class)) => {
                    !self.classes[class].params.is_empty() && !self.is_ndarray(class)
                }
                found => found == Some(Symbol::Special(Special::Callable)),
            },
        }
    }

    /// For a function whose callers are outside the program, and so cannot give it its types.
    pub fn missing_types(&self, id: DefId, role: &str) -> Option<Diagnostic> {
        let def = &self.defs[id];
        let param = def.type_params.iter().find_map(|name| name.strip_prefix(IMPLICIT));
        let (code, what, hint) = match param {
            Some(param) => {
                (Code::UnannotatedParameter, format!("`{param}`"), format!("`{param}: list[int]`"))
            }
            None if def.infers_result => {
                (Code::UnannotatedReturn, "its result".into(), "`-> int` or `-> None`".into())
            }
            None => return None,
        };
        let message = format!("`{}` is {role}, so it needs the whole type of {what}", def.name);
        Some(
            Diagnostic::new(code, self.def_span(id), message).with_hint(format!("annotate it, as in {hint}")),
        )
    }
}

/// Whether a function has a `return None` of its own, and returns something else too.
fn returns_none(body: &[ast::Stmt]) -> bool {
    let mut visitor = ast::helpers::ReturnStatementVisitor::default();
    visitor.visit_body(body);
    let mut values = visitor.returns.iter().filter_map(|it| it.value.as_deref());
    values.clone().any(ast::Expr::is_none_literal_expr) && values.any(|it| !it.is_none_literal_expr())
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_implicit_types(&mut self, id: DefId) {
        let (decls, module) = (&self.decls, self.module);
        let def = &decls.defs[id];
        let Some(node) = def.node.filter(|_| decls.is_permissive(module) || def.is_lambda()) else { return };
        let is_open =
            |annotation: Option<&ast::Expr>| annotation.is_none_or(|it| decls.has_bare_generic(module, it));
        let params =
            node.parameters.iter_non_variadic_params().skip(usize::from(def.kind != DefKind::Function));
        let open = params.filter(|param| is_open(param.annotation()));
        let implicit: Vec<_> = open.map(|param| implicit_type_param(param.name())).collect();
        let infers_result =
            is_open(node.returns.as_deref()) && (def.class.is_none() || &*def.name != "__init__");
        let def = &mut self.decls.defs[id];
        def.type_params.retain(|param| !implicit.contains(param));
        def.type_params.extend(implicit);
        def.infers_result = infers_result;
        if def.kernel.is_some() {
            self.diagnostics.extend(self.decls.missing_types(id, "a kernel"));
        }
    }

    /// `parent: Node = None` means `Node | None`, as it did to the first type checkers. So does the result of a function
    /// that has a `return None`.
    pub(super) fn find_implicit_optionals(&mut self) {
        let mut found = Vec::new();
        let is_none =
            |value: &Option<Box<ast::Expr>>| value.as_deref().is_some_and(ast::Expr::is_none_literal_expr);
        let look =
            |statement: &'a ast::Stmt| match statement {
                ast::Stmt::AnnAssign(node) if is_none(&node.value) => found.push(&*node.annotation),
                ast::Stmt::FunctionDef(node) => {
                    let optional =
                        node.parameters.iter_non_variadic_params().filter(|param| is_none(&param.default));
                    found.extend(optional.filter_map(|param| param.annotation()));
                    found.extend(node.returns.as_deref().filter(|_| {
                        returns_none(&node.body) && !self.decls.scopes[self.module].of(node).yields
                    }));
                }
                _ => {}
            };
        if self.decls.is_permissive(self.module) {
            walk_all(&self.decls.modules.table[self.module].body, look, |_| false);
        }
        self.decls.namespaces[self.module].given_none = found.into_iter().map(Ranged::range).collect();
    }

    /// An attribute that is only assigned from outside its class becomes a field of each class that reads it from
    /// `self`. If none does, and none has it, any class may be meant.
    pub(super) fn declare_outside_fields(&mut self, classes: &[ClassId], assigned: &IndexSet<&'a str>) {
        let is_open = |&id: &ClassId| {
            let class = &self.decls.classes[id];
            let has_slots = class.node.body.iter().any(|statement| {
                super::simple_assignment(statement).is_some_and(|(name, _)| name.id == "__slots__")
            });
            self.decls.is_permissive(class.module) && class.flavor == Flavor::Plain && !has_slots
        };
        let open: Vec<_> = classes.iter().copied().filter(is_open).collect();
        let read: Vec<_> =
            open.iter().map(|&id| self.attributes_of_self(&self.decls.methods_with_receiver(id))).collect();
        for &name in assigned.iter().filter(|name| !name.ends_with("__")) {
            let has = |this: &Self, id: ClassId| {
                let mut kin = this.decls.lineage(id).chain(this.decls.descendants(id));
                kin.any(|class| this.decls.classes[class].members.contains_key(name))
            };
            let is_known =
                read.iter().any(|names| names.contains(name)) || classes.iter().any(|&id| has(self, id));
            for (&id, names) in open.iter().zip(&read) {
                if (!is_known || names.contains(name)) && !has(self, id) {
                    let module = self.decls.classes[id].module;
                    self.in_module(module, |this| this.add_field(id, FieldDecl::new(name, None)));
                }
            }
        }
    }

    /// A method with no annotations that reads what only subclasses have is compiled for each, so that their types stay apart.
    pub(super) fn specialize_template_methods(&mut self, id: ClassId) {
        let decls = &self.decls;
        let has = |class: ClassId, name: &str| {
            decls.with_mixins(class).any(|it| decls.classes[it].members.contains_key(name))
        };
        let is_below = |name: &&str| {
            !decls.lineage(id).any(|base| has(base, name))
                && decls.descendants(id).into_iter().any(|class| has(class, name))
        };
        let mut methods = decls.methods_with_receiver(id);
        methods.retain(|&def| {
            let found = &decls.defs[def];
            found.infers_result
                && !found.is_cached
                && found.wrappers.is_empty()
                && self.attributes_of_self(&[def]).iter().any(is_below)
        });
        self.decls.classes[id].per_class.extend(methods);
    }

    fn attributes_of_self(&self, methods: &[DefId]) -> IndexSet<&'a str> {
        let mut names = IndexSet::default();
        for node in methods.iter().filter_map(|&def| self.decls.defs[def].node) {
            let this = node.parameters.iter().next().map(|param| &param.name().id);
            let record = |expr: &'a ast::Expr| {
                let own = expr
                    .as_attribute_expr()
                    .filter(|it| it.value.as_name_expr().map(|name| &name.id) == this);
                names.extend(own.map(|attribute| attribute.attr.as_str()));
                true
            };
            walk_all(&node.body, |_| {}, record);
        }
        names
    }
}
