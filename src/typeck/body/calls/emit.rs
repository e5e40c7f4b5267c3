//! The code for a call whose overload is chosen.

use super::arguments::Argument;
use super::select::{Callee, Choice, Refusal};
use crate::diagnostics::{Code, Span};
use crate::tree::interface::ParamKind;
use crate::tree::special::Special;
use crate::tree::types::{DefId, InstanceId, Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::{Body, is_stored};
use crate::typeck::declare::{DefKind, DefaultValue, Hook, Side, Symbol};
use crate::typeck::program::{Action, Annotation, ClosureCall, FirstCall, Param, Signature, is_constant};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    pub fn call_def(
        &mut self,
        callee: Callee,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        if self.decls.defs[callee.def].is_typed_by_format && !self.dialect().defines_builtins {
            self.add_struct_layout(&mut args, span);
        }
        if self.decls.defs[callee.def].is_typed_by_pattern {
            self.add_group_types(callee.def, &mut args, span);
        }
        if self.decls.defs[callee.def].registrations.is_empty() {
            self.call_as_written(callee, args, hint, span)
        } else if let (Some(action), Some(receiver)) = (callee.dispatch.clone(), callee.receiver.clone()) {
            self.check_arguments(&mut args);
            self.dispatch(receiver, action, args, Ty::UNKNOWN, span)
        } else {
            self.call_registered(callee, args, hint, span)
        }
    }

    /// Whatever is registered with the function.
    pub(super) fn call_as_written(
        &mut self,
        callee: Callee,
        args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        if args.iter().any(|arg| arg.is_spread) {
            self.call_with_spreads(callee, args, hint, span)
        } else {
            self.call_paired(callee, args, hint, span)
        }
    }

    /// An argument that is spread is all that `*args` or `**kwargs` gets.
    pub(super) fn call_paired(
        &mut self,
        mut callee: Callee,
        mut args: Vec<Argument<'a>>,
        hint: Option<Ty>,
        span: Span,
    ) -> Expr {
        if let Some(call) = self.arrays.call_ufunc(self, &callee, &mut args, span) {
            return call;
        }
        self.follow_final_class(&mut callee);
        self.pass_constant(&mut callee, &args);
        self.widen_record_fields(&callee, &mut args);
        self.check_against(&callee, &mut args, hint);
        self.widen_recursive_arguments(&callee, &mut args);
        self.loosen_growing_pack(&callee, &mut args);
        let box_nested = |arg: Argument<'a>| Argument { value: self.boxed_if_nested(arg.value), ..arg };
        args = args.into_iter().map(box_nested).collect();
        if let ([only], true) = (&args[..], self.decls.hook(Hook::Len) == Symbol::Def(callee.def)) {
            match self.program.types[only.value.ty].clone() {
                Type::Tuple(items) => {
                    return Expr::int(items.len() as i128, span).after(vec![only.value.clone()]);
                }
                _ => {
                    let sized = self.as_iterable(only.value.clone());
                    args[0].value =
                        self.unless_lacking(sized, &["__len__"], "object of type '{}' has no len()");
                    if args[0].value.ty == Ty::NEVER {
                        return args.remove(0).value;
                    }
                }
            }
        }
        let must_split = self.arrays.prepare_call(self, callee.def, &mut args);
        if args.iter().any(|arg| arg.value.ty == Ty::ERROR) {
            return Expr::error(span);
        }
        if let Some(ty) = self.result_of_void_call(&callee, &args, hint) {
            return Expr::zero(ty, span).after(args.into_iter().map(|arg| arg.value).collect());
        }
        if let Some((at, kept)) = self.partly_suited(&callee, &args, hint) {
            let mut steps = Vec::new();
            callee.receiver = callee.receiver.map(|receiver| self.hold(receiver, &mut steps));
            let mut args = self.hold_arguments(args, &mut steps);
            let problem = self.unsuited_problem(&callee);
            args[at].value = self.narrowed_or_raise(args[at].value.clone(), kept, &problem);
            return self.call_paired(callee, args, hint, span).after(steps);
        }
        self.narrow_unsuited_items(&callee, &mut args, hint);
        let refusal = match self.select(&callee, &args, hint) {
            Ok(_) if must_split => Refusal::NoOverload,
            Ok(choice) => {
                self.keep_classes_of_items(&callee, &choice, &args);
                let described = self.described_result(&callee, choice.def, &args);
                let call = self.emit_call(callee, &choice, args, span);

                let described =
                    described.map(|ty| self.program.described_part(call.ty, choice.signature.result, ty));
                return match described.filter(|&ty| self.program.is_subtype(ty, call.ty)) {
                    Some(ty) => self.narrow_checked(call, ty),
                    None => call,
                };
            }
            Err(Refusal::Misfit(_))
                if self.is_lenient(span)
                    || self.is_permissive()
                        && !self.decls.is_library(self.decls.defs[callee.def].module)
                        && self.is_handled("TypeError", span) =>
            {
                let mut steps = Vec::from_iter(callee.receiver.take());
                let args = self.hold_arguments(args, &mut steps);
                return self.raise_bad_call(&callee, &args, span).after(steps);
            }
            Err(Refusal::Argument(at, _, wanted))
                if self.is_lenient(span)
                    && !args[at].is_spread
                    && let Some(value) = self.narrowed_for(args[at].value.clone(), wanted)
                    && value.ty != args[at].value.ty =>
            {
                args[at].value = value;
                return self.call_paired(callee, args, hint, span);
            }
            Err(refusal) => refusal,
        };
        let def = &self.decls.defs[callee.def];
        let may_split = def.overloads.len() > 1 || !def.type_params.is_empty();
        let Some(at) = args.iter().position(|arg| may_split && self.program.types.is_union(arg.value.ty))
        else {
            return self.refuse(&callee, &args, refusal, span);
        };
        self.refine_receiver(&callee, &args);
        let mut steps = Vec::new();
        callee.receiver = callee.receiver.map(|receiver| self.hold(receiver, &mut steps));
        let mut args = self.hold_arguments(args, &mut steps);
        let call = self.per_member(args[at].value.clone(), |this, member| {
            args[at].value = member;
            this.call_paired(callee.clone(), args.clone(), hint, span)
        });
        call.after(steps)
    }

    /// The result of the first `@overload` signature that takes these arguments.
    fn described_result(&mut self, callee: &Callee, def: DefId, args: &[Argument<'a>]) -> Option<Ty> {
        self.decls.defs[def].descriptions.iter().find_map(|&description| {
            let choice =
                self.select_among(&[description], &Callee::new(description, callee.owner), args, None);
            choice.ok()?.signature.result
        })
    }

    /// The value of `*args` or `**names`.
    pub(super) fn pack(&mut self, mut args: Vec<Argument<'a>>, span: Span) -> Expr {
        if let [Argument { is_spread: true, .. }] = args[..] {
            return args.remove(0).value;
        }
        let item = |arg: Argument| match arg.name {
            Some(name) => {
                let name = Expr::zero(self.program.types.intern(Type::Keyword(name)), span);
                self.tuple_of(vec![name, arg.value], span)
            }
            None => arg.value,
        };
        let items = args.into_iter().map(item).collect();
        self.tuple_of(items, span)
    }

    fn convert_argument(&mut self, callee: &Callee, param: &Param, value: Expr) -> Expr {
        let is_kept = self.is_kept_by(callee.def);
        if let Some(item) = param.item {
            let is_kept = is_kept && !self.decls.defs[callee.def].is_cached;
            let annotation = Annotation { ty: item, ..param.annotation() };
            return if is_kept { self.admitted(value, annotation) } else { self.coerce(value, item) };
        }
        if self.program.may_be_open_callable(param.ty) && !value.ty.is_void()
            || self.is_taken_as_given(callee, &value, param.ty)
        {
            return value;
        }
        let keeps_type =
            self.program.is_specializable(param.ty) && callee.closure.is_none() && !value.ty.is_void();
        let is_packed = param.is_variadic()
            && (matches!(self.program.types[param.ty], Type::Tuple(_))
                || self.program.is_hook(param.ty, Hook::Tuple));
        if keeps_type {
            let is_own = !self.decls.is_library(self.decls.defs[callee.def].module);
            let mut value = if is_own || self.program.types.class_of(value.ty).is_some() {
                self.filled_for(value, param.ty)
            } else {
                value
            };
            // A program's function is written for any length.
            if let (Type::Tuple(items), true) = (self.program.types[value.ty].clone(), is_own) {
                let item =
                    Some(self.program.union(&items)).filter(|&item| item != Ty::NEVER).unwrap_or(Ty::EMPTY);
                let tuple = self.program.hook_type(Hook::Tuple, &[item]);
                value = self.coerce(value, tuple);
            }
            self.as_iterable(value)
        } else if is_packed {
            value
        } else if self.program.types.leaves_rank_open(param.ty)
            && callee.closure.is_none()
            && !self.decls.is_library(self.decls.defs[callee.def].module)
            && ![Ty::NONE, Ty::NEVER, Ty::EMPTY].contains(&value.ty)
        {
            let found = self.program.arrays_among_numbers(value.ty).unwrap_or(value.ty);
            let ty = self.program.with_ranks_of(param.ty, found);
            self.coerce(value, ty)
        } else if is_kept
            && self.decls.defs[callee.def].is_cached
            && !self.decls.defs[callee.def].infers_params()
        {
            let holder = self.cached_parameter(callee.def, param);
            let held = self.admit(holder, param.annotation(), &value);
            self.coerce(value, held)
        } else if is_kept || param.marker == Some(Special::Sought) {
            self.admitted(value, param.annotation())
        } else if self.only_reads(callee, &value) {
            self.as_library(|this| this.coerce(value, param.ty))
        } else {
            self.coerce(value, param.ty)
        }
    }

    fn emit_call(
        &mut self,
        mut callee: Callee,
        choice: &Choice<'a>,
        args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        let (params, mut steps) = (&choice.signature.params, Vec::new());
        let convert = |(arg, &param): (Argument<'a>, _)| Argument {
            value: if arg.is_spread {
                arg.value
            } else {
                self.convert_argument(&callee, &params[param], arg.value)
            },
            ..arg
        };
        let mut args: Vec<_> = args.into_iter().zip(&choice.paired).map(convert).collect();
        let receiver_type = callee.receiver.as_ref().map(|receiver| receiver.ty);
        let self_type = receiver_type.filter(|&ty| {
            choice.signature.returns_self
                && choice.signature.generator.is_none()
                && self.decls.defs[choice.def].kind == DefKind::Method
                && self.program.types.is_heap(ty)
        });
        let may_decline = choice.signature.result.is_some_and(|result| self.program.may_decline(result))
            || matches!(&callee.dispatch, Some(Action::Call(name)) if self.decls.declining.contains(&**name));
        let widen = |this: &mut Self, ty| if may_decline { this.program.or_declined(ty) } else { ty };
        let self_type = self_type.map(|ty| widen(self, ty));
        if let (Some(action), Some(receiver)) = (callee.dispatch.take(), callee.receiver.clone()) {
            let result = match choice.signature.result {
                Some(result) => widen(self, self_type.unwrap_or(result)),
                None if choice.signature.result.is_none()
                    && !self.decls.is_library(self.decls.defs[choice.def].module) =>
                {
                    Ty::UNKNOWN
                }
                None => self.emit_call(callee, choice, args.clone(), span).ty,
            };
            return self.dispatch(receiver, action, args, result, span);
        }
        // Arguments run in the order written. An exception keeps them as well as passing them on, and
        // `__del__` would show an instance that was made before one of them raised.
        let come_first = choice
            .makes
            .is_some_and(|class| self.program.is_exception(class) || self.program.has_finalizer(class));
        if !choice.paired.is_sorted() || come_first || callee.closure.is_some() {
            callee.receiver = callee.receiver.map(|receiver| self.hold(receiver, &mut steps));
            args = self.hold_arguments(args, &mut steps);
        }
        if let Some(class) = choice.makes {
            callee.receiver = Some(self.new_instance(class, &args, &mut steps, span));
        }
        let spelling = self.spelling(choice.def, &args, span);
        let values = self.ordered_values(&callee, choice, args, span);
        let call = self.direct_call(&callee, choice, values, spelling, span);
        match (choice.makes, callee.receiver, self_type) {
            (Some(_), Some(made), _) if call.ty != Ty::ERROR => made.after(vec![call]),
            (_, _, Some(ty)) => self.narrow_checked(call, ty),
            _ => call,
        }
        .after(steps)
    }

    fn ordered_values(
        &mut self,
        callee: &Callee,
        choice: &Choice<'a>,
        args: Vec<Argument<'a>>,
        span: Span,
    ) -> Vec<Expr> {
        let params = &choice.signature.params;
        let mut given = vec![Vec::new(); params.len()];
        args.into_iter().zip(&choice.paired).for_each(|(arg, &param)| given[param].push(arg));
        let value = |(at, (param, mut given)): (usize, (&Param<'a>, Vec<Argument<'a>>))| match param.item {
            Some(item) if self.is_kept_by(callee.def) && !self.decls.defs[callee.def].is_cached => {
                let found: Vec<_> = given.iter().map(|arg| self.given_type(arg)).collect();
                let found = self.program.union(&found);
                let item = self.program.kept(found, item);
                let mut parts = self.program.types.parts(param.ty);
                parts.pop();
                let hook = if param.kind == ParamKind::Rest { Hook::Tuple } else { Hook::Dict };
                let ty = self.program.hook_type(hook, &[parts, vec![item]].concat());
                self.collected(&Param { ty, ..param.clone() }, item, given, span)
            }
            Some(item) => self.collected(param, item, given, span),
            None if param.is_variadic() => self.pack(given, span),
            None if let Some(arg) = given.pop() => arg.value,
            None => {
                let value = self.default_value(callee, &choice.signature, at, span);
                self.convert_argument(callee, param, value)
            }
        };
        params.iter().zip(given).enumerate().map(value).collect()
    }

    /// The tuple for `*args: item`, or the dict for `**kwargs: item`.
    fn collected(&mut self, param: &Param, item: Ty, mut args: Vec<Argument<'a>>, span: Span) -> Expr {
        match (param.kind, args.iter().any(|arg| arg.is_spread)) {
            (_, true) if args[0].value.ty == param.ty => args.remove(0).value,
            (ParamKind::Rest, true) => self.join_arguments(&args, Some(item)),
            (ParamKind::Rest, false) => {
                self.display_of(param.ty, args.into_iter().map(|arg| arg.value).collect(), span)
            }
            (_, true) => self.join_keywords(&args, Some(item), None),
            (_, false) => self.keyword_dict(&args, item, span),
        }
    }

    /// A closure is held.
    pub(super) fn default_value(
        &mut self,
        callee: &Callee,
        signature: &Signature<'a>,
        at: usize,
        span: Span,
    ) -> Expr {
        let param = &signature.params[at];
        match (&param.default, callee.closure.zip(callee.receiver.clone())) {
            (Some(default), Some((id, closure))) if is_stored(default) => {
                let (position, ty) = self.stored_default(id, signature, at);
                closure.then_apply(Op::Captured(position), ty)
            }
            (Some(default), _) => {
                let record = callee.owner.filter(|_| self.decls.defs[callee.def].node.is_none());
                let ty = match record.and_then(|record| self.find_field(record, &param.name)) {
                    _ if self.program.types.is_open(param.ty) => Ty::UNKNOWN,
                    Some(field) if self.program.field_annotation(field).is_some() => {
                        self.program.field_type(field)
                    }
                    _ => param.ty,
                };
                self.default_argument(default, ty, span)
            }
            (None, _) => Expr::error(span),
        }
    }

    fn direct_call(
        &mut self,
        callee: &Callee,
        choice: &Choice<'a>,
        values: Vec<Expr>,
        spelling: Option<Expr>,
        span: Span,
    ) -> Expr {
        if values.iter().any(|value| value.ty == Ty::ERROR) {
            return Expr::error(span);
        }
        let (def, owner) = (&self.decls.defs[choice.def], choice.scope.owner.map(|(_, owner)| owner));
        if let Some(primitive) = def.primitive.clone() {
            let needs_linux = primitive.engine.as_ref().is_some_and(|engine| engine.starts_with("linux"));
            if needs_linux && !self.decls.modules.is_for_linux {
                return self.error(Code::Unsupported, span, "postc can compile this for Linux only");
            }
            let result = choice.signature.result.unwrap_or(Ty::NONE);
            let call = Expr::apply(Op::Primitive(primitive), values, result, span);
            return if result == Ty::NEVER {
                Expr::apply(Op::Unreachable, [], result, span).after(vec![call])
            } else {
                call.promoted()
            };
        }
        let (kind, types) = (def.kind, values.iter().map(|value| value.ty).collect());
        let mut before = Vec::new();
        let first = match (callee.receiver.clone(), kind, owner) {
            (closure, ..) if callee.closure.is_some() => closure,
            (Some(receiver), DefKind::Method | DefKind::Getter | DefKind::Setter, Some(owner)) => {
                Some(self.coerce(receiver, owner))
            }
            (None, DefKind::Method | DefKind::Getter | DefKind::Setter, _) => {
                return self.error(
                    crate::diagnostics::Code::BadArguments,
                    span,
                    "a method needs an object to be called on",
                );
            }
            (receiver, _, _) => {
                before.extend(receiver);
                None
            }
        };
        let scope = choice.scope.clone();
        let instance = match callee.closure {
            Some(closure) => {
                let hint = choice.hint.filter(|_| choice.signature.result.is_none());
                self.closure_instance(ClosureCall { closure, scope, params: types, hint })
            }
            None => self.def_instance(choice.def, scope, types),
        };
        let is_open = def.infers_params() && self.decls.is_permissive(def.module);
        let is_kept = self.is_kept_by(choice.def);
        if is_kept && let Some(values) = self.with_wider_absent(instance, &values) {
            return self.direct_call(callee, choice, values, spelling, span);
        }
        if is_open {
            self.note_classes(choice.def, instance);
        }
        if !self.decls.is_library(def.module) || self.program.forwards(instance) {
            self.note_call(instance, span);
        }
        let is_own_kind = |(value, param): (&Expr, &Param)| {
            value.ty != param.ty && self.program.kept(value.ty, param.ty) == value.ty
        };
        if is_open || is_kept && values.iter().zip(&choice.signature.params).any(is_own_kind) {
            // A constructor's stores come before the reads that follow its call.
            self.program.start(instance);
        }
        let result = self.instance_result(instance, &choice.signature, span);
        if is_open || is_kept {
            self.refine_arguments(instance, &values);
        }
        let operands: Vec<_> = first.into_iter().chain(values).chain(spelling).collect();
        // The library's generics take an empty container as it is, and find out inside what goes in it.
        let is_empty = |value: &Expr| matches!(&self.program.types[value.ty], Type::Class(_, args) if args.contains(&Ty::EMPTY));
        if !def.type_params.is_empty() && self.decls.is_library(def.module) && operands.iter().any(is_empty)
            || self.program.forwards(instance)
        {
            self.program.start(instance);
            self.refine_arguments(instance, &operands);
        }
        let call = Expr::apply(Op::Call(instance), operands, result, span);
        self.arrays.called(self, call, instance).promoted().after(before)
    }

    /// A program's default is computed once, where its function is defined. A constant needs no variable.
    pub fn default_argument(&mut self, default: &DefaultValue<'a>, ty: Ty, span: Span) -> Expr {
        match default {
            DefaultValue::Expr(value, scope)
                if !is_constant(value) && !self.decls.dialect(scope.module).is_lazy =>
            {
                let global = self.program.default_variable(value, scope);
                self.global_value(global, span)
            }
            DefaultValue::Expr(value, scope) => {
                self.in_scope(scope.clone(), true, |this| this.expr(value, Some(ty)))
            }
            DefaultValue::Factory(factory, scope) => self.in_scope(scope.clone(), true, |this| {
                let factory = this.expr(factory, None);
                this.call_value(factory, Vec::new(), Some(ty), span)
            }),
        }
    }

    /// What a call of the instance gives. Where that is inferred, the body's errors become the call's.
    pub fn instance_result(&mut self, id: InstanceId, signature: &Signature, span: Span) -> Ty {
        match (signature.generator, signature.result) {
            (Some(generator), _) => self.generator_result(id, generator, span),
            // What it passes on is wrong, if at all, for this call's arguments.
            (None, Some(result))
                if self.program.instances[id].def.is_some_and(|def| self.decls.has_packs(def)) =>
            {
                let errors = self.diagnostics.len();
                self.inferred_call_result(id, span);
                if self.diagnostics.len() == errors { self.held_result(id, result) } else { Ty::ERROR }
            }
            (None, Some(result)) => self.held_result(id, result),
            (None, None) => self.inferred_call_result(id, span),
        }
    }

    fn held_result(&mut self, id: InstanceId, declared: Ty) -> Ty {
        let is_kept = self.program.instances[id].def.is_some_and(|def| self.is_kept_by(def));
        if is_kept { self.program.held_type(self.program.result_holder(id), declared) } else { declared }
    }

    pub(super) fn note_call(&mut self, callee: InstanceId, span: Span) {
        self.program.instances[callee]
            .first_call
            .get_or_insert(FirstCall { span, caller: self.frame.instance });
    }

    pub fn inferred_call_result(&mut self, id: InstanceId, span: Span) -> Ty {
        self.note_call(id, span);
        // The search of the program reports its errors, and meanwhile its result can go on to teach the caller.
        if self.is_permissive()
            && !self.is_tentative()
            && self.program.instances[id].def.is_some_and(|def| {
                self.decls.defs[def].infers_result
                    && !self.decls.has_packs(def)
                    && !self.decls.defs[def].is_lambda()
            })
            && let Some(ty) =
                self.program.outcome(id).and_then(|outcome| outcome.inferred).filter(|ty| !ty.is_void())
        {
            return ty;
        }
        self.program.inferred_result(id).unwrap_or_else(|error| {
            self.report(if self.side() == Side::Library { error } else { self.decls.blamed_on(error, span) })
                .ty
        })
    }
}
