//! The functions of the runtime that lowering calls by itself. The library declares all others.

use crate::effect::{Effect, Service};
use crate::ir::{Primitive, Scalar};

#[derive(Clone, Copy)]
pub enum Routine {
    KeepTrace,
    Condemn,
    CondemnAll,
    CollectAll,
    FinalizePython,
    NewItems,
    NewTrackedItems,
    MoveItems,
    CopyItems,
}

impl Routine {
    pub fn primitive(self, params: Vec<(Scalar, bool)>, result: Option<(Scalar, bool)>) -> Primitive {
        let collector = Some(Service::Collector);
        let (symbol, effect, uses) = match self {
            Self::KeepTrace => ("post_trace_keep", Effect::Writes, None),
            Self::Condemn => ("post_gc_condemn", Effect::Writes, collector),
            Self::CondemnAll => ("post_gc_condemn_all", Effect::Writes, collector),
            Self::CollectAll => ("post_gc_collect_all", Effect::Writes, collector),
            Self::FinalizePython => ("post_any_finalize", Effect::RunsPython, None),
            Self::NewItems => ("post_new_items", Effect::Allocates, None),
            Self::NewTrackedItems => ("post_gc_new_items", Effect::Allocates, collector),
            Self::MoveItems => ("post_move_items", Effect::Writes, None),
            Self::CopyItems => ("post_copy_items", Effect::Writes, None),
        };
        Primitive { uses, ..Primitive::new(symbol.into(), params, result, effect) }
    }
}
