//! The rank, and the dtype, of a field that is declared as an array without them: those of all that is stored in it.

use super::Program;
use super::facts::Fact;
use crate::ids::IndexMap;
use crate::tree::FieldRef;
use crate::tree::types::Ty;

#[derive(Default)]
pub struct Ranks {
    /// Each fact that rests on the ranks of some stores, with what it would be without them.
    declared: IndexMap<Fact, Ty>,
}

impl Program<'_> {
    /// The array in a field's type, which may also be `None`, if the stores decide its rank.
    fn open_array(&mut self, field: FieldRef, declared: Ty) -> Option<Ty> {
        let array = self.types.leaves_rank_open(declared).then(|| self.without(declared, Ty::NONE))?;
        let is_own = self.is_own_class(field.owner) && self.types.parts(field.owner).is_empty();
        (is_own && self.types.is_rankless(array)).then_some(array)
    }

    /// The type that reading a field gives. Until a store has been seen that is `ERROR`, on which nothing is built.
    pub fn read_type(&mut self, field: FieldRef) -> Ty {
        let (declared, fact) = (self.field_type(field), Fact::Rank(field));
        let Some(open) = self.open_array(field, declared) else { return declared };
        if self.facts.peek(fact).is_none() {
            let constructor = self.decls.methods_with_receiver(self.field_class(field)).into_iter().next();
            let calls = constructor.map(|def| self.instances_on(def, field.owner));
            calls.into_iter().flatten().for_each(|call| self.start(call));
        }
        let array = match self.facts.read(fact) {
            Some(array) => array,
            None if self.facts.read(Fact::Unreached).is_some() => open,
            None => {
                self.fields.ranks.declared.insert(fact, open);
                return Ty::ERROR;
            }
        };
        if open == declared { array } else { self.union(&[array, Ty::NONE]) }
    }

    /// Notes that a `found` is stored in a field.
    pub fn note_stored_rank(&mut self, field: FieldRef, declared: Ty, found: Ty) {
        let (Some(open), fact) = (self.open_array(field, declared), Fact::Rank(field)) else { return };
        for stored in self.types.members(found).into_iter().filter(|&ty| !ty.is_void() && ty != Ty::NONE) {
            let known = self.facts.peek(fact);
            let widened = self.types.common_array(known.unwrap_or(stored), stored).unwrap_or(open);
            if known != Some(widened) && self.facts.read(Fact::Unreached).is_none() {
                self.fields.ranks.declared.insert(fact, open);
                self.facts.set(fact, widened);
            }
        }
    }

    /// For a store by a method that is compiled for its arguments' ranks: an inferred field holds those of every
    /// call, where it would otherwise check each array against the first.
    pub fn admit_rank(&mut self, field: FieldRef, found: Ty) {
        let (fact, found) = (Fact::Field(field), self.types.plain_array(found));
        let is_held = self.facts.peek(fact).is_some_and(|known| self.is_subtype(found, known));
        let is_first = self.facts.peek(fact).is_none();
        if self.types.is_array(found) && !is_held && (is_first || self.facts.read(Fact::Unreached).is_none())
        {
            self.widen_field(field, found);
            self.fields.ranks.declared.insert(fact, self.types.without_rank(found));
        }
    }

    /// For when nothing more can be learned: one field that is read but never stored to is as it is declared.
    /// Returns whether there was one.
    pub fn assume_declared_rank(&mut self) -> bool {
        let mut facts = self.fields.ranks.declared.iter();
        let empty = facts.find(|&(&fact, _)| self.facts.peek(fact).is_none());
        empty.inspect(|&(&fact, &declared)| self.facts.set(fact, declared)).is_some()
    }

    /// An error may hide the store that would have shown a rank to be wrong. Returns whether any was assumed.
    pub fn forget_ranks(&mut self) -> bool {
        let mut has_changed = false;
        for (fact, declared) in std::mem::take(&mut self.fields.ranks.declared) {
            let known = self.facts.peek(fact);
            let widened = known.map_or(declared, |known| self.merge(known, declared));
            has_changed |= known != Some(widened);
            self.facts.set(fact, widened);
        }
        has_changed
    }
}
