//! Classes that stand in a class, a function or a block. Each is declared once, like any other, so a variable
//! of the function around it that its methods use is copied to a global.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::declarer::Declarer;
use super::symbols::{Entry, Global, GlobalSource, Symbol};
use super::{Declarations, Scope};
use crate::diagnostics::Code;
use crate::resolve::scopes::{ScopeId, Scopes, Write, WriteKind};
use crate::resolve::{ModuleId, NAME_KEYWORD};
use crate::syntax::walk_all;
use crate::tree::GlobalId;
use crate::tree::types::ClassId;
use crate::typeck::report::Report;

impl Declarations<'_> {
    /// What a name means at a place in a module's code, where no local variable hides it.
    pub fn symbol_at(&self, module: ModuleId, name: &str, at: TextSize) -> Option<Symbol> {
        self.inner_symbol(module, name, at).or_else(|| self.global_symbol(module, name))
    }

    pub(super) fn inner_symbol(&self, module: ModuleId, name: &str, at: TextSize) -> Option<Symbol> {
        let is_meant = |&&(owner, class, global): &&(ScopeId, ClassId, GlobalId)| {
            *self.globals[global].name == *name
                && self.classes[class]
                    .node
                    .body
                    .iter()
                    .any(|it| it.is_function_def_stmt() && it.range().contains(at))
                && self.scopes[module].owner(self.scopes[module].at(at), name) == Some(owner)
        };
        if let Some(&(.., global)) = self.namespaces[module].captures.iter().rfind(is_meant) {
            return Some(Symbol::Variable(global));
        }
        let class = self.inner_class(module, name, at)?;
        Some(if self.classes[class].is_broken { Symbol::Broken } else { Symbol::Class(class) })
    }

    /// The class that a name at this place in the text means, if that is not one of the module's.
    fn inner_class(&self, module: ModuleId, name: &str, at: TextSize) -> Option<ClassId> {
        let (named, scopes) = (self.namespaces[module].inner_classes.get(name)?, &self.scopes[module]);
        let of = |scope| named.iter().find(|&&(owner, _)| owner == scope).map(|&(_, class)| class);
        match scopes.owner(scopes.at(at), name) {
            Some(owner) => of(owner),
            None if self.namespaces[module].entries.contains_key(name) => None,
            // An annotation may name a class from where code could not.
            None => std::iter::successors(Some(scopes.at(at)), |&scope| scopes[scope].parent).find_map(of),
        }
    }

    /// `Outer.name`, if that is a class.
    pub(super) fn member_class(&self, outer: ClassId, name: &str) -> Option<ClassId> {
        let mut statements = self.classes[outer].node.body.iter().filter_map(Stmt::as_class_def_stmt);
        let node = statements.rfind(|node| &node.name == name)?;
        self.class_statements.get(&self.span(self.classes[outer].module, node)).copied()
    }
}

impl<'a> Declarer<'a> {
    pub(super) fn declare_inner_classes(&mut self) {
        let (body, mut definitions) = (&self.decls.modules.table[self.module].body, Vec::new());
        let note = |it: &'a Stmt| {
            definitions.extend((it.is_class_def_stmt() || it.is_function_def_stmt()).then_some(it))
        };
        walk_all(body, note, |_| false);
        // The definitions around the next, each with what it adds to a `__qualname__`.
        let mut around: Vec<(TextRange, String)> = Vec::new();
        for statement in definitions {
            around.retain(|(range, _)| range.contains_range(statement.range()));
            let part = match statement {
                Stmt::ClassDef(node) => {
                    if !self.decls.class_statements.contains_key(&self.span(node)) {
                        self.declare_inner_class(
                            node,
                            around.iter().map(|(_, part)| part.as_str()).collect(),
                        );
                    }
                    format!("{}.", node.name)
                }
                other => format!("{}.<locals>.", other.as_function_def_stmt().map_or("", |node| &node.name)),
            };
            around.push((statement.range(), part));
        }
        for id in self
            .decls
            .classes
            .ids()
            .filter(|&id| self.decls.classes[id].has_run.is_some())
            .collect::<Vec<_>>()
        {
            if self.decls.classes[id].module == self.module {
                self.declare_captures(id);
            }
        }
    }

    fn declare_inner_class(&mut self, node: &'a ast::StmtClassDef, prefix: String) {
        let (id, scopes) = (self.declare_class(node), &self.decls.scopes[self.module]);
        let has_run =
            Global::new(&format!("defined {}", node.name), Scope::of(self.module), GlobalSource::Internal);
        self.decls.classes[id].has_run = Some(self.decls.globals.push(has_run));
        if node.keywords().iter().all(|keyword| keyword.arg.as_deref() != Some(NAME_KEYWORD)) {
            self.decls.classes[id].prefix = prefix;
        }
        let (owner, namespace) = (scopes.at(node.name.start()), &mut self.decls.namespaces[self.module]);
        match scopes[owner].variables.get(node.name.as_str()) {
            Some(variable) if variable.writes.len() == 1 && owner == Scopes::MODULE => {
                namespace.variables.shift_remove(node.name.as_str());
                namespace.entries.insert(node.name.as_str().into(), Entry::Symbol(Symbol::Class(id)));
            }
            Some(variable) if variable.writes.len() == 1 => {
                namespace.inner_classes.entry(&node.name).or_default().push((owner, id));
            }
            _ => {}
        }
    }

    fn declare_captures(&mut self, id: ClassId) {
        let (node, scopes) = (self.decls.classes[id].node, &self.decls.scopes[self.module]);
        let is_declared = |name: &str, owner: ScopeId| {
            let classes = self.decls.namespaces[self.module].inner_classes.get(name);
            classes.into_iter().flatten().any(|&(scope, _)| scope == owner)
                || scopes[owner].variables[name].writes.iter().all(|write| write.kind == WriteKind::Import)
                    && !self.decls.scopes[self.module][Scopes::MODULE].variables.contains_key(name)
        };
        let methods = node.body.iter().filter_map(Stmt::as_function_def_stmt);
        let free = methods.flat_map(|method| {
            scopes.of(method).free.iter().map(move |(&name, &owner)| (method, name, owner))
        });
        for (method, name, owner) in
            free.filter(|&(_, name, owner)| !is_declared(name, owner)).collect::<Vec<_>>()
        {
            let variable = &scopes[owner].variables[name];
            // The class has the value that the variable has at its statement.
            let runs_once = scopes[owner]
                .variables
                .get(node.name.as_str())
                .is_some_and(|it| it.writes.iter().all(|write| !write.is_in_block));
            let may_be_later = |write: &Write| write.end > node.start() || write.is_in_block && !runs_once;
            if variable.is_written_by_closure || variable.writes.iter().any(may_be_later) {
                self.decls.classes[id].is_broken = true;
                let message = format!(
                    "postc cannot compile a method that uses `{name}`, which may be assigned after its class is made"
                );
                let hint = "assign it above the class, or pass it to `__init__` and keep it in a field";
                return self.error_with_hint(Code::Unsupported, self.span(&method.name), message, Some(hint));
            }
            if self.decls.classes[id].captures.iter().all(|&it| *self.decls.globals[it].name != *name) {
                let scope = Scope { class_body: Some(id), ..Scope::of(self.module) };
                let global = Global { is_rebound: true, ..Global::new(name, scope, GlobalSource::TopLevel) };
                let global = self.decls.globals.push(global);
                self.decls.classes[id].captures.push(global);
                self.decls.namespaces[self.module].captures.push((owner, id, global));
            }
        }
    }
}
