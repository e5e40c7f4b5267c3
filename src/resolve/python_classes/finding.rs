//! Which of the program's classes only Python can make.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::resolve::scopes::{ScopeId, Scopes};
use crate::resolve::{ModuleId, Modules, Origin, import_source};
use crate::syntax::walk_all;

/// A longer chain of imports and aliases is taken to be circular.
const LONGEST_CHAIN: usize = 40;

type Place = (ModuleId, TextRange);

#[derive(Default)]
pub struct Found {
    pub classes: FxHashSet<Place>,
    /// Each name or dotted path that means something of the library's, with the module that has it.
    pub standard: FxHashMap<Place, String>,
}

#[derive(Clone, Copy)]
enum Meaning {
    /// An object of an extension or an interpreted module, or what a call of one gives.
    Python,
    /// Something in this module of the library.
    Standard(ModuleId),
    Module(ModuleId),
    Class(Place),
}

enum Binding<'a> {
    Module(ModuleId),
    Import(ModuleId, &'a str),
    Class(TextRange),
    /// An assigned value, or a function's outermost decorator.
    Value(&'a Expr),
    Decorator(&'a Expr),
}

struct Names<'a> {
    scopes: Scopes<'a>,
    bindings: FxHashMap<(ScopeId, &'a str), Vec<Binding<'a>>>,
    starred: Vec<ModuleId>,
    classes: Vec<&'a ast::StmtClassDef>,
}

struct Finder<'a> {
    modules: &'a Modules,
    names: FxHashMap<ModuleId, Names<'a>>,
    built_in: FxHashSet<&'a str>,
}

/// A class is Python's if a base, a decorator or its metaclass is. So are all that are related to it by inheritance or
/// nesting, since an object has only one layout.
pub fn find(modules: &Modules) -> Found {
    let own = modules.table.iter().filter(|(_, module)| module.origin == Origin::Program);
    let builtins = modules.library("builtins").map(|id| Scopes::analyse(&modules.table[id].body));
    let finder = Finder {
        modules,
        names: own.map(|(id, _)| (id, Names::of(modules, id))).collect(),
        built_in: builtins.iter().flat_map(|it| it[Scopes::MODULE].variables.keys().copied()).collect(),
    };
    let (mut found, mut related) = (Found::default(), Vec::new());
    for (&module, names) in &finder.names {
        for class in &names.classes {
            let place = (module, class.range);
            let methods = class.body.iter().filter_map(Stmt::as_function_def_stmt);
            let decorators = methods.flat_map(|method| &method.decorator_list).chain(&class.decorator_list);
            let metaclass = class.keywords().iter().filter(|it| it.arg.as_deref() == Some("metaclass"));
            let mut makers = decorators.map(|it| &it.expression).chain(metaclass.map(|it| &it.value));
            if makers.any(|it| matches!(finder.meaning(module, it, LONGEST_CHAIN), Some(Meaning::Python))) {
                found.classes.insert(place);
            }
            for base in class.bases() {
                match finder.meaning(module, base, LONGEST_CHAIN) {
                    Some(Meaning::Python) => _ = found.classes.insert(place),
                    Some(Meaning::Class(base)) => related.push([place, base]),
                    _ => {}
                }
            }
            let inner = class.body.iter().filter_map(Stmt::as_class_def_stmt);
            related.extend(inner.map(|inner| [place, (module, inner.range)]));
        }
    }
    while let Some(pair) =
        related.iter().find(|[a, b]| found.classes.contains(a) != found.classes.contains(b))
    {
        found.classes.extend(*pair);
    }
    for (&module, names) in &finder.names {
        for &class in names.classes.iter().filter(|class| found.classes.contains(&(module, class.range))) {
            let note = |expr: &Expr| {
                if (expr.is_name_expr() || expr.is_attribute_expr())
                    && let Some(Meaning::Standard(source)) = finder.meaning(module, expr, LONGEST_CHAIN)
                {
                    found.standard.insert((module, expr.range()), modules.table[source].name.clone());
                }
                true
            };
            walk_all(&[class.clone().into()], |_| {}, note);
        }
    }
    found
}

impl<'a> Names<'a> {
    fn of(modules: &'a Modules, id: ModuleId) -> Self {
        let module = &modules.table[id];
        let (scopes, mut bound) = (Scopes::analyse(&module.body), Vec::new());
        let (mut starred, mut classes) = (Vec::new(), Vec::new());
        let note = |statement: &'a Stmt| {
            let mut bind = |name: &'a str, binding| bound.push((statement.start(), name, binding));
            match statement {
                Stmt::Import(import) => {
                    for alias in &import.names {
                        let root = alias.name.split('.').next().unwrap_or_default();
                        let (name, target) =
                            alias.asname.as_ref().map_or((root, root), |it| (it, &alias.name));
                        modules.find(id, target).into_iter().for_each(|it| bind(name, Binding::Module(it)));
                    }
                }
                Stmt::ImportFrom(import)
                    if let Some(source) = modules.find(id, &import_source(import, &module.package)) =>
                {
                    for alias in &import.names {
                        starred.extend((&alias.name == "*").then_some(source));
                        bind(
                            alias.asname.as_ref().unwrap_or(&alias.name),
                            Binding::Import(source, &alias.name),
                        );
                    }
                }
                Stmt::ClassDef(class) => {
                    classes.push(class);
                    bind(&class.name, Binding::Class(class.range));
                }
                Stmt::FunctionDef(function) if let Some(outermost) = function.decorator_list.first() => {
                    bind(&function.name, Binding::Decorator(&outermost.expression));
                }
                Stmt::Assign(assign) if let [Expr::Name(name)] = &assign.targets[..] => {
                    bind(&name.id, Binding::Value(&assign.value));
                }
                Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. })
                    if let Expr::Name(name) = &**target =>
                {
                    bind(&name.id, Binding::Value(value));
                }
                _ => {}
            }
        };
        walk_all(&module.body, note, |_| false);
        let mut bindings = FxHashMap::<_, Vec<_>>::default();
        for (at, name, binding) in bound {
            bindings.entry((scopes.at(at), name)).or_default().push(binding);
        }
        Self { scopes, bindings, starred, classes }
    }
}

impl Finder<'_> {
    fn meaning(&self, module: ModuleId, expr: &Expr, steps: usize) -> Option<Meaning> {
        let steps = steps.checked_sub(1)?;
        match expr {
            Expr::Name(name) => {
                let scopes = &self.names[&module].scopes;
                let scope = scopes.owner(scopes.at(name.start()), &name.id).unwrap_or(Scopes::MODULE);
                if !scopes[scope].variables.contains_key(name.id.as_str())
                    && self.built_in.contains(&*name.id)
                {
                    return self.modules.library("builtins").map(Meaning::Standard);
                }
                self.named(module, scope, &name.id, steps)
            }
            Expr::Attribute(attribute) => match self.meaning(module, &attribute.value, steps)? {
                Meaning::Module(source) => self.member(source, &attribute.attr, steps),
                Meaning::Class((module, range)) => {
                    let scope = self.names[&module].scopes.at(range.end() - ruff_text_size::TextSize::new(1));
                    self.named(module, scope, &attribute.attr, steps)
                }
                other => Some(other),
            },
            Expr::Subscript(generic) => self.meaning(module, &generic.value, steps),
            Expr::Call(call) => self.made_by(module, &call.func, steps),
            _ => None,
        }
    }

    fn made_by(&self, module: ModuleId, callee: &Expr, steps: usize) -> Option<Meaning> {
        self.meaning(module, callee, steps).filter(|it| matches!(it, Meaning::Python))
    }

    fn member(&self, module: ModuleId, name: &str, steps: usize) -> Option<Meaning> {
        let found = &self.modules.table[module];
        let inner = self.modules.find(module, &format!("{}.{name}", found.name)).map(Meaning::Module);
        match found.origin {
            Origin::Extension => Some(Meaning::Python),
            Origin::Library => inner.or(Some(Meaning::Standard(module))),
            Origin::Program => inner.or_else(|| self.named(module, Scopes::MODULE, name, steps)),
        }
    }

    fn named(&self, module: ModuleId, scope: ScopeId, name: &str, steps: usize) -> Option<Meaning> {
        // Each binding may lead to all the others, so the budget is shared among them.
        let names = &self.names[&module];
        let Some(bindings) = names.bindings.get(&(scope, name)) else {
            let is_free = scope == Scopes::MODULE && !names.scopes[scope].variables.contains_key(name);
            let sources = names.starred.iter().rev().filter(|_| is_free);
            let mut sources = sources.filter(|&&it| self.modules.table[it].origin != Origin::Library);
            return sources.find_map(|&source| self.member(source, name, steps.checked_sub(1)? / 2));
        };
        let steps = steps.checked_sub(1)? / bindings.len();
        bindings.iter().find_map(|binding| match *binding {
            Binding::Module(source) => Some(Meaning::Module(source)),
            Binding::Import(source, name) => self.member(source, name, steps),
            Binding::Class(range) => Some(Meaning::Class((module, range))),
            Binding::Value(value) => {
                self.meaning(module, value, steps).filter(|it| !matches!(it, Meaning::Standard(_)))
            }
            Binding::Decorator(decorator) => self.made_by(module, decorator, steps),
        })
    }
}
