//! Where every disk stands.

use std::fmt::{self, Write};

use super::{Disk, Disks, Error, Move, Peg};

/// The peg of every disk. It prints as one peg a disk, largest disk first: `1221`.
///
/// Every such list is a legal position, since the disks on a peg can stand in only one order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    largest_first: Vec<Peg>,
}

impl Position {
    /// The position with these pegs, largest disk first.
    ///
    /// # Errors
    /// [`Error::TooManyDisks`] above 1,000,000 disks.
    pub fn new(largest_first: Vec<Peg>) -> Result<Self, Error> {
        Disks::new(u32::try_from(largest_first.len()).unwrap_or(u32::MAX))?;
        Ok(Self::from_pegs(largest_first))
    }

    /// All disks on one peg.
    pub fn tower(disks: Disks, peg: Peg) -> Self {
        Self {
            largest_first: vec![peg; disks.count()],
        }
    }

    /// How many disks there are.
    pub fn disks(&self) -> Disks {
        Disks::capped(self.largest_first.len())
    }

    /// Each disk with its peg, largest disk first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Disk, Peg)> + '_ {
        let disks = (0..self.largest_first.len()).rev().map(Disk::above);
        disks.zip(self.largest_first.iter().copied())
    }

    /// For callers whose pegs come from a valid number of disks.
    pub(crate) fn from_pegs(largest_first: impl IntoIterator<Item = Peg>) -> Self {
        Self {
            largest_first: largest_first.into_iter().collect(),
        }
    }

    /// Largest disk first.
    pub(crate) fn pegs(&self) -> &[Peg] {
        &self.largest_first
    }

    /// The disks on each peg, bottom to top.
    pub(crate) fn stacks(&self) -> [Vec<Disk>; 3] {
        let mut stacks = [const { Vec::new() }; 3];
        self.iter()
            .for_each(|(disk, peg)| stacks[peg.index()].push(disk));
        stacks
    }

    pub(crate) fn top(&self, peg: Peg) -> Option<Disk> {
        self.iter()
            .rev()
            .find(|&(_, on)| on == peg)
            .map(|(disk, _)| disk)
    }

    /// The peg that holds every disk, if one does.
    pub(crate) fn tower_peg(&self) -> Option<Peg> {
        let (&first, rest) = self.largest_first.split_first()?;
        rest.iter().all(|&peg| peg == first).then_some(first)
    }

    /// Puts the `count` smallest disks on a peg.
    pub(crate) fn gather(&mut self, count: usize, peg: Peg) {
        let larger = self.largest_first.len().saturating_sub(count);
        self.largest_first[larger..].fill(peg);
    }

    /// Makes a move that is known to be legal.
    pub(crate) fn apply(&mut self, made: Move) {
        if let Some(peg) = self.largest_first.iter_mut().nth_back(made.disk.index()) {
            *peg = made.to;
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.largest_first
            .iter()
            .try_for_each(|peg| f.write_char(char::from(b'0' + peg.number())))
    }
}
