//! Keeps the address, extents and strides of an array variable in locals.
//!
//! A C compiler may not move their loads out of a loop past a bounds check, since it cannot know that they
//! would succeed. So they are loaded when the variable is assigned; the loads that no loop uses are dropped.

use crate::typeck::Checker;
use crate::typeck::tree::{Expr, Kind, LocalId, Op};

/// In the order that `stdlib/_array/indexing.py` expects.
const FIELDS: [&str; 10] = ["_data", "_ndim", "_n0", "_s0", "_n1", "_s1", "_n2", "_s2", "_n3", "_s3"];

impl Checker<'_> {
    fn load_header(&mut self, array: Expr) -> Expr {
        let load = |name: &str| {
            let field =
                self.as_library(|this| this.find_field(array.ty, name)).expect("an array has a header");
            array.clone().then_apply(Op::Field(field), self.field_type(field))
        };
        let fields = FIELDS.map(load);
        self.tuple_of(fields.into(), array.span)
    }

    fn store_header(&mut self, local: LocalId, header: Expr) -> Expr {
        let known = self.frame().undecided.headers.get(&local).copied();
        let copy = known.unwrap_or_else(|| self.temporary(header.ty));
        self.frame_mut().undecided.headers.insert(local, copy);
        header.store_in(copy)
    }

    /// What must follow giving a variable a value, which `value` reads back.
    pub fn refresh_header(&mut self, local: LocalId, value: Expr) -> Option<Expr> {
        let has_array = self.types.members(value.ty).into_iter().any(|member| self.is_array(member));
        (has_array && !self.in_library()).then(|| {
            self.per_member(value, |this, member| {
                if !this.is_array(member.ty) {
                    return Expr::none(member.span);
                }
                let header = this.load_header(member);
                this.store_header(local, header)
            })
        })
    }

    /// The same, for a temporary that copies a variable.
    pub fn copy_header(&mut self, temporary: LocalId, value: &Expr) -> Option<Expr> {
        let header = self.header_of(value)?;
        Some(self.store_header(temporary, header))
    }

    /// `None` outside a loop, where smaller code is worth more.
    pub(super) fn header_of(&self, array: &Expr) -> Option<Expr> {
        let frame = self.frame();
        let Kind::Local(local) = array.last().before_conversion().last().kind else { return None };
        let copy = *frame.undecided.headers.get(&local).filter(|_| frame.loop_start.is_some())?;
        let is_direct = self.is_array(array.ty) && !self.types.is_dynamic(frame.locals[local].ty);
        is_direct.then(|| Expr::new(Kind::Local(copy), frame.locals[copy].ty, array.span))
    }
}
