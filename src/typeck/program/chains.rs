//! Chains of instantiation: which instance asked for which. They show a function that instantiates itself
//! without end.

use rustc_hash::FxHashMap;

use super::Program;
use super::instances::LARGEST_TYPE;
use super::sources::{ClosureCall, Source};
use crate::ids::Table;
use crate::tree::types::{DefId, InstanceId, Ty, Types};

/// An instance is deep if its chain has this many others of the same function.
const DEEP: usize = 4;
/// More deep instances than this are an endless series. A limit on the depth alone would let a function that
/// instantiates itself in two ways make 2**200.
const MOST_DEEP_INSTANCES: usize = 200;

/// Of a function that is checked at each call, inside its caller's check.
const MOST_LEVELS: usize = 16;

/// In parts, of a type that was inferred for a parameter.
const LARGEST_ARGUMENT: usize = 300;

struct Link {
    def: Option<DefId>,
    previous: Option<InstanceId>,
    /// How many instances of the same function the chain has before it.
    depth: usize,
}

#[derive(Default)]
pub struct Chains {
    links: Table<InstanceId, Link>,
    /// The instance for whose sake code is being checked.
    cause: Option<InstanceId>,
    /// What that was when each type was first met.
    causes_of_types: Vec<Option<InstanceId>>,
    deep: FxHashMap<DefId, usize>,
}

impl Chains {
    /// Adds the next instance. A function's first starts a new chain, since an endless one cannot keep meeting
    /// new functions.
    pub fn add(&mut self, def: Option<DefId>, is_first: bool) {
        let previous = self.cause.filter(|_| !is_first);
        let mut chain = std::iter::successors(previous, |&link| self.links[link].previous);
        let earlier = def.and_then(|_| chain.find(|&link| self.links[link].def == def));
        let depth = earlier.map_or(0, |link| self.links[link].depth + 1);
        if let Some(def) = def.filter(|_| depth >= DEEP) {
            *self.deep.entry(def).or_default() += 1;
        }
        self.links.push(Link { def, previous, depth });
    }

    /// The instances that are asked for from here on follow `cause`. Returns the one that it replaces.
    pub(super) fn set_cause(&mut self, cause: Option<InstanceId>, types: &Types) -> Option<InstanceId> {
        self.causes_of_types.resize(types.count(), self.cause);
        std::mem::replace(&mut self.cause, cause)
    }
}

impl Program<'_> {
    /// A dispatcher's case is owed to the dispatcher or to what made its type, whichever came later.
    pub fn begin_case(&mut self, dispatcher: InstanceId, ty: Ty) {
        let maker = self.chains.causes_of_types.get(ty.0 as usize).copied().flatten();
        self.chains.set_cause(maker.max(Some(dispatcher)), &self.types);
    }

    /// Whether it is one of an endless series.
    pub fn is_runaway(&self, id: InstanceId) -> bool {
        let instance = &self.instances[id];
        let (
            Source::Def { scope, params, .. } | Source::Closure(ClosureCall { scope, params, .. }),
            Some(def),
        ) = (&instance.source, instance.def)
        else {
            return false;
        };
        let limit = MOST_DEEP_INSTANCES * if self.decls.is_library(scope.module) { 100 } else { 1 };
        let mut types = params.iter().chain(scope.types.iter().map(|(_, ty)| ty));
        self.chains.deep.get(&def).is_some_and(|&count| count > limit)
            || self.decls.defs[def].infers_params()
                && (self.arguments_in_progress(def).len() > MOST_LEVELS
                    || params.iter().any(|&ty| self.types.is_larger_than(ty, LARGEST_ARGUMENT)))
            || types.any(|&ty| self.types.is_larger_than(ty, LARGEST_TYPE))
    }
}
