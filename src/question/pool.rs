//! All the questions of one kind and size, and how to draw from them.
//!
//! Homework must come out the same in every release, so neither the numbering here nor the order
//! of the draws may change.

use super::{
    Kind, Question,
    generated::{Wanted, Which},
    stream::Stream,
};
use crate::puzzle::{Disks, Peg, Position, Solver, Step, earl};

/// Some of the questions of one kind and size, all about as hard as each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pool {
    pub kind: Kind,
    pub disks: Disks,
    pub tier: Tier,
}

/// Smaller puzzles have too few steps to choose a band from, so all the usual ones are in it.
const FEWEST_DISKS_FOR_A_BAND_OF_STEPS: usize = 5;
const FEWEST_DISKS_FOR_A_BAND_OF_POSITIONS: usize = 3;

/// The tiers of a kind and size hold all its questions between them. `Band` and `Usual` share one
/// numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// Those that take the whole method and a like amount of arithmetic: see [`Pool::is_in_band`].
    Band,
    /// The others that take the whole method.
    Usual,
    /// Those kept until the others run out: ones with a short cut, such as the first move or the
    /// middle one, and Earl's count, which is harder than Dave's.
    Reserve,
}

impl Pool {
    /// How many questions there are. The pool has at least one disk.
    pub fn size(self) -> Step {
        match self.tier {
            Tier::Band => self.band_size(),
            Tier::Usual => self.numbers().minus(&self.band_size()),
            Tier::Reserve => self.numbers(),
        }
    }

    /// The number of one of the pool's questions, each as likely as any other. There must be one.
    pub fn draw(self, stream: &mut Stream) -> Step {
        let numbers = self.numbers();
        loop {
            let index = stream.below(&numbers);
            if self.tier == Tier::Reserve || self.is_in_band(&index) == (self.tier == Tier::Band) {
                return index;
            }
        }
    }

    fn has_band(self) -> bool {
        match self.kind {
            Kind::Count | Kind::Call => false,
            Kind::Left => self.disks.count() >= FEWEST_DISKS_FOR_A_BAND_OF_POSITIONS,
            _ => self.disks.count() >= FEWEST_DISKS_FOR_A_BAND_OF_STEPS,
        }
    }

    /// Each 1 among a step's binary digits costs the student a subtraction, so about half of them
    /// are 1s. And the step is in neither the first eighth of the route nor the last, where it
    /// could be played out by hand: with 7 disks, 19 and 106 are in the band, and 2 and 93 are not.
    ///
    /// For a position, each 1 in the answer is a disk that adds to the sum.
    fn is_in_band(self, index: &Step) -> bool {
        if !self.has_band() {
            return true;
        }
        let count = self.disks.count();
        if self.kind == Kind::Left {
            let left = self.question(index).moves_to(Peg::Target);
            return left.0.count_ones() == self.disks_out_of_place();
        }
        let step = self.step(index);
        let eighth = Step::power(2, count - 3);
        let is_inside = eighth <= step && step < eighth.times(7);
        is_inside && self.ones_in_a_step().contains(&step.0.count_ones())
    }

    fn ones_in_a_step(self) -> [usize; 2] {
        let half = self.disks.count() / 2;
        [half, half + 1]
    }

    /// Two in three, which is the commonest share.
    fn disks_out_of_place(self) -> usize {
        (2 * self.disks.count() + 1) / 3
    }

    fn band_size(self) -> Step {
        if !self.has_band() {
            return self.numbers();
        }
        let count = self.disks.count();
        if self.kind == Kind::Left {
            // The largest disk is one of them, and each has two wrong pegs to be on.
            let misplaced = self.disks_out_of_place();
            let choices = choose(&Step::from(count as u64 - 1), misplaced as u64 - 1);
            return Step(choices.0 << misplaced);
        }
        // The first three digits are 001 to 110, and the last two are 01, 10 or 11. Of those 18
        // ways, 6 have two 1s, 9 have three and 3 have four. The digits between make up the rest.
        let between = Step::from(count as u64 - 5);
        let mut size = Step::ZERO;
        for ones in self.ones_in_a_step() {
            for (ways, at_the_ends) in [(6, 2), (9, 3), (3, 4)] {
                if let Some(rest) = ones.checked_sub(at_the_ends) {
                    size = size.plus(&choose(&between, rest as u64).times(ways));
                }
            }
        }
        size
    }

    /// How far the tier's numbering goes.
    fn numbers(self) -> Step {
        let count = self.disks.count();
        let (all, usual) = match self.kind {
            Kind::Count => (2.into(), Step::ONE),
            Kind::Call => (12.into(), 12.into()),
            Kind::Move | Kind::State | Kind::Earl => {
                (Solver::Dave.total(self.disks), self.usual_steps())
            }
            Kind::Left => {
                let all = Step::power(3, count).minus(&Step::ONE);
                (all, Step::power(3, count - 1).times(2).minus(&2.into()))
            }
        };
        match self.tier {
            Tier::Band | Tier::Usual => usual,
            Tier::Reserve => all.minus(&usual),
        }
    }

    /// Three steps in every four, less the first and the last: see [`Self::step`].
    fn usual_steps(self) -> Step {
        let quarter = Step::power(2, self.disks.count()).divided(4).0;
        quarter.times(3).minus(&2.into())
    }

    /// At a multiple of 4 the smallest disks stand in one tower, so the working ends early. The
    /// first step and the last need no working at all.
    fn step(self, index: &Step) -> Step {
        let total = Solver::Dave.total(self.disks);
        match self.tier {
            Tier::Band | Tier::Usual => {
                let (fours, place) = index.plus(&Step::ONE).divided(3);
                fours.times(4).plus(&(place + 1).into())
            }
            Tier::Reserve => index.times(4).clamp(Step::ONE, total),
        }
    }

    /// A usual position has its largest disk still to move, and is not a single tower.
    fn position(self, index: &Step) -> Position {
        let third = Step::power(3, self.disks.count() - 1);
        // Read in base 3, with a peg for each digit, the towers on A and B are 0 and this.
        let tower_on_spare = third.times(3).divided(2).0;
        let mut code = match (self.tier, index.to_u64()) {
            (Tier::Band | Tier::Usual, _) if index.plus(&Step::ONE) < tower_on_spare => {
                index.plus(&Step::ONE)
            }
            (Tier::Band | Tier::Usual, _) => index.plus(&2.into()),
            (Tier::Reserve, Some(0)) => Step::ZERO,
            (Tier::Reserve, Some(1)) => tower_on_spare,
            (Tier::Reserve, _) => third.times(2).plus(index).minus(&2.into()),
        };
        let mut pegs = vec![Peg::Source; self.disks.count()];
        for peg in pegs.iter_mut().rev() {
            let (rest, digit) = code.divided(3);
            *peg = Peg::ALL[digit as usize];
            code = rest;
        }
        Position::from_pegs(pegs)
    }

    /// The question with this number, which is below [`Self::numbers`].
    pub fn question(self, index: &Step) -> Question {
        let (wanted, solver, step) = match (self.kind, self.tier) {
            (Kind::Call, _) => return self.call(index.divided(12).1),
            (Kind::Count, Tier::Reserve) => {
                (Wanted::Count, Solver::Earl, Solver::Earl.total(self.disks))
            }
            (Kind::Count, _) => (Wanted::Count, Solver::Dave, Solver::Dave.total(self.disks)),
            (Kind::Move, _) => (Wanted::Move, Solver::Dave, self.step(index)),
            (Kind::State, _) => (Wanted::State, Solver::Dave, self.step(index)),
            (Kind::Earl, _) => (Wanted::Earl, Solver::Dave, self.step(index)),
            (Kind::Left, _) => (
                Wanted::Left,
                Solver::Earl,
                earl::step_of(&self.position(index)),
            ),
        };
        Question::new(wanted, solver, self.disks, step)
    }

    /// Numbers 0 to 5 go A→B, B→C and C→A, twice over, and 6 to 11 go A→C, B→A and C→B.
    fn call(self, index: u64) -> Question {
        // Under three larger disks, the calls of one size go A→B, B→C and C→A in turn. Under two,
        // they go A→C, C→B and B→A.
        let (larger, earlier) = match index {
            ..6 => (3, index % 3),
            _ => (2, 2 * index % 3),
        };
        let (size, which) = (self.disks.count(), Which::BOTH[index as usize % 2]);
        Question::call(which, Disks::capped(size + larger), size, earlier)
    }
}

/// The ways to choose `taken` things from `all`.
pub fn choose(all: &Step, taken: u64) -> Step {
    let mut ways = Step::ONE;
    for chosen in 0..taken {
        // Each division is exact.
        let choices = all.minus(&chosen.into());
        ways = Step(ways.0 * choices.0).divided(chosen + 1).0;
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_of_a_band_is_the_number_of_questions_in_it() {
        for (kind, most_disks) in [(Kind::Move, 12), (Kind::Left, 7)] {
            for disks in (1..=most_disks).map(Disks::capped) {
                let pool = Pool {
                    kind,
                    disks,
                    tier: Tier::Band,
                };
                let indexes = (0..pool.numbers().to_u64().unwrap()).map(Step::from);
                let found = indexes.filter(|index| pool.is_in_band(index)).count();
                assert_eq!(pool.size(), Step::from(found as u64), "{pool:?}");
            }
        }
    }
}
