//! `@vectorize` and `@guvectorize`: their options, and the rules for a kernel's signature.

use std::rc::Rc;

use ruff_python_ast as ast;

use super::ufunc_signatures::{TypeSignature, parse_layout, parse_type_signature};
use super::{ParamKind, Scope, Symbol};
use crate::diagnostics::{Code, Span};
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::interface::{DType, Identity, Layout};
use crate::typeck::types::{DefId, Ty, Type};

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

impl<'a> Checker<'a> {
    pub(super) fn declare_kernel(&mut self, def: DefId, decorator: &'a ast::Decorator, is_general: bool) {
        let (Some(node), span) = (self.defs[def].node, self.span(decorator)) else { return };
        let is_nested = !self.modules.table[self.defs[def].module]
            .body
            .iter()
            .any(|statement| statement.as_function_def_stmt().is_some_and(|own| std::ptr::eq(own, node)));
        if self.defs[def].class.is_some() || is_nested || node.decorator_list.len() > 1 {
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
            Some((Err(why), span)) => _ = self.error(Code::BadLayout, span, format!("invalid layout: {why}")),
            None if is_general && self.diagnostics.len() == before => {
                let hint = "give one as text, as in `@guvectorize(\"(n),(n)->()\")`";
                self.error_with_hint(Code::BadLayout, span, "`@guvectorize` needs a layout", Some(hint));
            }
            None => {}
        }
        self.defs[def].is_native = true;
        self.defs[def].kernel = (self.diagnostics.len() == before).then(|| Rc::new(kernel));
    }

    /// The value of a module's constant, or the expression itself.
    fn behind_name(&self, value: &'a ast::Expr) -> &'a ast::Expr {
        match self.path(value) {
            Some(Symbol::Variable(global)) if self.globals[global].scope.module == self.scope().module => {
                self.globals[global].value.unwrap_or(value)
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
                    _ = self.error(Code::BadAnnotation, span, format!("invalid type signature: {why}"))
                }
                None => _ = self.unsupported(span, "a type signature that is not text"),
            }
        }
    }

    fn set_kernel_option(&mut self, kernel: &mut Kernel, name: &str, value: &ast::Expr) {
        let span = self.span(value);
        let text = self.sources.file(span.file).text[ruff_text_size::Ranged::range(value)].to_owned();
        match (name, text.trim_matches(['"', '\''])) {
            ("target", target @ ("cpu" | "parallel")) => kernel.is_parallel = target == "parallel",
            ("identity", "0") => kernel.identity = Identity::Zero,
            ("identity", "1") => kernel.identity = Identity::One,
            ("identity", "None") => kernel.identity = Identity::None,
            ("identity", "reorderable") => kernel.identity = Identity::Reorderable,
            _ if IGNORED_OPTIONS.contains(&name) => {}
            _ => _ = self.unsupported(span, &format!("a ufunc with `{name}={text}`")),
        }
    }

    pub fn scalar_dtype(&mut self, ty: Ty) -> Option<DType> {
        match self.types[ty].clone() {
            Type::Bool => Some(DType::Bool),
            Type::Int(int) => Some(DType::Int(int)),
            Type::Float(bits) => Some(DType::Float(bits)),
            _ if self.is_hook(ty, Hook::Complex) => Some(DType::Complex(128)),
            _ => self.is_hook(ty, Hook::Complex64).then_some(DType::Complex(64)),
        }
    }

    pub fn dtype_type(&mut self, dtype: DType) -> Ty {
        match dtype {
            DType::Bool => Ty::BOOL,
            DType::Int(int) => self.types.intern(Type::Int(int)),
            DType::Float(bits) => self.types.intern(Type::Float(bits)),
            DType::Complex(bits) => {
                self.hook_type(if bits == 64 { Hook::Complex64 } else { Hook::Complex }, &[])
            }
        }
    }

    /// The type of each operand as it is annotated: the parameters, then an elementwise kernel's result.
    pub fn operand_types(&mut self, def: DefId, kernel: &Kernel) -> Vec<Ty> {
        let signature = self.signature(def, &Scope::of(self.defs[def].module));
        let result = signature.result.filter(|_| !kernel.is_general);
        signature.params.iter().map(|param| param.ty).chain(result).collect()
    }

    /// The dtype of a scalar, or of an array's elements.
    pub fn operand_dtype(&mut self, ty: Ty) -> Option<DType> {
        let element = self.array_element(ty).unwrap_or(ty);
        self.scalar_dtype(element)
    }

    /// Reports a kernel that does not fit its decorator, which is then a plain function.
    pub(super) fn verify_kernel(&mut self, def: DefId) {
        let (Some(kernel), Some(node)) = (self.defs[def].kernel.clone(), self.defs[def].node) else { return };
        let (before, span) = (self.diagnostics.len(), self.span(&node.name));
        let signature = self.signature(def, &Scope::of(self.defs[def].module));
        let (types, wanted) = (self.operand_types(def, &kernel), kernel.layout.operands().count());
        if signature.params.iter().any(|param| param.kind == ParamKind::KeywordOnly) {
            self.error(Code::BadDefinition, span, "a kernel takes its operands by position");
        } else if signature.params.is_empty() {
            self.error(Code::BadDefinition, span, "a kernel needs at least one parameter");
        } else if types.len() != wanted {
            let message = format!(
                "the layout `{}` needs {wanted} parameters, outputs last, but `{}` has {}",
                kernel.layout,
                node.name,
                types.len()
            );
            self.error(Code::TypeMismatch, span, message);
        } else if kernel.is_general && !matches!(signature.result, Some(Ty::NONE | Ty::ERROR)) {
            let hint = "write each result to a trailing array parameter; a scalar goes to `out[0]`";
            self.error_with_hint(
                Code::TypeMismatch,
                span,
                "a `@guvectorize` kernel returns `None`",
                Some(hint),
            );
        } else {
            let places = node.parameters.iter().map(|param| self.span(&param)).chain([span]);
            let places: Vec<_> = places.collect();
            for (at, (&ty, place)) in types.iter().zip(places).enumerate() {
                self.verify_operand(&kernel, at, ty, place);
            }
            self.verify_type_signatures(&kernel, signature.params.len());
        }
        if self.diagnostics.len() > before || types.contains(&Ty::ERROR) {
            self.defs[def].kernel = None;
        }
    }

    fn verify_operand(&mut self, kernel: &Kernel, at: usize, ty: Ty, span: Span) {
        let core = kernel.layout.operands().nth(at).unwrap_or_default();
        let (is_array, is_output) = (self.array_element(ty).is_some(), at >= kernel.layout.inputs.len());
        let wanted = match (kernel.is_general, is_array) {
            _ if ty == Ty::ERROR => return,
            (false, _) if self.scalar_dtype(ty).is_none() => {
                "a `@vectorize` kernel takes and returns numbers"
            }
            (true, false) if is_output => "an output of a `@guvectorize` kernel is an `Array`",
            (true, false) if !core.is_empty() => "an operand with core dimensions is an `Array`",
            (true, false) if self.scalar_dtype(ty).is_none() => "an operand is a number or an `Array`",
            _ => {
                if let Some(rank) = self.rank(ty).filter(|&rank| rank != core.len().max(1)) {
                    let message = format!(
                        "`{}` has rank {rank}, but the layout says `({})`",
                        self.show(ty),
                        core.join(",")
                    );
                    self.error(Code::BadLayout, span, message);
                }
                return;
            }
        };
        self.error(Code::TypeMismatch, span, format!("{wanted}, not `{}`", self.show(ty)));
    }

    fn verify_type_signatures(&mut self, kernel: &Kernel, count: usize) {
        for (signature, span) in kernel.signatures.iter().filter(|(found, _)| found.params.len() != count) {
            let message = format!("this gives {} types for {count} parameters", signature.params.len());
            self.error(Code::BadAnnotation, *span, message);
        }
    }
}
