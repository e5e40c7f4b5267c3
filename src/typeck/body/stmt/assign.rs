//! Assignment in all its forms.

use ruff_python_ast::{self as ast, Operator};

use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind};
use crate::typeck::body::{Body, Place};
use crate::typeck::declare::{Flavor, Hook};
use crate::typeck::report::Report;

fn targets_of(target: &ast::Expr) -> Option<&[ast::Expr]> {
    target.as_tuple_expr().map(|tuple| &tuple.elts[..]).or(target.as_list_expr().map(|list| &list.elts[..]))
}

impl<'a> Body<'_, 'a> {
    pub(super) fn assignment(&mut self, node: &'a ast::StmtAssign) -> Expr {
        let converts = self.keeps_classes() && self.is_converting_target(&node.targets[0]);
        self.converting(converts, |this| this.assign_each(node))
    }

    fn assign_each(&mut self, node: &'a ast::StmtAssign) -> Expr {
        if let [target] = &node.targets[..]
            && let Some(columns) = self.unzipped(target, &node.value)
        {
            return self.assign(target, columns);
        }
        let is_plain = node.value.is_literal_expr() || node.value.is_name_expr();
        let hint = node.targets.iter().filter(|_| !is_plain).find_map(|target| self.expected_by(target));
        let mut value = self.expr(&node.value, hint);
        if let [target] = &node.targets[..] {
            return self.assign(target, value);
        }
        let mut steps = Vec::new();
        value = self.hold(value, &mut steps);
        for target in &node.targets {
            steps.push(self.assign(target, value.clone()));
        }
        Expr::statements(steps, value.span)
    }

    /// The columns in `a, b = zip(*rows)`, if the rows are fixed tuples of as many items.
    fn unzipped(&mut self, target: &'a ast::Expr, source: &'a ast::Expr) -> Option<Expr> {
        let (targets, call) = (targets_of(target)?, source.as_call_expr()?);
        let ([ast::Expr::Starred(rows)], []) = (&call.arguments.args[..], &call.arguments.keywords[..])
        else {
            return None;
        };
        if self.path(&call.func)? != self.decls.hook(Hook::Zip)
            || targets.iter().any(ast::Expr::is_starred_expr)
        {
            return None;
        }
        let (span, flow, errors, mut steps) =
            (self.span(source), self.flow(), self.diagnostics.len(), Vec::new());
        let rows = self.expr(&rows.value, None);
        let row = self.program.element_type(rows.ty).map(|row| self.program.types[row].clone());
        let Some(Type::Tuple(types)) =
            row.filter(|row| matches!(row, Type::Tuple(types) if types.len() == targets.len()))
        else {
            self.set_flow(flow);
            self.diagnostics.truncate(errors);
            return None;
        };
        let rows = self.call_hook(Hook::RowsToUnzip, vec![rows, Expr::int(types.len() as i128, span)], span);
        let rows = self.hold(rows, &mut steps);
        let column = |(at, &ty): (usize, &Ty)| {
            let args = vec![rows.clone(), Expr::int(at as i128, span), self.type_value(ty, span)];
            self.call_hook(Hook::Column, args, span)
        };
        let columns = types.iter().enumerate().map(column).collect();
        Some(self.tuple_of(columns, span).after(steps))
    }

    /// The type that a target would like its value to have.
    fn expected_by(&mut self, target: &'a ast::Expr) -> Option<Ty> {
        if let ast::Expr::Name(name) = target {
            return self.expected_by_name(&name.id);
        }
        if let Some(targets) = targets_of(target) {
            let items: Vec<_> =
                targets.iter().map(|target| self.expected_by(target).unwrap_or(Ty::UNKNOWN)).collect();
            return Some(self.program.types.tuple(items));
        }
        let (flow, before) = (self.flow(), self.diagnostics.len());
        Place::of(target).iter().for_each(|place| self.frame.flow.forget(place));
        let readings = self.program.facts.mark();
        let ty = match target {
            _ if self.converts_for_c(target) => Ty::ERROR,
            // What is read back through a descriptor or the like says nothing of what may be stored.
            ast::Expr::Attribute(stored)
                if self.decls.reflection.is_used && {
                    let object = self.expr(&stored.value, None).ty;
                    self.is_intercepted(object, &stored.attr)
                        && self.own_field(object, &stored.attr).is_none()
                } =>
            {
                Ty::ERROR
            }
            _ => self.expr(target, None).ty,
        };
        // The store reads what it needs, and may be the one to settle it.
        self.program.facts.forget_since(readings);
        self.set_flow(flow);
        self.diagnostics.truncate(before);
        Some(ty).filter(|ty| !ty.is_void())
    }

    pub fn expected_by_name(&mut self, name: &str) -> Option<Ty> {
        match self.rebound_named(name) {
            Some(variable) => self.rebound_type(variable),
            None => self.expected_for(self.own_local(name)?),
        }
    }

    pub(super) fn annotated_assignment(&mut self, node: &'a ast::StmtAnnAssign) -> Expr {
        let converts = self.decls.converts(self.scope().module, Some(&node.annotation));
        self.converting(converts, |this| this.declare_and_assign(node))
    }

    fn declare_and_assign(&mut self, node: &'a ast::StmtAnnAssign) -> Expr {
        let (span, declared) = (self.span(node), self.variable_annotation(&node.annotation));
        let local = node.target.as_name_expr().and_then(|name| self.own_local(&name.id));
        if let (Some(_), Some(ty), Some(source)) =
            (local, declared.filter(|&ty| self.program.types.is_rankless(ty)), &node.value)
        {
            // The variable keeps the rank of each value that it is given.
            let value = self.expr(source, declared);
            // postpyc's kernels declare a list so, to take another's result. It stays one, as under CPython.
            let in_kernel = self
                .frame
                .instance
                .and_then(|own| self.program.instances[own].def)
                .is_some_and(|def| self.program.kernel(def).is_some());
            let list = self.program.hook_type(Hook::List, &self.program.types.parts(ty)[..1]);
            let ty = if in_kernel && source.is_list_expr() {
                list
            } else if self.frame.instance.is_some_and(|own| self.program.is_promoted(own, value.ty, ty)) {
                value.ty
            } else {
                self.program.with_ranks_of(ty, value.ty)
            };
            let value = self.coerce(value, ty);
            return self.assign(&node.target, value);
        }
        if let (Some(local), Some(ty)) = (local, declared) {
            let annotation = self.annotated(ty, Some(&node.annotation));
            self.declare_local(local, annotation, self.span(&*node.target));
        }
        let Some(source) = &node.value else { return Expr::none(span) };
        let hint = match declared.filter(|_| self.keeps_classes()) {
            Some(ty) => self.expected_by(&node.target).map(|held| self.program.kept(held, ty)).or(declared),
            None => declared,
        };
        let mut value = self.expr(source, hint);
        if let Some(ty) = declared {
            // A float is cast to a sized type of postyp, but not to a plain `int`, where it is more likely a slip.
            let is_sized = matches!(self.program.types[ty], Type::Int(_))
                && crate::resolve::top_level_flag(&node.annotation) != Some("int");
            if is_sized
                && matches!(self.program.types[value.ty], Type::Float(_))
                && value.constant().is_none()
            {
                value = self.construct(Ty::INT, vec![value], span);
            }
            // `message: str = error.args[0]` says what an item of a tuple of objects is.
            if value.ty == Ty::OBJECT && source.is_subscript_expr() && !self.program.types.is_dynamic(ty) {
                value = self.narrow_checked(value, ty);
            }
            value = self.narrow_number(value, ty);
            let is_admitted = hint != declared
                || self.keeps_classes()
                    && (self.program.loses_class(value.ty, ty)
                        || self.program.may_be_reciprocal(value.ty, ty));
            if !self.program.types.is_union(ty) && !is_admitted {
                value = self.coerce(value, ty);
            }
        }
        local.iter().for_each(|&local| self.variable_mut(local).is_final = false);
        let store = self.assign(&node.target, value);
        let (is_final, is_literal) = (
            self.decls.is_final(self.scope().module, &node.annotation),
            self.decls.is_literal_annotation(self.scope().module, &node.annotation),
        );
        if let Some(variable) = local.map(|local| self.variable_mut(local)) {
            (variable.is_final, variable.is_literal) = (is_final, is_literal);
        }
        store
    }

    /// The cast that an annotated or augmented assignment makes. It raises if an integer does not fit.
    fn narrow_number(&mut self, value: Expr, ty: Ty) -> Expr {
        let value = if self.fit(&value, ty).is_none() { self.as_plain_number(value) } else { value };
        if self.program.is_castable(value.ty, ty) {
            self.cast_number(value, ty)
        } else if self.program.is_hook(value.ty, Hook::Complex) && self.program.is_hook(ty, Hook::Complex64) {
            let span = value.span;
            self.construct(ty, vec![value], span)
        } else {
            value
        }
    }

    pub(super) fn augmented_assignment(&mut self, node: &'a ast::StmtAugAssign) -> Expr {
        let (span, mut steps) = (self.span(node), Vec::new());
        let update = |this: &mut Self, old: Expr, is_declared: bool| {
            let old = match this.narrowed_place(&node.target) {
                Some(narrowed) => this.narrow_checked(old, narrowed),
                None => old,
            };
            let (ty, operand) = (
                old.ty,
                this.expr(&node.value, Some(old.ty).filter(|&ty| !this.program.types.is_incomplete(ty))),
            );
            // A `UInt64` wraps, and would not survive a trip through the signed type that mixed signs give.
            let wraps = matches!(
                node.op,
                Operator::Add
                    | Operator::Sub
                    | Operator::Mult
                    | Operator::BitAnd
                    | Operator::BitOr
                    | Operator::BitXor
            );
            let is_unsigned =
                this.program.types[ty] == Type::UINT64 && this.program.is_castable(operand.ty, ty);
            let operand = if wraps && is_unsigned && operand.constant().is_none() {
                this.wrapped(operand, ty)
            } else {
                operand
            };
            let power = (node.op == Operator::Pow && this.is_permissive()).then(|| {
                this.varying_power([&node.target, &node.value], &[old.clone(), operand.clone()], span)
            });
            let new = power.flatten().unwrap_or_else(|| this.in_place(node.op, old, operand, span));
            if is_declared { this.narrow_number(new, ty) } else { new }
        };
        let store = match &*node.target {
            ast::Expr::Attribute(target) => {
                let (object, name) =
                    (self.expr(&target.value, None), (target.attr.as_str(), self.span(&target.attr)));
                let object = self.hold(object, &mut steps);
                let old = self.attribute(object.clone(), name);
                let new = update(self, old, true);
                let new = self.hold(new, &mut steps);
                self.set_attribute(object, name, new)
            }
            ast::Expr::Subscript(target) => {
                let source = self.expr(&target.value, None);
                let container = self.hold(source.clone(), &mut steps);
                if let Kind::Local(local) = container.kind {
                    self.frame.containers.insert(local, source);
                }
                let key: Vec<_> = self
                    .subscript_key(&container, &target.slice)
                    .into_iter()
                    .map(|part| self.hold(part, &mut steps))
                    .collect();
                let old = self.item(container.clone(), key.clone(), span);
                let new = update(self, old, true);
                self.set_item(container, key, new, span)
            }
            target => {
                let (old, is_declared) = (self.expr(target, None), self.expected_by(target).is_some());
                let new = update(self, old, is_declared);
                self.assign(target, new)
            }
        };
        store.after(steps)
    }

    pub fn assign_name(&mut self, name: &str, value: Expr, span: Span) -> Expr {
        if let Some(variable) = self.rebound_named(name) {
            return self.assign_rebound(variable, name, value, span);
        }
        let Some(local) = self.own_local(name) else { return value };
        if self.frame.variables[&local].is_final {
            self.error(Code::ReadOnly, span, format!("`{name}` is `Final` and cannot be assigned again"));
        }
        let global = self.frame.locals[local].global;
        match global {
            Some(global) if self.note_constant(global, &value) => Expr::none(span),
            _ => self.assign_local(local, value),
        }
    }

    /// The value is evaluated before any part of the target.
    pub fn assign(&mut self, target: &'a ast::Expr, value: Expr) -> Expr {
        let (span, mut steps) = (self.span(target), Vec::new());
        if let ast::Expr::Name(name) = target {
            return self.assign_name(&name.id, value, span);
        }
        if let Some(targets) = targets_of(target) {
            return self.unpack(targets, value, span);
        }
        if let Some(store) = self.arrays.assign(self, target, &value) {
            Place::of(target).iter().for_each(|place| self.forget(place));
            return store;
        }
        let declared = self.expected_by(target);
        // The store converts these itself, unless it can widen the place for them.
        let declared = declared.filter(|&declared| {
            !self.is_permissive() || self.frame.converts || !self.program.loses_class(value.ty, declared)
        });
        let narrowed = declared
            .map(|declared| self.narrowed_by(&value, declared))
            .filter(|&narrowed| Some(narrowed) != declared);
        let is_kept = self.program.types.is_array(value.ty);
        let value = self.prefer(
            value,
            narrowed.or(declared).filter(|_| {
                !is_kept && !target.as_subscript_expr().is_some_and(|item| item.slice.is_slice_expr())
            }),
        );
        let value = self.hold(value, &mut steps);
        let store = match target {
            ast::Expr::Attribute(target) => {
                let object = self.expr(&target.value, None);
                self.set_attribute(object, (&target.attr, self.span(&target.attr)), value)
            }
            ast::Expr::Subscript(target) => {
                let container = self.expr(&target.value, None);
                let key = self.subscript_key(&container, &target.slice);
                self.set_item(container, key, value, span)
            }
            _ => self.unsupported(span, "this target"),
        };
        Place::of(target).iter().for_each(|place| self.forget(place));
        if let Some(narrowed) = narrowed.filter(|_| target.is_attribute_expr()) {
            let mut flow = self.take_flow();
            self.narrow(&mut flow, target, narrowed);
            self.set_flow(flow);
        }
        Expr::statements(vec![store], span).after(steps)
    }

    fn unpack(&mut self, targets: &'a [ast::Expr], value: Expr, span: Span) -> Expr {
        let star = targets.iter().position(ast::Expr::is_starred_expr);
        let mut steps = Vec::new();
        let items = self.unpacked(value, targets.len(), star, &mut steps, span);
        for (target, item) in targets.iter().zip(items) {
            steps.push(self.assign(target.as_starred_expr().map_or(target, |starred| &starred.value), item));
        }
        Expr::statements(steps, span)
    }

    /// Exactly `count` values, of which the one at `star` is a list of all that the others leave.
    pub(super) fn unpacked(
        &mut self,
        value: Expr,
        count: usize,
        star: Option<usize>,
        steps: &mut Vec<Expr>,
        span: Span,
    ) -> Vec<Expr> {
        let value = self.iterable(value, "cannot unpack non-iterable {} object");
        if value.ty.is_void() {
            steps.push(value.clone());
            return vec![Expr::zero(if value.ty == Ty::NEVER { Ty::EMPTY } else { value.ty }, span); count];
        }
        if self.program.types.is_union(value.ty) {
            if self.program.none_hint(value.ty).is_some() {
                return vec![self.iterator(value); count];
            }
            let as_tuple = |this: &mut Self, member: Expr| {
                // One member of another length is an error only if it turns up.
                if let (Type::Tuple(items), None) = (&this.program.types[member.ty], star)
                    && items.len() != count
                    && this.is_permissive()
                {
                    let args = vec![
                        member,
                        Expr::int(count as i128, span),
                        Expr::int(0, span),
                        Expr::bool(false, span),
                    ];
                    let raise = this.call_hook(Hook::Unpack, args, span);
                    return this.call_hook(Hook::RaiseUnreachable, Vec::new(), span).after(vec![raise]);
                }
                let mut steps = Vec::new();
                let items = this.unpacked(member, count, star, &mut steps, span);
                this.tuple_of(items, span).after(steps)
            };
            let tuples = self.per_member(value, as_tuple);
            let tuples = self.hold(tuples, steps);
            return (0..count)
                .map(|at| self.item(tuples.clone(), vec![Expr::int(at as i128, span)], span))
                .collect();
        }
        let value = self.arrays.unpacking(self, value, count);
        let (before, after) = star.map_or((count, 0), |star| (star, count - star - 1));
        if matches!(self.program.types[value.ty], Type::Tuple(_))
            || self.program.flavor(value.ty) == Some(Flavor::NamedTuple)
        {
            let mut items = self.tuple_items(value, steps);
            if items.len() != count && (star.is_none() || items.len() < before + after) {
                return vec![
                    self.error(
                        Code::TypeMismatch,
                        span,
                        format!("cannot unpack {} values into {count} targets", items.len())
                    );
                    count
                ];
            }
            if star.is_some() {
                let middle: Vec<_> = items.drain(before..items.len() - after).collect();
                let item = self.item_type(&middle.iter().collect::<Vec<_>>(), None);
                let list = self.program.hook_type(Hook::List, &[item]);
                items.insert(before, self.display_of(list, middle, span));
            }
            return items;
        }
        let number = |value: usize| Expr::int(value as i128, span);
        let value = self.as_iterable(value);
        if self.program.element_type(value.ty).is_none() {
            return vec![self.iterator(value); count];
        }
        let list = self.call_hook(
            Hook::Unpack,
            vec![value, number(before), number(after), Expr::bool(star.is_some(), span)],
            span,
        );
        let list = self.hold(list, steps);
        let key = |at: usize| match star {
            Some(star) if at == star => vec![
                number(before),
                if after == 0 { Expr::none(span) } else { Expr::int(-(after as i128), span) },
                Expr::none(span),
            ],
            Some(star) if at > star => vec![Expr::int(at as i128 - count as i128, span)],
            _ => vec![number(at)],
        };
        (0..count).map(|at| self.item(list.clone(), key(at), span)).collect()
    }
}
