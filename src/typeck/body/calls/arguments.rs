//! A call's arguments, and their pairing with parameters.

use ruff_python_ast as ast;

use crate::resolve::did_you_mean;
use crate::tree::Expr;
use crate::tree::interface::ParamKind;
use crate::tree::special::Special;
use crate::tree::types::{Name, Ty};
use crate::typeck::body::Body;
use crate::typeck::program::Param;

/// An argument is checked once its parameter is known, which may tell what `[]` is a list of.
#[derive(Clone)]
pub struct Argument<'a> {
    pub name: Option<Name>,
    /// Until it is checked.
    pub source: Option<&'a ast::Expr>,
    pub value: Expr,
    /// `*items` or, with `KEYWORDS` as its name, `**names`, whose contents are known only at run time.
    pub is_spread: bool,
    /// Of `**names`: a pack that has all the keys that it may have.
    pub keys: Option<Ty>,
}

pub const KEYWORDS: &str = "**";

impl Argument<'_> {
    pub fn is_keyword_spread(&self) -> bool {
        self.is_spread && self.name.is_some()
    }
}

impl From<Expr> for Argument<'_> {
    fn from(value: Expr) -> Self {
        Self { name: None, source: None, value, is_spread: false, keys: None }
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
    let positional = params.iter().take_while(|param| param.is_positional()).count();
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
            Some(name) if args[..at].iter().any(|earlier| earlier.name == arg.name) => {
                return misfit(format!("is given `{name}` twice"));
            }
            Some(name) => match params.iter().position(|param| param.is_named(name)) {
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
            },
        };
        paired.push(param);
    }
    let is_required = |param: &Param| param.default.is_none() && !param.is_variadic();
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
            let Some(name) = &keyword.arg else {
                self.spread_keywords(&keyword.value, &mut args);
                continue;
            };
            let (name, source) = (Some(name.as_str().into()), Some(&keyword.value));
            args.push(Argument { name, source, ..Expr::error(self.span(&keyword.value)).into() });
        }
        args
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
