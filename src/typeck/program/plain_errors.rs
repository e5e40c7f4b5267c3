//! Whether an executable needs exceptions as objects. If nothing can catch one, and each that can be raised
//! has a form that is only its report, then classes, arguments and chains need not be compiled.

use indexmap::IndexSet;

use crate::typeck::Checker;
use crate::typeck::tree::{Kind, Op};
use crate::typeck::types::{InstanceId, Type};

impl Checker<'_> {
    /// Everything that `entry` reaches has been checked.
    pub(super) fn errors_can_be_plain(&self, entry: InstanceId) -> bool {
        let (mut found, mut visited, mut needs_objects) = (IndexSet::from([entry]), 0, false);
        while let Some(&id) = found.get_index(visited) {
            visited += 1;
            if self.memo.has_plain_form.contains(&id) {
                continue;
            }
            let Some(function) = &self.instances[id].function else { return false };
            function.body.walk(&mut |expr| match &expr.kind {
                // A handler that looks at its exception, or stops it, begins with a call.
                Kind::Try(parts) => parts.handler.walk(&mut |part| {
                    needs_objects |= matches!(part.kind, Kind::Apply(Op::Call(_), _));
                }),
                Kind::Apply(Op::Throw { traced: true }, _) => needs_objects = true,
                Kind::Closure(callee, _)
                | Kind::Apply(Op::Call(callee) | Op::Checked(_, callee) | Op::FunctionAddress(callee), _) => {
                    found.insert(*callee);
                }
                Kind::Display(_, steps) => found.extend(steps.iter().map(|(add, _)| add)),
                _ => needs_objects |= matches!(self.types[expr.ty], Type::Generator(..)),
            });
            if needs_objects {
                return false;
            }
        }
        true
    }
}
