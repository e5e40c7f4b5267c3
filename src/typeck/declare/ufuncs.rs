//! `@vectorize` and `@guvectorize`, and their options.

use ruff_python_ast as ast;

use super::declarer::Declarer;
use super::symbols::Symbol;
use super::ufunc_signatures::{TypeSignature, parse_layout, parse_type_signature};
use crate::diagnostics::{Code, Span};
use crate::tree::interface::{Identity, Layout};
use crate::tree::types::DefId;
use crate::typeck::report::Report;

/// Numba's options that make no difference to what a kernel computes here.
const IGNORED_OPTIONS: [&str; 5] = ["nopython", "cache", "fastmath", "boundscheck", "writable_args"];

pub struct Kernel {
    pub layout: Layout,
    /// From `@guvectorize`: results are written to the last parameters.
    pub is_general: bool,
    pub signatures: Vec<(TypeSignature, Span)>,
    pub identity: Identity,
    pub is_parallel: bool,
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_kernel(&mut self, def: DefId, decorator: &'a ast::Decorator, is_general: bool) {
        let (Some(node), span) = (self.decls.defs[def].node, self.span(decorator)) else { return };
        let is_nested = !self.decls.modules.table[self.decls.defs[def].module]
            .body
            .iter()
            .any(|statement| statement.as_function_def_stmt().is_some_and(|own| std::ptr::eq(own, node)));
        if self.decls.defs[def].class.is_some() || is_nested || node.decorator_list.len() > 1 {
            self.unsupported(span, "a ufunc that is a method, is nested or has another decorator");
            return;
        }
        let scalars = Layout { inputs: vec![Vec::new(); node.parameters.len()], outputs: vec![Vec::new()] };
        let mut kernel = Kernel {
            layout: scalars,
            is_general,
            signatures: Vec::new(),
            identity: Identity::None,
            is_parallel: false,
        };
        let (mut layout, before) = (None, self.diagnostics.len());
        if let Some(ast::ExprCall { arguments, .. }) = decorator.expression.as_call_expr() {
            let positional = arguments.args.iter().map(|value| (None, value));
            let named = arguments.keywords.iter().map(|keyword| (keyword.arg.as_deref(), &keyword.value));
            for (name, value) in positional.chain(named) {
                let value = self.behind_name(value);
                match (name, value.as_string_literal_expr().map(|text| text.value.to_str())) {
                    (None | Some("signature" | "layout" | "sig"), Some(text))
                        if is_general
                            && (name.is_some() || text.contains("->") || arguments.args.len() == 1) =>
                    {
                        layout = Some((text, self.span(value)));
                    }
                    (None | Some("ftylist" | "signatures"), _) => {
                        self.add_type_signatures(&mut kernel, value)
                    }
                    (Some(name), _) => self.set_kernel_option(&mut kernel, name, value),
                }
            }
        }
        match layout.map(|(text, span)| (parse_layout(text), span)) {
            Some((Ok(layout), _)) => kernel.layout = layout,
            Some((Err(why), span)) => self.error(Code::BadLayout, span, format!("invalid layout: {why}")),
            None if is_general && self.diagnostics.len() == before => {
                let hint = "give one as text, as in `@guvectorize(\"(n),(n)->()\")`";
                self.error_with_hint(Code::BadLayout, span, "`@guvectorize` needs a layout", Some(hint));
            }
            None => {}
        }
        self.decls.defs[def].is_native = true;
        self.decls.defs[def].kernel = (self.diagnostics.len() == before).then(|| Box::new(kernel));
    }

    /// The value of a module's constant, or the expression itself.
    fn behind_name(&self, value: &'a ast::Expr) -> &'a ast::Expr {
        match self.path(value) {
            Some(Symbol::Variable(global)) if self.decls.globals[global].scope.module == self.module => {
                self.decls.globals[global].value.unwrap_or(value)
            }
            _ => value,
        }
    }

    fn add_type_signatures(&mut self, kernel: &mut Kernel, value: &'a ast::Expr) {
        let items = match value {
            ast::Expr::List(ast::ExprList { elts, .. }) | ast::Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                &elts[..]
            }
            ast::Expr::NoneLiteral(_) => &[],
            _ => std::slice::from_ref(value),
        };
        for item in items {
            let (item, span) = (self.behind_name(item), self.span(item));
            match item.as_string_literal_expr().map(|text| parse_type_signature(text.value.to_str())) {
                Some(Ok(signature)) => kernel.signatures.push((signature, span)),
                Some(Err(why)) => {
                    self.error(Code::BadAnnotation, span, format!("invalid type signature: {why}"))
                }
                None => self.unsupported(span, "a type signature that is not text"),
            }
        }
    }

    fn set_kernel_option(&mut self, kernel: &mut Kernel, name: &str, value: &ast::Expr) {
        let span = self.span(value);
        let text = self.decls.sources.file(span.file).text[ruff_text_size::Ranged::range(value)].to_owned();
        match (name, text.trim_matches(['"', '\''])) {
            ("target", target @ ("cpu" | "parallel")) => kernel.is_parallel = target == "parallel",
            ("identity", "0") => kernel.identity = Identity::Zero,
            ("identity", "1") => kernel.identity = Identity::One,
            ("identity", "None") => kernel.identity = Identity::None,
            ("identity", "reorderable") => kernel.identity = Identity::Reorderable,
            _ if IGNORED_OPTIONS.contains(&name) => {}
            _ => self.unsupported(span, &format!("a ufunc with `{name}={text}`")),
        }
    }
}
