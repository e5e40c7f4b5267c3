//! The imports that a module's statements ask for.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{CmpOp, Expr, Stmt, StmtImportFrom};
use ruff_text_size::{Ranged, TextRange};

pub struct Import {
    pub module: String,
    /// The names after `from module import`, any of which may be a submodule.
    pub names: Vec<String>,
    /// The names that it gives the importer.
    pub bound: Vec<String>,
    pub range: TextRange,
    /// It runs when the importing module does: it is in no function, and not only for type checking.
    pub is_eager: bool,
    pub has_no_package: bool,
}

/// The module that a `from` import names, with a relative one made absolute.
pub fn import_source(import: &StmtImportFrom, package: &str) -> String {
    let mut parts: Vec<_> = package.split('.').filter(|part| import.level > 0 && !part.is_empty()).collect();
    parts.truncate(parts.len().saturating_sub(import.level.saturating_sub(1) as usize));
    parts.extend(import.module.as_deref());
    parts.join(".")
}

/// Whether a relative import climbs above the importer's outermost package.
pub fn has_no_package(import: &StmtImportFrom, package: &str) -> bool {
    import.level as usize > package.split('.').filter(|part| !part.is_empty()).count()
}

/// The name that a condition consists of, without the module that it may be taken from.
pub fn top_level_flag(test: &Expr) -> Option<&str> {
    match test {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}

/// Whether this is `if __name__ == "__main__":`.
pub fn is_guard(statement: &Stmt) -> bool {
    let Stmt::If(branch) = statement else { return false };
    let Expr::Compare(test) = &*branch.test else { return false };
    let sides = [&*test.left, &test.comparators[0]];
    test.ops[..] == [CmpOp::Eq]
        && sides.iter().any(|side| top_level_flag(side) == Some("__name__"))
        && sides
            .iter()
            .any(|side| matches!(side, Expr::StringLiteral(text) if text.value.to_str() == "__main__"))
}

pub fn imports(body: &[Stmt], package: &str) -> Vec<Import> {
    let mut finder = Finder { package, found: Vec::new(), is_eager: true };
    finder.visit_body(body);
    finder.found
}

struct Finder<'a> {
    package: &'a str,
    found: Vec<Import>,
    is_eager: bool,
}

impl StatementVisitor<'_> for Finder<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let is_eager = self.is_eager;
        match statement {
            Stmt::Import(import) => self.found.extend(import.names.iter().map(|alias| Import {
                module: alias.name.to_string(),
                names: Vec::new(),
                bound: vec![
                    alias.asname.as_deref().or(alias.name.split('.').next()).unwrap_or_default().to_owned(),
                ],
                range: alias.name.range(),
                has_no_package: false,
                is_eager,
            })),
            Stmt::ImportFrom(import) => self.found.push(Import {
                module: import_source(import, self.package),
                names: import.names.iter().map(|alias| alias.name.to_string()).collect(),
                bound: import
                    .names
                    .iter()
                    .map(|alias| alias.asname.as_ref().unwrap_or(&alias.name).to_string())
                    .collect(),
                range: import.module.as_ref().map_or(import.range, Ranged::range),
                has_no_package: has_no_package(import, self.package),
                is_eager,
            }),
            Stmt::FunctionDef(_) => self.is_eager = false,
            Stmt::If(branch) if top_level_flag(&branch.test) == Some("TYPE_CHECKING") => {
                self.is_eager = false
            }
            _ => {}
        }
        walk_stmt(self, statement);
        self.is_eager = is_eager;
    }
}
