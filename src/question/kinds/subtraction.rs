//! Finds a step's digits by subtraction, from the largest disk down, as a student would on paper.
//!
//! These are the words of a key, which says *trip* for a disk's call.

use super::phrases::{first_worths, smaller_disks};
use crate::{
    puzzle::{Disks, Move, Peg, Solver, Step},
    question::digits::{Digit, digits},
    text::{numeral::brief, pegs::PegNames},
};

/// One disk's part in a step.
pub struct Level {
    pub digit: Digit,
    /// The moves that have been made in this disk's call.
    pub made: Step,
    /// Those since the disk itself last moved, all by smaller disks.
    pub rest: Step,
}

pub fn levels(solver: Solver, disks: Disks, step: &Step) -> Vec<Level> {
    let mut levels = Vec::new();
    let mut rest = step.clone();
    for digit in digits(solver, &solver.position_at(disks, step)) {
        let made = rest.clone();
        rest = made.minus(&digit.worth());
        let rest = rest.clone();
        levels.push(Level { digit, made, rest });
    }
    levels
}

impl Level {
    /// `Disk 3 goes A→B at move 4 of its trip`.
    pub fn timetable(&self, names: &PegNames) -> String {
        let Move { disk, from, to } = self.digit.call;
        let at = |from, to, nth| {
            let number = brief(&self.digit.place().times(nth));
            format!("{} at move {number}", names.arrow(from, to))
        };
        let moves = match self.digit.solver {
            Solver::Dave => at(from, to, 1),
            Solver::Earl => at(from, Peg::Spare, 1) + " and " + &at(Peg::Spare, to, 2),
        };
        format!("Disk {disk} goes {moves} of its trip")
    }

    /// ` (11 − 8)`: where [`Self::rest`] comes from. Nothing if this disk has not moved.
    pub fn subtraction(&self) -> String {
        match self.digit.value {
            0 => String::new(),
            _ => format!(" ({} − {})", brief(&self.made), brief(&self.digit.worth())),
        }
    }

    /// `the trip of the 3 smaller disks, A→B, out of its way`.
    pub fn next_trip(&self, names: &PegNames) -> String {
        let (from, to) = self.digit.next();
        let count = self.digit.call.disk.index();
        let reason = match (self.digit.solver, self.digit.value) {
            (_, 0) => "out of its way",
            (Solver::Earl, 1) => "to clear its last peg",
            _ if count == 1 => "from where that one stood aside",
            _ => "from where they stood aside",
        };
        let smaller = smaller_disks(count);
        format!("the trip of {smaller}, {}, {reason}", names.arrow(from, to))
    }
}

/// How a solver moves a tower, which is all that the columns rely on.
pub fn method(solver: Solver, disks: Disks) -> Vec<String> {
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
    vec![
        format!("Call it a trip when a disk and all the smaller ones go to another peg. {plan}"),
        format!(
            "So on its own trip, disk 1 {goes} at move 1{later}: each disk waits for those above \
             it, which {grows} the number. Start with the largest disk."
        ),
    ]
}

/// `6 in binary is 0110`, if the digits are few enough to read.
pub fn step_in_digits(solver: Solver, disks: Disks, step: &Step) -> Option<String> {
    if disks.count() > 64 {
        return None;
    }
    let digits = step.0.in_radix(solver.base().into());
    let base = match solver {
        Solver::Dave => "binary",
        Solver::Earl => "base 3",
    };
    let (step, width) = (brief(step), disks.count());
    Some(format!("{step} in {base} is {digits:0width$}"))
}
