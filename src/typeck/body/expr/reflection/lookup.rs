//! One attribute, by a constant name, of a value whose class does not matter or is known exactly.

use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::Body;
use crate::typeck::body::expr::FUNCTION_ATTRIBUTES;
use crate::typeck::declare::{Hook, Member};
use crate::typeck::program::Access;
use crate::typeck::report::Report;

/// What every instance of a class inherits under CPython.
const OF_OBJECT: [&str; 24] = [
    "__class__",
    "__delattr__",
    "__dir__",
    "__doc__",
    "__eq__",
    "__format__",
    "__ge__",
    "__getattribute__",
    "__getstate__",
    "__gt__",
    "__hash__",
    "__init__",
    "__init_subclass__",
    "__le__",
    "__lt__",
    "__ne__",
    "__new__",
    "__reduce__",
    "__reduce_ex__",
    "__repr__",
    "__setattr__",
    "__sizeof__",
    "__str__",
    "__subclasshook__",
];

/// The special names that one of the library's types has just where CPython's has. The compiler stands in for others.
const DEPENDABLE: [&str; 19] = [
    "__aenter__",
    "__aiter__",
    "__array__",
    "__await__",
    "__call__",
    "__contains__",
    "__dataclass_fields__",
    "__dict__",
    "__enter__",
    "__exit__",
    "__fspath__",
    "__get__",
    "__getitem__",
    "__iter__",
    "__len__",
    "__name__",
    "__next__",
    "__setitem__",
    "__wrapped__",
];

pub fn is_special(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__")
}

impl Body<'_, '_> {
    /// The operands are held.
    pub(super) fn access_by_name(
        &mut self,
        access: Access,
        object: Expr,
        name: (&str, Span),
        value: Option<Expr>,
    ) -> Expr {
        let span = name.1;
        match (access, value) {
            (Access::Require, _) => self.intercepted_value(object, name),
            (Access::Get | Access::Has, _) if self.is_c_symbol(object.ty, name.0) => {
                let found = self.c_symbol(object, name, true);
                let found = self.unless_attribute_error(found);
                if access == Access::Has { self.is_found(found) } else { found }
            }
            (Access::Has, _) if self.surely_has(object.ty, name.0) => Expr::bool(true, span),
            (Access::Get | Access::Has, _) => {
                let found = self.find(object.clone(), name, true);
                let found = self.or_else(found, |this| {
                    let key = this.constant_key(name.0, span);
                    this.last_resort(Access::Get, object, &key, span)
                });
                if access == Access::Has { self.is_found(found) } else { found }
            }
            (Access::GetOwn, _) => self.own_value(object, name),
            (Access::HasOwn, _) => {
                let found = self.own_value(object, name);
                self.is_found(found)
            }
            (_, Some(value)) => self.watching(|this| this.assign_by_name(access, object, name, value)).0,
            (_, None) => self.delete_by_name(access, object, name),
        }
    }

    /// Those that exist although reading them may not compile.
    fn surely_has(&mut self, ty: Ty, name: &str) -> bool {
        let class = match self.program.types[ty] {
            Type::Meta(class) => Some(class),
            Type::Generic(class) => Some(self.program.open_type(class)),
            _ => None,
        };
        let is_dataclass =
            self.program.is_record(class.unwrap_or(ty)) && !self.has_member(class.unwrap_or(ty), "_fields");
        let member = class.and_then(|class| self.find_member(class, name)).map(|found| found.member);
        OF_OBJECT.contains(&name)
            || matches!(member, Some(Member::Property(..)))
            || name == "__call__" && self.program.is_callable(ty)
            || name == "__dataclass_fields__" && is_dataclass
            || name == "__dict__"
                && (self.program.types.is_static(ty) || self.program.table_owner(ty).is_some())
    }

    /// The attribute or the missing value, without a call of `__getattr__`. Unless `catches`, a property's or a
    /// descriptor's own `AttributeError` goes on its way.
    pub(super) fn find(&mut self, object: Expr, name: (&str, Span), catches: bool) -> Expr {
        let (ty, span) = (object.ty, name.1);
        if let Some(value) = self.described_value(object.clone(), name) {
            return if catches { self.unless_attribute_error(value) } else { value };
        }
        // A class attribute that no body gives a value may not have been assigned yet.
        let class = self.program.denoted_type(ty);
        if self
            .class_value(class, name.0)
            .is_some_and(|it| self.decls.globals[it].is_rebound && self.decls.globals[it].value.is_none())
        {
            let stored = self.table_value(object.clone(), name.0, span);
            return self.or_else(stored, |this| {
                let value = if class == ty {
                    this.instance_attribute(object, name)
                } else {
                    this.builtin_attribute(object, name)
                };
                this.unless_attribute_error(value)
            });
        }
        let member =
            self.find_member(ty, name.0).filter(|found| !found.is_default || OF_OBJECT.contains(&name.0));
        let is_plain =
            self.program.types.is_static(ty) || self.program.is_function(self.program.unwrapped(ty));
        match member.map(|found| found.member).filter(|_| !is_plain) {
            Some(Member::Property(..)) => {
                let value = self.instance_attribute(object, name);
                if catches { self.unless_attribute_error(value) } else { value }
            }
            Some(Member::Field(_))
                if let Some(field) = self.find_field(ty, name.0)
                    && self.class_value(ty, name.0).is_none() =>
            {
                self.field_or_missing(object, field)
            }
            Some(Member::Value(_)) if self.find_field(ty, name.0).is_none() => {
                let shared = self.instance_attribute(object.clone(), name);
                self.unless_in_table(object, name, shared)
            }
            Some(_) => self.instance_attribute(object, name),
            None => {
                let stored = self.table_value(object.clone(), name.0, span);
                self.or_else(stored, |this| this.undeclared(object, name))
            }
        }
    }

    pub(super) fn field_or_missing(&mut self, object: Expr, field: crate::tree::FieldRef) -> Expr {
        if !self.program.field_decl(field).tracked {
            return self.read_field(object, field);
        }
        let (ty, missing) = (self.program.read_type(field), self.missing(object.span));
        let either = self.program.union(&[ty, missing.ty]);
        let is_set = object.clone().then_apply(Op::FieldIsSet(field), Ty::BOOL);
        Expr::choose(is_set, object.then_apply(Op::Field(field), ty).convert(either), missing, either)
    }

    /// What no class declares: an attribute of a module, a class or a function, or one that the compiler gives.
    fn undeclared(&mut self, object: Expr, (name, span): (&str, Span)) -> Expr {
        let ty = object.ty;
        let is_given = matches!(self.program.types[ty], Type::Module(_) | Type::Meta(_) | Type::Generic(_))
            || self.program.is_function(ty)
                && (FUNCTION_ATTRIBUTES.contains(&name) || name.starts_with("cache_"))
            || self.program.mixed_in_type(ty).is_some_and(|value| self.has_member(value, name))
            || self.program.is_hook(ty, Hook::Wrapper) && self.has_member(ty, name)
            || name == "__class__"
            || name == "__dict__" && self.program.table_owner(ty).is_some();
        if is_given {
            match self.attempt(|this| this.builtin_attribute(object, (name, span))) {
                Ok(value) => return value,
                Err(errors) if errors.iter().all(|error| error.code != Code::Unsupported) => {}
                Err(errors) => return self.report(errors[0].clone()),
            }
        }
        let is_own = self.program.is_own_class(ty)
            && self.program.ancestry(ty).into_iter().all(|base| self.program.is_own_class(base));
        let is_numeric =
            ["__int__", "__float__", "__index__"].contains(&name) && !self.program.types.is_number(ty);
        let is_in_doubt = if is_own {
            ["__module__", "__weakref__", "__slots__", "__annotations__"].contains(&name)
        } else {
            is_special(name) && !DEPENDABLE.contains(&name) && !is_numeric
        };
        match is_in_doubt || self.surely_has(ty, name) {
            // Among all that an `object` may be, this type may never turn up.
            true if self.frame.exact.is_some() => {
                let (object, text) = (self.placeholder(ty), self.text(name, span));
                self.missing(span).after(vec![self.check_compiled(object, text, &[name], false)])
            }
            true => self.unsupported(span, &format!("a lookup of `{name}` on `{}`", self.program.show(ty))),
            false => self.missing(span),
        }
    }
}
