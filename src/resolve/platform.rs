//! The tests of `sys.platform`, `sys.version_info` and `os.name`, whose answers are known as a program is compiled.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Stmt, UnaryOp};
use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::{Scopes, WriteKind};
use crate::syntax::PYTHON;
use crate::target::System;

#[derive(Clone, PartialEq, PartialOrd)]
enum Value {
    Bool(bool),
    Int(i64),
    Text(String),
    Tuple(Vec<Value>),
    /// A module, or a name in one.
    Path(String),
}

/// What the names of one module are known to mean, from its statements so far.
pub struct Platform {
    system: System,
    /// The names that only imports bind, or only one assignment of the top level.
    steady: FxHashSet<String>,
    known: FxHashMap<String, Value>,
}

impl Platform {
    pub fn new(system: System, body: &[Stmt]) -> Self {
        let scopes = Scopes::analyse(body);
        let mut assignments = FxHashMap::<&str, usize>::default();
        for (name, variable) in scopes.iter().flat_map(|scope| &scope.variables) {
            let weights = variable.writes.iter().map(|write| match write.kind {
                WriteKind::Import => 0,
                _ if write.scope == Scopes::MODULE && !write.is_in_block => 1,
                _ => 2,
            });
            *assignments.entry(name).or_default() += weights.sum::<usize>();
        }
        let steady = assignments.into_iter().filter(|&(_, count)| count < 2).map(|(name, _)| name.to_owned());
        Self { system, steady: steady.collect(), known: FxHashMap::default() }
    }

    /// Notes what a statement binds. A flag such as `WINDOWS = os.name == "nt"` becomes a literal, for other modules.
    pub fn learn(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::Import(import) => {
                for alias in &import.names {
                    let root = alias.name.split('.').next().unwrap_or_default();
                    let (name, path) = alias.asname.as_ref().map_or((root, root), |name| (name, &alias.name));
                    self.bind(name, Some(Value::Path(path.to_owned())));
                }
            }
            Stmt::ImportFrom(ast::StmtImportFrom { module, names, level, .. }) => {
                for alias in names {
                    let source = module.as_ref().filter(|_| *level == 0);
                    let value = source.map(|source| self.member(source, &alias.name));
                    self.bind(alias.asname.as_ref().unwrap_or(&alias.name), value);
                }
            }
            Stmt::Assign(assign) if let [Expr::Name(name)] = &assign.targets[..] => {
                // Another module may assign a flag that is only a literal.
                let truth = self.truth(&assign.value).filter(|_| !assign.value.is_literal_expr());
                self.bind(&name.id, truth.map(Value::Bool));
                if let Some(value) = truth {
                    let range = ruff_text_size::Ranged::range(&*assign.value);
                    *assign.value = ast::ExprBooleanLiteral { value, range, ..Default::default() }.into();
                }
            }
            _ => {}
        }
    }

    fn bind(&mut self, name: &str, value: Option<Value>) {
        match value.filter(|_| self.steady.contains(name)) {
            Some(value) => self.known.insert(name.to_owned(), value),
            None => self.known.remove(name),
        };
    }

    pub fn is_type_checking(&self, test: &Expr) -> bool {
        self.path(test).is_some_and(|path| path == "typing.TYPE_CHECKING")
    }

    /// The full name of something imported.
    pub fn path(&self, expr: &Expr) -> Option<String> {
        if let Value::Path(path) = self.value(expr)? { Some(path) } else { None }
    }

    pub fn truth(&self, test: &Expr) -> Option<bool> {
        match self.value(test)? {
            Value::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    fn member(&self, module: &str, name: &str) -> Value {
        let text = |text: &str| Value::Text(text.to_owned());
        match (module, name, self.system) {
            ("sys", "platform", System::Linux | System::None) => text("linux"),
            ("sys", "platform", System::Windows) => text("win32"),
            ("sys", "platform", System::Macos) => text("darwin"),
            ("sys", "platform", System::Wasi) => text("wasi"),
            ("os", "name", System::Windows) => text("nt"),
            ("os", "name", _) => text("posix"),
            ("sys", "version_info", _) => {
                let [major, minor, zero] =
                    [PYTHON.major, PYTHON.minor, 0].map(|part| Value::Int(part.into()));
                Value::Tuple(vec![major, minor, zero.clone(), text("final"), zero])
            }
            _ => Value::Path(format!("{module}.{name}")),
        }
    }

    fn value(&self, expr: &Expr) -> Option<Value> {
        Some(match expr {
            Expr::Name(name) => self.known.get(name.id.as_str())?.clone(),
            Expr::StringLiteral(text) => Value::Text(text.value.to_str().to_owned()),
            Expr::NumberLiteral(number) => Value::Int(number.value.as_int()?.as_i64()?),
            Expr::Tuple(tuple) => Value::Tuple(self.values(&tuple.elts)?),
            Expr::Attribute(attribute) => match self.value(&attribute.value)? {
                Value::Path(module) => self.member(&module, &attribute.attr),
                version if version == self.member("sys", "version_info") => item(
                    version,
                    ["major", "minor", "micro"].iter().position(|part| attribute.attr.as_str() == *part)?,
                )?,
                _ => return None,
            },
            Expr::Subscript(subscript) => self.subscript(self.value(&subscript.value)?, &subscript.slice)?,
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => Value::Bool(!self.truth(&unary.operand)?),
            Expr::BoolOp(chain) => {
                let settles = chain.op == BoolOp::Or;
                let mut truths = chain.values.iter().map(|operand| self.truth(operand));
                Value::Bool(truths.find(|&truth| truth != Some(!settles)).unwrap_or(Some(!settles))?)
            }
            Expr::Compare(chain) => {
                let lefts = [&*chain.left].into_iter().chain(&chain.comparators);
                let steps = lefts.zip(&chain.ops).zip(&chain.comparators);
                let truths: Option<Vec<_>> =
                    steps.map(|((left, &op), right)| self.compare(left, op, right)).collect();
                Value::Bool(!truths?.contains(&false))
            }
            Expr::Call(call) => Value::Bool(self.starts_with(call)?),
            _ => return None,
        })
    }

    fn values(&self, items: &[Expr]) -> Option<Vec<Value>> {
        items.iter().map(|item| self.value(item)).collect()
    }

    fn subscript(&self, whole: Value, key: &Expr) -> Option<Value> {
        let index = |expr: &Expr| expr.as_number_literal_expr()?.value.as_int()?.as_usize();
        let Expr::Slice(slice) = key else { return item(whole, index(key)?) };
        let (start, end) = (slice.lower.as_deref().map_or(Some(0), index)?, index(slice.upper.as_deref()?)?);
        match whole {
            _ if slice.step.is_some() => None,
            Value::Tuple(items) => Some(Value::Tuple(items.get(start..end)?.to_vec())),
            Value::Text(text) if text.is_ascii() => Some(Value::Text(text.get(start..end)?.to_owned())),
            _ => None,
        }
    }

    fn compare(&self, left: &Expr, op: CmpOp, right: &Expr) -> Option<bool> {
        let is_search = matches!(op, CmpOp::In | CmpOp::NotIn);
        // A test of literals alone is the checker's.
        let mentions_name = |side| ast::helpers::any_over_expr(side, &Expr::is_name_expr);
        if !mentions_name(left) && !mentions_name(right) {
            return None;
        }
        let right = match right {
            Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. }) if is_search => {
                Value::Tuple(self.values(elts)?)
            }
            _ => self.value(right)?,
        };
        let left = self.value(left)?;
        if is_search {
            let is_found = match (&left, right) {
                (Value::Text(part), Value::Text(whole)) => whole.contains(part),
                (_, Value::Tuple(items)) if items.iter().all(|item| are_alike(&left, item)) => {
                    items.contains(&left)
                }
                _ => return None,
            };
            return Some(is_found == (op == CmpOp::In));
        }
        let order = left.partial_cmp(&right).filter(|_| are_alike(&left, &right))?;
        match op {
            CmpOp::Eq => Some(order.is_eq()),
            CmpOp::NotEq => Some(order.is_ne()),
            CmpOp::Lt => Some(order.is_lt()),
            CmpOp::LtE => Some(order.is_le()),
            CmpOp::Gt => Some(order.is_gt()),
            CmpOp::GtE => Some(order.is_ge()),
            _ => None,
        }
    }

    fn starts_with(&self, call: &ast::ExprCall) -> Option<bool> {
        let method = call
            .func
            .as_attribute_expr()
            .filter(|it| &it.attr == "startswith" && call.arguments.len() == 1)?;
        let Value::Text(whole) = self.value(&method.value)? else { return None };
        let options = match self.value(call.arguments.args.first()?)? {
            Value::Tuple(options) => options,
            only => vec![only],
        };
        options.iter().try_fold(false, |found, option| match option {
            Value::Text(start) => Some(found || whole.starts_with(start)),
            _ => None,
        })
    }
}

fn item(whole: Value, at: usize) -> Option<Value> {
    match whole {
        Value::Tuple(items) => items.into_iter().nth(at),
        _ => None,
    }
}

/// Whether Python compares the two as their derived order does.
fn are_alike(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Int(_), Value::Int(_)) | (Value::Text(_), Value::Text(_)) => true,
        (Value::Tuple(left), Value::Tuple(right)) => left.iter().zip(right).all(|(a, b)| are_alike(a, b)),
        _ => false,
    }
}
