//! `except*`. `StarClauses`, in `stdlib/_builtins/exception_groups.py`, divides the exception among the clauses.

use ruff_python_ast as ast;

use crate::diagnostics::Code;
use crate::tree::Expr;
use crate::tree::types::Ty;
use crate::typeck::body::{Body, Flow};
use crate::typeck::declare::Hook;
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// The handler for `error`, and the classes that it may catch. `any_state` is that of the protected code.
    pub(super) fn star_clauses(
        &mut self,
        clauses: &'a [ast::ExceptHandler],
        error: &Expr,
        any_state: Flow,
    ) -> (Expr, Vec<Ty>) {
        let (span, mut steps, mut caught) = (error.span, Vec::new(), Vec::new());
        let run = self.call_hook(Hook::StarClauses, vec![error.clone()], span);
        let run = self.hold(run, &mut steps);
        // Each clause may follow any part of those before it, but the statement ends only if one has run whole.
        let (mut before, mut after) = (any_state, Flow::default());
        for ast::ExceptHandler::ExceptHandler(clause) in clauses {
            let Some(source) = &clause.type_ else { continue };
            self.set_flow(before);
            let (code, passed) = self.watching(|this| {
                let classes = this.expr(source, None);
                let classes = this.hold(classes, &mut steps);
                let (_, matched) = this.matches_classes(error, &classes);
                caught.extend(this.program.types.members(matched));
                let ty = this.group_of(matched, &classes);
                let part = this.method(run.clone(), "take", vec![classes], span);
                let part = this.hold(part, &mut steps);
                let code =
                    this.handler_clause(clause, &Expr { span, ..part.clone() }.convert(error.ty), ty, None);
                let (local, raised) = this.exception_variable(span);
                let note = this.method(run.clone(), "note_raised", vec![raised], span);
                Expr::when(this.split_none(&part).test.negated(), Expr::protect(code, None, local, note))
            });
            steps.push(code);
            let end = self.take_flow();
            (before, after) = (passed, self.joined(after, end));
        }
        self.set_flow(after);
        let left = self.method(run, "finish", Vec::new(), span);
        steps
            .push(self.per_member(left, |_, left| if left.ty == Ty::NONE { left } else { left.propagate() }));
        if !self.is_reached() {
            steps.push(self.call_hook(Hook::RaiseUnreachable, Vec::new(), span));
        }
        (Expr::statements(steps, span), caught)
    }

    /// The type of a group whose members are `matched`.
    fn group_of(&mut self, matched: Ty, classes: &Expr) -> Ty {
        let [any_group, exception] =
            [Hook::BaseExceptionGroup, Hook::Exception].map(|class| self.program.hook_type(class, &[]));
        let mut members = self.program.types.members(matched).into_iter();
        if members.any(|member| !member.is_void() && self.program.is_subtype(member, any_group)) {
            let hint = "name the classes of its members, or use a plain `except`";
            self.error_with_hint(
                Code::TypeMismatch,
                classes.span,
                "`except*` cannot catch a group",
                Some(hint),
            );
        }
        if self.program.is_subtype(matched, exception) {
            self.program.hook_type(Hook::ExceptionGroup, &[])
        } else {
            any_group
        }
    }
}
