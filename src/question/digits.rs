//! What a disk's digit of a step means: the one explanation that the Digits view and lessons give.
//!
//! At any step, each disk is the bottom disk of one running call, *its call*. Its digit counts its
//! moves in that call. That says where it is, and which call is next: the one for the smaller disks.

use crate::{
    puzzle::{Disk, Move, Peg, Position, Solver, Step, dave, earl},
    text::{numeral::grouped, pegs::PegNames},
};

/// A larger disk's cost is too long to read, and is left as a power of 3.
const MOST_DISKS_MULTIPLIED_OUT: usize = 20;

#[derive(Clone, Copy)]
pub struct Digit {
    pub solver: Solver,
    /// The disk, and the `src` and `dst` of its call.
    pub call: Move,
    pub value: u8,
}

/// Largest disk first. If Dave never has the position, his end before the first disk that shows it.
pub fn digits(solver: Solver, position: &Position) -> Vec<Digit> {
    let new = |call, value| Digit {
        solver,
        call,
        value,
    };
    match solver {
        Solver::Dave => dave::trips_in(position)
            .map_while(|(call, bit)| Some(new(call, bit?.into())))
            .collect(),
        Solver::Earl => earl::digits_of(position)
            .map(|digit| new(digit.trip(), digit.value))
            .collect(),
    }
}

impl Digit {
    /// What a 1 is worth in this column, which is also the move of its call at which the disk first moves.
    pub fn place(self) -> Step {
        Step::power(self.solver.base(), self.call.disk.index())
    }

    pub fn worth(self) -> Step {
        self.place().times(self.value.into())
    }

    pub const fn peg(self) -> Peg {
        match (self.solver, self.value) {
            (_, 0) => self.call.from,
            (Solver::Earl, 1) => Peg::Spare,
            _ => self.call.to,
        }
    }

    /// The `src` and `dst` of the next call.
    pub const fn next(self) -> (Peg, Peg) {
        match (self.solver, self.value) {
            (Solver::Dave, bit) => dave::trip_of_smaller(self.call, bit == 1),
            (Solver::Earl, 1) => (self.call.to, self.call.from),
            (Solver::Earl, _) => (self.call.from, self.call.to),
        }
    }

    /// `Disk 3's call is A→C, and its bit is 1`.
    pub fn given(self, names: &PegNames) -> String {
        let Move { disk, from, to } = self.call;
        let (call, bit) = (names.arrow(from, to), self.value);
        format!("Disk {disk}'s call is {call}, and its bit is {bit}")
    }

    /// ` The next call is spare to dst: B→C.` Nothing if there is none, or it is as this one.
    pub fn next_call(self, names: &PegNames) -> String {
        let rule = match (self.solver, self.value) {
            _ if self.call.disk.index() == 0 => return String::new(),
            (Solver::Dave, 0) => "is src to spare",
            (Solver::Dave, _) => "is spare to dst",
            (Solver::Earl, 1) => "turns round",
            (Solver::Earl, _) => return String::new(),
        };
        let (from, to) = self.next();
        format!(" The next call {rule}: {}.", names.arrow(from, to))
    }

    /// All that follows from the digit.
    pub fn explained(self, names: &PegNames) -> String {
        let (Move { disk, from, to }, value) = (self.call, self.value);
        let moved = ["not moved from", "moved once, to", "moved twice, to"][usize::from(value)];
        let (call, peg) = (names.arrow(from, to), &names[self.peg()]);
        let fact = format!("is {value}: in his call {call}, disk {disk} has {moved} {peg}.");
        let next = self.next_call(names);
        if self.solver == Solver::Dave {
            return format!("Dave's bit {fact}{next}");
        }
        let cost = match disk.index() {
            ..MOST_DISKS_MULTIPLIED_OUT => {
                format!("{} = {}", grouped(&self.place()), grouped(&self.worth()))
            }
            exponent => format!("3^{exponent}"),
        };
        format!("Earl's digit {fact} That costs {value}×{cost}.{next}")
    }
}

/// One column of the Digits table, in sentences.
pub fn explain_digit(solver: Solver, position: &Position, disk: Disk, names: &PegNames) -> String {
    let digits = digits(solver, position);
    if let Some(digit) = digits.iter().find(|digit| digit.call.disk == disk) {
        return digit.explained(names);
    }
    let stray = position.disks().count() - digits.len();
    format!("Dave never has this position: disk {stray} is on the spare of its call.")
}

/// What to say in its place, where a column would give an answer away.
pub const fn rule_of_digits(solver: Solver) -> &'static str {
    match solver {
        Solver::Dave => {
            "Bit 0: the disk is on the src of its call, and the next call is from src to spare. \
             Bit 1: it is on the dst, and the next call is from spare to dst."
        }
        Solver::Earl => {
            "Earl's digit counts a disk's moves in its call. The next call goes the same way, but \
             turns round if this disk is on the middle peg."
        }
    }
}
