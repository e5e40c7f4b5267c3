//! What the program's source mentions, where that spares the library a case.

use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use crate::resolve::{Modules, Origin, top_level_flag};
use crate::syntax::walk_all;
use crate::typeck::declare::mentions_attribute;

/// If it does not, it cannot tell a group that Python raises from any other exception.
pub fn names_exception_groups(modules: &Modules) -> bool {
    modules.table.values().filter(|module| module.origin == Origin::Program).any(|module| {
        let (mut has_star, mut is_named) = (false, false);
        let statement = |statement: &Stmt| has_star |= matches!(statement, Stmt::Try(node) if node.is_star);
        walk_all(&module.body, statement, |expr| {
            is_named |= top_level_flag(expr).is_some_and(|name| name.ends_with("ExceptionGroup"));
            true
        });
        has_star || is_named
    })
}

/// Whether a mode that is chosen at run time may be binary: the program spells one other than as an argument of `open`
/// itself, or handles a lone `b` as a part of a text. If not, `open` gives a text file.
pub fn names_binary_mode(modules: &Modules) -> bool {
    modules.table.values().filter(|module| module.origin == Origin::Program).any(|module| {
        let (mut direct, mut is_added, mut is_named) = (FxHashSet::default(), false, false);
        let statement = |statement: &Stmt| {
            is_added |= matches!(statement, Stmt::AugAssign(node) if is_letter(&node.value));
        };
        walk_all(&module.body, statement, |expr| {
            match expr {
                Expr::Call(call) if is_open(&call.func) => {
                    direct.extend(call.arguments.arguments_source_order().map(|arg| arg.value().range()));
                }
                Expr::StringLiteral(text) if !direct.contains(&text.range) => {
                    is_named |= text.value.len() > 1 && is_binary_mode(text.value.to_str());
                }
                Expr::BinOp(sum) if sum.op == Operator::Add => is_named |= is_letter(&sum.right),
                Expr::If(_) => is_named |= is_letter(expr),
                Expr::Compare(test) if matches!(test.ops[0], ast::CmpOp::In | ast::CmpOp::NotIn) => {
                    is_named |= is_letter(&test.left);
                }
                Expr::FString(text) => {
                    let mut parts = text.value.elements().filter_map(|part| part.as_literal());
                    is_named |= parts.any(|part| is_binary_mode(&part.value));
                }
                _ => {}
            }
            true
        });
        is_added || is_named
    })
}

fn is_open(callee: &Expr) -> bool {
    match callee {
        Expr::Name(name) => name.id == "open",
        Expr::Attribute(attribute) => attribute.attr.id == "open",
        _ => false,
    }
}

/// Or a part of one.
fn is_binary_mode(text: &str) -> bool {
    let count = |letters: &str| text.chars().filter(|&letter| letters.contains(letter)).count();
    count("b") == 1 && count("rwax") <= 1 && count("+") <= 1 && count("b+rwax") == text.len()
}

fn is_letter(expr: &Expr) -> bool {
    match expr {
        Expr::If(choice) => is_letter(&choice.body) || is_letter(&choice.orelse),
        _ => expr.as_string_literal_expr().is_some_and(|text| text.value.to_str() == "b"),
    }
}

pub fn names_attribute(modules: &Modules, name: &str) -> bool {
    modules
        .table
        .values()
        .filter(|module| module.origin == Origin::Program)
        .any(|module| mentions_attribute(&module.body, name))
}

/// Whether it has this word in a string, or as an attribute.
pub fn names_word(modules: &Modules, word: &str) -> bool {
    modules.table.values().filter(|module| module.origin == Origin::Program).any(|module| {
        let mut is_named = false;
        walk_all(
            &module.body,
            |_| {},
            |expr| {
                is_named |= top_level_flag(expr) == Some(word)
                    || expr.as_string_literal_expr().is_some_and(|text| text.value.to_str().contains(word));
                true
            },
        );
        is_named
    })
}
