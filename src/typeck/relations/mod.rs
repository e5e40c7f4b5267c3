//! How types relate: joins, conversions, tests at run time, protocols, and their names.

mod classes;
mod coerce;
mod join;
mod names;
mod narrowing;
mod protocols;

pub use coerce::Fit;
pub use narrowing::Split;
