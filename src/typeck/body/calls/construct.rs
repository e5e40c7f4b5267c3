//! Calling a class.

use super::arguments::Argument;
use super::select::Callee;
use crate::diagnostics::{Code, Span};
use crate::tree::types::{ClassId, Name, Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Hook, Member, Side};
use crate::typeck::program::Found;
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub fn construct(&mut self, ty: Ty, args: Vec<Expr>, span: Span) -> Expr {
        self.call_type(ty, args.into_iter().map(Argument::from).collect(), None, span)
    }

    /// The arguments of `ty` may be open.
    pub(super) fn call_type(
        &mut self,
        ty: Ty,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        if let Type::Scalar(number) = self.program.types[ty] {
            let plain = self.call_type(number, args, None, span);
            return self
                .per_member(plain, |_, it| if it.ty == number { it.then_apply(Op::Retype, ty) } else { it });
        }
        // `cls()` in a class method of a container's subclass says nothing of the items.
        let is_blank = self.program.types.parts(ty).first() == Some(&Ty::EMPTY)
            && self.program.is_own_class(ty)
            && self.is_permissive()
            && self.own_new(ty).is_none();
        let ty = self
            .program
            .types
            .class_of(ty)
            .filter(|_| is_blank)
            .map_or(ty, |class| self.program.open_type(class));
        if let (Type::Int(_), [only]) = (&self.program.types[ty], &mut args[..]) {
            self.check_argument(only, None);
            if only.value.constant_int().is_some_and(
                |number| matches!(self.program.types[ty], Type::Int(int) if int.range().contains(&number)),
            ) {
                return self.cast_number(only.value.last().clone(), ty).with_fixed_type();
            }
        }
        if self.program.flavor(ty) == Some(Flavor::TypedDict)
            && !args.is_empty()
            && args.iter().all(|arg| arg.name.is_some() && !arg.is_spread)
        {
            let entries = args.into_iter().map(|mut arg| {
                let key = self.text(&arg.name.clone().unwrap_or_default(), span);
                let wanted = self.typed_key(ty, &key);
                self.check_argument(&mut arg, wanted);
                (Some(key), arg.value)
            });
            let entries = entries.collect();
            return self.typed_dict(ty, entries, span);
        }
        let (new, is_value) = (
            self.own_new(ty),
            self.program.flavor(ty) != Some(Flavor::Enum) && self.program.mixed_in_field(ty).is_some(),
        );
        if new.is_some() || is_value {
            return self.construct_by_new(ty, new, args, span);
        }
        if let Some(Found { member: Member::Method(def), owner, .. }) = self.find_member(ty, "__new__")
            && owner == ty
        {
            return self.call_named(
                self.class_as_called(ty),
                Callee::new(def, Some(owner)),
                args,
                hint,
                span,
            );
        }
        let Some(class) = self
            .program
            .types
            .class_of(ty)
            .filter(|&class| self.decls.classes[class].flavor != Flavor::Mixin)
        else {
            self.check_arguments(&mut args);
            return self.error(
                Code::BadOperand,
                span,
                format!("`{}` cannot be called to make one", self.program.show(ty)),
            );
        };
        let ty = self.program.as_its_methods_need(ty).unwrap_or(ty);
        let mut abstract_methods = self.abstract_methods(ty, class);
        if !abstract_methods.is_empty() && self.is_expected("TypeError", span) {
            abstract_methods.sort();
            abstract_methods.dedup();
            let (name, plural) =
                (&self.decls.classes[class].name, if abstract_methods.len() > 1 { "s" } else { "" });
            let lacking =
                format!("an implementation for abstract method{plural} '{}'", abstract_methods.join("', '"));
            self.check_arguments(&mut args);
            let raise = self.raise_type_error(
                &format!("Can't instantiate abstract class {name} without {lacking}"),
                span,
            );
            return raise.after(args.into_iter().map(|arg| arg.value).collect());
        }
        if let Some(name) = abstract_methods.first() {
            let message =
                format!("`{}` is abstract: it does not define `{name}`", self.decls.classes[class].name);
            self.error(Code::BadOperand, span, message);
        }
        if let Some(Found { member: Member::Method(def), owner, .. }) = self.find_member(ty, "__init__") {
            let (callee, mut steps) =
                (Callee { makes: Some(ty), ..Callee::new(def, Some(owner)) }, Vec::new());
            // It keeps them too, for each thread's `__init__`.
            if self.program.derives_from(ty, Hook::ThreadLocal) {
                self.check_against(&callee, &mut args, None);
                args = self.hold_arguments(args, &mut steps);
            }
            return self.call_named(self.class_as_called(ty), callee, args, hint, span).after(steps);
        }
        if !args.is_empty() && !self.is_lenient(span) && !args.iter().all(|arg| arg.is_spread) {
            self.check_arguments(&mut args);
            return self.error(
                Code::BadArguments,
                span,
                format!("`{}()` takes no arguments", self.decls.classes[class].name),
            );
        }
        let expected = hint
            .iter()
            .flat_map(|&hint| self.program.types.members(hint))
            .collect::<Vec<_>>()
            .into_iter()
            .find_map(|option| self.program.specialize_subclass(class, option));
        let unsolved = vec![Some(Ty::EMPTY); self.decls.classes[class].params.len()];
        let ty = expected
            .filter(|_| self.program.types.is_open(ty))
            .unwrap_or_else(|| self.program.substitute(ty, &unsolved));
        let check = self.refuse_arguments(
            args,
            &format!("{}() takes no arguments", self.decls.classes[class].name),
            span,
        );
        Expr::apply(Op::New, [], ty, span).after(vec![check])
    }

    fn abstract_methods(&mut self, ty: Ty, class: ClassId) -> Vec<Name> {
        let classes = self.decls.lineage(class).flat_map(|class| self.decls.with_mixins(class));
        let declared = classes
            .filter(|&class| !self.decls.is_library(self.decls.classes[class].module))
            .flat_map(|class| self.decls.methods(class));
        let names: Vec<_> = declared
            .filter(|&def| self.decls.defs[def].is_abstract)
            .map(|def| self.decls.defs[def].name.clone())
            .collect();
        names.into_iter().filter(|name| {
            matches!(self.find_member(ty, name), Some(Found { member: Member::Method(def) | Member::Property(def, _), .. }) if self.decls.defs[def].is_abstract) }).collect()
    }

    /// An instance that is ready for `__init__`.
    pub(super) fn new_instance(
        &mut self,
        class: Ty,
        args: &[Argument<'a>],
        steps: &mut Vec<Expr>,
        span: Span,
    ) -> Expr {
        let made = self.hold(Expr::apply(Op::New, [], class, span), steps);
        let has_own_init = |this: &mut Self| matches!(this.find_member(class, "__init__"), Some(Found { member: Member::Method(def), .. }) if !this.decls.is_library(this.decls.defs[def].module));
        if has_own_init(self) {
            let is_exception = self.program.is_exception(class);
            steps.extend(if is_exception {
                Some(self.keep_arguments(&made, args, span))
            } else if self.program.derives_from(class, Hook::ThreadLocal) {
                let (prepare, args) =
                    (self.hook_value(Hook::PrepareLocal, span), [&[made.clone().into()], args].concat());
                Some(self.call_value(prepare, args, None, span))
            } else {
                self.prepare_base(&made, span)
            });
        }
        made
    }

    /// Gives an exception its `args`.
    pub(super) fn keep_arguments(&mut self, error: &Expr, args: &[Argument], span: Span) -> Expr {
        let positional: Vec<_> = args.iter().filter(|arg| arg.name.is_none()).cloned().collect();
        let positional = if positional.iter().any(|arg| arg.is_spread) {
            self.join_arguments(&positional, None)
        } else {
            self.tuple_of(positional.into_iter().map(|arg| arg.value).collect(), span)
        };
        self.library_method(error.clone(), "_set_args", vec![positional], span)
    }

    /// A container is empty, and fit for use, even if its subclass never calls `__init__` on it. A class that
    /// notes whether it `_is_initialized` looks after that itself.
    fn prepare_base(&mut self, made: &Expr, span: Span) -> Option<Expr> {
        let base =
            self.program.ancestry(made.ty).into_iter().find(|&base| !self.program.is_own_class(base))?;
        if self.program.has_member(Side::Library, base, "_is_initialized") {
            return None;
        }
        let Found { member: Member::Method(def), owner, .. } = self.find_member(base, "__init__")? else {
            return None;
        };
        let callee = Callee { receiver: Some(made.clone()), ..Callee::new(def, Some(owner)) };
        if self.can_call(&callee, &[]) {
            return Some(self.call_def(callee, Vec::new(), None, span));
        }
        let class = self.program.types.class_of(made.ty)?;
        let message = format!(
            "`{}` never calls the `__init__` of `{}`",
            self.decls.classes[class].name,
            self.program.runtime_name(base)
        );
        (!self.decls.lineage(class).any(|it| self.decls.mentions_attribute(it, "__init__"))).then(|| {
            self.error_with_hint(Code::BadDefinition, span, message, Some("add `super().__init__(...)`"))
        })
    }

    /// `dataclasses.replace` and a NamedTuple's `_replace`.
    pub(super) fn replace_fields(&mut self, record: Expr, changes: Vec<Argument<'a>>, span: Span) -> Expr {
        if !self
            .program
            .ancestry(record.ty)
            .into_iter()
            .any(|ty| matches!(self.program.flavor(ty), Some(Flavor::Dataclass | Flavor::NamedTuple)))
        {
            let message = format!("`replace()` needs a dataclass, not `{}`", self.program.show(record.ty));
            return if record.ty.is_void() { record } else { self.error(Code::BadArguments, span, message) };
        }
        if self.program.has_subclasses(record.ty) && !self.is_exact(&record) {
            let (mut changes, ty) = (changes, record.ty);
            self.check_arguments(&mut changes);
            return self.dispatch(record, crate::typeck::program::Action::Replace, changes, ty, span);
        }
        let mut steps = Vec::new();
        let record = self.hold(record, &mut steps);
        let has_spread = changes.iter().any(|arg| arg.is_spread);
        let (mut args, changes) = if has_spread {
            (Vec::new(), self.hold_arguments(changes, &mut steps))
        } else {
            (changes, Vec::new())
        };
        for field in self.program.record_fields(record.ty, "init") {
            let name = Some(self.program.field_decl(field).name.clone());
            if !args.iter().any(|arg| arg.name == name) {
                args.push(Argument { name, ..self.read_field(record.clone(), field).into() });
            }
        }
        if has_spread {
            // As in the library, a change takes the place of the field before it.
            args.extend(changes);
            let Some(joined) = self.as_library(|this| this.gather(args, "replace", &mut steps)) else {
                return Expr::error(span);
            };
            args = joined;
        }
        self.call_type(record.ty, args, None, span).after(steps)
    }

    pub fn type_value(&mut self, ty: Ty, span: Span) -> Expr {
        Expr::zero(if ty == Ty::ERROR { ty } else { self.program.types.intern(Type::Meta(ty)) }, span)
    }
}
