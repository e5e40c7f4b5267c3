//! Module variables, class attributes, default arguments and the compiler's own globals, and their types.

use ruff_python_ast as ast;
use rustc_hash::FxHashMap;

use super::facts::Fact;
use super::sources::Source;
use super::{Annotation, Program};
use crate::diagnostics::Span;
use crate::ids::IndexMap;
use crate::resolve::{ModuleId, Modules};
use crate::tree::types::ClassId;
use crate::tree::types::{DefId, InstanceId, Name, Ty};
use crate::tree::{Expr, GlobalId};
use crate::typeck::declare::{Flavor, Global, GlobalSource, Hook, Scope};

/// What the compiler makes a global for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Use {
    /// A default argument, by where its expression is.
    Default(Span),
    /// An extension module, or a name in one.
    Foreign(ModuleId, Option<Name>),
    /// A cached function's table, or whether a module has started to run.
    State(InstanceId),
    EnumMembers(Ty),
    /// The attributes that the program gives a function.
    Attributes(DefId),
}

#[derive(Default)]
pub struct Globals<'a> {
    /// Their ids follow those of the declared ones.
    made: IndexMap<Use, Global<'a>>,
    constants: FxHashMap<GlobalId, Expr>,
}

impl<'a> Program<'a> {
    pub fn global(&self, id: GlobalId) -> &Global<'a> {
        self.decls
            .globals
            .get(id)
            .unwrap_or_else(|| &self.globals.made[id.0 as usize - self.decls.globals.len()])
    }

    pub fn global_name(&self, id: GlobalId) -> String {
        format!("{}.{}", self.decls.modules.table[self.global(id).scope.module].name, self.global(id).name)
    }

    /// `ERROR` until its module's top level has been checked as far as an assignment, unless it is annotated.
    pub fn global_type(&mut self, id: GlobalId) -> Ty {
        let id = self.global(id).typed_as.unwrap_or(id);
        let (fact, module) = (Fact::Global(id), self.global(id).scope.module);
        let found = match self.global(id).source {
            GlobalSource::TopLevel => {
                let top_level = self.instance(Source::TopLevel(module));
                self.start(top_level);
                if self.constant(id).is_some() { self.facts.peek(fact) } else { self.facts.read(fact) }
            }
            GlobalSource::Lazy if self.global(id).is_rebound => {
                let initializer = self.instance(self.initializer(id));
                self.start(initializer);
                self.facts.read(fact)
            }
            GlobalSource::Lazy | GlobalSource::Foreign(_) if self.facts.peek(fact).is_none() => {
                let initializer = self.instance(self.initializer(id));
                self.start(initializer);
                self.errors.append(&mut self.instances[initializer].outcome.diagnostics);
                self.facts.peek(fact)
            }
            GlobalSource::Class(class) => Some(self.class_value(class)),
            _ => self.facts.peek(fact),
        };
        let found = found.or_else(|| Some(self.global_annotation(id)?.ty));
        let Global { scope, value, .. } = self.global(id);
        let is_class_attribute = scope.class_body.is_some() && value.is_none();
        // What would assign a class's attribute may have no types, because nothing calls it.
        let may_stay_unset = is_class_attribute && self.decls.is_permissive(module);
        found.unwrap_or(if may_stay_unset { Ty::EMPTY } else { Ty::ERROR })
    }

    /// What gives a lazy global its value. All the members of an enum are made at once.
    pub fn initializer(&self, id: GlobalId) -> Source {
        let first = self.enum_of(id).and_then(|class| self.decls.member_globals(class).first().copied());
        Source::Lazy(first.unwrap_or(id))
    }

    pub fn enum_of(&self, id: GlobalId) -> Option<ClassId> {
        self.global(id).scope.class_body.filter(|&class| self.decls.classes[class].flavor == Flavor::Enum)
    }

    pub fn global_annotation(&mut self, id: GlobalId) -> Option<Annotation> {
        let (scope, written) = (self.global(id).scope.clone(), self.global(id).annotation?);
        let ty = self.annotating(&scope, |this| this.variable_annotation(written))?;
        Some(Annotation { ty, converts: self.decls.converts(scope.module, Some(written)) })
    }

    pub fn has_declared_type(&self, id: GlobalId) -> bool {
        let Global { annotation, scope, .. } = self.global(id);
        annotation.is_some_and(|annotation| !self.decls.is_bare(scope.module, annotation))
    }

    /// The literal that a global is wherever it is read, if its one assignment has been found to give one.
    pub fn constant(&self, id: GlobalId) -> Option<&Expr> {
        self.globals.constants.get(&id)
    }

    pub fn set_constant(&mut self, id: GlobalId, value: Expr) {
        self.facts.set(Fact::Global(id), value.ty);
        self.globals.constants.insert(id, value);
    }

    fn made_global(&mut self, purpose: Use, global: Global<'a>, ty: Option<Ty>) -> GlobalId {
        let entry = self.globals.made.entry(purpose);
        let id = GlobalId((self.decls.globals.len() + entry.index()) as u32);
        entry.or_insert(global);
        ty.into_iter().for_each(|ty| self.facts.set(Fact::Global(id), ty));
        id
    }

    pub fn default_variable(&mut self, value: &'a ast::Expr, scope: &Scope) -> GlobalId {
        let global = Global::new("default", Scope::of(scope.module), GlobalSource::TopLevel);
        self.made_global(
            Use::Default(self.decls.span(scope.module, value)),
            Global { value: Some(value), ..global },
            None,
        )
    }

    pub fn foreign_variable(&mut self, module: ModuleId, name: Option<Name>) -> GlobalId {
        let source = GlobalSource::Foreign(name.clone());
        let global = Global::new(name.as_deref().unwrap_or("module"), Scope::of(module), source);
        self.made_global(Use::Foreign(module, name), global, None)
    }

    /// What an instance keeps from one call to the next.
    pub fn state_variable(&mut self, owner: InstanceId, module: ModuleId, name: &str, ty: Ty) -> GlobalId {
        self.made_global(
            Use::State(owner),
            Global::new(name, Scope::of(module), GlobalSource::Internal),
            Some(ty),
        )
    }

    pub fn function_table(&mut self, def: DefId, ty: Ty) -> GlobalId {
        let global = Global::new(
            &format!("attributes of {}", self.decls.defs[def].name),
            Scope::of(self.decls.defs[def].module),
            GlobalSource::Internal,
        );
        self.made_global(Use::Attributes(def), global, Some(ty))
    }

    /// The tuple of an enum's members.
    pub fn member_table(&mut self, ty: Ty) -> GlobalId {
        let module = self.types.class_of(ty).map_or(Modules::ENTRY, |class| self.decls.classes[class].module);
        let (name, scope) = (self.runtime_name(ty), Scope::of(module));
        let global = if self.decls.dialect(module).is_lazy {
            Global::new(&name, Scope { class_body: self.types.class_of(ty), ..scope }, GlobalSource::Lazy)
        } else {
            Global::new(&name, scope, GlobalSource::TopLevel)
        };
        let table = self.hook_type(Hook::Tuple, &[ty]);
        self.made_global(Use::EnumMembers(ty), global, Some(table))
    }
}
