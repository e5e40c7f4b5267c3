//! What a constant pattern says of its groups, which decides the types of a match's and of `findall`'s results.

use ruff_python_ast as ast;

use super::arguments::Argument;
use crate::diagnostics::{Code, Span};
use crate::syntax::patterns::{Flaw, Groups, analyse};
use crate::syntax::walk_all;
use crate::tree::types::{DefId, Ty};
use crate::tree::{Expr, Kind};
use crate::typeck::body::Body;
use crate::typeck::report::Report;

/// A pattern with more gives a `tuple[str, ...]`.
const MOST_FIXED: usize = 32;

impl<'a> Body<'_, 'a> {
    /// Adds the arguments `absent` and `groups` of a `@typed_by_pattern` function.
    pub(super) fn add_group_types(&mut self, def: DefId, args: &mut Vec<Argument<'a>>, span: Span) {
        let params = self.decls.defs[def].node.map(|node| &node.parameters);
        let given = |name: &str| {
            let by_position = params.and_then(|params| args.get(params.index(name)?));
            let by_name = args.iter().position(|arg| arg.name.as_deref() == Some(name));
            by_name.or(by_position.filter(|arg| arg.name.is_none()).and(params?.index(name)))
        };
        let (pattern, flags) = (given("pattern"), given("flags"));
        let is_verbose = flags.map_or(Some(false), |at| names_verbose(self.written(&args[at])?));
        let is_verbose = is_verbose.filter(|_| args.iter().all(|arg| !arg.is_spread));
        let groups = pattern.and_then(|at| {
            self.check_argument(&mut args[at], None);
            self.groups_of(&args[at].value, is_verbose)
        });
        let absent = if groups.is_none_or(|groups| groups.has_optional) { Ty::NONE } else { Ty::BOOL };
        let count = groups.map(|groups| groups.count).filter(|&count| count <= MOST_FIXED);
        let each = count.map_or(Ty::NONE, |count| self.program.types.tuple(vec![Ty::NONE; count]));
        for (name, ty) in [("absent", absent), ("groups", each)] {
            args.push(Argument { name: Some(name.into()), ..self.type_value(ty, span).into() });
        }
    }

    /// The argument in the program's text, which it no longer has once it is checked.
    fn written(&self, arg: &Argument<'a>) -> Option<&'a ast::Expr> {
        let (module, mut found) = (self.scope().module, arg.source);
        let look = |expr: &'a ast::Expr| {
            let (span, wanted) = (self.decls.span(module, expr), arg.value.span);
            found = found.or((span == wanted).then_some(expr));
            found.is_none() && (span.start..span.end).contains(&wanted.start)
        };
        walk_all(&self.decls.modules.table[module].body, |_| {}, look);
        found
    }

    /// `None` unless it is a constant, and right. A wrong one is an error, if the program could not catch that.
    fn groups_of(&mut self, pattern: &Expr, is_verbose: Option<bool>) -> Option<Groups> {
        let (letters, is_text): (Vec<char>, _) = match pattern.constant()? {
            Kind::Str(text) => (std::str::from_utf8(text).ok()?.chars().collect(), true),
            Kind::Bytes(bytes) => (bytes.iter().map(|&byte| byte.into()).collect(), false),
            _ => return None,
        };
        let found = analyse(&letters, is_text, is_verbose.unwrap_or(false));
        if is_verbose.is_none() && found != analyse(&letters, is_text, true) {
            return None;
        }
        let is_caught =
            || ["error", "Exception", "BaseException"].iter().any(|it| self.is_expected(it, pattern.span));
        if let Err(Flaw::Error(message, position)) = &found
            && !is_caught()
        {
            let place = position.map(|at| format!(" at position {at}")).unwrap_or_default();
            self.error(Code::BadArguments, pattern.span, format!("bad regular expression: {message}{place}"));
        }
        found.ok()
    }
}

/// `None` unless it is flags by their usual names. The library tests what follows from this as it runs.
fn names_verbose(flags: &ast::Expr) -> Option<bool> {
    match flags {
        ast::Expr::BinOp(both) if both.op == ast::Operator::BitOr => {
            Some(names_verbose(&both.left)? | names_verbose(&both.right)?)
        }
        ast::Expr::Attribute(flag) if flag.value.as_name_expr()?.id == "re" => {
            Some(matches!(flag.attr.as_str(), "X" | "VERBOSE"))
        }
        _ => None,
    }
}
