//! Operations that depend on a value's type at run time: virtual methods, protocols, callables and `object`.
//!
//! The whole program is known, so each is a generated function that tests for the types that can arrive and
//! makes a direct call for each. Nothing is called through a pointer, and unused methods are never compiled.

use ruff_python_ast::CmpOp;

use super::arguments::Argument;
use super::select::Callee;
use crate::diagnostics::Span;
use crate::resolve::Modules;
use crate::tree::types::{Name, Ty, Type};
use crate::tree::{Expr, Function, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::body::expr::Key;
use crate::typeck::body::expr::{FUNCTION_ATTRIBUTES, Wanted};
use crate::typeck::declare::{Hook, Side};
use crate::typeck::program::{Action, Dispatch, Fact, Holder, Source, Use};

impl<'a> Body<'_, 'a> {
    pub fn dispatch(
        &mut self,
        receiver: Expr,
        action: Action,
        args: Vec<Argument<'a>>,
        result: Ty,
        span: Span,
    ) -> Expr {
        if result == Ty::ERROR || args.iter().any(|arg| arg.value.ty == Ty::ERROR) {
            return Expr::error(span);
        }
        let is_private = matches!(&action, Action::Call(name) | Action::CallBuiltIn(name) | Action::Get(name) | Action::Set(name) | Action::Use(Use::Call(name) | Use::Get(name) | Use::Set(name)) if !name.ends_with("__"));
        let viewpoint = self
            .decls
            .modules
            .library("builtins")
            .filter(|_| self.side() == Side::Library && is_private)
            .unwrap_or(Modules::ENTRY);
        let (mut receiver, mut args, mut steps) = (receiver, args, Vec::new());
        if args.iter().any(|arg| arg.is_spread) {
            receiver = self.hold(receiver, &mut steps);
            let Some(gathered) = self.gather(args, "function", &mut steps) else { return Expr::error(span) };
            args = gathered;
        }
        let shapes = args
            .iter()
            .map(|arg| (arg.name.clone().or_else(|| arg.is_spread.then(|| "*".into())), arg.value.ty))
            .collect();
        let instance = self.instance(Source::Dispatch(Dispatch {
            receiver: receiver.ty,
            action,
            args: shapes,
            result,
            viewpoint,
        }));
        let operands: Vec<_> = [receiver].into_iter().chain(args.into_iter().map(|arg| arg.value)).collect();
        self.note_call(instance, span);
        if self.is_permissive() {
            self.refine_arguments(instance, &operands[1..]);
        }
        let result = match result {
            Ty::UNKNOWN => self.program.facts.read(Fact::Result(instance)).unwrap_or(Ty::EMPTY),
            declared => self.program.held_type(Holder::Result(instance), declared),
        };
        Expr::apply(Op::Call(instance), operands, result, span).after(steps)
    }

    /// Whether a value is known to be of its static type itself, and not of a subclass.
    pub fn is_exact(&self, value: &Expr) -> bool {
        let Kind::Local(local) = value.kind else { return false };
        let frame = &self.frame;
        std::iter::successors(Some(local), |local| frame.origins.get(local).copied())
            .any(|local| frame.exact == Some(local))
    }

    /// `span` is of a call that needs it.
    pub fn dispatcher(&mut self, dispatch: &Dispatch, arrivals: &[Ty], span: Span) -> Function {
        let types = [dispatch.receiver].into_iter().chain(dispatch.args.iter().map(|(_, ty)| *ty));
        let (params, values): (Vec<_>, Vec<_>) = types
            .map(|ty| (ty, self.temporary(ty)))
            .map(|(ty, local)| (local, Expr::new(Kind::Local(local), ty, span)))
            .unzip();
        let args: Vec<_> = dispatch
            .args
            .iter()
            .zip(&values[1..])
            .map(|((name, _), value)| Argument {
                name: name.clone().filter(|name| &**name != "*"),
                is_spread: name.as_ref().is_some_and(|name| name.starts_with('*')),
                ..value.clone().into()
            })
            .collect();
        if let Action::Use(usage) = &dispatch.action {
            let body = self.any_dispatcher(usage, &values[0], &args, arrivals, dispatch.result);
            return Function {
                module: None,
                ..self.finish_function("dispatch", span, params, dispatch.result, body)
            };
        }
        let (mut receiver, mut cases) = (values[0].clone(), Vec::new());
        let only = if let Action::Answer { only, .. } = dispatch.action { only } else { None };
        let own = self.frame.instance.expect("a dispatcher is an instance");
        self.frame.open_params = params[1..].iter().copied().map(Some).collect();
        let wanted =
            (dispatch.result == Ty::UNKNOWN).then(|| self.program.facts.read(Fact::Returned(own))).flatten();
        for &ty in arrivals {
            if only.is_some_and(|class| self.program.ancestor(ty, class).is_none()) {
                continue;
            }
            self.program.begin_case(own, ty);
            let case = Op::Case { declared: dispatch.receiver, exact: ty };
            let test = receiver.clone().then_apply(case, Ty::BOOL);
            // A gradual container's own methods serve whatever it really holds.
            let is_call = matches!(dispatch.action, Action::Call(_) | Action::CallBuiltIn(_));
            let is_viewed = self.program.types.is_view(ty, dispatch.receiver);
            let ty = if is_call && is_viewed { dispatch.receiver } else { ty };
            let exact = self.temporary(ty);
            self.frame.exact = Some(exact);
            let act = |this: &mut Self| {
                this.act(
                    &dispatch.action,
                    Expr::new(Kind::Local(exact), ty, span),
                    args.clone(),
                    dispatch.result,
                )
            };
            let result = self.container_case(ty, dispatch.result, span, act);
            let result = match dispatch.result {
                Ty::NONE => Expr::statements(vec![result], span),
                Ty::UNKNOWN if let Some(wanted) = wanted => self.as_hinted(result, wanted),
                _ => result,
            };
            cases.push((test, receiver.clone().convert(ty).store_in(exact), result));
            if ty == Ty::NONE {
                // What is left is not null, which a dynamic type other than `object` says.
                receiver =
                    receiver.then_apply(Op::Retype, self.program.types.intern(Type::SubclassOf(Ty::NEVER)));
            }
        }
        let result = match dispatch.result {
            Ty::UNKNOWN => self
                .program
                .widen_dispatched(own, &cases.iter().map(|(.., value)| value.ty).collect::<Vec<_>>()),
            declared => {
                if self.program.keeps_classes(self.numerics) {
                    let found = self.program.union(&cases.iter().map(|(.., it)| it.ty).collect::<Vec<_>>());
                    self.program.admit(Holder::Result(own), declared, found);
                }
                self.program.held_type(Holder::Result(own), declared)
            }
        };
        let case = |(test, store, value): (Expr, Expr, Expr)| {
            let value = if dispatch.result == Ty::UNKNOWN {
                value.convert(result)
            } else {
                self.coerce(value, result)
            };
            Expr::when(test, value.then_apply(Op::Return, Ty::NEVER).after(vec![store]))
        };
        let body =
            Expr::apply(Op::Unreachable, [], Ty::NEVER, span).after(cases.into_iter().map(case).collect());
        Function { module: None, ..self.finish_function("dispatch", span, params, result, body) }
    }

    fn act(&mut self, action: &Action, value: Expr, mut args: Vec<Argument<'a>>, result: Ty) -> Expr {
        let (span, hint) = (value.span, Some(result).filter(|&ty| ty != Ty::UNKNOWN));
        match action {
            Action::Call(name) => {
                self.narrow_for_override(value.ty, name, &mut args);
                self.call_method(value, (name, span), args, hint, span)
            }
            Action::Get(name)
                if FUNCTION_ATTRIBUTES.contains(&&**name)
                    && self.program.types.class_of(value.ty).is_some()
                    && !self.has_member(value.ty, name) =>
            {
                let name = self.text(name, span);
                self.call_hook(Hook::RaiseUnsetAttribute, vec![value, name], span)
            }
            Action::Get(name) => self.attribute(value, (name, span)),
            Action::Set(name) => self.set_attribute(value, (name, span), args.remove(0).value),
            Action::Delete(name) => self.delete_attribute(value, (name, span)),
            &Action::Run(def) => {
                let callee = Callee::new(def, Some(value.ty));
                self.call_def(Callee { receiver: Some(value), ..callee }, args, hint, span)
            }
            Action::Invoke => self.call_value(value, args, hint, span),
            Action::Reflect(access, pattern) => {
                let key = Key { text: args.remove(0).value, pattern: pattern.clone() };
                let text = key.pattern.name().map_or(key.text.clone(), |name| self.text(name, span));
                self.reflect(*access, value, &Key { text, ..key }, args.pop().map(|arg| arg.value), span)
            }
            Action::FunctionOf(name) => {
                let method = self.attribute(value, (name, span));
                self.function_behind(method)
            }
            Action::TryAsMethod => {
                let first = usize::from(!self.program.binds(value.ty));
                self.call_or_raise(value, &args[first..], hint, span)
            }
            Action::Try => self.call_or_raise(value, &args, hint, span),
            Action::Visit => {
                let function = std::mem::replace(&mut args[0], value.into()).value;
                self.call_value(function, args, Some(result), span)
            }
            Action::Ask { name, only_truth } => {
                let answer = self.ask_class(value, name, args.remove(0).value);
                let answers = self.program.unless_declined(result);
                self.answer_as(answer, if *only_truth { Wanted::Truth } else { Wanted::Checked(answers) })
            }
            Action::Answer { name, .. } => {
                let (own, answers) = (args.remove(0).value, self.program.unless_declined(result));
                let wanted = if self.program.types.is_array(own.ty) {
                    Wanted::Truth
                } else {
                    Wanted::Checked(answers)
                };
                let answer = self.ask_class(own, name, value);
                self.answer_as(answer, wanted)
            }
            Action::Yields(name) => self.goes_first(&value, name, &args[0].value),
            Action::Contains => self.compare(CmpOp::In, args.remove(0).value, value, span),
            Action::TypeOf => self.class_of_exact(value.ty, span),
            Action::Allocate => {
                let class = self.program.denoted_type(value.ty);
                self.allocate(class, args, span)
            }
            Action::Initialize => self.initialize(value, args, span),
            Action::CallBuiltIn(name) => self.call_built_in(value, name, args, result),
            Action::Erase => value,
            Action::Use(_) => unreachable!("it has a dispatcher of its own"),
            Action::HasSubclass => self.subclass_test(args.remove(0).value, value, span),
            Action::Satisfies(protocol) => {
                let passes = self.program.satisfies(value.ty, *protocol);
                // What passes may be used as the protocol, so it is among the types that arrive there.
                let arrival =
                    self.program.narrowed_to(*protocol).filter(|_| passes).map(|ty| value.convert(ty));
                Expr::bool(passes, span).after(arrival.into_iter().collect())
            }
            Action::Replace => self.replace_fields(value, args, span),
            Action::IsSubclass => self.subclass_test(value, args.remove(0).value, span),
            Action::HasInstance => self.split_instance(&args[0].value, &value).test,
        }
    }

    /// An override may take a narrower class than its base does, as a dataclass's `__lt__` does.
    fn narrow_for_override(&mut self, receiver: Ty, name: &Name, args: &mut [Argument<'a>]) {
        let method = self.program.types.intern(Type::Bound(receiver, name.clone()));
        let params = self
            .program
            .callable_type(method)
            .map(|callable| self.program.types.parts(callable))
            .unwrap_or_default();
        for (arg, param) in
            args.iter_mut().zip(params).take_while(|(arg, _)| arg.name.is_none() && !arg.is_spread)
        {
            if self.fit(&arg.value, param).is_none()
                && (self.program.is_subtype(param, arg.value.ty)
                    || self.program.types.is_dynamic(arg.value.ty))
            {
                arg.value = self.narrow_checked(arg.value.clone(), param);
            }
        }
    }
}
