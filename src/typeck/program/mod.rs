//! The program as a whole: its instances, globals, entry, and what the entry reaches.

mod adapters;
mod caches;
mod dispatch;
mod entry;
mod enums;
mod exports;
mod forms;
mod globals;
mod instances;
mod lifetimes;
pub(super) mod modes;
mod python_names;
mod reach;
mod top_level;

pub use dispatch::Action;
pub use instances::{Instance, Source};

use super::declare::{DefKind, Flavor, Scope};
use super::hooks::Hook;
use super::types::{DefId, InstanceId, Ty};
use super::{Checked, Checker};
use crate::diagnostics::{Code, Diagnostic};
use crate::options::Artifact;
use crate::resolve::{Modules, Origin};
use reach::Reach;

impl Checker<'_> {
    pub fn check_program(mut self) -> Result<Checked, Vec<Diagnostic>> {
        self.frames.push(super::Frame::new(Scope::of(Modules::ENTRY), None));
        let is_flawed = self.is_flawed;
        let modules: Vec<_> = self
            .modules
            .table
            .iter()
            .filter(|(_, module)| module.origin == Origin::Program)
            .map(|(id, _)| id)
            .collect();
        modules.iter().rev().for_each(|&module| self.check_top_level(module));
        if self.artifact == Artifact::Extension {
            self.find_python_classes();
        }
        let mut interface = self.interface();
        let (entry, stack_overflow) =
            (self.instance(Source::Entry), self.hook_instance(Hook::RaiseRecursion));
        let interrupts = self.interrupts();
        let mut reach = Reach::default();
        let exports: Vec<_> = interface.entry_points().collect();
        let mut roots = [&[entry, stack_overflow], &exports[..]].concat();
        roots.extend(interrupts.iter().flat_map(|interrupts| [interrupts.poll, interrupts.stack_overflow]));
        self.reach(&mut reach, &roots);
        self.settle_dispatch(&mut reach);

        interface.holds_python =
            reach.holds_python_objects || interface.callables.iter().any(|callable| callable.shares_objects);

        // What the entry does not reach is checked all the same, though none of it is compiled.
        let mut unused = reach.for_errors_only();
        let tops: Vec<_> = modules.iter().map(|&module| self.instance(Source::TopLevel(module))).collect();
        self.reach(&mut unused, &tops);
        for def in self.defs.ids() {
            if self.modules.table[self.defs[def].module].is_checked_whole {
                self.check_unused(def, &mut unused);
            }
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

        let (functions, globals) = (self.take_functions(&reach), self.used_globals(&reach));
        let shares_bytes = reach.made.iter().any(|&class| self.is_hook(class, Hook::ArrayBorrowed));
        let extensions = self.used_extensions(&reach);
        let (exception, python) = (self.hook_type(Hook::BaseException, &[]), self.python_objects(&reach));
        let program = super::tree::Program {
            types: self.types,
            functions,
            entry,
            exports,
            stack_overflow,
            globals,
            classes,
            runtime_types,
            shares_bytes,
            flows: reach.flows.iter().map(|(&to, from)| (to, from.iter().copied().collect())).collect(),
            exception,
            finalizers: reach.finalizers,
            python,
            interrupts,
            operators: reach.operators,
        };
        Ok(Checked {
            program,
            interface,
            features: reach.features,
            extensions,
            uses_python_objects: reach.uses_python_objects,
        })
    }

    /// A generic that nothing instantiates has no types to be checked with, so only its names are.
    fn check_unused(&mut self, def: DefId, unused: &mut Reach) {
        let class = self.defs[def].class;
        let is_nested = self.memo.nested_defs.values().any(|&nested| nested == def);
        let (flavor, is_library) =
            (class.map(|class| self.classes[class].flavor), self.is_library(self.defs[def].module));
        let is_description = flavor == Some(Flavor::Protocol)
            || self.defs[def].is_overload && !is_library
            || self.defs[def].primitive.is_some();
        let class_params = class.map_or(0, |class| self.classes[class].params.len());
        // A class method is as good as generic in its class.
        let is_generic = class_params + self.defs[def].type_params.len() > 0
            || flavor == Some(Flavor::Mixin)
            || self.defs[def].kind == DefKind::ClassMethod
                && class.is_some_and(|class| !self.classes[class].subclasses.is_empty());
        // The library's templates choose their code by type, so without types not even their names can be checked.
        let needs_no_stand_ins = is_library || self.defs[def].instance_count > 0;
        if is_nested || is_description || needs_no_stand_ins && is_generic {
            return;
        }
        let owner = class.map(|class| self.class_type(class, &vec![Ty::EMPTY; class_params]));
        let own = self.defs[def].type_params.clone();
        let scope = self.def_scope(def, owner).with_types(&own, &vec![Ty::EMPTY; own.len()]);
        let params: Vec<_> = self.signature(def, &scope).params.iter().map(|param| param.ty).collect();
        // A body that takes its arguments' own types has been checked with those.
        if needs_no_stand_ins
            && params.iter().any(|&param| self.is_specializable(param) || self.leaves_rank_open(param))
            || params
                .iter()
                .any(|&param| self.types.as_array(param).is_some_and(|(dtype, _)| dtype == Ty::OBJECT))
        {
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
            if is_library {
                unused.add_root(instance, self.def_span(def));
            }
            self.reach(unused, &[instance]);
        }
    }
}
