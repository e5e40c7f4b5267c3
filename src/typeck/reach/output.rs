//! The typed tree of what is reached.

use rustc_hash::FxHashMap;

use super::Reach;
use crate::ids::IndexSet;
use crate::options::Artifact;
use crate::tree::types::{InstanceId, Ty, Type};
use crate::tree::{self, Collection, FieldRef, GlobalId, Interrupts, Python, RuntimeType};
use crate::typeck::declare::{Flavor, GlobalSource, Hook};
use crate::typeck::program::{Program, Source};

/// What is called although no expression names it.
pub struct Roots {
    pub entry: InstanceId,
    pub stack_overflow: InstanceId,
    pub exports: Vec<InstanceId>,
    pub interrupts: Option<Interrupts>,
}

impl Roots {
    pub fn new(program: &mut Program, exports: Vec<InstanceId>) -> Self {
        let (entry, stack_overflow) =
            (program.instance(Source::Entry), program.hook_instance(Hook::RaiseRecursion));
        let interrupts = (program.artifact == Artifact::Executable).then(|| Interrupts {
            poll: program.hook_instance(Hook::Poll),
            stack_overflow: program.hook_instance(Hook::RaiseWaitingOrRecursion),
            errors: [Hook::KeyboardInterrupt, Hook::MemoryError].map(|class| program.hook_type(class, &[])),
            has_handlers: program.decls.modules.is_for_linux
                && program.decls.modules.library("signal").is_some(),
        });
        Self { entry, stack_overflow, exports, interrupts }
    }

    pub fn all(&self) -> Vec<InstanceId> {
        let polls =
            self.interrupts.iter().flat_map(|interrupts| [interrupts.poll, interrupts.stack_overflow]);
        [self.entry, self.stack_overflow]
            .into_iter()
            .chain(self.exports.iter().copied())
            .chain(polls)
            .collect()
    }
}

impl Reach {
    /// The program has no errors, and its facts have settled.
    pub fn into_tree(self, mut program: Program, roots: Roots) -> tree::Program {
        let Roots { entry, stack_overflow, exports, interrupts } = roots;
        tree::Program {
            classes: self.class_layouts(&mut program),
            runtime_types: self.runtime_types(&mut program),
            functions: self.take_functions(&mut program),
            globals: self.used_globals(&mut program),
            closures: program.closure_layouts(),
            shares_bytes: self.made.iter().any(|&class| program.is_hook(class, Hook::ArrayBorrowed)),
            exception: program.hook_type(Hook::BaseException, &[]),
            python: self.python_objects(&mut program),
            flows: self.flows.iter().map(|(&to, from)| (to, from.iter().copied().collect())).collect(),
            finalizers: self.finalizers,
            operators: self.operators,
            has_exact_ints: program.has_exact_ints(),

            types: program.types,
            entry,
            exports,
            stack_overflow,
            interrupts,
            threads: Default::default(),
        }
    }

    pub(super) fn class_layouts(&self, program: &mut Program) -> FxHashMap<Ty, tree::Class> {
        let mut types: IndexSet<_> =
            self.made.iter().chain(&self.laid_out).flat_map(|&ty| program.ancestry(ty)).collect();
        let mut visited = 0;
        while let Some(&ty) = types.get_index(visited) {
            visited += 1;
            let lenders = program.types.class_of(ty).map(|class| program.lenders(class)).unwrap_or_default();
            types.extend(lenders.into_iter().flat_map(|lender| program.ancestry(lender)));
        }
        let layout = |owner: Ty| {
            let class = program.types.class_of(owner)?;
            let fields =
                (0..program.decls.classes[class].fields.len()).map(|index| FieldRef { owner, index });
            let fields = fields
                .map(|field| tree::Field {
                    ty: program.field_type(field),
                    tracked: program.field_decl(field).tracked,
                })
                .collect();
            let is_resource =
                program.decls.lineage(class).any(|base| program.decls.classes[base].is_resource);
            Some((
                owner,
                tree::Class {
                    fields,
                    lenders: program.lenders(class),
                    is_own: program.is_own_class(owner),
                    external: program.decls.classes[class].external.clone(),
                    items: self.items.get(&owner).copied(),
                    collection: Self::collection(program, owner),
                    is_resource,
                    has_finalizer: program.has_finalizer(owner),
                },
            ))
        };
        types.into_iter().filter_map(layout).collect()
    }

    fn runtime_types(&self, program: &mut Program) -> Vec<RuntimeType> {
        let boxed = self
            .flows
            .values()
            .flatten()
            .filter(|&&ty| !program.types.is_dynamic(ty) && program.types.class_of(ty).is_none());
        let mut types: Vec<_> =
            self.made.iter().chain(boxed).copied().collect::<IndexSet<_>>().into_iter().collect();
        types.sort_by_cached_key(|&ty| {
            program.ancestry(ty).into_iter().rev().map(|base| program.full_name(base)).collect::<Vec<_>>()
        });
        types
            .into_iter()
            .map(|ty| RuntimeType {
                ty,
                name: program.runtime_name(ty),
                full_name: program.full_name(ty),
                is_fixed_tuple: matches!(program.types[ty], Type::Tuple(_))
                    || program.flavor(ty) == Some(Flavor::NamedTuple),
            })
            .collect()
    }

    fn take_functions(&self, program: &mut Program) -> FxHashMap<InstanceId, tree::Function> {
        let take = |&id: &InstanceId| {
            let full_name = program.instance_name(id);
            Some((id, tree::Function { full_name, ..program.instances[id].outcome.function.take()? }))
        };
        self.functions.keys().filter_map(take).collect()
    }

    pub fn used_extensions(&self, program: &Program) -> Vec<String> {
        let globals = self.globals.iter().map(|&id| program.global(id));
        let modules = globals.filter(|global| global.source == GlobalSource::Foreign(None));
        modules.map(|global| program.decls.modules.table[global.scope.module].name.clone()).collect()
    }

    fn used_globals(&self, program: &mut Program) -> FxHashMap<GlobalId, tree::Global> {
        let describe = |&id: &GlobalId| {
            let (ty, is_read) = (
                Some(program.global_type(id)).filter(|&ty| ty != Ty::ERROR).unwrap_or(Ty::EMPTY),
                self.globals.contains(&id),
            );
            (id, tree::Global { name: program.global_name(id), ty, is_read })
        };
        self.globals.iter().chain(&self.written_globals).map(describe).collect()
    }

    fn collection(program: &mut Program, class: Ty) -> Option<Collection> {
        let kinds = [(Hook::Tuple, Collection::Tuple), (Hook::List, Collection::List)];
        let ancestry = program.ancestry(class);
        kinds
            .into_iter()
            .find(|&(hook, _)| ancestry.iter().any(|&base| program.is_hook(base, hook)))
            .map(|found| found.1)
    }

    /// Under CPython, our collector cannot see what Python's objects hold.
    fn python_objects(&self, program: &mut Program) -> Option<Python> {
        self.uses_python_objects.then(|| Python {
            any: program.hook_type(Hook::PyObject, &[]),
            proxy: (program.artifact != Artifact::Extension).then(|| program.hook_type(Hook::Proxy, &[])),
            has_extensions: !self.used_extensions(program).is_empty(),
        })
    }
}
