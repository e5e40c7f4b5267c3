//! How an exact `int` is held, for the stages that compute with one. `runtime/include/post_int.h` is the other side.
//!
//! It is one word with no count. A word stands for itself, unless its magnitude lies in a narrow window near the top
//! of the range: then it is the handle of a larger number with the same sign.

/// The least magnitude of a handle, and how many there are.
pub const FIRST_HANDLE: i128 = 0x6B1D_5EED_9E37_0000;
const HANDLES: i128 = 1 << 32;

/// A number is small from `-SMALL` to just below `SMALL`. One shift tells, and no sum of a few reaches the window.
pub const SMALL_BITS: u32 = 61;
pub const SMALL: i128 = 1 << SMALL_BITS;

pub fn stands_for_itself(number: i128) -> bool {
    i64::try_from(number).is_ok() && !(FIRST_HANDLE..FIRST_HANDLE + HANDLES).contains(&number.abs())
}

/// Between an exact `int` and the machine's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    IsSmall,
    /// The number modulo 2**64.
    LowBits,
    FromSigned,
    FromUnsigned,
}
