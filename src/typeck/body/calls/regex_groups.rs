//! What a constant pattern says of its groups, which decides the types of a match's and of `findall`'s results.

use ruff_python_ast as ast;

use super::arguments::Argument;
use crate::diagnostics::Span;
use crate::tree::Kind;
use crate::tree::types::{DefId, Ty};
use crate::typeck::body::Body;

/// A pattern with more gives a `tuple[str, ...]`.
const MOST_FIXED: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Groups {
    count: usize,
    /// Some group may take no part in a match.
    has_optional: bool,
}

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
        let is_verbose = flags.map_or(Some(false), |at| names_verbose(args[at].source?));
        let is_verbose = is_verbose.filter(|_| args.iter().all(|arg| !arg.is_spread));
        let groups = pattern.and_then(|at| {
            self.check_argument(&mut args[at], None);
            let (Kind::Str(text) | Kind::Bytes(text)) = args[at].value.constant()? else { return None };
            // Only a comment can make a verbose pattern's groups differ.
            groups_of(text, is_verbose.or((!text.contains(&b'#')).then_some(false))?)
        });
        let absent = if groups.is_none_or(|groups| groups.has_optional) { Ty::NONE } else { Ty::BOOL };
        let count = groups.map(|groups| groups.count).filter(|&count| count <= MOST_FIXED);
        let each = count.map_or(Ty::NONE, |count| self.program.types.tuple(vec![Ty::NONE; count]));
        for (name, ty) in [("absent", absent), ("groups", each)] {
            args.push(Argument { name: Some(name.into()), ..self.type_value(ty, span).into() });
        }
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

/// A bracket that is still open.
#[derive(Default)]
struct Bracket {
    groups_before: usize,
    captures: bool,
    /// It may match while something inside it does not.
    is_doubtful: bool,
}

/// `None` for what this cannot follow, which may be an error at run time.
fn groups_of(pattern: &[u8], mut is_verbose: bool) -> Option<Groups> {
    let (mut found, mut open, mut rest) = (Groups::default(), vec![Bracket::default()], pattern);
    // Whether a repeat here would apply to some group.
    let mut follows_group = false;
    while let [first, tail @ ..] = rest {
        rest = tail;
        match (first, rest) {
            (b' ' | b'\t'..=b'\r', _) if is_verbose => continue,
            (b'#', _) if is_verbose => {
                rest = after(rest, b'\n').unwrap_or_default();
                continue;
            }
            (b'(', [b'?', b'#', ..]) => {
                rest = after(rest, b')')?;
                continue;
            }
            (b'\\', _) => rest = rest.get(1..)?,
            (b'[', _) => {
                let members = rest.strip_prefix(b"^").unwrap_or(rest);
                rest = after(members.strip_prefix(b"]").unwrap_or(members), b']')?;
            }
            (b'?' | b'*', _) | (b'{', [b'0' | b',', ..]) => found.has_optional |= follows_group,
            (b'|', _) => open.last_mut()?.is_doubtful = true,
            (b'(', _) => {
                let extension = rest.strip_prefix(b"?");
                let flags = extension
                    .unwrap_or_default()
                    .split(|byte| !byte.is_ascii_lowercase() && *byte != b'-')
                    .next()?;
                if flags.contains(&b'x') {
                    is_verbose = (rest.get(1 + flags.len())? == &b')').then_some(true)?;
                }
                let captures = extension.is_none_or(|kind| kind.starts_with(b"P<"));
                let is_doubtful = matches!(extension, Some([b'!' | b'(', ..] | [b'<', b'!', ..]));
                open.push(Bracket { groups_before: found.count, captures, is_doubtful });
                found.count += usize::from(captures);
                rest = if let Some([b'(', ..]) = extension {
                    after(rest, b')')?
                } else {
                    extension.unwrap_or(rest)
                };
            }
            (b')', _) => {
                let closed = open.pop()?;
                let inside = found.count - closed.groups_before;
                found.has_optional |= closed.is_doubtful && inside > usize::from(closed.captures);
                follows_group = inside > 0;
                continue;
            }
            _ => {}
        }
        follows_group = false;
    }
    let [whole] = &open[..] else { return None };
    Some(Groups { has_optional: found.has_optional || whole.is_doubtful && found.count > 0, ..found })
}

/// What follows the first such byte that is not escaped.
fn after(mut text: &[u8], wanted: u8) -> Option<&[u8]> {
    loop {
        text = match text {
            [b'\\', _, rest @ ..] => rest,
            [byte, rest @ ..] if *byte == wanted => return Some(rest),
            _ => text.get(1..)?,
        };
    }
}
