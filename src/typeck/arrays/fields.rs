//! Finds the rank, and the dtype, of a field that is declared without them.
//!
//! That depends on every store in the program, so it is guessed from one check of the program and tried in
//! the next. A check stands only if every store that it reaches agrees with the guesses that it was made with.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::typeck::Checker;
use crate::typeck::program::Source;
use crate::typeck::tree::{Expr, FieldRef};
use crate::typeck::types::{ClassId, DefId, InstanceId, Ty, Type};

/// In terms that are the same in every check.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Field(ClassId, usize),
    /// Of a constructor, from whose parameters the types of undeclared fields are inferred.
    Parameter(DefId, usize),
}

/// A dtype and a rank.
type Kind = (Type, Option<usize>);

#[derive(Default)]
pub struct FieldRanks {
    /// `None` once a field has been found to hold several dtypes.
    guesses: FxHashMap<Slot, Option<Kind>>,
    stores: FxHashMap<Slot, Vec<Kind>>,
    /// Those that are declared without a dtype too.
    bare: FxHashSet<Slot>,
}

impl FieldRanks {
    /// Learns from the stores of a check. Returns whether another is needed.
    pub fn revise(&mut self) -> bool {
        let (before, stores) = (self.guesses.clone(), std::mem::take(&mut self.stores));
        // A store of unknown rank may come from a field whose own guess is still to be tried.
        for is_strict in [false, true] {
            for (field, kinds) in &stores {
                let counts_all = is_strict && (self.guesses.contains_key(field) || self.bare.contains(field));
                for (dtype, rank) in kinds.iter().filter(|(_, rank)| counts_all || rank.is_some()) {
                    match self.guesses.entry(*field).or_insert(Some((dtype.clone(), *rank))) {
                        Some((known, known_rank)) if known == dtype => {
                            *known_rank = known_rank.filter(|_| known_rank == rank)
                        }
                        guess => *guess = None,
                    }
                }
            }
            if self.guesses != before {
                return true;
            }
        }
        false
    }

    pub fn has_guesses(&self) -> bool {
        !self.guesses.is_empty()
    }
}

impl Checker<'_> {
    /// Whether this is an array with no rank, or one that may also be `None`.
    fn is_open_array(&mut self, declared: Ty) -> bool {
        self.leaves_rank_open(declared) && {
            let array = self.without(declared, Ty::NONE);
            self.is_rankless(array)
        }
    }

    fn field_slot(&mut self, field: FieldRef, declared: Ty) -> Option<Slot> {
        let class = self.types.class_of(field.owner).filter(|_| self.is_open_array(declared))?;
        let is_own = !self.is_library(self.classes[class].module) && self.classes[class].params.is_empty();
        is_own.then_some(Slot::Field(class, field.index))
    }

    fn guessed(&mut self, slot: Slot, declared: Ty) -> Ty {
        let Some(Some((dtype, rank))) = self.field_ranks.borrow().guesses.get(&slot).cloned() else {
            return declared;
        };
        let dtype = self.types.intern(dtype);
        let guessed = self.array_type(dtype, rank);
        if self.types.is_union(declared) { self.union(&[guessed, Ty::NONE]) } else { guessed }
    }

    fn note_store(&mut self, slot: Slot, declared: Ty, found: Ty) {
        if self.types.mentions(declared, |part| *part == Type::Object) {
            self.field_ranks.borrow_mut().bare.insert(slot);
        }
        let arrays = self.types.members(found).into_iter().filter_map(|ty| self.types.as_array(ty));
        let kinds = arrays
            .filter(|(dtype, _)| *dtype != Ty::OBJECT)
            .map(|(dtype, shape)| (self.types[dtype].clone(), shape.rank()));
        self.field_ranks.borrow_mut().stores.entry(slot).or_default().extend(kinds);
    }

    /// The type that reading a field gives.
    pub fn with_guessed_rank(&mut self, field: FieldRef, declared: Ty) -> Ty {
        self.field_slot(field, declared).map_or(declared, |slot| self.guessed(slot, declared))
    }

    pub fn note_field_store(&mut self, field: FieldRef, value: &Expr) {
        let declared = self.field_type(field);
        if let Some(slot) = self.field_slot(field, declared) {
            let found = self.own_type(value);
            self.note_store(slot, declared, found);
        }
    }

    /// The types to rehearse a method with.
    pub fn guessed_parameters(&mut self, def: DefId, declared: Vec<Ty>) -> Vec<Ty> {
        declared.into_iter().enumerate().map(|(at, ty)| self.guessed(Slot::Parameter(def, at), ty)).collect()
    }

    pub fn note_construction(&mut self, instance: InstanceId) {
        let Source::Def { def, ref scope, ref params } = self.instances[instance].source else { return };
        if &*self.defs[def].name != "__init__"
            || self.defs[def].node.is_none()
            || self.is_library(scope.module)
        {
            return;
        }
        if self.defs[def]
            .class
            .is_none_or(|class| self.classes[class].fields.iter().all(|field| field.annotation.is_some()))
        {
            return;
        }
        let (scope, params) = (scope.clone(), params.clone());
        for (at, (param, found)) in self.signature(def, &scope).params.iter().zip(params).enumerate() {
            if self.is_open_array(param.ty) {
                self.note_store(Slot::Parameter(def, at), param.ty, found);
            }
        }
    }
}
