//! The rules, and a board that enforces them move by move.

use super::{Disk, Move, Peg, Position};

/// Which pegs a disk may move between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rules {
    #[default]
    Any,
    Adjacent,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foul {
    EmptyPeg(Peg),
    SamePeg(Peg),
    Jump { from: Peg, to: Peg },
    LargerOnSmaller { larger: Disk, smaller: Disk },
}

impl Rules {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Adjacent => "adjacent",
        }
    }

    /// The move from one peg to another, given a way to see the top disk of a peg.
    pub fn judge(
        self,
        from: Peg,
        to: Peg,
        top: impl Fn(Peg) -> Option<Disk>,
    ) -> Result<Move, Foul> {
        let disk = top(from).ok_or(Foul::EmptyPeg(from))?;
        if from == to {
            return Err(Foul::SamePeg(from));
        }
        if self == Self::Adjacent && from.third(to) == Peg::Spare {
            return Err(Foul::Jump { from, to });
        }
        match top(to) {
            Some(smaller) if smaller < disk => Err(Foul::LargerOnSmaller {
                larger: disk,
                smaller,
            }),
            _ => Ok(Move { disk, from, to }),
        }
    }
}

/// A position kept as three stacks, so that a move costs the same with any number of disks.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    stacks: [Vec<Disk>; 3],
    rules: Rules,
}

impl Board {
    pub fn new(position: &Position, rules: Rules) -> Self {
        Self {
            stacks: position.stacks(),
            rules,
        }
    }

    /// Bottom to top.
    pub fn stack(&self, peg: Peg) -> &[Disk] {
        &self.stacks[peg.index()]
    }

    pub fn judge(&self, from: Peg, to: Peg) -> Result<Move, Foul> {
        self.rules
            .judge(from, to, |peg| self.stack(peg).last().copied())
    }

    /// Makes a move that [`Self::judge`] has allowed.
    pub fn apply(&mut self, made: Move) {
        self.stacks[made.from.index()].pop();
        self.stacks[made.to.index()].push(made.disk);
    }

    pub fn position(&self) -> Position {
        let mut pegs = vec![Peg::Source; self.stacks.iter().map(Vec::len).sum()];
        for peg in Peg::ALL {
            self.stack(peg)
                .iter()
                .for_each(|disk| pegs[disk.index()] = peg);
        }
        Position::from_pegs(pegs.into_iter().rev())
    }
}
