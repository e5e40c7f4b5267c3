//! The program as a whole: its instances, globals, entry, and what the entry reaches.

mod caches;
mod dispatch;
mod entry;
mod enums;
mod globals;
mod instances;
mod reach;
mod top_level;

pub use dispatch::Action;
pub use instances::{Instance, Source};

use super::declare::{DefKind, Flavor, Scope, Symbol};
use super::types::{DefId, InstanceId, Ty};
use super::{Checked, Checker};
use crate::diagnostics::{Code, Diagnostic};
use crate::options::Artifact;
use crate::resolve::{ModuleId, Modules, Origin};
use reach::Reach;

impl Checker<'_> {
    pub fn check_program(
        mut self,
        artifact: Option<Artifact>,
        is_flawed: bool,
    ) -> Result<Checked, Vec<Diagnostic>> {
        self.frames.push(super::Frame::new(Scope::of(Modules::ENTRY), None));
        self.artifact = artifact.unwrap_or_else(|| self.natural_artifact());
        let modules: Vec<_> = self
            .modules
            .table
            .iter()
            .filter(|(_, module)| module.origin == Origin::Program)
            .map(|(id, _)| id)
            .collect();
        modules.iter().rev().for_each(|&module| self.check_top_level(module));
        if self.artifact == Artifact::Library {
            self.check_exported_names(&modules);
        }
        let (entry, stack_overflow) = (self.instance(Source::Entry), self.hook_instance("raise_recursion"));
        let mut reach = Reach::default();
        self.reach(&mut reach, &[entry, stack_overflow]);
        self.settle_dispatch(&mut reach);

        // What the entry does not reach is checked all the same, though none of it is compiled.
        let mut unused = reach.for_errors_only();
        let tops: Vec<_> = modules.iter().map(|&module| self.instance(Source::TopLevel(module))).collect();
        self.reach(&mut unused, &tops);
        for def in self.defs.ids().filter(|&def| modules.contains(&self.defs[def].module)).collect::<Vec<_>>()
        {
            self.check_unused(def, &mut unused);
        }
        let (classes, runtime_types) = (self.class_layouts(&reach), self.runtime_types(&reach));
        let mut errors = [
            std::mem::take(&mut self.diagnostics),
            std::mem::take(&mut self.declaration_errors),
            std::mem::take(&mut reach.errors),
            unused.errors,
        ]
        .concat();
        if errors.is_empty() && !is_flawed {
            errors = std::mem::take(&mut self.memo.last_resort);
        }
        if let (Some(span), true) = (reach.untyped, errors.is_empty() && !is_flawed) {
            errors.push(
                Diagnostic::new(Code::CannotInfer, span, "cannot infer the type of this")
                    .with_hint("annotate the variable or field that it uses"),
            );
        }
        if !errors.is_empty() || is_flawed {
            return Err(errors);
        }
        let (artifact, uses_python_objects) = (self.artifact, reach.uses_python_objects);
        let (functions, globals) = (self.take_functions(&reach), self.used_globals(&reach));
        let program = super::tree::Program {
            types: self.types,
            functions,
            entry,
            stack_overflow,
            globals,
            classes,
            runtime_types,
        };
        Ok(Checked { program, artifact, uses_python_objects })
    }

    /// A generic that nothing instantiates has no types to be checked with, so only its names are.
    fn check_unused(&mut self, def: DefId, unused: &mut Reach) {
        let class = self.defs[def].class;
        let is_nested = self.memo.nested_defs.values().any(|&nested| nested == def);
        let is_description = class.is_some_and(|class| self.classes[class].flavor == Flavor::Protocol)
            || self.defs[def].is_overload;
        let class_params = class.map_or(0, |class| self.classes[class].params.len());
        // A class method is as good as generic in its class.
        let is_generic = class_params + self.defs[def].type_params.len() > 0
            || self.defs[def].kind == DefKind::ClassMethod
                && class.is_some_and(|class| !self.classes[class].subclasses.is_empty());
        if is_nested || is_description || self.defs[def].instance_count > 0 && is_generic {
            return;
        }
        let owner = class.map(|class| self.class_type(class, &vec![Ty::EMPTY; class_params]));
        let own = self.defs[def].type_params.clone();
        let scope = self.def_scope(def, owner).with_types(&own, &vec![Ty::EMPTY; own.len()]);
        let params: Vec<_> = self.signature(def, &scope).params.iter().map(|param| param.ty).collect();
        // A body that takes its arguments' own types has been checked with those.
        if self.defs[def].instance_count > 0 && params.iter().any(|&param| self.is_specializable(param)) {
            return;
        }
        let instance: InstanceId = self.def_instance(def, scope, params);
        if is_generic {
            self.check_instance(instance);
            let errors = std::mem::take(&mut self.instances[instance].diagnostics).into_iter();
            unused.errors.extend(
                errors.filter(|error| matches!(error.code, Code::UndefinedName | Code::UnresolvedCall)),
            );
        } else {
            self.reach(unused, &[instance]);
        }
    }

    /// A library's public functions share one C namespace, in which each also has a `pp_` wrapper.
    fn check_exported_names(&mut self, modules: &[ModuleId]) {
        let is_public = |def: &DefId| {
            let def = (*def, &self.defs[*def]);
            modules.contains(&def.1.module)
                && !def.1.name.starts_with('_')
                && self.exported(def.1.module, &def.1.name) == Some(Symbol::Def(def.0))
        };
        let public: Vec<_> = self.defs.ids().filter(is_public).collect();
        for (at, &def) in public.iter().enumerate() {
            let (name, module) = (self.defs[def].name.clone(), self.defs[def].module);
            let defines = |other: &&DefId, wanted: &str| &*self.defs[**other].name == wanted;
            let message = if let Some(&other) = public[..at].iter().find(|other| defines(other, &name)) {
                let file = self.modules.table[self.defs[other].module].file;
                format!(
                    "`{name}` is also defined in {}, and a library's public names must be unique",
                    self.sources.file(file).path.display()
                )
            } else if let Some(wrapped) =
                name.strip_prefix("pp_").filter(|wrapped| public.iter().any(|other| defines(&other, wrapped)))
            {
                format!("`{name}` is also the C name of `{wrapped}`")
            } else {
                continue;
            };
            let span = self.defs[def].node.map_or(self.nowhere(), |node| {
                crate::resolve::span(self.modules.table[module].file, &node.name)
            });
            self.error_with_hint(
                Code::DuplicateExport,
                span,
                message,
                Some("rename it, or make it private with a leading underscore"),
            );
        }
    }
}
