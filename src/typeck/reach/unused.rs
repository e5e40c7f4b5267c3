//! What the entry does not reach is checked all the same, though none of it is compiled.

use rustc_hash::FxHashMap;

use super::Reach;
use crate::diagnostics::Code;
use crate::tree::types::{DefId, InstanceId, Ty};
use crate::typeck::declare::{DefKind, Flavor};
use crate::typeck::program::{Program, Source};

/// For each function, the instance that was made only to have it checked.
#[derive(Default)]
pub struct Unused(FxHashMap<DefId, InstanceId>);

impl Unused {
    /// Gives a search of the program's other code, which skips what `reached` has found.
    pub fn search(&mut self, program: &mut Program, reached: &Reach) -> Reach {
        let decls = program.decls;
        let mut unused =
            Reach { functions: reached.functions.clone(), visited: reached.visited, ..Reach::default() };
        let tops: Vec<_> =
            decls.own_modules().map(|module| program.instance(Source::TopLevel(module))).collect();
        unused.visit(program, &tops);
        for (id, def) in decls.defs.iter() {
            let is_description = def.is_overload && !decls.is_library(def.module)
                || def.primitive.is_some()
                || def.class.is_some_and(|class| {
                    decls.classes[class].flavor == Flavor::Protocol || decls.classes[class].is_broken
                });
            if decls.modules.table[def.module].is_checked_whole && !def.is_nested && !is_description {
                self.check(program, id, &mut unused);
            }
        }
        unused
    }

    /// A generic that nothing instantiates has no types to be checked with, so only its names are.
    fn check(&mut self, program: &mut Program, id: DefId, unused: &mut Reach) {
        let (def, classes) = (&program.decls.defs[id], &program.decls.classes);
        let class_params = def.class.map_or(0, |class| classes[class].params.len());
        // A class method is as good as generic in its class.
        let is_generic = class_params + def.type_params.len() > 0
            || def.infers_result
            || def.class.is_some_and(|class| classes[class].flavor == Flavor::Mixin)
            || def.kind == DefKind::ClassMethod
                && def.class.is_some_and(|class| !classes[class].subclasses.is_empty());
        // The library's templates choose their code by type, so without types not even their names can be checked.
        let is_library = program.decls.is_library(def.module);
        let needs_no_stand_ins =
            is_library || program.instances.of(id).any(|instance| self.0.get(&id) != Some(&instance));
        if needs_no_stand_ins && is_generic {
            return;
        }
        // What arrives may differ from the annotations, and a call that never happens should not add to that.
        let is_reached = program.instances.of(id).any(|instance| unused.functions.contains_key(&instance));
        if is_reached && !is_generic && program.decls.is_permissive(def.module) {
            return;
        }
        let owner = def.class.map(|class| program.class_type(class, &vec![Ty::EMPTY; class_params]));
        let scope = program
            .def_scope(id, owner)
            .with_types(&def.type_params, &vec![Ty::EMPTY; def.type_params.len()]);
        let params: Vec<_> = program.signature(id, &scope).params.iter().map(|param| param.ty).collect();
        // A body that takes its arguments' own types has been checked with those.
        let takes_own_types =
            params.iter().any(|&ty| program.is_specializable(ty) || program.types.leaves_rank_open(ty));
        if needs_no_stand_ins && takes_own_types
            || params.iter().any(|&ty| program.types.array_element(ty) == Some(Ty::OBJECT))
        {
            return;
        }
        let instance = program.instance(Source::Def { def: id, scope, params });
        self.0.insert(id, instance);
        if is_generic {
            program.update(instance);
            let errors = program.instances[instance].outcome.diagnostics.iter();
            unused.errors.extend(
                errors
                    .filter(|error| matches!(error.code, Code::UndefinedName | Code::UnresolvedCall))
                    .cloned(),
            );
        } else {
            if is_library {
                unused.functions.entry(instance).or_insert(program.decls.def_span(id));
            }
            unused.visit(program, &[instance]);
        }
    }
}
