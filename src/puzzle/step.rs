//! A count of moves of any size.

use std::{fmt, str::FromStr};

use dashu_int::UBig;

use super::Error;

/// A count of moves, exact at any size. Step K is the position after K moves.
///
/// It converts from `u64`, and parses from and prints as decimal digits.
///
/// ```
/// use hanoi::puzzle::Step;
///
/// let large: Step = "18446744073709551616".parse()?;
/// assert!(large > Step::from(u64::MAX));
/// assert_eq!(large.to_u64(), None);
/// # Ok::<(), hanoi::puzzle::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(pub(crate) UBig);

impl Step {
    /// The start: no moves.
    pub const ZERO: Self = Self(UBig::ZERO);
    pub(crate) const ONE: Self = Self(UBig::ONE);

    /// The count as a machine integer, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// As a place in a list of moves, which is never longer than memory.
    pub(crate) fn index(&self) -> usize {
        usize::try_from(&self.0).unwrap_or(usize::MAX)
    }

    pub(crate) fn power(base: u8, exponent: usize) -> Self {
        Self(UBig::from(base).pow(exponent))
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self(&self.0 + &other.0)
    }

    /// Stops at zero.
    pub(crate) fn minus(&self, other: &Self) -> Self {
        if self > other {
            Self(&self.0 - &other.0)
        } else {
            Self::ZERO
        }
    }

    pub(crate) fn distance(&self, other: &Self) -> Self {
        self.max(other).minus(self.min(other))
    }

    pub(crate) fn times(&self, factor: u64) -> Self {
        Self(&self.0 * factor)
    }

    /// Quotient and remainder. `divisor` is never zero.
    pub(crate) fn divided(&self, divisor: u64) -> (Self, u64) {
        (Self(&self.0 / divisor), &self.0 % divisor)
    }

    /// Where this step lies on a scale from 0 to `scale` that ends at `total`, rounded down.
    pub(crate) fn share(&self, total: &Self, scale: usize) -> usize {
        if self >= total {
            return scale;
        }
        usize::try_from(&self.0 * scale / &total.0).unwrap_or(scale)
    }

    /// The count in a message: whole if that is readable, otherwise its ends and its length.
    pub(crate) fn brief(&self) -> String {
        let digits = self.to_string();
        match digits.len() {
            ..=40 => digits,
            len => format!("{}...{} ({len} digits)", &digits[..8], &digits[len - 8..]),
        }
    }
}

// A second integer type here would stop `shift_pile(3, 4)` from inferring its argument.
impl From<u64> for Step {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(digits: &str) -> Result<Self, Error> {
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::NotANumber);
        }
        UBig::from_str_radix(digits, 10)
            .map(Self)
            .map_err(|_| Error::NotANumber)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Step({self})")
    }
}
