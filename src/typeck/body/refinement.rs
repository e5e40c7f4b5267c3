//! Inference that runs backwards: a use shows that a container should have been made as another type.
//!
//! The news goes from the use to where the container came from, one step at a time. Within a body it becomes the hint
//! of a variable or an expression, for the next attempt. Between bodies it becomes a fact.

use super::Body;
use super::variables::{Admits, Variable};
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{Expr, Kind, LocalId, Op};
use crate::typeck::declare::Hook;
use crate::typeck::program::Fact;

impl Body<'_, '_> {
    /// Notes that the container in `value` should have been made as a `wanted`, if its type is ours to choose.
    pub fn refine(&mut self, value: &Expr, wanted: Ty) {
        for found in self.program.types.members(value.ty) {
            let mut options = self.program.types.members(wanted);
            if let (Type::Tuple(items), Some(whole)) = (
                self.program.types[found].clone(),
                options.iter_mut().find(|ty| self.program.is_hook(**ty, Hook::Tuple)),
            ) {
                let item = self.program.types.parts(*whole)[0];
                *whole = self.program.types.tuple(vec![item; items.len()]);
            }
            let mut options = options.into_iter();
            if let Some(wanted) = options.find(|&option| self.program.is_same_container(found, option))
                && wanted != found
            {
                self.refine_member(value, found, wanted);
            }
        }
    }

    fn refine_member(&mut self, value: &Expr, found: Ty, wanted: Ty) {
        // Many paths may lead to one variable.
        if let Kind::Local(local) = value.kind
            && self.frame.containers.contains_key(&local)
            && !self.frame.lessons.followed.insert((local, found, wanted))
        {
            return;
        }
        self.refine_constructor_arguments(value, wanted);
        match value.last().kind {
            Kind::Local(local) if let Some(source) = self.frame.containers.get(&local).cloned() => {
                self.refine_member(&source, found, wanted)
            }
            Kind::Local(local) if let Some(&origin) = self.frame.origins.get(&local) => {
                self.refine_member(&Expr::new(Kind::Local(origin), value.ty, value.span), found, wanted)
            }
            // A comprehension.
            Kind::Local(local)
                if !self.frame.variables.contains_key(&local)
                    && !self.frame.open_params.contains(&Some(local)) =>
            {
                self.refine_expression(value, wanted)
            }
            Kind::Local(local) => self.refine_local(local, found, wanted),
            Kind::Global(global) => self.refine_global(global, found, wanted),
            Kind::Apply(Op::Field(field), ref operands) => {
                self.refine_field(field, wanted);
                let object = operands[0].before_conversion();
                if let Some(wider) = self.program.owner_holding(object.ty, field, wanted) {
                    self.refine(object, wider);
                }
            }
            // A method with its receiver, or the receiver of one.
            Kind::Apply(Op::Retype, ref inner) => {
                match (self.program.types[inner[0].ty].clone(), self.program.types[wanted].clone()) {
                    (Type::Bound(_, name), _) => {
                        let bound = self.program.types.intern(Type::Bound(wanted, name));
                        self.refine(&inner[0], bound)
                    }
                    (_, Type::Bound(receiver, _)) => self.refine(&inner[0], receiver),
                    _ => self.refine_expression(value, wanted),
                }
            }
            Kind::If(ref parts) => parts[1..].iter().for_each(|arm| self.refine(arm, wanted)),
            Kind::Apply(Op::Convert, ref inner) => self.refine(&inner[0], wanted),
            Kind::Apply(Op::Tuple, ref items) => items
                .iter()
                .zip(self.program.types.parts(wanted))
                .for_each(|(item, ty)| self.refine(item, ty)),
            Kind::Apply(Op::Call(callee), _) if self.program.infers_result(callee) => {
                self.program.widen_fact(Fact::Returned(callee), wanted)
            }
            Kind::Apply(ref op @ (Op::Call(_) | Op::Element(_)), ref operands) => {
                let place = if let &Op::Call(callee) = op { self.result_place(callee) } else { None };
                let mut is_item = false;
                for operand in operands.iter().map(Expr::before_conversion) {
                    self.refine_yielded(operand.ty, found, wanted);
                    let ty = self.program.refined_alike(operand.ty, found, wanted);
                    is_item |= ty != operand.ty;
                    self.refine(operand, ty);
                }
                // A hint would insist, where the container that it comes from may prefer to convert.
                if let Some((holder, annotation)) = place.filter(|_| !is_item) {
                    self.refine_holder(holder, annotation, wanted);
                } else if !(is_item && self.frame.converts) {
                    self.refine_expression(value, wanted);
                }
            }
            Kind::Display(_, ref steps) => {
                self.refine_expression(value, wanted);
                let types = self.program.types.parts(wanted).into_iter().cycle();
                for (item, ty) in steps.iter().flat_map(|(_, args)| args).zip(types) {
                    self.refine(item.before_conversion(), ty);
                }
            }
            _ => self.refine_expression(value, wanted),
        }
    }

    /// A copy such as `dict(other)` shares the containers inside it with its source.
    fn refine_constructor_arguments(&mut self, made: &Expr, wanted: Ty) {
        let (Kind::Block(_), Kind::Local(_)) = (&made.kind, &made.last().kind) else { return };
        let mut operands = Vec::new();
        made.walk(&mut |expr| {
            if let Kind::Apply(Op::Call(_), args) = &expr.kind
                && let [object, rest @ ..] = &args[..]
                && matches!((&object.before_conversion().kind, &made.last().kind), (Kind::Local(a), Kind::Local(b)) if a == b)
                && expr.span == made.span
            {
                operands.extend(rest.iter().map(|arg| self.outline(arg.before_conversion())));
            }
        });
        for operand in operands {
            self.refine_contents(&operand, wanted);
        }
    }

    fn refine_expression(&mut self, value: &Expr, wanted: Ty) {
        if self.is_permissive() {
            let known = self.frame.hints.get(&value.span).copied();
            let widened = self.widened_hint(known, wanted);
            self.frame.hints.insert(value.span, widened);
        }
    }

    fn widened_hint(&mut self, known: Option<Ty>, wanted: Ty) -> Ty {
        let is_enough = known.is_none_or(|known| self.program.merge(wanted, known) == wanted);
        let widened = known.filter(|_| !is_enough).map_or(wanted, |known| self.program.merge(known, wanted));
        let widened = if self.is_permissive() { self.program.unless_too_deep(widened) } else { widened };
        self.frame.lessons.refined |= Some(widened) != known;
        widened
    }

    pub(super) fn refine_local(&mut self, local: LocalId, found: Ty, mut wanted: Ty) {
        if let Some(class) =
            self.program.types.class_of(wanted).filter(|_| self.frame.receiver == Some(local))
        {
            self.program.widen_fact(Fact::Made(class), wanted);
        }
        let admits = self.frame.variables.get(&local).and_then(|variable| variable.admits);
        if let Some(Admits { annotation, .. }) = admits {
            wanted = self.as_refinement_of(annotation, wanted);
            let both = self.program.union(&[found, wanted]);
            wanted = self.program.kept(both, annotation.ty);
            if !self.may_refine(annotation) || self.program.is_subtype(found, wanted) {
                return;
            }
        }
        let position = self.frame.open_params.iter().position(|&param| param == Some(local));
        let passed = position.or(admits.and_then(|admits| admits.position));
        let passed = passed.or_else(|| self.frame.template_params.iter().position(|&param| param == local));
        if let (Some(at), Some(own)) = (passed, self.frame.instance) {
            self.program.widen_fact(Fact::Passed(own, at), wanted);
        }
        let Some(&Variable { declared, hint, captured, keywords, .. }) = self.frame.variables.get(&local)
        else {
            return;
        };
        if let Some(cell) = self.rebound_cell(local) {
            self.widen_rebound(cell, wanted);
        } else if captured.is_some() {
            self.refine_capture(local, wanted);
        } else if (declared.is_none() || position.is_some() || admits.is_some())
            && (hint.is_some() || keywords.is_some() || self.may_widen(found, wanted))
        {
            self.variable_mut(local).hint = Some(self.widened_hint(hint, wanted));
        }
    }

    pub(super) fn may_widen(&mut self, found: Ty, wanted: Ty) -> bool {
        self.is_permissive() || self.forwards() || self.program.is_natural_widening(found, wanted)
    }

    /// Passes on what a callee has shown of the containers that it is given.
    pub(super) fn refine_arguments(&mut self, callee: InstanceId, args: &[Expr]) {
        for (at, arg) in args.iter().enumerate() {
            if self.program.holds_container(arg.ty)
                && let Some(wanted) = self.program.facts.read(Fact::Passed(callee, at))
            {
                self.refine(arg, wanted);
                // The error that would have called for it is the callee's.
                self.widen_refused_fields();
            }
        }
    }

    /// A value as the type that later use has shown it should have, or else unchanged, with its source told.
    pub(super) fn as_hinted(&mut self, value: Expr, hint: Ty) -> Expr {
        let is_alike = |&found: &Ty| {
            self.program.types.members(hint).into_iter().any(|it| self.program.is_same_container(found, it))
        };
        if !self.program.types.members(value.ty).iter().any(is_alike) && !self.program.is_tree(hint) {
            value
        } else if self.fit(&value, hint).is_some() {
            let member = self.narrowed_by(&value, hint);
            self.coerce(value, member)
        } else if self.is_fresh(&value)
            && self.program.is_same_container(value.ty, hint)
            && self.holds_items_of(hint, value.ty)
        {
            let span = value.span;
            self.construct(hint, vec![value], span)
        } else {
            self.refine(&value, hint);
            value
        }
    }

    /// Whether nothing else can hold this list, set or dict, so that a copy may stand in for it.
    fn is_fresh(&self, value: &Expr) -> bool {
        let is_built_in =
            |ty| [Hook::List, Hook::Set, Hook::Dict].into_iter().any(|it| self.program.is_hook(ty, it));
        let Kind::Apply(Op::Call(callee), operands) = &value.last().kind else { return false };
        let may_hold_it = |part: &Type| match *part {
            Type::Class(class, _) => {
                !self.decls.is_library(self.decls.classes[class].module)
                    || *part == self.program.types[value.ty]
            }
            Type::None | Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tuple(_) | Type::Union(_) => {
                false
            }
            _ => true,
        };
        is_built_in(value.ty)
            && self.program.instances[*callee]
                .def
                .is_some_and(|def| self.decls.is_library(self.decls.defs[def].module))
            && !operands.iter().any(|operand| self.program.types.mentions(operand.ty, may_hold_it))
    }

    fn holds_items_of(&mut self, wider: Ty, ty: Ty) -> bool {
        let mut pairs = self.program.types.parts(ty).into_iter().zip(self.program.types.parts(wider));
        pairs.all(|(item, wanted)| self.program.is_subtype(item, wanted))
    }

    /// The containers inside a value are to be put in a `holder`, beside the like ones that it has.
    pub(super) fn refine_contents(&mut self, value: &Expr, holder: Ty) {
        let mut ty = value.ty;
        for old in self.program.types.parts(value.ty) {
            for new in self.program.types.parts(holder) {
                ty = self.program.with_refined_containers(ty, old, new);
            }
        }
        self.refine(value, ty);
    }

    /// Two containers of one kind have met, and should have had one type.
    pub(super) fn refine_together(&mut self, left: &Expr, right: &Expr) {
        if self.is_permissive() && self.program.is_same_container(left.ty, right.ty) {
            let common = self.program.merge(left.ty, right.ty);
            [left, right].into_iter().for_each(|value| self.refine(value, common));
        }
    }

    /// `return []` is of the type that the function's other results have.
    pub(super) fn refine_results(&mut self) {
        if let Some(tree) = self.frame.wanted_result.filter(|&ty| self.program.is_tree(ty)) {
            self.frame.returned = self.program.union(&[self.frame.returned, tree]);
        }
        let (members, Some(own)) = (self.program.types.members(self.frame.returned), self.frame.instance)
        else {
            return;
        };
        // A pair that holds a tree, as in `return key, value`, need not be a part of that tree.
        if let Some(parts) = self.program.with_folded_items(self.frame.returned) {
            return self.program.widen_fact(Fact::Returned(own), parts);
        }
        if let Some(tree) = self.program.tree_for(self.frame.returned) {
            return self.program.widen_fact(Fact::Returned(own), tree);
        }
        for &empty in &members {
            for &other in members.iter().filter(|&&other| other != empty) {
                if self.program.types.is_incomplete(empty) && self.program.is_same_container(empty, other) {
                    let common = self.program.merge(empty, other);
                    self.program.widen_fact(Fact::Returned(own), common);
                }
            }
        }
    }

    /// A variable that is built from its own earlier value is given a recursive type.
    pub(super) fn fold_deep_variables(&mut self) {
        let inferred =
            self.frame.variables.iter().filter(|(_, it)| it.declared.is_none() && it.captured.is_none());
        for local in inferred.map(|(&local, _)| local).collect::<Vec<_>>() {
            if let Some(tree) = self.program.tree_for(self.frame.locals[local].ty) {
                self.variable_mut(local).hint =
                    Some(self.widened_hint(self.frame.variables[&local].hint, tree));
            }
        }
    }

    /// All that `refine` needs of a value, for a temporary that holds it.
    pub(super) fn outline(&self, value: &Expr) -> Expr {
        let outline = |part: &Expr| match self.program.holds_container(part.ty) {
            true => self.outline(part),
            false => Expr::zero(part.ty, part.span),
        };
        let kind = match &value.last().kind {
            kind @ (Kind::Local(_) | Kind::Global(_)) => kind.clone(),
            Kind::Apply(op, operands) => Kind::Apply(op.clone(), operands.iter().map(outline).collect()),
            Kind::If(parts) => Kind::If(Box::new(parts.each_ref().map(outline))),
            _ => Kind::Zero,
        };
        Expr::new(kind, value.ty, value.span)
    }
}
