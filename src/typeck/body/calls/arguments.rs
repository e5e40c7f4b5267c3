//! A call's arguments, and their pairing with parameters.

use ruff_python_ast as ast;

use crate::resolve::did_you_mean;
use crate::tree::interface::ParamKind;
use crate::tree::special::Special;
use crate::tree::types::{Name, Ty, Type};
use crate::tree::{Expr, Op};
use crate::typeck::body::Body;
use crate::typeck::program::Param;
use crate::typeck::report::Report;

/// An argument is checked once its parameter is known, which may tell what `[]` is a list of.
#[derive(Clone)]
pub struct Argument<'a> {
    pub name: Option<Name>,
    /// Until it is checked.
    pub source: Option<&'a ast::Expr>,
    pub value: Expr,
    /// `*items` of a length that is known only at run time.
    pub is_spread: bool,
}

impl From<Expr> for Argument<'_> {
    fn from(value: Expr) -> Self {
        Self { name: None, source: None, value, is_spread: false }
    }
}

/// Why arguments cannot be paired with parameters.
pub struct Misfit {
    /// Completes "`function()` ...".
    pub message: String,
    pub hint: Option<String>,
}

fn misfit<T>(message: String) -> Result<T, Misfit> {
    Err(Misfit { message, hint: None })
}

/// The parameter of each argument.
pub fn pair(params: &[Param], args: &[Argument]) -> Result<Vec<usize>, Misfit> {
    let of_kind = |kind| params.iter().position(|param| param.kind == kind);
    let positional = params
        .iter()
        .take_while(|param| matches!(param.kind, ParamKind::PositionalOnly | ParamKind::Either))
        .count();
    let mut paired = Vec::new();
    for (at, arg) in args.iter().enumerate() {
        let param = match &arg.name {
            None if at < positional && !arg.is_spread => at,
            None if let Some(rest) = of_kind(ParamKind::Rest).filter(|_| at >= positional) => rest,
            None => {
                let given = args.iter().filter(|arg| arg.name.is_none()).count();
                let plural = if positional == 1 { "" } else { "s" };
                return misfit(format!(
                    "takes {positional} positional argument{plural}, but is given {given}"
                ));
            }
            Some(name) => {
                let is_named = |param: &Param| {
                    param.name == *name && matches!(param.kind, ParamKind::Either | ParamKind::KeywordOnly)
                };
                match params.iter().position(is_named) {
                    Some(param) if paired.contains(&param) => {
                        return misfit(format!("is given `{name}` twice"));
                    }
                    Some(param) => param,
                    None if of_kind(ParamKind::Keywords).is_none()
                        && params.iter().any(|param| param.name == *name) =>
                    {
                        return misfit(format!("takes `{name}` only by position"));
                    }
                    None => of_kind(ParamKind::Keywords).ok_or_else(|| Misfit {
                        message: format!("has no keyword parameter `{name}`"),
                        hint: did_you_mean(name, params.iter().map(|param| &*param.name)),
                    })?,
                }
            }
        };
        paired.push(param);
    }
    let is_required = |param: &Param| {
        param.default.is_none() && !matches!(param.kind, ParamKind::Rest | ParamKind::Keywords)
    };
    match params.iter().enumerate().find(|(at, param)| is_required(param) && !paired.contains(at)) {
        Some((_, missing)) => misfit(format!("is missing the argument `{}`", missing.name)),
        None => Ok(paired),
    }
}

impl<'a> Body<'_, 'a> {
    pub fn arguments(&mut self, node: &'a ast::Arguments) -> Vec<Argument<'a>> {
        let mut args = Vec::new();
        for source in &node.args {
            match source {
                ast::Expr::Starred(spread) => self.spread(&spread.value, &mut args),
                _ => args.push(Argument { source: Some(source), ..Expr::error(self.span(source)).into() }),
            }
        }
        for keyword in &node.keywords {
            if keyword.arg.is_none() && self.dialect().has_packs {
                self.spread_keywords(&keyword.value, &mut args);
                continue;
            }
            let name = keyword.arg.as_ref().map(|name| name.as_str().into());
            let value = if name.is_some() {
                Expr::error(self.span(&keyword.value))
            } else {
                self.unsupported(self.span(keyword), "`**` in a call")
            };
            args.push(Argument {
                source: name.as_ref().map(|_| &keyword.value),
                name,
                value,
                is_spread: false,
            });
        }
        args
    }

    /// Only the library may spread; the subset check reports it in a program.
    pub fn spread(&mut self, source: &'a ast::Expr, args: &mut Vec<Argument<'a>>) {
        let value = self.expr(source, None);
        if !self.dialect().has_packs {
            args.push(Expr::error(value.span).into());
        } else if matches!(self.program.types[value.ty], Type::Tuple(_)) {
            let mut steps = Vec::new();
            let items = self.tuple_items(value, &mut steps);
            args.extend(items.into_iter().map(|item| item.after(std::mem::take(&mut steps)).into()));
        } else {
            args.push(Argument { is_spread: true, ..value.into() });
        }
    }

    /// Passes on what `**names` received. An earlier argument of the same name takes its place.
    fn spread_keywords(&mut self, source: &'a ast::Expr, args: &mut Vec<Argument<'a>>) {
        let names = self.expr(source, None);
        for (at, pair) in self.program.types.parts(names.ty).into_iter().enumerate() {
            if let [name, ty] = self.program.types.parts(pair)[..]
                && let Type::Keyword(name) = self.program.types[name].clone()
                && !args.iter().any(|arg| arg.name.as_ref() == Some(&name))
            {
                let value = names.clone().then_apply(Op::Element(at), pair).then_apply(Op::Element(1), ty);
                args.push(Argument { name: Some(name), ..value.into() });
            }
        }
    }

    pub fn check_argument(&mut self, arg: &mut Argument<'a>, hint: Option<Ty>) {
        if let Some(source) = arg.source.take() {
            arg.value = self.expr_for(source, hint);
        }
    }

    /// As `check_argument`, for a parameter that may have a marker.
    pub(super) fn check_marked_argument(
        &mut self,
        arg: &mut Argument<'a>,
        hint: Option<Ty>,
        marker: Option<Special>,
    ) {
        let Some(source) = arg.source.take() else { return };
        arg.value = match (marker, source) {
            (Some(Special::Consumed), ast::Expr::Generator(generator)) => {
                let item = hint.and_then(|hint| self.item_hint(hint));
                self.generator_expression(generator, item, true)
            }
            (Some(Special::Consumed), ast::Expr::Lambda(lambda)) => self.lambda(lambda, true),
            (Some(Special::Shown), _) => self.as_declared(source, hint),
            (Some(Special::Iterated), _) => {
                let items = self.expr_for(source, hint);
                self.as_iterable(items)
            }
            _ => self.expr_for(source, hint),
        };
    }

    pub fn check_arguments(&mut self, args: &mut [Argument<'a>]) {
        args.iter_mut().for_each(|arg| self.check_argument(arg, None));
    }

    /// Arguments that can be passed in each of several branches.
    pub(super) fn hold_arguments(
        &mut self,
        mut args: Vec<Argument<'a>>,
        steps: &mut Vec<Expr>,
    ) -> Vec<Argument<'a>> {
        self.check_arguments(&mut args);
        args.into_iter().map(|arg| Argument { value: self.hold(arg.value, steps), ..arg }).collect()
    }
}
