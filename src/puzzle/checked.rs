//! The public functions that can refuse their arguments. They stand apart from their types because an
//! [`Error`] holds values of those types, and no two modules import each other.

use std::str::FromStr;

use dashu_int::UBig;

use super::{Disks, Error, Move, Peg, Position, Solver, Step};

impl Disks {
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
}

impl Solver {
    /// The position after `step` moves.
    ///
    /// # Errors
    /// [`Error::NoSuchStep`] past the end of the route.
    pub fn position(self, disks: Disks, step: &Step) -> Result<Position, Error> {
        self.check_step(disks, step)?;
        Ok(self.position_at(disks, step))
    }

    /// Move `number`, counted from 1.
    ///
    /// # Errors
    /// [`Error::NoSuchMove`] for move 0 and past the end of the route.
    pub fn nth_move(self, disks: Disks, number: &Step) -> Result<Move, Error> {
        let found = (*number <= self.total(disks)).then(|| self.last_move(disks, number));
        found.flatten().ok_or_else(|| Error::NoSuchMove {
            solver: self,
            disks,
            number: number.clone(),
        })
    }

    pub(crate) fn check_step(self, disks: Disks, step: &Step) -> Result<(), Error> {
        if *step > self.total(disks) {
            return Err(Error::NoSuchStep {
                solver: self,
                disks,
                step: step.clone(),
            });
        }
        Ok(())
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
