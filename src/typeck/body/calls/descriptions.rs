//! The intrinsics that tell interpreted code how a compiled definition was written. `_postc/compiled.py` in the
//! interpreter reads what they give.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::diagnostics::Span;
use crate::ids::IndexSet;
use crate::resolve::{ModuleId, Origin};
use crate::tree::interface::ParamKind;
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, FieldRef, Op};
use crate::typeck::body::{Body, is_stored};
use crate::typeck::declare::{DefKind, DefaultValue, Hook, Member, Symbol};

/// Between the parts of a description.
const SEPARATOR: &str = "\x1f";

impl<'a> Body<'_, 'a> {
    /// A tuple of a text, the defaults and what the annotations mention; or `None` for what the program did not write.
    pub(super) fn description(&mut self, value: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let value = self.hold(value, &mut steps);
        let parts = match self.program.types[value.ty] {
            Type::Meta(class) if self.program.is_own_class(class) => self.describe_class(class, span),
            _ => self.describe_function(value, span),
        };
        let whole = parts.map_or(Expr::none(span), |parts| self.tuple_of(parts, span));
        self.as_python(whole).after(steps)
    }

    /// Of the method at `index` among those that a class offers.
    pub(super) fn member_description(&mut self, ty: Ty, index: &Expr, span: Span) -> Expr {
        let mut result = self.as_python(Expr::none(span));
        for (at, name) in self.offered_names(ty).into_iter().enumerate() {
            let Some(found) = self.as_program(|this| this.find_member(ty, &name)) else { continue };
            let Member::Method(def) = found.member else { continue };
            let method = self.program.types.intern(Type::Function(def, Some(found.owner)));
            let described = self.description(Expr::zero(method, span), span);
            let is_chosen = self.compare(ast::CmpOp::Eq, index.clone(), Expr::int(at as i128, span), span);
            let any = result.ty;
            result = Expr::choose(is_chosen, described, result, any);
        }
        result
    }

    /// Whether a class, as a value, is the program's, with no type parameters and no container as a base.
    pub(super) fn is_whole_class(&mut self, class: Ty) -> bool {
        let Type::Meta(ty) = self.program.types[class] else { return false };
        let containers = [Hook::List, Hook::Dict, Hook::Set].map(|hook| self.decls.hook_class(hook));
        self.program.is_own_class(ty)
            && self
                .program
                .types
                .class_of(ty)
                .is_some_and(|id| self.decls.lineage(id).all(|it| !containers.contains(&it)))
    }

    fn as_python(&mut self, value: Expr) -> Expr {
        let any = self.program.hook_type(Hook::PyObject, &[]);
        self.coerce(value, any)
    }

    fn source_text(&self, module: ModuleId, annotation: Option<&ast::Expr>) -> String {
        let text = &self.decls.sources.file(self.decls.modules.table[module].file).text;
        annotation.map_or("", |it| &text[it.range()]).to_owned()
    }

    /// The module, the qualified name, the docstring after a mark, and whether annotations stay texts.
    fn heading(&self, module: ModuleId, name: String, body: &[ast::Stmt]) -> Vec<String> {
        let doc = body.first().and_then(|first| first.as_expr_stmt()?.value.as_string_literal_expr());
        let found = &self.decls.modules.table[module];
        vec![
            found.name.clone(),
            name,
            doc.map_or(String::new(), |doc| format!("'{}", doc.value.to_str().replace(SEPARATOR, ""))),
            if found.postpones_annotations() { "postponed" } else { "" }.to_owned(),
        ]
    }

    fn describe_function(&mut self, function: Expr, span: Span) -> Option<Vec<Expr>> {
        let def = self.program.def_of(function.ty)?;
        let (module, node) = (self.decls.defs[def].module, self.decls.defs[def].node?);
        if self.decls.is_library(module) {
            return None;
        }
        let is_bound = matches!(self.program.types[function.ty], Type::Bound(..))
            && self.decls.defs[def].kind != DefKind::Function
            || self.decls.defs[def].kind == DefKind::ClassMethod;
        let (place, all) = (self.decls.span(module, node), &*node.parameters);
        let file = self.decls.sources.file(place.file);
        let mut parts = self.heading(module, self.decls.qualified_name(def), &node.body);
        let yields = self.decls.scopes[module].of(node).yields;
        parts.extend([
            std::path::absolute(&file.path).unwrap_or(file.path.clone()).display().to_string(),
            file.line(place.start).to_string(),
            [(node.is_async, "a"), (yields, "y"), (is_bound, "b")]
                .map(|(is, mark)| if is { mark } else { "" })
                .concat(),
            self.source_text(module, node.returns.as_deref()),
        ]);
        let mut annotations = parts[parts.len() - 1].clone();
        let kinds = [
            ("/", all.posonlyargs.len()),
            (" ", all.args.len()),
            ("*", usize::from(all.vararg.is_some())),
            ("k", all.kwonlyargs.len()),
            ("#", usize::from(all.kwarg.is_some())),
        ];
        for (param, kind) in all.iter().zip(kinds.into_iter().flat_map(|(it, count)| vec![it; count])) {
            let annotation = self.source_text(module, param.annotation());
            annotations += &format!(" {annotation}");
            parts.extend([format!("{kind}{}", param.name()), annotation]);
        }
        let defaults = self.written_defaults(def, function, span);
        Some(vec![
            self.text(&parts.join(SEPARATOR), span),
            defaults,
            self.mentioned(module, &annotations, span),
        ])
    }

    /// Pairs of a parameter's name and its default.
    fn written_defaults(&mut self, def: DefId, function: Expr, span: Span) -> Expr {
        let (closure, scope) = match self.program.types[function.ty].clone() {
            Type::Closure(id) => (Some(id), self.program.closure(id).scope.clone()),
            Type::Function(_, owner) => (None, self.program.def_scope(def, owner)),
            Type::Bound(receiver, name) if let Some((_, scope)) = self.program.method_of(receiver, &name) => {
                (None, scope)
            }
            _ => return self.tuple_of(Vec::new(), span),
        };
        let own = &self.decls.defs[def].type_params;
        let signature = self.program.signature(def, &scope.with_types(own, &vec![Ty::UNKNOWN; own.len()]));
        let mut pairs = Vec::new();
        for (at, param) in signature.params.iter().enumerate().filter(|(_, it)| it.kind != ParamKind::Rest) {
            let value = match (&param.default, closure) {
                (Some(default), Some(id)) if is_stored(default) => {
                    let (position, ty) = self.stored_default(id, &signature, at);
                    function.clone().then_apply(Op::Captured(position), ty)
                }
                (Some(default), _) => self.default_argument(default, Ty::UNKNOWN, span),
                (None, _) => continue,
            };
            let pair = vec![self.text(&param.name, span), self.as_python(value)];
            let pair = self.tuple_of(pair, span);
            pairs.push(self.as_python(pair));
        }
        self.tuple_of(pairs, span)
    }

    /// After the heading come the name, the annotation and the options of each field of a record.
    fn describe_class(&mut self, ty: Ty, span: Span) -> Option<Vec<Expr>> {
        let id = self.program.types.class_of(ty)?;
        let class = &self.decls.classes[id];
        let mut parts = self.heading(class.module, class.qualified_name(), &class.node.body);
        let (mut annotations, mut defaults) = (String::new(), Vec::new());
        for (declarer, field) in self.decls.listed_fields(id).into_iter().filter(|(_, it)| !it.is_init_only) {
            let annotation = self.source_text(self.decls.classes[declarer].module, field.annotation);
            annotations += &format!(" {annotation}");
            let mut options: Vec<_> =
                ["init", "repr", "compare"].into_iter().filter(|it| field.is_used_for(it)).collect();
            options.extend(field.is_keyword_only.then_some("kw_only"));
            let value = match self.decls.field_default(declarer, &field) {
                Some(DefaultValue::Factory(factory, scope)) => {
                    options.push("factory");
                    Some(self.in_scope(scope, true, |this| this.expr(factory, None)))
                }
                default => default.map(|it| self.default_argument(&it, Ty::UNKNOWN, span)),
            };
            if let Some(value) = value {
                let pair = vec![self.text(&field.name, span), self.as_python(value)];
                let pair = self.tuple_of(pair, span);
                defaults.push(self.as_python(pair));
            }
            parts.extend([field.name.to_string(), annotation, options.join(" ")]);
        }
        let mentioned = self.mentioned(class.module, &annotations, span);
        Some(vec![self.text(&parts.join(SEPARATOR), span), self.tuple_of(defaults, span), mentioned])
    }

    /// What the names in some of a module's text mean. Each item is `(name, value)`, or `(name, module, attribute)` for
    /// what Python has itself, or `(name, None, text)` for another name of a type.
    pub(super) fn mentioned(&mut self, module: ModuleId, text: &str, span: Span) -> Expr {
        let (mut names, mut items, mut next) = (roots_in(text), Vec::new(), 0);
        while let Some(name) = names.get_index(next).cloned() {
            next += 1;
            let mut item = vec![self.text(&name, span)];
            match (self.decls.imported_from_outside(module, &name), self.decls.global_symbol(module, &name)) {
                (Some((source, attribute)), _) => {
                    item.extend([source, attribute].map(|it| self.text(it, span)))
                }
                (_, symbol) if symbol == self.decls.builtin(&name) => continue,
                (_, Some(Symbol::Alias(alias))) => {
                    let global = &self.decls.globals[alias];
                    let source = self.source_text(global.scope.module, global.value);
                    names.extend(roots_in(&source));
                    item.extend([Expr::none(span), self.text(&source, span)]);
                }
                (_, Some(Symbol::TypeVar(name))) => {
                    item.extend([
                        Expr::none(span),
                        self.text(&format!("__import__('typing').TypeVar('{name}')"), span),
                    ]);
                }
                (_, Some(Symbol::Module(source)))
                    if self.decls.modules.table[source].origin == Origin::Program =>
                {
                    item.extend([&*self.decls.modules.table[source].name, ""].map(|it| self.text(it, span)));
                }
                // It may not be made yet, and tells its module when it is.
                (_, Some(Symbol::Variable(global))) if self.decls.is_python_class(global) => {
                    let global = &self.decls.globals[global];
                    let source = &*self.decls.modules.table[global.scope.module].name;
                    item.extend([source, &global.name].map(|it| self.text(it, span)));
                }
                (
                    _,
                    Some(
                        symbol @ (Symbol::Class(_)
                        | Symbol::Def(_)
                        | Symbol::Variable(_)
                        | Symbol::Foreign(..)),
                    ),
                ) => {
                    let value = |this: &mut Self| {
                        let value = this.symbol_value(&symbol, span);
                        this.as_python(value)
                    };
                    let Ok(value) = self.attempt(value) else { continue };
                    item.push(value);
                }
                _ => continue,
            }
            let item = self.tuple_of(item, span);
            items.push(self.as_python(item));
        }
        let items = self.tuple_of(items, span);
        self.as_python(items)
    }

    /// Sets each field of a blank instance from the mapping `state`. Both are parameters.
    pub(super) fn restore_fields(&mut self, made: &Expr, state: &Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        for field in self.stored_fields(made.ty) {
            let declared = self.program.field_decl(field).clone();
            let (name, ty) = (self.text(&declared.name, span), self.program.field_type(field));
            let object = self.method(state.clone(), "__getitem__", vec![name.clone()], span);
            let value = self.unwrapped(object, ty);
            let store = self.store_field(made.clone(), field, value, span);
            let is_given = self.method(state.clone(), "__contains__", vec![name], span);
            steps.push(if declared.tracked { Expr::when(is_given, store) } else { store });
        }
        Expr::statements(steps, span)
    }

    /// Those of the program's own classes; or of a class of the library's, those that no built-in base has.
    fn stored_fields(&mut self, ty: Ty) -> Vec<FieldRef> {
        let mut fields: Vec<_> = self.program.own_fields(ty).into_iter().collect();
        let (decls, class) =
            (self.decls, self.program.types.class_of(ty).filter(|_| !self.program.is_own_class(ty)));
        let added = class
            .into_iter()
            .flat_map(|it| decls.lineage(it))
            .filter(|&it| decls.module_name(Some(it)) != "builtins");
        fields.extend(
            added.flat_map(|it| &decls.classes[it].fields).filter_map(|it| self.find_field(ty, &it.name)),
        );
        fields.retain(|&field| {
            let declared = self.program.field_decl(field);
            !declared.name.contains(' ') && !declared.is_init_only
        });
        fields
    }

    /// The names of those fields, each before a space.
    pub(super) fn stored_names(&mut self, ty: Ty, span: Span) -> Expr {
        let fields = self.stored_fields(ty).into_iter();
        let text: String = fields.map(|field| format!("{} ", self.program.field_decl(field).name)).collect();
        self.text(&text, span)
    }
}

/// The words that stand after no dot.
fn roots_in(text: &str) -> IndexSet<String> {
    let paths = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    paths.filter_map(|path| path.split('.').next()).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}
