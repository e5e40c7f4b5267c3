//! `np.int64` and its kin as classes to test for. Elsewhere such a name is a dtype, and stands for a plain number's type.

use ruff_python_ast as ast;

use super::calls::DTYPE_CODES;
use crate::tree::Expr;
use crate::tree::types::{Ty, Type};
use crate::typeck::body::Body;
use crate::typeck::declare::Symbol;

/// NumPy's abstract classes, with how the names of their dtypes start.
const FAMILIES: [(&str, &[&str]); 8] = [
    ("generic", &[""]),
    ("number", &["int", "uint", "float", "complex"]),
    ("integer", &["int", "uint"]),
    ("signedinteger", &["int"]),
    ("unsignedinteger", &["uint"]),
    ("inexact", &["float", "complex"]),
    ("floating", &["float"]),
    ("complexfloating", &["complex"]),
];

pub fn tested<'a>(body: &mut Body<'_, 'a>, node: &'a ast::Expr) -> Option<Expr> {
    let has_scalars =
        body.program.types.array_class.is_some() && body.program.widens_objects() && body.keeps_classes();
    let (span, mut options) = (body.span(node), Vec::new());
    flatten(node, &mut options);
    let found: Vec<_> =
        options.iter().map(|it| has_scalars.then(|| scalar_types(body, it)).flatten()).collect();
    found.iter().any(Option::is_some).then_some(())?;
    let mut classes = Vec::new();
    for (option, types) in options.into_iter().zip(found) {
        match types {
            Some(types) => classes.extend(types.into_iter().map(|ty| body.type_value(ty, span))),
            None if option.is_none_literal_expr() => classes.push(body.type_value(Ty::NONE, span)),
            None => classes.push(body.expr(option, None)),
        }
    }
    if classes.len() == 1 && !node.is_tuple_expr() {
        classes.pop()
    } else {
        Some(body.tuple_of(classes, span))
    }
}

fn flatten<'a>(node: &'a ast::Expr, options: &mut Vec<&'a ast::Expr>) {
    match node {
        ast::Expr::Tuple(tuple) => tuple.elts.iter().for_each(|item| flatten(item, options)),
        ast::Expr::BinOp(union) if union.op == ast::Operator::BitOr => {
            [&union.left, &union.right].into_iter().for_each(|side| flatten(side, options));
        }
        _ => options.push(node),
    }
}

fn scalar_types(body: &mut Body, node: &ast::Expr) -> Option<Vec<Ty>> {
    let (member, numpy) = (node.as_attribute_expr()?, body.decls.modules.library("numpy")?);
    (body.path(&member.value)? == Symbol::Module(numpy)).then_some(())?;
    let names: Vec<&str> = match FAMILIES.iter().find(|(family, _)| *family == member.attr.as_str()) {
        Some((_, starts)) => {
            let is_member = |name: &&str| starts.iter().any(|start| name.starts_with(start));
            DTYPE_CODES.iter().map(|&(_, name)| name).filter(is_member).collect()
        }
        None => vec![member.attr.as_str()],
    };
    let span = body.span(node);
    let scalar = |name| {
        let symbol = body
            .decls
            .exported(numpy, name)
            .filter(|it| matches!(it, Symbol::Class(_) | Symbol::Special(_)))?;
        let class = body.symbol_value(&symbol, span).ty;
        let number = body.program.denoted_type(class);
        body.program.is_scalar(number).then(|| body.program.types.intern(Type::Scalar(number)))
    };
    Some(names.into_iter().filter_map(scalar).collect()).filter(|types: &Vec<_>| !types.is_empty())
}
