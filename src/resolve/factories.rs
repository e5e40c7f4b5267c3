//! Writes `namedtuple(...)`, `NamedTuple(...)`, `TypedDict(...)` and `Enum(...)` as the class statements that they mean.

use ruff_python_ast::{self as ast, Expr, ExprContext, Identifier, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::platform::Platform;

/// The keyword among such a class's bases that gives its `__name__`. No program can write it.
pub const NAME_KEYWORD: &str = "class name";

/// A call whose arguments are not literals stays as it is, and the checker refuses it.
pub fn rewrite(statement: &mut Stmt, platform: &Platform) -> Option<()> {
    match statement {
        Stmt::Assign(assign) if let [Expr::Name(target)] = &assign.targets[..] => {
            let call = assign.value.as_call_expr()?;
            let body = members(call, platform)?;
            let name = ast::Keyword {
                arg: Some(Identifier::new(NAME_KEYWORD, target.range)),
                value: call.arguments.args[0].clone(),
                range: target.range,
                node_index: Default::default(),
            };
            let bases = ast::Arguments {
                args: [(*call.func).clone()].into(),
                keywords: [name].into(),
                ..call.arguments.clone()
            };
            *statement = Stmt::ClassDef(ast::StmtClassDef {
                name: Identifier::new(target.id.clone(), target.range),
                arguments: Some(Box::new(bases)),
                body,
                range: assign.range,
                decorator_list: Vec::new(),
                type_params: None,
                node_index: Default::default(),
            });
        }
        Stmt::ClassDef(class) => {
            let [base] = &mut class.arguments.as_mut()?.args[..] else { return None };
            let call = base
                .as_call_expr()
                .filter(|call| platform.path(&call.func).is_some_and(|it| !it.starts_with("enum.")))?;
            let has_docstring =
                class.body[0].as_expr_stmt().is_some_and(|it| it.value.is_string_literal_expr());
            let (mut fields, at) = (members(call, platform)?, usize::from(has_docstring));
            // The body's place in the text goes by its statements.
            for field in fields.iter_mut().filter_map(Stmt::as_ann_assign_stmt_mut) {
                field.range = class.body[0].range();
            }
            class.body.splice(at..at, fields);
            *base = (*call.func).clone();
        }
        _ => {}
    }
    None
}

fn members(call: &ast::ExprCall, platform: &Platform) -> Option<Vec<Stmt>> {
    let [Expr::StringLiteral(_), listed] = &call.arguments.args[..] else { return None };
    let (path, range) = (platform.path(&call.func)?, listed.range());
    let option = |name| match &call.arguments.keywords[..] {
        [] => Some(None),
        [only] if only.arg.as_deref() == Some(name) => Some(Some(&only.value)),
        _ => None,
    };
    let body: Vec<_> = match path.as_str() {
        // The function as an annotation leaves a field's type to what the program makes.
        "collections.namedtuple" => {
            let (names, defaults) = (names(listed)?, option("defaults")?.map_or(Some(&[][..]), items)?);
            let required = names.len().checked_sub(defaults.len())?;
            let default = |at: usize| at.checked_sub(required).map(|at| &defaults[at]);
            names.iter().enumerate().map(|(at, name)| field(name, &call.func, default(at), range)).collect()
        }
        "typing.NamedTuple" | "typing.TypedDict" => {
            option("total")?;
            pairs(listed)?
                .into_iter()
                .map(|(name, annotation)| field(name, annotation, None, range))
                .collect()
        }
        "enum.Enum" | "enum.IntEnum" | "enum.Flag" | "enum.IntFlag" => {
            match (pairs(listed), option("start")?) {
                (Some(pairs), _) => {
                    pairs.into_iter().map(|(name, value)| member(name, value.clone(), range)).collect()
                }
                (None, start) => {
                    let start =
                        start.map_or(Some(1), |it| it.as_number_literal_expr()?.value.as_int()?.as_u64())?;
                    let next = |&last: &u64| {
                        if path.ends_with("Flag") {
                            Some(2u64.checked_pow(last.checked_ilog2().map_or(0, |it| it + 1))?)
                        } else {
                            last.checked_add(1)
                        }
                    };
                    let (names, mut values) = (names(listed)?, std::iter::successors(Some(start), next));
                    let number = |value: u64| ast::ExprNumberLiteral {
                        value: ast::Number::Int(value.into()),
                        range,
                        node_index: Default::default(),
                    };
                    names
                        .into_iter()
                        .map(|name| Some(member(name, number(values.next()?).into(), range)))
                        .collect::<Option<_>>()?
                }
            }
        }
        _ => return None,
    };
    (!body.is_empty()).then_some(body)
}

fn items(listed: &Expr) -> Option<&[Expr]> {
    match listed {
        Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
            (!elts.iter().any(Expr::is_starred_expr)).then_some(elts)
        }
        _ => None,
    }
}

fn text(expr: &Expr) -> Option<&str> {
    Some(expr.as_string_literal_expr()?.value.to_str())
}

/// `None` also for those that CPython refuses.
fn names(listed: &Expr) -> Option<Vec<&str>> {
    let split = |whole| {
        str::split(whole, |c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty()).collect()
    };
    let names: Vec<_> = text(listed).map(split).or_else(|| items(listed)?.iter().map(text).collect())?;
    let is_name =
        |name: &str| ruff_python_parser::parse_expression(name).is_ok_and(|it| it.expr().is_name_expr());
    let is_valid =
        |(at, name): (usize, &&str)| is_name(name) && !name.starts_with('_') && !names[..at].contains(name);
    names.iter().enumerate().all(is_valid).then_some(names)
}

fn pairs(listed: &Expr) -> Option<Vec<(&str, &Expr)>> {
    if let Expr::Dict(dict) = listed {
        return dict.iter().map(|item| Some((text(item.key.as_ref()?)?, &item.value))).collect();
    }
    let pairs = items(listed)?.iter().map(|pair| match items(pair)? {
        [name, value] => Some((text(name)?, value)),
        _ => None,
    });
    pairs.collect()
}

fn target(name: &str, range: TextRange) -> Expr {
    ast::ExprName { id: name.into(), ctx: ExprContext::Store, range, node_index: Default::default() }.into()
}

fn field(name: &str, annotation: &Expr, default: Option<&Expr>, range: TextRange) -> Stmt {
    Stmt::AnnAssign(ast::StmtAnnAssign {
        target: Box::new(target(name, range)),
        annotation: Box::new(annotation.clone()),
        value: default.cloned().map(Box::new),
        simple: true,
        range,
        node_index: Default::default(),
    })
}

fn member(name: &str, value: Expr, range: TextRange) -> Stmt {
    ast::StmtAssign {
        targets: vec![target(name, range)],
        value: Box::new(value),
        range,
        node_index: Default::default(),
    }
    .into()
}
