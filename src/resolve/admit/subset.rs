//! The constructs that the standard leaves out of POST Python (PP001 to PP033). The default dialect refuses
//! only those that need an interpreter.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::diagnostics::{Code, Diagnostic, FileId};
use crate::resolve::scopes::{Scopes, Storage};
use crate::resolve::{INTERPRET, span, top_level_flag};

/// What no compiler could lay out or look up ahead of time.
const NEVER: [&str; 10] = [
    "`eval()`",
    "`exec()`",
    "`compile()`",
    "`globals()`",
    "`locals()`",
    "`dir()`",
    "`breakpoint()`",
    "`__import__()`",
    "`type(name, bases, namespace)`",
    "a metaclass",
];

/// Checks statements at the top level of a module, and everything inside them.
pub fn check_subset(
    file: FileId,
    statements: &[Stmt],
    scopes: &Scopes,
    is_standard: bool,
) -> Vec<Diagnostic> {
    let mut checker = Checker { file, scopes, is_standard, diagnostics: Vec::new() };
    checker.visit_body(statements);
    checker.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    checker.diagnostics
}

struct Checker<'a> {
    file: FileId,
    scopes: &'a Scopes<'a>,
    is_standard: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn refuses(&self, construct: &str) -> bool {
        self.is_standard || NEVER.contains(&construct)
    }

    fn report(&mut self, code: Code, node: &impl Ranged, message: String, hint: &str) {
        self.diagnostics.push(Diagnostic::new(code, span(self.file, node), message).with_hint(hint));
    }

    fn exclude(&mut self, code: Code, node: &impl Ranged, construct: &str, hint: &str) {
        self.exclude_as(code, node, construct, construct, hint);
    }

    fn exclude_as(&mut self, code: Code, node: &impl Ranged, construct: &str, written: &str, hint: &str) {
        if self.refuses(construct) {
            let verdict = if self.is_standard { "is not part of POST Python" } else { "cannot be compiled" };
            let hint = if self.is_standard { hint.to_owned() } else { format!("{hint}; or {INTERPRET}") };
            self.report(code, node, format!("{written} {verdict}"), &hint);
        }
    }

    fn check_function(&mut self, function: &ast::StmtFunctionDef) {
        let ast::StmtFunctionDef { name, parameters, .. } = function;
        if function.is_async {
            self.exclude(Code::AsyncDef, name, "`async def`", "use a plain `def`");
        }
        for (index, parameter) in parameters.iter().enumerate() {
            let is_pack = parameter.is_variadic() && !self.is_standard;
            let parameter = parameter.as_parameter();
            let is_receiver = index == 0 && matches!(parameter.name.as_str(), "self" | "cls");
            if parameter.annotation.is_none() && !is_receiver && !is_pack && self.is_standard {
                let message = format!("parameter `{}` of `{name}` has no type annotation", parameter.name);
                let hint = format!("give its type, as in `{}: int`", parameter.name);
                self.report(Code::UnannotatedParameter, &parameter.name, message, &hint);
            }
        }
        if function.returns.is_none() && self.is_standard {
            let hint = "add `-> TYPE` after the parameters, or `-> None` if it returns nothing";
            self.report(Code::UnannotatedReturn, name, format!("`{name}` has no return annotation"), hint);
        }
    }

    fn check_class(&mut self, class: &ast::StmtClassDef) {
        let Some(arguments) = &class.arguments else { return };
        let is_refused =
            |it: &&ast::Keyword| self.is_standard || top_level_flag(&it.value) != Some("ABCMeta");
        if let Some(keyword) = arguments.find_keyword("metaclass").filter(is_refused) {
            self.exclude(Code::Metaclass, keyword, "a metaclass", "use a base class or `@dataclass`");
        }
        if let Some(second) = arguments.args.get(1) {
            let is_generic = |base: &Expr| {
                let name = base.as_subscript_expr().and_then(|base| base.value.as_name_expr());
                name.is_some_and(|name| name.id == "Generic")
            };
            let hint = if arguments.args.iter().any(is_generic) {
                format!("declare the type parameters on the class: `class {}[T](Base)`", class.name)
            } else if second.as_name_expr().is_some_and(|name| name.id == "Enum") {
                "derive from `StrEnum` or `IntEnum` alone".to_owned()
            } else {
                "keep one base, and hold the others in fields".to_owned()
            };
            self.exclude(Code::MultipleInheritance, second, "multiple inheritance", &hint);
        }
    }

    fn check_import(&mut self, import: &ast::StmtImportFrom) {
        if import.level > 0 {
            let module = import.module.as_ref().map_or(String::new(), |module| format!(".{module}"));
            let hint = format!("name the module in full: `from PACKAGE{module} import ...`");
            self.exclude(Code::RelativeImport, import, "a relative import", &hint);
        }
    }

    fn check_call(&mut self, call: &ast::ExprCall) {
        for argument in call.arguments.args.iter().filter(|argument| argument.is_starred_expr()) {
            let hint = "pass each argument, or pass the sequence whole";
            self.exclude(Code::StarredArgument, argument, "a starred argument", hint);
        }
        let Expr::Name(callee) = &*call.func else { return };
        let name = callee.id.as_str();
        let (code, hint) = match name {
            "eval" | "exec" | "compile" => (Code::NeedsInterpreter, "put the code in a function and call it"),
            "globals" | "locals" | "vars" | "dir" => {
                (Code::NeedsInterpreter, "keep values that are chosen by name in a `dict`")
            }
            "breakpoint" => (Code::NeedsInterpreter, "build with `-g` and stop at this line in a debugger"),
            "getattr" => (Code::Reflection, "write `value.name`, or keep the values in a `dict`"),
            "setattr" => (Code::Reflection, "write `value.name = ...`, or keep the values in a `dict`"),
            "delattr" => (Code::Reflection, "make the field optional and assign `None` to it"),
            "hasattr" => (Code::Reflection, "test the value's type with `isinstance`"),
            "__import__" => (Code::DynamicImport, "use an `import` statement"),
            "type" if call.arguments.args.len() == 3 => (Code::DynamicClass, "use a `class` statement"),
            _ => return,
        };
        // A program's own `compile` is allowed.
        let is_builtin = self.scopes[self.scopes.at(callee.start())].storage(name) == Storage::Global
            && !self.scopes[Scopes::MODULE].variables.contains_key(name);
        if is_builtin {
            let arguments = if code == Code::DynamicClass { "name, bases, namespace" } else { "" };
            self.exclude(code, callee, &format!("`{name}({arguments})`"), hint);
        }
    }
}

impl<'a> Visitor<'a> for Checker<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.check_function(function),
            Stmt::ClassDef(class) => self.check_class(class),
            Stmt::ImportFrom(import) => self.check_import(import),
            Stmt::Global(_) => {
                let hint = "pass the value in and return the new one, or keep it in a field of an object";
                self.exclude(Code::Global, statement, "`global`", hint);
            }
            Stmt::Nonlocal(_) => {
                let hint = "return the new value, or keep it in a field of an object";
                self.exclude(Code::Nonlocal, statement, "`nonlocal`", hint);
            }
            Stmt::For(ast::StmtFor { is_async: true, .. }) => {
                self.exclude(Code::AsyncFor, &async_keyword(statement), "`async for`", "use a plain `for`");
            }
            Stmt::With(ast::StmtWith { is_async: true, .. }) => {
                self.exclude(
                    Code::AsyncWith,
                    &async_keyword(statement),
                    "`async with`",
                    "use a plain `with`",
                );
            }
            Stmt::Delete(delete) => self.exclude(Code::Delete, delete, "`del`", instead_of_del(delete)),
            Stmt::Try(ast::StmtTry { is_star: true, handlers, .. }) => {
                let place = handlers.first().map_or(statement.range(), Ranged::range);
                self.exclude(Code::ExceptStar, &place, "`except*`", "use a plain `except`");
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Call(call) => self.check_call(call),
            Expr::Await(_) => self.exclude(Code::Await, expression, "`await`", "call a plain function"),
            Expr::Yield(_) => {
                let hint = "return a list, or write a class with `__iter__` and `__next__`";
                self.exclude(Code::Yield, expression, "`yield`", hint);
            }
            Expr::YieldFrom(_) => {
                let hint = "collect the items with `list.extend` and return the list";
                self.exclude(Code::YieldFrom, expression, "`yield from`", hint);
            }
            Expr::Lambda(_) => {
                let hint = "define a function with annotations and pass its name";
                self.exclude(Code::Lambda, expression, "`lambda`", hint);
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_parameters(&mut self, parameters: &'a ast::Parameters) {
        if let Some(parameter) = &parameters.vararg {
            let hint = "take a `list[T]` or a `tuple[T, ...]`";
            self.exclude_as(
                Code::VariadicPositional,
                &**parameter,
                "`*args`",
                &format!("`*{}`", parameter.name),
                hint,
            );
        }
        if let Some(parameter) = &parameters.kwarg {
            let hint = "name each parameter, or take a `dict[str, T]`";
            self.exclude_as(
                Code::VariadicKeyword,
                &**parameter,
                "`**kwargs`",
                &format!("`**{}`", parameter.name),
                hint,
            );
        }
        visitor::walk_parameters(self, parameters);
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        if clause.is_async {
            self.exclude(Code::AsyncFor, &async_keyword(clause), "`async for`", "use a plain `for`");
        }
        visitor::walk_comprehension(self, clause);
    }
}

fn async_keyword(node: &impl Ranged) -> TextRange {
    TextRange::at(node.start(), TextSize::of("async"))
}

fn instead_of_del(delete: &ast::StmtDelete) -> &'static str {
    match delete.targets.first() {
        Some(Expr::Subscript(item)) if item.slice.is_slice_expr() => "assign `[]` to the slice",
        Some(Expr::Subscript(_)) => "remove the item with `pop`",
        Some(Expr::Attribute(_)) => "make the field optional and assign `None` to it",
        _ => "remove the statement: a value is released when its last reference goes",
    }
}
