//! Attributes by name: `getattr` and its kin, `vars`, the methods that intercept attributes, and descriptors.
//!
//! A constant name is resolved as a written one is. A computed name is compared with each that the object's type
//! has. An attribute for which there is no field goes in the object's table.

mod computed;
mod interceptors;
mod lookup;
mod patterns;
mod tables;

use ruff_python_ast as ast;

use crate::typeck::body::Body;
use crate::typeck::body::calls::Argument;

use crate::diagnostics::{Code, Span};
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::declare::Hook;
use crate::typeck::program::{Access, Action, Pattern};
use crate::typeck::report::Report;

/// A name whose text is held.
#[derive(Clone)]
pub struct Key {
    pub text: Expr,
    pub pattern: Pattern,
}

impl<'a> Body<'_, 'a> {
    pub fn call_reflective(
        &mut self,
        special: Special,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let (access, counts) = match special {
            Special::GetAttr => (Access::Get, 2..=3),
            Special::HasAttr => (Access::Has, 2..=2),
            Special::SetAttr => (Access::Set, 3..=3),
            Special::DelAttr => (Access::Delete, 2..=2),
            _ => (Access::Names, 1..=1),
        };
        if !counts.contains(&args.len()) || args.iter().any(|arg| arg.name.is_some() || arg.is_spread) {
            let message = format!(
                "`{}()` needs an object{}, each by position",
                special.name(),
                if access == Access::Names { "" } else { " and a name" }
            );
            return self.error(Code::BadArguments, span, message);
        }
        if access == Access::Names {
            self.check_arguments(&mut args);
            return self.instance_dict(args.remove(0).value, span);
        }
        self.reflective_call(access, args, hint, span)
    }

    /// The arguments are the object, the name, and a value or a default.
    pub fn reflective_call(
        &mut self,
        access: Access,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let (mut steps, text) = (Vec::new(), self.program.hook_type(Hook::Str, &[]));
        let written = args[1].source;
        args[..2].iter_mut().for_each(|arg| self.check_argument(arg, None));
        let object = self.hold(args[0].value.clone(), &mut steps);
        let is_library =
            self.program.types.members(object.ty).into_iter().any(|it| self.program.is_c_library(it));
        let name = match written.filter(|_| is_library).and_then(|written| self.constant_text(written)) {
            Some(name) => self.text(&name, span),
            None if is_library && args[1].value.constant_str().is_none() => {
                return self.computed_symbol(span);
            }
            None => args[1].value.clone(),
        };
        let name = if self.program.types.has_member(name.ty, text) {
            self.narrowed_or_raise(name, text, "attribute name must be string, not '{}'")
        } else {
            name
        };
        let name = self.coerce(name, text);
        let key = self.key(name, written, &mut steps);
        let third = args.get_mut(2).map(|arg| {
            let field = key.pattern.name().and_then(|name| self.find_field(object.ty, name));
            let wanted = field.map(|field| self.program.field_type(field)).filter(|ty| !ty.is_void());
            self.check_argument(arg, wanted.or(hint));
            let value = self
                .prefer(arg.value.clone(), wanted.filter(|_| !self.program.types.is_number(arg.value.ty)));
            self.hold(value, &mut steps)
        });
        if [&object, &key.text].into_iter().chain(&third).any(|value| value.ty == Ty::ERROR) {
            return Expr::error(span);
        }
        let result = match (access, third) {
            (Access::Get, Some(default)) => {
                let found = self.reflect(access, object, &key, None, span);
                self.or_else(found, |_| default)
            }
            (Access::Get, None) => self.required(object, &key, span),
            (_, value) => self.reflect(access, object, &key, value, span),
        };
        result.after(steps)
    }

    fn key(&mut self, text: Expr, written: Option<&'a ast::Expr>, steps: &mut Vec<Expr>) -> Key {
        let pattern = match text.constant_str() {
            Some(name) => Pattern::exactly(name),
            None => written.map(|written| self.name_pattern(written)).unwrap_or_default(),
        };
        Key { text: self.hold(text, steps), pattern }
    }

    fn constant_key(&mut self, name: &str, span: Span) -> Key {
        Key { text: self.text(name, span), pattern: Pattern::exactly(name) }
    }

    /// The intrinsic `reflect`, whose operands are parameters.
    pub fn reflect_intrinsic(&mut self, what: &str, mut operands: Vec<Expr>, span: Span) -> Option<Expr> {
        let access = match what {
            "has table" => {
                let owner = self.program.table_owner(operands.first()?.ty);
                return Some(Expr::bool(
                    owner.is_some_and(|owner| self.program.table_type(owner) != Ty::NONE),
                    span,
                ));
            }
            "set all" => return self.set_keywords(operands.try_into().ok()?, span),
            "require" => Access::Require,
            "names" => Access::Names,
            "has own" => Access::HasOwn,
            "get own" => Access::GetOwn,
            "set own" => Access::SetOwn,
            "delete own" => Access::DeleteOwn,
            _ => return None,
        };
        let mut steps = Vec::new();
        operands = operands.into_iter().map(|operand| self.hold(operand, &mut steps)).collect();
        let key = Key {
            text: operands.get(1).cloned().unwrap_or_else(|| self.text("", span)),
            pattern: Pattern::default(),
        };
        let result = self.as_program(|this| {
            this.reflect(access, operands[0].clone(), &key, operands.get(2).cloned(), span)
        });
        Some(
            self.or_else(result, |this| this.call_hook(Hook::RaiseUnreachable, Vec::new(), span))
                .after(steps),
        )
    }

    /// Gives an object an attribute for each keyword in a pack, so that each has a type of its own.
    fn set_keywords(&mut self, [object, pack]: [Expr; 2], span: Span) -> Option<Expr> {
        let mut steps = Vec::new();
        for pair in self.tuple_items(pack, &mut steps) {
            let [name, value] = self.tuple_items(pair, &mut steps).try_into().ok()?;
            let key = self.constant_key(name.constant_str()?, span);
            let value = self.hold(value, &mut steps);
            steps.push(
                self.as_program(|this| this.reflect(Access::Set, object.clone(), &key, Some(value), span)),
            );
        }
        Some(Expr::statements(steps, span))
    }

    /// `getattr` with no default. The object is held.
    fn required(&mut self, object: Expr, key: &Key, span: Span) -> Expr {
        let found = self.reflect(Access::Require, object, key, None, span);
        if found.ty == Ty::NEVER { Expr::zero(Ty::EMPTY, span).after(vec![found]) } else { found }
    }

    /// The operands are held. `Get` and `GetOwn` give the missing value where there is no such attribute.
    pub fn reflect(
        &mut self,
        access: Access,
        object: Expr,
        key: &Key,
        value: Option<Expr>,
        span: Span,
    ) -> Expr {
        self.per_member(object, |this, object| {
            if object.ty.is_void() {
                return object;
            }
            if matches!(access, Access::Get | Access::Require | Access::Has)
                && matches!(this.program.types[object.ty], Type::Bound(..))
            {
                let (function, mut steps) = (this.as_function(object.clone()), Vec::new());
                if function.ty != object.ty {
                    let function = this.hold(function, &mut steps);
                    return this.reflect(access, function, key, None, span).after(steps);
                }
            }
            if let (Ty::ANY, Some(name), Access::Require | Access::Set | Access::Delete) =
                (object.ty, key.pattern.name(), access)
            {
                return match (access, value.clone()) {
                    (Access::Delete, _) => this.delete_attribute(object, (name, span)),
                    (_, Some(value)) => this.set_attribute(object, (name, span), value),
                    (_, None) => this.attribute(object, (name, span)),
                };
            }
            if this.program.is_hook(object.ty, Hook::PyObject) {
                return this.reflect_on_python(access, object, key, value.clone(), span);
            }
            if this.varies_by_class(access, &object, key) {
                let args = [key.text.clone()].into_iter().chain(value.clone()).map(Argument::from).collect();
                return this.dispatch(
                    object,
                    Action::Reflect(access, key.pattern.clone()),
                    args,
                    access.result(),
                    span,
                );
            }
            let (mut object, mut steps) = (object, Vec::new());
            if this.program.derives_from(object.ty, Hook::ThreadLocal) {
                let storage = this.thread_storage(object, key.pattern.name());
                object = this.hold(storage, &mut steps);
            }
            match key.pattern.name() {
                _ if access == Access::Names => this.own_names(object, span),
                Some(name) => this.access_by_name(access, object, (name, span), value.clone()),
                None => this.access_computed(access, object, key, value.clone(), span),
            }
            .after(steps)
        })
    }

    fn varies_by_class(&mut self, access: Access, object: &Expr, key: &Key) -> bool {
        let ty = object.ty;
        let Some(name) = key.pattern.name().filter(|_| !self.program.types.is_boxing(ty)) else {
            return self.is_polymorphic(object);
        };
        let interceptor = match access {
            Access::Set => "__setattr__",
            Access::Delete => "__delattr__",
            _ => "__getattr__",
        };
        let hides_table = self.program.table_owner(ty).is_none() && !self.has_member(ty, name);
        self.is_polymorphic(object)
            && (self.is_overridden(ty, name)
                || self.is_overridden(ty, interceptor)
                || hides_table && self.program.is_own_class(ty))
    }

    fn reflect_on_python(
        &mut self,
        access: Access,
        object: Expr,
        key: &Key,
        value: Option<Expr>,
        span: Span,
    ) -> Expr {
        let (any, mut args) = (object.ty, vec![key.text.clone()]);
        args.extend(value.map(|value| self.coerce(value, any)));
        let method = match access {
            Access::Get | Access::Has | Access::Require => "_getattr",
            Access::Set => "_setattr",
            Access::Delete => "_delattr",
            _ => return self.unsupported(span, "this use of a Python object"),
        };
        let result = self.library_method(object, method, args, span);
        match access {
            Access::Get => self.unless_attribute_error(result),
            Access::Has => {
                let found = self.unless_attribute_error(result);
                self.is_found(found)
            }
            _ => result,
        }
    }

    fn missing(&mut self, span: Span) -> Expr {
        Expr::zero(self.program.missing(), span)
    }

    /// What a lookup found, or else what `otherwise` gives.
    fn or_else(&mut self, found: Expr, otherwise: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (missing, mut steps) = (self.program.missing(), Vec::new());
        if !self.program.types.members(found.ty).contains(&missing) {
            return found;
        }
        if found.ty == missing {
            return otherwise(self).after(vec![found]);
        }
        let (found, otherwise) = (self.hold(found, &mut steps), otherwise(self));
        let present = self.program.without(found.ty, missing);
        let otherwise = self.prefer_empty(otherwise, present);
        let ty = self.program.union(&[present, otherwise.ty]);
        Expr::choose(
            found.clone().then_apply(Op::Holds(missing), Ty::BOOL),
            otherwise,
            found.convert(present),
            ty,
        )
        .after(steps)
    }

    /// The `[]` in `getattr(object, name, [])` is of the attribute's kind.
    fn prefer_empty(&mut self, default: Expr, wanted: Ty) -> Expr {
        let is_empty = self.program.types.is_incomplete(default.ty) && !default.ty.is_void();
        self.prefer(default, Some(wanted).filter(|_| is_empty))
    }

    fn is_found(&mut self, found: Expr) -> Expr {
        let (missing, mut steps) = (self.program.missing(), Vec::new());
        if found.ty == missing || !self.program.types.members(found.ty).contains(&missing) {
            return Expr::bool(found.ty != missing, found.span).after(vec![found]);
        }
        self.hold(found, &mut steps).then_apply(Op::Holds(missing), Ty::BOOL).negated().after(steps)
    }

    fn unless_attribute_error(&mut self, value: Expr) -> Expr {
        let (span, missing) = (value.span, self.missing(value.span));
        let ty = self.program.union(&[value.ty, missing.ty]);
        let (result, (caught, error)) = (self.temporary(ty), self.exception_variable(span));
        let is_expected = self.call_hook(Hook::IsAttributeError, vec![error.clone()], span);
        let handler = Expr::choose(is_expected, missing.store_in(result), error.propagate(), Ty::NONE);
        Expr::new(crate::tree::Kind::Local(result), ty, span).after(vec![Expr::protect(
            value.store_in(result),
            None,
            caught,
            handler,
        )])
    }

    /// For `hasattr(value, "name")` as a condition: the types of the value where it holds, and where it does not.
    pub fn split_by_attribute(&mut self, whole: Ty, name: &str) -> (Vec<Ty>, Vec<Ty>) {
        let (mut yes, mut no, span) = (Vec::new(), Vec::new(), self.decls.nowhere());
        let key = self.constant_key(name, span);
        for member in self.program.types.members(whole) {
            let test =
                self.attempt(|this| this.reflect(Access::Has, this.placeholder(member), &key, None, span));
            let known = test.ok().and_then(|test| test.known_truth());
            yes.extend((known != Some(false)).then_some(member));
            no.extend((known != Some(true)).then_some(member));
        }
        (yes, no)
    }

    fn raise_missing(&mut self, object: Expr, name: Expr, span: Span) -> Expr {
        let owner = match self.program.types[object.ty] {
            Type::Module(module) => format!("module '{}'", self.decls.modules.table[module].name),
            Type::Meta(class) => format!("type object '{}'", self.program.runtime_name(class)),
            Type::Generic(class) => format!("type object '{}'", self.decls.classes[class].name),
            _ => return self.call_hook(Hook::RaiseUnsetAttribute, vec![object, name], span),
        };
        let args = vec![self.text(&owner, span), name];
        self.call_hook(Hook::RaiseNoAttribute, args, span)
    }
}
