//! Pegs, disks and moves.

use std::fmt;

use super::Error;

/// One of the three pegs, left to right. It prints as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Peg {
    /// Peg 1, where the tower starts.
    Source,
    /// Peg 2, in the middle.
    Spare,
    /// Peg 3, where the tower ends.
    Target,
}

impl Peg {
    /// The pegs, left to right.
    pub const ALL: [Self; 3] = [Self::Source, Self::Spare, Self::Target];

    /// 1, 2 or 3.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The peg that is neither of two different pegs.
    pub(crate) const fn third(self, other: Self) -> Self {
        Self::ALL[(6 - self.index() - other.index()) % 3]
    }

    /// The peg in this one's place when the row is read from the right.
    pub(crate) const fn mirrored(self) -> Self {
        Self::ALL[2 - self.index()]
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A disk. It prints as its number, and disk 1 is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disk(u32);

impl Disk {
    /// The disk's number, counted from 1.
    pub const fn number(self) -> u32 {
        self.0
    }

    /// The disk that has `smaller` disks below it in size.
    pub(crate) const fn above(smaller: usize) -> Self {
        Self(smaller as u32 + 1)
    }

    /// How many disks are smaller.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A number of disks, from 0 to 1,000,000. It prints as `1 disk` or `3 disks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disks(u32);

impl Disks {
    pub(crate) const MAX: Self = Self(1_000_000);

    /// Checks a number of disks.
    ///
    /// # Errors
    /// [`Error::TooManyDisks`] above 1,000,000.
    pub const fn new(count: u32) -> Result<Self, Error> {
        if count > Self::MAX.get() {
            Err(Error::TooManyDisks)
        } else {
            Ok(Self::capped(count as usize))
        }
    }

    /// The number itself.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// `count` disks, or the limit if that is fewer.
    pub(crate) const fn capped(count: usize) -> Self {
        if count > Self::MAX.count() {
            Self::MAX
        } else {
            Self(count as u32)
        }
    }

    pub(crate) const fn count(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Disks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} disk{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

/// One disk going from one peg to another. It prints as the two pegs: `1 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk that moves.
    pub disk: Disk,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    pub(crate) const fn reversed(self) -> Self {
        Self {
            disk: self.disk,
            from: self.to,
            to: self.from,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.from, self.to)
    }
}
