//! The built-in functions that need the compiler.

use ruff_python_ast as ast;

use super::arguments::Argument;
use crate::diagnostics::{Code, Span};
use crate::tree::special::{Group, Special};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::Hook;
use crate::typeck::program::Action;
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub(super) fn call_special(
        &mut self,
        special: Special,
        node: &'a ast::ExprCall,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
    ) -> Expr {
        let span = self.span(node);
        match (special, &node.arguments.args[..]) {
            (
                Special::GetAttr | Special::HasAttr | Special::SetAttr | Special::DelAttr | Special::Vars,
                _,
            ) => self.call_reflective(special, args, hint, span),
            (Special::IsInstance, [_, _]) => {
                let (before, test) = (self.flow(), self.instance_test(node));
                self.rejoin(test, &before)
            }
            (Special::Type, [value]) => {
                let value = self.expr(value, None);
                self.type_of_value(value)
            }
            (Special::IsSubclass, [class, base]) => {
                let (class, base) = (self.expr(class, None), self.expr(base, None));
                self.subclass_test(class, base, span)
            }
            (Special::Cast, [kind, value]) => {
                let ty = self.annotation(kind);
                let value = self.expr(value, Some(ty));
                // A decorator says that its wrapper is the function that it was given, or gives what that does.
                let is_wrapper = self.program.is_function(self.program.unwrapped(ty))
                    && !self.program.types.is_dynamic(ty)
                    || self.program.is_open_callable(ty);
                if is_wrapper && self.program.is_callable(value.ty) || self.program.is_left_to_infer(ty) {
                    value
                } else {
                    self.cast(value, ty)
                }
            }
            (Special::Replace, [record]) => {
                let record = self.expr(record, None);
                self.replace_fields(record, args.split_off(1), span)
            }
            (Special::AttrGetter, [_, ..]) => self.attribute_getter(args, span),
            (Special::MethodCaller, [first, ..]) if !first.is_starred_expr() => {
                let name = args.remove(0);
                args.insert(0, self.attribute_getter(vec![name], span).into());
                let class = self.hook_value(Hook::MethodCaller, span);
                self.call_value(class, args, None, span)
            }
            (Special::Type, [_, _, _]) => Expr::error(span),
            (Special::Unsupported | Special::Super, _) | (Special::DataFrame | Special::Array, _) => {
                let text =
                    &self.decls.sources.file(span.file).text[ruff_text_size::Ranged::range(&*node.func)];
                self.unsupported(span, &format!("this use of `{text}`"))
            }
            (
                Special::Type
                | Special::AttrGetter
                | Special::MethodCaller
                | Special::IsInstance
                | Special::IsSubclass
                | Special::Cast
                | Special::Replace,
                _,
            ) => self.error(
                Code::BadArguments,
                span,
                format!("`{}()` is given the wrong number of arguments", special.name()),
            ),
            _ if special.group() == Group::Annotation => {
                let ty = self.annotating(|this| this.special_type(special, None, span));
                if ty == Ty::ERROR { Expr::error(span) } else { self.call_type(ty, args, hint, span) }
            }
            (Special::NamedTuple | Special::TypedDict, _) => {
                let hint = "assign the call to a name, and give it a literal name and valid literal fields";
                self.error_with_hint(Code::Unsupported, span, "postc cannot compile this class", Some(hint))
            }
            _ if matches!(special.group(), Group::Declaration | Group::Marker) => {
                self.error(Code::BadDefinition, span, format!("`{}()` cannot be used here", special.name()))
            }
            _ => {
                self.check_arguments(&mut args);
                let values: Vec<_> = args.into_iter().map(|arg| arg.value).collect();
                if values.iter().any(|value| value.ty == Ty::ERROR) {
                    return Expr::error(span);
                }
                let result = match special.group() {
                    Group::Question => self.answer(special, &values, span),
                    Group::Arrays => self.arrays.intrinsic(self, special, values, span),
                    Group::CTypes => self.c_intrinsic(special, values, span),
                    Group::Generators => self.generator_intrinsic(special, values, span),
                    Group::Machine => self.machine_operation(special, values, span),
                    _ => self.intrinsic(special, values, span),
                };
                result.unwrap_or_else(|| {
                    self.error(
                        Code::BadArguments,
                        span,
                        format!("`{}()` cannot take these arguments", special.name()),
                    )
                })
            }
        }
    }

    /// Constant names are part of its type, so each attribute keeps its own.
    fn attribute_getter(&mut self, mut args: Vec<Argument<'a>>, span: Span) -> Expr {
        self.check_arguments(&mut args);
        let keyword = |arg: &Argument| Some(Type::Keyword(arg.value.constant_str()?.into()));
        let Some(names) = args.iter().map(keyword).collect::<Option<Vec<_>>>() else {
            let class = self.hook_value(Hook::ComputedGetter, span);
            return self.call_value(class, args, None, span);
        };
        let names: Vec<_> = names.into_iter().map(|name| self.program.types.intern(name)).collect();
        let names = self.program.types.tuple(names);
        let getter = self.program.hook_type(Hook::AttributeGetter, &[names]);
        self.construct(getter, Vec::new(), span)
    }

    /// `typing.cast`. CPython trusts it; we check it where we can, since a wrong one would read garbage.
    fn cast(&mut self, value: Expr, ty: Ty) -> Expr {
        let ty = if self.keeps_classes() { self.program.kept(value.ty, ty) } else { ty };
        let is_narrowing = self.program.types.is_dynamic(value.ty) && !self.program.types.is_dynamic(ty)
            || self.program.is_subtype(ty, value.ty);
        if is_narrowing { self.narrow_checked(value, ty).convert(ty) } else { self.coerce(value, ty) }
    }

    pub fn is_polymorphic(&self, value: &Expr) -> bool {
        self.program.types.is_boxing(value.ty)
            || self.program.has_subclasses(value.ty) && !self.is_exact(value)
    }

    /// `type(value)`.
    pub fn type_of_value(&mut self, value: Expr) -> Expr {
        let span = value.span;
        self.per_member(value, |this, member| {
            if this.program.is_hook(member.ty, Hook::PyObject) && !this.dialect().wraps_python {
                return this.library_method(member, "_type", Vec::new(), span);
            }
            // An array's length is part of its class.
            if [Hook::CArray, Hook::CPointer].iter().any(|&hook| this.program.is_hook(member.ty, hook)) {
                return this.library_method(member, "_type", Vec::new(), span);
            }
            if this.is_polymorphic(&member) {
                let base = if this.program.types.is_boxing(member.ty) { Ty::OBJECT } else { member.ty };
                let result = this.program.types.intern(Type::SubclassOf(base));
                return this.dispatch(member, Action::TypeOf, Vec::new(), result, span);
            }
            this.class_of_exact(member.ty, span).after(vec![member])
        })
    }

    /// `type(value).__name__`, which needs no class as a value.
    pub fn type_name(&mut self, value: Expr) -> Expr {
        let (span, text) = (value.span, self.program.hook_type(Hook::Str, &[]));
        self.per_member(value, |this, member| {
            if member.ty.is_top() {
                let mut steps = Vec::new();
                let member = this.hold(member, &mut steps);
                let is_none = this.split_none(&member).test;
                Expr::choose(
                    is_none,
                    this.text("NoneType", span),
                    member.then_apply(Op::TypeName, text),
                    text,
                )
                .after(steps)
            } else if this.is_polymorphic(&member) {
                member.then_apply(Op::TypeName, text)
            } else {
                this.text(&this.program.runtime_name(member.ty), span).after(vec![member])
            }
        })
    }

    pub(super) fn subclass_test(&mut self, class: Expr, base: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let [class, base] = [class, base].map(|operand| self.hold(operand, &mut steps));
        let test = self.per_member(class, |this, class| match this.program.types[class.ty] {
            Type::SubclassOf(_) => {
                this.dispatch(class, Action::IsSubclass, vec![base.clone().into()], Ty::BOOL, span)
            }
            Type::Meta(ty) => this.derives_from(ty, base.clone(), span),
            Type::Generic(class) => {
                let ty =
                    this.program.class_type(class, &vec![Ty::EMPTY; this.decls.classes[class].params.len()]);
                this.derives_from(ty, base.clone(), span)
            }
            Type::Error => class,
            _ if this.program.is_hook(class.ty, Hook::PyObject) => {
                this.library_method(class, "_is_subclass", vec![base.clone()], span)
            }
            _ => this.error(Code::BadArguments, span, "`issubclass()` needs a class"),
        });
        test.after(steps)
    }

    /// `base` is held.
    fn derives_from(&mut self, ty: Ty, base: Expr, span: Span) -> Expr {
        self.per_member(base, |this, base| match this.program.types[base.ty] {
            Type::SubclassOf(_) => {
                let class = this.type_value(ty, span);
                this.dispatch(base, Action::HasSubclass, vec![class.into()], Ty::BOOL, span)
            }
            Type::Tuple(_) => {
                let mut steps = Vec::new();
                let bases = this.tuple_items(base, &mut steps).into_iter();
                let tests: Vec<_> = bases.map(|base| this.derives_from(ty, base, span)).collect();
                tests.into_iter().fold(Expr::bool(false, span), Expr::or).after(steps)
            }
            Type::Meta(_) | Type::Generic(_) | Type::Error => {
                let instance = this.temporary(ty);
                let outer = this.frame.exact.replace(instance);
                let test = this.split_instance(&Expr::new(Kind::Local(instance), ty, span), &base).test;
                this.frame.exact = outer;
                Expr::bool(test.known_truth() == Some(true), span)
            }
            _ if this.program.is_hook(base.ty, Hook::PyObject) => {
                let class = this.type_value(ty, span);
                let class = this.coerce(class, base.ty);
                this.library_method(class, "_is_subclass", vec![base], span)
            }
            _ => this.unsupported(span, &format!("`issubclass()` with `{}`", this.program.show(base.ty))),
        })
    }

    /// `isinstance` with a class that is known only at run time.
    pub fn dispatch_instance_test(&mut self, class: Expr, value: Expr) -> Expr {
        let span = value.span;
        if self.program.types.is_union(class.ty) {
            return self.per_member(class, |this, class| this.split_instance(&value, &class).test);
        }
        self.dispatch(class, Action::HasInstance, vec![value.into()], Ty::BOOL, span)
    }
}
