//! Operations that only some of a value's possible types have. As under CPython, the rest raise when they turn up.

use super::Split;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::program::{Nested, Source};

/// Python looks for these in the class, so the attributes that an object is given do not count.
const CONTAINER_METHODS: [&str; 6] =
    ["__iter__", "__next__", "__advance__", "__getitem__", "__setitem__", "__contains__"];

impl Body<'_, '_> {
    /// Whether this is code of the default dialect. What only asks whether an operation exists never is.
    pub fn is_permissive(&self) -> bool {
        self.decls.is_permissive(self.scope().module)
            && !matches!(self.source(), None | Some(Source::Question(_)))
    }

    /// Whether the types here come from calls, so that a line which cannot run may well not suit them.
    pub fn is_duck_typed(&self) -> bool {
        let def = self.frame.instance.and_then(|own| self.program.instances[own].def);
        self.is_permissive()
            && (self.scope().has_implicit_types()
                || def.is_some_and(|def| self.decls.defs[def].infers_result))
    }

    /// Whether this is code that a type checker would pass over: a script's top level, or a function with no annotations.
    pub fn is_unannotated(&self) -> bool {
        let def = self.frame.instance.and_then(|own| self.program.instances[own].def);
        let code = match self.source() {
            Some(Source::Closure(call))
                if def.is_none()
                    && let Nested::Generator { node, .. } = self.program.closure(call.closure).code =>
            {
                node.0.range
            }
            _ => return self.is_duck_typed() || self.is_permissive() && self.frame.is_top_level,
        };
        let mut around = self.decls.defs.values().filter(|it| {
            it.module == self.scope().module && it.node.is_some_and(|node| node.range.contains_range(code))
        });
        self.is_permissive() && around.all(|it| it.infers_result || it.infers_params())
    }

    /// Whether a `None` in a value of this type is left for the run time to find.
    pub fn checks_none(&self, ty: Ty) -> bool {
        if ty == Ty::NONE {
            self.is_duck_typed()
        } else {
            self.program.none_hint(ty).is_some() && self.is_permissive()
        }
    }

    /// A value that is not `None`, for an operation on which `None` is a `TypeError` with this message.
    pub fn unless_none(&mut self, value: Expr, problem: &str) -> Expr {
        let present = self.program.without(value.ty, Ty::NONE);
        self.narrowed_or_raise(value, present, problem)
    }

    /// A value as those of its members that have one of these methods.
    pub fn having_method(&mut self, value: Expr, methods: &[&str], problem: &str) -> Expr {
        let value = self.unless_lacking(value, methods, problem);
        if !self.program.types.is_union(value.ty) && value.ty != Ty::NONE {
            return value;
        }
        let mut members = self.program.types.members(value.ty);
        members.retain(|&member| methods.iter().any(|name| self.may_have(member, name)));
        let kept = self.program.union(&members);
        self.narrowed_or_raise(value, kept, problem)
    }

    /// Raises for a value that has none of these methods, if the program may mean that.
    pub fn unless_lacking(&mut self, value: Expr, methods: &[&str], problem: &str) -> Expr {
        let (ty, span) = (value.ty, value.span);
        if !self.is_permissive() || self.program.types.is_union(ty) || self.family(ty).is_none() {
            return value;
        }
        let has = |name: &&str| self.has_member(ty, name) || self.is_overridden(ty, name);
        if methods.iter().any(has) || !self.may_fail("TypeError", span) {
            return value;
        }
        let problem = problem.replace("{}", &self.program.runtime_name(ty));
        self.raise_type_error(&problem, span).after(vec![value])
    }

    /// A container as those of its members that a text can index.
    pub(super) fn taking_key(&mut self, container: Expr, key: &[Expr]) -> Expr {
        if !self.program.types.is_union(container.ty)
            || !matches!(key, [key] if self.program.is_hook(key.ty, Hook::Str))
        {
            return container;
        }
        let mut members = self.program.types.members(container.ty);
        members.retain(|&member| self.program.is_own_class(member) || self.may_have(member, "keys"));
        let kept = self.program.union(&members);
        self.narrowed_or_raise(container, kept, "{} indices must be integers or slices, not str")
    }

    pub fn iterable(&mut self, value: Expr, problem: &str) -> Expr {
        self.having_method(
            value,
            &["__iter__", "__next__", "__advance__", "__getitem__", "__contains__"],
            problem,
        )
    }

    /// A value as some of its members. Any other is a `TypeError`, whose message has its class's name in place of `{}`.
    pub fn narrowed_or_raise(&mut self, value: Expr, kept: Ty, problem: &str) -> Expr {
        let is_deferred = if kept == Ty::NEVER {
            self.checks_none(value.ty) && value.ty == Ty::NONE
        } else {
            self.is_permissive()
        };
        if kept == value.ty || !is_deferred {
            return value;
        }
        let (mut steps, span) = (Vec::new(), value.span);
        let value = self.hold(value, &mut steps);
        for member in self.program.types.members(value.ty) {
            if !self.program.types.has_member(kept, member) {
                let raise =
                    self.raise_type_error(&problem.replace("{}", &self.program.runtime_name(member)), span);
                if kept == Ty::NEVER {
                    return raise.after(steps);
                }
                steps.push(Expr::when(value.clone().then_apply(Op::Holds(member), Ty::BOOL), raise));
            }
        }
        value.convert(kept).after(steps)
    }

    /// A value as those of its members and subclasses that have an attribute. It is unchanged if none has.
    pub fn having(&mut self, value: Expr, name: &str) -> Expr {
        let value = self.thread_storage(value, Some(name));
        let takes_any = self.program.derives_from(value.ty, Hook::SimpleNamespace);
        if !self.is_permissive() || value.ty.is_void() || takes_any || self.may_have(value.ty, name) {
            return value;
        }
        let mut kept = Vec::new();
        for member in self.program.types.members(value.ty) {
            if self.may_have(member, name) {
                kept.push(member);
            } else {
                let subclasses = self.program.subclass_types(member);
                kept.extend(subclasses.into_iter().filter(|&subclass| self.has_member(subclass, name)));
            }
        }
        let kept = self.program.union(&kept);
        let is_expected = self.checks_none(value.ty) && value.ty == Ty::NONE
            || self.compares_operand()
            || kept == Ty::NEVER && self.may_lack_attribute(&value, name);
        if kept == value.ty || kept == Ty::NEVER && !is_expected {
            return value;
        }
        let (mut steps, span) = (Vec::new(), value.span);
        let (value, name) = (self.hold(value, &mut steps), self.text(name, span));
        let raise = self.call_hook(Hook::RaiseUnsetAttribute, vec![value.clone(), name], span);
        if kept == Ty::NEVER {
            return raise.after(steps);
        }
        let split = self.split_members(&value, |this, member| {
            let (ty, mut test) = (member.ty, Expr::bool(this.program.is_subtype(member.ty, kept), span));
            for subclass in this.program.types.members(kept) {
                if subclass != ty && this.program.is_subtype(subclass, ty) {
                    test = test.or(this.split_type(member.clone(), subclass).test);
                }
            }
            Split { test, yes: ty, no: ty }
        });
        steps.push(Expr::when(split.test.negated(), raise));
        value.convert(kept).after(steps)
    }

    fn may_lack_attribute(&mut self, value: &Expr, name: &str) -> bool {
        // CPython would store it in the object's `__dict__`.
        let may_be_added = self.decls.reflection.assigned.contains(name)
            && self.program.types.class_of(value.ty).is_some_and(|class| self.decls.has_instance_dict(class));
        !name.ends_with("__") && !may_be_added && self.may_lack(value.ty, "AttributeError", value.span)
    }

    /// An `__eq__` with no annotation is compiled for whatever shares a container with its object.
    fn compares_operand(&self) -> bool {
        let def = self.frame.instance.and_then(|own| self.program.instances[own].def);
        def.is_some_and(|def| matches!(&*self.decls.defs[def].name, "__eq__" | "__ne__"))
            && self.is_duck_typed()
    }

    /// `false` only where the attribute is sure to be missing.
    fn may_have(&mut self, ty: Ty, name: &str) -> bool {
        match self.program.types[ty] {
            Type::Union(_) => false,
            Type::None | Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tuple(_) | Type::Class(..) => {
                self.has_member(ty, name)
                    || matches!(name, "__class__" | "__dict__" | "_replace")
                    || !CONTAINER_METHODS.contains(&name) && self.is_intercepted(ty, name)
                    || self.program.is_any(ty)
                    || self.program.types.is_array(ty)
                    || self.program.mixed_in_type(ty).is_some()
                    || self.program.is_exception(ty) && self.decls.has_extensions()
            }
            Type::Function(..) | Type::Closure(_) | Type::Bound(..) | Type::Callable(..) => {
                !CONTAINER_METHODS.contains(&name)
            }
            _ => true,
        }
    }
}
