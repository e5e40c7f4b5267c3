//! Which of a module's statements are compiled, and what an entry file is meant to become.

use std::path::Path;

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashSet;

use super::{Loader, admit, is_guard, span, top_level_flag};
use crate::diagnostics::{Code, Diagnostic, FileId, Sources};
use crate::options::Artifact;
use crate::syntax::Dialect;

/// Reads the entry file alone. What is wrong with it is reported when the program is loaded.
pub fn artifact_of(entry: &Path, loader: &dyn Loader) -> Artifact {
    let is_manifest = entry.ends_with("__init__.py");
    let dialect = if is_manifest { Dialect::Manifest } else { Dialect::Post };
    let bytes = loader.read(entry).ok().flatten().unwrap_or_default();
    let parsed = admit::parse(&mut Sources::default(), entry, &bytes, dialect);
    natural_artifact(parsed.module.as_ref().map_or(&[], |module| &module.body), is_manifest)
}

/// A library, unless the entry has a `main`, a guard or statements to run. A manifest's are the interpreter's.
pub fn natural_artifact(body: &[Stmt], is_manifest: bool) -> Artifact {
    let only_declares = |statement: &Stmt| match statement {
        Stmt::Expr(statement) => is_manifest || statement.value.is_literal_expr(),
        Stmt::If(branch) => {
            is_manifest && !is_guard(statement) || top_level_flag(&branch.test) == Some("TYPE_CHECKING")
        }
        Stmt::FunctionDef(function) => function.name.as_str() != "main",
        Stmt::ImportFrom(import) => {
            import.names.iter().all(|alias| alias.asname.as_ref().unwrap_or(&alias.name).as_str() != "main")
        }
        Stmt::Assign(assign) => {
            assign.targets.iter().all(|target| target.as_name_expr().is_none_or(|name| name.id != "main"))
        }
        other => {
            is_manifest
                || matches!(
                    other,
                    Stmt::Import(_)
                        | Stmt::ClassDef(_)
                        | Stmt::AnnAssign(_)
                        | Stmt::TypeAlias(_)
                        | Stmt::Pass(_)
                )
        }
    };
    if body.iter().all(only_declares) { Artifact::Library } else { Artifact::Executable }
}

/// Empties each `__main__` guard of a module that is not run as a script, and says where they were.
pub fn empty_guards(body: &mut [Stmt]) -> Vec<TextRange> {
    let guards = body.iter_mut().filter(|statement| is_guard(statement)).filter_map(Stmt::as_if_stmt_mut);
    guards.flat_map(|guard| std::mem::take(&mut guard.body)).map(|statement| statement.range()).collect()
}

/// Keeps what the standard keeps of a package's `__init__.py`; the rest is for the interpreter.
pub fn keep_declarations(file: FileId, body: &mut Vec<Stmt>) -> Vec<Diagnostic> {
    let is_kernel = |decorator: &Expr| {
        let name = top_level_flag(decorator.as_call_expr().map_or(decorator, |call| &call.func));
        matches!(name, Some("vectorize" | "guvectorize"))
    };
    let functions = body.iter().filter_map(Stmt::as_function_def_stmt);
    let misplaced = functions
        .filter(|function| function.decorator_list.iter().any(|decorator| is_kernel(&decorator.expression)))
        .map(|kernel| {
            let message =
                format!("`{}` is in a package's manifest, where no function is compiled", kernel.name);
            Diagnostic::new(Code::Unsupported, span(file, &kernel.name), message)
                .with_hint("define it in a module of the package, and import it here")
        })
        .collect();
    let is_plain =
        |value: &Expr| !any_over_expr(value, &|part| matches!(part, Expr::Call(_) | Expr::Lambda(_)));
    body.retain(|statement| match statement {
        Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::TypeAlias(_) => true,
        Stmt::Expr(statement) => statement.value.is_string_literal_expr(),
        Stmt::Assign(assign) => is_plain(&assign.value),
        Stmt::AugAssign(assign) => is_plain(&assign.value),
        Stmt::AnnAssign(assign) => assign.value.as_deref().is_none_or(is_plain),
        _ => false,
    });
    misplaced
}

/// Every name that the statements mention, in a quoted annotation too.
pub fn mentioned_names(body: &[Stmt]) -> FxHashSet<&str> {
    struct Finder<'a>(FxHashSet<&'a str>);

    impl<'a> Visitor<'a> for Finder<'a> {
        fn visit_expr(&mut self, expr: &'a Expr) {
            self.0.extend(expr.as_name_expr().map(|name| name.id.as_str()));
            visitor::walk_expr(self, expr);
        }

        fn visit_annotation(&mut self, annotation: &'a Expr) {
            if let Expr::StringLiteral(text) = annotation {
                self.0.extend(text.value.to_str().split(|c: char| !c.is_alphanumeric() && c != '_'));
            }
            self.visit_expr(annotation);
        }
    }

    let mut finder = Finder(FxHashSet::default());
    finder.visit_body(body);
    finder.0
}
