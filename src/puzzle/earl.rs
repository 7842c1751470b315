//! Earl's route, read from the base-3 digits of the step: the reflected ternary Gray code.
//!
//! A disk's digit counts the pegs that it has advanced. The direction turns round below each disk
//! that stands on peg 2.

use dashu_int::{UBig, ops::BitTest};

use super::{Disk, Disks, Move, Peg, Position, Step};

/// One disk's base-3 digit of Earl's step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digit {
    pub disk: Disk,
    pub value: u8,
    /// The disk is on its way from peg 3 to peg 1.
    pub leftward: bool,
}

impl Digit {
    fn peg_at(self, value: u8) -> Peg {
        self.turned(Peg::ALL[usize::from(value)])
    }

    pub(super) fn value_at(self, peg: Peg) -> u8 {
        self.turned(peg).number() - 1
    }

    /// The direction is as good as random from disk to disk, so an index is much faster than an `if`.
    fn turned(self, peg: Peg) -> Peg {
        [peg, peg.mirrored()][usize::from(self.leftward)]
    }

    /// The disk's whole journey, from one end of the row to the other.
    pub fn trip(self) -> Move {
        Move {
            disk: self.disk,
            from: self.peg_at(0),
            to: self.peg_at(2),
        }
    }
}

/// The digits of a step, largest disk first.
pub(super) fn digits(disks: Disks, step: &Step) -> impl Iterator<Item = Digit> {
    let written = step.0.in_radix(3).to_string().into_bytes();
    let mut leftward = false;
    (0..disks.count()).rev().map(move |index| {
        let value = written
            .iter()
            .nth_back(index)
            .map_or(0, |digit| digit - b'0');
        let digit = Digit {
            disk: Disk::above(index),
            value,
            leftward,
        };
        leftward ^= value == 1;
        digit
    })
}

/// The digits of the step at which Earl has a position, largest disk first.
pub(crate) fn digits_of(position: &Position) -> impl Iterator<Item = Digit> {
    let mut leftward = false;
    position.iter().map(move |(disk, peg)| {
        let mut digit = Digit {
            disk,
            value: 0,
            leftward,
        };
        digit.value = digit.value_at(peg);
        leftward ^= peg == Peg::Spare;
        digit
    })
}

pub(super) fn position(disks: Disks, step: &Step) -> Position {
    Position::from_pegs(digits(disks, step).map(|digit| digit.peg_at(digit.value)))
}

/// The disk that moves is the lowest digit that is not zero. It goes leftward if an odd number of the
/// higher digits are 1, which in base 3 is when they make an odd number.
pub(super) fn last_move(disks: Disks, step: &Step) -> Option<Move> {
    let mut rest = step.0.clone();
    let zeros = rest.remove(&UBig::from(3u8));
    let index = zeros.filter(|&index| index < disks.count())?;
    let digit = Digit {
        disk: Disk::above(index),
        value: &rest % 3u8,
        leftward: (rest / 3u8).bit(0),
    };
    Some(Move {
        disk: digit.disk,
        from: digit.peg_at(digit.value - 1),
        to: digit.peg_at(digit.value),
    })
}

/// The step at which Earl has a position: one radix conversion, with no arithmetic per disk.
pub(crate) fn step_of(position: &Position) -> Step {
    let written = digits_of(position).map(|digit| b'0' + digit.value);
    let written = String::from_utf8(written.collect()).unwrap_or_default();
    // Only the empty text of 0 disks fails to parse.
    Step(UBig::from_str_radix(&written, 3).unwrap_or_default())
}

/// How many moves Earl needs to match one of Dave's.
pub(crate) fn cost_of(made: Move) -> Step {
    match made.from.third(made.to) {
        Peg::Spare => Step::power(3, made.disk.index()).times(2),
        _ => Step::ONE,
    }
}
