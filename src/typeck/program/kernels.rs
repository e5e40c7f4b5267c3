//! The dtypes of a kernel's operands, and the rules for its signature.

use ruff_python_ast as ast;

use super::Program;
use super::annotations::Annotator;
use crate::diagnostics::{Code, Span};
use crate::tree::interface::{DType, ParamKind};
use crate::tree::types::{DefId, Ty, Type};
use crate::typeck::declare::{Hook, Kernel, Scope};
use crate::typeck::report::Report;

impl<'a> Program<'a> {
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
        let signature = self.signature(def, &Scope::of(self.decls.defs[def].module));
        let result = signature.result.filter(|_| !kernel.is_general);
        signature.params.iter().map(|param| param.ty).chain(result).collect()
    }

    /// The dtype of a scalar, or of an array's elements.
    pub fn operand_dtype(&mut self, ty: Ty) -> Option<DType> {
        let element = self.types.array_element(ty).unwrap_or(ty);
        self.scalar_dtype(element)
    }

    pub fn kernel(&self, def: DefId) -> Option<&'a Kernel> {
        self.decls.defs[def].kernel.as_deref().filter(|_| self.memo.kernels.contains(&def))
    }

    pub(super) fn verify_kernels(&mut self) {
        for (id, def) in self.decls.defs.iter() {
            if let (Some(kernel), Some(node)) = (&def.kernel, def.node)
                && self.annotating(&Scope::of(def.module), |this| this.verify_kernel(id, kernel, node))
            {
                self.memo.kernels.insert(id);
            }
        }
    }
}

impl Annotator<'_, '_> {
    /// Whether a kernel fits its decorator. One that does not is reported, and is then a plain function.
    fn verify_kernel(&mut self, def: DefId, kernel: &Kernel, node: &ast::StmtFunctionDef) -> bool {
        let span = self.span(&node.name);
        let signature = self.program.signature(def, &Scope::of(self.decls.defs[def].module));
        let (types, wanted) = (self.program.operand_types(def, kernel), kernel.layout.operands().count());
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
                self.verify_operand(kernel, at, ty, place);
            }
            self.verify_type_signatures(kernel, signature.params.len());
        }
        self.diagnostics.is_empty() && !types.contains(&Ty::ERROR)
    }

    fn verify_operand(&mut self, kernel: &Kernel, at: usize, ty: Ty, span: Span) {
        let core = kernel.layout.operands().nth(at).unwrap_or_default();
        let (is_array, is_output) =
            (self.program.types.array_element(ty).is_some(), at >= kernel.layout.inputs.len());
        let wanted = match (kernel.is_general, is_array) {
            _ if ty == Ty::ERROR => return,
            (false, _) if self.program.scalar_dtype(ty).is_none() => {
                "a `@vectorize` kernel takes and returns numbers"
            }
            (true, false) if is_output => "an output of a `@guvectorize` kernel is an `Array`",
            (true, false) if !core.is_empty() => "an operand with core dimensions is an `Array`",
            (true, false) if self.program.scalar_dtype(ty).is_none() => {
                "an operand is a number or an `Array`"
            }
            _ => {
                if let Some(rank) = self.program.types.rank(ty).filter(|&rank| rank != core.len().max(1)) {
                    let message = format!(
                        "`{}` has rank {rank}, but the layout says `({})`",
                        self.program.show(ty),
                        core.join(",")
                    );
                    self.error(Code::BadLayout, span, message);
                }
                return;
            }
        };
        self.error(Code::TypeMismatch, span, format!("{wanted}, not `{}`", self.program.show(ty)));
    }

    fn verify_type_signatures(&mut self, kernel: &Kernel, count: usize) {
        for (signature, span) in kernel.signatures.iter().filter(|(found, _)| found.params.len() != count) {
            let message = format!("this gives {} types for {count} parameters", signature.params.len());
            self.error(Code::BadAnnotation, *span, message);
        }
    }
}
