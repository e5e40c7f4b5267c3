//! Calls whose types the program has left open.

use super::arguments::{Argument, pair};
use super::select::{Callee, Choice};
use crate::tree::types::Ty;
use crate::tree::{Expr, Kind};
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Symbol};

impl<'a> Body<'_, 'a> {
    /// An argument that may be `None`, if the call is only good without that.
    pub(super) fn absent_argument(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
    ) -> Option<usize> {
        // The program's own function might not raise, so code with annotations is held to them.
        let would_raise = self.decls.is_library(self.decls.defs[callee.def].module) || self.is_duck_typed();
        let is_written = |value: &Expr| matches!(value.kind, Kind::Zero);
        let mut doubtful: Vec<_> = (0..args.len()).collect();
        doubtful
            .retain(|&at| would_raise && self.checks_none(args[at].value.ty) && !is_written(&args[at].value));
        if doubtful.is_empty() || self.is_good_without_none(callee, args, hint, &[]) {
            return None;
        }
        // A container that refuses the value should rather have been made to hold it.
        if self.wider_receiver(callee, args).is_some()
            || !self.is_good_without_none(callee, args, hint, &doubtful)
        {
            return None;
        }
        doubtful.iter().copied().find(|&at| {
            let others: Vec<_> = doubtful.iter().copied().filter(|&other| other != at).collect();
            !self.is_good_without_none(callee, args, hint, &others)
        })
    }

    /// The library's generics take any type, and only their bodies show which they can work with.
    fn is_good_without_none(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
        stripped: &[usize],
    ) -> bool {
        let mut stand_ins = args.to_vec();
        for (at, arg) in stand_ins.iter_mut().enumerate().filter(|(_, arg)| !arg.value.is_literal()) {
            let ty = arg.value.ty;
            let ty = if stripped.contains(&at) { self.program.without(ty, Ty::NONE) } else { ty };
            arg.value = self.placeholder(ty);
        }
        let def = &self.decls.defs[callee.def];
        if self.select(callee, &stand_ins, hint).is_ok()
            && (!self.decls.is_library(def.module) || def.type_params.is_empty() && def.overloads.len() == 1)
        {
            return true;
        }
        let receiver = callee.receiver.as_ref().map(|receiver| self.placeholder(receiver.ty));
        let (callee, mut callees) = (Callee { receiver, ..callee.clone() }, Vec::new());
        let checks = self.probe(|this| {
            let call = this.call_paired(callee, stand_ins, hint, this.decls.nowhere());
            call.walk(&mut |expr| expr.each_callee(&this.program.types, |id| callees.push(id)));
            call
        });
        checks.is_some() && !self.program.fails_on_none(callees)
    }

    /// An inferred container of floats that is given an int should hold both, and not convert it.
    pub(super) fn keep_number_types(&mut self, callee: &Callee, choice: &Choice, args: &[Argument<'a>]) {
        let is_converted = |(arg, &param): (&Argument, &usize)| {
            let wanted = self.program.types.members(choice.signature.params[param].ty);
            let changes = |found| matches!(found, Ty::INT | Ty::BOOL) && !wanted.contains(&found);
            wanted.iter().any(|ty| matches!(*ty, Ty::INT | Ty::FLOAT))
                && self.program.types.members(arg.value.ty).into_iter().any(changes)
        };
        if callee.receiver.is_some()
            && self.is_duck_typed()
            && args.iter().zip(&choice.paired).any(is_converted)
        {
            self.refine_receiver(callee, args);
            self.widen_refused_fields();
        }
    }

    pub(super) fn none_problem(&self, callee: &Callee) -> String {
        if self.decls.hook(Hook::Len) == Symbol::Def(callee.def) {
            "object of type 'NoneType' has no len()".into()
        } else {
            format!("{}() cannot take None here", self.callee_name(callee))
        }
    }

    /// A dataclass's field with no whole annotation holds whatever the calls of its class give it.
    pub(super) fn widen_record_fields(&mut self, callee: &Callee, args: &mut [Argument<'a>]) {
        let def = &self.decls.defs[callee.def];
        let (None, Some(class), Some(owner)) = (def.node, def.class, callee.owner) else { return };
        let is_open = |annotation| self.decls.is_bare(def.module, annotation);
        let listed = self.decls.listed_fields(class);
        if self.program.types.is_open(owner)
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
