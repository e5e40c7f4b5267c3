//! The bounds of an integer.

use crate::exact::{FIRST_HANDLE, SMALL};

/// A bound past the first is forgotten, and becomes the second.
const FARTHEST: i128 = 1 << 120;
const INFINITE: i128 = 1 << 126;

/// What no counter passes: a step of [`LONGEST_STEP`] in each nanosecond takes three years to get there, and forty to
/// reach a handle. No program's own constant comes near so odd a number, so a bound that does stands for this.
const COUNTED: i128 = (1 << 59) - 0x0005_EED0_0000;
const COUNTED_FROM: i128 = 1 << 57;
pub const LONGEST_STEP: i128 = 4;

/// Of the number that a value stands for, if it is an exact `int`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

fn is_counted(bound: i128) -> bool {
    (COUNTED - 1024..=COUNTED).contains(&bound)
}

impl Interval {
    /// Of a value that is never computed.
    pub const EMPTY: Self = Self { low: INFINITE, high: -INFINITE };
    pub const ANY: Self = Self { low: -INFINITE, high: INFINITE };
    pub const SMALL: Self = Self { low: -SMALL, high: SMALL };
    pub const NOT_NEGATIVE: Self = Self { low: 0, high: INFINITE };
    /// Of a length, an offset or an address.
    pub const SIZE: Self = Self { low: -(1 << 56), high: 1 << 56 };
    pub const SIGNED: Self = Self { low: i64::MIN as i128, high: i64::MAX as i128 };
    pub const UNSIGNED: Self = Self { low: 0, high: u64::MAX as i128 };

    pub fn new(low: i128, high: i128) -> Self {
        if low > high {
            return Self::EMPTY;
        }
        let outward = |bound: i128| if bound > FARTHEST { INFINITE } else { bound.max(-FARTHEST) };
        Self { low: -outward(low.saturating_neg()), high: outward(high) }
    }

    pub fn point(number: i128) -> Self {
        Self::new(number, number)
    }

    pub fn at_most(high: i128) -> Self {
        Self::new(-INFINITE, high)
    }

    pub fn at_least(low: i128) -> Self {
        Self::new(low, INFINITE)
    }

    pub fn constant(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_within(self, outer: Self) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    pub fn is_small(self) -> bool {
        self.is_within(Self::SMALL)
    }

    /// It is never a handle.
    pub fn is_word(self) -> bool {
        self.magnitude() < FIRST_HANDLE || self.is_empty()
    }

    pub fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// A join that moves a bound to the next of a few, so that a loop's analysis ends.
    pub fn widened(self, other: Self) -> Self {
        let next = |old: i128, new: i128| match new {
            _ if new <= old => old,
            ..=0 => 0,
            1..=0xFFFF_FFFF => 0xFFFF_FFFF,
            _ if new <= COUNTED_FROM || is_counted(new) => COUNTED,
            _ if new <= SMALL => SMALL,
            _ if new <= Self::UNSIGNED.high => Self::UNSIGNED.high,
            _ => INFINITE,
        };
        Self { low: -next(-self.low, -other.low), high: next(self.high, other.high) }
    }

    pub fn sum(self, other: Self) -> Self {
        let high = |a: i128, b: i128| match a.max(b) {
            most if is_counted(most) && (0..=LONGEST_STEP).contains(&a.min(b)) => (a + b).min(COUNTED),
            _ => a.saturating_add(b),
        };
        Self::new(high(-self.low, -other.low).saturating_neg(), high(self.high, other.high))
    }

    pub fn product(self, other: Self) -> Self {
        let corners = [self.low, self.high].map(|a| [other.low, other.high].map(|b| a.saturating_mul(b)));
        corners.as_flattened().iter().map(|&corner| Self::point(corner)).fold(Self::EMPTY, Self::join)
    }

    /// Rounded down, for a divisor that is at least one.
    pub fn quotient(self, divisor: Self) -> Self {
        let divided =
            |bound: i128, by: i128| if bound.abs() == INFINITE { bound } else { bound.div_euclid(by) };
        let (least, most) = (divisor.low.max(1), divisor.high.max(1));
        Self::new(
            divided(self.low, if self.low < 0 { least } else { most }),
            divided(self.high, if self.high < 0 { most } else { least }),
        )
    }

    /// Two to the power of each, where they are not negative.
    pub fn powers(self) -> Self {
        Self::new(1 << self.low.clamp(0, 126), 1 << self.high.clamp(0, 126))
    }

    /// All the numbers that need no more bits.
    pub fn filled(self) -> Self {
        let ones = |bound: i128| ((bound.max(0) as u128 + 1).next_power_of_two() - 1) as i128;
        let high = ones(self.high.max(-self.low - 1));
        Self::new(if self.low < 0 { !high } else { 0 }, high)
    }

    /// The words that may hold these numbers.
    pub fn as_words(self) -> Self {
        self.past_handles(Self::SIGNED)
    }

    /// The numbers that these words may stand for. A bound that the machine's arithmetic would pass is lost.
    pub fn as_numbers(self) -> Self {
        if self.is_within(Self::SIGNED) { self.past_handles(Self::ANY) } else { Self::ANY }
    }

    fn past_handles(self, limits: Self) -> Self {
        if self.is_word() {
            return self;
        }
        let outward =
            |bound: i128, limit: i128| if bound < FIRST_HANDLE { bound.max(-FIRST_HANDLE) } else { limit };
        Self { low: -outward(-self.low, -limits.low), high: outward(self.high, limits.high) }
    }
}

#[cfg(test)]
mod tests;
