//! A `class` statement in a function makes a new class each time it runs, where postc has only the one. A program can
//! tell only if something of one run's class outlives that run.

use super::Reach;
use crate::tree::types::{ClassId, Ty, Type};
use crate::tree::{Function, GlobalId, Kind, Op};
use crate::typeck::program::{Fact, Program};

impl Reach {
    /// Sets `Fact::Outlives` of each such class whose instances, or itself, may leave the function that makes it.
    pub(super) fn find_escaping_classes(&self, program: &mut Program) {
        for (class, declared) in program.decls.classes.iter() {
            if declared.has_run.is_some_and(|flag| {
                self.written_globals.contains(&flag) && self.escapes(program, class, flag)
            }) {
                program.facts.set(Fact::Outlives(class), Ty::NONE);
            }
        }
    }

    fn escapes(&self, program: &mut Program, class: ClassId, flag: GlobalId) -> bool {
        let decls = program.decls;
        let sets_flag = |function: &&Function| {
            function
                .body
                .contains(|expr| matches!(expr.kind, Kind::Apply(Op::SetGlobal(it), _) if it == flag))
        };
        let functions =
            self.functions.keys().filter_map(|&id| program.instances[id].outcome.function.as_ref());
        let (mut outside, mut flags, mut hides) = (Vec::new(), Vec::new(), false);
        for maker in functions.filter(|function| function.module.is_some()).filter(sets_flag) {
            outside.extend(maker.params.iter().map(|&param| maker.locals[param].ty).chain([maker.result]));
            maker.body.walk(&mut |expr| {
                if let Kind::Apply(Op::SetGlobal(it), _) = expr.kind {
                    flags.push(it)
                }
            });
            let is_opaque = |part: &Type| matches!(part, Type::Closure(_) | Type::Generator(..));
            hides |=
                maker.generator.is_some() || outside.iter().any(|&ty| program.types.mentions(ty, is_opaque));
        }

        for &global in self
            .written_globals
            .iter()
            .filter(|&&it| program.global(it).scope.class_body.is_none())
            .collect::<Vec<_>>()
        {
            outside.push(program.global_type(global));
        }
        for (owner, layout) in self.class_layouts(program) {
            let is_lasting =
                |id| !decls.is_library(decls.classes[id].module) && decls.classes[id].has_run.is_none();
            if program.types.class_of(owner).is_some_and(is_lasting) {
                outside.extend(layout.fields.iter().map(|field| field.ty));
            }
        }
        for &dynamic in self.flows.keys() {
            if outside.iter().any(|&ty| program.types.mentions(ty, |part| *part == program.types[dynamic])) {
                outside.extend(self.arrivals(program, dynamic));
            }
        }
        let is_kin = |part: &Type| match *part {
            // Another local class may hold it.
            Type::Class(other, _) | Type::Generic(other) => {
                decls.classes[other].has_run.is_some_and(|flag| flags.contains(&flag))
                    || !decls.is_library(decls.classes[other].module)
                        && decls.lineage(class).any(|base| base == other)
            }
            _ => false,
        };
        hides || outside.into_iter().any(|ty| program.types.mentions(ty, is_kin))
    }
}
