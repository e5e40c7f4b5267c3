//! Finds the rank of a field that is declared without one.
//!
//! That depends on every store in the program, so it is guessed from one check of the program and tried in
//! the next. A check stands only if every store that it reaches agrees with the guesses that it was made with.

use rustc_hash::FxHashMap;

use crate::typeck::Checker;
use crate::typeck::tree::{Expr, FieldRef};
use crate::typeck::types::{ClassId, Ty, Type};

/// In terms that are the same in every check.
type Field = (ClassId, usize);
type Kind = (Type, Option<usize>);

#[derive(Default)]
pub struct FieldRanks {
    /// `None` once a field has been found to hold several dtypes.
    guesses: FxHashMap<Field, Option<Kind>>,
    stores: FxHashMap<Field, Vec<Kind>>,
}

impl FieldRanks {
    /// Learns from the stores of a check. Returns whether another is needed.
    pub fn revise(&mut self) -> bool {
        let (before, stores) = (self.guesses.clone(), std::mem::take(&mut self.stores));
        // A store of unknown rank may come from a field whose own guess is still to be tried.
        for is_strict in [false, true] {
            for (field, kinds) in &stores {
                for (dtype, rank) in kinds.iter().filter(|(_, rank)| is_strict || rank.is_some()) {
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
    /// The array in the type of a program's field, if it has no rank. The field may also hold `None`.
    fn open_field(&mut self, field: FieldRef, declared: Ty) -> Option<(Field, Ty)> {
        let class = self.types.class_of(field.owner).filter(|_| self.leaves_rank_open(declared))?;
        let array = self.without(declared, Ty::NONE);
        let is_own = !self.is_library(self.classes[class].module) && self.classes[class].params.is_empty();
        (is_own && self.is_rankless(array)).then_some(((class, field.index), array))
    }

    /// The type that reading a field gives.
    pub fn with_guessed_rank(&mut self, field: FieldRef, declared: Ty) -> Ty {
        let Some((key, array)) = self.open_field(field, declared) else { return declared };
        let Some(Some((dtype, rank))) = self.field_ranks.borrow().guesses.get(&key).cloned() else {
            return declared;
        };
        let dtype = self.types.intern(dtype);
        let guessed = self.array_type(dtype, rank);
        if array == declared { guessed } else { self.union(&[guessed, Ty::NONE]) }
    }

    pub fn note_field_store(&mut self, field: FieldRef, value: &Expr) {
        let declared = self.field_type(field);
        let Some((key, _)) = self.open_field(field, declared) else { return };
        let found = self.own_type(value);
        let arrays = self.types.members(found).into_iter().filter_map(|ty| self.types.as_array(ty));
        let kinds = arrays
            .filter(|(dtype, _)| *dtype != Ty::OBJECT)
            .map(|(dtype, shape)| (self.types[dtype].clone(), shape.rank()));
        self.field_ranks.borrow_mut().stores.entry(key).or_default().extend(kinds);
    }
}
