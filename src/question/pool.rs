//! All the questions of one kind and size, and how to draw from them.
//!
//! Homework must come out the same in every release, so neither the numbering here nor the order
//! of the draws may change.

use super::{asking::Question, kind::Kind, kinds::Which, stream::Stream};
use crate::{
    puzzle::{Disks, Peg, Position, Solver, Step, Tower},
    text::{BadInput, refuse},
};

/// Some of the questions of one kind and size, all about as hard as each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pool {
    pub kind: Kind,
    pub disks: Disks,
    pub tier: Tier,
}

/// The two tiers of a kind and size hold all its questions between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// Those that take the whole method.
    Usual,
    /// Those kept until the others run out: ones with a short cut, such as the first move or the
    /// middle one, and Earl's count, which is harder than Dave's.
    Reserve,
}

impl Pool {
    /// The pool has at least one disk.
    pub fn size(self) -> Step {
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
            Tier::Usual => usual,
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
            Tier::Usual => {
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
            (Tier::Usual, _) if index.plus(&Step::ONE) < tower_on_spare => index.plus(&Step::ONE),
            (Tier::Usual, _) => index.plus(&2.into()),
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

    /// The question with this number, which is below [`Self::size`].
    pub fn question(self, index: &Step) -> Result<Question, BadInput> {
        match self.kind {
            Kind::Count if self.tier == Tier::Usual => Question::count(Solver::Dave, self.disks),
            Kind::Count => Question::count(Solver::Earl, self.disks),
            Kind::Call => {
                let index = index.divided(12).1 as usize;
                let caller = Tower {
                    disks: self.disks.count(),
                    from: Peg::ALL[index % 3],
                    to: Peg::ALL[(index + 1 + index / 6) % 3],
                };
                Question::call(caller, [Which::First, Which::Second][index % 2])
            }
            Kind::Move => Question::nth_move(Solver::Dave, self.disks, &self.step(index)),
            Kind::State => Question::state(Solver::Dave, self.disks, &self.step(index)),
            Kind::Earl => Question::earl(self.disks, &self.step(index)),
            Kind::Left => Question::left(self.position(index)),
        }
    }
}

impl Question {
    /// A question whose scene has `disks` disks, from 1 to 1,000. It may repeat an earlier one, and
    /// a `count` always does: it is Dave's, so only the number of disks can vary it.
    pub fn random(kind: Kind, disks: Disks, stream: &mut Stream) -> Result<Self, BadInput> {
        if disks.get() == 0 {
            refuse!("a question needs at least 1 disk");
        }
        // Also refuses too many disks, before any work is done on them.
        Self::count(Solver::Dave, disks)?;
        if kind == Kind::Call
            && let Some(call) = Self::random_call(disks, stream)
        {
            return Ok(call);
        }
        let mut pool = Pool {
            kind,
            disks,
            tier: Tier::Usual,
        };
        // With one or two disks there is too little choice without the reserve.
        let is_scarce = kind != Kind::Count && pool.size() <= Step::ONE;
        if is_scarce && stream.below(&3.into()) >= pool.size() {
            pool.tier = Tier::Reserve;
        }
        pool.question(&stream.below(&pool.size()))
    }

    /// One of the calls that Dave really makes with `disks` disks, so that it can be played there.
    fn random_call(disks: Disks, stream: &mut Stream) -> Option<Self> {
        let step = stream.below(&Solver::Dave.total(disks));
        // A call for 1 disk only makes calls for none, which show nothing on the board.
        let sizes = u64::from(disks.get().max(2) - 1);
        let depth = stream.below(&sizes.into()).to_u64()? as usize;
        let is_first = stream.below(&2.into()).is_zero();
        let which = if is_first {
            Which::First
        } else {
            Which::Second
        };
        Self::call_at(disks, &step, disks.count() - depth, which)
    }
}
