//! The work for one disk, as a student does it on paper, and its sentence in a key.

use super::{
    Question,
    digits::{Digit, digits},
    generated::Wanted,
};
use crate::{
    puzzle::{Disk, Disks, Move, Peg, Solver, Step},
    text::{
        numeral::{brief, counted},
        pegs::PegNames,
    },
};

/// One disk's part in a step, found by subtraction.
pub struct Level {
    pub digit: Digit,
    /// The moves that have been made in this disk's call.
    pub made: Step,
    /// Those since the disk itself last moved, all by smaller disks.
    pub rest: Step,
}

/// A disk, the peg that it is on, and the peg where the shortest way home needs it.
#[derive(Clone, Copy)]
pub struct Need {
    pub disk: Disk,
    pub peg: Peg,
    pub goal: Peg,
}

/// Each list has the largest disk first.
impl Question {
    pub(super) fn digits(&self, solver: Solver) -> impl Iterator<Item = Digit> {
        digits(solver, &self.position()).into_iter()
    }

    /// For a move they stop at the disk that moves, since the smaller ones play no part.
    pub(super) fn levels(&self) -> Vec<Level> {
        let mut levels = Vec::new();
        let mut made = self.step.clone();
        for digit in self.digits(self.solver) {
            let rest = made.minus(&digit.worth());
            let made = std::mem::replace(&mut made, rest.clone());
            levels.push(Level { digit, made, rest });
        }
        levels.retain(|level| self.wanted != Wanted::Move || !level.made.is_zero());
        levels
    }

    pub(super) fn needs(&self) -> Vec<Need> {
        let mut needs = Vec::new();
        let mut goal = Peg::Target;
        for (disk, peg) in self.position().iter() {
            needs.push(Need { disk, peg, goal });
            if peg != goal {
                goal = peg.third(goal);
            }
        }
        needs
    }
}

impl Level {
    /// `Disk 3 goes A→B at move 4 of its call`.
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
        format!("Disk {disk} goes {moves} of its call")
    }

    /// Whether the wanted move is this disk's, and if not, which call has it.
    pub fn find_move(&self, names: &PegNames) -> String {
        let (timetable, wanted) = (self.timetable(names), brief(&self.made));
        if self.rest.is_zero() {
            return format!("{timetable}, and move {wanted} is the one we want.");
        }
        let when = match (self.digit.solver, self.digit.value) {
            (_, 0) => "earlier",
            (Solver::Earl, 1) => "in between",
            _ => "later",
        };
        let rest = brief(&self.rest) + &self.subtraction();
        let next = self.next_call(names);
        format!("{timetable}. Move {wanted} is {when}: it is move {rest} in {next}.")
    }

    /// Where this disk is, and what that leaves for the smaller ones.
    pub fn find_peg(&self, names: &PegNames) -> String {
        let (timetable, peg) = (self.timetable(names), &names[self.digit.peg()]);
        let made = counted(self.made.clone(), "move");
        let still = if self.digit.value == 0 { "still " } else { "" };
        let mut sentence = format!("{timetable}, so after {made} it is {still}on peg {peg}.");
        if self.digit.call.disk.index() > 0 {
            let rest = counted(self.rest.clone(), "move") + &self.subtraction();
            sentence += &format!(" That leaves {rest} for {}.", self.next_call(names));
        }
        sentence
    }

    /// ` (11 − 8)`: where [`Self::rest`] comes from. Nothing if this disk has not moved.
    fn subtraction(&self) -> String {
        match self.digit.value {
            0 => String::new(),
            _ => format!(" ({} − {})", brief(&self.made), brief(&self.digit.worth())),
        }
    }

    /// `the call of the 3 smaller disks, A→B, out of its way`.
    fn next_call(&self, names: &PegNames) -> String {
        let (from, to) = self.digit.next();
        let disk = self.digit.call.disk;
        let reason = match (self.digit.solver, self.digit.value) {
            (_, 0) => "out of its way",
            (Solver::Earl, 1) => "to clear its last peg",
            _ if disk.index() == 1 => "from where that one stood aside",
            _ => "from where they stood aside",
        };
        let smaller = disks_above(disk);
        format!("the call of {smaller}, {}, {reason}", names.arrow(from, to))
    }
}

impl Need {
    /// One move for the disk, and 2^(disk − 1) − 1 to put the smaller disks back on it.
    pub fn cost(self) -> Step {
        Step::power(2, self.disk.index()).times((self.peg != self.goal).into())
    }

    pub fn sentence(self, names: &PegNames) -> String {
        let Self { disk, peg, goal } = self;
        let place = format!("Disk {disk} is on peg {}", &names[peg]);
        let moves = counted(self.cost(), "move");
        if peg == goal {
            return format!("{place}, where it is needed: {moves}.");
        }
        let mut sentence = format!("{place} and is needed on peg {}: {moves}.", &names[goal]);
        if disk.index() > 0 {
            let aside = &names[peg.third(goal)];
            sentence += &format!(" First the smaller disks are needed on peg {aside}.");
        }
        sentence
    }
}

/// `3 disks: 3 + 1 + 3 = 7 moves.`
pub fn count_up(solver: Solver, size: usize) -> String {
    let tower = Disks::capped(size);
    let before = brief(&solver.total(Disks::capped(size - 1)));
    let parts = vec![before; solver.base().into()].join(" + 1 + ");
    format!(
        "{tower}: {parts} = {}.",
        counted(solver.total(tower), "move")
    )
}

/// `the smaller disk` or `the 3 smaller disks`.
pub fn disks_above(disk: Disk) -> String {
    match disk.index() {
        1 => "the smaller disk".to_owned(),
        count => format!("the {count} smaller disks"),
    }
}
