//! `threading.local`. Each thread's attributes are in another object of the same class, which the library finds.

use crate::tree::Expr;
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Member, Side};

impl Body<'_, '_> {
    /// The object that holds an attribute of this one, or all of them. A method gets the object that threads share.
    pub fn thread_storage(&mut self, object: Expr, name: Option<&str>) -> Expr {
        if self.side() != Side::Program || !self.program.derives_from(object.ty, Hook::ThreadLocal) {
            return object;
        }
        match name.and_then(|name| self.find_member(object.ty, name)).map(|found| found.member) {
            Some(Member::Method(_) | Member::Property(..)) => object,
            _ => {
                let span = object.span;
                self.call_hook(Hook::StorageOf, vec![object], span)
            }
        }
    }
}
