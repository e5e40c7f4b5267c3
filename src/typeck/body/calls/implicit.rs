//! Calls whose types the program has left open.

use super::arguments::{Argument, pair};
use super::select::{Callee, Choice, Refusal};
use crate::tree::interface::ParamKind;
use crate::tree::special::Special;
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, Kind};
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Member, Symbol, implicit_type_param};
use crate::typeck::program::Found;

/// Of the members of several arguments, no more are tried than this.
const MOST_COMBINATIONS: usize = 32;

impl<'a> Body<'_, 'a> {
    /// With an argument that has no value a call never happens, and a generic would have nothing to work with.
    pub(super) fn result_of_void_call(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
    ) -> Option<Ty> {
        let is_void = args.iter().any(|arg| arg.value.ty == Ty::EMPTY) && callee.receiver.is_none();
        (is_void && self.is_permissive() && self.decls.is_library(self.decls.defs[callee.def].module)).then(
            || {
                let declared = self
                    .select(callee, args, hint)
                    .ok()
                    .and_then(|choice| choice.makes.or(choice.signature.result));
                declared.unwrap_or(Ty::EMPTY)
            },
        )
    }

    /// An argument of which only some members suit the call, with those members.
    pub(super) fn partly_suited(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
    ) -> Option<(usize, Ty)> {
        // The program's own function might not raise, so code with annotations is held to them.
        let would_raise = self.decls.is_library(self.decls.defs[callee.def].module) || self.is_unannotated();
        let is_doubtful = |value: &Expr| match value.ty {
            Ty::NONE => self.checks_none(value.ty) && !matches!(value.kind, Kind::Zero),
            ty => self.program.types.is_union(ty) && self.is_permissive(),
        };
        if !would_raise || !args.iter().any(|arg| is_doubtful(&arg.value)) {
            return None;
        }
        let doubtful: Vec<_> = (0..args.len()).filter(|&at| is_doubtful(&args[at].value)).collect();
        let mut types: Vec<_> = args.iter().map(|arg| arg.value.ty).collect();
        // A container that refuses the value should rather have been made to hold it.
        if self.is_good_with(callee, args, hint, &types) || self.can_widen_for(callee, args) {
            return None;
        }
        // Each is tried beside one member of the others, and the first that loses a member is taken.
        let options: Vec<_> = doubtful.iter().map(|&at| self.program.types.members(types[at])).collect();
        for turn in 0..options.iter().map(Vec::len).product::<usize>().min(MOST_COMBINATIONS) {
            let mut rest = turn;
            for (&at, members) in doubtful.iter().zip(&options) {
                types[at] = if members[..] == [Ty::NONE] { Ty::EMPTY } else { members[rest % members.len()] };
                rest /= members.len();
            }
            if !self.is_good_with(callee, args, hint, &types) {
                continue;
            }
            for (&at, members) in doubtful.iter().zip(&options) {
                let mut kept = members.clone();
                kept.retain(|&member| {
                    let types = [&types[..at], &[member], &types[at + 1..]].concat();
                    self.is_good_with(callee, args, hint, &types)
                });
                // CPython goes by the class. Where that is no different, the fault lies elsewhere.
                let class = |ty: &Ty| self.program.runtime_name(*ty);
                let mut dropped = members.iter().filter(|member| !kept.contains(member));
                if dropped.any(|member| kept.iter().any(|other| class(other) == class(member))) {
                    return None;
                }
                if kept.len() < members.len() {
                    return Some((at, self.program.union(&kept)));
                }
            }
            break;
        }
        None
    }

    fn is_good_with(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
        types: &[Ty],
    ) -> bool {
        let (def, stand_ins) = (&self.decls.defs[callee.def], self.stand_ins(args, types));
        let is_exact =
            !self.decls.is_library(def.module) || def.type_params.is_empty() && def.overloads.len() == 1;
        self.select(callee, &stand_ins, hint).is_ok() && is_exact
            || self.result_with(callee, args, hint, types).is_some()
    }

    fn stand_ins(&self, args: &[Argument<'a>], types: &[Ty]) -> Vec<Argument<'a>> {
        let mut stand_ins = args.to_vec();
        for (arg, &ty) in stand_ins.iter_mut().zip(types).filter(|(arg, _)| !arg.value.is_literal()) {
            arg.value = self.placeholder(ty);
        }
        stand_ins
    }

    /// The library's generics take any type, and only their bodies show which they can work with.
    fn result_with(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
        types: &[Ty],
    ) -> Option<Ty> {
        let (stand_ins, is_testing_items) = (self.stand_ins(args, types), self.frame.is_testing_items);
        let receiver = callee.receiver.as_ref().map(|receiver| self.placeholder(receiver.ty));
        let (callee, mut callees) = (Callee { receiver, ..callee.clone() }, Vec::new());
        let result = self.probe(|this| {
            this.frame.is_testing_items = is_testing_items;
            let call = this.call_paired(callee, stand_ins, hint, this.decls.nowhere());
            call.walk(&mut |expr| expr.each_callee(&this.program.types, |id| callees.push(id)));
            call
        });
        result.filter(|_| !self.program.fails_within(callees))
    }

    fn can_widen_for(&mut self, callee: &Callee, args: &[Argument<'a>]) -> bool {
        let mut pairs = Vec::new();
        if let Err(Refusal::Argument(at, _, wanted)) = self.select(callee, args, None) {
            for found in self.program.types.members(args[at].value.ty) {
                pairs.extend(self.program.types.members(wanted).into_iter().map(|wanted| (found, wanted)));
            }
        }
        let is_like = |(found, wanted)| {
            self.program.is_same_container(found, wanted) && self.program.fit_type(found, wanted).is_none()
        };
        let has_like = pairs.into_iter().any(is_like);
        has_like
            || self.wider_receiver(callee, args).is_some()
            || !self.wider_arguments(callee, args).is_empty()
    }

    /// A container of floats that is given an int should hold both, and not convert it.
    pub(super) fn keep_classes_of_items(&mut self, callee: &Callee, choice: &Choice, args: &[Argument<'a>]) {
        let is_generic = !choice.scope.types.is_empty() && self.decls.is_library(choice.scope.module);
        if !is_generic || !self.is_permissive() || !self.is_duck_typed() && !self.program.widens_objects() {
            return;
        }
        let is_converted = |(arg, &param): (&Argument, &usize)| {
            let param = &choice.signature.params[param];
            let is_stored = param.marker != Some(Special::Sought) || self.stores_missing_keys(callee);
            is_stored
                && (self.program.loses_class(arg.value.ty, param.ty)
                    || self.program.tested_power(arg.value.ty, param.ty).is_some())
        };
        if args.iter().zip(&choice.paired).any(is_converted) {
            self.converting(true, |this| this.refine_receiver(callee, args));
            self.widen_refused_fields();
        }
    }

    /// Whether the receiver may store a key that it is asked for, as a `defaultdict` does.
    fn stores_missing_keys(&mut self, callee: &Callee) -> bool {
        let found = callee.receiver.as_ref().and_then(|it| self.find_member(it.ty, "__missing__"));
        let Some(Found { member: Member::Method(def), owner, .. }) = found else { return false };
        let signature = self.open_signature(&Callee::new(def, Some(owner)), def);
        signature.params.first().is_some_and(|key| key.marker != Some(Special::Sought))
    }

    /// A call of a function from inside itself takes the types that it already has where it can, or else ones that
    /// hold the earlier ones too. Otherwise each level could need an instance of its own.
    pub(super) fn widen_recursive_arguments(&mut self, callee: &Callee, args: &mut [Argument<'a>]) {
        let def = &self.decls.defs[callee.def];
        if !def.infers_params() || !self.is_permissive() {
            return;
        }
        let levels = self.program.arguments_in_progress(callee.def);
        let Some(latest) = levels.last() else { return };
        let Some((signature, paired)) = self.pairing(callee, args) else { return };
        for (arg, at) in
            args.iter_mut().zip(paired).filter(|(arg, _)| !arg.is_spread && !arg.value.ty.is_void())
        {
            if !def.type_params.contains(&implicit_type_param(&signature.params[at].name))
                || signature.params[at].is_variadic()
            {
                continue;
            }
            let wanted = if self.program.is_subtype(arg.value.ty, latest[at]) && latest[at] != Ty::ERROR {
                Some(latest[at])
            } else {
                let earlier: Vec<_> = levels.iter().map(|types| types[at]).collect();
                self.program.widened_argument(&earlier, arg.value.ty)
            };
            if let Some(wanted) = wanted {
                arg.value = self.as_widened(arg.value.clone(), wanted);
            }
        }
    }

    /// `walk(child, *path, name)` inside `walk` would need an instance for each length, so it passes a tuple of any.
    pub(super) fn loosen_growing_pack(&mut self, callee: &Callee, args: &mut Vec<Argument<'a>>) {
        let levels = if self.is_permissive() && self.decls.has_packs(callee.def) {
            self.program.arguments_in_progress(callee.def)
        } else {
            Vec::new()
        };
        let Some((latest, (signature, _))) =
            levels.last().and_then(|it| Some((it, self.pairing(callee, args)?)))
        else {
            return;
        };
        let (first, end) =
            (signature.positional_count(), args.iter().filter(|arg| arg.name.is_none()).count());
        let is_own =
            self.frame.instance.is_some_and(|own| self.program.instances[own].def == Some(callee.def));
        if let Some(Type::Tuple(earlier)) = latest.get(first).map(|&ty| &self.program.types[ty])
            && is_own
            && signature.has(ParamKind::Rest)
            && end > first + earlier.len()
            && !args[first].is_spread
        {
            let extra: Vec<_> = args.drain(first..end).collect();
            args.insert(first, Argument { is_spread: true, ..self.join_arguments(&extra, None).into() });
        }
    }

    fn as_widened(&mut self, value: Expr, wanted: Ty) -> Expr {
        if self.fit(&value, wanted).is_none() {
            self.refine(&value, wanted);
        }
        self.prefer(value, Some(wanted))
    }

    /// Whether one of the program's functions is compiled for an argument that its annotation leaves out. As in type
    /// checkers, `bytes` takes a `bytearray`; and a program may call a function wrongly to see it refuse.
    pub(super) fn is_taken_as_given(&mut self, callee: &Callee, given: &Expr, wanted: Ty) -> bool {
        let def = &self.decls.defs[callee.def];
        if !self.decls.is_permissive(def.module) || def.node.is_none() || given.ty == wanted {
            return false;
        }
        let Some(family) = self.family(given.ty) else { return false };
        // These have ways of their own to raise for a value that does not suit.
        let has_fallback = self.is_tentative()
            || self.frame.attempts > 0
            || given.span == self.decls.nowhere()
            || def.name.ends_with("__") && !matches!(&*def.name, "__init__" | "__call__");
        let is_foreign = |this: &mut Self| {
            let members = this.program.types.members(wanted);
            members.into_iter().all(|member| this.family(member).is_some_and(|it| it != family))
        };
        self.program.is_hook(given.ty, Hook::Bytearray) && self.program.is_hook(wanted, Hook::Bytes)
            || !def.is_cached
                && !has_fallback
                && (is_foreign(self) || [given.ty, wanted] == [Ty::FLOAT, Ty::INT])
                && (self.is_expected("TypeError", given.span)
                    || self.is_permissive() && self.is_handled("ValueError", given.span))
    }

    /// A function of the library that can work with only some members of an iterable's item type is given a copy that
    /// has been checked for those.
    pub(super) fn narrow_unsuited_items(
        &mut self,
        callee: &Callee,
        args: &mut [Argument<'a>],
        hint: Option<Ty>,
    ) {
        let is_plain = self.decls.is_library(self.decls.defs[callee.def].module) && callee.receiver.is_none();
        let is_open = self.decls.is_permissive(self.scope().module) && !self.frame.is_testing_items;
        let Some(first) = args.first().filter(|arg| is_plain && is_open && !arg.is_spread) else { return };
        let items = first.value.clone();
        let may_be_mixed = matches!(self.program.types[items.ty], Type::Class(..) | Type::Generator(..))
            && self.decls.defs[callee.def]
                .overloads
                .iter()
                .any(|&def| self.reads_first_argument(callee, def));
        let item = may_be_mixed.then(|| self.program.element_type(items.ty)).flatten();
        let Some(item) =
            item.filter(|&ty| self.program.types.is_union(ty) && !self.has_member(items.ty, "keys"))
        else {
            return;
        };
        let mut types: Vec<_> = args.iter().map(|arg| arg.value.ty).collect();
        self.frame.is_testing_items = true;
        let mut kept = self.program.types.members(item);
        let mut is_good = |this: &mut Self, item: Option<Ty>| {
            types[0] = item.map_or(items.ty, |item| this.program.hook_type(Hook::Tuple, &[item]));
            this.result_with(callee, args, hint, &types)
        };
        let mut result = None;
        if is_good(self, None).is_none() {
            kept.retain(|&member| is_good(self, Some(member)).is_some());
            let kept = self.program.union(&kept);
            result = is_good(self, Some(kept)).filter(|_| !kept.is_void());
        }
        self.frame.is_testing_items = false;
        // One that gives an iterator would take the items only as it goes.
        if result.is_some_and(|ty| !self.has_member(ty, "__advance__")) {
            let (span, kept, mut steps) = (items.span, self.program.union(&kept), Vec::new());
            let Some(items) = self.gather(vec![Argument { is_spread: true, ..items.into() }], "", &mut steps)
            else {
                return;
            };
            args[0].value = Expr { span, ..self.join_arguments(&items, Some(kept)).after(steps) };
        }
    }

    fn reads_first_argument(&mut self, callee: &Callee, def: DefId) -> bool {
        let first = self.open_signature(callee, def).params.first().map(|param| param.ty);
        first.is_some_and(|ty| {
            [Hook::Iterable, Hook::Sequence].into_iter().any(|it| self.program.is_protocol(ty, it))
        })
    }

    pub(super) fn unsuited_problem(&self, callee: &Callee) -> String {
        if self.decls.hook(Hook::Len) == Symbol::Def(callee.def) {
            "object of type '{}' has no len()".into()
        } else {
            format!("{}() cannot take '{{}}' here", self.callee_name(callee))
        }
    }

    /// A dataclass's field with no whole annotation holds whatever the calls of its class give it.
    pub(super) fn widen_record_fields(&mut self, callee: &Callee, args: &mut [Argument<'a>]) {
        let def = &self.decls.defs[callee.def];
        let (None, Some(class), Some(owner)) = (def.node, def.class, callee.owner) else { return };
        let is_open = |annotation| self.decls.is_bare(def.module, annotation);
        let listed = self.decls.listed_fields(class);
        if def.forwards_to.is_some()
            || self.program.types.is_open(owner)
            || !listed.iter().any(|(_, field)| field.annotation.is_some_and(is_open))
        {
            return;
        }
        let scope = self.program.def_scope(callee.def, Some(owner));
        let signature = self.program.signature(callee.def, &scope);
        let Ok(paired) = pair(&signature.params, args) else { return };
        for (at, param) in signature.params.iter().enumerate() {
            let Some(field) = self.find_field(owner, &param.name) else { continue };
            if !self.program.may_widen(field, &self.frame.scope) {
                continue;
            }
            let given = match (paired.iter().position(|&index| index == at), &param.default) {
                (Some(index), _) => {
                    self.check_argument(&mut args[index], Some(param.ty));
                    args[index].value.ty
                }
                (None, Some(default)) => {
                    let span = self.decls.nowhere();
                    self.probe(|this| this.default_argument(default, Ty::UNKNOWN, span)).unwrap_or(Ty::ERROR)
                }
                (None, None) => continue,
            };
            let given = self.generalized(given);
            self.program.widen_field(field, given);
        }
    }
}
