//! What the default dialect would accept if postc compiled it. `subset.rs` gives the constructs these names.

pub const NOT_YET: &[&str] = &[
    // Reflection
    "`getattr()`",
    "`hasattr()`",
    "`setattr()`",
    "`delattr()`",
    "`vars()`",
];
