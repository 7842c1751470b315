//! Follows a step from the largest disk to the smallest, as a student would on paper.
//!
//! Each disk is the bottom of a tower on a *trip* from one peg to another. How far that trip has
//! got says where the disk is, and which trip the smaller disks are on.

use super::phrases::{first_worths, number, smaller_disks};
use crate::{
    puzzle::{Disk, Disks, Leg, Peg, Position, Solver, Step, Tower},
    question::working::Entry,
    text::pegs::PegNames,
};

/// One disk's part in a step.
pub struct Level {
    pub disk: Disk,
    pub from: Peg,
    pub to: Peg,
    /// The moves that have been made on this trip.
    pub made: Step,
    /// The move of the trip at which this disk first moves: 2^(disk − 1), or 3^(disk − 1) for Earl.
    pub worth: Step,
    /// How often this disk has moved on the trip.
    pub digit: u8,
    /// The moves that have been made since then, all by smaller disks.
    pub rest: Step,
    pub peg: Peg,
    /// The trip of the smaller disks, from and to.
    pub next: (Peg, Peg),
}

pub fn levels(solver: Solver, disks: Disks, step: &Step) -> Vec<Level> {
    let mut levels = Vec::new();
    let mut trip = Tower {
        disks: disks.count(),
        from: Peg::Source,
        to: Peg::Target,
    };
    let mut made = step.clone();
    for index in (0..disks.count()).rev() {
        let worth = Step::power(solver.base(), index);
        let digit = u8::from(made >= worth) + u8::from(made >= worth.times(2));
        let rest = made.minus(&worth.times(digit.into()));
        let Tower { from, to, .. } = trip;
        let peg = match (solver, digit) {
            (_, 0) => from,
            (Solver::Earl, 1) => trip.spare(),
            _ => to,
        };
        let Some(next) = smaller_trip(trip, solver, digit.into()) else {
            break;
        };
        levels.push(Level {
            disk: Disk::above(index),
            from,
            to,
            made: std::mem::replace(&mut made, rest.clone()),
            worth,
            digit,
            rest,
            peg,
            next: (next.from, next.to),
        });
        trip = next;
    }
    levels
}

/// The trip that the smaller disks are on once a tower's bottom disk has moved so many times.
pub fn smaller_trip(tower: Tower, solver: Solver, bottom_moves: usize) -> Option<Tower> {
    let mut trips = tower.parts(solver.rules()).filter_map(|part| match part {
        Leg::Tower(smaller) => Some(smaller),
        Leg::Move(_) => None,
    });
    trips.nth(bottom_moves)
}

impl Level {
    /// `Disk 3 goes A→B at move 4 of its trip`.
    pub fn timetable(&self, solver: Solver, names: &PegNames) -> String {
        let (disk, first) = (self.disk, number(&self.worth));
        match solver {
            Solver::Dave => format!(
                "Disk {disk} goes {} at move {first} of its trip",
                names.arrow(self.from, self.to)
            ),
            Solver::Earl => format!(
                "Disk {disk} goes {} at move {first} and {} at move {} of its trip",
                names.arrow(self.from, Peg::Spare),
                names.arrow(Peg::Spare, self.to),
                number(&self.worth.times(2))
            ),
        }
    }

    /// ` (11 − 8)`: where [`Self::rest`] comes from. Nothing if this disk has not moved.
    pub fn subtraction(&self) -> String {
        if self.digit == 0 {
            return String::new();
        }
        let used = self.made.minus(&self.rest);
        format!(" ({} − {})", number(&self.made), number(&used))
    }

    /// `the trip of the 3 smaller disks, A→B, out of its way`.
    pub fn next_trip(&self, names: &PegNames) -> String {
        let (from, to) = self.next;
        let smaller = smaller_disks(self.disk.index());
        let reason = if self.digit == 0 {
            "out of its way"
        } else if self.peg != self.to {
            "to clear its last peg"
        } else if self.disk.index() == 1 {
            "from where that one stood aside"
        } else {
            "from where they stood aside"
        };
        format!("the trip of {smaller}, {}, {reason}", names.arrow(from, to))
    }
}

/// How a solver moves a tower, which is all that the columns rely on.
pub fn method(solver: Solver, disks: Disks) -> [Entry; 2] {
    let (plan, goes, grows) = match solver {
        Solver::Dave => (
            "Dave moves the smaller disks aside to the third peg, carries the bottom disk, and \
             moves the smaller disks from there back on top.",
            "goes",
            "doubles",
        ),
        Solver::Earl => (
            "Earl moves the smaller disks to the far end, carries the bottom disk to the middle, \
             moves the smaller disks back, carries it on, and moves them on top of it.",
            "first goes",
            "triples",
        ),
    };
    let later = first_worths(solver, disks, |disk, worth| {
        format!(", disk {disk} at move {worth}")
    });
    [
        format!("Call it a trip when a disk and all the smaller ones go to another peg. {plan}"),
        format!(
            "So on its own trip, disk 1 {goes} at move 1{later}: each disk waits for those above \
             it, which {grows} the number. Start with the largest disk."
        ),
    ]
    .map(Entry::Text)
}

/// `6 in binary is 0110`, if the digits are few enough to read.
pub fn step_in_digits(solver: Solver, levels: &[Level]) -> Option<String> {
    let step = number(&levels.first().filter(|_| levels.len() <= 64)?.made);
    let digits: String = levels.iter().map(|level| level.digit.to_string()).collect();
    let base = match solver {
        Solver::Dave => "binary",
        Solver::Earl => "base 3",
    };
    Some(format!("{step} in {base} is {digits}"))
}

/// The peg that takes this one's place when the spare and the target change places.
pub const fn swap_spare_and_target(peg: Peg) -> Peg {
    match peg {
        Peg::Source => Peg::Source,
        Peg::Spare => Peg::Target,
        Peg::Target => Peg::Spare,
    }
}

/// The position that Dave would have if he were taking the tower to the spare peg.
pub fn with_wrong_parity(position: &Position) -> Position {
    Position::from_pegs(position.pegs().iter().copied().map(swap_spare_and_target))
}
