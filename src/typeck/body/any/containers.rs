//! One container under several types: see `program/gradual.rs`.

use ruff_python_ast::{CmpOp, Operator};

use crate::diagnostics::Span;
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::{Argument, Body, Callee};
use crate::typeck::declare::{Hook, Member};
use crate::typeck::program::{Fact, Found, Use};

/// The methods of Python's containers that keep an argument, or its items.
const STORING: [&str; 13] = [
    "__iadd__",
    "__ior__",
    "__ixor__",
    "__setitem__",
    "__setslice__",
    "add",
    "append",
    "appendleft",
    "extend",
    "extendleft",
    "insert",
    "setdefault",
    "update",
];

impl<'a> Body<'_, 'a> {
    /// The same container as a `wanted`.
    pub fn shared_as(&mut self, value: Expr, wanted: Ty) -> Expr {
        let (found, span) = (value.ty, value.span);
        let real = self.program.shared_type(found, wanted).expect("it converts");
        if real == found {
            self.refine(&value, wanted);
        }
        if self.program.types.is_gradual(found) && !self.is_exact(&value) {
            return self.unboxed_as(value, wanted);
        }
        if real == found {
            return self.viewed_as(value, wanted);
        }
        self.program.note_retyped(real);
        // Whoever has it under its old type will find the new one.
        let earlier = self.viewed_as(Expr::zero(real, span), found);
        let kind = self.type_value(real, span);
        let retyped = self.call_hook(Hook::Retype, vec![value, kind], span);
        self.viewed_as(retyped, wanted).after(vec![earlier])
    }

    /// A container or a buffer as a gradual type, which thereby learns that it may be this one.
    pub fn viewed_as(&mut self, value: Expr, wanted: Ty) -> Expr {
        let class = self.program.types.class_of(wanted);
        let Some(found) = class.and_then(|class| self.program.ancestor(value.ty, class)) else {
            return value;
        };
        let (span, value) = (value.span, value.convert(found));
        if found == wanted {
            return value;
        }
        self.program.facts.set(Fact::Shares, Ty::NONE);
        let bases = self.program.ancestry(found).into_iter().zip(self.program.ancestry(wanted)).skip(1);
        let mut pairs: Vec<_> = bases.collect();
        for columns in self.program.types.parts(found).into_iter().zip(self.program.types.parts(wanted)) {
            let [found, wanted] =
                <[Ty; 2]>::from(columns).map(|item| self.program.hook_type(Hook::Buffer, &[item]));
            pairs.extend((found != wanted).then_some((found, wanted)));
        }
        let parts =
            pairs.into_iter().map(|(found, wanted)| Expr::zero(found, span).then_apply(Op::Retype, wanted));
        value.then_apply(Op::Retype, wanted).after(parts.collect())
    }

    /// Two containers as containers of `Any`, so that an operator is compiled once and gives no new type.
    pub(super) fn as_one_kind(&mut self, operands: [Expr; 2], is_comparison: bool) -> [Expr; 2] {
        let is_plain = |this: &Self, ty| {
            this.program.is_container(ty)
                || this.program.is_hook(ty, Hook::Tuple)
                || matches!(this.program.types[ty], Type::Tuple(_))
        };
        let types = [operands[0].ty, operands[1].ty];
        if !types.iter().all(|&ty| is_plain(self, ty)) || types[0] == types[1] && is_comparison {
            return operands;
        }
        let has_same_keys =
            self.program.types.parts(types[0]).first() == self.program.types.parts(types[1]).first();
        operands.map(|operand| {
            let mut columns = self.program.types.parts(operand.ty);
            if !self.program.is_container(operand.ty) {
                let tuple = self.program.hook_type(Hook::Tuple, &[Ty::ANY]);
                return self.coerce(operand, tuple);
            }
            let kept = usize::from(columns.len() == 2 && has_same_keys);
            columns[kept..].fill(Ty::ANY);
            let class = self.program.types.class_of(operand.ty).expect("it is a container");
            let wanted = self.program.class_type(class, &columns);
            self.viewed_as(operand, wanted)
        })
    }

    /// Whether both are the library's sets of some kind, and one is the keys or the items of a dict.
    pub(super) fn are_dict_views(&mut self, types: [Ty; 2]) -> bool {
        let set = self.decls.hook_class(Hook::AbstractSet);
        let is_set = |this: &mut Self, ty: Ty| {
            ty != Ty::ANY
                && this.program.types.class_of(ty).is_some()
                && !this.program.is_own_class(ty)
                && this.program.satisfies(ty, set)
        };
        types.into_iter().all(|ty| is_set(self, ty))
            && types.into_iter().any(|ty| !self.has_member(ty, "union"))
    }

    pub(super) fn compare_as_sets(&mut self, op: CmpOp, operands: [Expr; 2]) -> Expr {
        let ([left, right], span) = (operands.clone().map(|it| self.coerce(it, Ty::ANY)), operands[0].span);
        let outcomes = [
            matches!(op, CmpOp::Lt | CmpOp::LtE),
            !matches!(op, CmpOp::Lt | CmpOp::Gt),
            matches!(op, CmpOp::Gt | CmpOp::GtE),
        ];
        let args = [right].into_iter().chain(outcomes.map(|holds| Expr::bool(holds, span))).collect();
        let holds = self.library_method(left, "_compare_as_set", args, span);
        if op == CmpOp::NotEq { holds.negated() } else { holds }
    }

    /// The receiver and arguments of a case. A dict looks for a key of any type. A container that may not hold what is
    /// stored is used as one of `Any`, which checks each item, and those who make its kind are told.
    pub(super) fn prepare_for_container(
        &mut self,
        usage: &Use,
        value: Expr,
        args: &mut [Argument<'a>],
    ) -> Expr {
        let name = match usage {
            Use::Call(name) => name,
            Use::Item => "__getitem__",
            Use::DeleteItem => "__delitem__",
            Use::SetItem if args.len() == 2 => "__setitem__",
            Use::SetItem => "__setslice__",
            Use::Binary {
                op: op @ (Operator::Add | Operator::BitOr | Operator::BitXor),
                in_place: true,
                ..
            } => op.in_place_dunder(),
            _ => return value,
        };
        let ty = value.ty;
        let (Some(class), Some(found @ Found { member: Member::Method(def), .. })) =
            (self.program.types.class_of(ty), self.find_member(ty, name))
        else {
            return value;
        };
        if self.program.defines_own(ty, name) || args.iter().any(|arg| arg.is_spread) {
            return value;
        }
        let columns = self.program.types.parts(ty);
        if !STORING.contains(&name) {
            let is_dict = self.program.ancestor(ty, self.decls.hook_class(Hook::Dict)).is_some();
            let def = self.decls.defs[def].overloads[0];
            let key = (is_dict && self.decls.defs[def].type_params.is_empty()).then(|| {
                let scope = self.program.def_scope(def, Some(found.owner));
                let signature = self.program.signature(def, &scope);
                signature.params.first().filter(|key| key.marker == Some(Special::Sought)).map(|key| key.ty)
            });
            if let (Some(key), Some(sought)) = (key.flatten(), args.first_mut())
                && !self.program.is_subtype(sought.value.ty, key)
            {
                sought.value = self.coerce(sought.value.clone(), Ty::ANY);
            }
            return value;
        }
        let callee = self.method_callee(self.placeholder(ty), found, name);
        let Some(wider) = self.wider_receiver(&callee, args) else { return value };
        let columns = columns.into_iter().zip(self.program.types.parts(wider));
        let columns: Vec<_> = columns.map(|(old, new)| if old == new { old } else { Ty::ANY }).collect();
        let wanted = self.program.class_type(class, &columns);
        self.program.widen_fact(Fact::Mixed(ty), wanted);
        if self.program.is_container(ty) { self.viewed_as(value, wanted) } else { value }
    }

    /// A case of an ordinary dispatcher. Through a gradual type, a container may arrive whose items do not suit.
    pub fn container_case(
        &mut self,
        ty: Ty,
        result: Ty,
        span: Span,
        code: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        if self.program.container_base(ty).is_none() || self.program.facts.read(Fact::Shares).is_none() {
            return code(self);
        }
        let checked = self.checked_throughout(|this| {
            let code = code(this);
            let is_free =
                [Ty::NONE, Ty::UNKNOWN].contains(&result) || this.program.is_admitted(code.ty, result);
            if is_free { code } else { this.coerce(code, result) }
        });
        checked.unwrap_or_else(|(error, _)| self.raise_type_error(&error.message, span))
    }

    pub fn keeps_argument(&self, callee: &Callee) -> bool {
        callee.receiver.is_some() && STORING.contains(&&*self.decls.defs[callee.def].name)
    }

    /// An inferred container that is given an `Any` should hold whatever that turns out to be.
    pub fn make_room_for_any(&mut self, callee: &Callee, args: &[Argument<'a>]) {
        if self.keeps_argument(callee) && args.iter().any(|arg| self.program.types.mentions_any(arg.value.ty))
        {
            self.refine_receiver(callee, args);
            self.widen_refused_fields();
        }
    }
}
