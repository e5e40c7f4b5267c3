//! Reading and assigning attributes.

use ruff_python_ast as ast;

use crate::diagnostics::{Code, Span};
use crate::resolve::{ModuleId, did_you_mean};
use crate::tree::special::Special;
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, FieldRef, GlobalId, Op};
use crate::typeck::body::calls::Callee;
use crate::typeck::body::{Body, Usage};
use crate::typeck::declare::{DefKind, Flavor, Hook, Member, Side, Symbol};
use crate::typeck::program::{Action, Found, Use};
use crate::typeck::report::Report;

/// An attribute's name, and where it is written.
type Named<'n> = (&'n str, Span);

pub const FUNCTION_ATTRIBUTES: [&str; 4] = ["__name__", "__qualname__", "__module__", "__doc__"];

impl<'a> Body<'_, 'a> {
    pub(super) fn attribute_expr(&mut self, node: &'a ast::ExprAttribute) -> Expr {
        let name = (node.attr.as_str(), self.span(&node.attr));
        let call = node.value.as_call_expr();
        let class_of =
            match (call.map(|call| (self.special(&call.func), &call.arguments.args[..])), &*node.value) {
                (Some((Some(Special::Super), _)), _) => return self.inherited_attribute(node),
                (Some((Some(Special::Type), [value])), _) => Some(value),
                (_, ast::Expr::Attribute(inner)) if inner.attr.as_str() == "__class__" => Some(&*inner.value),
                _ => None,
            };
        if let Some(source) = class_of.filter(|_| matches!(name.0, "__name__" | "__qualname__")) {
            let value = self.expr(source, None);
            if name.0 == "__qualname__" && self.decls.classes.values().any(|class| !class.prefix.is_empty()) {
                let class = self.type_of_value(value);
                return self.attribute(class, name);
            }
            return self.visible_type_name(value, call.is_some());
        }
        let value = self.expr(&node.value, None);
        self.attribute(value, name)
    }

    /// A Python object, and an exception that stands for one, know their own class's name.
    fn visible_type_name(&mut self, value: Expr, is_real_type: bool) -> Expr {
        let span = value.span;
        self.per_member(value, |this, member| {
            if member.ty.is_void() {
                member
            } else if this.as_library(|this| this.has_member(member.ty, "_type_name")) {
                this.library_method(member, "_type_name", Vec::new(), span)
            } else if this.program.is_hook(member.ty, Hook::PyObject) {
                // A proxy's `__class__` is not its type.
                let class = if is_real_type {
                    this.type_of_value(member)
                } else {
                    this.attribute(member, ("__class__", span))
                };
                this.attribute(class, ("__name__", span))
            } else if matches!(this.program.types[member.ty], Type::Scalar(_)) {
                let (span, class) = (member.span, this.type_of_value(member));
                this.attribute(class, ("__name__", span))
            } else {
                this.type_name(member)
            }
        })
    }

    fn inherited_attribute(&mut self, node: &ast::ExprAttribute) -> Expr {
        let span = self.span(&node.attr);
        match self.inherited(node) {
            Ok((receiver, Some(Found { member: Member::Property(getter, _), owner, .. }))) => self.call_def(
                Callee { receiver: Some(receiver), ..Callee::new(getter, Some(owner)) },
                Vec::new(),
                None,
                span,
            ),
            Ok((_, Some(Found { member: Member::Value(global), .. }))) => self.global_value(global, span),
            Ok(_) => self.unsupported(span, "this use of `super()`"),
            Err(error) => error,
        }
    }

    pub fn attribute(&mut self, value: Expr, name: Named) -> Expr {
        let value = self.answered_for(value, name.0);
        let value = self.arrays.receiver(self, value, name.0);
        let value = self.having(value, name.0);
        let value = if name.0 == "__class__" { value } else { self.as_function(value) };
        if self.is_intercepted(value.ty, name.0) {
            self.intercepted_attribute(value, name)
        } else {
            self.builtin_attribute(value, name)
        }
    }

    pub fn builtin_attribute(&mut self, value: Expr, name: Named) -> Expr {
        let (ty, span) = (value.ty, name.1);
        match self.program.types[ty].clone() {
            _ if ty.is_void() => value,
            Type::Union(_)
                if self.program.none_hint(ty).is_some()
                    && name.0 != "__class__"
                    && !self.has_member(ty, name.0) =>
            {
                self.no_attribute(ty, name)
            }
            Type::Union(_) => self.per_member(value, |this, member| this.attribute(member, name)),
            Type::Module(module) => self.module_attribute(module, name),
            Type::Meta(class) => self.class_attribute(class, name).after(vec![value]),
            Type::Generic(class) => {
                let open = self.program.open_type(class);
                self.class_attribute(open, name)
            }
            Type::SubclassOf(base) => {
                let own = self.class_attribute(base, name).ty;
                let declared =
                    self.class_value(base, name.0).and_then(|it| self.program.global_annotation(it));
                let result =
                    declared.filter(|_| self.keeps_classes()).map_or(own, |annotation| annotation.ty);
                let result = if matches!(name.0, "__mro__" | "__bases__" | "__doc__") && own != Ty::ERROR {
                    Ty::UNKNOWN
                } else {
                    result
                };
                self.dispatch(value, Action::Get(name.0.into()), Vec::new(), result, span)
            }
            _ if FUNCTION_ATTRIBUTES.contains(&name.0)
                && let Some(def) = self.program.def_of(ty) =>
            {
                self.function_attribute(def, name).after(vec![value])
            }
            Type::Function(..) | Type::Closure(_)
                if name.0.starts_with("cache_")
                    && let Some(table) = self.cache_of(&value) =>
            {
                self.attribute(table, name)
            }
            Type::Callable(..) if FUNCTION_ATTRIBUTES.contains(&name.0) => {
                let text = self.program.hook_type(Hook::Str, &[]);
                let result = if name.0 == "__doc__" { self.program.union(&[text, Ty::NONE]) } else { text };
                self.dispatch(value, Action::Get(name.0.into()), Vec::new(), result, span)
            }
            _ if ty == Ty::ANY && name.0 != "__class__" => {
                self.use_any(value, Use::Get(name.0.into()), Vec::new(), ty, span)
            }
            _ if self.program.is_hook(ty, Hook::PyObject) && !self.dialect().wraps_python => {
                let name = self.text(name.0, span);
                self.library_method(value, "_getattr", vec![name], span)
            }
            _ if let ("ndim", Some(rank)) = (name.0, self.program.types.rank(ty)) => {
                Expr::int(rank as i128, span).with_fixed_type().after(vec![value])
            }
            _ if name.0 == "__class__" => self.type_of_value(value),
            _ if name.0 == "__doc__" && self.program.is_own_class(ty) && !self.has_member(ty, name.0) => {
                let class = self.type_of_value(value);
                self.attribute(class, name)
            }
            _ if name.0 == "__dict__" && !self.dialect().is_template => self.instance_dict(value, span),
            _ => self.instance_attribute(value, name),
        }
    }

    fn function_attribute(&mut self, def: DefId, (name, span): Named) -> Expr {
        let declared = &self.decls.defs[def];
        match name {
            "__doc__" => self.docstring(declared.node.map_or(&[], |node| &node.body), span),
            "__qualname__" => self.text(&self.decls.qualified_name(def), span),
            "__module__" => self.text(self.decls.public_name(declared.module), span),
            _ => self.text(&declared.name, span),
        }
    }

    fn module_attribute(&mut self, module: ModuleId, (name, span): Named) -> Expr {
        let is_hidden = self.decls.is_hidden(self.scope().module, module, name);
        match self.decls.exported(module, name).filter(|_| !is_hidden) {
            Some(symbol) => self.symbol_value(&symbol, span),
            None if name == "__name__" => self.text(&self.decls.modules.table[module].name.clone(), span),
            None => self.report(self.decls.not_in_module(module, name, span)),
        }
    }

    fn class_attribute(&mut self, class: Ty, name: Named) -> Expr {
        let (id, span) = (self.program.types.class_of(class), name.1);
        match (name.0, self.find_member(class, name.0)) {
            ("__qualname__", _) if let Some(id) = id => {
                self.text(&self.decls.classes[id].qualified_name(), span)
            }
            ("__name__" | "__qualname__", _) => {
                let name = id.filter(|_| !self.program.is_exact_generic(class)).map_or_else(
                    || self.program.runtime_name(class).trim_start_matches("numpy.").to_owned(),
                    |id| self.decls.classes[id].name.clone(),
                );
                self.text(&name, span)
            }
            ("__mro__" | "__bases__", _)
                if let Some(classes) = self.program.visible_bases(class, name.0 == "__mro__") =>
            {
                let classes = classes.into_iter().map(|it| self.type_value(it, span)).collect();
                self.tuple_of(classes, span)
            }
            ("__module__", _) => {
                let module = self.program.runtime_module(class).to_owned();
                self.text(&module, span)
            }
            ("__doc__", _) if let Some(id) = id => self.docstring(&self.decls.classes[id].node.body, span),
            _ if let Some(value) = self.c_class_attribute(class, name) => value,
            _ if let Some(value) = self.described_for_class(class, name) => value,
            (_, Some(Found { member: Member::Method(def), .. }))
                if let Some(global) = self.decls.defs[def].forwards_to
                    && self.decls.defs[def].kind != DefKind::ClassMethod =>
            {
                self.global_value(global, span)
            }
            (_, Some(Found { member: Member::Method(def), owner, .. })) => {
                let owner = if self.decls.defs[def].kind == DefKind::ClassMethod { class } else { owner };
                Expr::zero(self.program.types.intern(Type::Function(def, Some(owner))), span)
            }
            _ if let Some(global) = self.class_value(class, name.0) => self.global_value(global, span),
            ("_fields", Some(_)) => self.attribute(self.placeholder(class), name),
            ("__members__", _) if self.program.flavor(class) == Some(Flavor::Enum) => {
                self.enum_operation(class, "__class_members__", Vec::new(), span)
            }
            _ => {
                let listed = id.map(|id| self.decls.listed_fields(id)).unwrap_or_default();
                let default = listed
                    .iter()
                    .find(|(_, field)| &*field.name == name.0)
                    .and_then(|(declarer, field)| self.decls.field_default(*declarer, field));
                match (default, self.find_field(class, name.0)) {
                    (Some(default), Some(field)) => {
                        let ty = self.program.field_type(field);
                        let (value, annotation) =
                            (self.default_argument(&default, ty, span), self.program.declaration_of(field));
                        self.admitted(value, annotation)
                    }
                    _ => self.no_attribute(class, name),
                }
            }
        }
    }

    /// Calls one of the static methods that stand for an enum's metaclass.
    pub fn enum_operation(&mut self, class: Ty, name: &str, args: Vec<Expr>, span: Span) -> Expr {
        let class = self.type_value(class, span);
        let function = self.attribute(class, (name, span));
        self.call_value(function, args.into_iter().map(Into::into).collect(), None, span)
    }

    /// The class attribute of this name, even where a field hides it.
    pub fn class_value(&mut self, ty: Ty, name: &str) -> Option<GlobalId> {
        if let Some(Found { member: Member::Value(global), .. }) = self.find_member(ty, name) {
            return Some(global);
        }
        self.decls.lineage(self.program.types.class_of(ty)?).find_map(|class| {
            match self.decls.classes[class].members.get(name)? {
                Member::Value(global) if !self.decls.is_library(self.decls.classes[class].module) => {
                    Some(*global)
                }
                _ => None,
            }
        })
    }

    fn is_dispatched(&self, object: &Expr, found: Found, name: &str) -> bool {
        !self.is_exact(object)
            && (matches!(self.program.types[found.owner], Type::Protocol(..))
                || self.is_overridden(object.ty, name))
    }

    pub fn instance_attribute(&mut self, object: Expr, name: Named) -> Expr {
        let (ty, span) = (object.ty, name.1);
        let Some(found) = self.find_member(ty, name.0) else {
            self.arrays.used(self, &object, Usage::Array);
            return if self.program.mixed_in_type(ty).is_some() {
                let value = self.as_mixed_in(object);
                self.attribute(value, name)
            } else if let Some(value) = self.python_exception_attribute(&object, name.0, span) {
                value
            } else if let Some(subclasses) = self.subclasses_having(ty, name.0) {
                let object = self.as_subclass(object, subclasses, name);
                self.attribute(object, name)
            } else if self.is_tentative()
                && !self.program.types.is_dynamic(ty)
                && !self.is_overridden(ty, name.0)
            {
                let name = self.text(name.0, span);
                self.call_hook(Hook::RaiseUnsetAttribute, vec![object, name], span)
            } else {
                self.no_attribute(ty, name)
            };
        };
        match found.member {
            Member::Method(_) => {
                object.then_apply(Op::Retype, self.program.types.intern(Type::Bound(ty, name.0.into())))
            }
            member if self.program.is_c_member(member) => self.c_member(object, name),
            _ if self.is_dispatched(&object, found, name.0)
                && let Some(result) = self.program.described_attribute(self.side(), ty, name.0) =>
            {
                let result = self.widest_class_value(ty, name.0, result);
                self.dispatch(object, Action::Get(name.0.into()), Vec::new(), result, span)
            }
            Member::Property(getter, _) => self.call_def(
                Callee { receiver: Some(object), ..Callee::new(getter, Some(found.owner)) },
                Vec::new(),
                None,
                span,
            ),
            Member::Field(_) | Member::Value(_) => {
                match (self.find_field(ty, name.0), self.class_value(ty, name.0)) {
                    (Some(field), Some(global)) if self.program.field_decl(field).tracked => {
                        let (stored, mut steps) = (self.program.field_type(field), Vec::new());
                        let (object, shared) =
                            (self.hold(object, &mut steps), self.global_value(global, span));
                        let is_set = object.clone().then_apply(Op::FieldIsSet(field), Ty::BOOL);
                        if self.program.field_annotation(field).is_some() {
                            self.observe_field(field, &shared);
                        }
                        Expr::choose(
                            is_set,
                            object.then_apply(Op::Field(field), stored),
                            self.coerce(shared, stored),
                            stored,
                        )
                        .after(steps)
                    }
                    (Some(field), _) => self.read_field(object, field),
                    (None, Some(global)) => self.global_value(global, span).after(vec![object]),
                    (None, None) => self.no_attribute(ty, name),
                }
            }
        }
    }

    /// A class attribute with no annotation has whatever types the subclasses give it.
    fn widest_class_value(&mut self, ty: Ty, name: &str, own: Ty) -> Ty {
        let (Some(class), Some(global)) = (self.program.types.class_of(ty), self.class_value(ty, name))
        else {
            return own;
        };
        let mut widest = own;
        for subclass in self
            .decls
            .added_below(class)
            .into_iter()
            .filter(|_| self.program.global(global).annotation.is_none())
            .collect::<Vec<_>>()
        {
            if let Some(&Member::Value(other)) = self.decls.classes[subclass].members.get(name) {
                let other = self.program.global_type(other);
                widest = self.program.merge(widest, other);
            }
        }
        widest
    }

    pub fn no_attribute(&mut self, ty: Ty, (name, span): Named) -> Expr {
        let present = self.program.without(ty, Ty::NONE);
        let known = self.program.member_names(self.side(), present);
        let hint = match self.program.none_hint(ty).filter(|_| self.has_member(present, name)) {
            Some(hint) => Some(hint.to_owned()),
            None if ty == Ty::OBJECT || self.is_overridden(ty, name) => {
                Some("narrow it with `isinstance` first".to_owned())
            }
            None => did_you_mean(name, known.iter().map(String::as_str)),
        };
        self.error_with_hint(
            Code::NoAttribute,
            span,
            format!("`{}` has no attribute `{name}`", self.program.show(ty)),
            hint,
        )
    }

    /// `value` is held, or may be evaluated after `object`.
    pub fn set_attribute(&mut self, object: Expr, name: Named, value: Expr) -> Expr {
        if let Some(store) = self.add_attribute(&object, name, &value) {
            return store;
        }
        let object = self.having(object, name.0);
        self.intercepted_change(&object, name, Some(&value))
            .unwrap_or_else(|| self.assign_declared(object, name, value))
    }

    pub fn assign_declared(&mut self, object: Expr, name: Named, value: Expr) -> Expr {
        let (ty, span) = (object.ty, name.1);
        match self.program.types[ty].clone() {
            _ if ty.is_void() => object,
            Type::Union(_) if self.program.none_hint(ty).is_some() => self.no_attribute(ty, name),
            Type::Union(_) => {
                self.per_member(object, |this, member| this.set_attribute(member, name, value.clone()))
            }
            Type::Module(module)
                if let Some(Symbol::Variable(global)) = self.decls.exported(module, name.0)
                    && let Some(variable) = self.rebound_global(global)
                    && (self.program.global(global).scope.module == module
                        || self.decls.is_library(module)) =>
            {
                self.store_rebound(variable, value).0
            }
            Type::Module(module) => {
                let message =
                    format!("`{}.{}` cannot be assigned", self.decls.modules.table[module].name, name.0);
                let hint = "only a variable that one of the program's own modules assigns can be";
                self.error_with_hint(Code::ReadOnly, span, message, Some(hint))
            }
            Type::Meta(class) => self.set_class_attribute(class, name, value),
            Type::Generic(class) => {
                let open = self.program.open_type(class);
                self.set_class_attribute(open, name, value)
            }
            Type::SubclassOf(_) => {
                self.dispatch(object, Action::Set(name.0.into()), vec![value.into()], Ty::NONE, span)
            }
            _ if ty == Ty::ANY => self.use_any(object, Use::Set(name.0.into()), vec![value], Ty::NONE, span),
            _ if self.program.is_hook(ty, Hook::PyObject) && !self.dialect().wraps_python => {
                let args = vec![self.text(name.0, span), self.coerce(value, ty)];
                self.library_method(object, "_setattr", args, span)
            }
            _ if let Some(field) =
                self.program.c_field(ty, name.0).filter(|_| self.side() == Side::Program) =>
            {
                self.use_c_field(object, &field, Some(value), span)
            }
            _ => match self.find_member(ty, name.0) {
                Some(found)
                    if self.is_dispatched(&object, found, name.0)
                        && let Some(declared) = self
                            .program
                            .described_attribute(self.side(), ty, name.0)
                            .filter(|&declared| declared != Ty::ERROR) =>
                {
                    let value = self.prefer_kept(value, Some(declared).filter(|&ty| ty != Ty::UNKNOWN));
                    self.dispatch(object, Action::Set(name.0.into()), vec![value.into()], Ty::NONE, span)
                }
                Some(Found { member: Member::Property(_, Some(setter)), owner, .. }) => self.call_def(
                    Callee { receiver: Some(object), ..Callee::new(setter, Some(owner)) },
                    vec![value.into()],
                    None,
                    span,
                ),
                Some(Found { member: Member::Field(_) | Member::Value(_), .. }) => {
                    self.set_field(object, name, value)
                }
                Some(Found { member: Member::Property(getter, _), .. })
                    if self.decls.defs[getter].is_cached =>
                {
                    self.set_field(object, (&format!("cached {}", name.0), span), value)
                }
                Some(_) => {
                    self.read_only(object, name, "property '{name}' of '{class}' object has no setter")
                }
                None if let Some(subclasses) = self.subclasses_having(ty, name.0) => {
                    let object = self.as_subclass(object, subclasses, name);
                    self.set_attribute(object, name, value)
                }
                None => self.no_attribute(ty, name),
            },
        }
    }

    /// Inside a `try` the program may mean to catch the refusal, so there it happens at run time.
    fn read_only(&mut self, object: Expr, (name, span): Named, message: &str) -> Expr {
        if self.frame.protected.is_empty() {
            let reason =
                if message.starts_with("property") { "it has no setter" } else { "the class is frozen" };
            return self.error(
                Code::ReadOnly,
                span,
                format!("`{name}` of `{}` cannot be assigned: {reason}", self.program.show(object.ty)),
            );
        }
        let is_frozen = message.starts_with("cannot assign");
        let message = self.text(
            &message.replace("{name}", name).replace("{class}", &self.program.runtime_name(object.ty)),
            span,
        );
        let raise = self.call_hook(Hook::RaiseReadOnly, vec![message, Expr::bool(is_frozen, span)], span);
        Expr::statements(vec![object, raise], span)
    }

    fn set_field(&mut self, object: Expr, name: Named, value: Expr) -> Expr {
        let (Some(field), Some(class)) =
            (self.find_field(object.ty, name.0), self.program.types.class_of(object.ty))
        else {
            return self.no_attribute(object.ty, name);
        };
        let is_free = self.decls.classes[class].flavor == Flavor::Enum && !matches!(name.0, "name" | "value");
        if self.decls.classes[class].is_frozen && !is_free && !self.dialect().defines_builtins {
            let is_dataclass = self.decls.classes[class].flavor == Flavor::Dataclass;
            return self.read_only(
                object,
                name,
                if is_dataclass { "cannot assign to field '{name}'" } else { "can't set attribute" },
            );
        }
        self.assign_field(object, field, name, value)
    }

    pub fn assign_field(&mut self, object: Expr, field: FieldRef, name: Named, value: Expr) -> Expr {
        self.observe_field(field, &value);
        let ty = self.program.field_type(field);
        let value = if self.fit(&value, ty).is_some() {
            self.coerce(value, ty)
        } else {
            self.mismatch(&value, ty, &format!(" for `{}`", name.0))
        };
        self.store_field(object, field, value, name.1)
    }

    fn set_class_attribute(&mut self, class: Ty, name: Named, value: Expr) -> Expr {
        let own =
            self.program.types.class_of(class).and_then(|id| self.decls.classes[id].members.get(name.0));
        let global = match own {
            Some(&Member::Value(global)) => Some(global),
            Some(&Member::Method(def)) => self.decls.defs[def].forwards_to,
            _ => None,
        };
        if let Some(global) = global
            && let Some(variable) = self.rebound_global(global)
        {
            return self.store_rebound(variable, value).0;
        }
        let message = format!("`{}.{}` cannot be assigned", self.program.show(class), name.0);
        let hint = "only a variable of the program's own class can be, through the class's name, `cls` or `type(self)`";
        self.error_with_hint(Code::ReadOnly, name.1, message, Some(hint))
    }
}
