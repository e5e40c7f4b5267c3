//! What the bodies of a program tell one another: types that no annotation gives.
//!
//! Each fact is a cell that holds a type, or nothing yet. A body logs the cells that it reads, with what it
//! saw. Its instance is stale, and is checked again, once one of them holds something else.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Holder;
use super::sources::Site;
use crate::ids::{IndexSet, ids};
use crate::tree::types::{ClassId, ClosureId, DefId, InstanceId, Name, Ty};
use crate::tree::{FieldRef, GlobalId};

ids! {
    /// A variable that closures share with the function that made them.
    SharedId = "shared";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The type of a field that has no annotation.
    Field(FieldRef),
    /// The dtype and rank of the arrays that are stored in a field whose type leaves them open.
    Rank(FieldRef),
    /// How a place with this annotation is held, where other classes arrive in it.
    Held(Holder, Ty),
    Global(GlobalId),
    /// What functions have shown that the container in a global with one owner should be made as.
    Wanted(GlobalId),
    /// What its methods have shown that a subclass of a container with no type arguments should be made as.
    Made(ClassId),
    Shared(SharedId),
    /// What the table of a class or function holds: see `body/reflection/`.
    Table(Ty),
    /// What it holds under one `Keyword`, or with none under the names that are computed.
    Attribute(Ty, Option<Ty>),
    /// The annotation of a variable that closures assign.
    Declared(SharedId),
    /// What a closure has shown that the container in one of its captures should be made as.
    Refined(ClosureId, usize),
    /// What an instance that is needed for its own result gave when it was last checked.
    Result(InstanceId),
    /// What an instance has shown that the container in one of its arguments should be made as.
    Passed(InstanceId, usize),
    /// What callers have shown that the container in an inferred result should be made as.
    Returned(InstanceId),
    /// Holds something if a function with no annotations is called with arguments of different classes.
    Polymorphic(DefId),
    /// Holds something if a class in a function, or an instance of it, may outlive a call of that function.
    Outlives(ClassId),
    /// What a generator that does not declare it is sent.
    Sent(InstanceId),
    /// Holds `BaseException` if the generator can be thrown into or closed.
    Thrown(InstanceId),
    /// What containers of this type should be made as, for what is stored in them through an `Any`.
    Mixed(Ty),
    /// The classes that are put in an `Any`, of those that may stand in for a number or a str.
    Boxed,
    /// Holds something once some container is used as a gradual type that it was not made as.
    Shares,
    /// A tuple of all that a foreign function is given as its `argtypes`, or as another `Keyword`.
    Setting(Ty, Ty),
    /// What any `await` passes up to its driver.
    Signal,
    /// What any coroutine is sent.
    Reply,

    /// Holds something while code that nothing reaches is checked. Its stores must not cost the rest a rank.
    Unreached,
}

/// Another try at a program that did not check, with a rule that costs speed or a check at run time.
#[derive(Clone, Copy, PartialEq)]
pub enum Retry {
    /// A value from a field with no annotation is checked for the type that is wanted. The others do this too.
    Narrowing,
    /// Containers of unlike items make a union, where they would be refined.
    Apart,
    /// A display whose type nothing declares holds `Any`.
    Dynamic,
}

/// A fact, and what it held.
pub type Reading = (Fact, Option<Ty>);

#[derive(Default)]
pub struct Facts {
    /// How many times a body has been checked.
    pub checks: usize,
    /// After how many a retry is given up.
    pub most_checks: Option<usize>,
    /// Set before any body is checked.
    pub retry: Option<Retry>,
    /// Likewise: the TypedDicts that may have any other keys, and so hold `Any`.
    pub open_records: FxHashSet<ClassId>,
    /// The TypedDicts that a dict of `Any` becomes. They are open in the next try.
    pub retyped_records: FxHashSet<ClassId>,
    cells: FxHashMap<Fact, Ty>,
    /// Of the bodies that are being checked, the outermost's first.
    log: Vec<Reading>,
    shared: FxHashMap<(Option<InstanceId>, Site, Name), SharedId>,
    /// The shared variables that a closure assigns.
    pub rebound: FxHashSet<SharedId>,
    /// Those whose annotation converts.
    pub converting: FxHashSet<SharedId>,
}

impl Facts {
    /// For a fact that can no longer change, or that the asker only goes on to write.
    pub fn peek(&self, fact: Fact) -> Option<Ty> {
        self.cells.get(&fact).copied()
    }

    pub fn read(&mut self, fact: Fact) -> Option<Ty> {
        let found = self.peek(fact);
        self.log.push((fact, found));
        found
    }

    pub fn set(&mut self, fact: Fact, ty: Ty) {
        self.cells.insert(fact, ty);
    }

    pub fn clear(&mut self, fact: Fact) {
        self.cells.remove(&fact);
    }

    pub fn still_hold(&self, readings: &[Reading]) -> bool {
        readings.iter().all(|&(fact, seen)| self.peek(fact) == seen)
    }

    /// Whoever uses an instance's result depends on all that it read.
    pub(super) fn replay(&mut self, readings: &[Reading]) {
        self.log.extend(readings);
    }

    /// A place in the log, for the next three.
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    /// An answer that took a reading must not be remembered apart from it.
    pub(super) fn was_read_since(&self, mark: usize) -> bool {
        self.log.len() > mark
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.log.truncate(mark);
    }

    pub fn take_since(&mut self, mark: usize) -> Vec<Reading> {
        self.log.drain(mark..).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The id of a variable of `owner`. Two of one name are bound at different sites.
    pub fn shared(&mut self, owner: Option<InstanceId>, site: Site, name: Name) -> SharedId {
        let next = SharedId(self.shared.len() as u32);
        *self.shared.entry((owner, site, name)).or_insert(next)
    }
}
