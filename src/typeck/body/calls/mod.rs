//! Calls: what is called, which overload and type arguments, and the code for it.

mod allocate;
mod any_arguments;
mod arguments;
mod binding;
mod built_in_bases;
mod builtins;
mod construct;
mod descriptions;
mod dispatch;
mod emit;
mod foreign;
mod implicit;
mod inherited;
mod intrinsics;
mod lenient;
mod machine;
mod mentions;
mod questions;
mod reflection;
mod regex_groups;
mod select;
mod single_dispatch;
mod spreads;
mod struct_format;

use ruff_python_ast as ast;

pub use arguments::{Argument, pair};
pub use select::{ATTRIBUTE, Callee};

use crate::diagnostics::{Code, Span};
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{DefKind, Flavor, Hook, Member, Side, Symbol};
use crate::typeck::program::{Action, Annotation, Found, Question, Use};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub fn call(&mut self, node: &'a ast::ExprCall, hint: Option<Ty>) -> Expr {
        let spreads = node.arguments.args.iter().any(ast::Expr::is_starred_expr)
            || node.arguments.keywords.iter().any(|keyword| keyword.arg.is_none());
        if spreads && self.side() == Side::Program {
            self.leniently(self.span(node), |this| this.written_call(node, hint))
        } else {
            self.written_call(node, hint)
        }
    }

    fn written_call(&mut self, node: &'a ast::ExprCall, hint: Option<Ty>) -> Expr {
        if let Some(power) = self.power_call(node) {
            return power;
        }
        let span = self.span(node);
        let mut args = self.arguments(&node.arguments);
        if !args.iter().any(|arg| arg.is_spread)
            && let Some(cast) = self.arrays.call_cast(self, node, &mut args)
        {
            return cast;
        }
        if let Some(method) =
            node.func.as_attribute_expr().filter(|it| &it.attr == "__new__" && self.side() == Side::Program)
        {
            return self.call_new(&method.value, args, span);
        }
        match self.path(&node.func) {
            Some(Symbol::Special(special)) => return self.call_special(special, node, args, hint),
            Some(Symbol::Foreign(module, name)) => {
                return self.call_foreign(module, &name, &node.func, args, span);
            }
            Some(Symbol::Def(def))
                if self.decls.defs[def].name.starts_with('_')
                    && self.program.semantics.is_standard
                    && self.side() == Side::Program
                    && self.decls.defs[def].module != self.scope().module =>
            {
                let (name, module) =
                    (&self.decls.defs[def].name, &self.decls.modules.table[self.decls.defs[def].module].name);
                let message = format!("`{name}` is private to `{module}`");
                let hint = "drop the leading underscore to call it from another module";
                self.error_with_hint(Code::PrivateCall, self.span(&*node.func), message, Some(hint));
            }
            _ => {}
        }
        if let (ast::Expr::Attribute(method), None) = (&*node.func, self.path(&node.func))
            && self.narrowed_place(&node.func).is_none()
        {
            if method
                .value
                .as_call_expr()
                .is_some_and(|call| self.special(&call.func) == Some(Special::Super))
            {
                return self.call_inherited(method, args, hint, span);
            }
            let receiver = self.expr(&method.value, None);
            return self.call_method(receiver, (&method.attr, self.span(&method.attr)), args, hint, span);
        }
        let before = self.diagnostics.len();
        let callee = self.expr(&node.func, None);
        if let (ast::Expr::Name(_), Some(error)) = (&*node.func, self.diagnostics.get_mut(before))
            && error.code == Code::UndefinedName
        {
            error.code = Code::UnresolvedCall;
        }
        self.call_value(callee, args, hint, span)
    }

    pub fn call_value(
        &mut self,
        callee: Expr,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let callee = self.unless_none(callee, "'NoneType' object is not callable");
        let call = match self.program.types[callee.ty].clone() {
            _ if callee.ty.is_void() => return self.void_call(callee, args),
            Type::Function(def, Some(owner))
                if self.decls.defs[def].takes_receiver()
                    && args.first().is_some_and(|arg| arg.is_spread && arg.name.is_none()) =>
            {
                self.call_on_first_item(callee.clone(), owner, args, hint, span)
            }
            Type::Function(def, Some(owner))
                if self.decls.defs[def].takes_receiver()
                    && args.first().is_some_and(|arg| arg.name.is_none()) =>
            {
                self.check_argument(&mut args[0], None);
                let receiver = args.remove(0).value;
                let class = self.program.types.class_of(owner).filter(|_| self.program.types.is_open(owner));
                if let Some(class) = class.filter(|_| self.program.types.is_union(receiver.ty)) {
                    let mut steps = Vec::new();
                    let receiver = self.hold(receiver, &mut steps);
                    let args = self.hold_arguments(args, &mut steps);
                    return self
                        .per_member(receiver, |this, member| {
                            if this.program.ancestor(member.ty, class).is_none() {
                                let problem = format!(
                                    "descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
                                    this.decls.defs[def].name,
                                    this.decls.classes[class].name,
                                    this.program.runtime_name(member.ty)
                                );
                                return this.raise_type_error(&problem, span);
                            }
                            this.call_value(
                                callee.clone(),
                                [vec![member.into()], args.clone()].concat(),
                                hint,
                                span,
                            )
                        })
                        .after(steps);
                }
                let mut members = self.program.types.members(receiver.ty);
                members.retain(|&member| {
                    self.program.types.is_open(owner) || self.program.fit_type(member, owner).is_some()
                });
                let (kept, name) = (self.program.union(&members), &self.decls.defs[def].name);
                let problem = format!(
                    "descriptor '{name}' for '{}' objects doesn't apply to a '{{}}' object",
                    self.program.runtime_name(owner)
                );
                let receiver = self.narrowed_or_raise(receiver, kept, &problem);

                let owner =
                    class.and_then(|class| self.program.ancestor(receiver.ty, class)).unwrap_or(owner);
                self.call_def(
                    Callee { receiver: Some(receiver), ..Callee::new(def, Some(owner)) },
                    args,
                    hint,
                    span,
                )
            }
            Type::Function(def, _)
                if self.decls.defs[def].kind == DefKind::ClassMethod
                    && !self.program.is_bound_to_class(def) =>
            {
                self.call_with_class(def, args, hint, span)
            }
            function @ Type::Function(def, owner) => {
                self.call_named(function, Callee::new(def, owner), args, hint, span)
            }
            Type::Meta(ty) => {
                self.find_prototyped_symbol(ty, &mut args);
                self.call_type(ty, args, hint, span)
            }
            Type::Generic(class) => {
                let open = self.program.open_type(class);
                self.call_type(open, args, hint, span)
            }
            Type::Closure(id) if let Some(def) = self.program.closure(id).def() => {
                let callee = Callee { receiver: Some(callee), closure: Some(id), ..Callee::new(def, None) };
                return self.call_def(callee, args, hint, span);
            }
            Type::Bound(receiver, name) => {
                let receiver = callee.then_apply(Op::Retype, receiver);
                return self.call_bound(receiver, &name, args, hint, span);
            }
            Type::Callable(params, result) => return self.call_callable(callee, &params, result, args, span),
            Type::SubclassOf(result) => {
                self.check_arguments(&mut args);
                return self.dispatch(callee, Action::Invoke, args, result, span);
            }
            Type::Union(members) if !members.contains(&Ty::NONE) => {
                return self.call_union(callee, args, hint, span);
            }
            Type::Special(Special::Vars) => self.call_reflective(Special::Vars, args, hint, span),
            _ if callee.ty == Ty::ANY => return self.call_any(callee, Use::Invoke, args, Ty::ANY, span),
            _ if self.program.is_hook(callee.ty, Hook::PyObject) => {
                return self.call_python(callee, args, span);
            }
            _ if self.has_member(callee.ty, "__call__") => {
                return self.call_method(callee, ("__call__", span), args, hint, span);
            }
            _ if self.may_lack(callee.ty, "TypeError", span) => {
                self.check_arguments(&mut args);
                let message = format!("'{}' object is not callable", self.program.runtime_name(callee.ty));
                self.raise_type_error(&message, span).after(args.into_iter().map(|arg| arg.value).collect())
            }
            _ => {
                let message = format!("`{}` cannot be called", self.program.show(callee.ty));
                let hint = self.program.none_hint(callee.ty);
                let error = self.error_with_hint(Code::BadOperand, callee.span, message, hint);
                return self.void_call(error, args);
            }
        };
        call.after(vec![callee])
    }

    /// The arguments are still checked, for errors of their own.
    fn void_call(&mut self, callee: Expr, mut args: Vec<Argument<'a>>) -> Expr {
        self.check_arguments(&mut args);
        callee
    }

    fn call_callable(
        &mut self,
        callee: Expr,
        params: &[Ty],
        result: Ty,
        mut args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        let is_plain =
            args.len() == params.len() && args.iter().all(|arg| arg.name.is_none() && !arg.is_spread);
        if self.program.is_open_callable(callee.ty)
            || self.is_lenient(span)
                && (!is_plain
                    || args
                        .iter()
                        .zip(params)
                        .any(|(arg, &param)| arg.source.is_none() && self.fit(&arg.value, param).is_none()))
            || args.iter().any(|arg| arg.is_spread)
        {
            self.check_arguments(&mut args);
            let result = if result == self.program.auto() { Ty::UNKNOWN } else { result };
            return self.dispatch(callee, Action::Try, args, result, span);
        }
        if !is_plain {
            let message =
                format!("`{}` takes {} positional arguments", self.program.show(callee.ty), params.len());
            return self.error(Code::BadArguments, span, message);
        }
        for (arg, &param) in args.iter_mut().zip(params) {
            self.check_argument(arg, Some(param));
            let value = std::mem::replace(&mut arg.value, Expr::none(span));
            let annotation = Annotation { ty: param, converts: !self.program.keeps_classes(self.numerics) };
            arg.value = self.admitted(value, annotation);
        }
        self.dispatch(callee, Action::Invoke, args, result, span)
    }

    pub fn method(&mut self, receiver: Expr, name: &str, args: Vec<Expr>, span: Span) -> Expr {
        self.call_method(receiver, (name, span), args.into_iter().map(Argument::from).collect(), None, span)
    }

    /// Calls a method that may be private to the library.
    pub fn library_method(&mut self, receiver: Expr, name: &str, args: Vec<Expr>, span: Span) -> Expr {
        self.as_library(|this| this.method(receiver, name, args, span))
    }

    pub fn as_library<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.in_scope(self.decls.library_scope(), true, work)
    }

    pub fn hook_value(&mut self, hook: Hook, span: Span) -> Expr {
        let symbol = self.decls.hook(hook);
        assert!(symbol != Symbol::Broken, "the standard library defines no hook `{}`", hook.name());
        self.symbol_value(&symbol, span)
    }

    pub fn call_hook(&mut self, hook: Hook, args: Vec<Expr>, span: Span) -> Expr {
        let callee = self.hook_value(hook, span);
        self.call_value(callee, args.into_iter().map(Argument::from).collect(), None, span)
    }

    pub fn raise_type_error(&mut self, message: &str, span: Span) -> Expr {
        let message = self.text(message, span);
        self.call_hook(Hook::RaiseTypeError, vec![message], span)
    }

    pub fn call_method(
        &mut self,
        receiver: Expr,
        name: (&str, Span),
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        if receiver.ty.is_void() {
            return self.void_call(receiver, args);
        }
        let receiver = self.answered_for(receiver, name.0);
        let receiver = self.arrays.receiver(self, receiver, name.0);
        let mut receiver = self.having(receiver, name.0);
        if receiver.ty.is_void() {
            return self.void_call(receiver, args);
        }
        if self.program.types.is_union(receiver.ty) {
            let mut steps = Vec::new();
            let (whole, receiver) = (receiver.ty, self.hold(receiver, &mut steps));
            if self.program.types.members(whole).contains(&Ty::NONE) && !self.has_member(Ty::NONE, name.0) {
                let error = self.no_attribute(whole, name);
                return self.void_call(error, args);
            }
            let args = self.hold_arguments(args, &mut steps);
            let outer = self.frame.call_on_union.replace(span);
            let call = self.per_member(receiver, |this, member| {
                this.call_method(member, name, args.clone(), hint, span)
            });
            self.frame.call_on_union = outer;
            return call.after(steps);
        }
        let is_for_value = self.side() == Side::Program && !name.0.starts_with("__");
        if receiver.ty == Ty::ANY && (is_for_value || !self.has_member(Ty::ANY, name.0)) {
            return self.call_any(receiver, Use::Call(name.0.into()), args, Ty::ANY, span);
        }
        if let Some(value) = self.keyword_lookup(&receiver, name.0, &mut args, span) {
            return value;
        }
        if self.program.flavor(receiver.ty) == Some(Flavor::TypedDict)
            && matches!(name.0, "copy" | "get" | "pop" | "setdefault")
        {
            return self.typed_dict_method(receiver, name, args, span);
        }
        if let Some(def) = self.arrays.method(self, &mut receiver, name.0, hint) {
            let args = [receiver.into()].into_iter().chain(args).collect();
            return self.call_def(Callee::new(def, None), args, hint, span);
        }
        if name.0 == "__call__" && self.program.is_function(receiver.ty) {
            return self.call_value(receiver, args, hint, span);
        }
        if self.program.types[receiver.ty] == Type::Meta(Ty::OBJECT)
            && let Some(call) = self.call_on_object(name.0, args.clone(), span)
        {
            return call;
        }
        if let (Type::Meta(class), "__subclasses__", []) =
            (self.program.types[receiver.ty].clone(), name.0, &args[..])
            && let Some(list) = self.subclasses_of(class, hint, span)
        {
            return list.after(vec![receiver]);
        }
        let is_python = self.program.is_hook(receiver.ty, Hook::PyObject)
            && !self.dialect().wraps_python
            && !name.0.starts_with("__");
        let is_class =
            matches!(self.program.types[receiver.ty], Type::Meta(_) | Type::Generic(_) | Type::SubclassOf(_));
        match self.find_member(receiver.ty, name.0).filter(|_| !is_python) {
            Some(found @ Found { member: Member::Method(_), .. })
                if !is_class || self.dialect().defines_builtins && name.0.starts_with("__") =>
            {
                self.call_found(receiver, found, name.0, args, hint, span)
            }
            _ if let Type::SubclassOf(class) = self.program.types[receiver.ty] => {
                self.call_on_subclass(receiver, class, name, args, span)
            }
            _ if name.0 == "_replace" && self.program.flavor(receiver.ty) == Some(Flavor::NamedTuple) => {
                self.replace_fields(receiver, args, span)
            }
            None if !is_class
                && !is_python
                && self.program.mixed_in_type(receiver.ty).is_some()
                && self.find_field(receiver.ty, name.0).is_none() =>
            {
                let value = self.as_mixed_in(receiver);
                self.call_method(value, name, args, hint, span)
            }
            None if let Some(subclasses) = self.subclasses_having(receiver.ty, name.0) => {
                let receiver = self.as_subclass(receiver, subclasses, name);
                self.call_method(receiver, name, args, hint, span)
            }
            _ => {
                let callee = self.attribute(receiver, name);
                self.call_value(callee, args, hint, span)
            }
        }
    }

    /// The library cannot name a private method of the program's, but may be given one to call.
    fn call_bound(
        &mut self,
        receiver: Expr,
        name: &str,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let is_private = name.starts_with('_') && !name.ends_with('_');
        if is_private && self.side() == Side::Library && self.program.defines_own(receiver.ty, name) {
            self.check_arguments(&mut args);
            return self.as_program(|this| this.call_method(receiver, (name, span), args, hint, span));
        }
        self.call_method(receiver, (name, span), args, hint, span)
    }

    fn call_on_subclass(
        &mut self,
        receiver: Expr,
        class: Ty,
        name: (&str, Span),
        mut args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        self.check_arguments(&mut args);
        let base = self.type_value(class, span);
        let result = self.call_method(base, name, args.clone(), None, span).ty;
        self.dispatch(receiver, Action::Call(name.0.into()), args, result, span)
    }

    fn call_found(
        &mut self,
        receiver: Expr,
        found: Found,
        name: &str,
        args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        let method = Type::Bound(receiver.ty, name.into());
        let callee = self.method_callee(receiver, found, name);
        self.call_named(method, callee, args, hint, span)
    }

    /// `found` is a method.
    pub fn method_callee(&mut self, receiver: Expr, found: Found, name: &str) -> Callee {
        let Member::Method(def) = found.member else { unreachable!("the caller found a method") };
        let is_class_method = self.decls.defs[def].kind == DefKind::ClassMethod;
        let is_virtual = matches!(self.program.types[found.owner], Type::Protocol(..))
            && !self.is_exact(&receiver)
            || !self.is_exact(&receiver)
                && name != "__init__"
                && (self.is_overridden(receiver.ty, name)
                    || is_class_method && self.program.has_subclasses(receiver.ty));
        let dispatch = is_virtual.then(|| self.virtual_call(receiver.ty, name)).flatten();
        let owner = if is_class_method { receiver.ty } else { found.owner };
        Callee { receiver: Some(receiver), dispatch, ..Callee::new(def, Some(owner)) }
    }

    /// Whether a method exists and takes these arguments.
    pub fn accepts(&mut self, receiver: &Expr, name: &str, args: &[&Expr]) -> bool {
        let Some(found @ Found { member: Member::Method(def), is_default: false, .. }) =
            self.find_member(receiver.ty, name)
        else {
            return false;
        };
        self.can_call(&Callee::new(def, Some(found.owner)), args)
    }

    pub fn can_call(&mut self, callee: &Callee, args: &[&Expr]) -> bool {
        let args: Vec<_> = args.iter().map(|&arg| Argument::from(arg.clone())).collect();
        self.select(callee, &args, None).is_ok()
    }

    /// The code that a question is about.
    pub fn pose(&mut self, question: &Question) -> Expr {
        let span = self.decls.nowhere();
        match *question {
            Question::Element(items) => {
                let iterator = self.iterator(self.placeholder(items));
                self.method(iterator, "__current__", Vec::new(), span)
            }
            Question::Item { container, key } => {
                self.method(self.placeholder(container), "__getitem__", vec![self.placeholder(key)], span)
            }
            Question::Call { callee, ref args, hint } => {
                let args = args.iter().map(|&arg| self.placeholder(arg).into()).collect();
                self.call_value(self.placeholder(callee), args, hint, span)
            }
        }
    }
}
