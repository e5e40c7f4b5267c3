//! Keeps the address, extents and strides of an array variable in locals.
//!
//! A C compiler may not move their loads out of a loop past a bounds check, since it cannot know that they
//! would succeed. So they are loaded when the variable is assigned; the loads that no loop uses are dropped.

use crate::tree::{Expr, Kind, LocalId, Op};
use crate::typeck::body::Body;

/// In the order that `stdlib/_array/indexing.py` expects.
const FIELDS: [&str; 10] = ["_data", "_ndim", "_n0", "_s0", "_n1", "_s1", "_n2", "_s2", "_n3", "_s3"];

fn load_header(body: &mut Body, array: Expr) -> Expr {
    let load = |name: &str| {
        let field = body.as_library(|body| body.find_field(array.ty, name)).expect("an array has a header");
        array.clone().then_apply(Op::Field(field), body.program.field_type(field)).promoted()
    };
    let fields = FIELDS.map(load);
    body.tuple_of(fields.into(), array.span)
}

fn store_header(body: &mut Body, local: LocalId, header: Expr) -> Expr {
    let known = body.frame.undecided.headers.get(&local).copied();
    let copy = known.unwrap_or_else(|| body.temporary(header.ty));
    body.frame.undecided.headers.insert(local, copy);
    header.store_in(copy)
}

/// What must follow giving a variable a value, which `value` reads back.
pub fn refresh_header(body: &mut Body, local: LocalId, value: Expr) -> Option<Expr> {
    let has_array =
        body.program.types.members(value.ty).into_iter().any(|member| body.program.types.is_array(member));
    (has_array && !body.dialect().defines_arrays).then(|| {
        body.per_member(value, |body, member| {
            if !body.program.types.is_array(member.ty) {
                return Expr::none(member.span);
            }
            let header = load_header(body, member);
            store_header(body, local, header)
        })
    })
}

/// The same, for a temporary that copies a variable.
pub fn copy_header(body: &mut Body, temporary: LocalId, value: &Expr) -> Option<Expr> {
    let header = header_of(body, value)?;
    Some(store_header(body, temporary, header))
}

/// `None` outside a loop, where smaller code is worth more.
pub fn header_of(body: &Body, array: &Expr) -> Option<Expr> {
    let frame = &body.frame;
    let Kind::Local(local) = array.last().before_conversion().last().kind else { return None };
    let copy = *frame.undecided.headers.get(&local).filter(|_| frame.loop_start.is_some())?;
    let is_direct =
        body.program.types.is_array(array.ty) && !body.program.types.is_dynamic(frame.locals[local].ty);
    is_direct.then(|| Expr::new(Kind::Local(copy), frame.locals[copy].ty, array.span))
}
