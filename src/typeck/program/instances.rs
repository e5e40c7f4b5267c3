//! Instances: each body at each set of types, checked once and on demand.

use super::adapters::Adapter;
use super::dispatch::Dispatch;
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::ids::Id;
use crate::options::Numerics;
use crate::resolve::ModuleId;
use crate::typeck::Checker;
use crate::typeck::body::{Frame, LARGEST_TYPE, Site};
use crate::typeck::declare::{Scope, Signature, Symbol};
use crate::typeck::hooks::Hook;
use crate::typeck::special::Special;
use crate::typeck::tree::{Function, GlobalId, Inlining};
use crate::typeck::types::{DefId, InstanceId, Ty, Type};

/// An instance is deep if its chain of instantiation has this many others of the same function.
const DEEP: usize = 4;
/// More deep instances than this means that a function instantiates itself without end. A limit on the depth alone
/// would let one that does so in two ways make 2**200.
const MOST_DEEP_INSTANCES: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    Def {
        def: DefId,
        scope: Scope,
        params: Vec<Ty>,
    },
    /// Checked as part of its parent.
    Nested {
        parent: Option<InstanceId>,
        site: Site,
        scope: Scope,
    },
    TopLevel(ModuleId),
    /// Computes a global on first use.
    Lazy(GlobalId),
    Dispatch(Dispatch),
    Adapter(Adapter),
    Entry,
}

pub struct Instance {
    pub source: Source,
    pub numerics: Numerics,
    pub def: Option<DefId>,
    pub function: Option<Function>,
    /// Reported only if the program turns out to reach the instance.
    pub diagnostics: Vec<Diagnostic>,
    /// The link before it in its chain of instantiation. A function's first instance starts a new chain, since an
    /// endless one cannot keep meeting new functions.
    cause: Option<InstanceId>,
    /// How many instances of the same function that chain has before it.
    depth: usize,
    is_started: bool,
    /// See `tentative_instance`.
    is_tentative: bool,
    /// It is tentative, and did not check.
    pub is_refused: bool,
}

impl Checker<'_> {
    pub fn instance(&mut self, source: Source) -> InstanceId {
        let is_first = matches!(source, Source::Def { def, .. } if self.defs[def].instance_count == 0);
        self.instance_from(source, self.memo.cause.filter(|_| !is_first))
    }

    fn instance_from(&mut self, source: Source, cause: Option<InstanceId>) -> InstanceId {
        let numerics = self.numerics_of(&source);
        *self.memo.instances.entry((source, numerics)).or_insert_with_key(|(source, _)| {
            let def = if let Source::Def { def, .. } = *source { Some(def) } else { None };
            let depth = def.map_or(0, |def| {
                let mut chain = std::iter::successors(cause, |&link| self.instances[link].cause);
                let earlier = chain.find(|&link| self.instances[link].def == Some(def));
                let depth = earlier.map_or(0, |link| self.instances[link].depth + 1);
                self.defs[def].instance_count += 1;
                if depth >= DEEP {
                    *self.memo.deep_instances.entry(def).or_default() += 1;
                }
                depth
            });
            self.instances.push(Instance {
                source: source.clone(),
                numerics,
                def,
                function: None,
                diagnostics: Vec::new(),
                cause,
                depth,
                is_started: false,
                is_tentative: false,
                is_refused: false,
            })
        })
    }

    /// The instances that `work` asks for follow `cause` in their chains.
    fn caused_by<R>(&mut self, cause: InstanceId, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.change_cause(Some(cause));
        let result = work(self);
        self.change_cause(outer);
        result
    }

    /// A dispatcher's case is owed to the dispatcher or to what made its type, whichever came later.
    pub(super) fn in_case<R>(
        &mut self,
        dispatcher: InstanceId,
        ty: Ty,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let maker = self.memo.causes_of_types.get(ty.index()).copied().flatten();
        self.caused_by(maker.map_or(dispatcher, |maker| maker.max(dispatcher)), work)
    }

    fn change_cause(&mut self, cause: Option<InstanceId>) -> Option<InstanceId> {
        self.memo.causes_of_types.resize(self.types.count(), self.memo.cause);
        std::mem::replace(&mut self.memo.cause, cause)
    }

    pub fn usual_numerics(&self) -> Numerics {
        self.semantics.numerics_in(self.artifact)
    }

    /// A callee has its caller's numerics, but for what holds state or only reports errors.
    fn numerics_of(&self, source: &Source) -> Numerics {
        match *source {
            Source::Def { def, .. } if self.defs[def].is_native => Numerics::Native,
            // The bookkeeping of arrays is compiled once, and checks its own sizes.
            Source::Def { def, ref scope, .. } if scope.types.is_empty() && self.is_array_function(def) => {
                Numerics::Native
            }
            _ if self.numerics == self.usual_numerics() => self.numerics,
            Source::Def { def, .. } => {
                let def = &self.defs[def];
                let returns = def.node.and_then(|node| node.returns.as_ref()?.as_name_expr());
                let raises = returns.and_then(|name| self.global_symbol(def.module, &name.id))
                    == Some(Symbol::Special(Special::Never));
                let reports = self.is_library(def.module) && (raises || def.inlining == Inlining::Cold);
                if def.is_cached || reports { self.usual_numerics() } else { self.numerics }
            }
            Source::Nested { .. } | Source::Dispatch(_) => self.numerics,
            Source::TopLevel(_) | Source::Lazy(_) | Source::Adapter(_) | Source::Entry => {
                self.usual_numerics()
            }
        }
    }

    pub fn with_numerics<R>(&mut self, numerics: Numerics, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.numerics, numerics);
        let result = work(self);
        self.numerics = outer;
        result
    }

    pub fn def_instance(&mut self, def: DefId, scope: Scope, params: Vec<Ty>) -> InstanceId {
        self.instance(Source::Def { def, scope, params })
    }

    /// A method for an operand that it is not annotated to take. If it does not check, it raises when called.
    pub fn tentative_instance(&mut self, def: DefId, scope: Scope, params: Vec<Ty>) -> InstanceId {
        let count = self.defs[def].instance_count;
        let instance = self.instance_from(Source::Def { def, scope, params }, self.memo.cause);
        self.defs[def].instance_count = count;
        self.instances[instance].is_tentative = !self.is_library(self.defs[def].module);
        instance
    }

    pub fn is_tentative(&self) -> bool {
        self.frame().instance.is_some_and(|instance| self.instances[instance].is_tentative)
    }

    /// Of a hook that takes nothing.
    pub fn hook_instance(&mut self, hook: Hook) -> InstanceId {
        self.hook_instance_for(hook, Vec::new())
    }

    /// Of a hook that is not generic.
    pub fn hook_instance_for(&mut self, hook: Hook, params: Vec<Ty>) -> InstanceId {
        let Symbol::Def(def) = self.hook(hook) else {
            panic!("the standard library defines no function `{}`", hook.name())
        };
        self.def_instance(def, Scope::of(self.defs[def].module), params)
    }

    pub fn is_instance_of_hook(&self, instance: InstanceId, hook: Hook) -> bool {
        let Symbol::Def(hook) = self.hook(hook) else { return false };
        self.instances[instance].def.is_some_and(|def| self.defs[hook].overloads.contains(&def))
    }

    pub fn nested_scope(&self, instance: InstanceId) -> Scope {
        match &self.instances[instance].source {
            Source::Nested { scope, .. } => scope.clone(),
            _ => unreachable!("only a nested function has a closure"),
        }
    }

    pub fn check_instance(&mut self, id: InstanceId) {
        if !std::mem::replace(&mut self.instances[id].is_started, true) {
            let numerics = self.instances[id].numerics;
            self.caused_by(id, |this| this.with_numerics(numerics, |this| this.check_source(id)));
        }
    }

    fn check_source(&mut self, id: InstanceId) {
        let before = self.diagnostics.len();
        let function = match self.instances[id].source.clone() {
            Source::Def { def, scope, params } if self.is_runaway(def, &scope, &params) => {
                let message = format!("`{}` is instantiated with ever larger types", self.defs[def].name);
                let span = self.def_span(def);
                self.error_with_hint(
                    Code::Limit,
                    span,
                    message,
                    Some("a generic function must call itself with the same types"),
                );
                None
            }
            Source::Def { def, scope, params } => {
                let mut function = self.check_def(id, def, &scope, &params);
                if self.instances[id].is_tentative && self.diagnostics.drain(before..).count() > 0 {
                    self.instances[id].is_refused = true;
                    let frame = Frame::new(scope, None);
                    function.body =
                        self.in_frame(frame, |this| this.refuse_operand(def, params[0], function.span));
                }
                Some(function)
            }
            Source::TopLevel(module) => Some(self.top_level(id, module)),
            Source::Lazy(global) => Some(self.lazy_initializer(id, global)),
            Source::Adapter(adapter) => Some(self.adapter(id, adapter)),
            Source::Entry => Some(self.entry(id)),
            Source::Nested { .. } | Source::Dispatch(_) => return,
        };
        self.instances[id].function = function;
        self.instances[id].diagnostics = self.diagnostics.split_off(before);
    }

    pub fn is_runaway(&self, def: DefId, scope: &Scope, params: &[Ty]) -> bool {
        let limit = if self.is_library(self.defs[def].module) {
            100 * MOST_DEEP_INSTANCES
        } else {
            MOST_DEEP_INSTANCES
        };
        let mut types = params.iter().chain(scope.types.iter().map(|(_, ty)| ty));
        self.memo.deep_instances.get(&def).is_some_and(|&count| count > limit)
            || types.any(|&ty| self.types.is_larger_than(ty, LARGEST_TYPE))
    }

    /// What a call of the instance gives. Where that is inferred, the body's errors become the call's.
    pub fn instance_result(&mut self, id: InstanceId, signature: &Signature, span: Span) -> Ty {
        match signature.result {
            Some(_) if signature.is_generator => {
                let item = self.declared_yield(signature).unwrap_or(Ty::ERROR);
                return self.types.intern(Type::Generator(id, item));
            }
            Some(result) => return result,
            None => self.check_instance(id),
        }
        let Instance { function, diagnostics, .. } = &self.instances[id];
        match (function.as_ref().map(|function| function.result), diagnostics.first().cloned()) {
            (_, Some(error)) => {
                let is_final = !self.in_library();
                self.diagnostics.push(if is_final { self.blamed_on(error, span) } else { error });
                Ty::ERROR
            }
            (Some(result), None) => result,
            (None, None) => {
                self.error(Code::CannotInfer, span, "a function whose result is inferred cannot call itself")
                    .ty
            }
        }
    }

    pub fn is_library_span(&self, span: Span) -> bool {
        self.sources.file(span.file).path.starts_with("<stdlib>")
    }

    /// Moves an error in the library to the program's code that led there.
    pub fn blamed_on(&self, error: Diagnostic, span: Span) -> Diagnostic {
        if !self.is_library_span(error.span) {
            return error;
        }
        let file = self.sources.file(error.span.file);
        let origin = format!("this comes from {}:{}", file.path.display(), file.line(error.span.start));
        let shows_origin = std::env::var_os("POSTC_LIBRARY_ERRORS").is_some();
        Diagnostic {
            span,
            hint: if shows_origin {
                Some(origin)
            } else {
                error.hint.or(Some("the library needs this of the types that are passed here".into()))
            },
            ..error
        }
    }

    pub fn instance_name(&self, id: InstanceId) -> String {
        let is_usual = self.instances[id].numerics == self.usual_numerics();
        self.source_name(id) + if is_usual { "" } else { " native" }
    }

    fn source_name(&self, id: InstanceId) -> String {
        match &self.instances[id].source {
            Source::Def { def, scope, params } => {
                let owner = scope.owner.map_or_else(
                    || self.modules.table[scope.module].name.clone(),
                    |(_, owner)| self.full_name(owner),
                );
                let types: Vec<_> = scope.types.iter().map(|(_, ty)| *ty).collect();
                format!(
                    "{owner}.{}({})[{}]",
                    self.defs[*def].name,
                    self.spell_all(params, true),
                    self.spell_all(&types, true)
                )
            }
            Source::Nested { parent, .. } => {
                let name = self.instances[id].def.map_or("genexpr", |def| &self.defs[def].name);
                format!("{name} in {}", parent.map(|parent| self.instance_name(parent)).unwrap_or_default())
            }
            Source::TopLevel(module) => format!("module {}", self.modules.table[*module].name),
            Source::Lazy(global) => format!("make {}", self.global_name(*global)),
            Source::Dispatch(dispatch) => self.dispatch_name(dispatch),
            Source::Adapter(Adapter { def, owner, caller }) => {
                let owner = owner.map(|owner| self.full_name(owner)).unwrap_or_default();
                format!("{caller:?} to {owner}.{}", self.defs[*def].name)
            }
            Source::Entry => "entry".into(),
        }
    }
}
